"""Puts a failed trial into words and pictures: given, expected and yours."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from tetris_edu._base.board_text import LETTERS, is_board, rows_of
from tetris_edu._base.markup import block, code, inline_html, listed, paragraphs, to_html
from tetris_edu._checking.exercise import Case, Exercise, Trial
from tetris_edu._checking.trials import board_in
from tetris_edu._pictures import painting
from tetris_edu._pictures.painting import Painting
from tetris_edu._pictures.scene import Scene, grid_for
from tetris_edu._student_code.values import BadResult, describe, hints_of
from tetris_edu.game import State
from tetris_edu.region import Cell
from tetris_edu.shapes import Piece, Shape, piece_cells


class Panel(NamedTuple):
    title: str
    scene: Scene | None
    caption: str


@dataclass(frozen=True)
class Evidence:
    panels: list[Panel]
    line: str = ""  # Python that shows the fault again

    def _legend(self, cross: str, ring: str) -> str:
        scene = self.panels[-1].scene or Scene()
        if scene.crosses and scene.rings:
            return f"{cross} marks what is wrong and {ring} what is missing."
        if scene.crosses:
            return f"{cross} marks what is wrong."
        return f"{ring.capitalize()} marks what is missing." if scene.rings else ""

    def _retry(self) -> str:
        return self.line and paragraphs("To try this case yourself, run:", block(self.line))

    def html(self) -> str:
        grid = grid_for([panel.scene for panel in self.panels if panel.scene])
        columns = []
        for title, scene, caption in self.panels:
            picture = ""
            if scene:
                sketch = scene.sketch(grid)
                picture = sketch.html(title)
            columns.append(
                '<div style="display:inline-block;vertical-align:top;margin:4px 18px 4px 0;min-width:90px;'
                f'max-width:{max(grid.right + 8, 230)}px"><div><b>{title}</b></div>{picture}'
                f"<div>{inline_html(caption)}</div></div>"
            )
        return f"<div>{''.join(columns)}</div>" + to_html(paragraphs(self._legend("A cross", "a ring"), self._retry()))

    def text(self) -> str:
        drawn = [(title, scene) for title, scene, _ in self.panels if scene]
        rows = []
        if drawn:
            grid = grid_for([scene for _, scene in drawn])
            columns = [[title, *scene.text(grid)] for title, scene in drawn]
            for y, *row in zip(["y", *grid.ys], *columns, strict=True):
                rows.append((f"{y:>3}  " + "".join(f"{part:<20}" for part in row)).rstrip())
        captions = "\n".join(f"{title}: {caption}" for title, _, caption in self.panels if caption)
        return paragraphs("\n".join(rows), captions, self._legend("An x", "an o"), self._retry())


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


def marked(yours: Scene, expected: Scene) -> Scene:
    """Their scene, with a cross on what should not be there and a ring on what is missing."""
    wrong = {cell for cell, _ in yours.contents() - expected.contents()}
    missing = {cell for cell, _ in expected.contents() - yours.contents()} - wrong
    return replace(yours, crosses=sorted(wrong), rings=sorted(missing))


def evidence(exercise: Exercise, trial: Trial) -> Evidence:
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
