"""What a file's name says of whose it is: with a class list, by the names on it, and without, by what is left of it."""

import re
import unicodedata
from collections import Counter
from itertools import groupby, permutations
from typing import NamedTuple

from tetris_edu._course import LESSONS, TASKS
from tetris_edu._notebooks.format_1 import OLDER_COPY
from tetris_edu._text.names import is_letter, words

LONGEST = 255  # characters in a file's name on any disk. A zip allows more, which patterns would be slow on.
_ENDING = re.compile(r"\.ipynb.*|\.(?:zip|rar|7z|tar|tgz|tar\.gz|py)$", re.I)
_LESSON = re.compile(
    rf"(?:{'|'.join(LESSONS + TASKS)}|(?<![a-z])lesson[ _-]?\d\d?(?!\d)|第[\d一二三四五六七八九]+\w)"
    r"(?:-checkpoint|-\d+)*",
    re.I,
)
# What browsers, Drive, Explorer, Finder and Jupyter add to a second file of one name.
_COPY_MARK = re.compile(
    rf"^Copy of |(?<=.)(?: ?\((?:\d\d?|{OLDER_COPY}[ \d]*)\)|(?: - | |-)(?:copy|副本) ?\d*)+$", re.I
)
# A name that has only these words is nobody's. Any other word may be a name, and only a class list can tell.
_OF_WORK = set("assignment edu homework lessons main my submission submissions tetris untitled week work 作业".split())
_UNSPACED = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\U00020000-\U0003ffff]")  # Chinese, Japanese, Korean


def plain(name: str) -> list[str]:
    """Its words without their accents."""
    return words(re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name)))


def accents_agree(one: str, other: str) -> bool:
    """A name is often typed without its accents. But Thúy is not Thùy."""
    ours, theirs = ({char for char in "".join(words(name)) if plain(char) != [char]} for name in (one, other))
    return ours <= theirs or theirs <= ours


def spellings(name: str) -> set[str]:
    """Its plain words run together, in each order. Canvas writes Ann Lee as leeann, and Chinese has no spaces."""
    parts = plain(name)
    orders = permutations(parts) if len(parts) <= 4 else (parts[at:] + parts[:at] for at in range(len(parts)))
    return set(map("".join, orders)) - {""}


def is_part_of(part: str, whole: str) -> bool:
    """Ann is part of Ann Lee, and of leeann. Li Li is no part of Li Wei, and Li is in Alice only by chance."""
    theirs = plain(whole)
    ends = tuple(one for one in spellings(part) if len(one) > 1 or not one.isascii())
    is_at_an_end = any(word.startswith(ends) or word.endswith(ends) for word in theirs)
    return Counter(plain(part)) <= Counter(theirs) or is_at_an_end


def may_be_one(one: str, other: str) -> bool:
    """This only keeps a note from being written. It never joins two hand-ins."""
    return is_part_of(one, other) or is_part_of(other, one)


def stem(file_name: str) -> str:
    return _ENDING.sub("", file_name) or file_name


def has_lesson(name: str) -> bool:
    return bool(_LESSON.search(name))


def without_copy_mark(name: str) -> str:
    return _COPY_MARK.sub("", name)


def label(name: str) -> str:
    """Ann, of "Ann_04_collision (1)". Nothing, of "04_collision" or "My work 2"."""
    rest = _LESSON.sub("", without_copy_mark(name)).strip(" _-.")
    parts = re.sub(r"(?<!\d)\d\d?(?!\d)", " ", " ".join(words(rest))).split()
    return "" if parts and _OF_WORK.issuperset(parts) else rest


class Token(NamedTuple):
    """A word, a number, or one Chinese character."""

    text: str
    before: str  # the signs between it and the token before

    @property
    def is_unspaced(self) -> bool:
        return bool(_UNSPACED.match(self.text))


def tokens(name: str) -> list[Token]:
    """Of a file's name, less the lesson's and the mark of a copy. Words for work only part those round them."""
    text = re.sub("['’]", "", unicodedata.normalize("NFKC", _LESSON.sub("/", without_copy_mark(name))))
    text, found, gap = re.sub("作业|的", "/", text), [], ""
    for is_word, run in groupby(text, is_letter):
        if not is_word:
            gap += "".join(run)
            continue
        for part in re.split(rf"(\d+|{_UNSPACED.pattern})|(?<=[a-z])(?=[A-Z])", "".join(run)):
            if part:
                found.append(Token(part, gap))
                gap = ""
    return found


def may_go_on(parts: list[Token], start: int, end: int) -> set[str]:
    """The words beside parts[start:end] with which that name could be a longer one.

    王明 could be 王明华, and Ann Lee could be Mary Ann Lee or Ann Lee-Smith. But "Ann Lee - Smith" and "Ann_Lee_loops"
    are not written as one name, nor is a word beside a number, as in "3班王明" and "Ann Lee Lektion 4".
    """
    name, found = parts[start:end], set()
    joins = {token.before for token in name[1:]} or {" "}
    for at, step in ((start - 1, -1), (end, 1)):
        if not 0 <= at < len(parts):
            continue
        word, gap = parts[at], parts[max(at, at - step)].before
        further = parts[at + step] if 0 <= at + step < len(parts) else Token("", "")
        is_counted = further.text.isdigit() and len(further.text) < 3 and step == (-1 if word.is_unspaced else 1)
        if word.text.isdigit() or word.text.casefold() in _OF_WORK or word.is_unspaced != name[0].is_unspaced:
            continue
        if word.is_unspaced:  # few such names have more than three characters, and fewer more than four
            goes_further = further.is_unspaced and not parts[max(at, at + step)].before
            is_in_it = not gap and (len(name) < 3 or not goes_further)
        else:
            is_like_a_name = not word.text[0].islower() or (gap == " " and name[0].text.islower())
            is_in_it = gap in {*joins, "", "-"} and is_like_a_name
        if is_in_it and not is_counted:
            found.add(word.text.casefold())
    return found


def in_order(text: str) -> list[str]:
    """A sort key that puts Émile among the Es, and 9 before 10."""
    letters = "".join(char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))
    return [re.sub(r"\d+", lambda digits: digits[0].zfill(20), letters.casefold()), text]
