"""The history folder, which holds every file that a merge or an Undo has replaced.

    tetris-history/001 before restore/04_collision.ipynb
    tetris-history/001 before restore/.restore.json        is there until this restore is undone
    tetris-history/002 before undo/04_collision.ipynb

Steps are numbered, so that no clock decides their order.
"""

import contextlib
import functools
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from tetris_edu._backup.folder import Folder
from tetris_edu._backup.owners import Owner
from tetris_edu._backup.work_file import WorkFile
from tetris_edu._notebooks.entries import HISTORY
from tetris_edu._notebooks.files import Refused

_RECORD = ".restore.json"
_SHARED = ".tetris-edu-shared.json"

Changes = Mapping[str, WorkFile | None]  # by path; None removes the file


class Brought(NamedTuple):
    """What a restore put in one file."""

    fingerprint: str
    saved: float
    boxes: list[str]  # the digest of each with work that the file did not have before
    replaced: float | None  # when the file before it was saved, if there was one


@dataclass(frozen=True)
class Restore:
    step: str  # its folder
    owner: Owner
    files: dict[str, Brought]


class History:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.restores = list(self._standing())  # those that are not undone, the oldest first

    def steps(self) -> list[tuple[int, str]]:
        names = [place.name for place in (self.folder.root / HISTORY).glob("*")]
        return sorted((int(number[0]), f"{HISTORY}/{name}") for name in names if (number := re.match(r"\d+", name)))

    def _standing(self) -> Iterator[Restore]:
        for _, step in self.steps():
            with contextlib.suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
                if record := self.folder.read(f"{step}/{_RECORD}"):
                    facts = json.loads(record.data)
                    files = {path: Brought(*brought) for path, brought in facts["files"].items()}
                    yield Restore(step, Owner(*facts["owner"]), files)

    def dated(self, file: WorkFile) -> WorkFile:
        """A restored file in which nothing has been typed is as old as it was in its zip."""
        for restore in reversed(self.restores):
            if (brought := restore.files.get(file.path)) and brought.fingerprint == file.fingerprint:
                return replace(file, saved=brought.saved)
        return file

    def now(self, path: str) -> WorkFile | None:
        file = self.folder.read(path)
        return self.dated(file) if file else None

    def before(self, restore: Restore, path: str) -> WorkFile | None:
        """What was there. If the student has taken the copy out of the history folder, the file stays as it is."""
        if (saved := restore.files[path].replaced) is None:
            return None
        copy = self.folder.read(f"{restore.step}/{path}")
        return WorkFile(path, copy.data, saved) if copy else self.now(path)

    @functools.cached_property
    def shared(self) -> set[str]:
        """The fingerprints of the helper files that have left here in a zip, or come in one."""
        with contextlib.suppress(OSError, ValueError, TypeError):
            if file := self.folder.read(_SHARED):
                return set(json.loads(file.data))
        return set()

    def share(self, files: Iterable[WorkFile]) -> None:
        if new := {file.fingerprint for file in files if not file.is_notebook} - self.shared:
            with contextlib.suppress(OSError, Refused):  # without it, a later merge only keeps one copy more
                self.folder.write(_SHARED, json.dumps(sorted(self.shared | new)).encode())

    def new_step(self, kind: str) -> str:
        number = max((number for number, _ in self.steps()), default=0) + 1
        return f"{HISTORY}/{number:03} before {kind}"

    def restore(self, step: str, changes: Changes, owner: Owner) -> None:
        """The record is written before any file changes, so that a restore that stops half-way can be undone."""
        old = self._keep(step, changes)
        files = {path: _brought(new, old[path]) for path, new in changes.items()}
        self.folder.write(f"{step}/{_RECORD}", json.dumps({"owner": owner, "files": files}).encode())
        self._write(changes)

    def undo(self, step: str, changes: Changes, restore: Restore) -> None:
        """The record is removed last, so that an Undo that stops half-way can be tried again."""
        self.replace(step, changes)
        self.folder.write(f"{restore.step}/{_RECORD}", None)

    def replace(self, step: str, changes: Changes) -> None:
        self._keep(step, changes)
        self._write(changes)

    def _keep(self, step: str, changes: Changes) -> Changes:
        old = {path: self.now(path) for path in changes}
        for path, file in old.items():
            if file:
                self.folder.write(f"{step}/{path}", file.data)
        return old

    def _write(self, changes: Changes) -> None:
        for path, file in changes.items():
            self.folder.write(path, file.data if file else None)


def _brought(new: WorkFile | None, old: WorkFile | None) -> Brought:
    replaced = old.saved if old else None
    if new is None:
        return Brought("", 0, [], replaced)
    return Brought(new.fingerprint, new.saved, sorted(new.work - (old.work if old else set())), replaced)
