"""Writes paper/sheets.html and paper/keys.html, from the questions in paper_sheets.py.

python tools/write_paper.py
"""

from pathlib import Path

import jinja2
from paper_sheets import QUIZ, SHEETS

from tetris_edu._notebooks.copies import PAPER_FOLDER
from tetris_edu._text.markup import inline_html


def documents() -> dict[str, bytes]:
    loader = jinja2.FileSystemLoader(Path(__file__).parent)
    templates = jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    template = templates.get_template("paper.html", globals={"inline": inline_html, "sheets": SHEETS, "quiz": QUIZ})
    return {"sheets.html": template.render(key=False).encode(), "keys.html": template.render(key=True).encode()}


def main() -> None:
    for name, data in documents().items():
        (PAPER_FOLDER / name).write_bytes(data)


if __name__ == "__main__":
    main()
