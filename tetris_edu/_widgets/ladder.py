"""The buttons on a card, each of which gives a stuck student a little more.

A card is plain HTML, so it costs a check no message, and a saved one needs no kernel. Its buttons are hidden, and it
names the calls to type instead. One widget for the whole kernel, which is never shown itself, shows the buttons of
that kernel's cards and listens to them. What a button opens is made only then, and is never saved.
"""

import functools
import itertools
from collections.abc import Sequence
from html import escape
from typing import ClassVar

from ipywidgets import Widget

from tetris_edu._checking.result import Result
from tetris_edu._language import _, language
from tetris_edu._text.markup import Note
from tetris_edu._widgets.cells import close_with_cell
from tetris_edu._widgets.channel import Connected, Message
from tetris_edu._widgets.rungs import More, Rung
from tetris_edu._widgets.sources import Script, sources


class CardButtons:
    """Python's half of one card. It lasts until the card's cell is run again."""

    living: ClassVar[dict[int, "CardButtons"]] = {}
    _numbers = itertools.count()

    def __init__(self, rungs: Sequence[Rung]) -> None:
        self._rungs, self._number = rungs, next(CardButtons._numbers)
        self._widgets: dict[int, Widget] = {}
        CardButtons.living[self._number] = self
        close_with_cell(self)

    def html(self) -> str:
        buttons = "".join(
            f'<button type="button" value="{at}" aria-expanded="false">{escape(rung.label)}</button>'
            for at, rung in enumerate(self._rungs)
        )
        label, question = escape(_("Help")), escape(_("Stuck?"))
        return (
            f'<div class="tetris-rungs" style="display:none" data-ladder="{ladder().line.model_id}" '
            f'data-card="{self._number}"><div role="group" aria-label="{label}"><span>{question}</span>{buttons}</div>'
            "</div>"
        )

    def open(self, at: int) -> Message:
        opened = self._widgets.get(at) or self._rungs[at].open()
        if isinstance(opened, More):
            return {"html": opened.note._repr_html_(), "again": opened.label}
        if isinstance(opened, Note | Result):
            return {"html": opened._repr_html_()}
        self._widgets[at] = opened
        return {"widget": opened.model_id}

    def close(self) -> None:
        del CardButtons.living[self._number]
        for widget in self._widgets.values():
            widget.close()


class Ladder(Connected):
    _esm = Script("channel.js", "ladder.js")
    _css = sources("ladder.css")

    def answer(self, request: Message) -> Message:
        if card := CardButtons.living.get(request["card"]):
            return card.open(request["rung"])
        return {"html": Note(_("This card is old."), _("Run its code box again."))._repr_html_()}


@functools.cache
def _ladder(_language: str) -> Ladder:
    """One for each language, since its script has words."""
    return Ladder()


def ladder() -> Ladder:
    if _ladder(language()).comm is None:  # somebody has closed it
        _ladder.cache_clear()
    return _ladder(language())
