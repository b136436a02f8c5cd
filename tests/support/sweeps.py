"""A long sweep runs in full with FULL_SWEEPS=1, as in CI. Otherwise a seeded quarter of it runs."""

import math
import os
from random import Random

import pytest

long = pytest.mark.skipif(
    not os.environ.get("FULL_SWEEPS"), reason="a long test: set FULL_SWEEPS=1 to run it, as CI does"
)


def swept(items, kind=lambda item: None):
    return list(items) if os.environ.get("FULL_SWEEPS") else quarter(items, kind)


def quarter(items, kind):
    """In their own order, and with at least one of each kind."""
    items, kinds = list(items), {}
    for index, item in enumerate(items):
        kinds.setdefault(kind(item), []).append(index)
    rng = Random(0)
    chosen = [index for indexes in kinds.values() for index in rng.sample(indexes, math.ceil(len(indexes) / 4))]
    return [items[index] for index in sorted(chosen)]
