"""The picture of a game so far: one layer for each ability that it has."""

from collections.abc import Mapping
from itertools import product

from tetris_edu._course import Function
from tetris_edu._game.engine import Game
from tetris_edu._game.picture import GRID, SIDE, SIZE, GamePicture
from tetris_edu._game.rules import Rules
from tetris_edu._game.so_far.abilities import Built, has_begun, has_finished, of_lesson
from tetris_edu._language import _, listed
from tetris_edu._pictures import words
from tetris_edu._pictures.grid import ACCENT, DIM, TEXT, WELL, Grid, Palette, box, label, panel
from tetris_edu._pictures.painting import new_canvas
from tetris_edu._pictures.sketch import Sketch
from tetris_edu.region import HEIGHT, SQUARE_SIZE, WIDTH, cell_to_pixel
from tetris_edu.shapes import Piece, Shape

_WINDOW = Grid(xs=range(-1, SIZE[0] // SQUARE_SIZE - 1), ys=range(-1, HEIGHT + 1), left=0, top=0)
_WALL, _SQUARE, _ZERO = "#566096", "#3a4270", "#7f88b8"
_POINTING = [(0, 1), (1, 0), (0, -1), (-1, 0)]  # by direction: each is a turn anticlockwise


def _gray_cell(canvas: Sketch, shape: Shape, x: int, y: int) -> None:
    px, py = cell_to_pixel(x, y)
    box(canvas, "gray", px + 1, py + 1, SQUARE_SIZE - 2, SQUARE_SIZE - 2)


class PictureSoFar(GamePicture):
    def __init__(self, built: Built, theirs: Mapping[str, Function], palette: Palette, rules: Rules) -> None:
        super().__init__(theirs if "draw_cell" in built else {**theirs, "draw_cell": _gray_cell}, palette, rules)
        self._built, self._loop = built, [name for name in of_lesson(7) if name in theirs]
        self._of_backdrop: list[str] = []
        self._of_front: list[str] = []

    @property
    def sentences(self) -> list[str]:
        """What the last frame shows, and a game's commentary does not tell."""
        return self._of_front + self._of_backdrop

    def _new_backdrop(self, game: Game) -> Sketch:
        sketch, self._of_backdrop = panel(*SIZE), []
        if not self._built:
            box(sketch, WELL, 8, 8, SIZE[0] - 16, SIZE[1] - 16)
            label(sketch, _("There is nothing here yet."), SIZE[0] / 2, SIZE[1] / 2, 16, DIM)
            self._of_backdrop.append(_("The window is empty."))
            return sketch
        if "draw_region" not in self._built:
            self._bare_region(sketch, game)
        if "is_inside" in self._built:
            self._walls(sketch)
        self._painting(sketch, game)
        self._side(sketch, game)
        return sketch

    def _bare_region(self, sketch: Sketch, game: Game) -> None:
        cells = list(product(range(WIDTH), range(HEIGHT)))
        box(sketch, WELL, GRID.left, GRID.top, GRID.right - GRID.left, GRID.bottom - GRID.top)
        if "cell_to_pixel" in self._built:
            corners = [self._program.cell_to_pixel(x, y) for x, y in cells]
            sketch.stroke_style = _SQUARE
            for px, py in corners:
                sketch.stroke_rect(GRID.left + px, GRID.top + py, SQUARE_SIZE, SQUARE_SIZE)
            self._of_backdrop.append(
                _("Each cell has a square. The first is at pixel {first}, and the last at {last}.").format(
                    first=corners[0], last=corners[-1]
                )
            )
        if "empty_board" in self._built:
            if not has_begun(self._built, 2):  # the numbers would hide the piece
                sketch.font, sketch.fill_style = "11px sans-serif", _ZERO
                sketch.text_align, sketch.text_baseline = "center", "middle"
                for x, y in cells:
                    sketch.fill_text(str(game.board[y, x]), *GRID.centre(x, y))
            self._of_backdrop.append(
                _("The board has {height} rows of {width} cells.").format(height=HEIGHT, width=WIDTH)
            )
            if "draw_board" not in self._built:
                self._of_backdrop.extend(words.of_array(game.board, str))

    def _walls(self, sketch: Sketch) -> None:
        cells = product(range(-1, WIDTH + 1), range(-1, HEIGHT + 1))
        outside = [cell for cell in cells if not self._program.is_inside(*cell)]
        sketch.fill_style = _WALL
        for px, py in (GRID.corner(*cell) for cell in outside):
            sketch.fill_rect(px + 1, py + 1, SQUARE_SIZE - 2, SQUARE_SIZE - 2)
        self._of_backdrop.extend(words.about(_("There are walls at {cells}."), outside) or [_("There are no walls.")])

    def _painting(self, sketch: Sketch, game: Game) -> None:
        canvas = new_canvas()
        if "draw_region" in self._built:
            self._program.draw_region(canvas)
            self._of_backdrop.append(
                _("The region is painted.") if canvas.commands else _("Nothing is painted on the region.")
            )
        if "draw_board" in self._built:
            self._program.draw_board(canvas, game.board)
            canvas = self._with_aids(canvas, game.board)
        sketch.paste(canvas, GRID.left, GRID.top, SQUARE_SIZE)
        if "find_full_rows" in self._built and (rows := self._program.find_full_rows(game.board)):
            GRID.rows(sketch, rows)
            self._of_backdrop.append(_("There is a frame around {rows}.").format(rows=words.rows(rows)))

    def _side(self, sketch: Sketch, game: Game) -> None:
        top = self._preview(sketch, _("NEXT"), game.next_shape, 20) if "advance_queue" in self._built else 20
        numbers = [(_("SCORE"), game.score)] if "score_for" in self._built else []
        if "find_full_rows" in self._built:
            numbers.append((_("ROWS"), game.lines))
        top = self._numbers(sketch, numbers, top + 4) + 24
        if self._loop:
            label(sketch, _("YOUR LOOP"), SIDE + 4, top, 12, DIM, "left")
            for row, name in enumerate(self._loop, 1):
                label(sketch, name, SIDE + 4, top + 20 * row, 14, TEXT, "left")
            self._of_backdrop.append(_("The loop runs your {names}.").format(names=listed(self._loop)))

    def front(self, game: Game) -> Sketch:
        self._of_front = []
        if not has_begun(self._built, 2):
            return Sketch(*SIZE)
        sketch = super().front(game) if "draw_piece" in self._built else self._outline(game.piece)
        if "collides" in self._built and not has_finished(self._built, 6):
            if self._program.collides(game.board, game.piece):
                _WINDOW.crosses(sketch, self._program.piece_cells(game.piece))
                self._of_front.append(_("The piece has crosses on it, because `collides` says that it does not fit."))
        return sketch

    def _outline(self, piece: Piece) -> Sketch:
        sketch = Sketch(*SIZE)
        if "draw_cell" in self._built:
            self._program.draw_cell(canvas := new_canvas(), piece.shape, piece.x, piece.y)
            sketch.paste(canvas, GRID.left, GRID.top, None)
            self._of_front.append(_("One cell of the piece is painted."))
        if "piece_cells" in self._built:
            _WINDOW.outline(sketch, self._program.piece_cells(piece))
            self._of_front.append(_("The piece is drawn as an outline."))
        else:
            dx, dy = _POINTING[piece.direction]
            sketch.stroke_style, sketch.line_width = ACCENT, 3
            sketch.stroke_line(*GRID.centre(piece.x, piece.y), *GRID.centre(piece.x + dx, piece.y + dy))
        _WINDOW.rings(sketch, [(piece.x, piece.y)])
        return sketch
