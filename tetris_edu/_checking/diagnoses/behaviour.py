"""Detectors that look at what an answer does on its cases."""

from dataclasses import replace

from tetris_edu._checking.diagnoses.diagnosis import Diagnosis, Failure
from tetris_edu._checking.diagnoses.general import general
from tetris_edu._checking.exercise import Outcome, Slip
from tetris_edu._running.vetting import BadResult
from tetris_edu._running.watchdog import many_calls


def _from_catalogue(slip: Slip) -> Diagnosis:
    return Diagnosis(slip.id, slip.id.replace("_", " ").capitalize(), slip.message)


def too_slow(failure: Failure) -> Diagnosis | None:
    """It would behave like any slip that never ends, but it has no loop that could be endless."""
    fault = failure.fault
    return general("too_slow") if fault and fault.timed_out and not fault.may_be_endless else None


@many_calls()
def known_slip(failure: Failure) -> Diagnosis | None:
    for slip in failure.exercise.slips:
        if not slip.symptom or slip.symptom(failure.trials):
            for twin in map(failure.runner, slip.programs):
                if all(twin(trial.case).key == trial.got.key for trial in failure.misses_first):
                    return _from_catalogue(slip)
    return None


def known_symptom(failure: Failure) -> Diagnosis | None:
    """The case that is shown must have the symptom too: with two slips, the other one may be its cause."""
    for slip in failure.exercise.slips:
        if slip.symptom and slip.symptom(failure.trials) and slip.symptom([failure.shown]):
            return _from_catalogue(slip)
    return None


def changed_argument(failure: Failure) -> Diagnosis | None:
    if failure.shown.got.changed is None or (failure.fault and not isinstance(failure.fault.error, BadResult)):
        return None
    is_view = failure.runner(failure.answer).returned_view_of(failure.shown.case)
    return general("view_for_copy" if is_view else "changed_argument")


def endless_loop(failure: Failure) -> Diagnosis | None:
    return general("endless_loop") if failure.fault and failure.fault.may_be_endless else None


def opposite(failure: Failure) -> Diagnosis | None:
    pairs = [(trial.got.value, trial.expected.value) for trial in failure.trials]
    is_opposite = all(type(got) is type(expected) is bool and got != expected for got, expected in pairs)
    return general("opposite") if is_opposite else None


def constant(failure: Failure) -> Diagnosis | None:
    def result(outcome: Outcome) -> object:
        return replace(outcome.effects, arguments=()) if outcome.effects else outcome.key

    got, expected = {result(t.got) for t in failure.trials}, {result(t.expected) for t in failure.trials}
    return general("constant") if not failure.fault and len(got) == 1 < len(expected) else None
