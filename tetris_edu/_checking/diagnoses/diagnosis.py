"""What a detector looks at, and what it finds."""

import ast
import functools
from collections.abc import Callable
from dataclasses import dataclass

from tetris_edu._base.course import Function
from tetris_edu._base.markup import block, paragraphs
from tetris_edu._checking.exercise import Exercise, Trial
from tetris_edu._checking.trials import Runner
from tetris_edu._student_code.answers import definition_of
from tetris_edu._student_code.running import Fault
from tetris_edu._student_code.watchdog import STEPS, Budget


@dataclass(frozen=True)
class Diagnosis:
    id: str
    title: str
    advice: str  # true of anybody with this slip
    detail: str = ""  # about this answer
    line: int | None = None  # in its cell
    quoted: str = ""  # code that the detail points at

    @property
    def message(self) -> str:
        if self.quoted:
            return paragraphs(self.detail, block(self.quoted), self.advice)
        return f"{self.detail} {self.advice}".strip()


@dataclass(frozen=True)
class Failure:
    """An answer that has failed."""

    exercise: Exercise
    answer: Function
    trials: list[Trial]
    shown: Trial  # the one that the student sees
    steps: int  # more than it needs for any case on which it ends

    @property
    def fault(self) -> Fault | None:
        return self.shown.got.fault

    @property
    def variables(self) -> tuple[str, ...]:
        """The answer's parameters, and then its other variables."""
        return getattr(getattr(self.answer, "__code__", None), "co_varnames", ())

    @functools.cached_property
    def nodes(self) -> list[ast.AST]:
        """Every part of the answer's source, the whole first. There are none if it cannot be read."""
        return list(ast.walk(tree)) if (tree := definition_of(self.answer)) else []

    @functools.cached_property
    def misses_first(self) -> list[Trial]:
        return sorted(self.trials, key=lambda trial: not trial.failed)

    def runner(self, program: Function) -> Runner:
        return Runner(self.exercise, program, Budget(self.steps, 4 * STEPS))


Detector = Callable[[Failure], Diagnosis | None]
