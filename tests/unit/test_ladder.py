"""Which help a card offers, with solutions and without."""

import re

import pytest
from student import function

from tetris_edu import check, hint, solution
from tetris_edu._exercises import EXERCISES, HUNTS
from tetris_edu._notebooks.copies import blank_cell
from tetris_edu._notebooks.handout import NO_SOLUTIONS
from tetris_edu.lesson import bug_hunt, puzzle

WRONG = "def clear_rows(board):\n    return board"


def calls_on(result):
    assert all(call in result._repr_html_() for call in re.findall(r"(?m)^    (\w+\(.*)", result.footer))
    return re.findall(r"(?m)^    (\w+)\(", result.footer)


def hunt():
    return bug_hunt(function(blank_cell("article_queue")), 1, 1)


def test_a_card_names_the_rungs_that_it_has_in_order():
    assert calls_on(check(function(WRONG))) == ["step_through", "hint", "puzzle", "solution"]
    assert calls_on(check(function(blank_cell("clear_rows")))) == ["hint", "puzzle"]
    assert calls_on(check(function(blank_cell("score_for")))) == ["hint"]
    assert calls_on(hunt()) == ["hint", "solution"]
    right = check(function(EXERCISES["clear_rows"].solution))
    assert calls_on(right) == [] and "remove_row(board, y)" in right._repr_html_()


@pytest.mark.parametrize(
    ("name", "words"),
    [("score_for", "One line"), ("article_queue", "bug hunt"), ("colides", "`collides`?"), (3, "needs a function")],
)
def test_where_there_is_no_puzzle_a_card_says_why(name, words):
    assert words in repr(puzzle(name))


def test_without_solutions_nothing_shows_or_mentions_one(tmp_path, monkeypatch):
    (tmp_path / NO_SOLUTIONS).touch()
    monkeypatch.chdir(tmp_path)
    assert calls_on(check(function(WRONG))) == ["step_through", "hint"] and calls_on(hunt()) == ["hint"]
    assert "remove_row" not in check(function(EXERCISES["clear_rows"].solution))._repr_html_()
    for name in [*EXERCISES, *HUNTS]:
        assert "teacher has turned" in repr(solution(name)) and "def " not in repr(solution(name))
        assert not re.search("solution|puzzle", repr([hint(name) for _ in range(3)]))
    assert "teacher has turned" in repr(puzzle("clear_rows"))
