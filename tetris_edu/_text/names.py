"""The one meaning of "the same name", for a student's zip and for the grader."""

import re
import unicodedata
from itertools import groupby


def is_letter(char: str) -> bool:
    """Or a digit. Unlike \\w, this takes in the vowels of Devanagari and Thai."""
    return unicodedata.category(char)[0] in "LMN"


def words(name: str) -> list[str]:
    """In small letters. O'Neil is one word."""
    text = re.sub("['’]", "", unicodedata.normalize("NFKC", name)).casefold()
    return ["".join(run) for is_word, run in groupby(text, is_letter) if is_word]


def name_key(name: str) -> str:
    """Equal for two names that differ only in capitals or what parts their words. Ana is not Ana Lee."""
    text = re.sub(r"[\s_.,-]+", " ", unicodedata.normalize("NFKC", name)).strip().casefold()
    return re.sub(r"(?<=[一-鿿]) (?=[一-鿿])", "", text)
