"""Which cells of a two-dimensional array an index means, also when it is applied to a row or a slice of that array."""

import contextlib
import itertools
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from tetris_edu._running.snapshots import MOST_CELLS
from tetris_edu.region import Cell

_NUMBERS = np.arange(MOST_CELLS, dtype=np.int32)  # viewed as a part views its array, they say which cells it has


class Touch(NamedTuple):
    """With `row = board[5]`, `row[-1]` touches the board, with cells [(9, 5)] and asked [(-1, 5)]."""

    array: Any  # the whole array
    cells: list[Cell]  # (x, y) of each that was reached
    asked: list[Cell]  # the same as the index gave them, only if it was negative or too large
    written: bool = False


def whole_of(array: object) -> Any:
    """The two-dimensional array that this is a part of, or is. None if there is none."""
    if type(array) is np.ndarray:
        for whole in (array.base, array):
            if type(whole) is np.ndarray and whole.ndim == 2 and whole.flags.c_contiguous:
                return whole if 0 < whole.size <= MOST_CELLS and whole.dtype == array.dtype else None
    return None


def is_whole_number(value: object) -> bool:
    return type(value) is int or isinstance(value, np.integer)


def touch(array: Any, index: Any, written: bool = False) -> Touch | None:
    """What array[index] touches. None for what is no part of a 2-D array, and for an index that makes no sense."""
    if (whole := whole_of(array)) is None:
        return None
    width = whole.shape[1]
    start = (array.__array_interface__["data"][0] - whole.__array_interface__["data"][0]) // whole.itemsize
    strides = [stride // whole.itemsize for stride in array.strides]
    numbers = np.ndarray(array.shape, np.int32, _NUMBERS, 4 * start, [4 * stride for stride in strides])
    cells, asked = [], []
    with contextlib.suppress(IndexError, TypeError, ValueError):  # the student's own line raises it
        cells = [(number % width, number // width) for number in numbers[index].ravel().tolist()]
    with contextlib.suppress(TypeError, ValueError):
        for place in _places_outside(array.shape, index if type(index) is tuple else (index,)):
            moves = list(zip(place, strides, strict=True))
            across = sum(at * stride for at, stride in moves if stride % width)
            down = sum(at * stride // width for at, stride in moves if not stride % width)
            asked.append((start % width + across, start // width + down))
    return Touch(whole, cells, asked, written) if cells or asked else None


def _places_outside(shape: tuple[int, ...], index: tuple[Any, ...]) -> Iterable[tuple[int, ...]]:
    """The places that an index of numbers and slices names, if any of its numbers is negative or too large."""
    if len(index) > len(shape) or not all(is_whole_number(part) or type(part) is slice for part in index):
        return []
    if all(type(part) is slice or 0 <= part < side for part, side in zip(index, shape, strict=False)):
        return []
    parts = zip([*index, *[slice(None)] * len(shape)], shape, strict=False)
    return itertools.product(*(range(side)[part] if type(part) is slice else [int(part)] for part, side in parts))
