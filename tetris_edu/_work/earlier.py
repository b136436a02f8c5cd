"""A student's answers in the saved notebooks of their other lessons."""

from dataclasses import dataclass, field
from pathlib import Path

from tetris_edu._base.course import LESSONS
from tetris_edu._base.markup import code, listed
from tetris_edu._exercises import EXERCISES
from tetris_edu._work.files import Unreadable, code_cells, parse, read_bytes
from tetris_edu._work.reader import Answer, Answers


@dataclass(frozen=True)
class SavedLesson:
    answers: dict[str, Answer] = field(default_factory=dict)
    note: str = ""  # why some or all of them cannot be used, as markup
    blank: str = ""  # the file's name, if no answer is saved in it


def _file_of(lesson: int, folder: Path) -> Path | None:
    """The lesson under its own name, or else the newest file that it may have been renamed to."""
    if (path := folder / f"{LESSONS[lesson]}.ipynb").exists():
        return path
    renamed = {*folder.glob(f"*{LESSONS[lesson]}*.ipynb"), *folder.glob(f"{lesson:02}*.ipynb")}
    return max((path for path in renamed if path.is_file()), key=lambda path: path.stat().st_mtime, default=None)


def read_lesson(lesson: int, folder: Path) -> SavedLesson:
    if not (path := _file_of(lesson, folder)):
        return SavedLesson(note=f"`{LESSONS[lesson]}.ipynb` is not in this folder. If it is in your zip, restore that.")
    try:
        found = Answers(code_cells(parse(read_bytes(path))))
    except Unreadable as problem:
        return SavedLesson(note=f"{code(path.name)} {problem}.")
    answers = {name: found.check(exercise) for name, exercise in EXERCISES.items() if exercise.lesson == lesson}
    tried = {name: answer.result for name, answer in answers.items() if answer.result.status != "unattempted"}
    if not tried:
        return SavedLesson(answers, blank=path.name)
    failing = [f"`{name}`" for name, result in tried.items() if not result.passed]
    return SavedLesson(answers, f"As saved in {code(path.name)}, {listed(failing)} did not pass." if failing else "")


def notes_on(lessons: list[SavedLesson]) -> list[str]:
    notes = [lesson.note for lesson in lessons if lesson.note]
    if blank := [code(lesson.blank) for lesson in lessons if lesson.blank]:
        notes.append(f"No answers are saved in {listed(blank)}. If you wrote some, press Ctrl+S there.")
    return notes
