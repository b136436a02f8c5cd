"""A puzzle: the model answer's lines, shuffled, to put in order and indent. It is judged by running it.

The lines come from the model answer itself. An exercise may add a `plan` and some `wrong_lines`.
"""

import ast
import contextlib
import functools
import inspect
import io
import textwrap
import tokenize
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from tetris_edu._checking.exercise import Exercise
from tetris_edu._checking.judge import judge, passes
from tetris_edu._checking.result import Result
from tetris_edu._checking.syntax import unreadable
from tetris_edu._course import Function
from tetris_edu._running.namespaces import run_text, students_names

_SHUFFLES = 20  # some functions are right in any order
_INDENT = "    "
# After this many failed tries: the wrong lines go, the indentation is given, and each try puts one more line in place.
NO_WRONG_LINES, INDENTED, PLACED = 2, 3, 4


class PuzzleLine(NamedTuple):
    text: str
    depth: int | None  # 0 for a line that is straight under the `def`. A wrong line has none.
    goal: int | None = None  # the number of its step in the plan


Row = tuple[int, int]  # a line's index in Puzzle.lines, and the depth at which it has been put


def _statements(source: str) -> Iterator[tuple[str, int]]:
    """Each line of code with its depth, less comments. One that goes on over several lines stays whole."""
    lines, depth = source.split("\n"), 0
    words: list[tokenize.TokenInfo] = []
    for token in tokenize.generate_tokens(io.StringIO(source + "\n").readline):
        if token.type in (tokenize.INDENT, tokenize.DEDENT):
            depth += 1 if token.type == tokenize.INDENT else -1
        elif token.type == tokenize.NEWLINE:
            (first, _), (last, end) = words[0].start, words[-1].end
            text = "\n".join([*lines[first - 1 : last - 1], lines[last - 1][:end]])
            if any(word.start[0] < word.end[0] for word in words):  # to indent a string's lines would change it
                with contextlib.suppress(SyntaxError):
                    text = ast.unparse(ast.parse(text.lstrip()))
            yield textwrap.dedent(text), depth
            words = []
        elif token.type not in (tokenize.COMMENT, tokenize.NL):
            words.append(token)


def right_lines(exercise: Exercise) -> list[PuzzleLine]:
    [function] = ast.parse(exercise.model_source).body
    assert isinstance(function, ast.FunctionDef)
    body = list(_statements(exercise.model_source))[1 if ast.get_docstring(function) is None else 2 :]
    goals = iter([number for number, count in enumerate(exercise.plan.values(), 1) for _ in range(count)])
    return [PuzzleLine(text, depth - 1, next(goals, None)) for text, depth in body]


@functools.lru_cache(maxsize=128)
def has_puzzle(exercise: Exercise) -> bool:
    return len(right_lines(exercise)) > 1


class Puzzle:
    """One student's go at a puzzle."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        right = right_lines(exercise)
        lines = right + [PuzzleLine(text, None) for text in exercise.wrong_lines]
        order, random = list(range(len(lines))), Random(exercise.name)
        for _ in range(_SHUFFLES):
            random.shuffle(order)
            self.lines = [lines[at] for at in order]
            if not self._works([(at, line.depth) for at, line in enumerate(self.lines) if line.depth is not None]):
                break
        self.answer: list[Row] = [(order.index(at), line.depth or 0) for at, line in enumerate(right)]
        self.rows: list[Row] = []
        self._failed: set[str] = set()  # the same try does not count twice

    @property
    def failures(self) -> int:
        return len(self._failed)

    @property
    def offered(self) -> list[int]:
        return [at for at, line in enumerate(self.lines) if line.depth is not None or self.failures < NO_WRONG_LINES]

    @property
    def placed(self) -> list[Row]:
        """The first rows, which are given. The last two are always left to the student."""
        return self.answer[:-2][: max(self.failures - PLACED + 1, 0)]

    def test(self, rows: Sequence[Row]) -> Result:
        """Judge these rows. If they fail, self.rows is what the student goes on from."""
        self.rows, source = list(rows), self._source(rows)
        unread = unreadable(source)
        result = unread.card() if unread else judge(self.exercise, self._function(source))
        if not result.passed:
            self._failed.add(source)
            self._make_easier()
        return result

    def row_at(self, rows: Sequence[Row], number: int | None) -> int | None:
        """Which of self.lines was on this line of the function that was tested?"""
        owners = [at for at, _ in rows for _ in self.lines[at].text.split("\n")]
        return dict(enumerate(owners, 2)).get(number or 0)

    def _make_easier(self) -> None:
        free = set(self.offered) - dict(self.placed).keys()
        self.rows = self.placed + [(at, depth) for at, depth in self.rows if at in free]
        if self.failures >= INDENTED:
            self.rows = [(at, dict(self.answer)[at]) for at, _ in self.rows]

    def _source(self, rows: Sequence[Row]) -> str:
        body = [textwrap.indent(self.lines[at].text, _INDENT * (depth + 1)) for at, depth in rows]
        return "\n".join([self.exercise.header, *body]) + "\n"

    def _works(self, rows: Sequence[Row]) -> bool:
        return not unreadable(source := self._source(rows)) and passes(self.exercise, self._function(source))

    def _function(self, source: str) -> Function:
        """It is made as a student's would be, among the names that the model answer can see."""
        model = self.exercise.model
        names = students_names(given=model.__globals__ | dict(inspect.getclosurevars(model).nonlocals))
        function: Function = run_text(source, f"<puzzle {hash(source):x}>", names)[self.exercise.name]
        return function
