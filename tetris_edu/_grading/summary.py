"""What the class's marks add up to: which lessons count, who has what, and what to teach again."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tetris_edu._checking.exercise import Exercise
from tetris_edu._exercises import EXERCISES
from tetris_edu._grading.closing import Task
from tetris_edu._grading.jobs import CLOSING, Mark
from tetris_edu._grading.points import Given, Keys
from tetris_edu._grading.students import Student
from tetris_edu._grading.trials import TRIAL_IDS
from tetris_edu._grading.work import HandedIn, lesson_named
from tetris_edu._grading.writings import WrittenQuestion, writings_in
from tetris_edu._notebooks.collection import Problem


class Choice(NamedTuple):
    """A lesson that a student handed in more than once."""

    lesson: int | None
    counted: dict[str, list[str]]  # the exercises taken from each notebook
    left: list[str]


class Closing(NamedTuple):
    task: Task  # the copy that counts
    copies: list[Task]
    ran: bool
    trials: list[Mark]  # in the order of TRIALS
    outputs: dict[int, str]  # HTML, by the number of a code cell


@dataclass
class Row:
    """One student."""

    number: int
    student: Student
    work: str  # a digest of it
    marks: dict[str, Mark]
    problems: list[Problem]
    unknown: set[int | None]  # lessons whose marks a file that could not be read may change
    unread_lessons: set[int | None]  # after which such a file is named
    misnamed: dict[str, str]  # for an exercise, a function of theirs that has nearly its name
    remarks: list[str]  # on where their answers were, as markup
    after_solution: list[str]  # exercises that passed after the solution was seen, by their own record
    choices: list[Choice]
    writings: dict[WrittenQuestion, str]
    closing: Closing | None
    page: str = ""  # the name of their feedback page, if they have one
    keys: Keys = Keys([], [])
    given: Given = Given()

    @property
    def name(self) -> str:
        return self.student.name

    @property
    def state(self) -> Literal["marked", "blank", "unread", "absent", "unmatched"]:
        if not self.student.hand_ins:
            return "unmatched" if self.student.is_in_doubt else "absent"
        if self.misnamed or self.closing or self.writings or any(m.points is not None for m in self.marks.values()):
            return "marked"
        return "unread" if self.problems else "blank"

    @property
    def has_marks(self) -> bool:
        """Work that was never seen gets no 0."""
        return self.state in ("marked", "blank")

    @property
    def total(self) -> int | None:
        lessons = {EXERCISES[name].lesson for name in self.marks}
        return self._right(lessons) if self.has_marks and not self.unknown & lessons else None

    def subtotal(self, lesson: int | None) -> int | None:
        return self._right({lesson}) if self.has_marks and lesson not in self.unknown else None

    def _right(self, lessons: set[int | None]) -> int:
        core = (name for name in self.marks if EXERCISES[name].core and EXERCISES[name].lesson in lessons)
        return sum(self.marks[name].points or 0 for name in core)

    @property
    def has_new_task(self) -> bool:
        """Has their closing task changed since it got its points?"""
        return bool(self.closing and self.given.task and self.given.task != self.closing.task.digest)


def row_of(
    number: int, student: Student, digest: str, work: HandedIn, found: dict[str, Mark], exercises: Sequence[Exercise]
) -> Row:
    marks = {exercise.name: found.get(exercise.name, Mark(exercise.name)) for exercise in exercises}
    written = [mark for mark in marks.values() if mark.points is not None]
    return Row(
        number,
        student,
        digest,
        marks,
        work.problems,
        work.unknown_lessons(written, exercises),
        {lesson_named(entry.path) for entry in work.unread},
        {name: theirs for name, theirs in work.misnamed.items() if name in marks and marks[name].points is None},
        work.remarks_on(written),
        [m.exercise for m in written if m.points and any(r.help == "solution" for r in work.records_of(m.exercise))],
        _choices(work, written),
        writings_in(work, {exercise.lesson for exercise in exercises}),
        _closing(work.tasks, found) if work.tasks else None,
    )


def _choices(work: HandedIn, marks: list[Mark]) -> list[Choice]:
    counted: dict[int | None, dict[str, list[str]]] = {}
    offered: dict[int | None, dict[str, None]] = {}
    for mark in marks:
        exercise = EXERCISES[mark.exercise]
        # A teacher's exercises may be spread over several notebooks, which are then not several attempts.
        if len(paths := work.attempts_at(exercise)) > 1 or exercise.lesson is not None:
            counted.setdefault(exercise.lesson, {}).setdefault(mark.path, []).append(mark.exercise)
            offered.setdefault(exercise.lesson, {}).update(dict.fromkeys(paths))
    return [
        Choice(lesson, counted[lesson], [path for path in paths if path not in counted[lesson]])
        for lesson, paths in offered.items()
        if len(paths) > 1
    ]


def _closing(copies: list[Task], found: dict[str, Mark]) -> Closing:
    whole = found.get(CLOSING, Mark(CLOSING))
    task = next((task for task in copies if task.path == whole.path), copies[0])
    if whole.status != "passed":
        return Closing(task, copies, False, [Mark(id, "error") for id in TRIAL_IDS], {})
    trials = [found.get(id, Mark(id)) for id in TRIAL_IDS]
    cells = {box.cell: found.get(f"{CLOSING}: {box.cell}") for box in task.boxes if box.cell is not None}
    return Closing(task, copies, True, trials, {cell: mark.feedback for cell, mark in cells.items() if mark})


@dataclass
class SharedSlip:
    title: str
    example: Mark
    students: dict[int, tuple[Row, str]] = field(default_factory=dict)  # each with an exercise that shows it
    exercises: set[str] = field(default_factory=set)


class Summary:
    def __init__(self, rows: list[Row], exercises: Sequence[Exercise], counts_all: bool) -> None:
        """Unless all of the exercises count, a lesson does only if somebody has begun it."""
        self.rows = rows
        self.begun_by: Counter[int | None] = Counter()
        for row in rows:
            names = {name for name, mark in row.marks.items() if mark.points is not None} | row.misnamed.keys()
            self.begun_by.update({EXERCISES[name].lesson for name in names} | (row.unknown & row.unread_lessons))
        begun = [exercise for exercise in exercises if exercise.lesson is None or self.begun_by[exercise.lesson]]
        has_work = begun or any(row.closing for row in rows)
        self.exercises = exercises if counts_all or not has_work else begun
        self.lessons_begun = list(dict.fromkeys(exercise.lesson for exercise in begun))
        self.lesson_out_of = Counter(exercise.lesson for exercise in self.exercises if exercise.core)
        self.out_of = self.lesson_out_of.total()
        for row in rows:
            row.marks = {exercise.name: row.marks[exercise.name] for exercise in self.exercises}
        marked = [row for row in rows if row.has_marks]
        self.points = {each.name: Counter(row.marks[each.name].points for row in marked) for each in self.exercises}

    @property
    def slips(self) -> list[SharedSlip]:
        """The commonest first, and then in the course's order. A forgotten `return` is one slip, wherever it is."""
        slips: dict[tuple[str, str], SharedSlip] = {}
        for row, mark in [(each, mark) for each in self.rows for mark in each.marks.values() if mark.mistake]:
            is_general = all(slip.id != mark.mistake for slip in EXERCISES[mark.exercise].slips)
            slip = slips.setdefault(("" if is_general else mark.exercise, mark.mistake), SharedSlip(mark.title, mark))
            slip.students.setdefault(row.number, (row, mark.exercise))
            slip.exercises.add(mark.exercise)
        order = list(EXERCISES).index
        return sorted(slips.values(), key=lambda s: (-len(s.students), min(map(order, s.exercises)), s.title))

    def table(self) -> Iterator[list[object]]:
        """For grades.csv."""
        titles = [f"{name}()" if name in ("student", "total") else name for name in self.points]  # a teacher's may be
        yield ["student", *titles, "total"]
        for row in self.rows:
            yield [row.name, *(mark.points for mark in row.marks.values()), row.total]
