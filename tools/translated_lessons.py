"""Makes the lessons in another language, from the English notebooks and translations/LANGUAGE/lessons.po.

A text box is one message. In code, only words change: comments, docstrings, what `print` is given, and a game's title.
Every other string is data that a student types or guesses, such as "left" or "plum", so all languages share it.
"""

import ast
import json
import re
from collections.abc import Callable, Iterator

import catalogues
from babel.messages.catalog import Catalog
from diagrams import attach, diagrams, without_widths
from given_code import given_words

from tetris_edu._language import _, speaking
from tetris_edu._language.given_code import in_language
from tetris_edu._notebooks.boxes import NotebookCell, as_file, marked_as_given, notes_of, with_notes
from tetris_edu._notebooks.copies import LESSON_FOLDER
from tetris_edu._notebooks.files import PROMPTS, Notebook, parse, source_of
from tetris_edu._notebooks.handout import handed_out

Translate = Callable[[str, str | None], str]  # takes a message and its context
_LANGUAGE = re.compile(r'(?m)^(my_work\(.*language=)"en"')


def template() -> Catalog:
    """All that lessons.po must hold, in the order of the course."""
    found, of_package = Catalog(), _words_of_package()
    for name, notebook in _english().items():
        for cell in notebook["cells"]:

            def note(text: str, context: str | None, place: str = f"{name}#{cell['id']}") -> str:
                found.add(text, None, [(place, 0)], context=context)
                return text

            _source(cell, note, of_package)
    return found


def notebooks(language: str) -> dict[str, bytes]:
    """The files of lessons/LANGUAGE/, by name. The package's catalogue must be compiled first."""
    with speaking(language):
        drawn = diagrams()
    files = {}
    for name, notebook in in_words(language).items():
        attach(notebook, drawn)
        for cell in notebook["cells"]:
            cell["source"] = source_of(cell).splitlines(keepends=True)
        files[name] = as_file(marked_as_given(notebook, notes_of(notebook)["exercises"]))
    return files


def in_words(language: str) -> dict[str, Notebook]:
    """The notebooks with their text translated, but not yet their diagrams. A missing or fuzzy entry stays English."""
    catalogue, of_package = catalogues.read(language, "lessons"), _words_of_package()

    def translate(text: str, context: str | None) -> str:
        message = catalogue.get(text, context)
        return str(message.string) if message and message.string and not message.fuzzy else text

    found = _english()
    with speaking(language):
        for cell in (cell for notebook in found.values() for cell in notebook["cells"]):
            cell["source"] = _LANGUAGE.sub(rf'\1"{language}"', _source(cell, translate, of_package))
    return {name: with_notes(notebook, language=language) for name, notebook in found.items()}


def _english() -> dict[str, Notebook]:
    return {f"{name}.ipynb": parse((LESSON_FOLDER / f"{name}.ipynb").read_bytes()) for name in handed_out()}


def _words_of_package() -> set[str]:
    """A blank exercise must read as the package gives it back, so these are translated there alone."""
    return {text for _place, text in given_words()}


def _source(cell: NotebookCell, translate: Translate, of_package: set[str]) -> str:
    source = source_of(cell)
    if cell["cell_type"] == "code":
        source = in_language(source, lambda text: _(text) if text in of_package else translate(text, None))
        return _with_strings(source, translate)
    if cell["cell_type"] == "raw":  # an answer box
        return re.sub(r"\S(.*\S)?", lambda line: _(line[0]) if line[0] in PROMPTS else translate(line[0], None), source)
    return translate(without_widths(source), None)


def _with_strings(source: str, translate: Translate) -> str:
    """A string may be only part of a sentence, so its context is its statement."""
    lines = source.encode().split(b"\n")  # ast counts columns in bytes
    strings = sorted(_strings_of_words(source), key=lambda each: (each[0].lineno, each[0].col_offset))
    changes = [(string, translate(str(string.value), context)) for string, context in strings]
    for string, text in reversed(changes):
        line, written = lines[string.lineno - 1], json.dumps(text, ensure_ascii=False).encode()
        lines[string.lineno - 1] = line[: string.col_offset] + written + line[string.end_col_offset :]
    return b"\n".join(lines).decode()


def _strings_of_words(source: str) -> Iterator[tuple[ast.Constant, str]]:
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(ast.Name("print"), arguments):
                values = arguments
            case ast.Assign([ast.Name("title" | "MY_TITLE")], value):
                values = [value]
            case _:
                values = []
        for value in values:
            if isinstance(value, ast.Constant) and isinstance(value.value, str):
                yield value, ast.unparse(node)
