"""The text form of every picture: sentences that say what it shows, for a reader who cannot see it."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tetris_edu._course import own_constants
from tetris_edu._language import listed
from tetris_edu._pictures.colors import Rgba, name_of, rgba
from tetris_edu._pictures.marks import Box, Fill, Mark, Point, Stroke, Text
from tetris_edu._text.boards import LETTERS
from tetris_edu.drawing import REGION_COLOR
from tetris_edu.region import SQUARE_SIZE, Board, Cell, cell_to_pixel, is_inside

_MOST_CELLS = 8  # that are named one by one
_MOST_MARKS = 16  # likewise
_FEW_GAPS = 3
_COURSE_COLORS = {rgba(color): f"the color of {LETTERS[shape]}" for shape, color in own_constants()["COLORS"].items()}
_COURSE_COLORS[rgba(REGION_COLOR)] = "the color of the region"


def letter(shape: int) -> str:
    """A shape beyond the seven goes by its number."""
    return LETTERS[shape] if 0 < shape < len(LETTERS) else str(shape)


def numbers(values: Iterable[int]) -> str:
    """As in "0 to 3, 5 and 6"."""
    parts = []
    for _, group in groupby(enumerate(sorted(set(values))), lambda pair: pair[1] - pair[0]):
        run = [str(value) for _, value in group]
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    return listed(parts)


def rows(ys: Collection[int]) -> str:
    return f"row {numbers(ys)}" if len(set(ys)) == 1 else f"rows {numbers(ys)}"


def places(cells: Iterable[Cell]) -> str:
    """A few cells as "(4, 0) and (5, 0)", and many as "x = 0 to 9 in rows 18 and 19"."""
    ordered = sorted({(int(y), int(x)) for x, y in cells})
    if len(ordered) <= _MOST_CELLS:
        return listed([f"({x}, {y})" for y, x in ordered])
    alike = defaultdict(list)
    for y, row in groupby(ordered, lambda place: place[0]):
        alike[numbers(x for _, x in row)].append(y)
    return "; ".join(f"x = {xs} in {rows(ys)}" for xs, ys in alike.items())


def about(sentence: str, cells: Collection[Cell]) -> list[str]:
    """The sentence with the cells in its {}, or nothing if there are none."""
    return [sentence.replace("{}", places(cells))] if cells else []


def of_array(array: NDArray[Any], name: Callable[[Any], str] = letter, nothing: str = "empty") -> list[str]:
    """A sentence for each row that holds something. Neighbouring rows that are alike share one."""
    said = []
    for row, group in groupby(enumerate(array.tolist()), lambda pair: pair[1]):
        ys, held = [y for y, _ in group], defaultdict(list)
        for x, value in enumerate(row):
            held[name(value) if value else ""].append(x)
        gaps = held.pop("", [])
        if held:
            contents = "; ".join(f"{what} at x = {numbers(xs)}" for what, xs in held.items())
            said.append(f"{rows(ys).capitalize()} {'has' if len(ys) == 1 else 'each have'} {contents}.")
            if 0 < len(gaps) <= _FEW_GAPS < len(row):
                said[-1] += f" Only x = {numbers(gaps)} {'is' if len(gaps) == 1 else 'are'} {nothing}."
    if not said:
        return [f"All the rows are {nothing}."]
    return said if array.all() else [*said, f"The rest is {nothing}."]


def of_piece(name: str, cells: Collection[Cell], board: Board | None = None) -> list[str]:
    """With no name, it is a cell that an exercise is about."""
    outside = [cell for cell in cells if not is_inside(*cell)]
    on_filled = [(x, y) for x, y in cells if board is not None and is_inside(x, y) and board[y, x]]
    return [
        *about(f"The {name} piece covers {{}}." if name else "The cell {} is marked.", cells),
        *about("It is outside the region at {}.", outside),
        *about("It is on a filled cell at {}.", on_filled),
    ]


def of_pointer(board: Board, cell: Cell) -> str:
    x, y = cell
    if not is_inside(x, y):
        return f"The pointer is at ({x}, {y}), which is outside the region."
    return f"The pointer is at ({x}, {y}), which is {'filled' if board[y, x] else 'empty'}."


def of_bars(counts: Mapping[int, int]) -> str:
    return f"The bars are {listed([f'{count} high at {x}' for x, count in sorted(counts.items())])}."


def of_curve(name: str, values: Sequence[float]) -> str:
    if not values:
        return f'The curve "{name}" has no points yet.'
    return f'From left to right, the curve "{name}" is at {listed([_short(value) for value in values])}.'


def of_canvas(marks: Sequence[Mark], width: int, height: int) -> list[str]:
    size = f"The canvas is {width} pixels wide and {height} high."
    if not marks:
        return [size, "Nothing is painted on it."]
    return [size, "These things are painted on it, in this order.", *of_marks(marks)]


def of_marks(marks: Sequence[Mark]) -> list[str]:
    """One by one. Of many, those that lie in one cell each are told by their cells, without their decoration."""
    painted: dict[Cell, Rgba] = {}
    if len(marks) > _MOST_MARKS:
        homes = [_cell_round(mark) for mark in marks]
        for mark, cell in zip(marks, homes, strict=True):
            if cell and isinstance(mark, Box | Fill):
                painted.setdefault(cell, mark.color)
        marks = [mark for mark, cell in zip(marks, homes, strict=True) if cell not in painted]
    said = [_of_mark(mark) for mark in marks[:_MOST_MARKS]]
    if len(marks) > _MOST_MARKS:
        said.append(f"That is the first {_MOST_MARKS} of {len(marks)} things.")
    for color in dict.fromkeys(painted.values()):
        cells = [cell for cell in painted if painted[cell] == color]
        said += about(f"Cells are painted in {_color(color)} at {{}}.", cells)
    return said


def _of_mark(mark: Mark) -> str:
    color = _color(mark.color)
    if isinstance(mark, Text):
        return f'The text "{mark.text}" is written in {color} at the pixel {_pixel(mark.x, mark.y)}.'
    points = _points(mark)
    left, top, right, bottom = _bounds(points)
    if isinstance(mark, Stroke) and len(points) == 2:
        return f"A line in {color} goes from the pixel {_pixel(*points[0])} to {_pixel(*points[1])}."
    how = f"is outlined in {color}" if isinstance(mark, Stroke) else f"is filled with {color}"
    centre, radius = ((left + right) / 2, (top + bottom) / 2), (right - left) / 2
    size = f"It is {_short(right - left)} wide and {_short(bottom - top)} high."
    if set(points) == {(left, top), (right, top), (right, bottom), (left, bottom)}:
        return f"A rectangle with its top-left corner at the pixel {_pixel(left, top)} {how}. {size}"
    if len(points) > 8 and all(abs(math.dist(point, centre) - radius) < 0.05 * radius for point in points):
        return f"A circle with its centre at the pixel {_pixel(*centre)} {how}. Its radius is {round(radius)}."
    return f"A figure with its middle at the pixel {_pixel(*centre)} {how}. {size}"


def _points(mark: Mark) -> list[Point]:
    match mark:
        case Box(left, top, right, bottom):
            return [(left, top), (right, top), (right, bottom), (left, bottom)]
        case Fill(lines) | Stroke(lines):
            return [point for line in lines for point in line]
        case Text(_, x, y):
            return [(x, y)]


def _bounds(points: list[Point]) -> list[float]:
    return [float(edge) for edge in (*np.min(points, axis=0), *np.max(points, axis=0))]


def _cell_round(mark: Mark) -> Cell | None:
    left, top, right, bottom = _bounds(_points(mark))
    x, y = (int((start + end) / 2 // SQUARE_SIZE) for start, end in [(left, right), (top, bottom)])
    px, py = cell_to_pixel(x, y)
    spills = [px - left, py - top, right - px - SQUARE_SIZE, bottom - py - SQUARE_SIZE]
    return (x, y) if max(spills) <= 1 else None


def _color(color: Rgba) -> str:
    return _COURSE_COLORS.get(color) or name_of(color)


def _pixel(x: float, y: float) -> str:
    return f"({_short(x)}, {_short(y)})"


def _short(number: float) -> str:
    return f"{round(number, 1) + 0:g}"
