"""The site as a class gets it: in memory, compressed beforehand, and with the lessons that are open now."""

import io
import json
import zipfile
from collections.abc import Sequence

from tetris_edu._browser.build import course_pages, fetch_all, program
from tetris_edu._browser.lite import settings
from tetris_edu._browser.runtime import HERE, course, runtime
from tetris_edu._notebooks.additions import Addition
from tetris_edu._pyodide.archives import Files, read_folder, unzip, without
from tetris_edu._pyodide.downloads import kept
from tetris_edu._server.handlers import packed

_FACTS = "facts"


def _made() -> bytes:
    fetch_all()  # the grader's parts too, so that nothing needs the internet later
    files, assets = program(runtime(solutions=True))  # a page tells its Python whether they are on
    print("Compressing the site.", flush=True)
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for path, content in (packed(files) | {_FACTS: json.dumps([assets, settings()]).encode()}).items():
            archive.writestr(path, content)
    return data.getvalue()


def kept_program() -> Files:
    """It is made again only when the course has changed."""
    return unzip(kept("class", read_folder(HERE.parent) | course(), _made))


class Site:
    def __init__(self, fixed: Files, added: Sequence[Addition]) -> None:
        self._fixed, self.added = dict(fixed), added
        self._assets, self._settings = json.loads(self._fixed.pop(_FACTS))
        self.files: Files = {}
        self.handouts = ""  # changes with what is handed out

    def open(self, lessons: list[int]) -> None:
        files, handouts = course_pages(lessons, self.added, self._assets, self._settings, in_class=True)
        self.files = self._fixed | packed(without(r"^(marking\.|paper/|files/)", files))
        self.handouts = handouts
