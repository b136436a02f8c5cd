"""What an exercise is made of: a model answer, cases, hints and known slips."""

import ast
import functools
import inspect
import re
import textwrap
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from types import FunctionType
from typing import Any, NamedTuple

from tetris_edu._base.course import Function
from tetris_edu._pictures.scene import Scene
from tetris_edu._student_code.running import Fault
from tetris_edu.region import Cell
from tetris_edu.shapes import Piece, piece_cells

Case = tuple[Any, ...]  # the arguments of one call, less any canvas


@dataclass(frozen=True)
class Outcome:
    """What one call did. Two calls behaved alike if their keys are equal."""

    key: Hashable
    value: Any = None
    fault: Fault | None = None
    printed: str = ""
    changed: Any = None  # the board that it was given, if the call changed it
    steps: int = 0


class Trial(NamedTuple):
    case: Case
    expected: Outcome
    got: Outcome

    @property
    def failed(self) -> bool:
        return self.got.key != self.expected.key


Symptom = Callable[[list[Trial]], bool]


def every_miss(test: Callable[..., object]) -> Symptom:
    """The symptom that test(got, expected, *case) holds for each wrong result, and that nothing raised."""

    def symptom(trials: list[Trial]) -> bool:
        misses = [trial for trial in trials if trial.failed]
        return all(not got.fault and test(got.value, expected.value, *case) for case, expected, got in misses)

    return symptom


def every_fault(test: Callable[[Fault], object]) -> Symptom:
    """The symptom that each failure is a fault for which the test holds."""
    return lambda trials: all(trial.got.fault and test(trial.got.fault) for trial in trials if trial.failed)


def every_error(pattern: str) -> Symptom:
    """The symptom that each failure is an error of Python's or NumPy's whose "Name: text" starts with the pattern."""
    return every_fault(lambda fault: re.match(pattern, f"{fault.name}: {fault.text}"))


@dataclass(frozen=True)
class Slip:
    """A mistake that beginners make. An answer has it if it behaves like one of the programs.

    A symptom widens that to any answer that shows it. Every program of the slip must show it too.
    """

    id: str
    message: str
    programs: Sequence[Function]
    symptom: Symptom | None = None


@dataclass(eq=False)
class Exercise:
    model: Function
    lesson: int
    cases: Callable[[Random], Iterable[Case]]  # the chosen edges, and then random ones
    hints: Sequence[str]
    about: Callable[..., str] | None = None  # a sentence on what matters in a case
    valid: Callable[..., bool] | None = None  # which cases a shrunken one may be
    same: Callable[[Any], object] | None = None  # what must be equal in two results, if not all of them
    cells: Callable[[Piece], list[Cell]] = piece_cells  # where a piece is drawn
    draw_case: Callable[..., Scene] | None = None  # if there is more to it than a board and a piece
    draw_result: Callable[[Any], dict[str, Any]] | None = None  # likewise: the fields of a Scene that show a result
    goals: Mapping[str, int] = field(default_factory=dict)  # the puzzle's plan, with each step's number of lines
    wrong_lines: Sequence[str] = ()  # which the puzzle mixes in
    core: bool = True
    slips: list[Slip] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.model.__name__

    @property
    def parameters(self) -> list[str]:
        code = self.model.__code__
        return list(code.co_varnames[: code.co_argcount])

    @property
    def draws(self) -> bool:
        return self.parameters[:1] == ["canvas"]

    @property
    def header(self) -> str:
        return f"def {self.name}({', '.join(self.parameters)}):"

    @functools.cached_property
    def solution(self) -> str:
        """The model answer as students see it, without its annotations."""
        source = textwrap.dedent(inspect.getsource(self.model))
        [definition] = ast.parse(source).body
        assert isinstance(definition, ast.FunctionDef)
        return "\n".join([self.header, *source.splitlines()[definition.body[0].lineno - 1 :]])

    def slip(self, id: str, message: str, *programs: Function, symptom: Symptom | None = None) -> None:
        self.slips.append(Slip(id, message, [self._as_answer(program) for program in programs], symptom))

    def _as_answer(self, program: Any) -> Function:
        return FunctionType(program.__code__, program.__globals__, self.name, program.__defaults__, program.__closure__)
