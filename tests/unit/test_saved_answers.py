"""A student's folder: init, and their own game from earlier notebooks."""

import json
import os
from unittest.mock import Mock

import pytest
from hand_ins import contents
from student import function

from tetris_edu._checking import judge
from tetris_edu._cli import main
from tetris_edu._course import LESSONS, TASKS
from tetris_edu._exercises import EXERCISES
from tetris_edu._game import detours
from tetris_edu._notebooks import saved
from tetris_edu._notebooks.copies import blank_cell, blank_lesson, paper_files, reference_files, with_answers
from tetris_edu.lesson import my_game, progress

DAY = 86400
STYLE = (
    "def draw_cell(canvas, shape, x, y):\n    square(canvas, shape, x, y)\n"
    "    canvas.fill_circle(x * 20 + 9, y * 20 + 9, 2)"
)
SQUARE = "def square(c, shape, x, y):\n    c.fill_style = COLORS[shape]\n    c.fill_rect(x * 20, y * 20, 20, 20)\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["init", "."]) == 0
    return tmp_path


def save(folder, number, day=100, **answers):
    path = folder / f"{LESSONS[number]}.ipynb"
    path.write_text(json.dumps(with_answers(blank_lesson(number), answers)), encoding="utf-8")
    os.utime(path, (1.7e9 + day * DAY,) * 2)
    return path


def test_init_fills_gaps_and_overwrites_nothing(folder, capsys):
    assert contents(folder).keys() == {f"{name}.ipynb" for name in LESSONS + TASKS} | reference_files().keys()
    save(folder, 4, collides="mine")
    before = contents(folder)
    (folder / "02_shapes.ipynb").unlink()
    for kind in ([], ["--nbgrader"], ["--solutions"]):
        main(["init", ".", *kind])
        assert contents(folder) == before | (paper_files(keys=True) if "--solutions" in kind else {})
    assert "kept as they are: 00_play.ipynb" in capsys.readouterr().out


@pytest.mark.parametrize("place", ["00_play.ipynb", "00_play.ipynb/inside"])
def test_init_says_why_it_cannot_write(folder, place):
    with pytest.raises(SystemExit, match="00_play.ipynb"):
        main(["init", place])


def test_their_game_runs_their_passing_answers_and_wears_their_style(folder):
    save(folder, 1, is_inside=EXERCISES["is_inside"].solution, cell_to_pixel="def cell_to_pixel(x, y): return (y, x)")
    save(folder, 3, draw_cell=SQUARE + STYLE)
    save(folder, 4, collides=EXERCISES["collides"].solution)
    board = my_game(lesson=4)
    assert set(board.live._theirs) == {"is_inside", "draw_cell"}
    assert "fillCircle" in {command.name for command in board.live.still().commands}
    strip = board.live.shown.footer
    assert "Yours (2 of 26)" in strip and "<code>cell_to_pixel</code> did not pass" in strip.partition("</details>")[2]


def test_a_missing_unsaved_or_broken_notebook_costs_only_its_own_answers(folder):
    (folder / "01_region.ipynb").unlink()
    (folder / "03_drawing.ipynb").write_bytes(save(folder, 3, draw_cell=SQUARE + STYLE).read_bytes()[:5000])
    save(folder, 4, collides="def collides(board piece):", drop_piece=EXERCISES["drop_piece"].solution)
    save(folder, 5, score_for=EXERCISES["score_for"].solution).rename(folder / "05_save_and_clear (1).ipynb")
    text = repr(progress(lesson=7))
    assert "2 of the 26" in text and "✓ drop_piece" in text and "✓ score_for" in text and "✗ collides" in text
    assert "`01_region.ipynb` is not in this folder" in text
    assert "No answers are saved in `02_shapes.ipynb` and `06_game_over.ipynb`" in text
    assert "`03_drawing.ipynb` is cut short" in text


def test_their_game_finds_the_best_version_whatever_the_files_are_called(folder):
    right, wrong = EXERCISES["is_inside"].solution, "def is_inside(x, y): return True"
    save(folder, 1, day=1, is_inside=f"{right}\n{wrong}").rename(folder / "my homework.ipynb")
    save(folder, 1, day=2, is_inside=wrong).rename(folder / "01_region-Copy1.ipynb")
    (folder / "old").mkdir()
    save(folder, 2, move_piece=EXERCISES["move_piece"].solution).rename(folder / "old" / "week 2.ipynb")
    main(["init", "."])
    assert set(my_game(lesson=3).live._theirs) == {"is_inside", "move_piece"}
    assert set(my_game(function(blank_cell("is_inside")), lesson=1).live._theirs) == {"is_inside"}


def solve(folder, *lessons):
    for number in lessons:
        save(folder, number, **{name: exercise.solution for name, exercise in EXERCISES.items()})


def test_progress_knows_every_lesson_up_to_this_one(folder):
    solve(folder, 8)
    passed = {name for name, status in progress(lesson=9).statuses.items() if status == "passed"}
    assert passed == {name for name, exercise in EXERCISES.items() if exercise.lesson == 8}


def test_progress_and_their_game_count_alike(folder):
    solve(folder, *range(1, 7))
    given = [function(EXERCISES[name].solution) for name in ("after_key", "after_landing", "after_tick")]
    given.append(function("def has_landed(board, piece): return False"))
    assert "25 of the 26" in repr(progress(*given, lesson=7))
    assert "Yours (25 of 26)" in my_game(*given, lesson=7).live.shown.footer


def test_their_modern_game_says_which_call_is_missing(folder):
    save(folder, 7, after_landing=EXERCISES["after_landing"].solution.replace("score_for(cleared)", "10 * cleared"))
    assert "after_landing" in my_game(lesson=8).live._theirs
    board = my_game(lesson=8, rules="modern")
    assert not board.live._theirs and "does not call <code>score_for</code>" in board.live.shown.footer


def test_their_game_checks_each_answer_and_looks_for_detours_only_once(folder, monkeypatch):
    save(folder, 4, collides=EXERCISES["collides"].solution)
    checked, compared = Mock(wraps=judge._runner), Mock(wraps=detours._agrees)
    monkeypatch.setattr(saved, "_passed", set())  # as in a new kernel
    monkeypatch.setattr(judge, "_runner", checked)
    monkeypatch.setattr(detours, "_agrees", compared)
    board = my_game(function("def try_move(board, piece, dx, dy): return piece"), lesson=5, rules="kicks")
    board.live._session.restart()
    names = [call.args[0].name for call in checked.call_args_list]
    assert names.count("collides") == names.count("try_move") == 1 and board.live._failing == ["try_move"]
    assert [call.args[0] for call in compared.call_args_list].count("collides") == 1
