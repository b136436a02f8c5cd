"""A teacher's own notebooks and file of exercises, to hand out with the lessons. They are tried first."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tetris_edu._checking.exercise import Exercise
from tetris_edu._exercises.teachers import BadExercise
from tetris_edu._notebooks import exercise_file
from tetris_edu._notebooks.boxes import as_file, marked_as_given, with_notes
from tetris_edu._notebooks.copies import blank_lesson
from tetris_edu._notebooks.files import MOST_BYTES, Notebook, Refused, Unreadable, code_cells, orders_of, parse
from tetris_edu._notebooks.handout import handed_out
from tetris_edu._notebooks.helpers import hides_a_library
from tetris_edu._notebooks.reader import Reader
from tetris_edu._notebooks.statements import may_define

_NAME = re.compile(r"[\w-]+\.ipynb|[^\W\d]\w*\.py", re.ASCII)  # which a link, or an import, can hold as it is


class Addition(NamedTuple):
    name: str
    data: bytes
    notebook: Notebook | None = None  # None for the file of exercises
    exercises: Sequence[str] = ()  # the teacher's, in that notebook


def read_additions(paths: Sequence[Path]) -> list[Addition]:
    """Raises Refused."""
    taken = {f"{name}.ipynb" for name in handed_out()}
    files: dict[str, bytes] = {}
    for path in paths:
        if path.name.lower() in taken or hides_a_library(path.name):
            raise Refused(f"{path.name} is the name of a lesson, a Python library or another file. Rename it.")
        files[path.name] = _read(path)
        taken.add(path.name.lower())
    scripts = [name for name in files if name.endswith(".py")]
    if len(scripts) > 1:
        raise Refused(f"--add takes one .py file, and got {' and '.join(scripts)}. Put all your exercises in one.")
    try:
        teachers = exercise_file.use(
            exercise_file.ExerciseFile.from_bytes(scripts[0], files[scripts[0]]) if scripts else None
        )
        return [
            Addition(name, data) if name in scripts else _notebook(name, data, teachers) for name, data in files.items()
        ]
    except BadExercise as error:
        raise Refused(error) from None
    finally:
        exercise_file.use(None)


def warnings_on(added: Sequence[Addition], solutions: bool) -> list[str]:
    scripts = [each.name for each in added if not each.notebook and not solutions]
    return [f"Solutions are off, but a student who opens {name} can read your model answers." for name in scripts]


def _read(path: Path) -> bytes:
    if not _NAME.fullmatch(path.name):
        raise Refused(
            f"--add takes .ipynb files and a .py file, and got {path.name}. A name can have only English letters, "
            "digits and _. A notebook's can have - too, and the .py file's cannot start with a digit."
        )
    try:
        if path.stat().st_size > MOST_BYTES:
            raise Refused(f"{path} is larger than {MOST_BYTES // 2**20} MB.")
        return path.read_bytes()
    except OSError as error:
        raise Refused(f"cannot read {path}: {error.strerror}.") from None


def _never_run(notebook: Notebook) -> Notebook:
    """The teacher's own trial has left its cards, its marks, and the name of a kernel that students may not have."""
    cells = [
        cell | {"outputs": [], "execution_count": None} if cell.get("cell_type") == "code" else cell
        for cell in notebook["cells"]
        if isinstance(cell, dict)
    ]
    return notebook | {"cells": cells, "metadata": with_notes(blank_lesson(0), language=None)["metadata"]}


def _notebook(name: str, data: bytes, teachers: Sequence[Exercise]) -> Addition:
    try:
        notebook = parse(data)
    except Unreadable as error:
        raise Refused(error.about(name)) from None
    reader = Reader(teachers, {name: orders_of(notebook)})
    for exercise in teachers:
        if any(version.passes() for version in reader.versions(exercise)):
            raise Refused(
                f"{name} holds a right answer to {exercise.name}, so every student would get that mark. Put "
                "`raise NotImplementedError` back instead of its lines, and save it."
            )
    defined = {function for cell in code_cells(notebook) for function in may_define(cell)}
    names = [exercise.name for exercise in teachers if exercise.name in defined]
    return Addition(name, as_file(marked_as_given(_never_run(notebook), dict.fromkeys(names, True))), notebook, names)
