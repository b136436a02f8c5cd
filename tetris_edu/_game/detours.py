"""Finds a student's functions that are right for the article's game, but go round one of this game's rules.

`score = state.score + 10 * cleared` is a right answer in lesson 7. The rule "levels" works by replacing `score_for`,
and that line never calls it. So each function is tried beside the course's, on the calls that a game makes, with the
rule and without. One that differs only with the rule has gone round it. One that differs without it too is the
student's own idea or mistake, and stays in the game.
"""

import functools
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from itertools import product
from random import Random
from typing import Any

from tetris_edu._course import FUNCTIONS, Function, course_tables
from tetris_edu._game.rules import KEYS, Changes, Rule, Rules
from tetris_edu._language import _, sentences
from tetris_edu._pictures.painting import look_at, new_canvas
from tetris_edu._running.attempts import attempt
from tetris_edu._running.linking import Program
from tetris_edu._running.values import frozen
from tetris_edu._running.vetting import hints_of, is_unordered
from tetris_edu._running.watchdog import STEPS, Budget
from tetris_edu.game import State
from tetris_edu.region import EMPTY, HEIGHT, WIDTH, empty_board
from tetris_edu.shapes import SHAPES, Piece

_STEPS = [(-1, 0), (1, 0), (0, 1), (0, -1)]

Call = tuple[Any, ...]  # a function's name, and its arguments


@course_tables()
def detours(theirs: Mapping[str, Function], rules: Rules) -> dict[str, str]:
    """The functions that a game with these rules must leave out, each with the sentences that say why."""
    found: dict[str, str] = {}
    for rule, (name, function) in product(rules, theirs.items()):
        if not rule.probe or name in found or name in rules.unused:
            continue
        if not _agrees(name, function, rule, True) and _agrees(name, function, rule, False):
            needed, called = (_changed_functions(name, each, rule.probe.changes) for each in ({}, {name: function}))
            why = rule.probe.why_not_called if needed - called else ""
            why = _(why or rule.probe.why).format(name=name, rule=rule.name, other=max(needed - called, default=""))
            found[name] = sentences(why, _("So this game uses the course's `{name}`.").format(name=name))
    return found


def _changed_functions(name: str, theirs: Mapping[str, Function], changes: Changes) -> set[str]:
    """Those that a call of this function can lead to."""
    getattr(program := Program(theirs, changes), name)
    return program.linked & changes.keys()


def _agrees(name: str, function: Function, rule: Rule, is_on: bool) -> bool:
    changes, calls = _setting(rule, is_on)
    if name not in calls:
        return True
    results = attempt(lambda: _results(name, Program({name: function}, changes), calls[name]), Budget(10 * STEPS))
    return bool(results.value == _models_results(name, rule, is_on))


@functools.lru_cache(maxsize=128)
def _models_results(name: str, rule: Rule, is_on: bool) -> list[Hashable]:
    changes, calls = _setting(rule, is_on)
    return _results(name, Program({}, changes), calls[name])


def _results(name: str, program: Program, calls: list[Call]) -> list[Hashable]:
    function, hints, results = program[name], hints_of(FUNCTIONS[name]), []
    for _name, *arguments in calls:
        if "canvas" in hints:
            function(canvas := new_canvas(), *arguments)
            results.append(frozen(look_at(canvas).found))
        else:
            result = function(*arguments)
            results.append(frozen(sorted(result) if is_unordered(hints["return"]) else result))
    return results


@functools.lru_cache(maxsize=16)
def _setting(rule: Rule, is_on: bool) -> tuple[Changes, dict[str, list[Call]]]:
    """The changes to try, and the calls by their function's name."""
    assert rule.probe
    changes, calls = rule.probe.changes if is_on else {}, defaultdict(list)
    table: Any = rule.probe.changes.get("SHAPES", SHAPES)
    game, new_shapes = Program({}, changes), [shape for shape in table if table[shape] != SHAPES.get(shape)]
    for call in {"painting": _painting(), "moves": _moves(game, new_shapes), "landings": _landings(game)}[
        rule.probe.calls
    ]:
        calls[call[0]].append(call)
    return changes, calls


def _painting() -> Iterator[Call]:
    board = empty_board()
    board[-1, :7] = range(1, 8)
    yield from [("draw_region",), ("draw_cell", 1, 4, 4), ("draw_piece", Piece(7, 0, 4, 4)), ("draw_board", board)]


def _landings(game: Program) -> Iterator[Call]:
    """The tallest piece lands, and fills each number of rows that it can."""
    pieces = (Piece(shape, direction, 4, 0) for shape, direction in product(range(1, 8), range(4)))
    piece = min((game.drop_piece(empty_board(), piece) for piece in pieces), key=lambda landed: landed.y)
    cells = game.piece_cells(piece)
    for top in range(piece.y, HEIGHT + 1):
        board = empty_board()
        board[top:] = 1
        yield from [("score_for", HEIGHT - top), ("find_full_rows", board.copy()), ("clear_rows", board.copy())]
        for x, y in cells:
            board[y, x] = EMPTY
        yield from ((name, State(board, piece, 1, 25, 900, False), 2) for name in ("after_landing", "after_tick"))


def _moves(game: Program, shapes: list[int]) -> Iterator[Call]:
    """Each shape in each direction, in the open and at the walls, on low and high piles."""
    rng = Random(0)
    for shape, direction, side in product(shapes, range(4), [-1, 1]):
        yield from _calls_for(game, rng, shape, direction, side)
        piece = game.drop_piece(board := empty_board(), Piece(shape, direction, 4, 0))
        yield from [("piece_cells", piece), ("try_rotate", board, piece), ("drop_piece", board, piece._replace(y=0))]
    yield from _landings(game)


def _calls_for(game: Program, rng: Random, shape: int, direction: int, side: int) -> Iterator[Call]:
    piece, board = Piece(shape, direction, 4, rng.choice([0, 3])), empty_board()
    other, new = rng.sample(range(1, 8), 2)
    for _move in range(rng.choice([0, WIDTH])):
        piece = game.try_move(board, piece, side, 0)
    for y, x in product(range(rng.choice([1, 4, 12, HEIGHT]), HEIGHT), range(WIDTH)):
        board[y, x] = other if rng.random() < 0.3 and (x, y) not in game.piece_cells(piece) else EMPTY
    yield from (("collides", board, game.move_piece(piece, *step)) for step in _STEPS)
    yield from (("try_move", board, piece, *step) for step in _STEPS[:3])
    yield from (("after_key", board, piece, key) for key in KEYS)
    yield from ((name, board, piece) for name in ("drop_piece", "has_landed", "ghost_cells", "save_piece"))
    yield from [("advance_queue", shape, new), ("is_game_over", board, game.spawn(shape))]
    yield "swap_hold", piece, rng.choice([EMPTY, other]), other, new
    if side > 0:  # looking at a picture is slow
        yield "draw_piece", piece
    yield "after_tick", State(board, piece, other, 25, 900, False), new
    piece, board = game.drop_piece(board, piece), board.copy()
    cells = game.piece_cells(piece)
    for y, x in product({y for _x, y in rng.sample(cells, rng.randint(0, len(cells)))}, range(WIDTH)):
        board[y, x] = EMPTY if (x, y) in cells else other
    yield "has_landed", board, piece
    yield from ((name, State(board, piece, other, 25, 900, False), new) for name in ("after_landing", "after_tick"))
