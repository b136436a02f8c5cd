"""Lesson 3: painting the game on a canvas (the article's sections 4, 5, 8 and 10)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tetris_edu.region import EMPTY, HEIGHT, SQUARE_SIZE, WIDTH, Board, cell_to_pixel
from tetris_edu.shapes import Piece, Shape, piece_cells

if TYPE_CHECKING:
    from ipycanvas import Canvas

REGION_COLOR = "#a5b4ff"
COLORS = {1: "#ff0000", 2: "#f06405", 3: "#96fa3c", 4: "#1be532", 5: "#0a7d91", 6: "#140cb8", 7: "#74229c"}


def draw_region(canvas: Canvas) -> None:
    """Paint the whole region in REGION_COLOR."""
    canvas.fill_style = REGION_COLOR
    canvas.fill_rect(0, 0, WIDTH * SQUARE_SIZE, HEIGHT * SQUARE_SIZE)


def draw_cell(canvas: Canvas, shape: Shape, x: int, y: int) -> None:
    """Paint the cell (x, y) in the color of this shape."""
    px, py = cell_to_pixel(x, y)
    canvas.fill_style = COLORS[shape]
    canvas.fill_rect(px, py, SQUARE_SIZE, SQUARE_SIZE)
    canvas.stroke_style = "black"
    canvas.stroke_rect(px, py, SQUARE_SIZE, SQUARE_SIZE)


def draw_piece(canvas: Canvas, piece: Piece) -> None:
    """Paint the four cells of the piece."""
    for x, y in piece_cells(piece):
        draw_cell(canvas, piece.shape, x, y)


def draw_board(canvas: Canvas, board: Board) -> None:
    """Paint the filled cells of the board, and nothing else."""
    for y in range(HEIGHT):
        for x in range(WIDTH):
            if board[y, x] != EMPTY:
                draw_cell(canvas, board[y, x], x, y)
