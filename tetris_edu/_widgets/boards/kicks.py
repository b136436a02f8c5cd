"""Lesson 8's board: one turn under SRS, with each kick tried in turn."""

from tetris_edu._course import Function
from tetris_edu._language import N_, _, pgettext
from tetris_edu._pictures import words
from tetris_edu._pictures.grid import ACCENT, Grid
from tetris_edu._pictures.scene import Scene
from tetris_edu._pictures.sketch import Sketch
from tetris_edu._text.boards import board_from
from tetris_edu._widgets.boards.collision import bad_cells
from tetris_edu._widgets.boards.live import LiveBoard, returned
from tetris_edu._widgets.controls import Menu, Setup, steps
from tetris_edu.modern import kicks_for, srs_cells, srs_fits, srs_rotate
from tetris_edu.shapes import Piece

_TURNS = {
    N_("T at the left wall"): ("", Piece(7, 1, -1, 15), 1),
    N_("T on the floor"): ("", Piece(7, 0, 4, 18), 1),
    N_("I at the right wall, turning back"): ("", Piece(5, 1, 7, 14), -1),
    N_("T into a slot"): ("JJ........ J......... J.LLLOOSSI J..ZZOOSLI I.ZZTTTLLI", Piece(7, 0, 1, 15), 1),
    N_("No kick fits"): ("JJJJ.LLLLL " * 6, Piece(5, 1, 2, 16), 1),
}


class KickBoard(LiveBoard):
    setup = Setup(398, 290)
    _names = ("srs_rotate",)

    def __init__(self, functions: tuple[Function, ...]) -> None:
        super().__init__(functions)
        self._menu = Menu(
            pgettext("a menu", "Turn"), lambda turn: self._start(), _TURNS, next(iter(_TURNS.values())), restarts=True
        )
        self._build(*steps(self._go), self._menu)

    def _start(self) -> None:
        picture, piece, self._turn = self._menu.value
        self._board, self._piece, self._step = board_from(picture), piece, 0
        direction = (piece.direction + self._turn) % 4
        self._tries: list[tuple[tuple[int, int], Piece]] = []
        for right, up in kicks_for(piece.shape, piece.direction, direction):
            self._tries.append(((right, up), Piece(piece.shape, direction, piece.x + right, piece.y - up)))
            if srs_fits(self._board, self._tries[-1][1]):
                break

    def _go(self, by: int) -> None:
        self._step = min(max(self._step + by, 0), len(self._tries) + 1)

    def _frame(self) -> tuple[Sketch, Sketch | None]:
        board, piece, tried = self._board, self._piece, self._tries[: self._step]
        turn = _("`{piece}` is about to turn clockwise.") if self._turn == 1 else _("`{piece}` is about to turn back.")
        story = [turn.format(piece=piece)]
        fits, no_room = _("Kick {number}, `{kick}`: it fits."), _("Kick {number}, `{kick}`: no room.")
        for number, (kick, kicked) in enumerate(tried, 1):
            story.append((fits if srs_fits(board, kicked) else no_room).format(number=number, kick=kick))
        outlined = srs_cells(tried[-1][1]) if tried else []
        if self._step > len(tried) and not self._fault:
            right = srs_rotate(board, piece, self._turn)
            piece, outlined = self._program.srs_rotate(board, piece, self._turn), srs_cells(right)
            story.append(returned("srs_rotate", piece, piece == right))
        grid = Grid(26, range(-2, 12), range(12, 22), palette=self._palette)
        sketch = Scene(board, piece.shape, srs_cells(piece)).sketch(grid)
        grid.outline(sketch, outlined, ACCENT)
        grid.crosses(sketch, bad_cells(board, outlined))
        sketch.describe(*words.about(_("An outline marks the turned piece, at {cells}."), outlined))
        sketch.describe(*words.about(_("It has no room at {cells}."), bad_cells(board, outlined)))
        self._say(*story)
        return sketch, None
