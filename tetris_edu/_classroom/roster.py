"""Works out from their names whose files are whose."""

import contextlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from tetris_edu._base.course import LESSONS
from tetris_edu._work.collection import Problem
from tetris_edu._work.entries import Entry
from tetris_edu._work.files import Unreadable
from tetris_edu._work.manifest import Manifest

# As Canvas's lib/content_zipper.rb and Moodle's mod/assign/classes/downloader.php write them.
_CANVAS_END = r"_(?:(?P<upload>[1-9]\d*)_.+|(?:text|link)\.html)"
_MOODLE = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_.*")
_ANONYMOUS_CANVAS = re.compile(r"(?:LATE_)?(?P<name>anon_(?P<id>[A-Za-z0-9]{5}))" + _CANVAS_END)
_CANVAS = re.compile(r"(?P<name>.+?)_(?:LATE_|late_)?(?P<id>[1-9]\d*)" + _CANVAS_END)
_LESSON = re.compile(rf"(?:{'|'.join(LESSONS)})(?: \(older copy[ \d]*\)|-Copy\d+|-checkpoint|-\d+| ?\(\d+\))*", re.I)
_WORK = re.compile(r"(.*?)(?:\.ipynb.*|\.(?:zip|rar|7z|tar|tgz|tar\.gz|py))", re.I)
_COURSE_FOLDERS = {"my-tetris", "lessons"}


@dataclass
class Student:
    name: str
    entries: list[Entry] = field(default_factory=list)


class _Owner(NamedTuple):
    name: str
    id: str = ""  # what tells apart two students of that name


def _on_platform(entry: Entry) -> re.Match[str] | None:
    patterns = [_MOODLE] if entry.is_folder else [_MOODLE, _ANONYMOUS_CANVAS, _CANVAS]
    return next(filter(None, (pattern.fullmatch(entry.name) for pattern in patterns)), None)


def upload_number(entry: Entry) -> int:
    """Canvas numbers files in the order of their upload."""
    match = _on_platform(entry)
    return int(match.groupdict().get("upload") or 0) if match else 0


def in_order(text: str) -> list[str]:
    """A sort key that puts Émile among the Es, and 9 before 10."""
    letters = "".join(char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))
    return [re.sub(r"\d+", lambda digits: digits[0].zfill(20), letters.casefold()), text]


def _inside(entry: Entry) -> list[Entry]:
    with contextlib.suppress(Unreadable):  # which is reported when the student's files are read
        return entry.children() if entry.opens else []
    return []


def _is_work(entry: Entry) -> bool:
    if "/" in entry.name:  # a zip's entry that points outside it
        return False
    return entry.opens or bool(_on_platform(entry) or _WORK.fullmatch(entry.name))


def _is_one_students(entries: list[Entry], handed_in: bool) -> bool:
    """Are these a student's own files, and no class? In the folder that the teacher named, ann.ipynb is Ann's."""
    work = [entry for entry in entries if _is_work(entry)]
    if Manifest(entries):
        return True
    if any(_on_platform(entry) for entry in work):
        return False
    inner = [entry for entry in work if entry.opens and entry.name not in _COURSE_FOLDERS]
    if any(_LESSON.match(entry.name) and not _owner(entry) for entry in work):
        return sum(any(map(_is_work, _inside(entry))) for entry in inner) < 2  # or else a blank copy beside a class
    return not inner and (handed_in or any(entry.opens for entry in work))


def _unwrapped(entries: list[Entry]) -> Iterator[Entry]:
    """The entries, with each download from Canvas or Moodle opened: a folder can hold one for each week."""
    for entry in entries:
        inside = [] if _on_platform(entry) else [child for child in _inside(entry) if _is_work(child)]
        ids = {match and match["id"] for match in (_on_platform(child) for child in inside)}
        yield from inside if len(ids) > 1 and None not in ids else [entry]


def _owner(entry: Entry) -> _Owner | None:
    if not _is_work(entry):
        return None
    if match := _on_platform(entry):
        return _Owner(match["name"], match["id"])
    work = _WORK.fullmatch(entry.name)
    name = work[1] if work and not entry.is_folder else entry.name
    manifest = Manifest(_inside(entry))
    if manifest or not entry.is_folder:
        name = re.sub(r"(?<=.) ?\(\d\d?\)$", "", name)  # a browser's second download
    if not entry.opens:
        name = _LESSON.sub("", name).strip(" _-.")
        return _Owner(name) if name else None
    if manifest.student and re.sub(r"[\W_]", "", manifest.student) == re.sub(r"[\W_]", "", name):
        return _Owner(manifest.student)  # the same name, with the signs that a file name cannot have
    return _Owner(name, manifest.student)


def _by_folder_id(owners: list[tuple[Entry, _Owner]]) -> Iterator[tuple[Entry, _Owner]]:
    """Zips with one id are one student's, whatever they are called. One name with two ids is two students."""
    ids = ["" if _on_platform(entry) else Manifest(_inside(entry)).id for entry, _ in owners]
    first: dict[str, _Owner] = {}
    for id, (_, owner) in zip(ids, owners, strict=True):
        if id:
            first.setdefault(id, owner)
    namesakes = Counter(first.values())
    for id, (entry, owner) in zip(ids, owners, strict=True):
        owner = first.get(id, owner)
        yield entry, owner._replace(id=id[:6]) if id and namesakes[owner] > 1 else owner


def find_students(root: Entry) -> tuple[list[Student], list[Problem]]:
    """The class in order of name, and the files that are nobody's."""
    entries = root.children() if root.opens else [root]
    alone = not root.opens or _is_one_students(entries, handed_in=False)
    beside: list[Entry] = []
    while not alone and len(work := [entry for entry in entries if _is_work(entry)]) == 1:
        inside = _inside(work[0])
        if _on_platform(work[0]) or _is_one_students(inside, handed_in=True):
            break
        beside += [entry for entry in entries if not _is_work(entry)]
        entries = inside  # a folder or a zip round the whole class
    if alone:
        return [Student((_owner(root) or _Owner(root.name)).name, [root])], []

    owners, strays = [], []
    for entry in [*beside, *_unwrapped(entries)]:
        if owner := _owner(entry):
            owners.append((entry, owner))
        else:
            strays.append(Problem(entry.path, entry.refused or "is not in any student's folder or zip"))
    files: dict[_Owner, list[Entry]] = {}
    for entry, owner in _by_folder_id(owners):
        files.setdefault(owner, []).append(entry)
    namesakes = Counter(owner.name for owner in files)
    students = [
        Student(f"{name} ({id})" if id and namesakes[name] > 1 else name, theirs)
        for (name, id), theirs in files.items()
    ]
    return sorted(students, key=lambda student: in_order(student.name)), strays
