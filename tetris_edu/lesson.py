"""Everything else that a lesson imports: its live picture, predictions and bug hunts.

Each live picture takes any of the student's functions, and runs the course's instead of the others and of blank ones.
"""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from ipywidgets import Widget

from tetris_edu._checking.exercise import Exercise
from tetris_edu._checking.judge import judge
from tetris_edu._course import FUNCTIONS, LESSONS, Function
from tetris_edu._exercises import EXERCISES, in_lessons
from tetris_edu._exercises.teachers import exercise
from tetris_edu._game.rules import chosen_rules
from tetris_edu._game.session import Session
from tetris_edu._game.so_far.abilities import LAST_LESSON, up_to
from tetris_edu._language import _, use
from tetris_edu._notebooks import looks
from tetris_edu._notebooks.saved import SavedAnswers, saved_statuses
from tetris_edu._pictures.painting import new_canvas
from tetris_edu._pictures.scene import show
from tetris_edu._running.answers import attempted
from tetris_edu._take_home.button import custom_game
from tetris_edu._take_home.program import my_program
from tetris_edu._text.boards import board_from
from tetris_edu._text.markup import Note
from tetris_edu._widgets.boards.bot import BotBoard
from tetris_edu._widgets.boards.collision import CollisionBoard
from tetris_edu._widgets.boards.drawing import DrawingBoard, FlickerBoard
from tetris_edu._widgets.boards.droughts import DroughtBoard
from tetris_edu._widgets.boards.game import GameBoard
from tetris_edu._widgets.boards.kicks import KickBoard
from tetris_edu._widgets.boards.landing import LandingBoard
from tetris_edu._widgets.boards.region import RegionBoard
from tetris_edu._widgets.boards.shapes import ShapesBoard
from tetris_edu._widgets.boards.so_far import SoFarBoard
from tetris_edu._widgets.boards.spawn import SpawnBoard
from tetris_edu._widgets.checks import bug_hunt, name_of, predict, puzzle
from tetris_edu._widgets.copying import copy_of, start_again
from tetris_edu._widgets.my_work.panel import MyWork
from tetris_edu._widgets.progress import Progress
from tetris_edu._widgets.stage import BoardWidget, SideBySide
from tetris_edu._widgets.stepper.step_through import step_through
from tetris_edu._widgets.tuning import watch_tuning
from tetris_edu.bot import DELLACHERIE

__all__ = [
    "board_from",
    "bot_board",
    "bug_hunt",
    "collision_board",
    "copy_of",
    "drawing_board",
    "drought_board",
    "exercise",
    "flicker_board",
    "game_so_far",
    "kick_board",
    "landing_board",
    "make_game",
    "my_game",
    "my_program",
    "my_work",
    "new_canvas",
    "predict",
    "progress",
    "puzzle",
    "region_board",
    "shapes_board",
    "show",
    "side_by_side",
    "spawn_board",
    "start_again",
    "step_through",
    "watch_tuning",
]


def region_board(*functions: Function) -> BoardWidget:
    """Point at a cell, click to fill it, and move the origin."""
    return BoardWidget(RegionBoard(functions))


def shapes_board(*functions: Function) -> BoardWidget:
    """Choose, turn and move a shape, with its anchor and offsets labelled."""
    return BoardWidget(ShapesBoard(functions))


def drawing_board(*functions: Function) -> BoardWidget:
    """Your painting beside the target."""
    return BoardWidget(DrawingBoard(functions))


def flicker_board() -> BoardWidget:
    """Erasing and redrawing, beside whole frames, in slow motion."""
    return BoardWidget(FlickerBoard())


def collision_board(*functions: Function) -> BoardWidget:
    """Fill cells and move a piece."""
    return BoardWidget(CollisionBoard(functions))


def landing_board(*functions: Function) -> BoardWidget:
    """Step through a landing."""
    return BoardWidget(LandingBoard(functions))


def spawn_board(*functions: Function) -> BoardWidget:
    """See a new piece fit, or fail to."""
    return BoardWidget(SpawnBoard(functions))


def drought_board(*functions: Function) -> BoardWidget:
    """Plot the longest waits for an I, with random shapes and with a bag."""
    return BoardWidget(DroughtBoard(functions))


def kick_board(*functions: Function) -> BoardWidget:
    """See each wall kick tried in turn."""
    return BoardWidget(KickBoard(functions))


def bot_board(*functions: Function, weights: Sequence[float] = DELLACHERIE, seed: int | None = None) -> BoardWidget:
    """Watch the bot play, and change its weights."""
    return BoardWidget(BotBoard(functions, weights, seed))


def side_by_side(*boards: Widget) -> Widget:
    """Live pictures next to each other, each with its controls under it."""
    return SideBySide(boards)


def _not_this_notebooks(lesson: object, first: int) -> ValueError:
    text = _("lesson is this notebook's number, from {first} to {last}. It is {lesson!r}.")
    return ValueError(text.format(first=first, last=len(LESSONS) - 1, lesson=lesson))


def _up_to(lesson: int) -> list[Exercise]:
    if lesson not in range(1, len(LESSONS)):
        raise _not_this_notebooks(lesson, first=1)
    return in_lessons(range(1, lesson + 1))


def my_game(*functions: Function, lesson: int, rules: str | Iterable[str] = (), seed: int | None = None) -> BoardWidget:
    """The game on these functions, and on every passing answer in your saved notebooks from before this lesson."""
    given, asked_for = attempted(functions), set(map(name_of, functions))
    exercises = [e for e in _up_to(lesson) if e.name in FUNCTIONS and (e.lesson != lesson or e.name in asked_for)]
    saved = SavedAnswers(Path.cwd(), [exercise for exercise in exercises if exercise.name not in given])
    session = Session(seed, None, chosen_rules(rules))
    return BoardWidget(
        GameBoard(list((saved.passing | given).values()), session, saved.notes(lesson), passed=saved.passing)
    )


def game_so_far(*functions: Function, lesson: int, seed: int | None = None) -> BoardWidget:
    """A game that can do only what has been built up to this lesson, by these functions and your saved answers.

    With no functions, the course's stand in for any of this lesson's that are missing, as for earlier lessons.
    """
    if not isinstance(lesson, int) or lesson not in range(LAST_LESSON + 1):
        text = _("lesson is a lesson's number, from 0 to {last}. It is {lesson!r}.")
        raise ValueError(text.format(last=LAST_LESSON, lesson=lesson))
    given, finished = attempted(functions), lesson - 1 if functions else lesson
    saved = SavedAnswers(Path.cwd(), [EXERCISES[name] for name in up_to(lesson) if name not in given])
    look, faults = looks.look_and_notes(Path.cwd(), saved.work) if lesson >= looks.LESSON else (looks.Look("", {}), [])
    return BoardWidget(SoFarBoard(given, saved, lesson, finished, look, faults, seed))


def make_game(
    *,
    title: str = "My game",
    colors: Mapping[int, str] | None = None,
    background: str | None = None,
    paint: Function | None = None,
    points: Function | None = None,
    seconds: Function | None = None,
    shapes: Mapping[int, str] | None = None,
    seed: int | None = None,
) -> Widget | Note:
    """Your own game, on your passing answers from lessons 1 to 7, with a button that makes one file of it.

    It starts from your MY_TITLE and MY_COLORS of lesson 3.
    """
    chosen = {"title": title, "colors": colors, "background": background, "shapes": shapes}
    exercises = [exercise for exercise in _up_to(7) if exercise.name in FUNCTIONS]
    return custom_game(chosen | {"paint": paint, "points": points, "seconds": seconds}, seed, exercises)


def progress(*functions: Function, lesson: int) -> Progress:
    """Which exercises pass, up to this lesson. As in `my_game`, these functions count before those that are saved."""
    exercises = _up_to(lesson)
    statuses, notes = saved_statuses(Path.cwd(), exercises, lesson)
    for function in functions:
        if (name := name_of(function)) in statuses:
            if (status := judge(EXERCISES[name], function).status) != "unattempted":
                statuses[name] = status
    return Progress(statuses, notes)


def my_work(lesson: int | None = None, language: str | None = None) -> Widget:
    """Show the work panel. With a lesson's number, each of its exercises is also checked when its box is run.

    With a language, such as "zh", the course speaks it from here on.
    """
    if language is not None:
        use(language)
    if lesson is not None and lesson not in range(len(LESSONS)):
        raise _not_this_notebooks(lesson, first=0)
    return MyWork(lesson)
