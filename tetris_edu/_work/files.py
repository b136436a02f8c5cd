"""Reads a notebook file, however it was saved."""

import json
from typing import Any

MOST_BYTES = 30 * 2**20  # a finished lesson, with all its pictures, is under 1 MB

Notebook = dict[str, Any]


class Unreadable(ValueError):
    """A file that holds no notebook. Its text follows the file's name: "... is empty"."""


def parse(data: bytes) -> Notebook:
    """The notebook in UTF-8, 16 or 32, with or without a BOM, or else in Windows's western encoding."""
    if len(data) > MOST_BYTES:
        raise Unreadable(f"is larger than {MOST_BYTES // 2**20} MB")
    if not data.strip():
        raise Unreadable("is empty")
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    try:
        notebook = json.loads(text, strict=False)
    except (ValueError, RecursionError):
        cut_short = text.lstrip().startswith("{")
        raise Unreadable("is cut short or damaged" if cut_short else "is not a notebook") from None
    if not isinstance(notebook, dict) or not isinstance(notebook.get("cells"), list):
        raise Unreadable("is not a notebook: it has no list of cells")
    return notebook


def source_of(cell: object) -> str:
    source = cell.get("source") if isinstance(cell, dict) else None
    parts = source if isinstance(source, list) else [source]
    return "".join(part for part in parts if isinstance(part, str)).replace("\r\n", "\n").replace("\r", "\n")


def code_cells(notebook: Notebook) -> list[str]:
    """A cell whose type is missing or spoilt is taken for code, so that no answer is lost with it."""
    cells = [cell for cell in notebook["cells"] if isinstance(cell, dict)]
    return [source_of(cell) for cell in cells if cell.get("cell_type") not in ("markdown", "raw")]


def orders_of(notebook: Notebook) -> list[list[str]]:
    """The code cells from the top down, and also as they were last run, if that was in another order."""
    cells = [cell for cell in notebook["cells"] if isinstance(cell, dict)]
    cells.sort(key=lambda cell: count if isinstance(count := cell.get("execution_count"), int) else 0)
    as_shown, as_run = code_cells(notebook), code_cells({"cells": cells})
    return [as_shown] if as_run == as_shown else [as_shown, as_run]
