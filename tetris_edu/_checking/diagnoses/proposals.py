"""Advice that proposes an edit, such as "Did you mean...", has tried it first.

With `for cell in piece_cells(piece):` and then `is_inside(x, y)`, the unknown `x` and `y` could be `piece.x` and
`piece.y`, or the two numbers in `cell`. Each guess ends the NameError. The second passes more cases, so it is given.
"""

import ast
import builtins
import contextlib
import re
from collections.abc import Iterator, Mapping
from statistics import fmean
from typing import Any, NamedTuple

from tetris_edu._checking.diagnoses.diagnosis import Diagnosis, Failure
from tetris_edu._checking.diagnoses.distance import distance
from tetris_edu._checking.diagnoses.edits import Edit, changed, replacing
from tetris_edu._checking.diagnoses.general import general
from tetris_edu._checking.diagnoses.reading import names, variables
from tetris_edu._checking.exercise import Trial
from tetris_edu._course import LESSON_OF, nearest
from tetris_edu._language import _
from tetris_edu._running.values import Kind
from tetris_edu._running.vetting import BadResult
from tetris_edu._text.markup import code
from tetris_edu.game import State
from tetris_edu.shapes import Piece

_RECORDS = {Kind.PIECE: Piece._fields, Kind.STATE: State._fields}
_STEPS = 30_000  # for each guess
_MOST_RIVALS = 6
_LUCK = 0.15  # by which one wrong answer may be nearer than another, and be no better
_HARMLESS = "abs all any enumerate int len list max min print range round sorted sum tuple zip".split()  # to be tried


class _Guess(NamedTuple):
    slip: str
    sentence: str
    meant: Mapping[str, str]  # what to write for each unknown name


def _all_at_once(failure: Failure, changes: Mapping[Any, ast.AST]) -> Edit:
    edits = [replacing(failure.source, old, new, "") for old, new in changes.items()]
    return edits[0]._replace(writes=[write for edit in edits for write in edit.writes])


def _trials_with(failure: Failure, changes: Mapping[Any, ast.AST]) -> list[Trial] | None:
    """The trials of the edited answer, if the edit helps: the shown case no longer stops there, or comes nearer."""
    if not (bench := failure.bench) or not changes:
        return None
    bench.allow(_STEPS)
    with _all_at_once(failure, changes).made():
        if not bench.load():
            return None
    shown = bench.trial(0)
    fault, old = shown.got.fault, failure.fault
    if distance(shown) >= distance(failure.shown) and shown.got.key == failure.shown.got.key:
        return None
    if fault and isinstance(fault.error, NameError):
        written = {name for new in changes.values() for name in names(new)}
        if any(f"'{name}'" in fault.text for name in written):
            return None
    if fault and not isinstance(fault.error, BadResult) and not (old and shown.got.steps >= failure.shown.got.steps):
        return None
    return [shown, *(bench.trial(at) for at in range(1, len(bench.trials)) if not bench.spent)]


def _expression(text: str) -> ast.expr | None:
    """Only names, numbers and what is looked up in them, so that no text can become a call."""
    with contextlib.suppress(SyntaxError, ValueError):
        if re.fullmatch(r"[\w.\[\], ]+", text):
            return ast.parse(text.strip(), mode="eval").body
    return None


def helps_without_quotes(failure: Failure, texts: list[ast.Constant]) -> bool:
    changes = {text: new for text in texts if (new := _expression(str(text.value)))}
    return bool(_trials_with(failure, changes))


def helps_after_the_dot(failure: Failure, wrong: str, meant: str) -> bool:
    """Where the code cannot be run again, it is enough that the value has such a name."""
    nodes = [node for node in failure.source.nodes if isinstance(node, ast.Attribute) and node.attr == wrong]
    return not failure.bench or bool(_trials_with(failure, {node: changed(node, attr=meant) for node in nodes}))


def offer(meant: str) -> str:
    return _("Did you mean `{name}`?").format(name=meant)


def field_for(failure: Failure, name: str) -> str:
    """A sentence that offers `state.score` for a `score` that is read before it is set, if that helps."""
    nodes = [node for node in failure.source.nodes if isinstance(node, ast.Name) and node.id == name]
    reads = [node for node in nodes if node.lineno == failure.last_line and isinstance(node.ctx, ast.Load)]
    for owner in failure.source.parameters:
        if name in _RECORDS.get(failure.kinds.by_name.get(owner, Kind.OTHER), ()):
            field = ast.Attribute(ast.Name(owner, ast.Load()), name, ast.Load())
            if _trials_with(failure, dict.fromkeys(reads, field)):
                return offer(f"{owner}.{name}")
    return ""


def best_guess(failure: Failure, name: str) -> Diagnosis | None:
    """What the student meant by a name that their function does not have. Of two as good, the earlier guess wins."""
    guesses = list(_guesses(failure, name))
    if not failure.bench:  # a spelling needs no trial to be a name that exists
        guesses = [guess for guess in guesses if guess.slip == "misspelled_name"]
        return general(guesses[0].slip, guesses[0].sentence) if guesses else None
    if not any(guess.slip for guess in guesses):
        return None
    scored = []
    for guess in guesses:
        nodes = [node for node in failure.source.nodes if isinstance(node, ast.Name) and node.id in guess.meant]
        changes = {node: ast.parse(guess.meant[node.id], mode="eval").body for node in nodes}
        if trials := _trials_with(failure, changes):
            if not (far := fmean(map(distance, trials))):
                scored = [(far, guess)]
                break
            if guess.slip == "misspelled_name" and _stops_inside(trials[0], guess):
                continue
            if guess.slip or len(guess.meant) > 1:  # one variable or another often comes near by luck
                scored.append((far, guess))
    least = min((far for far, _guess in scored), default=0)
    best = next((guess for far, guess in scored if far <= least + _LUCK), None)
    return general(best.slip, best.sentence) if best and best.slip else None


def _stops_inside(trial: Trial, guess: _Guess) -> bool:
    """A function with a name like it, which cannot use these arguments, is another function."""
    return bool(trial.got.fault and trial.got.fault.inside in guess.meant.values())


def _guesses(failure: Failure, name: str) -> Iterator[_Guess]:
    """The likeliest first. A guess with no slip gives no advice, but it can show that another guess is wrong."""
    source, home = failure.source, getattr(failure.answer, "__globals__", {})
    own = [variable for function in source.functions for variable in variables(function)] or [*failure.variables]
    read = [name for function in source.functions for name in names(function, ast.Load)]
    unknown = [other for other in read if other not in [*own, *LESSON_OF, *dir(builtins)]]
    unknown = [other for other in unknown if other == name or not callable(home.get(other))]
    pairs = [whole for whole in own if failure.kinds.by_name.get(whole) is Kind.TUPLE]
    yield from (_unpacked(name, whole, unknown) for whole in pairs if whole not in read)
    if any(value == name for trial in failure.trials for value in trial.case if isinstance(value, str)):
        yield _Guess("text_without_quotes", "", {other: repr(other) for other in unknown})
    for owner in own:
        if name in (fields := _RECORDS.get(failure.kinds.by_name.get(owner, Kind.OTHER), ())):
            meant = {other: f"{owner}.{other}" for other in unknown if other in fields}
            yield _Guess("field_without_owner", offer(f"{owner}.{name}"), meant)
    reached = [other for other, lesson in LESSON_OF.items() if lesson <= (failure.exercise.lesson or 0)]
    known = [other for other in [*own, *reached, *home, *dir(builtins)] if not other.startswith("_")]
    # `shape` is a variable that was never made, and no misspelling of `SHAPES`.
    known = [other for other in known if other.isupper() == name.isupper() or other.lower() == name.lower()]
    near = nearest(name, known) if len(name) > 2 else ""
    if near and (not failure.bench or near in [*own, *read, *reached, *_HARMLESS] or not callable(_value(near, home))):
        yield _Guess("misspelled_name", offer(near), {name: near})
    yield from (_unpacked(name, whole, unknown) for whole in pairs if whole in read)
    for node in source.nodes:
        match node:
            case ast.Tuple([ast.Name(first), ast.Name(second)], ast.Store()):
                yield _Guess("", "", _for_two(name, unknown, first, second))
    yield from (_Guess("", "", {name: other}) for other in own[:_MOST_RIVALS])


def _value(name: str, home: Mapping[str, object]) -> object:
    return home.get(name, getattr(builtins, name, None))


def _unpacked(name: str, whole: str, unknown: list[str]) -> _Guess:
    meant = _for_two(name, unknown, f"{whole}[0]", f"{whole}[1]")
    return _Guess("not_unpacked", _("Both numbers are still inside {name}.").format(name=code(whole)), meant)


def _for_two(name: str, unknown: list[str], first: str, second: str) -> dict[str, str]:
    """As `x` comes before `y` in the alphabet, so it does in a pair."""
    if len(unknown) == 2:
        return dict(zip(sorted(unknown), (first, second), strict=True))
    return {name: second if name.endswith("y") else first}
