"""Decides whether an answer passes, and if not, which slip it shows."""

import inspect
import math
import time

from tetris_edu._base.course import Function
from tetris_edu._base.markup import block, paragraphs
from tetris_edu._checking.diagnoses import results as general
from tetris_edu._checking.diagnoses.errors import from_fault
from tetris_edu._checking.diagnoses.repairs import from_repair
from tetris_edu._checking.diagnoses.results import Diagnosis
from tetris_edu._checking.diagnoses.source import from_source, from_structure, has_more_than_raise, has_while
from tetris_edu._checking.evidence import evidence, told
from tetris_edu._checking.exercise import Exercise, Trial
from tetris_edu._checking.result import Result, Status
from tetris_edu._checking.trials import Runner, expectations, shrunk
from tetris_edu._student_code.running import capped
from tetris_edu._student_code.values import BadResult
from tetris_edu._student_code.watchdog import Borrowed

SECONDS = 1.2  # for all the cases together; the model answers take a few hundredths
_SECONDS_TO_EXPLAIN = 0.3
_STEPS_OF_A_LOOP = 1500  # once an answer has timed out, a call this long counts as endless
_CASES_AFTER_A_LOOP = 16


def judge(exercise: Exercise, answer: Function, seed: int = 0, seconds: float = SECONDS) -> Result:
    name = exercise.name
    if answer is exercise.model:
        return _borrowed(exercise)
    if named := general.from_signature(exercise, answer):
        return Result("error", f"`{name}` cannot be called yet.", named.message, named.id, advice=named.message)
    cases = expectations(exercise, seed)
    run = Runner(exercise, answer, seconds)
    trials: list[Trial] = []
    for case, expected in cases:
        trials.append(trial := Trial(case, expected, run(case)))
        error = trial.got.fault and trial.got.fault.error
        if isinstance(error, Borrowed):
            return _borrowed(exercise)
        if isinstance(error, NotImplementedError) and len(trials) == 1 and not has_more_than_raise(answer):
            return unattempted(exercise)
        if trial.got.fault and trial.got.fault.timed_out:
            break
    failures = [trial for trial in trials if trial.failed]
    if not failures:
        return Result(
            "passed",
            f"`{name}` is right.",
            f"It passed all {len(cases)} cases." if len(cases) > 1 else "It gives the right result.",
            folded=("Compare it with the course's answer", block(exercise.solution)),
        )
    return _failed(exercise, answer, seed, trials, failures[0])


def unattempted(exercise: Exercise) -> Result:
    return Result(
        "unattempted",
        f"`{exercise.name}` is not written yet.",
        "Write your code in place of `raise NotImplementedError`. Then run that cell, and this one again.",
    )


def _borrowed(exercise: Exercise) -> Result:
    advice = f"This is the course's own `{exercise.name}`, or it calls that one. Write the steps yourself."
    return Result("wrong", f"`{exercise.name}` is not yours yet.", advice, "borrowed", advice=advice)


def _failed(exercise: Exercise, answer: Function, seed: int, trials: list[Trial], shown: Trial) -> Result:
    steps = math.inf
    if trials[-1].got.fault and trials[-1].got.fault.timed_out:
        steps = _STEPS_OF_A_LOOP
        run = Runner(exercise, answer, _SECONDS_TO_EXPLAIN, steps)
        trials = [Trial(case, right, run(case)) for case, right in expectations(exercise, seed)[:_CASES_AFTER_A_LOOP]]
    run = Runner(exercise, answer, _SECONDS_TO_EXPLAIN, steps)
    shown = shrunk(exercise, run, shown)
    named = _slip_in(exercise, answer, run, trials, shown, steps)

    fault = shown.got.fault
    status: Status = "wrong"
    if fault and not isinstance(fault.error, BadResult):
        status = "timeout" if fault.timed_out else "error"
    ending = {"wrong": "is not right yet", "error": "stopped with an error", "timeout": "did not finish"}[status]
    printed = shown.got.printed and paragraphs("In this case it printed:", block(capped(shown.got.printed)))
    return Result(
        status,
        f"`{exercise.name}` {ending}.",
        paragraphs(told(exercise, shown), named.message if named else "", printed),
        named and named.id,
        evidence=evidence(exercise, shown),
        footer=f'Stuck? Run `hint("{exercise.name}")` in a cell.',
        advice=named.message.rpartition("\n\n")[2] if named else "",  # a repair first quotes the student's line
    )


def _slip_in(
    exercise: Exercise, answer: Function, run: Runner, trials: list[Trial], shown: Trial, steps: float
) -> Diagnosis | None:
    """The surest signs come first: a wrong name is worse than none."""
    fault = shown.got.fault
    if fault and isinstance(fault.error, NotImplementedError) and inspect.isfunction(answer):
        return general.RAISE_LEFT_IN
    if named := general.from_parameter_order(exercise, answer):
        return named
    if not any(trial.failed for trial in trials):  # it was only slow
        return None
    if (not fault or fault.timed_out or isinstance(fault.error, BadResult)) and (named := from_source(answer)):
        return named
    misses_first = sorted(trials, key=lambda trial: not trial.failed)
    possible = [slip for slip in exercise.slips if not slip.symptom or slip.symptom(trials)]
    for slip in possible:
        for program in slip.programs:
            twin = Runner(exercise, program, math.inf, min(steps, 20 * _STEPS_OF_A_LOOP))
            if all(twin(trial.case).key == trial.got.key for trial in misses_first):
                return Diagnosis(slip.id, slip.message)
    if shown.got.changed is not None and (not fault or isinstance(fault.error, BadResult)):
        return general.VIEW_FOR_COPY if run.returned_view_of(shown.case) else general.CHANGED_ARGUMENT
    return (
        (from_fault(fault, answer, trials) if fault else None)
        or from_structure(answer)
        or next((Diagnosis(slip.id, slip.message) for slip in possible if slip.symptom), None)
        or (general.ENDLESS_LOOP if fault and fault.timed_out and has_while(answer) else None)
        or general.from_results(exercise, answer, trials)
        or _repaired(exercise, answer, misses_first)
        or general.last_resort(trials, shown)
    )


def _repaired(exercise: Exercise, answer: Function, trials: list[Trial]) -> Diagnosis | None:
    deadline = time.monotonic() + _SECONDS_TO_EXPLAIN

    def passes(mended: Function) -> bool:
        run = Runner(exercise, mended, _SECONDS_TO_EXPLAIN, 20 * _STEPS_OF_A_LOOP)
        return all(run(case).key == expected.key for case, expected, _ in trials)

    return from_repair(answer, passes, lambda: time.monotonic() < deadline)
