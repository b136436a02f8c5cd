"""A verdict depends on the code alone. tests/support/under_load.py also runs every stored answer on a crowded core."""

import gc
import itertools
import signal
import sys
import time
import tracemalloc

import pytest
from student import function

from tetris_edu import check
from tetris_edu._checking.trials import expectations
from tetris_edu._exercises import EXERCISES
from tetris_edu._running.attempts import attempt
from tetris_edu._running.watchdog import Budget, OutOfMemory, OutOfSteps, OutOfTime, Watchdog

SCORE = "def score_for(lines):\n    "
ENDLESS = "def drop_piece(board, piece):\n    while not collides(board, piece):\n        move_piece(piece, 0, 1)"


@pytest.mark.parametrize("source", [EXERCISES["best_move"].solution, ENDLESS], ids=["slow", "endless"])
def test_a_slower_machine_gives_the_same_card(source, monkeypatch):
    usual = repr(check(function(source)))
    for name in ("monotonic", "process_time"):
        clock = getattr(time, name)
        monkeypatch.setattr(time, name, lambda clock=clock: 5 * clock())
    assert repr(check(function(source))) == usual


def test_an_endless_loop_is_stopped_after_the_same_round_every_time():
    def rounds():
        spin = function("def spin():\n    while True:\n        rounds.append(1)", "rounds = []")
        assert isinstance(attempt(spin, Budget(1000)).fault.error, OutOfSteps)
        return len(spin.__globals__["rounds"])

    assert 300 < rounds() == rounds() <= 1000


def test_a_slow_answer_passes_and_a_far_too_slow_one_is_not_called_endless():
    assert check(function(SCORE + "for n in range(100_000): pass\n    return 10 * lines")).passed
    result = check(function(SCORE + "for n in range(10**9): pass\n    return 10 * lines"))
    assert (result.status, result.mistake) == ("timeout", "too_slow") and "never ends" not in result.message


def test_the_loop_is_blamed_and_not_the_helper_that_it_calls():
    helper = "def bad(n):\n" + "    n += 1\n" * 50 + "    return n\n"
    result = check(function(helper + SCORE + "while bad(lines): pass"))
    assert result.mistake == "endless_loop" and "in score_for" in result.message and "in bad" not in result.message
    assert result.evidence.line == ""


@pytest.mark.parametrize("line", ["rows.append(np.ones((20, 10)))", "rows = rows + rows", "rows += [str(rows)]"])
def test_a_loop_that_eats_memory_is_stopped_early_and_the_memory_comes_back(line):
    answer = function(f"{SCORE}rows = [1]\n    while True:\n        {line}")
    gc.disable()
    tracemalloc.start()
    try:
        result = check(answer)
        now, most = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
        gc.enable()
    assert (result.status, result.mistake) == ("timeout", "endless_loop")
    assert now < 5 * 2**20 and most < 350 * 2**20


@pytest.mark.parametrize(
    ("line", "stop"), [("sum(range(10**6))", OutOfTime), ("rows.append(b'x' * len(rows) * 10**5)", OutOfMemory)]
)
def test_few_steps_that_cost_much_are_stopped_too(line, stop):
    spin = function(f"def spin():\n    rows = []\n    while True: {line}")
    assert isinstance(attempt(spin, budget := Budget(seconds=0.5 if stop is OutOfTime else 15)).fault.error, stop)
    assert budget.spent


def first_check_of_best_move(monkeypatch, event):
    """The event comes at one of the watchdog's first looks, while the model answer runs."""
    looks, look = itertools.count(), Watchdog._look
    expectations.cache_clear()
    with monkeypatch.context() as patch:
        patch.setattr(Watchdog, "_look", lambda dog: (next(looks) == 2 and event(), look(dog)))
        return check(function(EXERCISES["best_move"].solution))


def test_an_interrupt_stops_the_check_and_leaves_nothing(monkeypatch):
    with pytest.raises(KeyboardInterrupt):
        first_check_of_best_move(monkeypatch, lambda: signal.default_int_handler(signal.SIGINT, None))
    assert sys.gettrace() is None and check(function(EXERCISES["best_move"].solution)).passed


def test_an_interrupt_in_the_students_own_line_is_no_slip():
    with pytest.raises(KeyboardInterrupt):
        check(function(SCORE + "__import__('signal').default_int_handler(2, None)"))


def test_a_machine_that_stalls_changes_no_verdict(monkeypatch):
    clock, lost = time.monotonic, []
    monkeypatch.setattr(time, "monotonic", lambda: clock() + sum(lost))
    assert first_check_of_best_move(monkeypatch, lambda: lost.append(50)).passed
    answer = function(SCORE + "stall()\n    return 10 * lines")
    answer.__globals__["stall"] = lambda: len(lost) == 1 and lost.append(50)
    assert check(answer).passed and lost == [50, 50]
