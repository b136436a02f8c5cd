"""The closing task in the report: its trials, and the student's own words. test_points.py has the rest."""

import html
import json
import re
import tempfile
import tomllib
from pathlib import Path

import pytest
from closing_tasks import AFTER_LANDING, MODEL, OWN_CHANGE, PLAIN, RAISE_FLOOR, ROOT, starter
from hand_ins import notebook, results_of, write

from tetris_edu import Game
from tetris_edu._grading.closing import copies_in
from tetris_edu._grading.points import RUBRIC
from tetris_edu._notebooks.collection import Collection
from tetris_edu._notebooks.entries import Upload

SIGNS = {"passed": "+", "wrong": "x", "error": "!", "unattempted": "."}
TWO_GAPS = RAISE_FLOOR.replace("    return", "    new_board[19, 5] = EMPTY\n    return")
NO_ENDING = AFTER_LANDING.replace("pushed_out or ", "")
OFF_BY_ONE = RAISE_FLOOR.replace("range(1, HEIGHT)", "range(2, HEIGHT)")


def tasks_in(*files):
    return copies_in(Collection(Upload(name=f"{n}.ipynb", size=len(data), data=data) for n, data in enumerate(files)))


def sheet_of(*copies):
    with tempfile.TemporaryDirectory() as folder:
        write(Path(folder), {f"Ann/rising_floor ({n}).ipynb": data for n, data in enumerate(copies, 1)})
        return results_of(Path(folder, "Ann"), lessons=[7]).summary.rows[0].closing


def signs(sheet):
    return "".join(SIGNS[mark.status] for mark in sheet.trials)


def may_show_own_change(sheet):
    return sheet.task.may_show_own_change(sheet.trials)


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
    assert (signs(sheet), may_show_own_change(sheet)) == (expected, may_be_meant)


def test_in_the_starter_the_first_rule_is_tried_even_if_their_change_does_better():
    wrong = changed(NO_ENDING, " and cleared == 0", "")
    sheet = sheet_of(starter(MODEL | {"rf-after_landing": wrong, "rf-own": NO_ENDING}))
    assert (signs(sheet), may_show_own_change(sheet)) == ("++xx+", False)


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
    assert "x" in signs(sheet) and may_show_own_change(sheet) == may_be_meant


def test_what_their_tests_gave_is_kept_and_an_endless_one_costs_nothing():
    setup = "from tetris_edu import Game, play\nfrom tetris_edu.lesson import my_work, show\n!ls\nmy_work()"
    tests = ["b = board_from('T.........')\nprint('A')\nraise_floor(b, 0)", "raise_floor(b, 10)", "while True: pass"]
    game = "game = Game(after_landing, seed=20)\ngame.press('drop')\nplay(after_landing)\nshow(game.board, game.piece)"
    sheet = sheet_of(notebook(setup, RAISE_FLOOR, *tests, AFTER_LANDING, game))
    shown = {
        cell: html.unescape(re.sub(r'<img [^>]*alt="([^"]*)">|<[^>]*>', r"\1", text))
        for cell, text in sheet.outputs.items()
    }
    assert (
        list(shown) == [2, 3, 4, 6] and shown[3].startswith("IndexError: in") and shown[4].startswith("It was stopped")
    )
    assert shown[2].startswith("A") and "Row 18 has T at x = 0" in shown[2] and "O at x = 4" in shown[6]
    assert signs(sheet) == "+++++"


def test_only_what_they_wrote_is_shown():
    assert tasks_in(starter({})) == tasks_in(starter({"rf-rows": "show(empty_board())"})) == []
    task, other = tasks_in(starter({"rf-order": "My answer: Because."}), starter(MODEL), starter({}))
    assert (task.path, other.path) == ("1.ipynb", "0.ipynb")
    assert [box.text for box in task.boxes if box.cell is None] == [
        "I expect: the T in row 0.\nThis test would catch: a short loop.",
        "My rule: only high up.",
        "I look at row 0 before the rise.",
    ]
    assert [box.part for box in task.boxes if box.cell] == ["rise", "tests", "tests", "tests", "game", "change"]


def test_a_line_of_nothing_but_spaces_and_a_word_does_not_hold_up_the_class():
    source = "import numpy\n" + " " * 400_000 + "x"
    assert [box.part for box in tasks_in(starter({"rf-own": source}))[0].boxes] == ["change"]


def test_a_task_that_was_done_inside_lesson_7_is_shown_without_the_lesson():
    book = json.loads(starter({"write-after_landing": AFTER_LANDING}, "07_whole_game"))
    book["cells"] += [{"id": "hint-after_key", "source": "# hint(after_key)"}, {"source": RAISE_FLOOR}]
    sheet = sheet_of(json.dumps(book).encode())
    assert [box.text for box in sheet.task.boxes] == [AFTER_LANDING, RAISE_FLOOR] and signs(sheet) == "+++++"


def test_the_starters_seeds_give_the_shapes_that_it_says():
    assert (Game(seed=20).piece.shape, Game(seed=20).next_shape) == (6, 6) and Game(seed=1).piece.shape != 6


def test_of_two_copies_the_one_that_passes_more_trials_counts_though_it_has_fewer_boxes():
    fixed = {cell: source for cell, source in MODEL.items() if cell != "rf-test-1"}
    sheet = sheet_of(starter(fixed), starter(MODEL | {"rf-raise_floor": OFF_BY_ONE}))
    assert signs(sheet) == "+++++" and sheet.task.path.endswith("(1).ipynb") and len(sheet.copies) == 2


def test_a_trial_that_differs_has_a_lessons_card():
    card = sheet_of(starter(MODEL | {"rf-raise_floor": OFF_BY_ONE})).trials[0].feedback
    assert "Cells in rows 1 and 19" in card and "<code>board[0, 2]</code>" in card and card.count("<img") == 3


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
