"""Puts a failed trial into words and pictures: given, expected and yours."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any

import numpy as np

from tetris_edu._checking.exercise import Case, Exercise, Outcome, Trial
from tetris_edu._checking.panels import Evidence, Panel, marked
from tetris_edu._checking.trials import NOT_COMPARABLE, board_in
from tetris_edu._language import _, listed, ngettext, pgettext, sentences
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
    if value is NOT_COMPARABLE:
        value = _(NOT_COMPARABLE)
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
        return _("The board that was passed in is different after the call.")
    if got.fault:
        happened = got.fault.explain()
    elif got.key.printed != expected.key.printed:
        happened = _about_printing(code(exercise.name), got.key.printed, expected.key.printed)
    else:
        happened = _about_arguments(exercise, trial) or _about_result(exercise, trial)
    return sentences(exercise.about(*case) if exercise.about else "", happened)


def _about_printing(name: str, got: Sequence[str], right: Sequence[str]) -> str:
    if not right:
        return _("Your {name} should print nothing in this case.").format(name=name)
    number = next(number for number, (a, b) in enumerate(zip_longest(got, right), 1) if a != b)
    if not got:
        what = _("Your {name} printed nothing.").format(name=name)
    elif number > min(len(got), len(right)):
        text = _("The number of lines that your {name} printed is {got}, and it should be {right}.")
        what = text.format(name=name, got=len(got), right=len(right))
    else:
        text = _("Your {name} printed {got}, where it should print {right}.")
        what = text.format(name=name, got=_shown(got[number - 1]), right=_shown(right[number - 1]))
    return paragraphs(sentences(what, _("It should print:")), block(capped("\n".join(right))))


def _about_arguments(exercise: Exercise, trial: Trial) -> str:
    case, expected, got = trial
    if expected.changed and expected.value is not None and difference(got.key.result, expected.key.result):
        return ""
    for at, name in enumerate(_names(exercise, case)):
        yours, wanted = (outcome.changed.get(at, ordinary(case[at])) for outcome in (got, expected))
        if difference(yours, wanted) and _are_short(yours, wanted):
            text = _("After the call, `{name}` is {got}, and it should be {right}.")
            return text.format(name=name, got=_shown(yours), right=_shown(wanted))
        if difference(yours, wanted):
            text = _("After the call, `{name}` does not have the right value.")
            return sentences(text.format(name=name), _where(name, yours, wanted))
    return ""


def _about_result(exercise: Exercise, trial: Trial) -> str:
    name, yours, wanted = code(exercise.name), trial.got.value, trial.expected.value
    if isinstance(yours, Painting):
        return _about_painting(name, wanted, yours)
    if isinstance(yours, State) and isinstance(wanted, State):
        wrong = [f"`{field}`" for field, *pair in zip(State._fields, wanted, yours, strict=True) if difference(*pair)]
        return ngettext(
            "In the state that your {name} returned, {fields} is wrong.",
            "In the state that your {name} returned, {fields} are wrong.",
            len(wrong),
        ).format(name=name, fields=listed(wrong))
    if odd := _odd_pieces(exercise, trial):
        missing, extra = odd
        return sentences(
            _("Your list has {piece}, which should not be there.").format(piece=_shown(extra)) if extra else "",
            _("Your list does not have {piece}.").format(piece=_shown(missing)) if missing else "",
        )
    if is_game_board(yours) and is_game_board(wanted):
        y, x = np.argwhere(yours != wanted)[0]
        text = _("Your {name} returned a board with {got} at {place}, where it should have {right}.")
        return text.format(name=name, got=yours[y, x], place=f"`board[{y}, {x}]`", right=wanted[y, x])
    if _are_short(yours, wanted) or exercise.same or is_unordered(exercise.types.get("return")):
        text = _("Your {name} returned {got}, and it should return {right}.")
        return text.format(name=name, got=_shown(yours), right=_shown(wanted))
    text = _("Your {name} did not return the right result.")
    return sentences(text.format(name=name), _where("result", yours, wanted))


def _where(name: str, yours: Any, wanted: Any) -> str:
    """How two values differ, if they are too long to compare by eye."""
    place, got, right = difference(yours, wanted) or ("", yours, wanted)
    part = code(name + place)
    both = _("{part} is {got}, and it should be {right}.").format(part=part, got=_shown(got), right=_shown(right))
    if place and _are_short(got, right):
        return both
    if isinstance(got, np.ndarray) and isinstance(right, np.ndarray):
        text = _("{part} has the size `{got}`, and it should have the size `{right}`.")
        return text.format(part=part, got=got.shape, right=right.shape)
    if kind_of(got) is not kind_of(right):
        text = _("{part} is {kind}, and it should be {right_kind}.")
        return text.format(part=part, kind=kind_of(got).words, right_kind=kind_of(right).words)
    if isinstance(right, list | tuple):
        text = _("The length of {part} is {got}, and it should be {right}.")
        return text.format(part=part, got=len(got), right=len(right))
    if isinstance(right, dict | set | frozenset):
        if missing := set(right) - set(got):
            return _("{part} does not have {item}.").format(part=part, item=_shown(min(missing, key=source_of)))
        extra = min(set(got) - set(right), key=source_of)
        return _("{part} has {item}, which should not be there.").format(part=part, item=_shown(extra))
    return both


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


def _about_painting(name: str, expected: Painting, got: Painting) -> str:
    if not got.found.any():
        return _("Your {name} painted nothing in the region.").format(name=name)
    missed = (got.found != expected.found) & (expected.found > 0)
    y, x = np.argwhere(missed if missed.any() else got.found != expected.found)[0].tolist()
    if not expected.found[y, x]:
        text = _("Your {name} painted on the cell `{cell}`, which should not be painted.")
    elif not got.found[y, x]:
        text = _("Your {name} did not paint the cell `{cell}`.")
    elif got.found[y, x] == painting.PARTLY:
        text = _("Your {name} painted only part of the cell `{cell}`.")
    else:
        text = _("Your {name} painted the cell `{cell}` in the wrong color.")
    return text.format(name=name, cell=(x - 1, y - 1))


def evidence(exercise: Exercise, trial: Trial) -> Evidence:
    case, expected, got = trial
    values = dict(zip(_names(exercise, case), ordinary(case), strict=True))
    given = exercise.draw_case(*case) if exercise.draw_case else _scene_of(exercise, case)
    caption = " ".join(filter(None, (_caption(exercise, value, name) for name, value in values.items())))
    titles = [pgettext("a panel's title", "Expected"), pgettext("a panel's title", "Yours")]
    if given and is_game_board(spoilt := _spoilt_board(trial)):
        right = Panel(titles[0], Scene(given.board), _("the given board, unchanged"))
        yours = Panel(titles[1], Scene(spoilt), _("the given board, after your call"))
    elif odd := _odd_pieces(exercise, trial):
        right, yours = (
            Panel(title, _result_scene(exercise, given, piece), _whether_it_has(piece))
            for title, piece in zip(titles, odd, strict=True)
        )
    else:
        right, yours = (_side(exercise, trial, given, *side) for side in zip(titles, [expected, got], strict=True))
    if right.scene and yours.scene:
        yours = yours._replace(scene=marked(yours.scene, right.scene))
    first = [Panel(pgettext("a panel's title", "Given"), given, caption)] if case else []
    return Evidence([*first, right, yours], _again(exercise, trial))


def _whether_it_has(piece: Piece | None) -> str:
    # Translators: the captions of two lists of pieces, side by side.
    return _("has {piece}").format(piece=_shown(piece)) if piece else _("does not have it")


def _side(exercise: Exercise, trial: Trial, given: Scene | None, title: str, outcome: Outcome) -> Panel:
    if outcome.fault and isinstance(bad := outcome.fault.error, BadResult):
        whose = _("a `{record}` whose `{field}` is {shown}")
        caption = whose.format(record=bad.record, field=".".join(bad.fields), shown=bad.shown)
        return Panel(title, None, caption if bad.record else bad.shown)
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
        parts.append(_("It prints {text}.").format(text=_shown(printed)) if printed else _("It prints nothing."))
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
