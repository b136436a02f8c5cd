"""Game: what must always hold, and how a student's functions enter it."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from student import function, run

from tetris_edu import Game, collision
from tetris_edu._game.rules import MODERN
from tetris_edu._text.boards import board_from, rows_of
from tetris_edu.modern import srs_fits
from tetris_edu.shapes import Piece

SEEDS = st.integers(0, 10**6)
MOVES = st.lists(
    st.sampled_from("left right down rotate drop tick hold rotate_back".split()), min_size=40, max_size=150
)
SOME_RULES = st.sets(st.sampled_from(sorted(rule.name for rule in MODERN)))
NEARLY_FULL = board_from("IIII..IIII " * 6)


def played(game, moves):
    for move in moves:
        if move == "tick":
            game.tick()
        elif move in game._rules.keys:
            game.press(move)
        yield game


def snapshot(game):
    return (rows_of(game.board), game.piece, game.next_shape, game.lines, game.score, game.over, game.held)


@given(SEEDS, MOVES, SOME_RULES)
def test_cells_are_conserved(seed, moves, rules):
    cells = np.count_nonzero(NEARLY_FULL)
    for game in played(Game(seed=seed, board=NEARLY_FULL, rules=rules), moves):
        before, cells = cells, np.count_nonzero(game.board) + 10 * game.lines
        assert cells - before in (0, 4)
        assert not game.board.all(axis=1).any()


@given(SEEDS, MOVES, SOME_RULES)
def test_the_falling_piece_overlaps_only_when_the_game_is_over(seed, moves, rules):
    for game in played(Game(seed=seed, board=NEARLY_FULL, rules=rules), moves):
        fits = srs_fits(game.board, game.piece) if "kicks" in rules else not collision.collides(game.board, game.piece)
        assert fits != game.over


@given(SEEDS, MOVES, SOME_RULES)
def test_a_seed_replays_a_game(seed, moves, rules):
    first, second = ([snapshot(game) for game in played(Game(seed=seed, rules=rules), moves)] for _ in range(2))
    assert first == second


def test_the_shapes_do_not_depend_on_how_they_are_played_and_the_preview_is_true():
    dropped, ticked = Game(seed=3), Game(seed=3)
    for _ in range(5):
        previewed = dropped.next_shape
        dropped.press("drop")
        while not np.array_equal(ticked.board, dropped.board):
            ticked.tick()
        assert snapshot(ticked) == snapshot(dropped) and dropped.piece.shape == previewed


def test_down_never_lands_a_piece_and_a_tick_does():
    game = Game(seed=1)
    for _ in range(30):
        game.press("down")
    assert not game.board.any()
    game.tick()
    assert np.count_nonzero(game.board) == 4


def test_two_lines_score_twenty_and_the_given_board_is_left_alone():
    board = board_from("IIII..IIII IIII..IIII")
    game = next(game for seed in range(99) if (game := Game(seed=seed, board=board)).piece.shape == 6)
    game.press("drop")
    assert (game.lines, game.score, rows_of(game.board), np.count_nonzero(board)) == (2, 20, {}, 16)


def test_nothing_changes_after_game_over():
    game = Game(board=board_from({0: "....Z....."}))
    before = snapshot(game)
    assert [snapshot(game) for game in played(game, ["left", "drop", "tick"])] == [before] * 3 and game.over


def test_a_function_replaces_the_courses_everywhere_but_only_in_its_game():
    theirs, ours = Game(function("def collides(board, piece): return False")), Game()
    for game in (theirs, ours):
        list(played(game, ["left"] * 9))
    assert theirs.piece.x == -5 and ours.piece.x >= 0
    assert collision.try_move(ours.board, Piece(6, 0, 0, 0), -1, 0).x == 0


def test_helpers_defaults_and_closures_are_linked_too():
    names = run(
        "def blocked(board, piece): return collides(board, piece)",
        "def make(step):\n"
        "    def try_move(board, piece, dx, dy, test=blocked):\n"
        "        moved = move_piece(piece, dx * step, dy)\n"
        "        return piece if test(board, moved) else moved\n"
        "    return try_move",
        "try_move = make(3)\ndef is_inside(x, y): return -9 <= x < 10 and 0 <= y < 20",
    )
    *_, game = played(Game(names["try_move"], names["is_inside"]), ["left"] * 3)
    assert game.piece.x == -5


def test_a_blank_exercise_is_replaced_by_the_courses():
    game = Game(function('def spawn(shape):\n    """Doc."""\n    raise NotImplementedError'))
    assert game.piece[1:] == (0, 4, 0)


def test_a_function_that_changes_its_board_cannot_spoil_the_game():
    game = Game(function("def has_landed(board, piece):\n    board[:] = 1\n    return False"))
    game.tick()
    assert not game.board.any()


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Game().press("up"), ValueError, "no key 'up'"),
        (lambda: Game().press("hold"), ValueError, "no key 'hold'"),
        (lambda: Game("collides"), TypeError, "no quotes"),
        (lambda: Game(function("def colides(board, piece): pass")), ValueError, "Did you mean `collides`"),
        (lambda: Game(board=np.zeros((10, 20), int)), ValueError, "rows first"),
        (lambda: Game(board=np.full((20, 10), 9)), ValueError, "0 to 7"),
        (lambda: Game(seed=[1]), TypeError, "seed"),
        (lambda: Game(rules=["gost"]), ValueError, "Did you mean `ghost`"),
        (lambda: Game(rules=True), TypeError, "rules"),
        (lambda: board_from("IIII"), ValueError, "exactly 10"),
        (lambda: board_from({20: "." * 10}), ValueError, "no row 20"),
        (lambda: board_from("IIIIIXIIII"), ValueError, "'X'"),
    ],
)
def test_bad_input_names_its_cause(call, error, words):
    with pytest.raises(error, match=words):
        call()
