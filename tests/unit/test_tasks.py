"""Notebooks that are not lessons: how they are handed out and kept, and that they neither give nor cost a mark."""

import ast
import json

import nbformat
import pytest
from hand_ins import download, notebook, solutions, write
from keeping import restore
from tasks import FILE, RISE, RISING, WRONG, task_with

from tetris_edu import play
from tetris_edu._browser.pages import pages
from tetris_edu._cli import main
from tetris_edu._course import TASKS
from tetris_edu._exercises import EXERCISES
from tetris_edu._notebooks.copies import blank_notebook, lesson_files
from tetris_edu._notebooks.files import code_cells, parse, task_of
from tetris_edu._notebooks.saved import SavedAnswers


@pytest.mark.parametrize("task", TASKS)
def test_a_task_is_valid_says_what_it_is_and_imports_only_public_names(task):
    nbformat.validate(book := blank_notebook(task))
    assert task_of(book) == task
    assert not any(cell.get("outputs") for cell in book["cells"])
    nodes = ast.walk(ast.parse("\n".join(code_cells(book))))
    assert not [node.module for node in nodes if isinstance(node, ast.ImportFrom) and "._" in node.module]


@pytest.mark.parametrize("kind", [[], ["--solutions"], ["--nbgrader"]])
def test_the_tasks_come_blank_with_lesson_7(tmp_path, kind):
    main(["init", str(tmp_path), "--lessons", "6,8", *kind])
    assert not (tmp_path / FILE).exists()
    main(["init", str(tmp_path), "--lessons", "7", *kind])
    assert all(json.loads((tmp_path / f"{task}.ipynb").read_bytes()) == blank_notebook(task) for task in TASKS)


def test_the_front_page_lists_them_after_lesson_7():
    page = pages([7, 8], {}, "own")["index.html"].decode()
    places = [page.index(f'data-file="{name}.ipynb"') for name in ("07_whole_game", *TASKS, "08_modern_rules")]
    assert places == sorted(places)
    assert FILE not in pages([6, 8], {}, "own")["index.html"].decode()


@pytest.mark.parametrize("task", TASKS)
def test_a_later_game_takes_no_answer_from_a_task(tmp_path, task):
    write(tmp_path, {"copy.ipynb": task_with(*solutions(7).values(), task=task), "old.ipynb": notebook(RISE, RISING)})
    saved = SavedAnswers(tmp_path, [EXERCISES[name] for name in solutions(7)])
    assert not saved.passing and not saved.paths


@pytest.mark.parametrize(
    ("here", "there"),
    [
        (lesson_files()[FILE], notebook(RISE)),
        (task_with(RISE), lesson_files()[FILE]),
        (task_with(RISE), task_with(RISE, "show(board)")),
    ],
    ids=["homemade", "blank in the zip", "more in an older zip"],
)
def test_a_restore_keeps_the_work_of_both_copies_of_a_task(tmp_path, here, there):
    restore(download("Ann", {FILE: there}), write(tmp_path, {FILE: here}))
    book = parse((tmp_path / FILE).read_bytes())
    assert task_of(book) and {*code_cells(parse(here)), *code_cells(parse(there))} == set(code_cells(book))


def test_the_game_does_not_call_the_new_rule_a_failure():
    def failing(source):
        exec("from tetris_edu.game import *\nimport numpy as np\n" + source, names := {"__name__": "__main__"})
        board = play(names["after_landing"])
        board.close()
        return board.live._failing

    assert failing(f"{RISE}\n{RISING}") == [] and failing(WRONG) == ["after_landing"]
