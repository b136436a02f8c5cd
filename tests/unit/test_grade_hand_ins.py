"""Whose files are whose, which attempt comes first, and which files are refused. No answer is run here."""

import os
import struct
import sys
import zipfile
import zlib
from pathlib import Path

import pytest
from hand_ins import RIGHT, WRONG, contents, download, lesson_5, notebook, results_of, write, zipped

from tetris_edu._exercises import EXERCISES
from tetris_edu._grading.names import in_order
from tetris_edu._grading.students import Students
from tetris_edu._grading.work import HandedIn
from tetris_edu._notebooks import collection, entries
from tetris_edu._pyodide.archives import read_folder

BOOK, NAME = lesson_5(), "05_save_and_clear.ipynb"
OWN, ROOT = {NAME: BOOK}, Path(__file__).parents[2]
ATTEMPT, TEAMS = "attempt_2025-03-01-10-00-00", "Student Work/Submitted files"


def read(place):
    """Each student's notebooks for score_for, best first, and every problem."""
    students, found = Students(entries.on_disk(place)), {}
    problems = students.strays
    for student in students.students:
        theirs = HandedIn(student)
        assert student.name not in found
        found[student.name] = theirs.job([EXERCISES["score_for"]]).candidates.get("score_for", [])
        problems += theirs.problems
    return found, {problem.path: problem.told() for problem in problems}


LAYOUTS = {
    "folders": ({f"Ann/{NAME}": BOOK, f"李雷/my-tetris/{NAME}": BOOK}, ["Ann", "李雷"]),
    "zips": ({"Ann.zip": zipped(OWN), "Bo (1).zip": download("Bo", OWN), "Cy.ZIP": zipped(OWN)}, ["Ann", "Bo", "Cy"]),
    "loose notebooks": ({"Ann.ipynb": BOOK, f"Bo_{NAME}": BOOK, "Bo_04_collision.ipynb": notebook()}, ["Ann", "Bo"]),
    "a zip for each lesson": ({f"{name} - Lesson {n}.zip": zipped(OWN) for name in "AB" for n in "45"}, ["A", "B"]),
    "renamed": ({"Ann/homework.ipynb": BOOK, f"Bo/{NAME}.txt": BOOK, "Cy/x.json": BOOK}, ["Ann", "Bo", "Cy"]),
    "a folder round the class": ({f"7b/week 1/Ann/{NAME}": BOOK, "7b/week 1/Bo.zip": zipped(OWN)}, ["Ann", "Bo"]),
    "a zip round the class": ({"7b.zip": zipped({f"Ann/{NAME}": BOOK, f"Bo/{NAME}": BOOK})}, ["Ann", "Bo"]),
    "a class of one": ({f"Ann/{NAME}": BOOK}, ["Ann"]),
    "a class of one, in a subfolder": ({f"Ann/my-tetris/{NAME}": BOOK}, ["Ann"]),
    "a class of one, with extras": (
        {f"Ann/{NAME}": BOOK, "Ann/old/notes.txt": b"", "Ann/pics.zip": zipped({})},
        ["Ann"],
    ),
    "one student's own folder": (OWN | {"Untitled.ipynb": notebook()}, ["class"]),
    "one student's own folder, with their zip": (OWN | {"Ann.zip": download("Ann", OWN)}, ["class"]),
    "numbered pictures": (
        {f"Ann/{NAME}": BOOK, "Ann/IMG_1_2_3.png": b"", "Ann/IMG_4_5_6.png": b"", "Bo.ipynb": BOOK},
        ["Ann", "Bo"],
    ),
    "Canvas": (
        {
            "leeann_1234_5678_05_save_and_clear-1.ipynb": BOOK,
            "leeann_1234_5679_04_collision.ipynb": notebook(),
            "ngbo_LATE_77_5680_Bo Ng.zip": download("Bo Ng", OWN),
            "ngbo_78_5681_2025_3_1.ipynb": BOOK,
            f"anon_a1B2c_5682_{NAME}": BOOK,
        },
        ["anon_a1B2c", "leeann", "ngbo (77)", "ngbo (78)"],
    ),
    "Canvas, two weeks": (
        {f"week{n}.zip": zipped({f"ann_1_{n}1_{NAME}": BOOK, f"bo_2_{n}2_{NAME}": BOOK}) for n in (1, 2)},
        ["ann", "bo"],
    ),
    "Moodle": (
        {
            f"Ann Lee_12_assignsubmission_file/{NAME}": BOOK,
            "Ann Lee_12_assignsubmission_onlinetext/onlinetext.txt": b"",
            "Bo Ng_13_assignsubmission_file_/x.zip": download("x", OWN),
            f"Bo Ng_14_assignsubmission_file_{NAME}": BOOK,
        },
        ["Ann Lee", "Bo Ng (13)", "Bo Ng (14)"],
    ),
    "dates in a student's file names": ({"Ann/work_2025_10_12.ipynb": BOOK, f"Bo/{NAME}": BOOK}, ["Ann", "Bo"]),
    "dates in students' folder names": ({f"Ann_2025_1_a/{NAME}": BOOK, f"Bo/{NAME}": BOOK}, ["Ann_2025_1_a", "Bo"]),
    "two names, one file name": (
        {"A_B.zip": download("A/B", OWN), "A_B (1).zip": download("A:B", OWN)},
        ["A/B", "A:B"],
    ),
    "one file name for all": (
        {"work.zip": download("Ann", OWN), "work (1).zip": download("Bo", OWN)},
        ["Ann", "Bo"],
    ),
    "numbers that only look like Canvas's": (
        {"class_7_1_A.zip": zipped(OWN), "class_7_2_B.zip": zipped(OWN), "class_8_1_C.ipynb": BOOK},
        ["class_7_1_A", "class_7_2_B", "class_8_1_C"],
    ),
    "seats that only look like Canvas's": (
        {f"class_7_{n}_{NAME}": BOOK for n in "12"},
        ["class_7_1", "class_7_2"],
    ),
    "dates that only look like Canvas's": (
        {"ann_2025_10_12.ipynb": BOOK, "bo_2025_10_12.ipynb": BOOK},
        ["ann_2025_10_12", "bo_2025_10_12"],
    ),
    "Canvas's quiz uploads": (
        {
            f"lee_ann1234_question_9_70_{NAME}": BOOK,
            f"lee_ann1234_question_10_71_{NAME}": BOOK,
            "ng-li_bo77_question_9_72_Bo.zip": download("Bo", OWN),
            f"78_question_9_73_{NAME}": BOOK,
        },
        ["78", "lee_ann", "ng-li_bo"],
    ),
    "Blackboard": (
        {f"Lesson_5_2024000{n}_{ATTEMPT}_{name}.zip": zipped(OWN) for n, name in enumerate("AB", 1)},
        ["20240001", "20240002"],
    ),
    "Blackboard, with its notes and with _ in user names": (
        {
            f"Lesson_5_ann_lee_{ATTEMPT}.txt": b"Name: Ann Lee (ann_lee)\r\nAssignment: Lesson_5\r\n",
            f"Lesson_5_ann_lee_{ATTEMPT}_{NAME}": BOOK,
            f"Lesson_5_ann_lee_{ATTEMPT.replace('03', '04')}_{NAME}": BOOK,
            f"Lesson_5_bo_lee_{ATTEMPT}_{NAME}": BOOK,
            f"Lesson_5_cy_lee_{ATTEMPT}_{NAME}": BOOK,
        },
        ["Ann Lee", "bo_lee", "cy_lee"],
    ),
    "Brightspace": (
        {
            f"101-55 - Ann Lee - Mar 1, 2025 1005 AM/{NAME}": BOOK,
            f"101-55 - Ann Lee - Mar 2, 2025 905 PM/{NAME}": BOOK,
            f"102-55 - Mary-Jo Ng- Mar 1, 2025 1005 AM - {NAME}": BOOK,
            "103-55 - Ann Lee - 1 March, 2025 1005 AM - a - b.zip": zipped(OWN),
            "index.html": b"",
        },
        ["Ann Lee (101)", "Ann Lee (103)", "Mary-Jo Ng"],
    ),
    "Teams": (
        {f"{TEAMS}/{name}/{task}/Version {n}/{NAME}": BOOK for name in ("Ann", "Bo") for task in "XY" for n in "12"},
        ["Ann", "Bo"],
    ),
    "Teams, one student": ({f"{TEAMS}/Ann/Pong/Version {n}/{NAME}": BOOK for n in "12"}, ["Ann"]),
    "Teams, one student's folder": ({f"Ann/{task}/Version 1/{NAME}": BOOK for task in "XY"}, ["Ann"]),
    "Teams, two classes": (
        {f"7{n} - {TEAMS}/{name}/Pong/Version 1/{NAME}": BOOK for n, name in zip("ab", ["Ann", "Bo"], strict=True)},
        ["Ann", "Bo"],
    ),
    "Google Classroom": (
        {
            "Task/05_save_and_clear - Ann Lee.ipynb": BOOK,
            "Task/04_collision - Ann Lee.ipynb": notebook(),
            "Task/Copy of mine - Bo Ng.ipynb": BOOK,
            "Task/Cy - Cy Ho.zip": download("Cy", OWN),
            "Task/Di Wu - 05_save_and_clear.ipynb": BOOK,
        },
        ["Ann Lee", "Bo Ng", "Cy Ho", "Di Wu"],
    ),
    "a class after each name": ({"Ann - 7b.ipynb": BOOK, "Bo - 7b.ipynb": BOOK}, ["Ann - 7b", "Bo - 7b"]),
    "Moodle's groups": (
        {f"Red team_3_assignsubmission_file/{NAME}": BOOK, f"Default group_assignsubmission_file/{NAME}": BOOK},
        ["Default group", "Red team"],
    ),
    "Moodle's default group, with several students": (
        {f"Default group_assignsubmission_file/{name}.zip": download(name, OWN) for name in ("Ann", "Bo")},
        ["Ann", "Bo"],
    ),
    "nbgrader, one student": ({f"submitted/ann/ps1/{NAME}": BOOK, "submitted/ann/ps1/timestamp.txt": b""}, ["ann"]),
    "a folder round loose notebooks": ({"7b/a.ipynb": BOOK, "7b/b.ipynb": BOOK}, ["a", "b"]),
    "a folder for each week": ({f"week {n}/{name}/{NAME}": BOOK for n in "12" for name in "AB"}, ["A", "B"]),
    "a folder for each task": ({f"{name}/{task}/{NAME}": BOOK for task in "XY" for name in "AB"}, ["A", "B"]),
    "a folder for each class": (
        {f"{path}/{NAME}": BOOK for path in ("7a/Ann", "7a/Bo", "7a/Di", "7b/Ann", "7b/Cy", "7b/Ed")},
        ["Ann (7a)", "Ann (7b)", "Bo", "Cy", "Di", "Ed"],
    ),
    "a folder of downloads for each class": (
        {f"7{path}.zip": download(path[2:], OWN) for path in ("a/Ann", "a/Bo", "b/Cy", "b/Di")},
        ["Ann", "Bo", "Cy", "Di"],
    ),
    "copies": (
        {f"{name}.zip": zipped(OWN) for name in ("A-2", "A 2", "A - Copy", "a", "A - 副本 (2)", "A(3)")},
        ["A"],
    ),
    "numbered students": (
        {f"{name}.zip": zipped(OWN) for name in ("seat 1", "seat 2", "work", "work (1)")},
        ["seat 1", "seat 2", "work", "work (1)"],
    ),
    "namesakes": (
        {"Li.zip": download("Li", OWN, id="aaaaaaaa"), "Li (1).zip": download("Li", OWN, id="bbbbbbbb")},
        ["Li (aaaaaa)", "Li (bbbbbb)"],
    ),
    "namesakes whom the teacher has joined": (
        {f"Li/{id}.zip": download("Li", OWN, id=id) for id in "ab"} | {"Bo.zip": zipped(OWN)},
        ["Bo", "Li"],
    ),
    "one id under two students' names": (
        {f"{name}.zip": download("Ann", OWN, id="a") for name in ("Ann", "Bo", "homework 2")},
        ["Ann", "Bo"],
    ),
    "two names with one id, as release 970004f made them": (
        {f"{name}.zip": download(name, OWN, id="a") for name in ("Li Wei", "Li Li", "Li")},
        ["Li", "Li Li", "Li Wei"],
    ),
    "a task after the name": (
        {
            "Ann Lee - 01_region.ipynb": BOOK,
            "Ann Lee - loops.ipynb": BOOK,
            "王明_第4课.ipynb": BOOK,
            "王明_第5课.ipynb": BOOK,
        },
        ["Ann Lee", "王明"],
    ),
    "a class's zip, and a late hand-in": (
        {"7b.zip": zipped({f"Ann/{NAME}": BOOK, f"Bo/{NAME}": BOOK}), "Cy.zip": download("Cy", OWN)},
        ["Ann", "Bo", "Cy"],
    ),
    "accents as macOS spells them": ({f"Zoe/{NAME}": BOOK, f"E\u0301mile/{NAME}": BOOK}, ["Émile", "Zoe"]),
}


@pytest.mark.parametrize("as_zip", [False, True], ids=["folder", "zip"])
@pytest.mark.parametrize(("files", "names"), LAYOUTS.values(), ids=LAYOUTS)
def test_every_layout_gives_one_row_for_each_student(tmp_path, files, names, as_zip):
    place = write(tmp_path, {"class.zip": zipped(files)}) / "class.zip" if as_zip else write(tmp_path / "class", files)
    found, problems = read(place)
    assert list(found) == names
    assert all(found.values()) and not problems


DOUBTS = {
    "a classmate's zip": ({"Bo Lee.zip": download("Ann Lee", OWN)}, "Bo Lee", "made under the name Ann Lee"),
    "a classmate's zip on Canvas": ({"leebo_1_2_x.zip": download("Ann Lee", OWN)}, "leebo", "the name Ann Lee"),
    "a name inside another": ({"Li.zip": download("Alice", OWN)}, "Li", "made under the name Alice"),
    "copies with no id": ({"Li.zip": download("Li", OWN), "Li (1).zip": download("Li", OWN)}, "Li", "names alone"),
    "Drive's copies": ({"x - Li.ipynb": BOOK, "x - Li(1).ipynb": BOOK}, "Li", "names alone"),
    "a class among students": ({"7b/Bo.ipynb": BOOK, "7b/Di.ipynb": BOOK}, "7b", "different names: Bo and Di"),
    "seats in a class": ({"b_7_1_work.zip": zipped(OWN), "b_7_2_new.zip": zipped(OWN)}, "b", "names alone"),
    "no group": ({f"Default group_assignsubmission_file/{NAME}": BOOK}, "Default group", "has no group"),
}


@pytest.mark.parametrize(("files", "name", "words"), DOUBTS.values(), ids=DOUBTS)
def test_what_is_joined_on_weak_grounds_is_joined_with_a_note(tmp_path, files, name, words):
    sure = {
        "Cy.zip": download("Cy Ho", OWN, id="c"),
        "Cy (1).zip": download("cy ho", OWN, id="c"),
        "hoed_3_4_Ed.zip": download("Ed Ho", OWN),
        f"Fay_{NAME}": BOOK,
        "Fay_04_collision.ipynb": BOOK,
    }
    students = Students(entries.on_disk(write(tmp_path, files | sure))).students
    [(student, [doubt])] = [(student.name, student.doubts) for student in students if student.doubts]
    assert student == name and words in doubt and len(students) == 4


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({NAME: BOOK, "05_save_and_clear(1).ipynb": BOOK}, "read as one student's work"),
        ({"7b/a.ipynb": BOOK, "7b/b.ipynb": BOOK}, "7b was read as a class"),
    ],
)
def test_a_folder_that_may_be_a_class_or_a_student_gets_a_note(tmp_path, files, words):
    [doubt] = Students(entries.on_disk(write(tmp_path, files))).doubts
    assert words in doubt


def test_what_was_not_handed_in_is_left_out(tmp_path):
    files = {
        f"Student Work/{kind} files/{name}/Pong/{NAME}": BOOK for kind in ("Submitted", "Working") for name in "AB"
    }
    found, problems = read(write(tmp_path, files))
    assert found == {name: [f"{TEAMS}/{name}/Pong/{NAME}"] for name in "AB"}
    assert list(problems) == ["Student Work/Working files"]


def test_a_blank_lesson_beside_loose_notebooks_does_not_make_them_one_students(tmp_path):
    found, problems = read(write(tmp_path, {NAME: BOOK, "Ann.ipynb": BOOK, "Bo.ipynb": BOOK}))
    assert list(found) == ["05_save_and_clear", "Ann", "Bo"] and not problems


def test_a_students_own_download_can_be_graded_by_itself(tmp_path):
    write(tmp_path, {"Ann (1).zip": download("Ann", {"a.ipynb": BOOK, "b.ipynb": BOOK})})
    assert list(read(tmp_path / "Ann (1).zip")[0]) == ["Ann"]


def test_what_systems_leave_behind_is_neither_a_student_nor_an_attempt(tmp_path):
    clutter = {f"__MACOSX/Ann/._{NAME}": b"\0", f"Ann/.ipynb_checkpoints/{NAME}": BOOK, f"Ann/._{NAME}": b"\0"}
    write(tmp_path, clutter | {".DS_Store": b"", f"Ann/{NAME}": BOOK, f"Bo/{NAME}": BOOK})
    assert read(tmp_path) == ({"Ann": [f"Ann/{NAME}"], "Bo": [f"Bo/{NAME}"]}, {})


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("王小明", "gbk"),
        ("王小明", "utf-8"),
        ("Müller", "cp437"),
        ("田中太郎", "cp932"),
        ("Иван", "cp866"),
    ]
    + [(name, "cp850") for name in ("João", "Søren", "Ángel", "Núñez", "Þór")],
)
def test_names_in_a_zip_that_states_no_encoding(tmp_path, name, encoding):
    raw = name.encode(encoding)
    data = zipped({f"{'Q' * len(raw)}\\{NAME}": BOOK, f"Ann\\{NAME}": BOOK}).replace(b"Q" * len(raw), raw)
    assert list(read(write(tmp_path, {"class.zip": data}) / "class.zip")[0]) == sorted(["Ann", name], key=in_order)


@pytest.mark.skipif(sys.version_info < (3, 12), reason="zipfile reads a zip's Unicode path field from Python 3.12")
@pytest.mark.parametrize(("checked", "name"), [("Iwan.ipynb", "Иван"), ("renamed since", "Iwan")])
@pytest.mark.filterwarnings("ignore")
def test_a_zips_unicode_path_field(tmp_path, checked, name):
    field = struct.pack("<BL", 1, zlib.crc32(checked.encode())) + "Иван.ipynb".encode()
    member = zipfile.ZipInfo("Iwan.ipynb")
    member.extra = struct.pack("<HHx", 0x5455, 1) + struct.pack("<HH", 0x7075, len(field)) + field
    assert list(read(write(tmp_path, {"class.zip": zipped({member: BOOK})}) / "class.zip")[0]) == [name]


LATER = "2025-03-02T10:00:00+00:00"
ATTEMPTS = {  # the one that counts comes first, and is given the oldest date
    "Canvas's later upload": {"ann_1_100_work.ipynb": BOOK, "ann_1_99_work-3.ipynb": BOOK},
    "Blackboard's later attempt": {
        f"T_ann_{ATTEMPT}_a.ipynb": BOOK,
        f"T_ann_{ATTEMPT.replace('25', '24')}_b.ipynb": BOOK,
    },
    "the higher copy number": {"Ann/05_save_and_clear (10).ipynb": BOOK, "Ann/05_save_and_clear (2).ipynb": BOOK},
    "the later save": {"Ann.zip": download("Ann", OWN, LATER), "Ann (1).zip": download("Ann", OWN)},
    "the plain copy": {f"Ann/{NAME}": BOOK, "Ann/05_save_and_clear (older copy 2).ipynb": BOOK},
    "the lesson, not a scratch notebook": {"Ann/mine.ipynb": BOOK, "Ann/Untitled.ipynb": notebook(RIGHT)},
}


@pytest.mark.parametrize("files", ATTEMPTS.values(), ids=ATTEMPTS)
def test_which_attempt_comes_first(tmp_path, files):
    first = next(iter(files))
    os.utime(write(tmp_path, files) / first, (10**9, 10**9))
    [paths] = read(tmp_path)[0].values()
    assert len(paths) == 2 and paths[0].startswith(first)


@pytest.mark.parametrize(("older", "newer"), [("a", "b"), ("b", "a")])
def test_otherwise_the_newer_file_comes_first(tmp_path, older, newer):
    os.utime(
        write(tmp_path, {"Ann/a.ipynb": BOOK, "Ann/b.ipynb": BOOK, "Bo.ipynb": BOOK}) / f"Ann/{older}.ipynb",
        (10**9, 10**9),
    )
    assert read(tmp_path)[0]["Ann"] == [f"Ann/{newer}.ipynb", f"Ann/{older}.ipynb"]


def nested(depth):
    return zipped({"in.zip": nested(depth - 1)}) if depth else zipped(OWN)


REFUSED = {
    "cut short": ("Bo/a.ipynb", lambda: BOOK[:200], "is cut short"),
    "a cut zip": ("Bo.zip", lambda: zipped(OWN)[:-30], "is cut short"),
    "a damaged entry": ("Bo.zip", lambda: zipped(OWN)[:80] + b"xxxx" + zipped(OWN)[84:], "is damaged"),
    "an empty zip": ("Bo.zip", lambda: zipped({}), "holds no notebook"),
    "a picture": ("Bo/shot.png", bytes, "holds no notebook, only shot.png"),
    "another course": ("Bo/a.ipynb", lambda: notebook("x = 1"), "has none of the course's exercises"),
    "an export": ("Bo/a.ipynb.pdf", bytes, "only .ipynb"),
    "a rar": ("Bo.rar", bytes, "unpack it yourself"),
    "outside": ("Bo.zip", lambda: zipped({f"../../{NAME}": BOOK}), "points outside its folder"),
    "too large": ("Bo.zip", lambda: zipped({NAME: b" " * 31 * 2**20}), "is larger than 30 MB"),
    "too much code": ("Bo/a.ipynb", lambda: notebook(RIGHT, "#" * 500_000), "characters of code"),
    "too many files": ("Bo.zip", lambda: zipped({f"{n}.png": b"" for n in range(2001)}), "past 2,000 files"),
    "too many zips": ("Bo.zip", lambda: nested(4), "is inside 4 other zips"),
    "too deep": ("Bo.zip", lambda: zipped({"a/" * 3000 + NAME: BOOK}), "more than 20 folders deep"),
}


@pytest.mark.parametrize(("name", "make", "reason"), REFUSED.values(), ids=REFUSED)
def test_a_refused_file_is_named_and_its_student_keeps_a_row(tmp_path, name, make, reason):
    found, problems = read(write(tmp_path, {f"Ann/{NAME}": BOOK, name: make()}))
    assert found == {"Ann": [f"Ann/{NAME}"], "Bo": []}
    [(path, why)] = problems.items()
    assert path.startswith("Bo") and reason in why


def test_a_zip_of_too_many_entries_is_refused(tmp_path, monkeypatch):
    write(tmp_path, {f"Ann/{NAME}": BOOK, "Bo.zip": zipped({str(n): b"" for n in range(11)})})
    monkeypatch.setattr(entries, "MOST_ENTRIES", 10)
    assert read(tmp_path)[1] == {"Bo.zip": "Bo.zip has more than 10 entries."}


def test_many_large_files_are_refused_once_they_add_up(tmp_path, monkeypatch):
    monkeypatch.setattr(collection, "MOST_BYTES_IN_ALL", 2 * len(BOOK))
    found, problems = read(write(tmp_path, {f"Ann/{n}.ipynb": BOOK for n in "abc"} | {"Bo.ipynb": BOOK}))
    assert len(found["Ann"]) == 2 and list(problems) == ["Ann/c.ipynb"]


def test_the_courses_own_solutions_are_not_a_students_answers(tmp_path):
    found, problems = read(
        write(tmp_path, {f"Ann/{NAME}": BOOK, f"Ann/solutions/{NAME}": BOOK, f"Bo/solutions/{NAME}": BOOK})
    )
    assert found == {"Ann": [f"Ann/{NAME}"], "Bo": [f"Bo/solutions/{NAME}"]}
    assert list(problems) == ["Ann/solutions"]


def test_an_entry_that_points_outside_the_class_zip_is_refused_and_nothing_is_written(tmp_path):
    files = {"7b.zip": zipped({f"7b/Ann/{NAME}": BOOK, f"7b/Bo/{NAME}": BOOK, "../Cy.ipynb": BOOK})}
    found, problems = read(write(tmp_path / "in", files) / "7b.zip")
    assert list(found) == ["Ann", "Bo"] and problems == {"../Cy.ipynb": "../Cy.ipynb points outside its folder."}
    assert list(contents(tmp_path)) == ["in/7b.zip"]


def test_a_notebook_that_is_nobodys_is_a_question_and_another_file_is_listed(tmp_path):
    found, problems = read(write(tmp_path, {f"Ann/{NAME}": BOOK, f"Bo/{NAME}": BOOK, NAME: BOOK, "list.xlsx": b""}))
    assert list(found) == ["05_save_and_clear", "Ann", "Bo"] and list(problems) == ["list.xlsx"]
    assert Students(entries.on_disk(tmp_path)).students[0].doubts[0].startswith(f"Whose is {NAME}?")


@pytest.mark.parametrize("inner", ["", "tetris_edu/", "tetris_edu-main/"])
@pytest.mark.parametrize("others", [{}, {"Bo.zip": zipped(OWN)}], ids=["alone", "in a class"])
def test_a_zip_of_the_whole_repository_is_one_student_with_only_their_own_answers(tmp_path, inner, others):
    folders = ["benchmarks", "docs", "lessons", "paper", "tests", "tetris_edu", "tools"]
    files = {f"{folder}/{path}": data for folder in folders for path, data in read_folder(ROOT / folder).items()}
    files |= {name: (ROOT / name).read_bytes() for name in ("course.py", "pyproject.toml", "README.md")}
    files |= {f"my-tetris/{NAME}": notebook(WRONG), "site/tetris-edu-site.json": b"", f"site/files/{NAME}": BOOK}
    write(tmp_path, others | {"Ann.zip": zipped({inner + path: data for path, data in files.items()})})
    for place in [tmp_path] if others else [tmp_path, tmp_path / "Ann.zip"]:
        rows = results_of(place, lessons=None).summary.rows
        assert [row.name for row in rows] == ["Ann", "Bo"][: 1 + len(others)]
        assert {name: mark.points for name, mark in rows[0].marks.items() if mark.points is not None} == {
            "score_for": 0
        }
