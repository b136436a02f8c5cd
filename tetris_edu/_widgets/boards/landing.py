"""Lesson 5's board: one landing, a step at a time."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from tetris_edu._course import FUNCTIONS, Function
from tetris_edu._language import N_, _, pgettext, sentences
from tetris_edu._pictures.grid import Grid
from tetris_edu._pictures.scene import Scene
from tetris_edu._pictures.sketch import Sketch
from tetris_edu._running.linking import Program
from tetris_edu._text.boards import board_from
from tetris_edu._text.markup import code
from tetris_edu._widgets.boards.live import LiveBoard
from tetris_edu._widgets.controls import Menu, Setup, steps
from tetris_edu.region import HEIGHT
from tetris_edu.shapes import Piece, piece_cells

_LANDINGS = {
    N_("Two rows, with one between"): ("..T....... JTTTOOSS.L J.ZZOSSL.L JJOZZLLL.L", Piece(5, 0, 8, 16)),
    N_("One row"): ("L......... L.....OO.. LLZ...OO.J IIII.ZSSJJ", Piece(7, 0, 3, 18)),
    N_("No rows"): ("OO....T... OO...TTT.I", Piece(3, 0, 2, 17)),
    N_("Four rows"): ("SS........ " + "JJOOTTTZZ. LLOOSTZZI. " * 2, Piece(5, 0, 9, 16)),
    N_("A pile up to the top"): ("T......... " * 18 + "LLLJJJII.. IIIISSZZ..", Piece(6, 0, 8, 18)),
}


class LandingBoard(LiveBoard):
    setup = Setup(234, 430)
    _names = ("save_piece", "find_full_rows", "remove_row", "clear_rows", "score_for")

    def __init__(self, functions: tuple[Function, ...]) -> None:
        super().__init__(functions)
        self._menu = Menu(
            pgettext("a menu", "Landing"),
            lambda landing: self._start(),
            _LANDINGS,
            next(iter(_LANDINGS.values())),
            restarts=True,
        )
        self._build(*steps(self._go), self._menu)

    def _start(self) -> None:
        self._steps = list(islice(self._all_steps(), 1))

    def _go(self, by: int) -> None:
        self._steps = list(islice(self._all_steps(), max(len(self._steps) + by, 1)))

    def _call(self, name: str, right_step: str, *arguments: object, **fields: object) -> tuple[Any, str]:
        """The function's result, and what to say. It is blamed only if it is wrong with the course's beneath it."""
        result, right = getattr(self._program, name)(*arguments), FUNCTIONS[name](*arguments)
        if np.array_equal(result, right):
            return result, right_step.format(result=result, **fields)
        alone = Program({name: self._theirs[name]} if name in self._theirs else {})
        if np.array_equal(getattr(alone, name)(*arguments), right):
            return result, _("`{name}` has no mistake here, but it calls a function that has one.").format(name=name)
        if isinstance(result, np.ndarray):
            return result, _("`{name}` returns this board, which is wrong.").format(name=name)
        return result, _("`{name}` returns {value}, which is wrong.").format(name=name, value=code(str(result)))

    def _all_steps(self) -> Iterator[tuple[Scene, str]]:
        """A function is not called before its step, so an error in it shows at that step."""
        picture, piece = self._menu.value
        board = board_from(picture)
        yield Scene(board, piece.shape, piece_cells(piece)), _("The piece has landed.")
        saved, told = self._call("save_piece", _("`save_piece` writes it into the board."), board, piece)
        yield Scene(saved), told
        rows, told = self._call("find_full_rows", _("`find_full_rows` returns `{result}`."), saved)
        yield Scene(saved, rows=rows), told
        board, rows_shown = saved, [y for y in rows if y in range(HEIGHT)][:4]
        for done, y in enumerate(rows_shown, 1):
            board, told = self._call(
                "remove_row", _("`remove_row` takes row {y} away. The rows above it fall.").format(y=y), board, y
            )
            yield Scene(board, rows=rows_shown[done:]), told
        right_step = _("`clear_rows` removes every full row in one call. Its board is right.")
        if np.array_equal(board, FUNCTIONS["clear_rows"](saved)):
            right_step = _("`clear_rows` does that in one call, and gets the same board.")
        cleared, told = self._call("clear_rows", right_step, saved)
        yield Scene(cleared), told
        gives = _("`score_for({count})` gives {result} points.")
        _points, told = self._call("score_for", gives, len(rows), count=len(rows))
        yield Scene(cleared), sentences(told, _("That is the end."))

    def _frame(self) -> tuple[Sketch, Sketch | None]:
        self._say(*(f"{number}. {text}" for number, (_scene, text) in enumerate(self._steps, 1)))
        return self._steps[-1][0].sketch(Grid(palette=self._palette)), None
