"""Runs in a take-home file: the notebook's own board, with its frames sent to player.js."""

import json
from collections.abc import Callable

from tetris_edu._game.choices import BadChoice, Choices
from tetris_edu._language import _
from tetris_edu._pictures.canvas_calls import expanded
from tetris_edu._pictures.preferences import Preferences, preferences
from tetris_edu._running.answers import named
from tetris_edu._take_home.excerpt import Excerpt
from tetris_edu._text.markup import to_html
from tetris_edu._widgets.boards.custom import CustomBoard
from tetris_edu._widgets.boards.live import Frame


def start(recipe: str, kept: str, send: Callable[[str], None]) -> Callable[[str], None] | str:
    """Gives the function that takes the stage's events, or HTML that says why there is no game.

    `kept` names the preferences that the player had on last time.
    """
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
    passing = {name: named(function, name) for name, function in answers.items() if function}
    board = CustomBoard(passing, choices, game["seed"], advice=_("You can try again with a new game."))

    def show(frame: Frame) -> None:
        backdrop, front = (sketch and list(expanded(sketch.commands)) for sketch in (frame.backdrop, frame.front))
        keep = " ".join(name for name, is_on in preferences.known._asdict().items() if is_on)
        told = {"backdrop": backdrop, "front": front, "flash": frame.gone, "shown": vars(frame.shown)}
        send(json.dumps(told | {"score": board.game.score, "keep": keep}))

    send(json.dumps({"setup": board.setup._asdict(), "shown": vars(board.shown), "score": 0, "keep": kept}))
    board.on_frame = show
    return lambda event: board.on_event(*json.loads(event))
