"""Finds the points that a teacher's browser kept in format 2, which docs/api.md describes."""

from collections import namedtuple
from collections.abc import Iterable

from tetris_edu._grading.closing import Task
from tetris_edu._grading.points import key_from
from tetris_edu._grading.students import Student

Box = namedtuple("Box", "part text cell kind")  # its name and its fields are part of each key


def keys_of(student: Student, tasks: Iterable[Task]) -> dict[str, str]:
    """Where their points may be, each with the digest of the task that had them.

    A key is made from a name of the hand-in, and from the task's boxes as Python writes them.
    """
    names = set()
    for each in student.hand_ins:
        for name in {each.name, each.called, each.item.name, each.item.label, each.signer.name}:
            names |= {name, *(f"{name} ({mark})" for mark in (*each.parted_by, each.signer.name) if mark)}
    return {key_from(name, [Box(*box) for box in task.boxes]): task.digest for task in tasks for name in sorted(names)}
