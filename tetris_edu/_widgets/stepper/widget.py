"""The stepper in a notebook, and the table that stands for it wherever it cannot run."""

import html
import re
from typing import Any

from anywidget import AnyWidget
from traitlets import Dict

from tetris_edu._language import _
from tetris_edu._text.markup import Note
from tetris_edu._widgets.cells import CellWidget
from tetris_edu._widgets.sources import Script, sources
from tetris_edu._widgets.stepper.runs import ShownRun
from tetris_edu._widgets.stepper.story import story_of

_STILL_STEPS = 8


class _Page(AnyWidget):
    """It gets the whole story at the start, and never talks to the kernel."""

    _esm = Script("channel.js", "stepper/figure.js", "stepper/stepper.js")
    _css = sources("colors.css", "stepper/stepper.css")
    story = Dict().tag(sync=True)


class Stepper(CellWidget):
    def __init__(self, replay: ShownRun) -> None:
        self._story = story_of(replay)
        super().__init__([_Page(story=self._story)])

    def _table(self) -> list[tuple[str, str, str]]:
        """The first steps and the last, each with its line's number, its code and its sentences as HTML."""
        *steps, last = self._story["steps"]
        rows = []
        for at, step in enumerate(steps):
            number, source = self._story["lines"][step["row"]]
            if at < _STILL_STEPS - 2 or at >= len(steps) - 2:
                rows.append((str(number), source.strip(), step["says"]))
            elif at == _STILL_STEPS - 2:
                rows.append(("", "...", ""))
        return [*rows, ("", "", last["says"])]

    def _stand_in(self) -> str:
        cell = '<td style="text-align:left;vertical-align:top">{}</td>'.format
        rows = [
            f"<tr>{cell(number)}{cell(source and f'<code>{html.escape(source)}</code>')}{cell(says)}</tr>"
            for number, source, says in self._table()
        ]
        title = _("{name}, step by step").format(name=f"`{self._story['name']}`")
        how = _("Run this code box to step through all of it.")
        return Note(title, "", html=f"<table>{''.join(rows)}</table><p>{how}</p>")._repr_html_()

    def _repr_mimebundle_(self, **keywords: Any) -> Any:
        return super()._repr_mimebundle_(**keywords) | {"text/plain": repr(self), "text/html": self._stand_in()}

    def __repr__(self) -> str:
        def plain(says: str) -> str:
            return html.unescape(re.sub("<.*?>", " ", re.sub("</?code>", "`", says))).strip()

        *rows, (_number, _source, ending) = self._table()
        return "\n".join(
            [*(f"{n:>3}  {source:<40}  {plain(says)}".rstrip() for n, source, says in rows), plain(ending)]
        )
