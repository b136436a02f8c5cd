"""Shows a student's whole program, and writes it beside their notebook."""

from itertools import count
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython

from tetris_edu._backup.folder import Folder
from tetris_edu._course import FUNCTIONS, TASKS_FOLLOW
from tetris_edu._exercises import in_lessons
from tetris_edu._language import _
from tetris_edu._notebooks.handout import solutions_offered
from tetris_edu._notebooks.looks import their_look
from tetris_edu._notebooks.program_file import NAME, is_as_written, is_program
from tetris_edu._notebooks.quietly import is_quiet
from tetris_edu._notebooks.saved import SavedAnswers
from tetris_edu._platform import in_live_notebook
from tetris_edu._take_home.desktop.card import card
from tetris_edu._take_home.desktop.text import program_text
from tetris_edu._text.markup import Note, code
from tetris_edu._widgets.after_cells import boxes_run


def my_program() -> Note:
    """Show your whole program, and write it as tetris.py. A tetris.py that you have changed is kept."""
    if is_quiet():
        return Note("", "")
    folder, with_solutions = Path.cwd(), solutions_offered()
    shell: Any = get_ipython()
    exercises = [each for each in in_lessons(range(1, TASKS_FOLLOW + 1)) if each.name in FUNCTIONS]
    saved = SavedAnswers(folder, exercises, running=boxes_run(shell) if shell else [])
    look = their_look(folder)
    program = program_text(exercises, saved, look.title or _("Tetris"), look.colors, with_solutions)
    file, where = _write(folder, program.text)
    return card(program, file, where, saved.notes(TASKS_FOLLOW), with_solutions)


def _write(folder: Path, text: str) -> tuple[str, str]:
    """The file's name if there is one, and a sentence that says what was done."""
    if _is_in_the_repository(folder) and not in_live_notebook():
        return "", _("No file was written, because this folder is the course's own copy of the lessons.")
    try:
        names = (NAME if number == 1 else NAME.replace(".", f"_{number}.") for number in count(1))
        name = next(name for name in names if _is_free(folder / name))
        Folder(folder).write(name, text.encode())
    except OSError:
        return "", _("The file could not be written in this folder.")
    if name == NAME:
        sentence = _("It is in the file {file}, beside this notebook.")
    elif is_program(_text_in(folder / NAME)):
        sentence = _("You have changed {kept}, so that file was kept, and this program is in {file}.")
    else:
        sentence = _("You already have another {kept}, so that file was kept, and this program is in {file}.")
    return name, sentence.format(file=code(name), kept=code(NAME))


def _is_free(path: Path) -> bool:
    return not path.is_symlink() and (not path.exists() or is_as_written(_text_in(path)))


def _text_in(path: Path) -> str:
    try:
        return path.read_bytes().decode("utf-8-sig", errors="replace") if path.is_file() else ""
    except OSError:
        return ""


def _is_in_the_repository(folder: Path) -> bool:
    """The tests run the lessons there."""
    lessons = folder.parent if folder.name == "solutions" else folder
    return lessons.name == "lessons" and (lessons.parent / "course.py").is_file()
