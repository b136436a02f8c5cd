"""Knows the file that `my_program` writes, under any name. It holds the course's answers, so it is never an answer."""

import hashlib
import re

NAME = "tetris.py"
# The file has this at its top and at its end, so it is still known when a student has cut off one of them.
TAG = "# tetris-edu: my_program"
_TAGGED = re.compile(rf"^{TAG}\b", re.MULTILINE)


def is_program(text: str) -> bool:
    return bool(_TAGGED.search(text))


def last_line_for(text: str) -> str:
    """It ends the file, and shows later whether the text above it has changed."""
    return f"{TAG} {hashlib.sha256(text.strip().encode(errors='replace')).hexdigest()[:16]}"


def is_as_written(text: str) -> bool:
    above, _, last = text.replace("\r\n", "\n").rstrip().rpartition("\n")
    return last == last_line_for(above)
