"""A game in words: what each move did, and the answers to a player who cannot see the board."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from tetris_edu._game.engine import Game
from tetris_edu._language import N_, _, listed, ngettext
from tetris_edu._pictures import words
from tetris_edu._running.linking import Program
from tetris_edu.game import State
from tetris_edu.region import EMPTY, HEIGHT, Board, Cell

QUESTIONS = {"w": "where", "l": "landing", "h": "heights", "g": "gaps", "n": "next", "s": "score"}  # by their keys
INTRODUCTION = N_(
    "Turn by turn: nothing falls until you press a key. The arrow keys move and turn the piece, and Space "
    "drops it. W says where it is, and L where it would land. H says the heights, G the gaps, N the next "
    "shape, and S the score."
)
_REFUSED = {"left": N_("The piece did not move left."), "right": N_("The piece did not move right.")}


class Commentary:
    """It tells what the game's own functions did, right or wrong. Only a forecast uses the course's."""

    def __init__(self, game: Game, course: Program, name: Callable[[int], str]) -> None:
        self._game, self._course, self._name = game, course, name

    def of_move(self, key: str, before: State, could_hold: bool) -> list[str]:
        game = self._game
        old, new = before.piece, game.piece
        fell = new.y == old.y + 1 and np.array_equal(before.board, game.board)
        if key == "drop" or (key == "down" and not fell):
            return [*self._of_landing(before), *self.of_cleared(before), *self.of_new_piece()]
        if key == "hold" and could_hold:
            return [_("You are holding {shape}.").format(shape=self._name(game.held)), *self.of_new_piece()]
        if key == "hold":
            return [_("Nothing changed. You can hold only once for each piece.")]
        if new == old:
            return [_(_REFUSED[key]) if key in _REFUSED else _("The piece did not turn.")]
        if new[:2] != old[:2]:
            return [_("The piece turned."), *self.where()]
        cells = self._cells()
        if new.y == old.y:
            return [_("The piece is now at x = {xs}.").format(xs=words.numbers((x for x, _y in cells)))]
        said = [_("The piece is now in {rows}.").format(rows=words.rows([y for _x, y in cells]))]
        if self._course.has_landed(game.board, new):
            said.append(_("It cannot go lower. Down lands it."))
        return said

    def _of_landing(self, before: State) -> list[str]:
        added = _cells_of((self._game.board != EMPTY) & (before.board == EMPTY))
        if not added or self._game.lines != before.lines:
            return [_("The piece landed.")]
        return words.about(_("The piece landed on {cells}."), added)

    def of_cleared(self, before: State) -> list[str]:
        count = self._game.lines - before.lines
        if not count:
            return []
        cleared = ngettext("You cleared {count} row.", "You cleared {count} rows.", count)
        return [cleared.format(count=count), _("The score is {score}.").format(score=self._game.score)]

    def of_new_piece(self) -> list[str]:
        if self._game.over:
            return [_("The new piece has no room."), _("Press Enter for a new game.")]
        shape = self._name(self._game.piece.shape)
        return words.about(_("The new piece is {shape}. It covers {cells}."), self._cells(), shape=shape)

    def of_everything(self) -> list[str]:
        """The text form of the game's picture."""
        ghost = words.about(_("Its ghost covers {cells}."), self._game.ghost)
        return [*self.where(), *ghost, *words.of_array(self._game.board, self._name), *self.next(), *self.score()]

    def answer(self, question: str, times: int) -> list[str]:
        """To one of QUESTIONS, which has just been asked this many times already."""
        if question == "gaps":
            return self.gaps(times)
        answer: list[str] = getattr(self, question)()
        return answer

    def _cells(self) -> list[Cell]:
        return list(self._game._program.piece_cells(self._game.piece))

    def where(self) -> list[str]:
        game = self._game
        return words.of_piece(self._name(game.piece.shape), self._cells(), game.board) or [_("The piece has no cells.")]

    def landing(self) -> list[str]:
        board, course = self._game.board, self._course
        if course.collides(board, self._game.piece):
            return [_("The piece does not fit where it is, so it cannot land.")]
        piece = course.drop_piece(board, self._game.piece)
        after = course.save_piece(board, piece)
        said = words.about(_("The piece would land on {cells}."), course.piece_cells(piece))
        if full := course.find_full_rows(after):
            said.append(_("That would clear {rows}.").format(rows=words.rows(full)))
        gaps = _cells_of(_covered(after) & ~_covered(board))
        return said + (
            words.about(_("It would leave a gap under it, at {cells}."), gaps) or [_("It would leave no gap under it.")]
        )

    def heights(self) -> list[str]:
        heights = np.logical_or.accumulate(self._game.board != EMPTY).sum(axis=0)
        return [_("From x = 0, the heights are {heights}.").format(heights=listed([str(height) for height in heights]))]

    def gaps(self, times: int) -> list[str]:
        """Of the bottom row. Each time that it is asked again, of the row above, up to the top of the pile."""
        board = self._game.board
        top = next((y for y in range(HEIGHT) if board[y].any()), None)
        if top is None:
            return [_("Every row is empty.")]
        y = HEIGHT - 1 - times % (HEIGHT - top)
        empty, covered = (np.flatnonzero(cells[y]).tolist() for cells in (board == EMPTY, _covered(board)))
        row = _("Row {y} is empty at x = {xs}.") if empty else _("Row {y} is full.")
        said = [row.format(y=y, xs=words.numbers(empty))]
        if covered:
            said.append(_("A filled cell is above x = {xs}.").format(xs=words.numbers(covered)))
        if y == top:
            said.append(_("That is the top of the pile."))
        elif not times:
            said.append(_("Ask again for the row above."))
        return said

    def next(self) -> list[str]:
        said = [_("The next shape is {shape}.").format(shape=self._name(self._game.next_shape))]
        if self._game.held != EMPTY:
            said.append(_("You are holding {shape}.").format(shape=self._name(self._game.held)))
        return said

    def score(self) -> list[str]:
        game = self._game
        cleared = ngettext("You have cleared {count} row.", "You have cleared {count} rows.", game.lines)
        said = [_("The score is {score}.").format(score=game.score), cleared.format(count=game.lines)]
        if "levels" in game._rules:
            said.append(_("The level is {level}.").format(level=game.level))
        return said


def _covered(board: Board) -> NDArray[np.bool_]:
    """Which cells are empty, with a filled cell somewhere above."""
    return np.asarray(np.logical_or.accumulate(board != EMPTY) & (board == EMPTY))


def _cells_of(which: NDArray[np.bool_]) -> list[Cell]:
    return [(x, y) for y, x in np.argwhere(which).tolist()]
