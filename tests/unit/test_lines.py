"""The faulty line: which one is marked, what is said about it, and how it is shown.

In each answer here, "# <" ends the line that must be marked. benchmarks/lines.py scores hundreds more.
"""

import pytest
from marked_lines import MARKED
from student import function, run

from tetris_edu import check
from tetris_edu._checking.exercise import Exercise
from tetris_edu._checking.judge import judge
from tetris_edu._exercises import EXERCISES


def total_of_evens(numbers: list[int]) -> int:
    total = 0
    for number in numbers:
        if number % 2 == 0:
            total = total + number
    return total


def first_below(numbers: list[int], limit: int) -> int:
    for at in range(len(numbers)):
        if numbers[at] < limit:
            return at
    return -1


def sign_of(number: int) -> int:
    if number < 0:
        return -1
    return min(number, 1)


def halvings(number: int) -> int:
    count = 0
    while number > 1:
        number = number // 2
        count = count + 1
    return count


def longest_row(rows: list[list[int]]) -> int:
    return max(map(len, rows))


def is_teen(age: int) -> bool:
    return 13 <= age < 20


def smallest(numbers: list[int]) -> int:
    return min(numbers)


def can_vote(age: int, is_citizen: bool) -> bool:
    return age >= 18 and is_citizen


LISTS = [[4, 3, 6], [1, 8, 2, 5], [7], [], [2, 2, 9, 10]]
CASES = {
    total_of_evens: [(numbers,) for numbers in LISTS],
    first_below: [(numbers, limit) for limit in (4, 3, 9) for numbers in LISTS],
    sign_of: [(-5,), (0,), (7,), (1,), (-1,)],
    halvings: [(8,), (1,), (2,), (37,)],
    longest_row: [([[1, 2], [3]],), ([[1], [2, 3, 4], []],)],
    smallest: [(numbers,) for numbers in LISTS if numbers],
    can_vote: [(age, is_citizen) for age in (17, 18, 40) for is_citizen in (True, False)],
    is_teen: [(age,) for age in range(10, 23)],
}
# Exercises with no slips of their own, as a teacher's are.
OWN = {model.__name__: Exercise(model, 0, lambda rng, cases=cases: cases, []) for model, cases in CASES.items()}
OTHER_CELL = "small = np.zeros((4, 3), dtype=int)\nsize = 30"


def result_of(source):
    answer = function(source, OTHER_CELL)
    return judge((OWN | EXERCISES)[answer.__name__], answer)


@pytest.mark.parametrize(("mistake", "source"), MARKED, ids=[mistake for mistake, _ in MARKED])
def test_a_slip_is_named_and_its_line_is_marked(mistake, source):
    result = result_of(source)
    [line] = [number for number, text in enumerate(source.splitlines(), 1) if text.endswith("# <")]
    assert (result.mistake, result.line) == (mistake, line)


def test_an_odd_line_that_does_no_harm_is_not_blamed():
    result = result_of("def halvings(number):\n    size\n    number + size\n    return number.bit_length() - 2")
    assert (result.mistake, result.line) == ("number_off_by_one", 4)


def test_a_missing_step_is_marked_where_it_belongs():
    source = "def remove_row(board, y):\n    new = board.copy()\n    new[1 : y + 1] = board[:y]\n    return new"
    assert (result_of(source).mistake, result_of(source).line) == ("top_row_not_emptied", 4)
    assert "A step is missing before line 4." in result_of(source).message


def test_the_repair_is_never_shown():
    result = result_of("def is_teen(age):\n    old = age >= 13\n    return old and age < 31")
    assert result.line == 3 and "< 20" not in repr(result) + result._repr_html_().replace("&lt;", "<")


def test_an_index_error_says_which_index_and_how_long():
    result = result_of("def total_of_evens(seq):\n    return sum(seq[i + 1] for i in range(len(seq)))")
    assert "In `seq[i + 1]`, the index is `3`, and the length of `seq` is 3." in result.message


def test_an_edited_answer_cannot_fill_the_memory():
    """One edit gives `big = big * big`, whose 60 rounds would never end."""
    source = "def halvings(n):\n    big = 3\n    for _ in range(60):\n        big = big * 3\n    return big % 7"
    assert result_of(source).status == "wrong"


def test_an_answer_that_can_reach_a_file_is_not_edited():
    source = "def is_teen(age):\n    os.note('a')\n    return 1 < age"
    names = run(source, "import types\nos = types.ModuleType('os')\nnoted = []\nos.note = noted.append")
    assert not judge(OWN["is_teen"], names["is_teen"]).passed
    assert len(names["noted"]) == len(CASES[is_teen]) + 1  # each case, and the recording of one


def test_a_helper_that_a_later_cell_replaced_is_neither_edited_nor_blamed():
    source = "def limit(age):\n    return 21\ndef is_teen(age):\n    top = limit(20) + 5\n    return 13 <= age < top"
    names = run(source, "from copy import copy as limit")
    assert judge(OWN["is_teen"], names["is_teen"]).line == 4
    assert names["limit"](3) == 3


def test_advice_is_about_the_case_that_is_shown():
    source = "def collides(board, piece):\n    x, y = piece_cells(piece)[0]\n    return board[y, x] == 0 or x == 77"
    result = result_of(source)
    assert result.status == "wrong" and result.mistake != "index_out_of_range"


def test_a_round_cell_is_told_how_much_to_cover():
    circle = "canvas.fill_style = COLORS[shape]\n    canvas.fill_circle(x * 20 + 10, y * 20 + 10, 6)"
    assert result_of(f"def draw_cell(canvas, shape, x, y):\n    {circle}").mistake == "partly_covered"


def test_a_bad_field_is_shown_as_a_field():
    result = result_of("def rotate_piece(piece): return piece._replace(direction=piece.direction + 1)")
    assert "Yours: a `Piece` whose `direction` is `4`" in repr(result)


LISTED = '''# my answer
def level_for(lines):
    """The level
    after so many lines."""

    level = lines // 10 + 1
    level = level < 3 and "<b>" and Level
    return level
'''


def test_the_card_lists_the_function_and_marks_the_line_by_more_than_color():
    result = check(function(LISTED))
    assert result.line == 7
    assert """
      2  def level_for(lines):
      6      level = lines // 10 + 1
    → 7      level = level < 3 and "<b>" and Level
      8      return level
""" in repr(result)
    assert 'font-weight:bold">→ 7      level = level &lt; 3 and "&lt;b&gt;"' in result._repr_html_()


def test_a_right_answer_has_no_line():
    assert check(function("def score_for(lines): return 10 * lines")).line is None


@pytest.mark.parametrize(
    "body",
    [
        "match age:\n        case 13 | 14: return True\n        case [a, *b] if a: return b\n    return False",
        "try:\n        for a, *b in [(age, 1)]: c, *d = a, b\n    finally:\n        return f'{age:>{3}}' < '13'",
        "class Limit:\n        low = 14\n    older = lambda n=1, *, m=2: (k := age) >= Limit.low\n    return older()",
        "def ages():\n        nonlocal age\n        yield from [1]\n    del ages\n    return {**{1: age}}[1] > 3",
        "return " + " + ".join(["age"] * 400) + " > 0",
    ],
    ids=["match", "try", "class", "generator", "long"],
)
def test_any_python_can_be_looked_at(body):
    assert result_of(f"def is_teen(age):\n    {body}").status == "wrong"
