"""Chooses what each step shows beside the code: up to two arrays or canvases, with pieces and lit cells on them."""

import ast
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from tetris_edu._checking.exercise import Exercise
from tetris_edu._language import _, pgettext, sentences
from tetris_edu._pictures import words
from tetris_edu._pictures.grid import ARTICLE, ink_on, palette_for
from tetris_edu._pictures.marks import Mark, Pen
from tetris_edu._pictures.preferences import preferences
from tetris_edu._pictures.sketch import UNPAINTED, Sketch
from tetris_edu._pictures.svg import svg
from tetris_edu._running.touches import is_whole_number
from tetris_edu._running.vetting import BadResult, vet
from tetris_edu._text.boards import LETTERS, is_board, is_game_board
from tetris_edu._widgets.stepper.moments import PlacedStep
from tetris_edu._widgets.stepper.runs import Drawn
from tetris_edu._widgets.stepper.spelling import flattened, is_grid, is_pictured
from tetris_edu.region import HEIGHT, SQUARE_SIZE, WIDTH, Cell
from tetris_edu.shapes import Piece, piece_cells

Picture = dict[str, Any]  # figure.js describes its fields
_MARGIN = 3  # cells that can be shown outside an array


def _vetted(kind: Any, value: Any) -> Any:
    try:
        return vet(kind, value)
    except BadResult:
        return None


class Pictures:
    """Call `of` for each moment in turn. A picture refers to the gallery's arrays and drawings by index."""

    def __init__(self, exercise: Exercise | None) -> None:
        self._arrays: list[list[list[Any]]] = []
        self._drawings: list[str] = []
        self._margins = [0, 0, 0, 0]  # cells outside: left, top, right and bottom
        self._cells_of: Callable[[Piece], list[Cell]] = exercise.cells if exercise else piece_cells
        self._returns_cells = bool(exercise and exercise.types.get("return") == list[Cell])
        self._is_about_a_cell = bool(exercise and exercise.draw_case)
        self._has_places = not exercise or exercise.is_about_the_game
        self._numbers: dict[int, int] = {}  # by the id of a snapshot or a canvas
        self._marks: dict[int, list[int]] = {}  # for each canvas, how many marks its first 0, 1, 2... commands leave
        self._painted: list[list[Mark]] = []  # of each drawing
        self._told: dict[int, int] = {}  # for each drawing, how many of its marks the steps so far have told of
        self._array_words: list[str] = []
        self._sentences: dict[str, int] = {}  # each with its index: most steps say what an earlier one did
        self._palette = palette_for(preferences.read())
        self._shown: list[str] = []
        self._outlined = ""

    def of(self, moment: PlacedStep) -> list[Picture]:
        things = _in_reach(moment)
        news = _news(moment)
        pictures = [self._picture(name, value, moment) for name, value in self._chosen(moment, things | news)]
        # Otherwise, `x` and `cells` are places only if the game's things are there too.
        has_places = self._has_places or any(isinstance(v, Piece) or is_game_board(v) for v in things.values())
        overlays, pointer = (self._overlays(things, news), _pointer(moment.variables)) if has_places else ({}, {})
        boards = [picture for picture in pictures if "array" in picture and picture["size"] == [WIDTH, HEIGHT]]
        needs_region = overlays or (pointer and not pictures and (self._is_about_a_cell or "cell" in things))
        if needs_region and not boards:
            boards = [{"title": "", "size": [WIDTH, HEIGHT]}]
            pictures = [*boards, *pictures[:1]]
        used = [self._numbers.get(id(value)) for _node, value in moment.step.values if is_board(value)]
        for kind, overlay in overlays.items():  # a piece that is tried on a board is shown on that board
            tried_on = [board for board in boards if kind == "outline" and board.get("array", -1) in used]
            picture = [*tried_on, *boards][0]
            picture[kind] = overlay
            self._make_room(picture, overlay["cells"])
        for picture in pictures:
            picture.update(pointer)
            self._make_room(picture, picture.get("asked", []))
            if len(pointer) == 2 and not picture["title"]:
                self._make_room(picture, [(pointer["x"], pointer["y"])])
            picture["words"] = [self._sentences.setdefault(said, len(self._sentences)) for said in self._words(picture)]
        return pictures

    def _words(self, picture: Picture) -> list[str]:
        """Its text form, with what this step did first."""
        title = picture["title"]
        said = [_("This is {name}.").format(name=title) if title else _("This is the region.")]
        for kind, text in [
            ("asked", _("The line asked for {cells}, which is outside.")),
            ("read", _("The line read {cells}.")),
            ("written", _("The line wrote to {cells}.")),
        ]:
            if kind in picture:
                said.append(text.format(cells=words.places(picture[kind])))
        for overlay in (picture[kind] for kind in ("piece", "outline") if kind in picture):
            said.append(_("{name} covers {cells}.").format(name=overlay["name"], cells=words.places(overlay["cells"])))
        if "x" in picture and "y" in picture:
            said.append(_("A ring marks ({x}, {y}).").format(x=picture["x"], y=picture["y"]))
        if "array" in picture:
            said.append(self._array_words[picture["array"]])
        if "drawing" in picture:
            number, count = picture["drawing"], picture["marks"]
            marks = self._painted[number][self._told.get(number, 0) : count]
            said += words.of_marks(marks) or [_("This step painted nothing.")]
            self._told[number] = count
        return said

    def gallery(self) -> dict[str, Any]:
        palette = self._palette
        return {
            "arrays": self._arrays,
            "drawings": self._drawings,
            "margins": self._margins,
            "colors": [[palette.region, ""], *([color, ink_on(color)] for color in palette.colors.values())],
            "letters": LETTERS if palette.letters else "",
            "sentences": list(self._sentences),
        }

    def _chosen(self, moment: PlacedStep, things: dict[str, Any]) -> list[tuple[str, Any]]:
        """Whatever this step uses comes first, and then what was already in view. One array has one picture."""
        touched = [touch.array for touch in moment.step.touches]
        for node, value in moment.step.values:
            if any(value is array for array in touched):
                things.setdefault(ast.unparse(node), value)
        names: dict[int, list[str]] = {}
        for name, value in things.items():
            if is_pictured(value):
                names.setdefault(id(value), []).append(name)
        found = [(aliases, things[aliases[0]]) for aliases in names.values()]

        def rank(at: int) -> tuple[bool, ...]:
            aliases, value = found[at]
            is_used = value is moment.step.result or any(value is array for array in touched)
            return isinstance(value, Drawn), is_used, aliases[0] in moment.changed, at == 0, aliases[0] in self._shown

        chosen = [found[at] for at in sorted(sorted(range(len(found)), key=rank, reverse=True)[:2])]
        self._shown = [aliases[0] for aliases, _value in chosen]
        titles = [[name for name in aliases if name in moment.variables] or aliases[:1] for aliases, _value in chosen]
        return [(", ".join(title), value) for title, (_aliases, value) in zip(titles, chosen, strict=True)]

    def _picture(self, title: str, value: Any, moment: PlacedStep) -> Picture:
        if isinstance(value, Drawn):
            number = self._drawing(value.canvas)
            marks = self._marks[number][value.commands]
            size = [math.ceil(side / SQUARE_SIZE) for side in (value.canvas.width, value.canvas.height)]
            return {"title": title, "size": size, "drawing": number, "marks": marks}
        if id(value) not in self._numbers:
            self._numbers[id(value)] = len(self._arrays)
            cells = value.astype(object)
            cells[~np.isfinite(value)] = None  # JSON has no NaN
            self._arrays.append(cells.tolist())
            self._array_words.append(sentences(*words.of_array(value, str)))
        picture: Picture = {"title": title, "size": list(value.shape[::-1]), "array": self._numbers[id(value)]}
        for touch in moment.step.touches:
            if touch.array is value:
                for key, lit in [("written" if touch.written else "read", touch.cells), ("asked", touch.asked)]:
                    if lit:
                        picture[key] = list(dict.fromkeys([*picture.get(key, []), *lit]))
        return picture

    def _drawing(self, canvas: Sketch) -> int:
        if id(canvas) not in self._numbers:
            self._numbers[id(canvas)] = number = len(self._drawings)
            commands = self._palette.recolored(canvas, ARTICLE).commands
            self._drawings.append(svg(commands, canvas.width, canvas.height, UNPAINTED))
            pen, self._marks[number] = Pen(UNPAINTED), [0]
            for command in canvas.commands:
                pen.obey(*command)
                self._marks[number].append(len(pen.marks))
            self._painted.append(pen.marks)
        return self._numbers[id(canvas)]

    def _overlays(self, things: dict[str, Any], news: dict[str, Any]) -> dict[str, Any]:
        """The first piece is solid. The newest other piece, or list of cells, is an outline."""
        found = {name: cells for name, value in (things | news).items() if (cells := self._cells(name, value))}
        solid = next((name for name in found if "shape" in found[name]), None)
        others = [name for name in [self._outlined, *news] if name in found and name != solid]
        overlays = {"piece": found[solid]} if solid else {}
        if others:
            overlays["outline"] = found[others[-1]]
            self._outlined = next((name for name in reversed(others) if name in things), self._outlined)
        return overlays

    def _cells(self, name: str, value: Any) -> dict[str, Any] | None:
        if isinstance(value, Piece) and (piece := _vetted(Piece, value)):
            return {"name": name, "cells": self._cells_of(piece), "shape": piece.shape, "anchor": piece[2:]}
        if isinstance(value, list) and ("cell" in name or self._returns_cells):  # other pairs may be offsets
            return (cells := _vetted(list[Cell], value)) and {"name": name, "cells": cells}
        return None

    def _make_room(self, picture: Picture, cells: list[Cell]) -> None:
        width, height = picture["size"]
        for x, y in cells:
            beyond = (-x, -y, x - width + 1, y - height + 1)
            self._margins = [max(old, min(new, _MARGIN)) for old, new in zip(self._margins, beyond, strict=True)]


def _in_reach(moment: PlacedStep) -> dict[str, Any]:
    """Its variables. A helper that was given no board or no piece is shown beside its caller's."""
    things = dict(moment.variables)
    outer = moment.caller
    while outer:
        for test in (is_board, lambda value: isinstance(value, Piece)):
            if not any(map(test, things.values())):
                things = {name: value for name, value in outer.variables.items() if test(value)} | things
        outer = outer.caller
    return things


def _news(moment: PlacedStep) -> dict[str, Any]:
    """What the step made or used, by its name or its code, with the most telling last."""
    step = moment.step
    news = {name: moment.variables[name] for name in moment.changed}
    if isinstance(step.node, ast.Call):
        values = dict(step.values)
        news |= {_name(node): values[node] for node in step.node.args if isinstance(values.get(node), Piece)}
    if step.kind in ("call", "return"):
        node = step.node.value if isinstance(step.node, ast.Return) else step.node
        for part in step.result if type(step.result) is tuple else [step.result]:
            if isinstance(part, list) or is_grid(part) or hasattr(part, "_fields"):
                news |= flattened({_name(node): part})
    return news


def _name(node: ast.AST | None) -> str:
    """A short name for what this code gives."""
    if isinstance(node, ast.Call):
        return f"{ast.unparse(node.func)}(…)"
    if isinstance(node, ast.Name | ast.Attribute):
        return ast.unparse(node)
    return pgettext("the name of a picture", "result")


def _pointer(variables: dict[str, Any]) -> dict[str, int]:
    """In this course, `x`, `y` and `cell` are places on the board."""
    cell = _vetted(Cell, variables["cell"]) if type(variables.get("cell")) is tuple else None
    found = dict(zip("xy", cell or (), strict=False)) | {name: variables[name] for name in "xy" if name in variables}
    return {name: int(value) for name, value in found.items() if is_whole_number(value) and abs(value) < 1000}
