"""The card's buttons and the puzzle, in a real JupyterLab."""

import json

import pytest
from playwright.sync_api import expect
from sweeps import long
from work_panel import record

CELLS = [
    "from tetris_edu import check\nfrom tetris_edu.lesson import puzzle\nfrom tetris_edu.save_and_clear import *",
    "def clear_rows(board):\n    for y in find_full_rows(board):\n        remove_row(board, y)\n    return board",
    "check(clear_rows)",
    'puzzle("clear_rows")',
    "print(len([1, 2）)",
    "pass",
]
ANSWER, CHECK, PUZZLE, BROKEN = 1, 2, 3, 4
LOOP, STEP, END = "for y in find_full_rows(board):", "board = remove_row(board, y)", "return board"
WIDGETS = "len(__import__('ipywidgets').widgets.widget._instances)"
KERNEL = {"name": "python3", "display_name": "Python 3"}
expect.set_options(timeout=60_000)


@pytest.fixture
def notebook(lab, request):
    notebook = lab.new(*CELLS, **getattr(request, "param", {}))
    notebook.run_cell(0)
    notebook.run_cell(ANSWER)
    yield notebook
    assert [cell["source"] for cell in notebook.cells()] == CELLS


def shown(notebook, index):
    notebook.run_cell(index)
    return notebook.output(index)


def button(area, name):
    return area.get_by_role("button", name=name, exact=True)


def rows_in(area):
    return area.locator(".rows .line").evaluate_all("rows => rows.map(row => [row.textContent, +row.dataset.depth])")


def path(area, text, row, depth):
    """From a line to a place in the function."""
    line, rows = area.get_by_text(text, exact=True).bounding_box(), area.locator(".rows").bounding_box()
    start = (line["x"] + 20, line["y"] + 10)
    end = (rows["x"] + 28 * (depth + 1) + 20, rows["y"] + row * (line["height"] + 3) + 3)
    return [(start[0] + (end[0] - start[0]) * n / 4, start[1] + (end[1] - start[1]) * n / 4) for n in range(5)]


def test_a_double_click_keeps_the_keys_though_the_card_has_moved_between_its_clicks(notebook):
    card, mouse = shown(notebook, CHECK), notebook.page.mouse
    button(card, "Hint").click()
    expect(card).to_contain_text("Hint 1 of")
    mouse.move(*(notebook.cell(CHECK).bounding_box()["x"] + 30, button(card, "Next hint").bounding_box()["y"]))
    mouse.down(click_count=2)
    mouse.up(click_count=2)
    notebook.press("x")
    expect(button(card, "Next hint")).to_be_focused()


def test_the_rungs_open_on_the_card_and_close_with_it(notebook):
    card = shown(notebook, CHECK)
    expect(card.get_by_role("button")).to_have_text(["Step through my code", "Hint", "Puzzle", "Solution"])
    widgets = notebook.value(WIDGETS)
    button(card, "Step through my code").click()
    expect(card.locator(".tetris-stepper")).to_contain_text("find_full_rows(board)")
    assert card.locator(".jp-RenderedHTMLCommon .tetris-stepper").count() == 0
    button(card, "Hint").dblclick()
    expect(card).to_contain_text("Hint 1 of 2")
    notebook.press("x", "Enter")
    expect(card).to_contain_text("Hint 2 of 2")
    notebook.until(
        lambda: notebook.in_view(card.locator(".tetris-rungs")) and notebook.in_view(card.locator("b").first)
    )
    button(card, "Solution").click()
    expect(card.get_by_text("Show me the answer")).to_be_visible()
    assert STEP not in card.inner_text() and "Hint 2" not in card.inner_text() and "hint(" not in card.inner_text()
    button(card, "Puzzle").click()
    for text in LOOP, STEP, END:
        card.locator(".pool").get_by_text(text, exact=True).dblclick()
        notebook.sleep(0.3)  # or a click in the same place would be one more of these
    button(card, "Indent less").click()
    button(card, "Test it").click()
    expect(card).to_contain_text("Now write clear_rows yourself")
    assert record(notebook, "clear_rows").items() >= {"verdict": "wrong", "help": "puzzle"}.items()
    assert notebook.value(WIDGETS) > widgets
    shown(notebook, CHECK)
    assert notebook.value(WIDGETS) == widgets
    notebook.until(lambda: notebook.in_view(card.locator("b").first) and notebook.in_view(button(card, "Hint")))


@pytest.mark.parametrize("notebook", [{"has_touch": True}], ids=["touch"], indirect=True)
@long
def test_lines_are_dragged_by_mouse_and_by_finger(notebook):
    area, mouse = shown(notebook, PUZZLE), notebook.page.mouse
    expect(area.locator(".pool .line")).to_have_count(4)
    area.locator(".tetris-puzzle").click(position={"x": 5, "y": 5})
    for text, row, depth in [(END, 0, 0), (LOOP, 0, 2), (LOOP, 0, 0)]:
        first, *rest = path(area, text, row, depth)
        mouse.move(*first)
        mouse.down()
        for point in rest:
            mouse.move(*point)
        mouse.up()
        assert rows_in(area)[row] == [text, depth]
    screen = notebook.page.context.new_cdp_session(notebook.page)
    for number, (x, y) in enumerate(path(area, STEP, 1, 1)):
        kind = "touchMove" if number else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    notebook.until(lambda: rows_in(area) == [[LOOP, 0], [STEP, 1], [END, 0]])
    area.locator(".pool .line").tap()
    expect(area.locator(".rows .line")).to_have_count(4)
    button(area, "Put back").tap()
    button(area, "Test it").tap()
    expect(area).to_contain_text("These lines work")


def test_keys_alone_fail_it_twice_and_then_solve_it(notebook):
    area = shown(notebook, PUZZLE)
    for text in STEP, LOOP, END:
        area.get_by_text(text, exact=True).press("Enter")
    notebook.press("ArrowLeft", "d", "d")
    assert rows_in(area) == [[STEP, 0], [LOOP, 0], [END, 0]]
    button(area, "Test it").press("Enter")
    expect(area.locator(".marked")).to_have_text(END)
    notebook.press("Shift+ArrowUp", "Space")
    expect(area).to_contain_text("The wrong lines are now gone.")
    expect(area.locator(".pool .line")).to_have_count(0)
    area.get_by_text(STEP, exact=True).first.focus()
    notebook.press("ArrowRight", "Shift+ArrowDown", "ArrowDown", "Shift+ArrowUp", "Shift+ArrowUp")
    notebook.press("ArrowDown", "Shift+ArrowDown")
    assert rows_in(area) == [[LOOP, 0], [STEP, 1], [END, 0]]
    button(area, "Test it").press("Enter")
    expect(area).to_contain_text("These lines work")
    notebook.press("Enter")
    expect(area.locator(".rows")).to_be_hidden()


def test_an_errors_card_is_in_view_under_pythons_own_message(notebook):
    area = shown(notebook, BROKEN)
    card, error = area.locator(".tetris-error"), area.get_by_text("SyntaxError")
    expect(card).to_contain_text("is not the same as Python's )")
    assert error.bounding_box()["y"] < card.bounding_box()["y"]
    notebook.until(lambda: notebook.in_view(notebook.cell(BROKEN)))


@long
def test_with_no_kernel_a_card_names_the_calls(lab):
    notebook = lab.new(*CELLS, fresh=True)
    notebook.run_cell(0)
    notebook.run_cell(ANSWER)
    card = shown(notebook, CHECK)
    button(card, "Puzzle").click()
    expect(card.locator(".pool .line")).to_have_count(4)
    saved = {"cells": notebook.cells()[CHECK : CHECK + 1], "nbformat": 4, "nbformat_minor": 5}
    assert "jupyter.widget" not in json.dumps(saved)
    notebook.page.evaluate("() => window.jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(card.get_by_text('puzzle("clear_rows")')).to_be_visible()
    expect(card.get_by_role("button")).to_have_count(0)
    saved["cells"][0]["metadata"] = {}  # so that it is not trusted
    (lab.root / "saved.ipynb").write_text(json.dumps(saved | {"metadata": {"kernelspec": KERNEL}}))
    notebook.page.evaluate("() => { window.jupyterapp.commands.execute('docmanager:open', {path: 'saved.ipynb'}) }")
    copy = notebook.page.locator(".jp-NotebookPanel").last
    expect(notebook.page.locator(".jp-NotebookPanel")).to_have_count(2)
    expect(copy.get_by_text('hint("clear_rows")')).to_be_visible()
    assert copy.locator(".jp-OutputArea button:visible, .jp-OutputArea script").count() == 0
