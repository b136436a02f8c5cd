"""A check's card comes as HTML from the process that ran a student's code, which could have written anything."""

import re

from markupsafe import Markup, escape

_TAG = re.compile(r'<(/?)(div|p|pre|b|code|span|details|summary|img)(?: (?:style|class|src|width|alt)="[^"<>]*")*>|<')


def contained(card: str) -> Markup:
    """The card, if it has only a card's tags and closes just those that it opens. Otherwise it is shown as text."""
    opened: list[str] = []
    for closes, name in _TAG.findall(card):
        if not name or (closes and (not opened or opened.pop() != name)):
            return escape(card)
        if not closes and name != "img":
            opened.append(name)
    return escape(card) if opened else Markup(card)
