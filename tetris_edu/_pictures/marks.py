"""Follows recorded canvas commands, and says what they leave on the picture: filled shapes, lines and text.

It knows shapes, paths, transparency and transforms. It leaves out clipping, shadows, dashes and images.
"""

import math
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from tetris_edu._pictures.canvas_calls import SETTINGS, Command, expanded
from tetris_edu._pictures.colors import Rgba, rgba

Point = tuple[float, float]
_FAR = 20_000  # pixels; what lies further off is brought this near, so that all arithmetic stays finite


class Box(NamedTuple):
    """An upright filled rectangle, which is most of every picture."""

    left: float
    top: float
    right: float
    bottom: float
    color: Rgba


class Fill(NamedTuple):
    outlines: list[list[Point]]
    color: Rgba


class Stroke(NamedTuple):
    lines: list[list[Point]]
    width: float
    color: Rgba


class Text(NamedTuple):
    text: str
    x: float
    y: float
    size: float
    bold: bool
    across: float  # how much of the text is left of x: 0, 0.5 or 1
    baseline: str  # as the canvas calls it
    color: Rgba


Mark = Box | Fill | Stroke | Text


def marks_of(commands: Iterable[Command], background: str) -> list[Mark]:
    """In the order in which they are painted, and in the picture's own pixels. Clearing paints the background."""
    pen = Pen(background)
    for name, arguments in expanded(commands):
        pen.obey(name, arguments)
    return pen.marks


def _box(x: float, y: float, width: float, height: float) -> list[Point]:
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]


def _arc(x: float, y: float, radius: float, start: float = 0, end: float = math.tau, back: bool = False) -> list[Point]:
    sweep = math.tau if abs(end - start) >= math.tau else (end - start) % (-math.tau if back else math.tau)
    angles = (start + sweep * step / 24 for step in range(25))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


class Pen:
    def __init__(self, background: str) -> None:
        self.marks: list[Mark] = []
        self._background = background
        self._style: dict[str, Any] = SETTINGS | {"matrix": (1, 0, 0, 1, 0, 0)}
        self._saved: list[dict[str, Any]] = []
        self._path: list[list[Point]] = [[]]

    def obey(self, name: str, arguments: list[Any]) -> None:
        match name, arguments:
            case "set", [setting, value]:
                self._style[setting] = value
            case "fillRect" | "strokeRect" | "clearRect", _:
                verb, corners = name.removesuffix("Rect"), self._placed(_box(*arguments))
                color = rgba(self._background) if verb == "clear" else self._color(verb)
                self._add(verb, [corners + corners[:1] if verb == "stroke" else corners], color)
            case "fillText" | "strokeText", [text, x, y, *_]:
                self._text(str(text), x, y, self._color(name.removesuffix("Text")))
            case "save", _:
                self._saved.append(dict(self._style))
            case "restore", _:
                self._style = self._saved.pop()
            case "translate", [x, y]:
                self._transform(1, 0, 0, 1, x, y)
            case "scale", [x, y]:
                self._transform(x, 0, 0, y, 0, 0)
            case "rotate", [angle]:
                self._transform(math.cos(angle), math.sin(angle), -math.sin(angle), math.cos(angle), 0, 0)
            case "transform", _:
                self._transform(*arguments)
            case _:
                self._follow_path(name, arguments)

    def _follow_path(self, name: str, arguments: list[Any]) -> None:
        match name:
            case "beginPath":
                self._path = [[]]
            case "moveTo":
                self._path.append(self._placed([arguments]))
            case "lineTo" | "quadraticCurveTo" | "bezierCurveTo" | "arcTo":  # curves are drawn as their corners
                self._path[-1] += self._placed(zip(arguments[::2], arguments[1::2], strict=False))
            case "arc":
                self._path[-1] += self._placed(_arc(*arguments))
            case "closePath":
                self._path[-1] += self._path[-1][:1]
            case "rect":
                corners = self._placed(_box(*arguments))
                self._path += [corners + corners[:1], []]
            case "fill" | "stroke":
                self._add(name, self._path, self._color(name))

    def _color(self, verb: str) -> Rgba:
        red, green, blue, alpha = rgba(self._style[f"{verb}_style"])
        return (red, green, blue, round(alpha * min(max(self._style["global_alpha"], 0), 1)))

    def _transform(self, a: float, b: float, c: float, d: float, e: float, f: float) -> None:
        g, h, i, j, k, m = self._style["matrix"]
        turned = (g * a + i * b, h * a + j * b, g * c + i * d, h * c + j * d)
        self._style["matrix"] = (*turned, g * e + i * f + k, h * e + j * f + m)

    def _placed(self, points: Iterable[Any]) -> list[Point]:
        a, b, c, d, e, f = self._style["matrix"]
        placed = [(a * x + c * y + e, b * x + d * y + f) for x, y in points]
        if all(abs(x) < _FAR and abs(y) < _FAR for x, y in placed):
            return placed
        return [(x, y) for x, y in np.clip(np.nan_to_num(placed), -_FAR, _FAR).tolist()]

    def _zoom(self) -> float:
        return math.hypot(*self._style["matrix"][:2])

    def _add(self, verb: str, outlines: list[list[Point]], color: Rgba) -> None:
        outlines = [list(points) for points in outlines if len(points) > 1]
        match outlines:
            case []:
                pass
            case _ if verb == "stroke":
                self.marks.append(Stroke(outlines, min(500, max(1, self._style["line_width"] * self._zoom())), color))
            case [[(x1, y1), second, (x2, y2), fourth]] if (second, fourth) == ((x2, y1), (x1, y2)):
                self.marks.append(Box(min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2), color))
            case _:
                self.marks.append(Fill(outlines, color))

    def _text(self, text: str, x: float, y: float, color: Rgba) -> None:
        font, [(x, y)] = self._style["font"], self._placed([(x, y)])
        size = re.search(r"(\d+(?:\.\d+)?)px", font)
        pixels = min(300, max(1, float(size[1] if size else 10) * self._zoom()))
        across = {"center": 0.5, "right": 1, "end": 1}.get(self._style["text_align"], 0)
        text = re.sub("[\x00-\x1f\ufffe\uffff]", " ", text)  # a canvas has no line breaks, and XML allows none of these
        self.marks.append(Text(text, x, y, pixels, "bold" in font, across, self._style["text_baseline"], color))
