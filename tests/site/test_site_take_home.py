"""A take-home file, made in JupyterLab and on the site, and opened from file:// in Chromium and Firefox."""

import base64
import io
import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest
from axe import SCRIPT, violations
from hand_ins import write
from lab import LAPTOP, Lab
from marionette_driver import By, Wait
from marionette_driver.keys import Keys
from PIL import Image
from project import model_answers
from sites import Computer

from tetris_edu._notebooks.copies import lesson_files

TITLE = '王 "x" </script><img src=x>'
ANSWERS = json.dumps({"cells": [{"cell_type": "code", "source": source} for source in model_answers()[:12]]})
CHOICES = f"""
from tetris_edu.lesson import make_game
diary = "secret"
def paint(canvas, color, px, py):
    canvas.fill_style = color  # </script><!--
    canvas.fill_circle(px + 10, py + 10, 9)
    canvas.fill_styled_rects([px, px + 16], py, 4, 4, [[255, 255, 0], [0, 255, 255]])
    canvas.fill_polygon([(px + 5, py + 20), (px + 10, py + 12), (px + 15, py + 20)])
    canvas.stroke_style = "white"
    canvas.stroke_line_segments([[(px + 4, py + 8), (px + 16, py + 8)], [(px + 10, py), (px + 10, py + 5)]])
    canvas.fill_style = "black"
    canvas.fill_arc(px + 10, py + 10, 7, 0.5, 2.5)
def points(rows):
    return 7 + rows
make_game(title={TITLE!r}, colors={{7: "pink"}}, background="black", paint=paint, points=points,
          shapes={{1: "XXXXX"}}, seed=2)"""
KEYS = ["t", *["ArrowLeft", "ArrowLeft", "ArrowUp", " ", "ArrowRight", "ArrowDown", " "] * 3, "s"]  # turn by turn
END = "The score is 42."
PHONE = {"viewport": {"width": 360, "height": 560}, "has_touch": True, "is_mobile": True}
NO_STORAGE = "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('', 'SecurityError') }})"


class Made(NamedTuple):
    file: Path
    words: str  # the notebook's game after KEYS
    pixels: np.ndarray
    violations: list[str]  # of accessibility, by its title, button and card


def play(page):
    stage = page.locator(".tetris-stage")
    stage.locator("canvas").focus()
    for key in KEYS:
        page.keyboard.press(key)
        if key == "t":
            stage.get_by_role("button", name="Where").wait_for()
    stage.locator(".readout").get_by_text(END).wait_for()
    page.wait_for_timeout(500)  # for ipycanvas, which draws later
    data = stage.locator("canvas").evaluate("canvas => canvas.toDataURL()").partition(",")[2]
    return stage.locator(".in-words").text_content(), np.array(Image.open(io.BytesIO(base64.b64decode(data))), int)


def make(notebook, folder):
    page = notebook.page
    notebook.run_cell(0)
    words, pixels = play(page)
    with page.expect_download(timeout=180_000) as download:
        page.get_by_role("button", name="Take it home").press("Enter")
    download.value.save_as(file := folder / download.value.suggested_filename)
    page.get_by_text(f"Your game is in {file.name}").wait_for()
    return Made(file, words, pixels, violations(page, ".tetris-home-bar") if SCRIPT.exists() else [])


@pytest.fixture(scope="module")
def from_lab(downloads, browser, tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("Ann"), lesson_files() | {"01_region.ipynb": ANSWERS.encode()})
    with Lab(browser, folder) as lab:
        return make(lab.new(CHOICES), tmp_path_factory.mktemp("downloads"))


@pytest.fixture(scope="module")
def from_site(site, browser, tmp_path_factory):
    with Computer(browser, site, tmp_path_factory.mktemp("profile")) as computer:
        asked = []
        computer.context.on("request", lambda request: asked.append(request.url))
        lesson = computer.new(CHOICES)
        lesson.run(f"open('01_region.ipynb', 'w').write({ANSWERS!r})")
        lesson.run("from tetris_edu._notebooks import entries; del entries.sleep")  # no unopened lesson is waited for
        assert not any("take-home" in address for address in asked)  # a first visit does not pay for it
        return make(lesson, tmp_path_factory.mktemp("downloads"))


@pytest.fixture(params=["lab", "site"])
def made(request):
    return request.getfixturevalue(f"from_{request.param}")


@pytest.fixture
def open_file(browser):
    """Offline, and watched for any request and any error."""
    contexts, trouble = [], []

    def open_file(file, script="", **options):
        contexts.append(context := browser.new_context(offline=True, **LAPTOP | options))
        context.set_default_timeout(120_000)
        context.add_init_script(script)
        own = (file.as_uri(), "blob:", "data:")
        context.on("request", lambda request: request.url.startswith(own) or trouble.append(request.url))
        context.on("console", lambda message: message.type == "error" and trouble.append(message.text))
        context.on("weberror", lambda error: trouble.append(str(error.error)))
        (page := context.new_page()).goto(file.as_uri(), wait_until="commit")
        return page

    yield open_file
    for context in contexts:
        context.close()
    assert trouble == []


def test_it_plays_the_notebooks_game_and_shows_their_code(made, open_file):
    text = made.file.read_text(encoding="utf-8")
    assert made.file.name == "王 x script img src=x.html" and made.file.stat().st_size < 20e6
    assert "default-src 'none'" in text[:400] and "secret" not in text[: text.index('id="licences"')]
    page = open_file(made.file)
    words, pixels = play(page)
    assert words == made.words and abs(pixels - made.pixels).max() < 64
    assert page.title() == page.inner_text("h1") == TITLE and page.inner_text("#best") == "Best score: 42"
    assert "Yours (11 of 24)" in page.inner_text(".footer")
    page.get_by_role("link", name="My code").click()
    assert "# </script><!--" in page.inner_text("main") and "I wrote 11 of" in page.inner_text("main")
    page.get_by_role("link", name="Licences").click()
    notices = ["Mozilla Public License", "Python Software Foundation", "NumPy Developers", "The tetris_edu authors"]
    assert page.is_visible("#licences") and all(notice in page.text_content("#licences") for notice in notices)
    for link in ("Licences", "My code", "Play"):
        page.get_by_role("link", name=link, exact=True).click()
        assert violations(page) == made.violations == []


def test_on_a_phone_that_keeps_nothing_it_plays_by_touch(from_lab, open_file):
    page = open_file(from_lab.file, NO_STORAGE, **PHONE)
    page.locator("canvas").tap()
    for name in ("Left", "Turn", "Right", "Down", "Drop"):
        (button := page.get_by_role("button", name=name, exact=True)).tap()
        assert button.bounding_box()["y"] + button.bounding_box()["height"] <= PHONE["viewport"]["height"]
    page.get_by_text("Best score: 7 (until you close this page)").wait_for()
    assert page.evaluate("[scrollY, document.documentElement.scrollWidth]") == [0, PHONE["viewport"]["width"]]


def test_a_file_that_is_cut_short_shows_its_title_and_says_so(from_lab, open_file, tmp_path):
    (file := tmp_path / "half.html").write_bytes(from_lab.file.read_bytes()[:1_000_000])
    page = open_file(file)
    page.get_by_text("The end of this file is missing.").wait_for()
    assert page.inner_text("h1") == TITLE and page.is_visible("#waiting img")


def test_firefox_plays_the_same_game_and_keeps_the_best_score(from_lab, from_site, firefox):
    def text(selector):
        return firefox.execute_script(f"return document.querySelector({selector!r})?.textContent ?? ''")

    def start(made):
        firefox.navigate(made.file.as_uri())
        Wait(firefox, timeout=240).until(lambda _: not text("#waiting"))
        return text("#best"), text("[aria-pressed=true]")

    names = {"ArrowLeft": Keys.ARROW_LEFT, "ArrowRight": Keys.ARROW_RIGHT, "ArrowUp": Keys.UP, "ArrowDown": Keys.DOWN}
    for made in (from_site, from_lab):
        assert start(made) == ("Best score: 0", "")  # Firefox gives each file a storage of its own
        firefox.find_element(By.CSS_SELECTOR, "canvas").send_keys(*[names.get(key, key) for key in KEYS])
        Wait(firefox, timeout=60).until(lambda _: END in text(".readout"))
        assert text(".in-words") == made.words
        requests = firefox.execute_script("return performance.getEntriesByType('resource').map(each => each.name)")
        assert [address for address in requests if not address.startswith(("blob:", "data:"))] == []
    assert start(from_lab) == ("Best score: 42", "Turn by turn")
