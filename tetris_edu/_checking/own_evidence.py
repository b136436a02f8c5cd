"""Words and pictures for a failed trial of a teacher's own exercise, which need not be about the game."""

import re
from dataclasses import replace
from itertools import zip_longest
from typing import Any

import numpy as np

from tetris_edu._checking.exercise import Case, Exercise, Outcome, Trial
from tetris_edu._checking.ordinary import Effects, difference, is_game_board, kind_in_words, ordinary, source_of
from tetris_edu._checking.panels import Evidence, Panel, marked
from tetris_edu._pictures.scene import Scene
from tetris_edu._running.attempts import capped
from tetris_edu._running.vetting import BadResult, vet
from tetris_edu._text.markup import block, code, paragraphs
from tetris_edu.shapes import Piece, piece_cells

_SHORT, _LONGEST_CALL = 60, 600  # characters


def _shown(value: object) -> str:
    """A page would show two spaces as one."""
    return code(re.sub("  +", lambda spaces: "␣" * len(spaces[0]), source_of(value)))


def _names(exercise: Exercise, case: Case) -> list[str]:
    code = exercise.model.__code__
    rest = code.co_varnames[code.co_argcount + code.co_kwonlyargcount :]  # the first is that of *numbers, if any
    named = exercise.parameters[: len(case)]
    return named + [f"{rest[0]}[{at}]" for at in range(len(case) - len(named))]


def _wrong_argument(got: Effects, right: Effects) -> int | None:
    return next(
        (at for at, pair in enumerate(zip(got.arguments, right.arguments, strict=True)) if difference(*pair)), None
    )


def told(exercise: Exercise, trial: Trial) -> str:
    name, got, right = code(exercise.name), trial.got.effects, trial.expected.effects
    if not got or not right:
        return trial.got.fault.explain(f"Your {name}") if trial.got.fault else ""
    if got.printed != right.printed:
        return _about_printing(name, got.printed, right.printed)
    if (at := _wrong_argument(got, right)) is not None and (
        right.result is None or not difference(got.result, right.result)
    ):
        argument, yours, wanted = _names(exercise, trial.case)[at], got.arguments[at], right.arguments[at]
        if _are_short(yours, wanted):
            return f"After the call, `{argument}` is {_shown(yours)}, and it should be {_shown(wanted)}."
        return f"After the call, `{argument}` does not have the right value. {_where(argument, yours, wanted)}"
    if _are_short(got.result, right.result):
        return f"Your {name} returned {_shown(got.result)}, and it should return {_shown(right.result)}."
    return f"Your {name} did not return the right result. {_where('result', got.result, right.result)}"


def _are_short(*values: object) -> bool:
    return all(len(source_of(value)) <= _SHORT and not is_game_board(value) for value in values)


def _where(name: str, yours: Any, wanted: Any) -> str:
    """How two values differ, if they are too long to compare by eye."""
    place, got, right = difference(yours, wanted) or ("", yours, wanted)
    part = code(name + place)
    if place and _are_short(got, right):
        return f"{part} is {_shown(got)}, and it should be {_shown(right)}."
    if kind_in_words(got) != kind_in_words(right):
        return f"{part} is {kind_in_words(got)}, and it should be {kind_in_words(right)}."
    if isinstance(right, np.ndarray):
        return f"{part} has the size `{got.shape}`, and it should have the size `{right.shape}`."
    if isinstance(right, list | tuple):
        return f"The length of {part} is {len(got)}, and it should be {len(right)}."
    if isinstance(right, dict | set | frozenset):
        if missing := set(right) - set(got):
            return f"{part} does not have {_shown(min(missing, key=source_of))}."
        return f"{part} has {_shown(min(set(got) - set(right), key=source_of))}, which should not be there."
    return f"{part} is {_shown(got)}, and it should be {_shown(right)}."


def _about_printing(name: str, got: list[str], right: list[str]) -> str:
    if not right:
        return f"Your {name} should print nothing in this case."
    number = next(number for number, (a, b) in enumerate(zip_longest(got, right), 1) if a != b)
    if not got:
        what = f"Your {name} printed nothing."
    elif number > min(len(got), len(right)):
        what = f"The number of lines that your {name} printed is {len(got)}, and it should be {len(right)}."
    else:
        what = f"Your {name} printed {_shown(got[number - 1])}, where it should print {_shown(right[number - 1])}."
    return paragraphs(f"{what} It should print:", block(capped("\n".join(right))))


def scene_of(values: Case, under: Scene | None = None) -> Scene | None:
    """The first board and the first piece among some values, if they are the game's."""
    board = next(filter(is_game_board, values), None)
    scene = under if board is None else Scene(board)
    for value in values:
        if isinstance(value, Piece):
            try:
                piece = vet(Piece, value)
            except BadResult:
                break
            base = Scene(scene.board if scene else None)
            return replace(base, shape=piece.shape, cells=piece_cells(piece), anchor=(piece.x, piece.y))
    return None if board is None else scene


def _panel(title: str, values: dict[str, Any], under: Scene | None = None, more: str = "") -> Panel:
    """The value with no name is a result. A board is in the picture, and the rest is in the caption."""
    scene = scene_of(tuple(values.values()), under)
    words = {name: _shown(value) for name, value in values.items() if not scene or value is not scene.board}
    caption = [f"`{name} = {text[1:]}" if name else text for name, text in words.items()]
    return Panel(title, scene, " ".join(filter(None, [*caption, more])))


def evidence(exercise: Exercise, trial: Trial) -> Evidence:
    case, expected, got = trial
    names, values = _names(exercise, case), ordinary(case)
    given = _panel("Given", dict(zip(names, values, strict=True)))
    changed = sorted({*expected.changed_in(case), *got.changed_in(case)})
    has_result = expected.value is not None or not (changed or exercise.prints)

    def side(title: str, outcome: Outcome) -> Panel:
        if not (effects := outcome.effects):
            fault = outcome.fault
            error = fault.error if fault else None
            return Panel(
                title, None, error.shown if isinstance(error, BadResult) else code(fault.name if fault else "")
            )
        parts = {"": effects.result} if has_result or effects.result is not None else {}
        parts |= {names[at]: effects.arguments[at] for at in changed}
        printed = f"It prints {_shown(chr(10).join(effects.printed))}." if effects.printed else "It prints nothing."
        return _panel(title, parts, given.scene, printed if exercise.prints else "")

    right, yours = side("Expected", expected), side("Yours", got)
    if right.scene and yours.scene:
        yours = yours._replace(scene=marked(yours.scene, right.scene))
    sources = [source_of(value) for value in values]
    call = f"{exercise.name}({', '.join(sources)})"
    if len(changed) == 1 and not has_result:
        first, sources[changed[0]] = sources[changed[0]], "given"
        call = f"given = {first}; {exercise.name}({', '.join(sources)}); given"
    can_try = len(call) <= _LONGEST_CALL and not (got.fault and got.fault.timed_out)
    return Evidence([given, right, yours] if case else [right, yours], call if can_try else "")
