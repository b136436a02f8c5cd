"""How a student chose to see and to play. It is kept in a file beside the lessons, so every lesson's kernel finds it.

Only a notebook that a person runs reads that file: the grader, nbval and the saved solutions get the defaults.
"""

import contextlib
import json
from pathlib import Path
from typing import NamedTuple

from tetris_edu._platform import in_live_notebook

FILE = ".tetris-edu-preferences.json"  # JupyterLab hides it, and no zip carries it


class Preferences(NamedTuple):
    safe_colors: bool = False
    letters: bool = False
    turn_by_turn: bool = False


class _Keeper:
    """If the file cannot be read or written, a choice lasts as long as the kernel."""

    def __init__(self) -> None:
        self.known = Preferences()
        self._path: Path | None = None

    def read(self) -> Preferences:
        """Another lesson may have changed them. On the site this is slow: a frame uses `known`."""
        if in_live_notebook():
            with contextlib.suppress(OSError):  # the folder may have been deleted
                self._path = self._path or Path.cwd() / FILE
            self._load()
        return self.known

    def _load(self) -> None:
        with contextlib.suppress(OSError, ValueError, AttributeError, RecursionError):
            if self._path:
                stored = json.loads(self._path.read_bytes())
                self.known = Preferences(*(stored.get(name) is True for name in Preferences._fields))

    def choose(self, name: str, value: bool) -> None:
        """It reads the file first, so as not to undo another lesson's choice."""
        self._load()
        self.known = self.known._replace(**{name: value})
        if self._path:
            with contextlib.suppress(OSError):
                self._path.write_text(json.dumps(self.known._asdict()), encoding="utf-8")


preferences = _Keeper()
