"""check, hint and solution: what a student calls."""

import sys
from collections import Counter
from dataclasses import replace

from tetris_edu._base.course import Function, did_you_mean
from tetris_edu._base.markup import BAD, Note, block, code, paragraphs
from tetris_edu._base.platform import in_live_notebook, on_binder
from tetris_edu._checking.judge import judge
from tetris_edu._checking.result import Result
from tetris_edu._exercises import EXERCISES, HUNTS
from tetris_edu._student_code import answers

_hints_shown: Counter[str] = Counter()
_BINDER = 'This is Binder, which forgets your work. Use "Download my work" at the top or the end.'


def name_of(function: object) -> str:
    return answers.name_of(function, [*EXERCISES, *HUNTS])


def no_such(function: object, verb: str) -> str:
    """Why this names no exercise."""
    if not (name := name_of(function)):
        return (
            f"`{verb}` needs a function, and got a value of type {code(type(function).__name__)}. Give the name "
            f"alone, with no brackets after it: `{verb}(collides)`. If you did, a later cell has used that name for "
            "something else: run the cell with your `def` again."
        )
    return f"There is no exercise called {code(name)}.{did_you_mean(name, [*EXERCISES, *HUNTS])}"


def check(function: Function | str) -> Result:
    """Test your answer to an exercise. The result shows what went wrong, and nothing is raised."""
    name = name_of(function)
    if name in HUNTS:
        return Result("error", f"`{name}` is a bug hunt.", f"Test it with `bug_hunt({name}, ...)`.")
    if name not in EXERCISES:
        return Result("error", "There is nothing to check.", no_such(function, "check"))
    answer = sys._getframe(1).f_globals.get(name) if isinstance(function, str) else function
    if not callable(answer):
        text = f'Run the cell with its `def` first. If that cell is gone, run `start_again("{name}")`.'
        return Result("unattempted", f"`{name}` is not defined yet.", text)
    result = judge(EXERCISES[name], answer)
    if in_live_notebook():
        from tetris_edu._widgets.my_work.panel import panel  # it loads the widget libraries

        panel().checked(name, result.status)
    return replace(result, footer=_BINDER) if result.passed and on_binder() else result


def hint(function: Function | str) -> Note:
    """A hint for an exercise or a bug hunt. Each call shows one more."""
    name = name_of(function)
    if not (task := EXERCISES.get(name) or HUNTS.get(name)):
        return Note("There is no hint.", no_such(function, "hint"), BAD)
    shown = _hints_shown[name] = min(_hints_shown[name] + 1, len(task.hints))
    then = "Run this cell again for the next hint."
    if shown == len(task.hints):
        then = f'That was the last hint. `solution("{name}")` shows an answer.'
    hints = [f"{number}. {text}" for number, text in enumerate(task.hints[:shown], 1)]
    return Note(f"Hint {shown} of {len(task.hints)} for `{name}`", paragraphs(*hints, then))


def solution(function: Function | str) -> Note:
    """The course's answer to an exercise or a bug hunt."""
    name = name_of(function)
    if not (task := EXERCISES.get(name) or HUNTS.get(name)):
        return Note("There is no solution.", no_such(function, "solution"), BAD)
    advice = "Read it until you can say what each line does. Then write your own without looking."
    return Note(f"One answer for `{name}`", paragraphs(block(task.solution), advice))
