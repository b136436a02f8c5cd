"""Cuts canvas.txt, which has all of a Sketch's commands on tkinter, down to those that a student's drawing uses."""

import ast
import re
from collections.abc import Iterable
from pathlib import Path

from tetris_edu._language.given_code import in_language
from tetris_edu._pictures.canvas_calls import COLOR_SETTINGS
from tetris_edu._pictures.colors import NAMED

_ALWAYS = {"__init__", "fill_rect", "stroke_rect"}  # so that a blank answer can be written in the file
_MOVING = {"translate", "scale", "rotate", "transform", "set_transform"}
_LIBRARIES = ("colorsys", "re")
_ANY_COMMAND = {"getattr", "setattr", "eval", "exec", "methodcaller"}


def canvas_for(drawing: str) -> tuple[str, list[str]]:
    """The class for this drawing code, and the imports that it needs."""
    text = (Path(__file__).parent / "canvas.txt").read_text(encoding="utf-8")
    nodes = list(ast.walk(ast.parse(drawing)))
    used = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    if any(isinstance(node, ast.Name) and node.id in _ANY_COMMAND for node in nodes):
        used |= _members(text).keys() - {"moved_pixels"}
    if used & _MOVING:
        text = text.replace("self.pixels(", "self.moved_pixels(")
    else:
        text = text.replace("self.thickness()", "abs(self.line_width)")
    if _has_plain_colors(nodes) and not any(name == "global_alpha" or "_styled_" in name for name in used):
        text = re.sub(r"self\.mixed\(([\w.]+), pixels\)", r"\1", text)
    members = _members(text)
    wanted = {*_ALWAYS, *used} & members.keys()
    while more := {name for each in wanted for name in _needed_by(members[each]) if name in members} - wanted:
        wanted |= more
    kept = [source for name, source in members.items() if name in wanted]
    body = "\n".join(f"\n{source}" if source.lstrip().startswith("def ") else source for source in kept)
    head = text.partition("\n\n")[0]
    imports = [f"import {name}" for name in _LIBRARIES if re.search(rf"\b{name}\.", body)]
    return in_language(f"{head}\n\n{body}"), imports


def _members(text: str) -> dict[str, str]:
    [canvas], lines, members = ast.parse(text).body, text.split("\n"), {}
    for node in ast.iter_child_nodes(canvas):
        match node:
            case ast.FunctionDef(name) | ast.Assign([ast.Name(name)]):
                members[name] = "\n".join(lines[node.lineno - 1 : node.end_lineno])
    return members


def _needed_by(member: str) -> list[str]:
    """What follows `self.`, or the other name in `clip = skip`."""
    return re.findall(r"(?:self\.|^    \w+ = )(\w+)", member)


def _has_plain_colors(nodes: Iterable[ast.AST]) -> bool:
    """Is each color that the code sets surely one that tkinter knows?"""
    plain = set()
    for node in nodes:  # an assignment comes before its parts
        match node:
            case ast.Assign(targets, value) if _is_plain_color(value):
                plain.update(targets)
            case ast.Attribute(_, setting, ast.Store()) if setting in COLOR_SETTINGS and node not in plain:
                return False
    return True


def _is_plain_color(value: ast.expr) -> bool:
    match value:
        case ast.Name("REGION_COLOR") | ast.Subscript(ast.Name("COLORS")):
            return True
        case ast.Constant(str(color)):
            return bool(re.fullmatch(r"#[\da-fA-F]{6}", NAMED.get(color, color)))
    return False
