"""A class list or a gradebook's export: its platform, which of its rows are students, and what each is known by."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from tetris_edu._grading import names
from tetris_edu._grading.platforms import BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE
from tetris_edu._grading.tables import Rows, read_sheets
from tetris_edu._language import N_, _
from tetris_edu._notebooks.entries import Entry
from tetris_edu._notebooks.files import Unreadable
from tetris_edu._notebooks.manifest import tidy_name
from tetris_edu._text.names import name_key, words


def key_of(text: str) -> str:
    return "".join(names.plain(text))


MOODLE_EXPORT = "Moodle's gradebook"  # MOODLE is an assignment's grading worksheet
# Titles, without their capitals, accents and spaces. A column of ids is also known by what is in it.
_TITLES = {
    "first": "firstname first givenname forename vorname prenom nombre voornaam primeironome 名 名字",
    "last": "lastname last surname familyname nachname nomdefamille apellido apellidos achternaam sobrenome 姓 姓氏",
    "name": "name names fullname student students studentname studentsname pupil pupilname learner displayname "
    "vollstandigername schuler nom nomcomplet eleve nombrecompleto alumno nome nomecompleto naam "
    "姓名 全名 学生 学生姓名 學生 學生姓名 氏名",
    "id": "id identifier idnumber studentid studentnumber studentno userid username login sisuserid sisloginid "
    "orgdefinedid email emailaddress mail matrikelnummer 学号 學號 学籍番号",
    "hand-in": "handin handins",
}
_KIND_OF = {key_of(title): kind for kind, titles in _TITLES.items() for title in titles.split()}
_OF_POINTS = {"pointspossible", "points", "maxpoints", "maxmarks", "maximum", "outof", "满分"}
_FOOT = re.compile(r"totals?|sum|(class |overall )?average|mean|median", re.I)
_ROUNDED = re.compile(r"\d[.,]\d+E\+\d+", re.I)
_SURELY_AN_ID = re.compile(r"#?(\w*\d{4,}|0\d+|\S+@\S+)")
_ROWS_ABOVE = 20  # in which the titles are looked for
_LONGEST_NAME = 8  # words, or Chinese characters


class Person(NamedTuple):
    row: int
    name: str
    ids: tuple[str, ...]  # numbers, user names and addresses
    platform_id: str  # the one that Canvas or Moodle puts in its download
    hand_ins: tuple[str, ...]  # as the teacher has settled them
    is_expected: bool  # Canvas's test student is not, nor a last row that may be a sum. Either may still hand in.

    @property
    def key(self) -> str:
        return " ".join([*sorted(words(self.name)), *self.ids[:1]])


class Occurrence(NamedTuple):
    """A listed name, in a file's."""

    people: list[Person]  # namesakes, if there are several
    beside: set[str]  # the words with which it could be a longer name


def _kind(title: str) -> str:
    """A second block of a list may have 姓名2, or Name.1."""
    return _KIND_OF.get(key_of(title).rstrip("0123456789"), "")


def _scores(rows: Rows) -> list[int]:
    """Of each row as the titles. "Name:" may stand above them, beside the teacher's."""
    weights = (
        {_kind(cell): 1 if cell.strip().endswith((":", "：")) else 2 for cell in row} for row in rows[:_ROWS_ABOVE]
    )
    return [sum(weight for kind, weight in row.items() if kind) for row in weights] or [0]


def _id_key(text: str) -> str:
    """A spreadsheet drops leading zeros."""
    return " ".join(words(text)).lstrip("0")


class Roster:
    def __init__(self, file: Entry) -> None:
        """Raises Unreadable."""
        sheets = read_sheets(file, lambda rows: max(_scores(rows)))
        if not sheets:
            raise Unreadable(N_("{file} is empty."))
        self._file_name = file.name
        self.remarks: list[str] = []  # whole sentences, on how it was read
        titled = [rows for rows in sheets if max(_scores(rows))]
        if titled:
            at = (scores := _scores(titled[0])).index(max(scores))
            self.titles, self.rows = [title.strip() for title in titled[0][at]], titled[0][at + 1 :]
        else:
            self.titles, self.rows = self._made_up_titles(sheets[0]), sheets[0]
        if len(titled or sheets) > 1:
            self._remark(_("The roster {name} has several sheets that may list students, and only the first was read."))
        if list(map(_kind, self.titles)) == ["name", ""] and not self.titles[1]:  # Lee, Ann, with no quotes round it
            self.titles, self.rows = self.titles[:1], [[",".join(filter(None, row))] for row in self.rows]
        self._refuse_blocks()
        self.kinds = [_kind(title) or self._kind_by_cells(at) for at, title in enumerate(self.titles)]
        self.grade_column = self._worksheets_grade()
        self.platform = self._platform()
        if self.platform == CANVAS and self.points_row is None:
            first = self.column("student", "lastname") or 0
            self.rows.insert(0, ["    Points Possible" if at == first else "" for at in range(len(self.titles))])
        self.people = [person for at in range(len(self.rows)) if (person := self._person(at))]
        if not self.people:
            raise Unreadable(N_("{file} has no students under its titles."))
        self._by_spelling: dict[str, list[Person]] = defaultdict(list)
        self._by_id: dict[str, list[Person]] = defaultdict(list)
        self._by_word: dict[str, list[Person]] = defaultdict(list)
        for person in self.people:
            ids = {_id_key(part) for id in person.ids for part in (id, id.partition("@")[0])}
            keys = (names.spellings(person.name), ids - {""}, _telling(person.name))
            for index, theirs in zip((self._by_spelling, self._by_id, self._by_word), keys, strict=True):
                for key in theirs:
                    index[key].append(person)

    def _remark(self, text: str) -> None:
        self.remarks.append(text.format(name=self._file_name))

    def _made_up_titles(self, rows: Rows) -> list[str]:
        cells = ([cell.strip() for cell in column if cell.strip()] for column in zip(*rows, strict=True))
        are_ids = [all(re.fullmatch(r"\S*[\d@]\S*", cell) for cell in column) for column in cells]
        if are_ids.count(False) > 2 or (are_ids.count(False) == 2 and are_ids[:2] == are_ids[2:4]):
            # Translators: keep "Name" in English, unless _TITLES knows your language's word for it.
            raise Unreadable(N_('{file} has no column that is called "Name". Put that title above the names.'))
        self._remark(_('The roster {name} has no title such as "Name", so each of its rows was taken for a student.'))
        if are_ids == [False, False] and not all(row[1].strip() for row in rows):
            return ["Name", ""]
        for_names = ["Last name", "First name"] if are_ids.count(False) == 2 else ["Name"]
        return ["ID" if is_id else for_names.pop(0) for is_id in are_ids]

    def _refuse_blocks(self) -> None:
        keys = [key_of(title).rstrip("0123456789") for title in self.titles]
        for key, count in Counter(keys).items():
            columns = [at for at, each in enumerate(keys) if each == key][:2]
            if count > 1 and _KIND_OF.get(key) in ("name", "first", "last"):
                if any(row[columns[1]].strip() not in ("", row[columns[0]].strip()) for row in self.rows):
                    why = N_(
                        '{file} has names in two columns, "{one}" (column {first}) and "{other}" (column {second}). '
                        "Give each student a row of their own."
                    )
                    one, other = (self.titles[at] for at in columns)
                    raise Unreadable(why, one=one, other=other, first=columns[0] + 1, second=columns[1] + 1)

    def _column_of(self, at: int) -> list[str]:
        return [row[at].strip() for row in self.rows]

    def _kind_by_cells(self, at: int) -> str:
        cells = list(filter(None, self._column_of(at)))
        are_ids = 2 * len(set(cells)) > len(self.rows) > 1 and all(map(_SURELY_AN_ID.fullmatch, cells))
        return "id" if are_ids and len(set(cells)) == len(cells) else ""

    def column(self, *keys: str) -> int | None:
        return next((at for at, title in enumerate(self.titles) if key_of(title) in keys), None)

    def _worksheets_grade(self) -> int | None:
        """In any language, Moodle's worksheet starts with Participant 12, and has the maximum right after the grade."""
        if self.column("identifier") is not None and (grade := self.column("grade")) is not None:
            return grade
        starts = {re.sub(r"(?<=\D{3})\d+$", "#", cell) for cell in self._column_of(0)}
        if len(starts) != 1 or not starts.pop().endswith("#"):
            return None
        columns = {at: set(self._column_of(at)) for at in range(2, len(self.titles))}
        same = [at for at, cells in columns.items() if len(cells) == 1 and re.fullmatch(r"\d+[.,]\d\d", min(cells))]
        if not same and any(re.search(r"[(（].*[)）]$", title) for title in self.titles) and len(self.titles) > 7:
            remark = _(
                "The roster {name} may be Moodle's worksheet, but has no maximum grade, "
                "so its own column is not filled in."
            )
            self._remark(remark)
        return same[-1] - 1 if same else None

    def _platform(self) -> str:
        keys = set(map(key_of, self.titles))
        if {"id", "section"} <= keys and (keys & {"sisloginid", "sisuserid"} or self.points_row is not None):
            return CANVAS
        if self.grade_column is not None:
            return MOODLE
        if "endoflineindicator" in keys:
            return BRIGHTSPACE
        if "lastaccess" in keys or any(re.search(r"\|\d+$", title) for title in self.titles):
            return BLACKBOARD
        return MOODLE_EXPORT if any(title.endswith("(Real)") for title in self.titles) else ""

    @property
    def points_row(self) -> int | None:
        """Which says what each column is out of, as Canvas's does."""
        return next((at for at, row in enumerate(self.rows[:3]) if _OF_POINTS & {*map(key_of, row)}), None)

    def _cells(self, at: int, kind: str) -> list[str]:
        cells = [cell for cell, its in zip(self.rows[at], self.kinds, strict=True) if its == kind]
        return [
            text for cell in cells if (text := tidy_name(re.sub(r'^="(.*)"$', r"\1", re.sub(r"[\0-\x1f]", " ", cell))))
        ]

    def _person(self, at: int) -> Person | None:
        first, last, whole = (self._cells(at, kind)[:1] for kind in ("first", "last", "name"))
        ids = tuple(re.sub(r"^#|(?<=\d)\.0$", "", id) for id in self._cells(at, "id"))
        if rounded := next(filter(_ROUNDED.fullmatch, ids), ""):
            why = N_("{file} has the id {id}, which a spreadsheet has rounded. Use the export as it came.")
            raise Unreadable(why, id=rounded)
        if first and last:
            is_chinese = all("一" <= char <= "鿿" for char in first[0] + last[0])
            name = last[0] + first[0] if is_chinese else f"{first[0]} {last[0]}"
        elif whole and set(words(" ".join(first + last))) <= set(words(whole[0])):
            name = whole[0]
        else:
            name = " ".join(first + whole + last) or next(iter(ids), "")  # in French and German, Name is the last name
        if not (words(name) or any(map(words, ids))) or key_of(name) in _OF_POINTS:
            return None
        column = {CANVAS: self.column("id"), MOODLE: self.column("identifier") or 0}.get(self.platform)
        own = None if column is None else re.search(r"\d+", self.rows[at][column])
        settled = [name.strip() for cell in self._cells(at, "hand-in") for name in cell.split(";") if name.strip()]
        return Person(at, name, ids, own[0] if own else "", tuple(settled), self._is_expected(at, name, ids))

    def _is_expected(self, at: int, name: str, ids: tuple[str, ...]) -> bool:
        if self.platform == CANVAS:
            return not any(re.fullmatch("[0-9a-f]{40}", id) for id in ids) and key_of(name) != "studenttest"
        has_an_id = bool(ids) and [*map(len, ids)] == [*map(len, self._cells(0, "id"))]
        return has_an_id or at < len(self.rows) - 3 or not _FOOT.fullmatch(name.strip(" :"))

    def called(self, name: str) -> list[Person]:
        """Those whose whole name this is. Where two are spelled alike, the accents and the order decide."""
        spelled = {person for key in names.spellings(name) for person in self._by_spelling.get(key, [])}
        found = sorted(person for person in spelled if names.accents_agree(person.name, name))
        same = [person for person in found if name_key(person.name) == name_key(name)]
        same = same or [person for person in found if sorted(words(person.name)) == sorted(words(name))]
        in_one_word = self._by_word.get(" ".join(names.plain(name)), [])  # leeann is Ann Lee, or Leeann Fox
        return same or (found and sorted({*found, *in_one_word}))

    def with_id(self, id: str) -> list[Person]:
        return self._by_id.get(_id_key(id), [])

    def in_group(self, name: str) -> list[Person]:
        """Those who have this name in a column of another kind, as a Moodle worksheet has each student's group."""
        others = [at for at, kind in enumerate(self.kinds) if not kind and key_of(self.titles[at]) != "section"]
        has_it = (person for person in self.people if any(self.rows[person.row][at].strip() == name for at in others))
        return [] if name.isdigit() else list(has_it)

    def named_in(self, name: str) -> list[Occurrence]:
        """Each whole name in a file's name, but for one that is a part of another."""
        parts, found, reached = names.tokens(name), [], 0
        spelled = [key_of(part.text) for part in parts]
        for start in range(len(parts)):
            for end in range(min(start + _LONGEST_NAME, len(parts)), max(start, reached), -1):
                if "".join(spelled[start:end]) in self._by_spelling and (
                    people := self.called("".join(part.before + part.text for part in parts[start:end]))
                ):
                    found.append(Occurrence(people, names.may_go_on(parts, start, end)))
                    reached = end
                    break
        return found

    def like(self, name: str) -> list[Person]:
        """Those who share a word with it, the nearest first. They are only offered to the teacher."""
        shared = (self._by_word.get(word, []) for word in _telling(name))
        votes = Counter(person for people in shared if len(people) <= 20 for person in people)
        return sorted(votes, key=lambda person: (-votes[person], person.row))


def _telling(name: str) -> set[str]:
    parts = (key_of(part.text) for part in names.tokens(name) if not part.text.isdigit())
    return {part for part in parts if len(part) > 1 or not part.isascii()}
