"""Paints marks on an array, for a check to look at. A pixel is painted if its centre is inside the mark."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from tetris_edu._pictures.canvas_calls import Command
from tetris_edu._pictures.colors import Rgba, rgba
from tetris_edu._pictures.marks import Box, Fill, Stroke, Text, marks_of
from tetris_edu._text.widths import width_of

Pixels = NDArray[np.uint8]  # [y, x] is red, green and blue
Edges = NDArray[np.float64]  # each row is x1, y1, x2, y2
_DOWN_TO_MIDDLE = {"top": 0.5, "hanging": 0.4, "middle": 0, "bottom": -0.5}  # of a letter, in font sizes


def rasterize(commands: Iterable[Command], width: int, height: int, background: str) -> Pixels:
    pixels = np.empty((height, width, 3), dtype=np.uint8)
    _paint(pixels, rgba(background))
    for mark in marks_of(commands, background):
        match _as_bar(mark) if isinstance(mark, Text) else mark:
            case Box(left, top, right, bottom, color):
                _paint(pixels[_between(top, bottom), _between(left, right)], color)
            case Fill(outlines, color):
                _fill(pixels, _steps([points + points[:1] for points in outlines]), color)
            case Stroke(lines, thickness, color):
                _fill(pixels, _widened(_steps(lines), thickness), color)
    return pixels


def _as_bar(text: Text) -> Box:
    """There are no fonts here. A bar through the middle of the text has about as much ink as its letters."""
    length = 0.5 * text.size * width_of(text.text.strip())
    left, middle = text.x - text.across * length, text.y + _DOWN_TO_MIDDLE.get(text.baseline, -0.3) * text.size
    return Box(left, middle - text.size / 8, left + length, middle + text.size / 8, text.color)


def _between(start: float, end: float) -> slice:
    return slice(max(math.ceil(start - 0.5), 0), max(math.ceil(end - 0.5), 0))


def _paint(area: Pixels, color: Rgba, where: NDArray[np.bool_] | None = None) -> None:
    opacity = color[3] / 255
    for channel in range(3):  # NumPy is several times slower at all three together
        plane, place = area[..., channel], ... if where is None else where
        plane[place] = color[channel] if opacity == 1 else plane[place] * (1 - opacity) + color[channel] * opacity + 0.5


def _steps(lines: list[list[tuple[float, float]]]) -> Edges:
    return np.array([(*start, *end) for line in lines for start, end in zip(line, line[1:], strict=False)], dtype=float)


def _widened(steps: Edges, thickness: float) -> Edges:
    """A rectangle round each step. All run the same way round, so where two overlap they do not cancel."""
    start, end = steps[:, :2], steps[:, 2:]
    along = end - start
    aside = along[:, ::-1] * (1, -1) / np.maximum(np.hypot(*along.T), 1e-9)[:, None] * thickness / 2
    corners = [start + aside, end + aside, end - aside, start - aside]
    return np.vstack([np.hstack([corners[side - 1], corners[side]]) for side in range(4)])


def _fill(pixels: Pixels, edges: Edges, color: Rgba) -> None:
    """The canvas's rule: a pixel is inside unless as many edges to its left run down as run up."""
    x1, y1, x2, y2 = edges.T
    rows, columns = _between(y1.min(), y1.max()), _between(x1.min(), x1.max())
    area = pixels[rows, columns]
    height, width, _ = area.shape
    ys = (np.arange(height) + rows.start + 0.5)[:, None]
    row, edge = np.nonzero((y1 <= ys) != (y2 <= ys))
    rise = (y2 - y1)[edge]
    crossing = x1[edge] + (ys[row, 0] - y1[edge]) / rise * (x2 - x1)[edge]
    turns = np.zeros((height, width + 1))
    np.add.at(turns, (row, np.ceil(crossing - 0.5 - columns.start).clip(0, width).astype(int)), np.sign(rise))
    _paint(area, color, turns.cumsum(axis=1)[:, :-1] != 0)
