"""Makes the one run that a stepper shows."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from tetris_edu._checking.exercise import Case, Exercise, Trial
from tetris_edu._checking.judge import budget_for
from tetris_edu._checking.result import Tried
from tetris_edu._checking.trials import Runner, expectations, expected_on, filled_cells, model_steps
from tetris_edu._course import Function, course_tables
from tetris_edu._pictures.sketch import Sketch
from tetris_edu._running.recording import Recorder, Recording, record
from tetris_edu._running.snapshots import Copiers
from tetris_edu._running.watchdog import Budget

_ENOUGH_OF_A_LOOP = 20_000  # steps, of a call that the check has already seen not to finish
_STEPS_TO_CHOOSE, _SETTING_UP = 8000, 200  # in search of an instructive case: for all that are tried, and for each
_A_GOOD_LENGTH = 15  # steps


class Drawn(NamedTuple):
    """The snapshot of a canvas, which only ever gains commands."""

    canvas: Sketch
    commands: int


_COPIERS: Copiers = {Sketch: lambda canvas: Drawn(canvas, len(canvas.commands))}


class ShownRun(NamedTuple):
    name: str
    recording: Recording
    exercise: Exercise | None = None
    trial: Trial | None = None  # this very run, if the model answer has a result to compare it with
    check_failed: bool = False


def of_example(name: str, function: Function, arguments: Sequence[Any]) -> ShownRun:
    given = [_copy_of(argument) if isinstance(argument, Sketch) else argument for argument in arguments]
    return ShownRun(name, record(function, given, copiers=_COPIERS))


def _copy_of(canvas: Sketch) -> Sketch:
    copy = Sketch(canvas.width, canvas.height)
    copy.paste(canvas, 0, 0, None)
    return copy


@course_tables()
def of_case(name: str, exercise: Exercise, answer: Function, case: Case, budget: Budget | None = None) -> ShownRun:
    recorder = Recorder(answer, exercise.lesson, copiers=_COPIERS)
    got = Runner(exercise, answer, budget or budget_for(exercise), code_of=recorder.code_of)(case)
    recording, expected = recorder.close(got.value, got.fault, got.printed), expected_on(exercise, case)
    return ShownRun(name, recording, exercise, None if expected.fault else Trial(case, expected, got))


def of_check(tried: Tried) -> ShownRun:
    exercise, answer, shown = tried
    if shown is None:
        return of_case(exercise.name, exercise, answer, _instructive(exercise, answer))
    is_endless = shown.got.fault and shown.got.fault.timed_out
    budget = Budget(_ENOUGH_OF_A_LOOP + 3 * model_steps(exercise)) if is_endless else None
    return of_case(exercise.name, exercise, answer, shown.case, budget)._replace(check_failed=True)


@course_tables()
def _instructive(exercise: Exercise, answer: Function) -> Case:
    """The case that takes the most ways through the code; then one with something on its board, of a good length."""
    cases = [case for case, _ in expectations(exercise)]
    stride = 1 + sum(_SETTING_UP + expected.steps for _, expected in expectations(exercise)) // _STEPS_TO_CHOOSE

    def worth(case: Case) -> tuple[int, ...]:
        recorder = Recorder(answer, exercise.lesson, detail=False)
        got = Runner(exercise, answer, budget_for(exercise), code_of=recorder.code_of)(case)
        steps = recorder.close(None, None, "").steps
        ways = {(step.node, step.kind == "test" and step.result) for step in steps}
        is_trivial = all(type(value) is int and value in (0, 1) for value in case)
        return len(ways), filled_cells(case) > 0, not is_trivial, -abs(len(steps) - _A_GOOD_LENGTH), got.steps

    return max(cases[stride // 2 :: stride] or cases[-1:], key=worth)
