"""Makes report.html and the feedback pages."""

import base64
import hashlib
import itertools
import operator
import re
import statistics
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
from markupsafe import Markup, escape

from tetris_edu._checking.exercise import Exercise
from tetris_edu._exercises import EXERCISES
from tetris_edu._grading import format_2, points
from tetris_edu._grading.answers import steps_of
from tetris_edu._grading.gradebook import Gradebook
from tetris_edu._grading.roster import Roster
from tetris_edu._grading.students import Students
from tetris_edu._grading.summary import Row, Summary
from tetris_edu._grading.trials import MOST_BOXES, TRIALS
from tetris_edu._language import FOLDER, N_, _, sentences
from tetris_edu._language.pages import templates
from tetris_edu._notebooks.collection import Problem
from tetris_edu._text.markup import inline_html

_OWN = N_("The teacher's own exercises")
_LESSON_TITLES = (
    N_("Lesson 0: play"),
    N_("Lesson 1: region"),
    N_("Lesson 2: shapes"),
    N_("Lesson 3: drawing"),
    N_("Lesson 4: collision"),
    N_("Lesson 5: save and clear"),
    N_("Lesson 6: game over"),
    N_("Lesson 7: whole game"),
    N_("Lesson 8: modern rules"),
    N_("Lesson 9: bot"),
)
_SHORT_ANSWER = 2  # lines: so few that many students write the model answer unaided
_TAG = re.compile(
    r'<(/?)(div|p|pre|b|code|span|details|summary|img)(?: (?:style|class|src|width|alt|translate)="[^"<>]*")*>|<'
)


def contained(card: str) -> Markup:
    """A card comes from the Python that ran a student's code, which could have written anything.

    It is shown as text, unless it has only a card's tags and closes just those that it opens.
    """
    opened: list[str] = []
    for closes, name in _TAG.findall(card):
        if not name or (closes and (not opened or opened.pop() != name)):
            return escape(card)
        if not closes and name != "img":
            opened.append(name)
    return escape(card) if opened else Markup(card)


def _explained(problem: Problem) -> Markup:
    """With the file's path in bold."""
    return Markup("<b>{}</b>").format(problem.path).join(problem.reason.about("\0").split("\0"))


_TEMPLATES = templates(jinja2.PackageLoader(__package__), auto_reload=False, trim_blocks=True, lstrip_blocks=True)
_TEMPLATES.filters |= {
    "contained": contained,
    "markup": lambda text: Markup(inline_html(text)),
    "explained": _explained,
    "translated": _,
    "lesson": lambda number: _(_OWN) if number is None else _("Lesson {number}").format(number=number),
    "lesson_title": lambda number: _(_OWN if number is None else _LESSON_TITLES[number]),
}
_TEMPLATES.tests["has"] = operator.contains
_TEMPLATES.globals |= {
    "sentences": sentences,
    "trials": list(TRIALS),
    "rubric": points.RUBRIC,
    "rubric_out_of": points.OUT_OF,
    "most_boxes": MOST_BOXES,
}


class Report(NamedTuple):
    """What only the teacher sees."""

    title: str
    found: Students
    roster: Roster | None
    gradebook: Gradebook | None
    decisions: points.Decisions
    notes: list[str]  # on the gradebook
    warnings: list[str]


def compile_templates() -> None:
    for name in _TEMPLATES.list_templates(["html", "css"]):
        _TEMPLATES.get_template(name)


def _by_lesson(exercises: Iterable[Exercise]) -> dict[int | None, list[Exercise]]:
    return {lesson: list(group) for lesson, group in itertools.groupby(exercises, lambda exercise: exercise.lesson)}


def _of_student(template: str, summary: Summary, row: Row) -> Markup:
    values = {
        "lessons": _by_lesson(summary.exercises),
        "out_of": summary.out_of,
        "lesson_out_of": summary.lesson_out_of,
    }
    return Markup(_TEMPLATES.get_template(template).render(row=row, **values))


def feedback_body(summary: Summary, row: Row) -> Markup:
    """It is given nothing of anyone else's."""
    return _of_student("own_page.html", summary, row)


def feedback(title: str, bodies: list[Markup]) -> bytes:
    return _TEMPLATES.get_template("feedback.html").render(title=title, bodies=bodies).encode(errors="replace")


def _for_the_script(rows: list[Row], told: Report) -> dict[str, Any]:
    students = {
        row.number: {
            "task": row.closing.task.digest if row.closing else "",
            "work": row.work,
            "formerly": format_2.keys_of(row.student, row.closing.copies) if row.closing else {},
        }
        | row.keys._asdict()
        for row in rows
        if row.page or row.closing
    }
    questions = [[each.key for each in question.hand_ins] for question in told.found.questions]
    return {"students": students, "questions": questions, "decisions": told.decisions.facts()}


def _script() -> str:
    """report.js with what it imports, since the report is one file."""
    paths = FOLDER / "words.js", Path(__file__).parent / "templates/report.js"
    whole = "".join(path.read_text(encoding="utf-8") for path in paths)
    return re.sub(r"(?m)^import .*", "", whole) + "takeDecisions(document);\n"


def report(summary: Summary, told: Report) -> bytes:
    rows, counts = summary.rows, summary.points
    lessons = _by_lesson(summary.exercises)
    lines = {e.name: "\n".join(steps_of(e.solution)).count("\n") + 1 for e in summary.exercises}
    long = {name for name, count in lines.items() if count > _SHORT_ANSWER}
    copies = [(row, names) for row in rows if (names := [name for name, mark in row.marks.items() if mark.is_model])]
    script = _script()
    page = _TEMPLATES.get_template("report.html").render(
        **told._asdict(),
        for_the_script=_for_the_script(rows, told),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        questions=sorted({question for row in rows for question in row.writings}),
        summary=summary,
        rows=rows,
        lessons={number: lessons[number] for number in summary.lessons_begun},
        marked=sum(row.has_marks for row in rows),
        median=statistics.median([row.total for row in rows if row.total is not None] or [0]),
        hardest=sorted(
            (name for name in counts if counts[name][0]), key=lambda name: (-counts[name][0], counts[name][1])
        ),
        exercises=EXERCISES,
        long=long,
        copies=sorted(copies, key=lambda copy: -len(long.intersection(copy[1]))),
        sections=(_of_student("student.html", summary, row) for row in rows),
    )
    return page.encode(errors="replace")
