"""Makes report.html and the feedback pages."""

import base64
import hashlib
import itertools
import operator
import statistics
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from tetris_edu._base.course import LESSONS, OWN
from tetris_edu._base.markup import inline_html, to_html
from tetris_edu._checking.exercise import Exercise
from tetris_edu._exercises import EXERCISES
from tetris_edu._grading.cards import contained
from tetris_edu._grading.closing import drawing, rubric
from tetris_edu._grading.closing.sheet import Sheet
from tetris_edu._grading.closing.trials import TRIALS
from tetris_edu._grading.matching import Matching
from tetris_edu._grading.model_answers import steps_of
from tetris_edu._grading.records import Mark
from tetris_edu._grading.summary import Row, Summary
from tetris_edu._pictures.grid import ink_on

_OWN = "The teacher's own exercises"
_SHORT_ANSWER = 2  # lines: so few that many students write the model answer unaided

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters |= {
    "contained": contained,
    "markup": lambda text: Markup(inline_html(text)),
    "lesson": lambda number: _OWN if number == OWN else f"Lesson {number}",
    "lesson_title": lambda number: (
        _OWN if number == OWN else f"Lesson {number}: {LESSONS[number][3:].replace('_', ' ')}"
    ),
    "counted": lambda number, noun: f"{number} {noun}{'s' * (number != 1)}",
    "markup_blocks": lambda text: Markup(to_html(text)),
    "ink_on": ink_on,
    "rows_to_draw": drawing.rows_to_draw,
    "board_row": drawing.board_row,
    "spoken": drawing.spoken,
}
_TEMPLATES.tests["has"] = operator.contains
_TEMPLATES.globals |= {
    "shape_colors": drawing.COLORS,
    "trials": TRIALS,
    "rubric": rubric.RUBRIC,
    "rubric_out_of": rubric.OUT_OF,
}


def _made(template: str, **values: object) -> Iterator[bytes]:
    return (text.encode(errors="replace") for text in _TEMPLATES.get_template(template).generate(**values))


def _by_lesson(exercises: Iterable[Exercise]) -> dict[int, list[Exercise]]:
    return {lesson: list(group) for lesson, group in itertools.groupby(exercises, lambda exercise: exercise.lesson)}


def of_student(summary: Summary, row: Row, marks: dict[str, Mark], sheet: Sheet | None) -> tuple[bytes, bytes]:
    """Their own page, which is given nothing of anyone else's, and their part of the report."""
    values = {"row": row, "marks": marks, "lessons": _by_lesson(summary.exercises), "out_of": summary.out_of}
    values |= {"lesson_out_of": summary.lesson_out_of, "sheet": sheet}
    page = b"".join(_made("feedback.html", for_teacher=False, **values))
    return page, b"".join(_made("student.html", for_teacher=True, **values))


def report(
    summary: Summary,
    title: str,
    sections: Iterable[bytes],
    matching: Matching | None,
    of_gradebook: list[str],
    warnings: list[str],
    for_the_script: dict[str, Any],
) -> Iterator[bytes]:
    rows, points = summary.rows, summary.points
    lessons = _by_lesson(summary.exercises)
    begun = {number: lessons[number] for number in summary.lessons_begun}
    lines = {e.name: "\n".join(steps_of(e.solution)).count("\n") + 1 for e in summary.exercises}
    long = {name for name, count in lines.items() if count > _SHORT_ANSWER}
    copies = [(row, names) for row in rows if (names := [name for name, mark in row.marks.items() if mark.is_model])]
    totals = [row.total for row in rows if row.has_marks]
    failed = [name for name in points if points[name][0]]
    script = (Path(__file__).parent / "templates/points.js").read_text(encoding="utf-8") + "takePoints(document);\n"
    return _made(
        "report.html",
        points=for_the_script,
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        questions=sorted({question for row in rows for question in row.writings}),
        matching=matching,
        of_gradebook=of_gradebook,
        warnings=warnings,
        title=title,
        summary=summary,
        rows=rows,
        lessons=begun,
        marked=len(totals),
        median=statistics.median(totals or [0]),
        hardest=sorted(failed, key=lambda name: (-points[name][0], points[name][1])),
        exercises=EXERCISES,
        long=long,
        copies=sorted(copies, key=lambda copy: -len(long.intersection(copy[1]))),
        sections=(Markup(section.decode()) for section in sections),
    )
