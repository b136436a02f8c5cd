"""The bot: its features, the fast path against the readable one, whole games, and the tuner."""

import numpy as np
import pytest

from tetris_edu import bot
from tetris_edu._running.linking import Program
from tetris_edu._text.boards import board_from
from tetris_edu.bot import DELLACHERIE, _fast, best_move, play_games, tune
from tetris_edu.bot._arguments import checked_weights
from tetris_edu.bot._bitboards import STARTS, Bitboards
from tetris_edu.region import empty_board
from tetris_edu.shapes import Piece

S, Z, L, J, I, O, T = range(1, 8)  # noqa: E741

# Tenths tie on paper and not in floats, so they show any change in the order of adding.
WEIGHTS = [
    DELLACHERIE,
    (0, 0, 0, 0, 0, 0),
    (0, 1, 0, 0, 0, 0),
    (1, -1, 1, 1, 4, 1),
    (-0.2, 0.1, -0.1, -0.1, -0.3, -0.1),
    (-0.6, 0.7, -0.3, -0.15, -0.3, -0.3),
    (-1, 1, -1e16, -1, -4, -1),
    (-1e300, 1e300, -1e300, -1e300, -1e300, -1e300),
    (-5e-324, 5e-324, -5e-324, 0, -1e-323, -5e-324),
]


def readable(height):
    return Program({}, {"HEIGHT": height})


def piece_of(shape, slot, y):
    return None if y < 0 else STARTS[shape - 1][slot]._replace(y=int(y))


def test_the_features_of_a_board():
    board = board_from("""
        .T........
        .T.OO....I
        ...O.O.O.I""")
    assert bot.column_heights(board) == [0, 3, 0, 2, 2, 1, 0, 1, 0, 2]
    assert bot.count_holes(board) == 2
    assert bot.row_transitions(board) == 17 * 2 + 4 + 6 + 8
    assert bot.column_transitions(board) == 10 + 2 * 2
    assert bot.cumulative_wells(board) == (3 + 2) + 2 + 1 + 1 + 1


def test_reaching_the_top_saves_no_column_transition():
    assert bot.column_transitions(board_from("I......... " * 20)) == bot.column_transitions(empty_board()) == 10


def test_the_features_of_a_move_describe_the_board_after_the_clear():
    board = board_from("""
        OOOOOOOOO.
        OOOO.OOOO.
        OOOOOOOOO.""")
    assert bot.features(board, Piece(I, 0, 9, 16)) == [2, 2 * 2, 18 * 2 + 2 + 2, 10, 0, 1]


def test_every_different_drop_is_a_placement():
    assert [len(bot.placements(empty_board(), shape)) for shape in range(1, 8)] == [17, 17, 34, 34, 17, 9, 34]


def test_the_bot_takes_four_rows():
    assert best_move(board_from("OOO.OOOOOO " * 4), I, DELLACHERIE) == Piece(I, 0, 3, 16)


def test_a_tie_goes_to_the_first_placement():
    assert best_move(empty_board(), O, DELLACHERIE) == Piece(O, 0, 0, 18)


def both_paths(board, shape, weights):
    bitboards = Bitboards(20)
    moves = bitboards.best_moves(bitboards.pack(board[None] != 0), np.array([shape - 1]), np.array([weights]).T)
    return {best_move(board, shape, weights), piece_of(shape, moves.slot[0], moves.y[0])}


def test_sticking_out_loses_even_if_the_clear_would_make_room():
    board = board_from("OOOOOOOO.. " + "OOOOOOOOO. " * 19)
    assert both_paths(board, O, DELLACHERIE) == {None}


def test_the_worst_move_that_fits_beats_sticking_out():
    board = board_from("OOOO..OOO. " * 2 + "OOOOOOOOO. " * 18)
    assert both_paths(board, O, (1e9, 0, 0, 0, 0, 0)) == {Piece(O, 0, 4, 0)}


def ragged_board(random, height):
    """Columns of any height, with holes, and often with rows that one piece can fill."""
    depths = random.integers(0, random.integers(1, height + 1) + 1, 10)
    filled = (np.arange(height, 0, -1)[:, None] <= depths) & (random.random((height, 10)) < random.uniform(0.5, 1.2))
    if random.random() < 0.5:
        filled[random.integers(0, height, 5)] = True
        x = random.integers(10)
        filled[:, x : x + random.integers(1, 3)] = False
    return filled.astype(int)


@pytest.mark.parametrize("height", [4, 5, 8, 10, 11, 12, 20])  # the packing changes between 11 and 12
def test_the_paths_agree_on_ragged_boards(height):
    random, rules, bitboards = np.random.default_rng(height), readable(height), Bitboards(height)
    weights = np.array(WEIGHTS * 12 + list(random.normal(size=(60, 6))))
    boards = np.array([ragged_board(random, height) for _ in weights])
    shapes = random.integers(1, 8, len(boards))
    moves = bitboards.best_moves(bitboards.pack(boards != 0), shapes - 1, weights.T)
    for n, (board, shape) in enumerate(zip(boards, shapes, strict=True)):
        piece = rules.best_move(board, shape, weights[n].tolist())
        assert piece_of(shape, moves.slot[n], moves.y[n]) == piece
        if piece:
            saved = rules.save_piece(board, piece)
            assert moves.lines[n] == len(rules.find_full_rows(saved))
            assert moves.boards[:, n].tolist() == bitboards.pack(rules.clear_rows(saved) != 0).tolist()


@pytest.mark.parametrize(
    ("weights", "height", "max_pieces"),
    [
        (DELLACHERIE, 20, 40),
        (DELLACHERIE, 5, None),
        (WEIGHTS[2], 20, None),
        (WEIGHTS[4], 10, 60),
        (WEIGHTS[5], 6, 40),
    ],
)
def test_the_readable_path_replays_whole_games(monkeypatch, weights, height, max_pieces):
    """Five games go through a block of two, so each must also survive others ending and joining."""
    steps, best_moves = [], Bitboards.best_moves

    def recorded(self, boards, shapes, weights):
        moves = best_moves(self, boards, shapes, weights)
        steps.append(list(zip(shapes + 1, moves.slot, moves.y, strict=True)))
        return moves

    monkeypatch.setattr(Bitboards, "best_moves", recorded)
    monkeypatch.setattr(_fast, "BLOCK", 2)
    results = play_games(weights, 5, height=height, max_pieces=max_pieces, seed=1)

    rules, boards = readable(height), np.zeros((5, height, 10), dtype=int)
    unfinished, lines, pieces = list(range(5)), [0] * 5, [0] * 5
    for step in steps:
        for game, (shape, slot, y) in zip(unfinished[:2], step, strict=True):
            piece = rules.best_move(boards[game], shape, weights)
            assert piece_of(shape, slot, y) == piece
            if piece:
                saved = rules.save_piece(boards[game], piece)
                boards[game] = rules.clear_rows(saved)
                lines[game] += len(rules.find_full_rows(saved))
                pieces[game] += 1
            if not piece or pieces[game] == max_pieces:
                unfinished.remove(game)
    assert not unfinished
    assert (results.lines.tolist(), results.pieces.tolist()) == (lines, pieces)


def test_shapes_are_uniformly_random(monkeypatch):
    seen, best_moves = [], Bitboards.best_moves

    def recorded(self, boards, shapes, weights):
        seen.extend(shapes)
        return best_moves(self, boards, shapes, weights)

    monkeypatch.setattr(Bitboards, "best_moves", recorded)
    play_games(DELLACHERIE, 700, max_pieces=10, seed=1)
    assert np.bincount(seen).tolist() == pytest.approx([1000] * 7, abs=100)


@pytest.mark.parametrize("max_pieces", [1, 30])
def test_max_pieces_ends_every_game(max_pieces):
    results = play_games(DELLACHERIE, _fast.BLOCK + 1, height=20, max_pieces=max_pieces, seed=1)
    assert results.pieces.tolist() == [max_pieces] * (_fast.BLOCK + 1)
    assert results.lines.dtype.kind == results.pieces.dtype.kind == "i"


def test_a_seed_replays_the_games():
    def pieces(seed):
        return play_games(DELLACHERIE, 20, height=5, seed=seed).pieces.tolist()

    assert pieces(1) == pieces(np.int64(1)) != pieces(2)
    assert pieces(None) != pieces(None)


@pytest.mark.parametrize("kind", [list, np.array, np.int8, np.float32, lambda weights: list(np.float16(weights))])
def test_weights_of_any_kind_become_floats(kind):
    weights = checked_weights(kind(DELLACHERIE))
    assert weights == DELLACHERIE
    assert {type(weight) for weight in weights} == {float}


@pytest.mark.parametrize(
    "use", [lambda weights: play_games(weights, 1), lambda weights: best_move(empty_board(), T, weights)]
)
@pytest.mark.parametrize(
    ("weights", "error", "cause"),
    [
        (None, TypeError, "list of 6 numbers"),
        ("123456", TypeError, "list of 6 numbers"),
        ({1, 2, 3, 4, 5, 6}, TypeError, "list of 6 numbers"),
        (np.array(1.0), TypeError, "list of 6 numbers"),
        ([1, 2, 3], ValueError, "length is 3"),
        (np.zeros((6, 1)), TypeError, "landing height"),
        ([0, "1", 0, 0, 0, 0], TypeError, "eroded cells"),
        ([0, 0, 1j, 0, 0, 0], TypeError, "row transitions"),
        ([0, 0, 0, np.nan, 0, 0], ValueError, "column transitions must be finite"),
        ([0, 0, 0, 0, -np.inf, 0], ValueError, "holes must be finite"),
        ([0, 0, 0, 0, 0, 1e301], ValueError, "wells must be finite"),
        ([0, 0, 0, 0, 0, 10**400], ValueError, "wells must be finite"),
    ],
)
def test_bad_weights_are_refused(use, weights, error, cause):
    with pytest.raises(error, match=cause):
        use(weights)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: best_move(empty_board().tolist(), T, DELLACHERIE), TypeError, "NumPy array"),
        (lambda: best_move(empty_board().T, T, DELLACHERIE), ValueError, r"It has \(10, 20\)"),
        (lambda: best_move(np.zeros((20, 10)), T, DELLACHERIE), TypeError, "float64"),
        (lambda: best_move(empty_board() - 1, T, DELLACHERIE), ValueError, "has -1 in it"),
        (lambda: best_move(empty_board(), 0, DELLACHERIE), ValueError, "shape .* 1 to 7"),
        (lambda: best_move(empty_board(), "T", DELLACHERIE), TypeError, "shape .* 1 to 7"),
        (lambda: play_games(DELLACHERIE, 0), ValueError, "games .* 1 to 100,000"),
        (lambda: play_games(DELLACHERIE, 10**12), ValueError, "games .* 1 to 100,000"),
        (lambda: play_games(DELLACHERIE, 2.5), TypeError, "games must be a whole number"),
        (lambda: play_games(DELLACHERIE, True), TypeError, "games must be a whole number"),
        (lambda: play_games(DELLACHERIE, 1, height=3), ValueError, "height .* 4 to 20"),
        (lambda: play_games(DELLACHERIE, 1, height=21, max_pieces=1), ValueError, "height .* 4 to 20"),
        (lambda: play_games(DELLACHERIE, 1, max_pieces=0), ValueError, "max_pieces"),
        (lambda: play_games(DELLACHERIE, 1, seed=-1), ValueError, "seed .* 0 or more"),
        (lambda: tune(seed="one"), TypeError, "seed"),
        (lambda: tune(generations=0), ValueError, "generations"),
        (lambda: tune(on_generation=[]), TypeError, "on_generation"),
    ],
)
def test_other_bad_arguments_are_refused(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


@pytest.fixture(scope="module")
def tuned():
    generations = []
    return tune(seed=1, on_generation=generations.append, generations=3), generations


def test_tuning_reports_each_generation(tuned):
    weights, generations = tuned
    assert [(each.number, each.total) for each in generations] == [(1, 3), (2, 3), (3, 3)]
    assert all(each.elite_lines > each.mean_lines for each in generations)
    assert weights == generations[-1].weights
    assert [type(weight) for weight in weights] == [float] * 6


def test_tuning_learns_to_play(tuned):
    weights, generations = tuned
    assert generations[-1].mean_lines > 10 * generations[0].mean_lines
    assert play_games(weights, 50, max_pieces=300, seed=2).lines.mean() > 100  # 120 is the most


def test_an_interrupt_in_the_callback_keeps_the_weights_so_far(tuned):
    def interrupt(generation):
        raise KeyboardInterrupt

    assert tune(seed=1, on_generation=interrupt) == tuned[1][0].weights


def test_an_interrupt_during_the_games_keeps_the_weights_so_far(tuned, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    assert tune(seed=1, on_generation=lambda _: monkeypatch.setattr(Bitboards, "best_moves", interrupt)) == (
        tuned[1][0].weights
    )
    assert tune() == (0,) * 6
    with pytest.raises(KeyboardInterrupt):
        play_games(DELLACHERIE, 1)


def test_an_error_in_the_callback_is_not_hidden():
    with pytest.raises(ZeroDivisionError):
        tune(seed=1, on_generation=lambda _: 1 / 0)
