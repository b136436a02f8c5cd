"""An answer may pass with a set or an array, where the other answers count on a list. A game converts it, and so must
the program.
"""

import functools

import numpy as np

from tetris_edu._checking.exercise import Exercise
from tetris_edu._checking.trials import expectations
from tetris_edu._course import Function, course_tables, taught_by
from tetris_edu._language import _
from tetris_edu._running.attempts import attempt
from tetris_edu._running.linking import Program
from tetris_edu._running.values import fresh
from tetris_edu._running.vetting import hints_of, vet
from tetris_edu._running.watchdog import Budget, many_calls
from tetris_edu._take_home.desktop.given import comment
from tetris_edu.region import Board, Cell
from tetris_edu.shapes import Piece, Shape

_CONVERTERS: dict[object, str] = {
    bool: "bool",
    int: "int",
    Board: "lambda board: board.astype(int)",
    Cell: "lambda pair: tuple(int(number) for number in pair)",
    Piece: "lambda piece: Piece(*map(int, piece))",
    list[int]: "lambda rows: [int(y) for y in rows]",
    list[Cell]: "lambda cells: [(int(x), int(y)) for x, y in cells]",
    tuple[Piece, Shape]: "tuple",
}


@course_tables()
@many_calls()
def conversion(exercise: Exercise, answer: Function) -> str:
    """The lines that go under the answer, if it needs any."""
    name, kind = exercise.name, hints_of(exercise.model)["return"]
    if kind in _CONVERTERS:
        function = Program({name: answer}, taught=taught_by(exercise.lesson))[name]
        for case, _expected in expectations(exercise):
            if not attempt(functools.partial(_is_usual, kind, function, case), Budget()).value:
                why = _("This gives the result of {name} the type that the other functions expect.")
                return f"{comment(why.format(name=name))}\n{name} = converted({name}, {_CONVERTERS[kind]})"
    return ""


def _is_usual(kind: object, function: Function, case: tuple[object, ...]) -> bool:
    result = function(*map(fresh, case))
    return _types_in(result) == _types_in(vet(kind, result))


def _types_in(value: object) -> object:
    if isinstance(value, list | tuple):
        return type(value), list(map(_types_in, value))
    return value.dtype.name if isinstance(value, np.ndarray) else type(value)
