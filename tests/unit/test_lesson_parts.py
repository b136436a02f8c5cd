"""What a lesson has besides its exercises: predictions, bug hunts, and a copy to break."""

import re

import numpy as np
import pytest
from hand_ins import notebook, write
from student import function, run, versions_of

from tetris_edu import Game, check, lesson
from tetris_edu._course import IMPORT_OF
from tetris_edu._exercises import HUNTS
from tetris_edu._widgets import copying
from tetris_edu.shapes import Piece


def test_a_prediction_hides_the_value_until_there_is_a_guess():
    assert "42" not in repr(lesson.predict(42))
    assert "✓" in repr(lesson.predict((np.int64(4), 2), my_guess=[4, 2]))
    assert "You guessed `41`, and Python gets `42`" in repr(lesson.predict(np.int64(42), my_guess=41))
    assert "✓" in repr(lesson.predict((8, 3), my_guess="（８，3）"))


def test_a_prediction_shows_its_picture_after_any_guess_and_not_before():
    picture = lesson.show(Piece(4, 0, 4, 10), (3, 12))
    drawn = picture._repr_html_()
    cards = [lesson.predict(3, my_guess=guess, picture=picture)._repr_html_() for guess in (..., 3, 4)]
    assert [drawn in card for card in cards] == [False, True, True]
    assert "A ring is at (3, 12)" in drawn and "missing" not in drawn
    with pytest.raises(TypeError, match="must be a canvas"):
        lesson.predict(3, picture=lesson.board_from("T........."))
    with pytest.raises(ValueError, match="cannot be drawn"):
        lesson.show((1, "2"))


def hunted(source, test):
    names = run(source)
    exec(test.replace("bug_hunt(", "result = bug_hunt("), vars(lesson) | names, names)
    return names["result"]


@pytest.mark.parametrize("hunt", HUNTS.values(), ids=HUNTS)
def test_a_bug_is_found_and_then_fixed(hunt):
    found, fixed = (hunted(source, hunt.solution) for source in (hunt.source, hunt.fixed))
    assert found.passed and found.title.startswith("You found the bug") and "Now fix it" in found.text
    assert fixed.passed and fixed.title == f"You fixed `{hunt.name}`."


@pytest.mark.parametrize(
    ("body", "rows", "passed", "words"),
    [
        ("print(rows)\n    return 9 + rows", 2, True, "You found the bug"),
        ("return rows + 18", 2, False, "is not fixed yet"),  # right for their test alone
        ("return rows + 18", 1, False, "is not fixed yet"),
        ("return min(rows, 100) * 10", 500, False, "is not fixed yet"),  # wrong for their test alone
        ("while True: pass", 2, False, "is not fixed yet"),
        ("return rows * 10", 1, False, "your test does not show its old bug"),
    ],
)
def test_a_change_is_called_a_fix_only_if_it_is_one(body, rows, passed, words):
    result = lesson.bug_hunt(function(f"def lucky_cells_in(rows):\n    {body}"), rows)
    assert result.passed == passed and words in result.title
    assert not re.search(r"\bcells_in\(|Your `cells_in`", repr(result))


def test_a_bug_hunt_refuses_a_test_that_no_game_could_make():
    faulty, board = function(HUNTS["article_game_over"].source), lesson.board_from({9: "....Z....."})
    assert "cannot happen" in lesson.bug_hunt(faulty, board, Piece(6, 0, 4, 9)).message
    assert "must be a `Piece`" in lesson.bug_hunt(faulty, board, 5).message
    assert "bug_hunt(article_game_over, board, piece)" in lesson.bug_hunt(faulty, board).message


class Shell:
    """As much of IPython as a call needs to write over its own cell."""

    def __init__(self, cell):
        self.history_manager, self.input_hist_raw, self.cell = self, [cell], cell

    def set_next_input(self, text, replace):
        self.cell = text if replace else self.cell


BOX = "broken_spawn = copy_of(spawn)\n\ngame = Game(broken_spawn)"
SPAWN = "def spawn(shape):\n    return Piece(shape, 0, 4, 0)  # def spawn"


def box_after_copying(monkeypatch, source):
    monkeypatch.setattr(copying, "get_ipython", lambda: shell)
    shell, answer = Shell(BOX), run(source)["spawn"]
    copy = lesson.copy_of(answer)
    assert (copy is answer) == (shell.cell == BOX) and (copy is answer or copy(3) == answer(3))
    return shell.cell


def test_a_copy_is_broken_in_a_game_and_the_answer_keeps_its_mark(monkeypatch):
    box = box_after_copying(monkeypatch, SPAWN)
    assert box == SPAWN.replace("spawn", "broken_spawn", 1) + "\n\n\ngame = Game(broken_spawn)"
    box = box.replace("4, 0)", "4, 12)")
    names = run(SPAWN, "from tetris_edu import Game", box)
    assert names["game"].piece.y == 12 and Game(names["spawn"]).piece.y == 0
    credits = lesson.spawn_board(names["broken_spawn"]).live.shown.footer
    assert "broken_spawn" in credits and "not passing" not in credits
    result = check(names["broken_spawn"])
    assert result.status == "wrong" and "does not change your mark" in result.message and result.line == 2
    assert "Your `broken_spawn`" in result.message and "step_through(broken_spawn)" in repr(result)
    assert not any(version.is_answer for version in versions_of("spawn", [[box]]))


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("def spawn(shape):\n    raise NotImplementedError", "First make the check of `spawn` pass"),
        ("def spawn(shape):\n    return Piece(shape, 0, 5, 0)", "First make the check of `spawn` pass"),
        ("spawn = lambda shape: Piece(shape, 0, 4, 0)", "has none"),
        ("spawn = 3", "needs a function"),
    ],
)
def test_only_a_right_def_is_copied(monkeypatch, capsys, source, words):
    assert box_after_copying(monkeypatch, source) == BOX and words in capsys.readouterr().out


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("def after_landing(state, new_shape):\n    board = save_piece(board, state.piece)", "`state.board`?"),
        (
            "def after_tick(state, new_shape):\n    return state._replace(piece=move_piece(piece, 0, 1))",
            "`state.piece`?",
        ),
        ("def after_tick(state, new_shape):\n    return state.replace(score=1)", "`_replace`?"),
        (
            "def draw_cell(canvas, shape, x, y):\n    px, py = cell_to_pixel(x, y)\n"
            "    canvas.fill_style = COLORS[shape]\n    canvas.fill_rect(px, py, 20, 20)\n"
            "    canvas.fill_rect(px, py, size, size / 8)\n"
            "    canvas.fill_circle(px + size / 3, py + size / 2, size / 12)",
            "`size`",
        ),
    ],
)
def test_a_name_that_the_lessons_examples_left_behind_gets_advice(source, words):
    message = check(function(source, "piece, size = Piece(6, 0, 4, 5), 120")).message
    assert words in message and "thrown away" not in message


def test_each_import_that_an_error_card_offers_works():
    for name, line in IMPORT_OF.items():
        exec(line, names := {})
        assert name in names and "._" not in line


@pytest.mark.parametrize("has_one", [True, False])
def test_a_task_starts_from_the_saved_answer_with_what_it_needs(monkeypatch, tmp_path, has_one):
    helper, theirs = "def top():\n    return WIDTH - 10", "def spawn(n):\n    return Piece(n, 0, 4, top())  # mine"
    monkeypatch.chdir(write(tmp_path, {"06.ipynb": notebook(helper, theirs)} if has_one else {}))
    shell = Shell('spawn = copy_of("spawn")')
    shell.user_ns = {"Piece": Piece}
    monkeypatch.setattr(copying, "get_ipython", lambda: shell)
    assert lesson.copy_of("spawn")(3) == Piece(3, 0, 4, 0) and (theirs in shell.cell) == has_one
    exec(shell.cell, shell.user_ns)
    assert shell.user_ns["spawn"](3) == Piece(3, 0, 4, 0)
