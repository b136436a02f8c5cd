"""Makes a student's tetris.py, and runs it with no window."""

import sys
from pathlib import Path
from unittest.mock import MagicMock, patch

from hand_ins import notebook
from stored import RIGHT_ANSWERS

from tetris_edu._course import FUNCTIONS, LESSONS
from tetris_edu._exercises import in_lessons
from tetris_edu._take_home.program import my_program

EXERCISES = [exercise for exercise in in_lessons(range(1, 8)) if exercise.name in FUNCTIONS]


def in_style(number):
    """One stored right answer for each exercise. Styles 0 to 2 are all of them."""
    found = {each.name: [answer.source for answer in RIGHT_ANSWERS if answer.name == each.name] for each in EXERCISES}
    return {name: sources[number % len(sources)].strip() for name, sources in found.items()}


def save(lesson, *cells):
    Path(f"{LESSONS[lesson]}.ipynb").write_bytes(notebook(*cells))


def save_answers(answers):
    for lesson in range(1, 8):
        save(lesson, *(answers[each.name] for each in EXERCISES if each.lesson == lesson and each.name in answers))


def written():
    my_program()
    return Path("tetris.py").read_text(encoding="utf-8")


def started(text):
    """The program's variables, once it waits for keys. It cannot import the course."""
    names = {"__name__": "__main__"}
    hidden = {name: None for name in sys.modules if name.startswith("tetris_edu")}
    with patch.dict(sys.modules, hidden | {"tkinter": MagicMock()}):
        exec(compile(text, "tetris.py", "exec", dont_inherit=True), names)
    return names
