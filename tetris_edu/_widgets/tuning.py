"""Lesson 9's tuner, with a progress bar and a learning curve that grow while the cell runs."""

from IPython.display import display
from ipywidgets import HTML, Image, IntProgress, VBox

from tetris_edu._base.markup import block, paragraphs, to_html
from tetris_edu._pictures.chart import Chart
from tetris_edu._pictures.grid import ACCENT, panel
from tetris_edu.bot import FEATURE_NAMES, tune
from tetris_edu.bot._tuner import Generation


class _Progress(VBox):  # type: ignore[misc]
    def __init__(self) -> None:
        self._bar, self._curve, self._text = IntProgress(description="Tuning"), Image(width=560), HTML()
        self._history: list[Generation] = []
        super().__init__([self._bar, self._curve, self._text])
        self._draw(1)

    def _draw(self, total: int) -> None:
        sketch = panel(560, 280)
        best, mean = [g.elite_lines for g in self._history], [g.mean_lines for g in self._history]
        chart = Chart(sketch, 50, 32, 420, 200, total, max(best, default=1))
        chart.axes("Lines a game, on the practice board", "generation")
        chart.curve(mean, "#56b4e9", "all bots")
        chart.curve(best, ACCENT, "best bots")
        self._curve.value = sketch.png()

    def add(self, generation: Generation) -> None:
        self._history.append(generation)
        self._bar.max, self._bar.value = generation.total, generation.number
        self._draw(generation.total)
        self.say(f"Generation {generation.number} of {generation.total}.", generation.weights)

    def say(self, text: str, weights: tuple[float, ...]) -> None:
        lines = "\n".join(f"{name:<20}{weight:6.2f}" for name, weight in zip(FEATURE_NAMES, weights, strict=True))
        self._text.value = to_html(paragraphs(f"{text} The best weights so far:", block(lines)))

    def finish(self, weights: tuple[float, ...]) -> None:
        done = bool(self._history) and self._history[-1].number == self._history[-1].total
        self._bar.bar_style, self._bar.description = ("success", "Finished") if done else ("warning", "Stopped")
        self.say(f"Generations finished: {len(self._history)}.", weights)

    def __repr__(self) -> str:
        return "<a learning curve: run this cell in JupyterLab to see it>"


def watch_tuning(*, seed: int | None = None, generations: int | None = None) -> tuple[float, ...]:
    """Run tune(), show how it learns, and return the weights. Interrupting the kernel keeps the best so far."""
    display(progress := _Progress())  # type: ignore[no-untyped-call]
    weights = tune(
        seed=seed, on_generation=progress.add, **({} if generations is None else {"generations": generations})
    )
    progress.finish(weights)
    return weights
