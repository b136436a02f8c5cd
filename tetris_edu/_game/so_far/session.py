"""A session that offers only the keys and the questions that its game has."""

from collections.abc import Mapping
from typing import NamedTuple

from tetris_edu._course import Function
from tetris_edu._game.commentary import Commentary
from tetris_edu._game.rules import Rules
from tetris_edu._game.session import Session
from tetris_edu._game.so_far.abilities import Built, has_begun
from tetris_edu._game.so_far.commentary import CommentarySoFar
from tetris_edu._game.so_far.engine import GameSoFar
from tetris_edu._language import N_, _, sentences


class _Key(NamedTuple):
    needs: str
    help: str  # in turn by turn


_KEYS = {
    "left": _Key("move_piece", N_("Left, Right and Down move the piece.")),
    "right": _Key("move_piece", ""),
    "down": _Key("move_piece", ""),
    "rotate": _Key("rotate_piece", N_("Up turns the piece.")),
    "drop": _Key("drop_piece", N_("Space drops the piece.")),
    "landing": _Key("clear_rows", N_("L says where the piece would land.")),
    "heights": _Key("draw_board", N_("H says the heights.")),
    "gaps": _Key("draw_board", N_("G says the gaps.")),
    "next": _Key("advance_queue", N_("N says the next shape.")),
    "score": _Key("score_for", N_("S says the score.")),
}


class SessionSoFar(Session):
    game: GameSoFar

    def __init__(self, seed: int | None, rules: Rules) -> None:
        super().__init__(seed, None, rules)
        self.change_to(frozenset(), {})

    def change_to(self, built: Built, functions: Mapping[str, Function]) -> None:
        """The next reset makes a game on these. Until then it has the course's functions, which cannot fail."""
        self.built, self.functions = built, functions
        self.game, self._made = GameSoFar(built, {}, self._seed, self.rules), False

    @property
    def introduction(self) -> str:
        helps = [_(key.help) for key in _KEYS.values() if key.needs in self.built]
        return sentences(_("Turn by turn: nothing falls until you press a key. W says where the piece is."), *helps)

    def _new_game(self) -> GameSoFar:
        return GameSoFar(self.built, self.functions, self._seed, self.rules)

    @property
    def has_piece(self) -> bool:
        return has_begun(self.built, 2)

    def offers(self, key: str) -> bool:
        return self.has_piece and (key not in _KEYS or _KEYS[key].needs in self.built)

    @property
    def commentary(self) -> Commentary:
        return CommentarySoFar(self.game, self._course, self.name_of)

    @property
    def banner(self) -> tuple[str, str] | None:
        return super().banner if self.has_piece else None

    def resume(self) -> None:
        if self.has_piece:
            super().resume()

    def key_for(self, typed: str) -> str | None:
        key = super().key_for(typed)
        return key if key and self.offers(key) else None

    def take_cleared(self) -> list[int]:
        rows = super().take_cleared()
        return rows if "clear_rows" in self.built else rows[-1:]
