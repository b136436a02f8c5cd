"""What the teacher decides: the closing task's points, comments, whose a hand-in is, and where the points go.

The report's script keeps them in the browser, and saves them as points.json. docs/api.md describes that format.
"""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tetris_edu._backup import work_file
from tetris_edu._grading.platforms import MOODLE
from tetris_edu._grading.students import Student
from tetris_edu._language import N_
from tetris_edu._notebooks.files import Unreadable
from tetris_edu._text.markup import shorten
from tetris_edu._text.names import name_key, words

FORMAT = 3
# What earns 3, 2, 1 and 0 points, as markup. In closing-task.csv the titles stay English.
RUBRIC = {
    "`raise_floor`": (
        N_("right in every row, with the given board unchanged"),
        N_("one edge is wrong, or the given board changes"),
        N_("rows move, but wrongly"),
        N_("does not run"),
    ),
    N_("Tests"): (
        N_("three or more, with edges, each with an expectation and a reason"),
        N_("three, but alike or unexplained"),
        N_("one or two"),
        N_("none"),
    ),
    N_("In the game"): (
        N_("rises at the right time, and both endings work"),
        N_("rises, but an ending or the order is wrong"),
        N_("rises at the wrong time"),
        N_("does not run"),
    ),
    N_("Their own change"): (N_("works, and was tried by somebody"), N_("works"), N_("begun"), N_("none")),
    N_("Clear work"): (
        N_("clear names, reuses functions, and the text explains the order and the bug"),
        N_("two of those"),
        N_("one of those"),
        N_("none"),
    ),
}
OUT_OF = 3 * len(RUBRIC)
_MOST_COMMENT = 5000  # characters


class Given(NamedTuple):
    """What the teacher has given one student."""

    points: list[int | None] = [None] * len(RUBRIC)  # for each line of the rubric
    task: str = ""  # the digest of the closing task that they are for
    comment: str = ""
    work: str = ""  # the digest of all the work that it is about
    when: float = 0

    @property
    def total(self) -> int | None:
        """Only when every line has its points."""
        return None if None in self.points else sum(filter(None, self.points))


class Keys(NamedTuple):
    """Points are written under each thing that only their student is known by. The newest that is found counts."""

    reads: list[str]
    writes: list[str]


@dataclass
class Decisions:
    students: dict[str, Given] = field(default_factory=dict)  # by any of their keys
    whose: dict[str, list[str]] = field(default_factory=dict)  # the keys of people, by a hand-in's
    destination: str = ""  # of the points, in the gradebook

    def add(self, text: str | bytes) -> None:
        """Raises Unreadable."""
        try:
            facts = json.loads(text)
            if facts["format"] != FORMAT:
                raise Unreadable(N_("{file} was saved by another version of the course."))
            students = {str(key): _given(**record) for key, record in facts["students"].items()}
            whose = {str(key): [str(person) for person in people] for key, people in facts["whose"].items()}
        except Unreadable:
            raise
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
            raise Unreadable(N_("{file} is not a file of points. Save it again from the report.")) from None
        self.students |= {key: new for key, new in students.items() if new.when >= self.students.get(key, new).when}
        self.whose |= whose
        self.destination = str(facts.get("destination") or self.destination)

    def of(self, keys: Keys) -> Given:
        found = (self.students[key] for key in keys.reads if key in self.students)
        return max(found, key=lambda given: given.when, default=Given())

    def facts(self) -> dict[str, Any]:
        students = {key: given._asdict() for key, given in self.students.items()}
        return {"format": FORMAT, "students": students, "whose": self.whose, "destination": self.destination}


def _given(points: list[int | None], task: str, comment: str, work: str, when: float) -> Given:
    if len(points) != len(RUBRIC) or not all(each is None or (type(each) is int and 0 <= each <= 3) for each in points):
        raise ValueError(points)
    return Given(points, str(task), shorten(comment, _MOST_COMMENT), str(work), float(when))


def key_from(*facts: object) -> str:
    return work_file.digest(ascii(facts))


def keys_of(students: Sequence[Student], works: Sequence[str]) -> list[Keys]:
    """`works` has a digest of each one's closing task, or of all their work.

    A name alone finds points only if no id parts the two: those given "with an id" are read by a student who has none,
    and those given "with no id" by anybody. So next term's Li Wei does not get this term's.
    """
    own: list[tuple[set[str], set[str], set[str]]] = []
    for student, work in zip(students, works, strict=True):
        person, hand_ins = student.person, student.hand_ins
        ids = {key_from("listed", person.key)} if person and person.ids else set()
        ids |= {key_from("zip", name_key(each.signer.name), each.signer.id) for each in hand_ins if each.signer.id}
        stamps = [each.item.stamp for each in hand_ins if each.item.stamp and each.number]
        ids |= {key_from(stamp.platform, stamp.id) for stamp in stamps if stamp.platform != MOODLE}  # which renumbers
        names = {
            " ".join(sorted(words(name))) for name in [*(each.name for each in hand_ins), person.name if person else ""]
        } - {""}
        files = {each.name or each.item.entry.name for each in hand_ins}
        own.append((ids, {key_from(name_key(name), work) for name in files}, names))
    counts = Counter(key for keys in own for part in keys for key in part)

    def named(names: Iterable[str], *kinds: str) -> list[str]:
        return [key_from(kind, name) for name in sorted(names) if counts[name] == 1 for kind in kinds]

    return [
        Keys(
            [*sorted(ids | same_work), *named(names, "with no id"), *named(() if ids else names, "with an id")],
            [
                *sorted(k for k in ids | same_work if counts[k] == 1),
                *named(names, "with an id" if ids else "with no id"),
            ]
            or sorted(ids | same_work),
        )
        for ids, same_work, names in own
    ]
