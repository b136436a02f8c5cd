"""The last step of a replay: what came back and what was expected, or why the run never ended."""

import ast
from typing import NamedTuple

from tetris_edu._checking.evidence import evidence, told
from tetris_edu._checking.panels import Panel
from tetris_edu._language import _, listed, ngettext, sentences
from tetris_edu._running.watchdog import TooDeep
from tetris_edu._text.markup import code, paragraphs
from tetris_edu._widgets.stepper.moments import Loop, PlacedStep
from tetris_edu._widgets.stepper.runs import Drawn, ShownRun
from tetris_edu._widgets.stepper.spelling import is_grid, is_whole, spelled

_ROUNDS, _CALLS = 4, 4  # that are shown, of an endless loop and of an endless recursion


class Ending(NamedTuple):
    moments: list[PlacedStep]  # those that are shown before it
    text: str  # markup
    tone: str  # "good", "bad" or ""
    panels: list[Panel]  # expected and yours


def ending_of(replay: ShownRun, moments: list[PlacedStep]) -> Ending:
    recording, trial, exercise = replay.recording, replay.trial, replay.exercise
    fault, name = recording.fault, code(replay.name)
    panels = evidence(exercise, trial).panels[-2:] if exercise and trial else []
    if fault and fault.timed_out and (found := _endless_loop(moments)):
        return Ending(*_first_rounds(moments, *found), "bad", panels)
    if fault and isinstance(fault.error, TooDeep):
        first = moments[: next((at for at, moment in enumerate(moments) if moment.step.depth > _CALLS), None)]
        text = _("These were only the first calls. {name} never returned, because a function kept calling itself.")
        return Ending(first, text.format(name=name), "bad", panels)
    if exercise and trial and trial.failed and replay.name == exercise.name:
        text, tone = told(exercise, trial), "bad"
    elif fault:
        text, tone = fault.explain(name), "bad"
    elif trial and trial.failed:
        text, tone = _("{name} does not give the right result here.").format(name=name), "bad"
    elif trial and replay.check_failed:
        text = _(
            "This one call went right, but the check calls {name} many times. Does it keep something between calls?"
        ).format(name=name)
        tone = ""
    elif trial:
        text, tone = _("{name} gives the right result here.").format(name=name), "good"
    else:
        text, tone = _returned(name, moments[-1] if recording.complete else None), ""
    if not recording.complete:
        cut = ngettext(
            "Only the first {count} step was recorded. Then the run went on.",
            "Only the first {count} steps were recorded. Then the run went on.",
            len(moments),
        )
        text = paragraphs(cut.format(count=len(moments)), text)
    return Ending(moments, text, tone, panels)


def _returned(name: str, last: PlacedStep | None) -> str:
    if last is None or last.step.kind != "return" or isinstance(last.step.result, Drawn):
        return _("{name} has finished.").format(name=name)
    if is_grid(last.step.result):
        return _("{name} has finished, and returned an array.").format(name=name)
    value = code(spelled(last.step.result, fields=True))
    return _("{name} has finished, and returned {value}.").format(name=name, value=value)


def _endless_loop(moments: list[PlacedStep]) -> tuple[Loop, PlacedStep] | None:
    """The innermost loop that ran for all the second half of the recording, and the last moment of its call."""
    moment: PlacedStep | None = moments[-1]
    while moment:
        for loop in reversed(moment.loops):
            if loop.began < len(moments) / 2 and loop.round > _ROUNDS:
                return loop, moment
        moment = moment.caller
    return None


def _in_a_list(names: list[str]) -> str:
    return listed([code(name) for name in names])


def _first_rounds(moments: list[PlacedStep], loop: Loop, last: PlacedStep) -> tuple[list[PlacedStep], str]:
    inside = [(at, m) for at, m in enumerate(moments) if at >= loop.began and m.step.depth == last.step.depth]
    rounds = [(at, m) for at, m in inside if m.step.node is loop.node]
    changed_in = {  # the last round in which each variable changed
        name: sum(began <= at for began, _moment in rounds) for at, moment in inside for name in moment.changed
    }
    tests = [node.test for node in ast.walk(loop.node) if isinstance(node, ast.While | ast.If)]
    tested = {node.id for test in tests for node in ast.walk(test) if isinstance(node, ast.Name)}
    names = [name for name in last.variables if name.partition(".")[0] in tested]
    moving = [name for name in names if changed_in.get(name, 0) > loop.round / 2]
    telling = [name for name in names if is_whole(last.texts[name]) or (is_grid(last.variables[name]) and not moving)]
    same = [name for name in telling if name not in changed_in]
    settled = [name for name in telling if name in changed_in and name not in moving]
    stopped = ngettext(
        "The loop on line {line} was still running after {count} round, so it was stopped.",
        "The loop on line {line} was still running after {count} rounds, so it was stopped.",
        loop.round,
    )
    said = [stopped.format(line=loop.node.lineno, count=loop.round)]
    if same:
        said.append(_("In all those rounds, {names} never changed.").format(names=_in_a_list(same)))
    if settled:
        text = _("After round {round}, {names} never changed.")
        said.append(text.format(round=max(changed_in[name] for name in settled), names=_in_a_list(settled)))
    if moving:
        said.append(_("The loop kept changing {names}, but that never made it end.").format(names=_in_a_list(moving)))
    if isinstance(loop.node, ast.While) and isinstance(loop.node.test, ast.Constant):
        said.append(_("Its test is always true, so only a `break` or a `return` can end it."))
    return moments[: rounds[_ROUNDS][0] + 1], sentences(*said)
