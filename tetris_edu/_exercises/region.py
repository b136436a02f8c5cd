"""Lesson 1."""

from collections.abc import Iterator
from random import Random
from typing import Any

import numpy as np

from tetris_edu import region
from tetris_edu._checking.exercise import Case, Exercise, Hints, every_error, every_miss
from tetris_edu._exercises import extras
from tetris_edu._language import N_, _
from tetris_edu._pictures.scene import Scene
from tetris_edu.region import HEIGHT, SQUARE_SIZE, WIDTH, Pixel

_zeros: Any = np.zeros  # to be called wrongly

EMPTY_BOARD = Exercise(
    region.empty_board,
    lesson=1,
    cases=lambda rng: [(), ()],  # twice, to see whether each call makes a new array
    hints=Hints(
        N_("`np.zeros` makes an array full of 0, and `EMPTY` is 0. Look at the small example above the exercise."),
        N_("The size is one tuple, `(rows, columns)`. Is the number of rows `WIDTH` or `HEIGHT`?"),
        N_(
            "Count the brackets: the tuple needs its own pair, inside the pair of the call. "
            "Ask for integers with `dtype`."
        ),
    ),
)
EMPTY_BOARD.slip(
    "swapped",
    N_("Swapped"),
    N_("Your rows and columns are swapped. The number of rows comes first, and that is the height."),
    lambda: np.zeros((WIDTH, HEIGHT), dtype=int),
    lambda: np.zeros((WIDTH, HEIGHT)),
)
EMPTY_BOARD.slip(
    "shape_not_a_tuple",
    N_("Shape not a tuple"),
    N_(
        "NumPy got a number as the `dtype`, which must be a type such as `int`. The size comes before it, as one tuple "
        "with its own brackets: `np.zeros((rows, columns), ...)`."
    ),
    lambda: _zeros(HEIGHT, WIDTH),
    lambda: _zeros(HEIGHT, WIDTH, dtype=int),
    symptom=every_error(r"TypeError: (Cannot interpret '\d+' as a data type|.*(given by name|multiple).*dtype)"),
)
EMPTY_BOARD.slip(
    "not_empty",
    N_("Not empty"),
    N_("Every cell of a new board is `EMPTY`, which is 0."),
    lambda: np.ones((20, 10), dtype=int),
)
EMPTY_BOARD.slip(
    "size_off_by_one",
    N_("Size off by one"),
    N_("The size counts the rows and columns. 20 rows are numbered 0 to 19, so nothing has to be added or taken away."),
    lambda: np.zeros((HEIGHT - 1, WIDTH - 1), dtype=int),
    lambda: np.zeros((HEIGHT + 1, WIDTH + 1), dtype=int),
)


def _cells_round_the_edges(rng: Random) -> Iterator[Case]:
    yield from [(4, 7), (3, 15), (0, 5), (9, 5), (4, 0), (4, 19), (-1, 5), (10, 5), (4, -1), (4, 20)]
    yield from ((x, y) for x in (0, 9, -1, 10, -2, 11, 19) for y in (0, 19, -1, 20, 9, 10, 21))
    yield from ((rng.randint(-4, 14), rng.randint(-4, 24)) for _round in range(30))
    yield from [(150, 5), (4, 300), (250, 450)]


def _about_the_cell(x: int, y: int) -> str:
    if region.is_inside(x, y):
        return _("The cell `({x}, {y})` is inside the region.").format(x=x, y=y)
    return _("The cell `({x}, {y})` is outside the region.").format(x=x, y=y)


IS_INSIDE = Exercise(
    region.is_inside,
    draw_case=lambda x, y: Scene(cells=[(x, y)]),
    lesson=1,
    cases=_cells_round_the_edges,
    about=_about_the_cell,
    hints=Hints(
        N_("There are four edges, so there are four tests. What are the smallest and the largest `x`? And `y`?"),
        N_("Column 0 is inside, and column `WIDTH` is not. Which test needs `>=`, and which needs `<`?"),
        N_("All four tests must be true together. Which word joins tests like that: `and`, or `or`?"),
    ),
)
IS_INSIDE.slip(
    "swapped",
    N_("Swapped"),
    N_("`x` is the column, so its limit is `WIDTH`. `y` is the row, so its limit is `HEIGHT`."),
    lambda x, y: 0 <= x < HEIGHT and 0 <= y < WIDTH,
    lambda x, y: 0 <= x <= HEIGHT and 0 <= y <= WIDTH,
    lambda x, y: 0 <= x < WIDTH and 0 <= y < WIDTH,
    lambda x, y: 0 <= x < HEIGHT and 0 <= y < HEIGHT,
)
IS_INSIDE.slip(
    "one_test_is_enough",
    N_("One test is enough"),
    N_(
        "Your function returns `True` when only some of the four tests are true. "
        "A cell is inside only when all four are true."
    ),
    lambda x, y: 0 <= x < WIDTH or 0 <= y < HEIGHT,
    lambda x, y: 0 <= x <= WIDTH or 0 <= y <= HEIGHT,
    lambda x, y: x >= 0 or x < WIDTH or y >= 0 or y < HEIGHT,
    lambda x, y: (x >= 0 and y >= 0) or (x < WIDTH and y < HEIGHT),
)
IS_INSIDE.slip(
    "and_shares_a_test",
    N_("And shares a test"),
    N_("Each side of `and` needs a whole test of its own. In `x and y >= 0`, only `y` is compared with 0."),
    lambda x, y: x and y >= 0 and x < WIDTH and y < HEIGHT,
)
IS_INSIDE.slip(
    "pixel_limits",
    N_("Pixel limits"),
    N_("`x` and `y` count cells, not pixels. Compare them with `WIDTH` and `HEIGHT`."),
    lambda x, y: 0 <= x < WIDTH * SQUARE_SIZE and 0 <= y < HEIGHT * SQUARE_SIZE,
)
IS_INSIDE.slip(
    "one_too_far",
    N_("One too far"),
    N_("Counting starts at 0, so the last column is 9 and the last row is 19. Look at `<` and `<=`."),
    lambda x, y: 0 <= x <= WIDTH and 0 <= y <= HEIGHT,
    symptom=every_miss(lambda got, right, x, y: got and 0 <= x <= WIDTH and 0 <= y <= HEIGHT),
)
IS_INSIDE.slip(
    "zero_left_out",
    N_("Zero left out"),
    N_("Column 0 and row 0 are inside the region. Look at how you compare with 0."),
    lambda x, y: 0 < x < WIDTH and 0 < y < HEIGHT,
    symptom=every_miss(lambda got, right, x, y: right and 0 in (x, y)),
)
IS_INSIDE.slip(
    "last_left_out",
    N_("Last left out"),
    N_("Column 9 and row 19 are still inside. Your test stops one too early."),
    lambda x, y: 0 <= x < WIDTH - 1 and 0 <= y < HEIGHT - 1,
    symptom=every_miss(lambda got, right, x, y: right and (x == WIDTH - 1 or y == HEIGHT - 1)),
)
IS_INSIDE.slip(
    "counts_from_one",
    N_("Counts from one"),
    N_("You count from 1. Python counts from 0: the columns are 0 to 9, and the rows 0 to 19."),
    lambda x, y: 1 <= x <= WIDTH and 1 <= y <= HEIGHT,
)
IS_INSIDE.slip(
    "negative_allowed",
    N_("Negative allowed"),
    N_("A negative `x` is left of the region, and a negative `y` is above it. Each needs a test."),
    lambda x, y: x < WIDTH and y < HEIGHT,
    symptom=every_miss(lambda got, right, x, y: got and min(x, y) < 0 and x <= WIDTH and y <= HEIGHT),
)
IS_INSIDE.slip(
    "far_edge_missing",
    N_("Far edge missing"),
    N_("The right wall and the floor each need a test too."),
    lambda x, y: x >= 0 and y >= 0,
    symptom=every_miss(lambda got, right, x, y: got and min(x, y) >= 0),
)


def _cell_with_corner(pixel: Pixel) -> dict[str, Any]:
    is_corner = pixel[0] % SQUARE_SIZE == pixel[1] % SQUARE_SIZE == 0
    return {"cells": [extras.pixel_to_cell(*pixel)]} if is_corner else {}


CELL_TO_PIXEL = Exercise(
    region.cell_to_pixel,
    draw_case=lambda x, y: Scene(cells=[(x, y)]),
    draw_result=_cell_with_corner,
    lesson=1,
    cases=lambda rng: [
        (3, 5),
        (0, 0),
        (9, 19),
        *((rng.randrange(WIDTH), rng.randrange(HEIGHT)) for _round in range(10)),
    ],
    hints=Hints(
        N_("Column 0 starts at pixel 0, column 1 at pixel 20, and column 2 at pixel 40. Where does column `x` start?"),
        N_("Calculate `px` from `x` and `py` from `y`, each with `SQUARE_SIZE`. Return both in one tuple."),
        N_("The cell `(3, 5)` starts at the pixel `(60, 100)`. What was done to each of the two numbers?"),
    ),
)
CELL_TO_PIXEL.slip(
    "swapped", N_("Swapped"), N_("A pixel is `(px, py)`: across first, then down."), lambda x, y: (y * 20, x * 20)
)
CELL_TO_PIXEL.slip(
    "origin_added",
    N_("Origin added"),
    N_("Count from the region's own corner. The game adds the origin `(300, 50)` later."),
    lambda x, y: (300 + x * 20, 50 + y * 20),
)
CELL_TO_PIXEL.slip(
    "added",
    N_("Added"),
    N_("Every cell before this one takes `SQUARE_SIZE` pixels, so multiply."),
    lambda x, y: (x + 20, y + 20),
)
CELL_TO_PIXEL.slip(
    "divided",
    N_("Divided"),
    N_("A cell is many pixels wide, so the pixel numbers are larger than the cell numbers. Multiply."),
    lambda x, y: (x // 20, y // 20),
    lambda x, y: (x / 20, y / 20),
)
CELL_TO_PIXEL.slip(
    "tuple_repeated",
    N_("Tuple repeated"),
    N_("`*` repeats a tuple. It does not multiply the numbers in it. Multiply `x` and `y` one by one."),
    lambda x, y: (x, y) * SQUARE_SIZE,
)
CELL_TO_PIXEL.slip(
    "wrong_size",
    N_("Wrong size"),
    N_("Multiply both numbers by the size of one cell, `SQUARE_SIZE`. `WIDTH` and `HEIGHT` count cells."),
    lambda x, y: (x * WIDTH, y * HEIGHT),
    lambda x, y: (x * WIDTH, y * WIDTH),
)
CELL_TO_PIXEL.slip(
    "not_multiplied",
    N_("Not multiplied"),
    N_("`x` and `y` both have to be turned into pixels, and the new values returned."),
    lambda x, y: (x, y),
    lambda x, y: (x * 20, y),
    lambda x, y: (x, y * 20),
)
CELL_TO_PIXEL.slip(
    "not_the_corner",
    N_("Not the corner"),
    N_("Every answer is wrong by the same amount. The top-left pixel of the cell `(0, 0)` is `(0, 0)`."),
    lambda x, y: (x * 20 + 10, y * 20 + 10),
    lambda x, y: ((x - 1) * 20, (y - 1) * 20),
    symptom=lambda trials: (
        not any(t.got.fault for t in trials)
        and len({tuple(np.subtract(t.got.value, t.expected.value)) for t in trials}) == 1
    ),
)

PIXEL_TO_CELL = Exercise(
    extras.pixel_to_cell,
    draw_result=lambda cell: {"cells": [cell]},
    lesson=1,
    core=False,
    cases=lambda rng: [
        *[(65, 105), (79, 39), (0, 0), (20, 40), (199, 399)],
        *((rng.randrange(200), rng.randrange(400)) for _round in range(10)),
    ],
    hints=Hints(
        N_("Pixels 0 to 19 are in column 0, and pixels 20 to 39 in column 1. How many whole cells fit before `px`?"),
        N_("`//` divides and throws the remainder away: `45 // 20` is 2."),
    ),
)
PIXEL_TO_CELL.slip(
    "swapped", N_("Swapped"), N_("A cell is `(x, y)`, and `x` comes from `px`."), lambda px, py: (py // 20, px // 20)
)
PIXEL_TO_CELL.slip(
    "rounded",
    N_("Rounded"),
    N_("`round` can go up, into the next cell. `//` always goes down."),
    lambda px, py: (round(px / 20), round(py / 20)),
)
PIXEL_TO_CELL.slip(
    "remainder",
    N_("Remainder"),
    N_("`%` gives what is left over. `//` gives how many whole cells fit."),
    lambda px, py: (px % 20, py % 20),
)
PIXEL_TO_CELL.slip(
    "multiplied",
    N_("Multiplied"),
    N_("You multiply. To go from pixels back to cells, divide."),
    lambda px, py: (px * 20, py * 20),
)
