"""Paints recorded canvas commands with Pillow, for checks and for pages that have no live widget.

It knows shapes, paths, text, transparency and transforms. It leaves out clipping, shadows, dashes and images.
"""

import functools
import io
import math
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageFont

from tetris_edu._pictures.canvas_calls import SETTINGS

Point = tuple[float, float]
Rgba = tuple[int, int, int, int]
_FAR = 20_000  # pixels; Pillow is slow or fails on coordinates far beyond the picture
_COLOR = re.compile(r"#(?i:[\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$|(rgb|hsl)a?\(([\d.%\s]+,){2,3}[\d.%\s]+\)|var\(--")
_SHAPE = re.compile(r"(fill|stroke|clear)(Styled)?(Rect|Circle|Arc|Polygon)(s?)")


class Command(NamedTuple):
    name: str  # as ipycanvas calls it
    arguments: list[Any]


def rasterize(commands: Iterable[Command], width: int, height: int, scale: int, background: str) -> Image.Image:
    painter = _Painter(Image.new("RGB", (width * scale, height * scale), background), scale, background)
    for name, arguments in commands:
        painter.obey(name, arguments)
    return painter.image


def png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.quantize(128, Image.Quantize.FASTOCTREE).save(file, "PNG", compress_level=3)
    return file.getvalue()


@functools.lru_cache(maxsize=256)
def is_color(text: str) -> bool:
    return text.lower() in (*ImageColor.colormap, "transparent") or bool(_COLOR.match(text))


@functools.lru_cache(maxsize=256)
def rgba(color: str) -> Rgba:
    opacity = 1.0
    if match := re.fullmatch(r"(rgb|hsl)a?\(([^,]+,[^,]+,[^,]+),\s*([\d.]+)(%?)\s*\)", color.strip()):
        color, opacity = f"{match[1]}({match[2]})", min(float(match[3]) / (100 if match[4] else 1), 1)
    try:
        red, green, blue, alpha = (*ImageColor.getrgb(color.strip()), 255)[:4]
    except ValueError:
        return (0, 0, 0, 0)
    return (red, green, blue, round(alpha * opacity))


_font = functools.lru_cache(maxsize=32)(ImageFont.load_default)


@functools.lru_cache(maxsize=1024)
def _lettering(text: str, size: int, bold: bool, anchor: str) -> tuple[Image.Image, int, int]:
    font, weight = _font(size), size / 40 if bold else 0
    left, top, right, bottom = map(int, font.getbbox(text, anchor=anchor, stroke_width=1))
    mask = Image.new("L", (right - left + 1, bottom - top + 1))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, font, anchor, stroke_width=weight)
    return mask, left, top


def _box(x: float, y: float, width: float, height: float) -> list[Point]:
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]


def _arc(x: float, y: float, radius: float, start: float = 0, end: float = math.tau, back: bool = False) -> list[Point]:
    sweep = math.tau if abs(end - start) >= math.tau else (end - start) % (-math.tau if back else math.tau)
    angles = (start + sweep * step / 24 for step in range(25))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


def _outlines(shape: str, many: bool, arguments: list[Any]) -> Iterator[list[Point]]:
    if shape == "Polygon":
        points = np.reshape(arguments[1 if many else 0], (-1, 2))
        ends: Any = np.cumsum(np.broadcast_to(arguments[2], arguments[0]))[:-1] if many else []
        yield from ([(x, y) for x, y in part.tolist()] for part in np.split(points, ends))
        return
    outline: Any = _box if shape == "Rect" else _arc
    if not many:
        yield outline(*arguments)
        return
    count = min((np.size(argument) for argument in arguments if np.ndim(argument)), default=1)
    columns = [np.ravel(argument).tolist() if np.ndim(argument) else [argument] * count for argument in arguments]
    yield from map(outline, *columns)


class _Painter:
    def __init__(self, image: Image.Image, scale: int, background: str) -> None:
        self.image, self._pen, self._background = image, ImageDraw.Draw(image, "RGBA"), background
        self._style: dict[str, Any] = SETTINGS | {"matrix": (scale, 0, 0, scale, 0, 0)}
        self._saved: list[dict[str, Any]] = []
        self._path: list[list[Point]] = [[]]

    def obey(self, name: str, arguments: list[Any]) -> None:
        match name, arguments:
            case "set", [setting, value]:
                self._style[setting] = value
            case _ if shape := _SHAPE.fullmatch(name):
                self._shapes(shape[1], bool(shape[2]), shape[3], bool(shape[4]), arguments)
            case "fillText" | "strokeText", [text, x, y, *_]:
                self._text(str(text), x, y, self._color(name.removesuffix("Text")))
            case "strokeLine" | "strokeLines", _:
                self._stroke(self._placed(np.reshape(arguments, (-1, 2)).tolist()), self._color("stroke"))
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
                for points in self._path:
                    (self._fill if name == "fill" else self._stroke)(points, self._color(name))

    def _shapes(self, verb: str, styled: bool, shape: str, many: bool, arguments: list[Any]) -> None:
        color = rgba(self._background) if verb == "clear" else self._color(verb)
        if styled:
            split = {"Rect": 4, "Circle": 3, "Arc": 5, "Polygon": 3}[shape]
            colors, alphas = np.ravel(arguments[split]).astype(int), np.ravel(arguments[split + 1])
            arguments = arguments[:split]
        for index, outline in enumerate(_outlines(shape, many, arguments)):
            if styled:  # as in the browser, a colour that is missing repeats the one before
                rgb = colors[3 * index : 3 * index + 3].tolist()
                alpha = alphas[min(index, alphas.size - 1)] * self._style["global_alpha"]
                color = (rgb[0], rgb[1], rgb[2], round(255 * alpha)) if len(rgb) == 3 else color
            points = self._placed(outline)
            if verb == "stroke":
                self._stroke(points + points[:1], color)
            else:
                self._fill(points, color)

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

    def _fill(self, points: list[Point], color: Rgba) -> None:
        if len(points) == 4 and points == _box(*points[0], points[2][0] - points[0][0], points[2][1] - points[0][1]):
            (left, right), (top, bottom) = (sorted((round(points[0][i]), round(points[2][i]))) for i in (0, 1))
            if left < right and top < bottom:
                self._pen.rectangle((left, top, right - 1, bottom - 1), color)
        elif len(points) > 2:
            self._pen.polygon(points, color)

    def _stroke(self, points: list[Point], color: Rgba) -> None:
        if len(points) > 1:
            self._pen.line(points, color, round(min(max(self._style["line_width"] * self._zoom(), 1), 500)))

    def _text(self, text: str, x: float, y: float, color: Rgba) -> None:
        size = re.search(r"(\d+(?:\.\d+)?)px", self._style["font"])
        anchor = {"center": "m", "right": "r", "end": "r"}.get(self._style["text_align"], "l")
        anchor += {"middle": "m", "top": "t", "hanging": "t", "bottom": "d"}.get(self._style["text_baseline"], "s")
        pixels = round(min(max(float(size[1] if size else 10) * self._zoom(), 1), 300))
        mask, left, top = _lettering(" ".join(text.splitlines()), pixels, "bold" in self._style["font"], anchor)
        [(px, py)] = self._placed([(x, y)])
        self.image.paste(color[:3], (round(px) + left, round(py) + top), mask)
