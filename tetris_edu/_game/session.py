"""A game as somebody plays it: started, paused, at a pace, and with keys. It needs no widget and no clock."""

import math
from collections.abc import Callable, Mapping

import numpy as np
from numpy.typing import ArrayLike

from tetris_edu._course import Function
from tetris_edu._game.commentary import INTRODUCTION, QUESTIONS, Commentary
from tetris_edu._game.engine import Game
from tetris_edu._game.rules import NORMAL_SPEED, Rules
from tetris_edu._language import N_, _, pgettext, sentences
from tetris_edu._pictures.words import letter
from tetris_edu._running.linking import Program
from tetris_edu._running.vetting import given_board

KEYBOARD = {"ArrowLeft": "left", "ArrowRight": "right", "ArrowDown": "down", "ArrowUp": "rotate", " ": "drop"}
KEYBOARD |= {"z": "rotate_back", "c": "hold", "p": "pause", "t": "turns"} | QUESTIONS
REPEATING = {"left": "across", "right": "across", "down": "down"}  # the keys that repeat while held, each with its axis
SPEEDS = {N_("Slow"): 1.0, N_("Normal"): NORMAL_SPEED, N_("Fast"): 0.25, N_("Very fast"): 0.12}  # seconds a row
FASTEST = 0.05


class Session:
    """While `running` is true, its owner calls tick() every `seconds`, and waits anew when `waits` changes.

    In `turn_by_turn` it never runs: only a key moves the piece. After each event, its owner announces take_news().
    Until the first reset, its game runs the course's functions, which cannot fail.
    """

    def __init__(self, seed: int | None, board: ArrayLike | None, rules: Rules) -> None:
        self._seed, self._board = seed, None if board is None else given_board(board)
        self.rules, self.keys = rules, rules.keys
        self.functions: Mapping[str, Function] = {}  # its owner leaves out the detours
        self.game = Game._on({}, seed, self._board, rules.sure)
        self.speed, self.waits = NORMAL_SPEED, 0
        self.started = self._playing = self._made = False
        self.drops = 0  # in this game
        self.turn_by_turn = False
        self.name_of: Callable[[int], str] = letter  # a shape, in the news
        self._news: list[str] = []
        self._asked: list[str] = []  # the last question, once for each time in a row
        self._cleared: list[int] = []
        self._course = Program({}, rules.sure.changes())

    @property
    def running(self) -> bool:
        return self._playing and not self.game.over and not self.turn_by_turn

    @property
    def introduction(self) -> str:
        """To turn by turn."""
        return _(INTRODUCTION)

    @property
    def commentary(self) -> Commentary:
        return Commentary(self.game, self._course, self.name_of)

    @property
    def seconds(self) -> float:
        pace = math.prod(rule.pace(self.game.lines, self.game.level) for rule in self.rules if rule.pace)
        return max(self.speed * pace, min(self.speed, FASTEST))

    @property
    def banner(self) -> tuple[str, str] | None:
        """A title and a line, to show over a game that is not running."""
        if self.game.over:
            return (_("Game over"), _("Score {score}. Tap or click to play again").format(score=self.game.score))
        if self.running or self.turn_by_turn:
            return None
        return (
            (_("Paused"), _("Tap or click to go on"))
            if self.started
            else (pgettext("a game", "Ready"), _("Tap or click to play"))
        )

    def reset(self) -> None:
        """A new game on `functions`, which waits to be started."""
        self.started = self._playing = False
        self.drops = 0
        for rule in self.rules:
            if rule.start_again:
                rule.start_again()
        self.game = self._new_game()
        self._made = True

    def _new_game(self) -> Game:
        return Game._on(self.functions, self._seed, self._board, self.rules)

    def restart(self) -> None:
        self.reset()
        self.resume()

    def resume(self) -> None:
        """Go on, or after a game over play again."""
        if not self._made or (self.game.over and self.started):
            self.reset()
        self.waits += not self._playing
        self.started = self._playing = True
        if self.turn_by_turn:
            self._news = [self.introduction, *self.commentary.where()]

    def pause(self) -> None:
        self._playing = False

    def toggle(self) -> None:
        if self.running:
            self.pause()
        else:
            self.resume()

    def key_for(self, typed: str) -> str | None:
        """What a key of the keyboard does now: "pause", "turns", one of `keys`, a question, or nothing."""
        key = KEYBOARD.get(typed) or KEYBOARD.get(typed.lower())
        if key in self.keys:
            return key if self.running or (self.turn_by_turn and not self.game.over) else None
        return key if key in ("pause", "turns") or (self.turn_by_turn and key in QUESTIONS.values()) else None

    def axis_of(self, key: str) -> str:
        """If the key repeats while it is held. In turn by turn, a slow finger must not make two moves."""
        return "" if self.turn_by_turn else REPEATING.get(key, "")

    def press(self, key: str) -> None:
        """A key that comes from a button also ends a pause."""
        self._asked = [*self._asked, key] if key in self._asked and self.turn_by_turn else [key]
        if key == "pause":
            self.toggle()
        elif key == "turns":
            self._switch_turns()
        elif key in QUESTIONS.values():
            self._news = self.commentary.answer(key, len(self._asked) - 1)
        elif self.turn_by_turn and not self.game.over:
            self._take_turn(key)
        elif not self.game.over:
            self.resume()
            self.play(key)
            self.waits += key == "drop"  # the new piece gets a whole tick

    def _switch_turns(self) -> None:
        self.turn_by_turn = not self.turn_by_turn
        self._news = [self.introduction if self.turn_by_turn else _("Turn by turn is off. The piece falls by itself.")]
        self.pause()

    def _take_turn(self, key: str) -> None:
        """Down stands for the clock, so it lands a piece that cannot go lower."""
        if not self.started:
            self.resume()
        before, could_hold = self.game._state, self.game._may_hold
        if key == "down":
            self.tick()
        else:
            self.play(key)
        self._news = self.commentary.of_move(key, before, could_hold)

    def take_news(self) -> str:
        """What to announce since the last call. While pieces fall by themselves, that is only the cleared rows."""
        news, self._news = self._news, []
        return sentences(*news)

    def play(self, key: str) -> None:
        """One of `keys`, with no effect on the pause or the pace."""
        self._watch(lambda: self.game.press(key))
        self.drops += key == "drop"

    def tick(self) -> None:
        self._watch(self.game.tick)

    def take_cleared(self) -> list[int]:
        """The rows that have gone since the last call, numbered as they were before they went."""
        rows, self._cleared = self._cleared, []
        return rows

    def _watch(self, move: Callable[[], None]) -> None:
        """A student's functions need not say which rows they clear, so the course's work it out."""
        game, course = self.game, self._course
        before, board, piece = game._state, game.board, game.piece
        move()
        if game.lines != before.lines:
            self._news = self.commentary.of_cleared(before)
        if np.count_nonzero(game.board) < np.count_nonzero(board) and not course.collides(board, piece):
            self._cleared = course.find_full_rows(course.save_piece(board, course.drop_piece(board, piece)))
