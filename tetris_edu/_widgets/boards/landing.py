"""Lesson 5's board: one landing, a step at a time."""

from collections.abc import Iterator
from itertools import islice

from tetris_edu._base.board_text import board_from
from tetris_edu._base.course import Function
from tetris_edu._base.markup import code
from tetris_edu._pictures.grid import Grid
from tetris_edu._pictures.scene import Scene
from tetris_edu._pictures.sketch import Sketch
from tetris_edu._widgets.boards.live import LiveBoard, row
from tetris_edu.region import HEIGHT
from tetris_edu.shapes import Piece, piece_cells

_LANDINGS = {
    "Two rows, with one between": ("..T....... JTTTOOSS.L J.ZZOSSL.L JJOZZLLL.L", Piece(5, 0, 8, 16)),
    "One row": ("L......... L.....OO.. LLZ...OO.J IIII.ZSSJJ", Piece(7, 0, 3, 18)),
    "No rows": ("OO....T... OO...TTT.I", Piece(3, 0, 2, 17)),
    "Four rows": ("SS........ " + "JJOOTTTZZ. LLOOSTZZI. " * 2, Piece(5, 0, 9, 16)),
    "A pile up to the top": ("T......... " * 18 + "LLLJJJII.. IIIISSZZ..", Piece(6, 0, 8, 18)),
}


class LandingBoard(LiveBoard):
    _size = (234, 430)
    _names = ("save_piece", "find_full_rows", "remove_row", "clear_rows", "score_for")

    def __init__(self, functions: tuple[Function, ...]) -> None:
        super().__init__(functions)
        first = next(iter(_LANDINGS.values()))
        self._choose(first)
        self._build(
            row(self._button("Back", lambda: self._go(-1), 140), self._button("Next step", lambda: self._go(1), 140)),
            self._menu("Landing", _LANDINGS, self._choose, first),
        )

    def _choose(self, landing: tuple[str, Piece]) -> None:
        self._board, self._piece = board_from(landing[0]), landing[1]
        self._steps = list(islice(self._all_steps(), 1))

    def _go(self, by: int) -> None:
        self._steps = list(islice(self._all_steps(), max(len(self._steps) + by, 1)))

    def _on_key(self, key: str) -> None:
        self._go(-1 if key in ("left", "rotate") else 1)

    def _all_steps(self) -> Iterator[tuple[Scene, str]]:
        """A function is not called before its step, so an error in it shows at that step."""
        program, piece = self._program, self._piece
        yield Scene(self._board, piece.shape, piece_cells(piece)), "The piece has come to rest."
        board = saved = program.save_piece(self._board, piece)
        yield Scene(saved), "`save_piece` writes it into the board."
        rows = program.find_full_rows(saved)
        yield Scene(saved, rows=rows), f"`find_full_rows` returns {code(str(rows))}."
        rows_shown = [y for y in rows if y in range(HEIGHT)][:4]
        for done, y in enumerate(rows_shown, 1):
            board = program.remove_row(board, y)
            yield Scene(board, rows=rows_shown[done:]), f"`remove_row` takes row {y} away. The rows above it fall."
        cleared = program.clear_rows(saved)
        same = "the same board" if (cleared == board).all() else "a different board, which is wrong"
        yield Scene(cleared), f"`clear_rows` does that in one call, and gets {same}."
        yield Scene(cleared), f"`score_for({len(rows)})` gives {program.score_for(len(rows))} points. That is the end."

    def _frame(self) -> tuple[Sketch, Sketch | None]:
        self._say(*(f"{number}. {text}" for number, (_, text) in enumerate(self._steps, 1)))
        return self._steps[-1][0].sketch(Grid(palette=self._palette)), None
