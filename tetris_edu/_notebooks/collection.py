"""The one reader of a student's files, for the grader, their own game and a restore alike."""

import re
from collections import deque
from collections.abc import Callable, Iterable
from typing import NamedTuple

from tetris_edu._course import LESSONS
from tetris_edu._exercises import EXERCISES
from tetris_edu._language import N_
from tetris_edu._notebooks import format_1, manifest
from tetris_edu._notebooks.entries import MOST_ZIP_BYTES, Entry
from tetris_edu._notebooks.exercise_file import is_teachers
from tetris_edu._notebooks.files import (
    MOST_BYTES,
    MOST_CODE,
    Cell,
    Notebook,
    Unreadable,
    cells_of,
    cells_of_script,
    code_cells,
    orders_of,
    parse,
    python_of,
    task_of,
)
from tetris_edu._notebooks.program_file import is_program
from tetris_edu._notebooks.record import Record, progress_in
from tetris_edu._notebooks.statements import may_define, may_set

MOST_FILES = 2000
MOST_BYTES_IN_ALL = 200 * 2**20
_MAYBE_NOTEBOOK = re.compile(r"[^.]*|.*\.(json|txt)", re.I)  # as a browser or a mail program renames one
_OTHER_ARCHIVE = re.compile(r".*\.(rar|7z|tar|tgz|gz)", re.I)
_EXPORT = re.compile(r".*\.(pdf|html?|docx?|py\.txt)", re.I)
_COPY_NUMBER = re.compile(r"(?:\((\d\d?)\)|-(\d\d?))(?=\.ipynb|\.zip)", re.I)


class Problem(NamedTuple):
    path: str
    reason: Unreadable

    def told(self, as_shown: Callable[[str], str] = str) -> str:
        """As a sentence, in which the path is shown so."""
        return self.reason.about(as_shown(self.path))


class Found(NamedTuple):
    """One notebook, or one .py file."""

    entry: Entry
    orders: list[list[str]]  # its code
    names: set[str]  # which it seems to define. A task has none.
    saved: float
    newness: tuple[int, int, float, str]
    task: str  # which it is a copy of, if any
    cells: list[Cell]  # with those of text
    progress: dict[str, Record]  # by exercise

    def rank(self, lesson: int | None) -> tuple[object, ...]:
        """A .py file, a scratch notebook or a later lesson comes after the answer's own lesson."""
        names = {name for name, exercise in EXERCISES.items() if exercise.lesson == lesson}
        file_name = self.entry.name.lower()
        is_named_so = lesson is not None and LESSONS[lesson] in file_name
        is_the_lesson = is_named_so or 2 * len(names & self.names) > len(names)
        return (not file_name.endswith(".py"), is_the_lesson, f"({format_1.OLDER_COPY}" not in file_name, self.newness)


def _check_length(cells: list[str]) -> None:
    if sum(map(len, cells)) > MOST_CODE:
        raise Unreadable(N_("{file} has more than {most:,} characters of code."), most=MOST_CODE)


class Collection:
    """The notebooks in some files, folders and zips. A file that cannot be read costs only itself."""

    def __init__(
        self,
        entries: Iterable[Entry],
        wanted: Callable[[Entry], bool] = lambda entry: True,
        upload_number: Callable[[Entry], int] = lambda entry: 0,
    ) -> None:
        self.notebooks: dict[str, Found] = {}  # by path
        self.scripts: dict[str, Found] = {}  # likewise, the .py files that seem to hold an answer
        self.helpers: dict[str, str] = {}  # the text of every .py file
        self.problems: list[Problem] = []
        self.unread: list[Entry] = []  # which may hold work
        self.files: list[Entry] = []  # of every kind, whether or not they can be read
        self.manifests: list[manifest.Manifest] = []
        self._wanted, self._files_left, self._bytes_left = wanted, MOST_FILES, MOST_BYTES_IN_ALL
        waiting = deque((entry, upload_number(entry), manifest.Manifest([])) for entry in entries)
        while waiting:  # the shallowest first, so that a limit falls on what is buried
            entry, upload, facts = waiting.popleft()
            try:
                if entry.opens:
                    children = self._open(entry)
                    if own := manifest.Manifest(children):
                        self.manifests.append(facts := own)
                    waiting += [(child, upload, facts) for child in children if child.name != manifest.NAME]
                else:
                    self.files.append(entry)
                    self._read(entry, upload, facts.saved(entry))
            except Unreadable as error:
                self.problems.append(Problem(entry.path, error.with_traceback(None)))
                self.unread.append(entry)

    @property
    def with_code(self) -> dict[str, Found]:
        return self.notebooks | self.scripts

    @property
    def code(self) -> dict[str, list[list[str]]]:
        """Of each file that may answer an exercise."""
        return {path: found.orders for path, found in self.with_code.items() if not found.task}

    def records_of(self, exercise: str) -> list[Record]:
        return [found.progress[exercise] for found in self.notebooks.values() if exercise in found.progress]

    def latest_first(self, lesson: int | None) -> list[str]:
        """The paths of those files. This order picks what is shown, and never decides a mark."""
        files = self.with_code
        return sorted(self.code, key=lambda path: files[path].rank(lesson), reverse=True)

    def _spend(self, entry: Entry, most: int) -> None:
        if entry.size > most:
            raise Unreadable(N_("{file} is larger than {most} MB."), most=most // 2**20)
        if entry.size > self._bytes_left:
            raise Unreadable(N_("{file} takes this work past {most} MB."), most=MOST_BYTES_IN_ALL // 2**20)
        self._bytes_left -= entry.size

    def _open(self, entry: Entry) -> list[Entry]:
        if entry.zips:
            self._spend(entry, MOST_ZIP_BYTES)
        children = list(filter(self._wanted, entry.children()))
        if len(children) > self._files_left:
            raise Unreadable(N_("{file} takes this work past {most:,} files."), most=MOST_FILES)
        self._files_left -= len(children)
        if any(child.name.removesuffix(".ipynb") in LESSONS for child in children):  # the course's lessons folder
            for child in [child for child in children if child.is_folder and child.name == "solutions"]:
                self.problems.append(
                    Problem(
                        child.path, Unreadable(N_("{file} is taken to be the course's solved lessons, and left out."))
                    )
                )
                children.remove(child)
        return children

    def _read(self, entry: Entry, upload: int, saved: float | None) -> None:
        """Take in a file, if it is a notebook or Python."""
        named_so = ".ipynb" in entry.name.lower()
        if entry.refused:
            raise entry.refused
        if _OTHER_ARCHIVE.fullmatch(entry.name):
            raise Unreadable(N_("{file} is not a zip: unpack it yourself."))
        if _EXPORT.fullmatch(entry.name):
            raise Unreadable(N_("{file} is not a notebook: only .ipynb and .py files are marked."))
        if entry.name.lower().endswith(".py"):
            self._spend(entry, MOST_BYTES)
            _check_length([text := python_of(entry.read())])
            if is_program(text):  # it stays, empty, so that an import finds this and not the file itself
                text = ""
            self.helpers[entry.path] = text
            if may_define(text) & EXERCISES.keys() and not is_teachers(entry.path, text):
                self._keep(entry, [cells_of_script(text)], upload, saved, self.scripts)
            return
        if not named_so and not _MAYBE_NOTEBOOK.fullmatch(entry.name):
            return
        try:
            self._spend(entry, MOST_BYTES)
            notebook = parse(entry.read())
        except Unreadable:
            if named_so:
                raise
            return
        _check_length(code_cells(notebook))
        self._keep(entry, orders_of(notebook), upload, saved, self.notebooks, notebook)

    def _keep(
        self,
        entry: Entry,
        orders: list[list[str]],
        upload: int,
        saved: float | None,
        kept: dict[str, Found],
        notebook: Notebook | None = None,
    ) -> None:
        orders = [[cell for cell in cells if not is_program(cell)] for cells in orders]
        # Copying files about changes their dates, so only the time that our own zip records beats a copy's number.
        copy = 0 if saved else sum(int(a or b) for a, b in _COPY_NUMBER.findall(entry.path))
        path = entry.path
        while path in kept:  # a zip can hold two files of one name
            path += " (again)"
        task, cells = (task_of(notebook), cells_of(notebook)) if notebook else ("", list(map(Cell, orders[0])))
        names, time = {name for cell in orders[-1] for name in may_set(cell) if not task}, saved or entry.time
        progress = progress_in(notebook) if notebook and not task else {}
        kept[path] = Found(entry, orders, names, time, (upload, copy, time, path), task, cells, progress)
