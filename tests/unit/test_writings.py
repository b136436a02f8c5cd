"""Written answers to exit questions, and bug reports, in the report."""

import json
import os
import re

import pytest
from hand_ins import download, graded_in_memory, notebook, part, solutions, write

from tetris_edu._backup import restoring, zips
from tetris_edu._backup.folder import Folder
from tetris_edu._backup.work_file import WorkFile
from tetris_edu._grading import writings
from tetris_edu._notebooks import copies
from tetris_edu._notebooks.boxes import as_file, with_notes
from tetris_edu._notebooks.copies import blank_lesson, blank_notebook, with_answers
from tetris_edu._notebooks.files import PROMPTS, answer_in, cells_of, note_in, source_of
from tetris_edu._notebooks.handout import handed_out
from tetris_edu._widgets.my_work import cards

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


def typed_into(lesson, **typed):
    """The lesson, with these words after the last prompt of the answer box of each kind."""
    book = blank_lesson(lesson)
    for cell in book["cells"]:
        cell["source"] = source_of(cell) + typed.get(note_in(cell, "writing"), "")
    return json.dumps(book).encode()


def with_text(cell, code):
    book = json.loads(notebook(code))
    return json.dumps(book | {"cells": [*book["cells"], cell]}).encode()


def rows_in(report):
    return re.findall(r'>([^<>]+)</a></td><td class="typed" dir="auto">(.*?)</td>', report, re.S)


def test_every_lessons_exit_question_reaches_the_report_whatever_its_file_is_called(tmp_path):
    notebooks = {f"Untitled{9 - lesson}.ipynb": typed_into(lesson, exit=f"Answer {lesson}") for lesson in range(10)}
    write(tmp_path, {"Ann.zip": download("Ann", notebooks)})
    written = part(graded_in_memory(tmp_path, lessons=range(10))["report.html"], "Written answers")
    assert rows_in(written) == [("Ann", f"Answer {lesson}") for lesson in range(10)]
    assert re.findall(r"Lesson (\d): exit question", written) == list("0123456789")
    assert "What did you forget?</div>" in written and "Click in" not in written
    assert "<code>board[9, 19]</code>" in written and "#" not in "".join(re.findall("<div>(.*?)</div>", written))


def test_the_latest_copy_that_answers_is_shown_as_text_and_cut_short(tmp_path):
    copies = {
        "Ann/5.ipynb": typed_into(5, exit="old", bug=" <i>x</i>"),
        "Ann/5 (1).ipynb": typed_into(5, exit="n" * 9000),
        "Ann/5 (2).ipynb": typed_into(5),
        "Bo/5.ipynb": typed_into(5),
    }
    report = graded_in_memory(write(tmp_path, copies))["report.html"]
    [(_, bug), exit] = rows_in(report)
    assert bug.endswith("&lt;i&gt;x&lt;/i&gt;") and "\n" not in bug and exit == ("Ann", "n" * 1997 + "...")
    assert report.count("1 of 2 answered") == 2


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


@pytest.mark.parametrize(("here", "there"), [("", "Because."), ("Because.", "")])
def test_a_restore_keeps_a_written_answer_though_it_is_older(tmp_path, here, there):
    def lesson(answer):
        book = with_answers(blank_lesson(4), solutions(4))
        for cell in book["cells"]:
            if note_in(cell, "writing") == "exit":
                cell["source"] = source_of(cell) + answer
        return json.dumps(book).encode()

    name = "04_collision.ipynb"
    folder = Folder(write(tmp_path, {name: lesson(here)}))
    work = zips.unpack(download("Ann", {name: lesson(there)}), folder)
    later = work.files[name].saved + (-60 if here else 60)
    os.utime(tmp_path / name, (later, later))
    restoring.restore(work, folder, "")
    assert b"Because." in (tmp_path / name).read_bytes()
    assert ("in code, and 1 in words" in cards.downloaded("Ann.zip", work, [])) == bool(there)


def test_every_prompt_is_on_record_so_that_it_can_be_reworded():
    cells = [cell for name in handed_out() for cell in cells_of(blank_notebook(name)) if cell.writing]
    assert {line.strip() for cell in cells for line in cell.source.splitlines()} - {""} <= set(PROMPTS)


def test_after_a_prompt_is_reworded_older_blank_work_is_still_blank(tmp_path, monkeypatch):
    older = {"Ann/4.ipynb": typed_into(4), "Bo/4.ipynb": typed_into(4, exit="Row 19.")}
    shipped = copies._shipped
    monkeypatch.setattr(copies, "_shipped", lambda *name: shipped(*name).replace(b'"My ', b'"Your '))
    monkeypatch.setattr(writings, "_places", writings._places.__wrapped__)
    assert rows_in(graded_in_memory(write(tmp_path, older), lessons=[4])["report.html"]) == [("Bo", "Row 19.")]
    assert [WorkFile("04_collision.ipynb", data, 0).writings for data in older.values()] == [0, 1]


def test_the_report_lists_what_passed_after_the_solution_was_seen(tmp_path):
    def work(rung):
        book = with_answers(blank_lesson(4), {"collides": solutions(4)["collides"]})
        progress = dict.fromkeys(["collides", "try_move"], {"help": rung})
        return {"04_collision.ipynb": as_file(with_notes(book, progress=progress))}

    write(tmp_path, {"Ann.zip": download("Ann", work("solution")), "Bo.zip": download("Bo", work("puzzle"))})
    listed = part(graded_in_memory(tmp_path, lessons=[4])["report.html"], "Passed after the solution was seen")
    assert "Ann" in listed and "collides" in listed and "Bo" not in listed and "try_move" not in listed
