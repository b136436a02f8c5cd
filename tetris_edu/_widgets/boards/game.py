"""The whole game on a live board."""

import functools
from collections.abc import Collection, Mapping, Sequence

from tetris_edu._course import Function
from tetris_edu._exercises import in_lessons
from tetris_edu._game.commentary import QUESTIONS
from tetris_edu._game.detours import detours
from tetris_edu._game.engine import Game
from tetris_edu._game.picture import GRID, SIZE, GamePicture
from tetris_edu._game.rules import Rules
from tetris_edu._game.session import SPEEDS, Session
from tetris_edu._language import N_, _, pgettext
from tetris_edu._pictures import words
from tetris_edu._pictures.preferences import Preferences, preferences
from tetris_edu._pictures.sketch import Sketch
from tetris_edu._widgets.boards.live import Banner, LiveBoard, strip
from tetris_edu._widgets.controls import Button, Control, Menu, Setup, pad

IN_THE_GAME = [exercise.name for exercise in in_lessons(range(8)) if exercise.core]
_HELP = N_(
    "Press Enter to play. The T key switches Turn by turn on and off: with it, you do not need to see, or to hurry."
)


class GameBoard(LiveBoard):
    setup = Setup(*SIZE, banner_x=(GRID.left + GRID.right) / 2)
    _help: Sequence[str] = (_HELP,)
    _speeds = SPEEDS

    def __init__(
        self, functions: Sequence[Function], session: Session, notes: Sequence[str] = (), passed: Collection[str] = ()
    ) -> None:
        super().__init__(functions, passed)
        self.left_out = left_out = detours(self._theirs, session.rules)
        self._theirs = {name: function for name, function in self._theirs.items() if name not in left_out}
        self._failing = [name for name in self._failing if name not in left_out]
        self._session, self._notes, self._waits = session, [*left_out.values(), *notes], session.waits
        self._painters: dict[tuple[Preferences, bool], GamePicture] = {}
        self._painter: GamePicture  # of the last frame
        session.functions = self._players()
        self._latest = ""  # news
        self._turns = Button(_("Turn by turn"), self._switch_turns, ("t",))
        labels = {
            "where": pgettext("a question to the game", "Where"),
            "landing": pgettext("a question to the game", "Landing"),
            "heights": pgettext("a question to the game", "Heights"),
            "gaps": pgettext("a question to the game", "Gaps"),
            "next": pgettext("a question to the game", "Next"),
            "score": pgettext("a question to the game", "Score"),
        }
        self._questions = [
            Button(labels[question], functools.partial(session.press, question), (key,))
            for key, question in QUESTIONS.items()
        ]
        self._build(*self._game_controls(), *self._clock_controls())

    @property
    def game(self) -> Game:
        return self._session.game

    def _players(self) -> dict[str, Function]:
        """The functions that the game runs on."""
        return self._theirs

    def _start(self) -> None:
        self._session.reset()

    def _game_controls(self) -> list[Control]:
        return [*pad(self._session.keys, self._session.press), self._turns, *self._questions]

    def _switch_turns(self) -> None:
        preferences.choose("turn_by_turn", not self._session.turn_by_turn)

    def _follow(self, chosen: Preferences) -> None:
        self._follow_turns(chosen)
        super()._follow(chosen)

    def _follow_turns(self, chosen: Preferences) -> None:
        session = self._session
        if session.turn_by_turn != chosen.turn_by_turn:
            session.press("turns")
            self._say()
        self._turns.pressed = session.turn_by_turn
        for question in self._questions:
            question.hidden = not session.turn_by_turn
        for control in self._for_clock:
            control.hidden = session.turn_by_turn
        for button in self._controls:
            if isinstance(button, Button) and button.place:
                button.axis = session.axis_of(button.place)

    def _news(self, changes: list[str]) -> list[str]:
        return [self._latest]

    def _clock_controls(self) -> list[Control]:
        session = self._session
        self._for_clock: list[Control] = [
            Button(_("Play / pause"), session.toggle, ("p",)),
            Menu(_("Speed"), lambda seconds: setattr(session, "speed", seconds), self._speeds, session.speed),
        ]
        return [*self._for_clock, Button(pgettext("a game", "Restart"), session.restart, restarts=True)]

    def _credits(self) -> str:
        rules = self._session.rules
        names = [name for name in IN_THE_GAME + rules.brings if name not in rules.unused]
        return strip(names, self._theirs, self._failing, self._notes)

    def _on_click(self, x: float, y: float) -> None:
        self._session.resume()

    def _on_return(self) -> None:
        self._session.resume()

    def _on_keyboard(self, typed: str) -> None:
        if self._session.key_for(typed):
            super()._on_keyboard(typed)

    def _on_tick(self) -> None:
        self._session.tick()

    def _on_stopped(self) -> None:
        self._session.pause()
        self._act()

    def _follow_session(self) -> None:
        session = self._session
        if self._fault:
            session.pause()
        if rows := session.take_cleared():
            self._gone = [(*GRID.corner(0, y), GRID.right - GRID.left, GRID.size) for y in rows]
        if not session.running:
            self._clock.stop()
            return
        self._clock.seconds = session.seconds
        if self._waits != session.waits:
            self._waits = session.waits
            self._clock.start()

    def _banner(self) -> Banner:
        return self._session.banner

    def _frame(self) -> tuple[Sketch, Sketch | None]:
        game = self.game
        if not self._fault and not (-5 < game.piece.x < 13 and -5 < game.piece.y < 22):
            self._stop_for(
                _("The piece has left the region: it is now `{piece}`. Nothing refused its last move.").format(
                    piece=game.piece
                )
            )
        self._follow_session()
        if (key := (self._preferences, bool(self._fault))) not in self._painters:
            theirs, rules = ({}, self._session.rules.sure) if self._fault else (self._theirs, self._session.rules)
            self._painters[key] = self._new_painter(theirs, rules)
        self._painter = self._painters[key]
        backdrop, front = self._painter.backdrop(game), self._painter.front(game)
        self._describe(front)
        return backdrop, front

    def _new_painter(self, theirs: Mapping[str, Function], rules: Rules) -> GamePicture:
        return GamePicture(theirs, self._palette, rules)

    def _describe(self, front: Sketch) -> None:
        """While the game runs its text stays the same, so a frame is still one message."""
        session = self._session
        self._latest = session.take_news()
        if self._latest and session.turn_by_turn:
            self._say(self._latest)
        if session.running:
            front.describe(_("The game is running. Pause it to read what it shows."))
        elif self._fault:
            front.describe(*words.of_array(self.game.board, session.name_of))
        else:
            front.describe(*session.commentary.of_everything())
