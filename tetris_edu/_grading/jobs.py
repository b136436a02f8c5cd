"""One student's work on its way through a confined Python, and the marks that come back.

Say that a student has a box with `9**9**9`, two versions of `collides`, and a right `try_move`. The first run tells
that it begins that line, and is ended there. The second leaves the line out, finds the later `collides` wrong, and the
earlier one too. But the later one may have spoilt that Python, so only a third, fresh one says why the earlier fails.
"""

import contextlib
import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol

from tetris_edu._checking.diagnoses.general import general
from tetris_edu._checking.result import Result
from tetris_edu._language import _
from tetris_edu._notebooks.reader import MOST_VERSIONS
from tetris_edu._running.watchdog import SECONDS

# The closing task travels as one more exercise. Its trials and its boxes' outputs are marks called "closing task: ...".
CLOSING = "closing task"
# More statuses of a Mark, which never leave this file.
LINE = "line"  # a statement of a box begins. Its source is the mark's.
STARTED = "started"  # a version's check begins
NO_ANSWER = "no answer"  # what looked like a version is none
_STATUSES = (LINE, STARTED, NO_ANSWER, "passed", "wrong", "error", "timeout", "unattempted")
_MOST_LEFT_OUT = 5


class CannotGrade(Exception):
    """Why the whole run stops, in one line for the teacher."""


@dataclass(frozen=True)
class Limits:
    seconds: float = SECONDS  # for one answer, as in a notebook. Its steps run out long before.
    megabytes: int = 500


class Job(NamedTuple):
    """It travels as JSON."""

    code: dict[str, list[list[str]]]  # of each notebook, by its path
    candidates: dict[str, list[str]]  # for each exercise, the notebooks that may answer it, latest first
    helpers: dict[str, str] = {}  # their .py files
    files: dict[str, str] = {}  # their other files, in Base64
    tasks: dict[str, list[list[str]]] = {}  # each copy of the closing task: its code before their own change, and after
    failed: dict[str, int] = {}  # how many of an exercise's versions are known to fail
    left_out: list[str] = []  # statements that have ended a Python


class Mark(NamedTuple):
    exercise: str
    status: str = "unattempted"  # as a Result's
    mistake: str = ""
    title: str = ""  # of that mistake
    advice: str = ""  # for anybody who makes it, as markup
    path: str = ""  # of the notebook that counted
    source: str = ""
    feedback: str = ""  # HTML
    is_model: bool = False

    @property
    def points(self) -> int | None:
        return None if self.status == "unattempted" else int(self.status == "passed")

    def with_result(self, result: Result) -> "Mark":
        mark = self._replace(status=result.status, feedback=replace(result, footer="")._repr_html_())
        if slip := result.diagnosis:
            return mark._replace(mistake=slip.id, title=slip.title, advice=slip.advice)
        return mark


class ConfinedPython(Protocol):
    async def run(self, setup: str, job: str) -> str:
        """In a fresh Python, `answers.prepare(setup)` and then `answers.mark(job)`.

        Gives JSON: the lines that were told, and "", or the slip for which that Python ended, or "refused".
        """


async def told_by(runner: ConfinedPython, setup: str, job: Job) -> tuple[list[Mark], str]:
    lines, ending = json.loads(await runner.run(setup, json.dumps(job)))
    if ending == "refused":  # no student's code has run
        raise CannotGrade(" ".join(lines))
    return [mark for mark in marks_in(lines) if mark.exercise.partition(":")[0] in job.candidates], ending


async def marks_of(job: Job, runner: ConfinedPython, setup: str) -> dict[str, Mark]:
    """For each exercise that is written: the version that passed, or else the first that was tried."""
    marks: list[Mark] = []
    while (left := _remaining(job, marks)).candidates:
        told, ending = await told_by(runner, setup, left)
        if told and told[-1].status == LINE and len(job.left_out) < _MOST_LEFT_OUT:
            job = job._replace(left_out=[*job.left_out, told[-1].source])
            marks += _finished(told)
        else:
            marks += _settled(left, told, ending or "ended_python")
    best: dict[str, Mark] = {}
    for mark in marks:
        if mark.status == "passed" or (mark.status not in (NO_ANSWER, "unattempted") and mark.exercise not in best):
            best[mark.exercise] = mark
    return best


def marks_in(lines: Iterable[str]) -> list[Mark]:
    """Every line that is a Mark. The student's code could have written anything."""
    marks = []
    for line in lines:
        with contextlib.suppress(ValueError, TypeError, RecursionError):
            mark = Mark(*json.loads(line))
            if [*map(type, mark)] == [*map(type, Mark(""))] and mark.status in _STATUSES:
                marks.append(mark)
    return marks


def _finished(told: list[Mark]) -> list[Mark]:
    return [mark for mark in told if mark.status not in (LINE, STARTED)]


def _settled(job: Job, told: list[Mark], ending: str) -> list[Mark]:
    """How a Python ended counts only against the first version that it ran."""
    name, slip = next(iter(job.candidates)), general(ending)
    if any(mark.exercise == name for mark in _finished(told)):
        return _finished(told)
    title = _("`{name}` did not finish.").format(name=name)
    result = Result("timeout" if ending == "long_step" else "error", title, slip.message, slip)
    if started := [mark for mark in told if mark.status == STARTED]:
        return [started[0]._replace(exercise=name).with_result(result)]
    return [Mark(name, path=job.candidates[name][0]).with_result(result), Mark(name)]  # it could not even be read


def _remaining(job: Job, marks: list[Mark]) -> Job:
    failed = Counter(mark.exercise for mark in marks)
    done = {mark.exercise for mark in marks if mark.status in ("passed", "unattempted") or mark.exercise == CLOSING}
    todo = {name: paths for name, paths in job.candidates.items() if name not in done and failed[name] < MOST_VERSIONS}
    return job._replace(candidates=todo, failed=dict(failed))
