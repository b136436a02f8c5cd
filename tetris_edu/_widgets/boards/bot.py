"""Lesson 9's board: the bot plays, with its weights on sliders and its reasons beside them."""

import functools
import math
from collections.abc import Sequence

from tetris_edu._course import Function
from tetris_edu._exercises import EXERCISES
from tetris_edu._game.picture import GRID
from tetris_edu._game.rules import Rules
from tetris_edu._game.session import SPEEDS, Session
from tetris_edu._language import N_, _, sentences
from tetris_edu._pictures import words
from tetris_edu._pictures.preferences import Preferences
from tetris_edu._pictures.sketch import Sketch
from tetris_edu._text.markup import block, code
from tetris_edu._text.widths import as_a_column
from tetris_edu._widgets.boards.game import GameBoard
from tetris_edu._widgets.boards.live import Banner, strip
from tetris_edu._widgets.controls import Button, Control, Slider
from tetris_edu._widgets.feature_labels import feature_labels
from tetris_edu.bot import can_enter
from tetris_edu.bot._arguments import checked_weights
from tetris_edu.game import has_landed
from tetris_edu.region import Board
from tetris_edu.shapes import Piece, piece_cells


def _table(features: Sequence[float], weights: Sequence[float]) -> str:
    """Each figure is calculated from those that are shown, so a student with a calculator gets the same."""
    lines, rating = [], 0.0
    *names, total = as_a_column([*feature_labels(), _("rating")], 18)
    for name, value, weight in zip(names, features, weights, strict=True):
        shown = round(weight, 3) + 0
        product = round(value * shown, 1) + 0
        lines.append(f"{name}{value:4g} x {shown:6g} = {product:6.1f}")
        rating += product
    return "\n".join([*lines, f"{total}{rating:22.1f}"])


class BotBoard(GameBoard):
    setup = GameBoard.setup._replace(side=330)
    _help = (N_("Press Enter to let the bot play."),)
    _speeds = {label: 0.04 if seconds == min(SPEEDS.values()) else seconds for label, seconds in SPEEDS.items()}
    _patience = 3 * GameBoard._patience

    def __init__(self, functions: Sequence[Function], weights: Sequence[float], seed: int | None) -> None:
        self._weights = list(checked_weights(weights))
        self._move: Piece | None = None
        self._planned_for: object = None
        super().__init__(functions, Session(seed, None, Rules()))

    def _players(self) -> dict[str, Function]:
        def after_key(board: Board, piece: Piece, key: str) -> Piece | None:
            return self._move

        return self._theirs | {"after_key": after_key}

    def _game_controls(self) -> list[Control]:
        most = math.ceil(max(5, *map(abs, self._weights)))
        sliders = [
            Slider(name, functools.partial(self._weigh, index), self._weights[index], -most, most, 0.1)
            for index, name in enumerate(feature_labels())
        ]
        return [*sliders, Button(_("One move"), self._one_move)]

    def _credits(self) -> str:
        names = [name for name, exercise in EXERCISES.items() if exercise.lesson == 9]
        return strip(names, self._theirs, self._failing)

    def _follow_turns(self, chosen: Preferences) -> None:
        """The bot has "One move" for that."""

    def _news(self, changes: list[str]) -> list[str]:
        return [] if self._clock.running else [sentence for sentence in changes if sentence in self._said]

    def _weigh(self, index: int, weight: float) -> None:
        self._weights[index] = weight

    def _plan(self) -> None:
        game, program = self.game, self._program
        if (now := (game.board.tobytes(), game.piece, self._session.drops, *self._weights)) == self._planned_for:
            return
        self._move = self._planned_for = None
        count = _("Pieces dropped: {count}.").format(count=self._session.drops)
        if game.over:
            self._say(count, _("The game is over: the next piece has no room."))
            return
        board, shape = game.board, game.piece.shape
        move = program.best_move(board, shape, tuple(self._weights))
        if move is None or move.shape != shape or not can_enter(board, move) or not has_landed(board, move):
            self._stop_for(
                _("`best_move` returned `{move}`, and a straight drop of this shape cannot end there.").format(
                    move=move
                )
            )
            return
        best = _("The outline is the best of {count} placements:").format(count=len(program.placements(board, shape)))
        self._say(
            sentences(count, best),
            block(_table(program.features(board, move), self._weights)),
            _("The heights are now {heights}").format(heights=code(str(program.column_heights(board)))),
        )
        self._move, self._planned_for = move, now

    def _one_move(self) -> None:
        self._session.resume()
        self._session.pause()
        self._plan()
        self._on_tick()

    def _on_tick(self) -> None:
        if self._move:
            self._session.play("drop")

    def _banner(self) -> Banner:
        """A paused bot is there to be studied."""
        return super()._banner() if self.game.over or not self._session.started else None

    def _frame(self) -> tuple[Sketch, Sketch | None]:
        if not self._fault:
            self._plan()
        backdrop, front = super()._frame()
        if self._move and front and not self._fault:
            GRID.outline(front, piece_cells(self._move))
            front.describe(*words.about(_("The outline covers {cells}."), piece_cells(self._move)))
        return backdrop, front
