"""Lesson 8: the rules that today's games add to the article's: a bag, a ghost, wall kicks, hold and levels."""

from typing import Annotated

from tetris_edu.collision import drop_piece
from tetris_edu.game_over import spawn
from tetris_edu.region import EMPTY, Board, Cell, is_inside
from tetris_edu.shapes import Piece, Shape, piece_cells

Held = Annotated[int, range(8)]  # a shape, or EMPTY

LINE_POINTS = (0, 100, 300, 500, 800)  # for 0 to 4 lines at once

# The Super Rotation System (SRS). A shape turns clockwise inside a box, and directions 0 to 3 are its 0, R, 2 and L.
_IN_THE_BOX = {
    1: ((1, 0), (2, 0), (0, 1), (1, 1)),  # S
    2: ((0, 0), (1, 0), (1, 1), (2, 1)),  # Z
    3: ((2, 0), (0, 1), (1, 1), (2, 1)),  # L
    4: ((0, 0), (0, 1), (1, 1), (2, 1)),  # J
    5: ((0, 1), (1, 1), (2, 1), (3, 1)),  # I
    6: ((1, 0), (2, 0), (1, 1), (2, 1)),  # O
    7: ((1, 0), (0, 1), (1, 1), (2, 1)),  # T
}

# The published tables, by (direction before, direction after). In these tables y grows upward.
_KICKS = {
    (0, 1): ((0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)),
    (1, 0): ((0, 0), (1, 0), (1, -1), (0, 2), (1, 2)),
    (1, 2): ((0, 0), (1, 0), (1, -1), (0, 2), (1, 2)),
    (2, 1): ((0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)),
    (2, 3): ((0, 0), (1, 0), (1, 1), (0, -2), (1, -2)),
    (3, 2): ((0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)),
    (3, 0): ((0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)),
    (0, 3): ((0, 0), (1, 0), (1, 1), (0, -2), (1, -2)),
}
_I_KICKS = {
    (0, 1): ((0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)),
    (1, 0): ((0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)),
    (1, 2): ((0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)),
    (2, 1): ((0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)),
    (2, 3): ((0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)),
    (3, 2): ((0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)),
    (3, 0): ((0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)),
    (0, 3): ((0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)),
}


def longest_drought(shapes: list[int], wanted: Shape) -> int:
    """The length of the longest run in the list that does not hold the wanted shape."""
    longest = 0
    run = 0
    for shape in shapes:
        if shape == wanted:
            run = 0
        else:
            run = run + 1
            longest = max(longest, run)
    return longest


def take_from_bag(bag: list[int], roll: int) -> tuple[Shape, list[Shape]]:
    """A pair: the shape that the roll picks, and a new list of the others. Refill an empty bag first."""
    if bag == []:
        bag = [1, 2, 3, 4, 5, 6, 7]
    rest = bag.copy()
    shape = rest.pop(roll % len(rest))
    return (shape, rest)


def ghost_cells(board: Board, piece: Piece) -> list[Cell]:
    """A list of the cells where the piece would land, without those that it covers now."""
    cells = []
    for cell in piece_cells(drop_piece(board, piece)):
        if cell not in piece_cells(piece):
            cells.append(cell)
    return cells


def srs_cells(piece: Piece) -> list[Cell]:
    """The four cells of a piece under SRS, where (x, y) is the top-left corner of its box."""
    last = 3 if piece.shape == 5 else 2
    offsets = list(_IN_THE_BOX[piece.shape])
    for _ in range(0 if piece.shape == 6 else piece.direction):
        offsets = [(last - dy, dx) for dx, dy in offsets]
    return [(piece.x + dx, piece.y + dy) for dx, dy in offsets]


def srs_fits(board: Board, piece: Piece) -> bool:
    """Are all of the piece's SRS cells inside the region, and EMPTY?"""
    return all(is_inside(x, y) and board[y, x] == EMPTY for x, y in srs_cells(piece))


def kicks_for(shape: Shape, before: int, after: int) -> list[Cell]:
    """The steps (right, up) to try, in order, when this shape turns from one direction to the other."""
    if (before, after) not in _KICKS:
        raise ValueError(f"no turn goes from direction {before} to direction {after}")
    if shape == 6:
        return [(0, 0)]
    return list((_I_KICKS if shape == 5 else _KICKS)[before, after])


def srs_rotate(board: Board, piece: Piece, turn: int) -> Piece:
    """The piece, turned and moved by the first kick that fits. If none fits, the same piece."""
    direction = (piece.direction + turn) % 4
    for right, up in kicks_for(piece.shape, piece.direction, direction):
        kicked = Piece(piece.shape, direction, piece.x + right, piece.y - up)
        if srs_fits(board, kicked):
            return kicked
    return piece


def swap_hold(piece: Piece, held: Held, next_shape: Shape, new_shape: Shape) -> tuple[Piece, Shape, Shape]:
    """After a hold: the piece that falls, the shape that is held, and the shape in the preview."""
    if held == EMPTY:
        return (spawn(next_shape), piece.shape, new_shape)
    return (spawn(held), piece.shape, next_shape)


def level_for(lines: int) -> int:
    """The level after this many cleared rows. It starts at 1, and goes up by 1 every 10 rows."""
    return lines // 10 + 1


def modern_score(cleared: int, level: int) -> int:
    """The points for one landing that clears 0 to 4 rows: its LINE_POINTS, times the level."""
    return LINE_POINTS[cleared] * level
