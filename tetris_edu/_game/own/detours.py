"""Finds a student's passing functions that go round one of their choices, as _game/detours.py does for a rule.

`a, b, c, d = piece_cells(piece)` is right in lesson 4, and fails on a shape of five cells. Painting is compared in
stand-in colours that a check can tell apart, so their own painting may be anything, even random.
"""

from collections.abc import Iterator, Mapping
from itertools import product
from random import Random
from typing import Any, NamedTuple

from tetris_edu._course import Function
from tetris_edu._game.choices import Choices
from tetris_edu._game.detours import calls_for, results_of
from tetris_edu._pictures.grid import ARTICLE
from tetris_edu._pictures.sketch import Sketch
from tetris_edu._running.attempts import attempt
from tetris_edu._running.linking import Program
from tetris_edu._running.watchdog import STEPS, Budget
from tetris_edu.game import State
from tetris_edu.region import EMPTY, HEIGHT, SQUARE_SIZE, cell_to_pixel, empty_board
from tetris_edu.shapes import Piece

Call = tuple[Any, ...]  # a function's name, and its arguments
_OTHER_COLORS = {shape: ARTICLE.colors[shape % 7 + 1] for shape in ARTICLE.colors}


class _Trial(NamedTuple):
    changes: Mapping[str, object]
    calls: list[Call]
    why: str  # a sentence about the function {0}


def detours(theirs: Mapping[str, Function], choices: Choices) -> dict[str, str]:
    """The functions that this game must leave out, each with the sentences that say why."""
    found: dict[str, str] = {}
    for changes, calls, why in _trials(choices) if theirs else ():
        called = {name for name, *_ in calls} - found.keys() - choices.changes.keys()
        for name in (name for name in theirs if name in called):
            if not _agrees(name, theirs[name], changes, calls):
                found[name] = f"{why.format(name)} So this game uses the course's `{name}`."
    return found


def _agrees(name: str, function: Function, changes: Mapping[str, object], calls: list[Call]) -> bool:
    results = attempt(lambda: results_of(name, Program({name: function}, changes), calls), Budget(10 * STEPS)).value
    return bool(results == results_of(name, Program({}, changes), calls))


def _trials(choices: Choices) -> Iterator[_Trial]:
    board = empty_board()
    board[-1, :7] = range(1, 8)
    painting: list[Call] = [("draw_board", board), ("draw_piece", Piece(7, 0, 4, 4))]
    if choices.palette.colors != ARTICLE.colors:
        why = "Your `{0}` is right, but it does not take its colours from `COLORS`, which this game changes."
        yield _Trial({"COLORS": _OTHER_COLORS}, [*painting, ("draw_cell", 1, 4, 4)], why)
    if choices.palette.region != ARTICLE.region:
        why = "Your `{0}` is right, but it does not take its colour from `REGION_COLOR`, which this game changes."
        yield _Trial({"REGION_COLOR": ARTICLE.colors[1]}, [("draw_region",)], why)
    if "paint" in choices.functions:
        why = "Your `{0}` is right, but it does not call `draw_cell`, which this game changes to your new painting."
        yield _Trial({"draw_cell": _in_another_color}, painting, why)
    if choices.shapes:
        why = "Your `{0}` is right for the seven shapes of the lessons, but not for your new shapes."
        yield _Trial({"SHAPES": choices.table}, [*_moves(choices), *_landings(choices)], why)
    if points := choices.some_points:
        why = "Your `{0}` is right, but it does not get all its points from `score_for`, which this game changes."
        landings = [call for call in _landings(choices) if call[0] in ("after_landing", "after_tick")]
        yield _Trial({"SHAPES": choices.table, "score_for": points.__getitem__}, landings, why)


def _in_another_color(canvas: Sketch, shape: int, x: int, y: int) -> None:
    canvas.fill_style = _OTHER_COLORS[shape]
    canvas.fill_rect(*cell_to_pixel(x, y), SQUARE_SIZE)


def _moves(choices: Choices) -> Iterator[Call]:
    rng, game = Random(0), Program({}, {"SHAPES": choices.table})
    for shape, direction, side in product(choices.shapes, range(4), [-1, 1]):
        yield from calls_for(game, rng, shape, direction, side)
        piece = game.drop_piece(board := empty_board(), Piece(shape, direction, 4, 0))
        yield from [("piece_cells", piece), ("try_rotate", board, piece), ("drop_piece", board, piece._replace(y=0))]


def _landings(choices: Choices) -> Iterator[Call]:
    """The tallest piece lands, and fills each number of rows that it can."""
    game = Program({}, {"SHAPES": choices.table})
    pieces = (Piece(shape, direction, 4, 0) for shape, direction in product(choices.table, range(4)))
    piece = min((game.drop_piece(empty_board(), piece) for piece in pieces), key=lambda landed: landed.y)
    cells = game.piece_cells(piece)
    for top in range(piece.y, HEIGHT + 1):
        board = empty_board()
        board[top:] = 1
        yield from [("score_for", HEIGHT - top), ("find_full_rows", board.copy()), ("clear_rows", board.copy())]
        for x, y in cells:
            board[y, x] = EMPTY
        yield from ((name, State(board, piece, 1, 25, 900, False), 2) for name in ("after_landing", "after_tick"))
