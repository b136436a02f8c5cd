"""Writes the program out, part by part: the constants, the answers of each lesson, the canvas and the main loop."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from tetris_edu._checking.exercise import Exercise
from tetris_edu._course import LESSON_OF, own_constants
from tetris_edu._language import N_, _, pgettext
from tetris_edu._language.given_code import in_language
from tetris_edu._notebooks.program_file import TAG, last_line_for
from tetris_edu._notebooks.saved import SavedAnswers
from tetris_edu._pictures.colors import rgba
from tetris_edu._pictures.words import letter
from tetris_edu._take_home.desktop.answers import Answer, answers_for
from tetris_edu._take_home.desktop.canvas import canvas_for
from tetris_edu._take_home.desktop.given import comment, given, in_quotes
from tetris_edu._take_home.desktop.uses import uses_in

_IMPORTS = ("import random", "import tkinter as tk", "from typing import NamedTuple", "import numpy as np")
_OTHER_NAMES = {"TITLE", "Canvas", "converted", "function", "missing"}
_HEADINGS = {
    1: N_("Lesson 1: the region"),
    2: N_("Lesson 2: shapes and pieces"),
    3: N_("Lesson 3: drawing"),
    4: N_("Lesson 4: collision"),
    5: N_("Lesson 5: saving pieces and clearing rows"),
    6: N_("Lesson 6: new pieces and game over"),
    7: N_("Lesson 7: the whole game"),
}
_COURSES = {
    "unwritten": N_("This is the course's {name}, because yours was not found."),
    "failing": N_("This is the course's {name}, because yours does not pass its check yet."),
    "not alone": N_("This is the course's {name}, because yours works only in its notebook."),
}
_BLANK = {
    "unwritten": N_("{name} is blank, because yours was not found."),
    "failing": N_("{name} is blank, because yours does not pass its check yet."),
    "not alone": N_("{name} is blank, because yours works only in its notebook."),
}
_STOP_IF_BLANK = """{why}
missing = []
for function in [
{functions}
]:
    if "NotImplementedError" in function.__code__.co_names:
        missing.append(function.__name__)
if missing:
    names = ", ".join(missing)
    raise SystemExit(f"{message}")"""


class Part(NamedTuple):
    heading: str
    source: str
    is_for_reading: bool = True  # or else only for looking something up


class ProgramText(NamedTuple):
    parts: list[Part]
    answers: list[Answer]

    @property
    def text(self) -> str:
        top, *others = self.parts
        text = "\n\n\n".join([top.source, *(f"# ===== {part.heading} =====\n\n{part.source}" for part in others)])
        return f"{text}\n\n{last_line_for(text)}\n"


def program_text(
    exercises: Sequence[Exercise], saved: SavedAnswers, title: str, colors: Mapping[int, str], with_solutions: bool
) -> ProgramText:
    main_loop = _main_loop()
    reserved = _OTHER_NAMES | {use.name for use in uses_in(ast.parse(main_loop)) if use.is_store}
    answers, imports = answers_for(exercises, saved, reserved, _IMPORTS)
    lessons = {
        number: "\n\n\n".join(_shown(each, with_solutions) for each in answers if each.exercise.lesson == number)
        for number in _HEADINGS
    }
    canvas, for_canvas = canvas_for(lessons[LESSON_OF["draw_cell"]])
    constants = [_constants(title, colors), given("records")]
    if any(answer.conversion for answer in answers):
        constants.append(given("converted"))
    if blank := [answer.exercise.name for answer in answers if answer.status != "yours" and not with_solutions]:
        main_loop = f"{_stop_if_blank(blank)}\n\n{main_loop}"
    parts = [
        Part(_("Imports"), _top([*imports, *for_canvas], "\n".join(lessons.values())), is_for_reading=False),
        Part(_("Constants"), "\n\n\n".join(constants), is_for_reading=False),
        *(Part(_(_HEADINGS[number]), source) for number, source in lessons.items()),
        Part(_("The canvas"), canvas, is_for_reading=False),
        Part(_("The main loop"), main_loop),
    ]
    return ProgramText(parts, answers)


def _main_loop() -> str:
    return given(
        "main_loop",
        scores=_("Score: {score}\nCleared rows: {lines}").format(score="{state.score}", lines="{state.lines}"),
        game_over=_("GAME OVER\nPress Enter to play again."),
        keys=_("The arrow keys move and turn the piece. Space drops it."),
        next_piece=_("Next piece"),
        # Translators: A font that Windows has for this language. Where it is missing, Tk takes the system's own.
        font=pgettext("the font in the window of tetris.py", "Arial"),
    )


def _stop_if_blank(names: Sequence[str]) -> str:
    return _STOP_IF_BLANK.format(
        why=comment(_("The game cannot start while one of these functions is still blank.")),
        functions="\n".join(f"    {name}," for name in names),
        message=in_quotes(_("The game cannot start until you write these functions: {names}.")),
    )


def _top(imports: Sequence[str], code: str) -> str:
    """An annotation may name a type that the program does not have, so then Python is told not to run them."""
    nodes = ast.walk(ast.parse(code))
    is_annotated = any(getattr(node, "annotation", None) or getattr(node, "returns", None) for node in nodes)
    future = ["from __future__ import annotations"] if is_annotated else []
    in_order = sorted(set(imports), key=lambda line: (line.startswith("from "), line))
    about = _("My Tetris program. It needs Python and NumPy. To play, open it in IDLE or Thonny, and press F5.")
    # If a notebook could import the course's answers from here, they would pass its checks.
    refusal = in_quotes(_("This file is a whole program, so run it instead of importing it."))
    no_import = f'if __name__ != "__main__":\n    raise ImportError("{refusal}")'
    return "\n\n".join([f'{TAG}\n"""{in_quotes(about)}"""', *future, no_import, "\n".join(in_order)])


def _shown(answer: Answer, with_solutions: bool) -> str:
    exercise = answer.exercise
    if answer.status == "yours":
        return "\n\n\n".join(filter(None, [answer.source, answer.conversion]))
    if with_solutions:
        why, source = _COURSES[answer.status], exercise.solution
    else:
        why = _BLANK[answer.status]
        source = f'{exercise.header}\n    """{exercise.model.__doc__}"""\n    raise NotImplementedError'
    return "\n".join([comment(_(why).format(name=exercise.name)), in_language(source)])


def _constants(title: str, colors: Mapping[int, str]) -> str:
    values = own_constants()
    simple = [f"{name} = {values[name]!r}" for name in ("WIDTH", "HEIGHT", "SQUARE_SIZE", "EMPTY", "REGION_COLOR")]
    in_hex = {shape: "#" + bytes(rgba(color)[:3]).hex() for shape, color in {**values["COLORS"], **colors}.items()}
    return "\n".join(
        [
            f"TITLE = {title!r}",
            *simple,
            "COLORS = {",
            *(f"    {shape!r}: {color!r},  # {letter(shape)}" for shape, color in in_hex.items()),
            "}",
            *_shapes(values["SHAPES"]),
        ]
    )


def _shapes(shapes: Mapping[int, Sequence[object]]) -> Iterator[str]:
    yield comment(_("SHAPES[shape][direction] is four offsets (dx, dy) from the anchor."))
    yield "SHAPES = {"
    for shape, directions in shapes.items():
        yield f"    {shape}: (  # {letter(shape)}"
        yield from (f"        {offsets}," for offsets in directions)
        yield "    ),"
    yield "}"
