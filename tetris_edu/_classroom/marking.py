"""The process that runs a student's code. It adds a line of JSON to a file as it starts and ends each answer."""

import gc
import json
import os
import sys
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import NoReturn

import psutil

from tetris_edu._base.markup import shorten
from tetris_edu._checking.judge import passes
from tetris_edu._classroom import processes
from tetris_edu._classroom.decisions import with_result
from tetris_edu._classroom.model_answers import steps_of
from tetris_edu._classroom.records import NO_ANSWER, STARTED, Job, Limits, Mark
from tetris_edu._exercises import EXERCISES
from tetris_edu._work.reader import versions

JOB, MARKS, WORK = "job.json", "marks.jsonl", "work"
_STEPS_TO_SPARE = 20_000  # for an answer whose failure would not count
_MOST_SHOWN = 6000  # characters of an answer


def _mark_all(job: Job, limits: Limits, tell: Callable[[Mark], None]) -> None:
    """Tell a mark for each version up to the first that passes, and a blank one when an exercise has no more."""
    is_fresh = True
    for name, paths in job.candidates.items():
        exercise, failed = EXERCISES[name], job.failed.get(name, 0)
        notebooks = {path: job.cells[path] for path in paths}
        for version in islice(versions(exercise, notebooks, job.helpers), failed, None):
            tell(mark := Mark(name, STARTED, path=version.path, source=shorten(version.source, _MOST_SHOWN)))
            if is_fresh:
                result = version.judge(limits.seconds)
                mark = mark._replace(status="passed") if result.passed else with_result(mark, result)
            elif version.function and passes(exercise, version.function, limits.seconds, _STEPS_TO_SPARE):
                mark = mark._replace(status="passed")
            else:
                return  # an earlier answer may have spoilt this process, so a failure counts only in a fresh one
            is_fresh = False
            if mark.status == "passed":
                tell(mark._replace(is_model=steps_of(version.definition.source) == steps_of(exercise.solution)))
                break
            tell(mark if version.is_answer else mark._replace(status=NO_ANSWER))
        else:
            tell(Mark(name))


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
        _mark_all(Job(*job), Limits(**limits), tell)
        if sys.platform != "linux":  # where nobody could tell afterwards whose they were
            processes.end_descendants(psutil.Process())
        leave(0)
    finally:
        leave(1)  # without waiting for the student's threads, or going back into a forked supervisor


if __name__ == "__main__":
    main(Path(sys.argv[1]))
