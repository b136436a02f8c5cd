"""Lesson 4: walls, the floor and filled cells stop a piece (the article's section 6)."""

from tetris_edu.region import EMPTY, Board, is_inside
from tetris_edu.shapes import Piece, move_piece, piece_cells, rotate_piece


def collides(board: Board, piece: Piece) -> bool:
    """Is any cell of the piece outside the region, or on a filled cell?"""
    for x, y in piece_cells(piece):
        if not is_inside(x, y):
            return True
        if board[y, x] != EMPTY:
            return True
    return False


def try_move(board: Board, piece: Piece, dx: int, dy: int) -> Piece:
    """The moved piece if it fits. If it does not, the same piece as before."""
    moved = move_piece(piece, dx, dy)
    if collides(board, moved):
        return piece
    return moved


def try_rotate(board: Board, piece: Piece) -> Piece:
    """The turned piece if it fits. If it does not, the same piece as before."""
    turned = rotate_piece(piece)
    if collides(board, turned):
        return piece
    return turned


def drop_piece(board: Board, piece: Piece) -> Piece:
    """The piece where it stops, after falling straight down."""
    while not collides(board, move_piece(piece, 0, 1)):
        piece = move_piece(piece, 0, 1)
    return piece
