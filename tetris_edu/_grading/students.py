"""Whose work each hand-in is. There is one rule: the platform's number, then the folder or the teacher's word, then the
name. Two hand-ins with one name are one student's unless an id parts them. What is left is a question.

    leeann_12_70_x.zip     Canvas's number 12 is Ann Lee's on the class list
    Bo Ng/work.zip         the folder says Bo Ng, whoever signed the zip
    王明_第4课.ipynb          holds one listed name
    Li Wei.zip             a question, if the list has two Li Weis, or another zip has this name and another id
"""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tetris_edu._backup import work_file
from tetris_edu._backup.owners import Owner
from tetris_edu._grading import names
from tetris_edu._grading.layout import Item, Layout
from tetris_edu._grading.matching import Matcher, Whose
from tetris_edu._grading.platforms import CANVAS, MOODLE
from tetris_edu._grading.roster import Person, Roster
from tetris_edu._language import N_, _, listed
from tetris_edu._notebooks.entries import Entry
from tetris_edu._notebooks.files import Unreadable
from tetris_edu._text.markup import shorten
from tetris_edu._text.names import name_key

_LEAST_UPLOAD = 100  # Canvas numbers all the files of a school, so a smaller number is more likely a seat's
_NOT_MATCHED = " (not matched)"  # in every language: such a name is in grades.csv, and is read back from a roster
_BARE_NUMBER = re.compile(r"(.*\D)[ _-]\d")  # "Ann 2" is a copy only if there is an "Ann"


@dataclass(eq=False)
class HandIn:
    item: Item
    name: str  # by itself: the platform's, the folder's, the zip's signature, or what is left of the file's name
    called: str = ""  # that name, with whatever tells it from namesakes

    @property
    def number(self) -> str:
        return self.item.stamp.id if self.item.stamp else ""

    @property
    def signer(self) -> Owner:
        return (self.item.signers[0] if len(self.item.signers) == 1 else self.item.signer) or Owner()

    @property
    def parted_by(self) -> tuple[str, str]:
        """Two hand-ins of one name are two students' if they have different classes, or different ids."""
        if self.number:
            return "", self.number
        return self.item.within, "" if self.item.is_a_named_folder else self.signer.id[:6]

    @property
    def key(self) -> str:
        """Under which the teacher's answer is kept. Next week's homework.zip is another question."""
        within, id = self.parted_by
        facts = [self.item.entry.name, id or (within, self.item.entry.size)]
        return work_file.digest(ascii(facts))


@dataclass(eq=False)
class Student:
    name: str  # which no other student has
    hand_ins: list[HandIn]
    person: Person | None = None
    doubts: list[str] = field(default_factory=list)  # for the teacher alone: they can name other students
    is_in_doubt: bool = False  # a question must be answered before they can have a page

    @property
    def entries(self) -> list[Entry]:
        return [hand_in.item.entry for hand_in in self.hand_ins]


class Question(NamedTuple):
    """Whose are these? They have one name."""

    hand_ins: list[HandIn]
    why: str
    maybe: list[Person]
    answer: list[Person]


def _hand_ins(items: Sequence[Item]) -> list[HandIn]:
    found = [HandIn(item, item.stamp.name if item.stamp else item.label) for item in items]
    loose = [each for each in found if not each.item.stamp and not each.item.is_a_named_folder]
    # Google Classroom puts the student after " - ", and a student may put the task there.
    sides = {each: each.name.rpartition(" - ")[::2] for each in loose if " - " in each.name}
    lefts, rights = ({name_key(names.label(pair[side])) for pair in sides.values()} - {""} for side in (0, 1))
    on_lessons = {name_key(each.name) for each in loose if names.has_lesson(each.item.name)}
    for each, (left, right) in sides.items():
        if name_key(left) in on_lessons and name_key(right) not in on_lessons:
            each.name = left
        elif len(rights) >= len(lefts) and names.label(right) and not right[0].isdigit():
            each.name = right
            loose.remove(each)  # the name is Classroom's
    everybody = {name_key(each.name) for each in found}
    for each in loose:
        if (copy := _BARE_NUMBER.fullmatch(each.name)) and name_key(copy[1]) in everybody:
            each.name = copy[1]
        if each.signer.name and names.may_be_one(each.name, each.signer.name):
            each.name = each.signer.name
    for each in found:
        each.name = each.item.name if each.item.is_a_named_folder else each.name
    return found


def _parts(hand_ins: Sequence[HandIn]) -> dict[tuple[str, ...], list[HandIn]]:
    """Hand-ins of one name, by what parts them. One with no id goes with the others, unless those have several."""
    differs = [len({each.parted_by[at] for each in hand_ins} - {""}) > 1 for at in (0, 1)]
    parts: dict[tuple[str, ...], list[HandIn]] = defaultdict(list)
    for each in hand_ins:
        parts[tuple(mark for mark, counts in zip(each.parted_by, differs, strict=True) if counts and mark)].append(each)
    return parts


def _groups(hand_ins: Sequence[HandIn]) -> list[list[HandIn]]:
    """Those that are one student's by their own names and ids. This fills in `called`."""
    named: dict[Hashable, list[HandIn]] = defaultdict(list)
    for each in hand_ins:
        signed = "" if each.number or each.item.is_a_named_folder else each.signer.name
        # Nothing says that "work (1).zip" is by the student of "work.zip", or that Bo made the Bo.zip that Ann signed.
        named[name_key(each.name) or each, "" if names.may_be_one(each.name, signed) else name_key(signed)].append(each)
    groups = []
    for namesakes in named.values():
        name = min((each.name or each.item.name for each in namesakes), key=lambda name: (name.islower(), name))
        for marks, group in _parts(namesakes).items():
            groups.append(group)
            for each in group:
                each.called = f"{name} ({', '.join(marks)})" if marks else name
    return groups


def _doubts(hand_ins: Sequence[HandIn], name: str) -> Iterator[str]:
    """About work that was taken for one student's, and may be somebody else's."""
    items, stamp = [each.item for each in hand_ins], hand_ins[0].item.stamp
    is_anonymous = stamp and stamp.id and stamp.id in name  # as anon_a1B2c
    for item in items:
        others = [owner.name for owner in item.signers if not names.may_be_one(name, names.label(owner.name))]
        if others and (not is_anonymous or len(item.signers) > 1):
            text = _("{file} holds a zip that was made under the name {names}.")
            yield text.format(file=item.entry.path, names=listed(others))
        elif len({(name_key(owner.name), owner.id) for owner in item.signers if owner.id}) > 1:
            text = _("{file} holds zips from different folders or names. Are they all one student's?")
            yield text.format(file=item.entry.path)
    if mixed := [label for item in items for label in item.mixed]:
        yield _(
            "This work bears different names: {names}. If those are students, give each a folder of their own, beside "
            "the others."
        ).format(names=shorten(listed(mixed), 200))
    if stamp and stamp.platform == MOODLE and not stamp.id:
        yield _("Moodle puts the work of everybody who has no group into this one folder.")


def _doubts_with_no_list(hand_ins: Sequence[HandIn]) -> Iterator[str]:
    first, items = hand_ins[0], [each.item for each in hand_ins]
    if first.item.stamp and first.number:
        is_sure = first.item.stamp.platform != CANVAS or not 0 < first.item.stamp.upload < _LEAST_UPLOAD
    else:  # one id, or one name on different lessons
        are_originals = all(names.without_copy_mark(item.name) == item.name and not item.entry.opens for item in items)
        is_a_copy = any(_BARE_NUMBER.fullmatch(each.item.label) and each.name != each.item.label for each in hand_ins)
        are_lessons = are_originals and not is_a_copy and len({item.entry.name for item in items}) == len(items)
        is_sure = are_lessons or all(each.signer.id for each in hand_ins)
    if len(items) > 1 and not is_sure:
        paths = shorten(listed([item.entry.path for item in items]), 300)
        text = _("{files} were taken for one student's, by their names alone. If they are two students', rename one.")
        yield text.format(files=paths)
    if not first.name and not first.item.entry.opens:
        text = _("Whose is {file}? It bears no name. Put the student's name into the file's.")
        yield text.format(file=first.item.entry.path)
    if not first.number and first.parted_by[1] and first.called.endswith(f"{first.parted_by[1]})"):
        yield _(
            "Another zip has this name, and comes from another folder: a namesake's, or a new start. "
            "If they are one student's, put both in a folder with that name."
        )


class Students:
    def __init__(self, root: Entry, roster: Roster | None = None, answers: Mapping[str, Sequence[str]] = {}) -> None:
        """`answers` has, for the key of a hand-in, the keys of those whose the teacher has said that it is."""
        matcher = Matcher(roster) if roster else None
        layout = Layout(root, matcher.listed_in) if matcher else Layout(root)
        self.strays, self.doubts = layout.strays, layout.doubts
        self.questions: list[Question] = []
        groups = _groups(_hand_ins(layout.hand_ins))
        if roster and matcher:
            matcher.learn_words(layout.hand_ins)
            self.students = self._of_the_list(roster, {h: matcher.whose(h.item) for g in groups for h in g}, answers)
        else:
            self.students = [
                Student(group[0].called, group, None, [*_doubts(group, group[0].name), *_doubts_with_no_list(group)])
                for group in groups
            ]
        seen: Counter[str] = Counter()
        for student in self.students:
            while seen[student.name]:
                seen[student.name] += 1
                student.name += f" #{seen[student.name]}"
            seen[student.name] = 1
        self.students.sort(key=lambda student: names.in_order(student.name))

    def _of_the_list(
        self, roster: Roster, whose: dict[HandIn, Whose], answers: Mapping[str, Sequence[str]]
    ) -> list[Student]:
        written = _written_in(roster, list(whose))
        for each, people in written.items():  # the teacher's word can add to a platform's number, as for a group
            by_number = whose[each].people if each.number and not whose[each].is_by_name else []
            whose[each] = Whose([*dict.fromkeys([*([] if whose[each].question else by_number), *people])])
        _ask_where_ids_part(whose, written)
        self._ask(roster, whose, answers)
        settled = {*written, *(each for question in self.questions for each in question.hand_ins)}
        theirs: dict[Person, list[HandIn]] = defaultdict(list)
        for each, (people, question, *_how) in whose.items():
            for person in [] if question else people:
                theirs[person].append(each)
        left = [question for question in self.questions if not question.answer]
        in_doubt = {person for question in left for person in question.maybe}
        namesakes, students = Counter(person.name for person in roster.people), []
        for person in (person for person in roster.people if person.is_expected or person in theirs):
            name = f"{person.name} ({person.ids[0]})" if namesakes[person.name] > 1 and person.ids else person.name
            own = [each for each in theirs[person] if each not in settled and len(whose[each].people) == 1]
            doubts = list(_doubts(own, person.name)) if own else []
            students.append(Student(name, theirs[person], person, doubts, person in in_doubt and not theirs[person]))
        for asked in left:
            name = asked.hand_ins[0].called
            name = name + _NOT_MATCHED if namesakes[name] else name
            students.append(Student(name, asked.hand_ins, is_in_doubt=bool(asked.maybe)))
        return students

    def _ask(self, roster: Roster, whose: dict[HandIn, Whose], answers: Mapping[str, Sequence[str]]) -> None:
        """One question for hand-ins of one name, unless they may be namesakes'. The answers go into `whose`."""
        asked: dict[Hashable, list[HandIn]] = defaultdict(list)
        for each, (people, question, *_how) in whose.items():
            stamp, is_alone = each.item.stamp, len(people) > 1 and not each.parted_by[1]
            is_a_group = stamp and stamp.platform == roster.platform == CANVAS and len(people) == 1
            if question or (stamp and is_a_group and stamp.id not in stamp.name and not roster.called(stamp.name)):
                asked[each if is_alone else each.called, question, *people].append(each)
        by_key = {person.key: person for person in roster.people}
        for hand_ins in sorted(asked.values(), key=lambda hand_ins: names.in_order(hand_ins[0].called)):
            maybe, why, *_how = whose[hand_ins[0]]
            said = [by_key[key] for each in hand_ins for key in answers.get(each.key, ()) if key in by_key]
            if answer := list(dict.fromkeys(said if why else maybe + said)):
                whose.update(dict.fromkeys(hand_ins, Whose(answer)))
            self.questions.append(Question(hand_ins, why or _(_CANVAS_GROUP), maybe, answer))


_CANVAS_GROUP = N_(
    "This may be a group's. Canvas names only one member, and gives the others that member's mark if it is imported "
    "into the assignment's own column. For any other column, add the other members here."
)


def _written_in(roster: Roster, hand_ins: list[HandIn]) -> dict[HandIn, list[Person]]:
    """What the teacher has written in the roster's Hand-in column."""
    known: dict[str, list[HandIn]] = defaultdict(list)
    for each in hand_ins:
        for name in {each.called, each.item.entry.path}:
            known[name].append(each)
    written: dict[HandIn, list[Person]] = defaultdict(list)
    for person in roster.people:
        for name in (name.removesuffix(_NOT_MATCHED) for name in person.hand_ins):
            if name not in known:
                why = N_(
                    '{file} gives {student} the hand-in "{name}", and there is none of that name. '
                    "Copy the name from the report, or empty that cell."
                )
                raise Unreadable(why, student=person.name, name=name)
            for each in known[name]:
                written[each].append(person)
    return written


def _ask_where_ids_part(whose: dict[HandIn, Whose], written: Mapping[HandIn, object]) -> None:
    """Two hand-ins that fit one student, and have different ids, are not joined by their name."""
    claims: dict[Person, list[HandIn]] = defaultdict(list)
    for each, (people, question, *_how) in whose.items():
        is_added = each in written and not names.may_be_one(each.name, people[0].name)  # it parts no namesakes
        if len(people) == 1 and not question and not is_added:
            claims[people[0]].append(each)
    for person, hand_ins in claims.items():
        known = [each for each in hand_ins if each in written or (each.number and not whose[each].is_by_name)]
        numbers = {each.number for each in hand_ins} - {""}
        withins = {each.item.within for each in hand_ins if not each.number} - {""}
        ids = {each.signer.id for each in hand_ins} - {""}
        sure_ids = {each.signer.id for each in hand_ins if not whose[each].is_by_name}
        for each in (each for each in hand_ins if each not in known):
            if each.number or each.item.is_a_named_folder:
                is_parted = len(numbers if each.number else withins) > 1
            else:
                is_parted = len(withins) > 1 or (len(ids) > 1 and each.signer.id not in sure_ids - {""})
            if is_parted:
                other = next(other for other in hand_ins if other is not each)
                why = _("{file} fits this student too, and has another id.").format(file=other.item.entry.path)
                whose[each] = Whose([person], why)
