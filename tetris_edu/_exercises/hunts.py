"""The bug hunts, in the order of their lessons. Three of them are faults of the article's."""

from tetris_edu._checking.exercise import Hints
from tetris_edu._checking.hunt import Hunt
from tetris_edu._exercises.bot import COUNT_HOLES
from tetris_edu._exercises.collision import COLLIDES
from tetris_edu._exercises.drawing import DRAW_BOARD
from tetris_edu._exercises.game import AFTER_LANDING, can_land
from tetris_edu._exercises.game_over import ADVANCE_QUEUE, IS_GAME_OVER
from tetris_edu._exercises.modern import LONGEST_DROUGHT
from tetris_edu._exercises.region import IS_INSIDE
from tetris_edu._exercises.save_and_clear import CLEAR_ROWS
from tetris_edu._exercises.shapes import MOVE_PIECE
from tetris_edu._exercises.warm_up import CELLS_IN
from tetris_edu._language import N_, _
from tetris_edu.game_over import spawn

LUCKY_CELLS_IN = Hunt(
    CELLS_IN,
    """\
def lucky_cells_in(rows):
    return rows + 9""",
    hints=Hints(
        N_("One row has 10 cells, and 1 + 9 is 10."),
        N_("How many cells are in two rows? What does the function return?"),
    ),
    solution="rows = 2\nbug_hunt(lucky_cells_in, rows)",
    explanation=N_("It adds, and it must multiply. For one row, both give 10. So one test is not enough."),
    fix=("+ 9", "* 10"),
    objection=lambda rows: _("The number of rows cannot be negative.") if rows < 0 else "",
)

WIDE_IS_INSIDE = Hunt(
    IS_INSIDE,
    """\
def wide_is_inside(x, y):
    if x < 0 or x > WIDTH:
        return False
    if y < 0 or y >= HEIGHT:
        return False
    return True""",
    hints=Hints(
        N_("Bugs are often at an edge. Try a cell that is one step outside each edge."), N_("Is there a column 10?")
    ),
    solution="x = 10\ny = 5\nbug_hunt(wide_is_inside, x, y)",
    explanation=N_("It says that column 10 is inside. `WIDTH` is 10, but the last column is 9."),
    fix=("x > WIDTH", "x >= WIDTH"),
)

CARELESS_MOVE = Hunt(
    MOVE_PIECE,
    """\
def careless_move(piece, dx, dy):
    x = piece.x + dx
    y = piece.y + dy
    return Piece(piece.shape, 0, x, y)""",
    hints=Hints(
        N_("A piece has four fields. Which one does the function never read?"), N_("Try a piece that has been turned.")
    ),
    solution="piece = Piece(7, 1, 3, 5)\nbug_hunt(careless_move, piece, 1, 0)",
    explanation=N_("It always gives the new piece direction 0. So a turned piece turns back when it moves."),
    fix=(", 0,", ", piece.direction,"),
)

NARROW_DRAW_BOARD = Hunt(
    DRAW_BOARD,
    """\
def narrow_draw_board(canvas, board):
    for y in range(HEIGHT):
        for x in range(WIDTH - 1):
            if board[y, x] != EMPTY:
                draw_cell(canvas, board[y, x], x, y)""",
    hints=Hints(N_("Which numbers does each `range` give?"), N_("Try a filled cell in each corner of the board.")),
    solution='board = board_from({\n    19: "........OO",\n})\nbug_hunt(narrow_draw_board, board)',
    explanation=N_(
        "`range(WIDTH - 1)` gives 0 to 8, because a range stops before its number. Column 9 is never painted."
    ),
    fix=("WIDTH - 1", "WIDTH"),
)

LEAKY_COLLIDES = Hunt(
    COLLIDES,
    """\
def leaky_collides(board, piece):
    for x, y in piece_cells(piece):
        if x >= WIDTH or y < 0 or y >= HEIGHT:
            return True
        if board[y, x] != EMPTY:
            return True
    return False""",
    hints=Hints(
        N_("The region has four edges. Which one does it never test?"), N_("What does Python do with `board[y, -1]`?")
    ),
    solution="board = empty_board()\npiece = Piece(6, 0, -1, 5)\nbug_hunt(leaky_collides, board, piece)",
    explanation=N_(
        "It never tests the left wall. Python reads column -1 as the last column, so there is no error to "
        "warn you: the piece moves out of the region."
    ),
    fix=("if x >=", "if x < 0 or x >="),
)

ARTICLE_CLEAR_ROWS = Hunt(
    CLEAR_ROWS,
    """\
def article_clear_rows(board):
    board = board.copy()
    for y in range(HEIGHT):
        if EMPTY not in board[y]:
            for row in range(y, 0, -1):
                board[row] = board[row - 1]
    return board""",
    hints=Hints(
        N_("Each row is filled from the row above it. Which row has no row above it?"),
        N_(
            "Follow one cleared row through the code on paper. What would your own `remove_row` do that this one does "
            "not?"
        ),
    ),
    solution=(
        'board = board_from({\n    0: "..T.......",\n    19: "IIIIIIIIII",\n})\nbug_hunt(article_clear_rows, board)'
    ),
    explanation=N_(
        "It copies the top row down and never empties it, so the cells of row 0 are there twice. In most games "
        "row 0 is empty, so nobody may see a bug like this for a long time."
    ),
    fix=("    return board", "            board[0] = EMPTY\n    return board"),
)

ARTICLE_QUEUE = Hunt(
    ADVANCE_QUEUE,
    """\
def article_queue(next_shape, new_shape):
    return (spawn(new_shape), new_shape)""",
    hints=Hints(
        N_("Which of its two parameters does it use?"),
        N_("A test can show that two values are swapped only if they are different. Are they different in your test?"),
    ),
    solution="next_shape = 7\nnew_shape = 5\nbug_hunt(article_queue, next_shape, new_shape)",
    explanation=N_(
        "It uses the new shape for both results. So the preview always shows the piece that is already "
        "falling, and tells the player nothing. A test with two equal shapes could never show that."
    ),
    fix=("spawn(new_shape)", "spawn(next_shape)"),
)

ARTICLE_GAME_OVER = Hunt(
    IS_GAME_OVER,
    """\
def article_game_over(board, piece):
    for x, y in piece_cells(piece):
        if y == 0 and board[y, x] != EMPTY:
            return True
    return False""",
    hints=Hints(
        N_("Which cells of the piece does it look at?"),
        N_("A new piece covers more than one row. Would it notice a filled cell in each of them?"),
    ),
    solution=(
        'board = board_from({\n    1: "....Z.....",\n})\npiece = Piece(5, 0, 4, 0)\n'
        "bug_hunt(article_game_over, board, piece)"
    ),
    explanation=N_(
        "It looks only at the piece's cells in the top row. If a lower cell of the piece is on a filled cell, "
        "the game still goes on."
    ),
    fix=("y == 0 and ", ""),
    objection=lambda board, piece: (
        "" if piece == spawn(piece.shape) else _("A new piece has direction 0, and its anchor is on `(4, 0)`.")
    ),
)

HASTY_LANDING = Hunt(
    AFTER_LANDING,
    """\
def hasty_landing(state, new_shape):
    board = save_piece(state.board, state.piece)
    cleared = len(find_full_rows(board))
    piece, next_shape = advance_queue(state.next_shape, new_shape)
    over = is_game_over(board, piece)
    board = clear_rows(board)
    score = state.score + score_for(cleared)
    return State(board, piece, next_shape, state.lines + cleared, score, over)""",
    hints=Hints(
        N_("Compare the order of its steps with yours. Which board does it give to `is_game_over`?"),
        N_("Clearing a row moves every cell above it. When could that change whether the next piece fits?"),
        N_("The next O covers the rows 0 and 1. Fill a cell there, which the clear will move out of its way."),
    ),
    solution='board = board_from({\n    1: "....Z.....",\n    19: "IIIIIIII..",\n})\n'
    "state = State(board, Piece(6, 0, 8, 18), 6, 0, 0, False)\nbug_hunt(hasty_landing, state, 7)",
    explanation=N_("It tests for game over before it clears. A player who makes room at the last moment still loses."),
    fix=(
        "over = is_game_over(board, piece)\n    board = clear_rows(board)",
        "board = clear_rows(board)\n    over = is_game_over(board, piece)",
    ),
    objection=lambda state, new_shape: (
        "" if can_land(state, new_shape) else _("The piece must fit, and it must not be able to fall.")
    ),
)

EARLY_DROUGHT = Hunt(
    LONGEST_DROUGHT,
    """\
def early_drought(shapes, wanted):
    longest = 0
    count = 0
    for shape in shapes:
        if shape == wanted:
            longest = max(longest, count)
            count = 0
        else:
            count = count + 1
    return longest""",
    hints=Hints(N_("When does `longest` change?"), N_("What happens if the wanted shape does not come again?")),
    solution="shapes = [5, 1, 2, 3]\nbug_hunt(early_drought, shapes, 5)",
    explanation=N_("It measures a drought only when the wanted shape comes. So it misses one at the end of the list."),
    fix=("return longest", "return max(longest, count)"),
)

SHALLOW_HOLES = Hunt(
    COUNT_HOLES,
    """\
def shallow_holes(board):
    holes = 0
    for x in range(WIDTH):
        covered = False
        for y in range(HEIGHT):
            if board[y, x] != EMPTY:
                covered = True
            elif covered:
                holes = holes + 1
                covered = False
    return holes""",
    hints=Hints(N_("What happens to `covered` after a hole?"), N_("Can a hole be directly under another hole?")),
    solution='board = board_from({\n    17: "..T.......",\n})\nbug_hunt(shallow_holes, board)',
    explanation=N_("After one hole, it forgets the filled cell above. So it misses a hole that is under another hole."),
    fix=("holes + 1\n                covered = False", "holes + 1"),
)
