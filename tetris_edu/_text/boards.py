"""Boards written as rows of letters, and boards that come from outside."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np

from tetris_edu._language import _
from tetris_edu.region import HEIGHT, WIDTH, Board, empty_board

LETTERS = ".SZLJIOT"  # LETTERS[shape]


def board_from(picture: str | Mapping[int, str]) -> Board:
    """A board from rows of 10 letters: "." for an empty cell, and S Z L J I O T for the shapes.

    Text with one row to a line stands on the floor. A dictionary gives each row's y: {19: "IIII...OO."}.
    """
    if isinstance(picture, str):
        rows = re.findall(r"[^\s/]+", picture)
        if len(rows) > HEIGHT:
            text = _("A board has {height} rows, and this picture has {count}.")
            raise ValueError(text.format(height=HEIGHT, count=len(rows)))
        picture = dict(enumerate(rows, HEIGHT - len(rows)))
    if not isinstance(picture, Mapping):
        text = _("board_from takes rows of letters, such as {example}.")
        raise TypeError(text.format(example='board_from({19: "IIII...OO."})'))
    board = empty_board()
    for y, row in picture.items():
        if y not in range(HEIGHT):
            raise ValueError(_("There is no row {y!r}. The rows are 0 to {last}.").format(y=y, last=HEIGHT - 1))
        if not isinstance(row, str) or len(row) != WIDTH:
            text = _("Row {y} must be exactly {width} letters or dots, in quotes. It is {row!r}.")
            raise ValueError(text.format(y=y, width=WIDTH, row=row))
        if strange := set(row.upper()) - set(LETTERS):
            text = _("Row {y} has {letter!r} in it. Use a dot, or one of S Z L J I O T.")
            raise ValueError(text.format(y=y, letter=min(strange)))
        board[y] = [LETTERS.index(letter) for letter in row.upper()]
    return board


def rows_of(board: Board) -> dict[int, str]:
    """The rows that hold something, in the form that board_from reads."""
    return {y: "".join(LETTERS[cell] for cell in row) for y, row in enumerate(board.tolist()) if any(row)}


def is_board(value: object) -> bool:
    return isinstance(value, np.ndarray) and value.shape == (HEIGHT, WIDTH)


def is_game_board(value: Any) -> bool:
    """One that can be drawn."""
    return is_board(value) and value.dtype.kind in "iu" and 0 <= value.min() and value.max() <= 7
