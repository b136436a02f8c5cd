"""gradebook.csv: the roster as it came, with the marks filled in as its platform's import wants them."""

import re
from typing import NamedTuple

from tetris_edu._base.markup import listed, shorten
from tetris_edu._classroom.platforms import BRIGHTSPACE, CANVAS, MOODLE
from tetris_edu._classroom.roster import Roster, key_of
from tetris_edu._classroom.summary import Summary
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

    def filled(self, summary: Summary) -> tuple[list[list[str]], list[str]]:
        """The table, and what the teacher should know of it."""
        roster = self._roster
        titles, rows = list(roster.titles), [list(row) for row in roster.rows]
        points = roster.points_row()
        marked = {at: row for row in summary.rows if (at := row.student.roster_row) is not None and row.has_marks}
        parts = [_Part(f"Tetris lesson {n}", summary.lesson_out_of[n], n) for n in summary.lessons_begun]
        told, added = [], []
        for part in (part for part in [*parts, _Part("Tetris total", summary.out_of)] if part.out_of):
            column = self._total_column if part.lesson is None else next(iter(self._columns(part.title)), None)
            if column is None:
                column, out_of = len(titles), float(part.out_of)
                titles.append(self._new_title(part))
                added.append(f'"{titles[column]}"')
                for at, row in enumerate(rows):
                    row.append(str(part.out_of) if at == points else "")
            else:
                out_of = self._out_of(column, part, titles)
                how = f"scaled from {part.out_of} to {out_of:g}" if out_of != part.out_of else f"out of {part.out_of}"
                told.append(f'"{titles[column]}" is filled in, {how}.')
            for at, student in marked.items():
                if rows[at][column].strip().upper() != _EXCUSED:
                    mark = student.total if part.lesson is None else student.subtotal(part.lesson)
                    rows[at][column] = f"{round(mark * out_of / part.out_of, 2):g}"
        if added:
            told.append(f"New columns: {listed(added)}.")
        if unanswered := [str(n) for n in summary.lesson_out_of if n not in summary.lessons_begun]:
            told.append(f"The total counts lessons that nobody answered: {listed(unanswered)}. See --lessons.")
        return self._in_order([titles, *rows]), told

    def _out_of(self, column: int, part: _Part, titles: list[str]) -> float:
        if "(out of " in titles[column]:  # our own, from a run that may have had other lessons
            titles[column] = self._new_title(part)
            return part.out_of
        stated = self._stated(column)
        return (float(stated.replace(",", ".")) if _NUMBER.fullmatch(stated) else 0) or part.out_of

    def _in_order(self, table: list[list[str]]) -> list[list[str]]:
        """Without the Hand-in column, which Canvas would take for a task. Some columns must be first or last."""
        roster = self._roster
        first = [at for key in _CANVAS_FIRST if roster.platform == CANVAS and (at := roster.column(key)) is not None]
        columns = first + sorted(set(range(len(table[0]))).difference(first, roster.settling_columns))
        end = roster.column("endoflineindicator")
        columns.sort(key=lambda at: at == end)
        return [[row[at] for at in columns] for row in table]
