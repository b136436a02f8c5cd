"""The game so far, in a real JupyterLab."""

from sweeps import long

from tetris_edu._exercises import EXERCISES

ANSWERS = "\n".join(EXERCISES[name].solution for name in ("collides", "try_move"))
FIRST = f"""from tetris_edu.lesson import game_so_far
from tetris_edu.collision import *
MY_TITLE, MY_COLORS = "Pink Storm", {{3: "pink"}}
{ANSWERS}"""


@long
def test_their_code_stops_the_piece_that_went_through_the_wall_before(lab):
    notebook = lab.new(FIRST, "w = game_so_far(collides, try_move, lesson=4)\nw", "pass")
    notebook.run_cell(0)
    notebook.run_cell(1)
    board = notebook.board(1)
    assert board.shows("Pink Storm") and board.shows("Your try_move gave") and board.color_at(70, 30) == "#ffc0cb"
    card = board.area.locator(".card")
    card.scroll_into_view_if_needed()
    assert notebook.in_view(card)
    board.click()
    notebook.press("ArrowLeft", "ArrowLeft", "ArrowLeft", "p")
    assert board.shows("Paused") and notebook.value("w.game.piece.x") == 0
    board.button("Before lesson 4")
    assert board.shows("The piece cannot stop yet")
    notebook.press("ArrowLeft", "ArrowLeft", "ArrowLeft")
    notebook.wait_for("w.game.piece.x == -1")
    board.button("Whole game")
    assert board.shows("This is the whole game.")
    notebook.press(" ")
    notebook.wait_for("bool(w.game.board.any())")
