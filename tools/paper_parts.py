"""What a paper sheet is made of. Each part gets its answer by running the code that it shows."""

import ast
import sys
import textwrap
from collections.abc import Callable, Mapping, Sequence
from types import FrameType
from typing import Any, NamedTuple

import numpy as np

from tetris_edu._course import FUNCTIONS, own_constants
from tetris_edu._running.values import ordinary, source_of
from tetris_edu._text.boards import LETTERS
from tetris_edu.region import Board, Cell
from tetris_edu.shapes import Piece, piece_cells

SHADED = "■"
Signs = Mapping[Cell, str]


class Question(NamedTuple):
    text: str  # with `code` marked
    answer: str
    code: str = ""


class Trace(NamedTuple):
    code: str
    columns: Sequence[str]
    rows: list[list[str]]
    returned: str
    is_nested: bool


class Picture(NamedTuple):
    """Some rows of the region. The key shows the answer too."""

    caption: str
    ys: range
    given: Signs
    answer: Signs


class Homework(NamedTuple):
    text: str
    code: str
    pictures: list[Picture]
    questions: list[Question]


class Sheet(NamedTuple):
    lesson: int
    title: str
    recall: list[Question]
    trace: Trace
    homework: Homework


def tidy(code: str) -> str:
    return textwrap.dedent(code).strip()


def written(value: object) -> str:
    """As a student would write it."""
    return source_of(ordinary(value.tolist() if isinstance(value, np.ndarray) else value))


def run(code: str, **given: object) -> Any:
    """The value of the last line, with the course's names at hand."""
    names = own_constants() | FUNCTIONS | given
    *lines, last = ast.parse(code).body
    exec(compile(ast.Module(lines, []), "sheet", "exec"), names)
    return eval(ast.unparse(last), names)


def value_of(code: str, text: str = "") -> Question:
    return Question(text, written(run(tidy(code))), tidy(code))


def ask(text: str, value: object) -> Question:
    return Question(text, written(value))


def trace(code: str, *columns: str) -> Trace:
    """For one function, and a call of it: the columns' values at the end of each round of its innermost loop."""
    tree = ast.parse(code := tidy(code))
    *outer, loop = (node for node in ast.walk(tree) if isinstance(node, ast.For | ast.While))
    rows, in_round = [], False

    def follow(frame: FrameType, event: str, _: object) -> Callable[..., Any] | None:
        nonlocal in_round
        if frame.f_code.co_filename != "sheet":
            return None
        was_in_round, in_round = in_round, event == "line" and loop.lineno < frame.f_lineno <= (loop.end_lineno or 0)
        if was_in_round and not in_round:
            rows.append([written(frame.f_locals[name]) for name in columns])
        return follow

    before = sys.gettrace()
    sys.settrace(follow)
    try:
        returned = run(code)
    finally:
        sys.settrace(before)
    return Trace(code, columns, rows, written(returned), bool(outer))


def letters(board: Board) -> dict[Cell, str]:
    return {(x, y): LETTERS[board[y, x]] for y, x in np.argwhere(board).tolist()}


def shaded(thing: Piece | Board) -> dict[Cell, str]:
    return dict.fromkeys(piece_cells(thing) if isinstance(thing, Piece) else letters(thing), SHADED)


def falling(board: Board, piece: Piece) -> dict[Cell, str]:
    return letters(board) | dict.fromkeys(piece_cells(piece), "#")
