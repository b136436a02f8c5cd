"""One version of one of a student's files, and how much is done in it. Nothing is run here."""

import contextlib
import functools
import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass

from tetris_edu._base.course import LESSONS
from tetris_edu._exercises import EXERCISES
from tetris_edu._work.copies import blank_lesson
from tetris_edu._work.files import Notebook, Unreadable, code_cells, code_in_text_cells, parse, source_of
from tetris_edu._work.statements import may_set, statements_in


def digest(data: str | bytes) -> str:
    return hashlib.sha256(data.encode(errors="replace") if isinstance(data, str) else data).hexdigest()[:20]


def answers_in(cells: Iterable[str]) -> dict[str, str]:
    """The source of each exercise that is written in these cells."""
    statements = [found for cell in cells if may_set(cell) & EXERCISES.keys() for found in statements_in(cell)]
    return {name: s.source for s in statements if not s.is_blank for name in sorted(s.functions & EXERCISES.keys())}


def _typed(notebook: Notebook) -> str:
    """All that a person typed. Running and saving a notebook change its file, but not this."""
    texts = [(cell, source_of(cell).strip()) for cell in notebook["cells"]]
    return json.dumps([(cell.get("cell_type"), text) for cell, text in texts if text])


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
        return digest(_typed(self.notebook) if self.notebook else self.data)

    @functools.cached_property
    def answers(self) -> dict[str, str]:
        return self.answers_as_text | self._answers_as_code

    @functools.cached_property
    def _answers_as_code(self) -> dict[str, str]:
        return answers_in(code_cells({"cells": self._cells}))

    @functools.cached_property
    def answers_as_text(self) -> dict[str, str]:
        """Those that are only in a cell that Esc and then M or R has turned into text."""
        found = answers_in(code_in_text_cells({"cells": self._cells}))
        return {name: source for name, source in found.items() if name not in self._answers_as_code}

    @functools.cached_property
    def ticks(self) -> int:
        """How many checks showed a ✓ when it was saved."""
        checks = [cell for cell in self._cells if source_of(cell).startswith("check(")]
        return len({source_of(cell) for cell in checks if "✓" in str(cell.get("outputs"))})

    @property
    def is_lesson(self) -> bool:
        return self.path.removesuffix(".ipynb") in LESSONS

    @property
    def was_run(self) -> bool:
        return any(cell.get("execution_count") for cell in self._cells)

    @functools.cached_property
    def is_untouched(self) -> bool:
        """Is it a lesson as this release hands it out?"""
        if not self.is_lesson or self.answers:
            return False
        with contextlib.suppress(Unreadable, OSError):  # in a checkout, the blank lesson may be this very file
            return self.fingerprint == digest(_typed(blank_lesson(LESSONS.index(self.path.removesuffix(".ipynb")))))
        return False
