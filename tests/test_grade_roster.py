"""--roster: how it is read, who is matched, and what goes into gradebook.csv. No answer is run here."""

import cProfile
import csv
import html
import io
import pstats
import re
import subprocess
from random import Random

import openpyxl
import pytest
from hand_ins import GRADE, WRONG, download, grade, graded_in_memory, lesson_5, part, write, zipped

from tetris_edu._grading.matching import Matching
from tetris_edu._grading.records import CannotGrade
from tetris_edu._grading.roster import Roster
from tetris_edu._grading.spreadsheet import read_workbook
from tetris_edu._grading.students import find_students
from tetris_edu._work.entries import Upload

NAME, FIVE, FOUR = "05_save_and_clear.ipynb", lesson_5(), lesson_5(WRONG)
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Essay (55),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Lee, Ann",12,007,al,7b,8.50,85.00
"Lee, Ann",13,008,al2,7b,EX,
"Ng, Bo",14,009,bn,7b,-1.00,
"""
ON_CANVAS = {f"leeann_12_70_{NAME}": FIVE, f"leeann_LATE_13_71_{NAME}": FOUR}


def upload(name, data):
    return Upload(name=name, size=len(data), data=data)


def roster_of(data, known=()):
    return Roster(read_workbook(upload("list", data.encode() if isinstance(data, str) else data), known))


def gradebook(tmp_path, files, roster, **options):
    write(tmp_path, {"in.zip": zipped(files), "list.csv": roster.encode()})
    return graded_in_memory(tmp_path / "in.zip", tmp_path / "list.csv", **options)["gradebook.csv"].splitlines()


def xlsx(*rows):
    book = openpyxl.Workbook()
    book.active.append(["Exported on Monday"])
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    for cell in sheet["B"]:
        cell.number_format = "000"
    book.save(data := io.BytesIO())
    return data.getvalue()


def ods(*rows):
    space = "urn:oasis:names:tc:opendocument:xmlns"
    empty = '<t:table-cell t:number-columns-repeated="16000"/>'
    cells = ["".join(f"<t:table-cell><x:p>{cell}</x:p></t:table-cell>" for cell in row) + empty for row in rows]
    table = "".join(f"<t:table-row>{row}</t:table-row>" for row in cells)
    return zipped({"content.xml": f'<t:table xmlns:t="{space}:table:1.0" xmlns:x="{space}:text:1.0">{table}</t:table>'})


LIST = "Name,ID\nZoë Müller,007\nBo Ng,008\n"
SAVED = {
    "Excel's UTF-8": LIST.replace("\n", "\r\n").encode("utf-8-sig"),
    "Excel's Unicode text": LIST.replace(",", "\t").encode("utf-16"),
    "Excel in Germany": ("sep=;\n" + LIST.replace(",", ";")).encode("cp1252"),
    "an old Mac": LIST.replace("\n", "\r").encode("mac_roman"),
    "a title, gaps and a total": "Class 7b,,\n,,\n NAME , Id,\nZoe\u0308\xa0Müller, 007,\n\nBo Ng,008\nTotal,2,\n,,\n",
    "two columns for a name": "Last name,ID number,First name\nMüller,007,Zoë\nNg,008,Bo",
    "German titles": "Name;Vorname;Matrikelnummer\nMüller;Zoë;007\nNg;Bo;008",
    "no titles": "007,Zoë Müller\n008,Bo Ng",
    "xlsx": xlsx(["Name", "ID"], ["Zoë Müller", 7], [], ["Bo Ng", "008"]),
    "ods": ods(["Name", "ID"], ["Zoë Müller", "007"], [], ["Bo Ng", "008"]),
}


@pytest.mark.parametrize("data", SAVED.values(), ids=SAVED)
def test_a_roster_is_read_however_it_was_saved(data):
    people = roster_of(data, ["Zoë"]).people
    assert [(person.name, person.ids) for person in people] == [("Zoë Müller", ["007"]), ("Bo Ng", ["008"])]


@pytest.mark.parametrize(
    ("name", "encoding", "known"),
    [("王小明", "gbk", []), ("João Núñez", "cp1252", []), ("Иван", "cp1251", ["иван"]), ("Jiří", "cp1250", ["Jiří"])],
)
def test_an_old_encoding_is_told_from_the_hand_ins_and_named(name, encoding, known):
    roster = roster_of(f"Name\n{name}\n".encode(encoding), known)
    assert roster.people[0].name == name and "is not in UTF-8" in roster.remarks[0]


@pytest.mark.parametrize(
    ("roster", "column", "words"),
    [
        (b"", None, "is empty"),
        (b"Name,ID\n", None, "has no students"),
        (b"a,b,c\nd,e,f\n", None, 'no column that is called "Name"'),
        (b'Name,ID\n"Ann,1\nBo,2\nCy,3\n', None, "quotation mark"),
        (b"Name,ID\nAnn,2.02401E+11\n", None, "has rounded"),
        (b"\xd0\xcf\x11\xe0", None, "old Excel file"),
        (xlsx(["Name"])[:99], None, "is damaged"),
        (b"<html>", None, "is not a table"),
        (b"Name\n" + b"Ann\n" * 10_000, None, "more than 10,000 rows"),
        (b"Name,Hand-in\nAnn,Anne\n", None, 'the hand-in "Anne"'),
        (b"Identifier,Full name,Grade,Scale\nParticipant 1,Ann,,Good\n", None, "on a scale"),
        (CANVAS.encode(), "Esay", '"Essay \\(55\\)"'),
        (CANVAS.encode(), "ID", "cannot take marks"),
        (CANVAS.encode(), "Current Score", "cannot take marks"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_roster_is_refused_with_its_cause(tmp_path, roster, column, words):
    write(tmp_path, {"in/Ann.ipynb": FIVE, "list.csv": roster})
    with pytest.raises(CannotGrade, match=f"the roster list.csv .*{words}"):
        graded_in_memory(tmp_path / "in", tmp_path / "list.csv", column)


CLASS = """\
Name,Student ID,Email
"Lee, Ann",0412,alee@school.example
Zoë Müller,0413,
Li Wei,0414,
Li Wei,0415,
王小明,0416,
Bo Ng,0417,
"""


def matched(files, roster=CLASS):
    """The names of those who got a hand-in, and for each other hand-in, whose it may be."""
    matching = Matching(roster_of(roster), find_students(upload("in.zip", zipped(files))).students)
    sure = [student.name for student in matching.students if student.entries and student.roster_row is not None]
    return sure, {one.student.name: [person.name for person in one.maybe] for one in matching.unmatched}


@pytest.mark.parametrize(
    ("file", "typed", "student"),
    [
        ("ann lee.zip", "", "Lee, Ann"),
        ("7b_Ann_Lee_homework2.zip", "", "Lee, Ann"),
        ("leeann_9_70_x.zip", "", "Lee, Ann"),
        ("Ann.zip", "Ann Lee", "Lee, Ann"),
        ("412.zip", "", "Lee, Ann"),
        ("T_alee_attempt_2025-03-01-10-00-00_x.zip", "", "Lee, Ann"),
        ("Zoe Muller.zip", "", "Zoë Müller"),
        ("0415_Li Wei.zip", "", "Li Wei (0415)"),
        ("0416王小明.zip", "", "王小明"),
        ("小明 王_3_assignsubmission_file_x.zip", "", "王小明"),
    ],
)
def test_a_sure_match(file, typed, student):
    assert matched({file: download(typed, {NAME: FIVE})}) == ([student], {})


@pytest.mark.parametrize(
    ("file", "typed", "maybe"),
    [
        ("Ann.zip", "", ["Lee, Ann"]),
        ("Zoe Mueller.zip", "", ["Zoë Müller"]),
        ("Li Wei.zip", "", ["Li Wei", "Li Wei"]),
        ("王晓明.zip", "", ["王小明"]),
        ("Bo Ng.zip", "Ann Lee", ["Bo Ng", "Lee, Ann"]),
        ("0412_Bo Ng.zip", "", ["Bo Ng", "Lee, Ann"]),
        ("smithjo_412_70_x.zip", "", []),  # Canvas's own number is no student number
        ("Nobody.zip", "", []),
    ],
)
def test_a_doubtful_match_is_shown_and_not_made(file, typed, maybe):
    sure, doubtful = matched({file: download(typed, {NAME: FIVE})})
    assert not sure and list(doubtful.values()) == [maybe]


def test_two_hand_ins_for_one_student_wait_until_the_teacher_settles_them():
    files = {"Bo Ng.zip": download("Bo Ng", {NAME: FIVE}, id="a"), "Bo Ng (1).zip": download("Bo Ng", {}, id="b")}
    assert matched(files) == ([], {"Bo Ng (a)": ["Bo Ng"], "Bo Ng (b)": ["Bo Ng"]})
    assert matched(files, "Name,Hand-in\nBo Ng,Bo Ng (a); Bo Ng (1).zip") == (["Bo Ng"], {})


def test_a_namesake_from_another_canvas_class_is_not_matched():
    assert matched({f"ngbo_99_70_{NAME}": FIVE}, CANVAS) == ([], {"ngbo": ["Ng, Bo"]})


def test_a_moodle_group_is_not_the_student_who_has_its_number():
    worksheet = "Identifier,Full name,Grade\nParticipant 3,Ann Lee,"
    assert matched({f"Red_3_assignsubmission_file/{NAME}": FIVE}, worksheet) == ([], {"Red": []})


def test_canvas_gets_its_export_back_with_new_columns_and_their_points(tmp_path):
    write(tmp_path, {"in.zip": zipped(ON_CANVAS | {f"who_99_72_{NAME}": FIVE}), "list.csv": CANVAS.encode()})
    marks = grade(tmp_path / "in.zip", tmp_path / "out", "--lessons", "4-5", "--roster", str(tmp_path / "list.csv"))
    totals = {"Lee, Ann (12)": "5", "Lee, Ann (13)": "4", "Ng, Bo": "", "who": "5"}
    assert {name: row["total"] for name, row in marks.items()} == totals
    added = [",Tetris lesson 5,Tetris total", ",,", ",5,9", ",5,5", ",4,4", ",,"]
    lines = (tmp_path / "out/gradebook.csv").read_text(encoding="utf-8-sig").splitlines()
    assert lines == [line + more for line, more in zip(CANVAS.splitlines(), added, strict=True)]
    report = (tmp_path / "out/report.html").read_text(encoding="utf-8")
    assert ">Ng, Bo<" in part(report, "Handed in nothing") and "<b>who</b>" in part(report, "matched nobody")
    assert re.findall(r'class="subtotal">(\d)', report) == ["5", "4", "5"] and ">of 5<" in report
    assert "The roster has 3 students" in report and "lessons that nobody answered: 4." in report


def test_an_existing_column_is_filled_to_its_own_scale_and_an_excuse_stays(tmp_path):
    rows = list(csv.reader(gradebook(tmp_path, ON_CANVAS, CANVAS, column="essay")))
    assert [row[5] for row in rows] == ["Essay (55)", "Manual Posting", "10.00", "10", "EX", "-1.00"]
    assert rows[0][6:] == ["Current Score", "Tetris lesson 5"]


def test_a_second_run_fills_the_columns_of_the_first(tmp_path):
    for roster in (CANVAS, "Name\nAnn Lee\n"):
        first = gradebook(tmp_path, {f"leeann_12_70_{NAME}": FOUR}, roster)
        exported = "\n".join(first).replace("Tetris total\n", "Tetris total (56)\n")
        again = gradebook(tmp_path, {f"leeann_12_70_{NAME}": FIVE}, exported)
        assert again[1:] == [line.replace(",4,4", ",5,5") for line in first[1:]]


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
    "Moodle's gradebook": (
        {f"Ann Lee_31_assignsubmission_file/{NAME}": FOUR},
        "First name,Last name,ID number,Assignment: Tetris (Real)\nAnn,Lee,007,-\nBo,Ng,31,-",
        "First name,Last name,ID number,Assignment: Tetris (Real),Tetris lesson 5 (out of 5)\n"
        "Ann,Lee,007,4,4\nBo,Ng,31,-,",
    ),
    "Blackboard": (
        {f"T_al_attempt_2025-03-01-10-00-00_{NAME}": FOUR},
        "Last Name,First Name,Username,Tetris [Total Pts: 100 Score] |77\nLee,Ann,al,",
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


def test_the_work_of_matching_grows_in_line_with_the_class():
    def calls(count):
        rng = Random(0)
        names = [f"{''.join(rng.choices('abcdefgh', k=8))} Wang" for _ in range(count)]
        files = {f"{name}{'x' * (at % 2)}.zip": download(name[:8], {}) for at, name in enumerate(names)}
        with cProfile.Profile() as profile:
            sure, doubtful = matched(files, "\n".join(["Name", *names]))
        assert len(sure) == len(doubtful) == count / 2
        return pstats.Stats(profile).total_calls

    assert calls(300) < 11 * calls(30)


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


def test_the_command_warns_of_replaced_marks_and_of_lessons_that_nobody_answered(tmp_path):
    write(tmp_path, {"in/Ann Lee/5.ipynb": FIVE, "list.csv": b"Name,Tetris\nAnn Lee,1\n"})
    command = [*GRADE, "in", "--out", "out", "--lessons", "5,8", "--roster", "list.csv"]
    unanswered, replaced = re.findall("Warning: (.*)", subprocess.check_output(command, cwd=tmp_path, text=True))
    assert "nobody answered: 8." in unanswered and '1 in "Tetris"' in replaced
    assert f"<li><b>{unanswered}" in graded_in_memory(tmp_path / "in", lessons=[5, 8])["report.html"]
