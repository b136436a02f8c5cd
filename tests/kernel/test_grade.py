"""What `tetris-edu grade` writes, and what it leaves alone."""

import json
import re

import pytest
from hand_ins import (
    BLANK,
    BY_HEART,
    RIGHT,
    WRONG,
    contents,
    download,
    grade,
    graded_in_memory,
    lesson_5,
    marks_in,
    notebook,
    part,
    results_of,
    solutions,
    write,
)

from tetris_edu._checking.diagnoses.general import WORDS
from tetris_edu._cli import main
from tetris_edu._exercises import EXERCISES
from tetris_edu._notebooks.copies import lesson_files

NAME = "05_save_and_clear.ipynb"
TAG = "<script>alert(1)</script>"
CHANGES_BOARD = "def save_piece(board, piece):\n    board[0, 0] = 1  # Fay's own\n    return board"
CORE = sum(exercise.core for exercise in EXERCISES.values())


def with_passing_output(data):
    book = json.loads(data)
    book["cells"][-1]["outputs"] = [{"output_type": "stream", "name": "stdout", "text": "`score_for` is right."}]
    return json.dumps(book).encode()


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    files = {
        "Ann/all.ipynb": notebook(*(exercise.solution for exercise in EXERCISES.values())),
        f"Bo/{NAME}": with_passing_output(lesson_5(WRONG)),
        f"Cy/{NAME}": lesson_5(BLANK),
        "Cy/04_collision.ipynb": notebook(*solutions(4).values())[:300],
        "Di.zip": b"PK",
        "Ed/a.ipynb": notebook(BY_HEART, WRONG),
        "Fay/a.ipynb": notebook(
            CHANGES_BOARD, f"def score_for(lines):\n    print('{TAG}')\n    raise OSError('{TAG}')"
        ),
        "gus_1_10_first.ipynb": lesson_5(RIGHT),
        "gus_1_11_second.ipynb": notebook(*(solutions(5) | {"score_for": WRONG, "save_piece": ""}).values()),
        "hal_2_12_first.ipynb": lesson_5(RIGHT),
        "hal_2_13_second.ipynb": lesson_5(BLANK),
        "=1+2/a.ipynb": notebook(RIGHT),
        "王小明/a.ipynb": b"\xef\xbb\xbf" + notebook(RIGHT.replace("\n", "\r\n")).replace(b"\n", b"\r\n"),
        "i_.zip": download("<i>", {NAME: notebook(RIGHT)}),
        "i_ (1).zip": download('"i"', {NAME: notebook(RIGHT)}),
        "_I_.zip": download("?I?", {NAME: notebook(BLANK)}),
    }
    grade(write(folder / "in", files), folder / "out")
    return folder / "out"


def page(out, name):
    return (out / name).read_text(encoding="utf-8")


def test_the_marks_are_1_0_or_empty_and_the_total_is_of_core_exercises(out):
    marks = marks_in(out)
    assert list(marks["Ann"].items()) == [*((name, "1") for name in EXERCISES), ("total", str(CORE))]
    assert (marks["Bo"]["score_for"], marks["Bo"]["total"]) == ("0", "4")
    assert (marks["Cy"]["score_for"], marks["Cy"]["collides"], marks["Cy"]["save_piece"]) == ("", "", "1")
    assert marks["Cy"]["total"] == ""  # her lesson 4 is cut short
    assert marks["Di"] == dict.fromkeys(EXERCISES, "") | {"total": ""}


def test_a_table_of_one_set_of_cases_gets_no_mark(out):
    assert marks_in(out)["Ed"]["cell_to_pixel"] == "0"


def test_the_csv_suits_excel(out):
    assert (out / "grades.csv").read_bytes().startswith(b"\xef\xbb\xbfstudent,")
    assert marks_in(out)["王小明"]["total"] == marks_in(out)["'=1+2"]["total"] == "1"


def test_the_best_version_counts_and_the_report_says_which(out):
    marks, attempts = marks_in(out), part(page(out, "report.html"), "Several attempts")
    assert (marks["gus"]["score_for"], marks["gus"]["save_piece"], marks["hal"]["score_for"]) == ("1", "1", "1")
    assert "<b>gus_1_10_first.ipynb</b> for save_piece, score_for;" in attempts
    assert "<b>hal_2_12_first.ipynb</b> for score_for." in attempts


def test_no_clock_name_or_other_version_costs_a_mark(tmp_path):
    tomorrow, crash = "2999-01-01T00:00:00+00:00", "def score_for(lines):\n    import os; os._exit(0)"
    spoiler = "def score_for(lines):\n    np.prod = None"
    files = {
        "copy/05_save_and_clear.ipynb": notebook(RIGHT),
        "copy/05_save_and_clear-Copy1.ipynb": notebook("def score_for(lines"),
        "clock.zip": download("clock", {NAME: notebook(WRONG)}, tomorrow),
        "clock (1).zip": download("clock", {NAME: notebook(RIGHT)}),
        "below/a.ipynb": notebook(RIGHT, WRONG, BLANK, "score_for = 3"),
        "crash/a.ipynb": notebook(RIGHT, crash, crash + " "),
        "spoiler/a.ipynb": notebook("score_for = lambda lines: int(np.prod([10, lines]))", spoiler),
    }
    marks = grade(write(tmp_path / "in", files), tmp_path / "out")
    assert [row["score_for"] for row in marks.values()] == ["1"] * 5


def test_no_work_blank_work_unread_work_and_a_wrong_name_are_told_apart(tmp_path):
    files = {
        "in/Ann.zip": b"PK",
        f"in/Bo/{NAME}": lesson_files()[NAME],
        f"in/Cy/{NAME}": notebook(RIGHT.replace("score_for", "scorefor")),
        f"in/Di/{NAME}": notebook(RIGHT, RIGHT.replace("score_for", "score_for2")),
        "list.csv": b"Name\nAnn\nBo\nCy\nDi\nEd",
    }
    made = graded_in_memory(write(tmp_path, files) / "in", tmp_path / "list.csv")
    report = made["report.html"]
    assert [line.split(",")[-1] for line in made["grades.csv"].split()] == ["total", "", "0", "0", "1", ""]
    for heading, name in {"not be read": "Ann", "Only blank": "Bo", "another name": "Cy", "in nothing": "Ed"}.items():
        assert re.findall(r'href="#s\d+">(\w+)<', part(report, heading)) == [name]
    assert "called <code>scorefor</code>, but the exercise is called <code>score_for</code>" in made["feedback/Cy.html"]
    assert set(re.findall(r'href="#([^"]*)"', report)) <= set(re.findall(r' id="([^"]*)"', report))


def test_by_default_only_the_lessons_that_somebody_began_count(tmp_path):
    done = {f"{name}/{lesson}.ipynb": notebook(*solutions(lesson).values()) for name in "AB" for lesson in range(1, 8)}
    blank = {f"{name}/{file}": data for name in "AB" for file, data in lesson_files().items()}
    write(
        tmp_path,
        {f"in/{path}": data for path, data in (done | blank).items()} | {"list.csv": b"Name,Tetris (out of 100)\nA,"},
    )
    made = graded_in_memory(tmp_path / "in", tmp_path / "list.csv", lessons=None)
    assert made["gradebook.csv"].split("\r\n")[1].startswith("A,100,") and "best_move" not in made["grades.csv"]
    assert made["gradebook.csv"].startswith("Name,Tetris (out of 100),Tetris lesson 1 (out of 3),")


def test_a_lesson_that_only_a_few_began_counts_with_a_warning(tmp_path):
    write(tmp_path, {f"{name}/{NAME}": lesson_5() for name in "ABCD"} | {"A/8.ipynb": notebook(*solutions(8).values())})
    assert ["few students began: 8." in warning for warning in results_of(tmp_path, lessons=None).warnings] == [True]


@pytest.mark.parametrize(
    ("files", "cells"),
    [
        ({NAME: lesson_5()[:300]}, "3,,"),
        ({"Untitled.ipynb": lesson_5()[:300]}, "3,,"),
        ({"work.zip": b"PK", NAME: lesson_5(WRONG)}, "3,,"),
        ({f"{NAME}.pdf": b"%PDF"}, "3,,"),
        ({"05_save_and_clear (1).ipynb": b"", NAME: lesson_5(WRONG)}, "3,,"),
        ({"05_save_and_clear (1).ipynb": b"", NAME: lesson_5()}, "3,5,8"),
        ({"Untitled.ipynb": b"", NAME: lesson_5(WRONG)}, "3,4,7"),
        ({"09_bot.ipynb": b"{"}, "3,0,3"),
    ],
    ids=lambda value: value if isinstance(value, str) else " ".join(value),
)
def test_a_lesson_that_an_unreadable_file_may_change_has_no_mark_and_gives_no_total(tmp_path, files, cells):
    hers = files | {"01_region.ipynb": notebook(*solutions(1).values())}
    write(
        tmp_path,
        {f"in/Ann/{name}": data for name, data in hers.items()}
        | {f"in/Bo/{NAME}": lesson_5(), "list.csv": b"Name\nAnn\nBo"},
    )
    made = graded_in_memory(tmp_path / "in", tmp_path / "list.csv", lessons=[1, 5])
    assert made["gradebook.csv"].split()[-2:] == [f"Ann,{cells}", "Bo,0,5,5"]
    told = ["have no total, because a file" in made["report.html"], "no total yet" in made["feedback/Ann.html"]]
    assert told == [cells.endswith(",")] * 2


def test_a_feedback_pages_name_keeps_its_vowels(tmp_path):
    names = ["अनिल शर्मा", "สมศักดิ์ ใจดี"]
    made = graded_in_memory(write(tmp_path, {f"{name}/{NAME}": lesson_5() for name in names}))
    assert {f"feedback/{name}.html" for name in names} < made.keys()


def test_the_classs_advice_has_nothing_of_one_students_answer(tmp_path):
    files = {f"{word}/a.ipynb": notebook(RIGHT.replace("* lines", f"* {word}")) for word in ("linse", "lins")}
    grade(write(tmp_path / "in", files), tmp_path / "out")
    slip = part(page(tmp_path / "out", "report.html"), "What to reteach").partition("<details>")[0]
    assert WORDS["misspelled_name"][1] in slip and "lins" not in slip


def test_the_report_leads_with_the_commonest_slip(out):
    first = part(page(out, "report.html"), "What to reteach").split('class="slip"')[1]
    assert "score_for" in first and "<div></div>" not in first
    assert re.findall(r'<a href="#s\d+-score_for">(\w+)<', first) == ["Bo", "Ed"]


def test_the_report_lists_unread_files_and_model_answers(out):
    report = page(out, "report.html")
    assert "<b>Cy/04_collision.ipynb</b> is cut short" in part(report, "could not be read")
    assert "<b>Di.zip</b> is cut short" in part(report, "could not be read")
    copies = part(report, "Identical to the model answer")
    assert ">Ann<" in copies and ">Fay<" not in copies


def test_the_report_is_one_file_whose_links_all_lead_somewhere(out):
    report = page(out, "report.html")
    sources = re.findall(r'src="([^"]*)"', report)
    assert sources and all(source.startswith("data:image/svg+xml") for source in sources)
    assert set(re.findall(r'href="#([^"]*)"', report)) <= set(re.findall(r' id="([^"]*)"', report))


def test_students_text_stays_text(out):
    for name in ("report.html", "feedback/Fay.html"):
        assert "<script>" not in page(out, name) and "&lt;script&gt;" in page(out, name)
    assert re.search(r"&lt;i&gt;:\s+1 of", page(out, "report.html"))


def test_a_feedback_page_shows_only_that_students_work(out):
    pages = {path.name: path.read_text(encoding="utf-8") for path in (out / "feedback").iterdir()}
    assert len({name.casefold() for name in pages}) == len(marks_in(out)) == 13
    assert [name for name, text in pages.items() if "s own" in text and "Fay" in text] == ["Fay.html"]
    assert "data:image/svg+xml" in pages["Fay.html"]
    assert not any("model answer" in text for text in pages.values())


def test_a_regrade_inside_the_submissions_replaces_only_the_graders_files(tmp_path):
    hand_ins = {"Ann/a.ipynb": notebook(WRONG), "Bo/a.ipynb": notebook(RIGHT), "Cy/a.ipynb": notebook(RIGHT)}
    out = write(tmp_path, hand_ins) / "marks/week 1"
    assert list(grade(tmp_path, out, "--lessons", "0,5")["Bo"]) == [*solutions(0), *solutions(5), "total"]
    (tmp_path / "Bo").rename(tmp_path / "Di")
    mine = {"notes.txt": b"mine", "feedback/Di.html": b"mine"}
    write(out, mine)
    assert list(grade(tmp_path, out)) == ["Ann", "Cy", "Di"]
    assert {path.name for path in (out / "feedback").iterdir()} == {"Ann.html", "Cy.html", "Di.html", "Di (2).html"}
    assert mine.items() <= contents(out).items()

    edited = contents(write(out, {"grades.csv": b"with my own remarks"}))
    assert main(["grade", str(tmp_path), "--out", str(out)]) == 1
    assert contents(out) == edited


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("nowhere --out out", "no folder or zip called nowhere"),
        ("mine/grades.csv --out out", "is not a folder"),
        ("cut.zip --out out", "is cut short"),
        ("mine --out out", "holds no hand-ins"),
        ("in --out mine", "is not the grader's file"),
        ("in --out cut.zip", "is a file"),
        ("in --out cut.zip/out", "cannot use"),
        ("in --out in", "holds hand-ins"),
        ("in --out in/Ann", "holds hand-ins"),
        ("in --out out --lessons 12", "--lessons"),
        ("in --out out --lessons 5-3", "--lessons"),
        ("in --out out --seconds nan", "--seconds"),
        ("in --out out --memory 0", "--memory"),
        ("in --out out --jobs 0", "--jobs"),
        ("in --out out --roster nowhere.csv", "no roster file called nowhere.csv"),
        ("in --out out --points mine/grades.csv", "is not a file of points"),
        ("in --out out --column Tetris", "needs --roster"),
        ("in --out out --roster mine/grades.csv --column Tetris", 'has no columns called "Tetris"'),
    ],
)
def test_a_bad_path_or_option_gets_one_line_and_changes_nothing(tmp_path, monkeypatch, capsys, arguments, words):
    files = {"in/Ann/a.ipynb": notebook(RIGHT), "mine/grades.csv": b"mine", "cut.zip": b"PK"}
    monkeypatch.chdir(write(tmp_path, files))
    assert main(["grade", *arguments.split()]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert words in line
    assert contents(tmp_path) == files
