"""One version of one of a student's files, and how much is done in it. Nothing is run here."""

import contextlib
import functools
import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass

from tetris_edu._course import TASKS
from tetris_edu._exercises import EXERCISES
from tetris_edu._notebooks.copies import blank_notebook
from tetris_edu._notebooks.files import (
    Notebook,
    Unreadable,
    answer_in,
    cells_of,
    code_cells,
    code_in_text_cells,
    parse,
    source_of,
    task_of,
)
from tetris_edu._notebooks.handout import handed_out
from tetris_edu._notebooks.statements import may_set, statements_in


def digest(data: str | bytes) -> str:
    return hashlib.sha256(data.encode(errors="replace") if isinstance(data, str) else data).hexdigest()[:20]


def answers_in(cells: Iterable[str]) -> dict[str, str]:
    """The source of each exercise that is written in these cells."""
    statements = [found for cell in cells if may_set(cell) & EXERCISES.keys() for found in statements_in(cell)]
    return {name: s.source for s in statements if not s.is_blank for name in sorted(s.functions & EXERCISES.keys())}


def _typed(notebook: Notebook) -> list[tuple[object, str]]:
    """All that a person typed. Running and saving a notebook change its file, but not this."""
    texts = [(cell, source_of(cell).strip()) for cell in notebook["cells"]]
    return [(cell.get("cell_type"), text) for cell, text in texts if text]


def _as_handed_out(name: str) -> list[tuple[object, str]]:
    with contextlib.suppress(Unreadable, OSError):  # in a checkout, the blank notebook may be the student's own file
        return _typed(blank_notebook(name))
    return []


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
        return [cell for cell in self.notebook["cells"] if isinstance(cell, dict)] if self.notebook else []

    @functools.cached_property
    def fingerprint(self) -> str:
        return digest(json.dumps(_typed(self.notebook)) if self.notebook else self.data)

    @property
    def _name(self) -> str:
        return self.path.removesuffix(".ipynb")

    @property
    def task(self) -> str:
        return (task_of(self.notebook) or (self._name if self._name in TASKS else "")) if self.notebook else ""

    @functools.cached_property
    def answers(self) -> dict[str, str]:
        """By exercise. A task has no exercises, so each cell that the student wrote in is an answer."""
        if self.task:
            given = {text for _, text in _as_handed_out(self.task)}
            return {digest(text): text for _, text in _typed({"cells": self._cells}) if text not in given}
        return self.answers_as_text | self._answers_as_code

    @functools.cached_property
    def writings(self) -> int:
        """How many of a lesson's answer boxes have been typed in."""
        if self.task or not self.is_handed_out:
            return 0
        given = [text for kind, text in _as_handed_out(self._name) if kind == "raw"]
        return sum(bool(answer_in(cell.source, given)) for cell in cells_of({"cells": self._cells}) if cell.writing)

    @functools.cached_property
    def _answers_as_code(self) -> dict[str, str]:
        return answers_in(code_cells({"cells": self._cells}))

    @functools.cached_property
    def answers_as_text(self) -> dict[str, str]:
        """Those that are only in a cell that Esc and then M or R has turned into text."""
        found = {} if self.task else answers_in(code_in_text_cells({"cells": self._cells}))
        return {name: source for name, source in found.items() if name not in self._answers_as_code}

    @functools.cached_property
    def ticks(self) -> int:
        """How many checks showed a ✓ when it was saved."""
        checks = [cell for cell in self._cells if source_of(cell).startswith("check(")]
        return len({source_of(cell) for cell in checks if "✓" in str(cell.get("outputs"))})

    @property
    def is_handed_out(self) -> bool:
        return self._name in handed_out()

    @property
    def was_run(self) -> bool:
        return any(cell.get("execution_count") for cell in self._cells)

    @functools.cached_property
    def is_untouched(self) -> bool:
        """Is it a notebook as this release hands it out?"""
        if not self.is_handed_out or self.answers:
            return False
        return self.fingerprint == digest(json.dumps(_as_handed_out(self._name)))
