"""The glossary and the syntax sheet, which are handed out beside the lessons and are nobody's work."""

import contextlib

from tetris_edu._work.copies import LESSON_FOLDER
from tetris_edu._work.entries import PICTURES, Entry
from tetris_edu._work.files import Unreadable

PAGES = ("glossary.md", "syntax-sheet.md")


def reference_files() -> dict[str, bytes]:
    paths = [*(LESSON_FOLDER / name for name in PAGES), *sorted(LESSON_FOLDER.glob(f"{PICTURES}/*.png"))]
    return {path.relative_to(LESSON_FOLDER).as_posix(): path.read_bytes() for path in paths}


def is_reference(entry: Entry) -> bool:
    """A page in which a student has written is theirs."""
    with contextlib.suppress(OSError, Unreadable):  # the site's Python has no copy of the pages
        return entry.name in PAGES and entry.read() == (LESSON_FOLDER / entry.name).read_bytes()
    return False
