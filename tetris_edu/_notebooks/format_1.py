"""All that is read only in work of format 1. Its zip is one of format 2 with fewer fields, which manifest.py reads."""

import re

from tetris_edu._language import N_
from tetris_edu._notebooks.files import Cell

OLDER_COPY = "older copy"  # its restore kept the side that it replaced as "NAME (older copy).ipynb"
CELL_ID = re.compile(r"l\d-\d\d|hint-\w+")  # of its lessons' cells. Later lessons gave the numbers to other cells.
HINT_ID = "hint-"  # begins an id in each of its lessons, and in no later one

# It had one place to write: a line to replace, in the middle of a Markdown cell.
REPORT_LESSON = 6
REPORT_QUESTION = N_(
    "When you have found both, write one sentence for each, as a report to the article's author: what you did, what "
    "you expected, and what happened."
)
_REPORT_ID, _REPORT_END = "l6-34", "## 5. Your board"
_REPORT_PROMPT = "*Double-click here, and write your two reports in place of this line. Shift+Enter shows them.*"


def report_in(cell: Cell) -> str:
    """What was typed, if this is that cell."""
    if not cell.id.startswith(_REPORT_ID) or not (_REPORT_PROMPT in cell.source or _REPORT_END in cell.source):
        return ""
    return cell.source.rpartition(REPORT_QUESTION)[2].partition(_REPORT_END)[0].replace(_REPORT_PROMPT, "")
