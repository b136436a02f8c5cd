"""Lesson 0."""

from tetris_edu._checking.exercise import Exercise, Hints, every_miss
from tetris_edu._exercises import extras
from tetris_edu._language import N_
from tetris_edu._pictures.scene import Scene

CELLS_IN = Exercise(
    extras.cells_in,
    lesson=0,
    core=False,
    cases=lambda rng: [(rows,) for rows in (3, 1, 0, 20, *rng.sample(range(4, 100), 5), 100)],
    hints=Hints(
        N_("2 rows have 20 cells, and 3 rows have 30. What did you do to 2 and to 3?"),
        N_("Python multiplies with `*`. The result must come after the word `return`."),
    ),
)
CELLS_IN.slip(
    "added",
    N_("Added"),
    N_("Every row brings 10 more cells, so multiply. `+` adds 10 only once."),
    lambda rows: rows + 10,
)
CELLS_IN.slip(
    "wrong_factor",
    N_("Wrong factor"),
    N_("One row has 10 cells, and your result counts another number for each row."),
    lambda rows: rows * 20,
    lambda rows: rows,
    symptom=lambda trials: all(not t.got.fault and t.got.value * 3 == trials[0].got.value * t.case[0] for t in trials),
)

CELL_BELOW = Exercise(
    extras.cell_below,
    draw_case=lambda cell: Scene(cells=[cell]),
    draw_result=lambda cell: {"cells": [cell]},
    lesson=0,
    core=False,
    cases=lambda rng: [
        (cell,) for cell in [(4, 7), (0, 0), (9, 18), *((rng.randrange(10), rng.randrange(19)) for _ in range(7))]
    ],
    hints=Hints(
        N_("First take the tuple apart into two names, as the example above the exercise does."),
        N_("The rows are counted from the top. Which of the two numbers changes, and does it grow or shrink?"),
        N_("Return a new tuple, in round brackets: first the column, and then the row."),
    ),
    plan={N_("Take the cell apart"): 1, N_("Make the new cell"): 1},
    wrong_lines=["return (x, y - 1)"],
)
CELL_BELOW.slip(
    "y_grows_upward",
    N_("Y grows upward"),
    N_("Rows are counted from the top, so the row below has a larger `y`."),
    lambda cell: (cell[0], cell[1] - 1),
)
CELL_BELOW.slip(
    "moved_sideways",
    N_("Moved sideways"),
    N_("The first number is `x`, the column, and it stays the same. The row is the second number."),
    lambda cell: (cell[0] + 1, cell[1]),
    lambda cell: (cell[0] + 1, cell[1] + 1),
    symptom=every_miss(lambda got, right, cell: abs(got[0] - cell[0]) == 1),
)
CELL_BELOW.slip(
    "swapped", N_("Swapped"), N_("A cell is `(x, y)`, with `x` first."), lambda cell: (cell[1] + 1, cell[0])
)
CELL_BELOW.slip(
    "unchanged",
    N_("Unchanged"),
    N_("That is the same cell. Return a new tuple, with the new `y` in it."),
    lambda cell: cell,
)
