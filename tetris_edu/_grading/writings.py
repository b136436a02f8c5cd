"""Students' written answers to the lessons' exit questions, and their bug reports."""

import functools
import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from tetris_edu._course import LESSONS
from tetris_edu._exercises import lesson_with_most
from tetris_edu._language import N_, _, language, speaking
from tetris_edu._notebooks import format_1
from tetris_edu._notebooks.collection import Collection, Found
from tetris_edu._notebooks.copies import blank_lesson
from tetris_edu._notebooks.files import Cell, answer_in, cells_of
from tetris_edu._text.markup import shorten

MOST_SHOWN = 2000  # characters of one answer
# In Chinese the full stop follows the stars. Without one, the bold words are a part of their sentence.
_OPENING = re.compile(r"(?m)^(?:#+ .*|\*\*[^*\n]*\*\*(?:[。：]|(?!\S)))")
_KINDS = {
    "bug": N_("Lesson {number}: bug report"),
    "test": N_("Lesson {number}: test"),
    "exit": N_("Lesson {number}: exit question"),
}


class WrittenQuestion(NamedTuple):
    lesson: int
    kind: str
    text: str  # markup, in the teacher's language

    @property
    def title(self) -> str:
        return _(_KINDS[self.kind]).format(number=self.lesson)


@functools.cache
def _places(lesson: int, code: str) -> dict[str, tuple[WrittenQuestion, list[str]]]:
    """For each kind of writing in the lesson, its question, and its boxes as they are handed out in that language."""
    places: dict[str, tuple[WrittenQuestion, list[str]]] = {}
    above = ""
    with speaking(code):
        cells = cells_of(blank_lesson(lesson))
    for cell in cells:
        if cell.writing in _KINDS:
            question = WrittenQuestion(lesson, cell.writing, _question_in(above))
            places.setdefault(cell.writing, (question, []))[1].append(cell.source)
        elif not cell.is_code:
            above = cell.source
    return places


def _question_in(markdown: str) -> str:
    """The paragraph that follows the last heading or bold opening of a paragraph."""
    last = _OPENING.split(re.sub(r"(?s)<details>.*?</details>", "", markdown))[-1]
    paragraph = last.strip().partition("\n\n")[0]
    return " ".join(re.sub(r"\*+(?=\w)|(?<=\S)\*+|```\w*", "", paragraph).split())


def _lesson_of(found: Found) -> int | None:
    """The one with most exercises in it, whatever the file is called."""
    lesson = lesson_with_most(found.names)
    named = (number for number, name in enumerate(LESSONS) if name in found.entry.name.lower())
    return next(named, None) if lesson is None else lesson


def _answers(lesson: int, cells: list[Cell]) -> Iterator[tuple[WrittenQuestion, str]]:
    for kind, (question, blanks) in _places(lesson, language()).items():
        answers = (answer_in(cell.source, blanks) for cell in cells if cell.writing == kind)
        yield question, "\n".join(filter(None, answers))
    if lesson == format_1.REPORT_LESSON:
        question = WrittenQuestion(lesson, "bug", _(format_1.REPORT_QUESTION))
        yield from ((question, answer_in(format_1.report_in(cell), [])) for cell in cells)


def writings_in(work: Collection, lessons: Container[int | None]) -> dict[WrittenQuestion, str]:
    """Of several copies of a lesson, the latest that answers a question gives its answer."""
    written: dict[WrittenQuestion, str] = {}
    for found in sorted(work.notebooks.values(), key=lambda found: found.newness):
        if (lesson := _lesson_of(found)) is not None and lesson in lessons:
            written |= {asked: shorten(text, MOST_SHOWN) for asked, text in _answers(lesson, found.cells) if text}
    return dict(sorted(written.items()))
