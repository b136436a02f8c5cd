"""Advice is true of the code that it is about, and an answer with two slips is told of one."""

import ast
import re
from random import Random

import pytest
from stored import WRONG_ANSWERS
from student import function, run

from tetris_edu import check
from tetris_edu._checking.diagnoses.general import WORDS
from tetris_edu._checking.exercise import OTHERWISE
from tetris_edu._checking.judge import passes
from tetris_edu._exercises import EXERCISES
from tetris_edu.lesson import step_through

# Each is "## what the card says | what it must not say", and an answer. "# <" ends each line that may be marked.
CARDS = """
## it is never called | loops
def draw_board(canvas, board):
    for y in range(HEIGHT):
        for x in range(WIDTH):
            if board[y, x] != EMPTY:
                draw_cell  # <
## still inside `cell` | piece.x
def collides(board, piece):
    for cell in piece_cells(piece):
        if not is_inside(x, y) or board[y, x] != EMPTY:  # <
            return True
    return False
## still inside `cell` | piece.x
def collides(board, piece):
    for cell in piece_cells(piece):
        if not is_inside(x, y):  # <
            return True
        return False
## does not know the name `x` | piece.x
def draw_piece(canvas, piece):
    for a, b in piece_cells(piece):
        draw_cell(canvas, piece.shape, x, y)  # <
## Did you mean `piece.x` | inside
def piece_cells(piece):
    return [(x + step[0], y + step[1]) for step in SHAPES[piece.shape][piece.direction]]  # <
## must be `True` or `False`.*even if an example did | quotes
def collides(board, piece):
    for x, y in piece_cells(piece):
        if not is_inside(x, y):
            return "outside"  # <
        if board[y, x] != EMPTY:
            return "filled"  # <
    return "empty"  # <
## write `True` with no quotes | Did you mean
def is_inside(x, y):
    if 0 <= x < WIDTH and 0 <= y < HEIGHT:
        return "True"  # <
    return False
## `return` is inside the loop | without a `return`
def clear_rows(board):
    for y in find_full_rows(board):
        remove_row(board, 19)
        return  # <
## `return` is inside the loop | without a `return`
def clear_rows(board):
    for y in find_full_rows(board):
        board = remove_row(board, y)
        return board  # <
## every round of the loop|wrong order | Did you mean
def piece_cells(piece):
    for dx, dy in SHAPES[piece.shape][piece.direction]:
        cells = []  # <
        cells.append((piece.y + dy, piece.x + dx))  # <
    return cells
## wrong order|too early or too late | Did you mean
def draw_region(canvas):
    canvas.fill_rect(0, 0, HEIGHT * SQUARE_SIZE, WIDTH * SQUARE_SIZE)  # <
    canvas.fill_style = REGION_COLOR  # <
## before 0 comes 3 | After 3
def rotate_back(piece):
    direction = piece.direction - 1  # <
    return Piece(piece.shape, direction, piece.x, piece.y)
## Before 0 comes 3|one more step | After 3
def rotate_back(piece):
    direction = piece.direction - 1  # <
    return Piece(piece.shape, direction, 0, 0)
## row first | Did you mean
def collides(board, piece):
    for x, y in piece_cells(piece):
        if not is_inside(x, y):
            return True
        if board[x, y] != EMPTY:  # <
            return True
        return False
## left wall needs its own test | Did you mean
def collides(board, piece):
    for x, y in piece_cells(piece):
        if x >= WIDTH or y >= HEIGHT or y < 0:  # <
            return True
        if board[y, x] != EMPTY:
            return True
    return False
## must be a board | never called
def empty_board():
    grid = np.zeros((20, 10), dtype=int)
    return empty_board  # <
## does not know the name `count_changes` | Did you mean
def row_transitions(board):
    return sum(count_changes([1, *row, 1]) for row in board)  # <
## should return `1` | fixed number
def level_for(lines):
    level = (lines + 1) // 10  # <
    return level
## should not be there.*look the same | does not have
def placements(board, shape):
    found = []
    for turn in range(4):  # <
        for x in range(WIDTH):
            piece = Piece(shape, turn, x, 0)
            if can_enter(board, piece):
                found.append(drop_piece(board, piece))
    return found
## One row has 10 cells | multiply
def cells_in(rows):
    total = rows * 10
    return rows  # <
## `while` repeats | `return`
def drop_piece(board, piece):
    if not collides(board, move_piece(piece, 0, 1)):  # <
        piece = move_piece(piece, 0, 1)
    return piece
## Only the anchor is written | `return`
def save_piece(board, piece):
    new = board.copy()
    new[piece.y, piece.x] = piece.shape  # <
    return new
## step is missing.*goes through filled cells | Did you mean
def collides(board, piece):
    for x, y in piece_cells(piece):
        if not is_inside(x, y):
            return True  # <
    return False  # <
## step is missing.*Start the count again | Did you mean
def longest_drought(shapes, wanted):
    now = best = 0
    for shape in shapes:
        if shape != wanted:
            now += 1  # <
        best = max(best, now)  # <
    return best
## After line 3, `row` is `56` | Did you mean
def cell_below(cell):
    column, row = cell
    row = (row + 1) * row  # <
    row = row * row - 3 * column
    return column - row, row
"""
CASES = re.findall(r"^## (.*) \| (.*)\n((?:(?!## ).*\n)*)", CARDS, re.MULTILINE)


@pytest.mark.parametrize(("said", "unsaid", "source"), CASES, ids=[said for said, *_ in CASES])
def test_a_card_is_true_of_the_code(said, unsaid, source):
    result = check(function(source))
    assert re.search(said, result.text, re.DOTALL) and unsaid not in (
        result.diagnosis.message if result.diagnosis else ""
    )
    assert source.splitlines()[result.line - 1].endswith("# <")


def test_every_cause_in_a_catalogue_is_a_kind_of_repair():
    slips = [slip for exercise in EXERCISES.values() for slip in exercise.slips]
    assert {kind for slip in slips for kinds in slip.causes for kind in kinds.split()} <= {*WORDS, OTHERWISE}


def test_a_rectangle_with_no_size_gets_a_verdict():
    assert not check(function("def draw_region(canvas): canvas.fill_rect(0, 0, None, None)")).passed


def test_a_list_that_holds_itself_many_times_gets_a_card():
    answer = function("def find_full_rows(board):\n    rows = []\n    rows += [rows] * 300\n    return rows")
    assert "list of whole numbers" in check(answer).text and step_through(answer)._story["steps"]


def mutant(source, rng):
    """With one part put in the place of another, and half of the time with a first line moved out of the function."""
    tree = ast.parse(source)
    answer = next(node for node in reversed(tree.body) if isinstance(node, ast.FunctionDef))
    parts = [node for node in ast.walk(answer) if isinstance(node, ast.Name | ast.Constant | ast.BinOp | ast.Call)]
    parts = [part for part in parts if not isinstance(getattr(part, "ctx", None), ast.Store)]
    old, new = rng.choice(parts), ast.unparse(rng.choice([*parts, *ast.parse("None, [], 'a', 0.5").body[0].value.elts]))
    old.__class__, old.id = ast.Name, f"({new})"
    match answer.body:
        case [ast.Assign([ast.Name(name)], ast.List([]) | ast.Constant()), _, *_] if rng.random() < 0.5:
            tree.body.insert(0, answer.body[0])
            answer.body[0] = ast.Global([name]) if name not in ast.unparse(answer.args) else ast.Pass()
    return ast.unparse(tree)


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.filterwarnings("ignore::SyntaxWarning")
def test_any_mutant_gets_a_card_with_the_true_verdict(seed):
    """A detector that raises fails this test too, through its log."""
    rng = Random(seed)
    with_a_start = [answer for answer in WRONG_ANSWERS if re.search(r"\):\n    \w+ = (\[\]|0)\n", answer.source)]
    name, _, source = rng.choice(with_a_start if seed % 2 else WRONG_ANSWERS)
    source = mutant(source, rng)
    result = check(run(source)[name])
    assert result._repr_html_() and result.passed == passes(EXERCISES[name], run(source)[name])
    assert result.line is None or 1 <= result.line <= len(source.splitlines())
    ending = str(step_through(run(source)[name])._story["steps"][-1]["says"])
    assert result.passed or "gives the right result" not in ending
