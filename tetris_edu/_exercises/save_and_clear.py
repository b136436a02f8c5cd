"""Lesson 5."""

from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from random import Random
from typing import Any

import numpy as np

from tetris_edu import save_and_clear
from tetris_edu._checking.exercise import OTHERWISE, Case, Exercise, Hints, every_error, every_miss, recipe
from tetris_edu._course import Function
from tetris_edu._exercises.cases import J, L, S, T, fits, piece_on_a_pile, pile, tower
from tetris_edu._language import N_, _, ngettext
from tetris_edu._pictures.scene import Scene
from tetris_edu._text.boards import board_from
from tetris_edu.region import EMPTY, HEIGHT, WIDTH, Board, Cell, empty_board
from tetris_edu.save_and_clear import find_full_rows, remove_row
from tetris_edu.shapes import SHAPES, Piece, piece_cells


def _landings(rng: Random) -> Iterator[Case]:
    yield from [(empty_board(), Piece(T, 2, 4, 18)), (empty_board(), Piece(L, 0, 1, 5))]
    yield board_from({19: "II.IIIIIII"}), Piece(T, 0, 1, 18)
    yield board_from({0: "...S.....T", 2: "Z........."}), Piece(J, 3, 0, 0)
    yield empty_board(), Piece(S, 1, 8, 17)
    yield from (piece_on_a_pile(rng, landed=True) for _round in range(8))


def _written(board: Board, cells: Iterable[Cell], number: int) -> Board:
    board = board.copy()
    for x, y in cells:
        board[y, x] = number
    return board


SAVE_PIECE = Exercise(
    save_and_clear.save_piece,
    lesson=5,
    cases=_landings,
    valid=fits,
    hints=Hints(
        recipe(
            N_("Copy the board."),
            N_("For each cell of the piece, write the piece's shape into the copy. Remember that the row comes first."),
            N_("Return the copy."),
        ),
        N_("An array has a method that copies it. A function from lesson 2 lists the cells to write in."),
    ),
    plan={N_("Make a separate board"): 1, N_("Write in each cell of the piece"): 2, N_("Give back the new board"): 1},
    wrong_lines=["new_board = board", "new_board[x, y] = piece.shape"],
)
SAVE_PIECE.slip(
    "swapped",
    N_("Swapped"),
    N_("A cell is `(x, y)`, but a board is written row first: `new_board[y, x]`."),
    lambda board, p: _written(board, [(y, x) for x, y in piece_cells(p)], p.shape),
)
SAVE_PIECE.slip(
    "first_cell_only",
    N_("First cell only"),
    N_("Only the anchor is written."),
    lambda board, p: _written(board, piece_cells(p)[:1], p.shape),
    causes={
        "return_in_loop": N_("Your `return` is inside the loop, so the loop stops too early."),
        OTHERWISE: N_("Write all of `piece_cells(piece)`."),
    },
)
SAVE_PIECE.slip(
    "last_cell_only",
    N_("Last cell only"),
    N_("Only the last cell is written."),
    lambda board, p: _written(board, piece_cells(p)[-1:], p.shape),
    causes={
        "reset_each_round": N_("Copy the board once, before the loop."),
        "not_indented": N_("Write inside the loop."),
    },
)
SAVE_PIECE.slip(
    "old_cells_lost",
    N_("Old cells lost"),
    N_("The cells that were already filled are gone. Start from a copy of `board`, not from an empty board."),
    lambda board, p: _written(empty_board(), piece_cells(p), p.shape),
)
SAVE_PIECE.slip(
    "unchanged",
    N_("Unchanged"),
    N_("The piece is not on the board that you return."),
    lambda board, p: board,
    causes={
        "wrong_variable": N_("Return the copy that you wrote in."),
        OTHERWISE: N_("Write each of its cells into the board that you return."),
    },
)
SAVE_PIECE.slip(
    "offsets_for_cells",
    N_("Offsets for cells"),
    N_("`piece_cells(piece)` gives the cells to write, with the anchor added once. Use them as they are."),
    lambda board, p: _written(board, SHAPES[p.shape][p.direction], p.shape),
    lambda board, p: _written(board, [(p.x + x, p.y + y) for x, y in piece_cells(p)], p.shape),
)
SAVE_PIECE.slip(
    "piece_for_number",
    N_("Piece for number"),
    N_("A cell holds one number, `piece.shape`. It cannot hold a whole piece, or a color."),
    lambda board, p: _written(board, piece_cells(p), p),
    symptom=every_error("ValueError: (setting an array element|invalid literal)|TypeError: int.. argument"),
)
_ONLY_THE_PIECES_CELLS = every_miss(
    lambda got, right, board, p: (_written(got, piece_cells(p), p.shape) == right).all()
)
SAVE_PIECE.slip(
    "wrong_number",
    N_("Wrong number"),
    N_("The cells are right. Each must hold `piece.shape`, so that it keeps its color."),
    lambda board, p: _written(board, piece_cells(p), 1),
    lambda board, p: _written(board, piece_cells(p), p.direction),
    symptom=lambda trials: _ONLY_THE_PIECES_CELLS(trials) and 2 * sum(t.failed for t in trials) > len(trials),
)
SAVE_PIECE.slip(
    "index_out_of_range",
    N_("Index out of range"),
    N_("You write to a cell that is not on the board."),
    lambda board, p: _written(board.T, piece_cells(p), 1),
    symptom=lambda trials: any(t.got.fault and t.got.fault.name == "IndexError" for t in trials),
    causes={"swapped": N_("For each `x, y` of the piece, the place is `[y, x]`: row first.")},
)


def _boards(rng: Random) -> Iterator[Case]:
    full, mixed = "IIIIIIIIII", "SZLJIOTSZL"
    pictures: list[dict[int, str]] = [
        {},
        {19: full},
        {18: "..T.......", 19: mixed},
        {19: "IIII.IIIII"},
        {18: full, 19: mixed},
        {18: ".SSSSSSSSS", 19: "OOOOOOOOO."},
        {18: "SSSSSSSSSS", 19: "I........I"},
        {17: "..T.......", 18: full, 19: mixed},
        {16: ".L........", 17: full, 18: "..T.......", 19: mixed},
        {0: mixed, 1: "...J......"},
        {0: full, 1: mixed},
        {0: "....O.....", 7: full, 19: "TTT......."},
        {0: "S........T", 19: "T........S"},
        {14: "S........T", 15: full, 16: mixed, 17: full, 18: mixed, 19: full},
        dict.fromkeys(range(HEIGHT), mixed),
    ]
    yield from ((board_from(picture),) for picture in pictures)
    yield from ((pile(rng, 7, rng.sample(range(13, HEIGHT), count)),) for count in (0, 1, 2, 3, 4))
    yield (pile(rng, HEIGHT, rng.sample(range(HEIGHT), 3)),)


def _which_are_full(board: Board) -> str:
    rows = find_full_rows(board)
    if len(rows) > 1:
        return ngettext("This board has {count} full row.", "This board has {count} full rows.", len(rows)).format(
            count=len(rows)
        )
    return _("Row {y} is full.").format(y=rows[0]) if rows else _("No row of this board is full.")


FIND_FULL_ROWS = Exercise(
    save_and_clear.find_full_rows,
    draw_result=lambda rows: {"rows": rows},
    lesson=5,
    cases=_boards,
    about=_which_are_full,
    hints=Hints(
        N_("Start with an empty list. Go through `y` in `range(HEIGHT)`, and append each `y` whose row is full."),
        N_("`board[y]` is one row. A row is full when `EMPTY` is not in it."),
        N_(
            "`not in` works on a row as it does on a list. Append the row's number, not the row. Return the list after "
            "the loop."
        ),
    ),
    plan={
        N_("Start with no rows"): 1,
        N_("Visit each row"): 1,
        N_("Keep its number if it is full"): 2,
        N_("Give back the numbers"): 1,
    },
    wrong_lines=["if EMPTY in board[y]:", "rows.append(board[y])"],
)


def _rows(test: Callable[[Board], Any], ys: range = range(HEIGHT)) -> Function:
    return lambda board: [y for y in ys if test(board[y])]


_full = _rows(np.all)

FIND_FULL_ROWS.slip(
    "any_for_all",
    N_("Any for all"),
    N_("You take a row as soon as one of its cells is filled. It is full only when all ten are."),
    _rows(np.any),
    lambda board: [y for y in range(HEIGHT) for cell in board[y] if cell],
)
FIND_FULL_ROWS.slip(
    "test_inverted",
    N_("Test inverted"),
    N_("You take rows that are not full. A row is full when it has no `EMPTY` cell."),
    _rows(lambda row: not row.all()),
    _rows(lambda row: not row.any()),
    symptom=lambda trials: not trials[0].got.fault and len(trials[0].got.value) >= WIDTH,  # on the empty board
)
FIND_FULL_ROWS.slip(
    "bottom_first",
    N_("Bottom first"),
    N_("You list the rows from the bottom up. The top one must come first."),
    lambda board: _full(board)[::-1],
    symptom=lambda trials: any(
        not t.got.fault and t.got.value == t.expected.value[::-1] != t.expected.value for t in trials
    ),
)
FIND_FULL_ROWS.slip(
    "return_in_loop",
    N_("Return in loop"),
    N_("Your search ends too early."),
    lambda board: _full(board)[:1],
    lambda board: _full(board)[:1] or None,
    lambda board: next(iter(_full(board)), None),
    lambda board: next(iter(_full(board)), []),
    _rows(np.all, range(1)),
    causes={
        "return_in_loop break_for_skip": N_("A `return` or a `break` inside the loop ends it."),
        OTHERWISE: N_("Collect the rows in a list, and return it after the loop."),
    },
)
FIND_FULL_ROWS.slip(
    "last_only",
    N_("Last only"),
    N_("Only the last row counts."),
    lambda board: _full(board)[-1:],
    _rows(np.all, range(HEIGHT - 1, HEIGHT)),
    causes={
        "reset_each_round": N_("Make the list once, before the loop."),
        "not_indented": N_("Test and append inside the loop."),
        OTHERWISE: N_("Each full row must be added to one list."),
    },
)
FIND_FULL_ROWS.slip(
    "rows_left_out",
    N_("Rows left out"),
    N_("Some rows are never looked at. `range(HEIGHT)` gives them all, 0 to 19."),
    *[_rows(np.all, ys) for ys in (range(WIDTH), range(HEIGHT - 1), range(1, HEIGHT))],
)
FIND_FULL_ROWS.slip(
    "cells_left_out",
    N_("Cells left out"),
    N_("You do not look at all ten cells of a row. One `EMPTY` cell, anywhere, means that it is not full."),
    *[_rows(lambda row, part=part: row[part].all()) for part in np.s_[:-1, 1:, :1, -1:]],  # type: ignore[misc]
    _rows(lambda row: np.count_nonzero(row) >= WIDTH - 1),
    _rows(lambda row: np.count_nonzero(row) == WIDTH - 1),
)
FIND_FULL_ROWS.slip(
    "assumes_ones",
    N_("Assumes ones"),
    N_(
        "A filled cell can hold any number from 1 to 7, and a full row can mix them. "
        "Ask only whether a cell is `EMPTY`."
    ),
    _rows(lambda row: row.sum() == WIDTH),
    _rows(lambda row: row.sum() >= WIDTH),
    _rows(lambda row: (row == 1).all()),
    _rows(lambda row: row[0] and (row == row[0]).all()),
)
FIND_FULL_ROWS.slip(
    "count_for_list",
    N_("Count for list"),
    N_("That is how many rows are full. Return a list that says which ones."),
    lambda board: len(_full(board)),
)
FIND_FULL_ROWS.slip(
    "row_for_number",
    N_("Row for number"),
    N_("Your list holds the rows themselves. Append each row's number, `y`."),
    lambda board: [row for row in board if row.all()],
)
FIND_FULL_ROWS.slip(
    "counts_from_one",
    N_("Counts from one"),
    N_("The top row is row 0, and the bottom row is 19."),
    lambda board: [y + 1 for y in _full(board)],
)
FIND_FULL_ROWS.slip(
    "not_reset",
    N_("Not reset"),
    N_("What you found in one row is still there in the next row. Set your variable again at the start of each row."),
    lambda board: [y for y in range(HEIGHT) if board[: y + 1].all()],
    lambda board: [y for y in range(HEIGHT) if np.count_nonzero(board[: y + 1]) == WIDTH],
)
FIND_FULL_ROWS.slip(
    "finds_nothing",
    N_("Finds nothing"),
    N_("You never find a row."),
    lambda board: [],
    causes={
        OTHERWISE: N_(
            "Your test must be true for a row with no `EMPTY` cell, and that row's number must go into your list."
        )
    },
)
FIND_FULL_ROWS.slip(
    "index_out_of_range",
    N_("Index out of range"),
    N_(
        "A board is read row first: `board[y]` or `board[y, x]`, with `y` in `range(HEIGHT)` and `x` in `range(WIDTH)`."
    ),
    lambda board: [y for y in range(HEIGHT) if board[:, y].all()],
    symptom=every_error("IndexError: index"),
)


def _removals(rng: Random) -> Iterator[Case]:
    full = "IIIIIIIIII"
    yield board_from({17: ".L........", 18: "..T.......", 19: full}), 19
    yield board_from({15: ".L........", 16: "..T.......", 17: full, 18: "...S......", 19: "....Z....."}), 17
    yield board_from({0: "....O.....", 1: ".....J....", 3: full}), 3
    yield board_from({0: full, 1: ".....J....", 19: "S........."}), 0
    yield from ((tower(), y) for y in (1, 18))  # the row need not be full
    yield from ((pile(rng, HEIGHT, [y]), y) for y in rng.sample(range(2, HEIGHT - 2), 3))


def _copied(pairs: Callable[[int], Iterable[tuple[int, int]]], empty_top: bool = True) -> Function:
    """A remove_row that fills rows of a copy from rows of the original: pairs(y) gives each (to, from)."""

    def program(board: Board, y: int) -> Board:
        new_board = board.copy()
        for to, source in pairs(y):
            new_board[to] = board[source]
        new_board[0] *= not empty_top
        return new_board

    return program


def _both(pairs: Callable[[int], Iterable[tuple[int, int]]]) -> list[Function]:
    return [_copied(pairs), _copied(pairs, empty_top=False)]


def _emptied(board: Board, *rows: int) -> Board:
    return _written(board, [(x, y) for y in rows for x in range(WIDTH)], EMPTY)


REMOVE_ROW = Exercise(
    save_and_clear.remove_row,
    draw_case=lambda board, y: Scene(board, rows=[y]),
    lesson=5,
    cases=_removals,
    about=lambda board, y: _("Row {y} is to be removed.").format(y=y),
    hints=Hints(
        recipe(
            N_("Copy the board."),
            N_("Loop over the rows above row `y`. Write each of them into the copy, one row lower."),
            N_("Make row 0 of the copy `EMPTY`."),
            N_("Return the copy."),
        ),
        N_("The rows above `y` are `range(y)`. Read each from the old `board`, and write it one lower in the copy."),
        N_(
            "Try it on paper with `y` = 2: old row 1 goes to row 2, and old row 0 goes to row 1. "
            "Which row got nothing? One `=` can fill a whole row."
        ),
    ),
    plan={
        N_("Make a separate board"): 1,
        N_("Move each row above down by one"): 2,
        N_("Empty the top row"): 1,
        N_("Give back the new board"): 1,
    },
    wrong_lines=["new_board[row] = board[row + 1]", "new_board[y] = EMPTY"],
)
REMOVE_ROW.slip(
    "top_row_not_emptied",
    N_("Top row not emptied"),
    N_("The top row is copied down, and also stays where it was. Nothing falls into row 0, so you have to empty it."),
    _copied(lambda y: [(row + 1, row) for row in range(y)], empty_top=False),
)
REMOVE_ROW.slip(
    "nothing_falls",
    N_("Nothing falls"),
    N_("The rows above do not fall."),
    lambda board, y: _emptied(board, y),
    lambda board, y: _emptied(board, 0),
    lambda board, y: _emptied(board, 0, y),
    causes={OTHERWISE: N_("Each must be copied one row lower. Check that your `range` has some numbers in it.")},
)
REMOVE_ROW.slip(
    "unchanged",
    N_("Unchanged"),
    N_("The board that you return is the same as before."),
    lambda board, y: board,
    causes={
        "wrong_variable": N_("Return the copy that you changed."),
        OTHERWISE: N_("Each row above `y` must be copied one row lower."),
    },
)
REMOVE_ROW.slip(
    "overwritten_before_read",
    N_("Overwritten before read"),
    N_(
        "The top row is copied into every row below it, because you read rows that you have already overwritten. Read "
        "from the old `board`, and write to the copy."
    ),
    *_both(lambda y: [(row + 1, 0) for row in range(y)]),
)
REMOVE_ROW.slip(
    "negative_index_wraps",
    N_("Negative index wraps"),
    N_("The bottom row has come back at the top. Python reads `board[-1]` as the last row. Row 0 must become `EMPTY`."),
    _copied(lambda y: [(row, row - 1) for row in range(y + 1)], empty_top=False),
)
REMOVE_ROW.slip(
    "removed_row_on_top",
    N_("Removed row on top"),
    N_("The removed row has come back at the top. Row 0 must become `EMPTY`."),
    _copied(lambda y: [(0, y), *((row + 1, row) for row in range(y))], empty_top=False),
)
REMOVE_ROW.slip(
    "stops_one_early",
    N_("Stops one early"),
    N_("Row `y` is never overwritten. The last row to fall is `y - 1`, and it goes to row `y`."),
    *_both(lambda y: [(row + 1, row) for row in range(y - 1)]),
    _copied(lambda y: [(row, row - 1) for row in range(y)], empty_top=False),
)
REMOVE_ROW.slip(
    "goes_one_too_far",
    N_("Goes one too far"),
    N_("Row `y` itself falls, onto the row below it. Only the rows above `y` fall."),
    *_both(lambda y: [(row + 1, row) for row in range(y + 1)]),
)
REMOVE_ROW.slip(
    "top_row_left_out",
    N_("Top row left out"),
    N_("Row 0 does not fall into row 1. Check where your `range` starts and stops."),
    *_both(lambda y: [(row + 1, row) for row in range(1, y)]),
)
REMOVE_ROW.slip(
    "one_row_falls",
    N_("One row falls"),
    N_("Only one row falls."),
    *_both(lambda y: [(y, y - 1)]),
    *_both(lambda y: [(1, 0)]),
    lambda board, y: _emptied(_copied(lambda y: [(y, y - 1)], empty_top=False)(board, y), y - 1),
    causes={
        "return_in_loop": N_("Your `return` is inside the loop, so the loop stops too early."),
        OTHERWISE: N_("Every row above `y` must fall, each in its own round of a loop."),
    },
)
REMOVE_ROW.slip(
    "every_row_falls",
    N_("Every row falls"),
    N_("The rows below `y` fall too. They must stay where they are."),
    *_both(lambda y: [(row + 1, row) for row in range(HEIGHT - 1)]),
)
REMOVE_ROW.slip(
    "rows_rise",
    N_("Rows rise"),
    N_("Your rows move up. `y` grows downward, so a row falls from `row` to `row + 1`."),
    *_both(lambda y: [(row, row + 1) for row in range(y)]),
    *_both(lambda y: [(row - 1, row) for row in range(y)]),
    *_both(lambda y: [(row, row + 1) for row in range(y, HEIGHT - 1)]),
    lambda board, y: np.insert(np.delete(board, y, 0), HEIGHT - 1, EMPTY, 0),
)
REMOVE_ROW.slip(
    "rows_below_lost",
    N_("Rows below lost"),
    N_("The rows below `y` are gone. Start from a copy of `board`, so that they stay."),
    lambda board, y: np.pad(board[:y], ((1, HEIGHT - 1 - y), (0, 0))),
)
REMOVE_ROW.slip(
    "row_zero",
    N_("Row zero"),
    N_("Only `y = 0` goes wrong. Then no row falls, and your loop does not run, but row 0 must still be emptied."),
    lambda board, y: _copied(lambda y: [(row + 1, row) for row in range(y)], empty_top=y > 0)(board, y),
    symptom=lambda trials: all(trial.case[1] == 0 for trial in trials if trial.failed),
)
REMOVE_ROW.slip(
    "board_shrinks",
    N_("Board shrinks"),
    N_("A board always has 20 rows. When one goes, an empty row must come in at the top."),
    lambda board, y: np.delete(board, y, 0),
)


def _removed(board: Board, rows: Iterable[int]) -> Board:
    return reduce(remove_row, rows, board)


CLEAR_ROWS = Exercise(
    save_and_clear.clear_rows,
    lesson=5,
    cases=_boards,
    about=_which_are_full,
    hints=Hints(
        recipe(
            N_(
                "Loop over the rows that `find_full_rows` gives you. It starts with the highest, which is the correct "
                "order."
            ),
            N_("Call `remove_row` for each row, and keep the new board."),
            N_("Return the last board."),
        ),
        N_("`remove_row` returns a new board. The next removal has to start from that one."),
    ),
    plan={N_("Visit each full row"): 1, N_("Remove it, and keep the result"): 1, N_("Give back the last board"): 1},
    wrong_lines=["remove_row(board, y)"],
)
CLEAR_ROWS.slip(
    "result_not_kept",
    N_("Result not kept"),
    N_("No row is removed."),
    lambda board: board,
    causes={
        "result_not_kept wrong_variable": N_("Keep the new board that `remove_row` returns, and return that one."),
        OTHERWISE: N_("Each full row needs a call of `remove_row`."),
    },
)
CLEAR_ROWS.slip(
    "first_row_only",
    N_("First row only"),
    N_("You remove only the first full row."),
    lambda board: _removed(board, find_full_rows(board)[:1]),
    lambda board: _removed(board, rows[:1]) if (rows := find_full_rows(board)) else None,
    lambda board: remove_row(board, find_full_rows(board)[0]),
    causes={
        "return_in_loop": N_("Your `return` is inside the loop, so the loop stops too early."),
        OTHERWISE: N_("Loop over all the full rows. There may be none."),
    },
)


def _last_only(board: Board) -> Board:
    for y in find_full_rows(board):
        new_board = remove_row(board, y)
    return new_board


CLEAR_ROWS.slip(
    "starts_again_each_time",
    N_("Starts again each time"),
    N_(
        "Each removal starts from the old board, so only the last one counts. Use one variable for the board that goes "
        "into `remove_row` and the board that comes out, and give it a value before the loop."
    ),
    lambda board: _removed(board, find_full_rows(board)[-1:]),
    _last_only,
)
CLEAR_ROWS.slip(
    "row_skipped",
    N_("Row skipped"),
    N_(
        "When a row goes, the rows above it get new numbers. Remove the top full row first: the rows below it keep "
        "theirs."
    ),
    lambda board: _removed(board, find_full_rows(board)[::-1]),
    lambda board: reduce(lambda b, y: remove_row(b, y) if b[y].all() else b, range(HEIGHT - 1, -1, -1), board),
)
CLEAR_ROWS.slip(
    "wrong_rows",
    N_("Wrong rows"),
    N_("You remove the right number of rows, but not the full ones. Give `remove_row` each `y` that is in the list."),
    lambda board: _removed(board, range(len(find_full_rows(board)))),
    lambda board: _removed(board, [HEIGHT - 1] * len(find_full_rows(board))),
)
CLEAR_ROWS.slip(
    "nothing_falls",
    N_("Nothing falls"),
    N_("The full rows are emptied, but nothing falls. `remove_row` does both."),
    lambda board: _emptied(board, *find_full_rows(board)),
)
CLEAR_ROWS.slip(
    "list_for_row",
    N_("List for row"),
    N_("`remove_row` takes one `y`, and `find_full_rows` gives a list of them. Loop over the list."),
    lambda board: remove_row(board, find_full_rows(board)),  # type: ignore[arg-type]
)
CLEAR_ROWS.slip(
    "every_row_removed",
    N_("Every row removed"),
    N_("You remove every row. Only those in `find_full_rows(board)` should go."),
    lambda board: empty_board(),
)

SCORE_FOR = Exercise(
    save_and_clear.score_for,
    lesson=5,
    cases=lambda rng: [(lines,) for lines in (2, 1, 0, 3, 4, *rng.sample(range(5, HEIGHT), 3), HEIGHT)],
    hints=Hints(
        N_("One row gives 10 points, two rows give 20, and no rows give 0."), N_("Multiply, and `return` the result.")
    ),
)
SCORE_FOR.slip("added", N_("Added"), N_("Each cleared row gives 10 points, so multiply."), lambda lines: lines + 10)
SCORE_FOR.slip(
    "once_only",
    N_("Once only"),
    N_("Each cleared row gives 10 points, so two rows give 20."),
    lambda lines: 10 if lines else 0,
)
SCORE_FOR.slip(
    "wrong_factor",
    N_("Wrong factor"),
    N_("One cleared row gives 10 points in this game."),
    *[lambda lines, points=points: lines * points for points in (1, 20, 100)],
)
SCORE_FOR.slip(
    "points_for_nothing",
    N_("Points for nothing"),
    N_("A landing that clears no rows scores 0."),
    lambda lines: max(lines, 1) * 10,
    symptom=every_miss(lambda got, right, lines: lines == 0),
)
SCORE_FOR.slip(
    "table_for_rule",
    N_("Table for rule"),
    N_("Your answer is right only up to 4 rows. One calculation can give the answer for any number of rows."),
    lambda lines: [0, 10, 20, 30, 40][lines],
    lambda lines: min(lines, 4) * 10,
    symptom=lambda trials: all(trial.case[0] > 4 for trial in trials if trial.failed),
)
