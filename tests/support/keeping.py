"""Downloads and restores as the work panel makes them, without a page, and a look at what they leave."""

import io
import os
import zipfile

from hand_ins import contents, write

from tetris_edu._backup import restoring, zips
from tetris_edu._backup.folder import Folder
from tetris_edu._notebooks.boxes import as_file, digest_of, has_work, notes_of, with_notes
from tetris_edu._notebooks.copies import lesson_files
from tetris_edu._notebooks.entries import HISTORY
from tetris_edu._notebooks.files import parse, source_of

NAME = "05_save_and_clear.ipynb"
OTHER = "def clear_rows(board):\n    return board"


def save(folder, data, day=100):
    os.utime(write(folder, {NAME: data}) / NAME, (1.7e9 + day * 86400,) * 2)
    return folder


def names_in(data):
    return set(zipfile.ZipFile(io.BytesIO(data)).namelist()) - {"tetris_edu.json"}


def work_in(folder):
    return {path: data for path, data in contents(folder).items() if not path.startswith((".", HISTORY))}


def download(folder, student="Ana"):
    return zips.pack(zips.gather(Folder(folder), student))


def restore(data, folder, student=""):
    return restoring.restore(zips.unpack(data, Folder(folder)), Folder(folder), student)


def undo(folder):
    return restoring.undo(Folder(folder))


def typed(book, texts):
    """The notebook after a sitting in which these texts were typed, by the box's id, as the page leaves it."""
    ids = {cell["id"] for cell in book["cells"]}
    new = [{"cell_type": "code", "id": id, "metadata": {}, "outputs": [], "execution_count": None} for id in texts]
    cells = []
    for cell in [*book["cells"], *(cell for cell in new if cell["id"] not in ids)]:
        if (text := texts.get(cell["id"])) is not None:
            cell = with_notes(cell | {"source": text}, was=[*notes_of(cell).get("was", []), digest_of(text)])
        cells.append(cell)
    return book | {"cells": cells}


def lesson_with(texts, name=NAME):
    return as_file(typed(parse(lesson_files()[name]), texts))


def type_in(folder, texts, name=NAME):
    return write(folder, {name: as_file(typed(parse((folder / name).read_bytes()), texts))})


def work_of(book):
    """What was typed in a notebook or its file, by the box's id. A kept version is under "kept"."""
    cells = [cell for cell in (book if isinstance(book, dict) else parse(book.read_bytes()))["cells"] if has_work(cell)]
    kept = [source_of(cell) for cell in cells if notes_of(cell).get("kept")]
    boxes = {cell["id"]: source_of(cell) for cell in cells if not notes_of(cell).get("kept")}
    return boxes | ({"kept": kept} if kept else {})
