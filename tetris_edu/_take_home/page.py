"""The start of a take-home file: all that shows before Python has started, and the student's game as data."""

import hashlib
import json
from collections.abc import Iterable
from html import escape
from string import Template

from tetris_edu._language import _, ngettext, pgettext, sentences, tag
from tetris_edu._language.pages import for_scripts
from tetris_edu._take_home.catalogue import catalogue_text
from tetris_edu._take_home.excerpt import NOTEBOOK, Excerpt
from tetris_edu._take_home.packing import Packed, is_as_given
from tetris_edu._widgets.boards.game import IN_THE_GAME
from tetris_edu._widgets.sources import sources

STAGE_SCRIPTS = ("channel.js", "stage.js")


def page(packed: Packed, poster: str) -> str:
    recipe = json.dumps(packed.recipe)
    return Template(sources("../_take_home/page.html")).substitute(
        {name: escape(text) for name, text in _texts().items()},
        lang=tag(),
        words=for_scripts(["_take_home/player.js", *(f"_widgets/{name}" for name in STAGE_SCRIPTS)]),
        catalogue=catalogue_text(),
        title=escape(packed.choices.title),
        style=sources("colors.css", "../_take_home/page.css"),
        poster=poster,
        code=_code(packed),
        recipe=recipe.replace("<", "\\u003c"),
        id=hashlib.sha256(recipe.encode()).hexdigest()[:16],
    )


def _texts() -> dict[str, str]:
    """The site's Python has no Jinja, so page.html gets its words from here."""
    return {
        "play": pgettext("the page with the game on it", "Play"),
        "my_code": _("My code"),
        "licences": _("Licences"),
        "the_game": _("The game"),
        "no_script": _("To play, open this file with a web browser, such as Chrome or Firefox."),
        "starting": _("Starting Python. This takes a few seconds."),
        "cut": _("The end of this file is missing. Copy the file again, or make it again."),
        "why_licences": _("This file holds these free programs, so that the game runs without the internet."),
    }


def _code(packed: Packed) -> str:
    names = [name for name in IN_THE_GAME if name not in packed.choices.rules.unused]
    courses = ", ".join(f"<code>{name}</code>" for name in names if name not in packed.answers)
    titles = {"paint": _("Painting: {name}"), "points": _("Scoring: {name}"), "seconds": _("Speed: {name}")}
    chosen = [(titles[choice].format(name=found.name), found) for choice, found in packed.functions.items()]
    in_all = ngettext(
        "This game runs on {count} function from the lessons.",
        "This game runs on {count} functions from the lessons.",
        len(names),
    ).format(count=len(names))
    return "".join(
        [
            _tagged("p", sentences(in_all, _("I wrote {count} of them.").format(count=len(packed.answers)))),
            _part(_("My own changes to the game"), ((title, each) for title, each in chosen if not is_as_given(each))),
            _part(_("I wrote these, and this game runs them"), packed.answers.items()),
            _part(_("I wrote these too, but this game does not use them"), packed.unused.items()),
            _part(_("The course gave me these, and I did not change them"), (c for c in chosen if is_as_given(c[1]))),
            _tagged("h2", _("The course wrote the rest")),
            _tagged("p", _("These functions are the course's: {names}.").format(names=courses)) if courses else "",
            _tagged("p", _("The clock, the keys, the panel beside the game and this page come from the course.")),
        ]
    )


def _tagged(element: str, html: str) -> str:
    return f"<{element}>{html}</{element}>"


def _part(heading: str, functions: Iterable[tuple[str, Excerpt]]) -> str:
    shown = "".join(f"<h3>{escape(title)}</h3><pre>{escape(_text(found))}</pre>" for title, found in functions)
    return f"<h2>{heading}</h2>{shown}" if shown else ""


def _text(found: Excerpt) -> str:
    whose = _("In my module {module}:")
    helpers = [f"# {whose.format(module=module)}\n{found.source_of(module)}" for module in found.modules]
    return "\n\n".join([found.source_of(NOTEBOOK), *helpers]).encode(errors="replace").decode()
