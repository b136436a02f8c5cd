"""What a teacher chose to hand out: which lessons, and whether with solutions."""

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from tetris_edu._course import LESSONS, TASKS, TASKS_FOLLOW

# In the lessons' folder or one above it. JupyterLab hides it, and no zip carries it. The site has it in the package.
NO_SOLUTIONS = ".tetris-edu-no-solutions"
NO_SOLUTIONS_TEXT = b"While this file is here, the course shows no solutions in this folder.\n"


def solutions_offered() -> bool:
    folders = [Path(__file__).parent.parent, Path.cwd(), *Path.cwd().parents]
    return not any(os.path.exists(folder / NO_SOLUTIONS) for folder in folders)


def handed_out(lessons: Iterable[int] = range(len(LESSONS))) -> list[str]:
    """The names of these lessons and of the tasks that go with them, in order."""
    return [name for number in lessons for name in (LESSONS[number], *(TASKS if number == TASKS_FOLLOW else ()))]


def task_named(path: str) -> str:
    """The task that a file is named after. A platform may put an assignment's title before a lesson's name."""
    name = path.rpartition("/")[2].lower()
    return "" if any(lesson in name for lesson in LESSONS) else next((task for task in TASKS if task in name), "")


def chosen_lessons(words: Sequence[str] | None) -> list[int]:
    """The numbers in "--lessons 1-3,5", or all of them. A ValueError says what is wrong."""
    known = range(len(LESSONS))
    if words is None:
        return list(known)
    chosen: set[int] = set()
    for part in " ".join(words).replace(",", " ").split() or [""]:
        match = re.fullmatch(r"(\d\d?)(?:-(\d\d?)|_\w+(?:\.ipynb)?)?", part)
        numbers = set(range(int(match[1]), int(match[2] or match[1]) + 1)) if match else set()
        if not numbers or not numbers <= set(known):
            raise ValueError(f"--lessons takes numbers from {known[0]} to {known[-1]}, as in 1-3,5, and got {part!r}.")
        chosen |= numbers
    return sorted(chosen)
