"""What goes wrong for a student on the site: loops, closed browsers, updates, shared computers and full disks."""

import json
import re
import shutil

import pytest
from axe import assert_accessible
from hand_ins import notebook, zipped
from sites import Computer, serving
from teacher import from_the_guide
from work_panel import Panel, answer, sources, type_over

from tetris_edu._pictures import preferences
from tetris_edu._pictures.grid import COLOR_BLIND

CELLS_IN = "def cells_in(rows):\n    return 10 * rows"
LESSON_0 = "00_play.ipynb"


def test_a_link_leads_to_a_game_and_the_work_outlives_the_browser_an_update_and_a_classmate(browser, site, tmp_path):
    with serving(tmp_path / "host") as own:
        shutil.copytree(site.folder, own.folder)
        with Computer(browser, own, tmp_path / "profile") as computer:
            page, lesson = computer.front(), computer.lesson
            assert lesson.notices() == ""
            page.get_by_role("link", name="Start with lesson 0").click()
            page.get_by_role("button", name="Run").first.click()  # at once, whether or not there is a Python
            lesson.wait_ready()
            board = lesson.board(1)
            board.click()
            floor = board.pixels()[600:]
            lesson.press("x", "ArrowLeft", " ")
            lesson.until(lambda: (board.pixels()[600:] != floor).any())
            lesson.press("Escape")
            answer(lesson, "cells_in", CELLS_IN)
            lesson.until(lambda: lesson.passed() == {"cells_in"})
            type_over(lesson, "def cell_below", "def cell_below(cell): pass  # typed, and never run")
            lesson.until(lambda: not page.evaluate("jupyterapp.status.isDirty"))

        *_, right = from_the_guide(ours := tmp_path / "ours")
        own.build("--lessons", "1-2", "--no-solutions", "--add", *map(str, ours.iterdir()))
        with Computer(browser, own, tmp_path / "profile") as computer:
            page, lesson = computer.page, computer.lesson
            page.clock.set_system_time(page.evaluate("Date.now() / 1000 + 7 * 24 * 3600"))
            computer.front()
            assert lesson.says("You have never downloaded your work") and "private" not in lesson.notices()
            assert page.locator("#lessons h2").count() == 3
            page.get_by_label("The new student's name").fill("<b>Bo</b>")
            page.keyboard.press("Enter")
            page.get_by_text("This is <b>Bo</b>'s work.").wait_for()
            page.get_by_role("link", name=LESSON_0).wait_for(state="detached")
            assert lesson.notices() == ""
            page.goto(f"{own.address}notebooks/index.html?path={LESSON_0}")
            assert lesson.says("That lesson is not on this site")

            page.get_by_role("button", name="Go on as The first student").click()
            page.get_by_role("link", name=LESSON_0).click()
            lesson.wait_ready()
            assert CELLS_IN in sources(lesson) and "typed, and never run" in "".join(sources(lesson))
            still = lesson.output(1).get_by_alt_text("Run this code box")
            lesson.until(still.is_visible)
            assert "Loading widget" not in lesson.output(1).inner_text()
            lesson.run_cell(1)
            assert lesson.board(1).canvas.is_visible() and not still.is_visible()
            assert "WIDTH" not in lesson.run("from tetris_edu import solution; print(solution('is_inside'))")
            page.get_by_role("button", name="Download it now").click()
            assert Panel(lesson).shows("Type your name first.")
            for name in ("Anna", "Ana"):
                Panel(lesson).download(name)
            page.get_by_role("link", name="All lessons").click()
            page.get_by_text("This is Ana's work.").wait_for()
            page.get_by_text("You last downloaded your work today.").wait_for()
            assert lesson.notices() == ""
            page.get_by_role("link", name="Class task loops").click()
            lesson.wait_ready()
            lesson.write(1, right)
            lesson.run_all()
            lesson.until(lambda: lesson.passed() == {"count_vowels"})
            page.get_by_role("link", name="All lessons").click()
            page.locator("[data-file='loops.ipynb']").get_by_text("1 of 1 right").wait_for()
            page.get_by_role("link", name="See all my files").click()
            with page.expect_popup() as opened:
                page.get_by_text(LESSON_0).dblclick()
            assert "/tree/index.html" in page.url and "/notebooks/index.html?" in opened.value.url
            assert page.get_by_role("link", name="All lessons").is_enabled()


@pytest.fixture(scope="module")
def computer(browser, site, tmp_path_factory):
    with Computer(browser, site, tmp_path_factory.mktemp("profile")) as computer:
        computer.open(LESSON_0).run("kept = 7")
        yield computer


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("n = 0\nwhile n < 5:\n    for x in range(9):\n        pass", "Line 2:  while n < 5:\nThis `while` loop ran"),
        ("def f():\n while 1:\n  try:\n   while 1: print(1)\n  except: pass\nf()", "in f:  while 1: print(1)\nThis"),
        ("def g():\n    rows = [1]\n    for row in rows:\n        rows += [bytes(10**5)]\ng()", "filling the"),
    ],
)
def test_an_endless_loop_is_stopped_and_the_kernel_is_kept(computer, source, said):
    with pytest.raises(RuntimeError, match=re.escape(said)):
        computer.lesson.run(source)
    assert computer.lesson.value("kept + sum(n for n in range(10**5))") == 7 + sum(range(10**5))


def test_a_check_stops_a_memory_hog_every_time_and_python_does_not_grow(computer):
    hog = "def cells_in(rows):\n    seen = [1]\n    while True:\n        seen = seen + seen"
    computer.lesson.run(f"import pyodide_js\nfrom tetris_edu import check\n{hog}")
    sizes = computer.lesson.value("[check(cells_in).passed or pyodide_js._module.HEAPU8.length for _ in range(5)]")
    assert 2**20 < sizes[-1] <= 1.5 * sizes[1]


def test_tuning_stops_at_its_button_and_keeps_the_weights(computer):
    lesson, source = (
        computer.lesson,
        "from tetris_edu.lesson import watch_tuning\ntuned = watch_tuning(generations=500)",
    )
    lesson.write(at := lesson.index_of("score = 0"), source)
    lesson.start_cell(at)
    lesson.output(at).get_by_role("button", name="Stop").click()
    lesson.output(at).get_by_text("Stopped").wait_for()
    assert lesson.value("len(tuned)") == 6


def test_the_ladder_is_all_there(computer):
    lesson = computer.lesson
    assert "colon" in answer(lesson, "cells_in", "def cells_in(rows)\n    return 10 + rows").inner_text()
    card = answer(lesson, "cells_in", "def cells_in(rows):\n    total = 10 + rows\n    return total")
    card.get_by_role("button", name="Step through my code").click()
    card.get_by_role("slider").wait_for()
    card.get_by_role("button", name="Hint").click()
    card.get_by_text("Hint 1 of").wait_for()
    assert lesson.value("check(cells_in).line") == 2


def test_python_and_the_page_see_each_others_files(computer):
    page, lesson, contents = computer.page, computer.lesson, "jupyterapp.serviceManager.contents"
    lesson.run("from pathlib import Path\nPath('100%').mkdir()\nPath('100%/note.txt').write_text('王')")
    stored = f"{contents}.get('100%25/note.txt', {{content: true}}).then(file => file.content, () => '')"
    lesson.until(lambda: page.evaluate(stored) == "王")
    page.evaluate(f"{contents}.delete('100%25/note.txt')")
    lesson.wait_for("not Path('100%/note.txt').exists()")


def test_a_restored_notebook_cannot_call_itself_trusted(computer):
    theirs = json.loads(notebook(CELLS_IN))
    theirs["cells"][0]["metadata"]["trusted"] = True
    panel = Panel(computer.lesson)
    panel.choose(zipped({"theirs.ipynb": json.dumps(theirs)}))
    assert panel.shows("is restored.")
    stored = computer.page.evaluate("jupyterapp.serviceManager.contents.get('theirs.ipynb', {content: true})")
    assert stored["content"] == json.loads(notebook(CELLS_IN))
    panel.press("Undo")
    computer.lesson.wait_for("not __import__('os').path.exists('theirs.ipynb')")


def test_a_cell_that_nothing_can_stop_and_a_python_that_does_not_arrive_each_have_a_way_out(computer):
    page, lesson = computer.page, computer.lesson
    type_over(lesson, "def cell_below", stuck := "sum(range(10**12))")
    lesson.press("Shift+Enter")
    Panel(lesson).press("Stop")
    lesson.until(lambda: "unfinished" in str(lesson.cells()[lesson.index_of(stuck)]["metadata"]))
    [course] = computer.site.folder.glob("*/course.bin")
    lesson.harmless.append("course.bin could not be fetched (404)")
    away = course.rename(course.with_suffix(".away"))
    try:
        page.locator("#tetris-notices").get_by_role("button", name="Start Python again").click()
        assert lesson.says("Python could not start")
    finally:
        away.rename(course)
    with page.expect_navigation():
        page.get_by_role("button", name="Try again").click()
    lesson.wait_ready()
    assert stuck in sources(lesson) and lesson.value("1 + 1") == 2
    lesson.run_cell(lesson.index_of("rows = 1"))  # which is below it
    type_over(lesson, stuck, "")


def test_python_still_reads_files_after_a_reload_that_skips_the_cache(computer):
    with computer.page.expect_navigation():
        computer.context.new_cdp_session(computer.page).send("Page.reload", {"ignoreCache": True})
    computer.page.locator(".jp-Cell").first.wait_for()
    computer.lesson.wait_ready()
    assert LESSON_0 in computer.lesson.value("__import__('os').listdir()") and computer.lesson.notices() == ""


def test_a_second_tab_takes_the_lesson_with_what_was_typed(computer):
    first = computer.page
    type_over(computer.lesson, "def cells_in", CELLS_IN)
    computer.lesson.until(lambda: not first.evaluate("jupyterapp.status.isDirty"))
    computer.page = computer.lesson.page = computer.context.new_page()
    assert CELLS_IN in sources(computer.open(LESSON_0))
    first.get_by_text("now open in another tab").wait_for()


def test_a_full_disk_is_said_and_python_goes_on(computer):
    limit = {"origin": f"http://127.0.0.1:{computer.site.port}", "quotaSize": 1}
    devtools = computer.context.new_cdp_session(computer.page)
    devtools.send("Storage.overrideQuotaForOrigin", limit)
    write = "import os\nwith open('big', 'wb') as file: file.write(os.urandom(10**5))"
    computer.lesson.until(lambda: computer.lesson.run(write) or "no room left" in computer.lesson.notices())
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": limit["origin"]})


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ("delete window.DecompressionStream", "too old"),
        ("Object.defineProperty(window, 'localStorage', {get() { throw Error('denied') }})", "does not let"),
        ("navigator.storage.getDirectory = () => Promise.reject(Error('private'))", "looks like a private window"),
        ("navigator.storage.estimate = async () => ({quota: 9e6, usage: 8e6})", "almost no room left"),
    ],
)
@pytest.mark.parametrize("path", ["", f"notebooks/index.html?path={LESSON_0}"])
def test_a_browser_that_cannot_do_it_all_is_told_at_once(computer, script, said, path):
    page = computer.context.new_page()
    page.route("**/bundle.js*", lambda route: None)  # so the notice cannot be waiting for Jupyter
    page.add_init_script(script)
    page.goto(computer.site.address + path, wait_until="commit")
    notice = page.locator("#tetris-notices").get_by_text(said)
    notice.wait_for()
    assert notice.is_visible()
    page.close()


def test_a_lessons_link_opens_the_glossary_in_another_tab(browser, site, tmp_path):
    with Computer(browser, site, tmp_path) as computer:
        lesson = computer.open("01_region.ipynb")
        with computer.page.expect_popup() as opened:
            lesson.cell(0).get_by_role("link", name="glossary").click()
        opened.value.wait_for_url(f"{site.address}glossary.html")
        assert opened.value.evaluate("document.images.length > 9 && [...document.images].every(i => i.naturalWidth)")
        assert "01_region" in computer.page.url and lesson.value("1 + 1") == 2


def test_the_palette_and_turn_by_turn_last_to_another_lesson_and_axe_finds_nothing(browser, site, tmp_path):
    with Computer(browser, site, tmp_path) as computer:
        lesson, page = computer.new("from tetris_edu import play\nplay(seed=1)"), computer.page
        lesson.run_cell(0)
        board = lesson.board(0)
        board.choose("Colors", "Color-blind safe")
        board.click()
        lesson.press("t", "ArrowLeft")
        assert board.shows("The piece is now at x = 3 to 5.")
        kept = "path => jupyterapp.serviceManager.contents.get(path, {content: true}).then(JSON.stringify, () => '')"
        lesson.until(lambda: re.search(r"turn_by_turn\W+true", page.evaluate(kept, preferences.FILE)))
        computer.open("01_region.ipynb").run("from tetris_edu import play")
        assert lesson.value("(game := play()).live._palette.region, game.live._session.turn_by_turn") == (
            COLOR_BLIND.region,
            True,
        )
        assert_accessible(page, "[id^=tetris-]", ".tetris-work", ".jp-RenderedMarkdown", ".jp-InputArea button")
        assert_accessible(computer.front())
        for name in ("glossary.html", "syntax-sheet.html"):
            page.goto(site.address + name)
            assert_accessible(page)
