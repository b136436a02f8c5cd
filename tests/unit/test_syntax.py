"""Cells that Python cannot read. In each, ▸ stands before the place that must be marked."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tetris_edu._checking.syntax import unreadable
from tetris_edu._checking.syntax_words import WORDS
from tetris_edu._exercises import EXERCISES
from tetris_edu._language import speaking

F = 'def f(x, y):\n    """It\'s (a docstring."""\n    '
CELLS = {
    "wide_mark": [
        "def f▸（x):\n    pass",
        F + "return (x▸，y)",
        F + "if x▸：\n        pass",
        "x = ▸１",
        "x = 3 ▸× 4",
        "分数 ▸＝ 3",
        "分数 = 1▸０",
        "▸ｉｆ x:\n    pass",
    ],
    "curly_quote": ["x = ▸“red”", 'x = "red▸”', "x = ▸‘a’  # “", F + "return ▸`x`"],
    "hidden_character": ["def f(x):\n▸\xa0   return x", "x =▸\u30001", "x▸\u200b = 1"],
    "strange_character": ["x = 3 ▸→ 4", "▸$x = 1"],
    "open_quote": ['x = ▸"red', "x = ▸'red\"\ny = 2", 'print(▸"你好，)'],
    "words_without_quotes": ["title = ▸My game", "my_game(title=▸Tetris for 2!, seed=1)", "color = ▸light blue"],
    "open_docstring": ['def f():\n    ▸"""Words.""\n    return 1'],
    "open_bracket": [F + "cells.append▸((x, y)\n    return cells", "x = ▸[1, 2"],
    "extra_bracket": [F + "return (x, y)▸)"],
    "wrong_bracket": [F + "return board[y, x▸)"],
    "needs_indent": ["def f():\n▸return 1", F + "if x:\n    # why\n    ▸return 1", F + "for a in x:\n    ▸if a:\n  b"],
    "empty_block": ["def f()▸:", F + "if x▸:\n        # later\n"],
    "extra_indent": [F + "x = 1\n▸     return x", "x = 1\n▸    y = 2"],
    "uneven_indent": [
        "if x:\n▸        y = 1\n    y = 2",
        F.rstrip() + "\n▸x = 1\n    return x",
        F + "if x:\n▸         y = 1\n        y = 2",
        F + "x = 1\n▸   return x",
        F + "if x:\n        y = 1\n▸      else:\n        y = 2",
    ],
    "tabs_and_spaces": ["if x:\n        a = 1\n▸\tb = 2"],
    "return_outside": [F.rstrip() + "\n▸return x", "for x in y:\n    ▸return"],
    "break_outside": [F + "if x:\n        ▸break"],
    "else_alone": [F + "if x:\n        y = 1\n        ▸else:\n        y = 2", F + "y = 1\n    ▸elif x:\n        pass"],
    "missing_colon": [
        "ｘ１ = 1\nif ｘ１▸\n    pass",
        "def is满行(row)▸\n    pass",
        "def f(x)▸\n    return x",
        F + "for a in x[1:]▸  # all: yes\n        pass",
        F + "if x:\n        pass\n    else▸\n        pass",
        "while x▸;\n    pass",
        "\n\n%time x = 1\nif (x and\n    y)▸\n    pass",
    ],
    "extra_colon": [F + "return x▸:", F + "print(x)▸:\n    return x", F + "return▸: x"],
    "else_with_test": ["if x:\n    pass\nelse ▸x > 1:\n    pass"],
    "missing_test": ["if x:\n    pass\n▸elif:\n    pass"],
    "missing_def": ["▸f(x, y):\n    return x"],
    "def_line": ["def▸ f:\n    pass", "def▸ is inside(x):\n    pass", "def▸ f(piece.x, 3):\n    pass"],
    "for_line": ["▸for x range(3):\n    pass", "▸for x = 1 to 3:\n    pass"],
    "assigned_for_compared": [
        F + 'if x ▸= "=":\n        pass',
        F + "if x == 1 or y ▸= 2:\n        pass",
        F + "if x = 1 or y ▸= 2:\n        pass",
        "while (x ▸= 1):\n    pass",
        F + "return x ▸= 0",
    ],
    "return_with_equals": [F + "return ▸= x"],
    "cannot_assign": ["▸board(y, x) = 1", "▸x + 1 = y", "▸3 = x", "▸new-board = 1"],
    "keyword_as_name": ["▸from = 3", "▸class = 1"],
    "misspelled_keyword": ["▸Def f(x):\n    pass", F + "▸retrun x", F + "▸If x:\n        pass", F + "▸Return True"],
    "other_language": [
        "if x:\n    pass\n▸else if y:\n    pass",
        F + "return x ▸&& y",
        F + "return x ▸|| y",
        F + "if ▸!x:\n        pass",
        F + "return x ▸=== y",
        F + "return x ▸<> y",
        F + "return x ▸=> 0",
        F + "return x ▸AND y",
        F + "x▸++",
        F + "▸// it's a note",
        "x = 1 ▸// one more note",
        "▸for (i = 0; i < 3; i++):\n    pass",
        "▸function f(x) {\n    return x;\n}",
        "if (x) ▸{\n    y = 1\n}",
        "▸let x = 1",
        "if x ▸then:\n    pass",
        "y = x ▸? 1 : 2",
        'print▸ "hello"',
        "p = ▸new Piece(1)",
    ],
    "half_comparison": [F + "return x >= 0 and ▸< 10"],
    "unfinished_line": [F + "return x ▸+", "if x ▸and:\n    pass", "x ▸="],
    "missing_comma": ["Piece(1, 0▸ 4, 0)", "x = [\n    (1, 2)▸\n    y,\n]", "def f(x▸ y):\n    pass"],
    "missing_space": [
        "def▸加倍(x):\n    pass",
        "if▸分数 > 3:\n    pass",
        "for 格子▸in列表:\n    pass",
        "if 甲 and▸乙:\n    pass",
        "if 甲▸or 乙:\n    pass",
    ],
    "missing_sign": [
        "宽 = 2▸高",
        F + "return 10▸x",
        "new▸ board = 1",
        "this▸ adds one",
        "run▸ run + 1",
        "turned▸ turn(1)",
        "y = x // 10▸ 1",
        "def f(rows):\n    return rows▸ ten",
    ],
    "value_after_keyword": ["predict(x, my_guess=▸8, 3)", "predict(x, my_guess=▸8, 3, picture=show(x))"],
    "leading_zero": ["x = ▸07"],
    "syntax_error": ["x = 1 + ▸* 2", "名字 = '你好' + ▸* 2", "名字 = f('你好', a=1, ▸a=2) + 1"],
}


@pytest.mark.parametrize(("id", "cell"), [(id, cell) for id, cells in CELLS.items() for cell in cells])
def test_the_slip_is_named_and_its_place_is_marked(id, cell):
    card, before = unreadable(cell.replace("▸", "")).card(), cell.partition("▸")[0].split("\n")
    assert (card.mistake, card.line, card.listing.place[0]) == (id, len(before), len(before[-1]))


def test_the_marker_is_as_far_right_and_as_wide_as_its_character():
    *_, row, marker = unreadable("分数 = 加倍（3)").listing.text().split("\n")
    assert row == "    → 1  分数 = 加倍（3)"
    assert marker == " " * 9 + "\u3000" * 2 + " " * 3 + "\u3000" * 2 + "^^"


def test_a_slip_that_was_found_in_one_language_is_told_in_the_next():
    slip = unreadable("x = （1)")
    assert "Python cannot read line 1." in slip.card().message
    with speaking("zh"):
        assert "Python 读不懂第 1 行代码。" in slip.card().message and slip.card().mistake == "wide_mark"


def test_every_kind_has_a_cell():
    assert CELLS.keys() == WORDS.keys() | {"syntax_error", "missing_space"}  # which are general slips


@pytest.mark.parametrize("cell", ["名字 = '（“'  # ：", "%time x = 1", "    x = 1\n    y = 2", "await x", ""])
def test_a_cell_that_runs_has_no_slip(cell):
    assert unreadable(cell) is None


@settings(max_examples=400)
@given(st.sampled_from([e.solution for e in EXERCISES.values()]), st.data())
def test_any_damage_gets_a_place_in_the_cell(source, data):
    at, cut = data.draw(st.integers(0, len(source))), data.draw(st.integers(0, 40))
    cell = source[:at] + data.draw(st.text(" \t\n\r\f\0\\\"'#([{}]):=（\xa0\ud800x1", max_size=3)) + source[at + cut :]
    if found := unreadable(cell):
        assert 1 <= found.card().line <= len(cell.splitlines()) and "^" in repr(found.card())
        assert found.verdict("f")._repr_html_().encode()
