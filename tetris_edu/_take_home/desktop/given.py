"""The course's own parts of tetris.py, in the language of the moment. The program has no gettext.

Each is a .txt file of Python beside this one. tools/program_words.py finds their comments and docstrings.
"""

import json
from pathlib import Path
from string import Template

from tetris_edu._language.given_code import in_language


def given(name: str, /, **texts: str) -> str:
    """Each text goes where the file has "$its_name"."""
    source = in_language((Path(__file__).parent / f"{name}.txt").read_text(encoding="utf-8").strip())
    return Template(source).substitute({key: in_quotes(text) for key, text in texts.items()})


def in_quotes(text: str) -> str:
    """As it is written between double quotes."""
    return json.dumps(text, ensure_ascii=False)[1:-1]


def comment(text: str) -> str:
    return "\n".join(f"# {line}" for line in text.split("\n"))
