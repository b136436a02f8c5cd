"""A student's folder: init, their own game from earlier notebooks, and their zip."""

import io
import json
import os
import zipfile
from pathlib import Path

import pytest
from student import function

from tetris_edu._base.course import LESSONS
from tetris_edu._cli import main
from tetris_edu._exercises import EXERCISES
from tetris_edu._work import backup
from tetris_edu._work.copies import blank_cell, blank_lesson, with_answers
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


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_init_fills_gaps_and_overwrites_nothing(folder, capsys):
    assert sorted(contents(folder)) == [f"{name}.ipynb" for name in LESSONS]
    save(folder, 4, collides="mine")
    before = contents(folder)
    (folder / "02_shapes.ipynb").unlink()
    for kind in ([], ["--solutions"], ["--nbgrader"]):
        main(["init", ".", *kind])
        assert contents(folder) == before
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
    assert set(board._theirs) == {"is_inside", "draw_cell"}
    assert "fillCircle" in {command.name for command in board._still().commands}
    strip = board._stage.shown.footer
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
    assert set(my_game(lesson=3)._theirs) == {"is_inside", "move_piece"}
    assert set(my_game(function(blank_cell("is_inside")), lesson=1)._theirs) == {"is_inside"}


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
    assert "Yours (25 of 26)" in my_game(*given, lesson=7)._stage.shown.footer


def test_their_modern_game_says_which_call_is_missing(folder):
    save(folder, 7, after_landing=EXERCISES["after_landing"].solution.replace("score_for(cleared)", "10 * cleared"))
    assert "after_landing" in my_game(lesson=8)._theirs
    board = my_game(lesson=8, rules="modern")
    assert not board._theirs and "does not call <code>score_for</code>" in board._stage.shown.footer


def zip_of(folder):
    return backup.pack(backup.notebooks_in(folder), "Ana")


def answer(points):
    return f"def score_for(lines):\n    return lines * {points}"


def test_a_zip_replaces_fresh_lessons_however_new_they_are(folder):
    path = save(folder, 5, day=1, score_for=answer(1))
    before, data = contents(folder), zip_of(folder)
    save(folder, 5, day=2)
    assert backup.restore(data, folder) == ([f"{path.name}: restored, with 1 answer"], True)
    assert contents(folder) == before


@pytest.mark.parametrize(("zipped", "here"), [(1, 2), (2, 1)])
def test_of_two_versions_the_newer_keeps_the_name_and_neither_is_lost(folder, zipped, here):
    save(folder, 5, day=zipped, score_for=answer(zipped))
    data = zip_of(folder)
    path = save(folder, 5, day=here, score_for=answer(here))
    for _ in range(2):
        backup.restore(data, folder)
    assert "lines * 2" in path.read_text()
    assert "lines * 1" in (folder / "05_save_and_clear (older copy).ipynb").read_text()
    assert len(contents(folder)) == len(LESSONS) + 1


def test_a_blank_or_damaged_notebook_in_a_zip_replaces_nothing(folder):
    (folder / "04_collision.ipynb").write_text('{"cells": [')
    data = zip_of(folder)
    save(folder, 4, day=1, collides="mine")
    save(folder, 5, day=1, score_for=answer(1))
    before = contents(folder)
    assert backup.restore(data, folder) == (["04_collision.ipynb is cut short or damaged, and is not restored"], False)
    assert contents(folder) == before


def zipped(entries):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in entries.items():
            archive.writestr(name, data)
    return file.getvalue()


def test_entries_land_in_the_folder_whatever_their_paths(tmp_path):
    (folder := tmp_path / "a" / "b").mkdir(parents=True)
    names = [
        "../up.ipynb",
        "Ana/in.ipynb",
        "C:\\win.ipynb",
        "__MACOSX/._in.ipynb",
        ".ipynb_checkpoints/c.ipynb",
        "x.py",
    ]
    backup.restore(zipped(dict.fromkeys(names, '{"cells": []}')), folder)
    written = {path.relative_to(folder) for path in tmp_path.rglob("*.*")}
    assert written == {Path("in.ipynb"), Path("win.ipynb")}


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"not a zip", "not a zip"),
        (zipped({"notes.txt": "hello"}), "no notebook"),
        (zipped({f"{n}.ipynb": '{"cells": []}' for n in range(201)}), "more than 200"),
    ],
    ids=["text", "no notebook", "too many"],
)
def test_a_bad_zip_is_refused_and_nothing_changes(folder, data, words):
    before = contents(folder)
    with pytest.raises(backup.Refused, match=words):
        backup.restore(data, folder)
    assert contents(folder) == before


@pytest.mark.parametrize(("name", "file"), [("李雷", "李雷.zip"), ("../a/b:", "a b.zip"), ("...", "student.zip")])
def test_the_zip_has_their_name(name, file):
    assert backup.zip_name(name) == file
