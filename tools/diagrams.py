"""Draws the lessons' diagrams, and stores each in the cell that shows it as ![words](attachment:NAME.png).

python tools/diagrams.py

That is for the English lessons. tools/translated_lessons.py draws them again in each other language.
nbconvert finds no attachment in an <img>. A Markdown image has no width, so a <span> round it gives it one.
"""

import base64
import re

import nbformat
import numpy as np
from diagram_parts import arrow, bare, in_a_row, scene, text_box
from png import png

from tetris_edu import lesson, play
from tetris_edu._game.choices import Choices
from tetris_edu._language import _, ngettext, pgettext
from tetris_edu._notebooks.copies import LESSON_FOLDER
from tetris_edu._notebooks.files import Notebook, source_of
from tetris_edu._pictures.grid import ACCENT, DIM, WELL, Grid, box, ink_on, label, panel
from tetris_edu._pictures.scene import Scene
from tetris_edu._pictures.sketch import Sketch
from tetris_edu._text.boards import LETTERS, board_from
from tetris_edu._widgets.boards.collision import bad_cells
from tetris_edu._widgets.boards.custom import CustomBoard
from tetris_edu._widgets.boards.live import LiveBoard
from tetris_edu.bot import column_heights, placements
from tetris_edu.drawing import COLORS, draw_board, draw_piece, draw_region
from tetris_edu.game_over import spawn
from tetris_edu.modern import ghost_cells, srs_cells
from tetris_edu.save_and_clear import clear_rows, remove_row, save_piece
from tetris_edu.shapes import SHAPES, Piece, piece_cells

PILE = board_from("L......... L..OO...T. LLZOO..TTT JZZSSIIII. JZSSLLLOO.")
FLOOR = Grid(15, ys=range(14, 20))
_IMAGE = re.compile(r"(?:<span [^>]*>)?(?P<image>!\[.*\]\(attachment:(?P<name>\w+)\.png\))(?:</span>)?")


def cell_below() -> Sketch:
    grid = Grid(34, ys=range(5), left=50, top=44)
    sketch = Scene(cells=[(4, 2)], rings=[(4, 3)]).sketch(grid)
    label(sketch, _("x, the column"), 220, 14, 14, ACCENT)
    label(sketch, "y", 16, 128, 14, ACCENT)
    label(sketch, "(4, 2)", *grid.centre(5.5, 2), 16, "black")
    label(sketch, "(4, 3)", *grid.centre(5.5, 3), 16, "black")
    return sketch


def row_first() -> Sketch:
    grid = Grid(40, range(5), range(3))
    named, stored = Scene(cells=[(3, 1)]).sketch(grid), Scene().sketch(grid)
    for y, x in np.ndindex(3, 5):
        label(stored, "7" if (x, y) == (3, 1) else "0", *grid.centre(x, y), 18, "black")
    grid.outline(stored, [(0, 1)], ACCENT, 5)
    return in_a_row(
        {_("The cell (3, 1):\nx is 3, y is 1"): named, _("board[1, 3]:\nrow 1, then column 3"): stored}, True
    )


def edges() -> Sketch:
    grid = Grid(30, range(-1, 11), range(17, 21))
    sketch = Scene(cells=[(0, 18), (9, 19)], crosses=[(-1, 18), (10, 19), (4, 20)]).sketch(grid)
    return in_a_row({_("Inside: (0, 18) and (9, 19)\nOutside: (-1, 18), (10, 19) and (4, 20)"): sketch})


def pixels() -> Sketch:
    sketch, grid = panel(470, 250), Grid(64, range(4), range(3), 104, 44)
    box(sketch, grid.palette.region, grid.left, grid.top, 256, 192)
    grid.lines(sketch)
    grid.piece(sketch, 7, [(2, 1)])
    for step in range(5):
        label(sketch, str(step * 20), grid.corner(step, 0)[0], 32, 14, ACCENT)
    for y, x in np.ndindex(3, 4):
        label(sketch, f"({x}, {y})", *grid.centre(x, y), 14, "white" if (x, y) == (2, 1) else "black")
    for step in range(4):
        label(sketch, str(step * 20), 96, grid.corner(0, step)[1], 14, ACCENT, "right")
    grid.dot(sketch, 1.5, 0.5)
    label(sketch, _("pixels across"), 232, 12, 14, ACCENT)
    label(sketch, _("pixels down"), 8, 140, 14, ACCENT, "left")
    for line, text in enumerate(_("The dot is\nthe pixel\n(40, 20)").splitlines()):
        label(sketch, text, 414, 100 + 20 * line, 14)
    return sketch


def offsets() -> Sketch:
    piece, grid = Piece(3, 0, 4, 1), Grid(44, range(3, 7), range(5))
    parts = {}
    numbers = {_("The offsets (dx, dy)"): SHAPES[3][0], _("Anchor (4, 1) + offset"): piece_cells(piece)}
    for caption, words in numbers.items():
        parts[caption] = sketch = scene(grid, piece=piece)
        for cell, (a, b) in zip(piece_cells(piece), words, strict=True):
            label(sketch, f"{a}, {b}", *grid.centre(cell[0], cell[1] + 0.15), 14, ink_on(COLORS[3]))
        grid.dot(sketch, 4, 0.77)
    return in_a_row(parts, arrows=True)


def rectangle() -> Sketch:
    sketch = panel(420, 220)
    box(sketch, WELL, 20, 10, 380, 170)
    box(sketch, "orange", 130, 70, 170, 80)
    arrow(sketch, 20, 110, 130, 110, "left")
    arrow(sketch, 215, 10, 215, 70)
    label(sketch, "top", 235, 38, 13, ACCENT)
    arrow(sketch, 130, 160, 300, 160)
    label(sketch, "width", 215, 171, 13, ACCENT)
    arrow(sketch, 312, 70, 312, 150)
    label(sketch, "height", 342, 110, 13, ACCENT)
    label(sketch, "(0, 0)", 24, 20, 13, DIM, "left")
    label(sketch, "canvas.fill_rect(left, top, width, height)", 210, 200, 14)
    return sketch


def layers() -> Sketch:
    parts = {}
    for count, caption in enumerate(["draw_region", "draw_board", "draw_piece"]):
        canvas = parts[caption] = Sketch(120, 240)
        canvas.scale(0.6)
        draw_region(canvas)
        draw_board(canvas, PILE * (count > 0))
        if count > 1:
            draw_piece(canvas, Piece(7, 0, 4, 6))
    return in_a_row(parts, arrows=True)


def _tested(piece: Piece) -> Sketch:
    board, cells = board_from("...Z...... ..ZZ...... ..Z......."), piece_cells(piece)
    return Scene(board, 7, cells, crosses=bad_cells(board, cells)).sketch(Grid(20, range(-1, 6), range(14, 21)))


def collisions() -> Sketch:
    places = {_("It fits"): (0, 15), _("The wall"): (-1, 15), _("The floor"): (3, 19), _("A filled cell"): (2, 16)}
    return in_a_row({caption: _tested(Piece(7, 0, *place)) for caption, place in places.items()})


def try_first() -> Sketch:
    return _fork(
        _("Make the moved piece"), _("Does it collide?"), _("Return the old piece"), _("Return the moved piece")
    )


def tick() -> Sketch:
    return _fork(_("The clock ticks"), "has_landed?", "after_landing", _("The piece falls one row"))


def _fork(start: str, question: str, yes: str, no: str) -> Sketch:
    sketch = panel(640, 130)
    text_box(sketch, start, 95, 65, 170)
    arrow(sketch, 180, 65, 225, 65)
    text_box(sketch, question, 295, 65, 136)
    for word, text, y in [(pgettext("in a flow chart", "yes"), yes, 30), (pgettext("in a flow chart", "no"), no, 100)]:
        arrow(sketch, 363, 65, 440, y)
        label(sketch, word, 398, y + (65 - y) // 8, 13, ACCENT)
        text_box(sketch, text, 536, y, 188)
    return sketch


def landing() -> Sketch:
    board, piece = board_from("L......... L.....OO.. LLZ...OO.J IIII.ZSSJJ"), Piece(7, 0, 3, 18)
    saved = save_piece(board, piece)
    steps = {
        _("It lands"): scene(FLOOR, board, piece),
        _("Row 19 is full"): Scene(saved, rows=[19]).sketch(FLOOR),
    }
    return in_a_row(steps | {_("The rows above fall"): scene(FLOOR, clear_rows(saved))}, arrows=True)


def copying() -> Sketch:
    parts = {}
    for caption, second in [("new = old", 0), ("new = old.copy()", 1)]:
        sketch = parts[caption] = panel(270, 110)
        for row, name in enumerate(["old", "new"]):
            label(sketch, name, 34, 30 + 52 * row, 16)
            target = 30 + 52 * row if second else 50 + 12 * row
            arrow(sketch, 58, 30 + 52 * row, 130, target)
            text_box(sketch, f"[{7 if row or not second else 0}, 0, 0]", 186, target if second else 56, 104)
    return in_a_row(parts)


def removing() -> Sketch:
    board = board_from(dict(enumerate([".T........", "TTT....OO.", "J..SS..OO.", "IIIILLLZZJ", "JJ.LLZZ.SS"])))
    grid, sketch = Grid(24, ys=range(5)), panel(650, 184)
    sketch.paste(Scene(board, rows=[3]).sketch(grid), 0, 0)
    sketch.paste(scene(grid, remove_row(board, 3)), 372, 0)
    for row, to in [(0, 1), (1, 2), (2, 3), (4, 4)]:
        arrow(sketch, 274, grid.centre(0, row)[1], 376, grid.centre(0, to)[1])
    label(sketch, _("The old board: row 3 goes"), 146, 166, 14)
    label(sketch, _("The new board: row 0 is empty"), 518, 166, 14)
    return sketch


def rise() -> Sketch:
    landed, grid = "J.....OO.. JJJ.T.OO.L ZZ.TTTSS.L", Grid(20, ys=range(14, 20))
    risen = Scene(board_from(f"{landed} IIIIII.III"), rows=[19]).sketch(grid)
    return in_a_row(
        {_("An O has landed"): scene(grid, board_from(landed)), _("The floor has risen"): risen}, arrows=True
    )


def queue() -> Sketch:
    names = {_("new_shape\nchosen at random"): 5, _("next_shape\nin the preview"): 7, _("the piece\nthat falls"): 2}
    return in_a_row({text: bare(list(SHAPES[shape][0]), shape, 15, 8) for text, shape in names.items()}, arrows=True)


def three_endings() -> Sketch:
    tall, middle = dict.fromkeys(range(6), "IJ........"), dict.fromkeys(range(2, 6), "...LZZ....")
    cases = {"A": (tall, 7), "B": (middle, 3), "C": (middle, 6)}
    return in_a_row({k: scene(Grid(18, ys=range(6)), board_from(rows), spawn(s)) for k, (rows, s) in cases.items()})


def bags() -> Sketch:
    sketch = panel(724, 104)
    for bag, (caption, shapes) in enumerate({_("One bag"): "5371624", _("The next bag"): "2647135"}.items()):
        for place, shape in enumerate(map(int, shapes)):
            sketch.paste(bare(list(SHAPES[shape][0]), shape, 13, 3), 14 + 364 * bag + 47 * place, 6)
        box(sketch, ACCENT, 14 + 364 * bag, 72, 329, 2)
        label(sketch, caption, 178 + 364 * bag, 88, 14)
    return sketch


def ghost() -> Sketch:
    parts, grid = {}, Grid(18, ys=range(11, 20))
    for caption, y in [(_("Four ghost cells"), 11), (_("Two ghost cells"), 15)]:
        parts[caption] = scene(grid, PILE, piece := Piece(6, 0, 5, y))
        grid.outline(parts[caption], ghost_cells(PILE, piece))
    return in_a_row(parts)


def _direction(number: int) -> str:
    return _("direction {number}").format(number=number)


def srs_box() -> Sketch:
    grid = Grid(30, range(3), range(3))
    return in_a_row({_direction(d): Scene(cells=srs_cells(Piece(7, d, 0, 0))).sketch(grid) for d in range(4)})


def heights() -> Sketch:
    board, grid = board_from(".....T.... .L..TTT... .L..Z.I... .LL.Z.I.O."), Grid(28, ys=range(15, 20))
    board[19, 8], board[19, 4] = 0, 0
    sketch = panel(430, 196)
    sketch.paste(Scene(board, rings=[(5, 18), (5, 19), (4, 19)]).sketch(grid), 56, 0)
    label(sketch, pgettext("of the columns, in a diagram", "heights"), 10, 180, 14, ACCENT, "left")
    for x, height in enumerate(column_heights(board)):
        label(sketch, str(height), 56 + grid.centre(x, 0)[0], 180, 16, ACCENT)
    label(sketch, _("3 holes"), 396, 134, 14, ACCENT)
    return sketch


def transitions() -> Sketch:
    parts, grid = {}, Grid(24, range(-1, 11), range(19, 20))
    for row in ["JJJ....LLL", "S.ZZ.T.O.I"]:
        sketch, filled = scene(grid, board_from(row)), [True, *(letter != "." for letter in row), True]
        changes = [x for x in range(11) if filled[x] != filled[x + 1]]
        for x in changes:
            box(sketch, ACCENT, grid.corner(x, 0)[0] - 2, grid.top - 3, 4, 32)
        parts[ngettext("{count} transition", "{count} transitions", len(changes)).format(count=len(changes))] = sketch
    return in_a_row(parts)


def tuning() -> Sketch:
    random, centre, spread, parts = np.random.default_rng(3), np.array([70.0, 105.0]), np.array([32.0, 24.0]), {}
    for number in range(1, 4):
        sketch = parts[_("Generation {number}").format(number=number)] = panel(190, 170)
        box(sketch, WELL, 4, 4, 182, 162)
        bots = random.normal(centre, spread, (60, 2)).clip(10, 160)
        best = bots[np.hypot(*(bots - (140, 50)).T).argsort()[:8]]
        for sketch.fill_style, points, radius in [(DIM, bots, 2), (ACCENT, best, 3.5)]:
            sketch.fill_circles(*points.T, radius)
        label(sketch, "+", 140, 50, 26)
        label(sketch, _("+ is the best place"), 126, 154, 12)
        centre, spread = best.mean(axis=0), best.std(axis=0) + 3
    return in_a_row(parts, arrows=True)


def _goal(board: LiveBoard, *keys: str, scale: float = 0.75) -> Sketch:
    """A live board as it looks after some keys."""
    board._act(lambda: board._on_click(370, 200))
    for key in keys:
        board._on_keyboard(key)
    sketch = Sketch(*(round(length * scale) for length in board.setup.size))
    sketch.scale(scale)
    sketch.paste(board.still(), 0, 0)
    board.close()
    return sketch


def diagrams() -> dict[str, Sketch]:
    drawn = [cell_below, row_first, edges, pixels, offsets, rectangle, layers, collisions, try_first, tick, landing]
    drawn += [copying, removing, queue, three_endings, bags, ghost, srs_box, heights, transitions, tuning, rise]
    flat, ragged = "JJJOOSSLL. JTTOOZZIL.", "I......... I..OO...L. I..OO...L. IJ.TTT..LL .JJ.T..SS."
    moves = placements(PILE, 7)
    return {draw.__name__: draw() for draw in drawn} | {
        "seven_shapes": in_a_row({f"{s}: {LETTERS[s]}": bare(list(SHAPES[s][0]), s, 22, 3) for s in SHAPES}),
        "directions": in_a_row({_direction(d): bare(list(SHAPES[3][d]), 3, 26, 4, 3) for d in range(4)}, True),
        "spawns": in_a_row({LETTERS[s]: scene(Grid(17, range(3, 7), range(4)), piece=spawn(s)) for s in SHAPES}),
        "placements": in_a_row({" " * n: scene(Grid(14, ys=range(12, 20)), PILE, moves[n]) for n in (0, 13, 22, 33)}),
        "good_and_bad": in_a_row({"A": scene(FLOOR, board_from(flat)), "B": scene(FLOOR, board_from(ragged))}),
        "goal_1": _goal(lesson.region_board().live, scale=0.6),
        "goal_6": _goal(lesson.spawn_board().live, " ", " "),
        "goal_7": _goal(play(seed=5, board=PILE).live, *["ArrowDown"] * 6),
        "goal_8": _goal(play(seed=5, board=PILE, rules="modern").live, "c", *["ArrowDown"] * 6),
        "own_game": _own_game(),
        "goal_9": _goal(_bot_after(24)),
    }


def _own_game() -> Sketch:
    def paint(canvas: Sketch, color: str, px: int, py: int) -> None:
        for canvas.fill_style, shift, radius in [(color, 10, 9.5), ("white", 7, 2.5)]:
            canvas.fill_circle(px + shift, py + shift, radius)

    colors = dict(enumerate(["hotpink", "gold", "aqua", "lime", "violet", "orange", "white"], 1))
    choices = Choices(colors=colors, background="indigo", paint=paint, shapes={1: ".X.\nXXX\n.X."})
    drops = [[*["ArrowLeft" if far < 0 else "ArrowRight"] * abs(far), " "] for far in (-4, -2, 0, 3, 5, -3, 2, 0, 4)]
    return _goal(CustomBoard({}, choices, seed=2), *sum(drops, []), *["ArrowDown"] * 3)


def _bot_after(moves: int) -> LiveBoard:
    board = lesson.bot_board(seed=1).live
    for _move in range(moves):
        board._on_tick()
    return board


def without_widths(source: str) -> str:
    return _IMAGE.sub(r"\g<image>", source)


def attach(notebook: Notebook, drawn: dict[str, Sketch]) -> None:
    """Store each diagram in the cells that show it, and give it its width there."""

    def sized(found: re.Match[str]) -> str:
        if found["name"] not in drawn:
            return found[0]
        return f'<span style="display: inline-block; max-width: {drawn[found["name"]].width}px">{found["image"]}</span>'

    for cell in notebook["cells"]:
        cell["source"] = _IMAGE.sub(sized, source_of(cell))
        for name in drawn.keys() & {found["name"] for found in _IMAGE.finditer(cell["source"])}:
            picture = {"image/png": base64.b64encode(png(drawn[name])).decode()}
            cell.setdefault("attachments", {})[f"{name}.png"] = picture


def main() -> None:
    drawn = diagrams()
    for path in sorted(LESSON_FOLDER.glob("*.ipynb")):
        notebook = nbformat.read(path, as_version=4)  # type: ignore[no-untyped-call]
        attach(notebook, drawn)
        nbformat.write(notebook, path)  # type: ignore[no-untyped-call]


if __name__ == "__main__":
    main()
