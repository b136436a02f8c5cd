"""Runs in a take-home file. The game is the notebook's own board, on a stage that talks to player.js."""

import importlib.util
import itertools
import json
import sys
from collections.abc import Callable, Sequence
from types import ModuleType
from typing import Any

from tetris_edu._game.choices import BadChoice, Choices
from tetris_edu._game.own.session import OwnSession
from tetris_edu._pictures.plain_calls import plain_calls
from tetris_edu._pictures.preferences import Preferences, preferences
from tetris_edu._pictures.sketch import Sketch
from tetris_edu._running.answers import named
from tetris_edu._take_home.excerpt import Excerpt
from tetris_edu._text.markup import to_html


class _Box:
    """In place of a CellWidget."""

    comm = "open"

    def __init__(self, children: object) -> None: ...


class _Stage:
    """In place of a Stage and its Screen. Whatever has changed goes to the page at the end of each event."""

    send: Callable[[str], None]

    def __init__(self, setup: Any, on_event: Callable[..., None]) -> None:
        self.screen = self.shown = self
        self.footer, self.banner, self.on_event, self._count = "", (), on_event, itertools.count()
        self.news: list[object] = []
        self.score: Callable[[], int] = lambda: 0
        self._frame: dict[str, Any] = {"setup": setup._asdict()}
        self._controls: list[object] = []
        self._backdrop: Sketch | None = None

    def show_controls(self, controls: Sequence[Any]) -> None:
        self._controls = [control.described() for control in controls]

    def forget(self) -> None:
        self._backdrop = None

    def show(self, backdrop: Sketch, front: Sketch | None = None) -> None:
        if backdrop is not self._backdrop:
            self._frame["backdrop"], self._backdrop = plain_calls(backdrop.commands), backdrop
        self._frame["front"] = plain_calls(front.commands if front else [])

    def flash(self, areas: object) -> None:
        self._frame["flash"] = areas

    def news_of(self, html: str) -> list[object]:
        return [next(self._count), html] if html else self.news

    def tell(self, **values: object) -> None:
        vars(self).update(values)
        frame, self._frame = self._frame, {}
        shown = values | {"controls": self._controls, "footer": self.footer}
        keep = " ".join(name for name, is_on in preferences.known._asdict().items() if is_on)
        _Stage.send(json.dumps(frame | {"shown": shown, "score": self.score(), "keep": keep}))


def _stand_in(name: str, **contents: object) -> None:
    sys.modules[name] = module = ModuleType(name)
    vars(module).update(contents)


def start(recipe: str, kept: str, send: Callable[[str], None]) -> Callable[[str], None] | str:
    """Gives the function that takes the stage's events, or HTML that says why there is no game.

    `kept` names the preferences that the player had on last time.
    """
    widgets: Any = importlib.util.find_spec("tetris_edu._widgets")
    _stand_in("ipywidgets", Layout=None)
    _stand_in("tetris_edu._widgets", __path__=widgets.submodule_search_locations)
    _stand_in("tetris_edu._widgets.cells", CellWidget=_Box)
    _stand_in("tetris_edu._widgets.stage", Stage=_Stage)
    from tetris_edu._widgets.boards.own_game import OwnBoard

    preferences.known = Preferences(*(name in kept.split() for name in Preferences._fields))
    game = json.loads(recipe)
    answers, functions = (
        {name: Excerpt(*found).function() for name, found in game[part].items()} for part in ("answers", "functions")
    )
    for part in ("colors", "shapes"):  # JSON has made text of their keys
        game["data"][part] = {int(number): value for number, value in game["data"][part].items()}
    try:
        choices = Choices(**game["data"], **functions)
    except BadChoice as why:
        return to_html(str(why))
    _Stage.send, OwnBoard._advice = send, "You can try again with a new game."
    passing = {name: named(function, name) for name, function in answers.items() if function}
    board: Any = OwnBoard(passing, OwnSession(choices, game["seed"]))
    board._stage.score = lambda: board.game.score
    return lambda event: board._stage.on_event(*json.loads(event))
