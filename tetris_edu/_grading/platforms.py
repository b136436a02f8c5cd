"""What the names in a platform's download say. docs/grading.md tells what each pattern was checked against."""

import contextlib
import json
import os
import re
from collections.abc import Sequence
from typing import NamedTuple

from tetris_edu._grading import names
from tetris_edu._notebooks.entries import CLASS, STUDENTS, Entry, OnDisk
from tetris_edu._notebooks.files import Unreadable, text_of
from tetris_edu._notebooks.manifest import tidy_name

CANVAS, MOODLE, BLACKBOARD, BRIGHTSPACE = "Canvas", "Moodle", "Blackboard", "Brightspace"
OUR_CLASS = "The class"  # of `tetris-edu class`
_CANVAS_END = r"_(?:(?P<upload>[1-9]\d*)_(?P<file>.+)|(?:text|link)\.html)"
_DATE = r"(?P<upload>\d{4}(?:-\d\d){5})"
# No student names a file like these by chance.
_SURE = [
    (MOODLE, re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[^_]*_?(?P<file>.*)")),
    (BLACKBOARD, re.compile(rf"(?P<task_and_user>.+?_(?P<id>[^_]+))_attempt_{_DATE}_?(?P<file>.*)")),
    (BRIGHTSPACE, re.compile(r"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- [^-]*\d{4}[^-]*(?:- (?P<file>.*))?.*")),
    (CANVAS, re.compile(r"(?P<name>[-\w]*?)_?(?P<id>\d+)_question_\d+_(?P<upload>\d+)_(?P<file>.+)")),
    (CANVAS, re.compile(r"(?:LATE_)?(?P<name>anon_(?P<id>[A-Za-z0-9]{5}))" + _CANVAS_END)),
]
# But class_7_1_A.zip looks like this, so the other names must bear them out.
_CANVAS = re.compile(r"(?P<name>.+?)_(?:LATE_|late_)?(?P<id>[1-9]\d*)" + _CANVAS_END)
_BLACKBOARD_NAME = re.compile(r"[^:\n]+: (?P<name>.+) \((?P<id>[^()\n]+)\)$", re.MULTILINE)


class Stamp(NamedTuple):
    """What a platform has put on a file or a folder."""

    platform: str
    name: str
    id: str = ""  # the platform's own, for this student
    file: str = ""  # the name that the student gave it
    upload: int = 0  # higher for a later one
    listed: str = ""  # in our own class, the key of the roster's row from which the student was added

    @property
    def label(self) -> str:
        """Somebody else's name, as it may be, on a notebook or a zip."""
        label = names.label(names.stem(self.file)) if re.search(r"\.(zip$|ipynb)", self.file, re.I) else ""
        return "" if names.may_be_one(label, self.name) else label


def _stamp(platform: str, match: re.Match[str]) -> Stamp:
    parts = match.groupdict("")
    upload = int(parts.get("upload", "").replace("-", "") or 0)
    return Stamp(platform, parts.get("name", "").strip("_") or parts["id"], parts["id"], parts["file"], upload)


def _sure(entry: Entry) -> tuple[str, re.Match[str]] | None:
    return next(((platform, match) for platform, pattern in _SURE if (match := pattern.fullmatch(entry.name))), None)


def _is_borne_out(stamps: list[Stamp]) -> bool:
    """Not if the files' own names tell more people apart than the stamps do, or if one number has two names."""
    owners, labels = {(stamp.name, stamp.id) for stamp in stamps}, {stamp.label.casefold() for stamp in stamps} - {""}
    files = [(stamp.id, stamp.file) for stamp in stamps if stamp.file]
    has_twins = len(set(files)) < len(files)  # Canvas would have renamed a student's second file of one name
    if len({name for name, _ in owners}) == 1 and (len(labels) > len(owners) or has_twins):
        return False
    return len(labels) < 3 * len(owners) and len({id for _, id in owners}) == len(owners)


def _blackboard(found: dict[int, re.Match[str]], entries: Sequence[Entry]) -> dict[int, Stamp]:
    """Both the task and the user name can hold "_". The .txt beside each attempt says who it is."""
    task = os.path.commonprefix([match["task_and_user"].rpartition("_")[0] + "_" for match in found.values()])
    task = task[: task.rfind("_") + 1]
    people: dict[str, tuple[str, str]] = {}
    for at, match in found.items():
        with contextlib.suppress(Unreadable):
            told = _BLACKBOARD_NAME.match(text_of(entries[at].read(2**20))) if match["file"] == ".txt" else None
            if told and match["task_and_user"].endswith(f"_{told['id']}"):
                people[match["task_and_user"]] = (tidy_name(told["name"]), told["id"])
    stamps = {}
    for at, match in found.items():
        user = match["task_and_user"].removeprefix(task)
        name, id = people.get(match["task_and_user"], (user, user))
        stamps[at] = _stamp(BLACKBOARD, match)._replace(name=name, id=id)
    return stamps


def _in_our_class(entry: Entry) -> dict[str, Stamp]:
    """By their folders' names, if this is one of them. docs/api.md describes the class's file."""
    if isinstance(entry, OnDisk) and entry.place.parent.name == STUDENTS:
        with contextlib.suppress(OSError, ValueError, LookupError, TypeError, AttributeError):  # their names will do
            students = json.loads((entry.place.parent.parent / CLASS).read_bytes())["students"].items()
            return {it["folder"]: Stamp(OUR_CLASS, it["name"], key, listed=it["listed"]) for key, it in students}
    return {}


def stamps_on(entries: Sequence[Entry]) -> list[Stamp | None]:
    """For each of the entries of one folder."""
    stamps: dict[int, Stamp] = {}
    blackboard: dict[int, re.Match[str]] = {}
    likely: dict[int, Stamp] = {}
    ours = _in_our_class(entries[0]) if entries else {}
    for at, entry in enumerate(entries):
        if len(entry.name) > names.LONGEST:
            continue
        if entry.name in ours:
            stamps[at] = ours[entry.name]
        elif (sure := _sure(entry)) and sure[0] == BLACKBOARD:
            blackboard[at] = sure[1]
        elif sure:
            stamps[at] = _stamp(*sure)
        elif not entry.is_folder and (match := _CANVAS.fullmatch(entry.name)) and names.label(match["name"]):
            likely[at] = _stamp(CANVAS, match)
    if _is_borne_out(list(likely.values())):
        stamps |= likely
    stamps |= _blackboard(blackboard, entries)
    return [stamps.get(at) for at in range(len(entries))]


def upload_number(entry: Entry) -> int:
    [stamp] = stamps_on([entry])
    return stamp.upload if stamp else 0
