"""Lesson 1's board: a window with the region in it, to point at and to fill."""

import functools

import numpy as np

from tetris_edu._course import Function
from tetris_edu._language import _
from tetris_edu._pictures import words
from tetris_edu._pictures.grid import ACCENT, DIM, Grid, box, label, panel
from tetris_edu._pictures.sketch import Sketch
from tetris_edu._widgets.boards.live import LiveBoard
from tetris_edu._widgets.controls import Button, Setup, Slider
from tetris_edu.region import EMPTY, HEIGHT, SQUARE_SIZE, WIDTH, Cell, cell_to_pixel, empty_board, is_inside


class RegionBoard(LiveBoard):
    setup = Setup(524, 480, pointer=(305, 55, SQUARE_SIZE), follows_pointer=True)
    _names = ("empty_board", "is_inside", "cell_to_pixel")

    def __init__(self, functions: tuple[Function, ...]) -> None:
        super().__init__(functions)
        self._board, self._origin, self._remark = empty_board(), [300, 50], ""
        self._cell: Cell | None = None
        self._build(
            Button(_("New board"), self._start, restarts=True),
            Slider(_("Origin x"), functools.partial(self._origin.__setitem__, 0), self._origin[0], 0, 300, 10),
            Slider(_("Origin y"), functools.partial(self._origin.__setitem__, 1), self._origin[1], 0, 60, 10),
        )

    @property
    def _grid(self) -> Grid:
        return Grid(left=self._origin[0], top=self._origin[1], palette=self._palette)

    def _start(self) -> None:
        self._board = self._program.empty_board()

    def _on_point(self, x: float, y: float) -> None:
        if (cell := self._grid.cell_at(x, y)) != self._cell:
            self._cell, self._remark = cell, ""
            self._act()

    def _on_click(self, px: float, py: float) -> None:
        self._cell = x, y = self._grid.cell_at(px, py)
        self._remark = ""
        if not self._program.is_inside(x, y):
            self._remark = _("`is_inside` returned `False`, so the click filled nothing.")
        elif not (-WIDTH <= x < WIDTH and -HEIGHT <= y < HEIGHT):
            self._remark = _("`is_inside` returned `True`, but `board[{y}, {x}]` is an `IndexError`.").format(y=y, x=x)
        else:
            self._board[y, x] = 7 if self._board[y, x] == EMPTY else EMPTY
            if not is_inside(x, y):
                self._remark = _("`is_inside` returned `True`, and Python counts a negative index from the other end.")

    def _frame(self) -> tuple[Sketch, Sketch | None]:
        sketch, grid = panel(*self.setup.size), self._grid
        pixel_of = cell_to_pixel if self._fault else self._program.cell_to_pixel
        label(sketch, _("the window"), 10, 466, 12, DIM, "left")
        grid.backdrop(sketch)
        sketch.stroke_style, sketch.line_width = ACCENT, 1
        sketch.stroke_line(0, grid.top, grid.left, grid.top)
        sketch.stroke_line(grid.left, 0, grid.left, grid.top)
        if grid.left > 130:
            label(sketch, _("origin ({x}, {y})").format(x=grid.left, y=grid.top), 10, grid.top + 12, 12, ACCENT, "left")
        sketch.describe(
            _("The region is in a window. Its top-left corner is at the pixel ({x}, {y}).").format(
                x=grid.left, y=grid.top
            )
        )
        sketch.describe(*words.of_array(self._board, lambda shape: _("a filled cell")))
        for y, x in np.argwhere(self._board).tolist():
            px, py = pixel_of(x, y)
            if (px, py) != cell_to_pixel(x, y):
                sketch.describe(
                    _("The cell ({x}, {y}) is painted in the wrong place, at the pixel ({px}, {py}).").format(
                        x=x, y=y, px=px, py=py
                    )
                )
            box(sketch, self._palette.colors[self._board[y, x]], grid.left + px, grid.top + py, *[SQUARE_SIZE] * 2)
        if self._cell is None or self._fault:
            self._say(_("Point at a cell. Tap or click to fill it, or to empty it."))
        else:
            self._describe(sketch, *self._cell)
        return sketch, None

    def _describe(self, sketch: Sketch, x: int, y: int) -> None:
        inside, (px, py) = self._program.is_inside(x, y), self._program.cell_to_pixel(x, y)
        left, top = self._origin[0] + px, self._origin[1] + py
        marks = Grid(SQUARE_SIZE, range(1), range(1), left, top)
        marks.outline(sketch, [(0, 0)], ACCENT)
        marks.crosses(sketch, [] if inside else [(0, 0)])
        marks.dot(sketch, -0.5, -0.5)
        value_is = _("`{code}` is `{value}`.")
        self._say(
            _("The cell is `({x}, {y})`.").format(x=x, y=y),
            value_is.format(code=f"is_inside({x}, {y})", value=inside),
            value_is.format(code=f"board[{y}, {x}]", value=self._board[y, x]) if is_inside(x, y) else "",
            value_is.format(code=f"cell_to_pixel({x}, {y})", value=f"({px}, {py})"),
            _("With the origin added, the dot is at the window's pixel `({left}, {top})`.").format(left=left, top=top),
            self._remark,
        )
