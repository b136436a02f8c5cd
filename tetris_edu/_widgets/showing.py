"""Small things that a lesson shows: a board, a prediction, a bug hunt, and a blank exercise."""

import re
from dataclasses import replace
from typing import Any

import numpy as np
from IPython.core.getipython import get_ipython

from tetris_edu._base.course import Function, course_tables
from tetris_edu._base.markup import BAD, GOOD, Note, block, code, listed, paragraphs
from tetris_edu._checking.result import Result
from tetris_edu._exercises import EXERCISES, HUNTS
from tetris_edu._game.engine import given_board
from tetris_edu._pictures.grid import panel
from tetris_edu._pictures.scene import Scene, grid_for
from tetris_edu._pictures.sketch import Sketch
from tetris_edu._student_code.values import BadResult, plain, vet
from tetris_edu._widgets.helping import with_help
from tetris_edu._widgets.naming import name_of, no_such
from tetris_edu._work.copies import blank_cell
from tetris_edu.game import State
from tetris_edu.shapes import Piece, piece_cells


@course_tables()
def show(*things: object) -> Sketch:
    """A picture of boards, pieces or states, side by side. A piece that follows a board is drawn on that board."""
    scenes: list[Scene] = []
    for thing in (part for whole in things for part in (whole[:2] if isinstance(whole, State) else [whole])):
        if not isinstance(thing, Piece):
            scenes.append(Scene(given_board(thing)))  # type: ignore[arg-type]
            continue
        try:
            piece = vet(Piece, thing)
        except BadResult as bad:
            raise ValueError(f"This piece cannot be drawn. {bad}") from None
        under = scenes.pop() if scenes and not scenes[-1].cells else Scene()
        scenes.append(replace(under, shape=piece.shape, cells=piece_cells(piece), anchor=(piece.x, piece.y)))
    if not scenes:
        raise TypeError("show needs a board or a piece in its brackets.")
    grid = grid_for(scenes)
    sketches = [scene.sketch(grid) for scene in scenes]
    picture = panel(sum(sketch.width + 8 for sketch in sketches) - 8, sketches[0].height)
    for number, sketch in enumerate(sketches):
        if len(sketches) > 1:
            picture.describe(f"This is picture {number + 1} of {len(sketches)}.")
        picture.paste(sketch, number * (sketch.width + 8), 0)
    return picture


def _loose(value: Any) -> Any:
    """A list will do for a tuple or an array."""
    value = value.tolist() if isinstance(value, np.ndarray) else plain(value)
    return [_loose(item) for item in value] if isinstance(value, list | tuple) else value


def predict(value: object, my_guess: object = ...) -> Note:
    """Compare a guess with what Python worked out. Until there is a guess, the value stays hidden."""
    if my_guess is ...:
        return Note("Make your guess.", "Type it instead of the three dots, and run the code box again.")
    text = repr(value.tolist() if isinstance(value, np.ndarray) else plain(value))
    typed_as_text = isinstance(my_guess, str) and "".join(my_guess.split()) == "".join(text.split())
    if typed_as_text or _loose(my_guess) == _loose(value):
        return Note("✓ You predicted it.", f"Python gets {code(text)}.", GOOD)
    told = f'You guessed {code(repr(plain(my_guess)))}, and Python gets {code(text)}. Open "Why?" below.'
    return Note("✗ Python gets something else.", told, BAD)


def bug_hunt(faulty: Function, *arguments: object) -> Result:
    """Call a lesson's faulty function with your arguments. You pass if it gives a wrong result."""
    if not callable(faulty) or name_of(faulty) not in HUNTS:
        hunts = listed([f"`{name}`" for name in HUNTS])
        return Result(
            "error", "The hunt cannot start.", f"Give the function with the bug first. The hunts are {hunts}."
        )
    name = name_of(faulty)
    return with_help(name, HUNTS[name].judge(faulty, arguments))


def start_again(function: Function | str) -> Note:
    """Give a blank copy of an exercise, in place of this call. Nothing else that you wrote is changed."""
    name = name_of(function)
    if name not in EXERCISES and name not in HUNTS:
        return Note("There is nothing to start again.", no_such(function, "start_again"), BAD)
    source = blank_cell(name)
    shell: Any = get_ipython()
    if shell:  # the call goes, or each Run All would add one more copy
        call = rf"""^start_again\(\s*(["']?){name}\1\s*\)[ \t]*(?=#|$)"""
        rest, found = re.subn(call, "", shell.history_manager.input_hist_raw[-1], flags=re.MULTILINE)
        shell.set_next_input(f"{rest.strip()}\n\n\n{source}".lstrip() if found else source, replace=bool(found))
    advice = (
        "Write your new answer in this copy, and run its code box. Keep the box with your earlier answer, because the "
        "boxes under it need it. The best answer counts for your mark."
    )
    return Note(f"`{name}`, as it was at the start", paragraphs(block(source), advice))
