"""The whole game on a live board."""

import functools
from collections.abc import Iterable, Sequence

from ipywidgets import Widget
from numpy.typing import ArrayLike

from tetris_edu._base.course import Function
from tetris_edu._base.markup import paragraphs
from tetris_edu._exercises import EXERCISES
from tetris_edu._game.engine import Game, given_board
from tetris_edu._game.picture import SIZE, GamePicture
from tetris_edu._game.rules import REPLACED_BY, RULES, chosen_rules, program_for
from tetris_edu._pictures.grid import Palette
from tetris_edu._pictures.sketch import Sketch
from tetris_edu._widgets.boards.live import KEYBOARD, LiveBoard, row, whose

_FASTER_EACH_LEVEL, _FASTEST = 0.8, 0.05
_LETTERS = {"z": "rotate_back", "c": "hold"}


class GameBoard(LiveBoard):
    _size = SIZE
    _speeds = {"Slow": 1.0, "Normal": 0.5, "Fast": 0.25, "Very fast": 0.12}  # seconds a row

    def __init__(
        self,
        functions: Sequence[Function],
        seed: int | None = None,
        board: ArrayLike | None = None,
        rules: str | Iterable[str] = (),
        notes: Sequence[str] = (),
    ) -> None:
        self._rules, self._notes = chosen_rules(rules), notes
        self._new_game = functools.partial(
            Game, seed=seed, board=None if board is None else given_board(board), rules=self._rules
        )
        self._game = self._new_game()  # the course's, which stays on show if the student's cannot be made
        super().__init__(functions)
        self._screens: dict[tuple[int, bool], GamePicture] = {}
        self._speed, self._started, self._made = 0.5, False, False
        self._build(*self._controls(), first=self._reset)

    @property
    def game(self) -> Game:
        """The game that is on the board. Restart puts a new one there."""
        return self._game

    def _controls(self) -> list[Widget]:
        keys = ["left", "rotate", "right", "down", "drop", *self._game._keys[5:]]
        return [self._key_buttons(keys, self._press_button), *self._clock_controls()]

    def _clock_controls(self) -> list[Widget]:
        return [
            row(self._button("Play / pause", self._toggle, 140), self._button("Restart", self._restart, 140)),
            self._menu("Speed", self._speeds, lambda seconds: setattr(self, "_speed", seconds), self._speed),
        ]

    def _credits(self) -> str:
        replaced = {name for rule in self._rules for name in REPLACED_BY.get(rule, ())}
        names = [name for name, exercise in EXERCISES.items() if exercise.core and exercise.lesson <= 7]
        names += [name for rule in RULES if rule in self._rules for name in RULES[rule]]
        return paragraphs(whose([name for name in names if name not in replaced], self._theirs), *self._notes)

    def _key_help(self) -> list[str]:
        modern = ["Z: turn back"] * ("kicks" in self._rules) + ["C: hold"] * ("hold" in self._rules)
        return ["Arrows: move", "Up: turn", *modern, "Space: drop", "P: pause", "Esc: leave"]

    def _reset(self) -> None:
        self._clock.stop()
        self._game = self._new_game(*self._theirs.values())
        self._started, self._made = False, True

    def _restart(self) -> None:
        self._reset()
        self._resume()

    def _resume(self) -> None:
        if not self._made or (self._game.over and self._started):
            self._reset()
        self._started = True
        if not self._clock.running:
            self._pace()
            self._clock.start()

    def _pace(self) -> None:
        faster = _FASTER_EACH_LEVEL ** min(max(self._game.level - 1, 0), 99)
        self._clock.seconds = max(self._speed * faster, min(self._speed, _FASTEST))

    def _toggle(self) -> None:
        if self._clock.running:
            self._clock.stop()
        else:
            self._resume()

    def _on_click(self, x: float, y: float) -> None:
        self._resume()

    def _press_button(self, key: str) -> None:
        if not self._game.over:
            self._resume()
            self._on_key(key)

    def _on_keyboard(self, key: str) -> None:
        name = KEYBOARD.get(key) or _LETTERS.get(key.lower())
        if key.lower() == "p":
            self._act(self._toggle)
        elif self._clock.running and name in self._game._keys:
            self._act(lambda: self._on_key(name))

    def _on_key(self, key: str) -> None:
        self._game.press(key)
        if key == "drop":
            self._clock.start()  # the new piece gets a whole tick

    def _on_tick(self) -> None:
        self._game.tick()
        self._pace()

    def _banner(self) -> tuple[str, str] | None:
        if self._fault:
            return ("Stopped", "Read why under the board")
        if self._game.over:
            return ("Game over", f"Score {self._game.score}. Click to play again")
        if self._clock.running:
            return None
        return ("Paused", "Click to go on") if self._started else ("Ready", "Click to play")

    def _game_screen(self, palette: Palette, theirs: bool) -> GamePicture:
        if (key := (id(palette), theirs)) not in self._screens:
            program = program_for(self._theirs if theirs else {}, self._rules, palette.constants)
            self._screens[key] = GamePicture(program, palette, self._rules, self._key_help())
        return self._screens[key]

    def _frame(self) -> tuple[Sketch, Sketch | None]:
        game = self._game
        if game.over:
            self._clock.stop()
        if not self._fault and not (-5 < game.piece.x < 13 and -5 < game.piece.y < 22):
            self._stop_for(f"The piece has left the region: it is now `{game.piece}`. Nothing refused its last move.")
        if self._fault:
            state, game = game._state, self._new_game()  # the course's functions, which cannot fail, on their state
            game._state, game._held = state, self._game.held
        screen = self._game_screen(self._palette, theirs=not self._fault)
        return screen.backdrop(game), screen.front(game, self._banner())


def play(
    *functions: Function, seed: int | None = None, board: ArrayLike | None = None, rules: str | Iterable[str] = ()
) -> GameBoard:
    """A board that plays a Game, made with these arguments. A click starts it, and its .game is that Game."""
    return GameBoard(functions, seed, board, rules)
