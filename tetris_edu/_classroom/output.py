"""The --out folder. It keeps a record of what the grader wrote, and only that is ever replaced or removed."""

import contextlib
import hashlib
import json
import re
import shutil
from pathlib import Path

from tetris_edu._classroom.records import CannotGrade
from tetris_edu._work.entries import RECORD

GRADES, REPORT, FEEDBACK = "grades.csv", "report.html", "feedback"
_OURS = re.compile(rf"{GRADES}|{REPORT}|{FEEDBACK}/[^/\\]+\.html")
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.I)


def _digest(path: Path) -> str:
    with path.open("r+b") as file:  # for writing too, to learn before the marking that Excel has it locked
        return hashlib.file_digest(file, "sha256").hexdigest()


class Output:
    """Results are made in `staging`, and published at the end, so that a stopped run leaves the last ones whole."""

    def __init__(self, folder: Path, submissions: Path, staging: Path) -> None:
        self._folder, self.staging = folder, staging
        (staging / FEEDBACK).mkdir(parents=True)
        self._written: dict[str, list[str]] = {}  # the digests that each file of ours may have
        with contextlib.suppress(FileNotFoundError, NotADirectoryError, ValueError, TypeError):
            record = dict(json.loads((folder / RECORD).read_bytes()))
            self._written = {name: list(digests) for name, digests in record.items() if _OURS.fullmatch(name)}
        self._check_place(submissions.resolve())
        self._check_files()
        pages = {f"{FEEDBACK}/{path.name}" for path in (folder / FEEDBACK).glob("*")}
        self._taken = {name.casefold() for name in pages - self._written.keys()}

    def _check_place(self, submissions: Path) -> None:
        folder = self._folder.resolve()
        for path in (self._folder, self._folder / FEEDBACK):
            if path.exists() and not path.is_dir():
                raise CannotGrade(f"{path} is a file, and the results need a folder there. Choose another --out.")
        in_use = folder.exists() and any(folder.iterdir()) and not (folder / RECORD).exists()
        if submissions.is_relative_to(folder / FEEDBACK) or (folder.is_relative_to(submissions) and in_use):
            raise CannotGrade(f"{self._folder} holds hand-ins. Give --out a folder of its own.")

    def _check_files(self) -> None:
        for name in (GRADES, REPORT, *self._written):
            path = self._folder / name
            if path.exists() and _digest(path) not in self._written.get(name, []):
                why = "was changed after the grader wrote it" if name in self._written else "is not the grader's file"
                raise CannotGrade(f"{path} {why}. Move it away, or choose another --out.")

    def claim(self) -> None:
        """Make the folder, to learn before the marking that it can be written."""
        self._folder.mkdir(parents=True, exist_ok=True)
        self._record(self._written)

    def page_for(self, student: str) -> str:
        """A file name that every system allows, and that is nobody else's even where capitals do not count."""
        stem = re.sub(r"[^\w -]", "_", student)[:60].strip() or "_"
        stem += "_" * bool(_WINDOWS_DEVICE.fullmatch(stem))
        name, number = f"{FEEDBACK}/{stem}.html", 1
        while name.casefold() in self._taken:
            number += 1
            name = f"{FEEDBACK}/{stem} ({number}).html"
        self._taken.add(name.casefold())
        return name

    def publish(self) -> None:
        self._check_files()
        files = [path for path in self.staging.rglob("*") if path.is_file()]
        new = {path.relative_to(self.staging).as_posix(): [_digest(path)] for path in files}
        self._record({name: self._written.get(name, []) + new.get(name, []) for name in self._written | new})
        (self._folder / FEEDBACK).mkdir(exist_ok=True)
        for name in self._written:
            (self._folder / name).unlink(missing_ok=True)
        for name in new:
            shutil.move(self.staging / name, self._folder / name)
        self._record(new)

    def _record(self, written: dict[str, list[str]]) -> None:
        (self._folder / RECORD).write_text(json.dumps(written, indent=1), encoding="ascii")
