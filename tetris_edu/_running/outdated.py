"""Functions that a notebook still holds only because the cell with their new `def` has failed.

Python keeps running the old version, as it always does. A check, a board and a game never do.
"""

import inspect
from collections.abc import Mapping
from typing import NamedTuple, NoReturn

from tetris_edu._course import Function
from tetris_edu._language import _
from tetris_edu._text.markup import code


class Outdated(NamedTuple):
    name: str
    function: object
    cell: str  # the text that failed

    @property
    def why(self) -> str:
        return _(
            "The code box with your {name} stopped with an error, so Python does not have your new "
            "version. Fix that box, and run it again."
        ).format(name=code(self.name))

    def refuse(self, *arguments: object, **keywords: object) -> NoReturn:
        raise CellFailed(self)


class CellFailed(Exception):
    def __init__(self, old: Outdated) -> None:
        super().__init__(old.why)
        self.old = old


_outdated: dict[str, Outdated] = {}


def mark_outdated(name: str, function: object, cell: str) -> None:
    _outdated[name] = Outdated(name, function, cell)


def stand_in(name: str, cell: str) -> Function:
    """For a function that has no old version, so that its check and its board can still say what happened."""

    def function(*arguments: object, **keywords: object) -> NoReturn:
        Outdated(name, function, cell).refuse()

    function.__name__ = function.__qualname__ = name
    mark_outdated(name, function, cell)
    return function


def forget_replaced(variables: Mapping[str, object]) -> None:
    """A function is outdated only until its name is given a new value."""
    for name in [name for name, old in _outdated.items() if variables.get(name) is not old.function]:
        del _outdated[name]


def outdated(function: object) -> Outdated | None:
    for old in _outdated.values():
        if function is old.function or (callable(old.function) and function is inspect.unwrap(old.function)):
            return old
    return None
