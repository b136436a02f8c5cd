"""make_game: a student's choices, and their answers under those choices."""

import numpy as np
import pytest
from project import ROUND, made, model_answers, play, save_answers
from student import run

from tetris_edu import Game, check
from tetris_edu._checking.judge import passes
from tetris_edu._course import PROJECT, own_constants
from tetris_edu._exercises import EXERCISES
from tetris_edu._game.choices import Choices, directions_of
from tetris_edu._game.detours import detours
from tetris_edu._game.poster import sentences
from tetris_edu._notebooks import reader
from tetris_edu._notebooks.copies import blank_notebook
from tetris_edu._notebooks.files import code_cells
from tetris_edu._pictures.colors import rgba
from tetris_edu._pictures.raster import rasterize
from tetris_edu._text.markup import Note
from tetris_edu.drawing import COLORS
from tetris_edu.shapes import SHAPES

BARS = dict.fromkeys(range(1, 8), "XXXXX")
pytestmark = pytest.mark.usefixtures("folder")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def picture(cells):
    xs, ys = np.transpose(cells)
    rows = range(max(ys) + 1)
    return " ".join("".join(".X"[(x, y) in cells] for x in range(min(xs), max(xs) + 1)) for y in rows)


def test_each_step_of_the_project_gives_a_game_as_it_is_handed_out():
    setup, *steps, _ = code_cells(blank_notebook(PROJECT))
    names = run(setup.rpartition("my_work(")[0])
    for step in steps:
        exec(step.replace("make_game(", "step = make_game("), names)
        assert not play(names["step"], "_").live._fault and names["step"].game.board.any()


def test_a_shape_turns_anticlockwise_as_the_articles_do():
    turns = directions_of(1, "\n    X.\n    X.\n    XX\n")
    assert list(map(picture, turns)) == list(map(picture, SHAPES[3])) == ["X. X. XX", "..X XXX", "XX .X .X", "XXX X.."]


@pytest.mark.parametrize("drawing", ["X", "X" * 10, "X\n" * 10, "X........X\n" * 10])
def test_any_shape_that_is_taken_fits_and_turns_at_the_top(drawing):
    game = made(shapes=dict.fromkeys(range(1, 8), drawing))
    for turns in (1, 2, 3, 0):
        assert not play(game, "^").live._fault and game.game.piece.direction == turns and not game.game.over


def test_the_game_follows_every_choice_and_nothing_else_does():
    game = made(
        ROUND,
        "LINE_POINTS = [1, 50]\ndef points(rows): return LINE_POINTS[min(rows, 1)]",  # a name from lesson 8 is theirs
        "def seconds(lines): return 0.8 / (lines + 1)",
        colors=dict.fromkeys(range(1, 8), "pink"),
        background="navy",
        shapes=BARS,
    )
    board = play(game, "<<_")
    pixels = rasterize(board.live._pictures[0].commands, 372, 440, "black")
    assert (game.game.score, board.live._session.seconds, (game.game.board[19] > 0).sum()) == (1, 0.8, 5)
    assert [tuple(pixels[410, 30]), tuple(pixels[401, 21])] == [rgba("pink")[:3], rgba("navy")[:3]]
    play(game, ">>>_")
    assert (game.game.score, game.game.lines, board.live._session.seconds) == (51, 1, 0.4)
    other = Game(seed=1)
    other.press("drop")
    assert (other.score, np.count_nonzero(other.board)) == (0, 4)
    assert (SHAPES, COLORS) == (own_constants()["SHAPES"], own_constants()["COLORS"])
    assert check(run("def score_for(lines): return 10 * lines")["score_for"]).passed


def test_a_shape_of_their_own_goes_by_its_number_and_not_by_the_old_letter():
    board = made(shapes={1: "XXXXX"}, seed=2)
    assert [board.live._session.name_of(1), board.live._palette.letter(1), board.live._palette.letter(2)] == [
        "number 1",
        "1",
        "Z",
    ]


@pytest.mark.parametrize(
    ("choice", "words"),
    [
        ({"title": " "}, "The title is empty"),
        ({"title": 3}, "must be text"),
        ({"title": "x" * 41}, "room for 40"),
        ({"colors": {1: "pnik"}}, "Did you mean `pink`?"),
        ({"colors": {1: (255, 0, 0)}}, "does not know that color"),
        ({"colors": {1: "var(--x)"}}, "does not know that color"),
        ({"colors": ["pink"]}, "must be a dictionary"),
        ({"colors": {2: "navy"}, "background": "darkblue"}, "nobody can see"),
        ({"colors": {2: "transparent"}}, "nobody can see"),
        ({"background": "red"}, "Shape 1 is"),
        ({"background": "#0008"}, "solid color"),
        ({"shapes": {1: "..\n.."}}, "has no cells"),
        ({"shapes": {1: "X" * 11}}, "11 cells wide"),
        ({"shapes": {1: "X\n" * 11}}, "When it turns"),
        ({"shapes": {1: "XOX"}}, "`'O'`"),
        ({"shapes": {8: "X"}}, "from 1 to 7"),
        ({"seconds": 0}, "`def seconds(lines):`"),
        ("def seconds(lines): return 0", "more than 0"),
        ("def seconds(lines): return 0.5 - lines / 50", "`seconds(25)` returned `0.0`"),
        ("def seconds(lines): return 500", "too slow"),
        ("def seconds(lines): return float('nan')", "must be a number"),
        ("def points(rows): return '10'", "no quotes"),
        ("def seconds(lines): return 0,5", "such as `0.5`. A comma makes two numbers"),
        ("def points(rows): return 100 / rows", "when `rows` was 0"),
        ("def seconds(lines): return 1 / abs(7 - lines)", "when `lines` was 7"),
        ("def points(rows): return rows / 2", "`points(1)` returned `0.5`"),
        ("def points(rows):\n    if rows: return 5", "must end with `return`"),
        ("def points(rows): return 10 ** (3 * rows)", "at most"),
        ("def points(): return 5", "`def points(rows):`"),
        ("def points(rows):\n    while True: pass", "never ends"),
        ("def points(rows): return int(input())", "input() cannot be used"),
        (ROUND.replace("fill_circle", "fill_round"), "line 3:  canvas.fill_round"),
        (ROUND.replace("px + 10, py + 10", "10, 10"), "nothing that can be seen"),
        (ROUND + "\n    1 / (py - 380)", "ZeroDivisionError"),
        (ROUND + "\n    for x in range(400): canvas.fill_rect(px, py, 1)", "too many things"),
    ],
)
def test_a_choice_that_cannot_work_is_explained(choice, words):
    card = made(choice) if isinstance(choice, str) else made(**choice)
    assert isinstance(card, Note) and words in card.text


def test_a_time_that_is_too_short_is_shown_as_the_one_that_is_used():
    game = made("def seconds(lines): return 0.001")
    assert play(game, "<").live._session.seconds == 0.05
    assert "0.05" in sentences(Choices(seconds=run("def seconds(lines): return 0.001")["seconds"]))[0]


def test_every_game_starts_with_their_variables_as_they_wrote_them():
    game = made("count = 0\ndef points(rows):\n    global count\n    count += 1\n    return count")
    assert play(game, "__").game.score == 1 + 2
    game.live._session.restart()
    assert play(game, "_").game.score == 1


def test_points_are_tried_for_as_many_rows_as_their_tallest_shape_can_clear():
    table = "def points(rows): return [0, 1, 2, 3, 4][rows]"
    assert not isinstance(made(table), Note) and "IndexError" in made(table, shapes={1: "XXXXX"}).text


def test_painting_that_fails_only_in_the_game_stops_it():
    game = made("broken = []", ROUND + "\n    assert not broken")
    game.live._choices.functions["paint"].__globals__["broken"].append(1)
    assert "AssertionError" in play(game, "_").live._fault and "check" not in game.live._fault


EVERY_CHOICE = {"colors": {1: "pink"}, "background": "black", "shapes": {1: "XXXXX", 2: "X"}}
DETOURS = {
    "piece_cells": "a, b, c, d = SHAPES[piece.shape][piece.direction]\n"
    "    return [(piece.x + x, piece.y + y) for x, y in (a, b, c, d)]",
    "collides": "return any(not is_inside(x, y) or board[y, x] for x, y in piece_cells(piece)[:4])",
    "save_piece": "board, cells = board.copy(), piece_cells(piece)\n"
    "    for at in range(4): board[cells[at][1], cells[at][0]] = piece.shape\n    return board",
    "draw_region": "canvas.fill_style = '#a5b4ff'\n    canvas.fill_rect(0, 0, 200, 400)",
    "draw_cell": f"canvas.fill_style = {COLORS}[shape]\n    canvas.fill_rect(20 * x, 20 * y, 20)",
}


@pytest.mark.parametrize("name", DETOURS)
def test_a_right_answer_that_goes_round_a_choice_is_left_out_only_there(name):
    answer = run(f"{EXERCISES[name].header}\n    {DETOURS[name]}")[name]
    assert check(answer).passed and detours({name: answer}, Choices("Only a title").rules) == {}
    assert f"uses the course's `{name}`" in detours({name: answer}, Choices(**EVERY_CHOICE).rules)[name]


def test_their_passing_answers_run_and_the_game_says_which_do_not(folder):
    answers = [answer.replace("score_for(cleared)", "10 * cleared") for answer in model_answers()]
    own_loop = "canvas.fill_style = COLORS[piece.shape]; canvas.fill_rect(20 * x, 20 * y, 20)"
    answers = [answer.replace("draw_cell(canvas, piece.shape, x, y)", own_loop) for answer in answers]
    save_answers(folder, *[answer.replace("0 <= x", "0 < x") for answer in answers])
    footer = made(ROUND, "def points(rows): return rows", **EVERY_CHOICE).live.shown.footer
    assert "Yours (21 of 24)" in footer and "<code>is_inside</code> did not pass" in footer
    assert "does not call <code>draw_cell</code>" in footer and "its points from <code>score_for</code>" in footer


def test_an_answer_that_passed_is_judged_again_only_when_its_code_changes(folder, monkeypatch):
    judged = []
    monkeypatch.setattr(reader, "passes", lambda *given: judged.append(given) or passes(*given))
    for each, is_theirs, count in [(10, True, 1), (10, True, 1), (11, False, 2)]:
        (folder / "judged_once.py").write_text(f"EACH = {each}")
        save_answers(folder, "from judged_once import EACH\ndef score_for(lines): return EACH * lines")
        assert ("score_for" in made().live._theirs, len(judged)) == (is_theirs, count)
