"""Slips that can be made in any exercise, recognised from its parameters or from the pattern of its results."""

import dis
import inspect
from collections.abc import Iterator
from types import CodeType
from typing import NamedTuple

from tetris_edu._base.course import Function
from tetris_edu._base.markup import code
from tetris_edu._checking.exercise import Exercise, Trial
from tetris_edu._student_code.values import BadResult, hints_of


class Diagnosis(NamedTuple):
    id: str
    message: str


CHANGED_ARGUMENT = Diagnosis(
    "changed_argument",
    "Your function changed the board that it was given. Leave that one alone, and change a copy made with "
    "`board.copy()`. A line such as `new_board = board` copies nothing: it gives the same board a second name.",
)
VIEW_FOR_COPY = Diagnosis(
    "view_for_copy",
    "A slice such as `board[:]` is a view of the same cells, so writing to it changed the board that you were given. "
    "Only `board.copy()` makes a separate board.",
)
ENDLESS_LOOP = Diagnosis(
    "endless_loop",
    "The test of your `while` stays true. Each round must change something that the test looks at, and store it.",
)
RAISE_LEFT_IN = Diagnosis(
    "raise_left_in", "The line `raise NotImplementedError` is still in your function. Delete that line."
)


def from_signature(exercise: Exercise, answer: Function) -> Diagnosis | None:
    try:
        inspect.signature(answer).bind(*exercise.parameters)
    except TypeError:
        return Diagnosis(
            "wrong_parameters", f"The game calls this function as `{exercise.header}` Use that first line."
        )
    except ValueError:
        pass  # a callable with no signature to read
    return None


def from_parameter_order(exercise: Exercise, answer: Function) -> Diagnosis | None:
    theirs = list(getattr(answer, "__code__", exercise.model.__code__).co_varnames[: len(exercise.parameters)])
    if theirs != exercise.parameters and sorted(theirs) == sorted(exercise.parameters):
        return Diagnosis("wrong_parameters", f"Your parameters are in another order. Use `{exercise.header}`")
    return None


def from_results(exercise: Exercise, answer: Function, trials: list[Trial]) -> Diagnosis | None:
    if any(trial.got.fault for trial in trials):
        return None
    if hints_of(exercise.model)["return"] is bool and all(trial.failed for trial in trials):
        return Diagnosis(
            "opposite", "Every answer is the opposite of the right one. Read the docstring's question again."
        )
    if inspect.isfunction(answer):
        used = set(_variables_read(answer.__code__))
        for name in answer.__code__.co_varnames[: len(exercise.parameters)]:
            if name not in used:
                return Diagnosis(
                    "unused_parameter", f"Your function never uses {code(name)}, and the result depends on it."
                )
    return None


def last_resort(trials: list[Trial], shown: Trial) -> Diagnosis | None:
    """What kind of trouble it is, when its cause is not known."""
    fault = shown.got.fault
    if not fault:
        same = len({trial.got.key for trial in trials}) == 1 < len({trial.expected.key for trial in trials})
        advice = "Is a value that you need overwritten, or never stored?"
        return (
            Diagnosis("constant", f"Your function gives this same result whatever it is given. {advice}")
            if same
            else None
        )
    if (
        isinstance(fault.error, BadResult)
        and "whose `direction`" in fault.text
        and fault.error.problem == "out_of_range"
    ):
        return Diagnosis(
            "no_wrap_around", "A direction must wrap round, to stay from 0 to 3. Work it out, then take `% 4`."
        )
    if isinstance(fault.error, BadResult) and fault.error.problem in ("wrong_type", "wrong_items", "wrong_field"):
        return Diagnosis(
            "wrong_kind", "That is the wrong kind of value. Compare each `return` with what the docstring asks for."
        )
    if fault.name == "IndexError" and fault.text.startswith("index "):
        return Diagnosis(
            "index_out_of_range",
            "You use a row or column that the board does not have. It is `board[y, x]`, row first.",
        )
    return None


def _variables_read(function: CodeType) -> Iterator[str]:
    yield from function.co_cellvars
    for step in dis.get_instructions(function):
        if "LOAD_FAST" in step.opname:
            yield from step.argval if isinstance(step.argval, tuple) else [step.argval]
