"""The panels of a card, side by side: given, expected and yours."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from tetris_edu._pictures.scene import Scene, grid_for
from tetris_edu._text.markup import block, inline_html, paragraphs, to_html


class Panel(NamedTuple):
    title: str
    scene: Scene | None
    caption: str


@dataclass(frozen=True)
class Evidence:
    panels: list[Panel]
    line: str = ""  # Python that shows the fault again

    def _legend(self, cross: str, ring: str) -> str:
        scene = self.panels[-1].scene or Scene()
        if scene.crosses and scene.rings:
            return f"{cross} marks what is wrong and {ring} what is missing."
        if scene.crosses:
            return f"{cross} marks what is wrong."
        return f"{ring.capitalize()} marks what is missing." if scene.rings else ""

    def _retry(self) -> str:
        return self.line and paragraphs("To try this case yourself, run:", block(self.line))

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
        return f"<div>{''.join(columns)}</div>" + to_html(paragraphs(self._legend("A cross", "a ring"), self._retry()))

    def text(self) -> str:
        drawn = [(title, scene) for title, scene, _ in self.panels if scene]
        rows = []
        if drawn:
            grid = grid_for([scene for _, scene in drawn])
            columns = [[title, *scene.text(grid)] for title, scene in drawn]
            for y, *row in zip(["y", *grid.ys], *columns, strict=True):
                rows.append((f"{y:>3}  " + "".join(f"{part:<20}" for part in row)).rstrip())
        captions = "\n".join(f"{title}: {caption}" for title, _, caption in self.panels if caption)
        return paragraphs("\n".join(rows), captions, self._legend("An x", "an o"), self._retry())


def marked(yours: Scene, expected: Scene) -> Scene:
    """Their scene, with a cross on what should not be there and a ring on what is missing."""
    wrong = {cell for cell, _ in yours.contents() - expected.contents()}
    missing = {cell for cell, _ in expected.contents() - yours.contents()} - wrong
    return replace(yours, crosses=sorted(wrong), rings=sorted(missing))
