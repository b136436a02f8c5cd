"""Written answers to exit questions, and bug reports, in the report."""

import json
import re

import pytest
from hand_ins import BLANK, download, graded_in_memory, notebook, part, write

from tetris_edu._classroom.writings import answer_in

BUG = "I did:\nI expected:\nWhat happened:"
RELEASED = (
    "When you have found both, write one sentence for each, as a report to the article's author: what you did, what "
    "you expected, and what happened.\n\n{}\n\n## 5. Your board"
)
PLACE = "*Double-click here, and write your two reports in place of this line. Shift+Enter shows them.*"


@pytest.mark.parametrize(
    ("blank", "typed", "answer"),
    [
        ("My answer:", "My answer: \n\n", ""),
        ("My answer:", "My answer: Row 19.", "Row 19."),
        ("My answer:", "My answer:\n\nRow 19,\n  I think:", "Row 19,\n  I think:"),
        ("My answer:", "第十九行", "第十九行"),
        (BUG, BUG, ""),
        (BUG, "I did:\nx = -1\nI expected:\nWhat happened: nothing", "I did:\nx = -1\nWhat happened: nothing"),
    ],
)
def test_a_prompt_is_no_answer(blank, typed, answer):
    assert answer_in(typed, [blank]) == answer


def with_text(*cells, code=BLANK):
    book = json.loads(notebook(code))
    return json.dumps(book | {"cells": book["cells"] + list(cells)}).encode()


def exit_box(text):
    return {"cell_type": "raw", "metadata": {"tetris_edu": {"writing": "exit"}}, "source": text}


def rows_in(report):
    return re.findall(r'>([^<>]+)</a></td><td class="typed" dir="auto">(.*?)</td>', report, re.S)


def test_a_released_bug_report_is_read_from_its_text_box(tmp_path):
    typed = {"Ann": "It <b>went on</b>.", "Bo": PLACE, "Cy": f"{PLACE}\nNo preview."}
    boxes = {
        who: {"cell_type": "markdown", "id": "l6-34", "source": RELEASED.format(text)} for who, text in typed.items()
    }
    zips = {
        f"{who}.zip": download(who, {"6.ipynb": with_text(box, code="def spawn(s): 1")}) for who, box in boxes.items()
    }
    files = graded_in_memory(write(tmp_path, zips), lessons=[6])
    assert rows_in(files["report.html"]) == [("Ann", "It &lt;b&gt;went on&lt;/b&gt;."), ("Cy", "No preview.")]
    assert "No answer: Bo." in part(files["report.html"], "Written answers")
    assert "No preview." in files["feedback/Cy.html"] and "Written answers" not in files["feedback/Bo.html"]
    assert "Written answers" not in graded_in_memory(tmp_path, lessons=[5])["report.html"]
