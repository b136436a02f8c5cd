"""A Jupyter course in which beginners build Tetris. docs/api.md lists the public names."""

import importlib
from typing import TYPE_CHECKING

import tetris_edu._course  # noqa: F401 (it copies the tables before a notebook can change them)

if TYPE_CHECKING:
    from tetris_edu._game.engine import Game
    from tetris_edu._widgets.checks import check, hint, solution
    from tetris_edu._widgets.stage import play

__all__ = ["Game", "check", "hint", "play", "solution"]
_HOMES = {"Game": "_game.engine", "play": "_widgets.stage"} | dict.fromkeys(
    ["check", "hint", "solution"], "_widgets.checks"
)


def __getattr__(name: str) -> object:
    """Imported on first use, so that the section modules and Game load no widget library."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
