"""A recording says what a function did, and changes none of it."""

import pytest
from stored import RIGHT_ANSWERS, WRONG_ANSWERS
from student import function, run
from sweeps import swept

from tetris_edu._checking.trials import expectations
from tetris_edu._course import taught_by
from tetris_edu._exercises import EXERCISES
from tetris_edu._pictures.painting import new_canvas
from tetris_edu._running.attempts import attempt
from tetris_edu._running.linking import Program
from tetris_edu._running.recording import MOST_STEPS, record
from tetris_edu._running.snapshots import Uncopied
from tetris_edu._running.values import fresh, frozen
from tetris_edu._running.watchdog import Budget
from tetris_edu._text.boards import board_from
from tetris_edu.shapes import Piece

BOARD = board_from("IIII......")
COLLIDES = """\
def collides(board, piece):
    '''Is it blocked?'''
    for x, y in piece_cells(piece):
        if blocked(board, x, y):
            return True
"""
BLOCKED = """\
def blocked(board, x, y):
    return board[y][x] != EMPTY
"""


def story(recording):
    return [(step.function, step.line, step.kind, step.result) for step in recording.steps]


def test_a_helper_is_stepped_into_and_an_exercise_is_one_step():
    recording = record(function(COLLIDES, BLOCKED), (BOARD, Piece(6, 0, 3, 19)), name="collides", lesson=4)
    assert story(recording) == [
        ("collides", 1, "start", None),
        ("collides", 3, "call", [(3, 19), (4, 19), (3, 20), (4, 20)]),
        ("collides", 3, "test", True),
        ("blocked", 1, "start", 4),
        ("blocked", 2, "return", True),
        ("collides", 4, "test", True),
        ("collides", 5, "return", True),
    ]
    assert [step.depth for step in recording.steps] == [0, 0, 0, 1, 1, 0, 0]
    assert (recording.value, recording.fault, recording.complete) == (True, None, True)
    assert (recording.steps[2].variables["x"], recording.steps[2].variables["y"]) == (3, 19)


def test_without_detail_there_are_only_the_lines():
    recording = record(function(COLLIDES, BLOCKED), (BOARD, Piece(6, 0, 3, 0)), lesson=4, detail=False)
    assert story(recording)[-3:] == [
        ("collides", 4, "test", False),
        ("collides", 3, "test", False),
        ("collides", 5, "end", None),
    ]
    assert not any(step.variables or step.values or step.touches or step.kind == "call" for step in recording.steps)


def test_an_error_is_the_last_step_and_has_the_cell_that_was_asked_for():
    recording = record(function(COLLIDES, BLOCKED), (BOARD, Piece(5, 1, 9, 3)), lesson=4)
    assert recording.fault.name == "IndexError"
    assert story(recording)[-1] == ("blocked", 2, "fault", None)
    assert [touch[1:] for touch in recording.steps[-1].touches] == [([], [(10, 3)], False)]


def row(y, xs=range(10)):
    return [(x, y) for x in xs]


@pytest.mark.parametrize(
    ("lines", "cells", "asked", "written"),
    [
        ("board[3, 2]", [(2, 3)], [], False),
        ("board[3][2] = 1", [(2, 3)], [], True),
        ("board[3, 2] += 1", [(2, 3)], [], True),
        ("board[5, -1]", [(9, 5)], [(-1, 5)], False),
        ("board[-1][2]", [(2, 19)], [(2, -1)], False),
        ("board[20]", [], row(20), False),
        ("board[2, 10] = 1", [], [(10, 2)], True),
        ("line = board[4]; line[-2] = 1", [(8, 4)], [(-2, 4)], True),
        ("line = board[4]; 0 in line", row(4), [], False),
        ("board[:2, 7]", [(7, 0), (7, 1)], [], False),
        ("board[18:][1, 3:5]", row(19, [3, 4]), [], False),
        ("board[::-1][0, 1]", [(1, 19)], [], False),
        ("board.T[2][7]", [(2, 7)], [], False),
        ("board.ravel()[23]", [(3, 2)], [], False),
        ("board[board > 0] = 0", row(19, range(4)), [], True),
        ("new = board.copy(); new[1] = 0", row(1), [], True),
        ("[board[0, x] for x in [6]]", [(6, 0)], [], False),
    ],
)
def test_the_cells_that_a_line_touches(lines, cells, asked, written):
    steps = record(function(f"def f(board):\n    {lines}"), [BOARD]).steps
    [touch] = [step for step in steps if step.touches][-1].touches
    assert touch[1:] == (cells, asked, written)


def test_a_loop_over_an_array_touches_one_item_a_round():
    source = "def f(board):\n    for y, line in enumerate(board[18:]):\n        for cell in line:\n            pass"
    touched = [touch.cells for step in record(function(source), [BOARD]).steps for touch in step.touches]
    assert touched == [row(18), *([cell] for cell in row(18)), row(19), *([cell] for cell in row(19))]


def test_variables_are_as_they_were_and_two_names_for_one_array_stay_one():
    source = "def f(board):\n    same, new, ys = board, board.copy(), []\n    ys.append(1)\n    same[0, 0] = 7"
    _, first, _, last, _ = record(function(source), [BOARD]).steps
    assert (first.variables["ys"], last.variables["ys"]) == ([], [1])
    assert [step.variables[name][0, 0] for step in (first, last) for name in ("board", "new")] == [0, 0, 7, 0]
    assert last.touches[0].array is last.variables["board"] is last.variables["same"]
    assert BOARD[0, 0] == 0


def test_each_step_has_what_it_printed():
    steps = record(function("def f():\n    print('a')\n    x = 1\n    print(x)"), []).steps
    assert [step.printed for step in steps] == ["", "a\n", "", "1\n", ""]


@pytest.mark.parametrize(
    "body", ["while True: pass", "while n: seen.append(board.copy())", "[0 for _ in iter(int, 1)]"]
)
def test_an_endless_loop_leaves_its_first_steps(body):
    recording = record(function(f"def f(board, n):\n    seen = []\n    {body}"), [BOARD, 1], budget=Budget(20_000))
    assert recording.fault.timed_out
    assert 2 <= len(recording.steps) <= MOST_STEPS


def test_a_long_run_goes_on_to_its_end_on_the_same_budget():
    count = function("def f():\n    n = 0\n    while n < 5000:\n        n = n + 1\n    return n")
    recording = record(count, [], budget=Budget(attempt(count, Budget()).steps + 10))
    assert (recording.value, recording.complete, len(recording.steps)) == (5000, False, MOST_STEPS)


def test_none_of_the_students_methods_is_run_to_record_a_value():
    source = "class Loud(list):\n    def __repr__(self): print('!')\n    __iter__ = __len__ = __eq__ = __repr__\n"
    recording = record(function(source + "\ndef f():\n    loud = [Loud()]"), [])
    assert (recording.printed, recording.steps[-1].variables) == ("", {"loud": [Uncopied("Loud")]})


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ("f = lambda n: 10 * n", 30),
        ("def f(n):\n    return sum(g(n))\ndef g(n):\n    yield from range(n)\n    yield 10", 13),
        ("def f(n):\n    return n and n + f(n - 1)", 6),
        ("def make(k):\n  def f(n):\n    nonlocal k\n    k += n\n    return k\n  return f\nf = make(1)", 4),
        ("import functools\n@functools.cache\ndef f(n):\n    return f'{n!r:>{n}}{n = }'", "  3n = 3"),
        ("def f(n):\n  try: [][n]\n  except IndexError as error: return 1\n  finally: del n", 1),
        ("def f(n):\n    match [n]:\n        case [np.pi]: pass\n        case [m] if m > 1: return m", 3),
        ("def f(n):\n  for i in range(n):\n    if (j := i) < 2: continue\n    break\n  else: j = 9\n  return j", 2),
        ("def f(n):\n    ys = [*range(n)]\n    return sorted(ys[ys.pop(0):], key=lambda y: -y), max(*ys)", ([2, 1], 2)),
        ("total = 1\ndef f(n):\n    global total\n    total += n\n    return total", 4),
        ("def f(n):\n    return type(np.zeros((n, n))[0]) is np.ndarray and sorted(locals())", ["n"]),
    ],
)
def test_other_kinds_of_python_are_recorded_and_unchanged(source, value):
    recording = record(run(source)["f"], [3])
    assert (recording.value, recording.fault) == (value, None)
    assert [step.result for step in recording.steps if step.kind == "return" and not step.depth] == [value]


def test_a_function_without_source_runs_and_leaves_no_steps():
    recording = record(eval("lambda n: n + 1", {"__name__": "__main__"}), [1])
    assert (recording.value, recording.steps) == (2, [])


@pytest.mark.parametrize("exercise", swept(EXERCISES.values(), lambda e: e.lesson), ids=lambda e: e.name)
def test_stored_answers_do_the_same_when_they_are_recorded(exercise, monkeypatch):
    monkeypatch.setattr("tetris_edu._running.recording.MOST_STEPS", 150)
    name, lesson, (case, _) = exercise.name, exercise.lesson, expectations(exercise)[-1]

    def plain(answer, arguments, budget):
        linked = getattr(Program({name: answer}, taught=taught_by(lesson)), name)
        return attempt(lambda: linked(*map(fresh, arguments)), budget)

    def recorded(answer, arguments, budget):
        recording = record(answer, arguments, name=name, lesson=lesson, budget=budget)
        assert recording.steps or recording.fault
        return recording

    def outcome(call, source):
        canvas = new_canvas()
        result = call(run(source)[name], [canvas, *case] if exercise.draws else case, Budget(20_000))
        if fault := result.fault:
            return fault.name, fault.text, fault.timed_out or [line.number for line in fault.lines]
        return frozen(result.value), result.printed, repr(canvas.commands)

    for stored in RIGHT_ANSWERS + WRONG_ANSWERS:
        if stored.name == name:
            assert outcome(recorded, stored.source) == outcome(plain, stored.source), stored.source
