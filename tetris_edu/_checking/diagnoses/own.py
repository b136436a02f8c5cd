"""For a teacher's own exercise: the slips that only it can have, and words that do not speak of the game."""

import ast
from dataclasses import replace

from tetris_edu._checking.diagnoses.diagnosis import Diagnosis, Failure
from tetris_edu._checking.diagnoses.general import general
from tetris_edu._checking.ordinary import difference, kind_in_words
from tetris_edu._running.watchdog import DEEPEST

_ONLY_IN_THE_COURSE = {"given_board_ignored", "own_canvas", "loop_variable_unused"}
_PLAIN_WORDS = {
    "array_truth": (
        "A test on a whole array",
        "A test on a whole array gives many answers, one for each item. `if`, `and`, `or` and `not` need one answer. "
        "Test a single item, or use `in`, `.all()` or `.any()`.",
    ),
    "index_out_of_range": (
        "An index outside the array",
        "The first index is 0, and the last is one less than the size.",
    ),
    "pair_as_number": ("A tuple used as one value", "Python cannot use a whole tuple here. Take its items out first."),
    "endless_recursion": (
        "A function that calls itself",
        f"It was stopped when {DEEPEST} calls were inside each other. Is there a case in which it does not call "
        "itself? Does each call get nearer to that case?",
    ),
}


def in_plain_words(found: Diagnosis | None) -> Diagnosis | None:
    """The diagnosis, if it is true outside the game too."""
    if not found or found.id in _ONLY_IN_THE_COURSE:
        return None
    title, advice = _PLAIN_WORDS.get(found.id, (found.title, found.advice))
    return replace(found, title=title, advice=advice)


def wrong_effect(failure: Failure) -> Diagnosis | None:
    """It returns what it should print, or it does not treat its arguments as the model answer does."""
    case, expected, got = failure.shown
    if not got.effects or not expected.effects:
        return None
    if expected.effects.printed and not got.effects.printed and expected.value is None and got.value is not None:
        return general("return_for_print", line=failure.last_step.line if failure.last_step else None)
    if not any(trial.expected.changed_in(trial.case) for trial in failure.trials):
        is_only_fault = not difference(got.value, expected.value) and got.effects.printed == expected.effects.printed
        return general("changed_given") if got.changed_in(case) and is_only_fault else None
    if expected.changed_in(case) and not any(trial.got.changed_in(trial.case) for trial in failure.trials):
        if expected.value is None or not difference(got.value, expected.value):
            return _not_changed(failure, expected.changed_in(case)[0])
    return None


def _not_changed(failure: Failure, at: int) -> Diagnosis:
    for line in failure.source.statements:
        match line:
            case ast.Assign([ast.Name(name)]) if [name] == failure.source.parameters[at : at + 1] and failure.ran(line):
                return general(
                    "given_not_changed", f"This line only gives the name `{name}` to a new value.", line.lineno
                )
    return general("given_not_changed")


def wrong_kind(failure: Failure) -> Diagnosis | None:
    _, expected, got = failure.shown
    if not got.effects or got.value is None:
        return None
    yours = kind_in_words(got.value)
    if any(kind_in_words(trial.expected.value) == yours for trial in failure.trials) or expected.value is None:
        return None
    wanted = "`True` or `False`" if isinstance(expected.value, bool) else kind_in_words(expected.value)
    yours = "`True` or `False`" if isinstance(got.value, bool) else yours
    return general("wrong_kind", f"Your result is {yours}, and it must be {wanted}.")
