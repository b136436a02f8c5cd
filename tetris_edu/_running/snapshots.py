"""Copies of values as they are at one moment. Taking one runs none of the student's code."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from types import BuiltinFunctionType, FunctionType, ModuleType
from typing import Any

import numpy as np

Copiers = Mapping[type, Callable[[Any], object]]

_UNCHANGING = {int, float, bool, str, type(None), range, slice, type, FunctionType, BuiltinFunctionType, ModuleType}
_UNCHANGING |= {kind for kind in np.sctypeDict.values() if issubclass(kind, np.number | np.bool_)}
_MOST_ITEMS, _DEEPEST = 400, 4
MOST_CELLS = 2500  # of an array
MOST_COPIED = 300_000  # items, by one camera


@dataclass(frozen=True)
class Uncopied:
    """Stands for a value that is too large to copy, or of a type that is not known here."""

    kind: str
    size: int | None = None


class Camera:
    """An array gives the very same copy until it changes, so two names for one array have one copy."""

    def __init__(self, copiers: Copiers) -> None:
        self._copiers = copiers
        self._arrays: dict[int, tuple[Any, Any]] = {}  # by id: the array, which keeps that id its own, and its copy
        self.items = 0  # how many have been copied

    def copy(self, value: Any, depth: int = 0) -> Any:
        kind = type(value)
        if kind in _UNCHANGING:
            return value
        if kind in self._copiers:
            return self._copiers[kind](value)
        if kind is np.ndarray:
            return self._array(value)
        is_record = issubclass(kind, tuple) and hasattr(kind, "_fields")
        if kind not in (list, tuple, set, dict) and not is_record:
            return Uncopied(kind.__name__)
        if len(value) > _MOST_ITEMS or depth > _DEEPEST or self.items > MOST_COPIED:
            return Uncopied(kind.__name__, len(value))
        self.items += len(value)
        items = list(value.items() if kind is dict else value)
        if not _UNCHANGING.issuperset(map(type, items)):
            items = [self.copy(item, depth + (kind is not dict)) for item in items]
        return tuple.__new__(kind, items) if is_record else kind(items)

    def _array(self, array: Any) -> Any:
        if array.size > MOST_CELLS or array.dtype.kind not in "biuf":
            return Uncopied("array", array.size)
        self.items += 1 + array.size // 20
        _, old = self._arrays.get(id(array), (None, None))
        if old is None or old.shape != array.shape or old.tobytes() != array.tobytes():
            self._arrays[id(array)] = (array, array.copy())
        return self._arrays[id(array)][1]
