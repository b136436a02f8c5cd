"""Writes recorded values as a beginner would type them, and a line's parts with their values filled in."""

import ast
from collections.abc import Mapping
from types import ModuleType
from typing import Any, TypeGuard

import numpy as np

from tetris_edu._language import ngettext, pgettext
from tetris_edu._running.snapshots import Uncopied
from tetris_edu._running.values import source_of
from tetris_edu._text.markup import shorten
from tetris_edu._widgets.stepper.runs import Drawn

_LONGEST, _LONGEST_PART = 150, 24  # characters


def is_grid(value: object) -> TypeGuard[np.ndarray[Any, Any]]:
    """Is it an array that can be shown as a picture?"""
    return isinstance(value, np.ndarray) and value.ndim == 2 and value.size > 0 and max(value.shape) <= 30


def is_pictured(value: object) -> bool:
    return is_grid(value) or isinstance(value, Drawn)


def spelled(value: Any, fields: bool = False) -> str:
    """With `fields`, a piece is Piece(shape=1, ...), and not Piece(1, ...)."""
    return shorten(_spelled(value, fields), _LONGEST)


def is_whole(text: str) -> bool:
    """Does this spelling show all of its value?"""
    return "<" not in text and not text.endswith("...")


def _spelled(value: Any, fields: bool = False) -> str:
    match value.item() if isinstance(value, np.generic) else value:
        case int(number) if abs(number) > 10**30:
            return _in_words(pgettext("in place of a value", "a huge number"))
        case (int() | float() | None | range()) as simple:
            return repr(simple)
        case str(text):
            return source_of(text[:_LONGEST])
        case slice(start=start, stop=stop, step=step):
            return ":".join("" if part is None else _spelled(part) for part in (start, stop, step)).removesuffix(":")
        case Drawn():
            return _in_words(pgettext("in place of a value", "a canvas"))
        case Uncopied(kind, int(size)):
            text = ngettext("{type} of {count} item", "{type} of {count} items", size)
            return _in_words(text.format(type=kind, count=size))
        case Uncopied(kind):
            return _in_words(kind)
        case np.ndarray() if value.ndim < 2:
            return f"array({_spelled(value.tolist())})"
        case np.ndarray():
            return _in_words(pgettext("in place of a value", "an array"))
        case dict() | tuple() | list() | set():
            return source_of(value, fields, _spelled)
        case ModuleType():
            return _in_words(pgettext("in place of a value", "module {name}").format(name=value.__name__))
    return _in_words(pgettext("in place of a value", "function {name}").format(name=getattr(value, "__name__", "")))


def _in_words(description: str) -> str:
    """In any language, `is_whole` knows it by its brackets."""
    return f"<{description}>"


def _fields(record: Any) -> list[tuple[str, Any]]:
    return list(zip(record._fields, record, strict=True))


def flattened(variables: Mapping[str, Any]) -> dict[str, Any]:
    """A record that holds a board, as a game's state does, is shown field by field."""
    flat: dict[str, Any] = {}
    for name, value in variables.items():
        if isinstance(value, tuple) and hasattr(value, "_fields") and any(map(is_grid, value)):
            flat |= {f"{name}.{field}": item for field, item in _fields(value)}
        else:
            flat[name] = value
    return flat


class Working:
    """With x = 3 and y = 19, `x < WIDTH and board[y, x] != EMPTY` is worked out as `3 < 10 and 5 != 0`."""

    def __init__(self, values: list[tuple[ast.expr, Any]]) -> None:
        self.values = dict(values)

    def of(self, node: ast.expr) -> str:
        """Its operators stay, and what they work on is filled in. A call or an index keeps its own form."""
        return ast.unparse(self._opened(node))

    def of_test(self, node: ast.expr) -> str:
        return ast.unparse(self._filled(node))

    def _opened(self, node: Any) -> Any:
        fill = self._filled
        match node:
            case ast.Constant(str(text)):
                return ast.Name(spelled(text))
            case ast.Call(function, arguments, []) if hasattr(self.values.get(function), "_fields"):  # Piece(...)
                return ast.Call(function, [fill(argument) for argument in arguments], [])
            case ast.Call(function, arguments, keywords):
                keywords = [ast.keyword(keyword.arg, self._value(keyword.value)) for keyword in keywords]
                return ast.Call(function, [self._value(argument) for argument in arguments], keywords)
            case ast.Subscript(ast.Subscript() as inner, index):
                return ast.Subscript(self._opened(inner), self._index(index), ast.Load())
            case ast.Subscript(inner, index):
                return ast.Subscript(inner, self._index(index), ast.Load())
            case ast.BoolOp(operator, parts):  # Python stops as soon as it knows the answer
                last = max((at for at, part in enumerate(parts) if self._ran(part)), default=0)
                rest = [ast.Constant(...)] if any(map(_has_a_name, parts[last + 1 :])) else parts[last + 1 :]
                return ast.BoolOp(operator, [*map(fill, parts[: last + 1]), *rest])
            case ast.Compare(left, operators, others):
                return ast.Compare(fill(left), operators, [fill(other) for other in others])
            case ast.BinOp(left, operator, right):
                return ast.BinOp(fill(left), operator, fill(right))
            case ast.UnaryOp(operator, operand):
                return ast.UnaryOp(operator, fill(operand))
            case ast.Tuple(items) | ast.List(items):
                return type(node)([fill(item) for item in items], ast.Load())
        return self._value(node)

    def _ran(self, node: ast.expr) -> bool:
        return any(part in self.values for part in ast.walk(node))

    def _filled(self, node: ast.expr) -> Any:
        value = self._value(node) if isinstance(node, ast.Call | ast.Subscript) else node
        return self._opened(node) if value is node else value

    def _index(self, node: ast.expr) -> Any:
        if node not in self.values:
            return node
        index = self.values[node]
        parts = index if type(index) is tuple else [index]
        return node if any(isinstance(p, np.ndarray) for p in parts) else ast.Name(", ".join(map(spelled, parts)))

    def _value(self, node: ast.expr) -> Any:
        """What is long, or has no spelling, keeps its name."""
        if node not in self.values or len(text := spelled(self.values[node])) > _LONGEST_PART or not is_whole(text):
            return node
        return ast.UnaryOp(ast.USub(), ast.Name(text[1:])) if text.startswith("-") else ast.Name(text)


def _has_a_name(node: ast.expr) -> bool:
    return any(isinstance(part, ast.Name) for part in ast.walk(node))
