"""Says what one step did, in whole sentences."""

import ast
from collections.abc import Iterator
from typing import Any

import numpy as np

from tetris_edu._running.touches import Touch
from tetris_edu._text.markup import code
from tetris_edu._widgets.stepper.moments import PlacedStep
from tetris_edu._widgets.stepper.runs import Drawn
from tetris_edu._widgets.stepper.spelling import Working, is_grid, is_pictured, is_whole, spelled

_MOST_READS = 2


def sentences(moment: PlacedStep) -> str:
    """As markup."""
    step, working = moment.step, Working(moment.step.values)
    said = [*_reads(moment, working), *_strange_indexes(step.touches), *_action(moment, working)]
    if step.printed.strip():
        said.append(f"It prints {code(step.printed)}.")
    return " ".join(said)


def _value(value: Any) -> str:
    return code(spelled(value))


def _action(moment: PlacedStep, working: Working) -> Iterator[str]:
    step, node, function = moment.step, moment.step.node, code(moment.step.function)
    match step.kind, node:
        case "start", _:
            yield f"Line {step.result} calls {function}." if step.depth else f"{function} starts."
            yield from (f"`{name}` is {_value(v)}." for name, v in moment.variables.items() if not is_pictured(v))
        case "call", ast.Call():
            yield _call(moment, code(working.of(node)))
        case "test", ast.For():
            yield from _round(moment, node)
        case "test", ast.If() | ast.While():
            yield _test(moment, node, code(working.of_test(node.test)))
        case "return", ast.Return(value) | ast.Lambda(body=value):
            yield _return(moment, function, _sum(working, value, step.result))
            if moment.loops:
                yield f"This also ends the loop, in round {moment.loops[-1].round}."
        case "end", _ if any(isinstance(value, Drawn) for value in moment.variables.values()):
            yield f"{function} has no more lines, so it ends."
        case "end", _:
            yield f"{function} has no more lines. No `return` ran, so it returns `None`."
        case "fault", _:
            yield "Python stops on this line, and cannot finish it."
        case _:
            yield from _statement(moment, working)


def _call(moment: PlacedStep, call: str) -> str:
    if moment.drew:
        return f"{call} draws on the canvas."
    if is_grid(moment.step.result):
        return f"{call} returns a board."
    return f"{call} returns {_value(moment.step.result)}."


def _round(moment: PlacedStep, loop: ast.For) -> Iterator[str]:
    has_begun = bool(moment.loops) and moment.loops[-1].node is loop
    if not moment.step.result:
        yield "The loop has no more items, so it ends." if has_begun else "The loop has no items, so it is skipped."
        return
    yield f"Round {moment.loops[-1].round} of this loop begins."
    yield from (f"`{name}` is {_value(moment.variables[name])}." for name in _names(moment, loop.target))


def _names(moment: PlacedStep, target: ast.AST) -> list[str]:
    """The variables that are given a value here."""
    names = [node.id for node in ast.walk(target) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]
    return [name for name in dict.fromkeys(names) if name in moment.variables]


def _test(moment: PlacedStep, node: ast.If | ast.While, test: str) -> str:
    is_true, first, last = moment.step.result, node.body[0].lineno, node.body[-1].end_lineno
    subject = "The test" if test in ("`True`", "`False`") else f"The test {test}"
    if isinstance(node, ast.While):
        if is_true:
            return f"{subject} is true, so round {moment.loops[-1].round} of this loop begins."
        return f"{subject} is false, so the loop ends."
    if is_true:
        return f"{subject} is true, so line {first} runs next."
    if first == last:
        return f"{subject} is false, so line {first} is skipped."
    return f"{subject} is false, so lines {first} to {last} are skipped."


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
        return f"{function} returns the array `{name}`." if name else f"{function} returns a new array."
    if worked:
        return f"{worked} is {_value(result)}, and {function} returns that."
    return f"{function} returns {_value(result)}."


def _statement(moment: PlacedStep, working: Working) -> Iterator[str]:
    node = moment.step.node
    said = [*_writes(node, working), *_changes(moment, working)]
    match node:
        case ast.Break():
            yield "`break` ends the loop."
        case ast.Continue():
            yield "`continue` skips the rest of this round."
        case ast.ExceptHandler():
            yield "There was an error in the `try` part, so Python goes on here."
        case ast.Expr(ast.Call() as call) if moment.drew:
            yield f"{code(working.of(call))} draws on the canvas."
        case ast.Expr(value) if not said and working.values.get(value) is not None:
            yield f"This line calculates {_value(working.values[value])}, but no variable keeps it."
        case _ if said or moment.step.printed.strip():
            pass
        case ast.Expr(ast.Call() as call):
            yield f"Python runs {code(working.of(call))}."
        case _:
            yield "This line has run."
    yield from said


def _writes(node: ast.AST, working: Working) -> Iterator[str]:
    """What is stored in an item or an attribute."""
    match node:
        case ast.Assign([ast.Subscript() | ast.Attribute() as target], value):
            place = working.of(target) if isinstance(target, ast.Subscript) else ast.unparse(target)
            stored = working.values.get(value, getattr(value, "value", ...))
            text = working.of(value) if isinstance(stored, np.ndarray) or stored is ... else spelled(stored)
            yield f"{code(place)} is set to {code(text)}."
        case ast.AugAssign(ast.Subscript() as target):
            yield f"{code(working.of(target))} gets a new value."


def _changes(moment: PlacedStep, working: Working) -> Iterator[str]:
    node = moment.step.node
    assigned = _names(moment, node) if isinstance(node, ast.Assign | ast.AugAssign | ast.AnnAssign) else []
    for name in dict.fromkeys([*assigned, *moment.changed]):
        value = moment.variables[name]
        if is_grid(value):
            yield from _array_change(moment, name, name in assigned)
        elif isinstance(value, Drawn):
            yield from [f"`{name}` is a canvas."] if name in assigned else []
        elif name not in moment.changed and is_whole(moment.texts[name]):
            yield f"`{name}` stays {_value(value)}."
        elif len(assigned) == 1 and isinstance(node, ast.Assign) and (worked := _sum(working, node.value, value)):
            yield f"`{name}` is now {worked}, which is {_value(value)}."
        else:
            yield f"`{name}` is now {_value(value)}."


def _array_change(moment: PlacedStep, name: str, is_assigned: bool) -> Iterator[str]:
    first = next(other for other, value in moment.variables.items() if value is moment.variables[name])
    if first != name and is_assigned:
        yield f"`{name}` is now a second name for `{first}`. It is not a copy."
    elif first != name:
        yield f"`{first}` and `{name}` are the same array, so both change."
    elif is_assigned and (twin := _twin(moment, name)):
        yield f"`{name}` is now a new array, with the same cells as `{twin}`."
    elif is_assigned or not any(touch.written for touch in moment.step.touches):
        yield f"`{name}` is now the array in its picture."


def _twin(moment: PlacedStep, name: str) -> str:
    """Another array that is equal to this one."""
    array = moment.variables[name]
    others = {other: value for other, value in moment.variables.items() if is_grid(value) and value is not array}
    return next((other for other, value in others.items() if np.array_equal(value, array)), "")


def _reads(moment: PlacedStep, working: Working) -> list[str]:
    """Single cells of arrays. A line that reads many is left to the picture."""
    reads = [
        f"{code(working.of(node))} is {_value(value)}."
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
            yield f"There is no row {y}. The rows are 0 to {height - 1}."
        elif not touch.cells:
            yield f"There is no column {x}. The columns are 0 to {width - 1}."
        elif (x_reached := touch.cells[0][0]) != x:
            yield f"A negative index counts from the other end, so this is column {x_reached}."
        else:
            yield f"A negative index counts from the other end, so this is row {touch.cells[0][1]}."
