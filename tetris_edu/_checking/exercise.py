"""What an exercise is made of: a model answer, cases, hints and known slips."""

import ast
import functools
import inspect
import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from types import FunctionType
from typing import Any, NamedTuple, overload

from tetris_edu._course import Function
from tetris_edu._language import _, sentences
from tetris_edu._language.given_code import in_language
from tetris_edu._pictures.scene import Scene
from tetris_edu._running.attempts import Fault
from tetris_edu._running.source import definition_of, line_in, lines_of
from tetris_edu._running.values import difference, ordinary, source_of
from tetris_edu._running.vetting import hints_of
from tetris_edu._text.boards import is_game_board
from tetris_edu._text.markup import paragraphs
from tetris_edu.game import State
from tetris_edu.region import Cell
from tetris_edu.shapes import Piece, piece_cells

Case = tuple[Any, ...]  # the arguments of one call, less any canvas


@dataclass(frozen=True, eq=False)
class Effects:
    """All of a call that counts. Two calls behaved alike if these are equal."""

    result: Any = None
    fault: Hashable = None
    changed: Mapping[int, Any] = field(default_factory=dict)  # each argument that it changed, by its position
    printed: Sequence[str] = ()  # its lines, if the model answer ever prints

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Effects) or (self.fault, self.printed) != (other.fault, other.printed):
            return False
        return not difference(self.result, other.result) and not difference(self.changed, other.changed)


@dataclass(frozen=True)
class Outcome:
    """What one call did."""

    key: Effects
    value: Any = None
    fault: Fault | None = None
    printed: str = ""
    steps: int = 0

    @property
    def changed(self) -> Mapping[int, Any]:
        return self.key.changed


class Trial(NamedTuple):
    case: Case
    expected: Outcome
    got: Outcome

    @property
    def failed(self) -> bool:
        return self.got.key != self.expected.key


Symptom = Callable[[list[Trial]], bool]
OTHERWISE = "otherwise"  # the key of a slip's cause that is given when no repair names another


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

    A symptom widens that to any answer that shows it. Every program of the slip must show it too. Where several
    mistakes behave alike, `seen` says only what happens. `causes` then has a sentence for each, by the kinds of repair
    that show it to be the one: ids from general.WORDS, with spaces between them.

    Its words are stored in English, and read in the current language.
    """

    id: str
    _title: str
    _seen: str
    programs: Sequence[Function]
    symptom: Symptom | None = None
    _causes: Mapping[str, str] = field(default_factory=dict)
    _fields: Mapping[str, str] = field(default_factory=dict)  # of `seen`

    @property
    def title(self) -> str:
        return _(self._title)

    @property
    def seen(self) -> str:
        return _(self._seen).format_map(self._fields) if self._fields else _(self._seen)

    @property
    def causes(self) -> dict[str, str]:
        return {kinds: _(cause) for kinds, cause in self._causes.items()}

    @property
    def message(self) -> str:
        """For an answer whose code cannot be read."""
        return sentences(self.seen, *self.causes.values())


def recipe(*steps: str) -> Callable[[], str]:
    """A hint that gives the steps of an answer, in words."""

    def hint() -> str:
        lines = (_("Step {number}: {step}").format(number=at, step=_(step)) for at, step in enumerate(steps, 1))
        return paragraphs(_("These are the steps."), *lines)

    return hint


class Hints(Sequence[str]):
    """The course's hints, which are read in the current language. A teacher's are a plain list."""

    def __init__(self, *hints: str | Callable[[], str]) -> None:
        self._hints = hints

    def __len__(self) -> int:
        return len(self._hints)

    @overload
    def __getitem__(self, at: int) -> str: ...
    @overload
    def __getitem__(self, at: slice) -> list[str]: ...
    def __getitem__(self, at: int | slice) -> str | list[str]:
        return [hint() if callable(hint) else _(hint) for hint in self._hints][at]


class _Text(str):
    """A signature shows it without quotes."""

    __repr__ = str.__str__


def _as_written(parameter: inspect.Parameter) -> inspect.Parameter:
    """With no annotation, and with its default's value, whose name a student's notebook may not have."""
    default = parameter.default
    default = default if default is parameter.empty else _Text(source_of(ordinary(default)))
    return parameter.replace(annotation=parameter.empty, default=default)


@dataclass(eq=False)
class Exercise:
    model: Function
    lesson: int | None  # a teacher's exercise is in none
    cases: Callable[[Random], Iterable[Case]]  # the chosen edges, and then random ones
    hints: Sequence[str]
    about: Callable[..., str] | None = None  # a sentence on what matters in a case
    valid: Callable[..., bool] | None = None  # which cases a shrunken one may be
    same: Callable[[Any], object] | None = None  # what must be equal in two results, if not all of them
    cells: Callable[[Piece], list[Cell]] = piece_cells  # where a piece is drawn
    draw_case: Callable[..., Scene] | None = None  # if there is more to it than a board and a piece
    draw_result: Callable[[Any], dict[str, Any]] | None = None  # likewise: the fields of a Scene that show a result
    plan: Mapping[str, int] = field(default_factory=dict)  # the puzzle's goals, with the number of lines of each
    wrong_lines: Sequence[str] = ()  # which the puzzle mixes in
    core: bool = True
    slips: list[Slip] = field(default_factory=list)
    prints: bool = False  # an answer must print what the model answer does
    needs: str = ""  # the imports, constants and helpers that a teacher's model answer uses
    is_typed: bool = True  # the model's annotations say what a result must be, and the forms that will do

    @property
    def types(self) -> dict[str, Any]:
        """Of its parameters and its result."""
        return hints_of(self.model) if self.is_typed else {}

    @functools.cached_property
    def is_about_the_game(self) -> bool:
        """If not, `x` and `piece` are names like any other, and no advice speaks of a board."""
        values = (value for case in self.cases(Random(0)) for value in case)
        return self.is_typed or any(isinstance(value, Piece | State) or is_game_board(value) for value in values)

    @property
    def name(self) -> str:
        return self.model.__name__

    @property
    def parameters(self) -> list[str]:
        code = self.model.__code__
        return list(code.co_varnames[: code.co_argcount])

    @functools.cached_property
    def draws(self) -> bool:
        return self.parameters[:1] == ["canvas"] and self.is_typed

    @property
    def header(self) -> str:
        parameters = map(_as_written, inspect.signature(self.model).parameters.values())
        return f"def {self.name}{inspect.Signature(list(parameters))}:"

    @property
    def goals(self) -> list[str]:
        return [_(goal) for goal in self.plan]

    @property
    def blank(self) -> str:
        """Its cell, as it is handed out."""
        doc = self.model.__doc__
        task = f"\n    {ast.unparse(ast.parse(repr(doc)))}" if doc else ""  # in three quotes, with any escapes
        return self._as_shown(f"{self.header}{task}\n    raise NotImplementedError")

    @property
    def solution(self) -> str:
        """The model answer as students see it."""
        return self._as_shown(self.model_source)

    def _as_shown(self, source: str) -> str:
        """A teacher's comments and docstrings stay as they were written."""
        return source if self.lesson is None else in_language(source)

    @functools.cached_property
    def model_source(self) -> str:
        """Without its annotations, and the same in every language."""
        definition = definition_of(self.model)
        assert definition
        file, first = self.model.__code__.co_filename, definition.body[0]
        if line_in(file, first.lineno).encode()[: first.col_offset].strip():  # it is on the line of its `def`
            return "\n    ".join([self.header, *map(ast.unparse, definition.body)])
        body = lines_of(file, definition)[first.lineno - definition.lineno :]
        return "\n".join([self.header, *body]).rstrip()

    @property
    def whole_solution(self) -> str:
        return f"{self.needs}\n\n{self.solution}".lstrip()

    def slip(
        self,
        id: str,
        title: str,
        seen: str,
        *programs: Function,
        symptom: Symptom | None = None,
        causes: Mapping[str, str] = {},
        fields: Mapping[str, str] = {},
    ) -> None:
        answers = [self._as_answer(program) for program in programs]
        self.slips.append(Slip(id, title, seen, answers, symptom, causes, fields))

    def _as_answer(self, program: Any) -> Function:
        return FunctionType(program.__code__, program.__globals__, self.name, program.__defaults__, program.__closure__)


@functools.cache
def renamed(exercise: Exercise, name: str) -> Exercise:
    """The same task for a function of another name, so that a card names the function that it is about."""
    old = exercise.model
    model = FunctionType(old.__code__, old.__globals__, name, old.__defaults__, old.__closure__)
    model.__doc__, model.__annotations__, model.__kwdefaults__ = old.__doc__, old.__annotations__, old.__kwdefaults__
    return replace(exercise, model=model)
