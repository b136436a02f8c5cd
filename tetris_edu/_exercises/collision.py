"""Lesson 4."""

from collections.abc import Callable, Iterator, Mapping
from itertools import product
from random import Random
from typing import Any

from tetris_edu import collision
from tetris_edu._checking.exercise import OTHERWISE, Case, Exercise, Hints, every_miss, recipe
from tetris_edu._course import Function
from tetris_edu._exercises import extras
from tetris_edu._exercises.cases import (
    I,
    J,
    L,
    O,
    T,
    any_piece,
    falls,
    fits,
    obstacle,
    piece_on_a_pile,
    pile,
    stopped_at_each_edge,
)
from tetris_edu._language import N_, _
from tetris_edu._text.boards import board_from
from tetris_edu.collision import collides, drop_piece
from tetris_edu.region import HEIGHT, WIDTH, Board, empty_board, is_inside
from tetris_edu.shapes import SHAPES, Piece, move_piece, piece_cells, rotate_piece


def _placements(rng: Random) -> Iterator[Case]:
    empty = empty_board()
    for x, y in [(4, 5), (0, 5), (8, 5), (4, 0), (4, 18), (-1, 5), (9, 5), (4, 19), (4, -1), (11, 5), (4, 21)]:
        yield empty, Piece(O, 0, x, y)
    yield from [(empty, Piece(T, 2, 0, 6)), (empty, Piece(I, 0, 10, 3)), (empty, Piece(I, 1, 2, 20))]
    yield from [(empty, Piece(I, 0, -1, 3)), (empty, Piece(I, 1, 2, -1)), (empty, Piece(T, 2, 10, 3))]
    yield from [(empty, Piece(I, 0, 4, 17)), (empty, Piece(I, 1, 7, 12)), (empty, Piece(L, 3, 4, 18))]
    for shape, (x, y) in enumerate([*piece_cells(Piece(T, 0, 2, 6)), (2, 7), (3, 8), (6, 2)], 1):
        board = empty_board()
        board[y, x] = shape
        yield board, Piece(T, 0, 2, 6)
    yield board_from({6: "..TTT.....", 7: "...T......"}), Piece(T, 0, 2, 6)
    yield from ((board, rotate_piece(piece)) for board, piece in stopped_at_each_edge(rotate_piece))
    yield from (piece_on_a_pile(rng, landed=True) for _round in range(5))
    yield from ((pile(rng), move_piece(any_piece(rng), rng.randint(-2, 2), rng.randint(0, 3))) for _round in range(12))


def _about_the_piece(board: Board, piece: Piece) -> str:
    if blocked := obstacle(board, piece):
        return _("This piece has {obstacle}.").format(obstacle=blocked)
    return _("All four cells of this piece are inside the region, and empty.")


COLLIDES = Exercise(
    collision.collides,
    lesson=4,
    cases=_placements,
    about=_about_the_piece,
    hints=Hints(
        recipe(
            N_("Loop over the cells of the piece."),
            N_("If a cell is outside the region, return `True`."),
            N_("If a cell is filled, return `True`."),
            N_("After the loop, return `False`."),
        ),
        N_("For each cell, first ask `is_inside(x, y)`. Only a cell that is inside can be looked up as `board[y, x]`."),
    ),
    plan={
        N_("Visit each cell of the piece"): 1,
        N_("Stop at a cell that is outside"): 2,
        N_("Stop at a cell that is filled"): 2,
        N_("Answer when no cell was bad"): 1,
    },
    wrong_lines=["if board[x, y] != EMPTY:", "if not is_inside(piece.x, piece.y):"],
)


def _hit(board: Board, x: int, y: int) -> bool:
    return not is_inside(x, y) or bool(board[y, x])


def _any_cell(test: Callable[[Board, int, int], Any], cells: slice = slice(4)) -> Function:
    return lambda board, piece: any(test(board, x, y) for x, y in piece_cells(piece)[cells])


def _walls(left: float = 0, right: float = WIDTH, top: float = 0, bottom: float = HEIGHT) -> Function:
    return _any_cell(lambda board, x, y: not (left <= x < right and top <= y < bottom) or board[y, x])


def _outside(piece: Piece) -> bool:
    return not all(is_inside(x, y) for x, y in piece_cells(piece))


def _on_saved(board: Board, piece: Piece) -> bool:
    return any(is_inside(x, y) and board[y, x] for x, y in piece_cells(piece))


COLLIDES.slip(
    "left_wall_wraps",
    N_("Left wall wraps"),
    N_(
        "Python reads `board[y, -1]` as the last column, so the left wall needs its own test. `is_inside` has all four."
    ),
    _walls(left=-99),
    _walls(left=-99, top=-99),
)
COLLIDES.slip(
    "ceiling_wraps",
    N_("Ceiling wraps"),
    N_("Python reads `board[-1, x]` as the bottom row, so the top needs its own test. `is_inside` has all four."),
    _walls(top=-99),
)
COLLIDES.slip(
    "bound_off_by_one",
    N_("Bound off by one"),
    N_("Your test for the walls lets in column 10 or row 20. The last column is 9, and the last row is 19."),
    *[_walls(0, right, top, bottom) for right, bottom in [(11, 21), (11, 20), (10, 21)] for top in (0, -99)],
)
COLLIDES.slip(
    "index_before_test",
    N_("Index before test"),
    N_("You look at `board[y, x]` before you know that the cell is inside. Test `is_inside` first."),
    _any_cell(lambda board, x, y: board[y, x] or not is_inside(x, y)),
)
COLLIDES.slip(
    "wall_missing",
    N_("Wall missing"),
    N_(
        "You read `board[y, x]` for a cell that is outside the region. Test `is_inside` first. "
        "A cell that is outside is a collision."
    ),
    _walls(-99, 99, -99, 99),
    *[_walls(right=99, top=top) for top in (0, -99)],
    *[_walls(bottom=99, top=top) for top in (0, -99)],
)
COLLIDES.slip(
    "and_for_or",
    N_("And for or"),
    N_("A cell is bad if it is outside, or if it is filled. One of the two is enough, and `and` asks for both."),
    _any_cell(lambda board, x, y: not is_inside(x, y) and board[y, x]),
)
COLLIDES.slip(
    "swapped",
    N_("Swapped"),
    N_("A cell is `(x, y)` and the test is `is_inside(x, y)`, but the board is read row first: `board[y, x]`."),
    _any_cell(lambda board, x, y: not is_inside(x, y) or board[x, y]),
    _any_cell(lambda board, x, y: not is_inside(y, x) or board[y, x]),
    _any_cell(lambda board, x, y: _hit(board, y, x)),
    _walls(right=HEIGHT, bottom=WIDTH),
)
COLLIDES.slip(
    "first_cell_only",
    N_("First cell only"),
    N_("Only the first cell, the anchor, decides your answer."),
    _any_cell(_hit, slice(1)),
    causes={
        "return_in_loop break_for_skip": N_("Return `False` only after the loop, when you have tested every cell."),
        OTHERWISE: N_("Test all four cells."),
    },
)
COLLIDES.slip(
    "last_cell_only",
    N_("Last cell only"),
    N_("Only the last cell decides your answer."),
    _any_cell(_hit, slice(3, 4)),
    causes={
        "not_indented": N_("Your test must be inside the loop."),
        "total_replaced line_not_needed": N_("A later cell overwrites what an earlier cell has found."),
        OTHERWISE: N_("Return `True` as soon as one cell is bad."),
    },
)
COLLIDES.slip(
    "all_for_any",
    N_("All for any"),
    N_("You say `True` only when all four cells are bad. One bad cell is enough."),
    lambda board, piece: all(_hit(board, x, y) for x, y in piece_cells(piece)),
)
COLLIDES.slip(
    "test_inverted",
    N_("Test inverted"),
    N_("You say that a piece collides when it fits."),
    _any_cell(lambda board, x, y: not is_inside(x, y) or not board[y, x]),
    _any_cell(lambda board, x, y: is_inside(x, y) or board[y, x]),
    causes={
        "test_inverted true_for_false": N_(
            "One of your tests asks the opposite question. A cell is bad if it is `not` "
            "inside, or if it is not `EMPTY`."
        )
    },
)
COLLIDES.slip(
    "offsets_for_cells",
    N_("Offsets for cells"),
    N_("You test the offsets, not the cells. `piece_cells(piece)` gives the cells, with the anchor added once."),
    lambda board, piece: any(_hit(board, x, y) for x, y in SHAPES[piece.shape][piece.direction]),
    lambda board, piece: any(_hit(board, piece.x + x, piece.y + y) for x, y in piece_cells(piece)),
)
COLLIDES.slip(
    "looks_below",
    N_("Looks below"),
    N_("You test the row below. `collides` asks about the place where the piece is now."),
    _any_cell(lambda board, x, y: _hit(board, x, y + 1)),
    _any_cell(lambda board, x, y: not is_inside(x, y) or board[y + 1, x]),
)
COLLIDES.slip(
    "saved_cells_ignored",
    N_("Filled cells ignored"),
    N_("The walls work, but your piece goes through filled cells. Look at `board[y, x]` for each cell too."),
    lambda board, piece: _outside(piece),
)
COLLIDES.slip(
    "some_shapes_only",
    N_("Some shapes only"),
    N_("A filled cell can hold any number from 1 to 7. Test for `!= EMPTY`."),
    _any_cell(lambda board, x, y: not is_inside(x, y) or board[y, x] == 1),
    _any_cell(lambda board, x, y: not is_inside(x, y) or board[y, x] > 1),
    lambda board, piece: _outside(piece) or any(board[y, x] == piece.shape for x, y in piece_cells(piece)),
)
COLLIDES.slip(
    "outside_allowed",
    N_("Outside allowed"),
    N_("Filled cells work, but your piece can leave the region. A cell outside it is a collision too."),
    lambda board, piece: _on_saved(board, piece),
    symptom=every_miss(lambda got, right, board, piece: right and not _on_saved(board, piece)),
)
COLLIDES.slip(
    "walls_too_tight",
    N_("Walls too tight"),
    N_("A piece may touch a wall. Columns 0 and 9, and rows 0 and 19, are inside the region."),
    _walls(left=1),
    _walls(right=9, bottom=19),
    symptom=every_miss(
        lambda got, right, board, p: got and any(x in (0, 9) or y in (0, 19) for x, y in piece_cells(p))
    ),
)
COLLIDES.slip(
    "index_out_of_range",
    N_("Index out of range"),
    N_("You read a place that is not on the board."),
    _any_cell(lambda board, x, y: board[x, y]),
    symptom=lambda trials: any(t.got.fault and t.got.fault.text.startswith("index ") for t in trials),
    causes={
        "swapped": N_("A board is read row first: `board[y, x]`."),
        OTHERWISE: N_("Read a cell only when you know that it is inside."),
    },
)


def _moves(rng: Random) -> Iterator[Case]:
    empty, block = empty_board(), board_from({7: ".....Z...."})
    steps = [(1, 0), (-1, 0), (0, 1)]
    yield from ((empty, Piece(O, 0, x, y), *step) for (x, y), step in product([(4, 5), (0, 5), (8, 18)], steps))
    yield from ((block, Piece(O, 0, x, y), *step) for (x, y), step in zip([(3, 6), (6, 6), (4, 5)], steps, strict=True))
    yield from [(empty, Piece(T, 1, 3, 5), 2, 3), (empty, Piece(O, 0, 7, 5), 1, 0), (empty, Piece(O, 0, 4, 17), 0, 1)]
    yield from [(empty, Piece(I, 1, 0, 0), 1, 0), (empty, Piece(L, 3, 4, 17), 0, 1)]
    # A long or diagonal move is one jump: only the place where it ends must fit.
    yield from [(empty, Piece(L, 3, 1, 9), 4, -2), (empty, Piece(J, 3, 4, 1), 0, -2), (block, Piece(O, 0, 4, 4), 0, 4)]
    yield from [(empty, Piece(O, 0, 4, 18), 1, 1), (block, Piece(O, 0, 3, 6), 1, 2), (block, Piece(O, 0, 4, 4), 2, 2)]
    yield empty, Piece(O, 0, 0, 5), -1, 1
    yield from ((*place, *step) for step in steps for place in stopped_at_each_edge(move_piece, *step))
    yield from ((*piece_on_a_pile(rng, landed=bool(n % 2)), *rng.choice(steps)) for n in range(6))


def _about_the_move(board: Board, piece: Piece, dx: int, dy: int) -> str:
    if blocked := obstacle(board, move_piece(piece, dx, dy)):
        return _("The moved piece would have {obstacle}.").format(obstacle=blocked)
    return _("The moved piece fits.")


def _about_the_turn(board: Board, piece: Piece) -> str:
    if blocked := obstacle(board, rotate_piece(piece)):
        return _("The turned piece would have {obstacle}.").format(obstacle=blocked)
    return _("The turned piece fits.")


def _trying_slips(exercise: Exercise, step: Callable[..., Piece], seen: Mapping[str, str]) -> None:
    """try_move and try_rotate have one pattern, and so the same slips. `seen` has the messages that differ, by id."""

    def program(choose: Callable[[Board, Piece, Piece], object]) -> Function:
        return lambda board, piece, *by: choose(board, piece, step(piece, *by))

    exercise.slip(
        "never_refused",
        N_("Never refused"),
        seen["never_refused"],
        program(lambda board, old, new: new),
    )
    exercise.slip(
        "never_allowed",
        N_("Never allowed"),
        seen["never_allowed"],
        program(lambda board, old, new: old),
    )
    exercise.slip(
        "test_inverted",
        N_("Test inverted"),
        seen["test_inverted"],
        program(lambda board, old, new: new if collides(board, new) else old),
    )
    exercise.slip(
        "yes_or_no",
        N_("Yes or no"),
        seen["yes_or_no"],
        program(lambda board, old, new: not collides(board, new)),
        program(lambda board, old, new: collides(board, new)),
        program(lambda board, old, new: not collides(board, new) and new),
    )
    exercise.slip(
        "walls_only",
        N_("Walls only"),
        N_("Your test misses some collisions. `collides` looks at all four cells, for walls and for filled cells."),
        program(lambda board, old, new: old if _outside(new) else new),
    )
    exercise.slip(
        "done_twice",
        N_("Done twice"),
        seen["done_twice"],
        lambda board, piece, *by: piece if collides(board, new := step(piece, *by)) else step(new, *by),
    )
    exercise.slip(
        "undone_wrongly",
        N_("Undone wrongly"),
        N_(
            "When the new piece does not fit, return the old piece as it is. "
            "You do not need to move it or turn it again."
        ),
        program(lambda board, old, new: move_piece(old, 0, -1) if collides(board, new) else new),
        symptom=every_miss(lambda got, right, board, piece, *by: right == piece and got != step(piece, *by)),
    )


TRY_MOVE = Exercise(
    collision.try_move,
    lesson=4,
    cases=_moves,
    valid=fits,
    about=_about_the_move,
    hints=Hints(
        recipe(
            N_("Make the moved piece with `move_piece`, and keep it in a new variable."),
            N_("Test it with `collides`."),
            N_("Always return a piece: the moved one, or the old one."),
        ),
        N_(
            "`collides` gives `True` when a piece does not fit. Which piece do you return then? "
            "And which one otherwise?"
        ),
    ),
    plan={N_("Make the new piece"): 1, N_("Refuse it if it does not fit"): 2, N_("Otherwise take it"): 1},
    wrong_lines=["if collides(board, piece):"],
)
_trying_slips(
    TRY_MOVE,
    move_piece,
    {
        "never_refused": N_(
            "You return the moved piece even when it does not fit. Give `collides` the moved piece, and keep the old "
            "one under its own name, so that you can return it."
        ),
        "never_allowed": N_(
            "You always return the old piece, even when the moved one fits. Do you keep what `move_piece` returns? Can "
            "your test ever choose it?"
        ),
        "test_inverted": N_("Your two cases are swapped. `collides` is `True` when the moved piece does not fit."),
        "yes_or_no": N_("Return a piece in both cases: the moved one if it fits, and the old one if it does not."),
        "done_twice": N_(
            "The piece is moved twice. Call `move_piece` once, and use that result for the test and for the `return`."
        ),
    },
)
TRY_MOVE.slip(
    "anchor_only",
    N_("Anchor only"),
    N_("You test only the anchor. `collides` looks at all four cells, for walls and for filled cells."),
    lambda board, piece, dx, dy: move_piece(piece, dx, dy) if is_inside(piece.x + dx, piece.y + dy) else piece,
)
TRY_MOVE.slip(
    "swapped",
    N_("Swapped"),
    N_("`move_piece` takes `dx` before `dy`."),
    lambda board, piece, dx, dy: piece if collides(board, moved := move_piece(piece, dy, dx)) else moved,
)


def _turns(rng: Random) -> Iterator[Case]:
    empty = empty_board()
    yield from ((empty, Piece(T, direction, 4, 5)) for direction in range(4))
    yield from [(empty, Piece(I, 0, 8, 5)), (empty, Piece(I, 1, 3, 18)), (empty, Piece(T, 1, 0, 5))]
    yield from [(board_from({5: "......Z..."}), Piece(I, 0, 4, 5)), (board_from({7: "....Z....."}), Piece(I, 0, 3, 5))]
    at_a_wall = [Piece(O, 0, 8, 18), Piece(I, 1, 0, 0), Piece(I, 0, 6, 16), Piece(T, 2, 8, 5)]  # and each can turn
    yield from ((empty, piece) for piece in at_a_wall)
    yield from stopped_at_each_edge(rotate_piece)
    yield from (piece_on_a_pile(rng, landed=bool(n % 3)) for n in range(9))


TRY_ROTATE = Exercise(
    collision.try_rotate,
    lesson=4,
    cases=_turns,
    valid=fits,
    about=_about_the_turn,
    hints=Hints(
        recipe(
            N_("Make the turned piece with `rotate_piece`, and keep it in a new variable."),
            N_("Test it with `collides`."),
            N_("Always return a piece: the turned one, or the old one."),
        ),
        N_(
            "`collides` gives `True` when a piece does not fit. Which piece do you return then? "
            "And which one otherwise?"
        ),
    ),
    plan={N_("Make the new piece"): 1, N_("Refuse it if it does not fit"): 2, N_("Otherwise take it"): 1},
    wrong_lines=["if collides(board, piece):", "turned = rotate_piece"],
)
_trying_slips(
    TRY_ROTATE,
    rotate_piece,
    {
        "never_refused": N_(
            "You return the turned piece even when it does not fit. Give `collides` the turned piece, and keep the old "
            "one under its own name, so that you can return it."
        ),
        "never_allowed": N_(
            "You always return the old piece, even when the turned one fits. Do you keep what `rotate_piece` returns? "
            "Can your test ever choose it?"
        ),
        "test_inverted": N_("Your two cases are swapped. `collides` is `True` when the turned piece does not fit."),
        "yes_or_no": N_("Return a piece in both cases: the turned one if it fits, and the old one if it does not."),
        "done_twice": N_(
            "The piece is turned twice. Call `rotate_piece` once, and use that result for the test and for the "
            "`return`."
        ),
    },
)


def _drops(rng: Random) -> Iterator[Case]:
    empty = empty_board()
    yield from [(empty, Piece(O, 0, 4, 14)), (empty, Piece(O, 0, 4, 18)), (empty, Piece(I, 1, 2, 0))]
    yield from [(board_from({12: ".....Z...."}), Piece(T, 0, 3, 5)), (board_from({3: "....Z....."}), Piece(T, 1, 4, 6))]
    yield from falls()
    yield from (piece_on_a_pile(rng) for _round in range(5))


def _fall(board: Board, piece: Piece, dx: int = 0, dy: int = 1, most: int = 99) -> Piece:
    while most and not collides(board, move_piece(piece, dx, dy)):
        piece, most = move_piece(piece, dx, dy), most - 1
    return piece


def _stuck(board: Board, piece: Piece, dy: int) -> Piece:
    while not collides(board, move_piece(piece, 0, dy)):
        pass
    return piece


DROP_PIECE = Exercise(
    collision.drop_piece,
    lesson=4,
    cases=_drops,
    valid=fits,
    hints=Hints(
        recipe(
            N_(
                "Repeat while the piece does not collide after one move down. "
                "You need `not`, `collides` and `move_piece` for that test."
            ),
            N_("Inside the loop, move the piece one row down, and keep it."),
            N_("After the loop, return the piece."),
        ),
        N_(
            "`move_piece` changes nothing: it returns a new piece. Store that in the variable that the test looks at, "
            "or the loop never ends."
        ),
    ),
    plan={
        N_("Repeat while there is room below"): 1,
        N_("Go down one row"): 1,
        N_("Give back the piece where it stops"): 1,
    },
    wrong_lines=["while not collides(board, piece):", "move_piece(piece, 0, 1)"],
)
DROP_PIECE.slip(
    "one_too_far",
    N_("One too far"),
    N_("Your loop stops after the piece has gone into something. Test the place below before you move there."),
    lambda board, piece: move_piece(_fall(board, piece), 0, 1),
)
DROP_PIECE.slip(
    "one_too_few",
    N_("One too few"),
    N_("The piece stops one row too high. The last place that fits is the answer."),
    lambda board, piece: move_piece(_fall(board, piece), 0, -1),
    symptom=every_miss(lambda got, right, *case: got == move_piece(right, 0, -1)),
)
DROP_PIECE.slip(
    "one_step",
    N_("One step"),
    N_("The piece falls only one row."),
    lambda board, piece: _fall(board, piece, most=1),
    lambda board, piece: move_piece(piece, 0, 1),
    lambda board, piece: None if _fall(board, piece) == piece else move_piece(piece, 0, 1),
    causes={
        "if_for_while": N_("`if` runs once, and `while` repeats."),
        "return_in_loop": N_("Your `return` is inside the loop, so the loop stops too early."),
        OTHERWISE: N_("It must fall again and again, until it cannot."),
    },
)
DROP_PIECE.slip(
    "never_falls",
    N_("Never falls"),
    N_("The piece does not fall."),
    lambda board, piece: piece,
    symptom=lambda trials: all(t.got.value == t.case[1] for t in trials if t.expected.value != t.case[1]),
    causes={
        "test_inverted true_for_false wrong_test": N_("Your loop must run while there is room below."),
        "wrong_variable": N_("Return the variable that your loop changes."),
    },
)
DROP_PIECE.slip(
    "wrong_way",
    N_("Wrong way"),
    N_("Down is `dx = 0` and `dy = 1`, because `y` grows downward."),
    lambda board, piece: _fall(board, piece, 0, -1),
    lambda board, piece: _fall(board, piece, 1, 0),
)
DROP_PIECE.slip(
    "loop_changes_nothing",
    N_("Loop changes nothing"),
    N_(
        "What your loop tests never changes, so the loop never ends. Each round must move the piece one row lower, and "
        "the next test must use that new place."
    ),
    lambda board, piece: _stuck(board, piece, 1),
)
DROP_PIECE.slip(
    "loop_cannot_end",
    N_("Loop cannot end"),
    N_("Your loop goes on even when the piece cannot fall."),
    lambda board, piece: _stuck(board, piece, 0),
    causes={OTHERWISE: N_("Its test must look one row lower, and each round must store the moved piece.")},
)
DROP_PIECE.slip(
    "falls_through",
    N_("Falls through"),
    N_("Your piece passes through filled cells. Move one row at a time, and stop at the first place that `collides`."),
    lambda board, piece: _fall(empty_board(), piece),
    symptom=every_miss(lambda got, right, board, piece: board.any() and got.y > right.y),
)
DROP_PIECE.slip(
    "fixed_row",
    N_("Fixed row"),
    N_(
        "You always use the same row. Where a piece stops depends on its shape and on the board, so let `collides` "
        "decide."
    ),
    *[lambda board, piece, y=y: piece._replace(y=y) for y in (18, 19, 20)],
)

DROP_DISTANCE = Exercise(
    extras.drop_distance,
    lesson=4,
    core=False,
    cases=_drops,
    valid=fits,
    hints=Hints(
        N_("You can count the rounds of a `while` loop. Or you can use a function that you already have."),
        N_("`drop_piece(board, piece)` is the piece after it has dropped. Compare its `y` with `piece.y`."),
    ),
)
DROP_DISTANCE.slip(
    "off_by_one",
    N_("Off by one"),
    N_("Your number is one too large, or one too small. A piece that is already on the floor can fall 0 rows."),
    *[lambda board, piece, more=more: drop_piece(board, piece).y - piece.y + more for more in (1, -1)],
)
DROP_DISTANCE.slip(
    "row_for_distance",
    N_("Row for distance"),
    N_("That is the row where it stops. The distance is counted from where the piece is now."),
    lambda board, piece: drop_piece(board, piece).y,
)
DROP_DISTANCE.slip(
    "piece_for_distance",
    N_("Piece for distance"),
    N_("That is the dropped piece. The answer is one number: how many rows lower it is."),
    lambda board, piece: drop_piece(board, piece),
)
DROP_DISTANCE.slip(
    "wrong_sign",
    N_("Wrong sign"),
    N_("`y` grows downward, so the dropped piece has the larger `y`."),
    lambda board, piece: piece.y - drop_piece(board, piece).y,
)
