"""Lesson 6's board: the top of a nearly full region, where a new piece fits or does not."""

from tetris_edu._course import Function
from tetris_edu._exercises.cases import obstacle
from tetris_edu._language import _, sentences
from tetris_edu._pictures import words
from tetris_edu._pictures.grid import ACCENT, DIM, Grid, box, label, panel
from tetris_edu._pictures.scene import Scene
from tetris_edu._pictures.sketch import Sketch
from tetris_edu._text.boards import LETTERS, board_from
from tetris_edu._widgets.boards.collision import bad_cells
from tetris_edu._widgets.boards.live import LiveBoard, returned
from tetris_edu._widgets.controls import Button, Setup
from tetris_edu.region import EMPTY, Cell
from tetris_edu.shapes import Piece, piece_cells

_TOP = ["I.........", "I.......OO", "IL...Z..OO", "IL..ZZ.TTT", "JLL.Z.SST.", "JJJ.OSS.II", ".TTTOO.LLL", "SST.OZZL.J"]


class SpawnBoard(LiveBoard):
    setup = Setup(440, 320, pointer=(161, 37, 30))
    _names = ("spawn", "advance_queue", "is_game_over")

    def __init__(self, functions: tuple[Function, ...]) -> None:
        super().__init__(functions)
        self._build(Button(_("Next piece"), self._advance, (" ",)))

    def _start(self) -> None:
        self._board, self._next_shape, self._turn = board_from(dict(enumerate(_TOP))), 7, 0
        self._piece: Piece | None = None
        self._cell: Cell | None = None  # under the pointer
        self._story = _("Press the button to bring in the shape that the preview shows.")

    @property
    def _grid(self) -> Grid:
        return Grid(30, ys=range(len(_TOP)), palette=self._palette)

    def _advance(self) -> None:
        previewed, new = self._next_shape, (5, 6, 3, 1, 4, 2, 7)[self._turn % 7]
        self._piece, self._next_shape = self._program.advance_queue(previewed, new)
        self._turn += 1
        self._story = _(
            "The preview showed {previewed_letter}, and the new shape was {new_letter}. "
            "`advance_queue({previewed}, {new})` returned `{piece}` and `{next_shape}`."
        ).format(
            previewed_letter=LETTERS[previewed],
            new_letter=LETTERS[new],
            previewed=previewed,
            new=new,
            piece=self._piece,
            next_shape=self._next_shape,
        )

    def _on_point(self, x: float, y: float) -> None:
        self._cell = self._grid.cell_at(x, y)
        self._act()

    def _on_click(self, px: float, py: float) -> None:
        self._cell = self._grid.cell_at(px, py)
        for x, y in self._grid.shown([self._cell]):
            self._board[y, x] = 2 if self._board[y, x] == EMPTY else EMPTY

    def _frame(self) -> tuple[Sketch, Sketch | None]:
        sketch, grid, piece = panel(*self.setup.size), self._grid, self._piece
        scene = Scene(self._board)
        verdict = ""
        if piece and not self._fault:
            cells, over = piece_cells(piece), self._program.is_game_over(self._board, piece)
            scene = Scene(self._board, piece.shape, cells, crosses=bad_cells(self._board, cells))
            label(sketch, _("Game over") if over else _("The game goes on"), 176, 294, 20, ACCENT)
            blocked = obstacle(self._board, piece)
            fit = _("The piece has {obstacle}.").format(obstacle=blocked) if blocked else _("The piece fits.")
            verdict = sentences(fit, returned("is_game_over", over, over == bool(blocked)))
        sketch.paste(scene.sketch(grid), 0, 0)
        label(sketch, _("NEXT"), 340, 13, 12, DIM, "left")
        box(sketch, self._palette.region, 340, 22, 88, 88)
        preview = Grid(18, range(-1, 3), range(4), 348, 30, self._palette)
        cells = piece_cells(Piece(self._next_shape, 0, 0, 0))
        preview.piece(sketch, self._next_shape, cells)
        preview.letters(sketch, self._next_shape, cells if self._palette.letters else [])
        sketch.describe(_("The preview shows {shape}.").format(shape=LETTERS[self._next_shape]))
        if self._cell:
            sketch.describe(words.of_pointer(self._board, self._cell))
        self._say(self._story, verdict, _("Tap or click a cell to fill it, or to empty it."))
        return sketch, None
