"""The work panel in a page, as a student uses it."""

import json

from hand_ins import solutions, write
from keeping import download
from lab import PANEL

from tetris_edu._course import LESSONS
from tetris_edu._notebooks.copies import blank_lesson, lesson_files, with_answers

SETUP = "# Run this"  # how the cell that brings the panel starts


def type_over(notebook, start, text):
    notebook.select(notebook.index_of(start))
    notebook.page.keyboard.press("ControlOrMeta+a")
    notebook.page.keyboard.insert_text(text)


def sources(notebook):
    return [cell["source"] for cell in notebook.cells()]


def no_dialog(notebook):
    return notebook.page.locator(".jp-Dialog").count() == 0


def zip_of(student, place, *lessons, extra=None):
    files = lesson_files() | (extra or {})
    for number in lessons:
        files[f"{LESSONS[number]}.ipynb"] = json.dumps(with_answers(blank_lesson(number), solutions(number))).encode()
    return download(write(place, files), student)


def answer(notebook, name, text):
    """Type it in the exercise's box, and press the box's button. Gives its output, once the box has ended."""
    index = [cell["id"] for cell in notebook.cells()].index(f"write-{name}")
    notebook.select(index)
    notebook.page.keyboard.press("ControlOrMeta+a")
    notebook.page.keyboard.insert_text(text)
    notebook.run_cell(index, lambda: notebook.cell(index).locator(".tetris-run").click())
    return notebook.output(index)


def record(notebook, name):
    return notebook.page.evaluate(f"{PANEL}.model.getMetadata('tetris_edu')?.progress?.{name}") or {}


class Panel:
    def __init__(self, notebook):
        self.notebook, self.page = notebook, notebook.page

    @property
    def area(self):
        return self.page.locator(f"[id='{self.page.evaluate(f'{PANEL}.id')}'] .tetris-work")

    def shows(self, text):
        self.notebook.until(lambda: text in self.area.inner_text() and self.area.get_attribute("aria-busy") == "false")
        return True

    def press(self, label):
        self.area.get_by_role("button", name=label, exact=True).click()

    def download(self, name):
        self.area.get_by_placeholder("Your name").fill(name)
        with self.page.expect_download() as started:
            self.press("Download my work")
        assert started.value.suggested_filename == f"{name}.zip" and self.shows("zip")
        return started.value.path().read_bytes()

    def choose(self, data):
        with self.page.expect_file_chooser() as chooser:
            self.press("Restore a zip")
        chooser.value.set_files({"name": "work.zip", "mimeType": "application/zip", "buffer": data})

    def restore(self, data, owner, is_asked=False):
        self.choose(data)
        if is_asked:
            assert self.shows(f"This zip belongs to {owner}.")
            self.press("It is mine: restore it")
        assert self.shows(f"The zip of {owner} is restored.")

    def marks(self):
        """The state of each exercise that is not blank."""
        marks = self.area.locator(".tetris-marks li").evaluate_all(
            "items => items.map(item => [item.querySelector('code').textContent, item.classList[0]])"
        )
        return {name: state for name, state in marks if state != "blank"}

    def has_marks(self, **states):
        self.notebook.until(lambda: self.marks() == states)
        return True
