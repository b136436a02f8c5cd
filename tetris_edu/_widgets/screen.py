"""The one wrapper round a live canvas. It sends a whole frame as one message."""

from collections.abc import Iterable
from typing import Any

from ipycanvas import Canvas
from ipycanvas.canvas import COMMANDS, _CanvasManager

from tetris_edu._pictures.canvas_calls import Command, expanded
from tetris_edu._pictures.sketch import Sketch

_SCALE = 2  # canvas pixels to a page pixel, for HiDPI screens


class Screen:
    def __init__(self, width: int, height: int) -> None:
        # A manager of its own: after a page reload the shared one breaks, and takes every canvas with it.
        self._manager = _CanvasManager()
        size = {"width": width * _SCALE, "height": height * _SCALE, "_canvas_manager": self._manager}
        self.canvas, self._hidden = Canvas(**size), Canvas(**size)  # the hidden one keeps the backdrop
        self.canvases = [self.canvas, self._hidden]

    def show(self, backdrop: Sketch | None, front: Sketch | None) -> None:
        """Draw the front over the backdrop, or over the last one."""
        commands = [_switch_to(self._hidden), *_scaled(backdrop)] if backdrop else []
        commands += [_switch_to(self.canvas), Command("drawImage", [_reference(self._hidden), 0, 0])]
        commands += _scaled(front) if front else []
        self._manager._send_custom(_encoded(commands), [])


def _reference(canvas: Canvas) -> str:
    return f"IPY_MODEL_{canvas.model_id}"


def _switch_to(canvas: Canvas) -> Command:
    return Command("switchCanvas", [_reference(canvas)])


def _scaled(sketch: Sketch) -> list[Command]:
    return [Command("save", []), Command("scale", [_SCALE, _SCALE]), *expanded(sketch.commands), Command("restore", [])]


def _encoded(commands: Iterable[Command]) -> list[Any]:
    encoded: list[Any] = []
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
        encoded.append([COMMANDS[name], arguments, 0])
    return encoded
