"""A shape that is drawn as text, turned into the four directions that SHAPES holds."""

import numpy as np

from tetris_edu._base.markup import code
from tetris_edu.region import WIDTH, Cell

Directions = tuple[tuple[Cell, ...], ...]
_FILLED, _EMPTY = "Xx#", ". \t"


class BadChoice(ValueError):
    """Its text is markup, and tells the student why the choice cannot work."""


def directions_of(number: int, drawing: object) -> Directions:
    """As in the article, each direction is a turn anticlockwise, and has its top in the anchor's row."""
    if not isinstance(drawing, str):
        raise BadChoice(f'Shape {number} must be a drawing in quotes, such as `"XXXXX"`.')
    if strange := set(drawing) - set(f"{_FILLED}{_EMPTY}\r\n"):
        raise BadChoice(
            f"Shape {number} has {code(repr(min(strange)))} in it. Use `X` for a cell of the shape, and `.` for a gap."
        )
    cells = [(x, y) for y, row in enumerate(drawing.splitlines()) for x, sign in enumerate(row) if sign in _FILLED]
    if not cells:
        raise BadChoice(f"Shape {number} has no cells. Put at least one `X` in its drawing.")
    width, height = np.ptp(cells, axis=0) + 1
    if width > WIDTH:
        raise BadChoice(f"Shape {number} is {width} cells wide, and the region is only {WIDTH} cells wide.")
    if height > WIDTH:
        raise BadChoice(f"Shape {number} is {height} cells tall. When it turns, it is too wide for the region.")
    directions = []
    for _ in range(4):
        directions.append(_under_the_anchor(cells))
        cells = [(y, -x) for x, y in cells]
    return tuple(directions)


def _under_the_anchor(cells: list[Cell]) -> tuple[Cell, ...]:
    xs, ys = zip(*cells, strict=True)
    return tuple(sorted((x - (min(xs) + max(xs)) // 2, y - min(ys)) for x, y in cells))
