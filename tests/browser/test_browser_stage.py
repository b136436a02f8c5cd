"""Focus, keys and the pointer on a stage, under a careless student's hands."""

import re

import nbformat
import pytest
from lab import PANEL, TABLET
from sweeps import exhaustive, long

from tetris_edu import play
from tetris_edu.lesson import new_canvas

IMPORTS = "from tetris_edu import check, play\nfrom tetris_edu.lesson import *\n"
STILL_GAME = "w = play(seed=1)\nw.live._session.speed = 1000\nw"
FILLER = ["pass"] * 30


def start(lab, source, *more, **options):
    notebook = lab.new(IMPORTS + source, *(more or FILLER), **options)
    notebook.run_cell(0)
    return notebook, notebook.board(0)


def playing(lab, source=STILL_GAME, **options):
    notebook, board = start(lab, source, **options)
    board.click()
    notebook.until(board.is_running)
    return notebook, board


def touch(notebook, *path, hold=0.0):
    """One finger comes down at the first point, moves through the others, and goes up."""
    session = notebook.page.context.new_cdp_session(notebook.page)
    for number, (x, y) in enumerate(path):
        kind = "touchMove" if number else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        notebook.sleep(0.03)
    notebook.sleep(hold)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_click_on_a_half_hidden_board_fills_that_cell_with_no_jump_and_so_does_the_keyboard(lab):
    notebook, board = start(lab, "w = region_board()\nw")
    notebook.scroll(300)
    notebook.select(1)  # from a cell that is being edited
    before = board.canvas.bounding_box()
    assert before["y"] < 0
    notebook.page.mouse.click(before["x"] + 490, before["y"] + 440)
    notebook.wait_for("w.live._board[19, 9] == 7")
    assert board.canvas.bounding_box() == before and board.has_keyboard()
    notebook.press("ArrowRight", "ArrowDown", "ArrowDown", "Enter")
    notebook.wait_for("w.live._board.nonzero()[0].tolist() == [2, 19] and w.live._board[2, 1] == 7")


def test_no_control_takes_the_keys_from_a_game(lab):
    notebook, board = playing(lab)
    box, card = board.canvas.bounding_box(), board.area.locator(".card").bounding_box()
    speed = middle(board.area.get_by_label("Speed"))

    def open_and_close_a_menu():
        notebook.page.mouse.click(*speed)
        assert board.shows("Paused")
        notebook.page.mouse.click(*speed)

    for column, fumble in zip(
        [3, 2, 1, 0, 1],
        [
            open_and_close_a_menu,
            lambda: board.area.get_by_text("Speed", exact=True).click(),
            lambda: notebook.page.mouse.click(card["x"] + card["width"] - 5, card["y"] + 30),
            lambda: board.area.locator("summary").first.click(),
            lambda: board.button("Down"),
        ],
        strict=True,
    ):
        fumble()
        notebook.sleep(0.3)
        notebook.press("ArrowLeft" if notebook.value("w.game.piece.x") else "ArrowRight", "x", "d", "d", "m")
        notebook.wait_for(f"w.game.piece.x == {column}")
    assert board.canvas.bounding_box() == box and board.has_keyboard()
    assert [cell["cell_type"] for cell in notebook.cells()] == ["code"] * 31


def test_a_game_pauses_when_it_loses_the_keys_or_goes_out_of_sight(lab):
    notebook, board = start(lab, STILL_GAME)
    for leave in [
        lambda: notebook.press("Escape"),
        lambda: notebook.page.mouse.click(150, 500),
        lambda: notebook.scroll(900),
    ]:
        board.click()
        notebook.until(board.is_running)
        assert board.shows("The keys now work here")
        leave()
        notebook.wait_for("not w.live._clock.running")
        assert not board.has_keyboard() and "The keys now work here" not in board.area.inner_text()


def test_the_keyboard_alone_starts_a_game_and_works_its_controls(lab):
    notebook, board = playing(lab, "w = play(seed=1)\nw")
    notebook.press("Tab")
    assert board.shows("Paused")
    notebook.press("Enter")  # on Left
    notebook.wait_for("w.game.piece.x == 3")
    notebook.press(*["Tab"] * 8, "ArrowDown")
    notebook.wait_for("w.live._session.speed == 0.25")
    notebook.press(*["Shift+Tab"] * 9, "Enter")
    notebook.until(board.is_running)
    notebook.press(*["Tab"] * 14)
    assert not board.has_keyboard()


def test_the_first_ctrl_s_saves_and_shift_enter_works_after_escape(lab):
    notebook, board = playing(lab)
    path = lab.root / notebook.page.evaluate(f"() => {PANEL}.context.path")
    notebook.press("Control+s")
    notebook.until(lambda: b"a live picture" in path.read_bytes())
    notebook.press("Escape", "Shift+Enter")
    notebook.until(lambda: notebook.cells()[0]["execution_count"] == 2)


def test_a_held_key_repeats_by_itself_until_it_is_let_go_and_a_held_drop_does_not(lab):
    notebook, board = playing(lab)
    keyboard = notebook.page.keyboard
    for _ in range(5):  # the system's own repeats
        keyboard.down(" ")
    keyboard.up(" ")
    keyboard.down("ArrowRight")
    board.button("Down")
    notebook.wait_for("w.game.piece.x >= 7")
    keyboard.up("ArrowRight")
    notebook.press("ArrowLeft")
    notebook.sleep(1)
    sent = notebook.frames_sent()
    notebook.sleep(0.5)
    assert notebook.frames_sent() == sent and notebook.value("w.live._session.drops") == 1


@pytest.mark.parametrize(("motion", "flashes"), [("no-preference", 1), ("reduce", 0)])
@long
def test_a_cleared_row_flashes_unless_the_system_asks_for_less_motion(lab, motion, flashes):
    source = STILL_GAME.replace("seed=1", "seed=1, board=board_from('IIIIIIIIII')")
    notebook, board = playing(lab, source, reduced_motion=motion)
    board.area.locator(".picture").evaluate(
        """picture => { window.flashes = [];
            new MutationObserver(changes => changes.forEach(change => flashes.push(...change.addedNodes)))
                .observe(picture, {childList: true}) }"""
    )
    notebook.press(" ")
    notebook.wait_for("w.game.lines == 1")
    notebook.sleep(0.5)
    tops = notebook.page.evaluate("flashes.map(node => parseFloat(node.style.top))")
    assert tops == pytest.approx([100 * 400 / 440] * flashes, abs=0.01)
    notebook.until(lambda: board.area.locator(".flash").count() == 0)


def test_a_slider_keeps_its_arrow_keys(lab):
    notebook, board = start(lab, "w = bot_board(seed=1)\nw")
    board.area.get_by_label("holes").click()
    notebook.press("End", "ArrowLeft", "ArrowLeft", "ArrowLeft")
    notebook.wait_for("w.live._weights[4] == 4.7")


@exhaustive
def test_on_a_tablet_the_pad_is_beside_the_game_and_a_swipe_scrolls_unless_it_runs(lab):
    notebook, board = start(lab, STILL_GAME.replace("seed=1", "seed=1, rules='modern'"), **TABLET)
    box = board.canvas.bounding_box()
    for control in board.area.locator("button:visible, select").all():
        place = control.bounding_box()
        assert place["x"] >= box["x"] + box["width"] and min(place["width"], place["height"]) >= 44
        assert notebook.in_view(control)
    touch(notebook, middle(board.area.get_by_role("button", name="Left")), hold=1)
    notebook.wait_for("w.game.piece.x <= 1")
    x, y = middle(board.canvas)
    swipe = [(x, y - 15 * step) for step in range(8)]
    touch(notebook, *swipe, hold=0.3)  # after a flick, the browser takes the next tap for a brake
    assert board.canvas.bounding_box() == box and board.is_running()
    board.area.get_by_role("button", name="Play / pause").tap()
    assert board.shows("Paused")
    touch(notebook, *swipe)
    notebook.until(lambda: board.canvas.bounding_box()["y"] < box["y"] - 50)
    assert not board.is_running()


@long
def test_after_a_restart_a_board_says_so_and_lets_go_and_once_reopened_it_is_a_picture(lab):
    notebook, board = playing(lab)
    notebook.page.evaluate(f"() => {PANEL}.sessionContext.restartKernel()")
    assert board.shows("Run this code box again")
    board.click()
    assert not board.has_keyboard()
    notebook.command("docmanager:save")
    notebook.page.reload()
    notebook.wait_ready()
    picture = notebook.output(0).get_by_alt_text(re.compile("Run this code box"))
    notebook.until(picture.is_visible)
    assert "Error" not in notebook.output(0).inner_text()
    notebook.run_cell(0)
    assert notebook.board(0).shows("Ready") and not picture.is_visible()


def test_pictures_show_in_a_notebook_that_is_not_trusted(lab):
    board, canvas = play(), new_canvas(50)
    bundles = [board._repr_mimebundle_(), {"text/html": canvas._repr_html_()}]
    board.close()
    cells = [nbformat.v4.new_code_cell(outputs=[nbformat.v4.new_output("display_data", data)]) for data in bundles]
    metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), lab.root / "from a friend.ipynb")
    notebook = lab.open("from a friend.ipynb")
    assert not notebook.page.evaluate(f"{PANEL}.model.cells.get(0).trusted")
    for index, width in enumerate([board.live.setup.width, canvas.width]):
        picture = notebook.output(index).locator("img")
        notebook.until(lambda: picture.evaluate("image => image.naturalWidth") == width)  # noqa: B023


def test_a_board_that_is_shown_twice_plays_in_both_places_until_its_kernel_ends(lab):
    notebook, first = start(lab, STILL_GAME, "w", "pass")
    notebook.run_cell(1)
    second = notebook.board(1)
    before = second.pixels()
    second.click()
    notebook.press(" ")
    notebook.until(lambda: (second.pixels() != before).any() and (second.pixels() == first.pixels()).all())
    notebook.page.evaluate(f"() => {PANEL}.sessionContext.shutdown()")
    assert second.shows("Run this code box again") and not second.has_keyboard()


@long
def test_a_board_works_on_a_page_that_was_too_busy_to_load_its_script_in_time(lab):
    notebook = lab.new(IMPORTS + STILL_GAME, "pass", fresh=True)
    notebook.page.evaluate(
        """() => { const make = URL.createObjectURL;
            URL.createObjectURL = blob => make(new Blob(
                ['await new Promise(done => setTimeout(done, 2500));', blob], {type: blob.type})) }"""
    )
    notebook.run_cell(0)
    notebook.board(0).click()
    notebook.until(notebook.board(0).is_running)


@pytest.mark.parametrize(("source", "top"), [("check(drop_piece)", "b"), ("play()", ".card")])
def test_shift_enter_leaves_the_top_of_a_tall_output_in_view(lab, source, top):
    notebook = lab.new(IMPORTS + "def drop_piece(board, piece): return piece", *FILLER, source, *FILLER)
    notebook.run_cell(0)
    notebook.run_cell(31)
    shown = notebook.page.locator(".jp-OutputArea-output").locator(top).first
    shown.wait_for()
    notebook.sleep(1)
    assert notebook.in_view(shown)
