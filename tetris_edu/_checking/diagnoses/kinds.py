"""The kinds of value that a beginner tells apart."""

from enum import Enum
from typing import Annotated, Any, get_origin

import numpy as np

from tetris_edu.game import State
from tetris_edu.region import Board
from tetris_edu.shapes import Piece


class Kind(Enum):
    """Each with its words."""

    NUMBER = "a number"
    TRUTH = "`True` or `False`"
    TEXT = "text"
    NOTHING = "`None`"
    LIST = "a list"
    TUPLE = "a tuple"
    BOARD = "a board"
    ROW = "a row of cells"
    PIECE = "a `Piece`"
    STATE = "a `State`"
    OTHER = "something else"


_TYPES: dict[Any, Kind] = {
    Piece: Kind.PIECE,
    State: Kind.STATE,
    bool | np.bool_: Kind.TRUTH,
    int | float | np.number: Kind.NUMBER,
    str: Kind.TEXT,
    type(None): Kind.NOTHING,
    list: Kind.LIST,
    tuple: Kind.TUPLE,
}


def kind_of(value: object) -> Kind:
    if isinstance(value, np.ndarray):
        return {1: Kind.ROW, 2: Kind.BOARD}.get(value.ndim, Kind.OTHER)
    return next((kind for types, kind in _TYPES.items() if isinstance(value, types)), Kind.OTHER)


def kind_wanted(annotation: Any) -> Kind | None:
    """What a parameter of one of the course's functions takes, unless it takes several kinds."""
    if annotation is int or get_origin(annotation) is Annotated:
        return Kind.NUMBER
    return Kind.BOARD if annotation == Board else _TYPES.get(annotation)
