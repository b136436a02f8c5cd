"""How far an outcome is from the right one, so that a search can tell which of two wrong answers is nearer."""

from statistics import fmean
from typing import Any

import numpy as np

from tetris_edu._checking.exercise import Trial
from tetris_edu._pictures.painting import Painting
from tetris_edu._running.values import difference, frozen
from tetris_edu._running.vetting import BadResult

STOPPED, UNUSABLE = 1.0, 0.9  # any wrong value is nearer than these


def distance(trial: Trial) -> float:
    """0 for a right outcome, and at most 1."""
    _, expected, got = trial
    if not trial.failed:
        return 0
    if got.fault:
        return UNUSABLE if isinstance(got.fault.error, BadResult) else STOPPED
    spoils_an_argument = bool(difference(got.changed, expected.changed))
    return 0.1 + 0.1 * spoils_an_argument + 0.6 * _gap(got.value, expected.value)


def _share(wrong: float, size: float) -> float:
    return wrong / (wrong + size + 1)


def _gap(got: Any, right: Any) -> float:
    """From 0 to 1. Where (4, 8) is right, (4, 7) is nearer than (4, 3), and that is nearer than (5, 7)."""
    if type(got) is type(right) is Painting:
        return (_gap(got.found, right.found) + _gap(got.found > 0, right.found > 0)) / 2
    if not difference(got, right):
        return 0
    if type(got) is type(right) is np.ndarray and got.shape == right.shape:
        return _share(int(np.count_nonzero(got != right)), int(np.count_nonzero(right)))
    if type(got) is type(right) is int:
        return 0.6 + 0.4 * _share(abs(got - right), abs(right))
    if isinstance(got, tuple) and isinstance(right, tuple) and len(got) == len(right):
        return fmean(map(_gap, got, right))
    if type(got) is type(right) is list:
        items = _share(len({*map(frozen, got)} ^ {*map(frozen, right)}), len(right))
        places = fmean(map(_gap, got, right)) if len(got) == len(right) else 1
        return (items + places + _share(abs(len(got) - len(right)), 0)) / 3
    return 1


def wrong_fields(trials: list[Trial]) -> set[int]:
    """The places in a tuple that are wrong in some result."""
    pairs = [(trial.got.value, trial.expected.value) for trial in trials if trial.failed]
    return {
        at
        for got, right in pairs
        if isinstance(right, tuple)
        for at, field in enumerate(right)
        if not isinstance(got, tuple) or len(got) != len(right) or difference(got[at], field)
    }
