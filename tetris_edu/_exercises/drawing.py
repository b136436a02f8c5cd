"""Lesson 3."""

from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import Any

import numpy as np

from tetris_edu import drawing
from tetris_edu._checking.exercise import OTHERWISE, Case, Exercise, Hints, Symptom, every_error, every_miss
from tetris_edu._exercises.cases import L, S, T, any_piece, pile
from tetris_edu._language import N_
from tetris_edu._pictures.painting import BLACK, PARTLY, REGION, Painting
from tetris_edu._pictures.scene import Scene
from tetris_edu._text.boards import board_from
from tetris_edu.drawing import COLORS, REGION_COLOR, draw_cell, draw_region
from tetris_edu.region import HEIGHT, WIDTH, Board, Cell, empty_board
from tetris_edu.shapes import SHAPES, Piece, piece_cells

_COLOR_FIRST = N_(
    "It is black. A canvas paints with the color that it has at that moment. Set `canvas.fill_style`, with "
    "`canvas.` in front, before you paint. Do not paint black over it."
)
_OUTLINE = N_("`stroke_rect` draws only the outline. `fill_rect` paints the inside.")
_NO_RECTANGLE = N_("Choosing a color paints nothing. Call `canvas.fill_rect(left, top, width, height)` too.")


def _fill(canvas: Any, color: str, *rectangle: int) -> None:
    canvas.fill_style = color
    canvas.fill_rect(*rectangle)


def _each(canvas: Any, shape: Any, cells: Iterable[Cell]) -> None:
    for x, y in cells:
        draw_cell(canvas, shape, x, y)


def _calls(painting: Painting) -> set[str]:
    return {command.name for command in painting.sketch.commands} - {"set"}


def _painted(test: Callable[[Painting, Painting], object]) -> Symptom:
    return every_miss(lambda got, right, *case: test(got, right))


_DRAWS_NOTHING = _painted(lambda got, right: not _calls(got))
_OUTLINE_ONLY = _painted(lambda got, right: _calls(got) == {"strokeRect"})
_ALL_BLACK = _painted(lambda got, right: np.array_equal(got.found, (right.found > 0) * BLACK))
_WRONG_COLOR = _painted(lambda got, right: np.array_equal(got.found > 0, right.found > 0) and PARTLY not in got.found)

DRAW_REGION = Exercise(
    drawing.draw_region,
    lesson=3,
    cases=lambda rng: [()],
    hints=Hints(
        N_("It takes two lines: choose the color, then fill one rectangle that starts at `(0, 0)`."),
        N_("`fill_rect` counts in pixels. The region is `WIDTH` cells wide, and each cell is `SQUARE_SIZE` pixels."),
        N_(
            "`fill_style` is set with `=`, before you paint. `fill_rect` takes left, top, width and height, in that "
            "order."
        ),
    ),
    plan={N_("Choose the color"): 1, N_("Paint one rectangle"): 1},
    wrong_lines=["canvas.fill_rect(0, 0, WIDTH, HEIGHT)"],
)
DRAW_REGION.slip(
    "cells_for_pixels",
    N_("Cells for pixels"),
    N_(
        "`fill_rect` counts in pixels, and `WIDTH` and `HEIGHT` count cells. The region is many cells of `SQUARE_SIZE`."
    ),
    lambda canvas: _fill(canvas, REGION_COLOR, 0, 0, WIDTH, HEIGHT),
    lambda canvas: _fill(canvas, REGION_COLOR, 0, 0, 20, 20),
)
DRAW_REGION.slip(
    "swapped",
    N_("Swapped"),
    N_("`fill_rect` takes the width before the height."),
    lambda canvas: _fill(canvas, REGION_COLOR, 0, 0, 400, 200),
)
DRAW_REGION.slip(
    "not_at_the_corner",
    N_("Not at the corner"),
    N_("The first two numbers of `fill_rect` are its top-left corner. On your canvas the region starts at `(0, 0)`."),
    lambda canvas: _fill(canvas, REGION_COLOR, 300, 50, 200, 400),
    lambda canvas: _fill(canvas, REGION_COLOR, 200, 400, 0, 0),
    symptom=_painted(lambda got, right: not got.found.any() and "fillRect" in _calls(got)),
)
DRAW_REGION.slip(
    "wrong_size",
    N_("Wrong size"),
    N_(
        "The corner and the color are right, but you do not cover exactly the region. "
        "Check the width and the height, in pixels."
    ),
    lambda canvas: _fill(canvas, REGION_COLOR, 0, 0, 180, 380),
    symptom=_painted(lambda got, right: got.inside[0, 0] == REGION),
)
DRAW_REGION.slip(
    "color_too_late",
    N_("Color too late"),
    _COLOR_FIRST,
    lambda canvas: canvas.fill_rect(0, 0, 200, 400),
    symptom=_ALL_BLACK,
)
DRAW_REGION.slip(
    "outline_only",
    N_("Outline only"),
    _OUTLINE,
    lambda canvas: canvas.stroke_rect(0, 0, 200, 400),
    symptom=_OUTLINE_ONLY,
)
DRAW_REGION.slip("no_rectangle", N_("No rectangle"), _NO_RECTANGLE, lambda canvas: None, symptom=_DRAWS_NOTHING)
DRAW_REGION.slip(
    "wrong_color",
    N_("Wrong color"),
    N_("The rectangle is right. Its color must be `REGION_COLOR`."),
    lambda canvas: _fill(canvas, "blue", 0, 0, 200, 400),
    symptom=_WRONG_COLOR,
)

DRAW_CELL = Exercise(
    drawing.draw_cell,
    draw_case=lambda shape, x, y: Scene(shape=shape, cells=[(x, y)]),
    lesson=3,
    cases=lambda rng: [
        (T, 3, 5),
        (1, 0, 0),
        (2, 9, 19),
        (6, 4, 8),  # an outline that is put at these numbers falls on pixels that a check looks at
        *((s, rng.randrange(10), rng.randrange(20)) for s in (3, 4, 5, 6)),
    ],
    hints=Hints(
        N_("Three steps: find the cell's top-left pixel, choose the color, and fill the cell."),
        N_("A function from lesson 1 gives the pixel. The dictionary `COLORS` has a color for each shape."),
        N_("Set `fill_style` before you call `fill_rect`. Its last two numbers are a width and a height, in pixels."),
    ),
    plan={N_("Find the cell's pixel"): 1, N_("Fill the cell"): 2, N_("Draw its edge"): 2},
    wrong_lines=["canvas.fill_rect(x, y, SQUARE_SIZE, SQUARE_SIZE)", "canvas.fill_style = shape"],
)
DRAW_CELL.slip(
    "cells_for_pixels",
    N_("Cells for pixels"),
    N_("`x` and `y` count cells, and `fill_rect` needs pixels. Give it what `cell_to_pixel(x, y)` returns."),
    lambda canvas, shape, x, y: _fill(canvas, COLORS[shape], x, y, 20, 20),
)
DRAW_CELL.slip(
    "swapped",
    N_("Swapped"),
    N_("`fill_rect` takes the pixel across first, and then the pixel down."),
    lambda canvas, shape, x, y: _fill(canvas, COLORS[shape], y * 20, x * 20, 20, 20),
)
DRAW_CELL.slip(
    "corner_for_size",
    N_("Corner for size"),
    N_("The last two numbers of `fill_rect` are the width and the height, not the opposite corner."),
    lambda canvas, shape, x, y: _fill(canvas, COLORS[shape], x * 20, y * 20, x * 20 + 20, y * 20 + 20),
)
DRAW_CELL.slip(
    "wrong_size",
    N_("Wrong size"),
    N_("You paint much more than one cell. A cell is `SQUARE_SIZE` pixels wide and `SQUARE_SIZE` pixels high."),
    lambda canvas, shape, x, y: _fill(canvas, COLORS[shape], x * 20, y * 20, 200, 400),
)
DRAW_CELL.slip(
    "partly_covered",
    N_("Partly covered"),
    N_(
        "You paint in the right cell, but you cover too little of it. A cell is `SQUARE_SIZE` pixels wide and high. "
        "Cover nearly all of it: you may leave 3 pixels at each edge, and round off the corners a little."
    ),
    lambda canvas, shape, x, y: _fill(canvas, COLORS[shape], x * 20, y * 20, WIDTH, HEIGHT),
)
DRAW_CELL.slip(
    "color_too_late",
    N_("Color too late"),
    _COLOR_FIRST,
    lambda canvas, shape, x, y: canvas.fill_rect(x * 20, y * 20, 20, 20),
    symptom=_ALL_BLACK,
)
DRAW_CELL.slip(
    "outline_only",
    N_("Outline only"),
    _OUTLINE,
    lambda canvas, shape, x, y: canvas.stroke_rect(x * 20, y * 20, 20, 20),
    symptom=_OUTLINE_ONLY,
)
DRAW_CELL.slip(
    "no_rectangle", N_("No rectangle"), _NO_RECTANGLE, lambda canvas, shape, x, y: None, symptom=_DRAWS_NOTHING
)
DRAW_CELL.slip(
    "wrong_color",
    N_("Wrong color"),
    N_(
        "The place is right, but the color is not. It must be this shape's color in `COLORS`. If you add decoration, "
        "some of that color must still show."
    ),
    lambda canvas, shape, x, y: _fill(canvas, "red", x * 20, y * 20, 20, 20),
    symptom=_WRONG_COLOR,
)
DRAW_CELL.slip(
    "color_off_by_one",
    N_("Color off by one"),
    N_("`COLORS` is a dictionary whose keys are the shapes' own numbers, 1 to 7. Do not add or subtract anything."),
    lambda canvas, shape, x, y: _fill(canvas, COLORS[shape - 1], x * 20, y * 20, 20, 20),
)

DRAW_PIECE = Exercise(
    drawing.draw_piece,
    lesson=3,
    cases=lambda rng: [
        *[(Piece(L, 1, 4, 6),), (Piece(T, 3, 1, 0),), (Piece(S, 0, 8, 18),)],
        *((any_piece(rng, shape, shape % 4),) for shape in SHAPES),
    ],
    hints=Hints(
        N_("You have a function that lists a piece's cells, and one that paints a cell."),
        N_("Loop over the piece's cells. Each cell is a pair, so the `for` can take it apart into two names."),
        N_(
            "`draw_cell` needs the canvas, a shape's number, a column and a row. "
            "Which field of the piece has that number?"
        ),
    ),
    plan={N_("Visit each cell of the piece"): 1, N_("Paint that cell"): 1},
    wrong_lines=["draw_cell(canvas, piece.shape, piece.x, piece.y)"],
)
DRAW_PIECE.slip(
    "draws_nothing",
    N_("Draws nothing"),
    N_("Nothing is painted."),
    lambda canvas, p: piece_cells(p),
    symptom=_DRAWS_NOTHING,
    causes={OTHERWISE: N_("Call `draw_cell` for each cell of the piece.")},
)
DRAW_PIECE.slip(
    "anchor_only",
    N_("Anchor only"),
    N_("Only the anchor is painted."),
    lambda canvas, p: _each(canvas, p.shape, [(p.x, p.y)]),
    causes={
        "return_in_loop break_for_skip line_not_needed": N_("Your loop ends in its first round."),
        OTHERWISE: N_("Paint each `x, y` of `piece_cells(piece)`."),
    },
)
DRAW_PIECE.slip(
    "last_only",
    N_("Last only"),
    N_("Only the last cell is painted."),
    lambda canvas, p: _each(canvas, p.shape, piece_cells(p)[-1:]),
    causes={"not_indented": N_("Indent the call to `draw_cell`, so that it is inside the loop.")},
)
DRAW_PIECE.slip(
    "offsets_only",
    N_("Offsets only"),
    N_("You paint the offsets, so the piece is always in the corner. `piece_cells(piece)` adds the anchor for you."),
    lambda canvas, p: _each(canvas, p.shape, SHAPES[p.shape][p.direction]),
)
DRAW_PIECE.slip(
    "anchor_added_twice",
    N_("Anchor added twice"),
    N_("`piece_cells` has already added the anchor. Paint its cells as they are."),
    lambda canvas, p: _each(canvas, p.shape, [(p.x + x, p.y + y) for x, y in piece_cells(p)]),
)
DRAW_PIECE.slip(
    "swapped",
    N_("Swapped"),
    N_("A cell is `(x, y)`, and `draw_cell` takes `x` before `y`."),
    lambda canvas, p: _each(canvas, p.shape, [(y, x) for x, y in piece_cells(p)]),
)
DRAW_PIECE.slip(
    "pixels_twice",
    N_("Pixels twice"),
    N_("`draw_cell` takes a cell, and finds the pixels itself. Your piece is painted far outside the region."),
    lambda canvas, p: _each(canvas, p.shape, [(x * 20, y * 20) for x, y in piece_cells(p)]),
)
DRAW_PIECE.slip(
    "not_the_shape",
    N_("Not the shape"),
    N_("The second argument of `draw_cell` is the shape's number: `draw_cell(canvas, piece.shape, x, y)`."),
    lambda canvas, p: _each(canvas, p, piece_cells(p)),
    lambda canvas, p: _each(canvas, p.direction, piece_cells(p)),
    lambda canvas, p: _each(canvas, COLORS[p.shape], piece_cells(p)),
    symptom=lambda trials: any(t.got.fault and t.got.fault.name == "KeyError" for t in trials),
)
DRAW_PIECE.slip(
    "wrong_color",
    N_("Wrong color"),
    N_("The cells are right. They must have the color of `piece.shape`."),
    lambda canvas, p: _each(canvas, 1, piece_cells(p)),
    symptom=_WRONG_COLOR,
)


def _boards(rng: Random) -> Iterator[Case]:
    yield (board_from({5: "..T.......", 7: "......L..."}),)
    yield (board_from({0: "S........Z", 12: "....I.....", 19: "J........O"}),)
    yield (board_from("T......... TT.TT....T"),)
    yield from [(empty_board(),), (pile(rng, 3),)]


def _saved(canvas: Any, board: Board, count: int | None = None, shape: int = 0, flip: int = 1) -> None:
    for y, x in np.argwhere(board).tolist()[:count]:
        draw_cell(canvas, shape or board[y, x], *(x, y)[::flip])


def _edge_missing(got: Painting, right: Painting) -> bool:
    return not (got.inside != right.inside)[1:-1, 1:-1].any() and not got.inside[got.inside != right.inside].any()


DRAW_BOARD = Exercise(
    drawing.draw_board,
    lesson=3,
    cases=_boards,
    hints=Hints(
        N_("Visit every cell with two loops, one inside the other: `y` in `range(HEIGHT)`, and `x` in `range(WIDTH)`."),
        N_("`board[y, x]` is the shape's number, or `EMPTY`. Paint the cell only if it is not `EMPTY`."),
        N_("The `if` goes inside both loops. The number in the board's cell is the shape that `draw_cell` needs."),
    ),
    plan={N_("Visit every cell"): 2, N_("Paint it if it is filled"): 2},
    wrong_lines=["if board[x, y] != EMPTY:", "draw_cell(canvas, board[y, x], y, x)"],
)
DRAW_BOARD.slip(
    "paints_empty_cells",
    N_("Paints empty cells"),
    N_("An `EMPTY` cell holds 0, and there is no color for 0. Paint a cell only if it is not `EMPTY`."),
    lambda canvas, board: _each(canvas, board.min(), [(0, 0)]),
    symptom=every_error(r"KeyError: (np\.int\d+\()?0\b"),
)
DRAW_BOARD.slip(
    "index_out_of_range",
    N_("Index out of range"),
    N_("A board is read as `board[y, x]`, row first, with `y` in `range(HEIGHT)` and `x` in `range(WIDTH)`."),
    lambda canvas, board: [board[x, y] for y in range(HEIGHT) for x in range(WIDTH)],
    symptom=every_error("IndexError: index"),
)
DRAW_BOARD.slip(
    "swapped",
    N_("Swapped"),
    N_("The board is read as `board[y, x]`, but `draw_cell` takes `x` before `y`."),
    lambda canvas, board: _saved(canvas, board, flip=-1),
)
DRAW_BOARD.slip(
    "return_in_loop",
    N_("Return in loop"),
    N_("Only the first filled cell is painted."),
    lambda canvas, board: _saved(canvas, board, count=1),
    causes={
        "return_in_loop break_for_skip line_not_needed": N_("A `return` ends the function, and this one needs none.")
    },
)
DRAW_BOARD.slip(
    "ones_only",
    N_("Ones only"),
    N_("A filled cell can hold any number from 1 to 7. Test for `!= EMPTY`."),
    lambda canvas, board: _saved(canvas, board * (board == 1)),
    lambda canvas, board: _saved(canvas, board * (board > 1)),
)
DRAW_BOARD.slip(
    "top_half_only",
    N_("Top half only"),
    N_("Only the top ten rows are painted. `y` must go through `range(HEIGHT)`."),
    lambda canvas, board: _saved(canvas, board[:WIDTH]),
)
DRAW_BOARD.slip(
    "edge_left_out",
    N_("Edge left out"),
    N_("A row or column at the edge is left out."),
    lambda canvas, board: _saved(canvas, board[:-1, :-1]),
    symptom=_painted(_edge_missing),
    causes={
        "bound_off_by_one number_off_by_one wrong_range": N_(
            "`range(HEIGHT)` and `range(WIDTH)` already give 0 to 19 and 0 to 9."
        )
    },
)
DRAW_BOARD.slip(
    "cells_left_out",
    N_("Cells left out"),
    N_("Some filled cells are not painted."),
    lambda canvas, board: _saved(canvas, board[:2, :3]),
    symptom=_painted(lambda got, right: not got.found[got.found != right.found].any()),
    causes={"bound_off_by_one wrong_range": N_("Check that each loop goes all the way.")},
)
DRAW_BOARD.slip(
    "paints_region",
    N_("Paints region"),
    N_("Do not paint the region or the empty cells. The game calls `draw_region` itself, before `draw_board`."),
    lambda canvas, board: [draw_region(canvas), _saved(canvas, board)],  # type: ignore[func-returns-value]
    symptom=_painted(lambda got, right: (got.inside == REGION).sum() > 100),
)
DRAW_BOARD.slip(
    "wrong_color",
    N_("Wrong color"),
    N_("The cells are right. Each takes the color of the number in it, `board[y, x]`."),
    lambda canvas, board: _saved(canvas, board, shape=1),
    symptom=_WRONG_COLOR,
)
