"""The main path in Firefox. Playwright needs a build of its own, so Mozilla's Marionette drives the ordinary one."""

import json
import select
import socket
import zipfile

import pytest
from hand_ins import RIGHT, WRONG, notebook, reaching_out, write, zipped
from lab import PANEL, READY, Lab
from marionette_driver import By, Wait
from marionette_driver.keys import Keys
from sweeps import long


@pytest.fixture(params=["lab", "site"])
def lesson_0(request, tmp_path):
    """Its address."""
    if request.param == "site":
        yield f"{request.getfixturevalue('site').address}notebooks/index.html?path=00_play.ipynb"
    else:
        with Lab(None, tmp_path, ["-m", "tetris_edu", "start", "course"]) as lab:
            yield lab.address()


@long
def test_a_student_plays_answers_checks_and_saves(lesson_0, firefox, tmp_path):
    def page(script):
        return firefox.execute_script(f"return {script}", sandbox=None)

    def until(script):
        Wait(firefox, timeout=120).until(lambda _: page(script), message=script)

    def click(selector):
        until(f"Boolean(document.querySelector({selector!r}))")
        firefox.find_element(By.CSS_SELECTOR, selector).click()

    def press(*keys):
        actions = firefox.actions.sequence("key", "keyboard")
        for key in keys:
            actions.key_down(key)
        for key in reversed(keys):
            actions.key_up(key)
        actions.perform()

    def run_cell(index):
        page(f"{PANEL}.content.scrollToItem({index}, 'center').then(() => 0)")
        click(f".jp-Cell[data-windowed-list-index='{index}'] .cm-content")
        press(Keys.SHIFT, Keys.ENTER)

    def shows(text):
        until(f"document.querySelector('.jp-Notebook').innerText.includes({text!r})")

    floor = "document.querySelector('.tetris-stage canvas').getContext('2d').getImageData(50, 820, 380, 1).data.join()"
    firefox.navigate(lesson_0)
    until(f"Boolean(({READY})())")
    run_cell(1)
    shows("Tap or click to play")
    click(".tetris-stage canvas")
    until("Boolean(document.querySelector('.tetris-stage .running.has-keys'))")
    empty, cells = page(floor), page(f"{PANEL}.content.model.toJSON().cells")
    for key in ["x", Keys.ARROW_LEFT, " "]:
        press(key)
    until(f"{floor} != {empty!r}")
    click(".tetris-stage button[aria-label=Restart]")
    until(f"{floor} == {empty!r}")
    press(Keys.ESCAPE)
    shows("Paused")

    imports, answer = (
        next(n for n, cell in enumerate(cells) if cell["source"].startswith(start))
        for start in ("# Run this", "def cells_in")
    )
    page(f"{PANEL}.content.model.cells.get({answer}).sharedModel.setSource('def cells_in(rows): return 10 * rows')")
    for index in (imports, answer):
        run_cell(index)
    shows("is right")
    until(f"!{PANEL}.content.model.dirty")  # the check has saved it
    page(f"{PANEL}.content.model.cells.get({answer}).sharedModel.setSource('def cells_in(rows): return rows * 10')")
    click(".tetris-stage canvas")
    press(Keys.META if page("navigator.platform").startswith("Mac") else Keys.CONTROL, "s")
    until(f"!{PANEL}.content.model.dirty")
    click(".tetris-work input")
    for key in ["B", "o", Keys.ENTER]:
        press(key)
    Wait(firefox, timeout=120).until(lambda _: zipfile.is_zipfile(tmp_path / "Bo.zip"))
    saved = json.loads(zipfile.ZipFile(tmp_path / "Bo.zip").read("00_play.ipynb"))["cells"]
    assert len(saved) == len(cells) and "rows * 10" in "".join(saved[answer]["source"])
    assert not page("document.querySelector('#tetris-limit')?.innerText")
    firefox.navigate("about:blank")
    firefox.navigate(lesson_0)
    tabs = "[...(window.jupyterapp?.shell.widgets('main') ?? [])]"
    until(f"JSON.stringify({tabs}.map(tab => tab.context?.model.toJSON())).includes('rows * 10')")


def test_a_teacher_marks_on_the_site(site, firefox, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        answers = {"Ann": RIGHT, "Bo": WRONG, "Cy": reaching_out(server.getsockname()[1], tmp_path)}
        work = zipped({f"{name}/a.ipynb": notebook(code) for name, code in answers.items()})
        write(tmp_path, {"class.zip": work, "list.csv": b"Name\nAnn\nBo\nCy\n"})
        firefox.navigate(f"{site.address}marking.html")
        Wait(firefox, timeout=120).until(lambda _: firefox.find_element(By.ID, "mark").is_enabled())
        for place, name in {"work": "class.zip", "roster": "list.csv"}.items():
            box = firefox.find_element(By.CSS_SELECTOR, f"#{place} input")
            firefox.execute_script("arguments[0].hidden = false", [box])  # Marionette cannot use the file dialog
            box.send_keys(str(tmp_path / name))
        firefox.execute_script("""document.querySelector('[name=seconds]').value = 4;
            for (const box of document.querySelectorAll('[name=lesson]')) box.checked = box.value == 5""")
        firefox.find_element(By.ID, "mark").click()
        Wait(firefox, timeout=600).until(lambda _: firefox.find_element(By.ID, "mark").is_displayed())
        assert firefox.find_element(By.ID, "status").text == "The marking has finished."
        assert select.select([server], [], [], 0)[0] == []
    save = firefox.find_element(By.CSS_SELECTOR, "[data-save='marks.zip']")
    Wait(firefox, timeout=120).until(lambda _: save.is_displayed())
    save.click()
    Wait(firefox, timeout=120).until(lambda _: zipfile.is_zipfile(tmp_path / "marks.zip"))
    saved = zipfile.ZipFile(tmp_path / "marks.zip")
    assert saved.read("gradebook.csv").decode().split()[-3:] == ["Ann,1,1", "Bo,0,0", "Cy,0,0"]
    assert b"Ways that were open: 0" in saved.read("feedback/Cy.html")
    firefox.switch_to_frame(firefox.find_element(By.ID, "report"))
    assert firefox.find_element(By.TAG_NAME, "h1").text == "Tetris marks: class.zip"
