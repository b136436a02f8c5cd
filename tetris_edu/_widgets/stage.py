"""A canvas with its controls and its text. In the page, stage.js owns the focus, the keys and the pointer."""

from collections.abc import Callable, Sequence
from typing import Any

from anywidget import AnyWidget
from ipywidgets import Widget, widget_serialization
from traitlets import Bool, Dict, Instance, List, Unicode

from tetris_edu._widgets.controls import Control, Setup
from tetris_edu._widgets.screen import Screen
from tetris_edu._widgets.sources import sources

Area = tuple[float, float, float, float]  # left, top, width and height, in the picture's pixels


class Shown(Widget):  # type: ignore[misc]
    """Whatever changes on a stage. The texts are HTML.

    It is not part of the anywidget, which drops every message if a busy page takes two seconds to load its script.
    """

    controls = List(Dict()).tag(sync=True)
    banner = List(Unicode()).tag(sync=True)  # over the picture: a title and a line, as plain text, or nothing
    running = Bool().tag(sync=True)  # then a finger on the picture does not scroll the page
    readout = Unicode().tag(sync=True)
    trouble = Unicode().tag(sync=True)  # while there is any, the stage shows as stopped
    prints = Unicode().tag(sync=True)
    footer = Unicode().tag(sync=True)
    words = Unicode().tag(sync=True)  # the picture's text form
    news: Any = List().tag(sync=True)  # for a screen reader: a count, so that it can repeat, and the HTML


class Stage(AnyWidget):
    """on_event gets one of these, on whichever thread the kernel chooses:

    ("ready",)                  the page has a blank canvas
    ("click", x, y), ("point", x, y)
    ("key", typed)              one of a button's keys; it comes again and again while a button with an axis is held
    ("control", index, value)
    ("leave",)                  nobody is at the picture any more: the keys have gone elsewhere, or it is out of sight
    ("return",)                 a menu that interrupted a running stage has closed
    ("retry",)                  the button on a stopped stage
    """

    _esm = sources("stage.js")
    _css = sources("colors.css", "stage.css")
    canvases = List(Instance(Widget)).tag(sync=True, **widget_serialization)  # the first is shown
    shown = Instance(Shown).tag(sync=True, **widget_serialization)
    setup = Dict().tag(sync=True)

    def __init__(self, setup: Setup, on_event: Callable[..., None]) -> None:
        self.screen = Screen(*setup.size)
        super().__init__(canvases=self.screen.canvases, shown=Shown(), setup=setup._asdict())
        self.shown.on_msg(lambda _, event, buffers: on_event(*event))

    def show_controls(self, controls: Sequence[Control]) -> None:
        """The same controls every time: only their values and states may change."""
        self.shown.controls = [control.described() for control in controls]

    def tell(self, **values: object) -> None:
        """Set these parts of Shown. Those that have changed go in one message."""
        with self.shown.hold_sync():
            for name, value in values.items():
                setattr(self.shown, name, value)

    def news_of(self, html: str) -> list[object]:
        """What to tell as `news`. With nothing to say it stays as it is, and so costs no message."""
        news: list[Any] = self.shown.news
        return [news[0] + 1 if news else 1, html] if html else news

    def flash(self, areas: Sequence[Area]) -> None:
        """Show that whatever was in these areas has gone, unless the system asks for reduced motion."""
        self.shown.send({"flash": areas})
