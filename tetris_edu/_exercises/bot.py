"""Lesson 9."""

from collections.abc import Callable, Iterator, Mapping
from itertools import accumulate
from numbers import Real
from random import Random
from typing import Any

import numpy as np

from tetris_edu._checking.exercise import OTHERWISE, Case, Exercise, Hints, Trial, every_error, every_fault, recipe
from tetris_edu._course import Function
from tetris_edu._exercises.cases import I, L, O, S, T, Z, fits, piece_on_a_pile, pile, tower
from tetris_edu._language import N_
from tetris_edu._running.vetting import BadResult
from tetris_edu._text.boards import board_from
from tetris_edu.bot import _features, _moves
from tetris_edu.bot._moves import DELLACHERIE, DIRECTIONS, can_enter, placements, rate_move
from tetris_edu.collision import collides, drop_piece
from tetris_edu.region import HEIGHT, WIDTH, Board, empty_board
from tetris_edu.save_and_clear import find_full_rows, save_piece
from tetris_edu.shapes import Piece, move_piece, piece_cells

_ROW_FIRST = N_(
    "A board is read as `board[y, x]`, with `y` from 0 to 19 and `x` from 0 to 9. Test an index before you use it."
)


def _boards(rng: Random) -> Iterator[Case]:
    pictures = ["..T.......", "..T....... ..........", "..S....... .......... ..Z....... ..........", "", "LJ........"]
    pictures += [
        "I.I......O I.I......O",
        ".T......S. .T........ .......... .J......Z.",
        "..T....... " + ".......... " * 19,
    ]
    pictures += ["SZLJIOTSZL ........T.", ".S.T....Z. " * (HEIGHT - 1), "SZL....I.O " * HEIGHT]
    yield from ((board_from(picture),) for picture in pictures)
    yield (tower(),)
    yield from ((pile(rng, height),) for height in (3, 8, 12))


def _indexing_slip(exercise: Exercise) -> None:
    exercise.slip(
        "index_out_of_range",
        N_("Index out of range"),
        _ROW_FIRST,
        lambda board: board[0, WIDTH],
        symptom=every_error("IndexError: index"),
    )


def _heights(board: Board) -> list[int]:
    return list(np.maximum.accumulate(board != 0).sum(axis=0))


def _or_the_one_before(before: int, height: int) -> int:
    return height or before


COLUMN_HEIGHTS = Exercise(
    _features.column_heights,
    lesson=9,
    cases=_boards,
    hints=Hints(
        N_("Take one column at a time. Go down from row 0 until you meet a filled cell."),
        N_(
            "A top cell in row 19 means height 1, and one in row 17 means height 3. "
            "What about a column with no filled cell?"
        ),
        N_(
            "Going down must stop at a filled cell, and also at the floor. Test for the floor first. "
            "What do the row and the height always add up to?"
        ),
    ),
    plan={
        N_("Start with no heights"): 1,
        N_("Visit each column"): 1,
        N_("Go down to its top cell"): 3,
        N_("Keep its height"): 1,
        N_("Give back the heights"): 1,
    },
    wrong_lines=["heights.append(y)", "while board[y, x] == EMPTY:"],
)
COLUMN_HEIGHTS.slip(
    "counts_cells",
    N_("Counts cells"),
    N_("You count the filled cells. A height goes up to the top one, with any gaps under it."),
    lambda board: np.count_nonzero(board, axis=0),
)
COLUMN_HEIGHTS.slip(
    "row_for_height",
    N_("Row for height"),
    N_("That is the row of the top cell. Rows count from the top, and heights from the floor."),
    *[lambda board, empty=empty: [HEIGHT - h if h else empty for h in _heights(board)] for empty in (0, HEIGHT)],
)
COLUMN_HEIGHTS.slip(
    "off_by_one",
    N_("Off by one"),
    N_("Each height is one too small. A cell in row 19 gives height 1."),
    lambda board: [max(height - 1, 0) for height in _heights(board)],
    lambda board: [height - 1 for height in _heights(board)],
)
COLUMN_HEIGHTS.slip(
    "lowest_cell",
    N_("Lowest cell"),
    N_("You get the lowest filled cell. Stop looking at the first one that you meet from the top."),
    lambda board: [HEIGHT + 1 - height if height else 0 for height in _heights(board[::-1])],
)
COLUMN_HEIGHTS.slip(
    "empty_column",
    N_("Empty column"),
    N_("An empty column needs a height too, and it is 0."),
    lambda board: [height for height in _heights(board) if height],
    lambda board: [height or HEIGHT for height in _heights(board)],
    lambda board: list(accumulate(_heights(board), _or_the_one_before)),
)
_indexing_slip(COLUMN_HEIGHTS)


def _covered(board: Board) -> Any:
    return np.maximum.accumulate(board != 0) & (board == 0)


COUNT_HOLES = Exercise(
    _features.count_holes,
    lesson=9,
    cases=_boards,
    hints=Hints(
        N_("Take one column at a time. Every `EMPTY` cell below the column's top is a hole."),
        N_("Go down the column, and remember in a variable if you have passed a filled cell. Or use `column_heights`."),
        N_("A column of height 3 has its top in row 17. Which rows must you look at? Count the `EMPTY` cells in them."),
    ),
    plan={
        N_("Find the heights, and start the count"): 2,
        N_("Visit each cell from a column's top down"): 2,
        N_("Count it if it is empty"): 2,
        N_("Give back the count"): 1,
    },
    wrong_lines=["for y in range(heights[x]):"],
)
COUNT_HOLES.slip(
    "directly_below_only",
    N_("Directly below only"),
    N_("You count only a cell straight under a filled cell. The empty cells further down are holes too."),
    lambda board: np.count_nonzero((board[:-1] != 0) & (board[1:] == 0)),
)
COUNT_HOLES.slip(
    "every_empty_cell",
    N_("Every empty cell"),
    N_("An empty cell is a hole only if there is a filled cell above it, in its own column."),
    lambda board: np.count_nonzero(board == 0),
    lambda board: np.count_nonzero(board[HEIGHT - max(_heights(board)) :] == 0),
)
COUNT_HOLES.slip(
    "height_for_row",
    N_("Height for row"),
    N_("A height is counted from the floor, and a row from the top. A column's top cell is in row `HEIGHT - height`."),
    lambda board: sum(np.count_nonzero(board[height:, x] == 0) for x, height in enumerate(_heights(board))),
    lambda board: sum(np.count_nonzero(board[:height, x] == 0) for x, height in enumerate(_heights(board))),
)
COUNT_HOLES.slip(
    "not_reset",
    N_("Not reset"),
    N_(
        "What you found in one column is still there in the next one. "
        "Set your variable again at the start of each column."
    ),
    lambda board: np.count_nonzero(_covered(board.T.ravel())),
)
COUNT_HOLES.slip(
    "upside_down",
    N_("Upside down"),
    N_("You count empty cells that have a filled cell below them. Above means a smaller `y`."),
    lambda board: np.count_nonzero(_covered(board[::-1])),
)
COUNT_HOLES.slip(
    "one_for_each_column",
    N_("One for each column"),
    N_("A column can have several holes. Count them all."),
    lambda board: np.count_nonzero(_covered(board).any(axis=0)),
)
_indexing_slip(COUNT_HOLES)


def _changes(rows: Any, before: int = 1, after: int = 1, edge: int = 1) -> int:
    return int(np.count_nonzero(np.diff(np.pad(rows, ((0, 0), (before, after)), constant_values=edge))))


_NUMBERS_COMPARED = N_("Two filled cells of different shapes are not a transition. Compare only filled with empty.")

ROW_TRANSITIONS = Exercise(
    _features.row_transitions,
    lesson=9,
    cases=_boards,
    hints=Hints(
        N_("Go along each row. Remember whether the last thing that you passed was filled. It starts as the wall."),
        N_(
            "Count 1 whenever the cell differs from the last one. After the row, compare once more, with the right "
            "wall."
        ),
        N_(
            "An empty row has 2 transitions, so an empty board has 40. Compare only filled with empty: two different "
            "shapes side by side are no transition."
        ),
    ),
    plan={
        N_("Start the count"): 1,
        N_("Start each row at the left wall"): 2,
        N_("Compare each cell with the one before"): 5,
        N_("Compare the last cell with the right wall"): 2,
        N_("Give back the count"): 1,
    },
    wrong_lines=["before = False"],
)
ROW_TRANSITIONS.slip(
    "wall_missing",
    N_("Wall missing"),
    N_("Both walls count as filled, so an empty cell next to a wall is a transition. An empty row has 2."),
    *[lambda board, walls=walls: _changes(board != 0, *walls) for walls in [(0, 0), (1, 0), (0, 1)]],
    lambda board: _changes(board != 0, edge=0),
)
ROW_TRANSITIONS.slip(
    "numbers_compared",
    N_("Numbers compared"),
    _NUMBERS_COMPARED,
    lambda board: _changes(board),
    lambda board: _changes(board, 0, 0) + np.count_nonzero(board[:, [0, -1]] == 0),
)
ROW_TRANSITIONS.slip(
    "empty_rows_skipped",
    N_("Empty rows skipped"),
    N_("Count the empty rows too. Each has 2."),
    lambda board: _changes(board[board.any(axis=1)] != 0),
)
ROW_TRANSITIONS.slip(
    "one_way_only",
    N_("One way only"),
    N_("Count both changes: filled to empty, and empty to filled."),
    lambda board: _changes(board != 0) // 2,
)
_indexing_slip(ROW_TRANSITIONS)


def _landings(rng: Random) -> Iterator[Case]:
    gap, slot = "IIIIIIII..", "JJJJJJJJJ."
    yield from [(board_from(gap), Piece(O, 0, 8, 18)), (board_from(f"{gap} {gap}"), Piece(O, 0, 8, 18))]
    yield from [(board_from(f"{slot} " * rows), Piece(I, 0, 9, 16)) for rows in (0, 1, 3, 4)]
    yield board_from("JJJ....LLL"), Piece(I, 1, 3, 19)
    yield board_from({0: "SZLJIOT...", 1: "T........S"}), Piece(L, 3, 7, 0)
    yield board_from("..JJJJJJJJ L.LLLLLL.L S.ZZZZZZZT"), Piece(L, 2, 0, 17)  # the rows are not next to each other
    for _ in range(6):
        board, piece = piece_on_a_pile(rng, landed=True)
        board[[y for _, y in rng.sample(piece_cells(piece), 2)]] = S
        for x, y in piece_cells(piece):
            board[y, x] = 0
        yield board, piece


def _eroding(result: Callable[[int, int], int]) -> Function:
    def program(board: Board, piece: Piece) -> int:
        rows = find_full_rows(save_piece(board, piece))
        return result(len(rows), sum(y in rows for _, y in piece_cells(piece)))

    return program


ERODED_CELLS = Exercise(
    _features.eroded_cells,
    lesson=9,
    cases=_landings,
    valid=fits,
    hints=Hints(
        N_("The piece is not on the board yet. Call `save_piece` first, and then find the full rows."),
        N_("Count the cells of `piece_cells(piece)` whose `y` is in that list. Multiply by the length of the list."),
    ),
    plan={
        N_("Find the rows that the landing fills"): 1,
        N_("Count the piece's cells in them"): 4,
        N_("Put the two numbers together"): 1,
    },
    wrong_lines=["rows = find_full_rows(board)", "if cell[0] in rows:"],
)
ERODED_CELLS.slip(
    "piece_not_saved",
    N_("Piece not saved"),
    N_("You always get 0."),
    lambda board, piece: len(find_full_rows(board)),
    causes={"call_missing": N_("Look for full rows on the board that `save_piece` returns.")},
)
ERODED_CELLS.slip(
    "not_multiplied",
    N_("Not multiplied"),
    N_("There are two counts, the full rows and the piece's cells in them. Multiply one by the other."),
    *map(_eroding, [lambda rows, cells: rows, lambda rows, cells: cells, lambda rows, cells: rows + cells]),
)
ERODED_CELLS.slip(
    "all_cells",
    N_("All cells"),
    N_("Count only the piece's own cells that lie in a full row."),
    *map(_eroding, [lambda rows, cells: rows * 4, lambda rows, cells: rows * WIDTH]),
)

_ROOF = board_from({0: "...Z......", 19: "OO........"})
_CLIFFS = board_from({0: "....S.....", 1: ".........S", 2: "T.........", 12: "......T..."})


def _listing(
    finish: Callable[[Board, Piece], Piece] = drop_piece,
    test: Callable[[Board, Piece], bool] = can_enter,
    turns: Mapping[int, int] = DIRECTIONS,
    xs: range = range(WIDTH),
) -> Function:
    def program(board: Board, shape: int) -> list[Piece]:
        tops = [Piece(shape, direction, x, 0) for direction in range(turns[shape]) for x in xs]
        return [finish(board, piece) for piece in tops if test(board, piece)]

    return program


PLACEMENTS = Exercise(
    _moves.placements,
    lesson=9,
    cases=lambda rng: [
        *[(empty_board(), O), (empty_board(), I), (_ROOF, S), (_CLIFFS, T)],
        *((pile(rng, height), shape) for height, shape in [(9, L), (18, rng.randint(1, 7)), (20, I)]),
    ],
    same=lambda pieces: sorted((piece.shape, *sorted(piece_cells(piece))) for piece in pieces),
    hints=Hints(
        recipe(
            N_("Try each direction that the shape has. `DIRECTIONS` says how many there are."),
            N_("For each direction, try each `x` from left to right."),
            N_("If the piece can enter, drop it, and add the dropped piece to your list."),
        ),
        N_("Each piece starts with its anchor in row 0. If `can_enter` returns `False`, skip it."),
    ),
    plan={
        N_("Start with no pieces"): 1,
        N_("Make a piece for each direction and column"): 3,
        N_("Drop it if it can enter"): 2,
        N_("Give back the pieces"): 1,
    },
    wrong_lines=["found.append(piece)"],
)
PLACEMENTS.slip(
    "not_dropped",
    N_("Not dropped"),
    N_("These pieces are still at the top. Append what `drop_piece` returns."),
    _listing(lambda b, p: p),
)
PLACEMENTS.slip(
    "not_tested",
    N_("Not tested"),
    N_("Some of your pieces do not fit. Ask `can_enter` before you drop one."),
    _listing(test=lambda board, piece: True),
)
PLACEMENTS.slip(
    "under_a_roof",
    N_("Under a roof"),
    N_("This piece fits, but it could not fall in past the cell above it. `can_enter` tests for that too."),
    _listing(test=lambda board, piece: not collides(board, piece)),
)
PLACEMENTS.slip(
    "listed_twice",
    N_("Listed twice"),
    N_("Some shapes look the same in several directions. `DIRECTIONS[shape]` says how many to try."),
    _listing(turns=dict.fromkeys(DIRECTIONS, 4)),
)
PLACEMENTS.slip(
    "first_direction_only",
    N_("First direction only"),
    N_("Only direction 0 is listed."),
    _listing(turns=dict.fromkeys(DIRECTIONS, 1)),
    causes={
        "return_in_loop": N_("Your `return` is inside the loop, so the loop stops too early."),
        OTHERWISE: N_("Make a piece for each direction that the shape has."),
    },
)
PLACEMENTS.slip(
    "columns_left_out",
    N_("Columns left out"),
    N_("Some columns are never tried. Try all of `range(WIDTH)`, and skip those where `can_enter` returns `False`."),
    *[_listing(xs=xs) for xs in (range(9), range(8), range(7), range(1, 10))],
)
PLACEMENTS.slip(
    "one_step",
    N_("One step"),
    N_("Each piece falls only one row. Use `drop_piece`."),
    _listing(lambda b, p: move_piece(p, 0, 1)),
)


def _choices(rng: Random) -> Iterator[Case]:
    yield from [(board_from("IIIIII..II"), O, DELLACHERIE), (empty_board(), O, (-1, 0, 0, 0, 0, 0))]
    yield board_from({0: "S.Z.L.JJ.T"}), O, DELLACHERIE
    yield board_from("JJJ..LLLLL"), O, (0, 0, -99999, 0, 0, 0)
    # A roof leaves few placements, which keeps the check quick.
    yield board_from({0: "SZLJIOTS.."}), O, DELLACHERIE
    yield board_from({0: "SZLJIOT..."}), S, (0, 1, 0, 0, 0, 0)  # a tie between directions, at 0
    yield board_from({0: "SZLJIOT...", 18: "IIIIIIII..", 19: "IIIIIIIII."}), T, DELLACHERIE  # the last placement wins
    yield board_from({0: "SZLJIOT...", 1: "........Z."}), L, DELLACHERIE  # it can fill the top row
    pit = board_from({0: "....SZLJIT", 17: ".T........", 18: "SS..IIIIII", 19: "LL..IIIIII"})
    # Each weight decides alone. Quarters need no rounding, so a tie is a tie however the rating is added up.
    for feature, weight in enumerate([-0.25, 0.25, 1000, -0.25, -0.25, 0.25]):
        yield pit, O, tuple(weight * (n == feature) for n in range(6))
    for shape in (S, L, I):
        board = pile(rng, 3)
        board[0, rng.choice([np.s_[:7], np.s_[3:]])] = Z
        yield board, shape, tuple(rng.randint(-5, 5) for _ in range(6))


def _choosing(choose: Callable[[list[Piece], Callable[[Piece], float]], object]) -> Function:
    def program(board: Board, shape: int, weights: tuple[float, ...]) -> object:
        moves = placements(board, shape)
        return choose(moves, lambda piece: rate_move(board, piece, weights)) if moves else None

    return program


def _misses_the_lowest_rated(trials: list[Trial]) -> bool:
    rated = [trial for trial in trials if trial.expected.value]
    rated.sort(key=lambda trial: rate_move(trial.case[0], trial.expected.value, trial.case[2]))
    lowest = rated[: sum(trial.failed for trial in trials)]
    return all(trial.got.value is None and not trial.got.fault for trial in lowest)


BEST_MOVE = Exercise(
    _moves.best_move,
    lesson=9,
    cases=_choices,
    same=lambda piece: piece and (piece.shape, sorted(piece_cells(piece))),
    hints=Hints(
        recipe(
            N_("Rate each piece from `placements`, with `rate_move`."),
            N_("Keep the best piece so far, and its rating, in two variables."),
            N_("After the loop, return the best piece."),
        ),
        N_(
            "At the start there is no best piece, which you can write as `None`. "
            "Ratings are often below 0, so the first placement must always be taken."
        ),
        N_(
            "Take a piece if it is the first, or if its rating is better. An equal rating is not better. "
            "Then change both variables."
        ),
    ),
    plan={
        N_("Start with no best piece"): 2,
        N_("Rate each placement"): 2,
        N_("Remember it if it is the best so far"): 3,
        N_("Give back the best"): 1,
    },
    wrong_lines=["if rating > best_rating:", "return piece"],
)
BEST_MOVE.slip(
    "start_too_high",
    N_("Start too high"),
    N_(
        "Every rating here is below the value that you start from, so nothing is chosen. "
        "Always take the first placement."
    ),
    _choosing(lambda moves, rate: best if rate(best := max(moves, key=rate)) > 0 else None),
    symptom=_misses_the_lowest_rated,
)
BEST_MOVE.slip(
    "worst_move",
    N_("Worst move"),
    N_("You choose the lowest rating. Higher is better."),
    _choosing(lambda m, rate: min(m, key=rate)),
)
BEST_MOVE.slip(
    "last_of_a_tie",
    N_("Last of a tie"),
    N_("If two ratings are equal, take the first one. Replace the best only when a rating is greater: `>`, not `>=`."),
    _choosing(lambda moves, rate: max(moves[::-1], key=rate)),
)
BEST_MOVE.slip(
    "record_not_kept",
    N_("Record not kept"),
    N_("You end with the last placement, whatever its rating."),
    _choosing(lambda moves, rate: moves[-1]),
    causes={OTHERWISE: N_("Take a piece only if it is better than the best so far, and then store its rating too.")},
)
BEST_MOVE.slip(
    "first_move_only",
    N_("First move only"),
    N_("You always take the first placement."),
    _choosing(lambda moves, rate: moves[0]),
    causes={
        "return_in_loop": N_("Your `return` is inside the loop, so the loop stops too early."),
        OTHERWISE: N_("A later one with a better rating must replace it."),
    },
)
BEST_MOVE.slip(
    "rating_for_piece",
    N_("Rating for piece"),
    N_("That is the best rating. Return the piece that has it."),
    _choosing(lambda moves, rate: max(map(rate, moves))),
    symptom=every_fault(lambda fault: isinstance(fault.error, BadResult) and isinstance(fault.error.value, Real)),
)
BEST_MOVE.slip(
    "no_placement",
    N_("No placement"),
    N_("On a very full board there is no placement at all. Return `None` then."),
    lambda board, shape, weights: max(placements(board, shape), key=lambda piece: rate_move(board, piece, weights)),
    symptom=lambda trials: all(trial.expected.value is None for trial in trials if trial.failed),
)

COLUMN_TRANSITIONS = Exercise(
    _features.column_transitions,
    lesson=9,
    core=False,
    cases=_boards,
    hints=Hints(
        N_("It is like `row_transitions`, but for columns, with one difference: it starts from empty, above the top."),
        N_("Compare each row with the row below it, and then the last row with the floor. An empty board has 10."),
    ),
    plan={
        N_("Start the count"): 1,
        N_("Start each column above the top"): 2,
        N_("Compare each cell with the one above"): 5,
        N_("Compare the last cell with the floor"): 2,
        N_("Give back the count"): 1,
    },
    wrong_lines=["before = True"],
)
COLUMN_TRANSITIONS.slip(
    "floor_missing",
    N_("Floor missing"),
    N_("The floor counts as filled."),
    lambda board: _changes(board.T != 0, 1, 0, edge=0),
    lambda board: _changes(board.T != 0, 0, 0),
)
COLUMN_TRANSITIONS.slip(
    "top_edge",
    N_("Top edge"),
    N_("The space above row 0 counts as empty."),
    lambda board: _changes(board.T != 0),
    lambda board: _changes(board.T != 0, 0, 1),
)
COLUMN_TRANSITIONS.slip(
    "numbers_compared",
    N_("Numbers compared"),
    _NUMBERS_COMPARED,
    lambda board: _changes(board.T, 1, 0, edge=0) + np.count_nonzero(board[-1] == 0),
)
_indexing_slip(COLUMN_TRANSITIONS)


def _wells(board: Board, wall: int = 1) -> Any:
    filled = np.pad(board != 0, ((0, 0), (1, 1)), constant_values=wall)
    return filled[:, :-2] & ~filled[:, 1:-1] & filled[:, 2:]


def _depths(wells: Any, empty: Any) -> int:
    return sum(int(np.cumprod(empty[y:, x]).sum()) for y, x in np.argwhere(wells))


CUMULATIVE_WELLS = Exercise(
    _features.cumulative_wells,
    lesson=9,
    core=False,
    cases=_boards,
    hints=Hints(
        N_("First find the well cells: `EMPTY`, with a filled cell or a wall on the left and on the right."),
        N_(
            "From each well cell, count it and the `EMPTY` cells straight below it, down to a filled cell or the floor."
        ),
    ),
    plan={
        N_("Start the total"): 1,
        N_("Go up each column from the floor"): 3,
        N_("Keep the depth of the gap"): 4,
        N_("Add it if both sides are filled"): 2,
        N_("Give back the total"): 1,
    },
    wrong_lines=["total = total + 1"],
)
CUMULATIVE_WELLS.slip(
    "not_cumulative",
    N_("Not cumulative"),
    N_("Each well cell also counts the empty cells below it."),
    lambda board: np.count_nonzero(_wells(board)),
)
CUMULATIVE_WELLS.slip(
    "wall_missing",
    N_("Wall missing"),
    N_("A wall counts as a filled side."),
    lambda board: _depths(_wells(board, 0), board == 0),
)
CUMULATIVE_WELLS.slip(
    "only_wells_below",
    N_("Only wells below"),
    N_("The empty cells below a well cell count, whether or not their own sides are filled."),
    lambda board: _depths(_wells(board), _wells(board)),
)
CUMULATIVE_WELLS.slip(
    "past_the_bottom",
    N_("Past the bottom"),
    N_("Stop counting at the first filled cell under a well cell."),
    lambda board: sum(np.count_nonzero(board[y:, x] == 0) for y, x in np.argwhere(_wells(board))),
)
_indexing_slip(CUMULATIVE_WELLS)
