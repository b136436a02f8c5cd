"""The game for a player who cannot see it, or cannot hurry."""

import re

import pytest
from playing import session_on
from student import function

from tetris_edu._game.rules import chosen_rules
from tetris_edu._game.session import Session
from tetris_edu._text.boards import board_from


def turns_on(*functions, **options):
    """Its first shapes are Z, I and T."""
    session = session_on(*functions, **options)
    session.press("turns")
    assert "nothing falls until you press a key" in session.take_news()
    return session


def hear(session, *typed):
    """The news after the last of these keys."""
    for key in typed:
        session.press(session.key_for(key))
        news = session.take_news()
    return news


def test_it_never_runs_and_no_key_repeats_until_it_is_switched_off():
    session = turns_on()
    session.resume()
    hear(session, "ArrowLeft", "p", "ArrowDown")
    assert (session.running, session.banner, session.axis_of("left")) == (False, None, "")
    hear(session, "t")
    assert session.banner[0] == "Paused" and session.key_for("w") is None and session.axis_of("left")


@pytest.mark.parametrize(
    ("typed", "news"),
    [
        (["ArrowLeft"], "The piece is now at x = 3 to 5."),
        (["ArrowLeft"] * 5, "The piece did not move left."),
        (["ArrowUp"], "The piece turned. The Z piece covers (4, 0), (3, 1), (4, 1) and (3, 2)."),
        (["ArrowDown"], "The piece is now in rows 1 and 2."),
        (["ArrowDown"] * 16, "The piece is now in rows 16 and 17. It cannot go lower. Down lands it."),
        (["w"], "The Z piece covers (4, 0), (5, 0), (5, 1) and (6, 1)."),
        (["l"], "The piece would land on (4, 16), (5, 16), (5, 17) and (6, 17). It would leave a gap under it, at "
                "(4, 17), (4, 18), (5, 18) and (5, 19)."),
        (["h"], "From x = 0, the heights are 1, 2, 2, 1, 1, 0, 2, 1, 1 and 1."),
        (["g"], "Row 19 is empty at x = 2 and 5. A filled cell is above x = 2. Ask again for the row above."),
        (["g", "g"], "Row 18 is empty at x = 0, 3 to 5 and 7 to 9. That is the top of the pile."),
        (["n"], "The next shape is I."),
        (["s"], "The score is 0. You have cleared 0 rows."),
    ],
)  # fmt: skip
def test_what_a_key_says(typed, news):
    assert hear(turns_on(board=board_from(".OO...T... II.II.IIII")), *typed) == news


@pytest.mark.parametrize("typed", [[" "], ["ArrowDown"] * 19], ids=["drop", "down"])
def test_a_landing_tells_of_the_rows_the_score_and_the_new_piece(typed):
    assert hear(turns_on(), *typed).startswith("The piece landed on (4, 18), (5, 18), (5, 19) and (6, 19). The new")
    session = turns_on(board=board_from("IIIII..III"))
    assert "That would clear row 19. It would leave no gap" in hear(session, "l")
    assert hear(session, *typed) == (
        f"The piece landed. You cleared 1 row. The score is {session.game.score}. "
        "The new piece is I. It covers (4, 0), (4, 1), (4, 2) and (4, 3)."
    )


def test_it_tells_what_a_wrong_function_did():
    session = turns_on(function("def move_piece(piece, dx, dy): return piece._replace(x=piece.x - dx)"))
    assert hear(session, "ArrowLeft") == "The piece is now at x = 5 to 7."


def test_hold_and_the_end_are_announced():
    session = turns_on(rules="modern")
    assert hear(session, "c").startswith("You are holding") and "only once" in hear(session, "c")
    while session.key_for(" "):
        news = hear(session, " ")
    assert news.endswith("no room. Press Enter for a new game.") and session.banner[0] == "Game over"
    assert hear(session, "s").endswith("The level is 1.")


def test_a_hold_is_announced_even_if_the_same_shape_comes_next():
    session = Session(275, None, chosen_rules("hold"))
    session.reset()
    piece = session.game.piece
    assert hear(session, "t", "c").startswith("You are holding T.") and session.game.piece == piece


def test_a_player_who_only_listens_can_clear_rows():
    session = turns_on()

    def worth():
        news = hear(session, "l")
        return "no gap" in news, sum(map(int, re.findall(r", (\d+)\)", news.partition(".")[0])))

    def go(turns, right):
        hear(session, "w", *["ArrowUp"] * turns)
        while "now at" in hear(session, "ArrowLeft"):
            pass
        hear(session, "w", *["ArrowRight"] * right)

    for _ in range(12):
        ratings = {}
        for turns in range(4):
            go(0, 0)
            for right in range(10):
                ratings[turns, right] = worth()
                hear(session, "ArrowRight")
            go(0, 4)
            hear(session, "ArrowUp")
        go(*max(ratings, key=ratings.get))
        hear(session, " ")
    assert session.game.lines >= 2


def test_the_ordinary_game_announces_only_cleared_rows():
    session = session_on(board=board_from("IIIII..III"))
    assert [hear(session, key) for key in ["p", "ArrowLeft", "ArrowRight", "ArrowDown"]] == [""] * 4
    assert hear(session, " ").startswith("You cleared 1 row.")
