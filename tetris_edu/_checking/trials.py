"""Tries an answer on an exercise's cases, and shrinks a case that it fails."""

import contextlib
import functools
import re
import warnings
from collections.abc import Callable, Hashable, Iterator
from random import Random
from types import CodeType, FunctionType
from typing import Any

import numpy as np

from tetris_edu._checking.exercise import Case, Effects, Exercise, Outcome, Trial
from tetris_edu._course import Function, course_tables, taught_by
from tetris_edu._language import N_, _
from tetris_edu._pictures.painting import look_at, new_canvas
from tetris_edu._running.attempts import Fault, attempt
from tetris_edu._running.linking import Program
from tetris_edu._running.values import NotOrdinary, difference, fresh, frozen, ordinary
from tetris_edu._running.vetting import BadResult, is_unordered, vet_result
from tetris_edu._running.watchdog import Budget, StepsOnly
from tetris_edu._text.boards import is_board, is_game_board
from tetris_edu._text.markup import code
from tetris_edu.game import State
from tetris_edu.region import EMPTY, Board

NOT_COMPARABLE = N_("something that a check cannot compare")  # stands for such an argument, in any language


def board_in(values: Case) -> Board | None:
    """The board among some arguments or results."""
    for value in values:
        if is_game_board(board := value.board if isinstance(value, State) else value):
            return np.asarray(board)
    return None


def filled_cells(case: Case) -> int:
    board = board_in(case)
    return 0 if board is None else int(np.count_nonzero(board))


def _fault_key(fault: Fault) -> Hashable:
    if isinstance(fault.error, BadResult):
        return ("bad result", fault.error.problem, frozen(fault.error.value))
    text = re.sub(r"np\.\w+\((.*)\)", r"\1", fault.text)
    return (fault.name, re.sub(r"-?\d+", "", text) if fault.name == "IndexError" else text)


def _comparable(name: str, result: object) -> Any:
    try:
        return ordinary(result)
    except NotOrdinary as error:
        if not error.kind:
            raise BadResult("too_large", result, _("That is far too large."), name) from None
        why = _("A check cannot compare a value of type {type}.").format(type=code(error.kind))
        raise BadResult("function_not_called" if callable(result) else "wrong_type", result, why, name) from None


def _changed(case: Case, arguments: list[Any]) -> dict[int, Any]:
    """What a call has left in the arguments that it changed."""
    changed = {}
    for at, (before, after) in enumerate(zip(case, arguments, strict=True)):
        if difference(after, before):
            try:
                if difference(left := ordinary(after), ordinary(before)):
                    changed[at] = left
            except NotOrdinary:
                changed[at] = NOT_COMPARABLE
    return changed


class Runner:
    """Calls one answer, linked into the course, on one case after another."""

    def __init__(self, exercise: Exercise, answer: Function | None, budget: Budget, **linking: Any) -> None:
        """With no answer, it calls the model answer, which nothing else may. `linking` goes to its Program."""
        self._exercise, self.budget = exercise, budget
        self._program = Program({exercise.name: answer or exercise.model}, taught=taught_by(exercise.lesson), **linking)
        self._forbidden = answer and exercise.model
        unordered = is_unordered(exercise.types.get("return"))
        self._same: Function = exercise.same or (sorted if unordered else lambda value: value)
        self._last: object = None

    def __call__(self, case: Case) -> Outcome:
        exercise, arguments = self._exercise, [fresh(argument) for argument in case]
        changed: dict[int, Any] = {}

        def call() -> object:
            try:
                return self._call(arguments)
            finally:
                changed.update(_changed(case, arguments))

        # A warning is printed only the first time.
        with warnings.catch_warnings(action="ignore") if exercise.prints else contextlib.nullcontext():
            value, fault, printed, steps = attempt(call, self.budget, self._forbidden)
        if fault:
            return Outcome(Effects(None, _fault_key(fault), changed), None, fault, printed, steps)
        value = look_at(value) if exercise.draws else value
        result = value.found if exercise.draws else self._same(value)
        lines = [line.rstrip() for line in printed.rstrip().splitlines()] if exercise.prints else []
        return Outcome(Effects(result, None, changed, lines), value, None, printed, steps)

    def use_code(self, codes: list[CodeType], names: dict[str, object]) -> bool:
        """From now on the answer runs the first code, each helper the one with its name, and all have these globals."""
        answer = self._program[self._exercise.name]
        functions: list[Any] = [answer, *(answer.__globals__.get(new.co_name) for new in codes[1:])]
        if not all(type(function) is FunctionType and not function.__closure__ for function in functions):
            return False
        for function, new in zip(functions, codes, strict=True):
            function.__code__ = new  # they are the program's own copies
            function.__globals__.update(names)
        return True

    def trials(self) -> Iterator[Trial]:
        return (Trial(case, expected, self(case)) for case, expected in expectations(self._exercise))

    def _call(self, arguments: list[Any]) -> object:
        exercise, function = self._exercise, self._program[self._exercise.name]
        if exercise.draws:
            function(canvas := new_canvas(), *arguments)
            return canvas
        value = function(*arguments)
        if not exercise.is_typed:
            return _comparable(exercise.name, value)
        vetted = vet_result(exercise.model, value)
        if not arguments and np.shares_memory(value, np.asarray(self._last)):
            why = _("It is the very same array as on the call before.")
            raise BadResult("shared_board", value, why, exercise.name)
        self._last = value
        return vetted

    def returned_view_of(self, case: Case) -> bool:
        """Does the answer return another array that shares its cells with the board that it was given?"""
        arguments = [fresh(argument) for argument in case]
        result = attempt(lambda: self._program[self._exercise.name](*arguments), self.budget).value
        given = board_in(tuple(arguments))
        return isinstance(result, np.ndarray) and result is not given and np.shares_memory(result, np.asarray(given))


def model_runner(exercise: Exercise) -> Callable[[Case], Outcome]:
    """It is linked once, and each case gets a whole budget."""
    run = Runner(exercise, None, StepsOnly())

    def expected(case: Case) -> Outcome:
        run.budget = StepsOnly()
        return run(case)

    return expected


def expected_on(exercise: Exercise, case: Case) -> Outcome:
    return model_runner(exercise)(case)


@functools.lru_cache(maxsize=128)
@course_tables()
def expectations(exercise: Exercise) -> list[tuple[Case, Outcome]]:
    """The cases with what the model answer does on each, emptiest board first. Every check and mark uses these."""
    cases, more = (list(exercise.cases(Random(f"{exercise.name} {seed}"))) for seed in (0, 1))
    known = set(map(frozen, cases))
    cases += [case for case in more if frozen(case) not in known]
    expected = model_runner(exercise)
    return [(case, expected(case)) for case in sorted(cases, key=filled_cells)]


def model_steps(exercise: Exercise) -> int:
    """What the model answer takes on its hardest case."""
    return max(expected.steps for _case, expected in expectations(exercise))


def shrunk(exercise: Exercise, run: Runner, trial: Trial) -> Trial:
    """The trial with cells taken off its board, until taking any other would hide the fault."""

    def kind(outcome: Outcome) -> tuple[str | None, bool]:
        return (outcome.fault.name if outcome.fault else None, not outcome.changed)

    expected = model_runner(exercise)
    while True:
        size = filled_cells(trial.case)
        for part in _parts(board_in(trial.case)):
            board = board_in(trial.case)
            assert board is not None
            if not board[part].any() or run.budget.spent:
                continue
            board = board.copy()
            board[part] = EMPTY
            case = tuple(_with_board(argument, board) for argument in trial.case)
            if exercise.valid is None or exercise.valid(*case):
                smaller = Trial(case, expected(case), run(case))
                if smaller.failed and kind(smaller.got) == kind(trial.got):
                    trial = smaller
        if filled_cells(trial.case) == size:
            return trial


def _parts(board: Board | None) -> Iterator[Any]:
    if board is not None:
        yield np.s_[:]
        yield from np.flatnonzero(board.any(axis=1))
        yield from map(tuple, np.argwhere(board))


def _with_board(argument: object, board: Board) -> object:
    if isinstance(argument, State):
        return argument._replace(board=board)
    return board if is_board(argument) else argument
