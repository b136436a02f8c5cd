"""Colors, read as a browser's canvas reads them."""

import colorsys
import functools
import math
import re

import webcolors

from tetris_edu._language import _

Rgba = tuple[int, int, int, int]  # each from 0 to 255

NAMED = {name: webcolors.name_to_hex(name) for name in webcolors.names()} | {"transparent": "#00000000"}
_HEX = re.compile(r"#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})")
_NUMBER = r"([-+]?(?:\d{1,20}(?:\.\d+)?|\.\d+))(%|deg)?"
_NEXT = r"(?:\s*[,/]\s*|\s+)" + _NUMBER
_FUNCTION = re.compile(rf"(?:rgb|hsl)a?\(\s*{_NUMBER}{_NEXT}{_NEXT}(?:{_NEXT})?\s*\)")


@functools.lru_cache(maxsize=256)
def is_color(text: str) -> bool:
    """ipycanvas also takes a CSS variable, although a canvas cannot paint with one."""
    return _read(text) is not None or text.startswith("var(--")


def rgba(color: str) -> Rgba:
    """What is no color is transparent."""
    return _read(color) or (0, 0, 0, 0)


def name_of(color: Rgba) -> str:
    """The nearest color that has a name."""
    name = _nearest(color)
    name = name if rgba(name)[:3] == color[:3] else _("a color like {name}").format(name=name)
    return name if color[3] == 255 else _("{name} (see-through)").format(name=name)


@functools.lru_cache(maxsize=256)
def _nearest(color: Rgba) -> str:
    return min(NAMED, key=lambda name: (name == "transparent", math.dist(rgba(name)[:3], color[:3])))


def contrast(one: str, other: str) -> float:
    """As WCAG 2 measures it: from 1 for the same color to 21 for black and white."""
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


@functools.lru_cache(maxsize=256)
def _luminance(color: str) -> float:
    parts = [byte / 255 for byte in rgba(color)[:3]]
    red, green, blue = (part / 12.92 if part <= 0.04045 else math.pow((part + 0.055) / 1.055, 2.4) for part in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@functools.lru_cache(maxsize=256)
def _read(color: str) -> Rgba | None:
    text = color.strip().lower()
    text = NAMED.get(text, text)
    if _HEX.fullmatch(text):
        digits = text[1:] if len(text) > 5 else "".join(digit * 2 for digit in text[1:])
        parts = [byte / 255 for byte in bytes.fromhex(digits)]
    elif _FUNCTION.fullmatch(text):
        parts = _parts_of_function(text)
    else:
        return None
    red, green, blue, alpha = (round(255 * _clamped(part)) for part in [*parts, 1][:4])
    return (red, green, blue, alpha)


def _parts_of_function(text: str) -> list[float]:
    """Red, green, blue and any opacity of rgb(...) or hsl(...), on a scale from 0 to 1."""
    is_hsl = text.startswith("hsl")
    wholes = (360, 100, 100, 1) if is_hsl else (255, 255, 255, 1)
    numbers = zip(re.findall(_NUMBER, text), wholes, strict=False)
    parts = [float(number) / (100 if unit == "%" else whole) for (number, unit), whole in numbers]
    if is_hsl:
        parts[:3] = colorsys.hls_to_rgb(parts[0] % 1, _clamped(parts[2]), _clamped(parts[1]))
    return parts


def _clamped(part: float) -> float:
    return min(max(part, 0), 1)
