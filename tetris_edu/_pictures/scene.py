"""Still pictures of boards, pieces and states, as images and as text."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from tetris_edu._course import course_tables
from tetris_edu._language import _, sentences
from tetris_edu._pictures import words
from tetris_edu._pictures.grid import ARTICLE, Grid, palette_for, panel
from tetris_edu._pictures.painting import name_of_finding
from tetris_edu._pictures.preferences import preferences
from tetris_edu._pictures.sketch import UNPAINTED, Sketch
from tetris_edu._running.values import describe
from tetris_edu._running.vetting import BadResult, given_board, vet
from tetris_edu._text.boards import LETTERS
from tetris_edu.game import State
from tetris_edu.region import HEIGHT, SQUARE_SIZE, WIDTH, Board, Cell, is_inside
from tetris_edu.shapes import Piece, piece_cells

_MARGIN = 3  # cells that can be shown outside the region


@dataclass(frozen=True)
class Scene:
    board: Board | None = None
    shape: int = 7
    cells: Sequence[Cell] = ()  # of the piece
    anchor: Cell | None = None
    rows: Sequence[int] = ()  # framed
    painting: Sketch | None = None  # shown in place of the region and the board, which then only says what it holds
    crosses: Sequence[Cell] = ()  # should not be there
    rings: Sequence[Cell] = ()  # missing
    pointed: Sequence[Cell] = ()  # have a ring too, which only says where they are

    def _saved(self) -> dict[Cell, int]:
        board = self.board
        return {} if board is None else {(x, y): int(board[y, x]) for y, x in np.argwhere(board).tolist()}

    def contents(self) -> set[tuple[Cell, str]]:
        """What is where, for comparing two scenes."""
        return (
            {(cell, f"saved {shape}") for cell, shape in self._saved().items()}
            | {(cell, f"piece {self.shape}") for cell in self.cells}
            | {((0, y), "row") for y in self.rows}
        )

    def sketch(self, grid: Grid) -> Sketch:
        sketch = panel(grid.right + 8, grid.bottom + 8)
        if self.painting is None:
            grid.backdrop(sketch)
            if self.board is not None:
                grid.saved(sketch, self.board)
        else:
            self._paint(sketch, grid, self.painting)
        overlaps = self._saved().keys() & set(self.cells)
        grid.piece(sketch, self.shape, set(self.cells) - overlaps)
        grid.piece(sketch, self.shape, overlaps, inset=grid.size * 0.17)
        if grid.palette.letters and len(self.cells) > 1:
            grid.letters(sketch, self.shape, set(self.cells) - {self.anchor})
        if self.anchor and grid.shown([self.anchor]):
            grid.dot(sketch, *self.anchor)
        grid.rows(sketch, self.rows)
        grid.crosses(sketch, self.crosses)
        grid.rings(sketch, [*self.rings, *self.pointed])
        sketch.describe(*self.sentences())
        return sketch

    def sentences(self) -> list[str]:
        """What is wrong comes first, and the board last, because a listener cannot skip ahead."""
        said = words.about(_("Crosses mark what is wrong, at {cells}."), self.crosses)
        said += words.about(_("Rings mark what is missing, at {cells}."), self.rings)
        said += words.about(_("A ring is at {cells}."), self.pointed)
        name = words.letter(self.shape) if len(self.cells) > 1 else ""
        said += words.of_piece(name, self.cells, None if self.painting else self.board)
        said += words.about(_("Its anchor is {cells}."), [self.anchor] if self.anchor else [])
        if self.rows:
            said.append(_("A frame marks {rows}.").format(rows=words.rows(self.rows)))
        if self.board is None:
            return said or [_("The region is empty.")]
        if self.painting:
            return said + words.of_array(self.board, name_of_finding, is_painting=True)
        return said + words.of_array(self.board)

    @staticmethod
    def _paint(sketch: Sketch, grid: Grid, painting: Sketch) -> None:
        grid.axes(sketch)
        sketch.fill_style = UNPAINTED
        sketch.fill_rect(*grid.corner(0, 0), WIDTH * grid.size, HEIGHT * grid.size)
        grid.lines(sketch)
        sketch.save()
        sketch.translate(*grid.corner(0, 0))
        sketch.scale(grid.size / SQUARE_SIZE)
        sketch.paste(grid.palette.recolored(painting, ARTICLE), 0, 0)
        sketch.restore()

    def text(self, grid: Grid) -> list[str]:
        """One line a row: a letter is a saved cell, # the piece, x and o the marks, and < a framed row."""
        signs = {cell: LETTERS[shape] if shape < len(LETTERS) else "?" for cell, shape in self._saved().items()}
        for cells, sign in [(self.cells, "#"), (self.rings, "o"), (self.crosses, "x")]:
            signs |= dict.fromkeys(cells, sign)
        return [
            "".join(signs.get((x, y), "." if is_inside(x, y) else " ") for x in grid.xs) + " <"[y in self.rows]
            for y in grid.ys
        ]


def grid_for(scenes: Sequence[Scene], size: int = 16, crop: bool = True) -> Grid:
    """One grid, in the student's palette, for all that the scenes hold. It leaves out empty rows far from that."""
    cells = [cell for scene in scenes for cell, _what in scene.contents()]
    cells += [cell for scene in scenes for cell in (*scene.crosses, *scene.rings, *scene.pointed)]
    if not crop or not cells or any(scene.painting for scene in scenes):
        cells += [(0, 0), (0, HEIGHT - 1)]
    xs = [min(max(x, -_MARGIN), WIDTH - 1 + _MARGIN) for x, _y in cells] + [0, WIDTH - 1]
    ys = [min(max(y, -_MARGIN), HEIGHT - 1 + _MARGIN) for _x, y in cells]
    top, bottom = min(*ys, max(min(ys) - 3, 0)), max(*ys, min(max(ys) + 3, HEIGHT - 1))
    return Grid(size, range(min(xs), max(xs) + 1), range(top, bottom + 1), palette=palette_for(preferences.read()))


@course_tables()
def show(*things: object) -> Sketch:
    """A picture of boards, pieces or states, side by side.

    A piece that follows a board is drawn on that board. A cell (x, y) gets a ring, in the picture before it.
    """
    scenes: list[Scene] = []
    for thing in (part for whole in things for part in (whole[:2] if isinstance(whole, State) else [whole])):
        if type(thing) is tuple and len(thing) == 2:
            under = scenes.pop() if scenes else Scene()
            scenes.append(replace(under, pointed=[*under.pointed, _drawable(Cell, thing)]))
            continue
        if not isinstance(thing, Piece):
            scenes.append(Scene(given_board(thing)))  # type: ignore[arg-type]
            continue
        piece = _drawable(Piece, thing)
        under = scenes.pop() if scenes and not scenes[-1].cells else Scene()
        scenes.append(replace(under, shape=piece.shape, cells=piece_cells(piece), anchor=(piece.x, piece.y)))
    if not scenes:
        raise TypeError(_("show needs a board, a piece or a cell in its brackets."))
    grid = grid_for(scenes)
    sketches = [scene.sketch(grid) for scene in scenes]
    picture = panel(sum(sketch.width + 8 for sketch in sketches) - 8, sketches[0].height)
    for number, sketch in enumerate(sketches):
        if len(sketches) > 1:
            picture.describe(_("This is picture {number} of {count}.").format(number=number + 1, count=len(sketches)))
        picture.paste(sketch, number * (sketch.width + 8), 0)
    return picture


def _drawable(kind: Any, value: object) -> Any:
    try:
        return vet(kind, value)
    except BadResult as bad:
        raise ValueError(sentences(_("{value} cannot be drawn.").format(value=describe(value)), str(bad))) from None
