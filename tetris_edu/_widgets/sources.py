"""The scripts and styles of the widgets."""

import posixpath
import re
from pathlib import Path

from tetris_edu._language.pages import for_scripts


def sources(*names: str) -> str:
    """These files as one. anywidget takes one script, which can import no file beside it."""
    texts = [(Path(__file__).parent / name).read_text(encoding="utf-8") for name in names]
    return re.sub(r'import .* from "\.[\w./]+\.js";', "", "".join(texts))


class Script:
    """Scripts as one, with their messages. anywidget asks for its text whenever it makes a widget."""

    def __init__(self, *names: str) -> None:
        self._places = [posixpath.normpath(f"_widgets/{name}") for name in names]
        self._words, self._text = sources("../_language/words.js"), sources(*names)

    def __str__(self) -> str:
        return f"{self._words}speak({for_scripts(self._places)});\n{self._text}"
