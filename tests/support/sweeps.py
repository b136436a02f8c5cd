"""How much of the suite runs. A `long` test needs --long, as CI gives it. FULL_SWEEPS=1 runs everything.

Without that, a sweep runs a seeded quarter of its items, and an `exhaustive` test is skipped.
"""

import math
import os
from random import Random

import pytest

IN_FULL = bool(os.environ.get("FULL_SWEEPS"))
long = pytest.mark.long
exhaustive = pytest.mark.skipif(not IN_FULL, reason="an exhaustive test: set FULL_SWEEPS=1 to run it")


def swept(items, kind=lambda item: None):
    return list(items) if IN_FULL else quarter(items, kind)


def quarter(items, kind):
    """In their own order, and with at least one of each kind."""
    items, kinds = list(items), {}
    for index, item in enumerate(items):
        kinds.setdefault(kind(item), []).append(index)
    rng = Random(0)
    chosen = [index for indexes in kinds.values() for index in rng.sample(indexes, math.ceil(len(indexes) / 4))]
    return [items[index] for index in sorted(chosen)]
