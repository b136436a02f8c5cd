"""Lesson 9: the readable bot. It lists every move, rates each, and takes the best."""

from collections.abc import Sequence

from tetris_edu.bot._features import features
from tetris_edu.collision import collides, drop_piece
from tetris_edu.region import WIDTH, Board
from tetris_edu.shapes import Piece, Shape, piece_cells

Weights = Sequence[float]  # one for each feature

DELLACHERIE = (-1, 1, -1, -1, -4, -1)
DIRECTIONS = {1: 2, 2: 2, 3: 4, 4: 4, 5: 2, 6: 1, 7: 4}  # how many of a shape's directions look different


def can_enter(board: Board, piece: Piece) -> bool:
    """Can this piece get to where it is by falling straight in from above the region?"""
    return not collides(board, piece) and not any(board[:y, x].any() for x, y in piece_cells(piece))


def placements(board: Board, shape: Shape) -> list[Piece]:
    """A list of every piece of this shape that a straight drop can give, where it lands."""
    found = []
    for direction in range(DIRECTIONS[shape]):
        for x in range(WIDTH):
            piece = Piece(shape, direction, x, 0)
            if can_enter(board, piece):
                found.append(drop_piece(board, piece))
    return found


def rate_move(board: Board, piece: Piece, weights: Weights) -> float:
    """Each feature of the move times its weight, added up. Higher is better."""
    rating = 0.0
    for weight, feature in zip(weights, features(board, piece), strict=True):
        rating = rating + weight * feature
    return rating


def best_move(board: Board, shape: Shape, weights: Weights) -> Piece | None:
    """The placement with the highest rating. If equal, the first. None if there is no placement."""
    best = None
    best_rating = 0.0
    for piece in placements(board, shape):
        rating = rate_move(board, piece, weights)
        if best is None or rating > best_rating:
            best = piece
            best_rating = rating
    return best
