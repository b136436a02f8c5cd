"""A picture of boards, pieces or states. It needs no widget, so the grader can draw what a student's box showed."""

from dataclasses import replace
from typing import Any

from tetris_edu._base.course import course_tables
from tetris_edu._game.engine import given_board
from tetris_edu._pictures.grid import panel
from tetris_edu._pictures.scene import Scene, grid_for
from tetris_edu._pictures.sketch import Sketch
from tetris_edu._student_code.values import BadResult, describe, vet
from tetris_edu.game import State
from tetris_edu.region import Cell
from tetris_edu.shapes import Piece, piece_cells


@course_tables()
def show(*things: object) -> Sketch:
    """A picture of boards, pieces or states, side by side.

    A piece that follows a board is drawn on that board. A cell (x, y) gets a ring, in the picture before it.
    """
    scenes: list[Scene] = []
    for thing in (part for whole in things for part in (whole[:2] if isinstance(whole, State) else [whole])):
        if type(thing) is tuple and len(thing) == 2:
            under = scenes.pop() if scenes else Scene()
            scenes.append(replace(under, pointed=[*under.pointed, _drawable(Cell, thing)]))
            continue
        if not isinstance(thing, Piece):
            scenes.append(Scene(given_board(thing)))  # type: ignore[arg-type]
            continue
        piece = _drawable(Piece, thing)
        under = scenes.pop() if scenes and not scenes[-1].cells else Scene()
        scenes.append(replace(under, shape=piece.shape, cells=piece_cells(piece), anchor=(piece.x, piece.y)))
    if not scenes:
        raise TypeError("show needs a board, a piece or a cell in its brackets.")
    grid = grid_for(scenes)
    sketches = [scene.sketch(grid) for scene in scenes]
    picture = panel(sum(sketch.width + 8 for sketch in sketches) - 8, sketches[0].height)
    for number, sketch in enumerate(sketches):
        if len(sketches) > 1:
            picture.describe(f"This is picture {number + 1} of {len(sketches)}.")
        picture.paste(sketch, number * (sketch.width + 8), 0)
    return picture


def _drawable(kind: Any, value: object) -> Any:
    try:
        return vet(kind, value)
    except BadResult as bad:
        raise ValueError(f"{describe(value)} cannot be drawn. {bad}") from None
