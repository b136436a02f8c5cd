"""The small file that "Download my work" puts in a student's zip."""

import contextlib
import json
import unicodedata
from datetime import datetime
from typing import Any

from tetris_edu._base.markup import shorten
from tetris_edu._work.entries import Entry

NAME = "tetris_edu.json"


class Manifest:
    """What it says, if these files have one. A missing or spoilt one says nothing."""

    def __init__(self, files: list[Entry]) -> None:
        self._facts: dict[str, Any] = {}
        for entry in files:
            if entry.name == NAME and not entry.is_folder:
                with contextlib.suppress(ValueError, TypeError, RecursionError):
                    self._facts = dict(json.loads(entry.read(2**20)))

    def __bool__(self) -> bool:
        return bool(self._facts)

    @property
    def student(self) -> str:
        name = self._facts.get("student")
        return shorten(" ".join(unicodedata.normalize("NFC", name).split()), 100) if isinstance(name, str) else ""

    def saved(self, name: str) -> float | None:
        with contextlib.suppress(LookupError, TypeError, ValueError, OSError, OverflowError):
            return datetime.fromisoformat(self._facts["saved"][name]).timestamp()
        return None
