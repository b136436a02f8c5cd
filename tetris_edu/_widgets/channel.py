"""A widget whose page asks, and whose Python answers. channel.js is the page's half."""

from typing import Any

from anywidget import AnyWidget
from ipywidgets import Widget, widget_serialization
from traitlets import Instance

from tetris_edu._text.markup import BAD, Note, block
from tetris_edu._widgets.clock import Clock

Message = dict[str, Any]


class Asked(AnyWidget):
    # The messages have a widget of their own: an anywidget drops them all if its script takes two seconds to load.
    line = Instance(Widget).tag(sync=True, **widget_serialization)

    def __init__(self, **traits: object) -> None:
        super().__init__(line=Widget(), **traits)
        clock = Clock()
        self.line.on_msg(lambda _, request, buffers: clock.soon(lambda: self._reply(request)))

    def answer(self, request: Message) -> Message:
        raise NotImplementedError

    def _reply(self, request: Message) -> None:
        try:
            reply = self.answer(request)
        except Exception as error:  # or it would be shown nowhere, and the page would wait for ever
            reply = {"html": Note("This did not work.", block(repr(error)), BAD)._repr_html_()}
        self.line.send(reply | {"id": request["id"]})
