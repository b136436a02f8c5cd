"""gradebook.csv: the marks that are known, in a file that changes nothing else when its platform imports it."""

import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from tetris_edu._grading import points
from tetris_edu._grading.platforms import BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE
from tetris_edu._grading.roster import Roster, key_of
from tetris_edu._grading.summary import Row, Summary
from tetris_edu._grading.tables import Rows
from tetris_edu._language import N_, _, listed
from tetris_edu._notebooks.files import Unreadable
from tetris_edu._text.markup import shorten

# What Canvas, Moodle, Blackboard, Brightspace and teachers put round a task's title.
_ROUND_A_TITLE = re.compile(
    r"^Assignment: | ?\(Real\)$| ?[(（][^(（]*\d.*| ?/ ?\d+$| \[Total Pts.*| Points Grade.*", re.I
)
_OUT_OF = re.compile(
    r"(?:out of |\[Total Pts: (?:up to )?|MaxPoints:|满分|/ ?(?=\d+\)?$)"
    r"|[(（](?=\d+ ?(?:marks|points|pts|分)))([\d.,]+)",
    re.I,
)
_UNCLEAR = re.compile(r"[(（\[][^(（]*\d|\d ?%")  # (20) may be a maximum or a date, and 20% a weight
_OURS = re.compile(r"tetris(lesson\d|ownexercises|closingtask)")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_CANVAS_FIRST = "student lastname firstname id sisuserid sisloginid integrationid rootaccount section".split()
_NO_MARKS = ("lastaccess", "availability", "childcourseid", "endoflineindicator", "lastdownloadedfromthiscourse")
OWN_COLUMN, INSTEAD, ADDED = "own column", "instead", "added"  # where the closing task's points can go


class _Part(NamedTuple):
    title: str  # of a new column
    out_of: int
    mark_of: Callable[[Row], int | None]
    column: int | None


class Filled(NamedTuple):
    table: Rows | None  # None while the teacher has a choice to make
    notes: list[str]
    warnings: list[str]


def _value(cell: str) -> float | str:
    """So that 7,50 is the same mark as 7.5. Gradebooks write a dash or N/A for no mark."""
    text = cell.strip()
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else "" if text in ("-", "N/A") else text


def _total_with_points(row: Row) -> int | None:
    """A student with no closing task has 0 points for it, unless a file of theirs that may be it could not be read."""
    given = row.given.total if row.closing else None if row.unread_lessons & {-1, None} else 0
    return None if given is None or row.total is None else row.total + given


class Gradebook:
    def __init__(self, roster: Roster, column: str | None) -> None:
        """It raises Unreadable now, before any marking, if the total has no place, or a column no clear scale."""
        self._roster = roster
        if column is not None:
            whole = [at for at, title in enumerate(roster.titles) if key_of(title) == key_of(column)]
            found = whole or self._columns(column)
            if len(found) != 1:
                titles = shorten(", ".join(f'"{title}"' for title in roster.titles), 400)
                several = N_('{file} has {count} columns called "{column}". Its columns are {titles}.')
                none = N_('{file} has no columns called "{column}". Its columns are {titles}.')
                raise Unreadable(several if found else none, count=len(found), column=column, titles=titles)
            if roster.kinds[found[0]] or self._stated(found[0]) == "(read only)":
                raise Unreadable(N_('{file} cannot take marks in its column "{title}".'), title=roster.titles[found[0]])
        elif roster.grade_column is not None:
            found = [roster.grade_column]
        else:
            found = self._columns("Tetris total") or self._columns("Tetris")
        if roster.platform == MOODLE and roster.column("scale") is not None:
            raise Unreadable(
                N_("{file} is for a task that is marked on a scale. In Moodle, set its grade type to Point.")
            )
        self._total_column = found[0] if found else None
        for at, title in enumerate(roster.titles):
            if at == self._total_column or _OURS.fullmatch(key_of(_ROUND_A_TITLE.sub("", title))):
                self._stated(at)

    def _columns(self, title: str) -> list[int]:
        bare = (key_of(_ROUND_A_TITLE.sub("", own)) for own in self._roster.titles)
        return [at for at, key in enumerate(bare) if key == key_of(title)]

    def _stated(self, column: int) -> str:
        """What the roster says that this column is out of."""
        roster = self._roster
        if roster.points_row is not None and (stated := roster.rows[roster.points_row][column].strip()):
            return stated
        if column == roster.grade_column:
            return "".join(roster.rows[roster.people[0].row][column + 1 : column + 2]).strip()
        title = roster.titles[column]
        if found := _OUT_OF.search(title):
            return found[1]
        if _UNCLEAR.search(title) and not roster.platform:
            # Translators: keep the example in English, unless _OUT_OF knows your language's words for it.
            why = N_('{file} does not say clearly what "{title}" is out of. End that title like "(out of 20)".')
            raise Unreadable(why, title=title)
        return "100" if "%" in title else ""

    def destinations(self) -> dict[str, str]:
        """With their words. Moodle's worksheet imports no column but the total's."""
        # Translators: this and the next two are a menu, whose label is "Put the points".
        found = {} if self._roster.platform == MOODLE else {OWN_COLUMN: _("in a column of their own")}
        if self._total_column is not None:
            title = self._roster.titles[self._total_column]
            found |= {
                INSTEAD: _('in "{title}", instead of the exercises').format(title=title),
                ADDED: _('in "{title}", added to the exercises').format(title=title),
            }
        return found

    def destination(self, chosen: str) -> str:
        """Nothing, if the teacher must choose."""
        return chosen if chosen in self.destinations() else OWN_COLUMN if OWN_COLUMN in self.destinations() else ""

    def _parts(self, summary: Summary, destination: str) -> list[_Part]:
        def part(title: str, out_of: int, mark_of: Callable[[Row], int | None]) -> _Part:
            return _Part(title, out_of, mark_of, next(iter(self._columns(title)), None))

        def lesson(number: int | None) -> _Part:
            title = "Tetris own exercises" if number is None else f"Tetris lesson {number}"
            return part(title, summary.lesson_out_of[number], lambda row: row.subtotal(number))

        total = _Part("Tetris total", summary.out_of, lambda row: row.total, self._total_column)
        closing = part("Tetris closing task", points.OUT_OF, lambda row: row.given.total if row.closing else None)
        last = {
            OWN_COLUMN: [total, closing],
            INSTEAD: [closing._replace(column=total.column)],
            ADDED: [total._replace(out_of=total.out_of + points.OUT_OF, mark_of=_total_with_points)],
        }
        return [each for each in [*map(lesson, summary.lessons_begun), *last.get(destination, [total])] if each.out_of]

    def filled(self, summary: Summary, chosen: str) -> Filled:
        """Until a closing task has its points, they have no place."""
        roster, has_points = self._roster, any(row.closing and row.given.total is not None for row in summary.rows)
        is_elsewhere = chosen in (INSTEAD, ADDED) and any(row.closing for row in summary.rows)
        destination = self.destination(chosen) if has_points or is_elsewhere else ""
        if has_points and not destination:
            choice = _("There is no gradebook.csv yet. Choose in the report where the closing task's points go.")
            return Filled(None, [], [choice])
        table = [list(row) for row in (roster.titles, *roster.rows)]
        parts, notes, ours, written = self._parts(summary, destination), [], [], set()
        for part in parts:
            column, out_of = self._place(part, table)
            ours.append(column)
            if part.column is not None:
                if out_of == part.out_of:
                    note = _('"{title}" is filled in, out of {ours}.')
                else:
                    note = _('"{title}" is filled in, scaled from {ours} to {theirs:g}.')
                notes.append(note.format(title=table[0][column], ours=part.out_of, theirs=out_of))
            for row in summary.rows:
                person, mark = row.student.person, part.mark_of(row)
                if person and mark is not None and not self._is_set_aside(table[person.row + 1][column]):
                    table[person.row + 1][column] = f"{round(mark * out_of / part.out_of, 2):g}"
                    written.add(person.row + 1)
        if new := [_('"{title}"').format(title=title) for title in table[0][len(roster.titles) :]]:
            notes.append(_("New columns: {titles}.").format(titles=listed(new)))
        # There, a cell that is empty or out of date would undo a mark that has been given since the export.
        is_risky = roster.platform in (CANVAS, BLACKBOARD, BRIGHTSPACE) and min(ours, default=len(roster.titles)) < len(
            roster.titles
        )
        left_out = {person.row + 1 for person in roster.people} - written if is_risky else set()
        order = self._order(ours, len(table[0]))
        kept = [[row[at] for at in order] for number, row in enumerate(table) if number not in left_out]
        return Filled(list(filter(any, kept)), notes, self._replaced(table))

    def _is_set_aside(self, cell: str) -> bool:
        """Canvas's marks for a student who is excused, or who was not given this task."""
        return cell.strip().upper() == "EX" or (cell.strip() == "N/A" and self._roster.platform == CANVAS)

    def _place(self, part: _Part, table: Rows) -> tuple[int, float]:
        """The part's column, which is added if the roster has none, and what that is out of."""
        if part.column is not None:
            stated = _value(self._stated(part.column))
            return part.column, stated if isinstance(stated, float) and stated else part.out_of
        titles = {CANVAS: part.title, BRIGHTSPACE: f"{part.title} Points Grade <Numeric MaxPoints:{part.out_of}>"}
        table[0].append(titles.get(self._roster.platform, f"{part.title} (out of {part.out_of})"))
        points_row = self._roster.points_row
        for at, row in enumerate(table[1:]):
            row.append(str(part.out_of) if at == points_row else "")
        return len(table[0]) - 1, part.out_of

    def _order(self, ours: list[int], width: int) -> list[int]:
        """A class list keeps its columns. A platform gets those that say who each student is, and ours."""
        roster = self._roster
        kept = [at for at in range(width) if at >= len(roster.kinds) or roster.kinds[at] != "hand-in"]
        if roster.platform == CANVAS:
            return [at for key in _CANVAS_FIRST if (at := roster.column(key)) is not None] + sorted(ours)
        if roster.platform == MOODLE:  # it needs "Last modified (grade)", and would import the comments that follow
            last = max((at for at, title in enumerate(roster.titles) if title.endswith((")", "）"))), default=width)
            return [at for at in kept if at in ours or (at <= last and at != roster.column("feedbackcomments"))]
        if roster.platform:
            kept = [at for at in kept if at in ours or roster.kinds[at] or key_of(roster.titles[at]) in _NO_MARKS]
        return sorted(kept, key=lambda at: at == roster.column("endoflineindicator"))

    def _replaced(self, table: Rows) -> list[str]:
        changes = [
            (title, person.name, old, new)
            for person in self._roster.people
            for title, old, new in zip(table[0], self._roster.rows[person.row], table[person.row + 1], strict=False)
            if _value(old) not in ("", _value(new))
        ]
        if not changes:
            return []
        columns = Counter(change[0] for change in changes)
        where = listed([_('{count} in "{title}"').format(count=count, title=title) for title, count in columns.items()])
        _title, name, old, new = changes[0]
        warning = _(
            "gradebook.csv replaces marks that the roster already has with different ones: {where}. "
            "For example, {old} becomes {new} for {name}."
        )
        return [warning.format(where=where, old=old.strip(), new=new, name=name)]
