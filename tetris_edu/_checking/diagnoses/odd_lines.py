"""Detectors that read an answer's source, for lines that are legal Python and seldom mean what a beginner thinks."""

import ast
import re
from collections.abc import Iterator
from itertools import pairwise
from types import ModuleType

from tetris_edu._checking.diagnoses.diagnosis import Diagnosis, Failure
from tetris_edu._checking.diagnoses.general import general
from tetris_edu._checking.diagnoses.proposals import best_guess, helps_without_quotes
from tetris_edu._checking.diagnoses.reading import LOOPS, called, is_words, names, quoted, variables
from tetris_edu._course import CONSTANTS, FUNCTIONS
from tetris_edu._language import _, sentences
from tetris_edu._running.source import definition_of
from tetris_edu._running.values import frozen
from tetris_edu._running.vetting import hints_of
from tetris_edu._text.markup import code

_METHODS = {"copy", "all", "any", "sum", "max", "min", "pop", "sort", "reverse", "tolist"}  # that take no argument
_METHODS |= {"lower", "upper", "strip", "split", "keys", "values", "items"}
_ONLY_RETURN = {"copy", "_replace", "Piece", "State", *"abs int len list max min round sorted sum tuple".split()}
_ONLY_RETURN |= {"delete", "roll", "vstack", "zeros", "lower", "upper", "strip", "replace"}
_ONLY_RETURN |= {name for name, function in FUNCTIONS.items() if hints_of(function)["return"] is not type(None)}
_MAKE_IT_RUN = ("wrong_order", "line_not_needed")  # edits that do the work of a line which never runs
_TAKE_A_RESULT = (ast.Expr, ast.Assign, ast.Return, ast.If, ast.While, ast.BoolOp, ast.UnaryOp, ast.Compare)
_MOST_OTHERS = 8
_GIVE_NONE = {"append", "extend", "insert", "remove", "reverse", "sort"}


def _conditions(test: ast.expr) -> Iterator[ast.expr]:
    """The parts of a test that are each taken as true or false."""
    if isinstance(test, ast.BoolOp):
        yield from (part for value in test.values for part in _conditions(value))
    elif isinstance(test, ast.UnaryOp):
        yield from _conditions(test.operand)
    elif isinstance(test, ast.Compare) and ast.unparse(test.comparators[0]) in ("True", "False"):
        yield test.left
    else:
        yield test


def _always_returns(lines: list[ast.stmt]) -> bool:
    if lines and isinstance(last := lines[-1], ast.If):
        return _always_returns(last.body) and _always_returns(last.orelse)
    return bool(lines) and isinstance(lines[-1], ast.Return)


def _own_names(failure: Failure) -> set[str]:
    return {name for function in failure.source.functions for name in variables(function)}


def _to_blame(failure: Failure, suspects: Iterator[Diagnosis]) -> Diagnosis | None:
    """The first odd line, unless a change to another line makes the answer right: then the odd one does no harm."""
    for suspect in suspects:
        if not failure.small_fix or failure.small_fix.line == suspect.line:
            return suspect
    return None


def parameter_order(failure: Failure) -> Diagnosis | None:
    wanted = failure.exercise.parameters
    theirs = list(failure.variables[: len(wanted)])
    if theirs != wanted and sorted(theirs) == sorted(wanted):
        header = failure.exercise.header.rstrip(":")
        detail = _("Your parameters are in another order than in `{header}`.").format(header=header)
        return general("wrong_parameters", detail, failure.answer.__code__.co_firstlineno)
    return None


def never_reached(failure: Failure) -> Diagnosis | None:
    """Such a line does no harm if a small change to another one makes the answer right."""
    for block in failure.source.blocks() if not failure.raised else []:
        for above, line in pairwise(block):
            is_leftover = isinstance(line, ast.Raise | ast.Pass | ast.Break) or is_words(line)
            if isinstance(above, ast.Return) and not is_leftover and "print" not in names(line) and failure.ran(above):
                if not failure.small_fix or failure.small_fix.slip in _MAKE_IT_RUN:
                    return general("never_reached", _("Line {line} never runs.").format(line=line.lineno), line.lineno)
    return None


def _thrown_away(failure: Failure) -> Iterator[Diagnosis]:
    for line in failure.source.statements:
        if not isinstance(line, ast.Expr) or (failure.raised and line.lineno != failure.last_line):
            continue
        value = line.value
        if isinstance(value, ast.Compare) and isinstance(value.ops[0], ast.Eq) and hasattr(value.left, "ctx"):
            if failure.ran(line):
                yield general("compared_for_assigned", _("The value of this line is thrown away."), line.lineno)
        elif failure.raised:
            continue
        elif isinstance(value, ast.BinOp | ast.Subscript | ast.Tuple) or called(value) in _ONLY_RETURN:
            if failure.ran(line):
                text = _("{part} changes nothing. It gives a new value, and this line throws that away.")
                yield general("result_not_kept", text.format(part=quoted(value)), line.lineno)


def value_thrown_away(failure: Failure) -> Diagnosis | None:
    must_return = not failure.exercise.draws and failure.shown.expected.value is not None
    if must_return and not any(isinstance(line, ast.Return) for line in failure.source.statements):
        return None  # it is the `return` that is missing
    return _to_blame(failure, _thrown_away(failure))


def _leftovers(failure: Failure) -> Iterator[Diagnosis]:
    source, home = failure.source, getattr(failure.answer, "__globals__", {})
    known = _own_names(failure) | CONSTANTS.keys() | failure.exercise.model.__globals__.keys()
    for node in source.nodes:
        if isinstance(node, ast.Name) and node.id in home and node.id not in known and not node.id.isupper():
            is_data = not callable(home[node.id]) and not isinstance(home[node.id], ModuleType)
            if is_data and not any(node.id in names(line, ast.Store) for line in _top_lines(source.cell)):
                if failure.ran(node):
                    text = _("{name} is not a variable of your function. It belongs to another code box.")
                    detail = text.format(name=code(node.id))
                    if (guess := best_guess(failure, node.id)) and guess.id != "misspelled_name":
                        detail = sentences(detail, guess.detail)
                    yield general("another_cells_variable", detail, node.lineno)


def _top_lines(cell: list[ast.stmt]) -> list[ast.stmt]:
    return [line for line in cell if not isinstance(line, ast.FunctionDef)]


def another_cells_variable(failure: Failure) -> Diagnosis | None:
    return None if isinstance(failure.error, NameError) else _to_blame(failure, _leftovers(failure))


def _changed_globals(failure: Failure) -> Iterator[tuple[str, int]]:
    """Each variable of the notebook's that the answer changes, with the line that does so."""
    home = getattr(failure.answer, "__globals__", {})
    declared = {name for node in failure.source.nodes if isinstance(node, ast.Global) for name in node.names}
    outside = (home.keys() - _own_names(failure) - CONSTANTS.keys()) | declared
    for node in failure.source.nodes:
        match node:
            case ast.Attribute(ast.Name(name), "append" | "extend" | "insert" | "add") if name in outside:
                yield name, node.lineno
            case ast.Subscript(ast.Name(name), _, ast.Store()) if name in outside:
                yield name, node.lineno
            case ast.AugAssign(ast.Name(name)) if name in declared:
                yield name, node.lineno


def kept_between_calls(failure: Failure) -> Diagnosis | None:
    """A counter or a cache does no harm, so the answer must also give two results for one case, or return the list."""
    source = failure.source
    if failure.raised or (failure.fault and failure.fault.timed_out):
        return None
    returned = {getattr(line.value, "id", "") for line in source.statements if isinstance(line, ast.Return)}
    changed = sorted(_changed_globals(failure), key=lambda found: found[0] not in returned)
    if not changed:
        return None
    (name, line), again = changed[0], failure.runner(failure.answer)
    is_steady = all(again(trial.case).key == trial.got.key for trial in failure.trials[:_MOST_OTHERS])
    is_reset = "clear" in map(called, source.nodes)
    if is_steady and (name not in returned or is_reset):
        return None
    made = [top.lineno for top in _top_lines(source.cell) if name in names(top, ast.Store)]
    detail = _("{name} is made outside your function.").format(name=code(name))
    return general("kept_between_calls", detail, made[0] if made else line)


def _never_called(failure: Failure) -> Iterator[Diagnosis]:
    source, own = failure.source, {*_own_names(failure), failure.exercise.name}  # to call itself would not help
    for node in source.nodes:
        is_method = isinstance(node, ast.Attribute) and node.attr in _METHODS
        if is_method or (isinstance(node, ast.Name) and node.id in FUNCTIONS and node.id not in own):
            match parent := source.parents[node]:
                case ast.Assign([ast.Name(name)]) if name in map(called, source.nodes):
                    continue
                case _ if isinstance(parent, _TAKE_A_RESULT) and failure.ran(parent):
                    detail = _("{name} has no brackets after it, so it is never called.").format(name=quoted(node))
                    yield general("function_not_called", detail, node.lineno)


def _in_quotes(failure: Failure) -> Iterator[Diagnosis]:
    source = failure.source
    for node in source.nodes:
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            name = re.sub(r"\[.*\]$", "", node.value)
            is_used = isinstance(source.parents[node], ast.Assign | ast.Compare) and (
                name in CONSTANTS and name.isupper() and failure.exercise.is_about_the_game
            )
            if is_used or (
                failure.raised and node.lineno == failure.last_line and name in {*CONSTANTS, *failure.variables}
            ):
                if failure.ran(node) and helps_without_quotes(failure, [node]):
                    detail = _("{name} is in quotes here.").format(name=code(node.value))
                    yield general("name_in_quotes", detail, node.lineno)


def meaningless_line(failure: Failure) -> Diagnosis | None:
    if isinstance(failure.error, NameError):
        return None
    if found := next(_never_called(failure), None) or next(_in_quotes(failure), None):
        return found
    return next(
        (found for node in failure.source.nodes if (found := _meaningless(node, failure)) and failure.ran(node)), None
    )


def _meaningless(node: ast.AST, failure: Failure) -> Diagnosis | None:
    match node:
        case ast.Assign(value=ast.Call() as call) | ast.Return(ast.Call() as call) if called(call) in _GIVE_NONE:
            is_wanted = isinstance(node, ast.Return) and failure.shown.expected.value is None
            if (
                not ast.unparse(call).startswith("np.")
                and not is_wanted
                and (not failure.raised or "NoneType" in str(failure.error))
            ):
                detail = _("`{name}` gives back `None`.").format(name=called(call))
                return general("append_gives_none", detail, node.lineno)
    if failure.raised:
        return None  # the exception says more
    match node:
        case ast.If(test) | ast.While(test) | ast.IfExp(test) if isinstance(test, ast.BoolOp):
            for part in _conditions(test):
                if isinstance(part, ast.Constant) and part.value and part.value is not True:
                    detail = _("{part} alone always counts as true.").format(part=quoted(part))
                    return general("word_for_test", detail, part.lineno)
        case ast.Call(args=[first, *_]) if called(node) in FUNCTIONS and called(first) == "empty_board":
            if "board" in failure.variables and failure.exercise.is_about_the_game:
                return general("given_board_ignored", line=node.lineno)
        case ast.Call() if called(node) in ("new_canvas", "Canvas") and failure.exercise.draws:
            return general("own_canvas", line=node.lineno)
        case ast.For(iter=ast.Name(name)):
            for inner in ast.walk(node):
                if isinstance(inner, ast.Call) and ast.unparse(inner.func) in (f"{name}.remove", f"{name}.pop"):
                    return general("changed_while_looping", line=inner.lineno)
    return None


def parameter_replaced(failure: Failure) -> Diagnosis | None:
    """A parameter gets a new value before it was ever read."""
    unread = set(failure.source.parameters)
    for line in failure.source.functions[0].body if unread and not failure.raised else []:
        if isinstance(line, ast.Assign | ast.For):
            given = line.value if isinstance(line, ast.Assign) else line.iter
            targets = line.targets[0] if isinstance(line, ast.Assign) else line.target
            for name in names(targets, ast.Store):
                if name in unread and name not in names(given):
                    text = _("This line gives {name} a new value, before you have used the old one.")
                    return general("parameter_replaced", text.format(name=code(name)), line.lineno)
        unread -= set(names(line))
    return None


def unused_parameter(failure: Failure) -> Diagnosis | None:
    if not failure.source.functions or any(trial.got.fault for trial in failure.trials):
        return None
    used = names(failure.source.functions[0], ast.Load)
    used += [name for node in failure.source.nodes if isinstance(node, ast.AugAssign) for name in names(node.target)]
    for at, name in enumerate(failure.source.parameters):
        if name not in used and _matters(at, failure) and _is_what_the_repair_needs(name, failure):
            return general("unused_parameter", _("Your function never uses {name}.").format(name=code(name)))
    return None


def _is_what_the_repair_needs(name: str, failure: Failure) -> bool:
    """If the repair names another slip, then the case and the marked line are about that one."""
    if not failure.repair or not failure.repair.names_the_slip:
        return True
    with failure.repair.edit.made():
        return name in names(failure.source.functions[0])


def _matters(at: int, failure: Failure) -> bool:
    """Does the model answer read its parameter at this place, and do the cases give that different values?"""
    exercise, definition = failure.exercise, definition_of(failure.exercise.model)
    if not definition or not {*exercise.parameters[at : at + 1]} & {*names(definition, ast.Load)}:
        return False
    at -= exercise.draws
    return at < 0 or len({frozen(trial.case[at : at + 1]) for trial in failure.trials}) > 1


def value_not_used(failure: Failure) -> Diagnosis | None:
    """A line outside any loop sets a variable that no later line reads. The `return` should probably have."""
    source = failure.source
    for line in source.statements if not failure.raised else []:
        match line:
            case ast.Assign([ast.Name(name)]) | ast.AugAssign(ast.Name(name)) if not source.is_in_loop(line):
                uses = [node for node in source.nodes if isinstance(node, ast.Name) and node.id == name]
                if failure.ran(line) and not any(use.lineno > (line.end_lineno or 0) for use in uses):
                    text = _("Line {line} gives {name} a value, and no line after it uses that value.")
                    return general("value_not_used", text.format(line=line.lineno, name=code(name)))
    return None


def loose_structure(failure: Failure) -> Diagnosis | None:
    """Slips that an exercise's own catalogue can put better, if it knows them."""
    return None if failure.raised else next(_loose(failure), None)


def _loose(failure: Failure) -> Iterator[Diagnosis]:
    read = {name for function in failure.source.functions for name in names(function, ast.Load)}
    places = {"x", "y", "row"} if failure.exercise.is_about_the_game else set()
    for node in failure.source.nodes:
        if isinstance(node, LOOPS) and _always_returns(node.body) and failure.ran(node):
            if not any(isinstance(inner, ast.Continue) for inner in ast.walk(node)):
                returns = [inner.lineno for inner in ast.walk(node) if isinstance(inner, ast.Return)]
                yield general("return_in_loop", line=max(returns))
        if isinstance(node, ast.For) and (name := getattr(node.target, "id", "")) in places - read:
            yield general("loop_variable_unused", _("Your loop never uses `{name}`.").format(name=name))
