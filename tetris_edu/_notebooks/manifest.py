"""The small file that "Download my work" puts in a student's zip. docs/api.md describes it."""

import contextlib
import json
import re
import time
import unicodedata
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from tetris_edu._notebooks.entries import Entry
from tetris_edu._text.markup import shorten

NAME = "tetris_edu.json"


def tidy_name(name: str) -> str:
    return shorten(" ".join(unicodedata.normalize("NFC", name).split()), 100)


def write(student: str, id: str, saved: Mapping[str, float], untouched: list[str]) -> str:
    def stamp(moment: float) -> str:
        return datetime.fromtimestamp(moment, UTC).isoformat()

    times = {path: stamp(moment) for path, moment in saved.items()}
    facts = {"format": 2, "student": student, "id": id, "made": stamp(time.time()), "saved": times}
    return json.dumps(facts | {"untouched": untouched}, indent=1)


class Manifest:
    """What it says, if these files have one. A missing or spoilt one says nothing."""

    def __init__(self, files: list[Entry]) -> None:
        self._facts: dict[str, Any] = {}
        self.parents: tuple[str, ...] = ()
        for entry in files:
            if entry.name == NAME and not entry.is_folder:
                with contextlib.suppress(ValueError, TypeError, RecursionError):
                    self._facts, self.parents = dict(json.loads(entry.read(2**20))), entry.parents

    def __bool__(self) -> bool:
        return bool(self._facts)

    @property
    def student(self) -> str:
        name = self._facts.get("student")
        return tidy_name(name) if isinstance(name, str) else ""

    @property
    def id(self) -> str:
        id = self._facts.get("id")
        return id if isinstance(id, str) and re.fullmatch(r"[\w-]{1,64}", id) else ""

    def saved(self, entry: Entry) -> float | None:
        path = "/".join([*entry.parents[len(self.parents) :], entry.name])
        with contextlib.suppress(LookupError, TypeError, ValueError, OSError, OverflowError):
            return datetime.fromisoformat(self._facts["saved"][path]).timestamp()
        return None
