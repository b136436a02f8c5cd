"""One run of the grader, with no disk and no process of its own. The command and the marking page both do this:

results = Results(hand_ins, choices, decisions)
await results.mark(runners)
files = results.files()
"""

import asyncio
import functools
import hashlib
import json
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from pathvalidate import sanitize_filename

from tetris_edu._backup import work_file
from tetris_edu._course import LESSONS, TASKS_FOLLOW
from tetris_edu._exercises import EXERCISES
from tetris_edu._exercises.teachers import BadExercise
from tetris_edu._grading import pages
from tetris_edu._grading.gradebook import Filled, Gradebook
from tetris_edu._grading.jobs import CannotGrade, ConfinedPython, Job, Mark, marks_of, told_by
from tetris_edu._grading.output import ALL_PAGES, CLOSING_TABLE, FEEDBACK, GRADEBOOK, GRADES, REPORT
from tetris_edu._grading.points import RUBRIC, Decisions, keys_of
from tetris_edu._grading.roster import Roster
from tetris_edu._grading.students import Students
from tetris_edu._grading.summary import Row, Summary, row_of
from tetris_edu._grading.tables import csv_bytes
from tetris_edu._grading.work import HandedIn
from tetris_edu._language import _, language, listed
from tetris_edu._notebooks import exercise_file
from tetris_edu._notebooks.entries import Entry
from tetris_edu._notebooks.files import Unreadable
from tetris_edu._text.markup import shorten
from tetris_edu._text.names import is_letter

Known = dict[str, dict[str, Mark]]  # the marks of jobs that have been run, by their digest


class Options(NamedTuple):
    lessons: Sequence[int] | None = None  # None for those that somebody has begun
    exercises: exercise_file.ExerciseFile | None = None  # the teacher's own
    roster: Entry | None = None
    column: str | None = None  # the roster's, for the total


class Results:
    def __init__(self, root: Entry, choices: Options, decisions: Decisions, not_ours: Iterable[str] = ()) -> None:
        """No feedback page gets one of the names in `not_ours`. Raises CannotGrade."""
        if not root.opens and ".ipynb" not in root.name.lower() and not root.name.lower().endswith(".py"):
            raise CannotGrade(_("{file} is not a folder, a .zip or a notebook.").format(file=root.name))
        self.title, self.decisions, self._choices = root.name, decisions, choices
        self._taken = {name.casefold() for name in not_ours}
        self._teachers_files: set[str] = set()
        lessons = range(len(LESSONS)) if choices.lessons is None else choices.lessons
        try:
            self._exercises = exercise_file.use(choices.exercises)
        except BadExercise as error:
            raise CannotGrade(error) from None
        self._exercises[:0] = [exercise for exercise in EXERCISES.values() if exercise.lesson in lessons]
        self._with_closing = TASKS_FOLLOW in lessons
        try:
            if root.opens:
                root.children()
        except Unreadable as error:
            raise CannotGrade(error.about(root.name)) from None
        try:
            self.roster = Roster(choices.roster) if choices.roster else None
            self.gradebook = Gradebook(self.roster, choices.column) if self.roster else None
            self.found = Students(root, self.roster, decisions.whose)
        except Unreadable as error:
            the_roster = _("the roster {name}").format(name=choices.roster and choices.roster.name)
            raise CannotGrade(error.about(the_roster)) from None
        if not any(student.hand_ins for student in self.found.students):
            why = _("{file} holds no hand-ins. It needs a folder or a zip for each student.")
            raise CannotGrade(why.format(file=root.name))
        if self.roster:
            self.found.doubts += self.roster.remarks

    async def mark(
        self,
        runners: Sequence[ConfinedPython],
        progress: Callable[[int, int], None] = lambda done, total: None,
        known: Known | None = None,
    ) -> None:
        """Each runner takes one student after another, so only so many students' files are in memory."""
        students, rows, setup = self.found.students, [], json.dumps([language(), self._choices.exercises])
        waiting, known = enumerate(students), {} if known is None else known

        async def mark_with(runner: ConfinedPython) -> None:
            for number, student in waiting:
                work = HandedIn(student, self._with_closing)
                job = work.job(self._exercises)
                if (digest := hashlib.sha256(json.dumps(job).encode()).hexdigest()) not in known:
                    known[digest] = await marks_of(job, runner, setup)
                self._teachers_files.update(path.rpartition("/")[2] for path in work.teachers)
                typed = ascii([sorted(orders[-1] for orders in work.code.values()), [t.digest for t in work.tasks]])
                of_work = work_file.digest(typed)
                rows.append(row_of(number, student, of_work, work, known[digest], self._exercises))
                progress(len(rows), len(students))

        progress(0, len(students))
        if self._choices.exercises and not known:  # it may need a package that only the teacher's computer has
            await told_by(runners[0], setup, Job({}, {}))
        tasks = [asyncio.ensure_future(mark_with(runner)) for runner in runners]
        try:
            await asyncio.gather(*tasks)
        finally:
            for task in tasks:
                task.cancel()
        rows.sort(key=lambda row: row.number)
        self.summary = Summary(rows, self._exercises, counts_all=self._choices.lessons is not None)
        works = [row.closing.task.digest if row.closing else row.work for row in rows]
        for row, keys in zip(rows, keys_of(students, works), strict=True):
            row.keys, row.page = keys, "" if row.student.is_in_doubt else self._page_for(row.name)
        self.decide(self.decisions)

    def decide(self, decisions: Decisions) -> None:
        """Take new points and comments. To change whose a hand-in is takes new Results."""
        self.decisions = decisions
        for row in self.summary.rows:
            row.given = decisions.of(row.keys)
        book = self.gradebook.filled(self.summary, decisions.destination) if self.gradebook else Filled(None, [], [])
        self._table, self.notes, self.warnings = book.table, book.notes, [*self._warnings(), *book.warnings]

    def own_decisions(self) -> Decisions:
        """Those that are about this class."""
        given = {key: row.given for row in self.summary.rows if row.given.when for key in row.keys.writes}
        asked = {each.key for question in self.found.questions for each in question.hand_ins}
        whose = {key: people for key, people in self.decisions.whose.items() if key in asked}
        return Decisions(given, whose, self.decisions.destination if given else "")

    def _warnings(self) -> Iterable[str]:
        """Of marks that may not be what the teacher meant."""
        summary, rows = self.summary, self.summary.rows

        def some(students: Iterable[Row]) -> str:
            return shorten(listed([row.name for row in students]), 300)

        if unanswered := [str(n) for n in summary.lesson_out_of if n not in summary.lessons_begun]:
            text = _("The total counts lessons that nobody answered: {lessons}. You can choose fewer.")
            yield text.format(lessons=listed(unanswered))
        marked = sum(row.has_marks for row in rows)
        few = [
            str(n) for n in summary.lesson_out_of if n in range(len(LESSONS)) and 0 < 4 * summary.begun_by[n] <= marked
        ]
        if few and self._choices.lessons is None:
            text = _("The total counts lessons that few students began: {lessons}. You can choose which count.")
            yield text.format(lessons=listed(few))
        if self._teachers_files and not self._choices.exercises:
            text = _("The exercises in {file} were not marked. To mark them, give your own copy of that file.")
            yield text.format(file=min(self._teachers_files))
        if unknown := some(row for row in rows if row.has_marks and row.total is None):
            text = _("These students have no total, because a file of theirs could not be read: {students}.")
            yield text.format(students=unknown)
        if changed := some(row for row in rows if row.has_new_task):
            text = _("These students' closing tasks have changed since you gave the points that count: {students}.")
            yield text.format(students=changed)
        if old := some(
            row for row in rows if row.given.comment and row.student.hand_ins and row.given.work != row.work
        ):
            text = _("These students' work has changed since you wrote the comment that is on their page: {students}.")
            yield text.format(students=old)

    def files(self) -> dict[str, Callable[[], bytes]]:
        """Each is made when it is called."""
        summary, rows = self.summary, self.summary.rows
        report = pages.Report(
            self.title, self.found, self.roster, self.gradebook, self.own_decisions(), self.notes, self.warnings
        )
        files: dict[str, Callable[[], bytes]] = {
            GRADES: lambda: csv_bytes(summary.table()),
            REPORT: lambda: pages.report(summary, report),
        }
        if table := self._table:
            files[GRADEBOOK] = lambda: csv_bytes(table)
        if closed := [[row.name, *row.given.points, row.given.total] for row in rows if row.closing]:
            files[CLOSING_TABLE] = lambda: csv_bytes(
                [["student", *(line.strip("`") for line in RUBRIC), "total"], *closed]
            )
        body = functools.cache(lambda number: pages.feedback_body(summary, rows[number]))
        files[ALL_PAGES] = lambda: pages.feedback(
            self.title, [body(row.number) for row in rows if row.page and row.student.hand_ins]
        )
        for row in (row for row in rows if row.page):
            files[row.page] = functools.partial(lambda row: pages.feedback(row.name, [body(row.number)]), row)
        return files

    def _page_for(self, student: str) -> str:
        """A file name that every system allows, and that is nobody else's even where capitals do not count."""
        stem = "".join(char if is_letter(char) or char in " -" else "_" for char in student)[:58]
        stem, number = sanitize_filename(stem.strip()) or "_", 1
        name = f"{FEEDBACK}/{stem}.html"
        while name.casefold() in self._taken:
            number += 1
            name = f"{FEEDBACK}/{stem} ({number}).html"
        self._taken.add(name.casefold())
        return name
