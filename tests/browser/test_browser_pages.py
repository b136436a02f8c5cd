"""axe-core on the pages that are files: the grader's, and the paper sheets."""

import json

import axe
import pytest
from closing_tasks import MODEL, RAISE_FLOOR, starter
from hand_ins import WRONG, download, grade, lesson_5, notebook, write

from tetris_edu._notebooks.copies import PAPER_FOLDER, blank_lesson

OPEN_ALL = "document.querySelectorAll('details').forEach(part => part.open = true)"


def assert_file_is_accessible(browser, path):
    axe.script()
    with browser.new_page() as page:
        page.goto(path.as_uri())
        page.evaluate(OPEN_ALL)
        axe.assert_accessible(page)


def with_written_answers(lesson):
    for cell in lesson["cells"]:
        if cell["cell_type"] == "raw":
            cell["source"] = "".join(cell["source"]) + " It makes a new piece."
    return json.dumps(lesson).encode()


@pytest.fixture(scope="module")
def marks(tmp_path_factory):
    """A class with right, wrong, blank and misnamed answers, pictures, writing, a closing task and a damaged zip."""
    axe.script()
    folder = tmp_path_factory.mktemp("class")
    ann = {
        "04_collision.ipynb": with_written_answers(blank_lesson(4)),
        "05_save_and_clear.ipynb": notebook(
            WRONG, "def save_piece(board, piece):\n    return board", "def clearrows(b): 1"
        ),
        "rising_floor.ipynb": starter(MODEL | {"rf-raise_floor": RAISE_FLOOR.replace("gap]", "0]")}),
    }
    files = {"Ann.zip": download("Ann", ann), "Bo.zip": download("Bo", {"05.ipynb": lesson_5()}), "Cy.zip": b"PK"}
    grade(write(folder / "in", files), folder / "out", "--lessons", "4-5,7")
    return folder / "out"


@pytest.mark.parametrize("name", ["report.html", "feedback/Ann.html"])
def test_the_graders_pages(browser, marks, name):
    text = (marks / name).read_text(encoding="utf-8")
    assert "Rings mark what is missing" in text and "used in the trials" in text
    assert_file_is_accessible(browser, marks / name)


def test_the_paper_sheets_with_their_keys(browser):
    assert_file_is_accessible(browser, PAPER_FOLDER / "keys.html")


def test_the_helper_can_fail_and_looks_at_the_dark_theme(browser):
    with browser.new_page() as page, pytest.raises(AssertionError, match=r"^\(dark\) color-contrast"):
        page.set_content("<style>@media (prefers-color-scheme: dark) { p { color: #eee } }</style><p>Faint words</p>")
        axe.assert_accessible(page, "p")
