"""Lesson 9: the cross-entropy method. Try many weights, keep the best few, and try again near them."""

import contextlib
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tetris_edu._language import _
from tetris_edu.bot._arguments import checked_number, generator_from
from tetris_edu.bot._fast import play_each
from tetris_edu.bot._features import FEATURE_NAMES

GENERATIONS = 16
BOTS = 200  # in each generation
ELITE = 25  # how many of them are kept
GAMES = 4  # for each bot, since one game is mostly luck
TRAINING_HEIGHT = 8  # a low board ends games quickly, and what works there works on a high one
MAX_PIECES = 3000  # so that a generation does not wait for one lucky game
NOISE = 0.03  # added to the spread, so that the search does not settle too soon


class Generation(NamedTuple):
    """How one generation went. Lines are averages for one game on the training board."""

    number: int  # from 1
    total: int
    mean_lines: float
    elite_lines: float
    weights: tuple[float, ...]  # what tune would return now


def tune(
    *,
    seed: int | None = None,
    on_generation: Callable[[Generation], object] | None = None,
    generations: int = GENERATIONS,
) -> tuple[float, ...]:
    """Six weights, learned from zero by playing. on_generation is called with a Generation after each generation.

    The best weights so far are the average of the latest elite. An interrupt stops the search and returns them.
    """
    return search(seed, on_generation, generations, on_step=lambda: None)


def search(
    seed: int | None,
    on_generation: Callable[[Generation], object] | None,
    generations: int,
    on_step: Callable[[], None],
) -> tuple[float, ...]:
    """tune, with a call before each move of the bots, in which the caller can interrupt it."""
    total = checked_number("generations", generations, 1, 1000)
    if on_generation is not None and not callable(on_generation):
        raise TypeError(_("on_generation must be a function. Give its name, with no brackets after it."))
    random = generator_from(seed)
    centre, spread = np.zeros(len(FEATURE_NAMES)), np.ones(len(FEATURE_NAMES))
    with contextlib.suppress(KeyboardInterrupt):
        for number in range(1, total + 1):
            bots = random.normal(centre, spread, size=(BOTS, len(centre)))
            results = play_each(bots.repeat(GAMES, axis=0), TRAINING_HEIGHT, MAX_PIECES, random, on_step)
            lines = results.lines.reshape(BOTS, GAMES).mean(axis=1)
            elite = lines.argsort(kind="stable")[-ELITE:]
            centre = bots[elite].mean(axis=0)
            spread = bots[elite].std(axis=0) + NOISE
            if on_generation is not None:
                mean_lines, elite_lines = float(lines.mean()), float(lines[elite].mean())
                on_generation(Generation(number, total, mean_lines, elite_lines, tuple(centre.tolist())))
    return tuple(centre.tolist())
