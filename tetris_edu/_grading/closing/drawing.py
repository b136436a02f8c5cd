"""Boards as a few rows of HTML. A report holds thousands, and each must show its top and its bottom in little room."""

import functools
from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np
from markupsafe import Markup

from tetris_edu._base.board_text import LETTERS
from tetris_edu._grading.closing.trials import Picture
from tetris_edu._pictures import words
from tetris_edu._pictures.grid import ARTICLE
from tetris_edu._pictures.scene import Scene
from tetris_edu.region import HEIGHT, WIDTH

COLORS = {LETTERS[shape]: color for shape, color in ARTICLE.colors.items()}


def _row(picture: Picture, y: int) -> str:
    return picture[y * WIDTH : (y + 1) * WIDTH]


def rows_to_draw(pictures: Sequence[Picture]) -> Iterator[int | None]:
    """The rows that hold something in any of the pictures, and those next to them. None stands for a run of others."""
    filled = {y for y in range(HEIGHT) if any(_row(each, y).strip(".") for each in pictures)} | {HEIGHT - 1}
    for is_drawn, rows in groupby(range(HEIGHT), lambda y: bool(filled & {y - 1, y, y + 1})):
        yield from rows if is_drawn else [None]


def board_row(picture: Picture, y: int, expected: Picture = "") -> Markup:
    """A cell that is not as expected gets a frame. The picture must have been vetted."""
    cells = []
    for letter, wanted in zip(_row(picture, y), _row(expected or picture, y), strict=True):
        shape = letter.upper().strip(".")
        styles = " ".join(
            filter(None, [shape, "falling" if letter.islower() else "", "off" if letter != wanted else ""])
        )
        cells.append(f'<i class="{styles}">{shape}</i>' if styles else "<i></i>")
    return Markup("".join(cells))


@functools.lru_cache(maxsize=256)  # a class shares most of its pictures
def spoken(picture: Picture, expected: Picture = "") -> str:
    letters = {(at % WIDTH, at // WIDTH): letter for at, letter in enumerate(picture)}
    falling = {cell: LETTERS.index(letter.upper()) for cell, letter in letters.items() if letter.islower()}
    board = np.reshape([0 if letter.islower() else LETTERS.index(letter) for letter in picture], (HEIGHT, WIDTH))
    scene = Scene(board, max(falling.values(), default=0), list(falling))
    wrong = [cell for (cell, letter), wanted in zip(letters.items(), expected, strict=False) if letter != wanted]
    return " ".join([*words.about("Frames mark what is not as expected, at {}.", wrong), *scene.sentences()])
