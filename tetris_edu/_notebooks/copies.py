"""The lessons and their reference pages as they ship, and copies of them for students and teachers."""

import contextlib
import copy
import re
from collections.abc import Mapping
from pathlib import Path

from tetris_edu._course import LESSONS, TASKS
from tetris_edu._exercises import EXERCISES, HUNTS, must_do
from tetris_edu._language import ENGLISH, language, languages, speaking
from tetris_edu._notebooks.boxes import as_file, marked_as_given
from tetris_edu._notebooks.entries import PICTURES, Entry
from tetris_edu._notebooks.files import Notebook, Unreadable, parse, source_of
from tetris_edu._notebooks.handout import handed_out
from tetris_edu._notebooks.statements import statements_in

_PACKAGE = Path(__file__).parent.parent
LESSON_FOLDER = _PACKAGE / "_lessons" if (_PACKAGE / "_lessons").is_dir() else _PACKAGE.parent / "lessons"
PAPER_FOLDER = LESSON_FOLDER / "paper" if (LESSON_FOLDER / "paper").is_dir() else _PACKAGE.parent / "paper"


def in_this_language(folder: Path) -> Path:
    """Lessons and sheets in English are in their folder, and the others in a folder inside it."""
    return folder if language() == ENGLISH else folder / language()


def lesson_files(solved: bool = False) -> dict[str, bytes]:
    """The lessons and the tasks. A task has no solved copy."""
    return {f"{n}.ipynb": _shipped(n, True) if solved and n not in TASKS else _marked(n) for n in handed_out()}


def _marked(name: str) -> bytes:
    """The file as it is, unless it has been edited since tools/solutions.py marked its boxes."""
    notebook = parse(data := _shipped(name))
    exercises = [each for each in EXERCISES.values() if each.lesson is not None and LESSONS[each.lesson] == name]
    marked = marked_as_given(notebook, must_do(exercises))
    return data if marked == notebook else as_file(marked)


def paper_files(keys: bool) -> dict[str, bytes]:
    """The sheets that a teacher prints."""
    names = ["sheets.html", "keys.html"] if keys else ["sheets.html"]
    return {f"paper/{name}": (in_this_language(PAPER_FOLDER) / name).read_bytes() for name in names}


def _shipped(name: str, solved: bool = False) -> bytes:
    folder = in_this_language(LESSON_FOLDER)
    return ((folder / "solutions" if solved else folder) / f"{name}.ipynb").read_bytes()


def blank_notebook(name: str) -> Notebook:
    return parse(_shipped(name))


def blank_lesson(number: int) -> Notebook:
    return blank_notebook(LESSONS[number])


def exercise_in(source: str) -> str | None:
    """The name of the exercise, if this is its blank cell."""
    blanks = (name for statement in statements_in(source) if statement.is_blank for name in statement.functions)
    return next((name for name in blanks if name in EXERCISES), None)


def blank_cell(name: str) -> str:
    """An exercise's cell, or a bug hunt's faulty function, as it was handed out."""
    # Neither is read from the lesson's file: in a checkout, that may be the student's own.
    return HUNTS[name].source if name in HUNTS else EXERCISES[name].blank


def with_answers(notebook: Notebook, answers: Mapping[str, str]) -> Notebook:
    """A copy of a blank lesson, with these sources in place of the exercises of those names."""
    notebook = copy.deepcopy(notebook)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code" and (name := exercise_in(source_of(cell))) and name in answers:
            cell["source"] = answers[name]
    return notebook


def solved(notebook: Notebook) -> Notebook:
    """A copy of a blank lesson with every exercise, prediction and bug hunt answered."""
    notebook = with_answers(notebook, {name: exercise.solution for name, exercise in EXERCISES.items()})
    for cell in notebook["cells"]:
        source = source_of(cell)
        if guess := cell["metadata"].get("tetris_edu", {}).get("guess"):
            source = source.replace("my_guess=...", f"my_guess={guess}")
        if cell["cell_type"] == "code" and (hunt := re.search(r"^bug_hunt\((\w+)", source, re.MULTILINE)):
            source = HUNTS[hunt[1]].solution
        cell["source"] = source
    return notebook


def write_new(folder: Path, files: Mapping[str, bytes]) -> tuple[list[str], list[str]]:
    """Write the files that are not there yet. Gives the names written, and the names kept as they were."""
    written, kept = [], []
    for name, data in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            file = path.open("xb")
        except FileExistsError:
            kept.append(name)
            continue
        try:
            with file:
                file.write(data)
        except BaseException:  # a full disk, or an interrupt: the part that was written would be kept for good
            path.unlink()
            raise
        written.append(name)
    return written, kept


PAGES = ("glossary.md", "syntax-sheet.md")


def reference_files() -> dict[str, bytes]:
    folder = in_this_language(LESSON_FOLDER)
    paths = [*(folder / name for name in PAGES), *sorted(folder.glob(f"{PICTURES}/*.png"))]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def is_reference(entry: Entry) -> bool:
    """A page in which a student has written is theirs."""
    with contextlib.suppress(Unreadable):
        return entry.name in PAGES and is_as_it_ships(entry.name, entry.read())
    return False


def is_as_it_ships(name: str, data: bytes) -> bool:
    """Of a reference page or its picture, in any language."""
    for code in languages():
        with speaking(code), contextlib.suppress(OSError):  # the site's Python has no copy of the pages
            if data == (in_this_language(LESSON_FOLDER) / name).read_bytes():
                return True
    return False
