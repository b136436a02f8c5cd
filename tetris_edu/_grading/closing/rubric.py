"""The rubric, and the files that the report's script fills with the points that the teacher chooses."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from tetris_edu._grading.gradebook import Filling
from tetris_edu._grading.spreadsheet import as_text
from tetris_edu._grading.summary import Row

# What earns 3, 2, 1 and 0 points, as markup.
RUBRIC = {
    "`raise_floor`": (
        "right in every row, with the given board unchanged",
        "one edge is wrong, or the given board changes",
        "rows move, but wrongly",
        "does not run",
    ),
    "Tests": (
        "three or more, with edges, each with an expectation and a reason",
        "three, but alike or unexplained",
        "one or two",
        "none",
    ),
    "In the game": (
        "rises at the right time, and both endings work",
        "rises, but an ending or the order is wrong",
        "rises at the wrong time",
        "does not run",
    ),
    "Their own change": ("works, and was tried by somebody", "works", "begun", "none"),
    "Clear work": (
        "clear names, reuses functions, and the text explains the order and the bug",
        "two of those",
        "one of those",
        "none",
    ),
}
OUT_OF = 3 * len(RUBRIC)


def for_the_script(rows: Iterable[Row], fillings: Sequence[Filling]) -> dict[str, Any]:
    """Every cell is ready for a spreadsheet, so the script only picks cells and joins them."""
    students, seen = {}, Counter[str]()
    for row in rows:
        if row.closing:
            seen[key := row.closing.key] += 1  # a team's hand-in is in several rows, each with its own points
            students[row.number] = {"name": as_text(row.name), "key": f"{key} {seen[key]}"}
    return {
        "titles": ["student", *(title.strip("`") for title in RUBRIC), "total"],
        "students": students,
        "gradebooks": [
            filling._asdict() | {"table": [list(map(as_text, row)) for row in filling.table]} for filling in fillings
        ],
    }
