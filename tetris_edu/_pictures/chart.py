"""Small bar charts and curves."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tetris_edu._language import _
from tetris_edu._pictures import words
from tetris_edu._pictures.grid import DIM, WELL, box, label
from tetris_edu._pictures.sketch import Sketch


def _ticks(most: float) -> range:
    """From 0 to at least `most`, in five round steps or fewer."""
    unit = 10 ** max(math.floor(math.log10(max(most, 1) / 5)), 0)
    step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor * 5 >= most)
    return range(0, math.ceil(max(most, 1) / step) * step + 1, step)


@dataclass(frozen=True)
class Chart:
    sketch: Sketch
    left: int
    top: int
    width: int
    height: int
    most_x: float
    most_y: float

    def at(self, x: float, y: float) -> tuple[float, float]:
        across, up = x / _ticks(self.most_x)[-1], y / _ticks(self.most_y)[-1]
        return (self.left + across * self.width, self.top + (1 - up) * self.height)

    def axes(self, title: str, x_name: str) -> None:
        self.sketch.describe(
            _('A chart has the title "{title}". From left to right it shows "{x_name}".').format(
                title=title, x_name=x_name
            )
        )
        box(self.sketch, WELL, self.left, self.top, self.width, self.height)
        label(self.sketch, title, self.left, self.top - 13, 13, align="left")
        label(self.sketch, x_name, self.left + self.width / 2, self.top + self.height + 27, 12, DIM)
        for x in _ticks(self.most_x):
            label(self.sketch, str(x), self.at(x, 0)[0], self.top + self.height + 11, 11, DIM)
        for y in _ticks(self.most_y):
            box(self.sketch, "#39406a", *self.at(0, y), self.width, 1)
            label(self.sketch, str(y), self.left - 6, self.at(0, y)[1], 11, DIM, "right")

    def bars(self, counts: Mapping[int, int], color: str) -> None:
        self.sketch.describe(words.of_bars(counts))
        thickness = max(self.at(1, 0)[0] - self.left - 1, 1)
        for x, count in counts.items():
            px, py = self.at(x, count)
            box(self.sketch, color, px - thickness / 2, py, thickness, self.top + self.height - py)

    def curve(self, values: Sequence[float], color: str, name: str) -> None:
        self.sketch.describe(words.of_curve(name, values))
        points = [self.at(x, y) for x, y in enumerate(values, 1)]
        self.sketch.fill_style = self.sketch.stroke_style = color
        self.sketch.line_width = 2
        for start, end in zip(points[:1] + points, points, strict=False):
            self.sketch.stroke_line(*start, *end)
            self.sketch.fill_circle(*end, 3)
        if points:
            label(self.sketch, name, points[-1][0] + 8, points[-1][1], 12, color, "left")
