"""Lesson 7: the rules that join the other lessons into a game (the part that the article leaves out)."""

from typing import NamedTuple

from tetris_edu.collision import collides, drop_piece, try_move, try_rotate
from tetris_edu.game_over import advance_queue, is_game_over
from tetris_edu.region import Board
from tetris_edu.save_and_clear import clear_rows, find_full_rows, save_piece, score_for
from tetris_edu.shapes import Piece, Shape, move_piece


class State(NamedTuple):
    """Everything about a game at one moment."""

    board: Board
    piece: Piece
    next_shape: Shape
    lines: int
    score: int
    over: bool


def after_key(board: Board, piece: Piece, key: str) -> Piece:
    """The piece after one key: "left", "right", "down", "rotate" or "drop"."""
    if key == "left":
        return try_move(board, piece, -1, 0)
    elif key == "right":
        return try_move(board, piece, 1, 0)
    elif key == "down":
        return try_move(board, piece, 0, 1)
    elif key == "rotate":
        return try_rotate(board, piece)
    else:
        return drop_piece(board, piece)


def has_landed(board: Board, piece: Piece) -> bool:
    """Is the piece unable to move one row down?"""
    return collides(board, move_piece(piece, 0, 1))


def after_landing(state: State, new_shape: Shape) -> State:
    """The state after the piece lands: write it in, clear, score, spawn, and test for game over."""
    board = save_piece(state.board, state.piece)
    cleared = len(find_full_rows(board))
    board = clear_rows(board)
    lines = state.lines + cleared
    score = state.score + score_for(cleared)
    piece, next_shape = advance_queue(state.next_shape, new_shape)
    over = is_game_over(board, piece)
    return State(board, piece, next_shape, lines, score, over)


def after_tick(state: State, new_shape: Shape) -> State:
    """The state after one tick of the clock: the piece is one row lower, or else it lands."""
    if has_landed(state.board, state.piece):
        return after_landing(state, new_shape)
    return state._replace(piece=move_piece(state.piece, 0, 1))
