"""The one channel between a widget and its script. channel.js is the page's half."""

from typing import Any

from anywidget import AnyWidget
from ipywidgets import Widget, widget_serialization
from traitlets import Dict, Instance

from tetris_edu._language import _
from tetris_edu._text.markup import BAD, Note, block
from tetris_edu._widgets.clock import Clock

Message = dict[str, Any]


class _Line(Widget):  # type: ignore[misc]
    """A widget of its own, because an anywidget drops every message if its script takes two seconds to load."""

    shown = Dict().tag(sync=True)  # what the page must have even after a reload


class Connected(AnyWidget):
    """Each request from the page gets the reply that `answer` gives. Bytes travel under the key "data"."""

    line = Instance(_Line).tag(sync=True, **widget_serialization)

    def __init__(self, shown: Message | None = None, **traits: object) -> None:
        super().__init__(line=_Line(shown=shown or {}), **traits)
        self._clock = Clock()
        self.line.on_msg(lambda _widget, message, buffers: self.receive(message, buffers))

    def receive(self, message: Any, buffers: list[memoryview]) -> None:
        self._clock.soon(lambda: self._reply(message | {"data": b"".join(buffers)}))

    def answer(self, request: Message) -> Message:
        raise NotImplementedError

    def _reply(self, request: Message) -> None:
        try:
            reply = self.answer(request)
        except Exception as error:  # or it would be shown nowhere, and the page would wait for ever
            reply = {"html": Note(_("This did not work."), block(repr(error)), BAD)._repr_html_()}
        data = reply.pop("data", None)
        self.line.send(reply | {"id": request["id"]}, [data] if data else [])
