"""The real nbgrader releases and autogrades our source notebooks, and gives the marks that we give."""

import importlib.util
import json
import os
import subprocess
import sys
import sysconfig

import nbformat
import pytest
from hand_ins import BY_HEART, grade, solutions, write
from student import best_result

from tetris_edu._cli import main
from tetris_edu._exercises import EXERCISES
from tetris_edu._notebooks.copies import lesson_files, with_answers
from tetris_edu._notebooks.files import code_cells, parse
from tetris_edu._notebooks.for_nbgrader import source_files

LESSONS = {1: "01_region", 4: "04_collision"}
RIGHT = solutions(1) | solutions(4)
FAULTY = {
    "is_inside": "def is_inside(x, y):\n    return x < WIDTH and y < HEIGHT",
    "cell_to_pixel": BY_HEART,
    "collides": "def collides(board, piece):\n    return 1 / 0",
    "drop_piece": "def drop_piece(board, piece):\n    while True:\n        pass",
}
STUDENTS = {"right": RIGHT, "mixed": RIGHT | FAULTY, "blank": {}}


def test_the_source_notebooks_are_valid_and_hold_an_answer_and_a_test_for_every_exercise():
    notebooks = [parse(data) for data in source_files().values()]
    cells = [cell for notebook in notebooks for cell in notebook["cells"] if "nbgrader" in cell["metadata"]]
    points = {cell["metadata"]["nbgrader"]["grade_id"]: cell["metadata"]["nbgrader"].get("points") for cell in cells}
    assert points == dict.fromkeys(EXERCISES) | {f"{name}_test": int(e.core) for name, e in EXERCISES.items()}
    for notebook in notebooks:
        nbformat.validate(notebook)
    code = [code_cells(parse(data)) for name, data in source_files().items() if name[0].isdigit()]
    assert [name for name, e in EXERCISES.items() if not best_result(name, [code[e.lesson]])] == []


def test_untouched_lessons_earn_nothing_and_lose_nothing(tmp_path):
    marks = grade(write(tmp_path / "Ann", lesson_files()), tmp_path / "out")
    assert marks == {"Ann": dict.fromkeys(EXERCISES, "") | {"total": "0"}}


@pytest.mark.skipif(not importlib.util.find_spec("nbgrader"), reason="nbgrader is not installed: pip install nbgrader")
def test_nbgrader_gives_the_same_marks(tmp_path, monkeypatch):
    from nbgrader.api import Gradebook

    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)  # nbgrader runs `alembic`
    monkeypatch.setenv("JUPYTER_PREFER_ENV_PATH", "1")

    def nbgrader(*arguments):
        command = [sys.executable, "-m", "nbgrader", *arguments]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
        assert done.returncode == 0, done.stderr

    assert main(["init", "--nbgrader", str(tmp_path / "source/tetris")]) == 0
    for path in (tmp_path / "source/tetris").glob("*.ipynb"):
        if path.stem not in LESSONS.values():
            path.unlink()
    nbgrader("generate_assignment", "tetris")
    for lesson in LESSONS.values():
        released = parse((tmp_path / f"release/tetris/{lesson}.ipynb").read_bytes())
        assert not any("SOLUTION" in cell or "check_on_new_cases" in cell for cell in code_cells(released))
        for student, answers in STUDENTS.items():
            notebook = json.dumps(with_answers(released, answers)).encode()
            write(tmp_path / "submitted" / student / "tetris", {f"{lesson}.ipynb": notebook})
    nbgrader("autograde", "tetris")

    ours = grade(tmp_path / "submitted", tmp_path / "ours", "--lessons", *map(str, LESSONS))
    assert [name for name in RIGHT if ours["mixed"][name] != "1"] == list(FAULTY)
    assert {ours["right"][name] for name in RIGHT} == {"1"}
    assert {ours["blank"][name] for name in RIGHT} == {""}
    with Gradebook(f"sqlite:///{tmp_path / 'gradebook.db'}") as book:
        for student in STUDENTS:
            assert book.find_submission("tetris", student).score == int(ours[student]["total"])
            for name in RIGHT:
                theirs = book.find_grade(f"{name}_test", LESSONS[EXERCISES[name].lesson], "tetris", student)
                assert theirs.score == (ours[student][name] == "1" and EXERCISES[name].core), (student, name)
