"""Pause, pace and keys, with no widget."""

import pytest
from playing import session_on
from student import function

from tetris_edu._text.boards import board_from


def test_only_p_works_until_the_game_runs_and_a_modern_key_needs_its_rule():
    session = session_on(rules=["hold"])
    typed = ["ArrowLeft", " ", "C", "z", "x", "P"]
    assert list(map(session.key_for, typed)) == [None] * 5 + ["pause"]
    session.press("pause")
    assert list(map(session.key_for, typed)) == ["left", "drop", "hold", None, None, "pause"]


def test_the_wait_for_a_tick_starts_anew_after_a_pause_or_a_drop_and_not_after_a_move():
    session, waits = session_on(), []
    for key in ["left", "left", "drop", "pause", "pause"]:
        session.press(key)
        waits.append(session.waits)
    assert waits == [1, 1, 2, 2, 3]


@pytest.mark.parametrize(("level", "seconds"), [(1, 0.5), (3, 0.32), (50, 0.05), (10**6, 0.05)])
def test_each_level_is_faster_down_to_a_limit(level, seconds):
    session = session_on(function(f"def level_for(lines): return {level}"), rules=["levels"])
    assert session.seconds == pytest.approx(seconds)


def test_after_a_game_over_keys_do_nothing_and_resume_plays_again():
    session = session_on(board=board_from({4: "IIIIIIIII."}))
    for _ in range(9):
        session.press("drop")
    assert session.game.over and not session.running
    session.resume()
    assert session.running and not session.game.board[:4].any()


@pytest.mark.parametrize("rules", [(), "modern"])
@pytest.mark.parametrize("by_tick", [False, True])
def test_it_tells_once_which_rows_have_gone(rules, by_tick):
    session = session_on(board=board_from("IIIIIIIIII ..T....... OOOOOOOOOO"), rules=rules)
    while not session.game.lines:
        session.tick() if by_tick else session.press("drop")
    assert (session.take_cleared(), session.take_cleared()) == ([17, 19], [])


def test_a_full_row_that_stays_has_not_gone():
    session = session_on(function("def clear_rows(board): return board"), board=board_from("IIIIIIIIII"))
    session.press("drop")
    assert session.game.lines == 1 and session.take_cleared() == []
