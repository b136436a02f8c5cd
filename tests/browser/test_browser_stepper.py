"""The stepper in a real JupyterLab: keys, clicks and fingers, with a busy kernel and with none."""

from lab import PANEL, TABLET
from sweeps import exhaustive, long

SOURCE = """\
from tetris_edu.lesson import board_from, new_canvas, step_through
from tetris_edu.shapes import Piece, piece_cells
def collides(board, piece):
    for x, y in piece_cells(piece):  # <img src=x> $y$
        if board[y, x] != 0:
            return True
    return False
step_through(collides, board_from("..I......."), Piece(5, 1, -1, 19))"""
DRAWING = """\
def stripes(canvas):
    for y in (0, 40):
        canvas.fill_rect(0, y, 200, 20)
step_through(stripes, new_canvas())"""


def opened(notebook, index):
    notebook.run_cell(index)
    card = notebook.output(index).get_by_role("group", name="step by step")
    notebook.until(lambda: card.count() and notebook.in_view(card))
    return card


def place(card):
    return int(card.get_by_role("slider").input_value()) + 1


@long
def test_the_keys_step_while_the_kernel_is_busy_and_run_no_shortcut_and_a_saved_stepper_is_a_table(lab):
    notebook = lab.new(SOURCE, DRAWING, "pass")
    card = opened(notebook, 0)
    assert "# <img src=x> $y$" in card.inner_text()
    notebook.page.evaluate(
        f"() => {{ {PANEL}.sessionContext.session.kernel.requestExecute({{code: 'import time; time.sleep(600)'}}) }}"
    )
    card.get_by_role("button", name="Next").click()
    box = card.bounding_box()
    notebook.press("ArrowRight", "ArrowRight")
    assert "so this is column 9" in card.get_by_role("status").inner_text()
    assert "board[y, x]" in card.locator(".now").inner_text()
    assert [card.locator(kind).get_attribute("data-cells") for kind in ("g.asked", "g.read")] == ["-1,19", "9,19"]
    for key, expected in [("ArrowDown", 6), ("ArrowUp", 4), ("End", 12), ("ArrowRight", 12), ("Home", 1), (" ", 2)]:
        notebook.press(key)
        assert place(card) == expected, key
    notebook.press("x", "d", "d", "m", "a")
    assert [cell["cell_type"] for cell in notebook.cells()] == ["code"] * 3 and card.bounding_box() == box
    card.get_by_text("return True").click()
    assert place(card) == 11
    card.locator("text.value").click(force=True)  # the saved cell, which lies under the piece
    assert "board[19, 2] is 5" in card.get_by_role("status").inner_text()

    def has_keys():
        return card.evaluate("card => card.contains(document.activeElement)")

    notebook.press("Tab", "Enter")
    assert place(card) == 1
    notebook.press(*["Tab"] * 5)
    assert not has_keys()
    card.get_by_role("slider").click()
    notebook.press("Escape")
    assert not has_keys()
    notebook.command("notebook:interrupt-kernel")

    drawing = opened(notebook, 1)
    drawing.get_by_text("fill_rect").click()
    assert drawing.locator("svg svg path:visible").count() == 1
    notebook.press("ArrowDown")
    assert drawing.locator("svg svg path:visible").count() == 2

    notebook.command("docmanager:save")
    notebook.page.evaluate(f"() => {PANEL}.sessionContext.restartKernel()")
    notebook.page.reload()
    notebook.wait_ready()
    notebook.until(notebook.output(0).get_by_text("Run this code box").is_visible)
    assert "so this is column 9" in notebook.output(0).inner_text() and "Error" not in notebook.output(0).inner_text()


@exhaustive
def test_a_finger_steps_on_a_narrow_tablet(lab):
    notebook = lab.new(SOURCE, "pass", **TABLET | {"viewport": {"width": 768, "height": 920}})
    card = opened(notebook, 0)
    for name, expected in [("Last", 12), ("Back", 11), ("First", 1), ("Next", 2)]:
        button = card.get_by_role("button", name=name)
        button.tap()
        assert place(card) == expected and button.bounding_box()["height"] >= 44
    assert card.evaluate("card => card.scrollWidth <= card.clientWidth") and notebook.in_view(card)
