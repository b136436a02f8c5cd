"""The work panel in a page, as a student uses it."""

import json

from hand_ins import solutions, write
from keeping import download

from tetris_edu._course import LESSONS
from tetris_edu._notebooks.copies import blank_lesson, lesson_files, with_answers

SETUP = "# Run this"  # how the cell with the first panel starts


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


class Panel:
    def __init__(self, notebook):
        self.notebook, self.page = notebook, notebook.page

    @property
    def area(self):
        return self.notebook.output(self.notebook.index_of(SETUP))

    def shows(self, text):
        self.notebook.until(lambda: text in self.area.inner_text() and self.area.locator("[aria-busy=false]").count())
        return True

    def press(self, label):
        self.area.get_by_role("button", name=label, exact=True).click()

    def download(self, name):
        self.area.get_by_placeholder("Your name").fill(name)
        with self.page.expect_download() as started:
            self.press("Download my work")
        assert started.value.suggested_filename == f"{name}.zip"
        return started.value.path().read_bytes()

    def choose(self, data):
        with self.page.expect_file_chooser() as chooser:
            self.press("Restore a zip")
        chooser.value.set_files({"name": "work.zip", "mimeType": "application/zip", "buffer": data})

    def restore(self, data, owner):
        self.choose(data)
        assert self.shows(f"This zip belongs to {owner}.")
        self.press("Restore")
        assert self.shows(f"The zip of {owner} is restored.")

    def marks(self):
        return [" ".join(text.split()) for text in self.area.locator(".tetris-marks li").all_inner_texts()]
