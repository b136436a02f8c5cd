"""What the boards show, without a browser."""

import pytest
from student import function

from tetris_edu import lesson, play
from tetris_edu._base.board_text import board_from
from tetris_edu._exercises import EXERCISES
from tetris_edu._widgets.boards.kicks import _TURNS
from tetris_edu._widgets.boards.landing import _LANDINGS
from tetris_edu.collision import collides
from tetris_edu.game import has_landed
from tetris_edu.modern import srs_fits, srs_rotate
from tetris_edu.save_and_clear import find_full_rows, save_piece

BOARDS = [getattr(lesson, name) for name in lesson.__all__ if name.endswith("_board") and name != "flicker_board"]
USES = [(board, name) for board in BOARDS for name in board()._names]
USES += [(lesson.bot_board, name) for name, exercise in EXERCISES.items() if exercise.lesson == 9]
USES += [(play, name) for name, exercise in EXERCISES.items() if exercise.core and exercise.lesson <= 7]


def trouble_after_use(board):
    """The first trouble that a click and some keys bring up."""
    steps = [lambda: None, lambda: board._handle("click", 370, 200), lambda: board._act(board._on_tick)]
    for key in ["ArrowUp", "ArrowDown", " ", *["ArrowRight"] * 7, "ArrowDown"]:
        steps.append(lambda key=key: board._handle("key", key, False, False))
    return next((board._trouble.value for step in steps if step() or board._trouble.value), "")


@pytest.mark.parametrize(("make", "name"), USES, ids=[f"{make.__name__}-{name}" for make, name in USES])
def test_a_board_calls_the_students_function_and_shows_its_error(make, name):
    options = {"board": board_from("IIIIIIIIII")} if make is play and name != "empty_board" else {}
    board = make(function(f"{EXERCISES[name].header}\n    return [][1]"), **options)
    trouble = trouble_after_use(board)
    assert f"in {name}, line 2:  return [][1]" in trouble and "IndexError" in trouble
    assert not board._clock.running and board._repr_mimebundle_()[0]["image/png"].startswith(b"\x89PNG")


@pytest.mark.parametrize("make", [*BOARDS, play], ids=lambda make: make.__name__)
def test_a_board_runs_on_the_model_answers(make):
    answers = [function(exercise.solution) for exercise in EXERCISES.values() if exercise.core]
    board = make(*answers)
    assert trouble_after_use(board) == "" and "Yours" in board._whose.value


def test_the_landings_are_at_rest_and_clear_what_their_names_say():
    cleared = []
    for picture, piece in _LANDINGS.values():
        assert not collides(board := board_from(picture), piece) and has_landed(board, piece)
        cleared.append(len(find_full_rows(save_piece(board, piece))))
    assert cleared == [2, 1, 0, 4, 2]


def test_each_turn_on_the_kick_board_needs_a_kick():
    for name, (picture, piece, turn) in _TURNS.items():
        assert srs_fits(board := board_from(picture), piece)
        assert (srs_rotate(board, piece, turn)[2:] == piece[2:]) is (name == "No kick fits")


def test_the_flicker_runs_on_request_briefly_and_under_three_flashes_a_second():
    board, erased, ticks = lesson.flicker_board(), 0, 0
    assert not board._clock.running
    board._start()
    while board._clock.running:
        board._on_tick()
        ticks, erased = ticks + 1, erased + (not board._painting(board._step).commands)
    seconds = ticks * board._clock.seconds
    assert seconds < 5 and 0 < erased / seconds < 3


def test_a_bot_that_cheats_is_stopped():
    board = lesson.bot_board(function("def best_move(board, shape, weights): return Piece(shape, 0, 4, 5)"))
    assert "cannot end there" in board._trouble.value
