"""What a function must return, read from the annotation of the course's version."""

import contextlib
import reprlib
from collections.abc import Hashable, Iterator
from typing import Any

import numpy as np

from tetris_edu._text.markup import code

MOST_LISTED = 400
_BRIEF = reprlib.Repr()
_BRIEF.maxother = _BRIEF.maxstring = 90
_BRIEF.maxlevel = 3


def describe(value: object) -> str:
    """Any value in a few words, as markup."""
    if isinstance(value, np.ndarray) and value.size > 12:
        return f"an array of size `{value.shape}`"
    if isinstance(value, list | tuple) and len(value) > 6 and isinstance(value[0], list | tuple | np.ndarray):
        return f"a {type(value).__name__} of {len(value)} {type(value[0]).__name__}s"
    if callable(value) and hasattr(value, "__name__"):
        return f"the function {code(str(value.__name__))}"
    with contextlib.suppress(Exception):
        if not isinstance(value, Iterator):  # whose own words are only an address
            return code(_BRIEF.repr(plain(value)))
    return f"a value of type {code(type(value).__name__)}"


def plain(value: Any, depth: int = 3) -> Any:
    """The value with NumPy's numbers turned into Python's, which print as a beginner wrote them."""
    if isinstance(value, np.generic):
        return value.item()
    if depth and isinstance(value, list | tuple) and len(value) <= MOST_LISTED:
        items = [plain(item, depth - 1) for item in value]
        make = getattr(value, "_make", list if isinstance(value, list) else tuple)
        return make(items)
    return value


def fresh(value: Any) -> Any:
    """The value with its own copy of any board or list in it, so that a function cannot change the caller's."""
    if isinstance(value, np.ndarray | list):
        return value.copy()
    if isinstance(value, tuple) and hasattr(value, "board"):
        record: Any = value
        return record._replace(board=record.board.copy())
    return value


def frozen(value: Any, depth: int = 4) -> Hashable:
    """A key for any value. It runs none of the value's own methods, which could be the student's code."""
    if isinstance(value, np.ndarray) and value.dtype.kind in "biuf" and value.size <= 1000:
        return (value.shape, value.dtype.kind, value.tobytes())
    if isinstance(value, np.generic) or type(value) in (int, float, bool, str, type(None)):
        key: Hashable = plain(value)
        return key
    if depth and (type(value) in (list, tuple) or hasattr(type(value), "_fields")) and len(value) <= MOST_LISTED:
        return tuple(frozen(item, depth - 1) for item in value)
    if depth and type(value) in (dict, set) and len(value) <= MOST_LISTED:
        return frozenset(frozen(item, depth - 1) for item in (value.items() if type(value) is dict else value))
    return type(value).__name__
