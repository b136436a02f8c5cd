"""The bot beside tetris-gymnasium: python benchmarks/bot.py [speed | lines | tune]

Needs `pip install -e .[benchmarks]`. Times are one process's CPU time, and nothing here uses a second core.
"""

import argparse
import random
import time
from collections.abc import Callable, Mapping
from functools import partial
from statistics import median

import numpy as np
from tetris_gymnasium.envs import Tetris  # type: ignore[import-untyped]
from tetris_gymnasium.wrappers.grouped import GroupedActionsObservations  # type: ignore[import-untyped]

from tetris_edu.bot import DELLACHERIE, play_games, tune

ROUNDS = 5
HEIGHT = 10
GAMES = 1000  # for an average of lines

Work = Callable[[int], int]  # takes a seed, and returns how many pieces it placed


def row(what: str, figure: str, target: str = "", met: bool = True) -> None:
    print(f"{what:<50}{figure:<44}{target}{'' if met else '  MISSED'}".rstrip(), flush=True)


def race(peer_name: str, peer: Work, ours: Mapping[str, Work], target: int) -> None:
    """Each round runs everything once, with the peer just before each of ours, so that both meet the same load."""

    def rate(work: Work, seed: int) -> float:
        start = time.process_time()
        return work(seed) / (time.process_time() - start)

    rounds = [{name: (rate(peer, seed), rate(work, seed)) for name, work in ours.items()} for seed in range(ROUNDS)]
    row(peer_name, f"{median(theirs for each in rounds for theirs, _ in each.values()):,.0f} a second")
    for name in ours:
        pairs = [each[name] for each in rounds]
        ratios = [mine / theirs for theirs, mine in pairs]
        figure = f"{median(mine for _, mine in pairs):,.0f} a second, {median(ratios):,.1f}x"
        row(
            name, f"{figure} ({min(ratios):,.0f}-{max(ratios):,.0f})", f"at least {target:,}x", median(ratios) >= target
        )


def peer_pieces(seed: int, pieces: int = 300) -> int:
    """The peer lists every placement's board. It is not asked for features, and any legal move will do."""
    env, choose = GroupedActionsObservations(Tetris(height=HEIGHT, gravity=False)), random.Random(seed).choice
    _, info = env.reset(seed=seed)
    for _ in range(pieces):
        _, _, over, _, info = env.step(choose(np.flatnonzero(info["action_mask"]).tolist()))
        if over:
            _, info = env.reset()
    return pieces


def our_pieces(games: int, seed: int) -> int:
    return int(play_games(DELLACHERIE, games, height=HEIGHT, seed=seed).pieces.sum())


def speed() -> None:
    """Whole games, so the time includes the last few, which run in an almost empty block."""
    ours = {f"play_games, pieces of {games:,} whole games": partial(our_pieces, games) for games in (300, 3000)}
    race("GroupedActionsObservations, pieces", peer_pieces, ours, 1000)


def lines() -> None:
    print("A game is lost when every straight drop sticks out of the top, before any row is cleared.")
    cleared = play_games(DELLACHERIE, GAMES, height=HEIGHT, seed=0).lines
    figure = f"{cleared.mean():,.0f}, standard error {cleared.std() / GAMES**0.5:.0f}"
    row(
        f"DELLACHERIE, lines in {GAMES:,} games {HEIGHT} high", figure, "2,150 to 2,600", 2150 <= cleared.mean() <= 2600
    )


def tuning() -> None:
    """Every set of weights is judged on games of its own, which tune never saw."""
    par = play_games(DELLACHERIE, 3 * GAMES, height=HEIGHT, seed=1000).lines.mean()
    row(f"DELLACHERIE, lines in {3 * GAMES:,} games", f"{par:,.0f}")
    seconds, ratios = [], []
    for seed in range(ROUNDS):
        start = time.process_time()
        weights = tune(seed=seed)
        seconds.append(time.process_time() - start)
        cleared = play_games(weights, GAMES, height=HEIGHT, seed=1001 + seed).lines.mean()
        ratios.append(cleared / par)
        row(
            f"tune(seed={seed}), lines in {GAMES:,} games",
            f"{cleared:,.0f}, {ratios[-1]:.2f}x, after {seconds[-1]:.0f} s",
        )
    row("tune, slowest", f"{max(seconds):.0f} s", "under 60 s", max(seconds) < 60)
    row("tune, median lines", f"{median(ratios):.2f}x", "at least 1.15x", median(ratios) >= 1.15)


if __name__ == "__main__":
    parts = {"speed": speed, "lines": lines, "tune": tuning}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts)
    chosen = parser.parse_args().part
    for part in [chosen] if chosen else parts:
        parts[part]()
