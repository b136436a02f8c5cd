"""The questions of the paper sheets. A sheet is used after its lesson, and prints no exercise's answer."""

import numpy as np
from paper_parts import (
    SHADED,
    Homework,
    Picture,
    Question,
    Sheet,
    ask,
    falling,
    letters,
    run,
    shaded,
    tidy,
    trace,
    value_of,
    written,
)

from tetris_edu._exercises.extras import cell_below
from tetris_edu._language import N_, _, pgettext, sentences
from tetris_edu._pictures.raster import rasterize
from tetris_edu._pictures.sketch import Sketch
from tetris_edu._text.boards import LETTERS, board_from
from tetris_edu._text.markup import paragraphs
from tetris_edu.collision import collides, drop_piece, try_move
from tetris_edu.game import State, after_key, after_tick
from tetris_edu.game_over import is_game_over, spawn
from tetris_edu.region import SQUARE_SIZE, WIDTH, cell_to_pixel, is_inside
from tetris_edu.save_and_clear import clear_rows, find_full_rows, score_for
from tetris_edu.shapes import SHAPES, Piece, move_piece, piece_cells

TOP, BOTTOM = range(5), range(15, 20)
CORNER = N_("The O is shape 6, and its anchor is its top-left cell.")


def offsets(shape: int, direction: int) -> str:
    return _("`SHAPES[{shape}][{direction}]` is `{offsets}`.").format(
        shape=shape, direction=direction, offsets=written(SHAPES[shape][direction])
    )


def shade(name: str) -> str:
    return _("Shade the cells of `{name}`.").format(name=name)


def region() -> Sheet:
    recall = [
        value_of("a, b = (3, 7)\n(b, a + 1)"),
        value_of("lines = 4\npoints = lines * 10\nlines = lines + 2\npoints"),
        ask(_("Which cell is two rows below the cell `(6, 3)`?"), cell_below(cell_below((6, 3)))),
    ]
    count_safe = """
        def count_safe(columns):
            count = 0
            for x in columns:
                safe = x > 0 and x < 9
                if safe:
                    count = count + 1
            return count

        count_safe([4, 0, 8, 9, 1])"""
    code = tidy("""
        board = empty_board()
        board[17, 2] = 1
        board[HEIGHT - 1, WIDTH - 1] = 1
        for x in range(3):
            board[15, x + 5] = 1""")
    other = board_from({1: ".......T..", 4: "..S......."})
    places = {letter: cell for cell, letter in letters(other).items()}
    cells = [(9, 19), (10, 5), (0, 0), (19, 9), (3, -1)]
    pictures = [
        Picture(_("Shade the cells that the code fills."), BOTTOM, {}, shaded(run(f"{code}\nboard"))),
        Picture(_("Another board, for the questions."), TOP, letters(other), {}),
    ]
    questions = [
        ask(_("What is the name `(x, y)` of the cell with the T?"), places["T"]),
        Question(_("Write the code that reads the cell with the S."), f"board{written(list(reversed(places['S'])))}"),
        ask(
            _("What is the top-left pixel of the cell with the T? A cell is 20 pixels wide."),
            cell_to_pixel(*places["T"]),
        ),
        ask(
            _("Which of these cells are outside the region? `{cells}`").format(cells=cells),
            [c for c in cells if not is_inside(*c)],
        ),
    ]
    homework = Homework(_("The region has 10 columns and 20 rows."), code, pictures, questions)
    return Sheet(
        1, pgettext("a sheet's title", "The region"), recall, trace(count_safe, "x", "safe", "count"), homework
    )


def shapes() -> Sheet:
    recall = [
        value_of("is_inside(9, 20)"),
        value_of("cell_to_pixel(3, 7)"),
        value_of("grid = np.array([\n    [1, 2, 3],\n    [4, 5, 6],\n])\ngrid[1, 0]"),
    ]
    clock = """
        def clock(hour, waits):
            hours = []
            for wait in waits:
                hour = (hour + wait) % 12
                hours.append(hour)
            return hours

        clock(9, [2, 1, 5, 10])"""
    code = tidy("""
        first = Piece(4, 0, 2, 1)
        second = move_piece(first, 5, -1)
        third = rotate_piece(second)""")
    pieces = {name: run(f"{code}\n{name}") for name in ("first", "second", "third")}
    pictures = [Picture(shade(name), TOP, {}, shaded(piece)) for name, piece in pieces.items()]
    new = [(4, 1), (3, 2), (4, 2), (5, 2), (5, 3)]
    questions = [
        ask(_("What is `first.x` after all three lines?"), pieces["first"].x),
        ask(_("Write the four numbers of `third`."), pieces["third"]),
        ask(
            _("A new shape covers the cells `{cells}`. Its anchor is `{anchor}`. Write its five offsets.").format(
                cells=new, anchor=new[0]
            ),
            [tuple(np.subtract(cell, new[0])) for cell in new],
        ),
    ]
    text = paragraphs(_("A piece is `Piece(shape, direction, x, y)`."), offsets(4, 0), offsets(4, 1))
    return Sheet(
        2,
        pgettext("a sheet's title", "Shapes"),
        recall,
        trace(clock, "wait", "hour", "hours"),
        Homework(text, code, pictures, questions),
    )


def drawing() -> Sheet:
    recall = [
        value_of("p = Piece(7, 3, 4, 0)\nrotate_piece(p)"),
        value_of("p = Piece(1, 0, 4, 2)\nmove_piece(p, -1, 3)"),
        value_of("px, py = cell_to_pixel(9, 1)\npx - py"),
    ]
    add_up = """
        def add_up(grid):
            total = 0
            for y in range(2):
                for x in range(3):
                    total = total + grid[y, x]
            return total

        add_up(np.array([[3, 0, 1],
                         [2, 5, 7]]))"""
    code = tidy("""
        canvas.fill_style = "black"
        canvas.fill_rect(20, 0, 100, 80)
        canvas.fill_style = "white"
        canvas.fill_rect(40, 20, 60, 80)
        canvas.fill_style = "black"
        canvas.fill_rect(160, 60, 20, 40)""")
    canvas = run(f"{code}\ncanvas", canvas=Sketch(*cell_to_pixel(WIDTH, len(TOP))))
    black = rasterize(canvas.commands, canvas.width, canvas.height, "white")[::SQUARE_SIZE, ::SQUARE_SIZE, 0] == 0
    x, y, width, height = 3, 1, 4, 2
    inside = {(x + dx, y + dy): SHADED for dx, dy in np.ndindex(width, height)}
    pictures = [
        Picture(_("Shade the cells that are black at the end."), TOP, {}, shaded(black.astype(int))),
        Picture(_("A rectangle, for the questions."), TOP, inside, {}),
    ]
    rectangle = (*cell_to_pixel(x, y), *cell_to_pixel(width, height))
    questions = [
        Question(
            _("Write one `fill_rect` that paints the rectangle in the second grid."), f"canvas.fill_rect{rectangle}"
        ),
        ask(_("How many pixels does that rectangle cover?"), np.prod(cell_to_pixel(width, height))),
        ask(_("A board has only those filled cells. How many times does `draw_board` call `draw_cell`?"), len(inside)),
    ]
    text = _("You are the canvas. It starts white, and one cell is 20 pixels wide and high.")
    return Sheet(
        3,
        pgettext("a sheet's title", "Drawing"),
        recall,
        trace(add_up, "y", "x", "total"),
        Homework(text, code, pictures, questions),
    )


def collision() -> Sheet:
    recall = [
        value_of("is_inside(-1, 5)"),
        ask(
            sentences(_(CORNER), _("Which is the bottom-right cell of `Piece(6, 0, 8, 3)`?")),
            max(piece_cells(Piece(6, 0, 8, 3))),
        ),
        value_of("n = 0\nfor y in range(4):\n    for x in range(3):\n        n = n + 1\nn"),
    ]
    jump = """
        def jump(x):
            jumps = 0
            while is_inside(x + 2, 0):
                x = x + 2
                jumps = jumps + 1
            return (x, jumps)

        jump(0)"""
    board, piece, rows = board_from("L......... L....J.... LL...J..OO IIIIJJ..OO"), Piece(7, 0, 1, 15), range(14, 20)
    code = tidy("""
        first = drop_piece(board, piece)
        moved = try_move(board, piece, 4, 0)
        second = drop_piece(board, moved)""")
    pictures = [Picture(_("`board` and `piece`"), rows, falling(board, piece), {})]
    for name in ("first", "second"):
        answer = shaded(run(f"{code}\n{name}", board=board, piece=piece))
        pictures.append(Picture(shade(name), rows, letters(board), answer))
    steps = [(-1, 0), (0, 1), (0, 3), (3, 0), (7, 0)]
    drops = (drop_piece(board, Piece(6, 0, x, 0)) for x in range(WIDTH - 1))
    questions = [
        ask(
            _("Move `piece` by each `(dx, dy)` in `{steps}`. For which ones does it collide?").format(steps=steps),
            [step for step in steps if collides(board, move_piece(piece, *step))],
        ),
        ask(_("What is `try_move(board, piece, 0, 4)`?"), try_move(board, piece, 0, 4)),
        ask(
            _("You drop an O in direction 0 on `board`, and it reaches the floor. Write its four numbers."),
            max(drops, key=lambda dropped: dropped.y),
        ),
    ]
    text = _("Letters are filled cells. The cells with # are `piece`, which is `{piece}`.").format(piece=written(piece))
    return Sheet(
        4,
        pgettext("a sheet's title", "Collision"),
        recall,
        trace(jump, "x", "jumps"),
        Homework(text, code, pictures, questions),
    )


def save_and_clear() -> Sheet:
    recall = [
        value_of("o = Piece(6, 0, 0, 5)\nboard = empty_board()\ntry_move(board, o, -1, 0)", _(CORNER)),
        value_of("o = Piece(6, 0, 3, 5)\nboard = empty_board()\ndrop_piece(board, o).y"),
        value_of("n = 20\nwhile n > 6:\n    n = n - 5\nn"),
    ]
    grow = """
        def grow(old):
            same = old
            other = old.copy()
            for i in range(3):
                same[i] = other[i] + old[0]
            return old

        grow([1, 2, 3])"""
    board, piece = board_from("..T....... JTTT..O.L. JJJSSZOOL. .ISSZZTLL. IIIIZTTTJ."), Piece(5, 0, 9, 16)
    code = "landed = save_piece(board, piece)\ncleared = clear_rows(landed)"
    landed, cleared = run(f"{code}\n(landed, cleared)", board=board, piece=piece)
    full = find_full_rows(landed)
    pictures = [
        Picture(_("`board` and `piece`"), BOTTOM, falling(board, piece), {}),
        Picture(_("Shade the filled cells of `landed`."), BOTTOM, {}, shaded(landed)),
        Picture(_("Shade the filled cells of `cleared`."), BOTTOM, {}, shaded(cleared)),
    ]
    questions = [
        ask(_("What is `find_full_rows(landed)`?"), full),
        ask(_("What is `find_full_rows(board)`, after both lines have run?"), find_full_rows(board)),
        ask(_("How many points does this landing give?"), score_for(len(full))),
        ask(_("Which cell of `cleared` holds the T that was at `(2, 15)`?"), next(iter(letters(cleared)))),
    ]
    homework = Homework(_("Letters are filled cells. The cells with # are `piece`."), code, pictures, questions)
    return Sheet(
        5, pgettext("a sheet's title", "Save and clear"), recall, trace(grow, "i", "same", "other", "old"), homework
    )


def game_over() -> Sheet:
    [fallen] = letters(clear_rows(board_from({14: "I" * WIDTH, 16: "..T.......", 18: "I" * WIDTH})))
    recall = [
        value_of("old = np.array([1, 2])\nnew = old\nnew[0] = 9\nold[0]"),
        ask(_("Rows 14 and 18 are full, and `(2, 16)` is a filled cell. Where is it after `clear_rows`?"), fallen),
        value_of("o = Piece(6, 0, 4, 18)\ncollides(empty_board(), o)", _(CORNER)),
    ]
    two_previews = """
        def two_previews(first, second, shapes):
            for new in shapes:
                falls = first
                first = second
                second = new
            return (falls, first)

        two_previews(7, 2, [5, 6, 1, 3])"""
    board = board_from({0: "I.........", 1: "I..J......", 2: "I..J.OO...", 3: "I.JJ.OO...", 4: "LLLTTTZZ.."})
    code = "def quick_game_over(board, piece):\n    return board[piece.y, piece.x] != EMPTY"
    new = {LETTERS[shape]: spawn(shape) for shape in (1, 5, 3)}
    pictures = [
        Picture(
            _("Shade `spawn({shape})`, the {letter}.").format(shape=piece.shape, letter=letter),
            TOP,
            letters(board),
            shaded(piece),
        )
        for letter, piece in new.items()
    ]
    quick = run(f"{code}\nquick_game_over")
    questions = [
        ask(_("For which of these shapes is the game over?"), [k for k, p in new.items() if is_game_over(board, p)]),
        ask(
            _("What does `quick_game_over` return for the S, the I and the L?"), [quick(board, p) for p in new.values()]
        ),
        ask(
            _("`quick_game_over` has a bug. Which of the three shapes does not show the bug?"),
            *[letter for letter, piece in new.items() if quick(board, piece) == is_game_over(board, piece)],
        ),
    ]
    text = paragraphs(_("Letters are filled cells."), *(offsets(piece.shape, 0) for piece in new.values()))
    table = trace(two_previews, "new", "falls", "first", "second")
    return Sheet(6, pgettext("a sheet's title", "Game over"), recall, table, Homework(text, code, pictures, questions))


def whole_game() -> Sheet:
    recall = [
        value_of("spawn(3)"),
        value_of("advance_queue(5, 2)"),
        value_of("board = empty_board()\nboard[12] = 7\nfind_full_rows(board)"),
    ]
    steer = """
        def steer(x, y, keys):
            for key in keys:
                if key == "left":
                    x = x - 2
                elif x < 3:
                    x = 9
                else:
                    y = y + 1
            return (x, y)

        steer(4, 0, ["up", "left", "left", "up", "up"])"""
    start = State(board_from("JJJJ..LL.. IIII..SSZZ"), Piece(6, 0, 6, 15), 7, 4, 40, False)
    events, states = ["tick", "left", "left", "tick", "left", "tick", "tick", "tick"], [start]
    for event in events:
        board, piece, *_rest = state = states[-1]
        states.append(after_tick(state, 2) if event == "tick" else state._replace(piece=after_key(board, piece, event)))
    end = states[-1]
    pictures = [
        Picture(_("At the start"), BOTTOM, falling(start.board, start.piece), {}),
        Picture(_("Shade the piece after event 5."), BOTTOM, letters(start.board), shaded(states[5].piece)),
        Picture(_("Shade the filled cells at the end."), BOTTOM, {}, shaded(end.board)),
    ]
    questions = [
        ask(_("Which event lands the piece?"), next(n for n, state in enumerate(states) if state.piece.shape != 6)),
        ask(_("What are `lines` and `score` at the end?"), (end.lines, end.score)),
        ask(_("What are `piece` and `next_shape` at the end?"), (end.piece, end.next_shape)),
        ask(_("Test it: if the rows are counted after `clear_rows`, what is `score` at the end?"), start.score),
    ]
    told = _(
        "You are the game. The cells with # are the piece. `next_shape` is {next_shape}, `lines` is {lines} and "
        "`score` is {score}. `new_shape` is always 2. These events happen, in this order:"
    ).format(next_shape=start.next_shape, lines=start.lines, score=start.score)
    names = {"tick": pgettext("an event in a game", "tick"), "left": pgettext("an event in a game", "left")}
    numbered = [f"({number}) {names[event]}" for number, event in enumerate(events, 1)]
    text = paragraphs(told, pgettext("between two events", ", ").join(numbered))
    return Sheet(
        7,
        pgettext("a sheet's title", "The whole game"),
        recall,
        trace(steer, "key", "x", "y"),
        Homework(text, "", pictures, questions),
    )


def sheets() -> list[Sheet]:
    return [region(), shapes(), drawing(), collision(), save_and_clear(), game_over(), whole_game()]


QUIZ = [
    value_of("""
        x, y = (2, 5)
        x, y = (y, x + y)
        (x, y)"""),
    value_of("""
        grid = np.zeros((2, 3), dtype=int)
        grid[1, 2] = 4
        grid[0, 1] = grid[1, 2] + 1
        grid[0]"""),
    value_of("""
        piece = Piece(7, 2, 4, 0)
        move_piece(piece, 1, 0)
        piece = rotate_piece(rotate_piece(piece))
        piece"""),
    value_of("""
        cells = []
        for y in range(2):
            for x in range(2):
                if x != y:
                    cells.append((x, y))
        cells"""),
    value_of("""
        def has_gap(row):
            for number in row:
                if number == 0:
                    return True
                return False

        (has_gap([0, 3]), has_gap([3, 0]))"""),
    value_of("""
        y = 3
        steps = 0
        while y + 5 < 20:
            y = y + 5
            steps = steps + 1
        (y, steps)"""),
    value_of("""
        a = [0, 0]
        b = a
        c = a.copy()
        b[0] = 1
        c[1] = 2
        a"""),
    value_of("""
        def points(lines):
            if lines > 0:
                return 10
            elif lines > 3:
                return 80
            return 0

        points(4) + points(0)"""),
]
