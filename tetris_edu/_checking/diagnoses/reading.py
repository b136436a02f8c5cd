"""An answer's source as a tree, with the questions that detectors ask of it."""

import ast
import functools
from collections.abc import Iterator
from typing import Any, NamedTuple

from tetris_edu._course import Function
from tetris_edu._running.recording import Step
from tetris_edu._running.source import definition_of, statements_of
from tetris_edu._running.values import Kind, kind_of
from tetris_edu._text.markup import code

LOOPS = (ast.For, ast.While)


class Source:
    """Its line numbers are those of the cell. With no source to read, everything in it is empty."""

    def __init__(self, functions: list[ast.FunctionDef], cell: list[ast.stmt]) -> None:
        self.functions = functions  # the answer, and then the helpers in its cell that it uses
        self.cell = cell
        self.nodes: list[Any] = [node for function in functions for node in _in_order(function)]
        self.parents = {child: node for node in self.nodes for child in ast.iter_child_nodes(node)}

    @property
    def parameters(self) -> list[str]:
        return [parameter.arg for function in self.functions[:1] for parameter in function.args.args]

    @functools.cached_property
    def statements(self) -> list[ast.stmt]:
        """Those that do something: no `def`, and no docstring."""
        found = [node for node in self.nodes if isinstance(node, ast.stmt) and not isinstance(node, ast.FunctionDef)]
        return [statement for statement in found if not is_words(statement)]

    def blocks(self) -> Iterator[list[ast.stmt]]:
        for node in self.nodes:
            if isinstance(node, ast.stmt):
                yield from filter(None, [getattr(node, "body", None), getattr(node, "orelse", None)])

    def around(self, node: ast.AST) -> Iterator[Any]:
        """The node, and then all that it is a part of, from the inside out."""
        yield node
        while node in self.parents:
            yield (node := self.parents[node])

    def statement_of(self, node: ast.AST) -> ast.stmt:
        return next(outer for outer in self.around(node) if isinstance(outer, ast.stmt))

    def depth_of(self, node: ast.AST) -> int:
        """How many loops it is inside."""
        return sum(isinstance(outer, LOOPS) for outer in self.around(self.parents[node]))

    def is_in_loop(self, node: ast.AST) -> bool:
        return self.depth_of(node) > 0


class Kinds(NamedTuple):
    """What things held at first, in one run."""

    by_name: dict[str, Kind]  # each variable, and each of its fields
    by_place: dict[object, Kind]  # each part of a line


def kinds_in(steps: list[Step]) -> Kinds:
    values: dict[str, Any] = {}
    parts: dict[object, Any] = {}
    for step in reversed(steps):
        values |= step.variables
        parts |= {place_of(node): value for node, value in step.values}
    for name, value in list(values.items()):
        values |= {f"{name}.{field}": getattr(value, field) for field in getattr(type(value), "_fields", ())}
    by_name = {name: kind_of(value) for name, value in values.items()}
    return Kinds(by_name, {place: kind_of(value) for place, value in parts.items()})


def place_of(node: Any) -> tuple[int | None, ...]:
    return node.lineno, node.col_offset, node.end_lineno, node.end_col_offset


def read_source(answer: Function, taught: frozenset[str] = frozenset()) -> Source:
    """A function in its cell that has one of the taught names is no helper: a check uses the course's.

    Nor is one whose name a later cell has given to something else.
    """
    if not (definition := definition_of(answer)) or definition.decorator_list:
        return Source([], [])
    file, functions, seen = answer.__code__.co_filename, [definition], {*taught, definition.name}
    for function in functions:
        for name in [name for name in names(function, ast.Load) if name not in seen]:
            seen.add(name)
            value: Any = answer.__globals__.get(name)
            helper = definition_of(value)
            if helper and (value.__code__.co_filename, helper.name, helper.decorator_list) == (file, name, []):
                functions.append(helper)
    return Source(functions, statements_of(file))


def _in_order(node: ast.AST) -> Iterator[ast.AST]:
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(list(ast.iter_child_nodes(node)))


def names(node: ast.AST, use: type[ast.AST] = ast.expr_context) -> list[str]:
    """The names in it, each once: all of them, those that are read (ast.Load), or those that are set (ast.Store)."""
    found = (part for part in _in_order(node) if isinstance(part, ast.Name) and isinstance(part.ctx, use))
    return list(dict.fromkeys(part.id for part in found))


def variables(function: ast.FunctionDef) -> list[str]:
    """Its parameters, and then its other variables."""
    parameters = [part.arg for part in _in_order(function) if isinstance(part, ast.arg)]
    return list(dict.fromkeys(parameters + names(function, ast.Store)))


def called(node: ast.AST) -> str:
    """The name of the function or method, if this is a call."""
    function = getattr(node, "func", None)
    return str(getattr(function, "id", None) or getattr(function, "attr", ""))


def is_words(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def quoted(node: ast.AST) -> str:
    return code(ast.unparse(node))
