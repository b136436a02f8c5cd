"""The help that a card offers. Only a check that a person runs gets buttons, and loads the widget libraries."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from tetris_edu._checking.result import Result
from tetris_edu._language import _
from tetris_edu._platform import in_live_notebook
from tetris_edu._text.markup import Note, block, paragraphs

if TYPE_CHECKING:
    from ipywidgets import Widget


class More(NamedTuple):
    """A note, after which another click on the button shows more."""

    note: Note
    label: str  # the button's, from now on


class Rung(NamedTuple):
    label: str
    call: str  # which does the same in a cell
    open: Callable[[], "Widget | Note | Result | More"]


def with_rungs(result: Result, rungs: Sequence[Rung]) -> Result:
    calls = paragraphs(_("Stuck? Run one of these in a new code box:"), block("\n".join(rung.call for rung in rungs)))
    if not in_live_notebook():
        return replace(result, footer=calls)
    from tetris_edu._widgets.ladder import CardButtons

    return replace(result, footer=calls, buttons=CardButtons(rungs).html())
