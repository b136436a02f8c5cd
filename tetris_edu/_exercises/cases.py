"""Boards and pieces, chosen and random, from which the exercises make their cases."""

from collections.abc import Callable, Iterable, Iterator
from itertools import product
from random import Random

from tetris_edu._language import _
from tetris_edu._text.boards import board_from
from tetris_edu.collision import collides, drop_piece
from tetris_edu.region import EMPTY, HEIGHT, WIDTH, Board, empty_board, is_inside
from tetris_edu.shapes import Piece, move_piece, piece_cells

S, Z, L, J, I, O, T = range(1, 8)  # noqa: E741


def tower() -> Board:
    """Ragged rows up to the ceiling, with every shape, and with cells and gaps along each edge."""
    return board_from("S.ZL.JI..T .TO..SZ.L. JI.T.O..SZ ..LJS.TIO. Z.I..LO.JS " * 4)


def stopped_at_each_edge(step: Callable[..., Piece], *by: int) -> Iterator[tuple[Board, Piece]]:
    """A piece whose step(piece, *by) is stopped by one saved cell, at each edge where that can happen."""
    for x, y, saved, direction in [(0, 6, T, 2), (WIDTH - 1, 12, T, 1), (6, HEIGHT - 1, S, 3), (3, 0, S, 0)]:
        board = empty_board()
        board[y, x] = saved
        for shape, dx, dy in product((L, J, T), range(-2, 3), range(4)):
            piece = Piece(shape, direction, x + dx, y - dy)
            moved = step(piece, *by)
            if (x, y) in piece_cells(moved) and fits(board, piece) and fits(empty_board(), moved):
                yield board, piece
                break


def stopped_from_falling() -> Iterator[tuple[Board, Piece]]:
    """Pieces at rest: on one saved cell at each edge, and in the top row."""
    yield from stopped_at_each_edge(move_piece, 0, 1)
    yield board_from({1: "...Z......"}), Piece(I, 1, 0, 0)


def falls() -> Iterator[tuple[Board, Piece]]:
    """The pieces of stopped_from_falling, where they rest and where they fell from."""
    for board, piece in stopped_from_falling():
        yield from ((board, piece._replace(y=y)) for y in sorted({0, piece.y}))


def any_piece(rng: Random, shape: int | None = None, direction: int | None = None) -> Piece:
    """A piece that is wholly inside the region."""
    direction = rng.randrange(4) if direction is None else direction
    while True:
        piece = Piece(shape or rng.randint(1, 7), direction, rng.randrange(WIDTH), rng.randrange(HEIGHT))
        if all(is_inside(*cell) for cell in piece_cells(piece)):
            return piece


def every_piece(rng: Random) -> Iterator[Piece]:
    """Each shape in each direction, somewhere."""
    return (any_piece(rng, shape, direction) for shape in (T, L, J, S, Z, I, O) for direction in range(4))


def pile(rng: Random, height: int | None = None, full: Iterable[int] = ()) -> Board:
    """Ragged rows with holes and overhangs. The rows in `full` are full, and no others."""
    board = empty_board()
    for y in range(HEIGHT - (height or rng.randint(2, 10)), HEIGHT):
        board[y] = [rng.randint(1, 7) if rng.random() < 0.5 else EMPTY for _column in range(WIDTH)]
        gap, kept = rng.sample(range(WIDTH), 2)
        board[y, gap], board[y, kept] = EMPTY, rng.randint(1, 7)
    for y in full:
        board[y] = [rng.randint(1, 7) for _column in range(WIDTH)]
    return board


def piece_on_a_pile(rng: Random, landed: bool = False) -> tuple[Board, Piece]:
    board = pile(rng)
    while collides(board, piece := any_piece(rng)):
        pass
    return board, drop_piece(board, piece) if landed else piece


def fits(board: Board, piece: Piece, *others: object) -> bool:
    return not collides(board, piece)


def obstacle(board: Board, piece: Piece) -> str:
    """The cell at which the piece does not fit, as a noun phrase, or nothing if it fits."""
    for x, y in piece_cells(piece):
        if x < 0:
            # Translators: this and the four like it follow "has", as in "This piece has {obstacle}."
            text = _("a cell at `({x}, {y})`, outside the left wall")
        elif x >= WIDTH:
            text = _("a cell at `({x}, {y})`, outside the right wall")
        elif y < 0:
            text = _("a cell at `({x}, {y})`, above the top")
        elif y >= HEIGHT:
            text = _("a cell at `({x}, {y})`, below the floor")
        elif board[y, x] != EMPTY:
            text = _("a cell at `({x}, {y})`, on a filled cell")
        else:
            continue
        return text.format(x=x, y=y)
    return ""
