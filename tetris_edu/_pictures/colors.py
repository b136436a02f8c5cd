"""Colours, read as a browser's canvas reads them."""

import colorsys
import functools
import math
import re

Rgba = tuple[int, int, int, int]  # each from 0 to 255

_NAMES = """
aliceblue:f0f8ff antiquewhite:faebd7 aqua:00ffff aquamarine:7fffd4 azure:f0ffff beige:f5f5dc bisque:ffe4c4 black:000000
blanchedalmond:ffebcd blue:0000ff blueviolet:8a2be2 brown:a52a2a burlywood:deb887 cadetblue:5f9ea0 chartreuse:7fff00
chocolate:d2691e coral:ff7f50 cornflowerblue:6495ed cornsilk:fff8dc crimson:dc143c cyan:00ffff darkblue:00008b
darkcyan:008b8b darkgoldenrod:b8860b darkgray:a9a9a9 darkgrey:a9a9a9 darkgreen:006400 darkkhaki:bdb76b
darkmagenta:8b008b darkolivegreen:556b2f darkorange:ff8c00 darkorchid:9932cc darkred:8b0000 darksalmon:e9967a
darkseagreen:8fbc8f darkslateblue:483d8b darkslategray:2f4f4f darkslategrey:2f4f4f darkturquoise:00ced1
darkviolet:9400d3 deeppink:ff1493 deepskyblue:00bfff dimgray:696969 dimgrey:696969 dodgerblue:1e90ff firebrick:b22222
floralwhite:fffaf0 forestgreen:228b22 fuchsia:ff00ff gainsboro:dcdcdc ghostwhite:f8f8ff gold:ffd700 goldenrod:daa520
gray:808080 grey:808080 green:008000 greenyellow:adff2f honeydew:f0fff0 hotpink:ff69b4 indianred:cd5c5c indigo:4b0082
ivory:fffff0 khaki:f0e68c lavender:e6e6fa lavenderblush:fff0f5 lawngreen:7cfc00 lemonchiffon:fffacd lightblue:add8e6
lightcoral:f08080 lightcyan:e0ffff lightgoldenrodyellow:fafad2 lightgreen:90ee90 lightgray:d3d3d3 lightgrey:d3d3d3
lightpink:ffb6c1 lightsalmon:ffa07a lightseagreen:20b2aa lightskyblue:87cefa lightslategray:778899 lightslategrey:778899
lightsteelblue:b0c4de lightyellow:ffffe0 lime:00ff00 limegreen:32cd32 linen:faf0e6 magenta:ff00ff maroon:800000
mediumaquamarine:66cdaa mediumblue:0000cd mediumorchid:ba55d3 mediumpurple:9370db mediumseagreen:3cb371
mediumslateblue:7b68ee mediumspringgreen:00fa9a mediumturquoise:48d1cc mediumvioletred:c71585 midnightblue:191970
mintcream:f5fffa mistyrose:ffe4e1 moccasin:ffe4b5 navajowhite:ffdead navy:000080 oldlace:fdf5e6 olive:808000
olivedrab:6b8e23 orange:ffa500 orangered:ff4500 orchid:da70d6 palegoldenrod:eee8aa palegreen:98fb98 paleturquoise:afeeee
palevioletred:db7093 papayawhip:ffefd5 peachpuff:ffdab9 peru:cd853f pink:ffc0cb plum:dda0dd powderblue:b0e0e6
purple:800080 rebeccapurple:663399 red:ff0000 rosybrown:bc8f8f royalblue:4169e1 saddlebrown:8b4513 salmon:fa8072
sandybrown:f4a460 seagreen:2e8b57 seashell:fff5ee sienna:a0522d silver:c0c0c0 skyblue:87ceeb slateblue:6a5acd
slategray:708090 slategrey:708090 snow:fffafa springgreen:00ff7f steelblue:4682b4 tan:d2b48c teal:008080 thistle:d8bfd8
tomato:ff6347 turquoise:40e0d0 violet:ee82ee wheat:f5deb3 white:ffffff whitesmoke:f5f5f5 yellow:ffff00
yellowgreen:9acd32
transparent:00000000
"""
NAMED = {name: f"#{digits}" for name, digits in (entry.split(":") for entry in _NAMES.split())}
_HEX = re.compile(r"#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})")
_NUMBER = r"([-+]?(?:\d{1,20}(?:\.\d+)?|\.\d+))(%|deg)?"
_NEXT = r"(?:\s*[,/]\s*|\s+)" + _NUMBER
_FUNCTION = re.compile(rf"(?:rgb|hsl)a?\(\s*{_NUMBER}{_NEXT}{_NEXT}(?:{_NEXT})?\s*\)")


def is_color(text: str) -> bool:
    """ipycanvas also takes a CSS variable, although a canvas cannot paint with one."""
    return _read(text) is not None or text.startswith("var(--")


def rgba(color: str) -> Rgba:
    """What is no colour is transparent."""
    return _read(color) or (0, 0, 0, 0)


@functools.lru_cache(maxsize=256)
def name_of(color: Rgba) -> str:
    """The nearest colour that has a name."""
    name = min(NAMED, key=lambda name: (name == "transparent", math.dist(rgba(name)[:3], color[:3])))
    name = name if rgba(name)[:3] == color[:3] else f"a colour like {name}"
    return name if color[3] == 255 else f"{name} (see-through)"


def contrast(one: str, other: str) -> float:
    """As WCAG 2 measures it: from 1 for the same colour to 21 for black and white."""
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
