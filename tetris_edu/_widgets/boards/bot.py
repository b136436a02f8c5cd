"""Lesson 9's board: the bot plays, with its weights on sliders and its reasons beside them."""

import functools
from collections.abc import Sequence

from ipywidgets import FloatSlider, Widget

from tetris_edu._base.course import Function
from tetris_edu._base.markup import block, code
from tetris_edu._exercises import EXERCISES
from tetris_edu._game.picture import GRID
from tetris_edu._game.session import Session
from tetris_edu._pictures.sketch import Sketch
from tetris_edu._widgets.boards.game import GameBoard
from tetris_edu._widgets.boards.live import row, whose
from tetris_edu.bot import FEATURE_NAMES, can_enter
from tetris_edu.bot._arguments import checked_weights
from tetris_edu.game import has_landed
from tetris_edu.region import Board
from tetris_edu.shapes import Piece, piece_cells


class BotBoard(GameBoard):
    _speeds = GameBoard._speeds | {"Very fast": 0.04}
    _patience = 3 * GameBoard._patience

    def __init__(self, functions: Sequence[Function], weights: Sequence[float], seed: int | None) -> None:
        self._weights = list(checked_weights(weights))
        self._move: Piece | None = None
        self._planned_for: object = None
        super().__init__(functions, Session(seed, None, ()))

    def _players(self) -> dict[str, Function]:
        def after_key(board: Board, piece: Piece, key: str) -> Piece | None:
            return self._move

        return self._theirs | {"after_key": after_key}

    def _controls(self) -> list[Widget]:
        sliders = [self._slider(index, name) for index, name in enumerate(FEATURE_NAMES)]
        return [*sliders, row(self._button("One move", self._one_move, 140)), *self._clock_controls()]

    def _slider(self, index: int, name: str) -> FloatSlider:
        most = max(5, *map(abs, self._weights))
        slider = FloatSlider(self._weights[index], min=-most, max=most, description=name, continuous_update=False)
        slider.style.description_width, slider.layout.width, slider.layout.height = "135px", "360px", "22px"
        weigh = functools.partial(self._weigh, index)
        slider.observe(lambda change: self._clock.soon(lambda: self._control(lambda: weigh(change.new))), "value")
        return slider

    def _credits(self) -> str:
        return whose(
            [name for name, exercise in EXERCISES.items() if exercise.lesson == 9], self._theirs, self._failing
        )

    def _key_help(self) -> list[str]:
        return ["P: pause", "Esc: leave"]

    def _weigh(self, index: int, weight: float) -> None:
        self._weights[index] = weight

    def _plan(self) -> None:
        game, program = self.game, self._program
        if (now := (game.board.tobytes(), game.piece, *self._weights)) == self._planned_for:
            return
        self._move = self._planned_for = None
        if game.over:
            return
        board, shape = game.board, game.piece.shape
        move = program.best_move(board, shape, tuple(self._weights))
        if move is None or move.shape != shape or not can_enter(board, move) or not has_landed(board, move):
            self._stop_for(f"`best_move` returned `{move}`, and a straight drop of this shape cannot end there.")
            return
        terms = list(zip(FEATURE_NAMES, program.features(board, move), self._weights, strict=True))
        lines = [f"{name:<18}{value:5g} x {weight:5.1f} = {value * weight + 0:6.1f}" for name, value, weight in terms]
        lines.append(f"{'rating':<33}{sum(value * weight for _, value, weight in terms):7.1f}")
        self._say(
            f"The outline is the best of {len(program.placements(board, shape))} placements:",
            block("\n".join(lines)),
            f"The heights are now {code(str(program.column_heights(board)))}",
        )
        self._move, self._planned_for = move, now

    def _one_move(self) -> None:
        self._session.resume()
        self._session.pause()
        self._plan()
        self._on_tick()

    def _on_key(self, key: str) -> None:
        if key == "pause":
            self._session.toggle()

    def _on_tick(self) -> None:
        if self._move:
            self.game.press("drop")

    def _banner(self) -> tuple[str, str] | None:
        """A paused bot is there to be studied."""
        return super()._banner() if self._fault or self.game.over or not self._session.started else None

    def _frame(self) -> tuple[Sketch, Sketch | None]:
        if not self._fault:
            self._plan()
        backdrop, front = super()._frame()
        if self._move and front:
            GRID.outline(front, piece_cells(self._move))
        return backdrop, front
