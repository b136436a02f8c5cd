"""The game's board in a real JupyterLab, under what a classroom does to it."""

import pytest
from lab import TABLET
from sweeps import long

from tetris_edu._pictures.grid import COLOR_BLIND
from tetris_edu.drawing import COLORS, REGION_COLOR

PLAY = "from tetris_edu import play\nw = play(seed=1)\nw"


def start(lab, *cells, **options):
    notebook = lab.new(*(cells or [PLAY]), "pass", **options)
    notebook.run_cell(0)
    return notebook, notebook.board(0)


def is_running(notebook, name="w"):
    return notebook.value(f"{name}.live._clock.running")


def test_nothing_moves_before_a_click_and_then_keys_and_the_clock_move_the_piece(lab):
    notebook, board = start(lab)
    notebook.sleep(1.2)
    shape, *place = notebook.value("tuple(w.game.piece)")
    assert place == [0, 4, 0]
    assert (board.color_at(110, 30), board.color_at(30, 400)) == (COLORS[shape], REGION_COLOR)
    board.click()
    notebook.press("ArrowLeft", "ArrowLeft", "ArrowRight", "ArrowDown", "ArrowUp")
    notebook.wait_for("w.game.piece[1:3] == (1, 3) and w.game.piece.y >= 3")
    previewed = notebook.value("w.game.next_shape")
    notebook.press(" ")
    notebook.wait_for("bool(w.game.board.any())")
    assert notebook.value("w.game.piece.shape") == previewed
    x = notebook.value("int(w.game.board[19].argmax())")
    notebook.until(lambda: board.color_at(30 + 20 * x, 410) == COLORS[shape])


def test_a_frame_is_one_message_and_a_paused_board_sends_none(lab):
    notebook, board = start(lab)
    board.click()
    notebook.press("p")
    notebook.wait_for("w.live._session.started and not w.live._clock.running")
    assert board.shows("Paused")
    notebook.value("setattr(w.live._session, 'speed', 1000)")
    sent = notebook.frames_sent()
    notebook.press("ArrowLeft")
    notebook.sleep(1.5)
    assert notebook.frames_sent() == sent
    notebook.press("p")
    notebook.until(board.is_running)
    sent = notebook.frames_sent()
    notebook.press("ArrowLeft", "ArrowUp", " ")
    notebook.wait_for("bool(w.game.board.any())")
    assert notebook.frames_sent() == sent + 3


def test_one_game_runs_at_a_time_and_running_a_cell_pauses_it(lab):
    notebook, first = start(lab, PLAY, "other = play()\nother")
    notebook.run_cell(1)
    first.click()
    notebook.wait_for("w.live._clock.running")
    notebook.board(1).click()
    notebook.wait_for("other.live._clock.running")
    assert not is_running(notebook)
    notebook.run_cell(2)
    assert not is_running(notebook, "other")


def test_a_rerun_leaves_no_timer_and_no_widget_behind(lab):
    notebook, board = start(lab)
    count = "len(__import__('ipywidgets').widgets.widget._instances)"
    widgets = notebook.value(count)
    for _ in range(3):
        notebook.board(0).click()
        notebook.wait_for("w.live._clock.running")
        notebook.run_cell(0)
    notebook.board(0)
    notebook.sleep(0.5)
    sent = notebook.frames_sent()
    notebook.sleep(1.2)
    assert (notebook.frames_sent(), notebook.value(count)) == (sent, widgets)


def test_keys_pressed_while_a_cell_is_busy_are_not_replayed(lab):
    notebook, board = start(lab, PLAY, "import time; time.sleep(3)")
    notebook.start_cell(1)
    board.click()
    notebook.press(" ", " ")
    notebook.run_cell(2)
    assert notebook.value("bool(w.game.board.any())") is False


@long
def test_it_repaints_after_a_reload_and_new_boards_work_too(lab):
    notebook, board = start(lab, PLAY, "play()")
    board.click()
    notebook.press(" ", "p")
    notebook.wait_for("bool(w.game.board.any()) and not w.live._clock.running")
    notebook.sleep(0.3)
    before = board.pixels()
    notebook.command("docmanager:save")
    notebook.page.reload()
    notebook.wait_ready()
    notebook.until(lambda: (notebook.board(0).pixels() == before).all())
    notebook.run_cell(1)
    assert notebook.board(1).color_at(30, 400) == REGION_COLOR


@pytest.mark.parametrize(
    ("body", "shown"),
    [
        ("return 1 / 0", ["ZeroDivisionError", "line 3:  return 1 / 0"]),
        ("while True: pass", ["TimeoutError", "line 3:  while True: pass"]),
        ("return '<b>left</b>'", ["Your try_move returned '<b>left</b>'"]),
        ("exit()", ["SystemExit", "line 3:  exit()"]),
    ],
)
def test_a_failing_function_pauses_its_own_board_and_says_why(lab, body, shown):
    source = f"from tetris_edu import play\ndef try_move(board, piece, dx, dy):\n    {body}\nw = play(try_move)\nw"
    notebook, board = start(lab, source, "other = play()\nother")
    notebook.run_cell(1)
    board.click()
    notebook.press("ArrowLeft")
    assert all(board.shows(text) for text in shown)
    assert not is_running(notebook)
    notebook.board(1).click()
    notebook.wait_for("other.game.piece.y > 0")


def test_a_piece_that_sinks_through_the_floor_stops_the_board(lab):
    notebook, board = start(lab, "def collides(board, piece): return False\n" + PLAY.replace("seed=1", "collides"))
    board.click()
    notebook.press(*["ArrowDown"] * 23)
    assert board.shows("The piece has left the region")


def test_prints_show_under_the_board_capped(lab):
    source = "def rotate_piece(piece):\n    for n in range(5000): print('<i>turn', n)\n    return piece\n"
    notebook, board = start(lab, source + PLAY.replace("seed=1", "rotate_piece"))
    board.click()
    notebook.press("ArrowUp")
    assert board.shows("<i>turn")
    assert 0 < board.area.inner_text().count("turn ") <= 13
    assert is_running(notebook)


@long
def test_a_tablet_can_play_to_game_over_and_start_again(lab):
    notebook, board = start(lab, **TABLET)
    board.canvas.tap()
    notebook.wait_for("w.live._clock.running")
    board.button("Left")
    notebook.wait_for("w.game.piece.x == 3")
    for _ in range(14):
        board.button("Drop")
    notebook.wait_for("w.game.over and not w.live._clock.running")
    board.button("Restart")
    notebook.wait_for("w.live._clock.running and not w.game.board.any()")
    board.choose("Speed", "Very fast")
    notebook.wait_for("w.live._clock.seconds == 0.12")
    board.choose("Colors", "Color-blind safe")
    notebook.until(lambda: board.color_at(30, 400) == COLOR_BLIND.region)


@long
def test_the_canvas_has_a_pixel_for_each_pixel_of_a_hidpi_screen(lab):
    _, board = start(lab, device_scale_factor=2)
    box = board.canvas.bounding_box()
    assert board.pixels().shape[:2] == (2 * box["height"], 2 * box["width"])


def test_a_drawing_that_the_browser_would_choke_on_is_refused(lab):
    source = "def draw_cell(canvas, shape, x, y):\n    canvas.fill_circle(x, y, -5)\n"
    _, board = start(lab, source + PLAY.replace("seed=1", "draw_cell"))
    assert board.shows("a radius cannot be negative")
    assert board.color_at(30, 400) == REGION_COLOR


def test_numpy_rectangles_reach_the_screen(lab):
    source = """import numpy as np
def draw_cell(canvas, shape, x, y):
    canvas.fill_styled_rects(np.array([x * 20]), np.array([y * 20]), 20, 20, np.array([[1, 2, 3]]))
"""
    _, board = start(lab, source + PLAY.replace("seed=1", "draw_cell"))
    assert board.color_at(110, 30) == "#010203"


@long
def test_turn_by_turn_is_announced_and_lasts_with_the_palette_in_a_new_kernel(lab):
    notebook, board = start(lab)
    news = board.area.get_by_role("status")

    def hears(text):
        notebook.until(lambda: text in news.text_content())
        return True

    board.click()
    notebook.press("t")
    assert hears("nothing falls until you press a key")
    notebook.page.keyboard.down("ArrowLeft")  # a slow finger makes one move
    assert hears("The piece is now at x = 3 to 5.")
    notebook.sleep(0.6)
    notebook.page.keyboard.up("ArrowLeft")
    notebook.press("w")
    assert hears("The Z piece covers (3, 0), (4, 0), (4, 1) and (5, 1).")
    board.choose("Colors", "Color-blind safe")
    notebook.until(lambda: board.color_at(30, 400) == COLOR_BLIND.region)

    notebook, board = start(lab)
    assert board.color_at(30, 400) == COLOR_BLIND.region and board.shows("nothing falls until you press a key")
    assert board.area.get_by_label("Colors").locator("option:checked").text_content() == "Color-blind safe"


def test_the_keys_work_while_an_input_method_hides_them(lab):
    notebook, board = start(lab)
    board.click()
    for key, code in [("Process", "Escape"), ("\u3000", "Space"), ("Process", "KeyP")]:
        for kind in ("keydown", "keyup"):
            board.canvas.dispatch_event(kind, {"key": key, "code": code, "keyCode": 229})
    assert board.shows("Paused") and board.has_keyboard()
    assert notebook.value("w.live._session.drops") == 1
