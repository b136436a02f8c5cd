"""Lesson 3's boards: the student's painting beside the target, and two ways to show a frame."""

from collections.abc import Iterable
from random import Random

from tetris_edu._checking.panels import marked
from tetris_edu._course import Function
from tetris_edu._exercises.cases import pile
from tetris_edu._language import N_, _, pgettext
from tetris_edu._pictures import words
from tetris_edu._pictures.grid import ARTICLE, DIM, Grid, box, label, panel
from tetris_edu._pictures.painting import look_at, new_canvas
from tetris_edu._pictures.scene import Scene
from tetris_edu._pictures.sketch import UNPAINTED, Sketch
from tetris_edu._running.linking import Program
from tetris_edu._text.boards import board_from
from tetris_edu._widgets.boards.live import STEPS, LiveBoard
from tetris_edu._widgets.controls import Button, Menu, Setup, pad
from tetris_edu.collision import try_move, try_rotate
from tetris_edu.region import Board
from tetris_edu.shapes import Piece

_PILE = "......I... L.....I... L..OO.I..T LL.OO.I.TT ZZ.SSJJJ.T"


def _paint(program: Program, canvas: Sketch, layers: int, board: Board, piece: Piece) -> None:
    if layers > 0:
        program.draw_region(canvas)
    if layers > 1:
        program.draw_board(canvas, board)
    if layers > 2:
        program.draw_piece(canvas, piece)


def _two_regions(size: tuple[int, int], painted: Iterable[tuple[str, Sketch]]) -> Sketch:
    sketch = panel(*size)
    for left, (title, canvas) in zip((16, 244), painted, strict=True):
        label(sketch, title, left + 100, 18, 15)
        box(sketch, DIM, left - 1, 35, 202, 402)
        box(sketch, UNPAINTED, left, 36, 200, 400)
        Grid(left=left, top=36).lines(sketch)
        sketch.paste(canvas, left, 36, 8)
    return sketch


class DrawingBoard(LiveBoard):
    setup = Setup(460, 452)
    _names = ("draw_region", "draw_cell", "draw_piece", "draw_board")

    def __init__(self, functions: tuple[Function, ...]) -> None:
        super().__init__(functions)
        self._board, self._piece, self._random = board_from(_PILE), Piece(7, 0, 3, 4), Random(0)
        self._layers = 3
        layers = {N_("The region"): 1, N_("The region and the board"): 2, N_("Region, board and piece"): 3}
        self._build(
            *pad(["left", "rotate", "right", "down"], self._on_key),
            Button(_("Another scene"), self._shuffle, restarts=True),
            Menu(pgettext("a menu", "Paint"), lambda count: setattr(self, "_layers", count), layers, 3, restarts=True),
        )

    def _shuffle(self) -> None:
        self._board, self._piece = pile(self._random), Piece(self._piece.shape % 7 + 1, 0, 4, 3)

    def _on_key(self, key: str) -> None:
        if key == "rotate":
            self._piece = try_rotate(self._board, self._piece)
        else:
            self._piece = try_move(self._board, self._piece, *STEPS[key])

    def _painting(self, theirs: dict[str, Function]) -> Sketch:
        program, canvas = Program(theirs, self._palette.constants), new_canvas()
        _paint(program, canvas, self._layers, self._board, self._piece)
        return canvas

    def _frame(self) -> tuple[Sketch, Sketch | None]:
        yours = new_canvas() if self._fault else self._painting(self._theirs)
        self._say(_("Grey means that nothing has been painted there. Outlines and decoration are your choice."))
        painted = [(pgettext("a painting", "Yours"), yours), (pgettext("a painting", "Target"), self._painting({}))]
        sketch = _two_regions(self.setup.size, painted)
        seen = [look_at(ARTICLE.recolored(canvas, self._palette)) for _title, canvas in painted]
        theirs, target = (Scene(painting.inside, painting=painting.sketch) for painting in seen)
        differences = marked(theirs, target)
        if cells := [*differences.crosses, *differences.rings]:
            sketch.describe(*words.about(_("Your painting differs from the target at {cells}."), cells))
            sketch.describe(_("This is your painting."), *theirs.sentences())
        else:
            sketch.describe(_("In the region, your painting has the same cells as the target."))
        sketch.describe(_("This is the target."), *target.sentences())
        return sketch, None


class FlickerBoard(LiveBoard):
    """Slow motion: a frame takes four ticks of a fifth of a second, so it flashes 1.25 times a second, five times."""

    setup = DrawingBoard.setup
    _PHASES = (
        N_("Now everything is erased."),
        N_("Now the region is painted."),
        N_("Now the board is painted."),
        N_("Now the piece is painted."),
    )

    def __init__(self) -> None:
        super().__init__(())
        self._step, self._board = 3, board_from(_PILE)
        self._clock.seconds = 0.2
        self._build(Button(_("Show five frames"), self._show_frames))

    def _credits(self) -> str:
        return ""

    def _show_frames(self) -> None:
        self._step = 3
        self._clock.start()

    def _on_tick(self) -> None:
        self._step += 1
        if self._step == 3 + 5 * len(self._PHASES):
            self._clock.stop()

    def _painting(self, step: int) -> Sketch:
        program, canvas = Program({}, self._palette.constants), new_canvas()
        frame, phase = divmod(step, len(self._PHASES))
        _paint(program, canvas, phase, self._board, Piece(7, 0, 3, 3 + frame))
        return canvas

    def _frame(self) -> tuple[Sketch, Sketch | None]:
        finished = self._step - (self._step + 1) % len(self._PHASES)
        now = _(self._PHASES[self._step % len(self._PHASES)])
        self._say(now if self._clock.running else _("The left side will flash slowly, for four seconds."))
        painted = [
            (_("Each step is shown"), self._painting(self._step)),
            (_("Only whole frames"), self._painting(finished)),
        ]
        sketch = _two_regions(self.setup.size, painted)
        sketch.describe(
            _("A T piece falls in two regions, side by side."),
            _(
                "The left one shows each step of a frame: it is erased, and then the region, the board and the "
                "piece are painted. So it flashes."
            ),
            _("The right one shows only finished frames, so it does not flash."),
        )
        return sketch, None
