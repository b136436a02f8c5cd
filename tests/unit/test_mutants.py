"""No wrong answer passes: a mutant of a model answer fails its check, unless it behaves like the model on any input."""

from dataclasses import replace
from random import Random

import pytest
from any_input import ARGUMENTS
from mutation import mutants
from student import function
from sweeps import swept

from tetris_edu._checking import judge
from tetris_edu._exercises import EXERCISES
from tetris_edu._running.values import frozen

POOL = 100
SMALLER_POOLS = {  # where a call is slow, or there is only one
    "empty_board": 2,
    "draw_region": 1,
    "draw_cell": 12,
    "draw_piece": 20,
    "draw_board": 5,
    "column_heights": 25,
    "count_holes": 25,
    "row_transitions": 15,
    "column_transitions": 15,
    "cumulative_wells": 20,
    "draw_skyline": 5,
    "let_cells_fall": 15,
    "safe_shapes": 25,
    "most_rows_by_keys": 10,
    "placements": 15,
    "best_move": 12,
}

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning", "ignore::SyntaxWarning")


def passes(exercise, answer):
    """With few steps to spare: many mutants never end, and the others take about as many as the model."""
    return judge.passes(exercise, answer, steps=5000)


def with_chosen_cases(exercise):
    """The exercise without its random cases, so that no mutant is caught by the luck of a seed."""
    first, *others = (list(exercise.cases(Random(seed))) for seed in range(8))
    in_all = set.intersection(*(set(map(frozen, cases)) for cases in others))
    return replace(exercise, cases=lambda rng: [case for case in first if frozen(case) in in_all])


def with_any_input(exercise):
    """The exercise with cases that owe nothing to its own. It still says which results are the same."""
    rng = Random(exercise.name)
    pool = [ARGUMENTS[exercise.name](rng) for _ in range(SMALLER_POOLS.get(exercise.name, POOL))]
    return replace(exercise, cases=lambda rng: pool)


def wrong_and_passing(exercise, choose=list):
    chosen, anything = with_chosen_cases(exercise), with_any_input(exercise)
    answers = {source: function(source) for source in choose(mutants(exercise.solution))}
    return [source for source, answer in answers.items() if passes(chosen, answer) and not passes(anything, answer)]


@pytest.mark.parametrize("exercise", EXERCISES.values(), ids=EXERCISES)
def test_a_mutant_that_passes_behaves_like_the_model(exercise):
    assert passes(with_any_input(exercise), function(exercise.solution))
    survivors = wrong_and_passing(exercise, swept)
    assert not survivors, "Add a case that these fail:\n\n" + "\n\n".join(survivors)


def test_a_missing_case_is_noticed():
    exercise = EXERCISES["is_inside"]
    no_floor = replace(exercise, cases=lambda rng: [(x, y) for x, y in exercise.cases(rng) if y != 20])
    assert "def is_inside(x, y):\n    return 0 <= x < WIDTH and 0 <= y <= HEIGHT" in wrong_and_passing(no_floor)


@pytest.mark.parametrize(
    "exercise", [exercise for exercise in EXERCISES.values() if exercise.valid], ids=lambda e: e.name
)
def test_every_case_is_one_that_an_answer_must_handle(exercise):
    cases = [case for seed in range(8) for case in exercise.cases(Random(seed))]
    assert all(exercise.valid(*case) for case in [*cases, *with_any_input(exercise).cases(None)])
