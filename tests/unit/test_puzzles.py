"""Puzzles and hints, without a page."""

import re
from itertools import permutations

import pytest

from tetris_edu._checking.exercise import Exercise
from tetris_edu._checking.puzzle import INDENTED, NO_WRONG_LINES, Puzzle, has_puzzle, right_lines
from tetris_edu._exercises import EXERCISES

each_puzzle = pytest.mark.parametrize("exercise", [*filter(has_puzzle, EXERCISES.values())], ids=lambda e: e.name)


def rows_of(puzzle, *lines):
    texts = [line.text for line in puzzle.lines]
    return [(texts.index(line.strip()), (len(line) - len(line.lstrip())) // 4) for line in lines]


@each_puzzle
def test_it_can_be_solved_and_does_not_start_solved(exercise):
    puzzle = Puzzle(exercise)
    assert not puzzle._works(sorted(puzzle.answer))
    assert puzzle.test(puzzle.answer).passed


@each_puzzle
def test_it_has_a_plan_and_wrong_lines_that_can_replace_no_right_one(exercise):
    puzzle = Puzzle(exercise)
    assert sum(exercise.plan.values()) == len(puzzle.answer) and 1 <= len(exercise.wrong_lines) <= 2
    for [(wrong, _)] in (rows_of(puzzle, line) for line in exercise.wrong_lines):
        for number, (_, depth) in enumerate(puzzle.answer):
            rows = [*puzzle.answer[:number], (wrong, depth), *puzzle.answer[number + 1 :]]
            assert not puzzle._works(rows), puzzle._source(rows)


def test_any_right_order_passes():
    puzzle = Puzzle(EXERCISES["longest_drought"])
    first, second, *rest = puzzle.answer
    assert puzzle.test([second, first, *rest]).passed


def test_a_failed_try_gets_the_checks_own_words_and_its_line():
    puzzle = Puzzle(EXERCISES["clear_rows"])
    rows = rows_of(puzzle, "for y in find_full_rows(board):", "board = remove_row(board, y)", "return board")
    result = puzzle.test(rows)
    assert result.mistake == "needs_indent" and puzzle.row_at(rows, result.line) == rows[1][0]
    assert puzzle.test([rows[0], (rows[1][0], 1), (rows[2][0], 1)]).status in ("wrong", "error")


def test_each_different_failure_makes_it_easier_until_two_lines_are_left():
    puzzle = Puzzle(EXERCISES["remove_row"])
    tries = [[(at, 3) for at in order] for order in permutations(range(len(puzzle.lines)))][:9]
    for failures, rows in enumerate(tries, 1):
        puzzle.test(rows)
        puzzle.test(rows)
        assert puzzle.failures == failures
        assert len(puzzle.offered) == len(puzzle.rows) == (7 if failures < NO_WRONG_LINES else 5)
        assert (set(puzzle.rows) == set(puzzle.answer)) == (failures >= INDENTED)
    assert puzzle.rows[:3] == puzzle.placed == puzzle.answer[:3]


def test_a_model_alone_is_enough():
    def total(numbers: list[int]) -> int:
        # no docstring, a comment, and a line that goes on
        found = 0

        for number in numbers:  # each
            found = max(
                found,
                found + number,
            )
        return found

    puzzle = Puzzle(Exercise(total, 0, lambda rng: [([1, -2, 3],), ([],)], hints=[]))
    assert sorted(line.text.split()[0] for line in puzzle.lines) == ["for", "found", "found", "return"]
    assert not puzzle.test(sorted(puzzle.answer)).passed and puzzle.test(puzzle.answer).passed


@pytest.mark.parametrize("exercise", EXERCISES.values(), ids=EXERCISES)
def test_no_hint_holds_a_line_of_the_answer(exercise):
    quoted = [part for hint in exercise.hints for part in re.findall(r"`([^`]*)`", hint)]
    for line in right_lines(exercise):
        gist = re.sub(r"^(return|if|elif|while) |:$", "", line.text)
        assert not any(line.text in part or ("(" in gist and gist in part) for part in quoted), line.text
    assert not any(re.match(r"return .*\.\.\.", part) for part in quoted)
