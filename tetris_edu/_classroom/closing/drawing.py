"""Boards as a few rows of HTML. A report holds thousands, and each must show its top and its bottom in little room."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from markupsafe import Markup

from tetris_edu._base.board_text import LETTERS
from tetris_edu._classroom.closing.trials import Picture
from tetris_edu._pictures.grid import ARTICLE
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


def spoken(picture: Picture) -> str:
    rows = [f"Row {y}: {row}" for y in range(HEIGHT) if (row := _row(picture, y)).strip(".")]
    return ", ".join(rows) or "An empty board"
