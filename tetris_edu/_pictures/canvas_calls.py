"""ipycanvas's drawing calls as data, and their expansion into the plain calls that every back end takes."""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

Call = Callable[..., list[Any]]  # any None at the end of the list is not sent

# Each setting, with its first value.
SETTINGS: dict[str, Any] = {
    "fill_style": "black",
    "stroke_style": "black",
    "global_alpha": 1.0,
    "font": "12px serif",
    "text_align": "start",
    "text_baseline": "alphabetic",
    "direction": "inherit",
    "global_composite_operation": "source-over",
    "line_width": 1.0,
    "line_cap": "butt",
    "line_join": "miter",
    "miter_limit": 10.0,
    "line_dash_offset": 0.0,
    "shadow_offset_x": 0.0,
    "shadow_offset_y": 0.0,
    "shadow_blur": 0.0,
    "shadow_color": "rgba(0, 0, 0, 0)",
    "filter": "none",
    "image_smoothing_enabled": True,
}
COLOR_SETTINGS = ("fill_style", "stroke_style", "shadow_color")


class Command(NamedTuple):
    name: str  # as ipycanvas calls it
    arguments: list[Any]


def _or(value: Any, otherwise: Any) -> Any:
    return otherwise if value is None else value


def _outlines(points: Any, sizes: Any, color: Any = None, alpha: Any = None) -> list[Any]:
    """Several polygons or lines: how many, all their points in one row, the size of each, and any colors."""
    if sizes is None:
        sizes, points = [len(outline) for outline in points], np.concatenate([np.ravel(outline) for outline in points])
    return [len(sizes), np.ravel(points), sizes, None if color is None else np.ravel(color).astype("uint8"), alpha]


def _shapes(verb: str) -> dict[str, Call]:
    calls: dict[str, Call] = {}
    for s in ("", "s"):
        calls[f"{verb}_rect{s}"] = lambda x, y, width, height=None: [x, y, width, width if height is None else height]
        calls[f"{verb}_circle{s}"] = lambda x, y, radius: [x, y, radius]
        calls[f"{verb}_arc{s}"] = _arc()
    return calls | {
        f"{verb}_polygon": lambda points: [points],
        f"{verb}_polygons": lambda points, points_per_polygon=None: _outlines(points, points_per_polygon),
        f"{verb}_text": lambda text, x, y, max_width=None: [text, x, y, max_width],
        f"{verb}_styled_rects": lambda x, y, width, height, color, alpha=1: (
            [x, y, width, _or(height, width), color, alpha]
        ),
        f"{verb}_styled_circles": lambda x, y, radius, color, alpha=1: [x, y, radius, color, alpha],
        f"{verb}_styled_arcs": lambda x, y, radius, start_angle, end_angle, color, alpha=1, anticlockwise=False: (
            [x, y, radius, start_angle, end_angle, anticlockwise, color, alpha]
        ),
        f"{verb}_styled_polygons": lambda points, color, alpha=1, points_per_polygon=None: _outlines(
            points, points_per_polygon, color, alpha
        ),
    }


def _arc() -> Call:
    return lambda x, y, radius, start_angle, end_angle, anticlockwise=False: (
        [x, y, radius, start_angle, end_angle, anticlockwise]
    )


CALLS: dict[str, Call] = {
    **_shapes("fill"),
    **_shapes("stroke"),
    **{name: lambda: [None] for name in ("begin_path", "close_path", "clip", "save", "restore", "reset_transform")},
    **{name: lambda x, y: [x, y] for name in ("move_to", "line_to", "translate")},
    "rect": lambda x, y, width, height: [x, y, width, height],
    **{name: lambda a, b, c, d, e, f: [a, b, c, d, e, f] for name in ("transform", "set_transform")},
    "clear_rect": lambda x, y, width, height=None: [x, y, width, _or(height, width)],
    "stroke_line": lambda x1, y1, x2, y2: [x1, y1, x2, y2],
    "stroke_lines": lambda points: [points],
    "stroke_line_segments": lambda points, points_per_line_segment=None: _outlines(points, points_per_line_segment),
    "stroke_styled_line_segments": lambda points, color, alpha=1, points_per_line_segment=None: _outlines(
        points, points_per_line_segment, color, alpha
    ),
    "fill": lambda rule_or_path="nonzero": [rule_or_path],
    "stroke": lambda path2d=None: [path2d],
    "arc": _arc(),
    "ellipse": lambda x, y, radius_x, radius_y, rotation, start_angle, end_angle, anticlockwise=False: (
        [x, y, radius_x, radius_y, rotation, start_angle, end_angle, anticlockwise]
    ),
    "arc_to": lambda x1, y1, x2, y2, radius: [x1, y1, x2, y2, radius],
    "quadratic_curve_to": lambda cp1x, cp1y, x, y: [cp1x, cp1y, x, y],
    "bezier_curve_to": lambda cp1x, cp1y, cp2x, cp2y, x, y: [cp1x, cp1y, cp2x, cp2y, x, y],
    "set_line_dash": lambda segments: [segments],
    "draw_image": lambda image, x=0, y=0, width=None, height=None: [image, x, y, width, _or(height, width)],
    "rotate": lambda angle: [angle],
    "scale": lambda x, y=None: [x, _or(y, x)],
}


_SHAPE = re.compile(r"(fill|stroke)(Styled)?(Rect|Circle|Arc|Polygon|LineSegment|Line)(s?)")
_BEFORE_THE_COLORS = {"Rect": 4, "Circle": 3, "Polygon": 3, "LineSegment": 3, "Arc": 6}  # arguments


def expanded(commands: Iterable[Command]) -> Iterator[Command]:
    """Only calls that a browser's own canvas has, with no arrays: "fillCircles" becomes a path for each circle."""
    for command in commands:
        if command.name in ("set", "fillRect", "strokeRect") or not (shape := _SHAPE.fullmatch(command.name)):
            yield command
        else:
            yield from _expanded(shape[1], bool(shape[2]), shape[3], bool(shape[4]), command.arguments)


def _expanded(verb: str, styled: bool, shape: str, many: bool, arguments: list[Any]) -> Iterator[Command]:
    if not styled:
        yield from (command for numbers in _each(shape, many, arguments) for command in _one(verb, shape, numbers))
        return
    split = _BEFORE_THE_COLORS[shape]
    colors = np.ravel(arguments[split]).clip(0, 255).astype(int).tolist()
    alphas = np.ravel(arguments[split + 1]).clip(0, 1).tolist()
    yield Command("save", [])
    for at, numbers in enumerate(_each(shape, many, arguments[:split])):
        if len(rgb := colors[3 * at : 3 * at + 3]) == 3:  # a color that is missing repeats the one before
            color = "rgba({}, {}, {}, {:.3f})".format(*rgb, alphas[min(at, len(alphas) - 1)])
            yield Command("set", [f"{verb}_style", color])
        yield from _one(verb, shape, numbers)
    yield Command("restore", [])


def _each(shape: str, many: bool, arguments: list[Any]) -> list[Any]:
    """Each shape's own numbers, or its points."""
    if shape in ("Polygon", "LineSegment") and many:
        count, points, sizes = arguments
        parts = np.split(np.reshape(points, (-1, 2)), np.cumsum(np.broadcast_to(sizes, count))[:-1])
        return [part.tolist() for part in parts]
    if shape in ("Polygon", "Line"):
        return [np.reshape(arguments, (-1, 2)).tolist()]
    if not many:
        return [arguments]
    count = min((np.size(argument) for argument in arguments if np.ndim(argument)), default=1)
    columns = [np.ravel(argument).tolist() if np.ndim(argument) else [argument] * count for argument in arguments]
    return list(zip(*columns, strict=False))


def _one(verb: str, shape: str, numbers: Any) -> list[Command]:
    match shape:
        case "Rect":
            return [Command(f"{verb}Rect", [*numbers])]
        case "Circle":
            path = [Command("arc", [*numbers, 0, math.tau])]
        case "Arc" if verb == "fill":
            path = [Command("moveTo", [*numbers[:2]]), Command("arc", [*numbers])]
        case "Arc":
            path = [Command("arc", [*numbers])]
        case _:
            path = [Command("lineTo", point) for point in numbers]
    if (verb, shape) == ("stroke", "Polygon"):
        path.append(Command("closePath", []))
    return [Command("beginPath", []), *path, Command(verb, [])]
