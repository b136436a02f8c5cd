"""A student's folder on disk. Nothing here reaches outside it, and no file is ever half written."""

import contextlib
import functools
import os
from dataclasses import dataclass
from pathlib import Path

from tetris_edu._backup.work_file import WorkFile
from tetris_edu._language import _
from tetris_edu._notebooks.files import Refused


@dataclass(frozen=True)
class Folder:
    root: Path

    def can_hold(self, path: str) -> bool:
        """Not through a link that leads elsewhere, in place of a folder, or inside a file."""
        place = self.root / path
        with contextlib.suppress(OSError, RuntimeError, ValueError):
            inside = place.resolve().is_relative_to(self.root.resolve())
            in_a_file = any((self.root / parent).is_file() for parent in Path(path).parents)
            return inside and not in_a_file and (place.is_file() or not place.exists())
        return False

    def _place(self, path: str) -> Path:
        if not self.can_hold(path):
            raise Refused(_('"{file}" cannot be a file in this folder.').format(file=path))
        return self.root / path

    def read(self, path: str) -> WorkFile | None:
        place = self._place(path)
        return WorkFile(path, place.read_bytes(), place.stat().st_mtime) if place.exists() else None

    def write(self, path: str, data: bytes | None, is_private: bool = False) -> None:
        """None removes the file. Only this user can read a private one."""
        place = self._place(path)
        if data is None:
            place.unlink(missing_ok=True)
            return
        place.parent.mkdir(parents=True, exist_ok=True)
        partial = place.with_name(f".{os.urandom(6).hex()}.partial")
        try:
            with open(partial, "wb", opener=functools.partial(os.open, mode=0o600 if is_private else 0o666)) as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())  # or a power cut could leave the new name with no contents
            partial.replace(place)
        finally:
            partial.unlink(missing_ok=True)
