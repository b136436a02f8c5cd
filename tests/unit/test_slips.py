"""Every known slip is refused with its own message, and model-written answers in other spellings get the same."""

import pytest
from stored import RIGHT_ANSWERS, WRONG_ANSWERS
from student import function, run
from sweeps import swept

from tetris_edu import check
from tetris_edu._checking.judge import judge
from tetris_edu._exercises import EXERCISES
from tetris_edu._grading.pages import contained

SLIPS = swept(((each, slip) for each in EXERCISES.values() for slip in each.slips), kind=lambda pair: pair[0].name)
RIGHT, WRONG = (swept(answers, kind=lambda answer: answer.name) for answers in (RIGHT_ANSWERS, WRONG_ANSWERS))


@pytest.mark.parametrize(("exercise", "slip"), SLIPS, ids=[f"{exercise.name}-{slip.id}" for exercise, slip in SLIPS])
def test_a_slip_is_refused_with_its_own_message(exercise, slip):
    assert slip.programs
    for program in slip.programs:
        result = judge(exercise, program)
        assert (result.passed, result.mistake) == (False, slip.id)
        assert result.diagnosis.advice == slip.message
        assert slip.message in result.message and "Yours" in result._repr_html_() and "Yours" in repr(result)
        assert contained(card := result._repr_html_()) == card  # or the grader's report would show it as text


@pytest.mark.parametrize("exercise", EXERCISES.values(), ids=EXERCISES)
def test_an_exercise_has_hints_slips_and_a_solution_that_passes(exercise):
    assert len(exercise.hints) in (2, 3)
    assert (
        len({slip.id for slip in exercise.slips})
        == len({slip.message for slip in exercise.slips})
        == len(exercise.slips)
        > 1
    )
    assert "->" not in exercise.solution
    assert judge(exercise, function(exercise.solution)).passed


@pytest.mark.parametrize(("name", "style", "source"), RIGHT, ids=[*map(str, RIGHT)])
def test_a_right_answer_passes_in_any_style(name, style, source):
    result = check(run(source)[name])
    assert result.passed, result.message


def test_every_exercise_has_several_right_answers():
    names = [answer.name for answer in RIGHT_ANSWERS]
    assert min(map(names.count, EXERCISES)) >= 2


@pytest.mark.parametrize(("name", "mistake", "source"), WRONG, ids=[*map(str, WRONG)])
def test_a_wrong_answer_gets_its_name_or_none(name, mistake, source):
    result = check(run(source)[name])
    assert (result.passed, str(result.mistake)) == (False, mistake)
