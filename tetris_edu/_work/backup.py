"""A student's zip: their saved notebooks, and a small file that says whose they are and when each was saved."""

import functools
import io
import itertools
import json
import os
import re
import time
import zipfile
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from tetris_edu._base.course import LESSONS
from tetris_edu._exercises import EXERCISES
from tetris_edu._work.collection import Collection
from tetris_edu._work.copies import LESSON_FOLDER, blank_lesson
from tetris_edu._work.entries import Upload
from tetris_edu._work.files import Notebook, Unreadable, code_cells, parse, source_of
from tetris_edu._work.manifest import NAME as MANIFEST
from tetris_edu._work.statements import statements_in

_MOST_NOTEBOOKS = 200


class Refused(ValueError):
    pass


def _texts(notebook: Notebook) -> list[str]:
    return [text for cell in notebook["cells"] if (text := source_of(cell).strip())]


@dataclass(frozen=True)
class Work:
    """One notebook file."""

    name: str
    data: bytes
    saved: float

    @functools.cached_property
    def notebook(self) -> Notebook | None:
        try:
            return parse(self.data)
        except Unreadable:
            return None

    @functools.cached_property
    def answers(self) -> dict[str, str]:
        statements = [s for cell in code_cells(self.notebook or {"cells": []}) for s in statements_in(cell)]
        return {name: s.source for s in statements if not s.is_blank for name in s.functions & EXERCISES.keys()}

    @property
    def untouched(self) -> bool:
        stem = self.name.removesuffix(".ipynb")
        return stem in LESSONS and not self.answers and self.says_the_same_as(blank_lesson(LESSONS.index(stem)))

    @property
    def summary(self) -> str:
        count = len(self.answers)
        return f"{count} answer{'s' * (count != 1)}" if self.notebook else "damaged"

    def says_the_same_as(self, other: Notebook | None) -> bool:
        return self.notebook is not None and other is not None and _texts(self.notebook) == _texts(other)


def _read(path: Path) -> Work:
    return Work(path.name, path.read_bytes(), path.stat().st_mtime)


def notebooks_in(folder: Path) -> list[Work]:
    return [_read(path) for path in sorted(folder.glob("*.ipynb")) if path.is_file() and not path.name.startswith(".")]


def zip_name(student: str) -> str:
    return (" ".join(re.sub(r'[\x00-\x1f<>:"/\\|?*]', " ", student).split())[:80].strip(". ") or "student") + ".zip"


def pack(works: list[Work], student: str) -> bytes:
    if not works:
        raise Refused("There is no saved notebook in this folder.")

    def stamp(moment: float) -> str:
        return datetime.fromtimestamp(moment, UTC).isoformat()

    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        saved = {work.name: stamp(work.saved) for work in works}
        manifest = {"format": 1, "student": student, "made": stamp(time.time()), "saved": saved}
        archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
        for work in works:
            entry = zipfile.ZipInfo(work.name, max(time.localtime(work.saved)[:6], (1980, 1, 1, 0, 0, 0)))
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, work.data, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def _unpack(data: bytes) -> Collection:
    work = Collection([Upload(name="This file.zip", size=len(data), data=data)])
    if not work.notebooks:
        raise Refused(
            " ".join(f"{path} {reason}." for path, reason in work.problems[:3]) or "This zip has no notebook."
        )
    if len(work.notebooks) > _MOST_NOTEBOOKS:
        raise Refused(f"This zip holds more than {_MOST_NOTEBOOKS} notebooks.")
    return work


def restore(data: bytes, folder: Path) -> tuple[list[str], bool]:
    """Gives a line on each notebook that matters, and whether any was replaced. No version of any work is lost."""
    zipped, changed = _unpack(data), False
    lines = [f"{path} {reason}, and is not restored" for path, reason in zipped.problems]
    for found in zipped.notebooks.values():  # a zip that was unpacked and packed again has a folder round them
        theirs = Work(found.entry.name.rpartition(":")[2], found.entry.read(), found.saved)
        path = folder / theirs.name
        here = _read(path) if path.exists() else None
        if here and (theirs.untouched or here.says_the_same_as(theirs.notebook)):
            lines += [] if theirs.untouched else [f"{theirs.name}: already the same"]
        elif here and not here.untouched and _stays(here, theirs):
            aside = _set_aside(theirs, folder)
            lines.append(f'{theirs.name}: kept, because it is newer. The zip\'s version is in "{aside}"')
        else:
            was = ""
            # In a checkout's own lessons/ there is no blank copy to compare with.
            if here and (not here.untouched or folder.samefile(LESSON_FOLDER)):
                was = f'. What was here is in "{_set_aside(here, folder)}"'
            _write(theirs, path)
            lines.append(f"{theirs.name}: restored, with {theirs.summary}{was}")
            changed = True
    return lines or ["The notebooks in this zip have no work in them."], changed


def _stays(here: Work, theirs: Work) -> bool:
    """A lesson that was only opened and tried today does not displace last week's answers."""
    return here.notebook is not None and here.saved >= theirs.saved and (bool(here.answers) or not theirs.answers)


def _set_aside(work: Work, folder: Path) -> str:
    for number in itertools.count(1):
        path = folder / f"{work.name.removesuffix('.ipynb')} (older copy{f' {number}' * (number > 1)}).ipynb"
        if not path.exists():
            _write(work, path)
        if path.read_bytes() == work.data:
            break
    return path.name


def _write(work: Work, path: Path) -> None:
    partial = path.with_name(f".{path.name}.partial")
    partial.write_bytes(work.data)
    os.utime(partial, (work.saved, work.saved))
    partial.replace(path)
