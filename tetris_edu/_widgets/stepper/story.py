"""A replay as the plain data that the page needs. stepper.js describes its fields."""

import ast
from collections.abc import Iterator
from typing import Any

from tetris_edu._checking.panels import Panel
from tetris_edu._course import course_tables
from tetris_edu._language import pgettext
from tetris_edu._pictures.scene import grid_for
from tetris_edu._running.recording import Step
from tetris_edu._running.source import docstring_lines, line_in
from tetris_edu._text.markup import inline_html, shorten, to_html
from tetris_edu._widgets.stepper.ending import ending_of
from tetris_edu._widgets.stepper.moments import PlacedStep, moments_of
from tetris_edu._widgets.stepper.pictures import Pictures
from tetris_edu._widgets.stepper.runs import ShownRun
from tetris_edu._widgets.stepper.sentences import what_it_did
from tetris_edu._widgets.stepper.spelling import is_whole

Rows = dict[tuple[str, int], int]  # the row of the listing that shows each line of each cell


@course_tables()
def story_of(replay: ShownRun) -> dict[str, Any]:
    ending = ending_of(replay, moments := moments_of(replay.recording.steps))
    rows, pictures = _rows([moment.step for moment in ending.moments]), Pictures(replay.exercise)
    steps = [_step(moment, rows) | {"pictures": pictures.of(moment)} for moment in ending.moments]
    variables = [[name, text, False, ""] for name, text, *_ in steps[-1]["variables"]]
    is_whole = replay.recording.complete and len(ending.moments) == len(moments)
    last = {"says": to_html(ending.text), "tag": "", "tone": ending.tone, "printed": "", "variables": variables}
    return {
        "name": replay.name,
        "lines": [[number, shorten(line_in(file, number), 400)] for file, number in rows],
        "steps": [*steps, steps[-1] | last],
        "idle": _idle(replay.recording.steps, rows) if is_whole else [],
        "results": _results(ending.panels),
        "gallery": pictures.gallery(),
    }


def _rows(steps: list[Step]) -> Rows:
    """The lines of every function that ran, in the order of their first calls, less docstrings and empty lines."""
    used = {(step.file, step.line) for step in steps}
    rows: Rows = {}
    for file, node in _functions(steps):
        words = docstring_lines(node)
        for number in range(node.lineno, node.end_lineno + 1):
            if (file, number) in used or (number not in words and line_in(file, number)):
                rows.setdefault((file, number), len(rows))
    return rows


def _functions(steps: list[Step]) -> list[tuple[str, Any]]:
    return list(dict.fromkeys((step.file, step.node) for step in steps if step.kind == "start"))


def _idle(steps: list[Step], rows: Rows) -> list[int]:
    """The rows of statements that never ran. After an error there are none: a line may have begun, and left no step."""
    kinds = (ast.Assign, ast.AugAssign, ast.Expr, ast.Return, ast.If, ast.For, ast.While, ast.Break, ast.Continue)
    places = {
        (file, part.lineno) for file, node in _functions(steps) for part in ast.walk(node) if isinstance(part, kinds)
    }
    ran = {(step.file, step.line) for step in steps if step.kind != "end"}
    has_error = any(step.kind == "fault" or isinstance(step.node, ast.ExceptHandler) for step in steps)
    return [] if has_error else sorted(rows[place] for place in places - ran if place in rows)


def _tag(moment: PlacedStep) -> tuple[str, str]:
    """The word at the end of the step's line, and its tone."""
    step = moment.step
    match step.kind:
        case "return":
            return pgettext("beside a line that runs", "returns"), ""
        case "call":
            return pgettext("beside a line that runs", "call"), ""
        case "fault":
            return pgettext("beside a line that runs", "error"), "bad"
        case "end":
            return pgettext("beside a line that runs", "end"), "past"
        case "test" if moment.loops and moment.loops[-1].node is step.node:
            if step.result:
                return pgettext("beside a line that runs", "round {round}").format(round=moment.loops[-1].round), ""
            return pgettext("beside a line that runs", "done"), ""
        case "test" if step.result:
            return pgettext("beside a line that runs", "true"), "yes"
        case "test":
            return pgettext("beside a line that runs", "false"), "no"
    return "", ""


def _step(moment: PlacedStep, rows: Rows) -> dict[str, Any]:
    step = moment.step
    tag, tone = _tag(moment)
    return {
        "row": rows[step.file, step.line],
        "isLine": step.kind not in ("call", "end"),
        "callers": list(_callers(moment, rows)),
        "tag": tag,
        "tone": tone,
        "says": inline_html(what_it_did(moment)),
        "variables": [_variable(moment, name) for name in moment.variables],
        "printed": shorten(step.printed, 2000),
    }


def _callers(moment: PlacedStep, rows: Rows) -> Iterator[int]:
    while moment.caller:
        if (place := (moment.caller.step.file, moment.called_from or 0)) in rows:
            yield rows[place]
        moment = moment.caller


def _variable(moment: PlacedStep, name: str) -> list[object]:
    """Its name, its value, whether this step changed it, and what it was before."""
    is_changed = name in moment.changed
    old = moment.before.texts.get(name, "") if moment.before and is_changed else ""
    return [name, moment.texts[name], is_changed, old if len(old) <= 12 and is_whole(old) else ""]


def _results(panels: list[Panel]) -> list[dict[str, str]]:
    grid = grid_for([panel.scene for panel in panels if panel.scene], crop=False)
    return [
        {"title": title, "picture": scene.sketch(grid).html(title) if scene else "", "caption": inline_html(caption)}
        for title, scene, caption in panels
    ]
