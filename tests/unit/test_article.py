"""The section modules against what the article's C functions answer."""

import json
from pathlib import Path

import pytest

from tetris_edu._pictures.painting import new_canvas
from tetris_edu._text.boards import LETTERS, board_from, rows_of
from tetris_edu.collision import collides
from tetris_edu.drawing import COLORS, draw_piece
from tetris_edu.game_over import advance_queue, is_game_over, spawn
from tetris_edu.save_and_clear import clear_rows, find_full_rows, save_piece
from tetris_edu.shapes import SHAPES, Piece

ARTICLE = json.loads((Path(__file__).parents[1] / "data" / "article_vectors.json").read_text(encoding="utf-8"))
TOP_ROW_FAULT, GAME_OVER_FAULT = ARTICLE["article_is_wrong"]


def test_the_tables():
    assert json.loads(json.dumps([SHAPES, COLORS])) == [ARTICLE["shapes"], ARTICLE["colors"]]
    assert "".join(ARTICLE["names"].values()) == LETTERS[1:]


@pytest.mark.parametrize("case", ARTICLE["rectangles"])
def test_rectangles(case):
    draw_piece(canvas := new_canvas(), Piece(*case["piece"]))
    painted = []
    for name, arguments in canvas.commands:
        if name == "set" and arguments[0] == "fill_style":
            color = arguments[1]
        elif name == "fillRect":
            x, y, width, height = arguments
            painted.append([300 + x, 50 + y, 300 + x + width, 50 + y + height, color])
    assert painted == case["left_top_right_bottom_color"]


@pytest.mark.parametrize("case", ARTICLE["collides"])
def test_collides(case):
    assert collides(board_from(case["board"]), Piece(*case["piece"])) is case["collides"]


@pytest.mark.parametrize("case", ARTICLE["save_and_clear"])
def test_save_and_clear(case):
    saved = save_piece(board_from(case["board"]), Piece(*case["piece"]))
    assert len(find_full_rows(saved)) == case["lines"]
    assert rows_of(clear_rows(saved)) == rows_of(board_from(case["after"]))


def test_the_top_row_is_emptied():
    saved = save_piece(board_from(TOP_ROW_FAULT["board"]), Piece(*TOP_ROW_FAULT["piece"]))
    assert rows_of(clear_rows(saved)) == {1: "T.........", 19: "........OO"}


def test_an_overlap_below_the_top_row_ends_the_game():
    assert is_game_over(board_from(GAME_OVER_FAULT["board"]), Piece(*GAME_OVER_FAULT["piece"]))


def test_the_preview_shows_the_next_shape():
    assert advance_queue(7, 5) == (spawn(7), 5) == (Piece(7, 0, 4, 0), 5)
