"""Reads a notebook file, or one that was exported as .py, however it was saved."""

import functools
import io
import json
import re
from collections.abc import Iterable, Sequence
from importlib.util import decode_source
from typing import Any, NamedTuple

from tetris_edu._course import TASKS
from tetris_edu._language import N_, _, in_every_language
from tetris_edu._notebooks.statements import statements_in

MOST_BYTES = 30 * 2**20  # a finished lesson, with all its pictures, is under 1 MB
MOST_CODE = 500_000  # characters in one notebook

Notebook = dict[str, Any]

# A short list of names fits many old encodings, so only those that school computers use are considered.
_OF_DOCUMENTS = """ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252 cp1250 cp1251 cp1254 mac_roman gb18030
big5 cp932 cp949""".split()
_CELL_MARK = re.compile(r"^# ?(?:In ?\[[ \d]*\]:?|%%.*)$", re.MULTILINE)  # as nbconvert and editors write it
_FENCED = re.compile(r"^```.*\n((?:(?!```).*\n)*)```", re.MULTILINE)
# Every prompt that an answer box has been handed out with. None is ever removed: students' notebooks still have it.
PROMPTS = [
    *(N_("My answer:"), N_("My test:"), N_("The right result:"), N_("What the function gave:"), N_("My fix:")),
    *(
        N_("I expect:"),
        N_("This test would catch:"),
        N_("My rule:"),
        N_("Who played both games:"),
        N_("What they said:"),
    ),
    *(N_("What went wrong:"), N_("How I found it:"), N_("How I fixed it:")),
]


class Unreadable(ValueError):
    """Why a file cannot be used: a message with the field {file}, since only the caller knows what to call it."""

    def __init__(self, message: str, **fields: object) -> None:
        super().__init__(message)
        self.message, self.fields = message, fields

    def about(self, file: str) -> str:
        return _(self.message).format(file=file, **self.fields)

    def __str__(self) -> str:
        return self.about(_("This file"))


def encoding_of(data: bytes, encodings: Sequence[str]) -> str:
    import chardet  # a take-home file reads no file, and does not have it

    found = chardet.detect(data, max_bytes=len(data) or 1, include_encodings=encodings, no_match_encoding="utf-8")
    return found["encoding"] or "utf-8"


def text_of(data: bytes) -> str:
    return io.TextIOWrapper(io.BytesIO(data), encoding_of(data, _OF_DOCUMENTS), errors="replace").read()


def python_of(data: bytes) -> str:
    """A .py file as Python reads it, or if Python cannot, as an editor would."""
    try:
        return decode_source(data)
    except (SyntaxError, UnicodeError):
        return text_of(data)


def _json(data: bytes) -> Any:
    """Jupyter writes Unicode, which json reads itself. chardet's tables would cost every student's Python 25 MB."""
    try:
        return json.loads(data, strict=False)
    except UnicodeDecodeError:  # an editor has saved it again
        return json.loads(text_of(data), strict=False)


def parse(data: bytes) -> Notebook:
    if len(data) > MOST_BYTES:
        raise Unreadable(N_("{file} is larger than {most} MB."), most=MOST_BYTES // 2**20)
    if not data.strip():
        raise Unreadable(N_("{file} is empty."))
    try:
        notebook = _json(data)
    except (ValueError, RecursionError):
        cut_short = b"{" in data.lstrip()[:8]
        raise Unreadable(
            N_("{file} is cut short or damaged.") if cut_short else N_("{file} is not a notebook.")
        ) from None
    if not isinstance(notebook, dict) or not isinstance(notebook.get("cells"), list):
        raise Unreadable(N_("{file} is not a notebook: it has no list of code boxes and text boxes."))
    return notebook


def note_in(holder: object, key: str) -> str:
    """What the course wrote under this key in the metadata of a notebook or a cell."""
    for step in ("metadata", "tetris_edu", key):
        holder = holder.get(step) if isinstance(holder, dict) else None
    return holder if isinstance(holder, str) else ""


def task_of(notebook: Notebook) -> str:
    """The task that this is a copy of, whatever its file is called. Its code answers no lesson's exercise."""
    return task if (task := note_in(notebook, "task")) in TASKS else ""


def source_of(cell: object) -> str:
    source = cell.get("source") if isinstance(cell, dict) else None
    parts = source if isinstance(source, list) else [source]
    return "".join(part for part in parts if isinstance(part, str)).replace("\r\n", "\n").replace("\r", "\n")


class Cell(NamedTuple):
    """A cell without its outputs."""

    source: str
    is_code: bool = True
    id: str = ""
    writing: str = ""  # the kind of written answer that it is for
    part: str = ""  # of the closing task, which begins here


def cells_of(notebook: Notebook) -> list[Cell]:
    found = []
    for cell in (cell for cell in notebook["cells"] if isinstance(cell, dict)):
        writing, id = note_in(cell, "writing"), cell.get("id")
        is_code = not writing and cell.get("cell_type") not in ("markdown", "raw")
        found.append(Cell(source_of(cell), is_code, id if isinstance(id, str) else "", writing, note_in(cell, "part")))
    return found


def code_cells(notebook: Notebook) -> list[str]:
    """A cell whose type is missing or spoilt is taken for code, so that no answer is lost with it."""
    cells = [cell for cell in notebook["cells"] if isinstance(cell, dict)]
    return [source_of(cell) for cell in cells if cell.get("cell_type") not in ("markdown", "raw")]


def code_in_text_cells(notebook: Notebook) -> list[str]:
    """The functions in cells that Esc and then M or R has turned into text, or that a text cell quotes."""
    cells = [cell for cell in notebook["cells"] if isinstance(cell, dict)]
    texts = [source_of(cell) for cell in cells if cell.get("cell_type") in ("markdown", "raw")]
    texts = [text for text in texts if "def " in text]
    if sum(map(len, texts)) > MOST_CODE:
        return []
    parts = [part for text in texts for part in _FENCED.findall(text) or [text]]
    return [part for part in parts if any(found.code and found.functions for found in statements_in(part))]


def cells_of_script(text: str) -> list[str]:
    """A .py file's cells. One that Python cannot read is cut at each `def`, so that one slip costs one answer."""
    cells = []
    for cell in (cell.strip("\n") for cell in _CELL_MARK.split(text)):
        is_broken = any(statement.error for statement in statements_in(cell))
        cells += re.split(r"(?m)^(?=def )", cell) if is_broken else [cell]
    return cells


def orders_of(notebook: Notebook) -> list[list[str]]:
    """The code cells from the top down; as they were last run; and with the code in text cells. Each if it differs."""
    cells = [cell for cell in notebook["cells"] if isinstance(cell, dict)]
    cells.sort(key=lambda cell: count if isinstance(count := cell.get("execution_count"), int) else 0)
    as_shown, as_run = code_cells(notebook), code_cells({"cells": cells})
    orders = [as_shown] if as_run == as_shown else [as_shown, as_run]
    if as_text := code_in_text_cells(notebook):
        orders.append(as_shown + as_text)
    return orders


class Refused(ValueError):
    """Its text tells the student why."""


@functools.cache
def _prompts() -> list[str]:
    return [text for prompt in PROMPTS for text in in_every_language(prompt)]


def answer_in(source: str, blanks: Iterable[str]) -> str:
    """What was typed into an answer box. A prompt stays only if it has an answer, and is one of several."""
    blanks = [*blanks, *_prompts()]
    prompts = tuple({line.strip() for blank in blanks for line in blank.splitlines()} - {""})
    lines = [line.rstrip() for line in source.splitlines() if line.strip()]
    kept = [
        line
        for line, after in zip(lines, [*lines[1:], ""], strict=False)
        if line.strip() not in prompts or (after and not after.strip().startswith(prompts))
    ]
    text = "\n".join(kept)
    if sum(line.startswith(prompts) for line in lines) == 1:
        text = text.removeprefix(max(filter(text.startswith, prompts), key=len, default=""))
    return text.strip()
