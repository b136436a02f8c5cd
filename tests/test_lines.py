"""The faulty line: which one is marked, what is said about it, and how it is shown.

In each answer here, "# <" ends the line that must be marked. benchmarks/lines.py scores hundreds more.
"""

import re

import pytest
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


LISTS = [[4, 3, 6], [1, 8, 2, 5], [7], [], [2, 2, 9, 10]]
CASES = {
    total_of_evens: [(numbers,) for numbers in LISTS],
    first_below: [(numbers, limit) for limit in (4, 3, 9) for numbers in LISTS],
    sign_of: [(-5,), (0,), (7,), (1,), (-1,)],
    halvings: [(8,), (1,), (2,), (37,)],
    longest_row: [([[1, 2], [3]],), ([[1], [2, 3, 4], []],)],
    is_teen: [(age,) for age in range(10, 23)],
}
# Exercises with no slips of their own, as a teacher's are.
OWN = {model.__name__: Exercise(model, 0, lambda rng, cases=cases: cases, []) for model, cases in CASES.items()}

ANSWERS = """
## return_in_loop
def total_of_evens(numbers):
    total = 0
    for n in numbers:
        if n % 2 == 0:
            total += n
        return total  # <
## reset_each_round
def total_of_evens(numbers):
    for n in [1] + numbers:
        total = 0  # <
        if n % 2 == 0:
            total += n
    return total
## total_replaced
def total_of_evens(numbers):
    total = 0
    for n in numbers:
        if n % 2 == 0:
            total = n  # <
    return total
## position_for_item
def total_of_evens(numbers):
    total = 0
    for i in range(len(numbers)):
        if numbers[i] % 2 == 0:
            total += i  # <
    return total
## result_not_kept
def total_of_evens(numbers):
    total = 0
    for n in numbers:
        if n % 2 == 0:
            total + n  # <
    return total
## break_for_skip
def total_of_evens(numbers):
    total = 0
    for n in numbers:
        if n % 2 == 1:
            break  # <
        total += n
    return total
## not_indented
def total_of_evens(numbers):
    total = n = 0
    for number in numbers:
        n = number * (1 - number % 2)
    total += n  # <
    return total
## test_inverted
def is_even(n):
    return n % 2 != 0  # <
def total_of_evens(numbers):
    return sum(n for n in numbers if is_even(n))
## test_not_needed
def total_of_evens(numbers):
    evens = [n for n in numbers if n % 2 == 0 and n < 9]  # <
    return sum(evens)
## extend_for_append
def total_of_evens(numbers):
    evens = []
    for n in numbers:
        evens += n  # <
    return sum(evens)
## extend_for_append
def total_of_evens(numbers):
    evens = []
    evens.extend(3)  # <
    return sum(evens)
## range_of_a_list
def total_of_evens(numbers):
    total = 0
    for i in range(numbers):  # <
        total += numbers[i]
    return total
## two_indexes
def longest_row(rows):
    return len(rows[0, 1])  # <
## wrong_function
def longest_row(rows):
    lengths = [len(row) for row in rows]
    return min(lengths)  # <
## not_reset
def longest_row(rows):
    best = 0
    length = 0  # <
    for row in rows:
        for cell in row:
            length += 1
        best = max(best, length)
    return best
## indented_too_far
def longest_row(rows):
    lengths = []
    for row in rows:
        lengths.append(len(row))
        lengths = max(lengths)  # <
    return lengths
## loop_goes_on
def first_below(numbers, limit):
    found = -1
    for at, n in enumerate(numbers):
        if n < limit:
            found = at  # <
    return found
## bound_off_by_one
def first_below(numbers, limit):
    for at, n in enumerate(numbers):
        if n <= limit:  # <
            return at
    return -1
## tests_in_wrong_order
def first_below(numbers, limit):
    at = 0
    while numbers[at] >= limit and at < len(numbers):  # <
        at += 1
    return at if at < len(numbers) else -1
## index_past_the_end
def first_below(numbers, limit):
    for at in range(len(numbers)):
        if numbers[at + 1] > 99:  # <
            print("a large one")
    return 0
## nothing_to_choose
def total_of_evens(numbers):
    return max(numbers[:0])  # <
## divided_by_zero
def sign_of(number):
    return number // abs(number)  # <
## no_such_key
def sign_of(number):
    return {1: 1, 0: 0}[number]  # <
## mixed_kinds
def sign_of(number):
    return [number] - 1  # <
## else_of_last_if
def sign_of(number):
    if number < 0:
        sign = -1
    if number == 0:
        sign = 0
    if number == 1:
        sign = 1
    else:  # <
        sign = 1
    return sign
## if_for_elif
def sign_of(number):
    sign = 0
    if number < 0:
        sign = -1
    if number:  # <
        sign = 1
    return sign
## elif_for_if
def sign_of(number):
    sign = 0
    if number != 0:
        sign = 1
    elif number < 0:  # <
        sign = -1
    return sign
## wrong_comparison
def sign_of(number):
    if number == 1:  # <
        return 1
    return -(number < 0)
## compared_for_assigned
def sign_of(number):
    sign = 1 if number else 0
    if number < 0:
        sign == -1  # <
    return sign
## set_on_some_paths
def sign_of(number):
    if number > 0:
        sign = 1  # <
    return sign
## returned_none
def sign_of(number):
    sign = (number > 0) - (number < 0)
    return  # <
## if_for_while
def halvings(number):
    count = 0
    if number > 1:  # <
        number //= 2
        count += 1
    return count
## not_updated
def halvings(number):
    count = 0
    more = number > 1
    while more:
        number //= 2
        count += 1  # <
    return count
## wrong_order
def halvings(number):
    count = 0
    result = count  # <
    while number > 1:
        number, count = number // 2, count + 1
    return result
## true_for_false
def is_teen(age):
    if age < 13:
        return True  # <
    return age < 20
## and_or
def is_teen(age):
    teen = age >= 13 or age < 20  # <
    return teen
## missing_brackets
def level_for(lines):
    level = lines + 10 // 10  # <
    return level
## wrong_sign
def has_landed(board, piece):
    lower = move_piece(piece, 0, -1)  # <
    return collides(board, lower) or piece.x == 3
## never_reached
def cell_to_pixel(x, y):
    return x * SQUARE_SIZE
    return y * SQUARE_SIZE  # <
## function_not_called
def save_piece(board, piece):
    new = board.copy  # <
    for x, y in piece_cells(piece):
        new[y, x] = piece.shape
    return new
## result_not_kept
def save_piece(board, piece):
    board.copy()  # <
    for x, y in piece_cells(piece):
        board[y, x] = piece.shape
    return board
## arguments_swapped
def try_rotate(board, piece):
    turned = rotate_piece(piece)
    return piece if collides(turned, board) else turned  # <
## wrong_argument
def has_landed(board, piece):
    return collides(board, (piece.x, piece.y))  # <
## has_no_fields
def spawn(shape):
    return Piece(shape.shape, 0, 4, 0)  # <
## name_hides_function
def is_game_over(board, piece):
    collides = collides(board, piece)  # <
    return collides
## text_without_quotes
def after_key(board, piece, key):
    if key == left:  # <
        return try_move(board, piece, -1, 0)
## another_cells_variable
def empty_board():
    new = np.zeros((HEIGHT, WIDTH), dtype=int)
    return small  # <
## another_cells_variable
def cell_to_pixel(x, y):
    px = x * size  # <
    return px, y * SQUARE_SIZE
## not_a_color
def draw_region(canvas):
    canvas.fill_style = 7  # <
    canvas.fill_rect(0, 0, 200, 400)
## name_not_defined
def draw_piece(canvas, p):
    for x, y in piece_cells(p):
        draw_cell(canvas, shape, x, y)  # <
## not_reset
def longest_row(rows):
    y = best = 0
    x = 0  # <
    for row in range(len(rows)):
        length = 0
        while x < len(rows[y]):
            x, length = x + 1, length + 1
        y, best = y + 1, max(best, length)
    return best
## one_level_low
def level_for(lines):
    return max(lines // 10, 1)  # <
## square_brackets
def score_for(lines):
    return abs[lines] * 10  # <
"""
MARKED = re.findall(r"^## (\w+)\n((?:(?!## ).*\n)*)", ANSWERS, re.MULTILINE)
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


def test_no_line_is_marked_when_a_step_is_missing():
    source = "def remove_row(board, y):\n    new = board.copy()\n    new[1 : y + 1] = board[:y]\n    return new"
    assert (result_of(source).mistake, result_of(source).line) == ("top_row_not_emptied", None)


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


def test_the_card_lists_the_function_and_marks_the_line_by_more_than_colour():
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
