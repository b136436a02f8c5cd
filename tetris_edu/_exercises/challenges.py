"""One for each of lessons 1 to 7, for whoever is early. Each needs an idea, and none counts in the total."""

from collections.abc import Iterator
from random import Random
from typing import Any

from tetris_edu._checking.exercise import Case, Exercise, Hints
from tetris_edu._exercises import extras
from tetris_edu._exercises.cases import I, L, O, S, T, fits, piece_on_a_pile, pile, stopped_at_each_edge, tower
from tetris_edu._language import N_
from tetris_edu._text.boards import board_from
from tetris_edu.collision import collides, drop_piece
from tetris_edu.drawing import draw_board, draw_cell
from tetris_edu.game_over import is_game_over, spawn
from tetris_edu.region import EMPTY, HEIGHT, SQUARE_SIZE, WIDTH, Board, empty_board
from tetris_edu.save_and_clear import find_full_rows, save_piece
from tetris_edu.shapes import Piece, move_piece, piece_cells

COLUMNS_UNDER = Exercise(
    extras.columns_under,
    lesson=1,
    core=False,
    cases=lambda rng: [
        *[(15, 10), (0, 20), (0, 1), (19, 2), (20, 41), (39, 1), (1, 20), (0, 200), (185, 15), (70, 70)],
        *((rng.randrange(100), rng.randint(1, 100)) for _ in range(20)),
    ],
    valid=lambda px, width: px >= 0 and width > 0,
    hints=Hints(
        N_("Draw a short bar across the line between two columns."), N_("In which column is the bar's last pixel?")
    ),
    plan={N_("Find the columns of its two ends"): 2, N_("Count from one to the other"): 1},
    wrong_lines=["last = (px + width) // SQUARE_SIZE"],
)
COLUMNS_UNDER.slip(
    "start_ignored",
    N_("Start ignored"),
    N_("Where the bar starts matters too. A short bar can touch two columns."),
    lambda px, width: width // SQUARE_SIZE,
    lambda px, width: width // SQUARE_SIZE + 1,
    lambda px, width: (width - 1) // SQUARE_SIZE + 1,
)
COLUMNS_UNDER.slip(
    "one_pixel_too_far",
    N_("One pixel too far"),
    N_("A bar that starts at pixel 0 and is 20 pixels wide ends at pixel 19."),
    lambda px, width: (px + width) // SQUARE_SIZE - px // SQUARE_SIZE + 1,
)


def _near_walls(rng: Random) -> Iterator[Case]:
    for x in (-1, 9, 4, -3, 12, 0, 8):
        yield from ((Piece(shape, direction, x, 5),) for shape in (T, I, S, L) for direction in (0, 1, 3))
    yield from ((Piece(rng.randint(1, 7), rng.randrange(4), rng.randint(-3, 12), rng.randrange(16)),) for _ in range(9))


def _one_step_back(piece: Piece) -> Piece:
    columns = [x for x, _ in piece_cells(piece)]
    return move_piece(piece, (min(columns) < 0) - (max(columns) >= WIDTH), 0)


BETWEEN_WALLS = Exercise(
    extras.between_walls,
    lesson=2,
    core=False,
    cases=_near_walls,
    hints=Hints(
        N_("The anchor is not always the cell that sticks out."),
        N_("Which one cell decides how far the piece must move?"),
    ),
    plan={
        N_("Start with no move"): 1,
        N_("Look at each cell"): 1,
        N_("The left wall"): 2,
        N_("The right wall"): 2,
        N_("Move it"): 1,
    },
    wrong_lines=["dx = WIDTH - cell[0]"],
)
BETWEEN_WALLS.slip(
    "anchor_only",
    N_("Anchor only"),
    N_("The anchor is between the walls, but the piece has three more cells."),
    lambda piece: piece._replace(x=min(max(piece.x, 0), WIDTH - 1)),
)
BETWEEN_WALLS.slip(
    "one_step_only", N_("One step only"), N_("A piece can be more than one cell outside a wall."), _one_step_back
)


def _heaps(rng: Random) -> Iterator[Case]:
    yield (board_from("..T....... S......... S.T......I"),)
    yield from ((board,) for board in (empty_board(), board_from({0: "Z........L", 19: "JO......TI"}), tower()))
    yield (board_from({y: "SZLJIOTSZL"[y % 7] * WIDTH for y in range(HEIGHT)}),)
    yield (pile(rng),)


def _lowest_cells(canvas: Any, board: Board) -> None:
    for x in range(WIDTH):
        for y in [y for y in range(HEIGHT) if board[y, x] != EMPTY][-1:]:
            draw_cell(canvas, board[y, x], x, y)


def _under_any_gap(canvas: Any, board: Board) -> None:
    for x in range(WIDTH):
        for y in (y for y in range(HEIGHT) if board[y, x] != EMPTY and (y == 0 or board[y - 1, x] == EMPTY)):
            draw_cell(canvas, board[y, x], x, y)


DRAW_SKYLINE = Exercise(
    extras.draw_skyline,
    lesson=3,
    core=False,
    cases=_heaps,
    hints=Hints(
        N_("Which loop must be the outer one?"), N_("A variable can remember that you have found this column's cell.")
    ),
    plan={N_("Start on each column"): 2, N_("Go down it"): 1, N_("Paint its first filled cell, and no more"): 3},
    wrong_lines=["if board[y, x] != EMPTY:"],
)
DRAW_SKYLINE.slip(
    "every_cell",
    N_("Every cell"),
    N_("That paints every filled cell."),
    lambda canvas, board: draw_board(canvas, board),
)
DRAW_SKYLINE.slip(
    "lowest_cell",
    N_("Lowest cell"),
    N_("That is the lowest cell of each column. The highest has the smallest `y`."),
    _lowest_cells,
)
DRAW_SKYLINE.slip(
    "under_a_gap",
    N_("Under a gap"),
    N_("A cell with an empty cell above it can still be under another one."),
    _under_any_gap,
)


def _slides(rng: Random) -> Iterator[Case]:
    wall = board_from(dict.fromkeys(range(9, 12), "..Z....Z.."))
    yield from ((wall, Piece(I, 0, 4, 8), x) for x in (9, 0, 6, 3, 7, 2, 4, 8, 1))
    yield from ((empty_board(), Piece(O, 0, start, 18), x) for start in (0, 8) for x in (0, 8, 9))
    yield from ((wall, Piece(I, 0, start, 8), x) for start, x in ((9, 8), (8, 9), (9, 3), (0, 1), (6, 6)))
    yield board_from({10: ".Z........"}), Piece(I, 0, 0, 8), 0
    for dx in (-1, 1):
        yield from ((board, piece, piece.x + dx) for board, piece in stopped_at_each_edge(move_piece, dx, 0))
    yield from ((empty_board(), Piece(L, direction, 4, 9), x) for direction in range(4) for x in (0, 1, 7, 8, 9))
    yield from ((*piece_on_a_pile(rng), rng.randrange(WIDTH)) for _ in range(10))


CAN_SLIDE_TO = Exercise(
    extras.can_slide_to,
    lesson=4,
    core=False,
    cases=_slides,
    valid=fits,
    hints=Hints(
        N_("A piece cannot jump over a filled cell."),
        N_("Which places does the piece pass? They can be on either side."),
    ),
    plan={N_("Go through the columns on the way"): 1, N_("Stop at one that is blocked"): 2, N_("The way is free"): 1},
    wrong_lines=["for column in range(piece.x, x + 1):"],
)
CAN_SLIDE_TO.slip(
    "jumps",
    N_("Jumps"),
    N_("The piece fits in that column. But it must also fit in each place on the way there."),
    lambda board, piece, x: not collides(board, piece._replace(x=x)),
)
CAN_SLIDE_TO.slip(
    "only_to_the_right",
    N_("Only to the right"),
    N_("The column can be to the left of the piece too."),
    lambda board, piece, x: not any(collides(board, piece._replace(x=at)) for at in range(piece.x, x + 1)),
)


def _each_falls_once(board: Board) -> Board:
    board = board.copy()
    for y in range(HEIGHT - 1, 0, -1):
        gaps = board[y] == EMPTY
        board[y, gaps], board[y - 1, gaps] = board[y - 1, gaps], EMPTY
    return board


def _piled_from_the_top(board: Board) -> Board:
    piled = empty_board()
    for x in range(WIDTH):
        for height, shape in enumerate(board[board[:, x] != EMPTY, x], 1):
            piled[HEIGHT - height, x] = shape
    return piled


LET_CELLS_FALL = Exercise(
    extras.let_cells_fall,
    lesson=5,
    core=False,
    cases=_heaps,
    hints=Hints(
        N_("Each column is a problem of its own. Which of its cells would you move first?"),
        N_("Remember the row in which the next cell of this column comes to rest."),
    ),
    plan={
        N_("Make a new board"): 1,
        N_("Start at the floor of each column"): 2,
        N_("Go up it"): 1,
        N_("Pile up its cells"): 3,
        N_("Return"): 1,
    },
    wrong_lines=["for y in range(HEIGHT):"],
)
LET_CELLS_FALL.slip(
    "falls_one_row", N_("Falls one row"), N_("A cell may have to fall more than one row."), _each_falls_once
)
LET_CELLS_FALL.slip(
    "order_turned",
    N_("Order turned"),
    N_("The cells of a column keep their order: the lowest stays the lowest."),
    _piled_from_the_top,
)


def _high_landings(rng: Random) -> Iterator[Case]:
    yield board_from({3: "....Z....."}), Piece(O, 0, 4, 1)
    yield board_from({3: "....Z.....", 19: "IIIIIIII.."}), Piece(O, 0, 8, 18)
    yield board_from({3: "......Z..."}), Piece(O, 0, 5, 1)
    yield board_from({4: "....Z....."}), Piece(O, 0, 4, 2)
    yield board_from({0: "...Z......", 1: "...Z......"}), Piece(O, 0, 0, 18)
    yield board_from({0: "....S....."}), Piece(O, 0, 0, 18)
    yield board_from({3: "....Z.....", 19: "ST..SSSSSS"}), Piece(O, 0, 2, 18)
    yield board_from({3: "....Z.....", 19: "SSSS.SSSSS"}), Piece(L, 3, 4, 18)
    for direction in range(4):
        piece = Piece(L, direction, 5, 1)
        yield board_from({1 + max(y for _, y in piece_cells(piece)): "...SSSSSS."}), piece
    for _ in range(6):
        board, piece = pile(rng, rng.randint(14, 16)), spawn(rng.randint(1, 7))
        yield board, drop_piece(board, piece)


def _that_spawn_on(board: Board) -> list[int]:
    return [shape for shape in range(1, 8) if not is_game_over(board, spawn(shape))]


SAFE_SHAPES = Exercise(
    extras.safe_shapes,
    lesson=6,
    core=False,
    cases=_high_landings,
    valid=fits,
    hints=Hints(
        N_("On which board does the next piece spawn?"), N_("Two things happen to the board after a piece lands.")
    ),
    plan={N_("Make the board after the landing"): 1, N_("Try each shape"): 4, N_("Return the list"): 1},
    wrong_lines=["after = save_piece(board, piece)"],
)
SAFE_SHAPES.slip(
    "before_the_landing",
    N_("Before the landing"),
    N_("The piece that lands takes up room too."),
    lambda board, piece: _that_spawn_on(board),
)
SAFE_SHAPES.slip(
    "before_the_clearing",
    N_("Before the clearing"),
    N_("A landing can clear rows, and that makes room."),
    lambda board, piece: _that_spawn_on(save_piece(board, piece)),
)


def _gaps(rng: Random) -> Iterator[Case]:
    for x in (7, 0, 9, 4):
        yield board_from(dict.fromkeys(range(16 + x % 3, HEIGHT), "S" * x + "." + "Z" * (9 - x))), Piece(I, 0, 4, 12)
    yield from ((board_from({y: "......S...", 19: "ZZZZZZZZ.Z"}), Piece(I, 0, 4, min(y, 15))) for y in (15, 0))
    yield from ((board_from({19: row}), Piece(I, 0, x, 15)) for row, x in ((".ZZZZZZZZZ", 9), ("ZZZZZZZZZ.", 0)))
    yield board_from({18: "ZZ..ZZZ..Z", 19: "ZZ..ZZZ.ZZ"}), Piece(O, 0, 8, 15)
    yield board_from({18: "ZZ...ZZZZZ", 19: "SSS.SSSSS."}), Piece(T, 0, 5, 15)
    for direction, row in ((1, "S...SSSSSS"), (2, "SSSSSSSS.S"), (3, ".SSSSSSSSS")):
        yield board_from({19: row}), Piece(L, direction, 4, 15)
    yield board_from({0: "SSSS....SS", 1: "ZZZZZZZZZ."}), Piece(I, 1, 4, 0)
    yield board_from({18: "....ZZZZZZ", 19: "Z........."}), Piece(I, 1, 4, 15)
    yield empty_board(), Piece(T, 0, 4, 17)
    yield piece_on_a_pile(rng)


def _rows_filled(board: Board, piece: Piece) -> int:
    return len(find_full_rows(save_piece(board, drop_piece(board, piece))))


MOST_ROWS_BY_KEYS = Exercise(
    extras.most_rows_by_keys,
    lesson=7,
    core=False,
    cases=_gaps,
    valid=lambda board, piece: fits(board, piece) and not find_full_rows(board),
    hints=Hints(
        N_("No function changes a board. So you can try a drop, look at the result, and forget it."),
        N_("Which keys take the piece through every column that it can reach?"),
    ),
    plan={N_("No rows yet"): 1, N_("Visit each column"): 2, N_("Try a drop there"): 2, N_("Return the best"): 1},
    wrong_lines=['for key in ["right"] * WIDTH:'],
)
MOST_ROWS_BY_KEYS.slip(
    "never_moved",
    N_("Never moved"),
    N_("That is for a drop from where the piece is. Try the other columns too."),
    _rows_filled,
)
MOST_ROWS_BY_KEYS.slip(
    "jumps",
    N_("Jumps"),
    N_("The keys cannot take a piece through a filled cell."),
    lambda board, piece: max(
        _rows_filled(board, moved) for x in range(WIDTH) if fits(board, moved := piece._replace(x=x))
    ),
)
