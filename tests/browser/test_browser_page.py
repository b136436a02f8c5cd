"""A lesson's page in a real JupyterLab, used carelessly, and again on the next day."""

import zipfile
from pathlib import Path

import pytest
from hand_ins import solutions, write
from keeping import lesson_with
from lab import PANEL
from sweeps import long
from work_panel import SETUP, Panel, answer, no_dialog, record, sources, type_over

from tetris_edu._notebooks.files import parse
from tetris_edu._notebooks.record import progress_in

FILE, RIGHT = "04_collision.ipynb", solutions(4)
WRONG = "def collides(board, piece):\n    return piece.x < 0"


@pytest.fixture
def opened(lab, request):
    def open_lesson(data=None, name=FILE):
        folder = write(lab.root / request.node.name[:40], {name: data or lesson_with({}, name)})
        notebook = lab.open(f"{folder.name}/{name}")
        notebook.path = folder / name
        notebook.run_cell(notebook.index_of(SETUP))
        Panel(notebook).area.wait_for()
        return notebook, Panel(notebook)

    return open_lesson


def place(notebook, id):
    return [cell["id"] for cell in notebook.cells()].index(id)


@long
def test_continue_passes_broken_and_endless_boxes_and_starts_nothing(opened):
    texts = {f"write-{name}": RIGHT[name] for name in ("collides", "try_move", "try_rotate")}
    texts |= {"l4-06": "while True: pass", "l4-08": "def half(:", "l4-30": "input()\nkept = 7\n1 / 0"}
    notebook, panel = opened(
        lesson_with(texts | {"write-drop_piece": "def drop_piece(board, piece):\n    while"}, FILE)
    )
    assert panel.has_marks(collides="passed", try_move="passed", try_rotate="passed", drop_piece="failed")
    panel.press("Continue")
    notebook.until(lambda: notebook.active() == "write-drop_piece")
    notebook.until(lambda: notebook.in_view(notebook.cell(place(notebook, "write-drop_piece"))))
    assert notebook.value("kept, what_is_at(board, 9, 19)") == (7, "filled")
    assert notebook.page.locator(".tetris-stage").count() == 0 and record(notebook, "drop_piece")["failed"] == 0
    assert "is right" in answer(notebook, "drop_piece", RIGHT["drop_piece"]).inner_text()
    notebook.page.evaluate(f"() => {PANEL}.sessionContext.restartKernel()")
    notebook.run_cell(notebook.index_of("game_so_far("))
    assert notebook.board("game_so_far(").shows("Yours (4 of ")


@long
def test_the_record_follows_the_answer_and_outlives_the_page(opened):
    notebook, panel = opened()
    blank = answer(notebook, "collides", "def collides(board, piece):\n    raise NotImplementedError")
    assert blank.get_by_role("button").all_inner_texts() == ["Hint", "Puzzle"]
    assert "does not define" in answer(notebook, "collides", "def colides(board, piece):\n    return 1").inner_text()
    for text in (WRONG + " +", WRONG, WRONG):
        card = answer(notebook, "collides", text)
    assert panel.has_marks(collides="stuck")
    card.get_by_role("button", name="Solution").click()
    show = card.get_by_role("button", name="Show me the answer")
    assert show.wait_for() is None and record(notebook, "collides")["help"] == ""
    show.click()
    notebook.until(lambda: record(notebook, "collides")["help"] == "solution")
    assert panel.shows("Saved")
    notebook.page.reload()
    notebook.wait_ready()
    assert panel.has_marks(collides="stuck") and record(notebook, "collides")["failed"] == 3
    type_over(notebook, "def what_is_at", "def hits(board, x, y):\n    return not is_inside(x, y) or board[y, x] != 0")
    notebook.run_cell(notebook.index_of("def hits"))
    answer(notebook, "collides", "def collides(b, p):\n    return any(hits(b, x, y) for x, y in piece_cells(p))  # 王")
    assert panel.has_marks(collides="passed") and panel.shows("Saved")
    assert progress_in(parse(notebook.path.read_bytes()))["collides"].verdict == "passed"
    for start in ("def collides", "def hits"):
        type_over(notebook, start, "wiped")
        notebook.until(lambda: panel.marks().get("collides") != "passed")
        notebook.press("ControlOrMeta+z")
        assert panel.has_marks(collides="passed")


def test_nothing_given_can_be_broken(opened):
    notebook, panel = opened()
    answer(notebook, "collides", WRONG)
    before = [(cell["id"], cell["cell_type"], cell["source"]) for cell in notebook.cells()]

    def is_whole():
        return [(cell["id"], cell["cell_type"], cell["source"]) for cell in notebook.cells()] == before

    text = notebook.cell(place(notebook, "l4-15"))
    text.locator("strong").first.dblclick()
    notebook.press("Escape", "d", "d", "Enter")
    assert text.locator(".jp-RenderedMarkdown").is_visible()
    for id in ("setup", "l4-04", "write-collides"):
        notebook.select(place(notebook, id))
        notebook.press("Escape", "r", "m", "d", "d", "x", "1", "a", "Shift+M")
    assert is_whole() and no_dialog(notebook)
    notebook.page.locator(".jp-Notebook-toolbarCellTypeDropdown select:visible").select_option("raw")
    assert panel.shows("has been changed to another kind")
    panel.press("Undo")
    notebook.until(is_whole)
    notebook.page.evaluate(f"at => {PANEL}.model.sharedModel.deleteCell(at)", place(notebook, "write-collides"))
    assert panel.shows("has been deleted")
    panel.press("Undo")
    notebook.until(is_whole)

    at = place(notebook, "write-collides")
    assert notebook.cell(at).get_by_role("textbox", name="Your code for collides").is_visible()
    notebook.cell(at).get_by_role("button", name="Start again").click()
    assert sources(notebook)[at].endswith("raise NotImplementedError") and sources(notebook)[at + 1] == WRONG
    notebook.cell(at + 1).get_by_role("button", name="Use this one").click()
    notebook.until(is_whole)


def test_a_notebook_of_format_2_gets_the_panel_and_its_check_boxes_still_work(opened):
    with zipfile.ZipFile(Path(__file__).parents[1] / "data/format-2.zip") as archive:
        notebook, panel = opened(archive.read(FILE))
    type_over(notebook, "def collides", WRONG)
    notebook.run_cell(notebook.index_of("def collides"))
    assert notebook.output("def collides").inner_text() == ""
    notebook.run_cell(notebook.index_of("check(collides)"))
    notebook.until(lambda: panel.marks().get("collides") == "failed")


@long
def test_tuned_weights_are_there_after_a_restart(opened):
    notebook, _ = opened(
        lesson_with({"l9-52": "tuned = watch_tuning(generations=1, seed=1)"}, "09_bot.ipynb"), "09_bot.ipynb"
    )
    notebook.run_cell(at := place(notebook, "l9-52"))
    tuned = notebook.value("tuned")
    notebook.until(lambda: b'"tuned"' in notebook.path.read_bytes())
    notebook.page.evaluate(f"() => {PANEL}.sessionContext.restartKernel()")
    notebook.run_cell(notebook.index_of("bot_board(placements, count_holes"))
    assert notebook.value("tuned") == tuned and "Finished" in notebook.output(at).inner_text()
