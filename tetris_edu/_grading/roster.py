"""A class list or a gradebook's export: which of its rows are students, and what each is known by."""

import re
from typing import NamedTuple

from tetris_edu._grading import names
from tetris_edu._grading.platforms import BRIGHTSPACE, CANVAS, MOODLE
from tetris_edu._grading.spreadsheet import Rows, Workbook
from tetris_edu._work.files import Unreadable
from tetris_edu._work.manifest import tidy_name

# Titles, without their capitals, accents and spaces.
_TITLES = {
    "first": "firstname first givenname forename vorname prenom nombre voornaam primeironome 名 名字",
    "last": "lastname last surname familyname nachname nomdefamille apellido apellidos achternaam sobrenome 姓 姓氏",
    "name": "name names fullname student students studentname studentsname pupil pupilname learner displayname "
    "vollstandigername schuler nom nomcomplet eleve nombrecompleto alumno nome nomecompleto naam "
    "姓名 学生 学生姓名 氏名",
    "id": "id identifier idnumber studentid studentnumber studentno userid username login sisuserid sisloginid "
    "orgdefinedid email emailaddress mail emailadresse matrikelnummer 学号 学籍番号",
    "hand-in": "handin handins",
}
_KIND_OF = {"".join(names.plain(title)): kind for kind, titles in _TITLES.items() for title in titles.split()}
_NO_STUDENT = re.compile(r"points possible|totals?|sum|(class |overall )?average|mean|median", re.I)
_ROUNDED = re.compile(r"\d[.,]\d+E\+\d+", re.I)
_ROWS_ABOVE = 20  # in which the titles are looked for


class Person(NamedTuple):
    row: int
    name: str
    ids: list[str]  # numbers, user names and addresses
    platform_id: str  # the one that Canvas or Moodle puts in its download
    hand_ins: list[str]  # as the teacher has settled them


def key_of(title: str) -> str:
    return "".join(names.plain(title))


def _kind(title: str) -> str:
    return _KIND_OF.get(key_of(title), "")


def _row_of_titles(rows: Rows) -> int | None:
    scores = [len(set(map(_kind, row)) - {""}) for row in rows[:_ROWS_ABOVE]]
    return scores.index(max(scores)) if max(scores) else None


def _is_id(cell: str) -> bool:
    return bool(re.fullmatch(r"\S*[\d@]\S*", cell.strip()))


class Roster:
    def __init__(self, workbook: Workbook) -> None:
        """Raises Unreadable, whose text follows the file's name."""
        if not workbook.sheets:
            raise Unreadable("is empty")
        self.remarks = list(workbook.remarks)
        titled = [(rows, at) for rows in workbook.sheets if (at := _row_of_titles(rows)) is not None]
        if titled:
            rows, at = titled[0]
            self.titles, self.rows = [title.strip() for title in rows[at]], rows[at + 1 :]
        else:
            self.titles, self.rows = self._made_up_titles(workbook.sheets[0]), workbook.sheets[0]
        if len(titled or workbook.sheets) > 1:
            self.remarks.append("has several sheets that may list students, and only the first was read")
        self._kinds = list(map(_kind, self.titles))
        if self._kinds == ["name", ""] and not self.titles[1]:  # Lee, Ann, with no quotes round it
            self.titles, self.rows = self.titles[:1], [[",".join(filter(None, row))] for row in self.rows]
            self._kinds.pop()
        self.platform = self._platform()
        if self.platform == CANVAS and self.points_row() is None:
            first = self.column("student", "lastname") or 0
            self.rows.insert(0, ["    Points Possible" if at == first else "" for at in range(len(self.titles))])
        self.settling_columns = [at for at, kind in enumerate(self._kinds) if kind == "hand-in"]
        self._platform_column = {CANVAS: self.column("id"), MOODLE: self.column("identifier")}.get(self.platform)
        self.people = [person for at in range(len(self.rows)) if (person := self._person(at))]
        if not self.people:
            raise Unreadable("has no students under its titles")

    def _made_up_titles(self, rows: Rows) -> list[str]:
        are_ids = [all(_is_id(cell) for cell in column if cell.strip()) for column in zip(*rows, strict=True)]
        if are_ids.count(False) > 2:
            raise Unreadable('has no column that is called "Name". Put that title above the names')
        self.remarks.append('has no title such as "Name", so each of its rows was taken for a student')
        if are_ids == [False, False] and not all(row[1].strip() for row in rows):
            return ["Name", ""]
        for_names = ["Last name", "First name"] if are_ids.count(False) == 2 else ["Name"]
        return ["ID" if is_id else for_names.pop(0) for is_id in are_ids]

    def column(self, *keys: str) -> int | None:
        return next((at for at, title in enumerate(self.titles) if key_of(title) in keys), None)

    def _platform(self) -> str:
        keys = set(map(key_of, self.titles))
        if {"id", "section"} <= keys and (keys & {"sisloginid", "sisuserid"} or self.points_row() is not None):
            return CANVAS
        if {"identifier", "grade"} <= keys:
            return MOODLE  # an assignment's grading worksheet. Its gradebook's export is an ordinary list.
        return BRIGHTSPACE if "endoflineindicator" in keys else ""

    def points_row(self) -> int | None:
        """Canvas's."""
        return next((at for at, row in enumerate(self.rows[:3]) if "pointspossible" in map(key_of, row)), None)

    def says_who(self, column: int) -> bool:
        return bool(self._kinds[column])

    def _cells(self, row: list[str], kind: str) -> list[str]:
        cells = [re.sub(r'^="(.*)"$', r"\1", cell) for cell, its in zip(row, self._kinds, strict=True) if its == kind]
        return [text for cell in cells if (text := tidy_name(re.sub(r"[\x00-\x1f]", " ", cell)))]

    def _person(self, at: int) -> Person | None:
        row = self.rows[at]
        first, last, whole = (self._cells(row, kind)[:1] for kind in ("first", "last", "name"))
        ids = [re.sub(r"^#|(?<=\d)\.0$", "", id) for id in self._cells(row, "id")]
        if rounded := next(filter(_ROUNDED.fullmatch, ids), ""):
            raise Unreadable(f"has the id {rounded}, which a spreadsheet has rounded. Use the export as it came")
        if first and last:
            is_chinese = all("一" <= char <= "鿿" for char in first[0] + last[0])
            name = last[0] + first[0] if is_chinese else f"{first[0]} {last[0]}"
        elif whole and set(names.words(" ".join(first + last))) <= set(names.words(whole[0])):
            name = whole[0]
        else:
            name = " ".join(first + whole + last) or next(iter(ids), "")  # in French and German, Name is the last name
        if not (names.words(name) or any(map(names.words, ids))) or (
            _NO_STUDENT.fullmatch(name.strip(" :")) and not any("@" in id for id in ids)
        ):
            return None
        own = None if self._platform_column is None else re.search(r"\d+", row[self._platform_column])
        settled = [name.strip() for at in self.settling_columns for name in row[at].split(";") if name.strip()]
        return Person(at, name, ids, own[0] if own else "", settled)
