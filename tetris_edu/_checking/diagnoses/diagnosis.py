"""What a detector looks at, and what it finds."""

import ast
import functools
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from tetris_edu._checking.diagnoses.reading import Source, read_source
from tetris_edu._checking.diagnoses.repairs import Repair, find_repair
from tetris_edu._checking.exercise import Exercise, Trial
from tetris_edu._checking.trials import Runner
from tetris_edu._course import Function, taught_by
from tetris_edu._pictures.painting import new_canvas
from tetris_edu._running.attempts import Fault
from tetris_edu._running.recording import Recording, Step, record
from tetris_edu._running.values import Kind, kind_of
from tetris_edu._running.vetting import BadResult
from tetris_edu._running.watchdog import STEPS, Budget, OutOfSteps
from tetris_edu.game import State
from tetris_edu.shapes import Piece


@dataclass(frozen=True)
class Diagnosis:
    id: str
    title: str
    advice: str  # true of anybody with this slip
    detail: str = ""  # about this answer
    line: int | None = None  # in its cell, if the detector is sure of one

    @property
    def message(self) -> str:
        return f"{self.detail} {self.advice}".strip()


@dataclass(frozen=True)
class Failure:
    """An answer that has failed. Whatever is costly to find out is found when a detector first asks."""

    exercise: Exercise
    answer: Function
    trials: list[Trial]
    shown: Trial  # the one that the student sees
    steps: int  # more than it needs for any case on which it ends

    @property
    def fault(self) -> Fault | None:
        return self.shown.got.fault

    @property
    def error(self) -> BaseException | None:
        return self.fault.error if self.fault else None

    @property
    def raised(self) -> bool:
        """Did it stop with an exception of its own?"""
        return bool(self.fault and not self.fault.timed_out and not isinstance(self.error, BadResult))

    @property
    def gave_none(self) -> bool:
        """For want of a `return`. Where None is sometimes right, an answer may well mean to reach its end."""
        _, expected, got = self.shown
        if not got.fault and got.value is None and expected.value is not None:
            is_never_right = all(trial.expected.value is not None for trial in self.trials)
            return is_never_right or all(trial.got.value is None for trial in self.trials)
        return isinstance(self.error, BadResult) and self.error.problem == "no_return"

    def as_a_field(self, name: str, variables: Collection[str]) -> str:
        """A sentence that offers `state.board` for `board`, or nothing if no variable has such a field."""
        records = (Piece, State) if self.exercise.is_about_the_game else ()
        owners = [record.__name__.lower() for record in records if name in record._fields]
        return next((f" Did you mean `{owner}.{name}`?" for owner in owners if owner in variables), "")

    @property
    def file(self) -> str:
        return getattr(getattr(self.answer, "__code__", None), "co_filename", "")

    @property
    def last_line(self) -> int | None:
        """Where it raised or was stopped, if that is in the answer's own cell."""
        lines = self.fault.lines if self.fault else ()
        return lines[-1].number if lines and lines[-1].file == self.file else None

    @property
    def variables(self) -> tuple[str, ...]:
        """The answer's parameters, and then its other variables."""
        return getattr(getattr(self.answer, "__code__", None), "co_varnames", ())

    @functools.cached_property
    def source(self) -> Source:
        return read_source(self.answer, taught_by(self.exercise.lesson))

    @functools.cached_property
    def misses_first(self) -> list[Trial]:
        return sorted(self.trials, key=lambda trial: not trial.failed)

    def runner(self, program: Function) -> Runner:
        return Runner(self.exercise, program, Budget(self.steps, 4 * STEPS))

    @property
    def _can_run_again(self) -> bool:
        """What ran out of time or memory would do so again."""
        is_costly = self.fault and self.fault.timed_out and not isinstance(self.error, OutOfSteps)
        return bool(self.source.functions) and not is_costly

    @functools.cached_property
    def recording(self) -> Recording:
        """Of the case that is shown."""
        if not self._can_run_again:
            return Recording([], False, None, None, "")
        exercise = self.exercise
        arguments = [new_canvas(), *self.shown.case] if exercise.draws else self.shown.case
        return record(self.answer, arguments, name=exercise.name, lesson=exercise.lesson, budget=Budget(self.steps))

    @functools.cached_property
    def run(self) -> list[Step]:
        """Its steps in the answer's own cell."""
        return [step for step in self.recording.steps if step.file == self.file]

    @property
    def last_step(self) -> Step | None:
        return self.run[-1] if self.run and self.recording.complete else None

    @functools.cached_property
    def lines_run(self) -> set[int] | None:
        """The first line of each statement that began to run, if that is known."""
        if not self.last_step:
            return None
        lines = {step.line for step in self.run}
        parts = [node for node in self.source.nodes if isinstance(node, ast.expr) and node.lineno in lines]
        return lines | {self.source.statement_of(part).lineno for part in parts}

    def ran(self, node: ast.AST) -> bool:
        return self.lines_run is None or self.source.statement_of(node).lineno in self.lines_run

    def _kinds(self) -> dict[str, Kind]:
        """What each variable, and each of its fields, held at first."""
        values: dict[str, Any] = {}
        for step in reversed(self.run):
            values |= step.variables
        for name, value in list(values.items()):
            values |= {f"{name}.{field}": getattr(value, field) for field in getattr(type(value), "_fields", ())}
        return {name: kind_of(value) for name, value in values.items()}

    @functools.cached_property
    def repair(self) -> Repair | None:
        if not self._can_run_again:
            return None
        trials = [self.shown, *self.trials]
        return find_repair(self.exercise, self.answer, self.source, trials, self.lines_run, self._kinds())


Detector = Callable[[Failure], Diagnosis | None]
