"""One lesson by keyboard alone, and axe-core on all that the course shows in JupyterLab."""

import io
import json
import zipfile

import axe
from lab import PANEL
from sweeps import long

from tetris_edu._exercises import EXERCISES
from tetris_edu._notebooks.copies import lesson_files

LESSON, RIGHT = "04_collision.ipynb", EXERCISES["try_move"].solution
FOCUS = """() => { const node = document.activeElement, box = node.getBoundingClientRect();
    const onTop = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    return [node.ariaLabel ?? node.textContent.trim(), Boolean(onTop?.closest('.jp-Cell, .tetris-work'))] }"""


class Typist:
    """A student with no pointer. The page is asked only where the focus is, and what it says."""

    def __init__(self, notebook):
        self.notebook, self.page, self.press = notebook, notebook.page, notebook.page.keyboard.press

    def go_to(self, start, kind="code"):
        """The next box that holds this text."""
        cells, at = self.notebook.cells(), lambda: self.page.evaluate(f"{PANEL}.content.activeCellIndex")
        index = next(
            n for n in range(at(), len(cells)) if start in cells[n]["source"] and cells[n]["cell_type"] == kind
        )
        self.press("Escape")
        while (now := at()) < index:
            self.press("ArrowDown")
            self.notebook.until(lambda: at() > now)
        self.cell = self.notebook.cell(index)

    def run(self, start, shows="", source=""):
        self.go_to(start)
        if source:
            self.press("Enter")
            self.notebook.until(self.cell.locator(".cm-focused").count)
            self.press("ControlOrMeta+a")
            self.page.keyboard.insert_text(source)
        self.press("ControlOrMeta+Enter")
        self.sees(shows)

    def sees(self, text, where=".jp-OutputArea"):
        self.notebook.until(lambda: any(text in part for part in self.cell.locator(where).all_inner_texts()), 60)

    def hears(self, text):
        self.sees(text, "[role=status]")

    def tab_to(self, name, key="Tab"):
        """It must then be in view, and not under a toolbar."""
        passed = []
        while not (now := self.page.evaluate(FOCUS)[0]).startswith(name):
            passed.append(now[:40])
            assert len(passed) < 30, passed
            self.press(key)
        self.notebook.until(lambda: self.page.evaluate(FOCUS)[1])

    def use(self, name, key="Tab"):
        self.tab_to(name, key)
        self.press("Enter")


@long
def test_a_lesson_by_keyboard_alone_from_its_first_box_to_the_zip(lab):
    for name, data in lesson_files().items():
        (lab.root / name).write_bytes(data)
    student = Typist(notebook := lab.open(LESSON))
    kinds = [cell["cell_type"] for cell in notebook.cells()]
    student.run("from tetris_edu", shows="Python is ready")

    student.run("collision_board()", shows="The picture in words")
    student.tab_to("The picture")
    student.press("ArrowLeft")
    student.hears("The T piece covers (3, 2), (4, 2), (5, 2) and (4, 3).")
    student.press("Shift+ArrowDown")
    student.press("Enter")
    student.hears("(4, 11), which is filled.")
    student.use("The picture in words")
    student.sees("Row 11 has Z at x = 4.", ".in-words")

    student.go_to("<summary>Why?", "markdown")
    student.use("Why?")
    notebook.until(student.cell.locator("details[open]").count)

    student.run("def collides(", source=EXERCISES["collides"].solution, shows="is right")
    student.run("def try_move(", source="def try_move(board, piece, dx, dy):\n    return piece", shows="Stuck?")
    notebook.until(lambda: "Your try_move returned" in student.page.locator("#tetris-verdict").text_content())
    student.use("Step through my code")
    student.hears("Line 1")
    student.tab_to("Next")
    student.press("ArrowRight")
    student.hears("Line 2")
    student.use("Hint", "Shift+Tab")
    student.sees("Hint 1 of")
    student.use("Puzzle")
    student.sees("return moved")
    for line in [line.strip() for line in RIGHT.splitlines()[2:]]:
        pool, now = student.cell.locator(".pool .line").all_text_contents(), student.page.evaluate(FOCUS)[0]
        student.use(line, "Shift+Tab" if now in pool[pool.index(line) :] else "Tab")
    student.tab_to("return moved, indented 2")
    student.press("ArrowLeft")
    student.use("Test it")
    student.sees("These lines work")

    student.run("def try_move(", source=RIGHT, shows="is right")

    for name in ("try_rotate", "drop_piece"):
        student.run(f"def {name}(", source=EXERCISES[name].solution, shows="is right")
    student.run("game_so_far(collides", shows="Ready")
    student.tab_to("The picture")
    student.press("t")
    student.hears("nothing falls until you press a key")
    student.press("Space")
    student.hears("(3, 17)")  # on the pile

    student.press("Escape")
    student.press("Alt+w")
    student.tab_to("Your name")
    student.page.keyboard.type("Ada")
    with student.page.expect_download() as download:
        student.use("Download my work")
    saved = json.loads(zipfile.ZipFile(io.BytesIO(download.value.path().read_bytes())).read(LESSON))["cells"]
    assert RIGHT in ["".join(cell["source"]) for cell in saved]
    assert [cell["cell_type"] for cell in saved] == kinds

    student.press("Escape")
    student.go_to("(05_save_and_clear.ipynb)", "markdown")
    student.use("Lesson 5")
    student.page.wait_for_function(f"{PANEL}.context?.path.startsWith('05_')")


WIDGETS = """
from IPython.display import display
from tetris_edu import check, hint, play, solution
from tetris_edu.lesson import *
from tetris_edu.shapes import Piece, piece_cells

def save_piece(board, piece):
    for x, y in piece_cells(piece):
        board[y - 1, x] = piece.shape
    return board

def score_for(lines):
    return 10 * lines

def spawn(shape):
    print("a print")
    return 1 / 0

display(my_work(), check(score_for), check(spawn), check(save_piece), progress(score_for, spawn, lesson=6))
display(play(score_for), play(spawn), region_board(), collision_board(), bot_board(), drought_board())
display(step_through(save_piece), puzzle("collides"), hint("collides"), solution("collides"))
display(show(Piece(1, 0, 3, 3)), new_canvas(20), predict(1, my_guess=2))
"""


@long
def test_axe_finds_nothing_in_the_widgets_and_the_cards(lab):
    axe.script()
    notebook = lab.new(
        WIDGETS, "print(len([1, 2）)", viewport={"width": 1366, "height": 12000}
    )  # axe judges no color out of view
    notebook.run_cell(0)
    area = notebook.output(0)
    notebook.until(lambda: area.locator("canvas").count() == 6 and area.locator(".tetris-puzzle .line").count(), 90)
    for name in ["Turn by turn", "Hint", "Test it"]:
        area.get_by_role("button", name=name, exact=True).first.click()
    area.locator(".pool .line").first.click()
    area.get_by_text("Hint 1 of").first.wait_for()
    notebook.run_cell(1)
    notebook.page.evaluate("document.querySelectorAll('.jp-OutputArea details').forEach(part => part.open = true)")
    assert notebook.in_view(area) and notebook.in_view(notebook.output(1))
    axe.assert_accessible(
        notebook.page, ".jp-OutputArea-output:not([data-mime-type$='stderr'], [data-mime-type$='error'])"
    )
    area.locator(".readout p").first.evaluate("text => text.style.color = '#333'")
    assert axe.violations(notebook.page, ".readout")[0].startswith("color-contrast")  # so it did judge colors
