"""Two sittings on the site, on a school's plain http, and on hosts that cache, refuse or frame it."""

import shutil
import time
import zipfile
from pathlib import Path

from hand_ins import solutions, write
from keeping import download, lesson_with
from lab import PANEL, TABLET
from sites import PLAIN_HOST, Computer, serving
from sweeps import exhaustive
from work_panel import Panel, answer, sources, type_over

from tetris_edu._browser import command
from tetris_edu._notebooks.boxes import as_file
from tetris_edu._notebooks.files import parse

FILE, RIGHT = "01_region.ipynb", solutions(1)
HAS_GONE_ON = f"""() => {{ const {{activeCell, activeCellIndex}} = {PANEL}.content;
    return activeCellIndex > 0 && activeCell.node.contains(document.activeElement) }}"""
HALF_TYPED = "def is_inside(x, y):\n    return x >= 0 and"


def test_on_plain_http_a_student_goes_on_where_the_tab_was_closed_and_brings_homework(browser, site, tmp_path):
    front = site.address.replace("127.0.0.1", PLAIN_HOST)
    with Computer(browser, site, tmp_path / "profile", **TABLET) as computer:
        page, lesson = computer.page, computer.lesson
        page.goto(f"{front}notebooks/index.html?path={FILE}")
        assert not page.evaluate("isSecureContext")
        lesson.wait_ready()
        assert "is right" in answer(lesson, "empty_board", RIGHT["empty_board"]).inner_text() and not lesson.notices()
        type_over(lesson, "def is_teenager", "while True:\n    pass")
        lesson.cell(lesson.index_of("while True")).get_by_role("button", name="Run").tap()
        Panel(lesson).press("Stop")
        lesson.output("while True").get_by_text("You pressed Stop.").wait_for()
        type_over(lesson, "def is_inside", HALF_TYPED)
        computer.page = lesson.page = computer.context.new_page()
        page.close()

        page = computer.page
        page.goto(front)
        page.get_by_role("link", name="Continue with lesson 1").tap()
        lesson.wait_ready()
        panel = Panel(lesson)
        lesson.until(
            lambda: lesson.active() == "write-is_inside" and lesson.in_view(lesson.cell(lesson.index_of(HALF_TYPED)))
        )
        page.keyboard.press("ControlOrMeta+End")
        page.keyboard.type(" x < WIDTH and 0 <= y < HEIGHT")
        lesson.press("Shift+Enter")
        assert panel.has_marks(empty_board="passed", is_inside="passed")
        at_home = {FILE: lesson_with({"write-cell_to_pixel": RIGHT["cell_to_pixel"]}, FILE)}
        panel.restore(download(write(tmp_path / "home", at_home)), "Ana")
        assert panel.has_marks(empty_board="passed", is_inside="passed", cell_to_pixel="passed")
        assert panel.download("Ana")
        lesson.cell(len(lesson.cells()) - 1).get_by_role("link", name="Lesson 2").tap()
        page.wait_for_url("**/*02_shapes.ipynb")
        lesson.wait_ready()
        lesson.run_cell(lesson.index_of("game_so_far(move"))
        assert lesson.board("game_so_far(move").shows("Yours (3 of")

        page.goto(f"{front}notebooks/index.html?path={FILE}")
        lesson.wait_ready()
        page.wait_for_function(HAS_GONE_ON)
        type_over(lesson, "def is_inside", HALF_TYPED)
        lesson.until(lambda: HALF_TYPED in sources(lesson) and not page.evaluate(f"{PANEL}.model.dirty"))
        page.evaluate(f"{PANEL}.context.rename('mine.ipynb')")
        page.get_by_role("link", name="All lessons").tap()
        card = page.locator(f"[data-file='{FILE}']")
        card.get_by_text("2 of 3 right").wait_for()
        assert card.get_by_role("link").get_attribute("href").endswith("mine.ipynb")


def test_later_lessons_start_from_a_snapshot_and_do_without_a_spoilt_one(browser, site, tmp_path):
    def snapshots(call):
        module = "import(new URL('snapshots.js', document.querySelector('[rel=icon]').href))"
        return page.evaluate(f"{module}.then(async ({{keptSnapshot, keepSnapshot}}) => {call})")

    def start():
        """Whether it was from the snapshot, the names that a student finds, and what must differ each time."""
        page.goto(f"{site.address.replace('127.0.0.1', PLAIN_HOST)}notebooks/index.html?path={FILE}")
        lesson.wait_ready()
        names = lesson.value("[name for name in dir() if name[0] != '_']")
        lesson.run("import ipywidgets, numpy, pyodide_js, random, time")
        assert abs(lesson.value("time.time()") - time.time()) < 60
        drawn = lesson.value("random.random(), numpy.random.rand(), *ipywidgets.widgets.widget._instances")
        return lesson.value("hasattr(pyodide_js._api.config, '_loadSnapshot')"), names, set(drawn)

    with Computer(browser, site, tmp_path) as computer:
        page, lesson = computer.page, computer.lesson
        first = start()
        lesson.until(lambda: snapshots("(await keptSnapshot())?.size"))
        second, third = start(), start()
        assert (first[0], second[0], third[0]) == (False, True, True)
        assert first[1] == second[1] and not second[2] & third[2]
        assert "is right" in answer(lesson, "empty_board", RIGHT["empty_board"]).inner_text()
        snapshots("keptSnapshot().then(kept => keepSnapshot(new Blob([kept.slice(0, 9999), kept.slice(10000)])))")
        assert not start()[0] and not lesson.notices()


def test_a_lesson_that_format_2_stored_keeps_its_ticks_and_becomes_todays(browser, site, tmp_path):
    name = "04_collision.ipynb"
    with zipfile.ZipFile(Path(__file__).parents[1] / "data/format-2.zip") as archive:
        old = parse(archive.read(name))
    [answered] = [cell["source"] for cell in old["cells"] if cell["id"] == "write-collides"]
    passed = solutions(4).keys() - {"can_slide_to"}  # which that lesson did not have
    old["metadata"]["tetris_edu"] = {"passed": list(passed)}
    with Computer(browser, site, tmp_path) as computer:
        page, lesson = computer.page, computer.open(FILE)
        stored = {"type": "notebook", "format": "json", "content": old}
        page.evaluate("([path, file]) => jupyterapp.serviceManager.contents.save(path, file)", [name, stored])
        computer.front().locator(f"[data-file='{name}']").get_by_text("4 of 4 right").wait_for()
        computer.open(name)
        lesson.until(lambda: page.evaluate(f"{PANEL}.model.getMetadata('tetris_edu').edition"))
        lesson.until(lambda: lesson.passed() == passed)
        assert "check(collides)" not in sources(lesson) and answered in sources(lesson)


def test_input_may_wait_for_a_slow_student(browser, site, tmp_path):
    with Computer(browser, site, tmp_path) as computer:
        page = computer.page
        page.clock.install()
        lesson = computer.new("print(input('Who?') * 2)")
        page.wait_for_function("navigator.serviceWorker.controller")
        lesson.start_cell(0)
        page.locator(".jp-Stdin-input").fill("Bo")
        page.clock.fast_forward(30_000)
        assert lesson.notices() == ""
        lesson.press("Enter")
        lesson.output(0).get_by_text("BoBo").wait_for()


class StrictHost(command._Files):
    """It lets a browser keep everything, knows no WebAssembly, refuses .ipynb, and adds no index.html."""

    extensions_map = command._Files.extensions_map | {".wasm": "application/octet-stream"}

    def send_head(self):
        return self.send_error(404) if self.path.partition("?")[0].endswith((".ipynb", "/")) else super().send_head()

    def send_header(self, name, value):
        super().send_header(name, "max-age=3600" if name == "Cache-Control" else value)


@exhaustive
def test_on_a_strict_host_a_new_lesson_and_a_correction_arrive(browser, site, tmp_path, monkeypatch):
    def publish(title, *options):
        cells = [("markdown", title), ("code", "a = 0"), ("code", f"b = {len(title)}")]
        cells = [{"cell_type": kind, "source": text, "metadata": {}} for kind, text in cells]
        write(tmp_path, {"extra.ipynb": as_file({"cells": cells, "metadata": {}})})
        own.build("--add", str(tmp_path / "extra.ipynb"), *options)

    monkeypatch.setattr(command, "_Files", StrictHost)
    with serving(tmp_path / "host") as own:
        shutil.copytree(site.folder, own.folder)
        publish("# Tpo", "--lessons", "0")
        with Computer(browser, own, tmp_path / "profile") as computer:
            page, lesson = computer.page, computer.open("00_play.ipynb")
            computer.open("extra.ipynb")
            type_over(lesson, "a = 0", "a = 5")
            assert Panel(lesson).shows("Saved")
            publish("# The top", "--lessons", "0-1")
            computer.open("00_play.ipynb")  # from the browser's cache
            lesson.cell(len(lesson.cells()) - 1).get_by_role("link", name="Lesson 1").click()
            page.get_by_role("heading", name="Lesson 1: The region").wait_for()
            computer.open("extra.ipynb")
            page.reload()
            page.get_by_role("heading", name="The top").wait_for()
            assert sources(lesson) == ["# The top", "a = 5", "b = 9"]

            write(own.folder, {"platform.html": b'<iframe src="index.html" width="900" height="400"></iframe>'})
            page.goto(f"{own.address}platform.html")
            with page.expect_popup() as opened:
                page.frame_locator("iframe").get_by_role("button", name="Open it in a new tab").click()
            opened.value.get_by_role("link", name="with lesson").wait_for()
