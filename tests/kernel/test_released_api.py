"""What docs/api.md listed in release 0.1 still works. Never regenerate or shorten data/release-0.1."""

import inspect
import pkgutil
import subprocess
import sys
from pathlib import Path

import pytest
from hand_ins import RIGHT, grade, notebook, write

from tetris_edu import Game, check, hint, play, solution
from tetris_edu._notebooks.for_nbgrader import check_on_new_cases
from tetris_edu.bot import DELLACHERIE, play_games, tune

API = (Path(__file__).parents[1] / "data/release-0.1/api.txt").read_text(encoding="utf-8").splitlines()
KEYS = ["left", "right", "down", "rotate", "drop"]


def calls(signature):
    """The longest and the shortest call, by position and by keyword. Each argument is its parameter's name."""
    every = list(signature.parameters.values())
    for given in (every, [p for p in every if p.default is p.empty and p.kind != p.VAR_POSITIONAL]):
        by_keyword = {p.name: p.name for p in given if p.kind == p.KEYWORD_ONLY}
        yield [p.name for p in given if p.name not in by_keyword], by_keyword
        yield [], {p.name: p.name for p in given if p.kind != p.VAR_POSITIONAL}


def received(signature, arguments, keywords):
    call = signature.bind(*arguments, **keywords)
    call.apply_defaults()
    return call.arguments


@pytest.mark.parametrize("line", API, ids=lambda line: line.partition("(")[0])
def test_a_name_is_there_and_takes_its_arguments(line):
    name, bracket, parameters = line.partition("(")
    today = pkgutil.resolve_name(name)
    if bracket:
        released = inspect.signature(eval(f"lambda {parameters[:-1]}: None"))
        for call in calls(released):
            assert received(released, *call).items() <= received(inspect.signature(today), *call).items()


def test_results_have_their_attributes():
    generations = []
    tune(seed=0, on_generation=generations.append, generations=1)
    board = play()
    for value, names in [
        (board.game, "board piece next_shape lines score over held level ghost"),
        (check("collides"), "passed message status mistake"),
        (play_games(DELLACHERIE, 1, max_pieces=5), "lines pieces"),
        (generations[0], "number total mean_lines elite_lines weights"),
    ]:
        assert [name for name in names.split() if not hasattr(value, name)] == []
    board.close()


@pytest.mark.parametrize(
    ("rules", "keys"),
    [
        *(([rule], []) for rule in ["bag", "ghost", "levels"]),
        (["kicks"], ["rotate_back"]),
        (["hold"], ["hold"]),
        ("modern", ["rotate_back", "hold"]),
    ],
)
def test_a_game_takes_its_rules_and_keys(rules, keys):
    game = Game(seed=1, rules=rules)
    game.tick()
    for key in keys + KEYS:
        game.press(key)
    assert (game.board != 0).sum() == 4


@pytest.mark.parametrize("name", ["cells_in", "cell_below", "pixel_to_cell", "rotate_back", "drop_distance"])
def test_an_exercise_in_no_module_is_known_by_name(name):
    assert f"def {name}(" in repr(solution(name))
    assert "Hint" in repr(hint(name))


def test_nbgraders_hidden_test_raises_only_for_a_wrong_answer():
    check_on_new_cases("score_for", lambda lines: 10 * lines)
    with pytest.raises(AssertionError):
        check_on_new_cases("score_for", lambda lines: 10 + lines)


@pytest.mark.parametrize("command", ["init x", "init x --solutions", "init x --nbgrader", "start x --version"])
def test_a_command_writes_the_lessons(command, tmp_path):
    subprocess.run([sys.executable, "-m", "tetris_edu", *command.split()], cwd=tmp_path, check=True)
    assert (tmp_path / "x" / "04_collision.ipynb").is_file()


def test_grade_takes_its_options(tmp_path):
    write(tmp_path / "class", {"Ann/05_save_and_clear.ipynb": notebook(RIGHT)})
    options = "--lessons 1-3,5 --seconds 1.5 --memory 500 --jobs 1"
    [marks] = grade(tmp_path / "class", tmp_path / "out", *options.split()).values()
    assert marks["score_for"] == marks["total"] == "1" and "collides" not in marks
