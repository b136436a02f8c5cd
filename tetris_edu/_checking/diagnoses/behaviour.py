"""Detectors that look at what an answer does on its cases."""

import ast
from dataclasses import replace

from tetris_edu._checking.diagnoses.diagnosis import Diagnosis, Failure
from tetris_edu._checking.diagnoses.general import general
from tetris_edu._checking.exercise import Outcome
from tetris_edu._checking.trials import board_in
from tetris_edu._language import _
from tetris_edu._running.values import difference
from tetris_edu._running.vetting import BadResult


def too_slow(failure: Failure) -> Diagnosis | None:
    """It would behave like any slip that never ends, but it has no loop that could be endless."""
    fault = failure.fault
    return general("too_slow") if fault and fault.timed_out and not fault.may_be_endless else None


def changed_argument(failure: Failure) -> Diagnosis | None:
    case, got = failure.shown.case, failure.shown.got
    if not got.changed or (failure.fault and not isinstance(failure.error, BadResult)):
        return None
    if any(trial.expected.changed for trial in failure.trials):
        return None
    if board_in((given := case[min(got.changed)],)) is None:
        return general("changed_list" if isinstance(given, list) else "changed_given")
    return general("view_for_copy" if failure.runner(failure.answer).returned_view_of(case) else "changed_argument")


def missing_effect(failure: Failure) -> Diagnosis | None:
    """It returns what it should print, or it leaves an argument that the model answer changes."""
    expected, got = failure.shown.expected, failure.shown.got
    if got.fault:
        return None
    if expected.key.printed and not got.key.printed and expected.value is None and got.value is not None:
        return general("return_for_print", line=failure.last_step.line if failure.last_step else None)
    if not expected.changed or any(trial.got.changed for trial in failure.trials):
        return None
    if expected.value is not None and difference(got.value, expected.value):
        return None
    given = failure.source.parameters[min(expected.changed) :][:1]
    for line in failure.source.statements:
        match line:
            case ast.Assign([ast.Name(name)]) if name in given and failure.ran(line):
                detail = _("This line only gives the name `{name}` to a new value.").format(name=name)
                return general("given_not_changed", detail, line.lineno)
    return general("given_not_changed")


def endless_loop(failure: Failure) -> Diagnosis | None:
    return general("endless_loop") if failure.fault and failure.fault.may_be_endless else None


def opposite(failure: Failure) -> Diagnosis | None:
    pairs = [(trial.got.value, trial.expected.value) for trial in failure.trials]
    is_opposite = all(type(got) is type(expected) is bool and got != expected for got, expected in pairs)
    return general("opposite") if is_opposite else None


def constant(failure: Failure) -> Diagnosis | None:
    def is_constant(outcomes: list[Outcome]) -> bool:
        first, *others = (replace(outcome.key, changed={}) for outcome in outcomes)
        return all(other == first for other in others)

    got, expected = [trial.got for trial in failure.trials], [trial.expected for trial in failure.trials]
    return general("constant") if not failure.fault and is_constant(got) and not is_constant(expected) else None
