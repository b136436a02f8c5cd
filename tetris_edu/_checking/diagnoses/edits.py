"""Small changes to one part of a line. Each undoes a kind of slip."""

import ast
import contextlib
import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from tetris_edu._checking.diagnoses.reading import LOOPS, Source, called, names, variables
from tetris_edu._course import FUNCTIONS
from tetris_edu._running.values import Kind
from tetris_edu.game import State
from tetris_edu.shapes import Piece

SIZES = ["WIDTH", "HEIGHT", "SQUARE_SIZE"]
_RECORDS = {Kind.PIECE: Piece._fields, Kind.STATE: State._fields}
_COMPARISONS: dict[str, dict[type, list[type]]] = {
    "bound_off_by_one": {ast.Lt: [ast.LtE], ast.LtE: [ast.Lt], ast.Gt: [ast.GtE], ast.GtE: [ast.Gt]},
    "test_inverted": {
        ast.Eq: [ast.NotEq],
        ast.NotEq: [ast.Eq],
        ast.In: [ast.NotIn],
        ast.NotIn: [ast.In],
        ast.Lt: [ast.Gt, ast.GtE],
        ast.Gt: [ast.Lt, ast.LtE],
        ast.LtE: [ast.GtE, ast.Gt],
        ast.GtE: [ast.LtE, ast.Lt],
    },
    "wrong_comparison": {ast.Eq: [ast.GtE, ast.LtE], ast.Is: [ast.Eq], ast.IsNot: [ast.NotEq], ast.Gt: [ast.NotEq]},
}
_OPERATORS: dict[type, list[type]] = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add, ast.FloorDiv],
    ast.Div: [ast.FloorDiv, ast.Mult],
    ast.FloorDiv: [ast.Mod, ast.Mult],
    ast.Mod: [ast.FloorDiv],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
_SIBLINGS = {"any": "all", "all": "any", "min": "max", "max": "min", "append": "extend", "extend": "append"}


class Edit(NamedTuple):
    slip: str  # the id of the slip that it undoes
    line: int
    part: ast.AST  # what it changes
    writes: Sequence[tuple[Any, Any, Any]]  # each is a list or a node's fields, a key in that, and its new value
    tag: str = ""  # a slip is often made twice, so edits with the same slip and tag are also tried together
    detail: str = ""  # what the student may know of a step that it adds

    def clashes_with(self, other: "Edit") -> bool:
        """Do the two write to one place, or does one reorder a block that the other writes in?"""
        return any(
            holder is others and (key == other_key or slice in (type(key), type(other_key)))
            for holder, key, _ in self.writes
            for others, other_key, _ in other.writes
        )

    @contextlib.contextmanager
    def made(self) -> Iterator[None]:
        """Inside this, the tree is changed."""
        before = [(holder, key, holder[key]) for holder, key, _ in self.writes]
        try:
            for holder, key, new in self.writes:
                holder[key] = new
                for node in new if isinstance(new, list) else [new]:
                    if not (isinstance(node, ast.stmt) and hasattr(node, "lineno")):  # as a line that only moves has
                        ast.fix_missing_locations(node)
            yield
        finally:
            for holder, key, old in reversed(before):
                holder[key] = old


def changed(node: Any, **fields: object) -> Any:
    new = ast.AST.__new__(type(node))
    vars(new).update(vars(node), **fields)
    return new


def copied(node: Any, instead: Mapping[int, ast.AST] = {}) -> Any:
    """A deep copy, and much quicker than the usual one. `instead` has a replacement for some parts, by their id."""
    if isinstance(node, list):
        return [copied(item, instead) for item in node]
    if not isinstance(node, ast.AST) or not node._fields:
        return node
    if id(node) in instead:
        return copied(instead[id(node)])
    new = ast.AST.__new__(type(node))
    vars(new).update({name: copied(value, instead) for name, value in vars(node).items()})
    return new


def replacing(source: Source, node: Any, new: ast.AST, slip: str, tag: str = "") -> Edit:
    fields = vars(source.parents[node])
    places = [(fields, key) for key in fields]
    places += [(items, at) for items in fields.values() if isinstance(items, list) for at in range(len(items))]
    holder, key = next((holder, key) for holder, key in places if holder[key] is node)
    return Edit(slip, node.lineno, node, [(holder, key, new)], tag)


Variant = tuple[str, ast.AST, str]  # a slip's id, what to write instead, and a tag


def small_edits(source: Source, parts: list[Any], kinds: Mapping[str, Kind]) -> Iterator[Edit]:
    """Edits of these parts. `kinds` says what some of the variables and fields hold, by their source."""
    for function in source.functions:
        values = variables(function)
        values += [f"{name}.{field}" for name in values for field in _RECORDS.get(kinds.get(name, Kind.OTHER), ())]
        nodes = {value: ast.parse(value, mode="eval").body for value in values}
        first_set = {name: min(_where_set(name, source), default=0) for name in variables(function)}
        for node in parts:
            if function in source.around(node):
                loops = [outer.end_lineno or 0 for outer in source.around(node) if isinstance(outer, ast.While)]
                line = max([node.lineno - 1, *loops])
                known = {text: new for text, new in nodes.items() if first_set[text.partition(".")[0]] <= line}
                variants = [
                    *_tests(node, source),
                    *_sums(node, source),
                    *_starts(node, source),
                    *_calls(node, source),
                    *_values(node, known, kinds),
                ]
                yield from (replacing(source, node, new, slip, tag) for slip, new, tag in variants)


def _where_set(name: str, source: Source) -> Iterator[int]:
    """The lines after which it has a value. In a comprehension or a `def` it has one on the same line."""
    for node in source.nodes:
        if isinstance(node, ast.arg) and node.arg == name:
            yield 0
        elif isinstance(node, ast.Name) and node.id == name and isinstance(node.ctx, ast.Store):
            yield node.lineno - any(isinstance(outer, ast.comprehension) for outer in source.around(node))


def _tests(node: ast.AST, source: Source) -> Iterator[Variant]:
    parent = source.parents[node]
    match node:
        case ast.Compare(ops=ops):
            for at, op in enumerate(ops):
                for slip, table in _COMPARISONS.items():
                    for other in table.get(type(op), []):
                        yield slip, changed(node, ops=[*ops[:at], other(), *ops[at + 1 :]]), other.__name__
        case ast.BoolOp(word, tests):
            yield "and_or", changed(node, op=_OPERATORS[type(word)][0]()), type(word).__name__
            yield "tests_in_wrong_order", changed(node, values=tests[::-1]), ""
        case ast.UnaryOp(ast.Not(), test):
            yield "test_inverted", test, ""
        case ast.Constant(bool(value)):
            yield "true_for_false", ast.Constant(not value), "all"
        case ast.Call() | ast.Name() if getattr(parent, "test", None) is node or isinstance(parent, ast.BoolOp):
            yield "test_inverted", ast.UnaryOp(ast.Not(), node), ""
    if isinstance(parent, ast.BoolOp):
        yield "test_not_needed", ast.Constant(isinstance(parent.op, ast.And)), ""
    elif node in getattr(parent, "ifs", []) or (isinstance(parent, ast.If) and not parent.orelse):
        yield "test_not_needed", ast.Constant(True), ""
    if isinstance(node, ast.BoolOp) and getattr(parent, "test", None) is node:
        yield "test_inverted", ast.UnaryOp(ast.Not(), node), ""


def _is_a_step(number: ast.AST, source: Source) -> bool:
    """As in `dx = 1`, and not the start of a count."""
    return isinstance(source.parents[number], ast.Assign) and not any(isinstance(n, LOOPS) for n in source.nodes)


def _sums(node: ast.AST, source: Source) -> Iterator[Variant]:
    if isinstance(node, ast.BinOp | ast.AugAssign):
        for other in _OPERATORS.get(type(node.op), []):
            yield "wrong_operator", changed(node, op=other()), type(node.op).__name__ + other.__name__
    match node:
        case ast.UnaryOp(ast.USub(), number):
            yield "wrong_sign", number, "all"
        case ast.Constant(1) if called(source.parents[node]) in FUNCTIONS or _is_a_step(node, source):
            yield "wrong_sign", ast.Constant(-1), "all"
        case ast.BinOp(left, sign, right):
            if not isinstance(sign, ast.Add | ast.Mult):
                yield "swapped", changed(node, left=right, right=left), ""
            slip = "bound_off_by_one" if ast.unparse(right) == "1" else "part_not_needed"
            yield slip, left, type(sign).__name__ + ast.unparse(right)
            yield "part_not_needed", right, type(sign).__name__
            if isinstance(right, ast.BinOp):
                yield "missing_brackets", changed(right, left=changed(node, right=right.left)), ""
            if isinstance(left, ast.BinOp):
                yield "missing_brackets", changed(left, right=changed(node, left=left.right)), ""


def _starts(node: ast.AST, source: Source) -> Iterator[Variant]:
    """As in `best = 0`, before a loop that compares with `best` and then replaces it."""
    match source.parents[node]:
        case ast.Assign([ast.Name(name)], value) if value is node and not names(node):
            for choice in source.statements:
                match choice:
                    case ast.If(ast.Compare(ops=[ast.Gt() | ast.Lt() | ast.GtE() | ast.LtE()]) as test):
                        if name in names(test) and name in names(choice, ast.Store) and source.is_in_loop(choice):
                            yield from (("wrong_start", ast.Constant(end), "") for end in (-math.inf, math.inf))


def _calls(node: ast.AST, source: Source) -> Iterator[Variant]:
    match node:
        case ast.Tuple(items) | ast.Call(args=items):
            for first, second in combinations(range(min(len(items), 6)), 2):
                swapped = items.copy()
                swapped[first], swapped[second] = items[second], items[first]
                field = "elts" if isinstance(node, ast.Tuple) else "args"
                yield "swapped", changed(node, **{field: swapped}), ast.unparse(node)
        case ast.Subscript(ast.Subscript() as row, index):
            yield "swapped", changed(node, value=changed(row, slice=index), slice=row.slice), ast.unparse(node)
    if isinstance(node, ast.Call):
        if sibling := _SIBLINGS.get(called(node)):
            yield "wrong_function", changed(node, func=changed(node.func, id=sibling, attr=sibling)), sibling
        if called(node) in FUNCTIONS or len(node.args) == 1 or called(node) in ("min", "max"):
            yield from (("part_not_needed", argument, called(node)) for argument in node.args)
        if called(node) in FUNCTIONS and isinstance(getattr(source.parents[node], "targets", [0])[0], ast.Tuple):
            yield "part_not_needed", ast.Tuple(node.args, ast.Load()), ""
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
        for loop in source.around(node):
            match loop:
                case ast.For(ast.Name(node.id), ast.Call(ast.Name("range"), [ast.Call(ast.Name("len"), [whole])])):
                    yield "position_for_item", ast.Subscript(whole, node, ast.Load()), node.id
    parent = source.parents[node]
    is_index = (
        isinstance(parent, ast.Subscript) and parent.slice is node and not isinstance(node, ast.Tuple | ast.Slice)
    )
    is_bound = isinstance(parent, ast.Slice) or (called(parent) == "range" and node in getattr(parent, "args", []))
    if isinstance(node, ast.Name) and is_index:
        yield "variable_for_fixed", ast.Constant(0), ""
    if isinstance(node, ast.expr) and (is_index or is_bound) and not isinstance(node, ast.Constant):
        for sign in (ast.Add, ast.Sub):
            yield "bound_off_by_one", ast.BinOp(node, sign(), ast.Constant(1)), sign.__name__


def _values(node: ast.AST, values: Mapping[str, ast.expr], kinds: Mapping[str, Kind]) -> Iterator[Variant]:
    def like(kind: Kind | None) -> list[str]:
        return [value for value in values if kind is None or kinds.get(value, kind) is kind]

    match node:
        case ast.Name(name, ast.Load()) if name in SIZES:
            for other in [*SIZES, *like(Kind.NUMBER)]:
                yield "wrong_variable", values.get(other) or ast.Name(other, ast.Load()), f"{name} {other}"
        case ast.Name(ctx=ast.Load()) | ast.Attribute(ctx=ast.Load()) if (name := ast.unparse(node)) in values:
            for other in like(kinds.get(name)):
                if other != name:
                    yield "wrong_variable", values[other], f"{name} {other}"
        case ast.Constant(int(number)) if not isinstance(number, bool):
            for step in (1, -1) if number else (1,):  # a count that starts at -1 makes up for a slip elsewhere
                yield "number_off_by_one", ast.Constant(number + step), str(step)
            for other in [*like(Kind.NUMBER), *SIZES]:
                yield "fixed_number", values.get(other) or ast.Name(other, ast.Load()), f"{number} {other}"
