"""What a detector looks at, and what it finds."""

import ast
import functools
from collections.abc import Callable
from dataclasses import dataclass

from tetris_edu._checking.diagnoses.bench import Bench, is_safe
from tetris_edu._checking.diagnoses.edits import Edit
from tetris_edu._checking.diagnoses.reading import Kinds, Source, kinds_in, names, read_source
from tetris_edu._checking.diagnoses.repairs import Repair, Search
from tetris_edu._checking.exercise import Exercise, Trial
from tetris_edu._checking.trials import Runner
from tetris_edu._course import Function, taught_by
from tetris_edu._language import sentences
from tetris_edu._pictures.painting import new_canvas
from tetris_edu._running.attempts import Fault
from tetris_edu._running.recording import Recording, Step, record
from tetris_edu._running.values import is_too_large
from tetris_edu._running.vetting import BadResult
from tetris_edu._running.watchdog import STEPS, Budget, OutOfSteps


@dataclass(frozen=True)
class Diagnosis:
    """Its words are translated already. Its id and its line are the same in every language."""

    id: str
    title: str
    advice: str  # true of anybody with this slip
    detail: str = ""  # about this answer
    line: int | None = None  # in its cell, if the detector is sure of one

    @property
    def message(self) -> str:
        return sentences(self.detail, self.advice)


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
        """What ran out of time or memory would do so again. NumPy never finishes reading a list that holds itself."""
        if isinstance(self.error, BadResult) and is_too_large(self.error.value):
            return False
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

    @functools.cached_property
    def kinds(self) -> Kinds:
        return kinds_in(self.run)

    @functools.cached_property
    def bench(self) -> Bench | None:
        """None if the answer must not be edited."""
        if not self._can_run_again or not is_safe(self.answer, self.source, self.exercise):
            return None
        return Bench(self.exercise, self.answer, self.source, self.shown, self.trials)

    @functools.cached_property
    def can_borrow(self) -> bool:
        """May parts of the model answer be run in the student's?"""
        model = self.exercise.model
        return is_safe(model, read_source(model, taught_by(self.exercise.lesson)), self.exercise)

    @functools.cached_property
    def search(self) -> Search | None:
        source = self.source
        uses_nothing = source.parameters and {*source.parameters}.isdisjoint(names(source.functions[0]))
        if (uses_nothing and not source.statements[1:]) or not self.bench:  # one such line is no near miss
            return None
        return Search(self.bench, source, self.lines_run, self.kinds, self.exercise if self.can_borrow else None)

    @property
    def small_fix(self) -> Edit | None:
        return self.search.small_fix if self.search else None

    @property
    def repair(self) -> Repair | None:
        return self.search.repair if self.search else None


Detector = Callable[[Failure], Diagnosis | None]
