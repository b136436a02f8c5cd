"""What Python tells the page, which keeps the record of progress. Only a person's run loads a widget for it."""

from collections.abc import Callable

from tetris_edu._exercises import EXERCISES
from tetris_edu._platform import in_live_notebook

listeners: list[Callable[[dict[str, object]], None]] = []  # the work panel, once there is one


def tell(**news: object) -> None:
    if in_live_notebook():
        from tetris_edu._widgets.my_work.panel import panel

        panel()
    for listener in listeners:
        listener(news)


def tell_of_help(name: str, rung: str) -> None:
    if name in EXERCISES:
        tell(exercise=name, help=rung)
