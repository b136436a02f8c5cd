"""The closing task in the report: the trials, the student's own words, and the points' way into the gradebook."""

import csv
import html
import io
import json
import re
import tomllib
from pathlib import Path

import pytest
from closing_tasks import AFTER_LANDING, MODEL, OWN_CHANGE, RAISE_FLOOR, starter
from hand_ins import download, grade, graded_in_memory, notebook, write

from tetris_edu import Game
from tetris_edu._exercises import EXERCISES
from tetris_edu._grading.closing import findings
from tetris_edu._grading.closing.notebook import find
from tetris_edu._grading.closing.rubric import RUBRIC
from tetris_edu._grading.closing.running import mark_closing
from tetris_edu._grading.closing.sheet import Sheet
from tetris_edu._grading.records import CLOSING, Job, Limits
from tetris_edu._work.collection import Collection
from tetris_edu._work.entries import Upload

ROOT, FILE = Path(__file__).parent.parent, "rising_floor.ipynb"
PLAIN = EXERCISES["after_landing"].solution
SIGNS = {"passed": "+", "wrong": "x", "error": "!", "unattempted": "."}
TWO_GAPS = RAISE_FLOOR.replace("    return", "    new_board[19, 5] = EMPTY\n    return")
NO_ENDING = AFTER_LANDING.replace("pushed_out or ", "")
OFF_BY_ONE = RAISE_FLOOR.replace("range(1, HEIGHT)", "range(2, HEIGHT)")
HTML = "<img src=x onerror=alert(1)></script>"


def task_in(*files):
    return find(Collection(Upload(name=f"{n}.ipynb", size=len(data), data=data) for n, data in enumerate(files)))


def sheet_of(data):
    task, told = task_in(data), []
    mark_closing(Job({CLOSING: task.code}, {CLOSING: [task.path]}, {}), Limits(), told.append)
    return Sheet("Ann", task, told[-1])


def signs(sheet):
    return "".join(SIGNS[status] for status in sheet.standing.statuses)


def changed(source, old, new):
    assert old in source
    return source.replace(old, new)


@pytest.mark.parametrize(
    ("cell", "old", "new", "expected"),
    [
        ("rf-raise_floor", "", "", "+++++"),
        ("rf-raise_floor", "range(1, HEIGHT)", "range(2, HEIGHT)", "x++x+"),
        ("rf-raise_floor", "range(1, HEIGHT)", "range(1, HEIGHT - 1)", "xxxx+"),
        ("rf-raise_floor", "1, gap]", "1, min(gap, 8)]", "+x+++"),
        ("rf-raise_floor", "empty_board()", "board", "xx+++"),
        ("rf-raise_floor", "return new_board", "print(new_board)", "!!!!!"),
        ("rf-after_landing", " and cleared == 0", "", "++x++"),
        ("rf-after_landing", "state.piece.shape == 6 and ", "", "++x++"),
        ("rf-after_landing", "state.piece.x", "4", "++xx+"),
        ("rf-after_landing", "pushed_out or ", "", "+++x+"),
        ("rf-after_landing", "(board, 0)", "(raise_floor(board, 0), 0)", "+++x+"),
        ("rf-after_landing", "is_game_over(board", "is_game_over(state.board", "++++x"),
        ("rf-after_landing", "if state", "while state", "++!!!"),
        ("rf-after_landing", "== 0:", "== 0", "++!!!"),
    ],
)
def test_the_model_answer_passes_and_each_bug_shows_in_its_trial(cell, old, new, expected):
    assert signs(sheet_of(starter(MODEL | {cell: changed(MODEL[cell], old, new)}))) == expected


@pytest.mark.parametrize(
    ("cells", "expected", "may_be_meant"),
    [
        ([RAISE_FLOOR, PLAIN, AFTER_LANDING, OWN_CHANGE, TWO_GAPS], "+++++", False),
        ([AFTER_LANDING, f"{RAISE_FLOOR}\n{TWO_GAPS}"], "+++++", False),
        ([RAISE_FLOOR, changed(AFTER_LANDING, "== 6", "== RISER"), "RISER = 6", "RISER = 7"], "+++++", False),
        ([RAISE_FLOOR, PLAIN, changed(AFTER_LANDING, "state.piece.x", "nothing")], "++!!!", False),
        ([RAISE_FLOOR, OWN_CHANGE], "++xxx", True),
        ([RAISE_FLOOR], "++...", False),
        ([OFF_BY_ONE], "x+...", False),
    ],
    ids=["change below", "in one box", "a constant", "not the plain copy", "written over", "begun", "only a bug"],
)
def test_in_a_homemade_notebook_their_own_change_spoils_no_trial(cells, expected, may_be_meant):
    sheet = sheet_of(notebook(*cells))
    assert (signs(sheet), sheet.may_show_own_change) == (expected, may_be_meant)


def test_in_the_starter_the_first_rule_is_tried_even_if_their_change_does_better():
    wrong = changed(NO_ENDING, " and cleared == 0", "")
    sheet = sheet_of(starter(MODEL | {"rf-after_landing": wrong, "rf-own": NO_ENDING}))
    assert (signs(sheet), sheet.may_show_own_change) == ("++xx+", False)


@pytest.mark.parametrize(
    ("typed", "may_be_meant"),
    [
        ({"rf-raise_floor": OFF_BY_ONE}, False),
        ({"rf-raise_floor": OFF_BY_ONE, "rf-after_landing": AFTER_LANDING}, False),
        ({"rf-raise_floor": RAISE_FLOOR, "rf-after_landing": OWN_CHANGE, "rf-own-text": "My rule: high up."}, True),
        ({"rf-raise_floor": RAISE_FLOOR, "rf-own": OWN_CHANGE}, True),
    ],
    ids=["begun", "no change", "written over", "only the change"],
)
def test_in_the_starter_a_difference_may_be_meant_only_if_there_is_a_change(typed, may_be_meant):
    sheet = sheet_of(starter(typed))
    assert "x" in signs(sheet) and sheet.may_show_own_change == may_be_meant


def test_what_their_tests_gave_is_kept_and_an_endless_one_costs_nothing():
    setup = "from tetris_edu import Game, play\nfrom tetris_edu.lesson import my_work, show\n!ls\nmy_work()"
    tests = ["b = board_from('T.........')\nprint('A')\nraise_floor(b, 0)", "raise_floor(b, 10)", "while True: pass"]
    game = "game = Game(after_landing, seed=20)\ngame.press('drop')\nshow(game.board, game.piece)\nplay(after_landing)"
    sheet = sheet_of(notebook(setup, RAISE_FLOOR, *tests, AFTER_LANDING, game))
    assert [(cell, text[:14] or board[-20:]) for cell, board, text in sheet.outputs] == [
        (2, "A"),
        (2, "T..........IIIIIIIII"),
        (3, "IndexError: in"),
        (4, "It was stopped"),
        (6, "....OO....IIII.IIIII"),
    ]
    assert signs(sheet) == "+++++"


def test_only_what_they_wrote_is_shown():
    assert task_in(starter({})) is None and task_in(starter({"rf-rows": "show(empty_board())"})) is None
    task = task_in(starter({"rf-order": "My answer: Because."}), starter(MODEL), starter({}))
    assert (task.path, task.others) == ("1.ipynb", ["0.ipynb"])
    assert [box.text for box in task.boxes if box.cell is None] == [
        "I expect: the T in row 0.\nThis test would catch: a short loop.",
        "My rule: only high up.",
        "I look at row 0 before the rise.",
    ]
    assert [box.part for box in task.boxes if box.cell] == ["rise", "tests", "tests", "tests", "game", "change"]


def test_a_line_of_nothing_but_spaces_and_a_word_does_not_hold_up_the_class():
    source = "import numpy\n" + " " * 400_000 + "x"
    assert [box.part for box in task_in(starter({"rf-own": source})).boxes] == ["change"]


def test_a_task_that_was_done_inside_lesson_7_is_shown_without_the_lesson():
    book = json.loads(starter({"write-after_landing": AFTER_LANDING}, "07_whole_game"))
    book["cells"] += [{"id": "hint-after_key", "source": "# hint(after_key)"}, {"source": RAISE_FLOOR}]
    sheet = sheet_of(json.dumps(book).encode())
    assert [box.text for box in sheet.boxes] == [AFTER_LANDING, RAISE_FLOOR] and signs(sheet) == "+++++"


def test_the_starters_seeds_give_the_shapes_that_it_says():
    assert (Game(seed=20).piece.shape, Game(seed=20).next_shape) == (6, 6) and Game(seed=1).piece.shape != 6


@pytest.mark.parametrize(
    "text",
    [
        "",
        "7",
        "[1, 2]",
        '[[[0, "<b>", ""]], {}]',
        '[[[1e999, "", ""]], {}]',
        '[[], {"raise_floor": [0, []]}]',
        "[" * 9999,
    ],
    ids=range(7),
)
def test_findings_that_are_not_ours_are_left_out(text):
    assert findings.read(text) == ([], {})


def test_the_teachers_sheet_has_the_reports_rubric():
    sheet = (ROOT / "docs/closing-task.md").read_text(encoding="utf-8")
    assert all(f"| {title} | {' | '.join(levels)} |" in sheet for title, levels in RUBRIC.items())


def test_the_model_answer_is_in_nothing_that_is_packed():
    """The site is built from the wheel's files."""
    targets = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["hatch"]["build"]["targets"]
    packed = [path for folder in targets["wheel"]["only-include"] for path in (ROOT / folder).rglob("*.*")]
    telling = re.compile(rb"new_board\[y - 1\]|raise_floor\(board, state|closing-task-answer")
    assert len(telling.findall((RAISE_FLOOR + AFTER_LANDING).encode())) == 2
    assert [path for path in packed if path.is_file() and telling.search(path.read_bytes())] == []
    assert "docs/closing-task-answer.md" in targets["sdist"]["exclude"]


def for_the_script(report):
    return json.loads(html.unescape(re.search(r'data-points="(.*?)"', report)[1]))


def test_points_are_kept_under_the_hand_in_and_its_work_whatever_the_roster(tmp_path):
    def keys(roster=None, typed=MODEL):
        write(tmp_path, {f"in/{name}/{FILE}": starter(typed) for name in ("ann lee", "bo ng")})
        path = roster and write(tmp_path, {"roster.csv": roster.encode()}) / "roster.csv"
        report = graded_in_memory(tmp_path / "in", path, lessons=[7])["report.html"]
        return {student["key"] for student in for_the_script(report)["students"].values()}

    assert len(keys()) == 2 and keys() == keys('Name\n"Lee, Ann"\n"Ng, Bo"\n') == keys("Name\nCy Fox\n")
    assert keys() < keys("Name,Hand-in\nAnn Lee,ann lee\nCy Fox,ann lee\nBo Ng,\n")
    assert not keys() & keys(typed=MODEL | {"rf-order": "Because."})


def destinations(tmp_path, roster):
    """For each place that the report offers: its column, with 12 points for Ann, who also has one exercise right."""
    lesson = {"07_whole_game.ipynb": notebook(PLAIN)}
    zips = {"Ann Lee.zip": download("Ann Lee", lesson | {FILE: starter(MODEL)}), "Bo Ng.zip": download("Bo Ng", lesson)}
    write(tmp_path, {"roster.csv": roster.encode()})
    report = graded_in_memory(write(tmp_path / "in", zips), tmp_path / "roster.csv", lessons=[7])["report.html"]
    found = {}
    for book in for_the_script(report)["gradebooks"]:
        [(row, values)] = book["cells"].values()
        book["table"][row][book["column"]] = values[12]
        found[book["label"]] = [row[book["column"]] for row in book["table"][1:]]
    return found


def test_the_points_go_into_a_new_column_of_a_class_list(tmp_path):
    assert destinations(tmp_path, "Name\nAnn Lee\nBo Ng\n") == {'in "Tetris closing task (out of 15)"': ["12", ""]}


def test_moodles_one_column_takes_the_points_alone_or_with_the_exercises(tmp_path):
    roster = "Identifier,Full name,Grade,Maximum grade\nParticipant 1,Ann Lee,,38.00\nParticipant 2,Bo Ng,7,38.00\n"
    assert destinations(tmp_path, roster) == {
        'in "Grade", instead of the exercises': ["30.4", "7"],
        'in "Grade", added to the exercises': ["26", "2"],
    }


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("closing")
    tasks = {
        "Ann Lee": MODEL | {"rf-order": HTML, "rf-test-1": f"print({HTML!r})"},
        "Bo Ng": MODEL | {"rf-test-1": "import os\nos._exit(0)"},
        "Cy Fox": MODEL | {"rf-raise_floor": "import os\ndef raise_floor(board, gap):\n    os._exit(0)"},
    }
    lesson = {"07_whole_game.ipynb": notebook(PLAIN)}
    zips = {f"{name}.zip": download(name, lesson | {FILE: starter(typed)}) for name, typed in tasks.items()}
    roster = 'Student,ID,Section,Tetris\n Points Possible,,,4\n"Lee, Ann",1,"=7""b",\n"Ng, Bo",2,王,\n"Fox, Cy",3,,\n'
    write(folder, {"roster.csv": roster.encode()})
    options = "--lessons", "7", "--roster", str(folder / "roster.csv")
    return grade(write(folder / "in", zips), folder / "out", *options), folder / "out"


def test_a_task_that_ends_python_costs_no_mark_and_as_few_trials_as_it_can(marked):
    marks, out = marked
    assert [row["total"] for row in marks.values()] == ["1"] * 3 and CLOSING not in marks["Ng, Bo"]
    bo, cy = ((out / f"feedback/{name}.html").read_text(encoding="utf-8") for name in ("Ng_ Bo", "Fox_ Cy"))
    assert bo.count(">as expected<") == 5 and "and not the tests" in bo
    assert "could not be run" in cy and "os._exit(0)" in cy and "<input" not in cy


def test_points_that_are_chosen_in_the_report_are_remembered_and_saved_into_the_gradebook(marked, browser):
    def saved(button):
        with page.expect_download() as download:
            page.get_by_role("button", name=button).click()
        return list(csv.reader(io.StringIO(Path(download.value.path()).read_text(encoding="utf-8-sig"))))

    with browser.new_page(viewport={"width": 1172, "height": 470}) as page:
        page.goto((marked[1] / "report.html").as_uri())
        assert page.locator("img").count() == 0 and page.get_by_text(HTML, exact=True).count() == 2
        page.locator(".trials").get_by_role("link", name="Lee, Ann").click()
        assert page.locator("#rubric-1").evaluate("box => box.getBoundingClientRect().top + box.scrollHeight") <= 470
        for criterion, points in zip(page.locator("#rubric-1 fieldset").all(), "32301", strict=True):
            criterion.locator(f"[value='{points}']").check()
        page.locator("#rubric-1").get_by_role("link", name="Next student").click()
        page.locator("#rubric-2 [value='3']").first.check()
        page.reload()
        assert page.locator("#marked").inner_text().startswith("Still to mark: 2 of 3.")
        book, points = saved("Save gradebook.csv"), saved("Save closing-task.csv")
        chosen = page.select_option("#destination", index=2)
        page.reload()
        assert [page.input_value("#destination")] == chosen
    written = list(csv.reader(io.StringIO((marked[1] / "gradebook.csv").read_text(encoding="utf-8-sig"))))
    assert [row[:-1] for row in book] == written and book[2][2] == "'=7\"b"
    assert [row[-1] for row in book] == ["Tetris closing task", "15", "9", "", ""]
    assert points[2:] == [["Lee, Ann", *"323019"], ["Ng, Bo", "3", *[""] * 5]]
