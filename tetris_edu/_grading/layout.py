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
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from itertools import islice

from tetris_edu._backup.owners import Owner
from tetris_edu._exercises import EXERCISES
from tetris_edu._grading import names
from tetris_edu._grading.platforms import BRIGHTSPACE, Stamp, stamps_on
from tetris_edu._language import N_, _, listed
from tetris_edu._notebooks.collection import MOST_FILES, Problem
from tetris_edu._notebooks.entries import Entry
from tetris_edu._notebooks.exercise_file import is_teachers
from tetris_edu._notebooks.files import MOST_CODE, Unreadable, python_of
from tetris_edu._notebooks.manifest import Manifest
from tetris_edu._text.names import name_key

_HANDED_IN = {"submitted", "submitted files"}  # nbgrader's and Teams'. Each folder in these is a student.
_BESIDE_THEM = {"source", "release", "autograded", "feedback", "working files"}
_VERSION = re.compile(r"Version \d+")
_ANSWER = re.compile(rf"def ({'|'.join(EXERCISES)})\b".encode())
_MOST_OPENED = 20  # of the things in one hand-in, for any one question about it


@dataclass(eq=False)
class Item:
    """A file, a folder or a zip, with what its name and its manifests say."""

    entry: Entry
    stamp: Stamp | None = None
    within: str = ""  # the class that it is in, such as 7b
    mixed: list[str] = field(default_factory=list)  # the names in it that could be several students'
    _many: list["Item"] = field(default_factory=list)

    @property
    def name(self) -> str:
        return (self.entry.name if self.entry.is_folder else names.stem(self.entry.name))[: names.LONGEST]

    @property
    def label(self) -> str:
        return "" if self.entry.is_a_language else names.label(self.name)

    @property
    def is_a_named_folder(self) -> bool:
        """The teacher, Teams or nbgrader has named it, so it decides."""
        return self.entry.is_folder and bool(self.label) and not self.stamp and not self.signer

    @property
    def may_hold_code(self) -> bool:
        return self.entry.opens or self.name != self.entry.name

    @property
    def is_work(self) -> bool:
        if self.entry.name.lower().endswith(".py") and not self.stamp and self.entry.size <= MOST_CODE:
            with contextlib.suppress(Unreadable):
                return self.entry.opens or not is_teachers(self.entry.name, python_of(self.entry.read()))
        return "/" not in self.entry.name and bool(self.stamp or self.may_hold_code)  # a zip's entry can point outside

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

    def work(self) -> list["Item"]:
        return [item for item in self.inside() if item.is_work]

    def below(self) -> Iterator["Item"]:
        """Itself and some of the work in it, the shallowest first. A signed zip is not opened."""
        waiting = [self]
        for item in islice(waiting, 3 * _MOST_OPENED):
            yield item
            if item.entry.opens and not item.signer:
                waiting += item.work()[:_MOST_OPENED]

    @functools.cached_property
    def signer(self) -> Owner | None:
        """Who made it, if it is a zip from "Download my work", or one that was unpacked."""
        manifest = Manifest([item.entry for item in self.inside()])
        return Owner(manifest.student, manifest.id) if manifest else None

    @functools.cached_property
    def signers(self) -> list[Owner]:
        """Likewise, of all such zips in it."""
        return list(dict.fromkeys(item.signer for item in self.below() if item.signer))

    def exercises(self) -> set[bytes]:
        found: set[bytes] = set()
        files = [
            file for item in islice(self.below(), _MOST_OPENED) for file in (item.work() if item.signer else [item])
        ]
        for item in files[:_MOST_OPENED]:
            with contextlib.suppress(Unreadable):
                found.update([] if item.entry.opens else _ANSWER.findall(item.entry.read()))
        return found

    @functools.cached_property
    def people(self) -> list[str]:
        """The names on the work in it, if there are several, and not those of pictures.zip or sums.py."""
        work = self.work()
        named = {name_key(item.label): item for item in work if item.label}
        if len(named) > 1 and (len(named) < len(work) or any(i.entry.name.endswith(".py") for i in named.values())):
            named = {key: item for key, item in named.items() if item.exercises()}
        return [item.label for item in named.values()] if len(named) > 1 else []

    def repeats_a_lesson(self) -> bool:
        """A class does, and a student who has a notebook for each lesson does not."""
        counts = Counter(name for item in self.work()[:3] for name in item.exercises())
        return max(counts.values(), default=0) > 1


def _is_handed_in(item: Item) -> bool:
    return item.entry.name.lower() in _HANDED_IN and any(child.entry.is_folder for child in item.inside())


def _is_a_workplace(item: Item) -> bool:
    """Does it hold the course as one student has it?"""
    work = [each for each in item.work()[:_MOST_OPENED] if not each.entry.is_folder or each.inside()]
    if any(not each.entry.opens and not each.stamp and names.has_lesson(each.name) and not each.label for each in work):
        return not item.people
    return bool(work) and all(
        each.name in ("my-tetris", "lessons") or (len(work) == 1 and not each.label and _is_a_workplace(each))
        for each in work
    )


class Layout:
    def __init__(self, root: Entry, listed_in: Callable[[str], set[Hashable]] = lambda name: set()) -> None:
        """`listed_in` gives the students of the class list whom a file's name names."""
        self.hand_ins: list[Item] = []
        self.strays: list[Problem] = []
        self.doubts: list[str] = []
        self._listed_in = listed_in
        if root.opens:
            root.children()  # to raise Unreadable
        if self._is_one_students(top := Item(root, stamps_on([root])[0])):
            self.hand_ins.append(top)
        else:
            self._open(top, is_alone=True)
        for only in self.hand_ins if len(self.hand_ins) == 1 else ():
            if only.entry.opens and not only.stamp and not only.signer and not listed_in(only.name):
                doubt = _(
                    "All of {file} was read as one student's work, because no file in it bears another "
                    "name. If it is a class's, put each student's files in a folder with their name."
                )
                self.doubts.append(doubt.format(file=only.entry.name))

    def _is_one_students(self, root: Item) -> bool:
        """In the folder that the teacher named, ann.ipynb is Ann's, unless it lies among lessons that bear no name."""
        work = root.work()
        if root.signer or not root.entry.opens or (self._listed_in(root.name) and len(self._listed_below(root)) == 1):
            return True
        if not work or any(item.stamp and item.may_hold_code for item in work) or self._listed_below(root):
            return False
        folders = [item for item in work if item.entry.opens]
        if sum(bool(item.signer) for item in folders) > 1 or any(self._holds_a_class(each, False) for each in folders):
            return False
        if len(work) == 1 and work[0].entry.is_zip:
            return False
        return _is_a_workplace(root) or not (folders or any(item.label for item in work))

    def _is_somebodys(self, item: Item) -> bool:
        """Its name is on the class list, or is like a signature or a listed name in it."""
        typed = [owner.name for owner in item.signers if names.label(owner.name)]
        typed += [each.label for each in item.work()[:_MOST_OPENED] if self._listed_in(each.name)]
        return bool(self._listed_in(item.name) or (item.label and any(names.may_be_one(item.label, n) for n in typed)))

    def _listed_below(self, item: Item) -> set[Hashable]:
        return {person for each in item.below() for person in self._listed_in(each.name)}

    def _holds_a_class(self, item: Item, is_alone: bool) -> bool:
        """The surest signs come first. Less is enough for an item that is alone, because a class of one is rare."""
        if not item.entry.opens or item.signer or (item.stamp and item.stamp.id) or self._listed_in(item.name):
            return False
        work = item.work()
        stamps = {child.stamp.id for child in work if child.stamp and child.may_hold_code}  # not IMG_2025_3_1.png
        if len(stamps) > 1 or (stamps and is_alone) or _is_handed_in(item) or len(self._listed_below(item)) > 1:
            return True
        if any(_is_handed_in(child) for child in work if is_alone or child.entry.name.lower() == "submitted files"):
            return True
        if self._is_somebodys(item):
            return False
        has_several = item.people or len(item.signers) > 1 or (item.entry.is_folder and len(work) > 1)
        if has_several and self._listed_below(item):
            return True  # a name on one file says nothing of the others
        if len({name_key(owner.name) for owner in item.signers if names.label(owner.name)}) > 1:
            return True
        if item.stamp or not is_alone:  # Moodle's students who have no group share one folder
            return bool((item.stamp or not item.label) and item.people)
        folders = [child for child in work if child.entry.opens][:_MOST_OPENED]
        if any(_VERSION.fullmatch(deeper.name) for child in folders for deeper in [child, *child.inside()]):
            return False  # one student's tasks in Teams
        if item.people or _is_a_workplace(item):
            return bool(item.people)
        return any(child.label or child.signer or self._holds_a_class(child, len(work) == 1) for child in folders)

    def _open(self, folder: Item, is_alone: bool) -> None:
        work = self._sorted_out(folder.inside())
        is_alone, are_students = is_alone and len(work) == 1, _is_handed_in(folder)
        unsure = [item for item in work if item.entry.opens and not (are_students or item.stamp or item.signer)]
        classes = _likely_classes([item for item in unsure if not self._is_somebodys(item)], len(work))
        for item in work:
            item.within = folder.within
            if are_students or not (item in classes or self._holds_a_class(item, is_alone)):
                self.hand_ins.append(item)
                continue
            is_loose = item.people and not any(each.entry.opens or each.stamp for each in item.inside())
            if (item in classes or is_loose) and not self._listed_below(item) and len(item.signers) < 2:
                doubt = _(
                    "{file} was read as a class, because the work in it bears different names, such as "
                    "{names}. If it is one student's, rename that work."
                )
                self.doubts.append(doubt.format(file=item.entry.path, names=listed(item.people[:2])))
            if not is_alone and item.label and not _is_handed_in(item):
                item.within = f"{item.within} {item.label}".strip()
            self._open(item, is_alone)

    def _sorted_out(self, items: list[Item]) -> list[Item]:
        """Those that may be somebody's work. The others are strays."""
        beside = next((item.entry.name for item in items if _is_handed_in(item)), "")
        has_index = any(item.stamp and item.stamp.platform == BRIGHTSPACE for item in items)
        work = []
        for item in items:
            if beside and item.entry.name.lower() in _BESIDE_THEM:
                why = Unreadable(N_("{file} is left out: what was handed in is in {folder}."), folder=beside)
                self.strays.append(Problem(item.entry.path, why))
            elif item.is_work:
                work.append(item)
            elif not (has_index and item.entry.name == "index.html"):
                why = item.entry.refused or Unreadable(N_("{file} is not a notebook, a folder or a zip."))
                self.strays.append(Problem(item.entry.path, why))
        return work


def _likely_classes(items: list[Item], among: int) -> list[Item]:
    """Those with several names in them, if most have, or if one has more names than it has neighbours.

    It also fills in `mixed`. A name that is in several folders is a task's, as in Ann/Pong and Bo/Pong.
    """
    seen = Counter(name for item in items for name in item.people)
    for item in items:
        own = [name for name in item.people if seen[name] == 1 or len(item.people) > max(len(items), 2)]
        own = [name for name in own if not names.may_be_one(name, item.name)]
        item.mixed = own if len(own) > 1 else []
    likely = [item for item in items if 2 * sum(seen[name] == 1 for name in item.mixed) > len(item.mixed)]
    likely = [item for item in likely if among > 1 and item.repeats_a_lesson()]
    of_folders = [item for item in likely if all(each.entry.opens for each in item.work())]
    likely = [item for item in likely if len(item.mixed) > 2 or item in of_folders]
    if len(likely) > max(1, among / 2):
        return likely
    return [item for item in likely if len(item.mixed) >= among and (item.entry.is_zip or item in of_folders)]
