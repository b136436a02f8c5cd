"""Lesson 2's board: one large piece, with its anchor and offsets labelled."""

import functools

from tetris_edu._course import Function
from tetris_edu._language import _, pgettext
from tetris_edu._pictures import words
from tetris_edu._pictures.grid import ACCENT, Grid, ink_on, label, panel
from tetris_edu._pictures.sketch import Sketch
from tetris_edu._text.boards import LETTERS
from tetris_edu._text.markup import code
from tetris_edu._widgets.boards.live import STEPS, LiveBoard
from tetris_edu._widgets.controls import Button, Setup, pad
from tetris_edu.shapes import SHAPES, Piece, piece_cells


def shape_buttons(choose: Function) -> list[Button]:
    return [
        Button(
            LETTERS[shape], functools.partial(choose, shape), (LETTERS[shape].lower(),), restarts=True, is_letter=True
        )
        for shape in SHAPES
    ]


class ShapesBoard(LiveBoard):
    setup = Setup(456, 372)
    _names = ("move_piece", "rotate_piece", "piece_cells")

    def __init__(self, functions: tuple[Function, ...]) -> None:
        super().__init__(functions)
        self._piece = Piece(3, 0, 4, 2)
        up = Button(pgettext("a move", "Up"), lambda: self._on_key("up"), ("u",), "up", "down")
        self._build(*pad(["left", "rotate", "right", "down"], self._on_key), up, *shape_buttons(self._choose))

    def _start(self) -> None:
        self._choose(self._piece.shape)

    def _choose(self, shape: int) -> None:
        self._piece = Piece(shape, 0, 4, 2)

    def _on_key(self, key: str) -> None:
        if key == "rotate":
            self._piece = self._program.rotate_piece(self._piece)
        else:
            self._piece = self._program.move_piece(self._piece, *(STEPS | {"up": (0, -1)})[key])

    def _frame(self) -> tuple[Sketch, Sketch | None]:
        sketch, piece = panel(*self.setup.size), self._piece
        grid = Grid(42, ys=range(8), palette=self._palette)
        cells = [] if self._fault else self._program.piece_cells(piece)
        grid.backdrop(sketch)
        grid.piece(sketch, piece.shape, cells)
        grid.outline(sketch, [(piece.x, piece.y)], ACCENT)
        ink = ink_on(self._palette.colors[piece.shape])
        for x, y in grid.shown(cells):
            px, py = grid.centre(x, y)
            is_anchor = (x, y) == (piece.x, piece.y)
            label(sketch, f"{x - piece.x}, {y - piece.y}", px, py + 8 * is_anchor, 13, ink)
        if grid.shown([(piece.x, piece.y)]):
            grid.dot(sketch, piece.x, piece.y - 0.2)
        sketch.describe(
            *words.of_piece(LETTERS[piece.shape], cells),
            *words.about(_("Its anchor is {cells}."), [(piece.x, piece.y)]),
        )
        self._say(
            f"`{piece}`",
            _(
                "The dot is the anchor. Each cell shows its offset from there. `SHAPES[{shape}][{direction}]` is "
                "`{offsets}`"
            ).format(shape=piece.shape, direction=piece.direction, offsets=SHAPES[piece.shape][piece.direction]),
            "" if self._fault else _("`piece_cells(piece)` is {cells}").format(cells=code(str(cells))),
            ""
            if grid.shown(piece_cells(piece))
            else _("The piece is outside the picture. Choose a shape to start again."),
        )
        return sketch, None
