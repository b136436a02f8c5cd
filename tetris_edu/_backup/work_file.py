"""One version of one of a student's files, and how much is done in it. Nothing is run here."""

import contextlib
import functools
import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass

from tetris_edu._exercises import EXERCISES
from tetris_edu._notebooks.boxes import boxes_in, digest_of, has_work, notes_of
from tetris_edu._notebooks.files import (
    Notebook,
    Unreadable,
    answer_in,
    cells_of,
    code_cells,
    code_in_text_cells,
    note_in,
    parse,
    source_of,
    task_of,
)
from tetris_edu._notebooks.handout import handed_out
from tetris_edu._notebooks.statements import may_set, statements_in


def digest(data: str | bytes) -> str:
    return hashlib.sha256(data.encode(errors="replace") if isinstance(data, str) else data).hexdigest()[:20]


def _answers_in(cells: Iterable[str]) -> set[str]:
    """The exercises that are written in these cells."""
    statements = [found for cell in cells if may_set(cell) & EXERCISES.keys() for found in statements_in(cell)]
    return {name for each in statements if not each.is_blank for name in each.functions & EXERCISES.keys()}


@dataclass(frozen=True)
class WorkFile:
    path: str  # from the student's folder, with "/" between its parts
    data: bytes
    saved: float

    @property
    def is_notebook(self) -> bool:
        return self.path.lower().endswith(".ipynb")

    @functools.cached_property
    def notebook(self) -> Notebook | None:
        with contextlib.suppress(Unreadable):
            return parse(self.data) if self.is_notebook else None
        return None

    @property
    def is_damaged(self) -> bool:
        return self.is_notebook and self.notebook is None

    @property
    def _cells(self) -> list[Notebook]:
        return boxes_in(self.notebook) if self.notebook else []

    @functools.cached_property
    def fingerprint(self) -> str:
        """Of all that a person typed. Running and saving a notebook change its file, but not this."""
        typed = [(cell.get("cell_type"), text) for cell in self._cells if (text := source_of(cell).strip())]
        return digest(json.dumps(typed) if self.notebook else self.data)

    @functools.cached_property
    def work(self) -> set[str]:
        """The digest of each box that the student has typed in."""
        return {digest_of(source_of(cell)) for cell in self._cells if has_work(cell)}

    @property
    def is_task(self) -> bool:
        return bool(self.notebook and task_of(self.notebook))

    @functools.cached_property
    def answers(self) -> int:
        """A task has no exercises, so each box that the student wrote in is an answer."""
        return len(self.work if self.is_task else self._answers_as_code | self.answers_as_text)

    @functools.cached_property
    def writings(self) -> int:
        """How many of a lesson's answer boxes have been typed in."""
        cells = [] if self.is_task else cells_of({"cells": list(filter(has_work, self._cells))})
        return sum(bool(answer_in(cell.source, [])) for cell in cells if cell.writing)

    @functools.cached_property
    def _answers_as_code(self) -> set[str]:
        return _answers_in(code_cells({"cells": self._cells}))

    @functools.cached_property
    def answers_as_text(self) -> set[str]:
        """Those that are only in a cell that Esc and then M or R has turned into text."""
        cells = [cell for cell in self._cells if not self.is_task and not notes_of(cell).get("kept")]
        return _answers_in(code_in_text_cells({"cells": cells})) - self._answers_as_code

    @property
    def is_handed_out(self) -> bool:
        return self.path.removesuffix(".ipynb") in handed_out()

    @property
    def is_untouched(self) -> bool:
        return self.is_handed_out and not self.is_damaged and not self.work

    @property
    def is_a_spare(self) -> bool:
        """An untouched lesson in another language's folder, such as Binder has beside the English ones."""
        folder, _slash, name = self.path.partition("/")
        is_a_lesson = self.notebook and name.removesuffix(".ipynb") in handed_out()
        return bool(is_a_lesson and folder == note_in(self.notebook, "language") and not self.work)
