"""Draws the pictures of the glossary and the syntax sheet, in lessons/glossary-pictures/ and for each language.

python tools/glossary_pictures.py
"""

import numpy as np
from diagram_parts import arrow, bare, scene
from png import png

from tetris_edu._language import _, languages, pgettext, speaking
from tetris_edu._notebooks.copies import LESSON_FOLDER, in_this_language
from tetris_edu._notebooks.entries import PICTURES
from tetris_edu._pictures.grid import ACCENT, WELL, Grid, box, label, panel
from tetris_edu._pictures.scene import Scene
from tetris_edu._pictures.sketch import Sketch
from tetris_edu._text.boards import LETTERS, board_from
from tetris_edu.collision import drop_piece
from tetris_edu.game_over import spawn
from tetris_edu.save_and_clear import clear_rows, save_piece
from tetris_edu.shapes import SHAPES, Piece, move_piece, piece_cells

WIDE = 240  # as the pages show them
CORNER, TOP, FLOOR = Grid(20, range(6), range(3)), Grid(19, ys=range(4)), Grid(19, ys=range(17, 20))
FALL, FALLING = Grid(16, ys=range(15, 20)), Piece(6, 0, 4, 15)


def centred(*parts: Sketch, arrows: bool = False) -> Sketch:
    gap = 18 * arrows
    sketch = panel(WIDE, max(part.height for part in parts))
    left = (WIDE + gap - sum(part.width + gap for part in parts)) // 2
    for number, part in enumerate(parts):
        sketch.paste(part, left, 0)
        if arrows and number:
            arrow(sketch, left - gap - 2, sketch.height / 2 + 6, left + 2, sketch.height / 2 + 6)
        left += part.width + gap
    return sketch


def with_words(grid: Grid, words: dict[tuple[int, int], str], sketch: Sketch) -> Sketch:
    for cell, word in words.items():
        label(sketch, word, *grid.centre(*cell), 13, "black")
    return sketch


def anchored(grid: Grid, piece: Piece) -> Sketch:
    return centred(Scene(None, piece.shape, piece_cells(piece), (piece.x, piece.y)).sketch(grid))


def board() -> Sketch:
    grid, filled = Grid(18, range(4), range(18, 20)), board_from(".OO....... .OO.......")
    numbers = {(x, y): str(filled[y, x]) for x in grid.xs for y in grid.ys}
    return centred(scene(grid, filled), with_words(grid, numbers, scene(grid)), arrows=True)


def canvas() -> Sketch:
    sketch = panel(WIDE, 90)
    box(sketch, WELL, 60, 16, 150, 66)
    box(sketch, "orange", 110, 36, 70, 30)
    box(sketch, ACCENT, 58, 14, 5, 5)
    label(sketch, "(0, 0)", 34, 16, 13, ACCENT)
    return sketch


def clear() -> Sketch:
    grid, full = Grid(15, ys=range(18, 20)), board_from("L.....OO.. IIIIJJOOTT")
    sketch = panel(WIDE, 122)
    sketch.paste(Scene(full, rows=[19]).sketch(grid), 14, 0)
    sketch.paste(scene(grid, clear_rows(full)), 14, 60)
    arrow(sketch, 212, 44, 212, 96)
    return sketch


def collide() -> Sketch:
    grid, filled = Grid(16, range(-1, 4), range(17, 20)), board_from("...Z...... ...Z......")
    places = [(Piece(7, 0, -1, 17), (-1, 17)), (Piece(7, 0, 1, 18), (3, 18))]
    return centred(*(Scene(filled, 7, piece_cells(piece), crosses=[bad]).sketch(grid) for piece, bad in places))


def outlined(cells: list[tuple[int, int]]) -> Sketch:
    sketch = scene(CORNER)
    CORNER.outline(sketch, cells, ACCENT)
    return centred(sketch)


def shapes(captioned: dict[str, tuple[int, int]], size: int) -> Sketch:
    """Shapes in their directions, each over its caption."""
    sketch, room = panel(WIDE, 4 * size + 28), WIDE / len(captioned)
    for place, (caption, (shape, direction)) in enumerate(captioned.items()):
        part = bare(list(SHAPES[shape][direction]), shape, size, 3)
        sketch.paste(part, round(room * (place + 0.5) - part.width / 2), 0)
        label(sketch, caption, room * (place + 0.5), 4 * size + 16, 13)
    return sketch


def drop() -> Sketch:
    sketch = scene(FALL, piece=drop_piece(board_from(""), FALLING))
    FALL.outline(sketch, piece_cells(FALLING))
    arrow(sketch, *FALL.centre(6.5, 15.5), *FALL.centre(6.5, 19))
    return centred(sketch)


def ghost() -> Sketch:
    sketch = scene(FALL, piece=FALLING)
    FALL.outline(sketch, piece_cells(drop_piece(board_from(""), FALLING)))
    return centred(sketch)


def land() -> Sketch:
    grid, piece = Grid(18, range(4), range(17, 20)), Piece(7, 2, 1, 18)
    return centred(scene(grid, piece=piece), scene(grid, save_piece(board_from(""), piece)), arrows=True)


def offset() -> Sketch:
    grid, sketch = Grid(36, range(2), range(3), 84, 6), panel(WIDE, 120)
    grid.piece(sketch, 3, SHAPES[3][0])
    return with_words(grid, {(dx, dy): f"{dx}, {dy}" for dx, dy in SHAPES[3][0]}, sketch)


def pixel() -> Sketch:
    grid, sketch = Grid(4, range(20), range(20), 30, 8), panel(WIDE, 112)
    box(sketch, grid.palette.region, grid.left, grid.top, 80, 80)
    grid.lines(sketch)
    box(sketch, "black", *grid.corner(16, 9), 4, 4)
    arrow(sketch, 140, 46, 102, 46)
    label(sketch, _("one pixel"), 146, 46, 13, ACCENT, "left")
    label(sketch, _("one cell: 20 by 20 pixels"), 30, 100, 13, align="left")
    return sketch


def preview() -> Sketch:
    waiting = panel(70, 90)
    waiting.paste(bare(list(SHAPES[7][0]), 7, 14), 3, 22)
    label(waiting, _("NEXT"), 35, 24, 13, ACCENT)
    return centred(scene(Grid(13, ys=range(5)), piece=Piece(3, 0, 4, 1)), waiting)


def region() -> Sketch:
    grid, sketch = Grid(6, left=90, top=20), panel(WIDE, 160)
    box(sketch, grid.palette.region, grid.left, grid.top, 60, 120)
    grid.lines(sketch)
    wall, floor = pgettext("in a picture", "wall"), pgettext("in a picture", "floor")
    for text, x, y in [(_("10 columns"), 120, 10), (wall, 72, 80), (wall, 168, 80), (floor, 120, 150)]:
        label(sketch, text, x, y, 13)
    label(sketch, _("20 rows"), 180, 34, 13)
    return sketch


def tick() -> Sketch:
    grid, piece = Grid(18, range(3, 7), range(3)), spawn(6)
    return centred(scene(grid, piece=piece), scene(grid, piece=move_piece(piece, 0, 1)), arrows=True)


def nested_loop() -> Sketch:
    grid = Grid(26, range(3), range(2))
    visits = {(x, y): str(number) for number, (y, x) in enumerate(np.ndindex(2, 3), 1)}
    return centred(with_words(grid, visits, scene(grid)))


def pictures() -> dict[str, Sketch]:
    drawn = [board, canvas, clear, collide, drop, ghost, land, offset, pixel, preview, region, tick, nested_loop]
    tower = board_from({2: "....Z.....", 3: "...ZZ....."})
    return {draw.__name__: draw() for draw in drawn} | {
        "anchor": anchored(TOP, Piece(3, 0, 4, 1)),
        "cell": centred(Scene(cells=[(3, 1)]).sketch(CORNER)),
        "column": outlined([(3, y) for y in CORNER.ys]),
        "row": outlined([(x, 1) for x in CORNER.xs]),
        "direction": shapes({str(direction): (3, direction) for direction in range(4)}, 14),
        "shape": shapes({f"{shape} {LETTERS[shape]}": (shape, 0) for shape in SHAPES}, 9),
        "full_row": centred(Scene(board_from("JTTTOOSSZL JJJ.OOIIII"), rows=[18]).sketch(FLOOR)),
        "game_over": centred(Scene(tower, 3, piece_cells(spawn(3)), crosses=[(4, 2)]).sketch(TOP)),
        "spawn": anchored(TOP, spawn(7)),
        "hole": centred(Scene(board_from("...TTT.... ....T....."), rings=[(3, 19), (5, 19)]).sketch(FLOOR)),
        "well": centred(Scene(board_from("..OO.OO... ..OO.OO..."), rings=[(4, 18), (4, 19)]).sketch(FLOOR)),
        "examples": centred(scene(FLOOR, board_from("IIIIJJJL.."), Piece(6, 0, 8, 18))),
    }


def main() -> None:
    for code in languages():
        with speaking(code):
            folder = in_this_language(LESSON_FOLDER) / PICTURES
            folder.mkdir(parents=True, exist_ok=True)
            for name, sketch in pictures().items():
                (folder / f"{name}.png").write_bytes(png(sketch))


if __name__ == "__main__":
    main()
