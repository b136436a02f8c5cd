"""Lesson 5: a landed piece joins the board, and full rows go (the article's sections 7 and 8)."""

from tetris_edu.region import EMPTY, HEIGHT, Board
from tetris_edu.shapes import Piece, piece_cells


def save_piece(board: Board, piece: Piece) -> Board:
    """A new board, with the piece's shape number in the four cells that it covers."""
    new_board = board.copy()
    for x, y in piece_cells(piece):
        new_board[y, x] = piece.shape
    return new_board


def find_full_rows(board: Board) -> list[int]:
    """A list of the y of every row with no EMPTY cell, top first."""
    rows = []
    for y in range(HEIGHT):
        if EMPTY not in board[y]:
            rows.append(y)
    return rows


def remove_row(board: Board, y: int) -> Board:
    """A new board without row y. The rows above it fall by one, and the top row is empty."""
    new_board = board.copy()
    for row in range(y):
        new_board[row + 1] = board[row]
    new_board[0] = EMPTY
    return new_board


def clear_rows(board: Board) -> Board:
    """The board with every full row removed."""
    for y in find_full_rows(board):
        board = remove_row(board, y)
    return board


def score_for(lines: int) -> int:
    """The points for one landing that clears this many rows: 10 for each row."""
    return lines * 10
