"""Given code is the same program in each language, and a teacher's words stay the teacher's."""

import ast

import pytest

from tetris_edu._checking.exercise import Exercise
from tetris_edu._checking.puzzle import right_lines
from tetris_edu._exercises import EXERCISES, HUNTS
from tetris_edu._language import ENGLISH, languages, speaking
from tetris_edu._language.given_code import words_in
from tetris_edu._notebooks.copies import blank_cell, exercise_in

OURS = [each for each in EXERCISES.values() if each.lesson is not None]
pytestmark = pytest.mark.parametrize("language", [each for each in languages() if each != ENGLISH])


def program(source):
    """Without its comments, and the text of its docstring."""
    [function] = ast.parse(source).body
    assert ast.get_docstring(function)
    del function.body[0]
    return ast.dump(function)


def test_only_the_words_of_given_code_change_and_all_of_them_do(language):
    for exercise in OURS:
        english, lines = [exercise.solution, blank_cell(exercise.name)], right_lines(exercise)
        with speaking(language):
            translated = [exercise.solution, blank_cell(exercise.name)]
            assert right_lines(exercise) == lines and exercise_in(translated[1]) == exercise.name
        for before, after in zip(english, translated, strict=True):
            assert program(after) == program(before)
            assert not {each.text for each in words_in(before)} & {each.text for each in words_in(after)}


def test_a_hunt_has_no_words_in_its_code_so_one_text_serves_every_language(language):
    with speaking(language):
        assert not any(words_in(f"{hunt.source}\n{hunt.fixed}\n{hunt.solution}\n") for hunt in HUNTS.values())


def test_hints_goals_and_slips_follow_the_language(language):
    def words():
        exercise = EXERCISES["collides"]
        slips = [text for slip in exercise.slips for text in (slip.title, slip.seen, *slip.causes.values())]
        return [*exercise.hints, *exercise.goals, *slips, *HUNTS["leaky_collides"].hints]

    english = words()
    with speaking(language):
        assert not set(words()) & set(english)
    assert words() == english


def test_a_teachers_words_stay_even_if_the_course_has_the_same(language):
    ours = EXERCISES["collides"]
    theirs = Exercise(ours.model, None, ours.cases, list(ours.hints))
    english = [ours.solution, ours.blank, *ours.hints]
    with speaking(language):
        assert [theirs.solution, theirs.blank, *theirs.hints] == english
