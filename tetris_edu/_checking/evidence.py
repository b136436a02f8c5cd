"""Puts a failed trial into words and pictures: given, expected and yours."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any

import numpy as np

from tetris_edu._checking.exercise import Case, Exercise, Outcome, Trial
from tetris_edu._checking.panels import Evidence, Panel, marked
from tetris_edu._checking.trials import board_in
from tetris_edu._language import listed
from tetris_edu._pictures import painting
from tetris_edu._pictures.painting import Painting
from tetris_edu._pictures.scene import Scene
from tetris_edu._running.attempts import capped
from tetris_edu._running.values import difference, kind_of, ordinary, source_of
from tetris_edu._running.vetting import BadResult, is_unordered, vet
from tetris_edu._text.boards import LETTERS, is_game_board
from tetris_edu._text.markup import block, code, paragraphs
from tetris_edu.game import State
from tetris_edu.region import Cell
from tetris_edu.shapes import Piece, Shape, piece_cells

_SHORT, _LONGEST_CALL = 60, 1200  # characters


def _shown(value: object) -> str:
    """A page would show two spaces as one."""
    return code(re.sub("  +", lambda spaces: "␣" * len(spaces[0]), source_of(value, fields=True)))


def _are_short(*values: object) -> bool:
    return all(len(source_of(value)) <= _SHORT and not is_game_board(value) for value in values)


def _names(exercise: Exercise, case: Case) -> list[str]:
    code = exercise.model.__code__
    rest = code.co_varnames[code.co_argcount + code.co_kwonlyargcount :]  # the first is that of *numbers, if any
    named = exercise.parameters[exercise.draws :][: len(case)]
    return named + [f"{rest[0]}[{at}]" for at in range(len(case) - len(named))]


def _spoilt_board(trial: Trial) -> Any:
    """The given board as the call left it, if the call changed it and should not have."""
    changed = [after for at, after in trial.got.changed.items() if board_in((trial.case[at],)) is not None]
    return None if trial.expected.changed or not changed else getattr(changed[0], "board", changed[0])


def told(exercise: Exercise, trial: Trial) -> str:
    """What happened, in a sentence or two."""
    case, expected, got = trial
    if not got.fault and _spoilt_board(trial) is not None:
        return "The board that was passed in is different after the call."
    if got.fault:
        happened = got.fault.explain()
    elif got.key.printed != expected.key.printed:
        happened = _about_printing(code(exercise.name), got.key.printed, expected.key.printed)
    else:
        happened = _about_arguments(exercise, trial) or _about_result(exercise, trial)
    return f"{exercise.about(*case) if exercise.about else ''} {happened}".strip()


def _about_printing(name: str, got: Sequence[str], right: Sequence[str]) -> str:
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


def _about_arguments(exercise: Exercise, trial: Trial) -> str:
    case, expected, got = trial
    if expected.changed and expected.value is not None and difference(got.key.result, expected.key.result):
        return ""
    for at, name in enumerate(_names(exercise, case)):
        yours, wanted = (outcome.changed.get(at, ordinary(case[at])) for outcome in (got, expected))
        if difference(yours, wanted) and _are_short(yours, wanted):
            return f"After the call, `{name}` is {_shown(yours)}, and it should be {_shown(wanted)}."
        if difference(yours, wanted):
            return f"After the call, `{name}` does not have the right value. {_where(name, yours, wanted)}"
    return ""


def _about_result(exercise: Exercise, trial: Trial) -> str:
    name, yours, wanted = code(exercise.name), trial.got.value, trial.expected.value
    if isinstance(yours, Painting):
        return f"Your {name} {_painting_fault(wanted, yours)}."
    if isinstance(yours, State) and isinstance(wanted, State):
        wrong = [f"`{field}`" for field, *pair in zip(State._fields, wanted, yours, strict=True) if difference(*pair)]
        return f"In the state that your {name} returned, {listed(wrong)} {'are' if wrong[1:] else 'is'} wrong."
    if odd := _odd_pieces(exercise, trial):
        missing, extra = odd
        said = f"Your list has {_shown(extra)}, which should not be there." if extra else ""
        return f"{said} Your list does not have {_shown(missing)}." if missing else said
    if is_game_board(yours) and is_game_board(wanted):
        y, x = np.argwhere(yours != wanted)[0]
        place = f"`board[{y}, {x}]`"
        return f"Your {name} returned a board with {yours[y, x]} at {place}, where it should have {wanted[y, x]}."
    if _are_short(yours, wanted) or exercise.same or is_unordered(exercise.types.get("return")):
        return f"Your {name} returned {_shown(yours)}, and it should return {_shown(wanted)}."
    return f"Your {name} did not return the right result. {_where('result', yours, wanted)}"


def _where(name: str, yours: Any, wanted: Any) -> str:
    """How two values differ, if they are too long to compare by eye."""
    place, got, right = difference(yours, wanted) or ("", yours, wanted)
    part = code(name + place)
    if place and _are_short(got, right):
        return f"{part} is {_shown(got)}, and it should be {_shown(right)}."
    if isinstance(got, np.ndarray) and isinstance(right, np.ndarray):
        return f"{part} has the size `{got.shape}`, and it should have the size `{right.shape}`."
    if kind_of(got) is not kind_of(right):
        return f"{part} is {kind_of(got).value}, and it should be {kind_of(right).value}."
    if isinstance(right, list | tuple):
        return f"The length of {part} is {len(got)}, and it should be {len(right)}."
    if isinstance(right, dict | set | frozenset):
        if missing := set(right) - set(got):
            return f"{part} does not have {_shown(min(missing, key=source_of))}."
        return f"{part} has {_shown(min(set(got) - set(right), key=source_of))}, which should not be there."
    return f"{part} is {_shown(got)}, and it should be {_shown(right)}."


def _odd_pieces(exercise: Exercise, trial: Trial) -> tuple[Piece | None, Piece | None] | None:
    """If the results are lists of pieces: one that is missing, and one too many."""
    if exercise.types.get("return") != list[Piece] or trial.got.fault or trial.got.changed:
        return None
    missing, extra = list(trial.expected.value), []
    for piece in trial.got.value:
        if twin := next((other for other in missing if _cells(other) == _cells(piece)), None):
            missing.remove(twin)
        else:
            extra.append(piece)
    return next(iter(missing), None), next(iter(extra), None)


def _cells(piece: Piece) -> tuple[int, set[tuple[int, int]]]:
    return piece.shape, set(piece_cells(piece))


def _painting_fault(expected: Painting, got: Painting) -> str:
    if not got.found.any():
        return "painted nothing in the region"
    missed = (got.found != expected.found) & (expected.found > 0)
    y, x = np.argwhere(missed if missed.any() else got.found != expected.found)[0].tolist()
    cell = f"the cell `{(x - 1, y - 1)}`"
    if not expected.found[y, x]:
        return f"painted on {cell}, which should not be painted"
    what = {0: "did not paint {}", painting.PARTLY: "painted only part of {}"}
    return what.get(got.found[y, x], "painted {} in the wrong color").format(cell)


def evidence(exercise: Exercise, trial: Trial) -> Evidence:
    case, expected, got = trial
    values = dict(zip(_names(exercise, case), ordinary(case), strict=True))
    given = exercise.draw_case(*case) if exercise.draw_case else _scene_of(exercise, case)
    caption = " ".join(filter(None, (_caption(exercise, value, name) for name, value in values.items())))
    if given and is_game_board(spoilt := _spoilt_board(trial)):
        right = Panel("Expected", Scene(given.board), "the given board, unchanged")
        yours = Panel("Yours", Scene(spoilt), "the given board, after your call")
    elif odd := _odd_pieces(exercise, trial):
        right, yours = (
            Panel(title, _result_scene(exercise, given, piece), f"has {_shown(piece)}" if piece else "does not have it")
            for title, piece in zip(["Expected", "Yours"], odd, strict=True)
        )
    else:
        right, yours = (_side(exercise, trial, given, *side) for side in [("Expected", expected), ("Yours", got)])
    if right.scene and yours.scene:
        yours = yours._replace(scene=marked(yours.scene, right.scene))
    return Evidence([Panel("Given", given, caption), right, yours] if case else [right, yours], _again(exercise, trial))


def _side(exercise: Exercise, trial: Trial, given: Scene | None, title: str, outcome: Outcome) -> Panel:
    if outcome.fault and isinstance(bad := outcome.fault.error, BadResult):
        field = ".".join(bad.fields)
        return Panel(title, None, f"a `{bad.record}` whose `{field}` is {bad.shown}" if bad.record else bad.shown)
    if outcome.fault:
        return Panel(title, None, code(outcome.fault.name))
    case, names = trial.case, _names(exercise, trial.case)
    changed = sorted({*trial.expected.changed, *trial.got.changed})
    left = {names[at]: outcome.changed.get(at, ordinary(case[at])) for at in changed}
    has_result = outcome.value is not None or trial.expected.value is not None or not (left or exercise.prints)
    parts = [_caption(exercise, outcome.value)] if has_result else []
    parts += [_caption(exercise, value, name) for name, value in left.items()]
    if exercise.prints:
        printed = "\n".join(outcome.key.printed)
        parts.append(f"It prints {_shown(printed)}." if printed else "It prints nothing.")
    scene = _result_scene(exercise, given, outcome.value) or _scene_of(exercise, tuple(left.values()))
    return Panel(title, scene, " ".join(filter(None, parts)))


def _caption(exercise: Exercise, value: Any, name: str = "") -> str:
    """All of a value that is not in its picture."""
    if isinstance(value, State):
        fields = [code(f"{field}={source_of(getattr(value, field))}") for field in State._fields[2:]]
        return " ".join([code(source_of(value.piece)), *fields])
    if isinstance(value, Painting) or is_game_board(value):
        return ""
    if not name:
        return _shown(value)
    text = code(f"{name} = {source_of(value)}") if isinstance(value, Piece) else f"`{name} = {_shown(value)[1:]}"
    return f"{text} ({LETTERS[value]})" if exercise.types.get(name) == Shape else text


def _scene_of(exercise: Exercise, values: Case, under: Scene | None = None) -> Scene | None:
    """The first board and the first piece among some values, if they can be drawn."""
    board = board_in(values)
    for value in values:
        if isinstance(piece := value.piece if isinstance(value, State) else value, Piece):
            try:
                piece = vet(Piece, piece)
            except BadResult:
                break
            board = under.board if under and board is None else board
            return Scene(board, piece.shape, exercise.cells(piece), (piece.x, piece.y))
    return None if board is None else Scene(board)


def _result_scene(exercise: Exercise, given: Scene | None, value: Any) -> Scene | None:
    base = Scene(given.board, given.shape) if given else Scene()
    if exercise.draw_result:
        return replace(base, **fields) if (fields := exercise.draw_result(value)) else None
    if isinstance(value, Painting):
        return Scene(value.inside, painting=value.sketch)
    if exercise.types.get("return") == list[Cell]:
        return replace(base, cells=value)
    return _scene_of(exercise, value[:1] if type(value) is tuple else (value,), base)


def _again(exercise: Exercise, trial: Trial) -> str:
    """Python that shows the fault again."""
    case, expected, got = trial
    if got.fault and got.fault.timed_out:  # in a cell, nothing would stop it
        return ""
    sources, start, end = [source_of(value) for value in ordinary(case)], "", ""
    if changed := [*got.changed, *(expected.changed if expected.value is None else ())]:
        board = board_in((case[at := changed[0]],))
        first = sources[at] if board is None else source_of(board)
        sources[at] = sources[at].replace(first, "given")
        start, end = f"given = {first}; ", "; given" if board is None else "; show(given)"
    elif is_game_board(expected.value) and not got.fault:
        start, end = "show(", ")"
    call = f"{start}{exercise.name}({', '.join(['canvas', *sources] if exercise.draws else sources)}){end}"
    call = f"canvas = new_canvas(); {call}; canvas" if exercise.draws else call
    return call if len(call) <= _LONGEST_CALL else ""
