"""The panels of a card, side by side: given, expected and yours."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from tetris_edu._language import _
from tetris_edu._pictures.scene import Scene, grid_for
from tetris_edu._text.markup import block, inline_html, paragraphs, to_html
from tetris_edu._text.widths import padded


class Panel(NamedTuple):
    title: str
    scene: Scene | None
    caption: str


@dataclass(frozen=True)
class Evidence:
    panels: list[Panel]
    line: str = ""  # Python that shows the fault again

    def _legend(self, as_letters: bool) -> str:
        scene = self.panels[-1].scene or Scene()
        if scene.crosses and scene.rings:
            if as_letters:
                return _("An x marks what is wrong and an o what is missing.")
            return _("A cross marks what is wrong and a ring what is missing.")
        if scene.crosses:
            return _("An x marks what is wrong.") if as_letters else _("A cross marks what is wrong.")
        if scene.rings:
            return _("An o marks what is missing.") if as_letters else _("A ring marks what is missing.")
        return ""

    def _retry(self) -> str:
        return self.line and paragraphs(_("To try this case yourself, run:"), block(self.line))

    def html(self) -> str:
        grid = grid_for([panel.scene for panel in self.panels if panel.scene])
        columns = []
        for title, scene, caption in self.panels:
            picture = ""
            if scene:
                sketch = scene.sketch(grid)
                picture = sketch.html(title)
            columns.append(
                '<div class="tetris-panel" style="display:inline-block;vertical-align:top;margin:4px 18px 4px 0;'
                f'min-width:90px;max-width:{max(grid.right + 8, 230)}px"><div><b>{title}</b></div>{picture}'
                f"<div>{inline_html(caption)}</div></div>"
            )
        return f"<div>{''.join(columns)}</div>" + to_html(paragraphs(self._legend(as_letters=False), self._retry()))

    def text(self) -> str:
        drawn = [(title, scene) for title, scene, _caption in self.panels if scene]
        rows = []
        if drawn:
            grid = grid_for([scene for _title, scene in drawn])
            columns = [[title, *scene.text(grid)] for title, scene in drawn]
            for y, *row in zip(["y", *grid.ys], *columns, strict=True):
                rows.append((f"{y:>3}  " + "".join(padded(part, 20) for part in row)).rstrip())
        line = _("{title}: {caption}")
        captions = "\n".join(
            line.format(title=each.title, caption=each.caption) for each in self.panels if each.caption
        )
        return paragraphs("\n".join(rows), captions, self._legend(as_letters=True), self._retry())


def marked(yours: Scene, expected: Scene) -> Scene:
    """Their scene, with a cross on what should not be there and a ring on what is missing."""
    wrong = {cell for cell, _content in yours.contents() - expected.contents()}
    missing = {cell for cell, _content in expected.contents() - yours.contents()} - wrong
    return replace(yours, crosses=sorted(wrong), rings=sorted(missing))
