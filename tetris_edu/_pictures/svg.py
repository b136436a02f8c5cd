"""Writes marks as SVG, for wherever there is no live canvas. The reader's browser supplies the fonts."""

import html
from collections.abc import Iterable
from itertools import groupby

from tetris_edu._pictures.canvas_calls import Command
from tetris_edu._pictures.marks import Box, Fill, Mark, Point, Stroke, Text, marks_of

_ANCHORS = {0: "start", 0.5: "middle", 1: "end"}
_BASELINES = {"top": "text-before-edge", "hanging": "hanging", "middle": "central", "bottom": "text-after-edge"}


def svg(commands: Iterable[Command], width: int, height: int, background: str) -> str:
    groups = groupby(marks_of(commands, background), _style)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        f'font-family="sans-serif" xml:space="preserve"><rect width="100%" height="100%" fill="{background}"/>'
        + "".join(f"<g {style}>{''.join(map(_element, marks))}</g>" for style, marks in groups)
        + "</svg>"
    )


def _style(mark: Mark) -> str:
    color = "#" + bytes(mark.color[:3]).hex() + ("" if mark.color[3] == 255 else f"{mark.color[3]:02x}")
    match mark:
        case Box():  # or a seam shows between neighbours
            return f'fill="{color}" shape-rendering="crispEdges"'
        case Fill():
            return f'fill="{color}"'
        case Stroke():
            return f'fill="none" stroke="{color}" stroke-width="{_short(mark.width)}"'
        case Text():
            weight = ' font-weight="bold"' if mark.bold else ""
            return f'fill="{color}" font-size="{_short(mark.size)}"{weight} text-anchor="{_ANCHORS[mark.across]}"'


def _element(mark: Mark) -> str:
    match mark:
        case Box(left, top, right, bottom):
            return f'<path d="M{_short(left)} {_short(top)}H{_short(right)}V{_short(bottom)}H{_short(left)}z"/>'
        case Fill(lines) | Stroke(lines):
            return f'<path d="{"".join(map(_line, lines))}"/>'
        case Text(text, x, y):
            baseline = _BASELINES.get(mark.baseline, "auto")  # Safari does not hand this down from a group
            return f'<text x="{_short(x)}" y="{_short(y)}" dominant-baseline="{baseline}">{html.escape(text)}</text>'


def _line(points: list[Point]) -> str:
    return "M" + " ".join(f"{_short(x)} {_short(y)}" for x, y in points) + ("z" if points[0] == points[-1] else "")


def _short(number: float) -> str:
    return f"{round(number, 2):g}"
