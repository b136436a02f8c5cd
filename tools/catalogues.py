"""The PO files in translations/: what they must hold, what is wrong with them, and their compiled forms."""

import collections
import gettext
import io
import json
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path

from babel.messages import extract, mofile, pofile
from babel.messages.catalog import Catalog, Message
from given_code import given_words
from program_words import program_words

ROOT = Path(__file__).resolve().parent.parent
TRANSLATIONS = ROOT / "translations"
_PACKAGE = "tetris_edu/"
_METHODS = {".py": "python", ".js": "javascript", ".html": "jinja2.ext:babel_extract"}
_KEYWORDS = extract.DEFAULT_KEYWORDS
_OPTIONS = {"trimmed": "true", "silent": "false", "jsx": False, "parse_template_string": True}
_NAMES = {
    "own": ("the name of this language, in itself", "English"),
    "locale": ("JupyterLab's code for this language", "en"),
    "tag": ("HTML's tag for this language", "en"),
}
_NO_DATE = datetime(2000, 1, 1, tzinfo=UTC)  # git has the dates, and a file that is made again must not differ
_FIELD = re.compile(r"(?<!\{)\{\w+(?:![rs])?(?::[^{}]*)?\}(?!\})|%\(\w+\)\w")


def translated_languages() -> list[str]:
    return sorted(path.parent.name for path in TRANSLATIONS.glob("*/messages.po"))


def messages() -> Catalog:
    """All that the package and the tools say."""
    template = Catalog()
    for meaning, name in _NAMES.values():
        template.add(name, context=meaning)
    for path in sorted([*ROOT.glob(f"{_PACKAGE}**/*"), *ROOT.glob("tools/*")]):
        if method := _METHODS.get(path.suffix):
            found = extract.extract_from_file(method, path, _KEYWORDS, ["Translators:"], _OPTIONS, True)
            for _line, text, comments, context in found:
                template.add(text, None, [(path.relative_to(ROOT).as_posix(), 0)], (), comments, context=context)
    for place, text in [*given_words(), *program_words()]:
        template.add(text, None, [(place, 0)], (), ["A comment or a docstring."])
    return template


def read(language: str, name: str) -> Catalog:
    """translations/LANGUAGE/NAME.po, which is empty if there is none yet."""
    path = TRANSLATIONS / language / f"{name}.po"
    if not path.exists():
        return Catalog(locale=language, fuzzy=False)
    return pofile.read_po(io.BytesIO(path.read_bytes()), abort_invalid=True)


def as_po(catalogue: Catalog) -> bytes:
    catalogue.header_comment, catalogue.project, catalogue.version = "", "tetris-edu", ""
    catalogue.creation_date = catalogue.revision_date = _NO_DATE
    catalogue.msgid_bugs_address = catalogue.last_translator = catalogue.language_team = ""
    for message in catalogue:
        message.flags -= {"python-format", "python-brace-format"}  # Babel takes `a % b` for a field
    pofile.write_po(file := io.BytesIO(), catalogue, width=0, include_lineno=False)
    return re.sub(rb'"Generated-By: .*\n', b"", file.getvalue())


def update(language: str, name: str, template: Catalog) -> Catalog:
    """Write it with the template's messages. A changed one keeps its old translation, marked fuzzy."""
    catalogue = read(language, name)
    catalogue.update(template, update_creation_date=False)
    catalogue.obsolete.clear()
    (TRANSLATIONS / language).mkdir(exist_ok=True)
    (TRANSLATIONS / language / f"{name}.po").write_bytes(as_po(catalogue))
    return catalogue


def forms_of(text: object) -> list[str]:
    return [each or "" for each in text] if isinstance(text, tuple | list) else [str(text or "")]


def _entries(catalogue: Catalog) -> dict[tuple[str | None, ...], Message]:
    return {(each.context, *forms_of(each.id)): each for each in catalogue if each.id}


def faults(catalogue: Catalog, template: Catalog) -> Iterator[str]:
    """Each entry that is missing, stale or fuzzy, or whose fields differ."""
    have, needed = _entries(catalogue), _entries(template)
    yield from (f"Stale: {have[key].id!r}" for key in have if key not in needed)
    for key, wanted in needed.items():
        if key not in have or not all(forms_of(have[key].string)):
            yield f"Missing: {wanted.id!r}"
        elif have[key].fuzzy:
            yield f"Fuzzy: {wanted.id!r}"
        elif not _has_the_fields(forms_of(have[key].string), forms_of(wanted.id)):
            yield f"Its fields differ: {wanted.id!r}"


def _has_the_fields(forms: list[str], english: list[str]) -> bool:
    """One form of a plural may say "one" or "both" in place of the number."""

    def fields(texts: Iterable[str]) -> set[str]:
        return {field for text in texts for field in _FIELD.findall(text)}

    return fields(forms) == fields(english)


def compiled(catalogue: Catalog) -> dict[str, bytes]:
    """The files of a language's folder in the package."""
    mofile.write_mo(mo := io.BytesIO(), pofile.read_po(io.BytesIO(as_po(catalogue))))
    files: dict[str, dict[str, list[str]]] = collections.defaultdict(dict)
    for message in catalogue:
        for path in (path for path, _line in message.locations if path.endswith(".js")):
            if all(forms := forms_of(message.string)) and not message.fuzzy:
                key = "\x04".join(filter(None, [message.context, forms_of(message.id)[0]]))  # as gettext has it
                files[path.removeprefix(_PACKAGE)][key] = forms
    form_of = gettext.c2py(catalogue.plural_expr)
    scripts = {"forms": "".join(str(form_of(count)) for count in range(200)), "files": files}
    text = json.dumps(scripts, ensure_ascii=False, indent=0, sort_keys=True)
    names = json.dumps({key: _translated(catalogue, *name) for key, name in _NAMES.items()}, ensure_ascii=False)
    return {"messages.mo": mo.getvalue(), "scripts.json": f"{text}\n".encode(), "names.json": f"{names}\n".encode()}


def _translated(catalogue: Catalog, context: str, text: str) -> str:
    message = catalogue.get(text, context)
    return str(message and message.string or text)
