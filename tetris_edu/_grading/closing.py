"""Finds a student's closing task among their files, and what they wrote in it. Nothing is run here."""

import functools
import re
from typing import NamedTuple

from tetris_edu._backup import work_file
from tetris_edu._course import CLOSING_TASK, LANDING, LESSONS, RISE
from tetris_edu._grading.jobs import Mark
from tetris_edu._language import languages, speaking
from tetris_edu._notebooks import format_1
from tetris_edu._notebooks.boxes import was_released
from tetris_edu._notebooks.collection import Collection, Found
from tetris_edu._notebooks.copies import blank_notebook
from tetris_edu._notebooks.files import Cell, answer_in, cells_of
from tetris_edu._notebooks.handout import task_named
from tetris_edu._notebooks.statements import may_define
from tetris_edu._text.markup import shorten

_MOST_COPIES, _MOST_SHOWN = 10, 6000  # that are tried, and characters of each box
_DEFINITIONS = (f"def {RISE}(", f"def {LANDING}(")  # code, even if Esc and then M or R has made it text
_SETS_UP = re.compile(r"(#.*|(from|import) .*|my_work\((language=.[\w-]+.)?\))?")


class TaskBox(NamedTuple):
    """A cell that the student wrote in."""

    part: str  # of the starter notebook. It is empty in one that they made themselves.
    text: str
    cell: int | None = None  # counting the code cells from 0. None for text.
    kind: str = ""  # of a written answer


class Task(NamedTuple):
    path: str
    boxes: list[TaskBox]
    code: list[list[str]]  # all its code cells: those before their own change, and the rest

    @property
    def digest(self) -> str:
        """It changes when what they wrote does."""
        return work_file.digest(ascii([box.text for box in self.boxes]))

    def may_show_own_change(self, trials: list[Mark]) -> bool:
        """Could a difference be what the student meant? Only if a change of their own may be in what was tried."""
        if all(mark.status != "wrong" for mark in trials):
            return False
        if not any(box.part for box in self.boxes):  # made by hand, so a change can be anywhere after the rule
            return trials[-1].points is not None
        change = [box for box in self.boxes if box.part == "change"]
        is_only_described = bool(change) and all(box.cell is None for box in change)
        return is_only_described or any(all(mark.source not in cell for cell in self.code[0]) for mark in trials)


@functools.cache
def _starter() -> list[Cell]:
    """Its cells in every language, since a student's need not be the teacher's."""
    cells = []
    for code in languages():
        with speaking(code):
            cells += cells_of(blank_notebook(CLOSING_TASK))
    return cells


@functools.cache
def _lessons_ids() -> set[str]:
    return {cell.id for name in LESSONS for cell in cells_of(blank_notebook(name))}


def copies_in(work: Collection) -> list[Task]:
    """Those with work in most boxes come first, and then the latest."""
    files = work.with_code
    tasks = [task for path, found in files.items() if _is_the_task(found) and (task := _read(path, found)).boxes]
    return sorted(tasks, key=lambda task: (len(task.boxes), files[task.path].newness), reverse=True)[:_MOST_COPIES]


def _is_the_task(found: Found) -> bool:
    """One that was made by hand has no metadata, and may have any name."""
    if found.task:
        return found.task == CLOSING_TASK
    return task_named(found.entry.name) == CLOSING_TASK or any(RISE in may_define(cell) for cell in found.orders[-1])


def _read(path: str, found: Found) -> Task:
    boxes: list[TaskBox] = []
    first: list[str] = []
    own_change: list[str] = []
    part = ""
    for cell in found.cells:
        part = cell.part or part
        is_code = cell.is_code or (not cell.writing and cell.source.startswith(_DEFINITIONS))
        is_about_it = RISE in cell.source or LANDING in cell.source
        text = _own_text(cell, is_starter=bool(found.task))
        if text and (part != "practice" or is_about_it):
            number = len(first) + len(own_change) if is_code else None
            boxes.append(TaskBox(part, shorten(text, _MOST_SHOWN), number, cell.writing))
        if is_code:
            is_unwritten = not text and RISE in may_define(cell.source)
            (own_change if own_change or part == "change" else first).append("" if is_unwritten else cell.source)
    return Task(path, boxes, [first, own_change])


def _own_text(cell: Cell, is_starter: bool) -> str:
    """Nothing, for a cell that only imports, or is as the starter has it, or belongs to a lesson that they copied."""
    text = cell.source.strip("\n").rstrip()
    lines, given = text.splitlines(), _starter()
    only_imports = cell.is_code and "import " in text and all(_SETS_UP.fullmatch(line.strip()) for line in lines)
    is_a_lessons = (
        not is_starter and RISE not in text and (cell.id in _lessons_ids() or format_1.CELL_ID.fullmatch(cell.id))
    )
    if only_imports or is_a_lessons or was_released(text) or any(own.source == text for own in given):
        return ""
    if cell.writing:
        return answer_in(text, [own.source for own in given if own.writing])
    prose = {line for own in given if own.id == cell.id and not own.is_code for line in own.source.splitlines()}
    return "\n".join(line for line in lines if line not in prose)
