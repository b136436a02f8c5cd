"""The process that runs a student's code. It adds a line of JSON to a file as it starts and ends each answer."""

import ast
import contextlib
import functools
import gc
import json
import os
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

import psutil

from tetris_edu._base.markup import shorten
from tetris_edu._classroom import processes
from tetris_edu._classroom.nbgrader import GRADING_SEED
from tetris_edu._classroom.records import Job, Limits, Mark
from tetris_edu._exercises import EXERCISES
from tetris_edu._work.reader import Answers

JOB, MARKS, WORK = "job.json", "marks.jsonl", "work"
STARTED = "started"  # the status of a mark that is not finished
SEEDS = (GRADING_SEED, 0)  # new cases, and then the notebook's: what `check` calls wrong never earns a mark
_MOST_SHOWN = 6000  # characters of an answer


def _processor_clock() -> Callable[[], float]:
    """time.process_time, read at most once a millisecond: it is slow, and the checker asks at every line."""
    on_the_wall, due, reading = time.monotonic, 0.0, 0.0

    def clock() -> float:
        nonlocal due, reading
        if on_the_wall() >= due:
            due, reading = on_the_wall() + 0.001, time.process_time()
        return reading

    return clock


def steps_of(definition: str) -> list[str]:
    """A function's statements, less its docstring, comments and layout."""
    with contextlib.suppress(SyntaxError, ValueError):
        [function] = ast.parse(definition).body
        if isinstance(function, ast.FunctionDef):
            return [ast.unparse(step) for step in function.body[ast.get_docstring(function) is not None :]]
    return []


def _mark(name: str, path: str, answers: Answers, seconds: float, tell: Callable[[Mark], None]) -> Mark:
    if name not in answers:
        return Mark(name)
    exercise = EXERCISES[name]
    tell(mark := Mark(name, STARTED, path=path, source=shorten(answers.source(name), _MOST_SHOWN)))
    for seed in SEEDS:
        result = answers.check(exercise, seed, seconds).result
        if result.status == "unattempted":
            return Mark(name)
        if not result.passed:
            feedback = replace(result, folded=None, footer="")._repr_html_()
            return mark._replace(
                status=result.status, mistake=result.mistake or "", advice=result.advice, feedback=feedback
            )
    return mark._replace(status="passed", is_model=steps_of(answers.definition(name)) == steps_of(exercise.solution))


def _mark_all(job: Job, limits: Limits, tell: Callable[[Mark], None]) -> None:
    answers_in = functools.cache(lambda path: Answers(job.cells[path]))
    for number, (name, paths) in enumerate(job.candidates.items()):
        marks = (_mark(name, path, answers_in(path), limits.seconds, tell) for path in paths)
        mark = next((mark for mark in marks if mark.points is not None), Mark(name))
        if number and mark.points == 0:
            return  # an earlier answer may have spoilt this process, so a failure counts only in a fresh one
        tell(mark)


def main(folder: Path) -> NoReturn:
    gc.freeze()  # or the collector would make this process copy all the memory that it shares with its supervisor
    pid, leave = os.getpid(), os._exit

    def tell(mark: Mark) -> None:
        if os.getpid() != pid:  # the answer forked
            leave(0)
        with (folder / MARKS).open("a", encoding="ascii") as file:
            file.write(json.dumps(mark) + "\n")

    try:
        job, limits = json.loads((folder / JOB).read_bytes())
        os.chdir(folder / WORK)
        processes.confine(limits["megabytes"])
        # The checker's deadlines then count only this process's own work, so a busy machine causes no timeout.
        time.monotonic = _processor_clock()
        _mark_all(Job(*job), Limits(**limits), tell)
        if sys.platform != "linux":  # where nobody could tell afterwards whose they were
            processes.end_descendants(psutil.Process())
        leave(0)
    finally:
        leave(1)  # without waiting for the student's threads, or going back into a forked supervisor


if __name__ == "__main__":
    main(Path(sys.argv[1]))
