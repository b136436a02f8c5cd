"""The teacher's points and comments: whose they are on a second day, and their way to the gradebook and the pages."""

import csv
import html

import pytest
from closing_tasks import DATA, HTML, LESSON, REWORDED, WORK, marked
from hand_ins import download, texts_of

from tetris_edu._grading.points import Decisions, Given

TWELVE = [3, 2, 3, 1, 3]


def give(results, *students, destination="", comment=""):
    """As the report's script does."""
    rows = [row for row in results.summary.rows if row.name in students]
    assert len(rows) == len(students)
    given = {
        key: Given(TWELVE, row.closing.task.digest, comment, row.work, 2) for row in rows for key in row.keys.writes
    }
    results.decide(Decisions(given, {}, destination))
    return results.decisions


def folder_of(name, work):
    return {f"{name}/{path}": data for path, data in work.items()}


LI = {"Li Wei.zip": download("Li Wei", WORK, id="aaaaaa")}
SECOND_DAYS = {  # the files and the roster of the first day, those of the second, and who then has the points
    "a late namesake": (
        LI,
        None,
        LI | {"Li Wei (1).zip": download("Li Wei", REWORDED, id="bbbbbb")},
        None,
        ["Li Wei (aaaaaa)"],
    ),
    "a roster": (folder_of("li wei", WORK), None, folder_of("li wei", WORK), "Name,ID\nLi Wei,101", ["Li Wei"]),
    "no roster": (folder_of("Li Wei", WORK), "Name,ID\nLi Wei,101", folder_of("Li Wei", REWORDED), None, ["Li Wei"]),
    "another word": (LI, None, {"Li Wei.zip": download("Li Wei", REWORDED, id="aaaaaa")}, None, ["Li Wei"]),
    "a second hand-in is settled": (
        LI,
        "Name\nLi Wei",
        LI | {"Ann.zip": download("Ann", LESSON, id="b")},
        "Name,Hand-in\nLi Wei,Ann",
        ["Li Wei"],
    ),
    "a team": (LI, None, LI, "Name,Hand-in\nLi Wei,Li Wei\nCy,Li Wei", ["Cy", "Li Wei"]),
    "a namesake in another class": (LI, None, {"Li Wei.zip": download("Li Wei", REWORDED, id="bbbbbb")}, None, []),
    "a classmate with the same work": (LI, None, LI | {"Bo.zip": download("Bo", WORK, id="aaaaaa")}, None, ["Li Wei"]),
}


@pytest.mark.parametrize(("files", "roster", "later", "later_roster", "names"), SECOND_DAYS.values(), ids=SECOND_DAYS)
def test_points_belong_to_the_student(tmp_path, files, roster, later, later_roster, names):
    first = marked(tmp_path / "1", files, roster)
    second = marked(tmp_path / "2", later, later_roster, give(first, first.summary.rows[0].name))
    assert [row.name for row in second.summary.rows if row.given.total == 12] == names


def test_points_and_a_comment_for_work_that_has_changed_stay_with_a_warning(tmp_path):
    decisions = give(first := marked(tmp_path / "1", folder_of("Ann", WORK)), "Ann", comment="Good.")
    second = marked(tmp_path / "2", folder_of("Ann", REWORDED), decisions=decisions)
    assert first.warnings == [] and ["changed since you" in warning for warning in second.warnings] == [True] * 2
    assert "12 of 15" in texts_of(second)["feedback/Ann.html"]


def test_points_and_the_comment_are_on_that_students_page_and_on_the_pages_to_print(tmp_path):
    give(results := marked(tmp_path, folder_of("Ann", WORK) | folder_of("Bo", WORK)), "Ann", comment=HTML)
    made = texts_of(results)
    for page in made["feedback/Ann.html"], made["all-feedback.html"]:
        assert "12 of 15" in page and "<b>2</b> of 3</td><td>three, but alike" in page and html.escape(HTML) in page
    assert "of 15" not in made["feedback/Bo.html"] and made["all-feedback.html"].count("<article>") == 2
    assert made["closing-task.csv"].split("\r\n")[1:3] == ["Ann,3,2,3,1,3,12", "Bo,,,,,,"]


def column_after(tmp_path, roster, destination, column):
    """Ann has 12 points, and Bo no closing task. Each has one exercise of the four right."""
    results = marked(tmp_path, folder_of("Ann Lee", WORK) | folder_of("Bo Ng", LESSON), roster)
    give(results, "Ann Lee", destination=destination)
    book = texts_of(results).get("gradebook.csv")
    return book and [row[column] for row in csv.DictReader(book.splitlines())], results.warnings


def test_the_points_go_into_a_new_column_of_a_class_list(tmp_path):
    assert column_after(tmp_path, "Name\nAnn Lee\nBo Ng", "", "Tetris closing task (out of 15)") == (["12", ""], [])


def test_moodles_one_column_takes_the_points_only_when_the_teacher_has_said_how(tmp_path):
    roster = "Identifier,Full name,Grade,Maximum grade\nParticipant 1,Ann Lee,26,38.00\nParticipant 2,Bo Ng,2,38.00\n"
    book, [choose] = column_after(tmp_path, roster, "own column", "Grade")
    assert book is None and "Choose in the report" in choose
    book, [replaced] = column_after(tmp_path, roster, "instead", "Grade")
    assert book == ["30.4", "2"] and "26 becomes 30.4" in replaced
    assert column_after(tmp_path, roster, "added", "Grade") == (["26", "2"], [])  # yesterday's marks, so no warning


def test_a_stored_file_of_points_is_read(tmp_path):
    """Never regenerate format-3.json."""
    (decisions := Decisions()).add((DATA / "format-3.json").read_bytes())
    files = LI | {"Annie.zip": download("Annie", LESSON, id="bbbbbb")}
    made = texts_of(marked(tmp_path, files, "Name,ID,Tetris\nLi Wei,101,\nAnn Lee,102,", decisions))
    assert [line.split(",")[2] for line in made["gradebook.csv"].split("\r\n")[1:3]] == ["13", "1"]
    assert "Well tested." in made["feedback/Li Wei.html"]
