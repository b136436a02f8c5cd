"""Says what one step did, in whole sentences."""

import ast
from collections.abc import Iterator
from typing import Any

import numpy as np

from tetris_edu._language import _, sentences
from tetris_edu._running.touches import Touch
from tetris_edu._text.markup import code
from tetris_edu._widgets.stepper.moments import PlacedStep
from tetris_edu._widgets.stepper.runs import Drawn
from tetris_edu._widgets.stepper.spelling import Working, is_grid, is_pictured, is_whole, spelled

_MOST_READS = 2


def what_it_did(moment: PlacedStep) -> str:
    """As markup."""
    step, working = moment.step, Working(moment.step.values)
    said = [*_reads(moment, working), *_strange_indexes(step.touches), *_action(moment, working)]
    if step.printed.strip():
        said.append(_("It prints {text}.").format(text=code(step.printed)))
    return sentences(*said)


def _value(value: Any) -> str:
    return code(spelled(value))


def _is(expression: str, value: Any) -> str:
    return _("{code} is {value}.").format(code=code(expression), value=_value(value))


def _drew(call: str) -> str:
    return _("{call} draws on the canvas.").format(call=call)


def _action(moment: PlacedStep, working: Working) -> Iterator[str]:
    step, node, function = moment.step, moment.step.node, code(moment.step.function)
    match step.kind, node:
        case "start", _:
            text = _("Line {line} calls {function}.") if step.depth else _("{function} starts.")
            yield text.format(line=step.result, function=function)
            yield from (_is(name, v) for name, v in moment.variables.items() if not is_pictured(v))
        case "call", ast.Call():
            yield _call(moment, code(working.of(node)))
        case "test", ast.For():
            yield from _round(moment, node)
        case "test", ast.If() | ast.While():
            yield _test(moment, node, working.of_test(node.test))
        case "return", ast.Return(value) | ast.Lambda(body=value):
            yield _return(moment, function, _sum(working, value, step.result))
            if moment.loops:
                yield _("This also ends the loop, in round {round}.").format(round=moment.loops[-1].round)
        case "end", _ if any(isinstance(value, Drawn) for value in moment.variables.values()):
            yield _("{function} has no more lines, so it ends.").format(function=function)
        case "end", _:
            yield _("{function} has no more lines. No `return` ran, so it returns `None`.").format(function=function)
        case "fault", _:
            yield _("Python stops on this line, and cannot finish it.")
        case _:
            yield from _statement(moment, working)


def _call(moment: PlacedStep, call: str) -> str:
    if moment.drew:
        return _drew(call)
    if is_grid(moment.step.result):
        return _("{call} returns a board.").format(call=call)
    return _("{code} returns {value}.").format(code=call, value=_value(moment.step.result))


def _round(moment: PlacedStep, loop: ast.For) -> Iterator[str]:
    has_begun = bool(moment.loops) and moment.loops[-1].node is loop
    if not moment.step.result:
        if has_begun:
            yield _("The loop has no more items, so it ends.")
        else:
            yield _("The loop has no items, so it is skipped.")
        return
    yield _("Round {round} of this loop begins.").format(round=moment.loops[-1].round)
    yield from (_is(name, moment.variables[name]) for name in _names(moment, loop.target))


def _names(moment: PlacedStep, target: ast.AST) -> list[str]:
    """The variables that are given a value here."""
    names = [node.id for node in ast.walk(target) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]
    return [name for name in dict.fromkeys(names) if name in moment.variables]


def _test(moment: PlacedStep, node: ast.If | ast.While, test: str) -> str:
    is_true, first, last = moment.step.result, node.body[0].lineno, node.body[-1].end_lineno
    shown = "" if test in ("True", "False") else code(test)
    if isinstance(node, ast.While) and is_true:
        full = _("The test {test} is true, so round {round} of this loop begins.")
        short = _("The test is true, so round {round} of this loop begins.")
        return (full if shown else short).format(test=shown, round=moment.loops[-1].round)
    if isinstance(node, ast.While):
        full = _("The test {test} is false, so the loop ends.")
        short = _("The test is false, so the loop ends.")
    elif is_true:
        full = _("The test {test} is true, so line {first} runs next.")
        short = _("The test is true, so line {first} runs next.")
    elif first == last:
        full = _("The test {test} is false, so line {first} is skipped.")
        short = _("The test is false, so line {first} is skipped.")
    else:
        full = _("The test {test} is false, so lines {first} to {last} are skipped.")
        short = _("The test is false, so lines {first} to {last} are skipped.")
    return (full if shown else short).format(test=shown, first=first, last=last)


def _sum(working: Working, node: ast.expr | None, value: Any) -> str:
    """How the value was worked out, as code, if that says more than the value."""
    if not isinstance(node, ast.BinOp | ast.BoolOp | ast.Compare | ast.UnaryOp | ast.Tuple | ast.Call | ast.Subscript):
        return ""
    if isinstance(node, ast.Call) and not hasattr(working.values.get(node.func), "_fields"):
        return ""
    return "" if (text := working.of(node)) == spelled(value) or not is_whole(spelled(value)) else code(text)


def _return(moment: PlacedStep, function: str, worked: str) -> str:
    result = moment.step.result
    if is_grid(result):
        name = next((name for name, value in moment.variables.items() if value is result), None)
        text = _("{function} returns the array `{name}`.") if name else _("{function} returns a new array.")
        return text.format(function=function, name=name)
    if worked:
        text = _("{code} is {value}, and {function} returns that.")
        return text.format(code=worked, value=_value(result), function=function)
    return _("{code} returns {value}.").format(code=function, value=_value(result))


def _statement(moment: PlacedStep, working: Working) -> Iterator[str]:
    node = moment.step.node
    said = [*_writes(node, working), *_changes(moment, working)]
    match node:
        case ast.Break():
            yield _("`break` ends the loop.")
        case ast.Continue():
            yield _("`continue` skips the rest of this round.")
        case ast.ExceptHandler():
            yield _("There was an error in the `try` part, so Python goes on here.")
        case ast.Expr(ast.Call() as call) if moment.drew:
            yield _drew(code(working.of(call)))
        case ast.Expr(value) if not said and working.values.get(value) is not None:
            text = _("This line calculates {value}, but no variable keeps it.")
            yield text.format(value=_value(working.values[value]))
        case _ if said or moment.step.printed.strip():
            pass
        case ast.Expr(ast.Call() as call):
            yield _("Python runs {call}.").format(call=code(working.of(call)))
        case _:
            yield _("This line has run.")
    yield from said


def _writes(node: ast.AST, working: Working) -> Iterator[str]:
    """What is stored in an item or an attribute."""
    match node:
        case ast.Assign([ast.Subscript() | ast.Attribute() as target], value):
            place = working.of(target) if isinstance(target, ast.Subscript) else ast.unparse(target)
            stored = working.values.get(value, getattr(value, "value", ...))
            text = working.of(value) if isinstance(stored, np.ndarray) or stored is ... else spelled(stored)
            yield _("{place} is set to {value}.").format(place=code(place), value=code(text))
        case ast.AugAssign(ast.Subscript() as target):
            yield _("{place} gets a new value.").format(place=code(working.of(target)))


def _changes(moment: PlacedStep, working: Working) -> Iterator[str]:
    node = moment.step.node
    assigned = _names(moment, node) if isinstance(node, ast.Assign | ast.AugAssign | ast.AnnAssign) else []
    for name in dict.fromkeys([*assigned, *moment.changed]):
        value = moment.variables[name]
        if is_grid(value):
            yield from _array_change(moment, name, name in assigned)
        elif isinstance(value, Drawn):
            yield from [_("`{name}` is a canvas.").format(name=name)] if name in assigned else []
        elif name not in moment.changed and is_whole(moment.texts[name]):
            yield _("`{name}` stays {value}.").format(name=name, value=_value(value))
        elif len(assigned) == 1 and isinstance(node, ast.Assign) and (worked := _sum(working, node.value, value)):
            yield _("`{name}` is now {code}, which is {value}.").format(name=name, code=worked, value=_value(value))
        else:
            yield _("`{name}` is now {value}.").format(name=name, value=_value(value))


def _array_change(moment: PlacedStep, name: str, is_assigned: bool) -> Iterator[str]:
    first = next(other for other, value in moment.variables.items() if value is moment.variables[name])
    if first != name and is_assigned:
        yield _("`{name}` is now a second name for `{first}`. It is not a copy.").format(name=name, first=first)
    elif first != name:
        yield _("`{first}` and `{name}` are the same array, so both change.").format(name=name, first=first)
    elif is_assigned and (twin := _twin(moment, name)):
        yield _("`{name}` is now a new array, with the same cells as `{twin}`.").format(name=name, twin=twin)
    elif is_assigned or not any(touch.written for touch in moment.step.touches):
        yield _("`{name}` is now the array in its picture.").format(name=name)


def _twin(moment: PlacedStep, name: str) -> str:
    """Another array that is equal to this one."""
    array = moment.variables[name]
    others = {other: value for other, value in moment.variables.items() if is_grid(value) and value is not array}
    return next((other for other, value in others.items() if np.array_equal(value, array)), "")


def _reads(moment: PlacedStep, working: Working) -> list[str]:
    """Single cells of arrays. A line that reads many is left to the picture."""
    reads = [
        _is(working.of(node), value)
        for node, value in moment.step.values
        if isinstance(node, ast.Subscript) and isinstance(value, np.generic)
    ]
    return list(dict.fromkeys(reads)) if moment.step.touches and len(reads) <= _MOST_READS else []


def _strange_indexes(touches: list[Touch]) -> Iterator[str]:
    for touch in [touch for touch in touches if touch.asked][-1:]:
        if not is_grid(touch.array):
            continue
        (x, y), (height, width) = touch.asked[0], touch.array.shape
        if not touch.cells and not -height <= y < height:
            yield _("There is no row {y}. The rows are 0 to {last}.").format(y=y, last=height - 1)
        elif not touch.cells:
            yield _("There is no column {x}. The columns are 0 to {last}.").format(x=x, last=width - 1)
        elif (x_reached := touch.cells[0][0]) != x:
            yield _("A negative index counts from the other end, so this is column {x}.").format(x=x_reached)
        else:
            yield _("A negative index counts from the other end, so this is row {y}.").format(y=touch.cells[0][1])
