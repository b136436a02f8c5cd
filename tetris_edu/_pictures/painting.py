"""Judges a drawing by the picture that results, cell by cell, with room for outlines and decoration."""

import functools
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tetris_edu._language import N_, _
from tetris_edu._pictures.canvas_calls import Command
from tetris_edu._pictures.colors import rgba
from tetris_edu._pictures.grid import ARTICLE
from tetris_edu._pictures.raster import rasterize
from tetris_edu._pictures.sketch import Sketch
from tetris_edu._pictures.words import letter
from tetris_edu.region import HEIGHT, SQUARE_SIZE, WIDTH, Board

# What a cell can be found to hold, beside 0 for nothing and 1 to 7 for a shape's color.
REGION, BLACK, OTHER_COLOR, PARTLY = 8, 9, 10, 11
_FINDINGS = {REGION: N_("the color of the region"), BLACK: N_("black"), OTHER_COLOR: N_("another color")}
_FINDINGS |= {PARTLY: N_("paint on only a part of the cell")}

_UNPAINTED = "#fe01fd"  # a color that nobody chooses
_KNOWN = np.array([rgba(color)[:3] for color in (*ARTICLE.colors.values(), ARTICLE.region)], dtype=np.int16)
_SAMPLED = slice(3, SQUARE_SIZE - 2, 2)  # of a cell's pixels: an outline or a gap may take the three at each edge
_NEAR = 42  # in each of red, green and blue: room for a sheen, and under half the gap between two of the colors


@dataclass(frozen=True)
class Painting:
    sketch: Sketch
    found: NDArray[np.int_]  # for each cell of the region, and of a rim one cell wide round it

    @property
    def inside(self) -> Board:
        return self.found[1:-1, 1:-1]


def name_of_finding(found: int) -> str:
    return _(_FINDINGS[found]) if found in _FINDINGS else _("the color of {shape}").format(shape=letter(found))


def new_canvas(height: int = HEIGHT * SQUARE_SIZE) -> Sketch:
    """An empty canvas, as wide as the region. On the last line of a cell it shows its picture."""
    if height not in range(1, 2001):
        raise ValueError(_("A canvas is 1 to 2000 pixels high, not {height!r}.").format(height=height))
    return Sketch(WIDTH * SQUARE_SIZE, height)


def look_at(sketch: Sketch) -> Painting:
    rows, columns = HEIGHT + 2, WIDTH + 2
    commands = [Command("translate", [SQUARE_SIZE, SQUARE_SIZE]), *sketch.commands]
    image = rasterize(commands, columns * SQUARE_SIZE, rows * SQUARE_SIZE, _UNPAINTED)
    pixels = image.reshape(rows, SQUARE_SIZE, columns, SQUARE_SIZE, 3)[:, _SAMPLED, :, _SAMPLED]
    samples = pixels.transpose(0, 2, 1, 3, 4).reshape(rows * columns, -1, 3).astype(np.int16)
    differs = samples != np.array(rgba(_UNPAINTED)[:3], dtype=np.int16)
    covered = (differs[..., 0] | differs[..., 1] | differs[..., 2]).mean(axis=1)
    found = np.where(covered > 0, PARTLY, 0)
    for cell in np.flatnonzero(covered > 0.8):
        found[cell] = _color_of(samples[cell].tobytes())
    return Painting(sketch, found.reshape(rows, columns))


@functools.lru_cache(maxsize=512)
def _color_of(cell: bytes) -> int:
    """The known color that most of a painted cell has, if at least a fifth of it has one."""
    samples = np.frombuffer(cell, dtype=np.int16).reshape(-1, 3)
    shares = (abs(samples[:, None] - _KNOWN).max(axis=2) <= _NEAR).mean(axis=0)
    if shares.max() >= 0.2:
        return int(shares.argmax()) + 1
    return BLACK if np.median(samples.max(axis=1)) < _NEAR else OTHER_COLOR
