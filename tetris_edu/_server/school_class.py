"""A class: its students and their codes, and what the teacher has opened. Its file is format 5 of docs/api.md."""

import contextlib
import copy
import hashlib
import itertools
import json
import secrets
import time
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from tetris_edu._backup.folder import Folder
from tetris_edu._backup.zips import file_name
from tetris_edu._grading.roster import Roster
from tetris_edu._language import ENGLISH, _
from tetris_edu._notebooks.entries import CLASS, STUDENTS, is_clutter
from tetris_edu._notebooks.files import Refused
from tetris_edu._notebooks.handout import chosen_lessons
from tetris_edu._notebooks.manifest import tidy_name
from tetris_edu._text.names import name_key, words

FORMAT = 5
MOST_STUDENTS = 500
SITTING_SECONDS = 12 * 3600
_HAND_SECONDS = 45 * 60
_MOST_SITTINGS = 5  # of one student
_LETTERS = "ACDEFHJKMNPRTUVWXY3479"  # none looks like another
_CODE_LENGTH = 6
_REMOVED = "removed"


def _new_code() -> str:
    return "".join(secrets.choice(_LETTERS) for _place in range(_CODE_LENGTH))


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()[:32]


@dataclass
class Student:
    name: str  # which no classmate has
    folder: str
    listed: str = ""  # the key of their row in the roster
    code: str = field(default_factory=_new_code)
    sittings: dict[str, list[Any]] = field(
        default_factory=dict
    )  # by a token's digest: its page's origin, and its start
    hand: list[Any] = field(default_factory=list)  # while it is up: at which exercise, and since when
    comments: dict[str, str] = field(default_factory=dict)  # the teacher's, by exercise

    @property
    def has_hand_up(self) -> bool:
        return bool(self.hand) and time.time() - self.hand[1] < _HAND_SECONDS

    def has_code(self, typed: str) -> bool:
        plain = "".join(char for char in unicodedata.normalize("NFKC", typed).upper() if char.isalnum())
        return secrets.compare_digest(plain.encode(errors="replace"), self.code.encode())


@dataclass
class Facts:
    key: str = field(default_factory=lambda: secrets.token_urlsafe(24))  # the teacher's
    port: int = 8000
    teachers_port: int = 0
    lessons: list[int] = field(default_factory=lambda: chosen_lessons(None))
    solutions: bool = True
    language: str = ENGLISH
    is_open: bool = True  # may students add themselves?
    roster: str = ""  # the name of its copy in given/
    added: list[str] = field(default_factory=list)  # likewise, of the teacher's own files
    listed: list[str] = field(default_factory=list)  # rows that were added once, and are not added again
    students: dict[str, Student] = field(default_factory=dict)  # by a random key


class SchoolClass:
    def __init__(self, root: Path) -> None:
        self.root, self.facts = root, Facts()
        try:
            stored = json.loads((root / CLASS).read_bytes())
            if stored.pop("format") != FORMAT:
                raise Refused(f"{root} was made by a later version of the course. Update this one.")
            students = {key: Student(**student) for key, student in stored.pop("students").items()}
            self.facts = Facts(**stored, students=students)
        except FileNotFoundError:
            pass
        except Refused:
            raise
        except (ValueError, LookupError, TypeError, AttributeError):
            raise Refused(f"{root / CLASS} is damaged. Put a backup's copy of that file back.") from None

    @contextlib.contextmanager
    def changing(self, is_vital: bool = True) -> Iterator[Facts]:
        """A change that cannot be written is undone, unless a restart may as well lose it."""
        before = copy.deepcopy(self.facts) if is_vital else None
        try:
            yield self.facts
            with contextlib.suppress(*(() if is_vital else (OSError,))):
                text = json.dumps({"format": FORMAT} | asdict(self.facts), indent=1, ensure_ascii=False)
                Folder(self.root).write(CLASS, text.encode(), is_private=True)
        except BaseException:
            self.facts = before or self.facts
            raise

    def student(self, key: str) -> Student:
        if key not in self.facts.students:
            raise Refused(_("That student is not in the class. Reload the page."))
        return self.facts.students[key]

    def folder_of(self, key: str) -> Path:
        return self.root / STUDENTS / self.student(key).folder

    def _name_for(self, typed: str, key: str = "") -> str:
        name = tidy_name("".join(" " if unicodedata.category(char) in ("Cc", "Cs") else char for char in typed[:500]))
        if not words(name):
            raise Refused(_("Type a name."))
        if any(name_key(other.name) == name_key(name) for k, other in self.facts.students.items() if k != key):
            raise Refused(_("Somebody in the class has that name. Add a family name or a letter to it."))
        return name

    def _folder_for(self, name: str, key: str = "", may_exist: bool = False) -> str:
        """One that no classmate has, even where capitals do not count."""
        there = [] if may_exist else [path.name for path in (self.root / STUDENTS).glob("*")]
        own = self.facts.students[key].folder if key else ""
        others = [other.folder for other in self.facts.students.values()]
        taken = {unicodedata.normalize("NFC", each).casefold() for each in there + others if each != own}
        stem = file_name(name, "student").lstrip("~") or "student"
        names = itertools.chain([stem], (f"{stem} ({number})" for number in itertools.count(2)))
        return next(each for each in names if each.casefold() not in taken and not is_clutter(each))

    def add(self, typed: str, by_teacher: bool, listed: str = "") -> str:
        """Inside `changing`. Only the teacher's word gives a student a folder that is there already."""
        if len(self.facts.students) >= MOST_STUDENTS:
            raise Refused(_("A class can have at most {most} students.").format(most=MOST_STUDENTS))
        name, key = self._name_for(typed), secrets.token_hex(8)
        self.facts.students[key] = Student(name, self._folder_for(name, may_exist=by_teacher), listed)
        return key

    def take_roster(self, roster: Roster) -> None:
        """Inside `changing`. Somebody who is in the class by name already is not added a second time."""
        facts, before = self.facts, Counter(self.facts.listed)
        rows = {person.key for person in roster.people}
        namesakes = Counter(name_key(person.name) for person in roster.people)
        for person in (person for person in roster.people if person.is_expected):
            before[person.key] -= 1
            if before[person.key] >= 0:
                continue
            facts.listed.append(person.key)
            by_name = {name_key(student.name): student for student in facts.students.values()}
            known = by_name.get(name_key(person.name))
            if known and known.listed not in rows and namesakes[name_key(person.name)] == 1:
                known.listed = person.key
                continue
            names = itertools.chain([person.name], (f"{person.name[:90]} ({n})" for n in itertools.count(2)))
            self.add(next(name for name in names if name_key(name) not in by_name), True, person.key)

    def rename(self, key: str, typed: str) -> None:
        name, old = self._name_for(typed, key), self.folder_of(key)
        new = old.with_name(self._folder_for(name, key))
        with self._moving(old, new), self.changing():
            self.student(key).name, self.student(key).folder = name, new.name

    def remove(self, key: str) -> None:
        """Their work is kept, where it is not marked."""
        old = self.folder_of(key)
        with self._moving(old, self.root / _REMOVED / f"{old.name} {key}"), self.changing() as facts:
            del facts.students[key]

    @contextlib.contextmanager
    def _moving(self, old: Path, new: Path) -> Iterator[None]:
        with contextlib.ExitStack() as undo:
            if old.exists():
                new.parent.mkdir(exist_ok=True)
                old.rename(new)
                undo.callback(new.rename, old)
            yield
            undo.pop_all()

    def reset_code(self, key: str) -> None:
        with self.changing():
            self.student(key).code, self.student(key).sittings = _new_code(), {}

    def sign_in(self, key: str, origin: str) -> str:
        """Gives a token, of which only a digest is kept."""
        token, student = f"{key}.{secrets.token_urlsafe(24)}", self.student(key)
        with self.changing(is_vital=False):
            student.sittings[_digest(token)] = [origin, time.time()]
            student.sittings = dict(list(student.sittings.items())[-_MOST_SITTINGS:])
        return token

    def signed_in(self, token: str, origin: str) -> str:
        """The key of the student whose token it is, or nothing. It works only from the page that it was given to."""
        key = token.partition(".")[0]
        sitting = self.student(key).sittings.get(_digest(token)) if key in self.facts.students else None
        return key if sitting and sitting[0] == origin and time.time() - sitting[1] < SITTING_SECONDS else ""

    def sign_out(self, token: str) -> None:
        student = self.student(token.partition(".")[0])
        with self.changing(is_vital=False):
            student.sittings.pop(_digest(token), None)
            student.hand = []
