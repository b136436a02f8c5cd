"""The supervisor's decisions, with no process."""

import pytest

from tetris_edu._grading.cards import contained
from tetris_edu._grading.decisions import Look, Watch, after_look, counted, remaining, settled
from tetris_edu._grading.records import NO_ANSWER, STARTED, Job, Limits, Mark
from tetris_edu._student_code.watchdog import SECONDS

JOB = Job({}, {"collides": ["a"], "try_move": ["a"]}, {})


def ending(look_at):
    """Why and after how many seconds a process is ended, if look_at(seconds) is what the supervisor sees."""
    watch, limits = Watch(), Limits(seconds=10, megabytes=100)
    for tenths in range(1, 6001):
        if (watch := after_look(watch, look_at(tenths / 10), limits)).ending:
            return watch.ending, round(tenths / 10)
    return None


@pytest.mark.parametrize(
    ("look_at", "expected"),
    [
        pytest.param(lambda t: Look(1, t), ("long_step", 12), id="stuck in C"),
        pytest.param(lambda t: Look(1, t / 8), ("long_step", 96), id="stuck in C on a busy machine"),
        pytest.param(lambda t: Look(1, min(t, 1)), ("kept_waiting", 6), id="asleep"),
        pytest.param(lambda t: Look(1, t / 1000), ("kept_waiting", 260), id="dozing"),
        pytest.param(lambda t: Look(1, t, int(t * 50 * 2**20)), ("out_of_memory", 2), id="growing"),
        pytest.param(lambda t: Look(1 + int(t / 11), t), None, id="one slow answer after another"),
        pytest.param(lambda t: Look(0, 0), ("kept_waiting", 65), id="never starts"),
    ],
)
def test_when_a_process_is_ended(look_at, expected):
    assert ending(look_at) == expected


def test_the_grader_gives_an_answer_the_time_that_a_notebook_does():
    assert Limits().seconds == SECONDS


def test_an_ending_counts_against_the_first_version_and_no_other():
    [mark] = settled(JOB, [Mark("collides", STARTED, source="def")], "kept_waiting")
    assert (mark.exercise, mark.status, mark.mistake, mark.source) == ("collides", "timeout", "kept_waiting", "def")
    told = [Mark("collides", STARTED), Mark("collides", "passed"), Mark("try_move", STARTED), Mark("other", "passed")]
    assert settled(JOB, told, "ended_python") == [Mark("collides", "passed")]


@pytest.mark.parametrize("ending", ["long_step", "kept_waiting", "out_of_memory", "ended_python"])
def test_each_ending_is_a_slip_with_words(ending):
    [mark] = settled(JOB, [Mark("collides", STARTED)], ending)
    assert mark.mistake == ending and mark.title and mark.advice.replace("`", "")[:20] in mark.feedback


def test_a_process_that_tells_nothing_still_finishes_an_exercise():
    marks = settled(JOB, [], "ended_python")
    assert list(remaining(JOB, marks).candidates) == ["try_move"] and counted(marks)[0].status == "error"


def test_a_failed_version_is_passed_over_by_the_next_process():
    left = remaining(JOB, [Mark("collides", "wrong"), Mark("collides", NO_ANSWER), Mark("try_move", "passed")])
    assert list(left.candidates) == ["collides"] and left.failed["collides"] == 2


@pytest.mark.parametrize(
    ("statuses", "expected"),
    [
        (["wrong", "error", "passed"], ["passed"]),
        ([NO_ANSWER, "wrong", "error", "unattempted"], ["wrong"]),
        ([NO_ANSWER, "unattempted"], []),
    ],
)
def test_a_pass_counts_or_else_the_first_failure(statuses, expected):
    assert [mark.status for mark in counted([Mark("collides", status) for status in statuses])] == expected


@pytest.mark.parametrize(
    "card",
    [
        "</div>",
        "<div>",
        "<b><p></b></p>",
        "<style>*{}</style>",
        '<p id="s1"></p>',
        "<!--",
        '<p style="></p>',
        "<P></P>",
    ],
)
def test_a_card_that_could_reach_out_of_its_place_is_shown_as_text(card):
    assert contained(f"<p>fine</p>{card}").startswith("&lt;p&gt;fine")
