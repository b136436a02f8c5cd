"""What a function must return, read from the annotation of the course's version."""

import functools
import itertools
from collections.abc import Iterator, Mapping, Set
from types import UnionType
from typing import Annotated, Any, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import ArrayLike

from tetris_edu._course import Function
from tetris_edu._language import N_, _, sentences
from tetris_edu._running.values import MOST_LISTED, Kind, describe
from tetris_edu.region import HEIGHT, WIDTH, Board, Cell
from tetris_edu.shapes import Piece

_LARGEST = 10**9


_CELLS = list[Cell]
_SENTENCES = {  # by whether a function returned the value, and whether it is a field
    (True, True): N_("Your `{function}` returned a `{record}` whose `{field}` is {shown}."),
    (True, False): N_("Your `{function}` returned {shown}."),
    (False, True): N_("It is a `{record}` whose `{field}` is {shown}."),
    (False, False): N_("It is {shown}."),
}


class BadResult(TypeError):
    """A value that the rest of the game cannot use. `problem` is its kind, and `why` says what is wrong."""

    def __init__(self, problem: str, value: object, why: str, function: str = "") -> None:
        super().__init__()
        self.problem, self.value, self.why, self.shown = problem, value, why, describe(value)
        self.function = function  # which returned it
        self.record = ""  # if the value is a field, the type that holds it, such as "State"
        self.fields: list[str] = []  # and the way from there, such as ["piece", "direction"]

    def __str__(self) -> str:
        sentence = _(_SENTENCES[bool(self.function), bool(self.record)])
        return sentences(sentence.format_map(vars(self) | {"field": ".".join(self.fields)}), self.why)


@functools.cache
def hints_of(annotated: Any) -> dict[str, Any]:
    """The types of a course function's parameters and result, or of a NamedTuple's fields."""
    return get_type_hints(annotated, localns={"Canvas": object}, include_extras=True)


def vet_result(model: Function, value: object) -> Any:
    kind = hints_of(model)["return"]
    if _is_plainly(kind, value):
        return value.copy() if type(value) is list else value  # the answer may go on changing its own
    try:
        return vet(kind, value)
    except BadResult as bad:
        bad.function = model.__name__
        raise


def vet(kind: Any, value: Any) -> Any:
    """The value in the course's own form of that type. Raises BadResult if it has none."""
    if kind is type(None):
        return None
    if kind is str or (type(value) is kind and (kind is bool or (kind is int and -_LARGEST < value < _LARGEST))):
        return value
    if kind is float:
        if not isinstance(value, int | float | np.integer | np.floating) or not np.isfinite(value):
            raise _wrong_type(kind, value)
        return float(value)
    if get_origin(kind) is UnionType:  # something, or None
        return None if value is None else vet(get_args(kind)[0], value)
    if value is None:
        raise BadResult("no_return", value, _("The game needs {kind} here.").format(kind=_wanted(kind)))
    if kind is bool:
        if isinstance(value, bool | np.bool_ | int | np.integer) and value in (0, 1):
            return bool(value)
    elif kind is int or get_origin(kind) is Annotated:
        return _vet_number(kind, value)
    elif kind == Board:
        return _vet_board(value)
    elif hasattr(kind, "_fields"):
        return _vet_record(kind, value)
    elif (items := _items(kind, value)) is not None:
        kinds = get_args(kind) if get_origin(kind) is tuple else get_args(kind) * len(items)
        if len(kinds) == len(items):
            try:
                return get_origin(kind)(map(vet, kinds, items))
            except BadResult as bad:
                problem = bad.problem if bad.problem in ("float_for_int", "plain_tuple") else "wrong_items"
                raise BadResult(problem, items if isinstance(value, Iterator) else value, _needs(kind)) from None
    raise _wrong_type(kind, value)


def _is_plainly(kind: Any, value: Any) -> bool:
    """A quick yes for the results that a game gets many times a frame."""
    numbers: tuple[Any, ...]
    if (type(value) is Piece and kind is Piece) or (type(value) is tuple and len(value) == 2 and kind == Cell):
        numbers = value
    elif type(value) is list and len(value) == 4 and kind == _CELLS:
        if {*map(type, value)} != {tuple} or {*map(len, value)} != {2}:
            return False
        numbers = sum(value, ())
    else:
        return False
    if {*map(type, numbers)} != {int} or max(map(abs, numbers)) >= _LARGEST:
        return False
    return kind is not Piece or (1 <= value[0] <= 7 and 0 <= value[1] <= 3)


def _wrong_type(kind: Any, value: object) -> BadResult:
    if isinstance(value, str):
        return BadResult("text_for_value", value, sentences(_("That is text."), _needs(kind)))
    return BadResult("function_not_called" if callable(value) else "wrong_type", value, _needs(kind))


def _vet_number(kind: Any, value: Any) -> int:
    if isinstance(value, float | np.floating):
        raise BadResult("float_for_int", value, _needs(kind))
    if isinstance(value, bool) or not isinstance(value, int | np.integer):
        raise _wrong_type(kind, value)
    if int(value) not in (range(-_LARGEST, _LARGEST) if kind is int else get_args(kind)[1]):
        raise BadResult("out_of_range", value, _("That is far too large.") if kind is int else _needs(kind))
    return int(value)


def _vet_board(value: Any) -> Board:
    if isinstance(value, list):
        raise BadResult("board_of_lists", value, _("A board must be a NumPy array."))
    if not isinstance(value, np.ndarray):
        raise _wrong_type(Board, value)
    if value.shape != (HEIGHT, WIDTH):
        why = _("A board has the size `{size}`: rows first, then columns.").format(size=(HEIGHT, WIDTH))
        raise BadResult("board_shape", value, why)
    if value.dtype.kind not in "iu":
        problem = "board_of_floats" if value.dtype.kind == "f" else "board_not_integers"
        why = _("It holds values such as {value}, and a board holds integers.").format(value=describe(value[0, 0]))
        raise BadResult(problem, value, why)
    if value.min() < 0 or value.max() > 7:
        strange = value.min() if value.min() < 0 else value.max()
        why = _("It has {number} in it, and a cell holds 0 to 7.").format(number=strange)
        raise BadResult("out_of_range", value, why)
    return np.array(value, dtype=int)


def _vet_record(kind: Any, value: Any) -> Any:
    if getattr(value, "_fields", None) != kind._fields:
        if type(value) in (tuple, list) and len(value) == len(kind._fields) and not isinstance(value[0], tuple):
            raise BadResult("plain_tuple", value, _needs(kind))
        raise _wrong_type(kind, value)
    fields = []
    for (name, field_kind), field in zip(hints_of(kind).items(), value, strict=True):
        try:
            fields.append(vet(field_kind, field))
        except BadResult as bad:
            if bad.problem in ("no_return", "wrong_type"):
                bad.problem = "wrong_field"
            bad.record, bad.fields = kind.__name__, [name, *bad.fields]
            raise
    return kind(*fields)


def _items(kind: Any, value: Any) -> list[Any] | None:
    """The items of any collection. A set will do only for cells, whose order does not matter."""
    if isinstance(value, str | bytes | Mapping) or (isinstance(value, Set) and not is_unordered(kind)):
        return None
    try:
        iterator = iter(value)
    except TypeError:
        return None
    items = list(itertools.islice(iterator, MOST_LISTED + 1))
    return items if len(items) <= MOST_LISTED else None


def is_unordered(kind: Any) -> bool:
    return kind in (list[Cell], list[Piece])


def _needs(kind: Any) -> str:
    return _("It must be {kind}.").format(kind=_wanted(kind))


def _wanted(kind: Any) -> str:
    """A noun phrase."""
    arguments = get_args(kind)
    if kind == Board:
        return Kind.BOARD.words
    if hasattr(kind, "_fields"):
        return _("a `{type}`").format(type=kind.__name__)
    if get_origin(kind) is Annotated:
        return _("a whole number from {least} to {most}").format(least=arguments[1][0], most=arguments[1][-1])
    if get_origin(kind) is list:
        lists = {
            Cell: _("a list of pairs `(x, y)` of whole numbers"),
            Piece: _("a list of pieces"),
            int: _("a list of whole numbers"),
            float: _("a list of numbers"),
        }
        return lists.get(arguments[0]) or _("a list of shapes, each from 1 to 7")
    if get_origin(kind) is tuple:
        if set(arguments) == {int}:
            return _("a pair of whole numbers")
        if len(arguments) == 2:
            return _("a pair: first {a}, then {b}").format(a=_wanted(arguments[0]), b=_wanted(arguments[1]))
        a, b, c = map(_wanted, arguments)  # the course has no longer tuple
        return _("a tuple: first {a}, then {b}, then {c}").format(a=a, b=b, c=c)
    return {bool: Kind.TRUTH.words, float: Kind.NUMBER.words}.get(kind) or _("a whole number")


def given_board(board: ArrayLike) -> Board:
    """A copy of a board that a user passed in, or a ValueError that says why it is no board."""
    try:
        checked: Board = vet(Board, np.asarray(board) if isinstance(board, list) else board)
    except BadResult as bad:
        raise ValueError(sentences(_("This is not a board."), str(bad))) from None
    return checked
