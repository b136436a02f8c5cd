"""The game that grows with a student's code, and their own title and colors."""

import json
import re
from types import SimpleNamespace

import pytest
from playing import use
from student import function

from tetris_edu._cli import main
from tetris_edu._course import LESSONS
from tetris_edu._exercises import EXERCISES
from tetris_edu._game.so_far.abilities import ABILITIES, of_lesson
from tetris_edu._notebooks import looks
from tetris_edu._notebooks.copies import blank_lesson, with_answers
from tetris_edu._pictures.preferences import Preferences, preferences
from tetris_edu._widgets.boards.game import IN_THE_GAME
from tetris_edu.drawing import COLORS
from tetris_edu.lesson import game_so_far, make_game, my_game
from tetris_edu.region import is_inside
from tetris_edu.shapes import piece_cells

LEFT, RIGHT, DOWN, TURN, DROP = "ArrowLeft", "ArrowRight", "ArrowDown", "ArrowUp", " "


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(preferences, "known", Preferences())
    return tmp_path


def right(name):
    return function(EXERCISES[name].solution)


def blank(name):
    return function(f"{EXERCISES[name].header}\n    raise NotImplementedError")


def closing(lesson, written):
    """The call that closes a lesson, when only these of its exercises are written."""
    functions = [right(name) if name in written else blank(name) for name in of_lesson(lesson)]
    return game_so_far(*functions, lesson=lesson, seed=1)


def story(board):
    return re.sub(r"</?code>", "`", board.live.shown.story).replace("&#x27;", "'")


def play(board, *moves):
    """Each is a key, or "tick". Gives the pictures."""
    live, pictures = board.live, []
    live._handle("click", 100, 100)
    for move in moves:
        live._act(live._on_tick) if move == "tick" else live._handle("key", move)
        pictures.append([sketch.commands for sketch in live._pictures])
    return pictures


def buttons(board):
    return [control["label"] for control in board.live.shown.controls if not control["hidden"]]


def save_box(folder, source, name="03_drawing.ipynb"):
    (folder / name).write_text(json.dumps({"cells": [{"cell_type": "code", "source": source}]}))


def a_tour(lesson):
    """Moves that bring out every ability of this lesson."""
    if lesson == 5:
        return [RIGHT, RIGHT, DROP, "tick"]
    return [*[DROP] * (14 if lesson == 6 else 1), LEFT, LEFT, TURN, LEFT, "tick"]


def test_every_core_exercise_has_an_ability():
    assert list(ABILITIES) == IN_THE_GAME


@pytest.mark.parametrize("lesson", range(1, 8))
def test_each_exercise_in_turn_changes_what_is_seen_and_gets_its_line(lesson):
    names, seen = of_lesson(lesson), []
    for count in range(len(names) + 1):
        board = closing(lesson, names[:count])
        pictures = play(board, *a_tour(lesson))
        assert pictures not in seen and not board.live.shown.trouble
        seen.append(pictures)
        assert re.findall(r"Your `(\w+)` gave", story(board)) == names[:count]


@pytest.mark.parametrize("name", ABILITIES)
def test_an_exercise_alone_adds_something_too(name):
    lesson = EXERCISES[name].lesson
    without, alone = (closing(lesson, written) for written in ([], [name]))
    assert play(alone, *a_tour(lesson), *["tick"] * 25) != play(without, *a_tour(lesson), *["tick"] * 25)
    assert not alone.live.shown.trouble


@pytest.mark.parametrize("lesson", range(1, 8))
def test_with_blank_exercises_it_is_the_game_before(lesson):
    board, opening = closing(lesson, []), game_so_far(lesson=lesson - 1, seed=1)
    assert play(board, *a_tour(lesson)) == play(opening, *a_tour(lesson))
    assert f"The game is waiting for your `{of_lesson(lesson)[0]}`" in story(board)


def test_before_there_is_a_piece_nothing_runs_and_there_is_only_the_switch():
    nothing, region = game_so_far(lesson=0), game_so_far(lesson=1)
    for board in (nothing, region):
        play(board, LEFT, "p", "t")
        assert not board.live.shown.running and not board.live.shown.banner
    assert buttons(nothing) == ["Now", "Whole game"] and "There is nothing here yet" in story(nothing)
    assert "The window is empty." in nothing.live.shown.words
    assert "walls at x = -1 to 10 in rows -1 and 20; x = -1 and 10 in rows 0 to 19" in region.live.shown.words


@pytest.mark.parametrize("move", [LEFT, RIGHT, DOWN, "tick"])
def test_after_lesson_2_a_piece_leaves_the_region_and_comes_back(move):
    board, inside = game_so_far(lesson=2), ""
    for _ in range(40):
        play(board, move)
        inside += "y" if any(is_inside(*cell) for cell in piece_cells(board.game.piece)) else "n"
    assert re.search("yn+y", inside) and not board.live.shown.trouble


def test_after_lesson_4_a_piece_stops_and_then_disappears():
    board = game_so_far(lesson=4)
    pile = board.game.board.copy()
    play(board, *[LEFT] * 5, DROP, "tick", "tick")
    assert board.game.piece[2:] == (0, 14)
    play(board, "tick")
    assert board.game.piece.y == 0 and (board.game.board == pile).all()


def test_after_lesson_5_rows_clear_and_only_after_lesson_6_does_it_end():
    board = game_so_far(lesson=5, seed=1)
    play(board, RIGHT, RIGHT, DROP)
    assert (board.game.lines, board.game.score) == (2, 20)
    play(board, *[DROP, "tick"] * 20)
    assert not board.game.over and not board.live.shown.trouble and "next shape" not in board.live.shown.words
    play(board := game_so_far(lesson=6, seed=1), *[DROP] * 20)
    assert board.live.shown.banner[0] == "Game over"


def test_the_switch_shows_the_game_before_and_the_whole_game():
    board = closing(2, of_lesson(2))
    assert "Turn" in buttons(board) and "Drop" not in buttons(board)
    use(board, "Before lesson 2")
    assert "Turn" not in buttons(board) and "gave" not in story(board) and "no piece yet" in board.live.shown.news[1]
    use(board, "Whole game")
    assert [control["label"] for control in board.live.shown.controls if control.get("pressed")] == ["Whole game"]
    play(board, *[DROP] * 20)
    assert board.game.over and "Yours (3 of 26)" in board.live.shown.footer


@pytest.mark.parametrize("name", ABILITIES)
def test_a_function_that_fails_stops_the_game_and_the_game_before_still_plays(name):
    lesson = EXERCISES[name].lesson
    board = game_so_far(function(f"{EXERCISES[name].header}\n    return [][1]"), lesson=lesson)
    play(board, TURN, DROP, *["tick"] * 25)
    assert f"in {name}, line 2" in board.live.shown.trouble and "gave" not in story(board)
    use(board, f"Before lesson {lesson}")
    assert not board.live.shown.trouble


def test_a_wrong_function_runs_and_an_endless_one_is_stopped():
    board = game_so_far(function("def move_piece(piece, dx, dy):\n    return piece._replace(x=piece.x - dx)"), lesson=2)
    play(board, LEFT)
    assert board.game.piece.x == 3 and "gave" not in story(board) and "not passing" in board.live.shown.footer
    board = game_so_far(function("def drop_piece(board, piece):\n    while True:\n        pass"), lesson=4)
    play(board, DROP)
    assert "took too long" in board.live.shown.trouble


def test_saved_answers_count_and_the_student_is_told_of_those_that_are_missing(folder):
    main(["init", "."])
    for lesson, names in {2: ["move_piece", "piece_cells"], 4: ["collides", "try_move"]}.items():
        notebook = with_answers(blank_lesson(lesson), {name: EXERCISES[name].solution for name in names})
        (folder / f"{LESSONS[lesson]}.ipynb").write_text(json.dumps(notebook), encoding="utf-8")
    board = game_so_far(blank("collides"), right("drop_piece"), lesson=4)
    assert re.findall(r"Your `(\w+)` gave", story(board)) == ["collides", "try_move", "drop_piece"]
    assert "lessons 1 and 3" in story(board) and "no passing `rotate_piece`," in story(board)
    assert "can still turn into a wall" in story(board)
    assert "no passing `rotate_piece`, `try_rotate` and `drop_piece`" in story(game_so_far(lesson=4))


def test_turn_by_turn_tells_only_of_what_the_game_has():
    board = game_so_far(lesson=2)
    board.live._handle("key", "t")
    assert "Up turns the piece" in board.live.shown.readout and "Space" not in board.live.shown.readout
    assert "Where" in buttons(board) and "Score" not in buttons(board)
    play(board, LEFT, LEFT, LEFT)
    assert "It is outside the region at (-1, 0)" in board.live.shown.readout
    play(board, *[DOWN] * 21)
    assert "The piece left the window" in board.live.shown.readout


@pytest.mark.parametrize("lesson", range(8))
def test_the_saved_picture_is_the_same_every_time(lesson):
    assert len({game_so_far(lesson=lesson)._stand_in() for _ in range(3)}) == 1


@pytest.mark.parametrize("lesson", [-1, 8, "3", 2.0, None])
def test_a_lesson_that_it_does_not_have_is_refused(lesson):
    with pytest.raises(ValueError, match="from 0 to 7"):
        game_so_far(lesson=lesson)


def test_their_look_is_in_later_games_and_in_make_game_but_not_in_my_game(folder):
    save_box(
        folder, 'p = "Pink"\nMY_TITLE = "<Storm>"\nMY_COLORS = {3: p}\nMY_COLORS[1] = "#F00"\ngame_so_far(lesson=3)'
    )
    save_box(folder, 'MY_TITLE = "My game"\nMY_COLORS = {}', "03_drawing (1).ipynb")
    assert looks.their_look(folder) == ("<Storm>", {3: "pink", 1: "#ff0000"})
    board = game_so_far(lesson=4)
    assert "pink" in str(play(board, "tick")) and "&lt;Storm&gt;" in story(board)
    assert "Storm" not in story(game_so_far(lesson=2)) and my_game(lesson=4).live._palette.colors == COLORS
    for old in [{}, {"title": "My game", "colors": None}, {"colors": {}}]:
        data = make_game(**old).live._choices.data
        assert (data["title"], data["colors"][3]) == ("<Storm>", "pink")
    data = make_game(title="Other", colors={1: "black"}).live._choices.data
    assert (data["title"], data["colors"][1], data["colors"][3]) == ("Other", "black", "pink")
    assert "nobody can see that shape" in make_game(background="pink", colors={2: "red"}).live.shown.footer


def test_the_running_notebook_wins(folder, monkeypatch):
    save_box(folder, 'MY_TITLE = "Saved"\nMY_COLORS = {1: "pink"}')
    monkeypatch.setattr(looks, "get_ipython", lambda: SimpleNamespace(user_ns={"MY_TITLE": "Running"}))
    assert looks.their_look(folder) == ("Running", {1: "pink"})


@pytest.mark.parametrize(
    ("source", "look", "note"),
    [
        ('MY_COLORS = {1: "blu", 2: "red"}', ("", {2: "red"}), "Did you mean `blue`?"),
        ('MY_COLORS = {"1": "red"}', ("", {}), "a number from 1 to 7"),
        ('MY_COLORS = ["red"]\nMY_TITLE = "Good"', ("Good", {}), "must be a dictionary"),
        ('MY_COLORS = {1: "#a5b4ff"}', ("", {}), "nobody can see that shape"),
        ("MY_TITLE = 7", ("", {}), "must be text in quotes"),
        ('MY_TITLE = "Good"\nMY_COLORS = {1: pink}', ("Good", {}), ""),
        ("MY_TITLE = 'a'\nwhile True:\n    MY_COLORS = {}", ("a", {}), ""),
        ('MY_TITLE = "no end', ("", {}), ""),
    ],
)
def test_a_bad_value_costs_only_itself(folder, source, look, note):
    save_box(folder, source)
    board = game_so_far(lesson=5)
    assert looks.their_look(folder) == look and note in story(board) and not board.live.shown.trouble
    assert make_game().live._choices.title == (look[0] or "My game")
