"""Makes closing tasks as students hand them in, from the teacher's model answer."""

import json
import re
from pathlib import Path

from hand_ins import notebook, results_of, write

from tetris_edu._exercises import EXERCISES
from tetris_edu._notebooks.copies import blank_notebook

ANSWER = (Path(__file__).parents[2] / "docs/closing-task-answer.md").read_text(encoding="utf-8")
RAISE_FLOOR, *TESTS, AFTER_LANDING, OWN_CHANGE = re.findall(r"(?s)```python\n(.*?)\n```", ANSWER)
MODEL = {"rf-raise_floor": RAISE_FLOOR, "rf-after_landing": AFTER_LANDING, "rf-own": OWN_CHANGE}
MODEL |= {f"rf-test-{number}": test for number, test in enumerate(TESTS, 1)}
MODEL |= {
    "rf-test-1-why": "I expect: the T in row 0.\n\nThis test would catch: a short loop.",
    "rf-own-text": "My rule: only high up.\n\nWho played both games:\n\nWhat they said:",
    "rf-order": "My answer:\nI look at row 0 before the rise.",
}


def starter(typed, name="rising_floor"):
    """The notebook, with these texts in the cells of those ids."""
    book = blank_notebook(name)
    assert typed.keys() <= {cell["id"] for cell in book["cells"]}
    cells = [cell | {"source": typed.get(cell["id"], cell["source"])} for cell in book["cells"]]
    return json.dumps(book | {"cells": cells}).encode()


DATA, FILE = Path(__file__).parents[1] / "data", "rising_floor.ipynb"
LESSON = {"07_whole_game.ipynb": notebook(EXERCISES["after_landing"].solution)}
WORK = LESSON | {FILE: starter(MODEL)}
REWORDED = LESSON | {FILE: starter(MODEL | {"rf-order": "Because."})}
HTML = "<img src=x onerror=alert(1)></script>"


def marked(folder, files, roster=None, decisions=None):
    write(
        folder, {f"in/{path}": data for path, data in files.items()} | ({"list.csv": roster.encode()} if roster else {})
    )
    return results_of(folder / "in", roster and folder / "list.csv", lessons=None, decisions=decisions)


ROOT, FILE = Path(__file__).parents[2], "rising_floor.ipynb"
PLAIN = EXERCISES["after_landing"].solution
