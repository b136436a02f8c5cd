"""The game that has been built so far, with a switch to the game before this lesson and to the whole game."""

import functools
import html
from collections.abc import Mapping, Sequence
from typing import Literal

from tetris_edu._course import LESSON_OF, Function
from tetris_edu._game.choices import USUAL_TITLE, Choices
from tetris_edu._game.commentary import QUESTIONS
from tetris_edu._game.engine import given_seed
from tetris_edu._game.picture import GamePicture
from tetris_edu._game.rules import Rules
from tetris_edu._game.so_far.abilities import ABILITIES, LAST_LESSON, Built, has_begun, lacks, of_lesson, up_to
from tetris_edu._game.so_far.picture import PictureSoFar
from tetris_edu._game.so_far.session import SessionSoFar
from tetris_edu._language import N_, _, listed, ngettext, pgettext
from tetris_edu._notebooks.looks import Look
from tetris_edu._notebooks.saved import SavedAnswers
from tetris_edu._pictures import words
from tetris_edu._pictures.grid import Palette
from tetris_edu._pictures.preferences import Preferences
from tetris_edu._pictures.sketch import Sketch
from tetris_edu._running.answers import is_copy
from tetris_edu._running.linking import Program
from tetris_edu._text.markup import paragraphs, to_html
from tetris_edu._widgets.boards.custom import OWN_COLORS
from tetris_edu._widgets.boards.game import GameBoard
from tetris_edu._widgets.boards.live import strip
from tetris_edu._widgets.controls import Button, Control

View = Literal["before", "after", "whole"]
_HELP = N_("Beside this game, a switch shows it before and after the lesson, and a text says what it cannot do yet.")


class SoFarBoard(GameBoard):
    setup = GameBoard.setup._replace(story=300)
    _help = (_HELP, *GameBoard._help)
    _session: SessionSoFar

    def __init__(
        self,
        given: Mapping[str, Function],
        saved: SavedAnswers,
        lesson: int,
        finished: int,
        look: Look,
        faults: Sequence[str],
        seed: int | None,
    ) -> None:
        """Up to the lesson `finished`, the course's functions stand in. `faults` say what is wrong with their look."""
        theirs = saved.passing | dict(given)
        self._lesson, self._title, self._look_faults = lesson, look.title, faults
        self._why_missing = saved.notes(finished + 1)
        self._missing = [name for name in up_to(finished) if name not in theirs]
        self._built: dict[View, Built] = {
            "before": frozenset(up_to(lesson - 1)),
            "after": frozenset(name for name in up_to(lesson) if name in theirs or name in self._missing),
            "whole": frozenset(ABILITIES),
        }
        self._view: View = "after"
        self._announced: list[str] = []
        self._choices = Choices(look.title or USUAL_TITLE, look.colors)
        if look.colors:
            self._usual_colors = OWN_COLORS
        labels: dict[View, str] = {"after": pgettext("a game", "Now")}
        if lesson:
            labels = {
                "before": _("Before lesson {lesson}").format(lesson=lesson),
                "after": _("After lesson {lesson}").format(lesson=lesson),
            }
        labels["whole"] = _("Whole game")
        self._switch = {
            view: Button(label, functools.partial(self._switch_to, view), in_story=True, restarts=True)
            for view, label in labels.items()
        }
        session = SessionSoFar(given_seed(seed), self._choices.rules)
        session.change_to(self._built[self._view], {})
        super().__init__(list(theirs.values()), session, passed=saved.passing)

    @property
    def _palette(self) -> Palette:
        return self._choices.palette_with(self._preferences)

    def _players(self) -> dict[str, Function]:
        return {name: function for name, function in self._theirs.items() if name in self._built[self._view]}

    def _new_painter(self, theirs: Mapping[str, Function], rules: Rules) -> GamePicture:
        built = self._built[self._view]
        theirs = {name: function for name, function in theirs.items() if name in built}
        if self._view == "whole":
            return super()._new_painter(theirs, rules)
        return PictureSoFar(built, theirs, self._palette, rules)

    def _game_controls(self) -> list[Control]:
        return [*super()._game_controls(), *self._switch.values()]

    def _switch_to(self, view: View) -> None:
        self._view, self._announced = view, lacks(self._built[view])
        self._start()
        self._session.resume()

    def _start(self) -> None:
        self._session.change_to(self._built[self._view], self._players())
        self._painters.clear()
        self._follow(self._preferences)
        self._say()
        self.shown.story, self.shown.footer = self._story(), self._credits()
        super()._start()

    def _follow_turns(self, chosen: Preferences) -> None:
        """A control shows only if the game has a use for it."""
        session = self._session
        for control in self._controls:
            control.hidden = False
        super()._follow_turns(chosen)
        for control in self._controls:
            if isinstance(control, Button) and control.place:
                control.hidden = not session.offers(control.place)
            elif not session.has_piece:
                control.hidden = True
        for question, button in zip(QUESTIONS.values(), self._questions, strict=True):
            button.hidden = button.hidden or not session.offers(question)
        for menu in self._menus.values():
            menu.hidden = not has_begun(session.built, 3)
        for view, button in self._switch.items():
            button.hidden, button.pressed = False, view == self._view

    def _news(self, changes: list[str]) -> list[str]:
        announced, self._announced = self._announced, []
        return [*announced, *super()._news(changes)]

    def _describe(self, front: Sketch) -> None:
        super()._describe(front)
        if isinstance(self._painter, PictureSoFar) and not self._session.running and not self._fault:
            front.describe(*self._painter.sentences)
        if not self._session.has_piece:
            self._latest = ""
            self._say()

    def _credits(self) -> str:
        """Of the functions that have been built, and those of the course's that they call."""
        built, players = self._built[self._view], self._players()
        program = Program(players)
        for name in players:
            getattr(program, name)
        stood_in = {"draw_cell", "spawn"} - built
        names = [name for name in ABILITIES if name in built or name in program.linked - stood_in]
        return strip(names, players, self._failing, self._notes) if names else ""

    def _story(self) -> str:
        """HTML."""
        built = self._built[self._view]
        title = (
            f'<div class="title" translate="no"><code>{html.escape(self._title)}</code></div>' if self._title else ""
        )
        parts = {"amiss": list(self._look_faults), "gave": [], "lacks": lacks(built)}
        if self._view == "after":
            parts["gave"] = [_(ABILITIES[name].gave) for name in of_lesson(self._lesson) if self._has_earned(name)]
            if waiting := [name for name in of_lesson(self._lesson) if name not in built]:
                parts["lacks"].append(_("The game is waiting for your {names}.").format(names=_named(waiting)))
        told = "".join(
            f'<div class="{kind}">{to_html(paragraphs(*said))}</div>' for kind, said in parts.items() if said
        )
        return title + told + self._about_the_course(built)

    def _has_earned(self, name: str) -> bool:
        return name in self._theirs and name not in self._failing and not is_copy(self._theirs[name], name)

    def _about_the_course(self, built: Built) -> str:
        """HTML: which of its functions stand in, and behind a click, why."""
        missing = [name for name in self._missing if name in built]
        whole = [lesson for lesson in range(1, LAST_LESSON + 1) if set(of_lesson(lesson)) <= set(missing)]
        others = [name for name in missing if LESSON_OF[name] not in whole]
        said = []
        if self._view == "whole":
            said.append(_("This is the whole game. The course's functions do all that you have not built yet."))
        elif not lacks(built):
            said.append(_("The game has all its parts now."))
        if whole:
            none = ngettext(
                "You have no passing answers from lesson {lessons}, so this game uses the course's.",
                "You have no passing answers from lessons {lessons}, so this game uses the course's.",
                len(whole),
            )
            said.append(none.format(lessons=words.numbers(whole)))
        if others:
            said.append(_("You have no passing {names}, so this game uses the course's.").format(names=_named(others)))
        text = to_html(paragraphs(*said))
        if missing and self._why_missing:
            why = _("Why?")
            text += f"<details><summary>{why}</summary>{to_html(paragraphs(*self._why_missing))}</details>"
        return text


def _named(names: Sequence[str]) -> str:
    return listed([f"`{name}`" for name in names])
