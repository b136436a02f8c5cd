"""Finds a student's functions that follow the article's rules, but go round a modern one.

`score = state.score + 10 * cleared` is a right answer in lesson 7. The rule "levels" works by replacing `score_for`,
and that line never calls it. So each function is tried beside the course's, on the calls that a game makes, with the
rule and without. One that differs only with the rule has gone round it. One that differs without it too is the
student's own idea or mistake, and stays in the game.
"""

import functools
from collections.abc import Hashable, Iterable, Iterator, Mapping
from itertools import product
from random import Random
from typing import Any

from tetris_edu._course import FUNCTIONS, Function
from tetris_edu._game.rules import KEYS, UNUSED_UNDER, Rules, replacements
from tetris_edu._pictures.painting import look_at, new_canvas
from tetris_edu._running.attempts import attempt
from tetris_edu._running.linking import Program
from tetris_edu._running.values import frozen
from tetris_edu._running.vetting import hints_of, is_unordered
from tetris_edu._running.watchdog import STEPS, Budget
from tetris_edu.game import State
from tetris_edu.region import EMPTY, HEIGHT, WIDTH, empty_board
from tetris_edu.shapes import Piece

_STEPS = [(-1, 0), (1, 0), (0, 1), (0, -1)]
_NO_RULE = ""


def detours(theirs: Mapping[str, Function], rules: Rules) -> dict[str, str]:
    """The functions that a game with these rules must leave out, each with the sentences that say why."""
    found: dict[str, str] = {}
    for name, rule in product(theirs, sorted(rules & UNUSED_UNDER.keys())):
        needed = _changed_functions(name, {}, rule)
        if not needed or name in found or any(name in UNUSED_UNDER.get(other, ()) for other in rules):
            continue
        if not _agrees(name, theirs[name], rule) and _agrees(name, theirs[name], _NO_RULE):
            why = f'Your `{name}` is right for the article\'s rules, but not for the rule "{rule}".'
            if missing := needed - _changed_functions(name, {name: theirs[name]}, rule):
                why = f'Your `{name}` is right, but it does not call `{max(missing)}`, which the rule "{rule}" changes.'
            found[name] = f"{why} So this game uses the course's `{name}`."
    return found


def _program(theirs: Mapping[str, Function], rule: str) -> Program:
    return Program(theirs, replacements(frozenset([rule]), level=lambda: 3))


def _changed_functions(name: str, theirs: Mapping[str, Function], rule: str) -> set[str]:
    """Those that the rule replaces, and that a call of this function can lead to."""
    getattr(program := _program(theirs, rule), name)
    return program.linked & program.replaced.keys()


def _agrees(name: str, function: Function, rule: str) -> bool:
    results = attempt(lambda: results_of(name, _program({name: function}, rule), _calls(rule)), Budget(10 * STEPS))
    return bool(results.value == _models_results(name, rule))


@functools.cache
def _models_results(name: str, rule: str) -> list[Hashable]:
    return results_of(name, _program({}, rule), _calls(rule))


def results_of(name: str, program: Program, calls: Iterable[tuple[Any, ...]]) -> list[Hashable]:
    function, hints, results = getattr(program, name), hints_of(FUNCTIONS[name]), []
    for arguments in (arguments for called, *arguments in calls if called == name):
        if "canvas" in hints:
            function(canvas := new_canvas(), *arguments)
            results.append(frozen(look_at(canvas).found))
        else:
            result = function(*arguments)
            results.append(frozen(sorted(result) if is_unordered(hints["return"]) else result))
    return results


@functools.cache
def _calls(rule: str) -> list[tuple[Any, ...]]:
    """Names with their arguments: each shape in each direction, in the open and at the walls, on low and high piles."""
    rng, game = Random(0), _program({}, rule)
    places = product(range(1, 8), range(4), [-1, 1])
    return [call for shape, direction, side in places for call in calls_for(game, rng, shape, direction, side)]


def calls_for(game: Program, rng: Random, shape: int, direction: int, side: int) -> Iterator[tuple[Any, ...]]:
    piece, board = Piece(shape, direction, 4, rng.choice([0, 3])), empty_board()
    other, new = rng.sample(range(1, 8), 2)
    for _ in range(rng.choice([0, WIDTH])):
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
    for y, x in product({y for _, y in rng.sample(cells, rng.randint(0, len(cells)))}, range(WIDTH)):
        board[y, x] = EMPTY if (x, y) in cells else other
    yield "has_landed", board, piece
    yield from ((name, State(board, piece, other, 25, 900, False), new) for name in ("after_landing", "after_tick"))
