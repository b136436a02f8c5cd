"""`tetris-edu grade`. Every command imports this file, so it loads the grader only when it runs."""

import argparse
import errno
import json
import math
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import TYPE_CHECKING

from tetris_edu._notebooks.handout import chosen_lessons

if TYPE_CHECKING:
    from tetris_edu._grading.jobs import ConfinedPython, Limits
    from tetris_edu._grading.results import Options, Results

Runners = Callable[[int, "Limits"], AbstractAsyncContextManager[Sequence["ConfinedPython"]]]
MOST_JOBS = 4  # by default. Each takes some 200 MB.
_MOST_LISTED = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.description = "Mark a class's hand-ins. Their code is run with no access to your files or the network."
    parser.add_argument("submissions", type=Path, metavar="SUBMISSIONS", help="a folder or a zip of the hand-ins")
    add = parser.add_argument
    add("--out", type=Path, required=True, metavar="FOLDER", help="for grades.csv, report.html and feedback/")
    add("--lessons", nargs="+", metavar="N", help="such as 4, or 1-3,5 (default: those that somebody has begun)")
    add("--exercises", type=Path, metavar="FILE.py", help="mark your own exercises too; alone, with --lessons none")
    add("--roster", type=Path, metavar="FILE", help="a class list or your gradebook's export; gives gradebook.csv")
    add("--column", metavar="TITLE", help="the roster's column for the total (default: Tetris total)")
    add("--points", type=Path, metavar="FILE", help="the points.json that the report saves; FOLDER keeps a copy")
    add("--seconds", type=float, default=15.0, help="for one answer (default: %(default)s)")
    add("--memory", type=int, default=500, metavar="MB", help="for one student's code (default: %(default)s)")
    add("--jobs", type=int, metavar="N", help=f"students marked at once (default: one a core, up to {MOST_JOBS})")


def run(options: argparse.Namespace, runners: Runners) -> int:
    import asyncio

    from tetris_edu._grading.jobs import CannotGrade

    try:
        asyncio.run(_grade(options, runners))
    except CannotGrade as error:
        print(f"tetris-edu: {error}", file=sys.stderr)
        return 1
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):  # which does not say what was being written
            why = f"the disk that holds {options.out} is full, so no results were changed. Make room there"
        else:
            why = f"cannot use {error.filename or options.out}: {error.strerror or error}"
        print(f"tetris-edu: {why}.", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\ntetris-edu: stopped before the end.", file=sys.stderr)
        return 130
    return 0


def _choices(options: argparse.Namespace) -> "Options":
    from tetris_edu._grading.jobs import CannotGrade
    from tetris_edu._grading.results import Options
    from tetris_edu._notebooks.entries import on_disk
    from tetris_edu._notebooks.exercise_file import ExerciseFile

    for name, least in (("seconds", 0.1), ("memory", 50), ("jobs", 1)):
        if (value := getattr(options, name)) is not None and not least <= value < math.inf:
            raise CannotGrade(f"--{name} must be a number from {least} up, and got {value}.")
    if options.column is not None and not options.roster:
        raise CannotGrade("--column names a column of the roster, so it needs --roster.")
    if not options.submissions.exists():
        raise CannotGrade(f"there is no folder or zip called {options.submissions}.")
    if options.roster and not options.roster.is_file():
        raise CannotGrade(f"there is no roster file called {options.roster}.")
    try:
        is_none = options.exercises and options.lessons == ["none"]
        lessons = [] if is_none else options.lessons and chosen_lessons(options.lessons)
        file = options.exercises and ExerciseFile.from_bytes(options.exercises.name, options.exercises.read_bytes())
    except ValueError as error:
        raise CannotGrade(error) from None
    return Options(lessons, file, options.roster and on_disk(options.roster), options.column)


async def _grade(options: argparse.Namespace, runners: Runners) -> None:
    from tetris_edu._backup.folder import Folder
    from tetris_edu._grading.jobs import CannotGrade, Limits
    from tetris_edu._grading.output import GRADEBOOK, GRADES, POINTS, REPORT, Output
    from tetris_edu._grading.points import Decisions
    from tetris_edu._grading.results import Results
    from tetris_edu._notebooks.entries import on_disk
    from tetris_edu._notebooks.files import Unreadable

    choices, out, decisions = _choices(options), options.out, Decisions()
    output = Output(out, options.submissions, [GRADES, REPORT, GRADEBOOK] if options.roster else [GRADES, REPORT])
    for path in filter(None, [(out / POINTS).exists() and out / POINTS, options.points]):
        try:
            decisions.add(path.read_bytes())
        except Unreadable as error:
            raise CannotGrade(error.about(str(path))) from None
    results = Results(on_disk(options.submissions.resolve()), choices, decisions, output.not_ours)
    count = min(options.jobs or min(os.cpu_count() or 1, MOST_JOBS), len(results.found.students))
    with output.replacing():
        async with runners(count, Limits(options.seconds, options.memory)) as started:
            await results.mark(started, _show_progress)
        for name, make in (files := results.files()).items():
            output.write(name, make())
        if options.points:  # it holds all that the folder's did, so nothing is lost
            Folder(out).write(POINTS, json.dumps(decisions.facts()).encode())
    _show_outcome(results, out, GRADEBOOK in files)


def _show_progress(done: int, total: int) -> None:
    if sys.stderr.isatty():
        print(f"\rMarked {done} of {total}", end="\n" * (done == total), file=sys.stderr, flush=True)
    elif done and 10 * done // total != 10 * (done - 1) // total:  # a log gets a line for each tenth
        print(f"Marked {done} of {total}", file=sys.stderr, flush=True)


def _show_some(heading: str, lines: list[str]) -> None:
    for line in lines[:_MOST_LISTED]:
        print(f"{heading}: {line}")
    if len(lines) > _MOST_LISTED:
        print(f"{heading}: {len(lines) - _MOST_LISTED} more, which the report lists.")


def _show_outcome(results: "Results", out: Path, has_gradebook: bool) -> None:
    from tetris_edu._grading.output import FEEDBACK, GRADEBOOK, GRADES, REPORT

    found, rows = results.found, results.summary.rows
    problems = [*found.strays, *(problem for row in rows for problem in row.problems)]
    _show_some("Not read", [problem.told() for problem in problems])
    _show_some("Check", [*found.doubts, *(f"{row.name}: {doubt}" for row in rows for doubt in row.student.doubts)])
    questions = [each for each in found.questions if not each.answer]
    _show_some("Not matched", [f"{each.hand_ins[0].called}: {each.why}" for each in questions])
    _show_some("Handed in nothing", [row.name for row in rows if row.state == "absent"])
    print(f"Report:   {out / REPORT}\nMarks:    {out / GRADES}\nFeedback: {out / FEEDBACK}")
    if has_gradebook:
        print(f"To import: {out / GRADEBOOK}", *results.notes, sep="\n  ")
    _show_some("Warning", results.warnings)
