"""What gradebook.csv holds, for each platform."""

import csv
import html
import re

import pytest
from hand_ins import (
    graded_in_memory,
    notebook,
    results_of,
    solutions,
    texts_of,
    write,
    zipped,
)
from rosters import CANVAS, FIVE, FOUR, NAME, ON_CANVAS

from tetris_edu._grading.jobs import CannotGrade


def gradebook(tmp_path, files, roster, **options):
    write(tmp_path, {"in.zip": zipped(files), "list.csv": roster.encode()})
    return graded_in_memory(tmp_path / "in.zip", tmp_path / "list.csv", **options)["gradebook.csv"].splitlines()


def test_an_existing_column_is_filled_to_its_own_scale_and_an_excuse_stays(tmp_path):
    rows = list(csv.reader(gradebook(tmp_path, ON_CANVAS, CANVAS, column="essay")))
    assert [row[5] for row in rows] == [
        "Essay (55)",
        "Manual Posting",
        "10.00",
        "10",
        "EX",
    ]  # Bo's row could only undo a newer mark
    assert rows[0][6:] == ["Tetris lesson 5"]


def test_canvass_own_marks_and_students_are_taken_as_it_means_them(tmp_path):
    roster = CANVAS.replace("8.50", "N/A") + f'"Student, Test",15,,{"a1" * 20},7b,,\n'
    write(
        tmp_path,
        {
            "in.zip": zipped(ON_CANVAS | {f"redteam_14_72_{NAME}": FIVE}),
            "list.csv": roster.replace("-1.00", "").encode(),
        },
    )
    results = results_of(tmp_path / "in.zip", tmp_path / "list.csv", "Essay")
    assert [row[5] for row in csv.reader(texts_of(results)["gradebook.csv"].splitlines())][3:] == ["N/A", "EX", "10"]
    assert results.warnings == [] and [row.state for row in results.summary.rows] == ["marked"] * 3
    [group] = results.found.questions
    assert "a group's" in group.why and [person.name for person in group.answer] == ["Ng, Bo"]


def test_a_second_run_fills_the_columns_of_the_first(tmp_path):
    for roster in (CANVAS, "Name\nAnn Lee\n"):
        first = gradebook(tmp_path, {f"leeann_12_70_{NAME}": FOUR}, roster)
        exported = "\n".join(first).replace("Tetris total\n", "Tetris total (56)\n")
        again = gradebook(tmp_path, {f"leeann_12_70_{NAME}": FIVE}, exported)
        assert again[1:] == [
            line.replace(",4,4", ",5,5") for line in first[1:] if "Ng, Bo" not in line and ",13," not in line
        ]


GRADEBOOKS = {
    "Canvas, after a spreadsheet has moved its columns and lost a row": (
        {f"leeann_12_70_{NAME}": FOUR},
        "Class 7b\nSection\tSIS Login ID\tID\tStudent\tHand-in\n7b\tal\t12\tLee, Ann",
        "Student,ID,SIS Login ID,Section,Tetris lesson 5,Tetris total\n"
        '    Points Possible,,,,5,5\n"Lee, Ann",12,al,7b,4,4',
    ),
    "Moodle's grading worksheet": (
        {f"Ann Lee_{n}_assignsubmission_file/{NAME}": book for n, book in ((31, FOUR), (32, FIVE))},
        "Identifier;Full name;Grade;Maximum grade\nParticipant 32;Ann Lee;;12,00\nParticipant 31;Ann Lee;;12,00",
        "Identifier,Full name,Grade,Maximum grade,Tetris lesson 5 (out of 5)\n"
        'Participant 32,Ann Lee,12,"12,00",5\nParticipant 31,Ann Lee,9.6,"12,00",4',
    ),
    "Moodle's worksheet in German, for groups, with comments": (
        {f"Rot_7_assignsubmission_file/{NAME}": FOUR},
        "ID,Vollständiger Name,Gruppe,Bewertung,Bestwertung,Zuletzt geändert (Bewertung),Feedback als Kommentar\n"
        'Teilnehmer/in5,Ann,Rot,,"100,00",-,Gut\nTeilnehmer/in6,Bo,Rot,,"100,00",-,\nTeilnehmer/in7,Cy,Blau,,"100,00",-,',
        "ID,Vollständiger Name,Gruppe,Bewertung,Bestwertung,Zuletzt geändert (Bewertung),Tetris lesson 5 (out of 5)\n"
        'Teilnehmer/in5,Ann,Rot,80,"100,00",-,4\nTeilnehmer/in6,Bo,Rot,80,"100,00",-,4\nTeilnehmer/in7,Cy,Blau,,"100,00",-,',
    ),
    "Moodle's worksheet in Chinese, with an older Moodle's group": (
        {f"红队-王明_5_assignsubmission_file/{NAME}": FOUR},
        "识别码,全名,成绩,最高成绩\n参与者5,王明,,20.00",
        "识别码,全名,成绩,最高成绩,Tetris lesson 5 (out of 5)\n参与者5,王明,16,20.00,4",
    ),
    "Brightspace, with user names only, and another mark": (
        {f"1-5 - alee Ann Lee - Mar 1, 2025 1005 AM/{NAME}": FOUR, f"2-5 - Bo Ng - Mar 1, 2025 1005 AM/{NAME}": FIVE},
        "Username,Essay Points Grade,End-of-Line Indicator\n#alee,3,#\n#bo.ng,4,#",
        "Username,Tetris lesson 5 Points Grade <Numeric MaxPoints:5>,Tetris total Points Grade <Numeric MaxPoints:5>,"
        "End-of-Line Indicator\n#alee,4,4,#\n#bo.ng,5,5,#",
    ),
    "a class list, which keeps its columns, their titles and their scales": (
        {"Ann.ipynb": FOUR},
        "Name,Seat,Tetris (out of 100),Tetris lesson 5 / 10\nAnn,3,N/A,\nBo,4,7,",
        "Name,Seat,Tetris (out of 100),Tetris lesson 5 / 10\nAnn,3,80,8\nBo,4,7,",
    ),
    "Moodle's gradebook": (
        {f"Ann Lee_31_assignsubmission_file/{NAME}": FOUR},
        "First name,Last name,ID number,Assignment: Tetris (Real)\nAnn,Lee,007,-\nBo,Ng,31,-",
        "First name,Last name,ID number,Assignment: Tetris (Real),Tetris lesson 5 (out of 5)\n"
        "Ann,Lee,007,4,4\nBo,Ng,31,-,",
    ),
    "Blackboard": (
        {f"T_al_attempt_2025-03-01-10-00-00_{NAME}": FOUR},
        "Last Name,First Name,Username,Essay [Total Pts: 9 Score] |76,Tetris [Total Pts: 100 Score] |77\nLee,Ann,al,8,",
        "Last Name,First Name,Username,Tetris [Total Pts: 100 Score] |77,Tetris lesson 5 (out of 5)\nLee,Ann,al,80,4",
    ),
    "Brightspace": (
        {f"1-5 - Ann Lee - Mar 1, 2025 1005 AM/{NAME}": FOUR},
        "OrgDefinedId,Last Name,First Name,Tetris Points Grade,End-of-Line Indicator\n#007,Lee,Ann,,#",
        "OrgDefinedId,Last Name,First Name,Tetris Points Grade,Tetris lesson 5 Points Grade <Numeric MaxPoints:5>,"
        "End-of-Line Indicator\n#007,Lee,Ann,4,4,#",
    ),
    "a team, settled by the teacher, and a name that is a formula": (
        {f"Red/{NAME}": FOUR},
        "Name,Hand-in\nAnn,Red\n=1+2,Red",
        "Name,Tetris lesson 5 (out of 5),Tetris total (out of 5)\nAnn,4,4\n'=1+2,4,4",
    ),
}


@pytest.mark.parametrize(("files", "roster", "expected"), GRADEBOOKS.values(), ids=GRADEBOOKS)
def test_other_gradebooks(tmp_path, files, roster, expected):
    assert gradebook(tmp_path, files, roster) == expected.splitlines()


@pytest.mark.parametrize(
    ("had", "warning"),
    [
        (("", "-"), None),
        (("100.00", '"80,0"'), None),
        (("EX", "14.63"), '1 in "Quiz (9)". For example, 14.63 becomes 80 for Ng, Bo.'),
        (("0", "B+"), '2 in "Quiz (9)". For example, 0 becomes 100 for Lee, Ann.'),
    ],
)
def test_marks_that_are_replaced_by_different_ones_are_counted_in_the_box(tmp_path, had, warning):
    roster = 'Student,ID,Section,Quiz (9)\nPoints Possible,,,100\n"Lee, Ann",1,,{}\n"Ng, Bo",2,,{}\n"Fox, Cy",3,,5\n'
    write(tmp_path, {"in/Ann Lee/5.ipynb": FIVE, "in/Bo Ng/5.ipynb": FOUR, "list.csv": roster.format(*had).encode()})
    report = html.unescape(graded_in_memory(tmp_path / "in", tmp_path / "list.csv", "Quiz")["report.html"])
    box = re.search(r"(?s)Before you record the marks.*?</ul>", report)[0]
    assert re.findall("with different ones: (.*?)</b>", box) == ([warning] if warning else [])


@pytest.mark.parametrize("top", ["Tetris %", "Tetris（满分100）", "Tetris (100 marks)", "Tetris\nMax points,100"])
def test_a_class_lists_own_scale_is_kept(tmp_path, top):
    assert gradebook(tmp_path, {"Ann.ipynb": FOUR}, f"Name,{top}\nAnn,")[-1] == "Ann,80,4"


@pytest.mark.parametrize("title", ["Tetris (20)", "Tetris (20%)", "Tetris lesson 5 (3 May)"])
def test_a_scale_is_not_guessed(tmp_path, title):
    with pytest.raises(CannotGrade, match="does not say clearly"):
        gradebook(tmp_path, {"Ann.ipynb": FOUR}, f"Name,{title}\nAnn,")


@pytest.mark.parametrize("name", ["05.py.txt", f".{NAME}.icloud"])
def test_a_file_that_is_not_read_is_no_zero(tmp_path, name):
    files = {"Ann/04_collision.ipynb": notebook(*solutions(4).values()), f"Ann/{name}": b"x = 1", "Bo.ipynb": FIVE}
    write(tmp_path, {f"in/{path}": data for path, data in files.items()} | {"list.csv": b"Name\nAnn\nBo"})
    assert graded_in_memory(tmp_path / "in", tmp_path / "list.csv")["gradebook.csv"].split()[-2:] == ["Ann,,", "Bo,5,5"]
