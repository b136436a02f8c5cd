"""Finds each hand-in's student on the roster. A match is made only if it is sure, and a doubtful one is shown."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from tetris_edu._base.markup import listed
from tetris_edu._grading import names
from tetris_edu._grading.platforms import BLACKBOARD, CANVAS, MOODLE
from tetris_edu._grading.roster import Person, Roster
from tetris_edu._grading.students import Student, make_names_differ
from tetris_edu._work.files import Unreadable

_COMMONEST = 20  # people. A word that more of them have says nothing.
_MOST_OFFERED = 3


class Unmatched(NamedTuple):
    student: Student
    why: str
    maybe: list[Person]


def _in_any_order(words: list[str]) -> str:
    return " ".join(sorted(words))


def _run_together(name: str) -> list[str]:
    """Canvas writes Ann Lee as leeann, and Chinese has no spaces."""
    words = names.plain(name)
    return ["".join(words[at:] + words[:at]) for at in range(len(words))]


def _id(text: str) -> str:
    """A spreadsheet drops leading zeros."""
    return " ".join(names.words(text)).lstrip("0")


def _ids(person: Person) -> list[str]:
    return [_id(part) for id in person.ids for part in (id, id.partition("@")[0])]


def _near(name: str) -> set[str]:
    """Its words, and each with one letter left out: two spellings that differ by one letter share one of these."""
    words = [*names.telling(name), *("".join(names.telling(turn)) for turn in _run_together(name))]
    long = [word for word in words if len(word) >= (4 if word.isascii() else 3)]
    return {*words, *(word[:at] + word[at + 1 :] for word in long for at in range(len(word)))}


class _Index:
    def __init__(self, people: list[Person], keys: Callable[[Person], Iterable[str]]) -> None:
        self._people: dict[str, list[Person]] = defaultdict(list)
        for person in people:
            for key in set(keys(person)) - {""}:
                self._people[key].append(person)

    def __getitem__(self, key: str) -> list[Person]:
        return self._people.get(key, [])


class Matching:
    def __init__(self, roster: Roster, hand_ins: list[Student]) -> None:
        people, self._platform = roster.people, roster.platform if roster.platform in (CANVAS, MOODLE) else ""
        self._by_platform_id = _Index(people, lambda person: [person.platform_id])
        self._by_id = _Index(people, _ids)
        self._by_words = _Index(people, lambda person: [_in_any_order(names.words(person.name))])
        self._by_plain = _Index(people, lambda person: [_in_any_order(names.plain(person.name))])
        self._by_letters = _Index(people, lambda person: _run_together(person.name))
        self._by_near = _Index(people, lambda person: _near(person.name))
        self.unmatched: list[Unmatched] = []
        theirs = self._settled(people, hand_ins)
        self._match_the_rest(hand_ins, theirs)
        in_doubt = {person.row for one in self.unmatched for person in one.maybe}
        namesakes = Counter(person.name for person in people)
        self.students = [_joined(p, theirs.get(p.row, []), namesakes[p.name] > 1, p.row in in_doubt) for p in people]
        for one in self.unmatched:
            name = one.student.name
            self.students.append(replace(one.student, name=f"{name} (not matched)" if namesakes[name] else name))
        make_names_differ(self.students)
        self.students.sort(key=lambda student: names.in_order(student.name))

    def _settled(self, people: list[Person], hand_ins: list[Student]) -> dict[int, list[Student]]:
        """What the teacher has written in the roster's Hand-in column."""
        known: dict[str, list[Student]] = defaultdict(list)
        for student in hand_ins:
            for name in {student.name, *(entry.path for entry in student.entries)}:
                known[name].append(student)
        theirs = {}
        for person in (person for person in people if person.hand_ins):
            if unknown := [name for name in person.hand_ins if name not in known]:
                raise Unreadable(
                    f'gives {person.name} the hand-in "{unknown[0]}", and there is none of that name. '
                    "Copy the name from the report, or empty that cell"
                )
            theirs[person.row] = list({one.name: one for name in person.hand_ins for one in known[name]}.values())
        return theirs

    def _match_the_rest(self, hand_ins: list[Student], theirs: dict[int, list[Student]]) -> None:
        settled = {student.name for students in theirs.values() for student in students}
        wanted: dict[int, list[tuple[Student, Person]]] = defaultdict(list)
        doubtful = []
        for student in (student for student in hand_ins if student.name not in settled):
            people, why = self._candidates(student)
            if len(people) == 1 and not why:
                wanted[people[0].row].append((student, people[0]))
            else:
                doubtful.append(Unmatched(student, why or "The roster has several students of this name.", people))
        for row, claims in wanted.items():
            by_number = [claim for claim in claims if self._number_of(claim[0])]
            if row not in theirs and len(by_number or claims) == 1:
                theirs[row] = [(by_number or claims)[0][0]]
            for student, person in claims:
                if student not in theirs.get(row, []):
                    others = [other.name for other in theirs.get(row) or [o for o, _ in claims] if other is not student]
                    doubtful.append(Unmatched(student, f"{listed(others[:3])} fits this student too.", [person]))
        self.unmatched = sorted(doubtful, key=lambda one: names.in_order(one.student.name))

    def _number_of(self, student: Student) -> str:
        """Their platform's id, if the roster is from that platform."""
        return student.stamp.id if student.stamp and student.stamp.platform == self._platform else ""

    def _candidates(self, student: Student) -> tuple[list[Person], str]:
        """Whose it may be, and why that is not sure."""
        stamp, named = student.stamp, self._named(student.called)
        if number := self._number_of(student):
            found = self._by_platform_id[number]
            if self._platform == MOODLE:  # where a group can have the same number as a student
                found = [person for person in found if names.agree(student.called, person.name)]
            if found:
                return found, ""
            return named, f"The roster does not have this name with {self._platform}'s number {number}."
        if stamp and stamp.id and (found := self._by_id[_id(stamp.id)]):
            if stamp.platform == BLACKBOARD or (found := [person for person in found if person in named]):
                return found, ""
        typed = list({person.row: person for name in student.typed for person in self._named(name)}.values())
        if named and typed and not (stamp and stamp.id) and not any(person in named for person in typed):
            return named + typed, "The file's name and the name in the zip are two students'."
        if named:
            return [person for person in named if person in typed] or named, ""
        if typed and all(names.agree(student.called, name) for name in student.typed):
            return typed, ""
        if like := list({person.row: person for person in typed + self._like(student)}.values()):
            return like[:_MOST_OFFERED], "No name on the roster is quite the same."
        return [], "Nobody on the roster has a name like this."

    def _named(self, name: str) -> list[Person]:
        """The first of these that finds anybody: the same words; without accents; run together; an id."""
        plain, telling = names.plain(name), names.telling(name)
        by_name = (
            self._by_words[_in_any_order(names.words(name))]
            or self._by_plain[_in_any_order(plain)]
            or next(filter(None, (self._by_letters[letters] for letters in _run_together(name))), [])
            or self._by_id[_id(name)]
            or self._by_letters["".join(telling)]
        )
        by_number = self._numbered(name)
        agreeing = [person for person in by_number if person in by_name or names.agree(name, person.name)]
        return agreeing or by_name + (by_number if by_name else [])

    def _numbered(self, name: str) -> list[Person]:
        """By the id in 20240001_Ann. A short number may be a class's or a lesson's."""
        return [person for number in re.findall(r"\d{3,}", name) for person in self._by_id[_id(number)]]

    def _like(self, student: Student) -> list[Person]:
        votes: Counter[int] = Counter()
        people = {}
        for name in (student.called, *student.typed):
            for person in self._numbered(name):
                people[person.row], votes[person.row] = person, 1000
            for key in _near(name):
                for person in self._by_near[key] if len(self._by_near[key]) <= _COMMONEST else ():
                    people[person.row] = person
                    votes[person.row] += 1
        return [people[row] for row in sorted(votes, key=lambda row: (-votes[row], row))]


def _joined(person: Person, hand_ins: list[Student], has_namesake: bool, is_in_doubt: bool) -> Student:
    name = f"{person.name} ({person.ids[0]})" if has_namesake and person.ids else person.name
    entries = [entry for student in hand_ins for entry in student.entries]
    doubts = [] if person.hand_ins else [doubt for student in hand_ins for doubt in student.doubts]
    return Student(name, entries, person.name, doubts=doubts, roster_row=person.row, may_be_unmatched=is_in_doubt)
