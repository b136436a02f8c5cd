"""Brings translations/ up to date with the English, and makes from it all that is in another language.

python tools/translate.py [LANGUAGE]

Name a language, such as fr, to begin it. At the end it lists the entries that need a translator.
"""

import argparse
import sys

import catalogues
import glossary_pictures
import translated_lessons
import translated_pages
import write_paper
from babel.messages.catalog import Catalog

from tetris_edu._language import FOLDER, names
from tetris_edu._notebooks.copies import LESSON_FOLDER
from tetris_edu._pyodide.archives import write_folder


def templates() -> dict[str, Catalog]:
    """What each PO file of a language must hold."""
    return {
        "messages": catalogues.messages(),
        "lessons": translated_lessons.template(),
        "reference": translated_pages.template(),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description="Update the PO files, and all that is made from them.")
    parser.add_argument("language", nargs="?", help="every language, if none is named")
    chosen = parser.parse_args().language
    languages, needed, faults = [chosen] if chosen else catalogues.translated_languages(), templates(), list[str]()
    for language in languages:
        for name, template in needed.items():
            catalogue = catalogues.update(language, name, template)
            faults += [f"{language}/{name}.po: {fault}" for fault in catalogues.faults(catalogue, template)]
        write_folder(FOLDER / language, catalogues.compiled(catalogues.read(language, "messages")))
    names.cache_clear()
    for language in languages:
        write_folder(LESSON_FOLDER / language, translated_lessons.notebooks(language))
        for path, data in translated_pages.pages(language).items():
            write_folder(path.parent, {path.name: data})
    write_paper.main()
    glossary_pictures.main()
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
