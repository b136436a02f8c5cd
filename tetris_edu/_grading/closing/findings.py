"""What the run of a closing task found, and its way out of the student's process."""

import json
import re
from typing import NamedTuple

from tetris_edu._base.board_text import LETTERS
from tetris_edu._base.markup import shorten
from tetris_edu._grading.closing.trials import CASES, Outcome, Picture
from tetris_edu.region import HEIGHT, WIDTH

MOST_OUTPUTS = 60  # of one notebook
_MOST_TEXT = 1500  # characters in one
_PICTURE = re.compile(rf"(?:[{LETTERS}{LETTERS.lower()}]{{{WIDTH * HEIGHT}}})?")


class Output(NamedTuple):
    """One thing that a code cell showed."""

    cell: int  # counting the code cells from 0
    board: Picture = ""
    text: str = ""


class Tried(NamedTuple):
    """The version of a function that did best in its trials."""

    cell: int  # which defines it
    outcomes: list[Outcome]


class Findings(NamedTuple):
    outputs: list[Output]
    tried: dict[str, Tried]  # for each function that is written


def read(text: str) -> Findings:
    """Findings that came as JSON. The student's code could have written anything: the rest is left out."""
    try:
        outputs, tried = json.loads(text)
        tried = {name: _tried(*tried[name]) for name in CASES if name in tried}
        if all(len(tried[name].outcomes) == len(CASES[name]) for name in tried):
            return Findings([_output(*fields) for fields in outputs[:MOST_OUTPUTS]], tried)
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError):
        pass
    return Findings([], {})


def _output(cell: int, board: str, text: str) -> Output:
    return Output(int(cell), _picture(board), shorten(str(text), _MOST_TEXT))


def _tried(cell: int, outcomes: list[tuple[str, bool, bool, str]]) -> Tried:
    return Tried(int(cell), [_outcome(*fields) for fields in outcomes])


def _outcome(board: str, over: bool, changed_its_board: bool, error: str) -> Outcome:
    return Outcome(_picture(board), bool(over), bool(changed_its_board), shorten(str(error), _MOST_TEXT))


def _picture(text: str) -> Picture:
    if not _PICTURE.fullmatch(text):
        raise ValueError(text)
    return text
