"""Lines that are legal Python and never mean what a beginner thinks. Looked for only in an answer that has failed."""

import ast
import inspect
import textwrap
from collections.abc import Iterator

from tetris_edu._base.course import FUNCTIONS, Function
from tetris_edu._base.markup import code
from tetris_edu._checking.diagnoses.results import Diagnosis


def definition_of(answer: Function) -> ast.Module | None:
    try:
        return ast.parse(textwrap.dedent(inspect.getsource(answer)))
    except (OSError, TypeError, SyntaxError, ValueError):
        return None


def _nodes(answer: Function) -> list[ast.AST]:
    return list(ast.walk(tree)) if (tree := definition_of(answer)) else []


def has_more_than_raise(answer: Function) -> bool:
    return any(
        isinstance(node, ast.stmt)
        and not isinstance(node, ast.FunctionDef | ast.Raise | ast.Pass)
        and not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))
        for node in _nodes(answer)
    )


def has_while(answer: Function) -> bool:
    return any(isinstance(node, ast.While) for node in _nodes(answer))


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


def from_source(answer: Function) -> Diagnosis | None:
    own = getattr(getattr(answer, "__code__", None), "co_varnames", ())
    for node in _nodes(answer):
        for part in _conditions(node.test) if isinstance(node, ast.If | ast.While | ast.IfExp) else ():
            if isinstance(part, ast.Name) and part.id in FUNCTIONS and part.id not in own:
                advice = "Put brackets after it, with its arguments inside."
                return Diagnosis(
                    "function_not_called", f"`{part.id}` alone is not run, and always counts as true. {advice}"
                )
            if isinstance(part, ast.Constant) and isinstance(part.value, str) and part.value:
                advice = "Each side of `or` and `and` needs a whole test of its own, with `==`."
                return Diagnosis("word_for_test", f"{code(ast.unparse(part))} alone always counts as true. {advice}")
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Compare):
            if isinstance(node.value.ops[0], ast.Eq) and isinstance(node.value.left, ast.Subscript):
                return Diagnosis("compared_for_assigned", "`==` only asks a question. To store a value, use one `=`.")
        if isinstance(node, ast.Assign | ast.Return) and node.value and _called(node.value) == "append":
            if not ast.unparse(node.value).startswith("np."):
                return Diagnosis(
                    "append_gives_none", "`append` changes its list, and gives back `None`. Call it by itself."
                )
        if isinstance(node, ast.Call) and _called(node) in FUNCTIONS and "board" in own:
            if node.args and _called(node.args[0]) == "empty_board":
                return Diagnosis(
                    "given_board_ignored", "You use a new, empty board. Use the `board` that you are given."
                )
        if _called(node) in ("new_canvas", "Canvas"):
            return Diagnosis(
                "own_canvas", "You make a new canvas, which nobody sees. Paint on the one that you are given."
            )
    return None


def _always_returns(lines: list[ast.stmt]) -> bool:
    if lines and isinstance(last := lines[-1], ast.If):
        return _always_returns(last.body) and _always_returns(last.orelse)
    return bool(lines) and isinstance(lines[-1], ast.Return)


def _called(node: ast.AST) -> str:
    function = getattr(node, "func", None)
    return str(getattr(function, "id", None) or getattr(function, "attr", ""))


def from_structure(answer: Function) -> Diagnosis | None:
    """As from_source, but for slips that an exercise's own catalogue can put better, if it knows them."""
    nodes = _nodes(answer)
    read = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}
    for node in nodes:
        if isinstance(node, ast.Expr) and not (name := _called(node.value)).startswith("draw_"):
            if name in FUNCTIONS or name in ("_replace", "copy"):
                advice = "Keep that in a variable, with `=`, or return it."
                return Diagnosis("result_not_kept", f"`{name}` changes nothing: it returns a new value. {advice}")
        if isinstance(node, ast.For | ast.While) and _always_returns(node.body):
            if not any(isinstance(inner, ast.Continue) for inner in ast.walk(node)):
                advice = "What you can know only after the last round belongs after the loop."
                return Diagnosis("return_in_loop", f"Your loop always returns in its first round. {advice}")
        if isinstance(node, ast.For) and (name := getattr(node.target, "id", "")) in {"x", "y", "row"} - read:
            return Diagnosis(
                "loop_variable_unused", f"Your loop never uses `{name}`, so each round looks at the same place."
            )
    return None
