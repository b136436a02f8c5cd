"""The course's own names: what a student's function can replace, and what it can count on."""

import contextlib
import difflib
import functools
import inspect
from collections.abc import Callable, Iterable, Iterator
from types import FunctionType
from typing import Any

import numpy as np

from tetris_edu import collision, drawing, game, game_over, modern, region, save_and_clear, shapes
from tetris_edu._language import _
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
PROJECT, CLOSING_TASK = "make_it_yours", "rising_floor"
# Notebooks that are not lessons. Each has {"tetris_edu": {"task": its name}} in its metadata, which stays in a copy.
TASKS = (PROJECT, CLOSING_TASK)
TASKS_FOLLOW = 7  # they are handed out with this lesson, and listed after it
RISE, LANDING = "raise_floor", "after_landing"  # the functions of the closing task
_MODULES = {region: 1, shapes: 2, drawing: 3, collision: 4, save_and_clear: 5, game_over: 6, game: 7, modern: 8}
_MODULES |= {_features: 9, _moves: 9}
MODULE_NAMES = {module.__name__ for module in _MODULES}

FUNCTIONS: dict[str, FunctionType] = {
    name: value
    for module in _MODULES
    for name, value in vars(module).items()
    if inspect.isfunction(value) and value.__module__ == module.__name__
}
CONSTANTS: dict[str, Any] = {
    name: value
    for module in _MODULES
    for name, value in vars(module).items()
    if name.isupper() and name != "TYPE_CHECKING" and not name.startswith("_")
} | {"np": np, "Piece": shapes.Piece, "State": game.State}
LESSON_OF = {name: min(_MODULES[m] for m in _MODULES if name in vars(m)) for name in FUNCTIONS | CONSTANTS}
IMPORT_OF = {
    name: f"from {next(m for m in _MODULES if name in vars(m)).__name__.partition('._')[0]} import {name}"
    for name in LESSON_OF
} | {"np": "import numpy as np"}
_NO_EXERCISE = {"srs_cells", "srs_fits", "kicks_for", "can_enter", "landing_height", "features", "rate_move"}
_TABLES = {name: value.copy() for name, value in CONSTANTS.items() if isinstance(value, dict)}


@functools.cache
def taught_by(lesson: int | None) -> frozenset[str]:
    """The exercises and constants up to this lesson. In its answers these mean the course's, whoever defines them."""
    if lesson is None:  # a teacher's exercise need not be about the game, so its names are the notebook's
        return frozenset()
    return frozenset(name for name in LESSON_OF.keys() - _NO_EXERCISE if LESSON_OF[name] <= lesson)


def own_constants() -> dict[str, Any]:
    """CONSTANTS, with tables as the course wrote them, which one program can change without changing another's."""
    return CONSTANTS | {name: table.copy() for name, table in _TABLES.items()}


@contextlib.contextmanager
def course_tables() -> Iterator[None]:
    """Inside this, the course's tables are whole, even after a notebook's `del SHAPES[1]` or `COLORS[1] = "pink"`."""

    def fill(tables: dict[str, Any]) -> None:
        for name, table in tables.items():
            CONSTANTS[name].clear()
            CONSTANTS[name].update(table)

    theirs = {name: CONSTANTS[name].copy() for name in _TABLES}
    fill(_TABLES)
    try:
        yield
    finally:
        fill(theirs)


def nearest(name: str, names: Iterable[str]) -> str:
    """Of the names, the one that is spelled most like it, or nothing if none is near."""
    by_lower_case = {known.lower(): known for known in names if known != name}
    near = difflib.get_close_matches(name.lower(), by_lower_case, n=1, cutoff=0.75)
    return by_lower_case[near[0]] if near else ""


def did_you_mean(name: str, names: Iterable[str]) -> str:
    """A sentence that offers the nearest of the names, or nothing if none is near."""
    return _("Did you mean `{name}`?").format(name=near) if (near := nearest(name, names)) else ""
