"""check, hint, puzzle and solution: what a student calls. Each widget is imported only when it is wanted."""

import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from tetris_edu._base.course import Function
from tetris_edu._base.handout import solutions_offered
from tetris_edu._base.markup import BAD, Note, block, paragraphs
from tetris_edu._base.platform import in_live_notebook, on_binder
from tetris_edu._checking.exercise import renamed
from tetris_edu._checking.judge import judge
from tetris_edu._checking.puzzle import has_puzzle
from tetris_edu._checking.result import Result
from tetris_edu._exercises import EXERCISES, HUNTS
from tetris_edu._student_code.answers import COPY, is_copy
from tetris_edu._widgets.naming import name_of, no_such
from tetris_edu._widgets.rungs import More, Rung, with_rungs

if TYPE_CHECKING:
    from ipywidgets import Widget

_hints_shown: Counter[str] = Counter()
_BINDER = 'This is Binder, which forgets your work. Use "Download my work" at the top or the end.'
_ONLY_A_COPY = "This is a check of the copy. It does not change your mark."
_READ_IT = "Read it until you can say what each line does. Then write your own without looking."
_NOT_OFFERED = "You can still ask for a hint. After that, ask your teacher."


def check(function: Function | str) -> Result:
    """Test your answer to an exercise. The result shows what went wrong, and nothing is raised."""
    name = name_of(function)
    if name in HUNTS:
        return Result("error", f"`{name}` is a bug hunt.", f"Test it with `bug_hunt({name}, ...)`.")
    if name not in EXERCISES:
        return Result("error", "There is nothing to check.", no_such(function, "check"))
    answer = sys._getframe(1).f_globals.get(name) if isinstance(function, str) else function
    if not callable(answer):
        text = f'Run the code box with its `def` first. If that box is gone, run `start_again("{name}")`.'
        return with_help(name, Result("unattempted", f"`{name}` is not defined yet.", text))
    copied = is_copy(answer, name)
    result = judge(renamed(EXERCISES[name], COPY + name) if copied else EXERCISES[name], answer)
    if copied:
        result = replace(result, text=paragraphs(_ONLY_A_COPY, result.text))
    elif in_live_notebook():
        from tetris_edu._widgets.my_work.panel import panel

        panel().checked(name, result.status)
    if not result.passed:
        return with_help(name, result)
    summary = (
        "Compare it with your teacher's answer" if EXERCISES[name].is_own else "Compare it with the course's answer"
    )
    compared = (summary, block(EXERCISES[name].whole_solution)) if solutions_offered() else None
    return replace(result, folded=compared, footer=_BINDER if on_binder() else "")


def with_help(name: str, result: Result) -> Result:
    """The card of an exercise or a bug hunt, with the ladder on it if it has not passed."""
    if result.passed:
        return result
    rungs = [Rung("Hint", f'hint("{name}")', lambda: _hint_on_card(name))] if _hints_for(name) else []
    if result.tried:
        call = f"step_through({result.tried.exercise.name})"
        rungs.insert(0, Rung("Step through my code", call, lambda: _stepper(result)))
    if solutions_offered():
        if name in EXERCISES and has_puzzle(EXERCISES[name]):
            rungs.append(Rung("Puzzle", f'puzzle("{name}")', lambda: puzzle(name)))
        rungs.append(Rung("Solution", f'solution("{name}")', lambda: _solution_on_card(name)))
    return with_rungs(result, rungs)


def _stepper(result: Result) -> "Widget | Note":
    from tetris_edu._widgets.stepper.opening import stepper_for

    return stepper_for(result)


def hint(function: Function | str) -> Note:
    """A hint for an exercise or a bug hunt. Each call shows one more."""
    name = name_of(function)
    if name not in EXERCISES and name not in HUNTS:
        return Note("There is no hint.", no_such(function, "hint"), BAD)
    if not _hints_for(name):
        return Note(f"`{name}` has no hints.", f"Try `step_through({name})`, or ask your teacher.")
    hints, has_more = _one_more_hint(name)
    then = "Run this code box again for the next hint." if has_more else "That was the last hint."
    if not has_more and solutions_offered():
        if name in EXERCISES and has_puzzle(EXERCISES[name]):
            then += f' `puzzle("{name}")` gives you the lines to put in order.'
        then += f' `solution("{name}")` shows an answer.'
    return replace(hints, text=paragraphs(hints.text, then))


def _hints_for(name: str) -> Sequence[str]:
    return (EXERCISES.get(name) or HUNTS[name]).hints


def _one_more_hint(name: str) -> tuple[Note, bool]:
    """All the hints so far, and whether there are more."""
    hints = _hints_for(name)
    shown = _hints_shown[name] = min(_hints_shown[name] + 1, len(hints))
    numbered = [f"{number}. {text}" for number, text in enumerate(hints[:shown], 1)]
    return Note(f"Hint {shown} of {len(hints)} for `{name}`", paragraphs(*numbered)), shown < len(hints)


def _hint_on_card(name: str) -> Note | More:
    hints, has_more = _one_more_hint(name)
    return More(hints, "Next hint") if has_more else hints


def puzzle(function: Function | str) -> "Widget | Note":
    """The lines of the course's answer, shuffled, to put in order. It gives no mark."""
    name = name_of(function)
    if name in HUNTS:
        return Note("A bug hunt has no puzzle.", f'Run `hint("{name}")` instead.')
    if name not in EXERCISES:
        return Note("There is no puzzle.", no_such(function, "puzzle"), BAD)
    if not solutions_offered():
        return Note("Your teacher has turned the puzzles off.", _NOT_OFFERED)
    if not has_puzzle(EXERCISES[name]):
        return Note(f"`{name}` has no puzzle.", f'One line is enough for it. Run `hint("{name}")` instead.')
    from tetris_edu._widgets.puzzle import PuzzleBox

    return PuzzleBox(EXERCISES[name])


def solution(function: Function | str) -> Note:
    """The course's answer to an exercise or a bug hunt."""
    name = name_of(function)
    if name not in EXERCISES and name not in HUNTS:
        return Note("There is no solution.", no_such(function, "solution"), BAD)
    if not solutions_offered():
        return Note("Your teacher has turned the solutions off.", _NOT_OFFERED)
    source = EXERCISES[name].whole_solution if name in EXERCISES else HUNTS[name].solution
    return Note(f"One answer for `{name}`", paragraphs(block(source), _READ_IT))


def _solution_on_card(name: str) -> Note:
    """It takes a second click, so that nobody sees it by accident."""
    note = solution(name)
    first = "You learn more if you try the other buttons first."
    return Note(note.title, first, folded=("Show me the answer", note.text))
