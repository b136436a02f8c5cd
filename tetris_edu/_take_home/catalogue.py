"""Carries one language to the Python in a take-home file. The engine has none, because it serves them all."""

import base64
import zlib

from tetris_edu._language import ENGLISH, FOLDER, language, names, use

_FILES = ("names.json", "messages.mo")


def catalogue_text() -> str:
    """The language of the moment: its code, and its messages. English needs nothing."""
    if (code := language()) == ENGLISH:
        return ""
    packed = (zlib.compress((FOLDER / code / name).read_bytes()) for name in _FILES)
    return " ".join([code, *(base64.b64encode(data).decode() for data in packed)])


def speak_from(text: str) -> None:
    """Only for the file's own Python, whose copy of the course is in memory."""
    if text:
        code, *packed = text.split()
        (FOLDER / code).mkdir()
        for name, data in zip(_FILES, packed, strict=True):
            (FOLDER / code / name).write_bytes(zlib.decompress(base64.b64decode(data)))
        names.cache_clear()
        use(code)
