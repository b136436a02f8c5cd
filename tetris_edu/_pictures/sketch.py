"""A canvas that records what is drawn on it.

One bad command (a NaN, a negative radius) stops ipycanvas in the browser for good. So everything is drawn on a
Sketch first, which refuses such a command at the student's own line. This file and _boards/screen.py hold all our
use of ipycanvas's private API.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from ipycanvas import Canvas
from ipycanvas.canvas import COMMANDS, _CanvasManager

from tetris_edu._base.course import did_you_mean
from tetris_edu._pictures.raster import Command, png, rasterize

UNPAINTED = "#e4e4e4"
_NAMES = list(COMMANDS)
_STYLES = list(Canvas.ATTRS)
_DEFAULTS = {name: getattr(Canvas, name).default() for name in _STYLES}
_TAKE_TEXT = {"fillText", "strokeText", "fill", "fillPath", "strokePath", "drawImage"}
_RADII = {"fillCircle": [2], "strokeCircle": [2], "fillArc": [2], "strokeArc": [2], "arc": [2], "arcTo": [4]}
_RADII["ellipse"] = [2, 3]
_MOST_COMMANDS = 20_000
_valid_styles: dict[tuple[str, object], object] = {}  # traitlets takes longer to check a colour than we take to draw


class _Recorder(_CanvasManager):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.commands: list[Command] = []
        self.saves = 0

    def open(self) -> None:
        """Stay unknown to the browser."""

    def send_command(self, canvas: Canvas, command: list[Any], buffers: Sequence[memoryview] = ()) -> None:
        name = _NAMES[command[0]]
        if len(self.commands) >= _MOST_COMMANDS:
            raise ValueError(f"one picture cannot hold more than {_MOST_COMMANDS} drawing steps")
        if name == "set":
            self.commands.append(Command(name, [_STYLES[command[1][0]], command[1][1]]))
            return
        if name == "sleep" or (name == "restore" and not self.saves):
            return
        self.saves += (name == "save") - (name == "restore")
        arguments = [value if type(value) is int else _checked(name, value, buffers) for value in command[1]]
        if name in _RADII and any(arguments[index] < 0 for index in _RADII[name]):
            raise ValueError("a radius cannot be negative")
        if name == "clear":
            name, arguments = "clearRect", [0, 0, canvas.width, canvas.height]
        self.commands.append(Command(name, arguments))


def _checked(name: str, argument: Any, buffers: Sequence[memoryview]) -> Any:
    if isinstance(argument, np.generic):
        argument = argument.item()
    if isinstance(argument, int | float) and math.isfinite(argument):
        return argument
    if isinstance(argument, str) and name in _TAKE_TEXT:
        return argument[:200].encode(errors="replace").decode()
    if isinstance(argument, list) and name == "setLineDash":
        return [_checked(name, length, buffers) for length in argument]
    if isinstance(argument, dict) and "idx" in argument:
        argument = np.array(buffers[argument["idx"]])
        if argument.dtype.kind in "iuf" and np.isfinite(argument).all():
            return argument
    raise TypeError(f"the canvas needs a number here, not {argument!r}")


class Sketch(Canvas):  # type: ignore[misc]
    """An ipycanvas Canvas that keeps its picture in Python. On the last line of a cell it shows as an image."""

    def __init__(self, width: int, height: int) -> None:
        super().__init__(width=width, height=height, _canvas_manager=_Recorder())

    def open(self) -> None:
        """Stay unknown to the browser."""

    def __setattr__(self, name: str, value: Any) -> None:
        if name in Canvas.ATTRS:
            key = (name, value if isinstance(value, str | int | float) else None)
            if key in _valid_styles:
                self._trait_values[name] = _valid_styles[key]
                self.commands.append(Command("set", [name, _valid_styles[key]]))
                return
            if isinstance(value, float) and not math.isfinite(value):
                raise ValueError(f"the canvas needs a number here, not {value}")
            super().__setattr__(name, value.item() if isinstance(value, np.generic) else value)
            if key[1] is not None and len(_valid_styles) < 1000:
                _valid_styles[key] = self._trait_values[name]
        elif name.startswith("_") or name == "notify_change" or self.has_trait(name):
            super().__setattr__(name, value)
        else:
            guess = "" if hasattr(self, name) else did_you_mean(name, Canvas.ATTRS).replace("`", "'")
            raise AttributeError(f"a canvas has no setting called '{name}'.{guess}")

    def create_linear_gradient(self, *arguments: Any, **keywords: Any) -> Any:
        """A gradient is a widget, and one for each cell of each frame would flood the page: use its middle colour."""
        stops = keywords.get("color_stops") or arguments[-1]
        return stops[len(stops) // 2][1]

    create_radial_gradient = create_linear_gradient

    @property
    def commands(self) -> list[Command]:
        recorded: list[Command] = self._canvas_manager.commands
        return recorded

    def wiped(self) -> "Sketch":
        """This sketch as new. Making another takes longer than drawing a frame."""
        self.commands.clear()
        self._canvas_manager.saves = 0
        for name in self._trait_values.keys() & Canvas.ATTRS.keys():
            del self._trait_values[name]
        return self

    def paste(self, other: "Sketch", x: float, y: float, margin: int | None = 1) -> None:
        """Draw another sketch with its corner at (x, y), cut off at any margin round it. Its styles stay its own."""
        changed = [name for name in _STYLES if name in self._trait_values]
        start = [Command("save", []), *(Command("set", [name, _DEFAULTS[name]]) for name in changed)]
        start.append(Command("translate", [x, y]))
        if margin is not None:
            box = [-margin, -margin, other.width + 2 * margin, other.height + 2 * margin]
            start += [Command("beginPath", []), Command("rect", box), Command("clip", []), Command("beginPath", [])]
        self.commands.extend([*start, *other.commands, *[Command("restore", [])] * (other._canvas_manager.saves + 1)])

    def png(self, scale: int = 2, background: str = UNPAINTED) -> bytes:
        return png(rasterize(self.commands, self.width, self.height, scale, background))

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, object], dict[str, object]]:
        return {"text/plain": repr(self), "image/png": self.png()}, {"image/png": {"width": self.width}}

    def __repr__(self) -> str:
        return f"<a picture, {self.width} by {self.height} pixels>"
