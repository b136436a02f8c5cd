"""Random arguments from all that an exercise must handle. Nothing here comes from the exercises' own cases."""

import numpy as np

from tetris_edu._game.engine import ROLLS
from tetris_edu._game.rules import KEYS
from tetris_edu.collision import collides, drop_piece
from tetris_edu.game import State
from tetris_edu.game_over import spawn
from tetris_edu.modern import srs_cells
from tetris_edu.region import EMPTY, HEIGHT, SQUARE_SIZE, WIDTH, is_inside
from tetris_edu.shapes import Piece, piece_cells


def number(rng, low, high):
    """From low to high, and often at one end or next to it."""
    return rng.choice([low, low + 1, high - 1, high]) if rng.random() < 0.4 else rng.randint(low, high)


def shape(rng):
    return rng.randint(1, 7)


def board(rng):
    """Of any height and density, with or without full rows."""
    cells = np.random.default_rng(rng.getrandbits(32))
    filled = cells.random((HEIGHT, WIDTH)) < rng.choice([0.02, 0.1, 0.3, 0.5, 0.8])
    filled[rng.sample(range(HEIGHT), rng.choice([0, 0, 0, 1, 2, 4, 7]))] = True
    filled[: rng.choice([0, number(rng, 0, HEIGHT)])] = False
    return filled * cells.integers(1, 8, filled.shape)


def piece(rng):
    """Inside the region or not."""
    return Piece(shape(rng), rng.randrange(4), rng.randint(-3, WIDTH + 2), rng.randint(-4, HEIGHT + 2))


def inside(rng, cells=piece_cells):
    while True:
        found = piece(rng)
        if all(is_inside(x, y) for x, y in cells(found)):
            return found


def fitting(rng, cells=piece_cells):
    """A board, and a piece that fits on it."""
    saved, falling = board(rng), inside(rng, cells)
    for x, y in cells(falling):
        saved[y, x] = EMPTY
    return saved, falling


def landed(rng):
    """A board, and a piece at rest that fills 0 to 4 rows of it."""
    saved, falling = fitting(rng)
    resting = drop_piece(saved, falling)
    share = rng.choice([0, 0.5, 1])
    for y in {y for _, y in piece_cells(resting)}:
        if rng.random() < share:
            saved[y, saved[y] == EMPTY] = shape(rng)
    for x, y in piece_cells(resting):
        saved[y, x] = EMPTY
    return saved, resting


def landed_with_no_full_row(rng):
    """The docstring of eroded_cells leaves open whether a row counts that was full before "this landing"."""
    saved, resting = landed(rng)
    return landed_with_no_full_row(rng) if saved.all(axis=1).any() else (saved, resting)


def state(rng, lift=0):
    saved, resting = landed(rng)
    higher = resting._replace(y=resting.y - lift)
    falling = resting if collides(saved, higher) else higher
    return State(saved, falling, shape(rng), number(rng, 0, 300), number(rng, 0, 50_000), False)


def weights(rng):
    return tuple(rng.choice([0, rng.randint(-5, 5), rng.uniform(-1, 1), rng.uniform(-1000, 1000)]) for _ in range(6))


def cell(rng):
    return number(rng, 0, WIDTH - 1), number(rng, 0, HEIGHT - 1)


def deal(rng):
    shapes = rng.sample(range(1, 8), rng.randint(1, 7))
    return rng.choices(shapes, k=number(rng, 0, 60)), shape(rng)


def step(rng):
    return rng.randint(-4, 4), rng.randint(-4, 4)


_MAKERS = {
    "empty_board draw_region": lambda rng: (),
    "cells_in": lambda rng: (number(rng, 0, 100),),
    "cell_below": lambda rng: ((number(rng, 0, WIDTH - 1), number(rng, 0, HEIGHT - 2)),),
    "is_inside": lambda rng: (rng.randint(-3, 22), rng.randint(-3, 22)),
    "cell_to_pixel": cell,
    "pixel_to_cell": lambda rng: tuple(at * SQUARE_SIZE + number(rng, 0, SQUARE_SIZE - 1) for at in cell(rng)),
    "move_piece": lambda rng: (piece(rng), *step(rng)),
    "rotate_piece rotate_back piece_cells": lambda rng: (piece(rng),),
    "draw_cell": lambda rng: (shape(rng), *cell(rng)),
    "draw_piece": lambda rng: (inside(rng),),
    "draw_board find_full_rows clear_rows column_heights count_holes": lambda rng: (board(rng),),
    "row_transitions column_transitions cumulative_wells": lambda rng: (board(rng),),
    "collides": lambda rng: (board(rng), rng.choice([piece, inside])(rng)),
    "try_move": lambda rng: (*fitting(rng), *rng.choice([(-1, 0), (1, 0), (0, 1), step(rng)])),
    "try_rotate drop_piece drop_distance save_piece has_landed ghost_cells": fitting,
    "remove_row": lambda rng: (board(rng), number(rng, 0, HEIGHT - 1)),
    "score_for": lambda rng: (number(rng, 0, HEIGHT),),
    "spawn": lambda rng: (shape(rng),),
    "advance_queue": lambda rng: (shape(rng), shape(rng)),
    "is_game_over": lambda rng: (board(rng), spawn(shape(rng))),
    "after_key": lambda rng: (*fitting(rng), rng.choice(KEYS)),
    "after_landing": lambda rng: (state(rng), shape(rng)),
    "after_tick": lambda rng: (state(rng, lift=rng.choice([0, 1, rng.randrange(HEIGHT)])), shape(rng)),
    "longest_drought": deal,
    "take_from_bag": lambda rng: (rng.sample(range(1, 8), rng.randint(0, 7)), number(rng, 0, ROLLS - 1)),
    "srs_rotate": lambda rng: (*fitting(rng, srs_cells), rng.choice([1, -1])),
    "swap_hold": lambda rng: (inside(rng), number(rng, EMPTY, 7), shape(rng), shape(rng)),
    "level_for": lambda rng: (number(rng, 0, 1000),),
    "modern_score": lambda rng: (rng.randint(0, 4), number(rng, 1, 40)),
    "eroded_cells": landed_with_no_full_row,
    "columns_under": lambda rng: (number(rng, 0, 99), number(rng, 1, 100)),
    "between_walls": lambda rng: (piece(rng),),
    "draw_skyline let_cells_fall": lambda rng: (board(rng),),
    "can_slide_to": lambda rng: (*fitting(rng), number(rng, 0, WIDTH - 1)),
    "safe_shapes": landed,
    "most_rows_by_keys": landed_with_no_full_row,
    "placements": lambda rng: (board(rng), shape(rng)),
    "best_move": lambda rng: (board(rng), shape(rng), weights(rng)),
}
ARGUMENTS = {name: make for names, make in _MAKERS.items() for name in names.split()}
