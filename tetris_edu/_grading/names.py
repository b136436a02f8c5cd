"""Compares people's names, and finds the part of a file's name that may be somebody's."""

import re
import unicodedata
from itertools import groupby

from tetris_edu._base.course import LESSONS, TASKS

LONGEST = 255  # characters in a file's name on any disk. A zip allows more, which patterns would be slow on.
_ENDING = re.compile(r"\.ipynb.*|\.(?:zip|rar|7z|tar|tgz|tar\.gz|py)$", re.I)
_LESSON = re.compile(rf"(?:{'|'.join(LESSONS + TASKS)}|(?<![a-z])lesson[ _-]?\d\d?(?!\d))(?:-checkpoint|-\d+)*", re.I)
# What browsers, Drive, Explorer, Finder and Jupyter add to a second file of one name.
_COPY = "copy|kopie|copie|c[oó]pia|kopia|копия|副本|コピー|복사본"
_COPY_MARK = re.compile(rf"^Copy of |(?<=.)(?: ?\((?:\d\d?|older copy[ \d]*)\)|(?: - | |-)(?:{_COPY}) ?\d*)+$", re.I)
# Words for work, and not for a person. A name that has only these is nobody's.
_COMMON = {word for lesson in LESSONS for word in lesson.split("_")[1:]} | set(
    "archive assignment attempt backup copy download draft file files final first fixed helper helpers homework hw "
    "latest lesson lessons my new notebook notebooks old project scratch second solution solutions submission "
    "submissions task test tetris try unit untitled updated version week work".split()
)


def is_letter(char: str) -> bool:
    """Or a digit. Unlike \\w, this takes in the vowels of Devanagari and Thai."""
    return unicodedata.category(char)[0] in "LMN"


def words(name: str) -> list[str]:
    """In small letters. O'Neil is one word."""
    text = re.sub("['’]", "", unicodedata.normalize("NFKC", name)).casefold()
    return ["".join(run) for is_word, run in groupby(text, is_letter) if is_word]


def plain(name: str) -> list[str]:
    """Its words without their accents."""
    return words(re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name)))


def telling(name: str) -> list[str]:
    """Its plain words, less numbers and common words: of "7b Zoë homework2", only zoe."""
    parts = re.sub(r"\b\d+[a-z]?\b|\d", " ", " ".join(plain(name))).split()
    return [word for word in parts if word not in _COMMON]


def agree(one: str, other: str) -> bool:
    """Could these be one person? Ann Lee may be ann, leeann or 7b_ann, but is not Bo Lee."""

    def within(parts: list[str], whole: list[str]) -> bool:
        if len(parts) == 1 and len(parts[0]) == 1 and parts[0].isascii():
            return parts[0] in whole
        if len(parts) == 1:  # Li is in Alice only by chance
            return any(word.startswith(parts[0]) or word.endswith(parts[0]) for word in [*whole, "".join(whole)])
        return all(part in "".join(whole) for part in parts)

    mine, theirs = telling(one), telling(other)
    return within(mine, theirs) or within(theirs, mine)


def are_alike(one: str, other: str) -> bool:
    """They agree, and not only because one of them, like 7b, says nothing."""
    return bool(telling(one) and telling(other)) and agree(one, other)


def stem(file_name: str) -> str:
    return _ENDING.sub("", file_name) or file_name


def without_copy_mark(name: str) -> str:
    return _COPY_MARK.sub("", name)


def has_lesson(name: str) -> bool:
    return bool(_LESSON.search(name))


def label(name: str) -> str:
    """Ann, of "Ann_04_collision (1)". Nothing, of "04_collision" or "My work 2"."""
    rest = _LESSON.sub("", without_copy_mark(name)).strip(" _-.")
    parts = re.sub(r"(?<!\d)\d\d?(?!\d)", " ", " ".join(words(rest))).split()
    return "" if parts and _COMMON.issuperset(parts) else rest


def in_order(text: str) -> list[str]:
    """A sort key that puts Émile among the Es, and 9 before 10."""
    letters = "".join(char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))
    return [re.sub(r"\d+", lambda digits: digits[0].zfill(20), letters.casefold()), text]
