"""Diagrams of the region: numbered axes, lettered cells, and marks that do not depend on colour."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np

from tetris_edu._base.board_text import LETTERS
from tetris_edu._base.course import own_constants
from tetris_edu._pictures.colors import rgba
from tetris_edu._pictures.sketch import Sketch
from tetris_edu.drawing import REGION_COLOR
from tetris_edu.region import HEIGHT, WIDTH, Board, Cell

PANEL, WELL, TEXT, DIM, ACCENT = "#232842", "#161a2e", "#f2f4ff", "#aab2d8", "#ffd54a"


@dataclass(frozen=True)
class Palette:
    colors: Mapping[int, str]
    region: str

    @property
    def constants(self) -> dict[str, object]:
        return {"COLORS": dict(self.colors), "REGION_COLOR": self.region}


ARTICLE = Palette(own_constants()["COLORS"], REGION_COLOR)
# Okabe and Ito's seven colours for readers with any common kind of colour blindness, on a ground that none resembles.
COLOR_BLIND = Palette(
    dict(enumerate(["#009e73", "#d55e00", "#e69f00", "#0072b2", "#56b4e9", "#f0e442", "#cc79a7"], 1)), "#0b0d18"
)


def label(
    sketch: Sketch, text: str, x: float, y: float, size: float = 12, color: str = TEXT, align: str = "center"
) -> None:
    sketch.font = f"{'bold ' if size >= 15 else ''}{size:g}px sans-serif"
    sketch.text_align, sketch.text_baseline, sketch.fill_style = align, "middle", color
    sketch.fill_text(text, x, y)


def box(sketch: Sketch, color: str, x: float, y: float, width: float, height: float) -> None:
    sketch.fill_style = color
    sketch.fill_rect(x, y, width, height)


def panel(width: int, height: int) -> Sketch:
    sketch = Sketch(width, height)
    box(sketch, PANEL, 0, 0, width, height)
    return sketch


def ink_on(color: str) -> str:
    red, green, blue, _ = rgba(color)
    return "black" if 0.3 * red + 0.6 * green + 0.1 * blue > 130 else "white"


@dataclass(frozen=True)
class Grid:
    """Some columns and rows of the region, or beyond it, placed on a sketch."""

    size: int = 20
    xs: range = field(default=range(WIDTH))
    ys: range = field(default=range(HEIGHT))
    left: int = 26
    top: int = 22
    palette: Palette = ARTICLE

    @property
    def right(self) -> int:
        return self.left + self.size * len(self.xs)

    @property
    def bottom(self) -> int:
        return self.top + self.size * len(self.ys)

    def corner(self, x: float, y: float) -> tuple[float, float]:
        return (self.left + (x - self.xs.start) * self.size, self.top + (y - self.ys.start) * self.size)

    def centre(self, x: float, y: float) -> tuple[float, float]:
        return self.corner(x + 0.5, y + 0.5)

    def cell_at(self, px: float, py: float) -> Cell:
        return (int((px - self.left) // self.size) + self.xs.start, int((py - self.top) // self.size) + self.ys.start)

    def shown(self, cells: Iterable[Cell]) -> list[Cell]:
        return [(x, y) for x, y in cells if x in self.xs and y in self.ys]

    def axes(self, sketch: Sketch) -> None:
        size = min(self.size * 0.62, 12)
        for x in self.xs:
            label(sketch, str(x), self.centre(x, 0)[0], self.top - 9, size, DIM)
        for y in self.ys:
            label(sketch, str(y), self.left - 5, self.centre(0, y)[1], size, DIM, "right")

    def backdrop(self, sketch: Sketch) -> None:
        """The axes, and the region with its grid. What lies outside the region is dark."""
        self.axes(sketch)
        box(sketch, WELL, self.left, self.top, self.right - self.left, self.bottom - self.top)
        left, top = self.corner(max(self.xs.start, 0), max(self.ys.start, 0))
        right, bottom = self.corner(min(self.xs.stop, WIDTH), min(self.ys.stop, HEIGHT))
        box(sketch, DIM, left - 1, top - 1, right - left + 2, bottom - top + 2)
        box(sketch, self.palette.region, left, top, right - left, bottom - top)
        self.lines(sketch)

    def lines(self, sketch: Sketch) -> None:
        sketch.fill_style = "rgba(110, 120, 170, 0.35)"
        for px in range(self.left + self.size, self.right, self.size):
            sketch.fill_rect(px - 0.5, self.top, 1, self.bottom - self.top)
        for py in range(self.top + self.size, self.bottom, self.size):
            sketch.fill_rect(self.left, py - 0.5, self.right - self.left, 1)

    def saved(self, sketch: Sketch, board: Board) -> None:
        """Saved cells carry their shape's letter."""
        for x, y in self.shown((x, y) for y, x in np.argwhere(board).tolist()):
            px, py = self.corner(x, y)
            color = self.palette.colors[board[y, x]]
            box(sketch, color, px + 0.5, py + 0.5, self.size - 1, self.size - 1)
            label(sketch, LETTERS[board[y, x]], *self.centre(x, y), min(self.size * 0.6, 14), ink_on(color))

    def piece(self, sketch: Sketch, shape: int, cells: Iterable[Cell], inset: float = 0) -> None:
        """A piece that has not been saved has a white edge."""
        for x, y in self.shown(cells):
            px, py = self.corner(x, y)
            for edge, color in [(inset, "black"), (inset + 0.5, "white"), (inset + 2.5, self.palette.colors[shape])]:
                box(sketch, color, px + edge, py + edge, self.size - 2 * edge, self.size - 2 * edge)

    def outline(self, sketch: Sketch, cells: Iterable[Cell], color: str = "white", width: int = 1) -> None:
        """A frame round each cell, or round `width` cells from each."""
        for x, y in self.shown(cells):
            px, py = self.corner(x, y)
            for sketch.line_width, sketch.stroke_style in [(4, "black"), (2, color)]:
                sketch.stroke_rect(px + 1, py + 1, self.size * width - 2, self.size - 2)

    def rows(self, sketch: Sketch, rows: Iterable[int]) -> None:
        self.outline(sketch, [(0, y) for y in rows], ACCENT, WIDTH)

    def crosses(self, sketch: Sketch, cells: Iterable[Cell]) -> None:
        arm = self.size * 0.3
        for px, py in (self.centre(*cell) for cell in self.shown(cells)):
            for sketch.line_width, sketch.stroke_style in [(4.5, "black"), (2, ACCENT)]:
                sketch.stroke_line(px - arm, py - arm, px + arm, py + arm)
                sketch.stroke_line(px - arm, py + arm, px + arm, py - arm)

    def rings(self, sketch: Sketch, cells: Iterable[Cell]) -> None:
        for px, py in (self.centre(*cell) for cell in self.shown(cells)):
            for sketch.line_width, sketch.stroke_style in [(4, "black"), (2, ACCENT)]:
                sketch.stroke_circle(px, py, self.size * 0.28)

    def dot(self, sketch: Sketch, x: float, y: float) -> None:
        for sketch.fill_style, radius in [("black", 0.2), ("white", 0.13)]:
            sketch.fill_circle(*self.centre(x, y), min(self.size, 26) * radius)
