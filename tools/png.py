"""Paints a sketch as a PNG, with Pillow: a notebook that is not trusted shows no SVG attachment."""

import functools
import io
import itertools

from PIL import Image, ImageDraw, ImageFont

from tetris_edu._pictures.canvas_calls import Command
from tetris_edu._pictures.marks import Box, Fill, Stroke, Text, marks_of
from tetris_edu._pictures.sketch import UNPAINTED, Sketch

_SCALE = 2  # for HiDPI screens
_ACROSS, _DOWN = {0: "l", 0.5: "m", 1: "r"}, {"middle": "m", "top": "t", "hanging": "t", "bottom": "d"}
_CHINESE = "Noto Sans CJK SC"
_TO_BASELINE = {"middle": 0.38, "top": 0.88, "hanging": 0.88, "bottom": -0.12}  # in the square of a Chinese character


@functools.cache
def _default_font_has(character: str) -> bool:
    """A font draws one and the same sign for every character that it lacks, and no font has U+FFFF."""
    font = ImageFont.load_default(20)
    return bytes(font.getmask(character)) != bytes(font.getmask("\uffff"))


@functools.cache
def _chinese_font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    file = f"NotoSansCJK-{'Bold' if bold else 'Regular'}.ttc"  # Pillow looks for it in the system's font folders
    try:
        faces = (ImageFont.truetype(file, size, index) for index in itertools.count())
        return next(face for face in faces if face.getname()[0] == _CHINESE)
    except OSError:
        raise FileNotFoundError(
            f"This picture's text needs the font {_CHINESE} ({file}). On Debian or Ubuntu: apt install fonts-noto-cjk"
        ) from None


def png(sketch: Sketch) -> bytes:
    image = Image.new("RGB", (sketch.width * _SCALE, sketch.height * _SCALE), UNPAINTED)
    pen = ImageDraw.Draw(image, "RGBA")
    for mark in marks_of([Command("scale", [_SCALE, _SCALE]), *sketch.commands], UNPAINTED):
        match mark:
            case Box():
                left, top, right, bottom = map(round, mark[:4])
                if left < right and top < bottom:
                    pen.rectangle((left, top, right - 1, bottom - 1), mark.color)
            case Fill(outlines, color):
                for points in outlines:
                    pen.polygon(points, color)
            case Stroke(lines, width, color):
                for points in lines:
                    pen.line(points, color, round(width))
            case Text(text, x, y, size, bold, across, baseline, color) if not all(map(_default_font_has, text)):
                place = (round(x), round(y + size * _TO_BASELINE.get(baseline, 0)))
                pen.text(place, text, color, _chinese_font(round(size), bold), _ACROSS[across] + "s")
            case Text(text, x, y, size, bold, across, baseline, color):
                font, anchor = ImageFont.load_default(round(size)), _ACROSS[across] + _DOWN.get(baseline, "s")
                pen.text((round(x), round(y)), text, color, font, anchor, stroke_width=round(size) / 40 if bold else 0)
    file = io.BytesIO()
    image.quantize(128, Image.Quantize.FASTOCTREE).save(file, "PNG", compress_level=3)
    return file.getvalue()
