"""The picture of a game: the region, painted by whoever's drawing functions, and the panel beside it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from tetris_edu._course import Function
from tetris_edu._game.engine import Game
from tetris_edu._game.rules import Rules
from tetris_edu._language import _
from tetris_edu._pictures.grid import DIM, TEXT, Grid, Palette, box, label, panel
from tetris_edu._pictures.painting import new_canvas
from tetris_edu._pictures.sketch import Sketch
from tetris_edu._running.linking import Program
from tetris_edu.region import EMPTY, SQUARE_SIZE, Board
from tetris_edu.shapes import Piece

SIZE = (372, 440)
GRID = Grid(left=SQUARE_SIZE, top=SQUARE_SIZE)  # with a margin of one cell, in which a piece that escapes can be seen
SIDE, _SIDE_WIDTH = 244, 112


class GamePicture:
    """It runs only the functions that it is given, never the game's own, so it can show a game that has failed."""

    def __init__(self, theirs: Mapping[str, Function], palette: Palette, rules: Rules) -> None:
        self._program = Program(theirs, palette.constants | rules.changes())
        self._palette, self._rules = palette, rules
        self._colors = replace(palette, colors=self._program.constants["COLORS"])  # for the ink of the letters
        self._key: object = None
        self._backdrop: Sketch

    def backdrop(self, game: Game) -> Sketch:
        """The same object, for as long as nothing but the falling piece changes."""
        key = (game.board.tobytes(), game.next_shape, game.lines, game.score, game.held)
        if key != self._key:
            self._backdrop, self._key = self._new_backdrop(game), key
        return self._backdrop

    def front(self, game: Game) -> Sketch:
        sketch, canvas = Sketch(*SIZE), new_canvas()
        if "ghost" in self._rules and not game.over:
            ghost = self._program.ghost_cells(game.board, game.piece)
            GRID.outline(sketch, ghost, self._palette.colors[game.piece.shape])
        self._program.draw_piece(canvas, game.piece)
        sketch.paste(self._with_aids(canvas, game.piece), GRID.left, GRID.top, None)
        return sketch

    def _with_aids(self, painting: Sketch, painted: Piece | Board) -> Sketch:
        """With an edge round each cell that would be hard to see, and with letters if they were chosen."""
        sketch = self._palette.edged(painting)
        if not self._palette.letters:
            return sketch
        lettered, grid = new_canvas(), Grid(left=0, top=0, palette=self._colors)
        lettered.paste(sketch, 0, 0, None)
        if isinstance(painted, Piece):
            grid.letters(lettered, painted.shape, self._program.piece_cells(painted))
        else:
            for y, x in np.argwhere(painted).tolist():
                grid.letters(lettered, painted[y, x], [(x, y)])
        return lettered

    def _new_backdrop(self, game: Game) -> Sketch:
        sketch, canvas = panel(*SIZE), new_canvas()
        box(sketch, DIM, GRID.left - 1, GRID.top - 1, canvas.width + 2, canvas.height + 2)
        self._program.draw_region(canvas)
        self._program.draw_board(canvas, game.board)
        sketch.paste(self._with_aids(canvas, game.board), GRID.left, GRID.top, SQUARE_SIZE)
        top = self._preview(sketch, _("NEXT"), game.next_shape, 20)
        if "hold" in self._rules:
            top = self._preview(sketch, _("HOLD"), game.held, top)
        numbers = [(_("SCORE"), game.score), (_("ROWS"), game.lines)]
        if "levels" in self._rules:
            numbers.append((_("LEVEL"), self._program.level_for(game.lines)))
        self._numbers(sketch, numbers, top)
        return sketch

    def _numbers(self, sketch: Sketch, numbers: Iterable[tuple[str, int]], top: int) -> int:
        """Gives the top of whatever comes next."""
        for title, number in numbers:
            label(sketch, title, SIDE, top + 10, 12, DIM, "left")
            label(sketch, str(number), SIDE + _SIDE_WIDTH, top + 10, 18, TEXT, "right")
            top += 26
        return top

    def _preview(self, sketch: Sketch, title: str, shape: int, top: int) -> int:
        """A shape in a box, in the student's style. Gives the top of whatever comes next."""
        height = 56 if "kicks" in self._rules else 88  # the article's I starts upright
        label(sketch, title, SIDE, top + 5, 12, DIM, "left")
        box(sketch, self._palette.region, SIDE, top + 15, _SIDE_WIDTH, height)
        if shape != EMPTY:
            canvas, piece = new_canvas(), Piece(shape, 0, 4, 4)
            self._program.draw_piece(canvas, piece)
            canvas = self._with_aids(canvas, piece)
            xs, ys = zip(*self._program.piece_cells(piece) or [(4, 4)], strict=True)
            x, y = ((min(values) + max(values) + 1) * SQUARE_SIZE / 2 for values in (xs, ys))
            sketch.save()
            sketch.begin_path()
            sketch.rect(SIDE, top + 15, _SIDE_WIDTH, height)
            sketch.clip()
            sketch.translate(SIDE + _SIDE_WIDTH / 2, top + 15 + height / 2)
            wide, tall = ((max(values) - min(values) + 1) * SQUARE_SIZE for values in (xs, ys))
            sketch.scale(min(1, (_SIDE_WIDTH - 8) / wide, (height - 8) / tall))  # a student's own shape may be large
            sketch.paste(canvas, -x, -y)
            sketch.restore()
        return top + height + 23
