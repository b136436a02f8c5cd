"""Carries one language to the Python in a take-home file. The engine has none, because it serves them all."""

import base64
import zlib

from tetris_edu._language import ENGLISH, FOLDER, language, use


def catalogue_text() -> str:
    """The language of the moment: its code, and its messages. English needs nothing."""
    if (code := language()) == ENGLISH:
        return ""
    packed = zlib.compress((FOLDER / code / "messages.mo").read_bytes())
    return f"{code} {base64.b64encode(packed).decode()}"


def speak_from(text: str) -> None:
    """Only for the file's own Python, whose copy of the course is in memory."""
    if text:
        code, packed = text.split()
        (FOLDER / code).mkdir()
        (FOLDER / code / "messages.mo").write_bytes(zlib.decompress(base64.b64decode(packed)))
        use(code)
