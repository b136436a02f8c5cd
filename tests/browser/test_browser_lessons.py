"""Every lesson in a real JupyterLab: its own board runs the student's functions, right or wrong."""

import os

import pytest
from hand_ins import write
from lab import PANEL, Lab
from sweeps import exhaustive, long

from tetris_edu._course import LESSONS
from tetris_edu._exercises import EXERCISES
from tetris_edu._notebooks.copies import lesson_files, reference_files
from tetris_edu.drawing import COLORS


@pytest.fixture
def solved(lab):
    for name, data in lesson_files(solved=True).items():
        (lab.root / name).write_bytes(data)

    def run(number):
        notebook = lab.open(f"{LESSONS[number]}.ipynb")
        notebook.command("notebook:clear-all-cell-outputs")
        notebook.run_all()
        assert notebook.page.locator("[data-mime-type='application/vnd.jupyter.error']").count() == 0
        assert notebook.page.evaluate("[...document.querySelectorAll('.jp-Notebook img')].every(i => i.naturalWidth)")
        return notebook

    return run


def rewritten(notebook, name, body, board):
    """The lesson's board, after the student changes a function and runs both cells."""
    index = notebook.index_of(f"def {name}(")
    notebook.write(index, f"{EXERCISES[name].header}\n    {body}")
    notebook.run_cell(index)
    notebook.run_cell(notebook.index_of(board))
    return notebook.board(board)


def plays(notebook, yours):
    """The game that closes the lesson."""
    game = notebook.board(max(at for at, cell in enumerate(notebook.cells()) if "game_so_far(" in cell["source"]))
    assert game.shows(" gave ")
    game.button("Whole game")
    assert game.shows(f"Yours ({yours} of ")
    game.click()
    notebook.sleep(0.3)
    before = game.pixels()[600:]
    notebook.press(" ")
    notebook.until(lambda: (game.pixels()[600:] != before).any())
    assert "stopped" not in game.area.inner_text()


@long
def test_start_opens_lesson_0_and_one_cell_later_there_is_a_game(browser, tmp_path, monkeypatch):
    (node := tmp_path / "node").write_text(f"#!/bin/sh\ntouch '{tmp_path}/node was run'\nexit 1")
    node.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    with Lab(browser, tmp_path, ["-m", "tetris_edu", "start", "my course"]) as lab:
        notebook = lab.open()
        assert notebook.page.title().startswith("00_play")
        notebook.run_cell(1)
        board = notebook.board(1)
        board.click()
        notebook.press(" ")
        notebook.until(lambda: notebook.value("bool(_.game.board.any())"))
    assert not (tmp_path / "node was run").exists()


@exhaustive
def test_lesson_1(solved):
    notebook = solved(1)
    board = notebook.board("region_board(")
    board.click(370, 160)
    assert board.shows("board[5, 3] is 7") and board.shows("(60, 100)") and board.shows("(360, 150)")
    notebook.until(lambda: board.color_at(372, 162) == COLORS[7])
    plays(notebook, 3)
    copy = notebook.index_of("def broken_is_inside(")  # Run All has made it
    notebook.write(copy, notebook.cells()[copy]["source"].replace("HEIGHT", "15"))
    notebook.run_cell(copy)
    notebook.run_cell(copy + 1)
    notebook.board(copy + 1).click()
    notebook.press(" ")
    notebook.wait_for("_.game.board[14].any() and not _.game.board[15:].any()")
    assert notebook.value("is_inside(0, 19)")
    board = rewritten(notebook, "is_inside", "return x < 10", "region_board(")
    board.click(290, 160)
    assert board.shows("negative index")
    notebook.until(lambda: board.color_at(490, 160) == COLORS[7])


@exhaustive
def test_lesson_2(solved):
    notebook = solved(2)
    board = notebook.board("shapes_board(")
    board.button("T")
    notebook.until(board.has_keyboard)
    notebook.press("ArrowUp", "ArrowLeft")
    assert board.shows("Piece(shape=7, direction=1, x=3, y=2)") and board.shows("[(3, 2), (3, 3), (3, 4), (4, 3)]")
    plays(notebook, 6)
    board = rewritten(notebook, "rotate_piece", "return piece._replace(direction=4)", "shapes_board(")
    board.button("Turn")
    assert board.shows("whose direction is 4")


@exhaustive
def test_lesson_3(solved):
    notebook = solved(3)
    pixels = notebook.board("drawing_board(").pixels()
    assert (pixels[72:872, 32:432] == pixels[72:872, 488:888]).all()
    flicker = notebook.board("flicker_board(")
    flicker.button("Show five frames")
    assert flicker.shows("Now ") and flicker.shows("will flash")
    plays(notebook, 10)
    board = rewritten(notebook, "draw_region", "canvas.fill_rect(0, 0, 200, 400)", "drawing_board(")
    assert (board.color_at(26, 46), board.color_at(254, 46)) == ("#000000", "#a5b4ff")


@long
def test_lesson_4(solved):
    notebook = solved(4)
    board = notebook.board("collision_board(")
    board.click(136, 92)  # the cell (3, 2), to the left of the piece
    notebook.press("ArrowLeft")
    assert board.shows("would have a cell at (3, 2), on a filled cell")
    plays(notebook, 14)
    board = rewritten(notebook, "collides", "return False", "collision_board(")
    for _ in range(5):
        board.button("Left")
    assert board.shows("the piece now has a cell at (-1, 2), outside the left wall")
    notebook.command("docmanager:save")
    notebook.page.reload()
    notebook.wait_ready()

    def picture():
        return notebook.output("def collides").locator("img[alt^=Given]")

    notebook.until(lambda: len(notebook.cells()) > 1 and picture().count())
    assert picture().evaluate("image => image.naturalWidth") > 100


@exhaustive
def test_lesson_5(solved):
    notebook = solved(5)
    board = notebook.board("landing_board(")
    for _ in range(6):
        board.button("Next step")
    assert board.shows("returns [17, 19]") and board.shows("the same board") and board.shows("20 points")
    plays(notebook, 19)
    board = rewritten(notebook, "find_full_rows", "return [3]", "landing_board(")
    for _ in range(3):
        board.button("Next step")
    assert board.shows("takes row 3 away")


@exhaustive
def test_lesson_6(solved):
    notebook = solved(6)
    board = notebook.board("spawn_board(")
    board.button("Next piece")
    assert board.shows("The piece fits. is_game_over returned False.")
    board.click(160, 36)
    assert board.shows("is_game_over returned True.")
    plays(notebook, 22)
    board = rewritten(notebook, "is_game_over", "return True", "spawn_board(")
    board.button("Next piece")
    assert board.shows("returned True, which is wrong")


@exhaustive
def test_lesson_7(solved):
    notebook = solved(7)
    plays(notebook, 26)
    assert "26 of the 26 functions of the game are yours" in notebook.output("progress(").inner_text()
    notebook.select(above := notebook.index_of("def after_key"))
    notebook.command("notebook:insert-cell-below")
    notebook.write(index := above + 1, 'start_again("after_key")')
    notebook.run_cell(index)
    cells = [cell["source"] for cell in notebook.cells()]
    assert cells[index].startswith("def after_key") and cells[index].endswith('"""\n    raise NotImplementedError')
    assert [cell["source"] for cell in notebook.run_all().cells()] == cells
    assert all(output["output_type"] != "error" for cell in notebook.cells() for output in cell.get("outputs", []))


@exhaustive
def test_lesson_8(solved):
    notebook = solved(8)
    assert notebook.board("drought_board(").shows("A bag: a game's longest")
    kicks = notebook.board("kick_board(")
    for _ in range(3):
        kicks.button("Next step")
    assert kicks.shows("Kick 2, (1, 0): it fits") and kicks.shows("Piece(shape=7, direction=2, x=0, y=15).")
    game = notebook.board("my_game(")
    game.click()
    notebook.sleep(0.3)
    assert (game.pixels()[760:830, 44:436, :3] != (0xA5, 0xB4, 0xFF)).any()  # the ghost
    modern = notebook.output("side_by_side(\n").locator("canvas").nth(1)
    modern.click()
    notebook.press("z", "c")
    count = notebook.cells()[notebook.index_of("side_by_side(\n")]["execution_count"]
    notebook.until(lambda: notebook.value(f"Out[{count}].children[1].game.held"))


@exhaustive
def test_lesson_9(solved, lab):
    notebook = solved(9)
    board = notebook.board("bot_board(placements, column_heights")
    assert board.shows("rating") and board.shows("Yours (6 of 8)")
    board.button("One move")
    notebook.until(lambda: "[0, 0, 0, 0, 0, 0, 0, 0, 0, 0]" not in board.area.inner_text())
    index = notebook.index_of("tuned = ")
    notebook.write(index, "tuned = watch_tuning(generations=500)")
    button = notebook.output(index).get_by_role("button", name="Stop")
    for stop in (lambda: notebook.command("notebook:interrupt-kernel"), button.click):
        notebook.start_cell(index)
        notebook.until(lambda: " of 500" in notebook.output(index).inner_text())
        notebook.until(lambda: notebook.in_view(button))
        stop()
        notebook.until(lambda: "Stopped" in notebook.output(index).inner_text())
        assert button.count() == 0
    notebook.command("docmanager:save")
    tuned = notebook.value("tuple(round(weight, 3) for weight in tuned)")
    assert any(tuned)
    notebook.until(lambda: f"tuned = {tuned}".encode() in (lab.root / f"{LESSONS[9]}.ipynb").read_bytes())


@long
def test_a_lessons_link_opens_the_glossary_with_its_pictures(lab):
    write(lab.root, files := lesson_files() | reference_files())
    notebook = lab.open("01_region.ipynb")
    notebook.cell(0).locator("a[href*='/files/glossary.md']").click()  # its address comes with its handler
    loaded = f"[...{PANEL}.node.querySelectorAll('.jp-MarkdownViewer img')].filter(image => image.naturalWidth)"
    notebook.page.wait_for_function(f"{loaded}.length == {files['glossary.md'].count(b'<img')}")
