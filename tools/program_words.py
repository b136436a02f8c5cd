"""The comments and docstrings in the course's own parts of tetris.py."""

from collections.abc import Iterator
from pathlib import Path

from tetris_edu._language.given_code import words_in

_ROOT = Path(__file__).resolve().parent.parent


def program_words() -> Iterator[tuple[str, str]]:
    """Each message, after the path of its file."""
    for path in sorted(_ROOT.glob("tetris_edu/_take_home/desktop/*.txt")):
        place = path.relative_to(_ROOT).as_posix()
        yield from ((place, each.text) for each in words_in(path.read_text(encoding="utf-8")))
