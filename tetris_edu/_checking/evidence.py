"""Puts a failed trial into words and pictures: given, expected and yours."""

from dataclasses import replace
from typing import Any

import numpy as np

from tetris_edu._checking import own_evidence
from tetris_edu._checking.exercise import Case, Exercise, Trial
from tetris_edu._checking.panels import Evidence, Panel, marked
from tetris_edu._checking.trials import board_in
from tetris_edu._pictures import painting
from tetris_edu._pictures.painting import Painting
from tetris_edu._pictures.scene import Scene
from tetris_edu._running.values import describe
from tetris_edu._running.vetting import BadResult, hints_of
from tetris_edu._text.boards import LETTERS, is_board, rows_of
from tetris_edu._text.markup import code, listed
from tetris_edu.game import State
from tetris_edu.region import Cell
from tetris_edu.shapes import Piece, Shape, piece_cells


def source_of(value: object) -> str:
    """Python that makes the value, in any lesson."""
    if is_board(value):
        rows = rows_of(np.asarray(value))
        return f"board_from({rows})".replace("'", '"') if rows else "empty_board()"
    if isinstance(value, Piece | State):
        return f"{type(value).__name__}({', '.join(map(source_of, value))})"
    return f'"{value}"' if isinstance(value, str) else repr(value)


def _named(exercise: Exercise, case: Case) -> dict[str, Any]:
    return dict(zip(exercise.parameters[exercise.draws :], case, strict=True))


def told(exercise: Exercise, trial: Trial) -> str:
    """What happened, in a sentence or two."""
    if exercise.is_own:
        return own_evidence.told(exercise, trial)
    case, expected, got = trial
    about, yours = exercise.about(*case) if exercise.about else "", f"Your `{exercise.name}`"
    if got.changed is not None and not got.fault:
        return "The board that was passed in is different after the call."
    if got.fault:
        return f"{about} {got.fault.explain()}".strip()
    if isinstance(got.value, Painting):
        happened = f"{yours} {_painting_fault(expected.value, got.value)}."
    elif isinstance(got.value, State):
        wrong = [name for name, a, b in zip(State._fields, expected.value, got.value, strict=True) if np.any(a != b)]
        happened = f"In the state that your `{exercise.name}` returned, {listed([f'`{name}`' for name in wrong])} "
        happened += "are wrong." if len(wrong) > 1 else "is wrong."
    elif difference := _odd_pieces(exercise, trial):
        missing, extra = difference
        happened = f"Your list has {describe(extra)}, which should not be there." if extra else ""
        happened += f" Your list does not have {describe(missing)}." if missing else ""
    elif is_board(got.value):
        y, x = np.argwhere(got.value != expected.value)[0]
        happened = f"{yours} returned a board with {got.value[y, x]} at `board[{y}, {x}]`, where it should have "
        happened += f"{expected.value[y, x]}."
    else:
        happened = f"{yours} returned {_brief(got.value)}, and it should return {_brief(expected.value)}."
    return f"{about} {happened}".strip()


def _odd_pieces(exercise: Exercise, trial: Trial) -> tuple[Piece | None, Piece | None] | None:
    """If the results are lists of pieces: one that is missing, and one too many."""
    if hints_of(exercise.model)["return"] != list[Piece] or trial.got.fault:
        return None
    right, yours = ({(p.shape, *sorted(piece_cells(p))): p for p in outcome.value} for outcome in trial[1:])
    missing, extra = (next((a[key] for key in a if key not in b), None) for a, b in [(right, yours), (yours, right)])
    return missing, extra


def _painting_fault(expected: Painting, got: Painting) -> str:
    if not got.found.any():
        return "painted nothing in the region"
    missed = (got.found != expected.found) & (expected.found > 0)
    y, x = np.argwhere(missed if missed.any() else got.found != expected.found)[0].tolist()
    cell = f"the cell `{(x - 1, y - 1)}`"
    if not expected.found[y, x]:
        return f"painted on {cell}, which should not be painted"
    what = {0: "did not paint {}", painting.PARTLY: "painted only part of {}"}
    return what.get(got.found[y, x], "painted {} in the wrong colour").format(cell)


def _brief(value: object) -> str:
    if isinstance(value, State):
        fields = [f"`{name}={getattr(value, name)}`" for name in ("next_shape", "lines", "score", "over")]
        return " ".join([f"`{source_of(value.piece)}`", *fields])
    if isinstance(value, Painting) or is_board(value):
        return ""
    return code(repr(value)) if isinstance(value, list | tuple) else describe(value)


def _bad_result(bad: BadResult) -> str:
    return f"a `{bad.record}` whose `{'.'.join(bad.fields)}` is {bad.shown}" if bad.record else bad.shown


def _with_piece(exercise: Exercise, scene: Scene, piece: Piece) -> Scene:
    return replace(scene, shape=piece.shape, cells=exercise.cells(piece), anchor=(piece.x, piece.y))


def _given(exercise: Exercise, case: Case) -> Scene | None:
    if exercise.draw_case:
        return exercise.draw_case(*case)
    scene = Scene(board_in(case))
    for value in case:
        if isinstance(piece := value.piece if isinstance(value, State) else value, Piece):
            return _with_piece(exercise, scene, piece)
    return None if scene.board is None else scene


def result_scene(exercise: Exercise, given: Scene | None, value: Any) -> Scene | None:
    base = Scene(given.board, given.shape) if given else Scene()
    if exercise.draw_result:
        return replace(base, **fields) if (fields := exercise.draw_result(value)) else None
    match value:
        case Painting():
            return Scene(value.inside, painting=value.sketch)
        case State():
            return _with_piece(exercise, Scene(value.board), value.piece)
        case (Piece() as piece) | tuple((Piece() as piece, *_)):
            return _with_piece(exercise, base, piece)
        case np.ndarray():
            return Scene(value)
        case list() if hints_of(exercise.model)["return"] == list[Cell]:
            return replace(base, cells=value)
    return None


def evidence(exercise: Exercise, trial: Trial) -> Evidence:
    if exercise.is_own:
        return own_evidence.evidence(exercise, trial)
    case, expected, got = trial
    named = _named(exercise, case)
    given = _given(exercise, case)
    if (difference := _odd_pieces(exercise, trial)) and got.changed is None:
        expected, got = replace(expected, value=difference[0]), replace(got, value=difference[1])
    arguments = [
        _brief(value) if isinstance(value, State) else f"`{name} = {source_of(value)}`{_letter(exercise, name, value)}"
        for name, value in named.items()
        if not is_board(value)
    ]
    right = result_scene(exercise, given, expected.value)
    panels = [Panel("Given", given, " ".join(arguments))] if named else []
    if got.changed is not None and given and not np.any((got.changed < 0) | (got.changed >= len(LETTERS))):
        after = marked(Scene(got.changed), Scene(given.board))
        panels += [Panel("Expected", Scene(given.board), "the given board, unchanged")]
        panels += [Panel("Yours", after, "the given board, after your call")]
    elif got.fault:
        error = got.fault.error
        caption = _bad_result(error) if isinstance(error, BadResult) else code(got.fault.name)
        panels += [Panel("Expected", right, _brief(expected.value)), Panel("Yours", None, caption)]
    else:
        yours = result_scene(exercise, given, got.value)
        yours = marked(yours, right) if yours and right else yours
        panels += [Panel("Expected", right, _brief(expected.value)), Panel("Yours", yours, _brief(got.value))]
    if difference and got.changed is None:
        captions = [f"has {describe(piece)}" if piece else "does not have it" for piece in difference]
        panels[1:] = [panel._replace(caption=text) for panel, text in zip(panels[1:], captions, strict=True)]
    sources = [source_of(value) for value in case]
    call = f"{exercise.name}({', '.join(['canvas', *sources] if exercise.draws else sources)})"
    if got.changed is not None and (board := board_in(case)) is not None:
        call = f"given = {source_of(board)}; {call.replace(source_of(board), 'given')}; show(given)"
    elif is_board(expected.value) and not got.fault:
        call = f"show({call})"
    if got.fault and got.fault.timed_out:  # in a cell, nothing would stop it
        return Evidence(panels)
    return Evidence(panels, f"canvas = new_canvas(); {call}; canvas" if exercise.draws else call)


def _letter(exercise: Exercise, name: str, value: Any) -> str:
    return f" ({LETTERS[value]})" if hints_of(exercise.model).get(name) == Shape else ""
