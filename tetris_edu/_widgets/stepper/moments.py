"""Puts each step in its place: inside which calls and loops it is, and what it changed."""

import ast
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from tetris_edu._running.recording import Step
from tetris_edu._widgets.stepper.runs import Drawn
from tetris_edu._widgets.stepper.spelling import flattened, is_grid, spelled


class Loop(NamedTuple):
    node: ast.For | ast.While
    began: int  # the index of the step that began its first round
    round: int


@dataclass(frozen=True)
class PlacedStep:
    step: Step
    variables: dict[str, Any]
    texts: dict[str, str]  # the variables, spelled
    changed: list[str]
    loops: list[Loop]  # of this call, outermost first
    before: "PlacedStep | None"  # in the same call
    caller: "PlacedStep | None"  # the last one before this call began
    called_from: int | None  # a line of the caller's

    @property
    def drew(self) -> bool:
        return any(isinstance(self.variables[name], Drawn) for name in self.changed)


def moments_of(steps: Iterable[Step]) -> list[PlacedStep]:
    moments: list[PlacedStep] = []
    latest: dict[int, PlacedStep] = {}  # by depth
    for step in steps:
        if moments and _only_repeats(moments[-1].step, step):
            continue
        before = None if step.kind == "start" else latest.get(step.depth)
        variables = flattened(step.variables)
        texts = {name: spelled(value, fields=True) for name, value in variables.items()}
        changed = [name for name in variables if not before or _differs(before, name, variables[name], texts[name])]
        called_from = before.called_from if before else step.result if step.kind == "start" else None
        loops = _loops(before.loops if before else [], step, len(moments))
        latest[step.depth] = PlacedStep(
            step, variables, texts, changed, loops, before, latest.get(step.depth - 1), called_from
        )
        moments.append(latest[step.depth])
    return moments


def _only_repeats(call: Step, line: Step) -> bool:
    """A line that is only `draw_cell(...)` has nothing to add to the step of that call."""
    return isinstance(line.node, ast.Expr) and line.node.value is call.node and call.result is None


def _differs(before: PlacedStep, name: str, value: Any, text: str) -> bool:
    if before.texts.get(name) != text:
        return True
    old = before.variables[name]
    if is_grid(value):
        return old is not value
    if isinstance(value, Drawn):
        return bool(old != value)
    return isinstance(value, list) and isinstance(old, list) and len(old) != len(value)  # its text is cut short


def _loops(loops: list[Loop], step: Step, index: int) -> list[Loop]:
    """The step that ends a loop is still inside it."""
    loops = [loop for loop in loops if loop.node.lineno <= step.line <= (loop.node.end_lineno or 0)]
    if step.kind == "end":
        return []
    if step.kind != "test" or not step.result or not isinstance(step.node, ast.For | ast.While):
        return loops
    if loops and loops[-1].node is step.node:
        return [*loops[:-1], loops[-1]._replace(round=loops[-1].round + 1)]
    return [*loops, Loop(step.node, index, 1)]
