"""Lesson 4's board: paint obstacles and steer a piece. A refused move shows the cell at fault."""

from tetris_edu._course import Function
from tetris_edu._exercises.cases import obstacle
from tetris_edu._language import _
from tetris_edu._pictures import words
from tetris_edu._pictures.grid import Grid, panel
from tetris_edu._pictures.scene import Scene
from tetris_edu._pictures.sketch import Sketch
from tetris_edu._text.boards import board_from
from tetris_edu._widgets.boards.live import STEPS, LiveBoard
from tetris_edu._widgets.boards.shapes import shape_buttons
from tetris_edu._widgets.controls import Setup, pad
from tetris_edu.collision import collides, drop_piece
from tetris_edu.region import EMPTY, HEIGHT, WIDTH, Board, Cell, is_inside
from tetris_edu.shapes import Piece, move_piece, piece_cells, rotate_piece


def bad_cells(board: Board, cells: list[Cell]) -> list[Cell]:
    return [(x, y) for x, y in cells if not is_inside(x, y) or board[y, x] != EMPTY]


class CollisionBoard(LiveBoard):
    setup = Setup(316, 490, pointer=(156, 252, 20))
    _names = ("collides", "try_move", "try_rotate", "drop_piece")

    def __init__(self, functions: tuple[Function, ...]) -> None:
        super().__init__(functions)
        self._board = board_from({9: ".......OO.", 10: ".......OO.", 18: "JJ......L.", 19: "JJJ..ZZLLL"})
        self._refused: Piece | None = None
        self._cell: Cell | None = None  # under the pointer
        self._build(*pad(["left", "rotate", "right", "down", "drop"], self._on_key), *shape_buttons(self._choose))

    def _start(self) -> None:
        self._choose(7)

    @property
    def _grid(self) -> Grid:
        return Grid(20, range(-2, WIDTH + 2), range(-1, HEIGHT + 2), palette=self._palette)

    def _choose(self, shape: int) -> None:
        self._piece, self._refused = Piece(shape, 0, 4, 2), None
        for x, y in piece_cells(self._piece):
            self._board[y, x] = EMPTY
        self._story = [
            _("Move the piece with the arrow keys. Tap or click a cell to fill it. A letter brings a new piece.")
        ]

    def _on_point(self, x: float, y: float) -> None:
        self._cell = self._grid.cell_at(x, y)
        self._act()

    def _on_click(self, px: float, py: float) -> None:
        self._cell = x, y = self._grid.cell_at(px, py)
        if is_inside(x, y) and (x, y) not in piece_cells(self._piece):
            self._board[y, x] = 2 if self._board[y, x] == EMPTY else EMPTY
            self._refused = None

    def _on_key(self, key: str) -> None:
        board, before = self._board, self._piece
        if key == "drop":
            call, wanted = "drop_piece(board, piece)", drop_piece(board, before)
            self._piece = self._program.drop_piece(board, before)
        elif key == "rotate":
            call, wanted = "try_rotate(board, piece)", rotate_piece(before)
            self._piece = self._program.try_rotate(board, before)
        else:
            call, wanted = "try_move(board, piece, {}, {})".format(*STEPS[key]), move_piece(before, *STEPS[key])
            self._piece = self._program.try_move(board, before, *STEPS[key])
        self._refused = wanted if self._piece == before != wanted else None
        if collides(board, self._piece):
            verdict = _("That is wrong: the piece now has {obstacle}.").format(obstacle=obstacle(board, self._piece))
        elif self._refused and collides(board, wanted):
            verdict = _("The move was refused. The piece would have {obstacle}.").format(
                obstacle=obstacle(board, wanted)
            )
        elif self._refused:
            verdict = _("That is wrong: the move was refused, but the piece would fit there.")
        else:
            verdict = (
                _("It fits there.")
                if self._piece == wanted
                else _("That is wrong: it should be `{wanted}`.").format(wanted=wanted)
            )
        self._story = [_("`{call}` returned `{value}`").format(call=call, value=self._piece), verdict]

    def _frame(self) -> tuple[Sketch, Sketch | None]:
        sketch, grid, piece = panel(*self.setup.size), self._grid, self._piece
        sketch.paste(Scene(self._board, piece.shape, piece_cells(piece), (piece.x, piece.y)).sketch(grid), 0, 0)
        if self._cell:
            sketch.describe(words.of_pointer(self._board, self._cell))
        if self._refused:
            grid.outline(sketch, piece_cells(self._refused))
            sketch.describe(
                *words.about(_("An outline marks the move that was refused, at {cells}."), piece_cells(self._refused))
            )
        grid.crosses(sketch, bad_cells(self._board, piece_cells(self._refused or piece)))
        self._say(*self._story)
        return sketch, None
