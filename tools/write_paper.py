"""Writes paper/sheets.html and paper/keys.html, and each language's, from the questions in paper_sheets.py.

python tools/write_paper.py
"""

from pathlib import Path

import jinja2
from paper_sheets import QUIZ, sheets

from tetris_edu._language import languages, speaking
from tetris_edu._language.pages import templates
from tetris_edu._notebooks.copies import PAPER_FOLDER, in_this_language
from tetris_edu._text.markup import inline_html


def documents() -> dict[str, bytes]:
    """In the language of the moment."""
    found = templates(jinja2.FileSystemLoader(Path(__file__).parent), trim_blocks=True)
    template = found.get_template("paper.html", globals={"inline": inline_html, "sheets": sheets(), "quiz": QUIZ})
    return {"sheets.html": template.render(key=False).encode(), "keys.html": template.render(key=True).encode()}


def main() -> None:
    for code in languages():
        with speaking(code):
            folder = in_this_language(PAPER_FOLDER)
            folder.mkdir(exist_ok=True)
            for name, data in documents().items():
                (folder / name).write_bytes(data)


if __name__ == "__main__":
    main()
