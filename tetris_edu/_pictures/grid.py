"""Diagrams of the region: numbered axes, lettered cells, and marks that do not depend on color."""

import functools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from tetris_edu._course import own_constants
from tetris_edu._pictures.canvas_calls import COLOR_SETTINGS, Command
from tetris_edu._pictures.colors import contrast, rgba
from tetris_edu._pictures.preferences import Preferences
from tetris_edu._pictures.sketch import Sketch
from tetris_edu._pictures.words import letter
from tetris_edu.drawing import REGION_COLOR
from tetris_edu.region import HEIGHT, WIDTH, Board, Cell

PANEL, WELL, TEXT, DIM, ACCENT = "#232842", "#161a2e", "#f2f4ff", "#aab2d8", "#ffd54a"
_VISIBLE = 3  # the least contrast of a cell, or else of its edge, with the region
_OUTLINE_OF = {"fill": "stroke"} | {f"fill{form}": f"stroke{form}" for form in ("Rect", "Circle", "Polygon")}


@dataclass(frozen=True)
class Palette:
    colors: Mapping[int, str]
    region: str
    letters: bool = False  # on the piece and in the game too, and not only on a diagram's filled cells
    numbered: frozenset[int] = frozenset()  # a student's own shapes, which their letters no longer fit

    def letter(self, shape: int) -> str:
        return str(shape) if shape in self.numbered else letter(shape)

    @property
    def constants(self) -> dict[str, object]:
        return {"COLORS": dict(self.colors), "REGION_COLOR": self.region}

    def recolored(self, painting: Sketch, painted_in: "Palette") -> Sketch:
        """The painting with this palette's colors instead of the other's. Any other color stays."""
        old, new = ([palette.region, *palette.colors.values()] for palette in (painted_in, self))
        swaps = dict(zip(map(rgba, old), new, strict=True))
        return painting.with_commands(
            Command(name, [arguments[0], swaps.get(rgba(arguments[1]), arguments[1])])
            if name == "set" and arguments[0] in COLOR_SETTINGS
            else Command(name, arguments)
            for name, arguments in painting.commands
        )

    def edged(self, painting: Sketch) -> Sketch:
        """If it has no outline at all, one is added round whatever is in a color that is too like the region's."""
        if any(name.startswith("stroke") for name, _ in painting.commands):
            return painting
        faint = {color for color in self.colors.values() if contrast(color, self.region) < _VISIBLE}
        commands, is_faint = [], False
        for command in painting.commands:
            commands.append(command)
            name, arguments = command
            if name == "set" and arguments[0] == "fill_style":
                is_faint = arguments[1] in faint
            elif is_faint and name in _OUTLINE_OF:
                commands.append(Command(_OUTLINE_OF[name], arguments))
        return painting.with_commands(commands)


ARTICLE = Palette(own_constants()["COLORS"], REGION_COLOR)
# Okabe and Ito's seven colors for readers with any common kind of color blindness, on a ground that none resembles.
COLOR_BLIND = Palette(
    dict(enumerate(["#009e73", "#d55e00", "#e69f00", "#0072b2", "#56b4e9", "#f0e442", "#cc79a7"], 1)), "#0b0d18"
)


@functools.cache
def palette_for(chosen: Preferences) -> Palette:
    return replace(COLOR_BLIND if chosen.safe_colors else ARTICLE, letters=chosen.letters)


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
    return max("black", "white", key=lambda ink: contrast(ink, color))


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
        """In one order on every system, which a set does not have."""
        return sorted((x, y) for x, y in cells if x in self.xs and y in self.ys)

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
            box(sketch, "black", px, py, self.size, self.size)  # an edge, or J would hardly show on the region
            box(sketch, self.palette.colors[board[y, x]], px + 1, py + 1, self.size - 2, self.size - 2)
            self.letters(sketch, board[y, x], [(x, y)])

    def letters(self, sketch: Sketch, shape: int, cells: Iterable[Cell]) -> None:
        ink = ink_on(self.palette.colors[shape])
        for cell in self.shown(cells):
            label(sketch, self.palette.letter(shape), *self.centre(*cell), min(self.size * 0.6, 14), ink)

    def piece(self, sketch: Sketch, shape: int, cells: Iterable[Cell], inset: float = 0) -> None:
        """A piece that has not been saved has a white edge."""
        for x, y in self.shown(cells):
            px, py = self.corner(x, y)
            for edge, color in [(inset, "black"), (inset + 1, "white"), (inset + 3, self.palette.colors[shape])]:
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
