"""Lesson 8's plot: the longest wait for a shape, with a die and with a bag."""

from collections import Counter
from random import Random
from statistics import median

from tetris_edu._course import Function
from tetris_edu._game.engine import ROLLS
from tetris_edu._pictures.chart import Chart
from tetris_edu._pictures.grid import ACCENT, panel
from tetris_edu._pictures.sketch import Sketch
from tetris_edu._widgets.boards.live import LiveBoard
from tetris_edu._widgets.controls import Button, Setup

_GAMES, _PIECES, _I = 50, 100, 5


class DroughtBoard(LiveBoard):
    setup = Setup(480, 390)
    _names = ("longest_drought", "take_from_bag")
    _has_colors = False

    def __init__(self, functions: tuple[Function, ...]) -> None:
        super().__init__(functions)
        self._random = Random(0)
        self._droughts: dict[str, list[int]] = {}
        self._build(Button(f"Try {_GAMES} new games", self._start, restarts=True))

    def _from_bag(self) -> list[int]:
        bag: list[int] = []
        shapes = []
        for _ in range(_PIECES):
            shape, bag = self._program.take_from_bag(bag, self._random.randrange(ROLLS))
            shapes.append(shape)
        return shapes

    def _start(self) -> None:
        dealers = {"Random": lambda: self._random.choices(range(1, 8), k=_PIECES), "A bag": self._from_bag}
        self._droughts = {
            name: [self._program.longest_drought(deal(), _I) for _ in range(_GAMES)] for name, deal in dealers.items()
        }

    def _frame(self) -> tuple[Sketch, Sketch | None]:
        sketch = panel(*self.setup.size)
        for top, color, (name, droughts) in zip((32, 224), (ACCENT, "#56b4e9"), self._droughts.items(), strict=False):
            counts = Counter(min(max(drought, 0), _PIECES) for drought in droughts)
            most = min(max(50, *(max(values) for values in self._droughts.values())), _PIECES)
            chart = Chart(sketch, 44, top, 416, 120, most, max(counts.values()))
            chart.axes(f"{name}: number of games", "the game's longest run of pieces with no I")
            chart.bars(counts, color)
        self._say(
            f"{_GAMES} games of {_PIECES} pieces each.",
            *(
                f"{name}: a game's longest drought is typically {median(droughts):g}, and the worst is {max(droughts)}."
                for name, droughts in self._droughts.items()
            ),
        )
        return sketch, None
