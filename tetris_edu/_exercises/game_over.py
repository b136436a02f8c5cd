"""Lesson 6."""

from collections.abc import Iterator
from itertools import product
from random import Random

from tetris_edu import game_over
from tetris_edu._checking.exercise import Case, Exercise, Hints, every_miss, recipe
from tetris_edu._exercises.cases import I, L, O, S, T, Z, obstacle, pile
from tetris_edu._language import N_, _
from tetris_edu._text.boards import board_from
from tetris_edu.collision import collides
from tetris_edu.game_over import spawn
from tetris_edu.region import Board, empty_board
from tetris_edu.shapes import SHAPES, Piece, move_piece, piece_cells

SPAWN = Exercise(
    game_over.spawn,
    lesson=6,
    cases=lambda rng: [(shape,) for shape in reversed(SHAPES)],  # there are no others
    hints=Hints(
        N_(
            "Return a new `Piece`. Only its shape comes from the parameter: the docstring gives the other three fields."
        ),
        N_("The order is `Piece(shape, direction, x, y)`."),
    ),
)
SPAWN.slip(
    "field_order",
    N_("Field order"),
    N_("The fields of a piece are in this order: `Piece(shape, direction, x, y)`."),
    lambda shape: Piece(shape, 0, 0, 4),
    lambda shape: Piece(shape, 4, 0, 0),
    lambda shape: Piece(0, shape, 4, 0),
    lambda shape: Piece(4, 0, shape, 0),
)
SPAWN.slip(
    "offsets_for_shape",
    N_("Offsets for shape"),
    N_("A piece holds the shape's number, not its offsets. `SHAPES` is not needed here."),
    lambda shape: Piece(SHAPES[shape], 0, 4, 0),  # type: ignore[arg-type]
    lambda shape: Piece(SHAPES[shape][0], 0, 4, 0),  # type: ignore[arg-type]
    lambda shape: SHAPES[shape][0],
)
SPAWN.slip(
    "wrong_column",
    N_("Wrong column"),
    N_("A new piece has its anchor in column 4. Note that `WIDTH // 2` is 5."),
    lambda shape: Piece(shape, 0, 5, 0),
    symptom=every_miss(lambda got, right, shape: got._replace(x=4) == right),
)
SPAWN.slip(
    "wrong_row",
    N_("Wrong row"),
    N_("A new piece starts in the top row, which is row 0."),
    lambda shape: Piece(shape, 0, 4, 19),
    symptom=every_miss(lambda got, right, shape: got._replace(y=0) == right),
)
SPAWN.slip(
    "wrong_direction",
    N_("Wrong direction"),
    N_("A new piece always starts in direction 0."),
    lambda shape: Piece(shape, 1, 4, 0),
    symptom=every_miss(lambda got, right, shape: got._replace(direction=0) == right),
)
SPAWN.slip(
    "shape_ignored",
    N_("Shape ignored"),
    N_("The game chooses the shape, and gives it to you in `shape`. Use that one."),
    lambda shape: Piece(1, 0, 4, 0),
    symptom=every_miss(lambda got, right, shape: got[1:] == right[1:]),
)

ADVANCE_QUEUE = Exercise(
    game_over.advance_queue,
    lesson=6,
    cases=lambda rng: [(T, I), *product(SHAPES, SHAPES)],
    hints=Hints(
        recipe(
            N_("Make the piece that starts to fall, with `spawn`."),
            N_("Choose the number of the shape that is in the preview now."),
            N_("Return the two in a tuple, in that order."),
        ),
        N_("The preview showed `next_shape`, so that shape falls now. `new_shape` takes its place in the preview."),
        N_(
            "The preview shows a T, and the new shape is an I. Which one becomes a piece now? Which one stays a number?"
        ),
    ),
)
ADVANCE_QUEUE.slip(
    "preview_shows_falling",
    N_("Preview shows falling"),
    N_(
        "Your falling piece and your preview have the same shape. The old `next_shape` falls, and only then does the "
        "preview move on to `new_shape`."
    ),
    lambda next_shape, new_shape: (spawn(new_shape), new_shape),
    lambda next_shape, new_shape: (spawn(next_shape), next_shape),
)
ADVANCE_QUEUE.slip(
    "swapped",
    N_("Swapped"),
    N_("The two shapes are swapped. The one that was in the preview, `next_shape`, is the one that falls."),
    lambda next_shape, new_shape: (spawn(new_shape), next_shape),
)
ADVANCE_QUEUE.slip(
    "not_spawned",
    N_("Not spawned"),
    N_(
        "The first value of the pair must be a `Piece`, and yours is a number. `spawn` makes a piece from a shape's "
        "number."
    ),
    lambda next_shape, new_shape: (next_shape, new_shape),
    lambda next_shape, new_shape: (new_shape, next_shape),
    lambda next_shape, new_shape: (new_shape, new_shape),
)
ADVANCE_QUEUE.slip(
    "both_spawned",
    N_("Both spawned"),
    N_("Only the falling shape is spawned. The preview needs a shape's number."),
    lambda next_shape, new_shape: (spawn(next_shape), spawn(new_shape)),
)
ADVANCE_QUEUE.slip(
    "pair_order",
    N_("Pair order"),
    N_("The piece comes first in the pair, and the preview's shape second."),
    lambda next_shape, new_shape: (new_shape, spawn(next_shape)),
)
ADVANCE_QUEUE.slip(
    "half_a_pair",
    N_("Half a pair"),
    N_("That is only the piece. Return two things in one tuple: the piece, and the shape for the preview."),
    lambda next_shape, new_shape: spawn(next_shape),
    lambda next_shape, new_shape: spawn(new_shape),
)


def _spawns(rng: Random) -> Iterator[Case]:
    yield empty_board(), spawn(T)
    blocks = [(0, "....Z....."), (0, ".....Z...."), (1, ".....Z...."), (0, "Z........."), (2, "....Z.....")]
    yield from ((board_from({y: row}), spawn(O)) for y, row in blocks)
    yield from [(board_from({3: "....Z....."}), spawn(I)), (board_from({1: "....Z.....", 19: "Z........."}), spawn(L))]
    yield board_from({0: "Z.........", 1: ".....Z...."}), spawn(O)
    yield from [(board_from({1: "....S....."}), spawn(T)), (board_from({1: "....S....."}), spawn(O))]
    yield from [(board_from({1: "...T......"}), spawn(S)), (board_from({1: "......T..."}), spawn(Z))]
    yield from ((pile(rng, rng.randint(17, 20)), spawn(shape)) for shape in [*SHAPES] * 2)


def _about_the_new_piece(board: Board, piece: Piece) -> str:
    if blocked := obstacle(board, piece):
        return _("The new piece has {obstacle}.").format(obstacle=blocked)
    return _("The new piece fits.")


IS_GAME_OVER = Exercise(
    game_over.is_game_over,
    lesson=6,
    cases=_spawns,
    about=_about_the_new_piece,
    hints=Hints(
        N_("The game is over when the new piece does not fit. You have asked whether a piece fits before."),
        N_("One line is enough. It calls a function from lesson 4."),
    ),
)
IS_GAME_OVER.slip(
    "top_row_only",
    N_("Top row only"),
    N_(
        "You look only at the top row. A new piece reaches down to row 3, and any of its cells can be on a filled cell."
    ),
    lambda board, piece: any(board[y, x] for x, y in piece_cells(piece) if y == 0),
)
IS_GAME_OVER.slip(
    "anchor_only",
    N_("Anchor only"),
    N_("Only the anchor decides your answer. Any of the piece's four cells can be on a filled cell."),
    lambda board, piece: board[piece.y, piece.x] != 0,
)
IS_GAME_OVER.slip(
    "height_for_fit",
    N_("Height for fit"),
    N_("You look at how high the pile is. The game goes on as long as this piece fits, however high the pile is."),
    *[lambda board, piece, rows=rows: board[:rows].any() for rows in (1, 2, 3, 4)],
    lambda board, piece: board[0].all(),
    lambda board, piece: board[0].any() or collides(board, piece),
    lambda board, piece: board[0].any() and collides(board, piece),
)
IS_GAME_OVER.slip(
    "looks_below",
    N_("Looks below"),
    N_("You test the row below. A piece that fits but cannot fall can still be moved sideways, so the game goes on."),
    lambda board, piece: collides(board, move_piece(piece, 0, 1)),
    lambda board, piece: collides(board, piece) or collides(board, move_piece(piece, 0, 1)),
)
IS_GAME_OVER.slip(
    "swapped",
    N_("Swapped"),
    N_("A board is read row first: `board[y, x]`."),
    lambda board, piece: any(board[x, y] for x, y in piece_cells(piece)),
)
