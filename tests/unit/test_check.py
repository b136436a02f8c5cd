"""check, hint and solution, with answers that try the checker itself."""

import logging
import sys
from collections import Counter

import numpy as np
import pytest
from marked_lines import MARKED
from stored import WRONG_ANSWERS
from student import function, run
from teacher import ANSWERS as OWN_ANSWERS

from tetris_edu import check, hint, lesson, solution
from tetris_edu._checking import diagnoses
from tetris_edu._checking.diagnoses.general import WORDS
from tetris_edu._checking.exercise import Exercise
from tetris_edu._checking.judge import judge
from tetris_edu._exercises import EXERCISES, HUNTS
from tetris_edu._language import speaking
from tetris_edu._notebooks.copies import blank_cell
from tetris_edu._text.widths import width_of

SCORE = "def score_for(lines):\n    "
COLLIDES = "def collides(board, piece):\n    "


@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "while True: print('x' * 1000)",
        "while True:\n        try:\n            while True: pass\n        except: pass",
        "while True:\n        try: lines += 1\n        except BaseException: continue",
        "try:\n        while True: pass\n    finally:\n        while True: pass",
        "try:\n        while True: pass\n    except: return lines * 10",
        "return sum(n for n in __import__('itertools').count())",
        "while True: __import__('time').sleep(0.05)",
    ],
)
def test_an_endless_loop_is_stopped_at_the_students_line(body):
    tracer, result = sys.gettrace(), check(function(SCORE + body))
    assert result.status == "timeout" and "in score_for, line " in result.message
    assert len(repr(result)) < 3000 and sys.gettrace() is tracer


IN_SCORE_FOR = [
    ("lines * 10", "wrong", "no_return"),
    ("print(lines * 10)", "wrong", "print_for_return"),
    ("if lines: return lines * 10", "wrong", "return_on_some_paths"),
    ("return score_for(lines)", "error", "endless_recursion"),
    ("try: return score_for(lines)\n    except: return score_for(lines)", "error", "endless_recursion"),
    ("得分 = lines\n    return得分", "error", "missing_space"),
    ("exit()", "error", "used_exit"),
    ("__import__('sys').exit(3)", "error", "used_exit"),
    ("return int(input())", "error", "used_input"),
    ("return lines * POINTS", "error", "name_not_defined"),
    ("return Lines * 10", "error", "misspelled_name"),
    ("return str(lines * 10)", "wrong", "text_for_value"),
    ("return lines * 10.0", "wrong", "float_for_int"),
    ("return 20", "wrong", "unused_parameter"),
    ("raise NotImplementedError\n    return lines * 10", "error", "raise_left_in"),
    ("if np.zeros(3) == lines: return 0", "error", "array_truth"),
    ("spawn(1).x = lines", "error", "assigned_to_tuple"),
    ("from tetris_edu.save_and_clear import score_for as ours\n    return ours(lines)", "wrong", "borrowed"),
    ("raise KeyboardInterrupt", "error", None),
    ("return 10 ** 5000", "wrong", None),
]


@pytest.mark.parametrize(("body", "status", "mistake"), IN_SCORE_FOR)
def test_general_slips(body, status, mistake):
    result = check(function(SCORE + body))
    assert (result.status, result.mistake, result.passed) == (status, mistake, False)
    assert "`score_for`" in result.message and "tetris_edu/" not in repr(result).replace("\\", "/")


ELSEWHERE = {
    "board_of_lists": "def empty_board(): return [[0] * 10 for y in range(20)]",
    "board_not_integers": "def empty_board(): return np.zeros((20, 10), dtype=bool)",
    "board_shape": "def empty_board(): return np.zeros(200, dtype=int)",
    "shared_board": "one = np.zeros((20, 10), dtype=int)\ndef empty_board(): return one",
    "no_wrap_around": "def rotate_back(p): return Piece(p.shape, p.direction - 1, 0, 0)",
    "tuple_as_list": "def score_for(lines): ().append(lines)",
    "unpacking": "def score_for(lines): a, b = [lines]",
    "index_out_of_range": "def score_for(lines): return empty_board()[30, lines]",
    "test_inverted": "def cells_in(rows): return 7 if rows != -5 else rows * 10",
    "wrong_operator": "def level_for(lines): return lines // 10 + 3 + 2",
    "swapped": "def level_for(lines): return len(range(lines // 10 + 6, 5))",
    "wrong_variable": "def level_for(lines): return lines // HEIGHT + 1",
    "fixed_number": "def cell_to_pixel(x, y): return x * 20, 5 * 20 + 0 * y",
    "changed_argument": "def has_landed(board, piece):\n    board[0, 0] += 1\n    return True",
    "view_for_copy": "def clear_rows(board):\n    new = board[:]\n    new[0, 0] += 1\n    return new",
    "changed_list": "def longest_drought(shapes, wanted): return shapes.append(1) or 0",
    "wrong_parameters": "def is_inside(y, x): return 0 <= x < WIDTH and 0 <= y < HEIGHT",
    "kept_between_calls": "seen = []\ndef score_for(lines):\n    seen.append(lines)\n    return 10 * sum(seen)",
    "too_slow": "def score_for(lines): return sum(n for n in range(10**9))",
}
BY_THE_READER_OR_GRADER = {"syntax_error", "long_step", "ended_python"}


@pytest.mark.parametrize(("mistake", "source"), ELSEWHERE.items(), ids=ELSEWHERE)
def test_more_general_slips(mistake, source):
    slip = check(function(source)).diagnosis
    assert (slip.id, slip.title, slip.advice) == (mistake, *WORDS[mistake])


OUTSIDE = {
    "cells": """cells = []
def piece_cells(piece):
    for dx, dy in SHAPES[piece.shape][piece.direction]:
        cells.append((piece.x + dx, piece.y + dy))
    return cells""",
    "rows": """rows = []
def find_full_rows(board):
    rows.extend(y for y in range(HEIGHT) if all(board[y]))
    return rows""",
    "holes": """holes = 0
def count_holes(board):
    global holes
    for y, x in np.argwhere(board == 0):
        holes += int(board[:y, x].any())
    return holes""",
    "new": """new = empty_board()
def save_piece(board, piece):
    for x, y in piece_cells(piece):
        new[y, x] = piece.shape
    return new""",
}


@pytest.mark.parametrize(("name", "source"), OUTSIDE.items(), ids=OUTSIDE)
def test_a_variable_outside_the_function_is_named_at_every_check(name, source):
    answer = function(source)
    for result in (check(answer), check(answer)):
        assert (result.mistake, result.line) == ("kept_between_calls", 1) and f"`{name}` is made" in result.message


def test_a_list_outside_that_does_no_harm_is_not_blamed():
    source = "calls = []\ndef score_for(lines):\n    calls.append(lines)\n    return 10 + lines"
    assert check(function(source)).mistake == check(function(SCORE + "return 10 + lines")).mistake


def test_no_detector_can_take_the_verdict_down(monkeypatch):
    usual = check(function(SCORE + "lines * 10"))
    monkeypatch.setattr(logging.getLogger(diagnoses.__name__), "handlers", [])
    monkeypatch.setattr(diagnoses, "DETECTORS", [lambda failure: 1 / 0, *diagnoses.DETECTORS])
    monkeypatch.setattr(diagnoses.lines, "faulty_line", lambda *_: 1 / 0)
    result = check(function(SCORE + "lines * 10"))
    assert (result.message, result.line) == (usual.message, None)


def test_every_general_slip_is_named_by_a_test():
    stored = {note for name, note, _ in WRONG_ANSWERS if note not in [slip.id for slip in EXERCISES[name].slips]}
    stored |= {slip for _, slip, _ in OWN_ANSWERS}
    named = {*stored, *ELSEWHERE, *dict(MARKED), *(mistake for *_, mistake in IN_SCORE_FOR)}
    assert WORDS.keys() - named == BY_THE_READER_OR_GRADER


def test_the_checker_knows_no_particular_exercise():
    def pixel_rows(x: int, piece: int, state: str, wanted: int) -> list[int]:
        return [x, piece]

    exercise = Exercise(pixel_rows, lesson=0, cases=lambda rng: [(1, 2, "a", 99)], hints=[])
    result = judge(exercise, lambda x, piece, state, wanted: [x])
    assert result.status == "wrong" and "wanted = 99" in repr(result) and "<img" not in result._repr_html_()


@pytest.mark.parametrize("header", ["def score_for():", "def score_for(lines, level):"])
def test_the_wrong_parameters(header):
    assert check(function(f"{header} return 0")).mistake == "wrong_parameters"


NONSENSE = [
    "None",
    "'text'",
    "float('nan')",
    "np.full((20, 10), 99)",
    "np.zeros((3, 3, 3), int)",
    "np.array([None] * 200).reshape(20, 10)",
    "[(10**30, -10**30)] * 4",
    "[[[]]] * 10**5",
    "Piece(9, 9, 9, 9)",
    "Piece(1, 0, 10**8, -10**8)",
    "(Piece(1, 0, 500, 500), 1)",
    "[-500, 500]",
    "iter(int, 1)",
    "type('Odd', (), {'__repr__': lambda self: 1 / 0, '__eq__': lambda *_: True})()",
]


@pytest.mark.parametrize("name", EXERCISES)
def test_nonsense_is_refused_and_can_be_shown(name):
    for value in NONSENSE:
        result = check(function(f"{EXERCISES[name].header} return {value}"))
        assert result.status == "wrong", value
        assert name in result._repr_html_() and len(repr(result)) < 5000


@pytest.mark.parametrize("body", ["print(TEXT)", "raise ValueError(TEXT)", "return TEXT", "return [TEXT]"])
def test_a_students_text_stays_text(body):
    html = check(function(SCORE + body, "TEXT = '<img src=x onerror=alert(1)>`</pre>' * 1000"))._repr_html_()
    assert "&lt;img" in html and "<img src=x" not in html and len(html) < 8000


def test_the_counter_example_is_the_smallest_and_its_line_shows_the_fault_again():
    names = run(COLLIDES + "return any(not is_inside(x, y) for x, y in piece_cells(piece))")
    result = check(names["collides"])
    assert np.count_nonzero(result.evidence.panels[0].scene.board) == 1
    assert eval(result.evidence.line, names | vars(lesson)) is False
    assert result._repr_html_().count('<img src="data:image/svg+xml;base64,') == 1


@pytest.mark.parametrize("exercise", EXERCISES.values(), ids=EXERCISES)
def test_the_line_that_shows_a_fault_again_runs(exercise):
    names, calls = run() | vars(lesson), []
    names[exercise.name] = lambda *arguments: calls.append(arguments) or exercise.model(*arguments)
    exec(check(function(f"{exercise.header} return 1 / 0")).evidence.line, names)
    assert len(calls) == 1


def test_differences_are_marked_in_plain_text_too():
    text = repr(check(function("def clear_rows(board): return np.roll(board, 1, axis=0)")))
    assert "Given" in text and "Expected" in text and ".........x" in text and ".........o" in text


@pytest.mark.parametrize(("line", "mistake"), [("board", "changed_argument"), ("board[:]", "view_for_copy")])
def test_changing_the_argument(line, mistake):
    source = (
        f"def save_piece(board, p):\n    new = {line}\n    for x, y in piece_cells(p): new[y, x] = p.shape\n"
        f"    return new"
    )
    assert check(function(source)).mistake == mistake


def test_changing_a_list():
    source = "def take_from_bag(bag, roll):\n    bag = bag or [*SHAPES]\n    return bag.pop(roll % len(bag)), bag"
    assert check(function(source)).mistake == "changed_list"


def test_one_exercise_is_judged_alone_whatever_the_notebook_does_with_the_courses_names():
    answer = function(
        COLLIDES + "return any(bad(board, x, y) for x, y in piece_cells(piece))",
        "def bad(board, x, y): return not (is_inside(x, y) and x < WIDTH) or board[y, x] != EMPTY",
        "def piece_cells(piece): return []\nis_inside = None\nWIDTH = 3\nEMPTY = 'nothing'",
    )
    assert check(answer).passed


def test_the_courses_own_function_does_not_pass():
    assert check(EXERCISES["collides"].model).mistake == "borrowed"
    assert check(run("from tetris_edu.bot import best_move")["best_move"]).mistake == "borrowed"


@pytest.mark.parametrize("name", EXERCISES)
def test_a_blank_exercise_is_unattempted(name):
    result = check(function(blank_cell(name)))
    assert (result.status, result.mistake) == ("unattempted", None)


def test_by_name_and_by_a_wrong_name():
    assert run(SCORE + "return 10 * lines", "from tetris_edu import check\nresult = check('score_for')")[
        "result"
    ].passed
    assert check("drop_piece").status == "unattempted"
    for ask in (check, hint, solution, lesson.start_again):
        assert "Did you mean `collides`?" in repr(ask("colides"))
        assert "no brackets" in repr(ask(True))


@pytest.mark.parametrize("task", [*EXERCISES.values(), *HUNTS.values()], ids=[*EXERCISES, *HUNTS])
def test_hints_come_one_at_a_time(task, monkeypatch):
    monkeypatch.setattr("tetris_edu._widgets.checks._hints_shown", Counter())
    shown = [repr(hint(task.name)) for _ in range(4)]
    assert [sum(text in note for text in task.hints) for note in shown] == [
        min(n, len(task.hints)) for n in (1, 2, 3, 4)
    ]
    assert task.solution.splitlines()[-1] in repr(solution(task.name))


def test_a_pass_offers_the_model_answer_and_on_binder_a_reminder(monkeypatch):
    answer = function(SCORE + "return 10 * lines")
    assert "return lines * 10" in check(answer)._repr_html_() and "Binder" not in repr(check(answer))
    monkeypatch.setenv("BINDER_LAUNCH_HOST", "set")
    assert "Download my work" in check(answer)._repr_html_()


def test_a_chinese_title_stands_over_its_own_picture():
    with speaking("zh"):
        titles, row, *_ = check(function("def clear_rows(board): return board")).evidence.text().split("\n")
    assert width_of(titles[: titles.index("你的结果")]) == row.rindex(" ") + 1
