"""Finds the hand-ins in what the teacher gave: it opens each folder and zip that holds a class, and no student's own.

Student Work/                        it is alone, and leads to a class
    Submitted files/                 its name says so
        Ann Lee/Task/Version 1/      one hand-in
        Bo Ng/Task/Version 1/        another
    Working files/                   left out
"""

import contextlib
import functools
import re
from collections import Counter, deque
from dataclasses import dataclass, field
from typing import NamedTuple

from tetris_edu._base.markup import listed
from tetris_edu._exercises import EXERCISES
from tetris_edu._grading import names
from tetris_edu._grading.platforms import BRIGHTSPACE, MOODLE, Stamp, stamps_on
from tetris_edu._work.collection import MOST_FILES, Problem
from tetris_edu._work.entries import Entry
from tetris_edu._work.exercise_file import is_teachers
from tetris_edu._work.files import MOST_CODE, Unreadable, text_of
from tetris_edu._work.manifest import Manifest
from tetris_edu._work.owners import Owner

_HANDED_IN = {"submitted", "submitted files"}  # nbgrader's and Teams'. Each folder in these is a student.
_BESIDE_THEM = {"source", "release", "autograded", "feedback", "working files"}
_VERSION = re.compile(r"Version \d+")
_ANSWER = re.compile(rf"def ({'|'.join(EXERCISES)})\b".encode())
_MOST_OPENED = 20  # of the things in one hand-in, for any one question about it


class _Named(NamedTuple):
    name: str
    opens: bool


@dataclass
class Item:
    """A file, a folder or a zip, with what its name and its manifests say."""

    entry: Entry
    stamp: Stamp | None = None
    within: tuple[str, ...] = ()  # the classes that it is in, such as 7b
    mixed: list[str] = field(default_factory=list)  # the names in it that could be several students'
    _many: list["Item"] = field(default_factory=list)

    @property
    def name(self) -> str:
        return (self.entry.name if self.entry.is_folder else names.stem(self.entry.name))[: names.LONGEST]

    @property
    def label(self) -> str:
        return names.label(self.name)

    @property
    def may_hold_code(self) -> bool:
        return self.entry.opens or self.name != self.entry.name

    @functools.cached_property
    def _is_teachers(self) -> bool:
        if self.entry.name.lower().endswith(".py") and not self.entry.opens and self.entry.size <= MOST_CODE:
            with contextlib.suppress(Unreadable):
                return is_teachers(self.entry.name, text_of(self.entry.read()))
        return False

    @property
    def is_work(self) -> bool:
        is_outside = "/" in self.entry.name  # a zip's entry that points outside it
        return not is_outside and (bool(self.stamp) or (self.may_hold_code and not self._is_teachers))

    @property
    def is_bare_lesson(self) -> bool:
        return not self.entry.opens and not self.stamp and names.has_lesson(self.name) and not self.label

    def inside(self) -> list["Item"]:
        """The entries of a zip hold all its bytes, so they are kept only if they are too many to list again."""
        if self._many:
            return self._many
        entries = []
        with contextlib.suppress(Unreadable):  # which is reported when the student's files are read
            entries = self.entry.children() if self.entry.opens else []
        items = [Item(entry, stamp) for entry, stamp in zip(entries, stamps_on(entries), strict=True)]
        self._many = items if len(items) > MOST_FILES else []
        return items

    @functools.cached_property
    def signer(self) -> Owner | None:
        """Who made it, if it is a zip from "Download my work", or one that was unpacked."""
        manifest = Manifest([item.entry for item in self.inside()])
        return Owner(manifest.student, manifest.id) if manifest else None

    @functools.cached_property
    def signers(self) -> list[Owner]:
        """Likewise, of all such zips in it."""
        found, waiting = [], deque([self])
        for _ in range(_MOST_OPENED):
            children = waiting.popleft().inside() if waiting else []
            if manifest := Manifest([child.entry for child in children]):
                found.append(Owner(manifest.student, manifest.id))
            else:
                waiting += [child for child in children if child.entry.opens][:_MOST_OPENED]
        return list(dict.fromkeys(found))

    @functools.cached_property
    def people(self) -> list[_Named]:
        """The work in it that may be named after somebody, if there are two such names."""
        work = _work(self.inside())
        named = [item for item in work if item.label]
        if len(named) < len(work) or any(item.entry.name.lower().endswith(".py") for item in named):
            named = [item for item in named[:_MOST_OPENED] if _has_answers(item)]  # and not pictures.zip or sums.py
        people = {item.label.casefold(): _Named(item.label, item.entry.opens) for item in named}
        return list(people.values()) if len(people) > 1 else []


def _work(items: list[Item]) -> list[Item]:
    return [item for item in items if item.is_work]


def _has_answers(item: Item) -> bool:
    if item.entry.opens:
        return bool(_work(item.inside()))
    with contextlib.suppress(Unreadable):
        return bool(_ANSWER.search(item.entry.read()))
    return False


def _is_handed_in(item: Item) -> bool:
    return item.entry.name.lower() in _HANDED_IN and any(child.entry.is_folder for child in item.inside())


def _holds_a_class(item: Item, is_alone: bool) -> bool:
    """The surest signs come first. Less is enough for an item that is alone, because a class of one is rare."""
    has_no_group = item.stamp and item.stamp.platform == MOODLE and not item.stamp.id  # they share one folder
    if not item.entry.opens or item.signer or (item.stamp and not has_no_group):
        return False
    work = _work(item.inside())
    stamps = {child.stamp.owner for child in work if child.stamp and child.may_hold_code}  # not IMG_2025_3_1.png
    if len({id for _, id in stamps}) > 1 or len(stamps) > 2 or (stamps and is_alone) or _is_handed_in(item):
        return True
    if any(_is_handed_in(child) for child in work if is_alone or child.entry.name.lower() == "submitted files"):
        return True
    typed = [owner.name for owner in item.signers if names.telling(owner.name)]
    if any(names.are_alike(item.label, name) for name in typed):
        return False
    if any(not names.agree(typed[0], name) for name in typed):
        return True
    if has_no_group or not is_alone:
        return bool((has_no_group or not item.label) and item.people)
    folders = [child for child in work if child.entry.opens][:_MOST_OPENED]
    if any(_VERSION.fullmatch(deeper.name) for child in folders for deeper in [child, *child.inside()]):
        return False  # one student's tasks in Teams
    if item.people or any(child.is_bare_lesson for child in work):
        return bool(item.people)
    return any(child.label or child.signer or _holds_a_class(child, len(work) == 1) for child in folders)


def _is_one_students(root: Item) -> bool:
    """In the folder that the teacher named, ann.ipynb is Ann's, unless it lies among lessons that bear no name."""
    work = _work(root.inside())
    if root.signer or not root.entry.opens:
        return True
    if not work or root.people or any(item.stamp and item.may_hold_code for item in work):
        return False
    folders = [item for item in work if item.entry.opens]
    if sum(bool(item.signer) for item in folders) > 1 or any(_holds_a_class(item, False) for item in folders):
        return False
    is_own_folder = bool(folders) and all(item.entry.name in ("my-tetris", "lessons") for item in folders)
    is_nameless = not folders and not any(item.label for item in work)
    return is_own_folder or is_nameless or any(item.is_bare_lesson for item in work)


class Layout:
    def __init__(self, root: Entry) -> None:
        self.hand_ins: list[Item] = []
        self.strays: list[Problem] = []
        self.doubts: list[str] = []
        if root.opens:
            root.children()  # to raise Unreadable
        if _is_one_students(top := Item(root, stamps_on([root])[0])):
            self.hand_ins.append(top)
        else:
            self._open(top, is_alone=True)
        for only in self.hand_ins if len(self.hand_ins) == 1 else ():
            if only.entry.opens and not only.stamp and not only.signer:
                self.doubts.append(
                    f"All of {only.entry.name} was read as one student's work, because no file in it bears another "
                    "name. If it is a class's, put each student's files in a folder with their name."
                )

    def _open(self, folder: Item, is_alone: bool) -> None:
        work = self._sorted_out(folder.inside())
        is_alone, are_students = is_alone and len(work) == 1, _is_handed_in(folder)
        unsure = [item for item in work if item.entry.opens and not (are_students or item.stamp or item.signer)]
        classes = {id(item) for item in self._find_mixed(unsure)}
        for item in work:
            item.within = folder.within
            is_class = id(item) in classes
            if are_students or not (is_class or _holds_a_class(item, is_alone)):
                self.hand_ins.append(item)
                continue
            is_loose = is_alone and item.people and not any(it.entry.opens or it.stamp for it in item.inside())
            if is_class or is_loose:
                self.doubts.append(
                    f"{item.entry.path} was read as a class, because the work in it bears different names, such as "
                    f"{listed([person.name for person in item.people[:2]])}. If it is one student's, rename that work."
                )
            if not is_alone and item.label and not _is_handed_in(item):
                item.within += (item.label,)
            self._open(item, is_alone)

    def _sorted_out(self, items: list[Item]) -> list[Item]:
        """Those that may be somebody's work. The others are strays."""
        beside = next((item.entry.name for item in items if _is_handed_in(item)), "")
        has_index = any(item.stamp and item.stamp.platform == BRIGHTSPACE for item in items)
        work = []
        for item in items:
            if beside and item.entry.name.lower() in _BESIDE_THEM:
                self.strays.append(Problem(item.entry.path, f"is left out: what was handed in is in {beside}"))
            elif item.is_work and (item.entry.opens or item.stamp or item.label):
                work.append(item)
            elif not (has_index and item.entry.name == "index.html"):
                reason = item.entry.refused or "is not in any student's folder or zip, and bears no student's name"
                self.strays.append(Problem(item.entry.path, reason))
        return work

    @staticmethod
    def _find_mixed(items: list[Item]) -> list[Item]:
        """Fill in `mixed`, and give those that are classes. A name that is in several folders is a task's."""
        seen = Counter(person.name for item in items for person in item.people)
        for item in items:
            own = [p.name for p in item.people if seen[p.name] == 1 or len(item.people) > max(len(items), 2)]
            own = [name for name in own if not names.are_alike(name, item.name)]
            item.mixed = own if len(own) > 1 else []
        likely = [item for item in items if item.mixed and (len(item.mixed) > 2 or item.people[0].opens)]
        likely = [item for item in likely if 2 * sum(seen[name] == 1 for name in item.mixed) > len(item.mixed)]
        return likely if len(likely) > max(1, len(items) / 2) else []
