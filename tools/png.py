"""Paints a sketch as a PNG, with Pillow: a notebook that is not trusted shows no SVG attachment."""

import io

from PIL import Image, ImageDraw, ImageFont

from tetris_edu._pictures.canvas_calls import Command
from tetris_edu._pictures.marks import Box, Fill, Stroke, Text, marks_of
from tetris_edu._pictures.sketch import UNPAINTED, Sketch

_SCALE = 2  # for HiDPI screens
_ACROSS, _DOWN = {0: "l", 0.5: "m", 1: "r"}, {"middle": "m", "top": "t", "hanging": "t", "bottom": "d"}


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
            case Text(text, x, y, size, bold, across, baseline, color):
                font, anchor = ImageFont.load_default(round(size)), _ACROSS[across] + _DOWN.get(baseline, "s")
                pen.text((round(x), round(y)), text, color, font, anchor, stroke_width=round(size) / 40 if bold else 0)
    file = io.BytesIO()
    image.quantize(128, Image.Quantize.FASTOCTREE).save(file, "PNG", compress_level=3)
    return file.getvalue()
