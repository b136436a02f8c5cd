"""The one model of a value: its kind, its copy, where it differs from another, and how it is written."""

import contextlib
import copy
import functools
import math
import os
import reprlib
from collections.abc import Callable, Hashable, Iterable, Iterator
from enum import Enum
from typing import Any, NamedTuple

import numpy as np

from tetris_edu._language import N_, _, ngettext
from tetris_edu._text.boards import is_board, is_game_board, rows_of
from tetris_edu._text.markup import code
from tetris_edu.game import State
from tetris_edu.shapes import Piece


class Kind(Enum):
    NUMBER = N_("a number")
    TRUTH = N_("`True` or `False`")
    TEXT = N_("text")
    NOTHING = N_("`None`")
    LIST = N_("a list")
    TUPLE = N_("a tuple")
    BOARD = N_("a board")
    ARRAY = N_("an array")
    DICTIONARY = N_("a dictionary")
    SET = N_("a set")
    PIECE = N_("a `Piece`")
    STATE = N_("a `State`")
    OTHER = N_("something else")

    @property
    def words(self) -> str:
        """A noun phrase, translated."""
        return _(self.value)


_TYPES: dict[Any, Kind] = {
    Piece: Kind.PIECE,
    State: Kind.STATE,
    bool | np.bool_: Kind.TRUTH,
    int | float | np.number: Kind.NUMBER,
    str: Kind.TEXT,
    type(None): Kind.NOTHING,
    list: Kind.LIST,
    tuple: Kind.TUPLE,
    dict: Kind.DICTIONARY,
    set | frozenset: Kind.SET,
}


def kind_of(value: object) -> Kind:
    if isinstance(value, np.ndarray):
        return Kind.BOARD if is_board(value) else Kind.ARRAY
    return next((kind for types, kind in _TYPES.items() if isinstance(value, types)), Kind.OTHER)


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

    def copy_of(value: Any, depth: int) -> Any:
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
            return {copy_of(key, depth + 1): copy_of(item, depth + 1) for key, item in value.items()}
        for kind in _COLLECTIONS:
            if isinstance(value, kind):
                return getattr(kind, "_make", kind)([copy_of(item, depth + 1) for item in value])
        if isinstance(value, np.ndarray):
            raise NotOrdinary(_("array of {type}").format(type=value.dtype))
        raise NotOrdinary(type(value).__name__)

    return copy_of(whole, 0)


def is_too_large(value: object) -> bool:
    try:
        ordinary(value)
    except NotOrdinary as error:
        return not error.kind
    return False


class Difference(NamedTuple):
    place: str  # such as `[2]["name"]`. It is empty if the values differ as a whole.
    got: Any
    right: Any


def difference(got: Any, right: Any) -> Difference | None:
    """The first place where two ordinary values differ. As with ==, 2 is 2.0, and a list is not a tuple."""
    if got is right:
        return None
    parts: Iterable[tuple[Any, Any, Any]]  # each place's key, and the two values there
    if isinstance(got, int | float) and isinstance(right, int | float):
        return None if _is_close(got, right) else Difference("", got, right)
    if isinstance(got, np.ndarray) and isinstance(right, np.ndarray) and got.shape == right.shape:
        if got.dtype == right.dtype and got.tobytes() == right.tobytes():
            return None
        parts = ((tuple(at), got.item(*at), right.item(*at)) for at in np.argwhere(got != right).tolist())
    elif isinstance(got, dict) and isinstance(right, dict) and got.keys() == right.keys():
        parts = ((key, got[key], right[key]) for key in right)
    elif isinstance(got, list | tuple) and type(got) is type(right) and len(got) == len(right):
        parts = zip(getattr(right, "_fields", None) or range(len(got)), got, right, strict=True)
    elif isinstance(got, str) and isinstance(right, str) and got != right and max(len(got), len(right)) > 2 * _AROUND:
        at = len(os.path.commonprefix([got, right]))
        part = slice(max(at - _AROUND, 0), at + _AROUND)
        return Difference(f"[{part.start}:{part.stop}]", got[part], right[part])
    else:
        is_same = isinstance(got, str | set | frozenset) and not isinstance(right, np.ndarray) and got == right
        return None if is_same else Difference("", got, right)
    for key, yours, wanted in parts:
        if found := difference(yours, wanted):
            return found._replace(place=_place(right, key) + found.place)
    return None


def _place(whole: object, key: Any) -> str:
    if isinstance(whole, np.ndarray):
        return str(list(key))
    return f".{key}" if hasattr(whole, "_fields") else f"[{source_of(key)}]"


def _is_close(got: float, right: float) -> bool:
    if got == right or not (isinstance(got, float) or isinstance(right, float)):
        return got == right
    try:
        return math.isclose(got, right, rel_tol=_RELATIVE, abs_tol=_NEAR_ZERO) or (
            math.isnan(got) and math.isnan(right)
        )
    except OverflowError:
        return False


MOST_LISTED = 400
_ROOM = 20_000  # items, which the parts of a value share: a list that holds itself 200 times has billions
_BRIEF = reprlib.Repr()
_BRIEF.maxother = _BRIEF.maxstring = 90
_BRIEF.maxlevel = 3


def source_of(value: Any, fields: bool = False, write_item: Callable[[Any], str] | None = None) -> str:
    """Python that makes an ordinary value. With `fields`, a piece is Piece(shape=1, ...), and not Piece(1, ...)."""
    write = write_item or functools.partial(source_of, fields=fields)
    match value:
        case np.ndarray() if is_game_board(value):
            return f"board_from({source_of(rows_of(value))})" if value.any() else "empty_board()"
        case np.ndarray():
            return f"np.array({source_of(value.tolist())})"
        case tuple() if names := getattr(value, "_fields", None):
            items = [
                f"{name}={write(item)}" if fields else write(item) for name, item in zip(names, value, strict=True)
            ]
            return f"{type(value).__name__}({', '.join(items)})"
        case dict():
            return "{" + ", ".join(f"{write(key)}: {write(item)}" for key, item in value.items()) + "}"
        case tuple():
            return f"({', '.join(map(write, value))}{',' if len(value) == 1 else ''})"
        case list():
            return f"[{', '.join(map(write, value))}]"
        case set() if value:
            return "{" + ", ".join(sorted(map(write, value))) + "}"
        case str() if '"' not in value:
            return f'"{repr(value)[1:-1]}"'
        case float() if not math.isfinite(value):
            return f'float("{value}")'
    return repr(value)


def describe(value: object) -> str:
    """Any value as a short noun phrase, in markup."""
    if isinstance(value, np.ndarray) and value.size > 12:
        return _("an array of size `{size}`").format(size=value.shape)
    if isinstance(value, list | tuple) and len(value) > 6 and isinstance(value[0], list | tuple | np.ndarray):
        # Translators: both types are Python's names, as in "a list of 20 tuples".
        text = ngettext("a {type} of {count} {item_type}", "a {type} of {count} {item_type}s", len(value))
        return text.format(type=type(value).__name__, count=len(value), item_type=type(value[0]).__name__)
    if callable(value) and hasattr(value, "__name__"):
        return _("the function {name}").format(name=code(str(value.__name__)))
    with contextlib.suppress(Exception):
        if not isinstance(value, Iterator):  # whose own words are only an address
            return code(_BRIEF.repr(plain(value)))
    return _("a value of type {type}").format(type=code(type(value).__name__))


def plain(value: Any, depth: int = 3, room: int = _ROOM) -> Any:
    """The value with NumPy's numbers turned into Python's, which print as a beginner wrote them."""
    if isinstance(value, np.generic):
        return value.item()
    if depth and isinstance(value, list | tuple) and len(value) <= min(MOST_LISTED, room):
        items = [plain(item, depth - 1, room // len(value)) for item in value]
        make = getattr(value, "_make", list if isinstance(value, list) else tuple)
        return make(items)
    return value


def fresh(value: Any) -> Any:
    """A copy, so that a function cannot change the caller's. A canvas, or what cannot change, stays itself."""
    if isinstance(value, np.ndarray):
        return value.copy()
    if type(value) in (list, tuple):
        return type(value)(map(fresh, value))
    if isinstance(value, tuple) and hasattr(value, "board"):
        record: Any = value
        return record._replace(board=fresh(record.board))
    return copy.deepcopy(value) if isinstance(value, dict | set | list) else value


def frozen(value: Any, depth: int = 4, room: int = _ROOM) -> Hashable:
    """A hashable key for any value, or for a large one its type. It runs none of the student's methods."""
    if isinstance(value, np.ndarray) and value.dtype.kind in "biuf" and value.size <= 1000:
        return (value.shape, value.dtype.kind, value.tobytes())
    if isinstance(value, np.generic) or type(value) in (int, float, bool, str, type(None)):
        key: Hashable = plain(value)
        return key
    most = min(MOST_LISTED, room)
    if depth and (type(value) in (list, tuple) or hasattr(type(value), "_fields")) and len(value) <= most:
        return tuple(frozen(item, depth - 1, room // len(value)) for item in value)
    if depth and type(value) in (dict, set) and len(value) <= most:
        items = value.items() if type(value) is dict else value
        return frozenset(frozen(item, depth - 1, room // len(value)) for item in items)
    return type(value).__name__
