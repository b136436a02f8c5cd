"""What step_through shows and says, without a browser."""

import html
import json
import re

import pytest
from stored import WRONG_ANSWERS
from student import function, run
from sweeps import swept

from tetris_edu import check
from tetris_edu._exercises import EXERCISES
from tetris_edu._language import speaking
from tetris_edu._widgets.stepper.step_through import stepper_for
from tetris_edu._widgets.stepper.widget import Stepper
from tetris_edu.lesson import board_from, new_canvas, step_through
from tetris_edu.region import empty_board
from tetris_edu.shapes import Piece

BOARD = board_from("IIII......")
NO_LEFT_WALL = """\
def collides(board, piece):
    '''Is it blocked?'''
    for x, y in piece_cells(piece):
        if x >= WIDTH or y >= HEIGHT or y < 0:
            return True
        if board[y][x] != EMPTY:
            return True
    return False
"""


def said(stepper):
    return [html.unescape(re.sub("<.*?>", "", step["says"])) for step in stepper._story["steps"]]


def pictures(stepper, at):
    return stepper._story["steps"][at]["pictures"]


def test_it_replays_the_case_that_the_check_showed():
    collides = function(NO_LEFT_WALL)
    result, stepper = check(collides), step_through(collides)
    assert said(stepper)[0] == f"collides starts. piece is Piece{tuple(result.tried.shown.case[1])}."
    assert said(stepper)[-1].endswith("Your collides returned False, and it should return True.")
    assert [(part["title"], part["caption"]) for part in stepper._story["results"]] == [
        ("Expected", "<code>True</code>"),
        ("Yours", "<code>False</code>"),
    ]
    assert stepper_for(result)._story == stepper._story


def test_each_step_is_said_and_a_negative_index_lights_two_cells():
    stepper = step_through(function(NO_LEFT_WALL), BOARD, Piece(5, 1, -1, 19))
    assert said(stepper)[1:-1] == [
        "piece_cells(Piece(5, 1, -1, 19)) returns [(-1, 19), (0, 19), (1, 19), (2, 19)].",
        "Round 1 of this loop begins. x is -1. y is 19.",
        "The test -1 >= 10 or 19 >= 20 or 19 < 0 is false, so line 5 is skipped.",
        "board[19][-1] is 0. A negative index counts from the other end, so this is column 9. "
        "The test 0 != 0 is false, so line 7 is skipped.",
        "Round 2 of this loop begins. x is 0. y is 19.",
        "The test 0 >= 10 or 19 >= 20 or 19 < 0 is false, so line 5 is skipped.",
        "board[19][0] is 5. The test 5 != 0 is true, so line 7 runs next.",
        "collides returns True. This also ends the loop, in round 2.",
    ]
    [picture] = pictures(stepper, 4)
    assert (picture["read"], picture["asked"], picture["piece"]["cells"][0]) == ([(9, 19)], [(-1, 19)], (-1, 19))
    story = stepper._story
    assert story["gallery"]["margins"] == [1, 0, 0, 0]
    assert story["steps"][5]["variables"][2:] == [["x", "0", True, "-1"], ["y", "19", False, ""]]
    assert [story["lines"][row][0] for row in story["idle"]] == [5, 8]


@pytest.mark.parametrize(
    ("lines", "sentence"),
    [
        ("n = n * 2 - 1", "n is now 3 * 2 - 1, which is 5."),
        ("n = 3", "n stays 3."),
        ("n == 0", "This line calculates False, but no variable keeps it."),
        ("print('n is', n)", "It prints n is 3."),
        ("ys = []; ys.append(n)", "ys is now [3]."),
        ("new = board", "new is now a second name for board. It is not a copy."),
        ("new = board.copy()", "new is now a new array, with the same cells as board."),
        ("new = board; new[0, n] = 7", "new[0, 3] is set to 7. board and new are the same array, so both change."),
        ("board[n + 1] = board[n]", "board[4] is set to board[3]."),
        (
            "board[n, 10]",
            "There is no column 10. The columns are 0 to 9. Python stops on this line, and cannot finish it.",
        ),
        ("board[20][n]", "There is no row 20. The rows are 0 to 19. Python stops on this line, and cannot finish it."),
        ("if n < 0 and board[n, n]: pass", "The test 3 < 0 and ... is false, so line 2 is skipped."),
        ("if n == 1 or 2: pass", "The test 3 == 1 or 2 is true, so line 2 runs next."),
        ("for y in range(n, 0): pass", "The loop has no items, so it is skipped."),
        ("return Piece(1, 0, n + 1, 0)", "Piece(1, 0, 3 + 1, 0) is Piece(1, 0, 4, 0), and f returns that."),
        ("n = 10**5000", "n is now <a huge number>."),
        ("[].append(n)", "Python runs [].append(3)."),
        ("P = Piece; n = P(1, 0, 0, 0).x", "n is now 0."),
        ("pass", "f has no more lines. No return ran, so it returns None."),
    ],
)
def test_what_a_line_is_said_to_do(lines, sentence):
    assert sentence in said(step_through(function(f"def f(board, n):\n    {lines}"), BOARD, 3))


def test_a_line_whose_error_was_caught_is_not_said_never_to_have_run():
    source = "def f():\n    try:\n        [][0]\n    except IndexError:\n        return 1"
    assert step_through(function(source))._story["idle"] == []


def test_a_helper_is_listed_with_the_line_that_waits_for_it():
    names = run("def double(n):\n    return 2 * n", "def f(n):\n    m = double(n)\n    return m")
    story = (stepper := step_through(names["f"], 4))._story
    assert [number for number, _ in story["lines"]] == [1, 2, 3, 1, 2]
    assert [(step["row"], step["callers"]) for step in story["steps"][:4]] == [(0, []), (3, [1]), (4, [1]), (1, [])]
    assert said(stepper)[1] == "Line 2 calls double. n is 4."
    assert said(stepper)[-1] == "f has finished, and returned 8."


def test_a_drawing_grows_step_by_step_and_the_given_canvas_is_left_alone():
    source = (
        "def f(canvas):\n    canvas.fill_rect(0, 0, 9)\n    canvas.fill_style = 'red'\n    canvas.fill_rect(9, 9, 9)"
    )
    stepper = step_through(function(source), canvas := new_canvas())
    assert [pictures(stepper, at)[0]["marks"] for at in range(4)] == [0, 1, 1, 2]
    assert said(stepper)[1:3] == [
        "canvas.fill_rect(0, 0, 9) draws on the canvas.",
        'canvas.fill_style is set to "red".',
    ]
    assert canvas.commands == []


def test_a_line_that_only_draws_a_cell_is_one_step():
    assert said(step_through(function("def f(canvas):\n    draw_cell(canvas, 1, 2, 3)"), new_canvas()))[1:-1] == [
        "draw_cell(canvas, 1, 2, 3) draws on the canvas.",
        "f has no more lines, so it ends.",
    ]


def test_a_bug_hunts_function_is_compared_with_its_exercise():
    stepper = step_through(function(NO_LEFT_WALL.replace("collides", "leaky_collides")), BOARD, Piece(6, 0, -1, 5))
    assert said(stepper)[-1] == "leaky_collides does not give the right result here."


def test_what_cannot_be_seen_is_not_said_to_stay_the_same():
    source = "class Box: n = 0\ndef f():\n    box = Box()\n    while box.n != 0.5:\n        box.n += 1"
    assert "never changed" not in said(step_through(function(source)))[-1]


def test_an_endless_loop_shows_its_first_rounds_and_what_never_changed():
    source = """\
def drop_piece(board, piece):
    tries = 0
    while not collides(board, move_piece(piece, 0, 1)):
        move_piece(piece, 0, 1)
        tries += 1
    return piece
"""
    *steps, ending = said(step_through(function(source)))
    assert steps[-1].endswith("round 5 of this loop begins.")
    assert "line 3" in ending and "board and piece never changed" in ending and "tries" not in ending


@pytest.mark.parametrize(
    ("loop", "words"),
    [
        (
            "i = 0\n    while i < 4:\n        x, y = piece_cells(piece)[i]\n        if not is_inside(x, y): break",
            "In all those rounds, i never changed. After round 1, x and y never changed.",
        ),
        (
            "lower = piece\n    while not collides(board, lower):\n        lower = move_piece(piece, 0, 1)",
            "After round 1, lower never changed.",
        ),
        ("n = 0\n    while n < 9:\n        n = min(n + 1, 3)", "After round 3, n never changed."),
    ],
)
def test_what_changed_only_at_first_is_not_said_to_keep_changing(loop, words):
    ending = said(step_through(function(f"def drop_piece(board, piece):\n    {loop}\n    return piece")))[-1]
    assert words in ending and "kept changing" not in ending


def test_the_endless_loop_is_the_one_that_is_stuck():
    source = "def f():\n    for x in range(9):\n        y = 0\n        while y != 3:\n            y += 1 + x"
    ending = said(step_through(function(source)))[-1]
    assert "line 4" in ending and "kept changing y" in ending


def test_an_endless_recursion_shows_its_first_calls():
    *steps, ending = said(step_through(function("def f(n):\n    return f(n + 1)"), 0))
    assert (steps[-1], "kept calling itself" in ending) == ("Line 2 calls f. n is 4.", True)


def test_an_answer_that_fails_only_on_a_second_call_is_not_called_right():
    stepper = step_through(function("kept = np.zeros((20, 10), dtype=int)\ndef empty_board():\n    return kept"))
    assert "between calls" in said(stepper)[-1]


@pytest.mark.parametrize("exercise", swept(EXERCISES.values(), lambda e: e.lesson), ids=lambda e: e.name)
def test_every_exercise_can_be_stepped_through_right_and_wrong(exercise):
    wrong = [source for name, _, source in WRONG_ANSWERS if name == exercise.name]
    for source, tone in [(exercise.solution, "good"), *((source, "bad") for source in wrong[:1])]:
        story = step_through(run(source)[exercise.name])._story
        json.dumps(story, allow_nan=False)
        assert story["steps"][-1]["tone"] == tone
        assert all(step["says"] and len(step["pictures"]) <= 2 for step in story["steps"])
        if {"board", "piece", "state", "canvas"} & set(exercise.parameters):
            assert all(step["pictures"] for step in story["steps"])


BLANK = "def collides(board, piece):\n    raise NotImplementedError"


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: step_through(function(BLANK)), "not written yet"),
        (lambda: step_through(function(BLANK), BOARD, Piece(1, 0, 4, 0)), "not written yet"),
        (lambda: step_through(function("def collides(piece):\n    return 1")), "cannot be called"),
        (lambda: step_through(30), "needs a function first, and got `30`"),
        (lambda: step_through("colides"), "no function called `colides`"),
        (lambda: step_through(len, []), "cannot show the lines of `len`"),
        (lambda: step_through(function("def f(a, b):\n    pass")), "`step_through(f, a, b)`"),
        (lambda: step_through(function(NO_LEFT_WALL), BOARD), "`step_through(collides, board, piece)`"),
        (lambda: step_through(function(NO_LEFT_WALL), Piece(1, 0, 4, 0), BOARD), "cannot use your `board`"),
        (lambda: step_through(function(NO_LEFT_WALL), empty_board(), Piece(9, 0, 4, 0)), "from 1 to 7"),
    ],
)
def test_what_cannot_be_stepped_through_gets_a_card(call, words):
    shown = call()
    assert not isinstance(shown, Stepper)
    assert words in repr(shown)


def test_the_still_is_a_short_table_in_which_a_students_text_stays_text():
    source = "def f(text):\n    for n in range(50):\n        print(text)  # <img src=x>\n    return text"
    stepper = step_through(function(source), "<script>$x$")
    still = stepper._repr_mimebundle_()["text/html"]
    assert still.count("<tr>") == 10 and "Round 1 of this loop" in still and "has finished" in still
    assert "<img" not in still and "<script" not in still and "<code>&lt;script&gt;$x$</code>" in still
    assert not any("<script" in step["says"] for step in stepper._story["steps"])
    assert 'has finished, and returned `"<script>$x$"`.' in repr(stepper)


def test_in_chinese_it_tells_of_code_with_chinese_names():
    source = (
        "def 求和(第1个):  # 注释\n    总数 = len('方块') + 第1个\n    if 总数 > 9:\n        总数 = 0\n    return 总数"
    )
    with speaking("zh"):
        stepper = step_through(run(source)["求和"], 3)
    assert said(stepper) == [
        "求和 开始运行。第1个 是 3。",
        "总数 现在是 2 + 3，也就是 5。",
        "条件 5 > 9 不成立，所以跳过第 4 行代码。",
        "求和 返回 5。",
        "求和 运行结束，返回了 5。",
    ]
