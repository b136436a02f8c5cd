"""The --out folder. It keeps a record of what the grader wrote, and only that is ever replaced or removed."""

import contextlib
import hashlib
import json
import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from tetris_edu._grading.jobs import CannotGrade
from tetris_edu._notebooks.entries import RECORD

GRADES, GRADEBOOK, REPORT, FEEDBACK = "grades.csv", "gradebook.csv", "report.html", "feedback"
CLOSING_TABLE, ALL_PAGES = "closing-task.csv", "all-feedback.html"
POINTS = "points.json"  # which is the teacher's, and is only ever added to
_OURS = re.compile(rf"{GRADES}|{GRADEBOOK}|{REPORT}|{CLOSING_TABLE}|{ALL_PAGES}|{FEEDBACK}/[^/\\]+\.html")
_STAGING = ".tetris-edu-new-"


def _digest(path: Path) -> str:
    with path.open("r+b") as file:  # for writing too, to learn before the marking that Excel has it locked
        return hashlib.file_digest(file, "sha256").hexdigest()


class Output:
    """New results are written whole to a hidden folder on the same disk, and only then renamed into place."""

    def __init__(self, folder: Path, submissions: Path, names: Sequence[str]) -> None:
        """The names are of files that this run will surely write."""
        self._folder, self._names = folder, names
        self._written: dict[str, list[str]] = {}  # the digests that each file of ours may have
        self._new: dict[str, list[str]] = {}
        with contextlib.suppress(FileNotFoundError, NotADirectoryError, ValueError, TypeError):
            record = dict(json.loads((folder / RECORD).read_bytes()))
            self._written = {name: list(digests) for name, digests in record.items() if _OURS.fullmatch(name)}
        self._check_place(submissions.resolve())
        self._check_files()
        self.not_ours = {f"{FEEDBACK}/{path.name}" for path in (folder / FEEDBACK).glob("*")} - self._written.keys()

    def _check_place(self, submissions: Path) -> None:
        folder = self._folder.resolve()
        for path in (self._folder, self._folder / FEEDBACK):
            if path.exists() and not path.is_dir():
                raise CannotGrade(f"{path} is a file, and the results need a folder there. Choose another --out.")
        in_use = folder.exists() and any(folder.iterdir()) and not (folder / RECORD).exists()
        if submissions.is_relative_to(folder / FEEDBACK) or (folder.is_relative_to(submissions) and in_use):
            raise CannotGrade(f"{self._folder} holds hand-ins. Give --out a folder of its own.")

    def _check_files(self) -> None:
        for name in (*self._names, *self._written, *self._new):
            path = self._folder / name
            if path.exists() and _digest(path) not in self._written.get(name, []):
                why = "was changed after the grader wrote it" if name in self._written else "is not the grader's file"
                raise CannotGrade(f"{path} {why}. Move it away, or choose another --out.")

    @contextlib.contextmanager
    def replacing(self) -> Iterator[None]:
        """What is written inside this takes the place of the last results, if no error ends it."""
        self._folder.mkdir(parents=True, exist_ok=True)
        for left_behind in self._folder.glob(f"{_STAGING}*"):  # by a run that was killed
            shutil.rmtree(left_behind, ignore_errors=True)
        with tempfile.TemporaryDirectory(prefix=_STAGING, dir=self._folder, ignore_cleanup_errors=True) as name:
            self._staging = Path(name)
            for part in ("new", "old"):
                (self._staging / part / FEEDBACK).mkdir(parents=True)
            self._stage_record("first", self._written).replace(self._folder / RECORD)
            yield
            self._publish()

    def write(self, name: str, data: bytes) -> None:
        with (path := self._staging / "new" / name).open("wb") as file:
            file.write(data)
        self._new[name] = [_digest(path)]

    def _stage_record(self, name: str, written: dict[str, list[str]]) -> Path:
        (self._staging / name).write_text(json.dumps(written, indent=1), encoding="ascii")
        return self._staging / name

    def _publish(self) -> None:
        self._check_files()
        (self._folder / FEEDBACK).mkdir(exist_ok=True)
        both = {name: self._written.get(name, []) + self._new.get(name, []) for name in self._written | self._new}
        last = self._stage_record("last", self._new)
        self._stage_record("both", both).replace(self._folder / RECORD)  # so that a killed run does not stop the next
        old = [name for name in self._written if (self._folder / name).exists()]
        moves = [(self._folder / name, self._staging / "old" / name) for name in old]
        moves += [(self._staging / "new" / name, self._folder / name) for name in self._new]
        with contextlib.ExitStack() as undo:
            for source, target in moves:
                source.replace(target)
                undo.callback(target.replace, source)
            last.replace(self._folder / RECORD)
            undo.pop_all()
