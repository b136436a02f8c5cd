"""The work panel in a real JupyterLab, used by a student who never presses Ctrl+S."""

import io
import os
import zipfile

import nbformat
import pytest
from hand_ins import contents, grade, solutions, write, zipped
from lab import PANEL, TABLET, Lab
from sweeps import exhaustive, long
from work_panel import SETUP, Panel, answer, no_dialog, sources, type_over, zip_of

from tetris_edu._notebooks.copies import lesson_files
from tetris_edu._notebooks.entries import on_disk

CELLS_IN = "def cells_in(rows):\n    return 10 * rows"


@pytest.fixture
def course(lab, request):
    """A new folder of blank lessons, below the server's own."""
    return write(lab.root / request.node.name[:30], lesson_files())


def open_lesson(lab, course, name="00_play.ipynb", **options):
    notebook = lab.open(f"{course.name}/{name}", **options)
    notebook.run_cell(notebook.index_of(SETUP))
    Panel(notebook).area.wait_for()
    return notebook


def switch_to(notebook, name):
    notebook.page.get_by_role("tab", name=name).click()


def saved_sources(data):
    return [cell.source for cell in nbformat.reads(data.decode(), 4).cells]


@long
def test_a_careless_student_ends_with_all_their_work_and_the_right_mark(lab, course, tmp_path):
    notebook = open_lesson(lab, course)
    panel = Panel(notebook)
    type_over(notebook, "def cells_in", CELLS_IN)
    notebook.open_tab(f"{course.name}/01_region.ipynb")
    type_over(notebook, "def is_inside", solutions(1)["is_inside"])
    switch_to(notebook, "00_play.ipynb")
    own = panel.download("李雷")
    assert panel.shows("Your zip is ready.")
    assert CELLS_IN in saved_sources(zipfile.ZipFile(io.BytesIO(own)).read("00_play.ipynb"))

    switch_to(notebook, "01_region.ipynb")
    type_over(notebook, "def empty_board", solutions(1)["empty_board"])  # this one is in no zip
    switch_to(notebook, "00_play.ipynb")
    panel.restore(zip_of("Bo", tmp_path / "bo", 0, 1, 2), "Bo", is_asked=True)
    assert solutions(0)["cell_below"] in sources(notebook)
    panel.restore(own, "李雷")
    assert CELLS_IN in sources(notebook) and solutions(0)["cell_below"] not in sources(notebook)

    switch_to(notebook, "01_region.ipynb")
    assert solutions(1)["empty_board"] in sources(notebook)
    type_over(notebook, "def cell_to_pixel", "def cell_to_pixel(x, y):\n    return (y, x)")
    switch_to(notebook, "00_play.ipynb")
    hand_ins = write(tmp_path / "class", {"李雷.zip": panel.download("李雷")})
    assert no_dialog(notebook)
    row = grade(hand_ins, tmp_path / "marks", "--lessons", "0-2")["李雷"]
    assert {name for name, mark in row.items() if mark == "1"} == {"cells_in", "is_inside", "empty_board"}


def test_a_check_saves_and_the_marks_follow_it(lab, course):
    notebook = open_lesson(lab, course)
    panel, path = Panel(notebook), course / "00_play.ipynb"
    assert panel.shows("cell_below") and panel.marks() == {}
    for text, state in [(CELLS_IN + " + 1", "failed"), (CELLS_IN, "passed")]:
        answer(notebook, "cells_in", text)
        notebook.until(lambda: text in saved_sources(on_disk(path).read()))  # noqa: B023
        assert panel.has_marks(cells_in=state)
    assert panel.area.get_by_role("button", name="cells_in · Right").is_visible() and panel.shows("Saved")
    count = "len(__import__('ipywidgets').widgets.widget._instances)"
    before = notebook.value(count)
    notebook.run_cell(notebook.index_of(SETUP))
    assert notebook.value(count) == before and panel.has_marks(cells_in="passed")
    notebook.page.evaluate(f"() => Promise.all([1, 2, 3].map(() => {PANEL}.context.save()))")
    assert no_dialog(notebook)


@long
def test_a_download_waits_for_a_busy_cell_and_takes_what_is_typed_meanwhile(lab, course):
    notebook = open_lesson(lab, course)
    panel = Panel(notebook)
    panel.area.get_by_placeholder("Your name").fill("Ana")
    type_over(notebook, "def cell_below", "__import__('time').sleep(600)")
    notebook.press("Shift+Enter")
    panel.press("Download my work")
    notebook.until(lambda: "Python is busy with a code box." in panel.area.inner_text())
    type_over(notebook, "def cells_in", CELLS_IN)
    with notebook.page.expect_download() as started:
        panel.press("Stop")
    assert CELLS_IN in saved_sources(zipfile.ZipFile(started.value.path()).read("00_play.ipynb"))
    notebook.page.evaluate(f"() => {PANEL}.sessionContext.restartKernel()")
    assert panel.download("Ana")  # the page has started the course again


def test_keys_work_the_panel_and_run_no_shortcut(lab, course):
    notebook = open_lesson(lab, course)
    panel, before = Panel(notebook), sources(notebook)
    panel.press("Download my work")
    assert panel.shows("Type your name first.")
    with notebook.page.expect_download() as started:
        notebook.press("B", "o", "Tab", "x", "d", "d", "Enter")
    assert started.value.suggested_filename == "Bo.zip" and sources(notebook) == before


def test_a_check_saves_a_notebook_that_has_no_panel(lab):
    notebook = lab.new("from tetris_edu import check", "pass", "check(cells_in)")
    type_over(notebook, "pass", CELLS_IN)
    notebook.run_all()
    path = lab.root / notebook.page.evaluate(f"{PANEL}.context.path")
    notebook.until(lambda: CELLS_IN in saved_sources(on_disk(path).read()))


@exhaustive
def test_on_a_tablet_a_large_zip_is_restored_and_undone(lab, course, tmp_path):
    notebook = open_lesson(lab, course, **TABLET)
    panel = Panel(notebook)
    type_over(notebook, "def cells_in", CELLS_IN + " + 1")
    pictures = {f"pictures/{number}.png": os.urandom(4 * 2**20) for number in range(3)}
    panel.restore(zip_of("Bo", tmp_path, 0, extra=pictures), "Bo")
    assert pictures.items() <= contents(course).items() and solutions(0)["cells_in"] in sources(notebook)
    assert panel.has_marks(cells_in="passed", cell_below="passed")
    panel.press("Undo")
    assert panel.shows("The restore is undone.")
    assert CELLS_IN + " + 1" in sources(notebook) and not (course / "pictures/0.png").exists()
    panel.choose(zipped({"notes.txt": "hello"}))
    assert panel.shows("This zip has no notebook.") and no_dialog(notebook)


@exhaustive
def test_a_notebook_in_another_browser_tab_is_saved_and_reloaded(lab, course, tmp_path):
    notebook = open_lesson(lab, course)
    other = type(notebook)(notebook.page.context.new_page())
    other.page.goto(f"http://127.0.0.1:{lab.port}/lab/workspaces/other/tree/{course.name}/01_region.ipynb")
    other.wait_ready()
    other.run_cell(other.index_of(SETUP))
    assert Panel(other).shows("is_inside")
    type_over(other, "def is_inside", typed := "def is_inside(x, y):\n    return x < 10")
    data = Panel(notebook).download("Ana")
    assert typed in saved_sources(zipfile.ZipFile(io.BytesIO(data)).read("01_region.ipynb"))
    Panel(notebook).restore(zip_of("Ana", tmp_path, 1), "Ana")
    assert solutions(1)["is_inside"] in sources(other) and no_dialog(other)
    other.page.evaluate(f"() => {PANEL}.sessionContext.shutdown()")


@exhaustive
def test_without_ipylab_the_panel_asks_the_student_to_save(browser, tmp_path, monkeypatch):
    write(tmp_path, {"labconfig/page_config.json": b'{"disabledExtensions": {"ipylab": true}}'})
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", str(tmp_path))
    with Lab(browser, tmp_path) as lab:
        panel = Panel(open_lesson(lab, write(tmp_path / "course", lesson_files())))
        assert panel.shows("This page cannot save for you.")
        panel.download("Ana")
        assert panel.shows("This zip holds only what you have saved.")
        panel.restore(zip_of("Ana", tmp_path / "monday", 0), "Ana")
        assert panel.shows("close it now without saving")


@long
def test_a_task_has_no_marks_and_is_saved_as_it_is_typed(lab, course):
    notebook = open_lesson(lab, course, "rising_floor.ipynb")
    type_over(notebook, "def raise_floor", CELLS_IN)
    notebook.until(lambda: b"def cells_in" in (course / "rising_floor.ipynb").read_bytes())
    assert notebook.page.locator(".tetris-marks li").count() == 0
