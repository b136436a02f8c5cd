"""Detectors that read an answer's source, for lines that are legal Python and seldom mean what a beginner thinks."""

import ast
import dis
import inspect
from collections.abc import Iterator

from tetris_edu._base.course import FUNCTIONS
from tetris_edu._base.markup import code
from tetris_edu._checking.diagnoses.diagnosis import Diagnosis, Failure
from tetris_edu._checking.diagnoses.general import general
from tetris_edu._student_code.values import BadResult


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


def _called(node: ast.AST) -> str:
    function = getattr(node, "func", None)
    return str(getattr(function, "id", None) or getattr(function, "attr", ""))


def parameter_order(failure: Failure) -> Diagnosis | None:
    wanted = failure.exercise.parameters
    theirs = list(failure.variables[: len(wanted)])
    if theirs != wanted and sorted(theirs) == sorted(wanted):
        return general("wrong_parameters", f"Your parameters are not in the order of `{failure.exercise.header}`")
    return None


def unused_parameter(failure: Failure) -> Diagnosis | None:
    if not inspect.isfunction(failure.answer) or any(trial.got.fault for trial in failure.trials):
        return None
    used = set(failure.answer.__code__.co_cellvars)
    for step in dis.get_instructions(failure.answer):
        if "LOAD_FAST" in step.opname:
            used.update(step.argval if isinstance(step.argval, tuple) else [step.argval])
    for name in failure.variables[: len(failure.exercise.parameters)]:
        if name not in used:
            return general("unused_parameter", f"Your function never uses {code(name)}.")
    return None


def meaningless_line(failure: Failure) -> Diagnosis | None:
    if (fault := failure.fault) and not fault.timed_out and not isinstance(fault.error, BadResult):
        return None  # the exception says more
    for node in failure.nodes:
        for part in _conditions(node.test) if isinstance(node, ast.If | ast.While | ast.IfExp) else ():
            always_true = f"{code(ast.unparse(part))} alone always counts as true."
            if isinstance(part, ast.Name) and part.id in FUNCTIONS and part.id not in failure.variables:
                return general("function_not_called", always_true, part.lineno)
            if isinstance(part, ast.Constant) and isinstance(part.value, str) and part.value:
                return general("word_for_test", always_true, part.lineno)
        match node:
            case ast.Expr(ast.Compare(ast.Subscript(), [ast.Eq(), *_])):
                return general("compared_for_assigned", line=node.lineno)
            case ast.Assign(value=ast.Call() as call) | ast.Return(ast.Call() as call) if _called(call) == "append":
                if not ast.unparse(call).startswith("np."):
                    return general("append_gives_none", line=node.lineno)
            case ast.Call(args=[first, *_]) if _called(node) in FUNCTIONS and _called(first) == "empty_board":
                if "board" in failure.variables:
                    return general("given_board_ignored", line=node.lineno)
            case ast.Call() if _called(node) in ("new_canvas", "Canvas"):
                return general("own_canvas", line=node.lineno)
    return None


def loose_structure(failure: Failure) -> Diagnosis | None:
    """Slips that an exercise's own catalogue can put better, if it knows them."""
    read = {node.id for node in failure.nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}
    for node in failure.nodes:
        if isinstance(node, ast.Expr) and not (name := _called(node.value)).startswith("draw_"):
            if name in FUNCTIONS or name in ("_replace", "copy"):
                return general("result_not_kept", f"`{name}` changes nothing: it returns a new value.", node.lineno)
        if isinstance(node, ast.For | ast.While) and _always_returns(node.body):
            if not any(isinstance(inner, ast.Continue) for inner in ast.walk(node)):
                return general("return_in_loop", line=node.body[-1].lineno)
        if isinstance(node, ast.For) and (name := getattr(node.target, "id", "")) in {"x", "y", "row"} - read:
            return general("loop_variable_unused", f"Your loop never uses `{name}`.", node.lineno)
    return None
