"""A Chinese lesson in a real JupyterLab, typed with an input method, and then changed to English."""

from lab import Lab
from sweeps import long
from work_panel import Panel, answer, sources, type_over

RIGHT = "def cells_in(rows):\n    每行 = 10  # 格子\n    return 每行 * rows"
BEGUN = "def cell_below(cell): pass  # 还没写完"


def compose(page, letters, word):
    """Enter, while the letters are not yet a word, belongs to the input method."""
    keyboard = page.context.new_cdp_session(page)
    keyboard.send("Input.imeSetComposition", {"text": letters, "selectionStart": 0, "selectionEnd": len(letters)})
    keyboard.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229})
    keyboard.send("Input.insertText", {"text": word})


@long
def test_a_chinese_lesson_takes_an_input_method_and_changes_to_english(browser, tmp_path):
    with Lab(browser, tmp_path, ["-m", "tetris_edu", "start", "课程", "--language", "zh"]) as lab:
        notebook = lab.open()
        page, panel = notebook.page, Panel(notebook)
        page.get_by_role("menuitem", name="文件", exact=True).wait_for()
        notebook.run_cell(1)
        assert notebook.board(1).shows("直接落下")
        card = answer(notebook, "cells_in", "def cells_in（rows）:\n    return rows")
        notebook.until(lambda: "全角" in card.inner_text())
        answer(notebook, "cells_in", RIGHT)
        assert panel.has_marks(cells_in="passed")
        panel.area.get_by_placeholder("你的姓名").click()
        compose(page, "wang", "王")
        assert panel.area.get_by_placeholder("你的姓名").input_value() == "王"
        assert panel.area.get_attribute("aria-busy") == "false" and not panel.area.locator(".card > *").count()

        type_over(notebook, "def cell_below", BEGUN)
        panel.press("更多")
        with page.expect_navigation():
            panel.press("English")
        page.get_by_role("menuitem", name="File", exact=True).wait_for()
        notebook.wait_ready()
        assert sources(notebook)[0].startswith("# Lesson 0") and {RIGHT, BEGUN} < set(sources(notebook))
        notebook.run_cell(1)
        assert panel.shows("Download my work") and panel.marks()["cells_in"] == "passed"
        assert (tmp_path / "课程/glossary.md").read_text(encoding="utf-8").startswith("# Glossary")
        assert "# Lesson 4" in (tmp_path / "课程/04_collision.ipynb").read_text(encoding="utf-8")
        assert notebook.browser_errors == []
