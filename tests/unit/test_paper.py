"""The paper sheets: their keys are right, they give nothing away, and each is one page."""

import ast
import html
import re

import pytest
from hand_ins import contents
from paper_parts import trace
from paper_sheets import QUIZ, sheets
from write_paper import documents

from tetris_edu._cli import main
from tetris_edu._exercises import EXERCISES
from tetris_edu._language import languages, speaking, tag
from tetris_edu._notebooks.copies import PAPER_FOLDER, paper_files

SHEETS = sheets()
WRITTEN = {name: data.decode() for name, data in contents(PAPER_FOLDER).items()}


def test_the_files_are_fresh():
    expected = documents()
    for code in languages()[1:]:
        with speaking(code):
            expected |= {f"{code}/{name}": data for name, data in documents().items()}
    assert contents(PAPER_FOLDER) == expected, "run: python tools/write_paper.py"


@pytest.mark.parametrize("code", languages()[1:])
@pytest.mark.parametrize("name", ["sheets.html", "keys.html"])
def test_another_language_has_the_same_code_grids_and_answers_and_none_of_the_english_sentences(code, name):
    def parts(page, tags):
        return [text for _tag, text in re.findall(rf"<({tags})\b[^>]*>(.*?)</\1>", page, re.DOTALL)]

    english, other = WRITTEN[name], WRITTEN[f"{code}/{name}"]
    assert parts(other, "pre|td|b") == parts(english, "pre|td|b")
    assert sorted(parts(other, "code")) == sorted(parts(english, "code"))
    words = "title|h1|h2|h3|small|p|caption"
    assert {text for text in {*parts(other, words)} & {*parts(english, words)} if text and "<b>" not in text} == set()
    with speaking(code):
        assert f'<html lang="{tag()}">' in other


def test_a_trace_has_a_row_for_a_round_that_returns_and_none_for_a_last_test():
    code = "def f(n):\n    while n < 9:\n        n = n + 3\n        if n == 7:\n            return 'early'\nf(%d)"
    assert trace(code % 1, "n")[2:4] == ([["4"], ["7"]], '"early"')
    assert trace(code % 3, "n")[2:4] == ([["6"], ["9"]], "None")


def test_some_answers_that_were_worked_out_without_the_code():
    one, two, three, four, five, six, seven = SHEETS
    assert [question.answer for question in one.recall] == ["(7, 4)", "40", "(6, 5)"]
    assert set(one.homework.pictures[0].answer) == {(2, 17), (9, 19), (5, 15), (6, 15), (7, 15)}
    assert set(two.homework.pictures[2].answer) == {(7, 0), (8, 0), (9, 0), (9, 1)}
    assert [" ".join(row) for row in three.trace.rows] == ["0 0 3", "0 1 3", "0 2 4", "1 0 6", "1 1 11", "1 2 18"]
    assert len(three.homework.pictures[0].answer) == 5 * 4 - 3 * 3 + 2
    assert set(four.homework.pictures[2].answer) == {(5, 16), (6, 16), (7, 16), (6, 17)}
    assert five.trace.rows[1] == ["1", "[2, 4, 3]", "[1, 2, 3]", "[2, 4, 3]"]
    assert [question.answer for question in five.homework.questions] == ["[17, 19]", "[]", "20", "(2, 17)"]
    assert six.homework.questions[0].answer == '["S", "L"]'
    assert [question.answer for question in seven.homework.questions] == [
        "7",
        "(5, 50)",
        "(Piece(7, 0, 4, 1), 2)",
        "40",
    ]
    assert " ".join(question.answer for question in QUIZ) == (
        "(5, 7) [0, 5, 0] Piece(7, 0, 4, 0) [(1, 0), (0, 1)] (True, False) (18, 3) [1, 0] 10"
    )


def test_every_cell_to_shade_is_on_its_grid():
    for picture in (picture for sheet in SHEETS for picture in sheet.homework.pictures):
        assert all(x in range(10) and y in picture.ys for x, y in {**picture.given, **picture.answer}), picture.caption


def test_the_sheets_are_the_keys_without_the_answers():
    assert "<b>" not in WRITTEN["sheets.html"] and WRITTEN["sheets.html"].count("■") == 8  # lesson 3's rectangle
    for question in [*QUIZ, *(each for sheet in SHEETS for each in sheet.recall + sheet.homework.questions)]:
        assert f"<b>{question.answer}</b>" in html.unescape(WRITTEN["keys.html"])


def test_a_sheet_prints_no_model_answer_and_no_python_that_is_taught_later():
    taught = {ast.Attribute: 1, ast.Mod: 2, ast.While: 4, ast.Slice: 8, ast.Dict: 8}
    for sheet in SHEETS:
        code = "\n".join([sheet.trace.code, sheet.homework.code, *(question.code for question in sheet.recall)])
        assert all(taught.get(type(node), 0) <= sheet.lesson for node in ast.walk(ast.parse(code)))
        lines = {line.strip() for line in code.splitlines()}
        for exercise in EXERCISES.values():
            steps = {line.strip() for line in exercise.solution.splitlines()[2:]}
            assert 2 * len(steps & lines) <= len(steps), exercise.name
            assert exercise.lesson <= sheet.lesson or f"{exercise.name}(" not in code


@pytest.mark.parametrize("kind", [[], ["--no-solutions"], ["--nbgrader"], ["--solutions"]])
def test_only_the_teachers_folder_gets_them(tmp_path, kind):
    main(["init", str(tmp_path), "--lessons", "0", *kind])
    paper = {path: data for path, data in contents(tmp_path).items() if path.endswith(".html")}
    assert paper == (paper_files(keys=True) if kind == ["--solutions"] else {})
