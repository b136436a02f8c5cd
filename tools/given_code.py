"""The code whose comments and docstrings a student sees."""

from collections.abc import Iterator
from pathlib import Path

from tetris_edu._language.given_code import words_in

_ROOT = Path(__file__).resolve().parent.parent
_MODULES = "region shapes drawing collision save_and_clear game_over game modern bot/_features bot/_moves".split()
_FILES = [*(f"tetris_edu/{name}.py" for name in _MODULES), "tetris_edu/_exercises/extras.py"]


def given_words() -> Iterator[tuple[str, str]]:
    """Each message, after the path of its file."""
    for name in _FILES:
        texts = (each.text for each in words_in((_ROOT / name).read_text(encoding="utf-8")))
        yield from ((name, text) for text in texts if len(text) > 1)  # one letter is the name of a shape
