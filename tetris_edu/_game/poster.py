"""A student's choices at a glance: their seven shapes as the game paints them, and their points and speed in words."""

from tetris_edu._game.choices import Choices
from tetris_edu._language import _, ngettext
from tetris_edu._pictures.grid import box, ink_on, label
from tetris_edu._pictures.painting import new_canvas
from tetris_edu._pictures.sketch import Sketch
from tetris_edu._running.linking import Program
from tetris_edu.region import SQUARE_SIZE
from tetris_edu.shapes import Piece

_ROOM, _HEIGHT, _LARGEST = 56, 56, 0.6  # pixels for each shape, and the scale of a small one
_SPEEDS_SHOWN = 4


def poster_html(choices: Choices) -> str:
    """Raises BadChoice."""
    sketch: Sketch = choices.tried("paint", lambda: _poster(choices))
    for shape, turns in choices.table.items():
        has = ngettext("Shape {shape} has {count} cell.", "Shape {shape} has {count} cells.", len(turns[0]))
        sketch.describe(has.format(shape=shape, count=len(turns[0])))
    return sketch.html(_("The seven shapes of this game"))


def _poster(choices: Choices) -> Sketch:
    palette, sketch = choices.palette, Sketch(7 * _ROOM, _HEIGHT)
    program = Program({}, palette.constants | choices.rules.changes())
    box(sketch, palette.region, 0, 0, sketch.width, sketch.height)
    for at, shape in enumerate(sorted(choices.table)):
        program.draw_piece(canvas := new_canvas(), piece := Piece(shape, 0, 4, 0))
        xs, ys = zip(*program.piece_cells(piece), strict=True)
        wide, tall = ((max(values) - min(values) + 1) * SQUARE_SIZE for values in (xs, ys))
        label(sketch, str(shape), at * _ROOM + 7, 9, 11, ink_on(palette.region))
        sketch.save()
        sketch.translate((at + 0.5) * _ROOM + 5, _HEIGHT / 2)
        sketch.scale(min(_LARGEST, (_ROOM - 16) / wide, (_HEIGHT - 8) / tall))
        sketch.paste(canvas, -min(xs) * SQUARE_SIZE - wide / 2, -tall / 2)
        sketch.restore()
    return sketch


def sentences(choices: Choices) -> list[str]:
    said = []
    if points := choices.some_points:
        shown = [f"{rows} → {each}" for rows, each in enumerate(points) if rows or each]
        said.append(_("Rows → points: {pairs}").format(pairs=", ".join(shown)))
    if seconds := choices.some_seconds:
        changes = [lines for lines, time in enumerate(seconds) if not lines or time != seconds[lines - 1]]
        shown = [f"{lines} → {seconds[lines]:.2g}" for lines in changes[:_SPEEDS_SHOWN]]
        if changes[_SPEEDS_SHOWN:]:
            shown.append("...")
        said.append(_("Rows so far → seconds: {pairs}").format(pairs=", ".join(shown)))
    return [sentence.replace(" → ", "\N{NO-BREAK SPACE}→\N{NO-BREAK SPACE}") for sentence in said]
