"""What the names in a platform's download say. docs/grading.md tells what each pattern was checked against."""

import contextlib
import os
import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from tetris_edu._grading import names
from tetris_edu._work.entries import Entry
from tetris_edu._work.files import Unreadable, text_of
from tetris_edu._work.manifest import tidy_name

CANVAS, MOODLE, BLACKBOARD, BRIGHTSPACE, CLASSROOM = "Canvas", "Moodle", "Blackboard", "Brightspace", "Classroom"
_CANVAS_END = r"_(?:(?P<upload>[1-9]\d*)_(?P<file>.+)|(?:text|link)\.html)"
_DATE = r"(?P<upload>\d{4}(?:-\d\d){5})"
# No student names a file like these by chance.
_SURE = [
    (MOODLE, re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_.*")),
    (BLACKBOARD, re.compile(rf"(?P<task_and_user>.+?_(?P<id>[^_]+))_attempt_{_DATE}(?P<rest>.*)")),
    (BRIGHTSPACE, re.compile(r"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- [^-]*\d{4}.*")),
    (CANVAS, re.compile(r"(?P<name>[-\w]*?)_?(?P<id>\d+)_question_\d+_(?P<upload>\d+)_.+")),
    (CANVAS, re.compile(r"(?:LATE_)?(?P<name>anon_(?P<id>[A-Za-z0-9]{5}))" + _CANVAS_END)),
]
# But class_7_1_A.zip and "Ann - Pong.ipynb" look like these, so the other names must bear them out.
_CANVAS = re.compile(r"(?P<name>.+?)_(?:LATE_|late_)?(?P<id>[1-9]\d*)" + _CANVAS_END)
_CLASSROOM = re.compile(r"(?P<file>.+) - (?P<name>.+)")
_BLACKBOARD_NAME = re.compile(r"[^:\n]+: (?P<name>.+) \((?P<id>[^()\n]+)\)$", re.MULTILINE)


class Stamp(NamedTuple):
    """What a platform has put on a file or a folder."""

    platform: str
    name: str
    id: str = ""  # the platform's own, for this student
    file: str = ""  # the name that the student gave it, where the pattern is only likely
    upload: int = 0  # higher for a later one

    @property
    def owner(self) -> tuple[str, str]:
        return "".join(names.words(self.name)), self.id

    @property
    def label(self) -> str:
        """Somebody else's name, as it may be, on a notebook or a zip."""
        label = names.label(names.stem(self.file))
        return "" if names.are_alike(label, self.name) else label


def _stamp(platform: str, match: re.Match[str], file: str = "") -> Stamp:
    parts = match.groupdict("")
    upload = int(parts.get("upload", "").replace("-", "") or 0)
    return Stamp(platform, parts.get("name", "").strip("_") or parts["id"], parts.get("id", ""), file, upload)


def _sure(entry: Entry) -> tuple[str, re.Match[str]] | None:
    return next(((platform, match) for platform, pattern in _SURE if (match := pattern.fullmatch(entry.name))), None)


def _likely(entry: Entry) -> Stamp | None:
    stem, is_work = names.stem(entry.name), entry.is_zip or ".ipynb" in entry.name.lower()
    if (match := _CANVAS.fullmatch(entry.name)) and names.label(match["name"]):
        return _stamp(CANVAS, match, match["file"] or "" if is_work else "")
    match = _CLASSROOM.fullmatch(names.without_copy_mark(stem)) if stem != entry.name else None
    if match and names.label(match["name"]) and names.telling(match["name"]):
        return _stamp(CLASSROOM, match, match["file"] if is_work else "")
    return None


def _is_borne_out(stamps: list[Stamp]) -> bool:
    """Not if the files' own names tell more people apart than the stamps do, or if one number has two names."""
    owners, labels = {stamp.owner for stamp in stamps}, {stamp.label.casefold() for stamp in stamps} - {""}
    ids = [id for _, id in owners if id]
    files = [(stamp.id, stamp.file) for stamp in stamps if stamp.id and stamp.file]
    has_twins = len(set(files)) < len(files)  # Canvas would have renamed a student's second file of one name
    if len({name for name, _ in owners}) == 1 and (len(labels) > len(owners) or has_twins):
        return False
    return len(labels) < 3 * len(owners) and len(ids) == len(set(ids))


def _blackboard(found: dict[int, re.Match[str]], entries: Sequence[Entry]) -> dict[int, Stamp]:
    """Both the task and the user name can hold "_". The .txt beside each attempt says who it is."""
    task = os.path.commonprefix([match["task_and_user"].rpartition("_")[0] + "_" for match in found.values()])
    task = task[: task.rfind("_") + 1]
    people: dict[str, tuple[str, str]] = {}
    for at, match in found.items():
        with contextlib.suppress(Unreadable):
            told = _BLACKBOARD_NAME.match(text_of(entries[at].read(2**20))) if match["rest"] == ".txt" else None
            if told and match["task_and_user"].endswith(f"_{told['id']}"):
                people[match["task_and_user"]] = (tidy_name(told["name"]), told["id"])
    stamps = {}
    for at, match in found.items():
        user = match["task_and_user"].removeprefix(task)
        name, id = people.get(match["task_and_user"], (user, user))
        stamps[at] = _stamp(BLACKBOARD, match)._replace(name=name, id=id)
    return stamps


def stamps_on(entries: Sequence[Entry]) -> list[Stamp | None]:
    """For each of the entries of one folder."""
    stamps: dict[int, Stamp] = {}
    blackboard: dict[int, re.Match[str]] = {}
    likely: dict[str, dict[int, Stamp]] = defaultdict(dict)
    for at, entry in enumerate(entries):
        if len(entry.name) > names.LONGEST:
            continue
        if (sure := _sure(entry)) and sure[0] == BLACKBOARD:
            blackboard[at] = sure[1]
        elif sure:
            stamps[at] = _stamp(*sure)
        elif not entry.is_folder and (stamp := _likely(entry)):
            likely[stamp.platform][at] = stamp
    for group in likely.values():
        if _is_borne_out(list(group.values())):
            stamps |= group
    stamps |= _blackboard(blackboard, entries)
    return [stamps.get(at) for at in range(len(entries))]


def upload_number(entry: Entry) -> int:
    [stamp] = stamps_on([entry])
    return stamp.upload if stamp else 0
