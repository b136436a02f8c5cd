"""The start of a take-home file: all that shows before Python has started, and the student's game as data."""

import hashlib
import json
from collections.abc import Iterable
from html import escape
from string import Template

from tetris_edu._take_home.excerpt import NOTEBOOK, Excerpt
from tetris_edu._take_home.packing import Packed, is_as_given
from tetris_edu._widgets.boards.game import IN_THE_GAME
from tetris_edu._widgets.sources import sources

_CHOICES = {"paint": "Painting", "points": "Scoring", "seconds": "Speed"}


def page(packed: Packed, poster: str) -> str:
    recipe = json.dumps(packed.recipe)
    return Template(sources("../_take_home/page.html")).substitute(
        title=escape(packed.choices.title),
        style=sources("colors.css", "../_take_home/page.css"),
        poster=poster,
        code=_code(packed),
        recipe=recipe.replace("<", "\\u003c"),
        id=hashlib.sha256(recipe.encode()).hexdigest()[:16],
    )


def _code(packed: Packed) -> str:
    names = [name for name in IN_THE_GAME if name not in packed.choices.rules.unused]
    courses = ", ".join(f"<code>{name}</code>" for name in names if name not in packed.answers)
    chosen = [(f"{_CHOICES[choice]}: {found.name}", found) for choice, found in packed.functions.items()]
    return "".join(
        [
            f"<p>This game runs on {len(names)} functions from the lessons. I wrote {len(packed.answers)} of them.</p>",
            _part("My own changes to the game", ((title, each) for title, each in chosen if not is_as_given(each))),
            _part("I wrote these, and this game runs them", packed.answers.items()),
            _part("I wrote these too, but this game does not use them", packed.unused.items()),
            _part("The course gave me these, and I did not change them", (c for c in chosen if is_as_given(c[1]))),
            "<h2>The course wrote the rest</h2>",
            f"<p>These functions are the course's: {courses}.</p>" if courses else "",
            "<p>The clock, the keys, the panel beside the game and this page come from the course.</p>",
        ]
    )


def _part(heading: str, functions: Iterable[tuple[str, Excerpt]]) -> str:
    shown = "".join(f"<h3>{escape(title)}</h3><pre>{escape(_text(found))}</pre>" for title, found in functions)
    return f"<h2>{heading}</h2>{shown}" if shown else ""


def _text(found: Excerpt) -> str:
    helpers = [f"# In my module {module}:\n{found.source_of(module)}" for module in found.modules]
    return "\n\n".join([found.source_of(NOTEBOOK), *helpers]).encode(errors="replace").decode()
