"""The grader without its processes and its disk: hand-ins go in, jobs come out, and marks go in, files come out.

results = Results(root, exercises_to_mark(lessons, exercise_file))
for waiting, job in results.jobs():
    page, section = results.add(waiting, marks_of(job))      # in any order
files = results.files(sections)                              # those by the number of their row
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from tetris_edu._base.course import TASKS_FOLLOW
from tetris_edu._base.markup import listed
from tetris_edu._checking.exercise import Exercise
from tetris_edu._exercises import EXERCISES
from tetris_edu._exercises.own import BadExercise
from tetris_edu._grading import names, pages
from tetris_edu._grading.closing import rubric
from tetris_edu._grading.closing.notebook import Task
from tetris_edu._grading.closing.sheet import Sheet
from tetris_edu._grading.gradebook import Gradebook
from tetris_edu._grading.hand_in import HandIn, remarks_on
from tetris_edu._grading.matching import Matching
from tetris_edu._grading.records import CLOSING, FEEDBACK, GRADEBOOK, GRADES, REPORT, CannotGrade, Job, Mark
from tetris_edu._grading.roster import Roster
from tetris_edu._grading.spreadsheet import csv_bytes, read_workbook
from tetris_edu._grading.students import find_students
from tetris_edu._grading.summary import Row, Summary, choices_in
from tetris_edu._grading.writings import writings_in
from tetris_edu._work import exercise_file
from tetris_edu._work.collection import Problem
from tetris_edu._work.entries import Entry
from tetris_edu._work.files import Unreadable

_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.I)


class Waiting(NamedTuple):
    """A student whose job is being marked."""

    row: Row
    job: Job
    remarks: dict[tuple[str, str], str]
    closing: Task | None


def exercises_to_mark(lessons: Sequence[int], file: exercise_file.ExerciseFile | None = None) -> list[Exercise]:
    """Those of these lessons, and all that are in the teacher's file. From now on each job carries that file."""
    try:
        own = exercise_file.use(file)
    except BadExercise as error:
        raise CannotGrade(error) from None
    return [exercise for exercise in EXERCISES.values() if exercise.lesson in lessons] + own


class Results:
    def __init__(
        self,
        root: Entry,
        exercises: Sequence[Exercise],
        roster: Entry | None = None,
        column: str | None = None,
        not_ours: Iterable[str] = (),
    ) -> None:
        """`column` is the roster's column for the total. No feedback page gets one of the names in `not_ours`."""
        if not root.opens and ".ipynb" not in root.name.lower() and not root.name.lower().endswith(".py"):
            raise CannotGrade(f"{root.name} is not a folder, a .zip or a notebook.")
        try:
            self.students, strays, doubts = find_students(root)
        except Unreadable as error:
            raise CannotGrade(f"{root.name} {error}.") from None
        if not self.students:
            raise CannotGrade(f"{root.name} holds no hand-ins. It needs a folder or a zip for each student.")
        self._title, self._taken = root.name, {name.casefold() for name in not_ours}
        self.summary = Summary(exercises, strays, doubts)
        self.matching: Matching | None = None
        self._gradebook: Gradebook | None = None
        self.of_gradebook: list[str] = []  # what the teacher should know of it, once it is made
        self.warnings: list[str] = []  # of marks that may not be what the teacher meant, likewise
        self._own_names = {entry.path: student.name for student in self.students for entry in student.entries}
        if roster:
            try:
                known = [name for student in self.students for name in (student.called, *student.typed)]
                people = Roster(read_workbook(roster, known))
                self._gradebook = Gradebook(people, column)
                self.matching = Matching(people, self.students)
            except Unreadable as error:
                raise CannotGrade(f"the roster {roster.name} {error}.") from None
            self.students = self.matching.students
            self.summary.doubts += [f"The roster {roster.name} {remark}." for remark in people.remarks]

    def jobs(self) -> Iterator[tuple[Waiting, Job]]:
        """One student's files are read at a time."""
        lessons = {exercise.lesson for exercise in self.summary.exercises}
        for number, student in enumerate(self.students):
            hand_in = HandIn(student)
            row = Row(number, student, self._page_for(student.name), hand_in.problems, hand_in.misnamed)
            row.writings, closing = writings_in(hand_in, lessons), hand_in.closing if TASKS_FOLLOW in lessons else None
            job = hand_in.job(self.summary.exercises, closing)
            yield Waiting(row, job, hand_in.remarks(), closing), job

    def add(self, waiting: Waiting, found: list[Mark] | None) -> tuple[bytes, bytes]:
        """Gives their feedback page, and their section of the report. None means that the marking broke off."""
        row = waiting.row
        if found is None:
            row.problems.append(Problem(row.name, "could not be marked: the process marking it was ended"))
        marks = {e.name: Mark(e.name) for e in self.summary.exercises} | {mark.exercise: mark for mark in found or []}
        of_closing = marks.pop(CLOSING, None)
        own_name = min((self._own_names[entry.path] for entry in row.student.entries), default="")  # not the roster's
        sheet = Sheet(own_name, waiting.closing, of_closing) if waiting.closing else None
        row.closing = sheet.standing if sheet else None
        row.choices = choices_in(waiting.job, marks.values())
        row.remarks = remarks_on(marks.values(), waiting.remarks)
        self.summary.add(row, marks.values())
        return pages.of_student(self.summary, row, marks, sheet)

    def files(self, sections: Iterable[bytes]) -> dict[str, Iterable[bytes]]:
        """All but the feedback pages, each in pieces."""
        files: dict[str, Iterable[bytes]] = {GRADES: [csv_bytes(self.summary.table())]}
        if unanswered := [str(n) for n in self.summary.lesson_out_of if n not in self.summary.lessons_begun]:
            advice = "To leave them out, choose fewer lessons and grade again."
            self.warnings.append(f"The total counts lessons that nobody answered: {listed(unanswered)}. {advice}")
        if self._gradebook:
            table, self.of_gradebook, replaced = self._gradebook.filled(self.summary)
            self.warnings += replaced
            files[GRADEBOOK] = [csv_bytes(table)]
        rows = [row for row in self.summary.rows if row.closing]
        fillings = self._gradebook.fillings(self.summary, rubric.OUT_OF) if self._gradebook and rows else []
        points = rubric.for_the_script(rows, fillings)
        report = pages.report(
            self.summary, self._title, sections, self.matching, self.of_gradebook, self.warnings, points
        )
        return files | {REPORT: report}

    def _page_for(self, student: str) -> str:
        """A file name that every system allows, and that is nobody else's even where capitals do not count."""
        stem = "".join(char if names.is_letter(char) or char in " -" else "_" for char in student)[:58].strip() or "_"
        if _WINDOWS_DEVICE.fullmatch(stem):
            stem += "_"
        name, number = f"{FEEDBACK}/{stem}.html", 1
        while name.casefold() in self._taken:
            number += 1
            name = f"{FEEDBACK}/{stem} ({number}).html"
        self._taken.add(name.casefold())
        return name
