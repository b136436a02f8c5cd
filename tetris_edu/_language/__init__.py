"""The language in which the course speaks, through gettext. docs/changing.md says how to write a message.

A folder beside this file is a language. tools/translate.py compiles it from translations/.
"""

import functools
import gettext
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

ENGLISH = "en"
FOLDER = Path(__file__).parent
VARIABLE = "TETRIS_EDU_LANGUAGE"  # for a notebook that names no language, such as a teacher's

_chosen = os.environ.get(VARIABLE) or ENGLISH
_for_now: ContextVar[str] = ContextVar("language", default="")


def languages() -> list[str]:
    return [ENGLISH, *sorted(path.parent.name for path in FOLDER.glob("*/messages.mo"))]


def language() -> str:
    return _for_now.get() or _chosen


def use(code: str) -> None:
    """From now on."""
    global _chosen
    _chosen = _known(code)


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Inside this, for this task alone: a server answers each person in their own language."""
    token = _for_now.set(_known(code))
    try:
        yield
    finally:
        _for_now.reset(token)


def _known(code: str) -> str:
    if code not in (known := languages()):
        text = _("The course has no language {language!r}. It has these: {known}.")
        raise ValueError(text.format(language=code, known=", ".join(known)))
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


def own_name() -> str:
    return pgettext("the name of this language, in itself", "English")


def locale() -> str:
    return pgettext("JupyterLab's code for this language", "en")


def tag() -> str:
    return pgettext("HTML's tag for this language", "en")
