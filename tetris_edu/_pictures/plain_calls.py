"""Turns recorded commands into calls of a browser's own canvas, for a page that has no ipycanvas."""

import math
import re
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from tetris_edu._pictures.canvas_calls import Command

Call = list[Any]  # a method's name and its arguments, or "set" with a property's name and its value
_SHAPE = re.compile(r"(fill|stroke)(Styled)?(Rect|Circle|Arc|Polygon|LineSegment|Line)(s?)")
_BEFORE_THE_COLORS = {"Rect": 4, "Circle": 3, "Polygon": 3, "LineSegment": 3, "Arc": 6}  # arguments


def plain_calls(commands: Iterable[Command]) -> list[Call]:
    calls: list[Call] = []
    for name, arguments in commands:
        if name == "set":
            calls.append([name, re.sub(r"_(.)", lambda letter: letter[1].upper(), arguments[0]), arguments[1]])
        elif name != "fillRect" and (shape := _SHAPE.fullmatch(name)):
            calls += _shapes(shape[1], bool(shape[2]), shape[3], bool(shape[4]), arguments)
        else:
            calls.append([name, *arguments])
    return calls


def _shapes(verb: str, styled: bool, shape: str, many: bool, arguments: list[Any]) -> Iterator[Call]:
    if not styled:
        yield from (call for numbers in _each(shape, many, arguments) for call in _shape(verb, shape, numbers))
        return
    split = _BEFORE_THE_COLORS[shape]
    colors, alphas = np.ravel(arguments[split]).tolist(), np.ravel(arguments[split + 1]).tolist()
    yield ["save"]
    for at, numbers in enumerate(_each(shape, many, arguments[:split])):
        if len(rgb := colors[3 * at : 3 * at + 3]) == 3:  # a colour that is missing repeats the one before
            yield ["set", f"{verb}Style", "rgba({}, {}, {}, {})".format(*rgb, alphas[min(at, len(alphas) - 1)])]
        yield from _shape(verb, shape, numbers)
    yield ["restore"]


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


def _shape(verb: str, shape: str, numbers: Any) -> list[Call]:
    match shape:
        case "Rect":
            return [[f"{verb}Rect", *numbers]]
        case "Circle":
            path = [["arc", *numbers, 0, math.tau]]
        case "Arc":
            path = [["moveTo", *numbers[:2]], ["arc", *numbers]] if verb == "fill" else [["arc", *numbers]]
        case _:
            path = [["lineTo", *point] for point in numbers] + ([["closePath"]] if shape == "Polygon" else [])
    return [["beginPath"], *path, [verb]]
