"""A game with no screen and no clock."""

import random
import warnings
from collections.abc import Iterable, Mapping
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from tetris_edu._course import Function
from tetris_edu._game.detours import detours
from tetris_edu._game.rules import Rules, chosen_rules
from tetris_edu._language import _
from tetris_edu._running.answers import attempted
from tetris_edu._running.linking import Program
from tetris_edu._running.vetting import given_board
from tetris_edu.game import State
from tetris_edu.region import EMPTY, Board, Cell
from tetris_edu.shapes import Piece, Shape

ROLLS = 420  # 1 to 7 all divide it, so roll % len(bag) is fair


def given_seed(seed: object) -> int | None:
    if seed is not None and not isinstance(seed, int | np.integer):
        raise TypeError(_("A seed is a whole number, or None. It is {seed!r}.").format(seed=seed))
    return None if seed is None else int(seed)


class Game:
    """A game of Tetris, moved on by press() and tick().

    Each of the functions replaces the course's function of the same name, in this game only.
    The same seed gives the same shapes. A board is copied, and the game starts on it.
    The rules are the article's, plus any of "bag", "ghost", "kicks", "hold" and "levels"; "modern" is all five.
    """

    def __init__(
        self,
        *functions: Function,
        seed: int | None = None,
        board: ArrayLike | None = None,
        rules: str | Iterable[str] = (),
    ) -> None:
        chosen, theirs = chosen_rules(rules), attempted(functions)
        for name, why in detours(theirs, chosen).items():
            warnings.warn(why, stacklevel=2)
            del theirs[name]
        self._begin(theirs, seed, board, chosen)

    @classmethod
    def _on(cls, theirs: Mapping[str, Function], seed: int | None, board: Board | None, rules: Rules) -> Self:
        """A game on functions from which the detours have been taken already: finding them is slow."""
        game = cls.__new__(cls)
        game._begin(theirs, seed, board, rules)
        return game

    def _begin(self, theirs: Mapping[str, Function], seed: int | None, board: ArrayLike | None, rules: Rules) -> None:
        self._rules, self._keys = rules, rules.keys
        self._program = program = Program(theirs, rules.changes(lambda: self.level))
        self._random = random.Random(given_seed(seed))
        self._bag: list[Shape] = []
        self._held, self._may_hold = EMPTY, True
        start = program.empty_board() if board is None else given_board(board)
        piece, next_shape = program.advance_queue(self._draw_shape(), self._draw_shape())
        self._state = State(start, piece, next_shape, 0, 0, program.is_game_over(start, piece))
        self._new_shape = self._draw_shape()

    def _draw_shape(self) -> Shape:
        if "bag" not in self._rules:
            return self._random.randint(1, 7)
        shape, self._bag = self._program.take_from_bag(self._bag, self._random.randrange(ROLLS))
        return int(shape)

    def press(self, key: str) -> None:
        """Press "left", "right", "down", "rotate" or "drop". "down" never lands a piece; "drop" lands it at once.

        The rule "kicks" adds the key "rotate_back", and the rule "hold" the key "hold".
        """
        if key not in self._keys:
            raise ValueError(
                _("There is no key {key!r} in this game. The keys are {keys}.").format(
                    key=key, keys=", ".join(map(repr, self._keys))
                )
            )
        board, piece, next_shape, lines, score, over = self._state
        if over:
            return
        if key == "hold":
            self._hold()
            return
        if key == "rotate_back":
            piece = self._program.srs_rotate(board, piece, -1)
        else:
            piece = self._program.after_key(board, piece, key)
        self._state = State(board, piece, next_shape, lines, score, over)
        if key == "drop":
            self._landed(self._program.after_landing(self._state, self._new_shape))

    def tick(self) -> None:
        """Move the piece one row down, or else land it."""
        before = self._state
        if before.over:
            return
        after = self._program.after_tick(before, self._new_shape)
        fell = after.piece.y == before.piece.y + 1 and (
            after.board is before.board or (after.board == before.board).all()
        )
        if fell:
            self._state = after
        else:
            self._landed(after)

    def _landed(self, state: State) -> None:
        """Only a landing uses up a shape, so a seed gives the same shapes however they are played."""
        self._state, self._new_shape, self._may_hold = state, self._draw_shape(), True

    def _hold(self) -> None:
        if not self._may_hold:
            return
        piece, held, next_shape = self._program.swap_hold(self.piece, self._held, self.next_shape, self._new_shape)
        over = self._program.is_game_over(self.board, piece)
        if self._held == EMPTY:
            self._new_shape = self._draw_shape()
        self._state = self._state._replace(piece=piece, next_shape=next_shape, over=over)
        self._held, self._may_hold = held, False

    @property
    def board(self) -> Board:
        """The saved cells, without the falling piece."""
        return self._state.board

    @property
    def piece(self) -> Piece:
        return self._state.piece

    @property
    def next_shape(self) -> Shape:
        return self._state.next_shape

    @property
    def lines(self) -> int:
        return self._state.lines

    @property
    def score(self) -> int:
        return self._state.score

    @property
    def over(self) -> bool:
        return self._state.over

    @property
    def held(self) -> int:
        """The shape on hold, or EMPTY."""
        return self._held

    @property
    def level(self) -> int:
        """Always 1 without the rule "levels"."""
        return int(self._program.level_for(self.lines)) if "levels" in self._rules else 1

    @property
    def ghost(self) -> list[Cell]:
        """The cells of the ghost piece. There are none without the rule "ghost"."""
        return (
            list(self._program.ghost_cells(self.board, self.piece)) if "ghost" in self._rules and not self.over else []
        )

    def __repr__(self) -> str:
        text = (
            _("<Game: {lines} lines, score {score}, over>") if self.over else _("<Game: {lines} lines, score {score}>")
        )
        return text.format(lines=self.lines, score=self.score)
