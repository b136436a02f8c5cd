"""Refuses what the bot cannot use, and says why."""

import reprlib
from collections.abc import Sequence

import numpy as np

from tetris_edu._language import _, sentences
from tetris_edu.bot._features import FEATURE_NAMES
from tetris_edu.region import HEIGHT, WIDTH, Board

LARGEST_WEIGHT = 1e300  # up to here, no rating overflows


def _refusal(wanted: str, value: object) -> str:
    return sentences(wanted, _("It is {shown}.").format(shown=reprlib.repr(value)))


def checked_weights(weights: object) -> tuple[float, ...]:
    """The six weights as Python's floats, so that every rating is rounded in the same way."""
    items = weights.tolist() if isinstance(weights, np.ndarray) else weights
    wanted = {"count": len(FEATURE_NAMES), "features": ", ".join(FEATURE_NAMES)}
    if not isinstance(items, Sequence) or isinstance(items, str | bytes):
        text = _("weights must be a list of {count} numbers, one for each of {features}.")
        raise TypeError(_refusal(text.format_map(wanted), items))
    if len(items) != len(FEATURE_NAMES):
        text = _("weights must be {count} numbers, one for each of {features}. Its length is {length}.")
        raise ValueError(text.format(**wanted, length=len(items)))
    for name, weight in zip(FEATURE_NAMES, items, strict=True):
        if not isinstance(weight, int | float | np.integer | np.floating) or isinstance(weight, bool):
            raise TypeError(_refusal(_("The weight for {name} must be an int or a float.").format(name=name), weight))
        number = weight.item() if isinstance(weight, np.generic) else weight
        if not abs(number) <= LARGEST_WEIGHT:
            text = _("The weight for {name} must be finite, from -{largest} to {largest}.")
            raise ValueError(_refusal(text.format(name=name, largest=LARGEST_WEIGHT), number))
    return tuple(map(float, items))


def checked_number(name: str, value: object, least: int, most: int | None = None) -> int:
    """A whole number from least to most."""
    if most is None:
        wanted = _("{name} must be a whole number, {least} or more.").format(name=name, least=least)
    else:
        wanted = _("{name} must be a whole number from {least} to {most:,}.").format(name=name, least=least, most=most)
    if not isinstance(value, int | np.integer) or isinstance(value, bool):
        raise TypeError(_refusal(wanted, value))
    number = int(value)
    if number < least or (most is not None and number > most):
        raise ValueError(_refusal(wanted, number))
    return number


def checked_board(board: object) -> Board:
    if not isinstance(board, np.ndarray):
        text = _("board must be a NumPy array, such as empty_board(). Its type is {type}.")
        raise TypeError(text.format(type=type(board).__name__))
    if board.shape != (HEIGHT, WIDTH):
        text = _("board must have the shape {right}: rows first, then columns. It has {got}.")
        raise ValueError(text.format(right=(HEIGHT, WIDTH), got=board.shape))
    if board.dtype.kind not in "iu":
        raise TypeError(_("board must hold integers. It holds {type}.").format(type=board.dtype))
    if (strange := board[(board < 0) | (board > 7)]).size:
        raise ValueError(_("board has {number} in it, and a cell holds 0 to 7.").format(number=strange[0]))
    return board


def generator_from(seed: object) -> np.random.Generator:
    return np.random.default_rng(None if seed is None else checked_number("seed", seed, 0))
