"""The options of `tetris-edu grade`. Every command imports this file, so it loads the grader only when it runs."""

import argparse
import math
import sys
from pathlib import Path

from tetris_edu._base.handout import chosen_lessons
from tetris_edu._grading.records import CannotGrade, Limits


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.description = "Mark a class's hand-ins. Their code is run, so grade only work that you trust."
    parser.add_argument("submissions", type=Path, metavar="SUBMISSIONS", help="a folder or a zip of the hand-ins")
    add = parser.add_argument
    add("--out", type=Path, required=True, metavar="FOLDER", help="for grades.csv, report.html and feedback/")
    add("--lessons", nargs="+", metavar="N", help="such as 4, or 1-3,5 (default: all)")
    add("--exercises", type=Path, metavar="FILE.py", help="mark your own exercises too; alone, with --lessons none")
    add("--roster", type=Path, metavar="FILE", help="a class list or your gradebook's export; gives gradebook.csv")
    add("--column", metavar="TITLE", help="the roster's column for the total (default: Tetris total)")
    add("--seconds", type=float, default=Limits.seconds, help="processor time for one answer (default: %(default)s)")
    add("--memory", type=int, default=Limits.megabytes, metavar="MB", help="for one answer (default: %(default)s)")
    add("--jobs", type=int, metavar="N", help="students marked at once (default: one for each core)")


def run(options: argparse.Namespace) -> int:
    try:
        from tetris_edu._grading.grading import grade
        from tetris_edu._grading.results import exercises_to_mark
        from tetris_edu._work.exercise_file import ExerciseFile

        for name, least in (("seconds", 0.1), ("memory", 50), ("jobs", 1)):
            if (value := getattr(options, name)) is not None and not least <= value < math.inf:
                raise CannotGrade(f"--{name} must be a number from {least} up, and got {value}.")
        try:
            lessons = [] if options.exercises and options.lessons == ["none"] else chosen_lessons(options.lessons)
            file = options.exercises and ExerciseFile.from_bytes(options.exercises.name, options.exercises.read_bytes())
        except ValueError as error:
            raise CannotGrade(error) from None
        exercises = exercises_to_mark(lessons, file)
        if options.column is not None and not options.roster:
            raise CannotGrade("--column names a column of the roster, so it needs --roster.")
        limits = Limits(options.seconds, options.memory)
        grade(options.submissions, options.out, exercises, limits, options.jobs, options.roster, options.column)
    except CannotGrade as error:
        print(f"tetris-edu: {error}", file=sys.stderr)
        return 1
    except OSError as error:
        print(f"tetris-edu: cannot use {error.filename or options.out}: {error.strerror or error}.", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\ntetris-edu: stopped before the end.", file=sys.stderr)
        return 130
    return 0
