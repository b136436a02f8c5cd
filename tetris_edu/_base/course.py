"""The course's own names: what a student's function can replace, and what it can count on."""

import copy
import difflib
import inspect
from collections.abc import Callable, Iterable
from types import FunctionType
from typing import Any

import numpy as np

from tetris_edu import collision, drawing, game, game_over, modern, region, save_and_clear, shapes
from tetris_edu.bot import _features, _moves

Function = Callable[..., Any]

LESSONS = (
    "00_play",
    "01_region",
    "02_shapes",
    "03_drawing",
    "04_collision",
    "05_save_and_clear",
    "06_game_over",
    "07_whole_game",
    "08_modern_rules",
    "09_bot",
)
_MODULES = (region, shapes, drawing, collision, save_and_clear, game_over, game, modern, _features, _moves)

FUNCTIONS: dict[str, FunctionType] = {
    name: value
    for module in _MODULES
    for name, value in vars(module).items()
    if inspect.isfunction(value) and value.__module__ == module.__name__
}

# Copied, so that a notebook which writes COLORS[1] = "pink" does not change what the checks expect.
CONSTANTS: dict[str, object] = {
    name: copy.copy(value)
    for module in _MODULES
    for name, value in vars(module).items()
    if name.isupper() and name != "TYPE_CHECKING" and not name.startswith("_")
} | {"np": np, "Piece": shapes.Piece, "State": game.State}


def own_constants() -> dict[str, object]:
    """CONSTANTS, with tables that one program can change without changing another's."""
    return {name: value.copy() if isinstance(value, dict) else value for name, value in CONSTANTS.items()}


def did_you_mean(name: str, names: Iterable[str]) -> str:
    """A sentence that offers the nearest of the names, or nothing if none is near."""
    by_lower_case = {known.lower(): known for known in names if known != name}
    near = difflib.get_close_matches(name.lower(), by_lower_case, n=1, cutoff=0.75)
    return f" Did you mean `{by_lower_case[near[0]]}`?" if near else ""
