"""Works out which hand-ins are one student's, from all their names and manifests together.

A platform's number decides, and then a zip's id. Whatever is joined on less than those is joined with a note.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from tetris_edu._base.markup import listed, shorten
from tetris_edu._grading import names
from tetris_edu._grading.layout import Item, Layout
from tetris_edu._grading.platforms import CANVAS, MOODLE, Stamp
from tetris_edu._work.collection import Problem
from tetris_edu._work.entries import Entry
from tetris_edu._work.owners import Owner

_LEAST_UPLOAD = 100  # Canvas numbers all the files of a school, so a smaller number is more likely a seat's
_BARE_NUMBER = re.compile(r"(.*\D)[ _-]\d")  # "Ann 2" is a copy only if there is an "Ann"


@dataclass
class Student:
    name: str  # which no other student has
    entries: list[Entry] = field(default_factory=list)
    called: str = ""  # the name, less whatever tells namesakes apart
    typed: list[str] = field(default_factory=list)  # the names in their zips
    stamp: Stamp | None = None
    doubts: list[str] = field(default_factory=list)  # for the teacher alone: they can name other students
    roster_row: int | None = None
    may_be_unmatched: bool = False  # a hand-in that matched nobody for sure may be theirs


class Found(NamedTuple):
    students: list[Student]  # in order of name
    strays: list[Problem]
    doubts: list[str]  # about the whole class


class _Key(NamedTuple):
    """Hand-ins with equal keys are one student's. All but the name also serve to tell namesakes apart."""

    name: str
    within: str = ""
    typed: str = ""
    id: str = ""


@dataclass
class _Claim:
    """Whose one hand-in says it is."""

    item: Item
    name: str
    key: _Key
    folder_id: str = ""


def _folded(name: str) -> str:
    return re.sub(r"[\s_.-]+", " ", name).strip().casefold()


def _claim(item: Item, all_names: set[str]) -> _Claim:
    stamp, within = item.stamp, " ".join(item.within)
    if stamp and stamp.id:
        return _Claim(item, stamp.name, _Key(stamp.owner[0], id=stamp.id))
    signer = (item.signers[0] if len(item.signers) == 1 else item.signer) or Owner()
    if item.entry.is_folder and not stamp and not item.signer and item.label:  # the teacher named it: the last word
        return _Claim(item, item.name, _Key(_folded(item.name), within))
    name = stamp.name if stamp else item.label
    if copy := _BARE_NUMBER.fullmatch(name):
        name = copy[1] if _folded(copy[1]) in all_names or _folded(copy[1]) == _folded(signer.name) else name
    if not name and not signer.name:  # nothing says that "work (1).zip" is by the student of "work.zip"
        return _Claim(item, item.name, _Key(item.entry.path, within))
    if signer.name and (not name or "".join(names.words(name)) == "".join(names.words(signer.name))):
        name = signer.name  # with the signs that a file name cannot have
    typed = signer.name if _folded(signer.name) != _folded(name) else ""
    return _Claim(item, name, _Key(_folded(name), within, typed), signer.id if names.agree(name, signer.name) else "")


def _by_folder_id(claims: list[_Claim]) -> None:
    """Zips with one id are one student's. One name with two ids is two students."""
    first: dict[str, _Claim] = {}
    for claim in sorted(claims, key=lambda claim: (bool(claim.key.typed), -len(claim.name))):
        if claim.folder_id:
            first.setdefault(claim.folder_id, claim)
    owners = {id: (claim.name, claim.key) for id, claim in first.items()}
    namesakes = Counter(key for _, key in owners.values())
    for claim in claims:
        if claim.folder_id:
            claim.name, key = owners[claim.folder_id]
            claim.key = key._replace(id=claim.folder_id) if namesakes[key] > 1 else key


def _other_names(items: list[Item], name: str) -> Iterator[str]:
    """Doubts about work that may be somebody else's."""
    stamp = items[0].stamp
    bears_a_name = names.telling(name) and not (stamp and stamp.id and stamp.id in stamp.name)  # as anon_a1B2c
    for item in items:
        others = [owner.name for owner in item.signers if not names.agree(name, owner.name)]
        if others and (bears_a_name or len(item.signers) > 1):
            yield f"{item.entry.path} holds a zip that was made under the name {listed(others)}."
        elif len({owner.id for owner in item.signers} - {""}) > 1:
            yield f"{item.entry.path} holds zips from different folders. Are they all one student's?"
    labels = sorted({item.stamp.label for item in items if item.stamp} - {""})
    if mixed := [label for item in items for label in item.mixed] or (labels if len(labels) > 1 else []):
        yield (
            f"This work bears different names: {shorten(listed(mixed), 200)}. "
            "If those are students, give each a folder of their own, beside the others."
        )
    if stamp and stamp.platform == MOODLE and not stamp.id:
        yield "Moodle puts the work of everybody who has no group into this one folder."


def _weak_join(claims: list[_Claim]) -> Iterator[str]:
    """A doubt, unless an id joins them, or they are one name on different lessons."""
    items = [claim.item for claim in claims]
    if (stamp := items[0].stamp) and stamp.id:
        is_sure = stamp.platform != CANVAS or not 0 < stamp.upload < _LEAST_UPLOAD
    elif claims[0].folder_id and len({claim.folder_id for claim in claims}) == 1:
        is_sure = True
    else:
        are_originals = all(names.without_copy_mark(item.name) == item.name and not item.entry.opens for item in items)
        have_one_name = len({item.stamp.name if item.stamp else item.label for item in items}) == 1
        is_sure = are_originals and have_one_name and len({item.entry.name for item in items}) == len(items)
    if len(items) > 1 and not is_sure:
        yield (
            f"{shorten(listed([item.entry.path for item in items]), 300)} were taken for one student's, "
            "by their names alone. If they are two students', rename one."
        )


def _name_namesakes(students: dict[_Key, Student]) -> None:
    namesakes: dict[str, list[_Key]] = defaultdict(list)
    for key, student in students.items():
        namesakes[student.called.casefold()].append(key)
    for keys in (keys for keys in namesakes.values() if len(keys) > 1):
        for key in keys:
            student = students[key]
            id = key.id if student.stamp and student.stamp.id else key.id[:6]
            parts = [key.within if len({other.within for other in keys}) > 1 else "", key.typed, id]
            if any(parts):
                student.name += f" ({', '.join(filter(None, parts))})"
            if key.id and not (student.stamp and student.stamp.id):
                student.doubts.append(
                    "Another zip has this name, and comes from another folder: a namesake's, or a new start. "
                    "If they are one student's, put both in a folder with that name."
                )
    make_names_differ(list(students.values()))


def make_names_differ(students: list[Student]) -> None:
    seen: Counter[str] = Counter()
    for student in students:
        while seen[student.name]:
            seen[student.name] += 1
            student.name += f" #{seen[student.name]}"
        seen[student.name] = 1


def find_students(root: Entry) -> Found:
    layout = Layout(root)
    all_names = {_folded(item.stamp.name if item.stamp else item.label) for item in layout.hand_ins}
    claims = [_claim(item, all_names) for item in layout.hand_ins]
    _by_folder_id(claims)
    joined: dict[_Key, list[_Claim]] = defaultdict(list)
    for claim in sorted(claims, key=lambda claim: (claim.name.islower(), claim.name)):
        joined[claim.key].append(claim)
    students = {}
    for key, theirs in joined.items():
        name, items = theirs[0].name, [claim.item for claim in theirs]
        typed = list(dict.fromkeys(owner.name for item in items for owner in item.signers if owner.name))
        doubts = [*_other_names(items, name), *_weak_join(theirs)]
        students[key] = Student(name, [item.entry for item in items], name, typed, items[0].stamp, doubts)
    _name_namesakes(students)
    return Found(sorted(students.values(), key=lambda one: names.in_order(one.name)), layout.strays, layout.doubts)
