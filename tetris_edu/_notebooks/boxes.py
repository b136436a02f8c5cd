"""What a notebook knows of its own boxes: which were handed out, with what text, and what they have held since.

docs/api.md describes this metadata, which is format 4. _widgets/my_work/record.js reads it in the page.
"""

import copy
import functools
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tetris_edu._language import ENGLISH, names
from tetris_edu._notebooks.files import Notebook, note_in, source_of
from tetris_edu._notebooks.statements import may_define

NotebookCell = dict[str, Any]
SETUP = "setup"  # the id of the box with a lesson's imports


@functools.lru_cache(maxsize=4096)
def digest_of(text: str) -> str:
    """FNV-1a, which a page can work out at once, even on plain http."""
    value = 0xCBF29CE484222325
    for byte in text.rstrip(" \t\n").encode(errors="replace"):
        value = (value ^ byte) * 0x100000001B3 % 2**64
    return f"{value:016x}"


def notes_of(holder: object) -> dict[str, Any]:
    """The course's metadata in a notebook or a cell."""
    for step in ("metadata", "tetris_edu"):
        holder = holder.get(step) if isinstance(holder, dict) else None
    return holder if isinstance(holder, dict) else {}


def with_notes(holder: dict[str, Any], **notes: object) -> dict[str, Any]:
    """A copy. A note of None is taken away."""
    metadata = holder["metadata"] if isinstance(holder.get("metadata"), dict) else {}
    ours = {key: value for key, value in (notes_of(holder) | notes).items() if value is not None}
    return holder | {"metadata": metadata | {"tetris_edu": ours}}


def boxes_in(notebook: Notebook) -> list[NotebookCell]:
    return [cell for cell in notebook["cells"] if isinstance(cell, dict)]


def given_in(cell: NotebookCell) -> dict[str, str]:
    """Its type and its digest as it was handed out, and its text if a student may change that."""
    given = notes_of(cell).get("given")
    return given if isinstance(given, dict) else {}


def edition_of(notebook: Notebook) -> str:
    return note_in(notebook, "edition")


def language_of(notebook: Notebook) -> str:
    return code if (code := note_in(notebook, "language")) in names() else ENGLISH


@functools.cache
def _released() -> frozenset[str]:
    """Formats 1 and 2 did not mark their boxes, so the digest of each that they handed out is listed."""
    return frozenset(Path(__file__).with_name("formats_1_and_2.txt").read_text(encoding="ascii").split())


def was_released(text: str) -> bool:
    return digest_of(text) in _released()


def has_work(cell: NotebookCell) -> bool:
    """Does it hold anything that a student typed?"""
    if not (text := source_of(cell)).strip():
        return False
    if given := given_in(cell):
        return digest_of(text) != given.get("digest")
    return not notes_of(cell).keys().isdisjoint(("was", "kept")) or not was_released(text)


def marked_as_given(notebook: Notebook, exercises: Mapping[str, bool]) -> Notebook:
    """Ready to hand out. `exercises` says of each whether everybody does it."""
    cells, waiting = list[NotebookCell](), dict(exercises)
    for number, cell in enumerate(copy.deepcopy(boxes_in(notebook))):
        text, kind, id = source_of(cell), cell.get("cell_type"), cell.get("id") or f"box-{number}"
        cell = with_notes(cell | {"id": id}, was=None)
        is_open = cell["metadata"].setdefault("editable", kind != "markdown" and id != SETUP)
        cell["metadata"]["deletable"] = False
        given = {"type": kind, "digest": digest_of(text)} | ({"text": text} if is_open else {})
        exercise = next((name for name in waiting if kind == "code" and name in may_define(text)), None)
        waiting.pop(exercise or "", None)
        cells.append(with_notes(cell, given=given, exercise=exercise))
    edition = digest_of(json.dumps([[cell["id"], source_of(cell), cell.get("attachments")] for cell in cells]))
    ready = notebook | {"cells": cells, "nbformat": 4, "nbformat_minor": 5}
    return with_notes(ready, edition=edition, exercises=dict(exercises), progress=None)


def as_file(notebook: Notebook) -> bytes:
    """As Jupyter writes it."""
    return (json.dumps(notebook, indent=1, ensure_ascii=False, sort_keys=True) + "\n").encode(errors="replace")
