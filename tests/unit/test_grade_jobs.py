"""What the grader makes of all that a confined Python may tell, with no such Python."""

import argparse
import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tetris_edu._grading import command
from tetris_edu._grading.jobs import LINE, NO_ANSWER, STARTED, Job, Limits, Mark, marks_in, marks_of
from tetris_edu._grading.pages import contained
from tetris_edu._running.watchdog import SECONDS

JOB = Job({}, {"collides": ["a"], "try_move": ["a"]})
DONE = [Mark("try_move")], ""


class Scripted:
    def __init__(self, *runs):
        self.runs, self.jobs = list(runs), []

    async def run(self, setup, job):
        self.jobs.append(Job(*json.loads(job)))
        marks, ending = self.runs.pop(0) if self.runs[1:] else self.runs[0]
        return json.dumps([list(map(json.dumps, marks)), ending])

    def marks(self):
        with ThreadPoolExecutor() as thread:  # Playwright may have a loop running in this one
            return thread.submit(asyncio.run, marks_of(JOB, self, "null")).result()


def test_the_grader_gives_an_answer_the_time_that_a_notebook_does():
    command.add_arguments(parser := argparse.ArgumentParser())
    assert Limits(parser.get_default("seconds"), parser.get_default("memory")) == Limits(SECONDS)


@pytest.mark.parametrize(("ending", "status"), [("long_step", "timeout"), ("ended_python", "error")])
def test_an_ending_counts_against_the_first_version_as_a_slip_with_words(ending, status):
    runner = Scripted(([Mark("collides", STARTED, source="def")], ending), ([Mark("collides")], ""), DONE)
    [mark] = runner.marks().values()
    assert (mark.exercise, mark.status, mark.mistake, mark.source) == ("collides", status, ending, "def")
    assert mark.title and mark.advice.replace("`", "")[:20] in mark.feedback


def test_it_counts_against_no_other():
    told = [Mark("collides", STARTED), Mark("collides", "passed"), Mark("try_move", STARTED), Mark("other", "passed")]
    assert Scripted((told, "ended_python"), DONE).marks() == {"collides": Mark("collides", "passed")}


def test_a_line_that_ends_python_is_left_out_next_time():
    runner = Scripted(
        ([Mark("collides", LINE, source="9**9**9")], "long_step"), ([Mark("collides", "passed")], ""), DONE
    )
    assert runner.marks()["collides"].points == 1 and runner.jobs[1].left_out == ["9**9**9"]


@pytest.mark.parametrize("told", [[], [Mark("collides", LINE)], [Mark("collides", "wrong"), Mark("try_move", "error")]])
def test_a_python_that_always_tells_the_same_is_not_run_for_ever(told):
    assert [mark.points for mark in Scripted((told, "ended_python")).marks().values()] == [0, 0]


def test_a_failed_version_is_passed_over_by_the_next_python():
    runner = Scripted(
        ([Mark("collides", "wrong"), Mark("collides", NO_ANSWER), Mark("try_move", "passed")], ""), ([], "")
    )
    runner.marks()
    assert list(runner.jobs[1].candidates) == ["collides"] and runner.jobs[1].failed["collides"] == 2


@pytest.mark.parametrize(
    ("statuses", "expected"),
    [
        (["wrong", "error", "passed"], ["passed"]),
        ([NO_ANSWER, "wrong", "error", "unattempted"], ["wrong"]),
        ([NO_ANSWER, "unattempted"], []),
    ],
)
def test_a_pass_counts_or_else_the_first_failure(statuses, expected):
    marks = Scripted(([Mark("collides", status) for status in statuses], ""), DONE).marks()
    assert [mark.status for mark in marks.values()] == expected


def test_only_well_formed_marks_are_taken():
    lines = ["\x80\x04K", "3", '["a", "great"]', '["a", "passed", []]', '["a", "wrong"]', '["b", "pas']
    assert marks_in(lines) == [Mark("a", "wrong")]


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
