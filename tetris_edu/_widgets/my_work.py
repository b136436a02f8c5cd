"""The control at the top and the end of each lesson: download my work, and restore it."""

import base64
import html
import inspect
import time
from collections.abc import Callable
from pathlib import Path

from IPython.core.getipython import get_ipython
from ipywidgets import HTML, Box, Button, FileUpload, Layout, Text, VBox

from tetris_edu._base.markup import BAD, GOOD, NEUTRAL, block, card, code, listed, paragraphs, to_html
from tetris_edu._base.platform import on_binder
from tetris_edu._exercises import EXERCISES
from tetris_edu._student_code.answers import is_blank
from tetris_edu._widgets.clock import Clock
from tetris_edu._work import backup

_LINK = "display:inline-block;margin:6px 0;padding:6px 14px;background:#1b7a38;color:white;font-weight:bold"
_RELOAD = (
    'If one of the restored notebooks is open, this one too, choose "File > Reload Notebook from Disk" in it now. '
    'If JupyterLab says that the file has changed, choose "Revert".'
)


class MyWork(VBox):  # type: ignore[misc]
    _last_name = ""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._name = Text(MyWork._last_name, placeholder="Your name", layout=Layout(width="200px"))
        download = Button(description="Download my work", icon="download", layout=Layout(width="170px"))
        self._upload = FileUpload(description="Restore a zip", accept=".zip", layout=Layout(width="170px"))
        self._status = HTML()
        super().__init__([Box([self._name, download, self._upload], layout=Layout(flex_flow="row wrap")), self._status])
        soon = Clock().soon
        download.on_click(lambda _: soon(lambda: self._report(self._pack)))
        self._upload.observe(lambda change: soon(lambda: self._report(self._restore)) if change.new else None, "value")
        warning = "This is Binder. It forgets everything after 10 idle minutes. " if on_binder() else ""
        self._status.value = to_html(f"{warning}Save first, with Ctrl+S. The zip holds what you have saved.")

    def _report(self, action: Callable[[], str]) -> None:
        try:
            self._status.value = action()
        except (backup.Refused, OSError) as error:
            self._status.value = card("That did not work.", to_html(block(str(error))), BAD)

    def _unsaved(self) -> str:
        """Which answers have been run in this notebook, but are in no saved notebook."""
        names = getattr(get_ipython(), "user_ns", {})
        saved = {
            (name, "".join(text.split()))
            for work in backup.notebooks_in(self._folder)
            for name, text in work.answers.items()
        }
        unsaved = []
        for name in EXERCISES:
            function = names.get(name)
            if inspect.isfunction(function) and function.__globals__ is names and not is_blank(function):
                try:
                    text = "".join(inspect.getsource(function).split())
                except OSError:
                    continue
                if not any(name == known and text.startswith(start) for known, start in saved):
                    unsaved.append(f"`{name}`")
        return listed(unsaved)

    def _pack(self) -> str:
        if not (student := self._name.value.strip()):
            return card("Type your name first.", to_html("Your teacher needs it on the zip."), NEUTRAL)
        MyWork._last_name = student
        works = backup.notebooks_in(self._folder)
        data, file_name = backup.pack(works, student), backup.zip_name(student)
        href = f"data:application/zip;base64,{base64.b64encode(data).decode()}"
        link = f'<a style="{_LINK}" download="{html.escape(file_name)}" href="{href}">Click to save the zip</a>'
        lines = [f"{work.name}: {work.summary}, saved {_ago(work.saved)}" for work in works if not work.untouched]
        rest = len(works) - len(lines)
        text = paragraphs(
            f"{code(file_name)} was packed at {time.strftime('%H:%M %Z')}. Keep it, and hand it in. It holds:",
            block("\n".join(lines + [f"notebooks that you have not changed: {rest}"] * bool(rest))),
            'If you change anything, save and press "Download my work" again.',
        )
        if unsaved := self._unsaved():
            warning = to_html(f"What you last ran for {unsaved} is not saved. Press Ctrl+S, and then the button again.")
            return card("Some of your work is not in this zip.", warning + to_html(text) + link, BAD)
        return card("Your zip is ready.", link + to_html(text), GOOD)

    def _restore(self) -> str:
        [upload], self._upload.value = self._upload.value, ()
        if unsaved := self._unsaved():
            text = f"What you last ran for {unsaved} is not saved. Press Ctrl+S, and then choose the zip again."
            return card("Nothing is restored yet.", to_html(text), BAD)
        lines, changed = backup.restore(bytes(upload["content"]), self._folder)
        text = paragraphs(block("\n".join(lines)), _RELOAD if changed else "")
        return card("Your zip is restored." if changed else "No notebook was replaced.", to_html(text), GOOD)

    def __repr__(self) -> str:
        return "<buttons to download and restore your work: run this cell in JupyterLab to use them>"


def _ago(moment: float) -> str:
    seconds = max(time.time() - moment, 0)
    for size, unit in [(86400, "days"), (3600, "hours"), (60, "minutes")]:
        if seconds >= 2 * size:
            return f"{seconds // size:.0f} {unit} before that"
    return f"{seconds:.0f} seconds before that"
