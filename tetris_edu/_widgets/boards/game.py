"""The whole game on a live board."""

from collections.abc import Iterable, Sequence

from ipywidgets import Widget
from numpy.typing import ArrayLike

from tetris_edu._base.course import Function
from tetris_edu._base.markup import paragraphs
from tetris_edu._checking.judge import passes
from tetris_edu._exercises import EXERCISES
from tetris_edu._game.detours import detours
from tetris_edu._game.engine import Game
from tetris_edu._game.picture import SIZE, GamePicture
from tetris_edu._game.rules import RULES, UNUSED_UNDER
from tetris_edu._game.session import SPEEDS, Session
from tetris_edu._pictures.sketch import Sketch
from tetris_edu._widgets.boards.live import LiveBoard, row, whose

_MODERN_HELP = {"rotate_back": "Z: turn back", "hold": "C: hold"}


class GameBoard(LiveBoard):
    _size = SIZE
    _speeds = SPEEDS

    def __init__(self, functions: Sequence[Function], session: Session, notes: Sequence[str] = ()) -> None:
        super().__init__(functions)
        left_out = detours(self._theirs, session.rules)
        self._theirs = {name: function for name, function in self._theirs.items() if name not in left_out}
        self._failing = [n for n, f in self._theirs.items() if n in EXERCISES and not passes(EXERCISES[n], f)]
        self._session, self._notes, self._waits = session, [*left_out.values(), *notes], session.waits
        self._pictures: dict[tuple[int, bool], GamePicture] = {}
        session.functions = self._players()
        self._build(*self._controls(), first=session.reset)

    @property
    def game(self) -> Game:
        """The game that is on the board. Restart puts a new one there."""
        return self._session.game

    def _players(self) -> dict[str, Function]:
        """The functions that the game runs on."""
        return self._theirs

    def _controls(self) -> list[Widget]:
        keys = dict.fromkeys(["left", "rotate", *self._session.keys])
        return [self._key_buttons(keys), *self._clock_controls()]

    def _clock_controls(self) -> list[Widget]:
        session = self._session
        return [
            row(self._button("Play / pause", session.toggle, 140), self._button("Restart", session.restart, 140)),
            self._menu("Speed", self._speeds, lambda seconds: setattr(session, "speed", seconds), session.speed),
        ]

    def _credits(self) -> str:
        rules = self._session.rules
        unused = {name for rule in rules for name in UNUSED_UNDER.get(rule, ())}
        names = [name for name, exercise in EXERCISES.items() if exercise.core and exercise.lesson <= 7]
        names += [name for rule in RULES if rule in rules for name in RULES[rule]]
        return paragraphs(
            whose([name for name in names if name not in unused], self._theirs, self._failing), *self._notes
        )

    def _key_help(self) -> list[str]:
        modern = [text for key, text in _MODERN_HELP.items() if key in self._session.keys]
        return ["Arrows: move", "Up: turn", *modern, "Space: drop", "P: pause", "Esc: leave"]

    def _on_click(self, x: float, y: float) -> None:
        self._session.resume()

    def _on_keyboard(self, typed: str) -> None:
        if key := self._session.key_for(typed):
            self._act(lambda: self._on_key(key))

    def _on_key(self, key: str) -> None:
        self._session.press(key)

    def _on_tick(self) -> None:
        self._session.tick()

    def _on_stopped(self) -> None:
        self._session.pause()
        self._redraw()

    def _follow_session(self) -> None:
        session = self._session
        if self._fault:
            session.pause()
        if not session.running:
            self._clock.stop()
            return
        self._clock.seconds = session.seconds
        if self._waits != session.waits:
            self._waits = session.waits
            self._clock.start()

    def _banner(self) -> tuple[str, str] | None:
        if self._fault:
            return ("Stopped", "Read why under the board")
        if self.game.over:
            return ("Game over", f"Score {self.game.score}. Click to play again")
        if self._session.running:
            return None
        return ("Paused", "Click to go on") if self._session.started else ("Ready", "Click to play")

    def _frame(self) -> tuple[Sketch, Sketch | None]:
        game = self.game
        if not self._fault and not (-5 < game.piece.x < 13 and -5 < game.piece.y < 22):
            self._stop_for(f"The piece has left the region: it is now `{game.piece}`. Nothing refused its last move.")
        self._follow_session()
        if (key := (id(self._palette), bool(self._fault))) not in self._pictures:
            painters = {} if self._fault else self._theirs
            self._pictures[key] = GamePicture(painters, self._palette, self._session.rules, self._key_help())
        return self._pictures[key].backdrop(game), self._pictures[key].front(game, self._banner())


def play(
    *functions: Function, seed: int | None = None, board: ArrayLike | None = None, rules: str | Iterable[str] = ()
) -> GameBoard:
    """A board that plays a Game, made with these arguments. A click starts it, and its .game is that Game."""
    return GameBoard(functions, Session(seed, board, rules))
