"""Lesson 1."""

from collections.abc import Iterator
from random import Random
from typing import Any

import numpy as np

from tetris_edu import region
from tetris_edu._checking.exercise import Case, Exercise, every_error, every_miss
from tetris_edu._exercises import extras
from tetris_edu._pictures.scene import Scene
from tetris_edu.region import HEIGHT, SQUARE_SIZE, WIDTH, Pixel

_zeros: Any = np.zeros  # to be called wrongly

EMPTY_BOARD = Exercise(
    region.empty_board,
    lesson=1,
    cases=lambda rng: [(), ()],  # twice, to see whether each call makes a new array
    hints=[
        "`np.zeros` makes an array full of 0, and `EMPTY` is 0. Look at the small example above the exercise.",
        "The size is one tuple, `(rows, columns)`. Is the number of rows `WIDTH` or `HEIGHT`?",
        "Count the brackets: the tuple needs its own pair, inside the pair of the call. Ask for integers with `dtype`.",
    ],
)
EMPTY_BOARD.slip(
    "swapped",
    "Your rows and columns are swapped. The number of rows comes first, and that is the height.",
    lambda: np.zeros((WIDTH, HEIGHT), dtype=int),
    lambda: np.zeros((WIDTH, HEIGHT)),
)
EMPTY_BOARD.slip(
    "shape_not_a_tuple",
    "NumPy got a number as the `dtype`, which must be a type such as `int`. The size comes before it, as one tuple "
    "with its own brackets: `np.zeros((rows, columns), ...)`.",
    lambda: _zeros(HEIGHT, WIDTH),
    lambda: _zeros(HEIGHT, WIDTH, dtype=int),
    symptom=every_error(r"TypeError: (Cannot interpret '\d+' as a data type|.*(given by name|multiple).*dtype)"),
)
EMPTY_BOARD.slip("not_empty", "Every cell of a new board is `EMPTY`, which is 0.", lambda: np.ones((20, 10), dtype=int))
EMPTY_BOARD.slip(
    "size_off_by_one",
    "The size counts the rows and columns. 20 rows are numbered 0 to 19, so nothing has to be added or taken away.",
    lambda: np.zeros((HEIGHT - 1, WIDTH - 1), dtype=int),
    lambda: np.zeros((HEIGHT + 1, WIDTH + 1), dtype=int),
)


def _cells_round_the_edges(rng: Random) -> Iterator[Case]:
    yield from [(4, 7), (3, 15), (0, 5), (9, 5), (4, 0), (4, 19), (-1, 5), (10, 5), (4, -1), (4, 20)]
    yield from ((x, y) for x in (0, 9, -1, 10, -2, 11, 19) for y in (0, 19, -1, 20, 9, 10, 21))
    yield from ((rng.randint(-4, 14), rng.randint(-4, 24)) for _ in range(30))
    yield from [(150, 5), (4, 300), (250, 450)]


IS_INSIDE = Exercise(
    region.is_inside,
    draw_case=lambda x, y: Scene(cells=[(x, y)]),
    lesson=1,
    cases=_cells_round_the_edges,
    about=lambda x, y: f"The cell `({x}, {y})` is {'inside' if region.is_inside(x, y) else 'outside'} the region.",
    hints=[
        "There are four edges, so there are four tests. What are the smallest and the largest `x`? And `y`?",
        "Column 0 is inside, and column `WIDTH` is not. Which test needs `>=`, and which needs `<`?",
        "All four tests must be true together. Which word joins tests like that: `and`, or `or`?",
    ],
)
IS_INSIDE.slip(
    "swapped",
    "`x` is the column, so its limit is `WIDTH`. `y` is the row, so its limit is `HEIGHT`.",
    lambda x, y: 0 <= x < HEIGHT and 0 <= y < WIDTH,
    lambda x, y: 0 <= x <= HEIGHT and 0 <= y <= WIDTH,
    lambda x, y: 0 <= x < WIDTH and 0 <= y < WIDTH,
    lambda x, y: 0 <= x < HEIGHT and 0 <= y < HEIGHT,
)
IS_INSIDE.slip(
    "one_test_is_enough",
    "Your function returns `True` when only some of the four tests are true. A cell is inside only when all four are "
    "true.",
    lambda x, y: 0 <= x < WIDTH or 0 <= y < HEIGHT,
    lambda x, y: 0 <= x <= WIDTH or 0 <= y <= HEIGHT,
    lambda x, y: x >= 0 or x < WIDTH or y >= 0 or y < HEIGHT,
    lambda x, y: (x >= 0 and y >= 0) or (x < WIDTH and y < HEIGHT),
)
IS_INSIDE.slip(
    "and_shares_a_test",
    "Each side of `and` needs a whole test of its own. In `x and y >= 0`, only `y` is compared with 0.",
    lambda x, y: x and y >= 0 and x < WIDTH and y < HEIGHT,
)
IS_INSIDE.slip(
    "pixel_limits",
    "`x` and `y` count cells, not pixels. Compare them with `WIDTH` and `HEIGHT`.",
    lambda x, y: 0 <= x < WIDTH * SQUARE_SIZE and 0 <= y < HEIGHT * SQUARE_SIZE,
)
IS_INSIDE.slip(
    "one_too_far",
    "Counting starts at 0, so the last column is 9 and the last row is 19. Look at `<` and `<=`.",
    lambda x, y: 0 <= x <= WIDTH and 0 <= y <= HEIGHT,
    symptom=every_miss(lambda got, right, x, y: got and 0 <= x <= WIDTH and 0 <= y <= HEIGHT),
)
IS_INSIDE.slip(
    "zero_left_out",
    "Column 0 and row 0 are inside the region. Look at how you compare with 0.",
    lambda x, y: 0 < x < WIDTH and 0 < y < HEIGHT,
    symptom=every_miss(lambda got, right, x, y: right and 0 in (x, y)),
)
IS_INSIDE.slip(
    "last_left_out",
    "Column 9 and row 19 are still inside. Your test stops one too early.",
    lambda x, y: 0 <= x < WIDTH - 1 and 0 <= y < HEIGHT - 1,
    symptom=every_miss(lambda got, right, x, y: right and (x == WIDTH - 1 or y == HEIGHT - 1)),
)
IS_INSIDE.slip(
    "counts_from_one",
    "You count from 1. Python counts from 0: the columns are 0 to 9, and the rows 0 to 19.",
    lambda x, y: 1 <= x <= WIDTH and 1 <= y <= HEIGHT,
)
IS_INSIDE.slip(
    "negative_allowed",
    "A negative `x` is left of the region, and a negative `y` is above it. Each needs a test.",
    lambda x, y: x < WIDTH and y < HEIGHT,
    symptom=every_miss(lambda got, right, x, y: got and min(x, y) < 0 and x <= WIDTH and y <= HEIGHT),
)
IS_INSIDE.slip(
    "far_edge_missing",
    "The right wall and the floor each need a test too.",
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
    cases=lambda rng: [(3, 5), (0, 0), (9, 19), *((rng.randrange(WIDTH), rng.randrange(HEIGHT)) for _ in range(10))],
    hints=[
        "Column 0 starts at pixel 0, column 1 at pixel 20, and column 2 at pixel 40. Where does column `x` start?",
        "Calculate `px` from `x` and `py` from `y`, each with `SQUARE_SIZE`. Return both in one tuple.",
        "The cell `(3, 5)` starts at the pixel `(60, 100)`. What was done to each of the two numbers?",
    ],
)
CELL_TO_PIXEL.slip("swapped", "A pixel is `(px, py)`: across first, then down.", lambda x, y: (y * 20, x * 20))
CELL_TO_PIXEL.slip(
    "origin_added",
    "Count from the region's own corner. The game adds the origin `(300, 50)` later.",
    lambda x, y: (300 + x * 20, 50 + y * 20),
)
CELL_TO_PIXEL.slip(
    "added", "Every cell before this one takes `SQUARE_SIZE` pixels, so multiply.", lambda x, y: (x + 20, y + 20)
)
CELL_TO_PIXEL.slip(
    "divided",
    "A cell is many pixels wide, so the pixel numbers are larger than the cell numbers. Multiply.",
    lambda x, y: (x // 20, y // 20),
    lambda x, y: (x / 20, y / 20),
)
CELL_TO_PIXEL.slip(
    "tuple_repeated",
    "`*` repeats a tuple. It does not multiply the numbers in it. Multiply `x` and `y` one by one.",
    lambda x, y: (x, y) * SQUARE_SIZE,
)
CELL_TO_PIXEL.slip(
    "wrong_size",
    "Multiply both numbers by the size of one cell, `SQUARE_SIZE`. `WIDTH` and `HEIGHT` count cells.",
    lambda x, y: (x * WIDTH, y * HEIGHT),
    lambda x, y: (x * WIDTH, y * WIDTH),
)
CELL_TO_PIXEL.slip(
    "not_multiplied",
    "`x` and `y` both have to be turned into pixels, and the new values returned.",
    lambda x, y: (x, y),
    lambda x, y: (x * 20, y),
    lambda x, y: (x, y * 20),
)
CELL_TO_PIXEL.slip(
    "not_the_corner",
    "Every answer is wrong by the same amount. The top-left pixel of the cell `(0, 0)` is `(0, 0)`.",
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
        *((rng.randrange(200), rng.randrange(400)) for _ in range(10)),
    ],
    hints=[
        "Pixels 0 to 19 are in column 0, and pixels 20 to 39 in column 1. How many whole cells fit before `px`?",
        "`//` divides and throws the remainder away: `45 // 20` is 2.",
    ],
)
PIXEL_TO_CELL.slip("swapped", "A cell is `(x, y)`, and `x` comes from `px`.", lambda px, py: (py // 20, px // 20))
PIXEL_TO_CELL.slip(
    "rounded",
    "`round` can go up, into the next cell. `//` always goes down.",
    lambda px, py: (round(px / 20), round(py / 20)),
)
PIXEL_TO_CELL.slip(
    "remainder", "`%` gives what is left over. `//` gives how many whole cells fit.", lambda px, py: (px % 20, py % 20)
)
PIXEL_TO_CELL.slip(
    "multiplied", "You multiply. To go from pixels back to cells, divide.", lambda px, py: (px * 20, py * 20)
)
