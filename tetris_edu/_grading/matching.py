"""Whose, on the class list, one hand-in is. It is sure, or it is a question with a reason."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import NamedTuple

from tetris_edu._grading import names
from tetris_edu._grading.layout import Item
from tetris_edu._grading.platforms import BLACKBOARD, BRIGHTSPACE, Stamp
from tetris_edu._grading.roster import Person, Roster
from tetris_edu._language import _
from tetris_edu._text.names import name_key

_MOST_OFFERED = 3
_NO_ID = re.compile(r"..?|20\d\d")  # among other words, this may be a class, a lesson or a year


class Whose(NamedTuple):
    people: list[Person]  # several for a group. If there is a question, those who may be its answer.
    question: str = ""
    is_by_name: bool = False  # and not by a number, a folder or the teacher's word
    are_namesakes: bool = False  # which is why there is a question


def _one_of(people: list[Person], is_by_name: bool = True) -> Whose:
    if len(people) > 1:
        return Whose(people, _("The roster has several students of this name."), is_by_name, are_namesakes=True)
    return Whose(people, is_by_name=is_by_name)


class Matcher:
    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self._by_number = {person.platform_id: person for person in roster.people}
        self._settled = {name_key(names.stem(name)) for person in roster.people for name in person.hand_ins}
        self._shared: set[str] = set()

    def listed_in(self, name: str) -> set[Hashable]:
        """Whom a file's or a folder's name names, sure or not."""
        found = {name_key(person.name) for person in self._in_name(name).people}
        return {*(found or {name_key(name)} & self._settled)}

    def learn_words(self, items: Iterable[Item]) -> None:
        """A word that stands beside two students' names, such as a task's title, is no part of either."""
        beside: dict[str, set[int]] = defaultdict(set)
        for found in (found for item in items for found in self._roster.named_in(item.name)):
            for word in found.beside:
                beside[word].add(found.people[0].row)
        self._shared = {word for word, rows in beside.items() if len(rows) > 1}

    def whose(self, item: Item) -> Whose:
        if item.stamp and (found := self._by_stamp(item.stamp)):
            return found
        stamp = item.stamp if item.stamp and item.stamp.id not in item.stamp.name else None  # not anon_a1B2c
        found = self._in_name(stamp.name if stamp else "" if item.stamp else item.name)
        if item.is_a_named_folder and found.people:
            return found._replace(is_by_name=False)
        signed = [owner.name for owner in item.signers if names.label(owner.name)]
        inside = [self._in_name(name) for name in signed or [each.name for each in item.below() if each is not item]]
        theirs = list(dict.fromkeys(person for each in inside for person in each.people))
        is_clear = len(theirs) == 1 and all(not each.question and (each.people or not signed) for each in inside)
        if is_clear and not found.people:
            is_clear = (
                names.may_be_one(stamp.name, theirs[0].name) if stamp else not self._names_another(item, theirs[0])
            )
        if is_clear and theirs[0] in (found.people or theirs):
            return Whose(theirs, is_by_name=True)
        if found.people:
            is_short = all(names.is_part_of(name, found.people[0].name) for name in signed)
            if not signed or ({*found.people} <= {*theirs} if theirs else is_short):
                return found
            question = _("The zip is signed with another name: {name}.").format(name=signed[0])
            return Whose([*dict.fromkeys(found.people + theirs)], question)
        if theirs:
            return Whose(theirs, inside[0].question if inside[0].are_namesakes else _("Its names do not all agree."))
        return self._unknown([item.stamp.name if item.stamp else item.label, *signed])

    def _unknown(self, bears: list[str]) -> Whose:
        if not any(bears):
            return Whose([], _("It bears no name."))
        if all(person.name in person.ids for person in self._roster.people):
            return Whose([], _("The roster has no names. Export it again with them."))
        if like := self._roster.like(" ".join(bears)):
            return Whose(like[:_MOST_OFFERED], _("No name on the roster is quite the same."))
        return Whose([], _("Nobody on the roster has a name like this."))

    def _names_another(self, item: Item, person: Person) -> bool:
        """Bo.zip may be Bo Ng's, whoever signed it. One Chinese character of a long title means nothing."""
        own = {*names.plain(" ".join(part.text for part in names.tokens(person.name)))}
        parts = [part for part in names.tokens(item.label) if not own.issuperset(names.plain(part.text))]
        return any(self._roster.like(part.text) for part in parts if not part.is_unspaced or len(parts) < 4)

    def _by_stamp(self, stamp: Stamp) -> Whose | None:
        roster = self._roster
        named = roster.called(stamp.name) or [person for each in roster.named_in(stamp.name) for person in each.people]
        if stamp.listed and (listed := [person for person in roster.people if person.key == stamp.listed]):
            return _one_of(listed, is_by_name=False)
        if stamp.platform == roster.platform and stamp.platform not in (BLACKBOARD, BRIGHTSPACE):
            person = self._by_number.get(stamp.id) if stamp.id else None
            # A Moodle group can have the number of a student.
            is_anonymous = person and person.name in person.ids and names.is_part_of(stamp.name, person.name)
            if person and (person in named or is_anonymous or roster.grade_column is None):
                return Whose([person])
            if members := roster.in_group(stamp.name):
                return Whose(members)
            question = _("The roster does not have this name with {platform}'s number {id}.")
            return Whose(named, question.format(platform=stamp.platform, id=stamp.id))
        if stamp.platform == BLACKBOARD and (by_id := roster.with_id(stamp.id)):  # its number is the user name
            return _one_of(by_id, is_by_name=False)
        user = stamp.name.partition(" ")[0]  # some schools' Brightspace puts a user name or an id before the name
        if stamp.platform == BRIGHTSPACE and (by_id := [each for each in roster.with_id(user) if user in each.ids]):
            return _one_of(by_id, is_by_name=False)
        if called := roster.called(stamp.name):
            return _one_of([person for person in called if person in roster.with_id(stamp.id)] or called)
        return Whose(members) if (members := roster.in_group(stamp.name)) else None

    def _in_name(self, name: str) -> Whose:
        roster, label = self._roster, names.label(name)
        found = roster.named_in(name)
        named = roster.called(label) or list(dict.fromkeys(person for each in found for person in each.people))
        if by_id := roster.with_id(label):
            return _one_of([*dict.fromkeys(by_id + named)])
        numbers = {*re.findall(r"\d+", label), *re.findall(r"[A-Za-z]+\d+", label)}
        by_id = [person for number in numbers if not _NO_ID.fullmatch(number) for person in roster.with_id(number)]
        both = [person for person in named if person in by_id]
        if len(both) == 1 or (not named and len(by_id) == 1 and self._has_only_an_id(label, by_id[0])):
            return Whose(both or by_id, is_by_name=True)
        if by_id:
            return Whose([*dict.fromkeys(named + by_id)], _("The name and the number in it are not one student's."))
        if len({name_key(person.name) for person in named}) > 1:
            return Whose(named, _("It bears the names of several students."))
        if len(named) == 1 and not roster.called(label) and all(each.beside - self._shared for each in found):
            return Whose(named, _("Its name may be a longer one, which is not on the roster."))
        return _one_of(named)

    def _has_only_an_id(self, label: str, person: Person) -> bool:
        """In 0412_Ann the word is a part of her name. In 20240412_loops the number is too long to be chance."""
        rest = names.label(re.sub(r"[A-Za-z]?\d+", " ", label))
        is_long = bool(re.search(r"\d{5}", label)) and not self._roster.like(rest)
        return is_long or names.is_part_of(rest, person.name)
