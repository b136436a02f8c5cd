"""The values that a teacher's own exercise may take and give: copying them, comparing them and writing them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from tetris_edu._text.boards import is_board, rows_of
from tetris_edu.game import State
from tetris_edu.shapes import Piece

MOST_ITEMS = 100_000  # in one value, where a letter counts as an item
_DEEPEST = 30
_MOST_BITS = 10_000  # Python refuses to print a much longer number
_RELATIVE, _NEAR_ZERO = 1e-9, 1e-12  # by which two floats may differ
_COLLECTIONS: list[Any] = [Piece, State, tuple, list, set, frozenset]
_AROUND = 20  # letters that are shown on each side of a difference


class NotOrdinary(Exception):
    """`kind` names the type of the part that is not. It is empty if the value is only too large."""

    def __init__(self, kind: str = "") -> None:
        self.kind = kind


def ordinary(whole: object) -> Any:
    """A deep copy in Python's own types and NumPy arrays, so that looking at it runs nobody's code."""
    left = MOST_ITEMS

    def copy(value: Any, depth: int) -> Any:
        nonlocal left
        value = value.item() if isinstance(value, np.generic) else value
        left -= len(value) if type(value) is str else value.size if isinstance(value, np.ndarray) else 1
        if left < 0 or depth > _DEEPEST or (type(value) is int and value.bit_length() > _MOST_BITS):
            raise NotOrdinary
        if value is None or type(value) in (bool, int, float, str):
            return value
        if isinstance(value, np.ndarray) and value.dtype.kind in "biuf":
            return np.array(value)
        if isinstance(value, dict):
            return {copy(key, depth + 1): copy(item, depth + 1) for key, item in value.items()}
        for kind in _COLLECTIONS:
            if isinstance(value, kind):
                return getattr(kind, "_make", kind)([copy(item, depth + 1) for item in value])
        raise NotOrdinary(f"array of {value.dtype}" if isinstance(value, np.ndarray) else type(value).__name__)

    return copy(whole, 0)


def kind_in_words(value: object) -> str:
    """Two ordinary values of different kinds are never the same."""
    kinds: dict[Any, str] = {
        type(None): "`None`",
        int | float: "a number",
        str: "text",
        Piece: "a `Piece`",
        State: "a `State`",
        tuple: "a tuple",
        list: "a list",
        dict: "a dictionary",
        set | frozenset: "a set",
        np.ndarray: "an array",
    }
    return next(words for kind, words in kinds.items() if isinstance(value, kind))


class Difference(NamedTuple):
    place: str  # such as `[2]["name"]`. It is empty if the values differ as a whole.
    got: Any
    right: Any


def difference(got: Any, right: Any) -> Difference | None:
    """The first place where two ordinary values differ. As with ==, 2 is 2.0, and a list is not a tuple."""
    return next(_differences(got, right, ""), None)


def _differences(got: Any, right: Any, place: str) -> Iterator[Difference]:
    whole = Difference(place, got, right)
    if isinstance(got, int | float) and isinstance(right, int | float):
        if not _is_close(got, right):
            yield whole
    elif isinstance(got, np.ndarray) and isinstance(right, np.ndarray) and got.shape == right.shape:
        for index in np.argwhere(got != right).tolist():
            yield from _differences(got.item(*index), right.item(*index), f"{place}{index}")
    elif isinstance(got, dict) and isinstance(right, dict) and got.keys() == right.keys():
        for key in right:
            yield from _differences(got[key], right[key], f"{place}[{source_of(key)}]")
    elif isinstance(got, list | tuple) and type(got) is type(right) and len(got) == len(right):
        fields = getattr(right, "_fields", None)
        for at, pair in enumerate(zip(got, right, strict=True)):
            yield from _differences(*pair, place=f"{place}.{fields[at]}" if fields else f"{place}[{at}]")
    elif isinstance(got, str) and isinstance(right, str) and got != right:
        at = next((at for at, (a, b) in enumerate(zip(got, right, strict=False)) if a != b), min(len(got), len(right)))
        part = slice(max(at - _AROUND, 0), at + _AROUND)
        is_long = max(len(got), len(right)) > 2 * _AROUND
        yield Difference(f"{place}[{part.start}:{part.stop}]", got[part], right[part]) if is_long else whole
    elif not (isinstance(got, str | set | frozenset | None) and not isinstance(right, np.ndarray) and got == right):
        yield whole


def _is_close(got: float, right: float) -> bool:
    if got == right or not (isinstance(got, float) or isinstance(right, float)):
        return got == right
    try:
        return math.isclose(got, right, rel_tol=_RELATIVE, abs_tol=_NEAR_ZERO) or (
            math.isnan(got) and math.isnan(right)
        )
    except OverflowError:
        return False


@dataclass(frozen=True, eq=False)
class Effects:
    """All that one call did. It is the key of an Outcome, so two are equal if nothing differs."""

    result: Any
    arguments: tuple[Any, ...]  # as the call left them
    printed: list[str]  # its lines, if the model answer ever prints

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Effects) and not difference(vars(self), vars(other))

    def __hash__(self) -> int:
        return hash(tuple(self.printed))  # floats that are only close have no hash in common


def is_game_board(value: Any) -> bool:
    return is_board(value) and value.dtype.kind in "iu" and 0 <= value.min() and value.max() <= 7


def source_of(value: Any) -> str:
    """Python that makes an ordinary value."""
    match value:
        case np.ndarray() if is_game_board(value):
            return f"board_from({source_of(rows_of(value))})"
        case np.ndarray():
            return f"np.array({source_of(value.tolist())})"
        case Piece() | State():
            return f"{type(value).__name__}({', '.join(map(source_of, value))})"
        case dict():
            return "{" + ", ".join(f"{source_of(key)}: {source_of(item)}" for key, item in value.items()) + "}"
        case tuple():
            return f"({', '.join(map(source_of, value))}{',' if len(value) == 1 else ''})"
        case list():
            return f"[{', '.join(map(source_of, value))}]"
        case set() if value:
            return "{" + ", ".join(sorted(map(source_of, value))) + "}"
        case str() if '"' not in value:
            return f'"{repr(value)[1:-1]}"'
        case float() if not math.isfinite(value):
            return f'float("{value}")'
    return repr(value)
