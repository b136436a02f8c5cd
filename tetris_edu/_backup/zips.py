"""A student's zip: their notebooks and helper files, and a small file that says whose they are."""

import io
import json
import os
import re
import time
import zipfile
from dataclasses import dataclass, field

from pathvalidate import sanitize_filename

from tetris_edu._backup.folder import Folder
from tetris_edu._backup.history import History
from tetris_edu._backup.owners import Owner, Owners
from tetris_edu._backup.work_file import WorkFile
from tetris_edu._language import N_, _, sentences
from tetris_edu._notebooks import manifest
from tetris_edu._notebooks.collection import Collection, Problem
from tetris_edu._notebooks.copies import is_reference
from tetris_edu._notebooks.entries import MOST_ZIP_BYTES, Entry, Upload, on_disk
from tetris_edu._notebooks.files import Refused, Unreadable
from tetris_edu._notebooks.helpers import hides_a_library

MOST_FILES = 200
_MOST_BYTES_IN_ALL = MOST_ZIP_BYTES - 2**20  # so that the zip of them can be restored, however badly they pack
_HELPER = re.compile(r".*\.(py|txt|md|csv|json|npy|npz|png|jpe?g|gif|svg)", re.I)
_PRIVATE = re.compile(r"passw|secret|credential|token|api.?key", re.I)


def check_kind(path: str) -> None:
    """Raises Unreadable for a file that does not travel with a student's work."""
    if not path.lower().endswith(".ipynb"):
        if not _HELPER.fullmatch(path):
            raise Unreadable(N_("{file} is not a notebook or a helper file."))
        if _PRIVATE.search(path):
            raise Unreadable(N_("{file} has a name that looks private."))


@dataclass
class Work:
    """The files that travel, and those that do not."""

    owner: Owner
    left_out: list[Problem]
    files: dict[str, WorkFile] = field(default_factory=dict)

    def take(self, entry: Entry, path: str, saved: float, folder: Folder) -> None:
        try:
            check_kind(path)
            if not folder.can_hold(path):
                raise Unreadable(N_("{file} cannot be an ordinary file in this folder."))
            if path in self.files:
                raise Unreadable(N_("{file} is in the zip twice."))
            if len(self.files) >= MOST_FILES:
                raise Unreadable(N_("{file} takes this work past {most:,} files."), most=MOST_FILES)
            if entry.size + sum(len(file.data) for file in self.files.values()) > _MOST_BYTES_IN_ALL:
                raise Unreadable(N_("{file} takes this work past {most} MB."), most=_MOST_BYTES_IN_ALL // 2**20)
            self.files[path] = WorkFile(path, entry.read(), saved)
        except Unreadable as error:
            self.left_out.append(Problem(entry.path, error.with_traceback(None)))


def _other_problems(found: Collection, taken: list[Entry]) -> list[Problem]:
    paths = {entry.path for entry in taken}
    return [problem for problem in found.problems if problem.path not in paths]


def _reasons(problems: list[Problem]) -> str:
    return sentences(*(reason.about(path.removesuffix(".zip")) for path, reason in problems[:3]))


def _notebooks_first(entry: Entry) -> tuple[bool, int]:
    """So that a limit falls on what matters least."""
    return not entry.name.lower().endswith(".ipynb"), len(entry.parents)


def gather(folder: Folder, student: str) -> Work:
    found = Collection([on_disk(folder.root)], lambda entry: not entry.is_zip and not is_reference(entry))
    work = Work(Owner(), _other_problems(found, found.files))
    for entry in sorted(found.files, key=_notebooks_first):
        work.take(entry, entry.path, entry.time, folder)
    if not any(file.is_notebook for file in work.files.values()):
        raise Refused(_reasons(found.problems) or _("There is no saved notebook in this folder."))
    history = History(folder)
    work.files = {path: history.dated(file) for path, file in work.files.items() if not file.is_a_spare}
    history.share(work.files.values())
    work.owner = Owners(folder).sign(manifest.tidy_name(student))
    return work


def file_name(words: str, otherwise: str) -> str:
    """Anybody's words as a name that every system takes, less its ending."""
    return " ".join(sanitize_filename(words, " ", max_len=200).split())[:80].strip(". ") or otherwise


def zip_name(student: str) -> str:
    return file_name(student, "student") + ".zip"


def pack(work: Work) -> bytes:
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        saved = {path: max(file.saved, 0) for path, file in work.files.items()}
        untouched = sorted(path for path, file in work.files.items() if file.is_untouched)
        texts = {manifest.NAME: manifest.write(*work.owner, saved, untouched).encode()}
        for path, content in (texts | {path: file.data for path, file in work.files.items()}).items():
            date = time.localtime(saved.get(path))[:6]
            entry = zipfile.ZipInfo(path, min(max(date, (1980, 1, 1, 0, 0, 0)), (2107, 1, 1, 0, 0, 0)))  # a zip's range
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def unpack(data: bytes, folder: Folder) -> Work:
    """What a zip holds for this folder, as the grader would read it. Nothing is written."""
    found = Collection([Upload(name=_("This file") + ".zip", size=len(data), data=data)])
    notebooks = [notebook.entry for notebook in found.notebooks.values()]
    if not notebooks:
        raise Refused(_reasons(found.problems) or _("This zip has no notebook."))
    if len(notebooks) > MOST_FILES:
        raise Refused(_("This zip holds more than {most} notebooks.").format(most=MOST_FILES))
    facts = found.manifests[0] if found.manifests else manifest.Manifest([])
    owner = Owner(facts.student, facts.id)
    if not all(owner.may_be(Owner(other.student, other.id)) for other in found.manifests):
        raise Refused(_("This zip holds the work of more than one student."))
    # A zip that was unpacked and packed again has a folder round the work.
    places = [entry.parents for entry in notebooks] + [other.parents for other in found.manifests]
    root = tuple(os.path.commonprefix(places))
    is_notebook = set(map(id, notebooks))
    unread = {problem.path for problem in found.problems}
    others = [entry for entry in found.files if id(entry) not in is_notebook and entry.parents[: len(root)] == root]
    others = [entry for entry in others if _HELPER.fullmatch(entry.name) or entry.path not in unread]
    work = Work(owner, _other_problems(found, others))
    for entry in [*notebooks, *others]:
        path, saved = "/".join(map(_safe, [*entry.parents[len(root) :], entry.name])), facts.saved(entry)
        if id(entry) in is_notebook and saved is None:  # a browser or a mail program may have renamed it
            path = re.sub(r"(\.ipynb)?(\.json|\.txt)?$", "", path, flags=re.I) + ".ipynb"
        if hides_a_library(path):
            work.left_out.append(
                Problem(
                    entry.path, Unreadable(N_("{file} has the name of a Python library, and would run instead of it."))
                )
            )
        else:
            work.take(entry, path, entry.time if saved is None else saved, folder)
    work.files = {path: _in_utf8(file) for path, file in work.files.items()}
    return work


def _safe(name: str) -> str:
    """A name that every system takes for an ordinary file or folder. Windows would drop a dot at its end."""
    return sanitize_filename(re.sub(r"[. ]$", "_", name), "_") or "_"


def _in_utf8(file: WorkFile) -> WorkFile:
    """Jupyter cannot open all that the grader can read."""
    try:
        if file.notebook:
            json.loads(file.data.decode())
    except ValueError:
        return WorkFile(file.path, json.dumps(file.notebook, indent=1).encode(), file.saved)
    return file
