"""Lesson 2."""

from collections.abc import Iterator
from itertools import accumulate
from random import Random

from tetris_edu import shapes
from tetris_edu._checking.exercise import OTHERWISE, Case, Exercise, Hints, every_error, every_miss
from tetris_edu._exercises import extras
from tetris_edu._exercises.cases import I, J, L, S, T, any_piece, every_piece
from tetris_edu._language import N_
from tetris_edu.region import Cell
from tetris_edu.shapes import SHAPES, Piece

_FIELD_ORDER = N_("The fields of a piece are in this order: `Piece(shape, direction, x, y)`.")
_NEW_PIECE = N_(
    "Your result is the same piece that you were given. Make a new `Piece` with the new values, and return it."
)


def _moves(rng: Random) -> Iterator[Case]:
    yield from [(Piece(T, 1, 3, 5), *move) for move in [(2, 0), (0, 3), (-1, 0), (0, 0), (-4, -2)]]
    yield from [(Piece(J, 3, 9, 19), 4, 5), (Piece(S, 0, 0, 0), 0, -1), (Piece(I, 2, -1, -2), 1, 1)]  # no wall stops it
    yield from ((any_piece(rng), rng.randint(-3, 3), rng.randint(-3, 3)) for _ in range(11))


MOVE_PIECE = Exercise(
    shapes.move_piece,
    lesson=2,
    cases=_moves,
    hints=Hints(
        N_("A piece cannot be changed, so make a new one. Which two of its four fields stay the same?"),
        N_("Read an old field with a dot, as in `piece.shape`. A new `Piece` needs all four fields, in their order."),
        N_(
            "A piece at `x` = 4 that moves by `dx` = -1 is then at 3. How do you get 3 from those two? "
            "`y` works the same way."
        ),
    ),
)
MOVE_PIECE.slip("unchanged", N_("Unchanged"), _NEW_PIECE, lambda piece, dx, dy: piece)
MOVE_PIECE.slip(
    "swapped",
    N_("Swapped"),
    N_("`dx` goes with `x`, and `dy` goes with `y`. In a `Piece`, `x` comes before `y`."),
    lambda p, dx, dy: p._replace(x=p.x + dy, y=p.y + dx),
    lambda p, dx, dy: p._replace(x=p.y + dy, y=p.x + dx),
    lambda p, dx, dy: p._replace(x=p.x + dx, y=p.y + dx),
    lambda p, dx, dy: p._replace(x=p.x + dy, y=p.y + dy),
    lambda p, dx, dy: p._replace(x=p.x + dx, y=p.x + dy),
    lambda p, dx, dy: p._replace(x=p.y + dx, y=p.y + dy),
)
MOVE_PIECE.slip(
    "step_for_place",
    N_("Step for place"),
    N_("`dx` and `dy` say how far to move, not where to go. Add them to where the piece is now."),
    lambda p, dx, dy: p._replace(x=dx, y=dy),
)
MOVE_PIECE.slip(
    "wrong_sign",
    N_("Wrong sign"),
    N_("Add both steps. `y` grows downward, and a step to the left is already a negative number."),
    lambda p, dx, dy: p._replace(x=p.x + dx, y=p.y - dy),
    lambda p, dx, dy: p._replace(x=p.x - dx, y=p.y - dy),
    lambda p, dx, dy: p._replace(x=p.x - dx, y=p.y + dy),
)
MOVE_PIECE.slip(
    "in_pixels",
    N_("In pixels"),
    N_("A piece's place is counted in cells. `SQUARE_SIZE` is only for drawing."),
    lambda p, dx, dy: p._replace(x=p.x + dx * 20, y=p.y + dy * 20),
)
MOVE_PIECE.slip(
    "field_order",
    N_("Field order"),
    _FIELD_ORDER,
    lambda p, dx, dy: Piece(p.x + dx, p.y + dy, p.shape, p.direction),
    lambda p, dx, dy: Piece(p.direction, p.shape, p.x + dx, p.y + dy),
    lambda p, dx, dy: Piece(p.shape, p.x + dx, p.y + dy, p.direction),
)
MOVE_PIECE.slip(
    "place_only",
    N_("Place only"),
    N_("That is only the new place. Return a whole `Piece`, with its shape and direction too."),
    lambda p, dx, dy: (p.x + dx, p.y + dy),
)
MOVE_PIECE.slip(
    "fields_lost",
    N_("Fields lost"),
    N_("The place is right. The shape and the direction must be those of the piece that you were given."),
    lambda p, dx, dy: Piece(p.shape, 0, p.x + dx, p.y + dy),
    symptom=every_miss(lambda got, right, *case: got[2:] == right[2:]),
)
MOVE_PIECE.slip(
    "one_step_lost",
    N_("One step lost"),
    N_("Only one of `x` and `y` moves correctly. The new piece needs both steps."),
    lambda p, dx, dy: p._replace(x=p.x + dx),
    lambda p, dx, dy: p._replace(y=p.y + dy),
    lambda p, dx, dy: p._replace(x=p.x + dx) if dx else p._replace(y=p.y + dy),
)


def _turned(piece: Piece, order: tuple[int, int, int, int]) -> Piece:
    return piece._replace(direction=order[piece.direction])


def _pieces(rng: Random) -> list[Case]:
    simple = [Piece(L, direction, 4, 6) for direction in range(4)]
    outside = [Piece(T, 3, -1, -2), Piece(S, 0, 10, 20)]
    return [(piece,) for piece in [*simple, *every_piece(rng), *outside]]


ROTATE_PIECE = Exercise(
    shapes.rotate_piece,
    lesson=2,
    cases=_pieces,
    hints=Hints(
        N_(
            "Make a new `Piece`. Only the direction is different: 0 becomes 1, 1 becomes 2, 2 becomes 3, and 3 becomes "
            "0."
        ),
        N_("Add 1 to the direction. Then turn 4 into 0, with an `if` or with `% 4`."),
        N_("Python does `%` before `+`. Try `3 + 1 % 4` in a code box. Where must brackets go to make it 0?"),
    ),
)
ROTATE_PIECE.slip("unchanged", N_("Unchanged"), _NEW_PIECE, lambda piece: piece)
ROTATE_PIECE.slip(
    "no_wrap_around",
    N_("No wrap around"),
    N_(
        "There is no direction 4: after 3 comes 0. Add 1 first, and then turn a 4 into 0. "
        "With `%`, that needs brackets."
    ),
    lambda p: _turned(p, (1, 2, 3, 4)),
)
ROTATE_PIECE.slip(
    "wraps_too_early",
    N_("Wraps too early"),
    N_("Your piece never gets to direction 3. There are four directions: 0, 1, 2 and 3."),
    lambda p: _turned(p, (1, 2, 0, 1)),
    lambda p: _turned(p, (1, 2, 0, 0)),
    lambda p: _turned(p, (1, 2, 0, 4)),
)
ROTATE_PIECE.slip(
    "wraps_to_wrong_place",
    N_("Wraps to wrong place"),
    N_("Only the last turn is wrong. After direction 3 comes direction 0."),
    lambda p: _turned(p, (1, 2, 3, 1)),
    lambda p: _turned(p, (1, 2, 3, 3)),
    causes={
        "if_for_elif": N_("Does a second `if` change it again?"),
        OTHERWISE: N_("Follow your code for direction 3."),
    },
)
ROTATE_PIECE.slip(
    "backwards",
    N_("Backwards"),
    N_("You turn the other way. The next direction is one higher."),
    lambda p: _turned(p, (3, 0, 1, 2)),
    lambda p: _turned(p, (-1, 0, 1, 2)),
)
ROTATE_PIECE.slip(
    "degrees",
    N_("Degrees"),
    N_("A direction is 0, 1, 2 or 3, not an angle. One turn adds 1."),
    lambda p: _turned(p, (90, 91, 92, 93)),
)
ROTATE_PIECE.slip(
    "direction_only",
    N_("Direction only"),
    N_("That is only the direction. Return a whole `Piece`, with the new direction in it."),
    lambda p: (p.direction + 1) % 4,
    lambda p: p.direction + 1,
)
ROTATE_PIECE.slip(
    "field_order",
    N_("Field order"),
    _FIELD_ORDER,
    lambda p: Piece((p.direction + 1) % 4, p.shape, p.x, p.y),
    lambda p: Piece(p.shape, p.x, p.y, (p.direction + 1) % 4),
    lambda p: Piece(p.shape, (p.direction + 1) % 4, p.y, p.x),
)
ROTATE_PIECE.slip(
    "fields_lost",
    N_("Fields lost"),
    N_("The direction is right. The shape, `x` and `y` must stay as they were."),
    lambda p: Piece(p.shape, (p.direction + 1) % 4, 0, 0),
    symptom=every_miss(lambda got, right, piece: got.direction == right.direction),
)
ROTATE_PIECE.slip(
    "always_one_direction",
    N_("Always one direction"),
    N_("Your piece always ends in the same direction. The new direction must depend on `piece.direction`."),
    lambda p: p._replace(direction=1),
    symptom=lambda trials: (
        len({None if t.got.fault else t.got.value.direction for t in trials} - {None}) == 1
        and not any(t.got.fault for t in trials)
    ),
)


def _offsets(piece: Piece) -> tuple[Cell, ...]:
    return SHAPES[piece.shape][piece.direction]


def _cells(piece: Piece) -> list[Cell]:
    return [(piece.x + dx, piece.y + dy) for dx, dy in _offsets(piece)]


PIECE_CELLS = Exercise(
    shapes.piece_cells,
    lesson=2,
    cases=_pieces,
    hints=Hints(
        N_(
            "`SHAPES` has the four offsets: look up the shape, and then the direction. "
            "Each cell is the anchor plus one offset."
        ),
        N_(
            "Start with an empty list. Loop with `for dx, dy in ...:` and append one cell each time. "
            "Return after the loop."
        ),
        N_("`append` takes one thing. A cell is a pair, so it needs its own brackets inside those of `append`."),
    ),
    plan={N_("Start with no cells"): 1, N_("Add one cell for each offset"): 2, N_("Give back all the cells"): 1},
    wrong_lines=["cells.append((dx, dy))", "for dx, dy in SHAPES[piece.shape][0]:"],
)
PIECE_CELLS.slip(
    "offsets_only",
    N_("Offsets only"),
    N_("These are the offsets. Add the anchor, `piece.x` and `piece.y`, to each one."),
    lambda p: _offsets(p),
    lambda p: [(p.x + dx, dy) for dx, dy in _offsets(p)],
    lambda p: [(dx, p.y + dy) for dx, dy in _offsets(p)],
)
PIECE_CELLS.slip(
    "swapped",
    N_("Swapped"),
    N_("An offset is `(dx, dy)` and a cell is `(x, y)`. Keep `dx` with `piece.x`, in the first place."),
    lambda p: [(y, x) for x, y in _cells(p)],
    lambda p: [(p.x + dy, p.y + dx) for dx, dy in _offsets(p)],
    lambda p: [(p.y + dx, p.x + dy) for dx, dy in _offsets(p)],
    lambda p: [(p.x + dx, p.x + dy) for dx, dy in _offsets(p)],
    lambda p: [(p.x + dx, p.y + dx) for dx, dy in _offsets(p)],
)
PIECE_CELLS.slip(
    "wrong_sign",
    N_("Wrong sign"),
    N_("Add both parts of each offset. `y` grows downward."),
    lambda p: [(p.x + dx, p.y - dy) for dx, dy in _offsets(p)],
    lambda p: [(p.x - dx, p.y - dy) for dx, dy in _offsets(p)],
)
PIECE_CELLS.slip(
    "return_in_loop",
    N_("Return in loop"),
    N_("You get only the first cell."),
    lambda p: _cells(p)[:1],
    lambda p: _cells(p)[0],
    causes={"return_in_loop": N_("A `return` inside the loop ends the function in the first round.")},
)
PIECE_CELLS.slip(
    "last_only",
    N_("Last only"),
    N_("Only the last cell is kept."),
    lambda p: _cells(p)[-1:],
    lambda p: _cells(p)[-1],
    causes={
        "reset_each_round": N_("Make the empty list once, before the loop."),
        "not_indented": N_("Append inside the loop."),
        OTHERWISE: N_("Each round must add its cell to one list."),
    },
)
PIECE_CELLS.slip(
    "three_cells",
    N_("Three cells"),
    N_("A piece has four cells. The offsets are numbered 0 to 3, and `(0, 0)` is one of them."),
    lambda p: _cells(p)[:3],
    lambda p: _cells(p)[1:],
)
PIECE_CELLS.slip(
    "anchor_twice",
    N_("Anchor twice"),
    N_("The anchor is in your list twice. `(0, 0)` is already one of the offsets, so start with an empty list."),
    lambda p: [(p.x, p.y), *_cells(p)],
)
PIECE_CELLS.slip(
    "offsets_pile_up",
    N_("Offsets pile up"),
    N_("Your offsets add up from one cell to the next. Count each one from the anchor, and do not change the anchor."),
    lambda p: list(accumulate(_offsets(p), lambda a, b: (a[0] + b[0], a[1] + b[1]), initial=(p.x, p.y)))[1:],
)
PIECE_CELLS.slip(
    "flat_list",
    N_("Flat list"),
    N_("Your list holds single numbers. Append each cell as one tuple: `cells.append((x, y))`."),
    lambda p: [number for cell in _cells(p) for number in cell],
)
PIECE_CELLS.slip(
    "tuples_joined",
    N_("Tuples joined"),
    N_("`+` joins two tuples into a longer one. Add the numbers one by one: `piece.x + dx`."),
    lambda p: [(p.x, p.y) + offset for offset in _offsets(p)],
    lambda p: [offset + (p.x, p.y) for offset in _offsets(p)],
)
PIECE_CELLS.slip(
    "in_pixels",
    N_("In pixels"),
    N_("These are pixels, and the exercise asks for cells. You do not need `SQUARE_SIZE`."),
    lambda p: [(x * 20, y * 20) for x, y in _cells(p)],
    lambda p: [(p.x + dx * 20, p.y + dy * 20) for dx, dy in _offsets(p)],
)
PIECE_CELLS.slip(
    "direction_ignored",
    N_("Direction ignored"),
    N_("You always look up the same direction. Use `piece.direction` as the second index."),
    *[lambda p, direction=direction: _cells(p._replace(direction=direction)) for direction in (0, 1)],
)
PIECE_CELLS.slip(
    "shape_ignored",
    N_("Shape ignored"),
    N_("You always look up the same shape. Use `piece.shape` as the first index."),
    *[lambda p, shape=shape: _cells(p._replace(shape=shape)) for shape in SHAPES],
)
PIECE_CELLS.slip(
    "one_piece_only",
    N_("One piece only"),
    N_(
        "Every piece gets the same offsets. Look them up with `piece.shape` and `piece.direction`, not with fixed "
        "numbers."
    ),
    lambda p: _cells(p._replace(shape=L, direction=0)),
    symptom=lambda trials: (
        not any(t.got.fault for t in trials)
        and len({frozenset((x - t.case[0].x, y - t.case[0].y) for x, y in t.got.value) for t in trials}) == 1
        and len(set(trials[0].got.value)) == 4
    ),
)
PIECE_CELLS.slip(
    "wrong_lookup",
    N_("Wrong lookup"),
    N_("Look the offsets up in two steps, shape first: `SHAPES[piece.shape][piece.direction]`. Change neither number."),
    lambda p: _cells(p._replace(shape=p.direction, direction=p.shape)),
    lambda p: _cells(p._replace(shape=p.shape - 1)),
    lambda p: SHAPES[p.shape, p.direction],  # type: ignore[index]
    lambda p: [(p.x + dx, p.y + dy) for dx, dy in SHAPES[p.shape]],  # type: ignore[misc]
)
PIECE_CELLS.slip(
    "wrong_key",
    N_("Wrong key"),
    N_("`SHAPES` is looked up by a shape's number, `piece.shape`. The result is looked up by `piece.direction`."),
    lambda p: SHAPES[p],
    symptom=every_error("KeyError"),
)
PIECE_CELLS.slip(
    "nothing_added",
    N_("Nothing added"),
    N_("Your list stays empty."),
    lambda p: [],
    causes={OTHERWISE: N_("Append each cell to it inside the loop.")},
)

ROTATE_BACK = Exercise(
    extras.rotate_back,
    lesson=2,
    core=False,
    cases=_pieces,
    hints=Hints(
        N_("3 becomes 2, 2 becomes 1, 1 becomes 0, and 0 becomes 3."),
        N_("Try `(0 - 1) % 4` in a code box. Or think about how many turns forward make one turn back."),
    ),
)
ROTATE_BACK.slip(
    "no_wrap_around",
    N_("No wrap around"),
    N_("There is no direction -1: before 0 comes 3."),
    lambda p: _turned(p, (-1, 0, 1, 2)),
)
ROTATE_BACK.slip(
    "forwards",
    N_("Forwards"),
    N_("Your piece ends one direction forward, as with `rotate_piece`. It must end one direction back."),
    lambda p: _turned(p, (1, 2, 3, 0)),
)
ROTATE_BACK.slip(
    "wraps_to_wrong_place",
    N_("Wraps to wrong place"),
    N_("Only the turn from direction 0 is wrong. Before 0 comes 3."),
    *[lambda p, first=first: _turned(p, (first, 0, 1, 2)) for first in (0, 1, 2, 4)],
)
ROTATE_BACK.slip(
    "wraps_too_early",
    N_("Wraps too early"),
    N_("Your piece never gets to direction 0. Only a direction below 0 must become 3."),
    lambda p: _turned(p, (3, 3, 1, 2)),
    lambda p: _turned(p, (-1, 3, 1, 2)),
)
ROTATE_BACK.slip("unchanged", N_("Unchanged"), _NEW_PIECE, lambda piece: piece)
