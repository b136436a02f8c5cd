"""Which modern rules a game has, and which of the article's functions each one replaces."""

from collections.abc import Callable, Iterable, Mapping

from tetris_edu._course import did_you_mean
from tetris_edu.modern import modern_score, srs_cells, srs_rotate
from tetris_edu.region import Board
from tetris_edu.shapes import Piece, Shape

Rules = frozenset[str]
Changes = Mapping[str, object]  # what a student's own choices put in place of the course's names

# Each rule, with the student's functions that it calls.
RULES = {
    "bag": ["take_from_bag"],
    "ghost": ["ghost_cells"],
    "kicks": ["srs_rotate"],
    "hold": ["swap_hold"],
    "levels": ["level_for", "modern_score"],
}
UNUSED_UNDER = {"kicks": ["piece_cells", "spawn", "rotate_piece", "try_rotate"], "levels": ["score_for"]}
KEYS = ("left", "right", "down", "rotate", "drop")
_MODERN_KEYS = {"rotate_back": "kicks", "hold": "hold"}
_SRS_SHAPES = {shape: tuple(tuple(srs_cells(Piece(shape, turn, 0, 0))) for turn in range(4)) for shape in range(1, 8)}


def chosen_rules(rules: str | Iterable[str]) -> Rules:
    if not isinstance(rules, Iterable):
        raise TypeError(f'rules is "modern", or a list of some of {list(RULES)}. It is {rules!r}.')
    names = [rules] if isinstance(rules, str) else list(rules)
    for name in names:
        if name not in [*RULES, "modern"]:
            guess = did_you_mean(str(name), RULES)
            raise ValueError(f'There is no rule {name!r}.{guess} The rules are {list(RULES)}; "modern" is all five.')
    return frozenset(RULES if "modern" in names else names)


def keys_under(rules: Rules) -> tuple[str, ...]:
    return KEYS + tuple(key for key, rule in _MODERN_KEYS.items() if rule in rules)


def replacements(rules: Rules, level: Callable[[], int] = lambda: 1) -> dict[str, object]:
    """What the rules put in place of the course's names. A Program links these functions like the course's own."""

    def spawn(shape: Shape) -> Piece:
        return Piece(shape, 0, 3, 0)

    def try_rotate(board: Board, piece: Piece) -> Piece:
        return srs_rotate(board, piece, 1)

    def score_for(lines: int) -> int:
        return modern_score(min(lines, 4), level())  # a board that is passed in can start with more full rows

    found: dict[str, object] = {}
    if "kicks" in rules:
        found |= {"SHAPES": _SRS_SHAPES, "piece_cells": srs_cells, "spawn": spawn, "try_rotate": try_rotate}
    if "levels" in rules:
        found |= {"score_for": score_for}
    return found
