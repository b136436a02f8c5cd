"""A class may work in several languages. The teacher's decides the words of the pages, and nothing else."""

import json

from hand_ins import WRONG, results_of, texts_of, write

from tetris_edu import _language
from tetris_edu._course import CLOSING_TASK
from tetris_edu._exercises import EXERCISES
from tetris_edu._language import languages, speaking
from tetris_edu._notebooks.copies import blank_lesson, blank_notebook, with_answers
from tetris_edu._notebooks.files import note_in, source_of


def typed_into(book, kind):
    for cell in book["cells"]:
        cell["source"] = source_of(cell) + ("Because." if note_in(cell, "writing") == kind else "")
    return json.dumps(book).encode()


def work_in(code):
    """One answer is right and one wrong, and of the answer boxes in each notebook only one is filled in."""
    with speaking(code):
        lesson = with_answers(blank_lesson(5), {"remove_row": EXERCISES["remove_row"].solution, "score_for": WRONG})
        task = blank_notebook(CLOSING_TASK)
    return {f"{code}/5.ipynb": typed_into(lesson, "exit"), f"{code}/task.ipynb": typed_into(task, "order")}


def found_in(row):
    marks = {name: (mark.status, mark.is_model) for name, mark in row.marks.items() if mark.points is not None}
    written = [(question.kind, answer) for question, answer in row.writings.items()]
    return marks, row.total, written, [box.text for box in row.closing.task.boxes]


def test_the_same_work_gets_the_same_marks_in_any_language_of_student_and_teacher(tmp_path, monkeypatch):
    for code in languages():
        write(tmp_path, work_in(code))
    marks = {"remove_row": ("passed", True), "score_for": ("wrong", False)}
    made, cards = {}, {}
    for teachers in languages():
        monkeypatch.setattr(_language, "_chosen", teachers)
        results = results_of(tmp_path, lessons=[5, 7])
        for row in results.summary.rows:
            assert found_in(row) == (marks, 1, [("exit", "Because.")], ["Because."])
        [cards[teachers]] = {row.marks["score_for"].feedback for row in results.summary.rows}
        made[teachers] = texts_of(results)
    for table in ("grades.csv", "closing-task.csv"):
        assert made["zh"][table] == made["en"][table]
    assert "乘法" in cards["zh"] and "乘法" not in cards["en"]
    assert "你的作业" in made["zh"]["feedback/en.html"] and "Your work" in made["en"]["feedback/zh.html"]
