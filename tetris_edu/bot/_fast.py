"""Whole games on the fast path."""

import functools
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tetris_edu.bot._arguments import checked_number, checked_weights, generator_from
from tetris_edu.bot._bitboards import Bitboards, Floats
from tetris_edu.bot._moves import Weights
from tetris_edu.region import HEIGHT, WIDTH

BLOCK = 1024  # games stepped together: enough to share the cost of each NumPy call, few enough to stay in the cache

_bitboards = functools.cache(Bitboards)


class Games(NamedTuple):
    """One entry a game: the rows that it cleared, and the pieces that it placed."""

    lines: NDArray[np.int_]
    pieces: NDArray[np.int_]


def play_games(
    weights: Weights, games: int, *, height: int = 10, max_pieces: int | None = None, seed: int | None = None
) -> Games:
    """Let the bot play 1 to 100,000 games on a board 4 to 20 rows high. Returns .lines and .pieces, one entry a game.

    Shapes are uniformly random, and every move is the one that best_move would choose. A game is lost when each
    straight drop sticks out of the top, before any row is cleared. It also ends once max_pieces have been placed.
    The same arguments and seed give the same games.

    With good weights, each extra row of height makes a game much longer: 20 rows high, one game can take hours.
    Give max_pieces there, or interrupt the kernel to stop.
    """
    weights = checked_weights(weights)
    games = checked_number("games", games, 1, 100_000)
    height = checked_number("height", height, 4, HEIGHT)
    if max_pieces is not None:
        max_pieces = checked_number("max_pieces", max_pieces, 1, 10**9)
    return play_each(np.tile(weights, (games, 1)), height, max_pieces, generator_from(seed))


def play_each(
    weights: Floats,
    height: int,
    max_pieces: int | None,
    random: np.random.Generator,
    on_step: Callable[[], None] = lambda: None,
) -> Games:
    """One game for each row of weights. When a game ends, a waiting game takes its place in the block."""
    # Until it has freed one large array, Linux's allocator hands memory back after every step, which halves the speed.
    np.empty(2**24, dtype=np.uint8)
    bitboards = _bitboards(height)
    games = len(weights)
    boards = bitboards.pack(np.zeros((1, height, WIDTH), dtype=bool)).repeat(games, axis=1)
    lines, pieces = np.zeros((2, games), dtype=int)
    playing = np.arange(0)
    started = 0
    while playing.size or started < games:
        joining = np.arange(started, min(started + BLOCK - playing.size, games))
        started += joining.size
        playing = np.concatenate((playing, joining))
        block, block_weights, block_lines = boards[:, playing], weights[playing].T, lines[playing]
        most_steps = None if max_pieces is None else max_pieces - pieces[playing].max()
        steps = 0
        while True:
            on_step()
            shapes = (random.random(playing.size) * 7).astype(int)
            _, y, cleared, block = bitboards.best_moves(block, shapes, block_weights)
            placed = y >= 0
            block_lines += cleared * placed
            steps += 1
            if steps == most_steps or not placed.all():
                break
        boards[:, playing], lines[playing] = block, block_lines
        pieces[playing] += steps - 1 + placed
        playing = playing[placed & (pieces[playing] != max_pieces)]
    return Games(lines, pieces)
