"""Everything else that a lesson imports: its board, predictions and bug hunts.

Each board takes any of the student's functions, and runs the course's in place of the others and of blank ones.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path

from ipywidgets import Box, Layout, Widget

from tetris_edu._base.board_text import board_from
from tetris_edu._base.course import FUNCTIONS, LESSONS, Function
from tetris_edu._exercises import EXERCISES
from tetris_edu._game.session import Session
from tetris_edu._pictures.painting import new_canvas
from tetris_edu._student_code.running import attempted
from tetris_edu._widgets.boards.bot import BotBoard
from tetris_edu._widgets.boards.collision import CollisionBoard
from tetris_edu._widgets.boards.drawing import DrawingBoard, FlickerBoard
from tetris_edu._widgets.boards.droughts import DroughtBoard
from tetris_edu._widgets.boards.game import GameBoard
from tetris_edu._widgets.boards.kicks import KickBoard
from tetris_edu._widgets.boards.landing import LandingBoard
from tetris_edu._widgets.boards.live import PLACEHOLDER
from tetris_edu._widgets.boards.region import RegionBoard
from tetris_edu._widgets.boards.shapes import ShapesBoard
from tetris_edu._widgets.boards.spawn import SpawnBoard
from tetris_edu._widgets.helping import check, name_of
from tetris_edu._widgets.my_work import MyWork
from tetris_edu._widgets.progress import Progress
from tetris_edu._widgets.showing import bug_hunt, predict, show, start_again
from tetris_edu._widgets.tuning import watch_tuning
from tetris_edu._work.earlier import SavedLesson, notes_on, read_lesson
from tetris_edu.bot import DELLACHERIE

__all__ = [
    "board_from",
    "bot_board",
    "bug_hunt",
    "collision_board",
    "drawing_board",
    "drought_board",
    "flicker_board",
    "kick_board",
    "landing_board",
    "my_game",
    "my_work",
    "new_canvas",
    "predict",
    "progress",
    "region_board",
    "shapes_board",
    "show",
    "side_by_side",
    "spawn_board",
    "start_again",
    "watch_tuning",
]


def region_board(*functions: Function) -> Widget:
    """Point at a cell, click to fill it, and move the origin."""
    return RegionBoard(functions)


def shapes_board(*functions: Function) -> Widget:
    """Choose, turn and move a shape, with its anchor and offsets labelled."""
    return ShapesBoard(functions)


def drawing_board(*functions: Function) -> Widget:
    """Your painting beside the target."""
    return DrawingBoard(functions)


def flicker_board() -> Widget:
    """Erasing and redrawing, beside whole frames, in slow motion."""
    return FlickerBoard()


def collision_board(*functions: Function) -> Widget:
    """Paint obstacles and steer a piece."""
    return CollisionBoard(functions)


def landing_board(*functions: Function) -> Widget:
    """Step through a landing."""
    return LandingBoard(functions)


def spawn_board(*functions: Function) -> Widget:
    """See a new piece fit, or fail to."""
    return SpawnBoard(functions)


def drought_board(*functions: Function) -> Widget:
    """Plot the longest waits for an I, with a die and with a bag."""
    return DroughtBoard(functions)


def kick_board(*functions: Function) -> Widget:
    """See each wall kick tried in turn."""
    return KickBoard(functions)


def bot_board(*functions: Function, weights: Sequence[float] = DELLACHERIE, seed: int | None = None) -> Widget:
    """Watch the bot play, and change its weights."""
    return BotBoard(functions, weights, seed)


class _Boards(Box):  # type: ignore[misc]
    def __repr__(self) -> str:
        return PLACEHOLDER


def side_by_side(*boards: Widget) -> Widget:
    """Boards next to each other, each with its controls under it."""
    for board in boards:
        board.layout.width = "400px"
    return _Boards(boards, layout=Layout(flex_flow="row wrap"))


def _before(lesson: int) -> list[SavedLesson]:
    if lesson not in range(1, len(LESSONS)):
        raise ValueError(f"lesson is this notebook's number, from 1 to {len(LESSONS) - 1}. It is {lesson!r}.")
    return [read_lesson(number, Path.cwd()) for number in range(1, min(lesson, 8))]


def my_game(*functions: Function, lesson: int, rules: str | Iterable[str] = (), seed: int | None = None) -> GameBoard:
    """The game on these functions, and on every passing answer in your saved notebooks from before this lesson."""
    given, earlier = attempted(functions), _before(lesson)
    saved = {}
    for name, answer in (item for notebook in earlier for item in notebook.answers.items()):
        if answer.result.passed and answer.function and name in FUNCTIONS:
            saved[name] = answer.function
            answer.function.__name__ = name  # it may be a lambda
    return GameBoard(list((saved | given).values()), Session(seed, None, rules), notes_on(earlier))


def progress(*functions: Function, lesson: int) -> Progress:
    """Which of these functions pass, and which in your saved notebooks from before this lesson."""
    earlier = _before(lesson)
    statuses = {name: "unattempted" for name, exercise in EXERCISES.items() if 1 <= exercise.lesson <= lesson}
    statuses |= {name: answer.result.status for notebook in earlier for name, answer in notebook.answers.items()}
    statuses |= {name_of(function): check(function).status for function in functions if name_of(function) in statuses}
    return Progress(statuses, notes_on(earlier))


def my_work() -> Widget:
    """Buttons that download your saved notebooks as one zip, and restore such a zip."""
    return MyWork(Path.cwd())
