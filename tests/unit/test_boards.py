"""What the boards show, without a browser."""

import re

import pytest
from playing import use
from student import function

from tetris_edu import lesson, play
from tetris_edu._exercises import EXERCISES
from tetris_edu._text.boards import board_from
from tetris_edu._widgets.boards.kicks import _TURNS
from tetris_edu._widgets.boards.landing import _LANDINGS
from tetris_edu._widgets.feature_labels import feature_labels
from tetris_edu.bot import FEATURE_NAMES
from tetris_edu.collision import collides
from tetris_edu.game import has_landed
from tetris_edu.modern import srs_fits, srs_rotate
from tetris_edu.save_and_clear import find_full_rows, save_piece

BOARDS = [getattr(lesson, name) for name in lesson.__all__ if name.endswith("_board") and name != "flicker_board"]
USES = [(board, name) for board in BOARDS for name in board().live._names]
USES += [(lesson.bot_board, name) for name, exercise in EXERCISES.items() if exercise.lesson == 9]
USES += [(play, name) for name, exercise in EXERCISES.items() if exercise.core and exercise.lesson <= 7]


def trouble_after_use(board):
    """The first trouble that a click and some keys bring up."""
    steps = [lambda: None, lambda: board.live._handle("click", 370, 200), lambda: board.live._act(board.live._on_tick)]
    for key in ["ArrowUp", "ArrowDown", " ", *["ArrowRight"] * 7, "ArrowDown"]:
        steps.append(lambda key=key: board.live._handle("key", key))
    return next((board.live.shown.trouble for step in steps if step() or board.live.shown.trouble), "")


@pytest.mark.parametrize(("make", "name"), USES, ids=[f"{make.__name__}-{name}" for make, name in USES])
def test_a_board_calls_the_students_function_and_shows_its_error(make, name):
    options = {"board": board_from("IIIIIIIIII")} if make is play and name != "empty_board" else {}
    board = make(function(f"{EXERCISES[name].header}\n    return [][1]"), **options)
    trouble = trouble_after_use(board)
    assert f"in {name}, line 2:  return [][1]" in trouble and "IndexError" in trouble
    assert not board.live._clock.running and board._repr_mimebundle_()["text/html"].startswith('<img src="data:image/')


@pytest.mark.parametrize("make", [*BOARDS, play], ids=lambda make: make.__name__)
def test_a_board_runs_on_the_model_answers(make):
    answers = [function(exercise.solution) for exercise in EXERCISES.values() if exercise.core]
    board = make(*answers)
    assert trouble_after_use(board) == "" and "Yours" in board.live.shown.footer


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
    assert not board.live._clock.running
    board.live._show_frames()
    while board.live._clock.running:
        board.live._on_tick()
        ticks, erased = ticks + 1, erased + (not board.live._painting(board.live._step).commands)
    seconds = ticks * board.live._clock.seconds
    assert seconds < 5 and 0 < erased / seconds < 3


def test_a_bot_that_cheats_is_stopped():
    board = lesson.bot_board(function("def best_move(board, shape, weights): return Piece(shape, 0, 4, 5)"))
    assert "cannot end there" in board.live.shown.trouble


def test_a_stopped_board_stays_stopped_and_does_not_call_the_function_yours():
    board = lesson.region_board(
        function("def empty_board(): return np.zeros((10, 20), dtype=int)", "import numpy as np")
    )
    shown = board.live.shown
    for event in [("click", 370, 200), ("point", 330, 100), ("control", 1, 100), ("ready",), ("retry",)]:
        board.live._handle(*event)
        assert shown.banner[0] == "Stopped" and "check(empty_board)" in shown.trouble and not board.live._board.any()
    assert "Yours (0 of 3)" in shown.footer and "empty_board" in shown.footer.partition("</details>")[2]


def test_a_stopped_game_ignores_its_pad_until_it_is_restarted():
    board = play(function("def rotate_piece(piece): return 1 / 0"), seed=1)
    for label in ["Turn", "Left", "Play / pause"]:
        use(board, label)
    assert board.live.shown.trouble and board.game.piece.x == 4 and not board.live._clock.running
    use(board, "Restart")
    assert not board.live.shown.trouble and board.live._clock.running


ONLY_EMPTIES = "def remove_row(board, y):\n    board[y] = 0\n    return board"
OWN_LOOP = """def clear_rows(board):
    kept = [row for row in board if 0 in row]
    return np.array([[0] * 10] * (20 - len(kept)) + kept)"""


@pytest.mark.parametrize(
    ("sources", "blamed"),
    [
        ([ONLY_EMPTIES, OWN_LOOP], "remove_row"),
        ([ONLY_EMPTIES, EXERCISES["clear_rows"].solution], "remove_row"),
        (["def find_full_rows(board): return [19]", OWN_LOOP], "find_full_rows"),
        (["def save_piece(board, piece): return board"], "save_piece"),
        (["def clear_rows(board): return board"], "clear_rows"),
        (["def score_for(lines): return 10"], "score_for"),
    ],
)
def test_the_landing_board_blames_only_the_function_that_is_wrong(sources, blamed):
    board = lesson.landing_board(*(function(source, "import numpy as np") for source in sources))
    for _ in range(7):
        use(board, "Next step")
    wrong = [step for _, step in board.live._steps if "wrong" in step]
    assert wrong and all(step.startswith(f"`{blamed}`") for step in wrong)


@pytest.mark.parametrize("make", [play, lesson.collision_board])
@pytest.mark.parametrize("others", [[], [EXERCISES["drop_piece"].solution]], ids=["course's drop", "their drop"])
def test_a_drop_that_never_meets_true_is_called_that(make, others):
    board = make(*map(function, ["def collides(board, piece): return False", *others]))
    use(board, "Drop")
    trouble = board.live.shown.trouble
    assert "<code>True</code>, and that never happened" in trouble and "check(collides)" in trouble
    assert "never ends" not in trouble


def test_the_bot_counts_its_pieces_and_speaks_of_no_outline_once_it_has_lost():
    board, moves = lesson.bot_board(weights=[1, 0, 0, 0, 0, 0], seed=1), 0
    while not board.game.over:
        use(board, "One move")
        moves += 1
    assert f"Pieces dropped: {moves}." in board.live.shown.readout and "outline" not in board.live.shown.readout
    use(board, "Restart")
    assert "Pieces dropped: 0." in board.live.shown.readout


def test_the_bots_table_is_true_for_tuned_weights():
    board = lesson.bot_board(weights=[-1.23456, 0.98765, -0.63571, -2.04999, -7.5, -0.0001], seed=1)
    use(board, "One move")
    rows = re.findall(r"([\d.]+) x +(\S+) = +([-\d.]+)", board.live.shown.readout)
    assert [round(float(value) * float(weight), 1) for value, weight, _ in rows] == [float(row[2]) for row in rows]
    [rating] = re.findall(r"rating +([-\d.]+)", board.live.shown.readout)
    assert len(rows) == 6 and float(rating) == pytest.approx(sum(float(row[2]) for row in rows))


def test_the_features_are_labelled_with_their_names_in_their_order():
    assert tuple(feature_labels()) == FEATURE_NAMES


def test_a_menu_is_set_by_an_options_place_whatever_its_label(monkeypatch):
    monkeypatch.setattr("tetris_edu._widgets.controls._", lambda label: "同")
    board = play()
    speed = [control["label"] for control in board.live.shown.controls].index("Speed")
    board.live._handle("control", speed, 2)
    shown = board.live.shown.controls[speed]
    assert (board.live._session.speed, shown["value"], shown["options"]) == (0.25, 2, ["同"] * 4)
