"""The lessons of release 0.1 run on today's package, and get their marks. Never regenerate data/release-0.1."""

import json
import re
from pathlib import Path

import nbformat
import pytest
from hand_ins import grade, notebook, write
from nbclient import NotebookClient
from sweeps import exhaustive, long

# Each lesson's code cells. One that the student fills in is {"blank": ..., "solved": ...}.
LESSONS = json.loads((Path(__file__).parents[1] / "data/release-0.1/lessons.json").read_text(encoding="utf-8"))
CHECK = re.compile(r"check\((\w+)\)")


def cells_of(lesson, state):
    return [cell if isinstance(cell, str) else cell[state] for cell in LESSONS[lesson]]


def checked_in(cells):
    return [match[1] for match in map(CHECK.fullmatch, cells) if match]


@pytest.fixture(scope="module")
def students(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    for state in ("blank", "solved"):
        write(folder / state, {f"{lesson}.ipynb": notebook(*cells_of(lesson, state)) for lesson in LESSONS})
    return folder


@exhaustive
@pytest.mark.parametrize("lesson", LESSONS)
@pytest.mark.parametrize(("state", "status"), [("blank", "unattempted"), ("solved", "passed")])
def test_a_lesson_runs_and_its_checks_give_their_verdicts(students, lesson, state, status):
    cells = cells_of(lesson, state)
    names = checked_in(cells)
    counts = [cells.index(f"check({name})") + 1 for name in names]
    book = nbformat.v4.new_notebook()
    for source in [*cells, f"print(*[Out[count].status for count in {counts}])"]:
        book.cells.append(nbformat.v4.new_code_cell(source))
    NotebookClient(book).execute(cwd=str(students / state))  # raises if any cell does
    statuses = "".join(output.text for output in book.cells[-1].outputs).split()
    assert names and dict(zip(names, statuses, strict=True)) == dict.fromkeys(names, status)


@long
def test_solved_lessons_get_every_mark_and_blank_ones_get_none(students, tmp_path):
    marks = grade(students, tmp_path / "marks")
    names = [name for lesson in LESSONS for name in checked_in(cells_of(lesson, "blank"))]
    assert len(names) == 46
    assert {name: marks["solved"][name] for name in names} == dict.fromkeys(names, "1")
    assert {name: marks["blank"][name] for name in names} == dict.fromkeys(names, "")
    assert (marks["solved"]["total"], marks["blank"]["total"]) == ("39", "0")
