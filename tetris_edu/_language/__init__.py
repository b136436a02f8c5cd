"""The language in which the course speaks, through gettext. docs/changing.md says how to write a message.

A folder beside this file is a language. tools/translate.py compiles it from translations/.
"""

import functools
import gettext
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple

ENGLISH = "en"
FOLDER = Path(__file__).parent
VARIABLE = "TETRIS_EDU_LANGUAGE"  # for a notebook that names no language, such as a teacher's

_chosen = ENGLISH
_for_now: ContextVar[str] = ContextVar("language", default="")


class Names(NamedTuple):
    own: str  # in the language itself
    locale: str  # JupyterLab's
    tag: str  # HTML's


@functools.cache
def names() -> dict[str, Names]:
    """Of each language, by its code."""
    found = {path.parent.name: Names(**json.loads(path.read_bytes())) for path in sorted(FOLDER.glob("*/names.json"))}
    return {ENGLISH: Names("English", "en", "en")} | found


def languages() -> list[str]:
    """Those that can be spoken here. On the site, a Python has only the catalogue of its page."""
    return [code for code in names() if code == ENGLISH or (FOLDER / code / "messages.mo").exists()]


def language() -> str:
    return _for_now.get() or _chosen


def use(code: str) -> None:
    """From now on, if it can be spoken here."""
    global _chosen
    if _known(code) in languages():
        _chosen = code


def use_in_this_task(code: str) -> None:
    """A server answers each person in their own language."""
    _for_now.set(code if code in names() else "")


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Inside this, and for this task alone."""
    token = _for_now.set(_known(code))
    try:
        yield
    finally:
        _for_now.reset(token)


def _known(code: str) -> str:
    if code not in names():
        text = _("The course has no language {language!r}. It has these: {known}.")
        raise ValueError(text.format(language=code, known=", ".join(names())))
    return code


@functools.cache
def _catalogue(code: str) -> gettext.NullTranslations:
    if code == ENGLISH or code not in languages():
        return gettext.NullTranslations()
    with (FOLDER / code / "messages.mo").open("rb") as file:
        return gettext.GNUTranslations(file)


def _(message: str) -> str:
    return message and _catalogue(language()).gettext(message)  # the entry for "" is the catalogue's header


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue(language()).ngettext(one, many, int(count))


def pgettext(context: str, message: str) -> str:
    """For a short message whose English has two meanings."""
    return _catalogue(language()).pgettext(context, message)


def N_(message: str) -> str:
    """Marks a message that is stored at import, when the language is not known. Whoever shows it calls `_`."""
    return message


def in_every_language(message: str) -> list[str]:
    """To know a text that was handed out, in work that may be in any language."""
    return [_catalogue(code).gettext(message) for code in languages()]


def sentences(*whole: str) -> str:
    """Whole sentences, each translated already, as one paragraph. Some languages put no space between them."""
    join = pgettext("two sentences", "{first} {second}")
    return functools.reduce(lambda a, b: join.format(first=a, second=b), [each for each in whole if each] or [""])


def listed(items: list[str]) -> str:
    """The items as a list in words: a, b and c."""
    if len(items) < 2:
        return "".join(items)
    more = pgettext("in a list", "{items}, {item}")
    start = functools.reduce(lambda a, b: more.format(items=a, item=b), items[:-1])
    return pgettext("end of a list", "{items} and {item}").format(items=start, item=items[-1])


def jupyters_settings() -> dict[str, dict[str, str]]:
    """The defaults that put its own menus in this language."""
    return {"@jupyterlab/translation-extension:plugin": {"locale": names()[language()].locale}}


def tag() -> str:
    return names()[language()].tag


use(os.environ.get(VARIABLE) or ENGLISH)
