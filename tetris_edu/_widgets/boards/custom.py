"""The game with a student's own choices."""

from collections.abc import Mapping, Sequence

from tetris_edu._course import Function
from tetris_edu._game import poster
from tetris_edu._game.choices import Choices
from tetris_edu._game.session import Session
from tetris_edu._language import N_, _, pgettext
from tetris_edu._pictures.grid import Palette
from tetris_edu._pictures.words import letter
from tetris_edu._text.markup import paragraphs
from tetris_edu._widgets.boards.game import GameBoard

OWN_COLORS = N_("This game's")  # in the menu of palettes


class CustomBoard(GameBoard):
    _usual_colors = OWN_COLORS
    _has_other_code = True

    def __init__(
        self,
        passing: Mapping[str, Function],
        choices: Choices,
        seed: int | None,
        notes: Sequence[str] = (),
        advice: str = "",
    ) -> None:
        self._choices = choices
        self._advice = advice or _("Change that code, and run its code box. Then run this box again.")
        session = Session(seed, None, choices.rules)
        session.name_of = lambda shape: (
            pgettext("a shape", "number {shape}").format(shape=shape) if shape in choices.shapes else letter(shape)
        )
        super().__init__(list(passing.values()), session, notes, passed=passing)

    @property
    def _palette(self) -> Palette:
        return self._choices.palette_with(self._preferences)

    def _say(self, *parts: str) -> None:
        super()._say(*parts or poster.sentences(self._choices))

    def _start(self) -> None:
        super()._start()
        self._say()

    def _stop_for(self, reason: str, culprit: str = "") -> None:
        """No check can say more: their answers pass, and their choices have none."""
        self._clock.stop()
        self._fault = paragraphs(reason, self._advice)
