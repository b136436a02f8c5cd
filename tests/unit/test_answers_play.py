"""An answer that passes its check plays as the model answer does, under every rule."""

import functools
import warnings
from random import Random

import numpy as np
import pytest
from stored import RIGHT_ANSWERS
from student import function, run
from sweeps import swept

from tetris_edu import Game, check
from tetris_edu._course import FUNCTIONS
from tetris_edu._exercises import EXERCISES
from tetris_edu._game.detours import detours
from tetris_edu._game.picture import GamePicture
from tetris_edu._game.rules import MODERN, Rules, chosen_rules
from tetris_edu._pictures.grid import ARTICLE
from tetris_edu._pictures.painting import look_at, new_canvas
from tetris_edu._text.boards import board_from

EACH_RULE = [(), *((rule.name,) for rule in MODERN), "modern"]
IN_A_GAME = [answer for answer in RIGHT_ANSWERS if answer.name in FUNCTIONS and EXERCISES[answer.name].lesson < 9]
IN_A_GAME = swept(IN_A_GAME, lambda answer: answer.name)
WELL = board_from("IIIIIIIIII " * 3 + "IIII..IIII " * 9)


def story(rules, *functions):
    """All that happens in three seeded games, which push at the walls, clear lines and end."""
    seen = []
    for seed, board in enumerate([None, WELL, WELL]):
        with warnings.catch_warnings(action="ignore"):
            game, rng = Game(*functions, seed=seed, board=board, rules=rules), Random(seed)
        keys = ["tick", *chosen_rules(rules).keys] if seed < 2 else ["rotate", "tick", "drop"]
        for key in (k for k in rng.choices(keys, k=70) for _ in range(5 if k in ("left", "right") else 1)):
            game.tick() if key == "tick" else game.press(key)
            numbers = (game.next_shape, game.lines, game.score, game.over, game.held, game.level)
            seen.append((game.board.tobytes(), game.piece, sorted(game.ghost), *numbers))
    return seen


models_story = functools.cache(story)


def test_the_games_clear_lines_and_end():
    for rules in EACH_RULE:
        assert any(lines for *_, lines, _, _, _, _ in models_story(rules))
        assert any(over for *_, over, _, _ in models_story(rules))


@pytest.mark.parametrize("answer", [answer for answer in IN_A_GAME if not EXERCISES[answer.name].draws], ids=str)
def test_a_stored_answer_plays_as_the_model_does(answer):
    theirs = run(answer.source)[answer.name]
    for rules in EACH_RULE:
        assert story(rules, theirs) == models_story(rules), rules


@pytest.mark.parametrize("answer", [answer for answer in IN_A_GAME if EXERCISES[answer.name].draws], ids=str)
def test_a_stored_drawing_shows_what_the_models_does(answer):
    def seen(theirs, rules):
        theirs = {name: function for name, function in theirs.items() if name not in detours(theirs, rules)}
        picture, game, canvas = (
            GamePicture(theirs, ARTICLE, rules),
            Game(seed=2, board=WELL, rules=[rule.name for rule in rules]),
            new_canvas(),
        )
        game.press("rotate")
        for layer in (picture.backdrop(game), picture.front(game)):
            canvas.paste(layer, -20, -20)
        return look_at(canvas).inside

    for rules in map(chosen_rules, EACH_RULE):
        assert np.array_equal(seen({answer.name: run(answer.source)[answer.name]}, rules), seen({}, rules)), rules


def changed(name, old, new):
    assert old in EXERCISES[name].solution
    return function(EXERCISES[name].solution.replace(old, new))


TURN = "piece if collides(board, rotate_piece(piece)) else rotate_piece(piece)"
DETOURS = [
    ("after_landing", "score_for(cleared)", "10 * cleared", "levels", "does not call `score_for`"),
    ("after_landing", "score_for(cleared)", "score_for(1) * cleared", "levels", "not for the rule"),
    ("after_key", "try_rotate(board, piece)", TURN, "kicks", "does not call `try_rotate`"),
    ("advance_queue", "spawn(next_shape)", "Piece(next_shape, 0, 4, 0)", "kicks", "does not call `spawn`"),
    ("swap_hold", "spawn(held)", "Piece(held, 0, 4, 0)", "kicks", "not for the rule"),
    ("collides", "piece_cells(piece)", "[piece[2:], *piece_cells(piece)]", "kicks", "not for the rule"),
    ("draw_piece", "piece_cells(piece)", "[piece[2:], *piece_cells(piece)]", "kicks", "not for the rule"),
]


@pytest.mark.parametrize(("name", "old", "new", "rule", "why"), DETOURS)
def test_an_answer_that_goes_round_a_rule_passes_and_the_game_says_why_it_is_left_out(name, old, new, rule, why):
    theirs = changed(name, old, new)
    assert check(theirs).passed
    with pytest.warns(UserWarning, match=why):
        Game(theirs, rules=[rule])
    assert story("modern", theirs) == models_story("modern")
    assert not detours({name: theirs}, Rules(other for other in MODERN if other.name != rule))


def test_the_model_answers_go_round_no_rule():
    assert not detours({n: function(e.solution) for n, e in EXERCISES.items() if n in FUNCTIONS}, MODERN)


def test_a_function_that_is_different_on_purpose_stays_in_the_game():
    game = Game(changed("after_landing", "score_for(cleared)", "7"), rules="modern")
    game.press("drop")
    assert game.score == 7
