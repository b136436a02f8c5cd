"""Lesson 8's board: one turn under SRS, with each kick tried in turn."""

from tetris_edu._course import Function
from tetris_edu._pictures import words
from tetris_edu._pictures.grid import ACCENT, Grid
from tetris_edu._pictures.scene import Scene
from tetris_edu._pictures.sketch import Sketch
from tetris_edu._text.boards import board_from
from tetris_edu._widgets.boards.collision import bad_cells
from tetris_edu._widgets.boards.live import LiveBoard
from tetris_edu._widgets.controls import Menu, Setup, steps
from tetris_edu.modern import kicks_for, srs_cells, srs_fits, srs_rotate
from tetris_edu.shapes import Piece

_TURNS = {
    "T at the left wall": ("", Piece(7, 1, -1, 15), 1),
    "T on the floor": ("", Piece(7, 0, 4, 18), 1),
    "I at the right wall, turning back": ("", Piece(5, 1, 7, 14), -1),
    "T into a slot": ("JJ........ J......... J.LLLOOSSI J..ZZOOSLI I.ZZTTTLLI", Piece(7, 0, 1, 15), 1),
    "No kick fits": ("JJJJ.LLLLL " * 6, Piece(5, 1, 2, 16), 1),
}


class KickBoard(LiveBoard):
    setup = Setup(398, 290)
    _names = ("srs_rotate",)

    def __init__(self, functions: tuple[Function, ...]) -> None:
        super().__init__(functions)
        self._menu = Menu("Turn", lambda _: self._start(), _TURNS, next(iter(_TURNS.values())), restarts=True)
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
        story = [f"`{piece}` is about to turn {'clockwise' if self._turn == 1 else 'back'}."]
        for number, (kick, kicked) in enumerate(tried, 1):
            story.append(f"Kick {number}, `{kick}`: {'it fits' if srs_fits(board, kicked) else 'no room'}.")
        outlined = srs_cells(tried[-1][1]) if tried else []
        if self._step > len(tried) and not self._fault:
            right = srs_rotate(board, piece, self._turn)
            piece, outlined = self._program.srs_rotate(board, piece, self._turn), srs_cells(right)
            story.append(f"`srs_rotate` returned `{piece}`{'.' if piece == right else ', which is wrong.'}")
        grid = Grid(26, range(-2, 12), range(12, 22), palette=self._palette)
        sketch = Scene(board, piece.shape, srs_cells(piece)).sketch(grid)
        grid.outline(sketch, outlined, ACCENT)
        grid.crosses(sketch, bad_cells(board, outlined))
        sketch.describe(*words.about("An outline marks the turned piece, at {}.", outlined))
        sketch.describe(*words.about("It has no room at {}.", bad_cells(board, outlined)))
        self._say(*story)
        return sketch, None
