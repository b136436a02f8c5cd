"""The text form of every picture: sentences that say what it shows, for a reader who cannot see it."""

import functools
import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tetris_edu._course import own_constants
from tetris_edu._language import _, listed, ngettext, pgettext, sentences
from tetris_edu._pictures.colors import Rgba, name_of, rgba
from tetris_edu._pictures.marks import Box, Fill, Mark, Point, Stroke, Text
from tetris_edu._text.boards import LETTERS
from tetris_edu.drawing import REGION_COLOR
from tetris_edu.region import SQUARE_SIZE, Board, Cell, cell_to_pixel, is_inside

_MOST_CELLS = 8  # that are named one by one
_MOST_MARKS = 16  # likewise
_FEW_GAPS = 3
_SHAPE_OF = {rgba(color): shape for shape, color in own_constants()["COLORS"].items()}


def letter(shape: int) -> str:
    """A shape beyond the seven goes by its number."""
    return LETTERS[shape] if 0 < shape < len(LETTERS) else str(shape)


def numbers(values: Iterable[int]) -> str:
    """As in "0 to 3, 5 and 6"."""
    parts = []
    for _offset, group in groupby(enumerate(sorted(set(values))), lambda pair: pair[1] - pair[0]):
        run = [str(value) for _at, value in group]
        parts += (
            [pgettext("a run of numbers", "{first} to {last}").format(first=run[0], last=run[-1])]
            if len(run) > 2
            else run
        )
    return listed(parts)


def rows(ys: Collection[int]) -> str:
    return ngettext("row {numbers}", "rows {numbers}", len(set(ys))).format(numbers=numbers(ys))


def places(cells: Iterable[Cell]) -> str:
    """A few cells as "(4, 0) and (5, 0)", and many as "x = 0 to 9 in rows 18 and 19"."""
    ordered = sorted({(int(y), int(x)) for x, y in cells})
    if len(ordered) <= _MOST_CELLS:
        return listed([f"({x}, {y})" for y, x in ordered])
    alike = defaultdict(list)
    for y, row in groupby(ordered, lambda place: place[0]):
        alike[numbers(x for _y, x in row)].append(y)
    return _parts(_("x = {xs} in {rows}").format(xs=xs, rows=rows(ys)) for xs, ys in alike.items())


def _parts(parts: Iterable[str]) -> str:
    """A list whose items are lists themselves."""
    join = pgettext("in a list of lists", "{items}; {item}")
    return functools.reduce(lambda items, item: join.format(items=items, item=item), parts)


def about(sentence: str, cells: Collection[Cell], **fields: object) -> list[str]:
    """The translated sentence with the cells in its field {cells}, or nothing if there are none."""
    return [sentence.format(cells=places(cells), **fields)] if cells else []


def of_array(array: NDArray[Any], name: Callable[[Any], str] = letter, is_painting: bool = False) -> list[str]:
    """A sentence for each row that holds something. Neighbouring rows that are alike share one."""
    said = []
    for row, group in groupby(enumerate(array.tolist()), lambda pair: pair[1]):
        ys, held = [y for y, _row in group], defaultdict(list)
        for x, value in enumerate(row):
            held[name(value) if value else ""].append(x)
        gaps = held.pop("", [])
        if held:
            contents = _parts(_("{what} at x = {xs}").format(what=what, xs=numbers(xs)) for what, xs in held.items())
            has = ngettext("Row {ys} has {contents}.", "Rows {ys} each have {contents}.", len(ys))
            only = _of_gaps(gaps, is_painting) if 0 < len(gaps) <= _FEW_GAPS < len(row) else ""
            said.append(sentences(has.format(ys=numbers(ys), contents=contents), only))
    if not said:
        return [_("All the rows are not painted.") if is_painting else _("All the rows are empty.")]
    if not array.all():
        said.append(_("The rest is not painted.") if is_painting else _("The rest is empty."))
    return said


def _of_gaps(xs: Collection[int], is_painting: bool) -> str:
    if is_painting:
        only = ngettext("Only x = {xs} is not painted.", "Only x = {xs} are not painted.", len(xs))
    else:
        only = ngettext("Only x = {xs} is empty.", "Only x = {xs} are empty.", len(xs))
    return only.format(xs=numbers(xs))


def of_piece(name: str, cells: Collection[Cell], board: Board | None = None) -> list[str]:
    """With no name, it is a cell that an exercise is about."""
    outside = [cell for cell in cells if not is_inside(*cell)]
    on_filled = [(x, y) for x, y in cells if board is not None and is_inside(x, y) and board[y, x]]
    return [
        *about(_("The {name} piece covers {cells}.") if name else _("The cell {cells} is marked."), cells, name=name),
        *about(_("It is outside the region at {cells}."), outside),
        *about(_("It is on a filled cell at {cells}."), on_filled),
    ]


def of_pointer(board: Board, cell: Cell) -> str:
    x, y = cell
    if not is_inside(x, y):
        return _("The pointer is at ({x}, {y}), which is outside the region.").format(x=x, y=y)
    if board[y, x]:
        return _("The pointer is at ({x}, {y}), which is filled.").format(x=x, y=y)
    return _("The pointer is at ({x}, {y}), which is empty.").format(x=x, y=y)


def of_bars(counts: Mapping[int, int]) -> str:
    bars = [_("{count} high at {x}").format(count=count, x=x) for x, count in sorted(counts.items())]
    return _("The bars are {bars}.").format(bars=listed(bars))


def of_curve(name: str, values: Sequence[float]) -> str:
    if not values:
        return _('The curve "{name}" has no points yet.').format(name=name)
    return _('From left to right, the curve "{name}" is at {values}.').format(
        name=name, values=listed([_short(value) for value in values])
    )


def of_canvas(marks: Sequence[Mark], width: int, height: int) -> list[str]:
    size = _("The canvas is {width} pixels wide and {height} high.").format(width=width, height=height)
    if not marks:
        return [size, _("Nothing is painted on it.")]
    return [size, _("These things are painted on it, in this order."), *of_marks(marks)]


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
        said.append(_("That is the first {shown} of {count} things.").format(shown=_MOST_MARKS, count=len(marks)))
    for color in dict.fromkeys(painted.values()):
        cells = [cell for cell in painted if painted[cell] == color]
        said += about(_("Cells are painted in {color} at {cells}."), cells, color=_color(color))
    return said


def _of_mark(mark: Mark) -> str:
    color = _color(mark.color)
    if isinstance(mark, Text):
        return _('The text "{text}" is written in {color} at the pixel {pixel}.').format(
            text=mark.text, color=color, pixel=_pixel(mark.x, mark.y)
        )
    points = _points(mark)
    left, top, right, bottom = _bounds(points)
    if isinstance(mark, Stroke) and len(points) == 2:
        return _("A line in {color} goes from the pixel {start} to {end}.").format(
            color=color, start=_pixel(*points[0]), end=_pixel(*points[1])
        )
    centre, radius = ((left + right) / 2, (top + bottom) / 2), (right - left) / 2
    size = _("It is {width} wide and {height} high.").format(width=_short(right - left), height=_short(bottom - top))
    place = centre
    if set(points) == {(left, top), (right, top), (right, bottom), (left, bottom)}:
        outlined = _("A rectangle with its top-left corner at the pixel {pixel} is outlined in {color}.")
        filled = _("A rectangle with its top-left corner at the pixel {pixel} is filled with {color}.")
        place = (left, top)
    elif len(points) > 8 and all(abs(math.dist(point, centre) - radius) < 0.05 * radius for point in points):
        outlined = _("A circle with its centre at the pixel {pixel} is outlined in {color}.")
        filled = _("A circle with its centre at the pixel {pixel} is filled with {color}.")
        size = _("Its radius is {radius}.").format(radius=round(radius))
    else:
        outlined = _("A figure with its middle at the pixel {pixel} is outlined in {color}.")
        filled = _("A figure with its middle at the pixel {pixel} is filled with {color}.")
    painted = outlined if isinstance(mark, Stroke) else filled
    return sentences(painted.format(pixel=_pixel(*place), color=color), size)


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
    if color in _SHAPE_OF:
        return _("the color of {shape}").format(shape=letter(_SHAPE_OF[color]))
    return _("the color of the region") if color == rgba(REGION_COLOR) else name_of(color)


def _pixel(x: float, y: float) -> str:
    return f"({_short(x)}, {_short(y)})"


def _short(number: float) -> str:
    return f"{round(number, 1) + 0:g}"
