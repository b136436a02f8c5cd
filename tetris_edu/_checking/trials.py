"""Tries an answer on an exercise's cases, and shrinks a case that it fails."""

import functools
import math
import re
import time
from collections.abc import Hashable, Iterator
from random import Random
from typing import Any

import numpy as np

from tetris_edu._base.board_text import is_board
from tetris_edu._base.course import Function
from tetris_edu._checking.exercise import Case, Exercise, Outcome, Trial
from tetris_edu._pictures.painting import Painting, look_at, new_canvas
from tetris_edu._student_code.linking import Program
from tetris_edu._student_code.running import Fault, attempt
from tetris_edu._student_code.values import BadResult, describe, fresh, hints_of, is_unordered, plain, vet_result
from tetris_edu.game import State
from tetris_edu.region import EMPTY, Board


def board_in(values: Case) -> Board | None:
    """The board among some arguments or results."""
    for value in values:
        if is_board(board := value.board if isinstance(value, State) else value):
            return np.asarray(board)
    return None


def filled_cells(case: Case) -> int:
    board = board_in(case)
    return 0 if board is None else int(np.count_nonzero(board))


def _frozen(value: Any, depth: int = 4) -> Hashable:
    """A key for any value. It runs none of the value's own methods, which could be the student's code."""
    if isinstance(value, Painting):
        return value.found.tobytes()
    if isinstance(value, np.ndarray) and value.dtype.kind in "biuf" and value.size <= 1000:
        return (value.shape, value.dtype.kind, value.tobytes())
    if isinstance(value, np.generic) or type(value) in (int, float, bool, str, type(None)):
        key: Hashable = plain(value)
        return key
    if depth and (type(value) in (list, tuple) or hasattr(type(value), "_fields")) and len(value) <= 400:
        return tuple(_frozen(item, depth - 1) for item in value)
    return type(value).__name__


def _fault_key(fault: Fault) -> Hashable:
    if isinstance(fault.error, BadResult):
        return ("nonsense", fault.error.problem, _frozen(fault.error.value))
    text = re.sub(r"np\.\w+\((.*)\)", r"\1", fault.text)
    return (fault.name, re.sub(r"-?\d+", "", text) if fault.name == "IndexError" else text)


class Runner:
    """Calls one answer, linked into the course, on one case after another."""

    def __init__(self, exercise: Exercise, answer: Function, seconds: float, steps: float = math.inf) -> None:
        self._exercise, self._steps, self._deadline = exercise, steps, time.monotonic() + seconds
        self._function = getattr(Program({exercise.name: answer}, vetted=False), exercise.name)
        self._forbidden = None if answer is exercise.model else exercise.model.__code__
        unordered = is_unordered(hints_of(exercise.model)["return"])
        self._same = exercise.same or (sorted if unordered else lambda value: value)
        self._last: object = None

    @property
    def seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    def __call__(self, case: Case) -> Outcome:
        arguments = [fresh(argument) for argument in case]
        call = functools.partial(self._call, arguments)
        value, fault, printed = attempt(call, seconds=self.seconds_left, steps=self._steps, forbidden=self._forbidden)
        before, after = board_in(case), board_in(tuple(arguments))
        changed = after if before is not None and after is not None and before.tobytes() != after.tobytes() else None
        if not fault and self._exercise.draws:
            value = look_at(value)
        key = _fault_key(fault) if fault else _frozen(self._same(value))
        return Outcome((key, changed is None), value, fault, printed, changed)

    def _call(self, arguments: list[Any]) -> object:
        if self._exercise.draws:
            self._function(canvas := new_canvas(), *arguments)
            return canvas
        lists = [(argument, argument.copy()) for argument in arguments if isinstance(argument, list)]
        value = self._function(*arguments)
        vetted = vet_result(self._exercise.model, value)
        if not arguments and np.shares_memory(value, np.asarray(self._last)):
            shared = BadResult("shared_board", value, "It is the very same array as on the call before.")
            raise shared.returned_by(self._exercise.name)
        for after, before in lists:
            if after != before:
                changed = BadResult(
                    "changed_list", value, f"It also changed the list that it was given, {describe(before)}."
                )
                raise changed.returned_by(self._exercise.name)
        self._last = value
        return vetted

    def returned_view_of(self, case: Case) -> bool:
        """Does the answer return another array that shares its cells with the board that it was given?"""
        arguments = [fresh(argument) for argument in case]
        result = attempt(lambda: self._function(*arguments), seconds=self.seconds_left).value
        given = board_in(tuple(arguments))
        return isinstance(result, np.ndarray) and result is not given and np.shares_memory(result, np.asarray(given))


def model_runner(exercise: Exercise) -> Runner:
    return Runner(exercise, exercise.model, math.inf)


@functools.lru_cache(maxsize=128)
def expectations(exercise: Exercise, seed: int) -> list[tuple[Case, Outcome]]:
    """The cases with what the model answer does on each, emptiest board first."""
    model = model_runner(exercise)
    cases = sorted(exercise.cases(Random(f"{exercise.name} {seed}")), key=filled_cells)
    return [(case, model(case)) for case in cases]


def shrunk(exercise: Exercise, run: Runner, trial: Trial) -> Trial:
    """The trial with cells taken off its board, until taking any other would hide the fault."""
    model = model_runner(exercise)

    def kind(outcome: Outcome) -> tuple[str | None, bool]:
        return (outcome.fault.name if outcome.fault else None, outcome.changed is None)

    while True:
        size = filled_cells(trial.case)
        for part in _parts(board_in(trial.case)):
            board = board_in(trial.case)
            assert board is not None
            if not board[part].any() or run.seconds_left < 0:
                continue
            board = board.copy()
            board[part] = EMPTY
            case = tuple(_with_board(argument, board) for argument in trial.case)
            if exercise.valid is None or exercise.valid(*case):
                smaller = Trial(case, model(case), run(case))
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
