"""The front page, and the pages that hold JupyterLite. What they say of a lesson is read from its notebook."""

import base64
import re
from pathlib import Path
from typing import Any, NamedTuple

import jinja2

from tetris_edu._base.course import LESSONS
from tetris_edu._exercises import EXERCISES
from tetris_edu._site.archives import Files
from tetris_edu._work.copies import blank_lesson
from tetris_edu._work.files import source_of

_PLAY = 7  # lesson 0 opens with the game itself, so it borrows this lesson's picture of it


class Card(NamedTuple):
    number: int
    file: str
    title: str
    summary: str
    picture: bytes
    exercises: list[str]  # those that everybody does


def _card(number: int) -> Card:
    heading, summary, *_ = source_of(blank_lesson(number)["cells"][0]).split("\n\n")
    [picture] = blank_lesson(number or _PLAY)["cells"][0]["attachments"].values()
    exercises = [exercise for exercise in EXERCISES.values() if exercise.lesson == number]
    return Card(
        number,
        f"{LESSONS[number]}.ipynb",
        heading.partition(": ")[2],
        re.sub(r"[*`]", "", summary),
        base64.b64decode("".join(picture["image/png"])),
        [exercise.name for exercise in [each for each in exercises if each.core] or exercises],
    )


def pages(lessons: list[int], configs: dict[str, dict[str, Any]], own: str) -> Files:
    """`own` is the folder with the course's scripts and its Python."""
    loader = jinja2.FileSystemLoader(Path(__file__).parent / "templates")
    templates = jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined)
    cards = [_card(number) for number in lessons]
    texts = {"index.html": templates.get_template("front.html").render(root=".", own=own, cards=cards)}
    for app, config in configs.items():
        texts[f"{app}/index.html"] = templates.get_template("app.html").render(
            root="..", own=own, app=app, config=config
        )
    pictures = {f"{own}/lesson-{card.number}.png": card.picture for card in cards}
    return {path: text.encode() for path, text in texts.items()} | pictures
