"""Names a slip by mending it: if one small change makes an answer pass every case, the slip is on that line."""

import ast
import copy
import warnings
from collections.abc import Iterator, Mapping
from types import CodeType, FunctionType
from typing import Any

from tetris_edu._base.course import Function
from tetris_edu._base.markup import shorten
from tetris_edu._checking.diagnoses.diagnosis import Diagnosis, Failure
from tetris_edu._checking.diagnoses.general import general
from tetris_edu._checking.trials import Runner
from tetris_edu._student_code.watchdog import STEPS, Budget

_ORDER = "bound_off_by_one test_inverted wrong_operator swapped wrong_variable fixed_number break_for_skip".split()
_STEPS_A_NODE = 25  # making a changed function takes about as long as this, for each part of its source
_BOUNDS = {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt}
_OPPOSITES = {
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.In: ast.NotIn,
    ast.NotIn: ast.In,
    ast.Lt: ast.Gt,
    ast.Gt: ast.Lt,
}
_OPERATORS = {ast.Add: (ast.Sub, ast.Mult), ast.Sub: (ast.Add,), ast.Mod: (ast.FloorDiv,), ast.FloorDiv: (ast.Mod,)}
_SIZES = ["WIDTH", "HEIGHT", "SQUARE_SIZE"]

Edit = tuple[str, Mapping[str, object]]  # a slip's id, and new values for a node's fields


def _edits(node: ast.AST, variables: list[str]) -> Iterator[Edit]:
    match node:
        case ast.Compare(ops=ops):
            for at, op in enumerate(ops):
                for id, table in [("bound_off_by_one", _BOUNDS), ("test_inverted", _OPPOSITES)]:
                    if other := next((new for old, new in table.items() if isinstance(op, old)), None):
                        yield id, {"ops": [*ops[:at], other(), *ops[at + 1 :]]}
        case ast.If(test=test) | ast.While(test=test):
            yield "test_inverted", {"test": ast.UnaryOp(ast.Not(), test)}
        case ast.BoolOp(op=word):
            yield "wrong_operator", {"op": ast.Or() if isinstance(word, ast.And) else ast.And()}
        case ast.BinOp(op=sign, left=left, right=right):
            yield from (("wrong_operator", {"op": new()}) for new in _OPERATORS.get(type(sign), ()))
            yield "swapped", {"left": right, "right": left}
        case ast.Tuple(elts=items) | ast.Call(args=items):
            for at in range(len(items) - 1):
                swapped = [*items[:at], items[at + 1], items[at], *items[at + 2 :]]
                yield "swapped", {"elts" if isinstance(node, ast.Tuple) else "args": swapped}
            if ast.unparse(node).startswith("range(") and items:
                for step in (1, -1):
                    yield (
                        "bound_off_by_one",
                        {"args": [*items[:-1], ast.BinOp(items[-1], ast.Add(), ast.Constant(step))]},
                    )
        case ast.Name(id=name, ctx=ast.Load()) if name in variables or name in _SIZES:
            yield from (("wrong_variable", {"id": other}) for other in (_SIZES if name in _SIZES else variables))
        case ast.Attribute(attr="x" | "y" as field):
            yield "wrong_variable", {"attr": "y" if field == "x" else "x"}
        case ast.Constant(value=int(number)) if not isinstance(number, bool):
            yield from (("bound_off_by_one", {"value": number + step}) for step in (1, -1))
            for name in [*variables, *_SIZES]:
                yield "fixed_number", {"__class__": ast.Name, "id": name, "ctx": ast.Load()}
        case ast.Break():
            yield "break_for_skip", {"__class__": ast.Continue}


def one_small_change(failure: Failure) -> Diagnosis | None:
    answer, nodes = failure.answer, failure.nodes
    if not isinstance(answer, FunctionType) or answer.__closure__ or not nodes:
        return None
    if any(isinstance(node, ast.Pow | ast.LShift) for node in nodes):  # a changed power could fill the memory
        return None
    budget = Budget(failure.steps, 2 * STEPS + 10 * failure.steps)
    edits = [(node, *edit) for node in nodes for edit in _edits(node, list(failure.variables))]
    for node, id, fields in sorted(edits, key=lambda edit: _ORDER.index(edit[1])):
        budget.left -= _STEPS_A_NODE * len(nodes)
        if budget.spent:
            break
        mended = copy.copy(node)
        for field, value in fields.items():
            setattr(mended, field, value)
        if (function := _with(mended, node, nodes[0], answer)) and _passes(failure, function, budget):
            statement = _statement_round(node, nodes)
            line = ast.unparse(statement).splitlines()[0]
            if id != "fixed_number" or str(fields["id"]) not in line:  # `lines % lines` is right only by luck
                detail = "One small change to this line would make it right:"
                return general(id, detail, statement.lineno, shorten(line, 160))
    return None


def _passes(failure: Failure, function: Function, budget: Budget) -> bool:
    run = Runner(failure.exercise, function, budget)
    with warnings.catch_warnings(action="ignore"):
        return all(run(case).key == expected.key for case, expected, _ in failure.misses_first)


def _with(new: ast.AST, old: ast.AST, tree: ast.AST, answer: FunctionType) -> Function | None:
    mended: Any = ast.fix_missing_locations(copy.deepcopy(tree, {id(old): new}))
    try:
        module = compile(mended, "<mended>", "exec")
    except (SyntaxError, ValueError):
        return None
    codes = [code for code in module.co_consts if isinstance(code, CodeType) and code.co_name == answer.__name__]
    return FunctionType(codes[0], answer.__globals__, answer.__name__, answer.__defaults__) if codes else None


def _statement_round(node: ast.AST, nodes: list[ast.AST]) -> ast.stmt:
    """The innermost statement that holds the node."""
    return next(outer for outer in reversed(nodes) if isinstance(outer, ast.stmt) and node in ast.walk(outer))
