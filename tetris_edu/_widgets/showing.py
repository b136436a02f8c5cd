"""Small things that a lesson shows: a prediction and a bug hunt."""

from dataclasses import replace
from typing import Any

import numpy as np

from tetris_edu._base.course import Function
from tetris_edu._base.handout import solutions_offered
from tetris_edu._base.markup import BAD, GOOD, Note, block, code, listed
from tetris_edu._checking.result import Result
from tetris_edu._exercises import HUNTS
from tetris_edu._pictures.sketch import Sketch
from tetris_edu._student_code.values import plain
from tetris_edu._widgets.helping import with_help
from tetris_edu._widgets.naming import name_of


def _loose(value: Any) -> Any:
    """A list will do for a tuple or an array."""
    value = value.tolist() if isinstance(value, np.ndarray) else plain(value)
    return [_loose(item) for item in value] if isinstance(value, list | tuple) else value


def predict(value: object, my_guess: object = ..., *, picture: Sketch | None = None) -> Note:
    """Compare a guess with what Python worked out. Until there is a guess, the value and its picture stay hidden."""
    if not isinstance(picture, Sketch | None):
        raise TypeError("picture must be a canvas, or the result of show(...).")
    if my_guess is ...:
        return Note("Make your guess.", "Type it instead of the three dots, and run the code box again.")
    text = repr(value.tolist() if isinstance(value, np.ndarray) else plain(value))
    drawn = picture._repr_html_() if picture else ""
    typed_as_text = isinstance(my_guess, str) and "".join(my_guess.split()) == "".join(text.split())
    if typed_as_text or _loose(my_guess) == _loose(value):
        return Note("✓ You predicted it.", f"Python gets {code(text)}.", GOOD, picture=drawn)
    told = f'You guessed {code(repr(plain(my_guess)))}, and Python gets {code(text)}. Open "Why?" below.'
    return Note("✗ Python gets something else.", told, BAD, picture=drawn)


def bug_hunt(faulty: Function, *arguments: object) -> Result:
    """Call a lesson's faulty function with your arguments. You pass if it gives a wrong result. Then fix it."""
    if not callable(faulty) or name_of(faulty) not in HUNTS:
        hunts = listed([f"`{name}`" for name in HUNTS])
        return Result(
            "error", "The hunt cannot start.", f"Give the function with the bug first. The hunts are {hunts}."
        )
    hunt = HUNTS[name_of(faulty)]
    result = hunt.judge(faulty, arguments)
    if result.passed and solutions_offered():
        return replace(result, folded=("After you have tried: see the course's fix", block(hunt.fixed)))
    return with_help(hunt.name, result)
