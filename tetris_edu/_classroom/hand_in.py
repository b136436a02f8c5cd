"""Reads one student's notebooks, and puts their attempts in order."""

import re
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from tetris_edu._base.course import LESSONS
from tetris_edu._base.markup import shorten
from tetris_edu._checking.exercise import Exercise
from tetris_edu._classroom import manifest
from tetris_edu._classroom.entries import MOST_ZIP_BYTES, Entry
from tetris_edu._classroom.records import Job, Problem
from tetris_edu._classroom.roster import Student, in_order, upload_number
from tetris_edu._exercises import EXERCISES
from tetris_edu._work.files import MOST_BYTES, Unreadable, code_cells, parse
from tetris_edu._work.statements import may_define

MOST_FILES = 2000
MOST_BYTES_IN_ALL = 200 * 2**20
MOST_CODE = 500_000  # characters in one notebook
_MAYBE_NOTEBOOK = re.compile(r"[^.]*|.*\.(json|txt)", re.I)  # as a browser or a mail program renames one
_OTHER_ARCHIVE = re.compile(r".*\.(rar|7z|tar|tgz|gz)", re.I)
_EXPORT = re.compile(r".*\.(py|pdf|html?|docx?)", re.I)
_COPY_NUMBER = re.compile(r"(?:\((\d\d?)\)|-(\d\d?))(?=\.ipynb|\.zip)", re.I)


class _Notebook(NamedTuple):
    path: str
    cells: list[str]
    functions: set[str]
    newness: tuple[int, int, float, list[str]]

    def rank(self, lesson: int) -> tuple[object, ...]:
        """An experiment in a scratch notebook, or in a later lesson, does not displace the answer in its lesson."""
        names = {name for name, exercise in EXERCISES.items() if exercise.lesson == lesson}
        file_name = self.path.rpartition("/")[2].lower()
        is_the_lesson = LESSONS[lesson] in file_name or 2 * len(names & self.functions) > len(names)
        return (is_the_lesson, "(older copy" not in file_name, self.newness)


class HandIn:
    """Everything that one student handed in. A file that cannot be read costs only itself."""

    def __init__(self, student: Student) -> None:
        self.student = student.name
        self.problems: list[Problem] = []
        self._notebooks: dict[str, _Notebook] = {}
        self._files_left, self._bytes_left = MOST_FILES, MOST_BYTES_IN_ALL
        passed_over = []
        waiting = deque((entry, upload_number(entry), manifest.Manifest([])) for entry in student.entries)
        while waiting:  # the shallowest first, so that a limit falls on what is buried
            entry, upload, facts = waiting.popleft()
            try:
                if entry.opens:
                    children = self._open(entry)
                    facts = manifest.Manifest(children)
                    waiting += [(child, upload, facts) for child in children if child.name != manifest.NAME]
                elif not self._read(entry, upload, facts.saved(entry.name)):
                    passed_over.append(entry.name)
            except Unreadable as error:
                self.problems.append(Problem(entry.path, str(error)))
        if not self._notebooks and not self.problems:
            others = f", only {shorten(', '.join(passed_over), 120)}" if passed_over else ""
            self.problems.append(Problem(student.entries[0].path, f"holds no notebook{others}"))
        elif not self.problems and not any(book.functions & EXERCISES.keys() for book in self._notebooks.values()):
            self.problems += [Problem(path, "has none of the course's exercises") for path in self._notebooks]

    def job(self, exercises: Sequence[Exercise]) -> Job:
        candidates = {}
        for exercise in exercises:
            found = [book for book in self._notebooks.values() if exercise.name in book.functions]
            found.sort(key=lambda book: book.rank(exercise.lesson), reverse=True)
            if found:
                candidates[exercise.name] = [book.path for book in found]
        return Job({path: self._notebooks[path].cells for paths in candidates.values() for path in paths}, candidates)

    def _spend(self, entry: Entry, most: int) -> None:
        if entry.size > most:
            raise Unreadable(f"is larger than {most // 2**20} MB")
        if entry.size > self._bytes_left:
            raise Unreadable(f"takes this hand-in past {MOST_BYTES_IN_ALL // 2**20} MB")
        self._bytes_left -= entry.size

    def _open(self, entry: Entry) -> list[Entry]:
        if entry.zips:
            self._spend(entry, MOST_ZIP_BYTES)
        children = entry.children()
        if len(children) > self._files_left:
            raise Unreadable(f"takes this hand-in past {MOST_FILES:,} files")
        self._files_left -= len(children)
        if any(
            child.name.removesuffix(".ipynb") in LESSONS for child in children
        ):  # a copy of the course's whole lessons folder
            for child in [child for child in children if child.is_folder and child.name == "solutions"]:
                self.problems.append(Problem(child.path, "is taken to be the course's solved lessons, and left out"))
                children.remove(child)
        return children

    def _read(self, entry: Entry, upload: int, saved: float | None) -> bool:
        """Take in a file, and say whether it was a notebook."""
        named_so = ".ipynb" in entry.name.lower()
        if entry.refused:
            raise Unreadable(entry.refused)
        if _OTHER_ARCHIVE.fullmatch(entry.name):
            raise Unreadable("is not a zip: unpack it yourself")
        if _EXPORT.fullmatch(entry.name):
            raise Unreadable("is not a notebook: only .ipynb files are marked")
        if not named_so and not _MAYBE_NOTEBOOK.fullmatch(entry.name):
            return False
        try:
            self._spend(entry, MOST_BYTES)
            cells = code_cells(parse(entry.read()))
        except Unreadable:
            if named_so:
                raise
            return False
        if sum(map(len, cells)) > MOST_CODE:
            raise Unreadable(f"has more than {MOST_CODE:,} characters of code")
        # Copying files about changes their dates, so only the time that our own zip records beats a copy's number.
        copy = 0 if saved else sum(int(a or b) for a, b in _COPY_NUMBER.findall(entry.path))
        path = entry.path
        while path in self._notebooks:  # a zip can hold two files of one name
            path += " (again)"
        functions = {name for cell in cells for name in may_define(cell)}
        self._notebooks[path] = _Notebook(path, cells, functions, (upload, copy, saved or entry.time, in_order(path)))
        return True
