"""One student's files on the teacher's disk. A save names the version that it changes, and is merged if that is old."""

import contextlib
import os
import shutil
import time
import unicodedata
import zlib
from collections.abc import Iterator
from pathlib import Path

from pathvalidate import is_valid_filename

from tetris_edu._backup.folder import Folder
from tetris_edu._backup.history import Changes, History
from tetris_edu._backup.restoring import met, that_differ
from tetris_edu._backup.work_file import WorkFile
from tetris_edu._backup.zips import MOST_FILES, check_kind
from tetris_edu._language import _
from tetris_edu._notebooks import manifest
from tetris_edu._notebooks.boxes import boxes_in
from tetris_edu._notebooks.entries import is_clutter
from tetris_edu._notebooks.files import MOST_CODE, Notebook, Refused, Unreadable, source_of
from tetris_edu._pictures import preferences

MOST_BYTES, MOST_IN_ALL, MOST_HISTORY = 10 * 2**20, 50 * 2**20, 100 * 2**20
KEEP_EVERY = 10 * 60  # seconds between two earlier versions of a file
_DEEPEST, _LONGEST_PATH, _MOST_BOXES, _MOST_STEPS = 4, 120, 2000, 999
_MOST_LOOKED_AT = 2000  # things in a student's folder


class TooMuch(Refused):
    pass


def version_of(data: bytes) -> str:
    """A page works it out too, before it sends the file. It guards against chance, and a student has only their own."""
    return f"{len(data)}-{zlib.crc32(data)}"


def check_path(path: str) -> None:
    parts = path.split("/")
    are_plain = all(is_valid_filename(part) and part == part.strip(". ") and not is_clutter(part) for part in parts)
    is_allowed = are_plain and len(parts) <= _DEEPEST and len(path) <= _LONGEST_PATH and parts[-1] != manifest.NAME
    if not is_allowed and path != preferences.FILE:
        raise Refused(_("Your teacher's computer cannot take a file of this name. Give it a short, plain one."))
    try:
        check_kind(path)
    except Unreadable:
        raise Refused(_("Your teacher's computer takes only notebooks and helper files.")) from None


def files_in(root: Path) -> Iterator[tuple[str, os.stat_result]]:
    """The ordinary ones, by their paths from there. No link is followed."""
    folders, looked_at = [""], 0
    for folder in folders:
        with contextlib.suppress(OSError), os.scandir(root / folder) as entries:
            for entry in entries:
                if (looked_at := looked_at + 1) > _MOST_LOOKED_AT:
                    return
                if is_clutter(entry.name) and entry.name != preferences.FILE:
                    continue
                if entry.is_file(follow_symlinks=False):
                    yield folder + entry.name, entry.stat(follow_symlinks=False)
                elif entry.is_dir(follow_symlinks=False) and folder.count("/") + 1 < _DEEPEST:
                    folders.append(f"{folder}{entry.name}/")


def is_ordinary(notebook: Notebook) -> bool:
    """Is it small enough to be read box by box while a class waits?"""
    return len(notebook["cells"]) <= _MOST_BOXES and sum(len(source_of(c)) for c in boxes_in(notebook)) <= MOST_CODE


class Work:
    """Only one of its methods may run at a time."""

    def __init__(self, root: Path) -> None:
        self.folder = Folder(root)
        self._versions: dict[str, tuple[tuple[int, int], str]] = {}  # with the file's time and size
        self._kept: dict[str, float] = {}  # when an earlier version of each was last kept
        for left_behind in root.rglob(".*.partial"):  # by a server that was killed
            left_behind.unlink(missing_ok=True)

    def versions(self) -> dict[str, str]:
        """The teacher may have put a file there too."""
        found = {}
        for path, facts in files_in(self.folder.root):
            stamp = facts.st_mtime_ns, facts.st_size
            if (known := self._versions.get(path)) and known[0] == stamp:
                found[path] = known
            elif facts.st_size <= MOST_BYTES:
                with contextlib.suppress(Refused):
                    check_path(path)
                    found[path] = stamp, version_of((self.folder.root / path).read_bytes())
        self._versions = found
        return {path: version for path, (_stamp, version) in found.items()}

    def save(self, path: str, data: bytes, base: str) -> str:
        """Gives the version that is on the disk now. `path` has been checked."""
        there, version = self._version_at(path), version_of(data)
        if there == version:
            return version
        if not there:
            self._check_is_new(path)
        if there and there != base:
            self._merge(WorkFile(path, data, time.time()))
            return self.versions()[path]
        self._check_room({path: len(data)})
        if there and time.monotonic() - self._kept.get(path, -KEEP_EVERY) >= KEEP_EVERY:
            self._replace("save", {path: WorkFile(path, data, time.time())})
        else:
            self.folder.write(path, data)
        facts = (self.folder.root / path).stat()
        self._versions[path] = (facts.st_mtime_ns, facts.st_size), version
        return version

    def _version_at(self, path: str) -> str | None:
        """Most saves are of a file that is as the last one left it, and need no look at the others."""
        with contextlib.suppress(OSError, KeyError):
            facts, (stamp, version) = (self.folder.root / path).lstat(), self._versions[path]
            if stamp == (facts.st_mtime_ns, facts.st_size):
                return version
        return self.versions().get(path)

    def delete(self, path: str, base: str) -> None:
        """Not a version that the student has never seen."""
        if self.versions().get(path) == base:
            self._replace("delete", {path: None})

    def _check_is_new(self, path: str) -> None:
        """On Windows and macOS, A.py would replace a.py. Nor is a file replaced that is too large to be listed."""
        taken = {unicodedata.normalize("NFC", other).casefold() for other in self._versions}
        if unicodedata.normalize("NFC", path).casefold() in taken or (self.folder.root / path).exists():
            raise Refused(_("You have another file of nearly the same name. Give this one a new name."))

    def _check_room(self, sizes: dict[str, int]) -> None:
        after = {path: size for path, ((_time, size), _version) in self._versions.items()} | sizes
        if len(after) > MOST_FILES or sum(after.values()) > MOST_IN_ALL:
            raise TooMuch(
                _("You can have {files} files, and {size} MB in all. Delete some.").format(
                    files=MOST_FILES, size=MOST_IN_ALL // 2**20
                )
            )

    def _merge(self, sent: WorkFile) -> None:
        history, there = History(self.folder), self.folder.read(sent.path)
        assert there
        if sent.is_damaged or not all(is_ordinary(side.notebook) for side in (sent, there) if side.notebook):
            raise TooMuch(_("This notebook was changed on another computer too, and cannot be joined. Rename it."))
        changes = that_differ(history, met(history, sent, there, may_run=False))
        sizes = {path: len(file.data) for path, file in changes.items() if file}
        if max(sizes.values(), default=0) > MOST_BYTES:
            raise TooMuch(_("This notebook is too large for your teacher's computer. Clear its outputs."))
        self._check_room(sizes)
        if changes:
            self._replace("merge", changes)

    def _replace(self, why: str, changes: Changes) -> None:
        history = History(self.folder)
        history.replace(history.new_step(why), changes)
        self._kept |= dict.fromkeys(changes, time.monotonic())
        room = MOST_HISTORY
        for count, (_number, step) in enumerate(reversed(history.steps()), 1):
            room -= sum(file.stat().st_size for file in (self.folder.root / step).rglob("*"))
            if room < 0 or count > _MOST_STEPS:
                shutil.rmtree(self.folder.root / step, ignore_errors=True)
