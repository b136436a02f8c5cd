"""One run of the grader, from the hand-ins to the results."""

import contextlib
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from tetris_edu._checking.exercise import Exercise
from tetris_edu._classroom import pages, processes
from tetris_edu._classroom.hand_in import HandIn
from tetris_edu._classroom.output import FEEDBACK, GRADES, REPORT, Output
from tetris_edu._classroom.pool import Pool
from tetris_edu._classroom.records import CannotGrade, Job, Limits, Mark
from tetris_edu._classroom.roster import Student, find_students
from tetris_edu._classroom.summary import Row, Summary, choices_in
from tetris_edu._work.collection import Problem
from tetris_edu._work.entries import on_disk
from tetris_edu._work.files import Unreadable


def grade(submissions: Path, out: Path, exercises: Sequence[Exercise], limits: Limits, jobs: int | None) -> None:
    if not submissions.exists():
        raise CannotGrade(f"there is no folder or zip called {submissions}.")
    with tempfile.TemporaryDirectory(prefix="tetris-edu-", ignore_cleanup_errors=True) as name:
        scratch = Path(name)
        output = Output(out, submissions, scratch / "results")
        root = on_disk(submissions.resolve())
        if not root.opens and ".ipynb" not in root.name.lower():
            raise CannotGrade(f"{submissions} is not a folder, a .zip or a notebook.")
        try:
            students, strays = find_students(root)
        except Unreadable as error:
            raise CannotGrade(f"{submissions} {error}.") from None
        if not students:
            raise CannotGrade(f"{submissions} holds no hand-ins. It needs a folder or a zip for each student.")
        output.claim()

        summary = Summary(exercises, strays)
        sections = [scratch / f"{number}.html" for number in range(len(students))]
        pool: Pool[tuple[Row, Job]] = Pool(jobs or processes.cores(), limits, scratch)
        with contextlib.closing(pool):
            _show_progress(0, len(students))
            for done, ((row, job), found) in enumerate(pool.marks(_jobs(students, exercises, output)), 1):
                if found is None:
                    row.problems.append(Problem(row.name, "could not be marked: the process marking it was ended"))
                marks = {e.name: Mark(e.name) for e in exercises} | {mark.exercise: mark for mark in found or []}
                row.choices = choices_in(job, marks.values())
                summary.add(row, marks.values())
                pages.write_student(summary, row, marks, output.staging / row.page, sections[row.number])
                _show_progress(done, len(students))
        summary.write_csv(output.staging / GRADES)
        pages.write_report(summary, root.name, sections, output.staging / REPORT)
        output.publish()
    _show_outcome(summary, out)


def _jobs(students: list[Student], exercises: Sequence[Exercise], out: Output) -> Iterator[tuple[tuple[Row, Job], Job]]:
    for number, student in enumerate(students):
        hand_in = HandIn(student)
        job = hand_in.job(exercises)
        yield (Row(number, student.name, out.page_for(student.name), hand_in.problems), job), job


def _show_progress(done: int, total: int) -> None:
    if sys.stderr.isatty():
        print(f"\rMarked {done} of {total}", end="\n" * (done == total), file=sys.stderr, flush=True)
    elif 10 * done // total != 10 * (done - 1) // total:  # a log gets a line for each tenth
        print(f"Marked {done} of {total}", file=sys.stderr, flush=True)


def _show_outcome(summary: Summary, out: Path) -> None:
    problems = [*summary.strays, *(problem for row in summary.rows for problem in row.problems)]
    for path, reason in problems[:10]:
        print(f"Not read: {path} {reason}.")
    if len(problems) > 10:
        print(f"Not read: {len(problems) - 10} more, which the report lists.")
    print(f"Report:   {out / REPORT}\nMarks:    {out / GRADES}\nFeedback: {out / FEEDBACK}")
