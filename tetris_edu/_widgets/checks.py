"""What a student calls to be judged or helped. Each widget is imported only when it is wanted."""

import sys
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from tetris_edu._checking.exercise import renamed
from tetris_edu._checking.judge import judge
from tetris_edu._checking.puzzle import has_puzzle
from tetris_edu._checking.result import Result
from tetris_edu._course import Function, did_you_mean, taught_by
from tetris_edu._exercises import EXERCISES, HUNTS
from tetris_edu._language import _, listed, sentences
from tetris_edu._notebooks.boxes import digest_of
from tetris_edu._notebooks.handout import solutions_offered
from tetris_edu._pictures.sketch import Sketch
from tetris_edu._platform import in_live_notebook, on_binder
from tetris_edu._running import answers
from tetris_edu._running.answers import COPY, is_an_attempt, is_copy
from tetris_edu._running.reach import reach
from tetris_edu._running.values import plain
from tetris_edu._text.markup import BAD, GOOD, Note, block, code, paragraphs
from tetris_edu._widgets.after_cells import boxes_that_set, watch_cells
from tetris_edu._widgets.my_work.news import tell, tell_of_help
from tetris_edu._widgets.rungs import More, Rung, with_rungs


def name_of(function: object) -> str:
    return answers.name_of(function, [*EXERCISES, *HUNTS])


def no_such(function: object, verb: str) -> str:
    """Why this names no exercise."""
    if not (name := name_of(function)):
        return _(
            "`{call}` needs a function, and got a value of type {type}. Give the name "
            "alone, with no brackets after it: `{call}(collides)`. If you did, a later code box has used that name "
            "for something else: run the code box with your `def` again."
        ).format(call=verb, type=code(type(function).__name__))
    return sentences(
        _("There is no exercise called {name}.").format(name=code(name)),
        did_you_mean(name, [*EXERCISES, *HUNTS]) or _("If your teacher made it, run the code box with its `import`."),
    )


if TYPE_CHECKING:
    from ipywidgets import Widget

_hints_shown: Counter[str] = Counter()


def check(function: Function | str) -> Result:
    """Test your answer to an exercise. The result shows what went wrong, and nothing is raised."""
    name = name_of(function)
    if name in HUNTS:
        text = _("Test it with `bug_hunt({name}, ...)`.").format(name=name)
        return Result("error", _("`{name}` is a bug hunt.").format(name=name), text)
    if name not in EXERCISES:
        return Result("error", _("There is nothing to check."), no_such(function, "check"))
    answer = sys._getframe(1).f_globals.get(name) if isinstance(function, str) else function
    if not callable(answer):
        title = _("`{name}` is not defined yet.").format(name=name)
        text = _('Run the code box with its `def` first. If that box is gone, run `start_again("{name}")`.')
        return with_help(name, Result("unattempted", title, text.format(name=name)), False)
    return checked(name, answer, is_running=True)


def checked(name: str, answer: Function, is_running: bool = False) -> Result:
    """The card. `is_running` says that the box with the call has not ended."""
    copied = is_copy(answer, name)
    result = judge(renamed(EXERCISES[name], COPY + name) if copied else EXERCISES[name], answer)
    if copied:
        only_a_copy = _("This is a check of the copy. It does not change your mark.")
        result = replace(result, text=paragraphs(only_a_copy, result.text))
    elif in_live_notebook():
        tell_verdict(name, result, is_running=is_running)
    if not result.passed:
        return with_help(name, result, is_an_attempt(answer))
    summary = (
        _("Compare it with your teacher's answer")
        if EXERCISES[name].lesson is None
        else _("Compare it with the course's answer")
    )
    compared = (summary, block(EXERCISES[name].whole_solution)) if solutions_offered() else None
    binder = _('This is Binder, which forgets your work. Press "Download my work" before you stop.')
    return replace(result, folded=compared, footer=binder if on_binder() else "")


def tell_verdict(name: str, result: Result, counts: bool = True, is_running: bool = False) -> None:
    """For the record. `counts` is false if the student did not ask for the check."""
    names = {name}
    if result.tried:
        names |= reach(result.tried.answer, taught_by(EXERCISES[name].lesson) | names).names
    boxes = sorted(map(digest_of, boxes_that_set(names, is_running)))
    tell(exercise=name, verdict=result.status, slip=result.mistake or "", boxes=boxes, counts=counts)


def with_help(name: str, result: Result, has_tried: bool = True) -> Result:
    """The card of an exercise or a bug hunt, with the ladder on it if it has not passed."""
    if result.passed:
        return result
    rungs = [Rung(_("Hint"), f'hint("{name}")', lambda: _hint_on_card(name))] if _hints_for(name) else []
    if result.tried:
        call = f"step_through({result.tried.exercise.name})"
        rungs.insert(0, Rung(_("Step through my code"), call, lambda: _stepper(name, result)))
    if solutions_offered():
        if name in EXERCISES and has_puzzle(EXERCISES[name]):
            rungs.append(Rung(_("Puzzle"), f'puzzle("{name}")', lambda: puzzle(name)))
        if has_tried:
            rungs.append(Rung(_("Solution"), f'solution("{name}")', _solution_on_card(name)))
    return with_rungs(result, rungs)


def _stepper(name: str, result: Result) -> "Widget | Note":
    from tetris_edu._widgets.stepper.step_through import stepper_for

    tell_of_help(name, "steps")
    return stepper_for(result)


def hint(function: Function | str) -> Note:
    """A hint for an exercise or a bug hunt. Each call shows one more."""
    name = name_of(function)
    if name not in EXERCISES and name not in HUNTS:
        return Note(_("There is no hint."), no_such(function, "hint"), BAD)
    if not _hints_for(name):
        text = _("Try `step_through({name})`, or ask your teacher.").format(name=name)
        return Note(_("`{name}` has no hints.").format(name=name), text)
    hints, has_more = _one_more_hint(name)
    then = [_("Run this code box again for the next hint.") if has_more else _("That was the last hint.")]
    if not has_more and solutions_offered():
        if name in EXERCISES and has_puzzle(EXERCISES[name]):
            then.append(_('`puzzle("{name}")` gives you the lines to put in order.').format(name=name))
        then.append(_('`solution("{name}")` shows an answer.').format(name=name))
    return replace(hints, text=paragraphs(hints.text, sentences(*then)))


def _hints_for(name: str) -> Sequence[str]:
    return (EXERCISES.get(name) or HUNTS[name]).hints


def _one_more_hint(name: str) -> tuple[Note, bool]:
    """All the hints so far, and whether there are more."""
    hints = _hints_for(name)
    tell_of_help(name, "hint")
    shown = _hints_shown[name] = min(_hints_shown[name] + 1, len(hints))
    numbered = [_("Hint {number}: {hint}").format(number=n, hint=text) for n, text in enumerate(hints[:shown], 1)]
    title = _("Hint {number} of {count} for `{name}`").format(number=shown, count=len(hints), name=name)
    return Note(title, paragraphs(*numbered)), shown < len(hints)


def _hint_on_card(name: str) -> Note | More:
    hints, has_more = _one_more_hint(name)
    return More(hints, _("Next hint")) if has_more else hints


def puzzle(function: Function | str) -> "Widget | Note":
    """The lines of the course's answer, shuffled, to put in order. It gives no mark."""
    name = name_of(function)
    instead = _('Run `hint("{name}")` instead.').format(name=name)
    if name in HUNTS:
        return Note(_("A bug hunt has no puzzle."), instead)
    if name not in EXERCISES:
        return Note(_("There is no puzzle."), no_such(function, "puzzle"), BAD)
    if not solutions_offered():
        return _not_offered(_("Your teacher has turned the puzzles off."))
    if not has_puzzle(EXERCISES[name]):
        text = sentences(_("One line is enough for it."), instead)
        return Note(_("`{name}` has no puzzle.").format(name=name), text)
    from tetris_edu._widgets.puzzle import PuzzleBox

    tell_of_help(name, "puzzle")
    return PuzzleBox(EXERCISES[name])


def _not_offered(title: str) -> Note:
    return Note(title, _("You can still ask for a hint. After that, ask your teacher."))


def solution(function: Function | str) -> Note:
    """The course's answer to an exercise or a bug hunt."""
    name = name_of(function)
    if name not in EXERCISES and name not in HUNTS:
        return Note(_("There is no solution."), no_such(function, "solution"), BAD)
    if not solutions_offered():
        return _not_offered(_("Your teacher has turned the solutions off."))
    tell_of_help(name, "solution")
    source = EXERCISES[name].whole_solution if name in EXERCISES else HUNTS[name].solution
    advice = _("Read it until you can say what each line does. Then write your own without looking.")
    return Note(_("One answer for `{name}`").format(name=name), paragraphs(block(source), advice))


def _solution_on_card(name: str) -> Callable[[], Note | More]:
    """It takes a second click, so that nobody sees it by accident."""
    text = _("You learn more if you try the other buttons first. Your teacher can see that you opened the solution.")
    first = [More(Note(_("Do you want to see an answer?"), text), _("Show me the answer"))]
    return lambda: first.pop() if first else solution(name)


def _loose(value: Any) -> Any:
    """A list will do for a tuple or an array."""
    value = value.tolist() if isinstance(value, np.ndarray) else plain(value)
    return [_loose(item) for item in value] if isinstance(value, list | tuple) else value


def _as_typed(text: str) -> str:
    """With no spaces, and with the usual marks for full-width ones."""
    return "".join(unicodedata.normalize("NFKC", text).split())


def predict(value: object, my_guess: object = ..., *, picture: Sketch | None = None) -> Note:
    """Compare a guess with what Python worked out. Until there is a guess, the value and its picture stay hidden."""
    if not isinstance(picture, Sketch | None):
        raise TypeError(_("picture must be a canvas, or the result of show(...)."))
    if my_guess is ...:
        return Note(_("Make your guess."), _("Type it instead of the three dots, and run the code box again."))
    text = repr(value.tolist() if isinstance(value, np.ndarray) else plain(value))
    drawn = picture._repr_html_() if picture else ""
    typed_as_text = isinstance(my_guess, str) and _as_typed(my_guess) == _as_typed(text)
    if typed_as_text or _loose(my_guess) == _loose(value):
        told = _("Python gets {value}.").format(value=code(text))
        return Note("✓ " + _("You predicted it."), told, GOOD, html=drawn)
    told = _('You guessed {guess}, and Python gets {value}. Open "Why?" below.')
    told = told.format(guess=code(repr(plain(my_guess))), value=code(text))
    return Note("✗ " + _("Python gets something else."), told, BAD, html=drawn)


def bug_hunt(faulty: Function, *arguments: object) -> Result:
    """Call a lesson's faulty function with your arguments. You pass if it gives a wrong result. Then fix it."""
    if not callable(faulty) or name_of(faulty) not in HUNTS:
        hunts = listed([f"`{name}`" for name in HUNTS])
        text = _("Give the function with the bug first. The hunts are {hunts}.").format(hunts=hunts)
        return Result("error", _("The hunt cannot start."), text)
    hunt = HUNTS[name_of(faulty)]
    result = hunt.judge(faulty, arguments)
    if result.passed and solutions_offered():
        return replace(result, folded=(_("After you have tried: see the course's fix"), block(hunt.fixed)))
    return with_help(hunt.name, result)


watch_cells()
