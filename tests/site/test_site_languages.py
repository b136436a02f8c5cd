"""A student changes language in the middle of a lesson on the site, and comes back on the next day."""

import re

from axe import assert_accessible
from sites import Computer
from work_panel import answer, sources, type_over

LESSON_0 = "00_play.ipynb"
RIGHT = "def cells_in(rows):\n    每行 = 10  # 格子\n    return 每行 * rows"
BEGUN = "def cell_below(cell): pass  # typed, and never run"


def change_to(lesson, more, language, heading):
    page = lesson.page
    page.get_by_role("button", name=more, exact=True).click()
    page.get_by_role("button", name=language).click()
    page.get_by_role("heading", name=heading).first.wait_for(state="attached", timeout=180_000)
    lesson.wait_ready()
    lesson.until(lambda: page.get_attribute(".tetris-work", "aria-busy") == "false")
    assert RIGHT in sources(lesson) and BEGUN in sources(lesson) and lesson.passed() == {"cells_in"}


def test_a_student_changes_language_and_keeps_their_answers(browser, site, tmp_path):
    with Computer(browser, site, tmp_path / "profile") as computer:
        fetched = []
        computer.context.on("request", lambda request: fetched.append(request.url))
        page, lesson = computer.front(), computer.lesson
        page.get_by_role("link", name="Start with lesson 0").click()
        lesson.wait_ready()
        answer(lesson, "cells_in", RIGHT)
        assert lesson.value("__import__('tetris_edu._language')._language.languages()") == ["en"]
        assert not [url for url in fetched if re.search(r"[-./]zh[._]", url)]
        type_over(lesson, "def cell_below", BEGUN)

        change_to(lesson, "More", "简体中文", "第 0 课")
        assert [url for url in fetched if url.endswith("/language-zh.bin")]
        card = answer(lesson, "cell_below", "def cell_below(cell)：\n    return cell")
        assert "全角" in card.inner_text() and "Chinese" not in card.inner_text()
        type_over(lesson, "def cell_below", BEGUN)
        page.get_by_role("link", name="全部课程").click()
        page.get_by_text("已做对 1 道练习").wait_for()
        assert_accessible(page)

    with Computer(browser, site, tmp_path / "profile") as computer:
        page, lesson = computer.front(), computer.lesson
        page.get_by_role("link", name="查看我的全部文件").click()
        page.get_by_role("menuitem", name="文件", exact=True).wait_for()  # Jupyter's own
        computer.front().get_by_role("link", name="继续第 0 课").click()
        lesson.wait_ready()
        change_to(lesson, "更多", "English", "Lesson 0")
        computer.front().get_by_role("link", name="Continue with lesson 0").wait_for()
