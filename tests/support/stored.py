"""The model-written answers in tests/data. Each is "### exercise | note", and then its source."""

import re
from pathlib import Path
from typing import NamedTuple


class Stored(NamedTuple):
    name: str
    note: str  # a right answer's style, or the id of a wrong answer's slip
    source: str

    def __str__(self):
        return f"{self.name}-{self.note[:30]}"


def _answers_in(file):
    text = (Path(__file__).parents[1] / "data" / file).read_text(encoding="utf-8")
    return [Stored(*parts) for parts in re.findall(r"^### (\w+) \| (.*)\n((?:(?!### ).*\n)*)", text, re.MULTILINE)]


RIGHT_ANSWERS, WRONG_ANSWERS = _answers_in("right_answers.txt"), _answers_in("wrong_answers.txt")


class Marked(NamedTuple):
    name: str
    lines: set[int]  # any of which is faulty
    fault: str  # in its writer's words
    source: str


def marked_answers(file):
    """These are "### exercise | faulty lines | fault", and then the source."""
    found = [(name, *note.split(" | ", 1), source) for name, note, source in _answers_in(file)]
    return [Marked(name, {*map(int, lines.split(","))}, fault, source) for name, lines, fault, source in found]
