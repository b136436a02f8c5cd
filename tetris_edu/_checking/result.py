"""What a check gives back."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from tetris_edu._checking.diagnoses.diagnosis import Diagnosis
from tetris_edu._checking.exercise import Exercise, Trial
from tetris_edu._checking.listing import Listing
from tetris_edu._checking.panels import Evidence
from tetris_edu._course import Function
from tetris_edu._text import markup

Status = Literal["passed", "wrong", "error", "timeout", "unattempted"]


class Tried(NamedTuple):
    """An answer that was run, and the trial that its card shows, if it failed."""

    exercise: Exercise
    answer: Function
    shown: Trial | None = None


@dataclass(frozen=True, repr=False)
class Result:
    """The verdict on an answer. Its public parts are passed, status, message, mistake and line."""

    status: Status
    title: str
    text: str
    diagnosis: Diagnosis | None = None
    evidence: Evidence | None = None
    folded: tuple[str, str] | None = None  # a summary, and the text that a click on it shows
    footer: str = ""
    buttons: str = ""  # HTML, which a live notebook shows instead of the footer
    listing: Listing | None = None
    tried: Tried | None = None

    @property
    def line(self) -> int | None:
        return self.listing.marked if self.listing else None

    @property
    def mistake(self) -> str | None:
        return self.diagnosis.id if self.diagnosis else None

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    @property
    def message(self) -> str:
        return markup.paragraphs(self.title, self.text)

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        shown = [part.text() for part in (self.listing, self.evidence) if part]
        return markup.paragraphs(self.message, *shown, self.footer)

    def _repr_html_(self) -> str:
        sign, color = {"passed": ("✓", markup.GOOD), "unattempted": ("…", markup.NEUTRAL)}.get(
            self.status, ("✗", markup.BAD)
        )
        listing, evidence = (part.html() if part else "" for part in (self.listing, self.evidence))
        shown = listing + self.buttons + evidence
        return markup.Note(f"{sign} {self.title}", self.text, color, self.folded, shown, self.footer)._repr_html_()
