"""Model answers for the warm-ups and the "could" exercises, which the game does not call."""

from tetris_edu.collision import drop_piece
from tetris_edu.region import SQUARE_SIZE, Board, Cell
from tetris_edu.shapes import Piece


def cells_in(rows: int) -> int:
    """The number of cells in this many rows. One row has 10 cells."""
    return rows * 10


def cell_below(cell: Cell) -> Cell:
    """The cell (x, y) that is one row below this cell."""
    x, y = cell
    return (x, y + 1)


def pixel_to_cell(px: int, py: int) -> Cell:
    """The cell (x, y) that the pixel (px, py) is in."""
    return (px // SQUARE_SIZE, py // SQUARE_SIZE)


def rotate_back(piece: Piece) -> Piece:
    """A new piece in the direction before this one. Before 0 comes 3."""
    return Piece(piece.shape, (piece.direction - 1) % 4, piece.x, piece.y)


def drop_distance(board: Board, piece: Piece) -> int:
    """How many rows the piece can fall before it lands."""
    return drop_piece(board, piece).y - piece.y
