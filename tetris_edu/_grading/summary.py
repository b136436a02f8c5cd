"""What the class's marks add up to: who has what, and what to teach again."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tetris_edu._checking.exercise import Exercise
from tetris_edu._exercises import EXERCISES
from tetris_edu._grading.closing.sheet import Standing
from tetris_edu._grading.records import Job, Mark
from tetris_edu._grading.students import Student
from tetris_edu._grading.writings import Question
from tetris_edu._work.collection import Problem


class Choice(NamedTuple):
    """A lesson that a student handed in more than once."""

    lesson: int
    counted: dict[str, list[str]]  # the exercises taken from each notebook
    left: list[str]


@dataclass
class Row:
    """One student. Their code and pictures are on disk, so that a large class takes little memory."""

    number: int
    student: Student
    page: str
    problems: list[Problem]
    misnamed: dict[str, str]  # for an exercise, a function of theirs that has nearly its name
    remarks: list[str] = field(default_factory=list)  # on where their answers were, as markup
    choices: list[Choice] = field(default_factory=list)
    marks: dict[str, Mark] = field(default_factory=dict)
    writings: dict[Question, str] = field(default_factory=dict)
    closing: Standing | None = None

    @property
    def name(self) -> str:
        return self.student.name

    @property
    def state(self) -> Literal["marked", "blank", "unread", "absent", "unmatched"]:
        if not self.student.entries:
            return "unmatched" if self.student.may_be_unmatched else "absent"
        if (
            self.misnamed
            or self.closing
            or self.writings
            or any(mark.points is not None for mark in self.marks.values())
        ):
            return "marked"
        return "unread" if self.problems else "blank"

    @property
    def has_marks(self) -> bool:
        """Work that was never seen gets no 0."""
        return self.state in ("marked", "blank")

    @property
    def total(self) -> int:
        return sum(mark.points or 0 for name, mark in self.marks.items() if EXERCISES[name].core)

    def subtotal(self, lesson: int) -> int:
        core = [name for name in self.marks if EXERCISES[name].core and EXERCISES[name].lesson == lesson]
        return sum(self.marks[name].points or 0 for name in core)


@dataclass
class SharedSlip:
    title: str
    example: Mark
    example_by: Row
    students: dict[int, tuple[Row, str]] = field(default_factory=dict)  # each with an exercise that shows it
    exercises: set[str] = field(default_factory=set)


def choices_in(job: Job, marks: Iterable[Mark]) -> list[Choice]:
    counted: dict[int, dict[str, list[str]]] = {}
    offered: dict[int, dict[str, None]] = {}
    for mark in marks:
        exercise = EXERCISES[mark.exercise]
        # A teacher's exercises may be spread over several notebooks, which are then not several attempts.
        if mark.points is not None and (not exercise.is_own or len(job.candidates[mark.exercise]) > 1):
            lesson = exercise.lesson
            counted.setdefault(lesson, {}).setdefault(mark.path, []).append(mark.exercise)
            offered.setdefault(lesson, {}).update(dict.fromkeys(job.candidates[mark.exercise]))
    return [
        Choice(lesson, counted[lesson], [path for path in paths if path not in counted[lesson]])
        for lesson, paths in offered.items()
        if len(paths) > 1
    ]


class Summary:
    def __init__(self, exercises: Sequence[Exercise], strays: list[Problem], doubts: list[str]) -> None:
        self.exercises, self.strays, self.doubts = exercises, strays, doubts
        self.lesson_out_of = Counter(exercise.lesson for exercise in exercises if exercise.core)
        self.out_of = self.lesson_out_of.total()
        self.points: dict[str, Counter[int | None]] = {exercise.name: Counter() for exercise in exercises}
        self._rows: list[Row] = []
        self._slips: dict[tuple[str, str], SharedSlip] = {}

    def add(self, row: Row, marks: Iterable[Mark]) -> None:
        self._rows.append(row)
        for mark in marks:
            name = EXERCISES[mark.exercise].name
            row.marks[name] = Mark(name, mark.status, mark.mistake, is_model=mark.is_model)
            if mark.mistake:
                self._add_slip(row, mark)
        unwritten = {name for name, mark in row.marks.items() if mark.points is None}
        row.misnamed = {name: theirs for name, theirs in row.misnamed.items() if name in unwritten}
        for name, mark in row.marks.items() if row.has_marks else ():
            self.points[name][mark.points] += 1

    def _add_slip(self, row: Row, mark: Mark) -> None:
        is_general = all(slip.id != mark.mistake for slip in EXERCISES[mark.exercise].slips)
        key = ("" if is_general else mark.exercise, mark.mistake)  # a forgotten `return` is one slip, wherever it is
        slip = self._slips.setdefault(key, SharedSlip(mark.title, mark, row))
        slip.students.setdefault(row.number, (row, mark.exercise))
        slip.exercises.add(mark.exercise)
        if row.number < slip.example_by.number:  # so that the report does not depend on who was marked first
            slip.example, slip.example_by = mark, row

    @property
    def rows(self) -> list[Row]:
        return sorted(self._rows, key=lambda row: row.number)

    @property
    def lessons_begun(self) -> list[int]:
        """Those that anybody has answered, and the teacher's own exercises, which were asked for by name."""
        return sorted({e.lesson for e in self.exercises if e.is_own or self.points[e.name].keys() - {None}})

    @property
    def slips(self) -> list[SharedSlip]:
        """The commonest first, and then in the order of the course."""
        order = list(EXERCISES).index
        return sorted(self._slips.values(), key=lambda s: (-len(s.students), min(map(order, s.exercises)), s.title))

    def table(self) -> Iterator[list[object]]:
        """For grades.csv."""
        titles = [f"{name}()" if name in ("student", "total") else name for name in self.points]  # a teacher's may be
        yield ["student", *titles, "total"]
        for row in self.rows:
            yield [row.name, *(row.marks[name].points for name in self.points), row.total if row.has_marks else None]
