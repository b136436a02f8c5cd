"""No version is ever lost, in any order of edits, downloads, restores and Undos, even if the disk fills."""

import io
import os
import shutil
import tempfile
import zipfile
from pathlib import Path
from unittest import mock

from hand_ins import RIGHT, contents, notebook, write
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule
from keeping import NAME, OTHER, download, names_in, restore, undo, work_in

from tetris_edu._backup.folder import Folder
from tetris_edu._backup.history import History
from tetris_edu._notebooks.entries import HISTORY
from tetris_edu._notebooks.files import parse, source_of

PATHS = st.sampled_from([NAME, "more/scratch.ipynb", "helpers.py"])
FAILURES = st.none() | st.tuples(st.sampled_from(["write_bytes", "replace"]), st.integers(0, 5))


def boxes_in(files):
    return {source_of(cell) for data in files for cell in parse(data)["cells"]}


class Student(RuleBasedStateMachine):
    """Whatever a restore or an Undo takes out of the folder is in the history folder, whole."""

    def __init__(self):
        super().__init__()
        self.root = Path(tempfile.mkdtemp())
        self.folder, self.written, self.replaced = self.root / "Ana", set(), set()
        self.undoes_to = None  # the files before the last restore, while nothing else has happened
        self.zips = []
        for student in ("Ana", "Bo"):
            self.edit(student, NAME, 1, 0)
            self.download(student)

    def teardown(self):
        shutil.rmtree(self.root)

    @rule(student=st.sampled_from(["Ana", "Bo"]), path=PATHS, answers=st.integers(0, 2), clock=st.integers(0, 2**32))
    def edit(self, student, path, answers, clock):
        self.written.add(data := notebook(*[RIGHT, OTHER][:answers], f"# version {len(self.written)}"))
        os.utime(write(self.root / student, {path: data}) / path, (clock, clock))
        self.undoes_to = None

    @precondition(lambda self: NAME in work_in(self.folder))
    @rule(student=st.sampled_from(["Ana", "Bo"]))
    def download(self, student):
        self.zips.append(data := download(self.root / student, student))
        assert {path: zipfile.ZipFile(io.BytesIO(data)).read(path) for path in names_in(data)} == work_in(
            self.root / student
        )

    @rule(data=st.data(), failure=FAILURES)
    def restore(self, data, failure):
        chosen, before = data.draw(st.sampled_from(self.zips)), work_in(self.folder)
        self.carry_out(lambda: restore(chosen, self.folder), failure)
        self.undoes_to = before if work_in(self.folder) != before else None

    @precondition(lambda self: History(Folder(self.folder)).restores)
    @rule(failure=FAILURES)
    def undo(self, failure):
        if self.carry_out(lambda: undo(self.folder), failure):
            assert self.undoes_to in (None, work_in(self.folder))
            self.undoes_to = None

    def carry_out(self, act, failure):
        """Says whether it came to its end. A failure is the disk filling, half-way through some write."""
        method, calls = failure or ("replace", 1000)
        real, left, before = getattr(Path, method), iter(range(calls)), work_in(self.folder)

        def failing(path, argument):
            if next(left, None) is not None:
                return real(path, argument)
            if method == "write_bytes":
                real(path, argument[:9])
            raise OSError("No space left on device")

        try:
            with mock.patch.object(Path, method, failing):
                return bool(act())
        except OSError:
            return False
        finally:
            self.replaced |= set(before.values()) - set(work_in(self.folder).values())

    @invariant()
    def every_version_can_be_had_back(self):
        assert self.replaced <= set(contents(self.folder / HISTORY).values())
        assert boxes_in(work_in(self.folder).values()) <= boxes_in(self.written)


TestStudent = Student.TestCase
TestStudent.settings = settings(max_examples=40, stateful_step_count=25)
