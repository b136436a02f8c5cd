"""--roster: how it is read, who is matched, and what goes into gradebook.csv. No answer is run here."""

import cProfile
import csv
import html
import io
import itertools
import pstats
import re
import subprocess
from random import Random

import openpyxl
import pytest
from hand_ins import (
    GRADE,
    WRONG,
    download,
    grade,
    graded_in_memory,
    lesson_5,
    notebook,
    part,
    results_of,
    solutions,
    texts_of,
    write,
    zipped,
)

from tetris_edu._grading.jobs import CannotGrade
from tetris_edu._grading.points import Decisions
from tetris_edu._grading.roster import Roster
from tetris_edu._grading.students import Students
from tetris_edu._notebooks.entries import Upload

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


def roster_of(data):
    return Roster(upload("list", data.encode() if isinstance(data, str) else data))


def gradebook(tmp_path, files, roster, **options):
    write(tmp_path, {"in.zip": zipped(files), "list.csv": roster.encode()})
    return graded_in_memory(tmp_path / "in.zip", tmp_path / "list.csv", **options)["gradebook.csv"].splitlines()


def xlsx(*rows):
    book = openpyxl.Workbook()
    book.active.append(["Exported on Monday"])
    hidden = book.create_sheet()
    hidden.sheet_state = "hidden"
    for row in ["Name"], ["Last year's"]:
        hidden.append(row)
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    for cell in sheet["B"]:
        cell.number_format = "000"
    book.save(data := io.BytesIO())
    return data.getvalue()


def ods(*rows):
    empty = '<table:table-cell table:number-columns-repeated="16000"/>'
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    table = "".join(
        f'<table:table-row table:number-rows-repeated="{len(list(same))}">'
        f"{''.join(map(cell.format, row))}{empty}</table:table-row>"
        for row, same in itertools.groupby(rows)
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    content = f'<office:document-content {spaces}><office:body><office:spreadsheet><table:table table:name="7b">{table}'
    content += "</table:table></office:spreadsheet></office:body></office:document-content>"
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})


LIST = "Name,ID\nZoë Müller,007\nBo Ng,008\n"
SAVED = {
    "Excel's UTF-8": LIST.replace("\n", "\r\n").encode("utf-8-sig"),
    "Excel's Unicode text": LIST.replace(",", "\t").encode("utf-16"),
    "Excel in Germany": ("sep=;\n" + LIST.replace(",", ";")).encode("cp1252"),
    "an old Mac": LIST.replace("\n", "\r").encode("mac_roman"),
    "a title, gaps and a total": "Class 7b,,\n,,\n NAME , Id,\nZoe\u0308\xa0Müller, 007,\n\nBo Ng,008\nTotal,2,\n,,\n",
    "two columns for a name": "Last name,ID number,First name\nMüller,007,Zoë\nNg,008,Bo",
    "German titles": "Name;Vorname;Matrikelnummer\nMüller;Zoë;007\nNg;Bo;008",
    "traditional Chinese titles": "姓名,學號\nZoë Müller,007\nBo Ng,008",
    "a title for ids that we do not know": "Name;Nr.;Test 1, Teil 2\nZoë Müller;007;1,5\nBo Ng;008;2,5",
    "no titles": "007,Zoë Müller\n008,Bo Ng",
    "xlsx": xlsx(["Name", "ID"], ["Zoë Müller", 7], [], ["Bo Ng", "008"]),
    "ods": ods(["Name", "ID"], ["Zoë Müller", "007"], [], ["Bo Ng", "008"]),
}


@pytest.mark.parametrize("data", SAVED.values(), ids=SAVED)
def test_a_roster_is_read_however_it_was_saved(data):
    people = [(person.name, *person.ids) for person in roster_of(data).people if person.is_expected]
    assert people == [("Zoë Müller", "007"), ("Bo Ng", "008")]


def test_a_row_that_an_ods_file_repeats_is_there_each_time():
    assert [person.name for person in roster_of(ods(["Name"], ["Li Wei"], ["Li Wei"], ["Bo"])).people] == [
        "Li Wei"
    ] * 2 + ["Bo"]


@pytest.mark.parametrize("roster", ["Name,ID\nAnn,101\nSum,102", "Name\nSum\nAnn\nBo\nCy", "Name\nAnn\nSum"])
def test_a_student_may_be_called_sum(roster):
    assert matched({"Sum.ipynb": FIVE}, roster) == (["Sum"], {})


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("王小明", "gbk"), ("陳大文", "big5"), ("João Núñez", "cp1252"), ("Иван", "cp1251"), ("Jiří", "cp1250")],
)
def test_an_old_encoding(name, encoding):
    assert roster_of(f"Name\n{name}\n".encode(encoding)).people[0].name == name


@pytest.mark.parametrize(
    ("roster", "column", "words"),
    [
        (b"", None, "is empty"),
        (b"Name,ID\n", None, "has no students"),
        (b"a,b,c\nd,e,f\n", None, 'no column that is called "Name"'),
        (b'Name,ID\n"Ann,1\nBo,2\nCy,3\n', None, "quotation mark"),
        (b"Name,ID\nAnn,2.02401E+11\n", None, "has rounded"),
        (b"\xd0\xcf\x11\xe0", None, "has a password"),
        (xlsx(["Name"])[:99], None, "is damaged"),
        (
            "学号,姓名,学号,姓名\n1,张三,21,李四".encode(),
            None,
            'two columns, "姓名" \\(column 2\\) and "姓名" \\(column 4',
        ),
        (b"Name,Mark,Name 2,Mark 2\nAnn,,Bo,", None, "names in two columns"),
        (b"1,Ann,21,Bo\n2,Cy,22,Di", None, 'no column that is called "Name"'),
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
王明,0418,
Иван Петров,0419,
"""


def matched(files, roster=CLASS):
    """The names of those who got a hand-in, and for each other hand-in, whose it may be."""
    found = Students(upload("in.zip", zipped(files)), roster_of(roster))
    sure = [student.name for student in found.students if student.hand_ins and student.person]
    asked = [question for question in found.questions if not question.answer]
    return sure, {question.hand_ins[0].called: [person.name for person in question.maybe] for question in asked}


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
        ("作业.zip", "王明", "王明"),
        ("Hausaufgabe.zip", "Ann Lee 7b", "Lee, Ann"),
        ("Ann Lee.zip", "Ann", "Lee, Ann"),
        ("Ann Lee - loops.zip", "", "Lee, Ann"),
        ("loops - Ann Lee.zip", "", "Lee, Ann"),
        ("ann_lee_loops_final.zip", "", "Lee, Ann"),
        ("AnnLeeHomework.zip", "", "Lee, Ann"),
        ("Ann Lee Lektion 4.zip", "", "Lee, Ann"),
        ("Домашнее задание - Петров Иван.zip", "", "Иван Петров"),
        ("王明_第4课.zip", "", "王明"),
        ("王明第4课.zip", "", "王明"),
        ("高一3班王明作业.zip", "", "王明"),
        ("王明的俄罗斯方块.zip", "", "王明"),
        ("俄罗斯方块王小明最终版.zip", "", "王小明"),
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
        ("王晓明.zip", "", ["王小明", "王明"]),
        ("王明华_第4课.zip", "", ["王明"]),
        ("欧王小明.zip", "", ["王小明"]),
        ("Mary Ann Lee.zip", "", ["Lee, Ann"]),
        ("Ann Lee-Smith 04_collision.zip", "", ["Lee, Ann"]),
        ("Joann Lee.zip", "", ["Lee, Ann"]),
        ("Ann Lee and Bo Ng.zip", "", ["Lee, Ann", "Bo Ng"]),
        ("Ann Lee.zip", "Annie", ["Lee, Ann"]),
        ("Bo.zip", "Ann Lee", ["Lee, Ann"]),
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


def test_a_students_files_are_joined_whatever_words_are_round_their_name():
    files = [
        "王明_第4课",
        "王明_第5课",
        "Ann Lee - 01_region",
        "Ann Lee - loops",
        "Ann Lee Schleifen",
        "Bo Ng Schleifen",
    ]
    assert matched({f"{name}.ipynb": FIVE for name in files}) == (["Bo Ng", "Lee, Ann", "王明"], {})


def test_two_names_with_one_id_are_two_students():
    files = {f"{name}.zip": download(name, {NAME: FIVE}, id="a") for name in ("Li Wei", "Li Li")}
    assert matched(files, "Name\nLi Wei\nLi Li") == (["Li Li", "Li Wei"], {})
    assert matched(files, "Name\nLi Wei") == (["Li Wei"], {"Li Li": ["Li Wei"]})


def test_the_list_finds_a_class_and_folders_that_are_named_by_number():
    files = {f"七年级/1/{NAME}": FIVE, f"七年级/2/{NAME}": FIVE, f"张三/{NAME}": FIVE}
    assert matched(files, "學號,姓名\n1,李四\n2,王五\n3,张三") == (["张三", "李四", "王五"], {})


def test_namesakes_have_no_page_until_the_teacher_has_answered(tmp_path):
    files = {
        f"in/Li Wei{n}.zip": download("Li Wei", {NAME: book}, id=n or "x") for n, book in (("", FIVE), (" (1)", FOUR))
    }
    write(tmp_path, files | {"in/05.ipynb": FIVE, "list.csv": b"Name,ID\nLi Wei,101\nLi Wei,102\nBo,103"})
    results = results_of(tmp_path / "in", tmp_path / "list.csv")
    assert [name for name in results.files() if "feedback/" in name] == ["feedback/05.html", "feedback/Bo.html"]
    assert [question.why for question in results.found.questions][1:] == [
        "The roster has several students of this name."
    ] * 2
    people = reversed(results.roster.people)
    whose = {question.hand_ins[0].key: [next(people).key] for question in results.found.questions}
    made = graded_in_memory(tmp_path / "in", tmp_path / "list.csv", decisions=Decisions(whose=whose))
    assert made["gradebook.csv"].split("\r\n")[1:4] == ["Li Wei,101,5,5", "Li Wei,102,4,4", "Bo,103,5,5"]
    assert "feedback/Li Wei _101_.html" in made


def test_a_namesake_from_another_canvas_class_is_not_matched():
    assert matched({f"ngbo_99_70_{NAME}": FIVE}, CANVAS) == ([], {"ngbo": ["Ng, Bo"]})


def test_a_moodle_group_is_not_the_student_who_has_its_number():
    worksheet = "Identifier,Full name,Grade\nParticipant 3,Ann Lee,"
    assert matched({f"Red_3_assignsubmission_file/{NAME}": FIVE}, worksheet) == ([], {"Red": []})


def test_canvas_gets_who_each_student_is_and_our_columns_with_their_points(tmp_path):
    write(tmp_path, {"in.zip": zipped(ON_CANVAS | {f"who_99_72_{NAME}": FIVE}), "list.csv": CANVAS.encode()})
    marks = grade(tmp_path / "in.zip", tmp_path / "out", "--lessons", "4-5", "--roster", str(tmp_path / "list.csv"))
    totals = {"Lee, Ann (12)": "5", "Lee, Ann (13)": "4", "Ng, Bo": "", "who": "5"}
    assert {name: row["total"] for name, row in marks.items()} == totals
    assert (tmp_path / "out/gradebook.csv").read_text(encoding="utf-8-sig").splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Tetris lesson 5,Tetris total",
        "    Points Possible,,,,,5,9",
        '"Lee, Ann",12,007,al,7b,5,5',
        '"Lee, Ann",13,008,al2,7b,4,4',
        '"Ng, Bo",14,009,bn,7b,,',
    ]
    report = (tmp_path / "out/report.html").read_text(encoding="utf-8")
    assert ">Ng, Bo<" in part(report, "Handed in nothing") and "<b>who</b>" in part(report, "Whose is this?")
    assert re.findall(r'class="subtotal">(\d)', report) == ["5", "4", "5"] and ">of 5<" in report
    assert "The roster has 3 students" in report and "lessons that nobody answered: 4." in report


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
    assert f"<b>{unanswered}" in graded_in_memory(tmp_path / "in", lessons=[5, 8])["report.html"]


@pytest.mark.parametrize(
    ("files", "sure", "asked"),
    [
        (["Ann Lee", "late/Bo Ng", "late/Cy"], ["Bo Ng", "Lee, Ann"], ["Cy"]),
        (["Ann Lee", "late/Bo Ng", "late/05_save_and_clear"], ["Bo Ng", "Lee, Ann"], ["05_save_and_clear"]),
        (["1班/王明", "1班/李思", "2班/王小明"], ["王小明", "王明"], ["李思"]),
        (["3班/王明", "第5课"], ["王明"], ["第5课"]),
        (["Bo Ng", "Ann/Ann Lee", "Ann/05_save_and_clear"], ["Bo Ng", "Lee, Ann"], []),
    ],
)
def test_a_listed_name_on_one_file_does_not_claim_the_files_beside_it(files, sure, asked):
    found, questions = matched({f"{name}.ipynb": FIVE for name in files})
    assert (found, list(questions)) == (sure, asked)


@pytest.mark.parametrize(
    ("roster", "file"),
    [
        ("Name\nأحمد علي", "محمد أحمد علي"),
        ("Name\nराम कुमार", "राम कुमार शर्मा"),
        ("Name\nNguyễn Thị Thúy", "Nguyễn Thị Thùy"),
        ("Name\nNguyễn Văn Hùng", "loops - Nguyễn Văn Hưng"),
        ("Name\nAnn Lee\nLeeann Fox", "Leeann"),
        ("ID,Name\n2024,Ann Lee\n2025,Bo Ng", "Tetris 2025"),
    ],
)
def test_a_name_that_may_be_anothers_is_a_question(roster, file):
    sure, asked = matched({f"{file}.ipynb": FIVE}, roster)
    assert not sure and len(asked) == 1


def test_moodles_anonymous_marking_and_a_teachers_name_above_the_titles():
    worksheet = "Identifier,Grade\nParticipant 11,\nParticipant 12,"
    files = {f"{name}_assignsubmission_file/{NAME}": FIVE for name in ("Participant_11", "Red_12")}
    assert matched(files, worksheet) == (["Participant 11"], {"Red": []})
    assert matched({"Bo Ng.ipynb": FIVE}, "Name:,Mr X\nNo,Name\n1,Bo Ng") == (["Bo Ng"], {})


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


def test_a_zip_of_namesakes_is_opened_beside_a_late_hand_in():
    namesakes = zipped({f"Li Wei ({n}).zip": download("Li Wei", {NAME: FIVE}, id=n) for n in "12"})
    sure, asked = matched({"class.zip": namesakes, "Bo Ng.ipynb": FIVE})
    assert (sure, list(asked)) == (["Bo Ng"], ["Li Wei (1)", "Li Wei (2)"])
    found = (
        Students(upload("class.zip", data), roster_of(CLASS))
        for data in (namesakes, zipped({"c.zip": namesakes, "Bo Ng.ipynb": FIVE}))
    )
    before, after = ([question.hand_ins[0].key for question in each.questions] for each in found)
    assert before == after  # so the teacher's answers still hold
