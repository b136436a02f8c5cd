"""What a supervisor decides, as pure functions: when to end a student's process, and what its marks add up to.

Say that a student has two versions of `collides`, and a right `try_move`. The later `collides` calls `time.sleep(999)`.
The first process tells STARTED, and then `after_look` sees it use no processor time for too long. `settled` turns that
into a failure. `remaining` gives a second process the same job, less one version. That one passes both exercises, and
`counted` prefers a pass to a failure.
"""

import contextlib
import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from tetris_edu._checking.diagnoses.general import general
from tetris_edu._checking.result import Result
from tetris_edu._grading.records import NO_ANSWER, STARTED, Job, Limits, Mark

LOOK_EVERY = 0.1  # seconds
_SECONDS_TO_SPARE = 2  # so that the checker's own limit comes first, and names the line
_SECONDS_ASLEEP = 5
_SECONDS_TO_START = 60
_STATUSES = (STARTED, NO_ANSWER, "passed", "wrong", "error", "timeout", "unattempted")


class Look(NamedTuple):
    """A student's process, with all that it has started, at one moment."""

    written: int = 0  # bytes of marks
    seconds: float = 0  # of processor time
    memory: int = 0  # bytes


class Watch(NamedTuple):
    began: Look = Look()  # when it last wrote a mark
    last: Look = Look()
    looks: int = 0  # since it last wrote a mark
    idle: int = 0  # looks in a row at which it had done nothing
    ending: str = ""  # the id of the slip for which it must be ended


def after_look(watch: Watch, now: Look, limits: Limits) -> Watch:
    """Processor time counts, and time in which the process uses none: a busy machine adds to neither."""
    if now.written != watch.began.written:
        watch = Watch(began=now)
    watch = watch._replace(
        last=now, looks=watch.looks + 1, idle=0 if now.seconds != watch.last.seconds else watch.idle + 1
    )
    to_start = 0 if now.written else _SECONDS_TO_START
    if now.memory > limits.megabytes * 2**20:
        return watch._replace(ending="out_of_memory")
    if now.seconds - watch.began.seconds > limits.seconds + _SECONDS_TO_SPARE + to_start:
        return watch._replace(ending="long_step")
    if watch.idle * LOOK_EVERY > _SECONDS_ASLEEP + to_start or watch.looks * LOOK_EVERY > 20 * limits.seconds + 60:
        return watch._replace(ending="kept_waiting")
    return watch


def with_result(mark: Mark, result: Result) -> Mark:
    mark = mark._replace(status=result.status, feedback=replace(result, footer="")._repr_html_())
    if slip := result.diagnosis:
        return mark._replace(mistake=slip.id, title=slip.title, advice=slip.advice)
    return mark


def marks_in(lines: Iterable[str | bytes]) -> list[Mark]:
    """Every line that is a Mark. The student's code could have written anything there."""
    marks = []
    for line in lines:
        with contextlib.suppress(ValueError, TypeError, RecursionError):
            mark = Mark(*json.loads(line))
            if [*map(type, mark)] == [*map(type, Mark(""))] and mark.status in _STATUSES:
                marks.append(mark)
    return marks


def settled(job: Job, told: list[Mark], ending: str) -> list[Mark]:
    """The finished marks of one process. How it ended counts only against the first version that it ran."""
    told = [mark for mark in told if mark.exercise in job.candidates]
    name, slip = next(iter(job.candidates)), general(ending)
    finished = [mark for mark in told if mark.status != STARTED]
    if any(mark.exercise == name for mark in finished):
        return finished
    is_slow = ending in ("long_step", "kept_waiting")
    result = Result("timeout" if is_slow else "error", f"`{name}` did not finish.", slip.message, slip)
    if told:
        return [with_result(told[0]._replace(exercise=name), result)]
    return [with_result(Mark(name, path=job.candidates[name][0]), result), Mark(name)]  # it could not even be read


def remaining(job: Job, marks: list[Mark]) -> Job:
    done = {mark.exercise for mark in marks if mark.status in ("passed", "unattempted")}
    candidates = {name: paths for name, paths in job.candidates.items() if name not in done}
    return job._replace(candidates=candidates, failed=dict(Counter(mark.exercise for mark in marks)))


def counted(marks: list[Mark]) -> list[Mark]:
    """For each exercise that is written: the version that passed, or else the first that was tried."""
    best: dict[str, Mark] = {}
    for mark in marks:
        if mark.status == "passed" or (mark.status not in (NO_ANSWER, "unattempted") and mark.exercise not in best):
            best[mark.exercise] = mark
    return list(best.values())
