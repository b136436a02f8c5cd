"""What a cell that fails shows, and what the course then makes of the functions in it."""

import sys

import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from student import best_result
from traitlets.config import Config

from tetris_edu._exercises import EXERCISES
from tetris_edu._notebooks.copies import blank_cell
from tetris_edu._widgets.after_cells import watch_cells

RIGHT = "def score_for(lines):\n    return 10 * lines"


@pytest.fixture
def run(monkeypatch):
    """Runs cells in IPython. Gives the last one's value, or else the text of its card."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # IPython replaces it
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    shell.showtraceback = lambda *_, **__: None  # it is slow
    watch_cells()

    def run(*cells):
        for cell in cells:
            with capture_output() as shown:
                result = shell.run_cell(cell, store_history=True)
            assert "Error in callback" not in shown.stdout + shown.stderr
        return result.result if result.success else "".join(output.data["text/plain"] for output in shown.outputs)

    run(
        "from tetris_edu import check, play\nfrom tetris_edu.lesson import collision_board, show, step_through\n"
        "from tetris_edu.region import *\nfrom tetris_edu.shapes import *"
    )
    yield run
    shell.reset()
    run("pass")
    InteractiveShell.clear_instance()


@pytest.mark.parametrize("before", [RIGHT, blank_cell("score_for"), "def score_for(): pass", "pass", "def score_for(:"])
@pytest.mark.parametrize(
    ("cell", "mistake", "line"),
    [
        ("def score_for(lines)\n    return 10 * lines", "missing_colon", 1),
        ("def score_for（lines):\n    return 10 * lines", "wide_mark", 1),
        ("\ndef\u3000score_for(lines):\n    return “ten”", "hidden_character", 2),
        ("score_for(lines):\n    return 10 * lines", "missing_def", 1),
        ("dfe score_for(lines):\n    return 10 * lines", "misspelled_keyword", 1),
        ('def score_for(lines):\n    """Words."""\nreturn 10 * lines', "return_outside", 3),
    ],
)
def test_the_cell_the_check_and_the_grader_say_the_same(run, before, cell, mistake, line):
    card = run(before, cell)
    for result in run("check(score_for)"), best_result("score_for", [[cell]]):
        assert (result.status, result.mistake, result.line) == ("error", mistake, line)
        assert result.diagnosis.message in card and result.diagnosis.message in result.message
    assert run(RIGHT, "check(score_for)").passed


def test_a_cell_that_stops_above_its_def_is_not_judged_by_the_old_one(run):
    assert run(RIGHT, f"1 / 0\n{RIGHT}", "check('score_for')").status == "error"
    assert "The code box with your `score_for`" in run("step_through(score_for, 2)").message
    assert run("score_for(2)") == 20


@pytest.mark.parametrize(
    "cells", [[f"{RIGHT}\n1 / 0"], [f"{RIGHT}\nreturn"], [RIGHT, "score_for(2"], [RIGHT, "def f(:"]]
)
def test_a_failure_that_spares_the_def_spares_its_mark(run, cells):
    assert run(*cells, "check(score_for)").passed and best_result("score_for", [cells]).passed


def test_a_helper_is_outdated_too(run):
    run("def ten(): return 10", "def score_for(lines): return ten() * lines", "def ten() return 10")
    result = run("check(score_for)")
    assert result.status == "error" and "The code box with your `ten`" in result.message
    assert run("def ten(): return 10", "check(score_for)").passed


@pytest.mark.parametrize("before", [EXERCISES["collides"].solution, blank_cell("collides")])
def test_a_board_does_not_run_the_old_version(run, before):
    board = run(before, "def collides(board, piece)\n    return False", "collision_board(collides)")
    board.live._on_keyboard("ArrowLeft")
    assert "The code box with your <code>collides</code> stopped" in board.live.shown.trouble


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("size = 3\nprint(sizee)", "Did you mean `size`?"),
        ("def f(number):\n    return numbr\nf(1)", "Did you mean `number`?"),
        ("check(collides)", "Run the code box with its `def`"),
        ("predict(1)", "from tetris_edu.lesson import predict"),
        ("cell = (1, 2)\ncell[0] = 3", "A tuple cannot be changed"),
        ("empty_board()(1, 2)", "square brackets"),
        ("empty_board()[3, 15]", "Look at line 1"),
        ("Piece(1, 0, 4, 0).z", "Its fields are"),
        ("x = 1\n[1, 2][2]", "Look at line 2"),
        ("'a' + 1", "is text"),
        ("def points(rows):\n    return 100 / rows\npoints(0)", "`rows` was 0"),
        ("def paint(canvas, color):\n    canvas.fill_style = color\ncanvas.fill_rect(0, 0, 9, 9)", "indent it"),
        ("def double(number):\n    return 2 * number\ndouble(number)", "give it a real value"),
        ("title = My game", "need quotes"),
        ("import nunpy", "cannot find"),
        (f"{blank_cell('score_for')}\nscore_for(1)", "not written yet"),
    ],
)
def test_a_common_error_gets_a_card(run, cell, words):
    assert words in run(cell)


@pytest.mark.parametrize("cell", ["show()", "assert False", "raise KeyboardInterrupt", "%no_such_magic"])
def test_an_error_that_speaks_for_itself_gets_none(run, cell):
    assert run(cell) == ""


def test_an_error_in_a_new_copy_leaves_the_answer_right(run):
    run(RIGHT, "from tetris_edu.lesson import copy_of", "broken_score_for = copy_of(score_for)")
    run("def broken_score_for(lines)\n    return lines")
    assert run("check(score_for)").passed and run("check(broken_score_for)").status == "error"
