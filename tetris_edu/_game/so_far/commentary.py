"""A game so far in words, which tell of nothing that it does not have."""

from collections.abc import Callable

from tetris_edu._game.commentary import Commentary
from tetris_edu._game.so_far.abilities import has_begun
from tetris_edu._game.so_far.engine import GameSoFar
from tetris_edu._language import N_, _
from tetris_edu._pictures import words
from tetris_edu._running.linking import Program
from tetris_edu.game import State

_EVENTS = {
    "wrapped": N_("The piece went through the wall, and came back on the other side."),
    "lost": N_("The piece left the window, and a new one came at the top."),
    "vanished": N_("The piece disappeared, and a new one came at the top."),
}


class CommentarySoFar(Commentary):
    def __init__(self, game: GameSoFar, course: Program, name: Callable[[int], str]) -> None:
        super().__init__(game, course, name)
        self._built, self._so_far = game.built, game

    def of_move(self, key: str, before: State, could_hold: bool) -> list[str]:
        game = self._so_far
        if game.event in _EVENTS:
            return [_(_EVENTS[game.event]), *self.of_cleared(before), *self.where()]
        if game.is_whole or game.event == "landed":
            return super().of_move(key, before, could_hold)
        if game.piece != before.piece:
            return self.where()
        if key in ("down", "drop"):
            return [_("The piece did not move down.")]
        return super().of_move(key, before, could_hold)

    def of_cleared(self, before: State) -> list[str]:
        said = super().of_cleared(before)
        return said if "score_for" in self._built else said[:1]

    def of_everything(self) -> list[str]:
        said = self.where() if has_begun(self._built, 2) else []
        if "draw_board" in self._built:
            said += words.of_array(self._game.board, self._name)
        if "advance_queue" in self._built:
            said += self.next()
        score, rows = self.score()
        if "score_for" in self._built:
            said.append(score)
        if "find_full_rows" in self._built:
            said.append(rows)
        return said

    def where(self) -> list[str]:
        if "piece_cells" in self._built:
            return super().where()
        _shape, direction, x, y = self._game.piece
        return [
            _("The anchor of the piece is at ({x}, {y}), and its direction is {direction}.").format(
                x=x, y=y, direction=direction
            )
        ]
