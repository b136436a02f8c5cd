"""Folders and zips as one kind of tree. Nothing is ever unpacked to disk, so no entry can land anywhere."""

import contextlib
import io
import os
import re
import unicodedata
import zipfile
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from time import sleep
from typing import BinaryIO

from tetris_edu._language import N_, languages
from tetris_edu._notebooks.files import MOST_BYTES, Unreadable, encoding_of
from tetris_edu._platform import IN_BROWSER

RECORD = ".tetris-edu-grades.json"  # marks a folder of the grader's results
HISTORY = "tetris-history"  # the folder for what a restore replaces
CLASS, STUDENTS = "tetris-edu-class.json", "students"  # in the folder of `tetris-edu class`
PICTURES = "glossary-pictures"  # handed out beside the lessons
MOST_ENTRIES = 50_000  # in one zip
MOST_ZIP_BYTES = 100 * 2**20  # of a zip inside a zip, which is held in memory
DEEPEST_ZIP = 4
DEEPEST_FOLDER = 20
_CLUTTER = {"__macosx", "__pycache__", "site-packages", "node_modules", "thumbs.db", "desktop.ini", HISTORY, PICTURES}
_NOT_WORK = {"pyvenv.cfg", "conda-meta", "tetris-edu-site.json"}  # a folder with one is an environment, or a built site
# A copy of the course's repository is known by the first names. The others hold answers that are ours.
_REPOSITORY, _NOT_THEIRS = {"course.py", "pyproject.toml", "lessons"}, {"benchmarks", "docs", "paper", "tests", "tools"}
_UTF8_FLAG, _PASSWORD_FLAG = 0x800, 0x1
_OF_NAMES = ["utf-8", "cp850", "cp866", "gb18030", "cp932", "cp949"]  # Big5 would take Núñez for its own

_Member = tuple[list[str], zipfile.ZipInfo]  # the parts of its path that are still to be followed, and the member


@dataclass(frozen=True, kw_only=True)
class Entry:
    """A file or a folder, on disk or in a zip."""

    name: str
    parents: tuple[str, ...] = ()
    is_folder: bool = False
    size: int = 0
    time: float = 0
    zips: int = 0  # how many it is inside
    refused: Unreadable | None = None  # why it cannot be read, where its listing already shows that

    @property
    def path(self) -> str:
        return "/".join([*self.parents[1:], self.name])

    @property
    def is_zip(self) -> bool:
        return not self.is_folder and self.name.lower().endswith(".zip")

    @property
    def is_a_language(self) -> bool:
        """Such as lessons/zh, in a copy of the repository. On Binder, a student works there."""
        return self.is_folder and self.name in languages() and self.parents[-1:] == ("lessons",)

    @property
    def opens(self) -> bool:
        return self.is_folder or self.is_zip

    def read(self, most: int = MOST_BYTES) -> bytes:
        if self.refused or self.size > most:
            raise self.refused or Unreadable(N_("{file} is larger than {most} MB."), most=most // 2**20)
        return self._read()

    def children(self) -> list["Entry"]:
        """What a folder or a zip holds, less what systems and tools leave lying about."""
        if self.refused:
            raise self.refused
        if len(self.parents) >= DEEPEST_FOLDER:
            raise Unreadable(N_("{file} is more than {most} folders deep."), most=DEEPEST_FOLDER)
        if self.is_zip and self.zips >= DEEPEST_ZIP:
            raise Unreadable(N_("{file} is inside {most} other zips."), most=DEEPEST_ZIP)
        found = self._listing() if self.is_folder else _members(self, *_opened(self._zip_file()))
        names = {entry.name for entry in found}
        is_the_package = self.name == "tetris_edu" and "course.py" not in names and any(".py" in name for name in names)
        if self.parents and (names & _NOT_WORK or (is_the_package and not any(".ipynb" in name for name in names))):
            return []
        if names >= {CLASS, STUDENTS} and not self.parents:
            found = [entry for entry in found if entry.name == STUDENTS]
        if names >= _REPOSITORY:
            found = [entry for entry in found if entry.name not in {*_NOT_THEIRS, "course.py", "tetris_edu"}]
        return sorted(
            (entry for entry in found if entry.refused or not is_clutter(entry.name)), key=lambda entry: entry.name
        )

    def _zip_file(self) -> Path | BinaryIO:
        return io.BytesIO(self.read(MOST_ZIP_BYTES))

    def _read(self) -> bytes:
        raise NotImplementedError

    def _listing(self) -> list["Entry"]:
        raise NotImplementedError


def is_clutter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in _CLUTTER


@dataclass(frozen=True, kw_only=True)
class OnDisk(Entry):
    place: Path

    def _zip_file(self) -> Path:
        return self.place

    def _read(self) -> bytes:
        try:
            return _read_whole(self.place)
        except OSError as error:
            raise Unreadable(N_("{file} cannot be opened ({cause})."), cause=error.strerror) from None

    def _listing(self) -> list[Entry]:
        try:
            places = [place for place in self.place.iterdir() if not _is_results(place)]
        except OSError as error:
            raise Unreadable(N_("{file} cannot be opened ({cause})."), cause=error.strerror) from None
        return [on_disk(place, (*self.parents, self.name)) for place in places]


def _read_whole(place: Path) -> bytes:
    """A check's save may be under way. Jupyter writes a notebook in place, and keeps a ".~" copy until it is done.

    The site stores a file in one step. And there a lesson that was never opened always reads shorter than its size.
    """
    if IN_BROWSER:
        return place.read_bytes()
    for _try in range(40):
        data = place.read_bytes()
        if data.endswith(b"\n}\n") or not (
            place.with_name(f".~{place.name}").exists() or len(data) < place.stat().st_size
        ):
            break
        sleep(0.05)
    return data


def _is_results(place: Path) -> bool:
    """Is this an --out folder, or one that was made only to hold one?"""
    with contextlib.suppress(OSError, ValueError):
        while not (place / RECORD).exists():
            [place] = place.iterdir()
        return True
    return False


def on_disk(place: Path, parents: tuple[str, ...] = ()) -> Entry:
    name = _tidy(_decoded([os.fsencode(place.name)])[0])
    if away := re.fullmatch(r"\.([^.].*)\.icloud", name):  # macOS leaves this in a file's place, to save room
        return Entry(
            name=away[1], parents=parents, refused=Unreadable(N_("{file} is in iCloud only: download it in Finder."))
        )
    try:
        facts, is_folder = place.stat(), place.is_dir()
    except OSError as error:
        return Entry(
            name=name,
            parents=parents,
            refused=Unreadable(N_("{file} cannot be opened ({cause})."), cause=error.strerror),
        )
    if not is_folder and not place.is_file():  # reading a pipe would wait for ever
        return Entry(name=name, parents=parents, refused=Unreadable(N_("{file} is not an ordinary file.")))
    size = 0 if is_folder else facts.st_size
    return OnDisk(name=name, parents=parents, is_folder=is_folder, size=size, time=facts.st_mtime, place=place)


@dataclass(frozen=True, kw_only=True)
class Upload(Entry):
    data: bytes

    def _read(self) -> bytes:
        return self.data


@dataclass(frozen=True, kw_only=True)
class _Zipped(Entry):
    archive: zipfile.ZipFile  # closed when its last entry is dropped
    members: list[_Member]  # the file itself, or all that is under the folder

    def _read(self) -> bytes:
        [(_parts, member)] = self.members
        if member.flag_bits & _PASSWORD_FLAG:
            raise Unreadable(N_("{file} is locked with a password."))
        try:
            with self.archive.open(member) as file:
                return file.read(self.size + 1)
        except NotImplementedError:
            raise Unreadable(N_("{file} is packed in a way that Python cannot read: unzip it yourself.")) from None
        except Exception:  # each decompressor has errors of its own
            raise Unreadable(N_("{file} is damaged.")) from None

    def _listing(self) -> list[Entry]:
        return _members(self, self.archive, self.members)


def _members(parent: Entry, archive: zipfile.ZipFile, members: list[_Member]) -> list[Entry]:
    parents, zips = (*parent.parents, parent.name), parent.zips + parent.is_zip
    folders: dict[str, list[_Member]] = defaultdict(list)
    found: list[Entry] = []
    for parts, member in members:
        name, *rest = parts
        if name == "..":
            found.append(
                Entry(
                    name="/".join(parts), parents=parents, refused=Unreadable(N_("{file} points outside its folder."))
                )
            )
        elif rest:
            folders[name].append((rest, member))
        elif name:
            size, time, own = member.file_size, _time_of(member), [(rest, member)]
            found += [
                _Zipped(name=name, parents=parents, zips=zips, size=size, time=time, archive=archive, members=own)
            ]
    for name, inside in folders.items():
        found.append(_Zipped(name=name, parents=parents, zips=zips, is_folder=True, archive=archive, members=inside))
    return found


def _opened(file: Path | BinaryIO) -> tuple[zipfile.ZipFile, list[_Member]]:
    try:
        archive = zipfile.ZipFile(file)
    except PermissionError as error:
        raise Unreadable(N_("{file} cannot be opened ({cause})."), cause=error.strerror) from None
    except Exception:  # a damaged zip raises much besides BadZipFile
        raise Unreadable(N_("{file} is cut short, damaged or not a zip.")) from None
    if len(members := archive.infolist()) > MOST_ENTRIES:
        raise Unreadable(N_("{file} has more than {most:,} entries."), most=MOST_ENTRIES)
    # Windows zips names in the local code page, and does not say which. ZipFile has read them as cp437.
    unstated = [
        member
        for member in members
        if not member.flag_bits & _UTF8_FLAG and member.filename == member.orig_filename.replace(os.sep, "/")
    ]
    names = dict(zip(unstated, _decoded([member.filename.encode("cp437") for member in unstated]), strict=True))
    paths = (re.split(r"[/\\]+", _tidy(names.get(member, member.filename)).lstrip("/\\")) for member in members)
    return archive, [
        ([part for part in path if part != "."] or [""], at) for path, at in zip(paths, members, strict=True)
    ]


def _time_of(member: zipfile.ZipInfo) -> float:
    with contextlib.suppress(ValueError, OSError):
        return datetime(*member.date_time).timestamp()
    return 0


def _decoded(names: list[bytes]) -> list[str]:
    """Together, because one name is seldom enough to tell its encoding. The lessons' names would drown the signs."""
    parts = (part for name in names for part in re.split(rb"/|(?<=[ -~])\\", name) if not part.isascii())
    sample = b"\n".join(dict.fromkeys(parts))
    encoding = encoding_of(sample, _OF_NAMES) if sample else "ascii"
    return [name.decode(encoding, "replace") for name in names]


def _tidy(name: str) -> str:
    """macOS spells an accented letter as two characters."""
    return re.sub(r"[\x00-\x1f\x7f]", " ", unicodedata.normalize("NFC", name))
