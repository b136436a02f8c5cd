"""Runs one student's answers. A process of the command does this, or a worker of the site's marking page."""

import functools
from collections.abc import Callable
from itertools import islice

from tetris_edu._base.markup import shorten
from tetris_edu._checking.exercise import Exercise
from tetris_edu._checking.judge import judge, passes
from tetris_edu._exercises import EXERCISES
from tetris_edu._grading.closing.running import mark_closing
from tetris_edu._grading.decisions import with_result
from tetris_edu._grading.model_answers import steps_of
from tetris_edu._grading.records import CLOSING, NO_ANSWER, STARTED, Job, Limits, Mark
from tetris_edu._work import exercise_file
from tetris_edu._work.copies import blank_lesson
from tetris_edu._work.files import code_cells
from tetris_edu._work.reader import versions
from tetris_edu._work.statements import statements_in

_STEPS_TO_SPARE = 20_000  # for an answer whose failure would not count
_MOST_SHOWN = 6000  # characters of an answer


@functools.cache
def prepare(exercise: Exercise) -> None:
    """Work that every student's process would do, and can inherit: the cases, the lesson's cells, the lettering."""
    judge(exercise, lambda *arguments: None)._repr_html_()
    for cell in [] if exercise.is_own else code_cells(blank_lesson(exercise.lesson)):
        statements_in(cell)


def mark_all(job: Job, limits: Limits, tell: Callable[[Mark], None]) -> None:
    """Tell a mark for each version up to the first that passes, and a blank one when an exercise has no more."""
    exercise_file.use(job.exercise_file)
    is_fresh = True
    for name, paths in job.candidates.items():
        if name == CLOSING:
            mark_closing(job, limits, tell)
            is_fresh = False
            continue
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
