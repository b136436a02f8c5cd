"""Lesson 9's tuner, with a progress bar and a learning curve that grow while the cell runs.

They are plain outputs, so the saved notebook keeps them. The one widget, the Stop button, goes at the end.
"""

from collections.abc import Sequence
from typing import Any

from anywidget import AnyWidget
from IPython.display import HTML, display

from tetris_edu._language import _, pgettext
from tetris_edu._pictures.chart import Chart
from tetris_edu._pictures.grid import ACCENT, panel
from tetris_edu._pictures.sketch import Sketch
from tetris_edu._platform import heed_stop, in_live_notebook
from tetris_edu._text.markup import GOOD, NEUTRAL, Note, block, paragraphs
from tetris_edu._text.widths import as_a_column
from tetris_edu._widgets.feature_labels import feature_labels
from tetris_edu._widgets.my_work.news import tell
from tetris_edu._widgets.sources import Script
from tetris_edu.bot._tuner import GENERATIONS, Generation, search


class StopButton(AnyWidget):
    """It interrupts the kernel."""

    _esm = Script("stop_button.js")

    def put_away(self) -> None:
        self.close()
        self.layout.close()


_WIDTH = 560


def _curve(history: Sequence[Generation]) -> Sketch:
    sketch = panel(_WIDTH, 280)
    best, mean = [g.elite_lines for g in history], [g.mean_lines for g in history]
    chart = Chart(sketch, 50, 32, 420, 200, history[-1].total if history else 1, max(best, default=1))
    chart.axes(_("Cleared rows in a game, on the practice board"), _("generation"))
    chart.curve(mean, "#56b4e9", _("all bots"))
    chart.curve(best, ACCENT, _("best bots"))
    return sketch


def _table(weights: Sequence[float]) -> str:
    names = as_a_column(feature_labels(), 20)
    lines = (f"{name}{weight:6.2f}" for name, weight in zip(names, weights, strict=True))
    return paragraphs(_("The best weights so far:"), block("\n".join(lines)))


def _progress(history: Sequence[Generation]) -> str:
    number, total, _mean, _elite, weights = history[-1]
    bar = f'<div><progress value="{number}" max="{total}" style="width:{_WIDTH}px;max-width:100%"></progress></div>'
    note = Note(_("Generation {number} of {total}").format(number=number, total=total), _table(weights))
    curve = _curve(history).html(_("The learning curve"))
    parts = f"<div>{curve}</div>{note._repr_html_()}"
    return f'{bar}<div style="display:flex;flex-wrap:wrap;gap:12px">{parts}</div>'  # so that Stop stays in view


def watch_tuning(*, seed: int | None = None, generations: int | None = None) -> tuple[float, ...]:
    """Run tune(), show how it learns, and return the weights. Stop, or an interrupt, keeps the best so far."""
    show: Any = display
    history: list[Generation] = []
    output = show(_curve(history), display_id=True)  # None outside IPython
    button = StopButton()
    place = show(button, display_id=True) if in_live_notebook() else None

    def add(generation: Generation) -> None:
        history.append(generation)
        if output:
            output.update(HTML(_progress(history)))  # type: ignore[no-untyped-call]

    try:
        weights = search(seed, add, GENERATIONS if generations is None else generations, heed_stop)
    finally:
        if place:
            place.update(HTML(""))  # type: ignore[no-untyped-call]
        button.put_away()
    if output:
        output.update(_curve(history))
    tell(tuned=[float(weight) for weight in weights])
    done = bool(history) and history[-1].number == history[-1].total
    line = block(f"tuned = {tuple(round(weight, 3) for weight in weights)}")
    text = paragraphs(
        _("Generations finished: {count}.").format(count=len(history)),
        _table(weights),
        _("To use them in another notebook, run this line:"),
        line,
    )
    show(
        Note(pgettext("tuning", "Finished"), text, GOOD) if done else Note(pgettext("tuning", "Stopped"), text, NEUTRAL)
    )
    return weights
