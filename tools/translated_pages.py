"""The students' Markdown pages in other languages, from the English ones and translations/LANGUAGE/reference.po.

A message is a heading, a paragraph, a list, the words of a table's row, or a comment in code. A cell that holds only
code or a number is in no message, so it is the same in every language.
"""

import re
from collections.abc import Callable
from pathlib import Path

from babel.messages.catalog import Catalog
from catalogues import ROOT, read

from tetris_edu._language.given_code import in_language

GLOSSARY, SYNTAX_SHEET = ROOT / "lessons/glossary.md", ROOT / "lessons/syntax-sheet.md"
SOURCES = (GLOSSARY, SYNTAX_SHEET, ROOT / "docs/closing-task-sheet.md")

_BLOCK = re.compile(r"^```.*?^```$|(?:[^\n]|\n(?=[^\n]))+", re.DOTALL | re.MULTILINE)
_PICTURE = re.compile(r'(<img [^>]*alt=")([^"]*)(">)')
_NOT_WORDS = re.compile(r"`[^`]*`|<br>")
_NOTHING = "-"
_ROW, _ORDER, _ADDED = "a table's row", "sorted as", "added to the syntax sheet"
_NOTES = {
    _ROW: "Keep each | between two cells.",
    _ORDER: "Never shown. The glossary is in the order of these: spell your word as a dictionary would sort it.",
    _ADDED: f"A section that only your language needs, such as one about its keyboard, or {_NOTHING} for none.",
}

Translate = Callable[[str, str | None], str]  # takes a message and its context
Row = list[str]


def template() -> Catalog:
    found = Catalog()
    for source in SOURCES:
        for message, context in _messages(source):
            place, notes = source.relative_to(ROOT).as_posix(), [_NOTES[context]] if context else []
            found.add(message, None, [(place, 0)], (), notes, context=context)
    return found


def pages(language: str) -> dict[Path, bytes]:
    """What is not translated yet stays English."""
    catalogue = read(language, "reference")

    def translate(message: str, context: str | None) -> str:
        entry = catalogue.get(message, context)
        return str(entry.string) if entry and entry.string and not entry.fuzzy else message

    return {source.parent / language / source.name: _page(source, translate).encode() for source in SOURCES}


def _messages(source: Path) -> list[tuple[str, str | None]]:
    asked = []

    def note(message: str, context: str | None) -> str:
        asked.append((message, context))
        return message

    _page(source, note)
    return asked


def _page(source: Path, translate: Translate) -> str:
    blocks = [_block(each, source, translate) for each in _BLOCK.findall(source.read_text(encoding="utf-8"))]
    if source == SYNTAX_SHEET and (added := translate(_NOTHING, _ADDED)) != _NOTHING:
        blocks.append(added)
    return "\n\n".join(blocks) + "\n"


def _block(block: str, source: Path, translate: Translate) -> str:
    lines = block.strip("\n").split("\n")
    if lines[0].startswith("```"):
        code = "\n".join(lines[1:-1])
        is_python = lines[0] == "```python"
        code = in_language(code, lambda words: translate(words, None)) if is_python else translate(code, None)
        return "\n".join([lines[0], code, lines[-1]])
    if lines[0].startswith("|"):
        titles, _rule, *rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in lines)
        table = _glossary(titles, rows, translate) if source == GLOSSARY else _table(titles, rows, translate)
        first, *others = (f"| {' | '.join(row)} |" for row in table)
        return "\n".join([first, lines[1], *others])
    text = ("\n" if lines[0].startswith("- ") else " ").join(lines)
    return _with_words(text, translate(_words_of(text), None))


def _table(titles: Row, rows: list[Row], translate: Translate) -> list[Row]:
    return [_row(row, translate) for row in [titles, *rows]]


def _glossary(titles: Row, rows: list[Row], translate: Translate) -> list[Row]:
    """The translated word leads, and decides the order. The second column holds the English word."""
    entries = []
    for bold, _gloss, *rest in rows:
        english = bold.strip("*")
        word, *rest = _row([english, *rest], translate)
        order = translate(english, _ORDER).casefold()
        entries.append((order, [f"**{word}**", f'<span lang="en">{english}</span>', *rest]))
    return [_row([titles[0], "English", *titles[2:]], translate), *(row for _order, row in sorted(entries))]


def _row(row: Row, translate: Translate) -> Row:
    places = [place for place, cell in enumerate(row) if re.search("[A-Za-z]", _NOT_WORDS.sub("", cell))]
    if not places:
        return row
    message = " | ".join(_words_of(row[place]) for place in places)
    cells = translate(message, _ROW).split("|")
    if len(cells) != len(places):
        raise ValueError(f"The translation of this row must have {len(places)} cells: {message}")
    words = dict(zip(places, cells, strict=True))
    return [_with_words(cell, words[place].strip()) if place in words else cell for place, cell in enumerate(row)]


def _words_of(text: str) -> str:
    """Of a picture, they are its description."""
    return picture[2] if (picture := _PICTURE.fullmatch(text)) else text


def _with_words(text: str, words: str) -> str:
    picture = _PICTURE.fullmatch(text)
    return picture[1] + words.replace('"', "&quot;") + picture[3] if picture else words
