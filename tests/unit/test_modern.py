"""The modern rules. The `tetris` package is the peer for SRS: its x is the row, and it has 20 hidden rows."""

from random import Random

import numpy as np
import pytest
import tetris
from student import function
from tetris.impl.rotation import SRS

from tetris_edu import Game
from tetris_edu._exercises.cases import pile
from tetris_edu._text.boards import LETTERS, board_from
from tetris_edu.modern import kicks_for, longest_drought, srs_cells, srs_fits, srs_rotate, take_from_bag
from tetris_edu.shapes import SHAPES, Piece, piece_cells

PEER_TYPES = {shape: tetris.PieceType[LETTERS[shape]] for shape in SHAPES}


class MendedSRS(SRS):
    """The peer has one wrong entry: for the I from 2 to R, the fifth kick is (-2, +1), with y up."""

    i_kicks = SRS.i_kicks | {(2, 1): (*SRS.i_kicks[2, 1][:3], (-1, -2))}


def test_the_shapes_are_the_peers():
    for shape, direction in np.ndindex(7, 4):
        theirs = {(column, row) for row, column in SRS.shapes[PEER_TYPES[shape + 1]][direction]}
        assert set(srs_cells(Piece(shape + 1, direction, 0, 0))) == theirs


@pytest.mark.parametrize("shape", [1, 2, 3, 4, 5, 7])
def test_the_kicks_are_the_peers(shape):
    for turn, kicks in (MendedSRS.i_kicks if shape == 5 else MendedSRS.kicks).items():
        assert kicks_for(shape, *turn) == [(0, 0), *((column, -row) for row, column in kicks)]


def test_turns_on_ragged_boards_end_where_the_peers_do():
    rng, kicked = Random(0), 0
    for _ in range(1500):
        board, turn = pile(rng, 8), rng.choice([1, -1])
        piece = Piece(rng.randint(1, 7), rng.randrange(4), rng.randint(-2, 8), rng.randint(9, 18))
        for x, y in srs_cells(piece):
            board[y % 20, x % 10] = 0
        if srs_fits(board, piece):
            peer = MendedSRS(tetris.board.Board(np.pad(board, ((20, 0), (0, 0))).tolist()))
            kind = PEER_TYPES[piece.shape]
            theirs = tetris.Piece(kind, piece.y + 20, piece.x, piece.direction, SRS.shapes[kind][piece.direction])
            peer.rotate(theirs, turn)
            ours = srs_rotate(board, piece, turn)
            assert ours[1:] == (theirs.r, theirs.y, theirs.x - 20)
            kicked += ours[2:] != piece[2:]
    assert kicked > 100


def test_a_bag_deals_each_shape_once_in_seven():
    rng, bag, dealt = Random(0), [], []
    for _ in range(700):
        shape, bag = take_from_bag(bag, rng.randrange(420))
        dealt.append(shape)
    assert (np.sort(np.reshape(dealt, (-1, 7))) == range(1, 8)).all()
    assert longest_drought(dealt, 5) == 12


@pytest.mark.parametrize("rules", [["bag"], "modern"])
def test_a_game_with_a_bag_loses_no_shape(rules):
    game, dealt = Game(function("def save_piece(board, piece): return board"), seed=2, rules=rules), []
    for _ in range(70):
        dealt.append(game.piece.shape)
        game.press("drop")
    assert (np.sort(np.reshape(dealt, (-1, 7))) == range(1, 8)).all()


def test_hold_swaps_once_for_each_landing():
    game, plain = Game(seed=5, rules="hold"), Game(seed=5)
    first = game.piece.shape
    game.press("hold")
    game.press("hold")
    plain.press("drop")
    assert (game.held, game.piece, game.next_shape) == (first, plain.piece, plain.next_shape)
    game.press("drop")
    falling, previewed = game.piece.shape, game.next_shape
    game.press("hold")
    assert (game.held, game.piece.shape, game.next_shape) == (falling, first, previewed)


def test_the_ghost_is_where_the_piece_lands():
    game = Game(seed=1, board=board_from("....ZZ...."), rules="ghost")
    ghost = game.ghost
    game.press("drop")
    assert len(ghost) == 4 and all(game.board[y, x] for x, y in ghost) and Game().ghost == []


def test_levels_score_by_lines_at_once():
    upright_i = function("def spawn(shape): return Piece(5, 0, 9, 0)")
    game, scores = Game(upright_i, board=board_from("JJJJJJJJJ. " * 16), rules="levels"), []
    for _ in range(4):
        game.press("drop")
        scores.append((game.score, game.level))
    assert scores == [(800, 1), (1600, 1), (2400, 2), (4000, 2)]


def test_kicks_turn_a_piece_at_the_wall_where_the_article_refuses():
    for rules, turns in [((), False), ("kicks", True)]:
        game = next(game for seed in range(99) if (game := Game(seed=seed, rules=rules)).piece.shape == 5)
        for key in ["down", "down", *["rotate"] * turns, *["right"] * 9]:
            game.press(key)
        before = game.piece
        game.press("rotate")
        assert (game.piece != before) is turns
        assert max(x for x, _ in (srs_cells if turns else piece_cells)(game.piece)) == 9


def test_a_students_own_look_up_in_shapes_follows_the_kicks():
    source = """def collides(board, p):
    cells = [(p.x + dx, p.y + dy) for dx, dy in SHAPES[p.shape][p.direction]]
    return any(not is_inside(x, y) or board[y, x] for x, y in cells)"""
    theirs, ours = Game(function(source), seed=4, rules="kicks"), Game(seed=4, rules="kicks")
    for key in ["rotate", *["left"] * 6, "rotate_back", "drop"] * 4:
        theirs.press(key)
        ours.press(key)
    assert np.array_equal(theirs.board, ours.board)
