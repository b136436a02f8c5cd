"""Lesson 9: numbers that say how good a move is. They are Pierre Dellacherie's six features."""

from tetris_edu.region import EMPTY, HEIGHT, WIDTH, Board
from tetris_edu.save_and_clear import clear_rows, find_full_rows, save_piece
from tetris_edu.shapes import Piece, piece_cells

FEATURE_NAMES = ("landing height", "eroded cells", "row transitions", "column transitions", "holes", "wells")


def column_heights(board: Board) -> list[int]:
    """A list of 10 heights, from the floor to each column's top filled cell. An empty column has 0."""
    heights = []
    for x in range(WIDTH):
        y = 0
        while y < HEIGHT and board[y, x] == EMPTY:
            y = y + 1
        heights.append(HEIGHT - y)
    return heights


def count_holes(board: Board) -> int:
    """The number of EMPTY cells that have a filled cell somewhere above them."""
    heights = column_heights(board)
    holes = 0
    for x in range(WIDTH):
        for y in range(HEIGHT - heights[x], HEIGHT):
            if board[y, x] == EMPTY:
                holes = holes + 1
    return holes


def row_transitions(board: Board) -> int:
    """How often filled and empty change places along the rows. Both walls count as filled."""
    changes = 0
    for y in range(HEIGHT):
        before = True
        for x in range(WIDTH):
            filled = board[y, x] != EMPTY
            if filled != before:
                changes = changes + 1
            before = filled
        if not before:
            changes = changes + 1
    return changes


def column_transitions(board: Board) -> int:
    """How often filled and empty change places down the columns. The floor counts as filled."""
    changes = 0
    for x in range(WIDTH):
        before = False
        for y in range(HEIGHT):
            filled = board[y, x] != EMPTY
            if filled != before:
                changes = changes + 1
            before = filled
        if not before:
            changes = changes + 1
    return changes


def cumulative_wells(board: Board) -> int:
    """Each EMPTY cell with both sides filled counts 1, plus 1 for each cell of the gap below it."""
    total = 0
    for x in range(WIDTH):
        depth = 0
        for y in range(HEIGHT - 1, -1, -1):
            if board[y, x] != EMPTY:
                depth = 0
            else:
                depth = depth + 1
                if (x == 0 or board[y, x - 1] != EMPTY) and (x == WIDTH - 1 or board[y, x + 1] != EMPTY):
                    total = total + depth
    return total


def landing_height(piece: Piece) -> float:
    """How far the middle of the piece is above the floor."""
    ys = [y for x, y in piece_cells(piece)]
    return HEIGHT - (min(ys) + max(ys) + 1) / 2


def eroded_cells(board: Board, piece: Piece) -> int:
    """The number of rows that this landing fills, times the number of the piece's cells in them."""
    rows = find_full_rows(save_piece(board, piece))
    own_cells = 0
    for cell in piece_cells(piece):
        if cell[1] in rows:
            own_cells = own_cells + 1
    return len(rows) * own_cells


def features(board: Board, piece: Piece) -> list[float]:
    """The six numbers of FEATURE_NAMES for a dropped piece. The last four describe the board after the clear."""
    after = clear_rows(save_piece(board, piece))
    return [
        landing_height(piece),
        eroded_cells(board, piece),
        row_transitions(after),
        column_transitions(after),
        count_holes(after),
        cumulative_wells(after),
    ]
