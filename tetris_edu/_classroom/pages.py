"""Makes report.html and the feedback pages."""

import itertools
import statistics
from collections.abc import Iterable, Iterator

import jinja2
from markupsafe import Markup

from tetris_edu._base.course import LESSONS
from tetris_edu._base.markup import inline_html
from tetris_edu._checking.exercise import Exercise
from tetris_edu._classroom.matching import Matching
from tetris_edu._classroom.model_answers import steps_of
from tetris_edu._classroom.records import Mark
from tetris_edu._classroom.summary import Row, Summary
from tetris_edu._exercises import EXERCISES

_SHORT_ANSWER = 2  # lines: so few that many students write the model answer unaided

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters |= {
    "markup": lambda text: Markup(inline_html(text)),
    "lesson_name": lambda number: LESSONS[number][3:].replace("_", " "),
    "counted": lambda number, noun: f"{number} {noun}{'s' * (number != 1)}",
}


def _made(template: str, **values: object) -> Iterator[bytes]:
    return (text.encode(errors="replace") for text in _TEMPLATES.get_template(template).generate(**values))


def _by_lesson(exercises: Iterable[Exercise]) -> dict[int, list[Exercise]]:
    return {lesson: list(group) for lesson, group in itertools.groupby(exercises, lambda exercise: exercise.lesson)}


def of_student(summary: Summary, row: Row, marks: dict[str, Mark]) -> tuple[bytes, bytes]:
    """Their own page, which is given nothing of anyone else's, and their part of the report."""
    values = {"row": row, "marks": marks, "lessons": _by_lesson(summary.exercises), "out_of": summary.out_of}
    values["lesson_out_of"] = summary.lesson_out_of
    page = b"".join(_made("feedback.html", for_teacher=False, **values))
    return page, b"".join(_made("student.html", for_teacher=True, **values))


def report(
    summary: Summary, title: str, sections: Iterable[bytes], matching: Matching | None, of_gradebook: list[str]
) -> Iterator[bytes]:
    rows, points = summary.rows, summary.points
    lessons = _by_lesson(summary.exercises)
    begun = {number: lessons[number] for number in summary.lessons_begun}
    lines = {e.name: "\n".join(steps_of(e.solution)).count("\n") + 1 for e in summary.exercises}
    long = {name for name, count in lines.items() if count > _SHORT_ANSWER}
    copies = [(row, names) for row in rows if (names := [name for name, mark in row.marks.items() if mark.is_model])]
    totals = [row.total for row in rows if row.has_marks]
    failed = [name for name in points if points[name][0]]
    return _made(
        "report.html",
        matching=matching,
        of_gradebook=of_gradebook,
        title=title,
        summary=summary,
        rows=rows,
        lessons=begun,
        not_begun=[number for number in lessons if number not in begun],
        marked=len(totals),
        median=statistics.median(totals or [0]),
        hardest=sorted(failed, key=lambda name: (-points[name][0], points[name][1])),
        exercises=EXERCISES,
        long=long,
        copies=sorted(copies, key=lambda copy: -len(long.intersection(copy[1]))),
        sections=(Markup(section.decode()) for section in sections),
    )
