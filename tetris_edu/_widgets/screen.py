"""The one wrapper round a live canvas. It sends a whole frame as one message."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from ipycanvas import Canvas
from ipycanvas.canvas import COMMANDS, _CanvasManager
from ipycanvas.utils import populate_args
from ipywidgets import Layout

from tetris_edu._pictures.raster import Command
from tetris_edu._pictures.sketch import Sketch

_SCALE = 2  # canvas pixels to a page pixel, for HiDPI screens
_POINTERS = {"mouse_move": "point", "mouse_down": "click", "touch_start": "click"}


class Screen:
    """on_event gets ("ready",), ("point", x, y), ("click", x, y) or ("key", name, shift, ctrl or cmd)."""

    def __init__(self, width: int, height: int, on_event: Callable[..., None]) -> None:
        self.width, self.height, self._on_event = width, height, on_event
        # A manager of its own: after a page reload the shared one breaks, and takes every canvas with it.
        self._manager = _CanvasManager()
        size = {"width": width * _SCALE, "height": height * _SCALE, "_canvas_manager": self._manager}
        self.canvas = Canvas(**size, layout=Layout(width=f"{width}px", max_width="100%", height="auto", flex="none"))
        self._hidden = Canvas(**size)  # keeps the backdrop, which most frames do not change
        self._backdrop: Sketch | None = None
        self.canvas.on_msg(self._on_message)

    @property
    def widgets(self) -> list[Any]:
        return [self.canvas, self._hidden, self._manager]

    def forget(self) -> None:
        """The page has been loaded again, and both canvases are blank."""
        self._backdrop = None

    def show(self, backdrop: Sketch, front: Sketch | None = None) -> None:
        """Draw the front over the backdrop. A backdrop that is the same object as last time is not sent again."""
        commands = [] if backdrop is self._backdrop else [_switch_to(self._hidden), *_scaled(backdrop)]
        self._backdrop = backdrop
        commands += [_switch_to(self.canvas), Command("drawImage", [_reference(self._hidden), 0, 0])]
        # The browser copies a canvas to the page once for each switch to it, and once more if it was current before.
        commands += [*(_scaled(front) if front else []), _switch_to(self._hidden)]
        self._manager._send_custom(*_encoded(commands))

    def _on_message(self, _: object, content: dict[str, Any], buffers: object) -> None:
        event = content.get("event")
        if event == "client_ready":
            self._on_event("ready")
        elif event == "key_down":
            self._on_event("key", content["key"], content["shift_key"], content["ctrl_key"] or content["meta_key"])
        elif event in _POINTERS:
            place = (content.get("touches") or [content])[0]
            if place.get("x") is not None:
                self._on_event(_POINTERS[event], place["x"] / _SCALE, place["y"] / _SCALE)


def _reference(canvas: Canvas) -> str:
    return f"IPY_MODEL_{canvas.model_id}"


def _switch_to(canvas: Canvas) -> Command:
    return Command("switchCanvas", [_reference(canvas)])


def _scaled(sketch: Sketch) -> list[Command]:
    return [Command("save", []), Command("scale", [_SCALE, _SCALE]), *sketch.commands, Command("restore", [])]


def _encoded(commands: Iterable[Command]) -> tuple[list[Any], list[Any]]:
    encoded: list[Any] = []
    buffers: list[Any] = []
    styles: dict[str, object] = {}  # the browser awaits each command, so a style that it has is not sent again
    for name, arguments in commands:
        if name == "set":
            setting, value = arguments
            if styles.get(setting) != value:
                encoded.append([COMMANDS[name], [Canvas.ATTRS[setting], value]])
            styles[setting] = value
            continue
        if name in ("restore", "switchCanvas"):
            styles.clear()
        values: list[Any] = []
        own: list[Any] = []
        for argument in arguments:
            if isinstance(argument, np.ndarray):
                populate_args(argument, values, own)
            else:
                values.append(argument)
        encoded.append([COMMANDS[name], values, len(own)])
        buffers += own
    return encoded, buffers
