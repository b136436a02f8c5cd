"""gradebook.csv: the roster as it came, with the marks filled in as its platform's import wants them."""

import re
from collections import Counter
from typing import NamedTuple

from tetris_edu._base.course import OWN
from tetris_edu._base.markup import listed, shorten
from tetris_edu._grading.platforms import BRIGHTSPACE, CANVAS, MOODLE
from tetris_edu._grading.roster import Roster, key_of
from tetris_edu._grading.spreadsheet import Rows
from tetris_edu._grading.summary import Row, Summary
from tetris_edu._work.files import Unreadable

# What Canvas, Moodle, Blackboard, Brightspace and this file put round a task's title.
_ROUND_A_TITLE = re.compile(r"^Assignment: | \((?:\d+|Real|out of \d+)\)$| \[Total Pts.*| Points Grade.*", re.I)
_OUT_OF = re.compile(r"(?:\(out of |\[Total Pts: (?:up to )?|MaxPoints:)([\d.,]+)")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_CANVAS_FIRST = "student lastname firstname id sisuserid sisloginid integrationid rootaccount section".split()
_EXCUSED = "EX"  # Canvas's


class _Part(NamedTuple):
    title: str
    out_of: int
    lesson: int | None = None  # None for the total


class Filling(NamedTuple):
    """One way to put the closing task's points, which the teacher chooses later, into the table."""

    label: str
    table: Rows
    column: int
    cells: dict[int, tuple[int, list[str]]]  # by a student's number: their row, and their cell for 0, 1, 2... points


def _scaled(mark: int, out_of: int, to: float) -> str:
    return f"{round(mark * to / out_of, 2):g}"


def _value(cell: str) -> float | str:
    """So that 7,50 is the same mark as 7.5. Some gradebooks write a dash for no mark."""
    text = cell.strip()
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else text.removesuffix("-")


def _title_of(lesson: int) -> str:
    return "Tetris own exercises" if lesson == OWN else f"Tetris lesson {lesson}"


def _bare(title: str) -> str:
    return key_of(_ROUND_A_TITLE.sub("", title))


class Gradebook:
    def __init__(self, roster: Roster, column: str | None) -> None:
        """It raises Unreadable now, before any marking, if the total has no place."""
        self._roster = roster
        if column is not None:
            whole = [at for at, title in enumerate(roster.titles) if key_of(title) == key_of(column)]
            found = whole or self._columns(column)
            if len(found) != 1:
                titles = shorten(", ".join(f'"{title}"' for title in roster.titles), 400)
                raise Unreadable(f'has {len(found) or "no"} columns called "{column}". Its columns are {titles}')
            if roster.says_who(found[0]) or self._stated(found[0]) == "(read only)":
                raise Unreadable(f'cannot take marks in its column "{roster.titles[found[0]]}"')
        elif roster.platform == MOODLE:
            found = self._columns("Grade")
            if roster.column("scale") is not None:
                raise Unreadable("is for a task that is marked on a scale. In Moodle, set its grade type to Point")
        else:
            found = self._columns("Tetris total") or self._columns("Tetris")
        self._total_column = found[0] if found else None

    def _columns(self, title: str) -> list[int]:
        return [at for at, own in enumerate(self._roster.titles) if _bare(own) == key_of(title)]

    def _stated(self, column: int) -> str:
        """What the roster says that this column is out of."""
        roster = self._roster
        if (points := roster.points_row()) is not None:
            return roster.rows[points][column].strip()
        if key_of(roster.titles[column]) == "grade" and (most := roster.column("maximumgrade")) is not None:
            return roster.rows[roster.people[0].row][most].strip()
        return "".join(_OUT_OF.findall(roster.titles[column])[:1])

    def _new_title(self, part: _Part) -> str:
        if self._roster.platform == CANVAS:
            return part.title
        if self._roster.platform == BRIGHTSPACE:
            return f"{part.title} Points Grade <Numeric MaxPoints:{part.out_of}>"
        return f"{part.title} (out of {part.out_of})"

    def filled(self, summary: Summary) -> tuple[Rows, list[str], list[str]]:
        """The table, what the teacher should know of it, and a warning if it replaces marks."""
        table, told = self._with_lessons(summary)
        order = self._order(len(table[0]))
        return [[row[at] for at in order] for row in table], told, self._replaced(table)

    def _replaced(self, table: Rows) -> list[str]:
        changes = [
            (title, person.name, old, new)
            for person in self._roster.people
            for title, old, new in zip(table[0], self._roster.rows[person.row], table[person.row + 1], strict=False)
            if _value(old) not in ("", _value(new))
        ]
        if not changes:
            return []
        columns = Counter(title for title, *_ in changes)
        where = listed([f'{count} in "{title}"' for title, count in columns.items()])
        _, name, old, new = changes[0]
        return [
            f"gradebook.csv replaces marks that the roster already has with different ones: {where}. "
            f"For example, {old.strip()} becomes {new} for {name}."
        ]

    def fillings(self, summary: Summary, points: int) -> list[Filling]:
        """The closing task is out of so many points. Moodle's worksheet imports no column but the total's."""
        roster, total, found = self._roster, self._total_column, []
        if roster.platform != MOODLE:
            table, part = self._with_lessons(summary)[0], _Part("Tetris closing task", points)
            column, out_of = self._place(part, next(iter(self._columns(part.title)), None), table)
            found.append(self._filling(f'in "{table[0][column]}"', summary, table, column, points, out_of))
        for most, how in ((0, "instead of"), (summary.out_of, "added to")) if total is not None else ():
            table = self._with_lessons(summary)[0]
            column, out_of = self._place(_Part("Tetris total", most + points), total, table)
            for at, student in self._marked(summary).items():
                if most and not student.closing and not self._is_excused(at, column):  # no points are to come
                    table[at + 1][column] = _scaled(student.total, most + points, out_of)
                else:
                    table[at + 1][column] = roster.rows[at][column]
            label = f'in "{table[0][column]}", {how} the exercises'
            found.append(self._filling(label, summary, table, column, points, out_of, most))
        return found

    def _filling(
        self, label: str, summary: Summary, table: Rows, column: int, points: int, out_of: float, exercises: int = 0
    ) -> Filling:
        """If the exercises count in this column too, `exercises` is what they are out of."""
        cells = {}
        for at, student in self._marked(summary).items():
            if student.closing and not self._is_excused(at, column):
                marks = (mark + (student.total if exercises else 0) for mark in range(points + 1))
                cells[student.number] = at + 1, [_scaled(mark, exercises + points, out_of) for mark in marks]
        order = self._order(len(table[0]))
        return Filling(label, [[row[at] for at in order] for row in table], order.index(column), cells)

    @staticmethod
    def _marked(summary: Summary) -> dict[int, Row]:
        return {at: row for row in summary.rows if (at := row.student.roster_row) is not None and row.has_marks}

    def _is_excused(self, at: int, column: int) -> bool:
        return "".join(self._roster.rows[at][column : column + 1]).strip().upper() == _EXCUSED

    def _with_lessons(self, summary: Summary) -> tuple[Rows, list[str]]:
        table = [list(row) for row in (self._roster.titles, *self._roster.rows)]
        parts = [_Part(_title_of(n), summary.lesson_out_of[n], n) for n in summary.lessons_begun]
        told, added = [], []
        for part in (part for part in [*parts, _Part("Tetris total", summary.out_of)] if part.out_of):
            own = self._total_column if part.lesson is None else next(iter(self._columns(part.title)), None)
            column, out_of = self._place(part, own, table)
            if own is None:
                added.append(f'"{table[0][column]}"')
            else:
                how = f"scaled from {part.out_of} to {out_of:g}" if out_of != part.out_of else f"out of {part.out_of}"
                told.append(f'"{table[0][column]}" is filled in, {how}.')
            for at, student in self._marked(summary).items():
                if not self._is_excused(at, column):
                    mark = student.total if part.lesson is None else student.subtotal(part.lesson)
                    table[at + 1][column] = _scaled(mark, part.out_of, out_of)
        if added:
            told.append(f"New columns: {listed(added)}.")
        return table, told

    def _place(self, part: _Part, column: int | None, table: Rows) -> tuple[int, float]:
        """The part's column, which is added if the roster has none, and what that is out of."""
        if column is not None:
            return column, self._out_of(column, part, table[0])
        table[0].append(self._new_title(part))
        points = self._roster.points_row()
        for at, row in enumerate(table[1:]):
            row.append(str(part.out_of) if at == points else "")
        return len(table[0]) - 1, part.out_of

    def _out_of(self, column: int, part: _Part, titles: list[str]) -> float:
        if "(out of " in titles[column]:  # our own, from a run that may have had other lessons
            titles[column] = self._new_title(part)
            return part.out_of
        stated = self._stated(column)
        return (float(stated.replace(",", ".")) if _NUMBER.fullmatch(stated) else 0) or part.out_of

    def _order(self, width: int) -> list[int]:
        """Without the Hand-in column, which Canvas would take for a task. Some columns must be first or last."""
        roster = self._roster
        first = [at for key in _CANVAS_FIRST if roster.platform == CANVAS and (at := roster.column(key)) is not None]
        columns = first + sorted(set(range(width)).difference(first, roster.settling_columns))
        end = roster.column("endoflineindicator")
        return sorted(columns, key=lambda at: at == end)
