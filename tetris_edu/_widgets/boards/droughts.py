"""Lesson 8's plot: the longest wait for a shape, with a die and with a bag."""

from collections import Counter
from random import Random
from statistics import median

from tetris_edu._course import Function
from tetris_edu._game.engine import ROLLS
from tetris_edu._language import N_, _
from tetris_edu._pictures.chart import Chart
from tetris_edu._pictures.grid import ACCENT, panel
from tetris_edu._pictures.sketch import Sketch
from tetris_edu._widgets.boards.live import LiveBoard
from tetris_edu._widgets.controls import Button, Setup

_GAMES, _PIECES, _I = 50, 100, 5
_DEALERS = [  # a die and a bag, each with its chart's color and title, and its result
    (
        ACCENT,
        N_("Random: number of games"),
        N_("Random: a game's longest drought is typically {usual:g}, and the worst is {worst}."),
    ),
    (
        "#56b4e9",
        N_("A bag: number of games"),
        N_("A bag: a game's longest drought is typically {usual:g}, and the worst is {worst}."),
    ),
]


class DroughtBoard(LiveBoard):
    setup = Setup(480, 390)
    _names = ("longest_drought", "take_from_bag")
    _has_colors = False

    def __init__(self, functions: tuple[Function, ...]) -> None:
        super().__init__(functions)
        self._random = Random(0)
        self._droughts: list[list[int]] = []  # of each dealer
        self._build(Button(_("Try {count} new games").format(count=_GAMES), self._start, restarts=True))

    def _from_bag(self) -> list[int]:
        bag: list[int] = []
        shapes = []
        for _piece in range(_PIECES):
            shape, bag = self._program.take_from_bag(bag, self._random.randrange(ROLLS))
            shapes.append(shape)
        return shapes

    def _start(self) -> None:
        dealers = [lambda: self._random.choices(range(1, 8), k=_PIECES), self._from_bag]
        self._droughts = [[self._program.longest_drought(deal(), _I) for _game in range(_GAMES)] for deal in dealers]

    def _frame(self) -> tuple[Sketch, Sketch | None]:
        sketch = panel(*self.setup.size)
        said = [_("{games} games of {pieces} pieces each.").format(games=_GAMES, pieces=_PIECES)]
        for top, (color, title, result), droughts in zip((32, 224), _DEALERS, self._droughts, strict=False):
            counts = Counter(min(max(drought, 0), _PIECES) for drought in droughts)
            most = min(max(50, *map(max, self._droughts)), _PIECES)
            chart = Chart(sketch, 44, top, 416, 120, most, max(counts.values()))
            chart.axes(_(title), _("the game's longest run of pieces with no I"))
            chart.bars(counts, color)
            said.append(_(result).format(usual=median(droughts), worst=max(droughts)))
        self._say(*said)
        return sketch, None
