"""A live board in a notebook. In the page, stage.js owns the focus, the keys and the pointer."""

from collections.abc import Iterable, Sequence
from typing import Any

from ipywidgets import Layout, Widget, widget_serialization
from numpy.typing import ArrayLike
from traitlets import Dict, Instance, List

from tetris_edu._course import Function
from tetris_edu._game.engine import Game
from tetris_edu._game.rules import chosen_rules
from tetris_edu._game.session import Session
from tetris_edu._language import N_, _
from tetris_edu._widgets.after_cells import watch_cells
from tetris_edu._widgets.boards.game import GameBoard
from tetris_edu._widgets.boards.live import Frame, LiveBoard
from tetris_edu._widgets.cells import CellWidget
from tetris_edu._widgets.channel import Connected
from tetris_edu._widgets.screen import Screen
from tetris_edu._widgets.sources import Script, sources

_PLACEHOLDER = N_("<a live picture: run this code box in JupyterLab to use it>")


class Stage(Connected):
    _esm = Script("channel.js", "stage.js")
    _css = sources("colors.css", "stage.css")
    canvases = List(Instance(Widget)).tag(sync=True, **widget_serialization)  # the first is shown
    setup = Dict().tag(sync=True)

    def __init__(self, board: LiveBoard) -> None:
        self._board, self._screen = board, Screen(*board.setup.size)
        super().__init__(vars(board.shown).copy(), canvases=self._screen.canvases, setup=board.setup._asdict())
        board.on_frame = self._show

    def receive(self, message: Any, buffers: list[memoryview]) -> None:
        self._board.on_event(*message)

    def _show(self, frame: Frame) -> None:
        self._screen.show(frame.backdrop, frame.front)
        self.line.shown = vars(frame.shown).copy()
        if frame.gone:
            self.line.send({"flash": frame.gone})


class BoardWidget(CellWidget):
    def __init__(self, live: LiveBoard, above: Sequence[Widget] = ()) -> None:
        self.live = live
        super().__init__([*above, Stage(live)])

    @property
    def game(self) -> Game:
        """The game that is on the board. Restart puts a new one there."""
        if not isinstance(self.live, GameBoard):
            raise AttributeError(_("This live picture has no game."))
        return self.live.game

    def close(self) -> None:
        self.live.close()
        super().close()

    def _stand_in(self) -> str:
        return self.live.still().html(_("A still picture. Run this code box to use it."))

    def _repr_mimebundle_(self, **keywords: Any) -> Any:
        """With a picture, for wherever the live widget cannot be shown."""
        return super()._repr_mimebundle_(**keywords) | {"text/html": self._stand_in()}

    def __repr__(self) -> str:
        return _(_PLACEHOLDER)


class SideBySide(CellWidget):
    def __init__(self, boards: Sequence[Any]) -> None:
        for board in boards:
            board.layout.flex = "1 1 420px"
        super().__init__(boards, layout=Layout(flex_flow="row wrap"))

    def _stand_in(self) -> str:
        return " ".join(board._stand_in() for board in self.children if isinstance(board, CellWidget))

    def __repr__(self) -> str:
        return _(_PLACEHOLDER)


def play(
    *functions: Function, seed: int | None = None, board: ArrayLike | None = None, rules: str | Iterable[str] = ()
) -> BoardWidget:
    """A board that plays a Game, made with these arguments. A click starts it, and its .game is that Game."""
    return BoardWidget(GameBoard(functions, Session(seed, board, chosen_rules(rules))))


watch_cells()
