"""Text in columns, where a Chinese character takes two."""

import unicodedata
from collections.abc import Sequence

_WIDE_SPACE = "\N{IDEOGRAPHIC SPACE}"


def width_of(text: str) -> int:
    return sum(map(_columns, text))


def padded(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))


def as_a_column(texts: Sequence[str], width: int) -> list[str]:
    """A table's first. Each gets as many wide characters, since few fonts make one exactly two letters."""
    wide = [sum(_columns(char) == 2 for char in text) for text in texts]
    return [padded(text + _WIDE_SPACE * (max(wide) - count), width) for text, count in zip(texts, wide, strict=True)]


def blank_as(text: str) -> str:
    """Spaces as wide as the text, also in a font whose wide characters are not exactly two narrow ones."""
    return "".join(("", " ", _WIDE_SPACE)[_columns(char)] for char in text)


def _columns(char: str) -> int:
    if unicodedata.category(char) in ("Mn", "Me", "Cf"):  # an accent, or a mark that is not drawn
        return 0
    return 2 if unicodedata.east_asian_width(char) in ("W", "F") else 1
