"""Model answers for the warm-ups, the "could" exercises and the challenges, which the game does not call."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tetris_edu.collision import collides, drop_piece
from tetris_edu.drawing import draw_cell
from tetris_edu.game import after_key
from tetris_edu.game_over import is_game_over, spawn
from tetris_edu.region import EMPTY, HEIGHT, SQUARE_SIZE, WIDTH, Board, Cell, empty_board
from tetris_edu.save_and_clear import clear_rows, find_full_rows, save_piece
from tetris_edu.shapes import Piece, move_piece, piece_cells

if TYPE_CHECKING:
    from ipycanvas import Canvas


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


def columns_under(px: int, width: int) -> int:
    """How many columns a bar touches, if it starts at the pixel px and is width pixels wide."""
    first = px // SQUARE_SIZE
    last = (px + width - 1) // SQUARE_SIZE
    return last - first + 1


def between_walls(piece: Piece) -> Piece:
    """The piece, moved left or right as little as possible, so that no cell is outside a wall."""
    dx = 0
    for cell in piece_cells(piece):
        if cell[0] + dx < 0:
            dx = -cell[0]
        if cell[0] + dx >= WIDTH:
            dx = WIDTH - 1 - cell[0]
    return move_piece(piece, dx, 0)


def draw_skyline(canvas: Canvas, board: Board) -> None:
    """Paint only the highest filled cell of each column."""
    for x in range(WIDTH):
        searching = True
        for y in range(HEIGHT):
            if searching and board[y, x] != EMPTY:
                draw_cell(canvas, board[y, x], x, y)
                searching = False


def can_slide_to(board: Board, piece: Piece, x: int) -> bool:
    """Can the piece move left or right, one cell at a time, until its anchor is in column x?"""
    for column in range(min(piece.x, x), max(piece.x, x) + 1):
        if collides(board, move_piece(piece, column - piece.x, 0)):
            return False
    return True


def let_cells_fall(board: Board) -> Board:
    """A new board, on which each filled cell has fallen as far as it can in its column."""
    new_board = empty_board()
    for x in range(WIDTH):
        place = HEIGHT - 1
        for y in range(HEIGHT - 1, -1, -1):
            if board[y, x] != EMPTY:
                new_board[place, x] = board[y, x]
                place = place - 1
    return new_board


def safe_shapes(board: Board, piece: Piece) -> list[int]:
    """A list of the shapes, from 1 to 7, that can come after this landing and not end the game."""
    after = clear_rows(save_piece(board, piece))
    safe = []
    for shape in range(1, 8):
        if not is_game_over(after, spawn(shape)):
            safe.append(shape)
    return safe


def most_rows_by_keys(board: Board, piece: Piece) -> int:
    """The most rows that this piece can make full, with the keys left and right, and then drop."""
    most = 0
    for key in ["left"] * WIDTH + ["right"] * WIDTH:
        piece = after_key(board, piece, key)
        landed = save_piece(board, drop_piece(board, piece))
        most = max(most, len(find_full_rows(landed)))
    return most
