"""How wide a text is, where there is no font to ask. A Chinese character takes the room of two letters."""

import unicodedata
from collections.abc import Sequence


def _wide_characters(text: str) -> int:
    return sum(unicodedata.east_asian_width(character) in "WF" for character in text)


def width_of(text: str) -> int:
    """In letters."""
    return len(text) + _wide_characters(text)


def padded(texts: Sequence[str], width: int) -> list[str]:
    """As a table's first column. Each gets as many wide characters, since few fonts make one exactly two letters."""
    most = max(map(_wide_characters, texts))
    return [(text + "\N{IDEOGRAPHIC SPACE}" * (most - _wide_characters(text))).ljust(width - most) for text in texts]
