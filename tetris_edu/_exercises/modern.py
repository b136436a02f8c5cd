"""Lesson 8."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, product
from random import Random
from typing import Any

from tetris_edu import modern
from tetris_edu._checking.exercise import OTHERWISE, Case, Exercise, Hints, every_error, every_fault, every_miss, recipe
from tetris_edu._course import Function
from tetris_edu._exercises.cases import I, J, L, O, S, T, Z, any_piece, falls, fits, piece_on_a_pile, pile
from tetris_edu._game.engine import ROLLS
from tetris_edu._language import N_
from tetris_edu._text.boards import board_from
from tetris_edu.collision import collides, drop_piece
from tetris_edu.game_over import spawn
from tetris_edu.modern import LINE_POINTS, kicks_for, srs_cells, srs_fits
from tetris_edu.region import EMPTY, Board, Cell, empty_board
from tetris_edu.shapes import SHAPES, Piece, move_piece, piece_cells


def _deals(rng: Random) -> Iterator[Case]:
    lists = [[5, 1, 2, 5, 3, 5], [5, 1, 5, 2, 3, 4], [1, 2, 3, 5, 4, 5], [5, 1, 5, 2, 3, 5], [1, 2], [5, 5, 5], []]
    yield from ((shapes, I) for shapes in lists)
    yield from [([5], I), ([1], Z), ([7, 6, 2, 7], Z), ([1, 1, 2, 7, *[3, 4, 5, 6] * 6, 7, 1], T)]
    yield from (([rng.randint(1, 7) for _ in range(rng.randint(12, 30))], rng.randint(1, 7)) for _ in range(8))


def _runs(shapes: list[int], wanted: int, holding: bool = False) -> list[int]:
    return [len(list(run)) for holds, run in groupby(shapes, lambda shape: shape == wanted) if holds == holding]


def _finished_runs(shapes: list[int], wanted: int) -> list[int]:
    return _runs(shapes, wanted)[: None if shapes[-1:] == [wanted] else -1]


LONGEST_DROUGHT = Exercise(
    modern.longest_drought,
    lesson=8,
    cases=_deals,
    hints=Hints(
        N_("Keep two numbers while you loop: the length of the run that you are in, and the longest run so far."),
        N_(
            "The wanted shape sets the run back to 0. Any other shape adds 1 to it, and this run may now be the "
            "longest."
        ),
        N_(
            "The longest run may be at the very end of the list. So compare with the longest each time that the run "
            "grows. `max` gives the larger of two numbers."
        ),
    ),
    plan={
        N_("Start both counts"): 2,
        N_("Visit each shape"): 1,
        N_("End the run at the wanted shape"): 2,
        N_("Or make it longer, and keep the longest"): 3,
        N_("Give back the longest"): 1,
    },
    wrong_lines=["return run", "longest = run"],
)
LONGEST_DROUGHT.slip(
    "last_run_missed",
    N_("Last run missed"),
    N_(
        "A drought that is still going on when the list ends is not counted. Compare with the longest as the run grows."
    ),
    lambda shapes, wanted: max(_finished_runs(shapes, wanted), default=0),
)
LONGEST_DROUGHT.slip(
    "never_reset",
    N_("Never reset"),
    N_("You count all the other shapes in the list. Start the count again from 0 when the wanted shape comes."),
    lambda shapes, wanted: sum(_runs(shapes, wanted)),
)
LONGEST_DROUGHT.slip(
    "last_run_only",
    N_("Last run only"),
    N_("That is the run at the end of the list. Keep the longest so far in a second variable, and return that one."),
    lambda shapes, wanted: [*shapes[::-1], wanted].index(wanted),
)
LONGEST_DROUGHT.slip(
    "first_run_only",
    N_("First run only"),
    N_("You stop at the first wanted shape. A longer drought can come later."),
    lambda shapes, wanted: [*shapes, wanted].index(wanted),
    causes={
        "return_in_loop break_for_skip": N_("Your loop must go on to the end of the list."),
        OTHERWISE: N_("Look at the whole list."),
    },
)
LONGEST_DROUGHT.slip(
    "test_inverted",
    N_("Test inverted"),
    N_("You measure runs of the wanted shape. A drought is a run of the other shapes."),
    lambda shapes, wanted: max(_runs(shapes, wanted, holding=True), default=0),
)
LONGEST_DROUGHT.slip(
    "off_by_one",
    N_("Off by one"),
    N_("You count one too many. The wanted shape itself is not part of a drought."),
    lambda shapes, wanted: max(_runs(shapes, wanted), default=0) + 1,
    symptom=every_miss(lambda got, right, *case: got == right + 1),
)


def _taken(bag: list[int], roll: int) -> tuple[int, list[int]]:
    bag = bag or [*SHAPES]
    return bag[roll % len(bag)], [shape for shape in bag if shape != bag[roll % len(bag)]]


TAKE_FROM_BAG = Exercise(
    modern.take_from_bag,
    lesson=8,
    cases=lambda rng: [
        *[([2, 5, 7], 1), ([2, 5, 7], 0), ([2, 5, 7], 5), ([4], 9), ([7, 2, 5], 100)],
        *(([], roll) for roll in (0, 1, 2, 3, 4, 5, 13)),
        *((sorted(rng.sample(range(1, 8), size)), rng.randrange(ROLLS)) for size in range(8)),
    ],
    same=lambda pair: (pair[0], sorted(pair[1])),
    hints=Hints(
        recipe(
            N_("If the bag is empty, use a list of all seven shapes instead."),
            N_("Find the index: it is the remainder when you divide the roll by the length of the bag."),
            N_("Take the shape at that index out of a copy."),
            N_("Return a tuple: that shape, and the list of the others."),
        ),
        N_("Make a copy with `bag.copy()`. `rest.pop(index)` takes one item out of the copy, and gives it to you."),
        N_("The roll can be larger than the bag. Which sign turns any number into one from 0 to the length minus 1?"),
    ),
    plan={N_("Refill an empty bag"): 2, N_("Take one shape out of a copy"): 2, N_("Give back the pair"): 1},
    wrong_lines=["rest = bag", "shape = rest.pop(roll)"],
)
TAKE_FROM_BAG.slip(
    "never_refilled",
    N_("Never refilled"),
    N_("An empty bag has no shape to take. Refill it first. Copy it, or use its length, only after that."),
    lambda bag, roll: (bag[roll % len(bag)], _taken(bag, roll)[1]),
    symptom=lambda trials: all(t.got.fault and not t.case[0] for t in trials if t.failed),
)
TAKE_FROM_BAG.slip(
    "put_back",
    N_("Shape put back"),
    N_("The shape is still in the bag that you return, so it can come again at once. Take it out of the new list."),
    lambda bag, roll: (_taken(bag, roll)[0], bag or [*SHAPES]),
)
TAKE_FROM_BAG.slip(
    "roll_not_wrapped",
    N_("Roll not wrapped"),
    N_("Your index is outside the bag."),
    lambda bag, roll: ((bag or [*SHAPES])[roll], _taken(bag, roll)[1]),
    symptom=every_error("IndexError"),
    causes={
        OTHERWISE: N_(
            "The roll can be much larger than the bag. Use `%` and the length of the bag to make an index that "
            "always fits."
        )
    },
)
TAKE_FROM_BAG.slip(
    "roll_ignored",
    N_("Roll ignored"),
    N_("You always take from the same end, so every bag comes in the same order. Let `roll` choose."),
    *[lambda bag, roll, end=end: _taken(bag, end) for end in (0, -1)],
)
TAKE_FROM_BAG.slip(
    "refilled_too_early",
    N_("Refilled too early"),
    N_("When the last shape is taken, return the empty list. The next call refills it."),
    lambda bag, roll: (_taken(bag, roll)[0], _taken(bag, roll)[1] or [*SHAPES]),
)
TAKE_FROM_BAG.slip(
    "pair_order",
    N_("Pair order"),
    N_("The shape comes first in the pair, and the bag second."),
    lambda bag, roll: _taken(bag, roll)[::-1],
)


def _falls(rng: Random) -> Iterator[Case]:
    yield from ((empty_board(), Piece(O, 0, 4, y)) for y in (12, 17, 18))
    yield from [(board_from({12: ".....Z...."}), Piece(T, 0, 3, 5)), (empty_board(), Piece(I, 0, 2, 14))]
    yield from [(empty_board(), Piece(L, 3, 4, 17)), (board_from({0: "Z........."}), Piece(S, 0, 4, 0))]
    yield from falls()
    yield from (piece_on_a_pile(rng) for _ in range(4))


GHOST_CELLS = Exercise(
    modern.ghost_cells,
    lesson=8,
    cases=_falls,
    valid=fits,
    hints=Hints(
        N_("`drop_piece` tells you where the piece would land, and `piece_cells` which cells that is."),
        N_("Loop over the dropped piece's cells. Keep a cell only if it is `not in piece_cells(piece)`."),
    ),
    plan={
        N_("Start with no cells"): 1,
        N_("Visit each cell of the dropped piece"): 1,
        N_("Keep it if the piece is not on it now"): 2,
        N_("Give back the cells"): 1,
    },
    wrong_lines=["for cell in piece_cells(piece):"],
)
GHOST_CELLS.slip(
    "covers_the_piece",
    N_("Covers the piece"),
    N_(
        "Near the end of its fall, the piece covers part of its own ghost. "
        "Leave all of those cells out, as you build a new list."
    ),
    lambda board, piece: piece_cells(drop_piece(board, piece)),
    symptom=every_miss(lambda got, right, board, p: {*right} < {*got} <= {*piece_cells(drop_piece(board, p))}),
)
GHOST_CELLS.slip(
    "piece_for_cells",
    N_("Piece for cells"),
    N_("That is the dropped piece. Return a list of its cells."),
    lambda b, p: drop_piece(b, p),
)
GHOST_CELLS.slip(
    "not_dropped",
    N_("Not dropped"),
    N_(
        "You need the cells of two different pieces: the dropped one, and the one that is falling now. Give each its "
        "own name, and keep the cells that only the dropped one has."
    ),
    lambda board, piece: [],
    lambda board, piece: piece_cells(piece),
    lambda board, piece: [cell for cell in piece_cells(piece) if cell not in piece_cells(drop_piece(board, piece))],
)
GHOST_CELLS.slip(
    "test_inverted",
    N_("Test inverted"),
    N_("You keep the cells that the piece covers now. Those are the ones to leave out."),
    lambda board, piece: [cell for cell in piece_cells(drop_piece(board, piece)) if cell in piece_cells(piece)],
)


def _turns(rng: Random) -> Iterator[Case]:
    empty = empty_board()
    yield from ((empty, Piece(T, direction, 4, 5), turn) for direction, turn in [(0, 1), (3, 1), (0, -1), (2, -1)])
    yield from [(empty, Piece(T, 1, -1, 5), 1), (empty, Piece(T, 0, 4, 18), 1), (empty, Piece(I, 1, 7, 5), -1)]
    yield from [(empty, Piece(O, 0, 7, 18), 1), (board_from("JJJJ.LLLLL " * 6), Piece(I, 1, 2, 16), 1)]
    yield from [(empty, Piece(T, 2, 4, -1), 1), (empty, Piece(I, 1, -2, 0), 1), (empty, Piece(I, 0, 3, -1), -1)]
    yield board_from({2: "JJJJ.LLLLL"}), Piece(I, 1, 2, 0), 1  # only the box is above the ceiling, and no cell
    yield board_from({0: ".....S...."}), Piece(T, 2, 4, 0), 1
    yield board_from({7: ".Z........"}), Piece(T, 0, 0, 5), 1  # only the box is outside the wall
    yield board_from({6: "T........."}), Piece(J, 1, 0, 5), 1
    yield empty, Piece(S, 3, 8, 5), 1
    yield board_from({6: ".........T"}), Piece(L, 3, 7, 5), -1
    yield board_from("JJJJ.LLLLL " * 8), Piece(I, 3, 3, 16), -1
    yield board_from("SS........ S......... S.SSSSSSSS S..SSSSSSS S.SSSSSSSS"), Piece(T, 0, 1, 15), 1  # the last kick
    for number in range(20):
        board, piece = pile(rng, 6), Piece(rng.choice([T, L, J, S, Z, I]), rng.randrange(4), rng.randint(1, 6), 15)
        for x, y in srs_cells(piece):
            board[y, x] = EMPTY
        yield board, piece, (1, -1)[number % 2]


def _kicking(
    order: Callable[[list[Cell]], Sequence[Cell]] = list,
    down: int = -1,
    test: Callable[..., Any] = srs_fits,
    keep: bool = True,
) -> Function:
    def program(board: Board, piece: Piece, turn: int) -> Piece:
        turned = piece._replace(direction=(piece.direction + turn) % 4)
        kicks = order(kicks_for(piece.shape, piece.direction, turned.direction))
        tries = (move_piece(turned, right, up * down) for right, up in kicks)
        return next((kicked for kicked in tries if test(board, kicked)), piece if keep else turned)

    return program


SRS_ROTATE = Exercise(
    modern.srs_rotate,
    lesson=8,
    cases=_turns,
    valid=lambda board, piece, turn: srs_fits(board, piece),
    cells=srs_cells,
    hints=Hints(
        recipe(
            N_("Calculate the new direction. It must be 0, 1, 2 or 3."),
            N_(
                "For each kick, make a piece with the new direction, moved by that kick. "
                "Always start from the old place."
            ),
            N_("Return the first of these pieces that fits."),
            N_("If none fits, return the old piece."),
        ),
        N_(
            "`kicks_for` needs the shape, the old direction and the new one. A kick's `up` is the opposite of your "
            "`y`. Test with `srs_fits`."
        ),
    ),
    plan={
        N_("Find the new direction"): 1,
        N_("Make a piece for each kick"): 2,
        N_("Take the first that fits"): 2,
        N_("Answer when none fits"): 1,
    },
    wrong_lines=["kicked = Piece(piece.shape, direction, piece.x + right, piece.y + up)", "if srs_fits(board, piece):"],
)
SRS_ROTATE.slip(
    "up_is_down",
    N_("Up is down"),
    N_("In the tables `y` grows upward, but on your board it grows downward. So a kick upward makes your `y` smaller."),
    _kicking(down=1),
)
SRS_ROTATE.slip(
    "first_kick_only",
    N_("First kick only"),
    N_("You try only the first kick, which is `(0, 0)`. Return the old piece only after the loop."),
    _kicking(lambda kicks: kicks[:1]),
)
SRS_ROTATE.slip(
    "last_kick_wins",
    N_("Last kick wins"),
    N_("The first kick that fits is the answer. Return at once."),
    _kicking(lambda kicks: kicks[::-1]),
)
SRS_ROTATE.slip(
    "kicks_pile_up",
    N_("Kicks pile up"),
    N_("Your kicks add up. Each one is counted from where the piece was before the turn."),
    _kicking(lambda kicks: [(sum(k[0] for k in kicks[:n]), sum(k[1] for k in kicks[:n])) for n in range(1, 6)]),
)
SRS_ROTATE.slip(
    "article_cells",
    N_("Article cells"),
    N_(
        "`collides` and `piece_cells` use the shapes of lesson 2, whose cells are in other places. "
        "Test with `srs_fits`."
    ),
    _kicking(test=lambda board, piece: not collides(board, piece)),
)
SRS_ROTATE.slip(
    "test_inverted",
    N_("Test inverted"),
    N_("`srs_fits` is the opposite of `collides`: it is `True` when there is room."),
    _kicking(test=lambda board, piece: not srs_fits(board, piece)),
)
SRS_ROTATE.slip(
    "turn_not_undone",
    N_("Turn not undone"),
    N_("If no kick fits, return the piece in its old direction."),
    _kicking(keep=False),
)
SRS_ROTATE.slip(
    "no_wrap_around",
    N_("No wrap around"),
    N_(
        "`kicks_for` needs the old direction first and the new one second. "
        "Both must be from 0 to 3: after 3 comes 0, and before 0 comes 3."
    ),
    lambda board, p, turn: kicks_for(p.shape, p.direction, p.direction + turn) and _kicking()(board, p, turn),
    symptom=every_fault(lambda fault: (fault.name, fault.inside) == ("ValueError", "kicks_for")),
)
SRS_ROTATE.slip(
    "one_way_only",
    N_("One way only"),
    N_("`turn` can be -1 too. Add `turn` to the direction."),
    lambda b, p, turn: _kicking()(b, p, 1),
)


def _holds(rng: Random) -> Iterator[Case]:
    yield from [(Piece(T, 1, 3, 8), held, S, I) for held in (L, EMPTY, T)]
    yield from [(Piece(S, 0, 4, 0), held, T, Z) for held in (EMPTY, S, T, Z)]
    for number in range(6):
        shape, held, next_shape, new_shape = rng.sample(range(1, 8), 4)
        yield any_piece(rng, shape), held * (number % 2), next_shape, new_shape


SWAP_HOLD = Exercise(
    modern.swap_hold,
    lesson=8,
    cases=_holds,
    hints=Hints(
        recipe(
            N_("If `held` is `EMPTY`, then `next_shape` falls, and `new_shape` is in the preview."),
            N_("If a shape was held, then `held` falls, and `next_shape` stays in the preview."),
            N_("In both cases, the piece's shape is held now."),
            N_("Return a tuple: the falling piece, the held shape, and the shape in the preview."),
        ),
        N_("The falling piece is a `Piece`: make it with `spawn`. The other two are numbers of shapes."),
    ),
    plan={N_("With nothing held, use the queue"): 2, N_("Otherwise use the held shape"): 1},
    wrong_lines=["return (spawn(held), piece.shape, new_shape)"],
)
SWAP_HOLD.slip(
    "empty_hold",
    N_("Empty hold"),
    N_(
        "At first nothing is held: `held` is `EMPTY`, which is not a shape. "
        "Then the shape in the preview falls, and the new shape takes its place."
    ),
    lambda piece, held, next_shape, new_shape: (spawn(held), piece.shape, next_shape),
    lambda piece, held, next_shape, new_shape: (spawn(held or next_shape), piece.shape, next_shape),
    lambda piece, held, next_shape, new_shape: (spawn(held or new_shape), piece.shape, next_shape),
)
SWAP_HOLD.slip(
    "not_spawned",
    N_("Not spawned"),
    N_("The first of the three must be a `Piece`. `spawn` makes one from a shape's number."),
    lambda piece, held, next_shape, new_shape: (held or next_shape, piece.shape, next_shape if held else new_shape),
)
SWAP_HOLD.slip(
    "queue_moves",
    N_("Queue moves"),
    N_("When the held shape comes back, the preview stays as it is: its shape has not fallen yet."),
    lambda piece, held, next_shape, new_shape: (spawn(held or next_shape), piece.shape, new_shape),
)
SWAP_HOLD.slip(
    "piece_for_shape",
    N_("Piece for shape"),
    N_("Only the shape's number is held, `piece.shape`. Its place and direction are forgotten."),
    lambda piece, held, next_shape, new_shape: (spawn(held or next_shape), piece, next_shape if held else new_shape),
)
SWAP_HOLD.slip(
    "not_from_the_top",
    N_("Not from the top"),
    N_("The piece that comes in starts at the top, like any new piece. Use `spawn`."),
    lambda p, held, next_shape, new: (p._replace(shape=held or next_shape), p.shape, next_shape if held else new),
    symptom=every_miss(lambda got, right, *case: (got[0].shape, *got[1:]) == (right[0].shape, *right[1:])),
)

LEVEL_FOR = Exercise(
    modern.level_for,
    lesson=8,
    cases=lambda rng: [(lines,) for lines in (0, 9, 10, 11, 19, 20, *rng.sample(range(21, 300), 5), 1000)],
    hints=Hints(
        N_("0 to 9 cleared rows are level 1, and 10 to 19 are level 2."), N_("`lines // 10` counts the whole tens.")
    ),
)
LEVEL_FOR.slip("starts_at_zero", N_("Starts at zero"), N_("A game starts on level 1."), lambda n: n // 10)
LEVEL_FOR.slip(
    "one_level_low",
    N_("One level low"),
    N_("Level 1 is right, but from 10 cleared rows on your level is one too low. 10 rows are level 2."),
    lambda n: max(n // 10, 1),
)
LEVEL_FOR.slip(
    "remainder",
    N_("Remainder"),
    N_("`%` gives what is left over. `//` counts the whole tens."),
    lambda lines: lines % 10 + 1,
)
LEVEL_FOR.slip(
    "changes_at_wrong_line",
    N_("Changes at wrong line"),
    N_("The level goes up exactly at 10, 20 and 30 cleared rows. `//` does that, with no rounding."),
    lambda lines: round(lines / 10) + 1,
    lambda lines: (lines + 9) // 10,
    lambda lines: max((lines + 9) // 10, 1),
)

MODERN_SCORE = Exercise(
    modern.modern_score,
    lesson=8,
    cases=lambda rng: list(product((2, 1, 0, 3, 4), (3, 1, rng.randint(4, 29), 30))),
    hints=Hints(
        N_("`LINE_POINTS[2]` is the points for two rows at once."), N_("Look the points up, and multiply by `level`.")
    ),
)
MODERN_SCORE.slip(
    "level_ignored",
    N_("Level ignored"),
    N_("Multiply the points by the level."),
    lambda cleared, level: LINE_POINTS[cleared],
)
MODERN_SCORE.slip(
    "level_added",
    N_("Level added"),
    N_("The level multiplies the points."),
    lambda cleared, level: LINE_POINTS[cleared] + level,
)
MODERN_SCORE.slip(
    "index_off_by_one",
    N_("Index off by one"),
    N_("`LINE_POINTS` starts with the points for no rows, so `cleared` is the index as it is."),
    lambda cleared, level: LINE_POINTS[cleared - 1] * level,
    lambda cleared, level: LINE_POINTS[max(cleared - 1, 0)] * level,
)
MODERN_SCORE.slip(
    "by_the_line",
    N_("By the line"),
    N_("`LINE_POINTS[cleared]` is already the points for all the rows together."),
    lambda cleared, level: LINE_POINTS[cleared] * cleared * level,
    lambda cleared, level: 100 * cleared * level,
)
