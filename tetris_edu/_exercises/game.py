"""Lesson 7."""

from collections.abc import Callable, Iterator
from random import Random
from types import SimpleNamespace
from typing import Any

import numpy as np

from tetris_edu import game
from tetris_edu._checking.exercise import OTHERWISE, Case, Exercise, Hints, Symptom, every_error, every_miss, recipe
from tetris_edu._course import Function
from tetris_edu._exercises.cases import (
    I,
    J,
    L,
    O,
    S,
    T,
    fits,
    obstacle,
    piece_on_a_pile,
    stopped_at_each_edge,
    stopped_from_falling,
)
from tetris_edu._game.rules import KEYS
from tetris_edu._language import N_, _
from tetris_edu._text.boards import board_from
from tetris_edu.collision import collides, drop_piece, try_move, try_rotate
from tetris_edu.game import State, after_landing, has_landed
from tetris_edu.game_over import spawn
from tetris_edu.region import HEIGHT, Board, empty_board
from tetris_edu.save_and_clear import clear_rows, find_full_rows, save_piece
from tetris_edu.shapes import Piece, move_piece, piece_cells, rotate_piece


def _presses(rng: Random) -> Iterator[Case]:
    empty = empty_board()
    places = [(empty, Piece(T, 0, 4, 5)), (empty, Piece(I, 0, 9, 16)), (empty, Piece(L, 0, 0, 7))]
    places += [(empty, Piece(J, 3, 3, 9)), (empty, Piece(T, 2, 4, 18))]
    places += [piece_on_a_pile(rng, landed=landed) for landed in (False, True)]
    yield from ((*place, key) for place in places for key in KEYS)
    yield empty, Piece(I, 1, 3, 0), "drop"
    yield from ((*place, "left") for place in stopped_at_each_edge(move_piece, -1, 0))
    yield from ((*place, "right") for place in stopped_at_each_edge(move_piece, 1, 0))
    yield from ((*place, "rotate") for place in stopped_at_each_edge(rotate_piece))
    yield from ((*place, key) for place in stopped_from_falling() for key in ("down", "drop"))


def _moving(dx: int, dy: int) -> Function:
    return lambda board, piece: try_move(board, piece, dx, dy)


def _keys(**changed: Function) -> Function:
    actions = dict(zip(KEYS, [_moving(-1, 0), _moving(1, 0), _moving(0, 1), try_rotate, drop_piece], strict=True))
    return lambda board, piece, key: (actions | changed)[key](board, piece)


AFTER_KEY = Exercise(
    game.after_key,
    lesson=7,
    cases=_presses,
    valid=fits,
    about=lambda board, piece, key: _('The key is `"{key}"`.').format(key=key),
    hints=Hints(
        recipe(
            N_('For `"left"`, move the piece one cell to the left, with `try_move`.'),
            N_('For `"right"` and `"down"`, use `try_move` with other numbers.'),
            N_('For `"rotate"`, use `try_rotate`.'),
            N_('For `"drop"`, use `drop_piece`.'),
            N_("Give each key its own `if`, `elif` or `else`, which returns the result of that function."),
        ),
        N_(
            "Left is `dx = -1`, right is `dx = 1`, and down is `dy = 1`. A key is text, so compare it with `==` to a "
            "word in quotes."
        ),
    ),
    plan={N_("Move sideways"): 4, N_("Move down"): 2, N_("Turn"): 2, N_("Drop for the last key"): 2},
    wrong_lines=["return try_move(board, piece, 0, -1)", "return rotate_piece(piece)"],
)
AFTER_KEY.slip(
    "left_and_right_swapped",
    N_("Left and right swapped"),
    N_("`x` grows to the right, so left is `dx = -1` and right is `dx = 1`."),
    _keys(left=_moving(1, 0), right=_moving(-1, 0)),
)
AFTER_KEY.slip(
    "swapped",
    N_("Swapped"),
    N_("`try_move` takes `dx`, across, before `dy`, down."),
    _keys(left=_moving(0, -1), right=_moving(0, 1), down=_moving(1, 0)),
)
AFTER_KEY.slip(
    "down_is_up", N_("Down is up"), N_("`y` grows downward, so down is `dy = 1`."), _keys(down=_moving(0, -1))
)
AFTER_KEY.slip(
    "down_and_drop",
    N_("Down and drop"),
    N_('`"down"` moves the piece one row. `"drop"` takes it all the way.'),
    _keys(down=drop_piece),
    _keys(drop=_moving(0, 1)),
    _keys(down=drop_piece, drop=_moving(0, 1)),
)
AFTER_KEY.slip(
    "result_not_kept",
    N_("Result not kept"),
    N_("The piece never changes."),
    lambda board, piece, key: piece,
    causes={
        "result_not_kept wrong_variable": N_("Return the new piece that you get from `try_move` and the others."),
        OTHERWISE: N_('Check that the keys are spelled exactly as in the exercise, such as `"left"`.'),
    },
)
AFTER_KEY.slip(
    "one_branch_always",
    N_("One branch always"),
    N_('Every key does the same thing. Each branch needs its own test, such as `key == "right"`.'),
    lambda board, piece, key: try_move(board, piece, -1, 0),
)
AFTER_KEY.slip(
    "not_tried_first",
    N_("Not tried first"),
    N_("Your piece can go where it does not fit. Use `try_move` and `try_rotate`, which test first."),
    _keys(rotate=lambda board, piece: rotate_piece(piece)),
    _keys(left=lambda board, piece: move_piece(piece, -1, 0)),
    symptom=every_miss(lambda got, right, board, piece, key: right == piece and collides(board, got)),
)
_KEY_TITLES = {
    "left": N_("Left key"),
    "right": N_("Right key"),
    "down": N_("Down key"),
    "rotate": N_("Rotate key"),
    "drop": N_("Drop key"),
}
for _key in KEYS:
    AFTER_KEY.slip(
        f"{_key}_key",
        _KEY_TITLES[_key],
        N_('The other four keys work. Look at your branch for `"{key}"`: is it there, and spelled like that?'),
        _keys(**{_key: lambda board, piece: piece}),
        _keys(**{_key: lambda board, piece: None}),
        symptom=lambda trials, key=_key: all(t.case[2] == key for t in trials if t.failed),  # type: ignore[misc]
        fields={"key": _key},
    )


def _resting(rng: Random) -> Iterator[Case]:
    yield from ((empty_board(), Piece(O, 0, x, y)) for x, y in [(4, 18), (4, 17), (8, 5), (0, 0)])
    yield from [(empty_board(), Piece(I, 1, 2, 19)), (empty_board(), Piece(I, 0, 2, 16))]
    yield from ((empty_board(), Piece(L, direction, 4, 17)) for direction in range(4))
    yield from ((board_from({y: "......Z..."}), Piece(T, 0, 4, 10)) for y in (11, 12))
    yield board_from({12: "...Z......"}), Piece(T, 2, 4, 10)
    yield from stopped_from_falling()
    yield from (piece_on_a_pile(rng, landed=bool(n % 2)) for n in range(8))


def _below(board: Board, piece: Piece) -> str:
    if blocked := obstacle(board, move_piece(piece, 0, 1)):
        return _("One row lower, this piece would have {obstacle}.").format(obstacle=blocked)
    return _("This piece would fit one row lower.")


HAS_LANDED = Exercise(
    game.has_landed,
    lesson=7,
    cases=_resting,
    valid=fits,
    about=_below,
    hints=Hints(
        N_("Imagine the piece one row lower. Would it fit?"),
        N_(
            "One function makes the piece that is one row lower. Another says whether a piece does not fit. "
            "Use the two together."
        ),
    ),
)
HAS_LANDED.slip(
    "never_lands",
    N_("Never lands"),
    N_(
        "You always return `False`. The piece always fits where it is now, and `try_move` always returns a piece that "
        "fits. Which place do you need to test?"
    ),
    lambda board, piece: False,
)
HAS_LANDED.slip(
    "floor_only",
    N_("Floor only"),
    N_("A piece can land on filled cells too, and with any of its four cells. `collides` knows about all of that."),
    lambda board, piece: any(y == HEIGHT - 1 for x, y in piece_cells(piece)),
    lambda board, piece: piece.y == HEIGHT - 1,
    lambda board, piece: piece.y == HEIGHT - 1 or board[piece.y + 1, piece.x] != 0,
)
HAS_LANDED.slip(
    "wrong_way",
    N_("Wrong way"),
    N_("One row down is `dx = 0` and `dy = 1`."),
    *[lambda board, p, by=by: collides(board, move_piece(p, *by)) for by in [(0, -1), (1, 0), (1, 1), (0, 2)]],
)
HAS_LANDED.slip(
    "piece_for_answer",
    N_("Piece for answer"),
    N_("That is a piece. The answer to this question is `True` or `False`."),
    lambda board, piece: try_move(board, piece, 0, 1),
    lambda board, piece: drop_piece(board, piece),
)
HAS_LANDED.slip(
    "below_the_floor",
    N_("Below the floor"),
    N_("There is no row under the floor to look at. `collides` tests for that before it reads the board."),
    lambda board, piece: any(board[y + 1, x] for x, y in piece_cells(piece)),
    symptom=every_error("IndexError: index 20"),
)


def _states(rng: Random, falling: bool) -> Iterator[Case]:
    gap, slot = "IIIIIIII..", "SZLJIOTSZ."
    places = [
        (empty_board(), Piece(O, 0, 4, 18)),
        (board_from({19: gap}), Piece(O, 0, 8, 18)),
        (board_from({17: "T.........", 18: gap, 19: gap}), Piece(O, 0, 8, 18)),
        (board_from({2: "....Z....."}), Piece(O, 0, 4, 0)),  # the saved piece blocks the next
        (board_from({1: ".....Z....", 19: gap}), Piece(O, 0, 8, 18)),  # the clear makes room for it
        (board_from({2: "Z........."}), Piece(O, 0, 0, 0)),
        *((board_from(f"{slot} " * rows), Piece(I, 0, 9, 16)) for rows in (3, 4)),
        (board_from({0: "SZLJIOT...", 1: "T........S"}), Piece(L, 3, 7, 0)),  # it fills the top row
        (board_from({0: "S........T", 18: gap, 19: "Z.ZZZZZZ.."}), Piece(O, 0, 8, 18)),
        (board_from({0: "......S..."}), Piece(O, 0, 0, 18)),  # this blocks the next shape, and not the new one
        (board_from({0: "....T....."}), Piece(O, 0, 0, 18)),
    ]
    if falling:
        places = [(empty_board(), Piece(T, 1, 4, 5)), (empty_board(), Piece(O, 0, 4, 17)), *places]
        places += [(board_from({0: "....Z....."}), Piece(J, 3, 0, 0)), *stopped_from_falling()]
    for n, (board, piece) in enumerate(places):  # under other rules, a score is not 10 times the lines
        yield State(board, piece, T, 3 + 2 * n, 50 + 100 * n, False), (S, L, I)[n % 3]
    yield from ((State(empty_board(), Piece(I, 1, 0, y), I, 0, 0, False), I) for y in ([0, 19] if falling else [19]))
    for n in range(6):
        next_shape, new_shape = rng.sample(range(1, 8), 2)
        board, piece = piece_on_a_pile(rng, landed=not falling or n < 3)
        yield State(board, piece, next_shape, rng.randrange(200), 10 * rng.randrange(2000), False), new_shape


def can_land(state: State, new_shape: int) -> bool:
    return fits(state.board, state.piece) and has_landed(state.board, state.piece)


def _landing(change: Callable[[Any], dict[str, Any]]) -> Function:
    """An after_landing with some fields changed. `change` can use each of the steps on the way."""

    def program(state: State, new_shape: int) -> State:
        saved = save_piece(state.board, state.piece)
        count, board, piece = len(find_full_rows(saved)), clear_rows(saved), spawn(state.next_shape)
        right = State(board, piece, new_shape, state.lines + count, state.score + count * 10, collides(board, piece))
        return right._replace(**change(SimpleNamespace(old=state, saved=saved, count=count, new=right)))

    return program


def _only(*fields: str) -> Symptom:
    others = [name for name in State._fields if name not in fields]
    return every_miss(lambda got, right, *case: all(np.array_equal(getattr(got, n), getattr(right, n)) for n in others))


AFTER_LANDING = Exercise(
    game.after_landing,
    lesson=7,
    cases=lambda rng: _states(rng, falling=False),
    valid=can_land,
    hints=Hints(
        recipe(
            N_("Write the state's piece into the state's board, with `save_piece`."),
            N_("Count the full rows of that board, with `len` and `find_full_rows`."),
            N_("Clear them, with `clear_rows`."),
            N_("Add the count to the old `lines`."),
            N_("Add its points, from `score_for`, to the old `score`."),
            N_("Get the new piece and the next shape from `advance_queue`."),
            N_("Ask `is_game_over`."),
            N_("Return a `State` with the six new values."),
        ),
        N_(
            "`advance_queue` returns a pair, so take it apart. The test for game over needs the cleared board and the "
            "new piece."
        ),
    ),
    plan={
        N_("Write the piece into the board"): 1,
        N_("Count the full rows, and clear them"): 2,
        N_("Add to the cleared rows and the score"): 2,
        N_("Bring in the next piece, and test it"): 2,
        N_("Make the new state"): 1,
    },
    wrong_lines=["score = score_for(cleared)", "over = is_game_over(state.board, piece)"],
)
AFTER_LANDING.slip(
    "counted_at_wrong_time",
    N_("Counted at wrong time"),
    N_("`lines` and `score` never grow."),
    _landing(lambda s: {"lines": s.old.lines, "score": s.old.score}),
    causes={
        "wrong_order wrong_variable": N_("Count the full rows after `save_piece` and before `clear_rows`."),
        OTHERWISE: N_("Add this landing to both totals."),
    },
)
AFTER_LANDING.slip(
    "total_forgotten",
    N_("Total forgotten"),
    N_("`lines` and `score` are totals for the whole game. Add this landing to `state.lines` and `state.score`."),
    _landing(lambda s: {"lines": s.count, "score": s.count * 10}),
    _landing(lambda s: {"lines": s.count}),
    _landing(lambda s: {"score": s.count * 10}),
)
AFTER_LANDING.slip(
    "scored_twice",
    N_("Scored twice"),
    N_("Old rows are scored again. Give `score_for` only the rows that this landing clears."),
    _landing(lambda s: {"score": s.old.score + s.new.lines * 10}),
)
AFTER_LANDING.slip(
    "field_order",
    N_("Field order"),
    N_("The fields are in this order: `State(board, piece, next_shape, lines, score, over)`."),
    _landing(lambda s: {"lines": s.new.score, "score": s.new.lines}),
)
AFTER_LANDING.slip(
    "piece_not_saved",
    N_("Piece not saved"),
    N_("The piece is not on your new board."),
    _landing(lambda s: {"board": s.old.board}),
    symptom=every_miss(lambda got, right, state, new_shape: np.array_equal(got.board, state.board)),
    causes={
        "wrong_variable result_not_kept": N_("Use the board that `save_piece` returns in every later step."),
        OTHERWISE: N_("Write it into the board first, with `save_piece`."),
    },
)
AFTER_LANDING.slip(
    "rows_not_cleared",
    N_("Rows not cleared"),
    N_("Full rows stay on your board."),
    _landing(lambda s: {"board": s.saved}),
    symptom=lambda trials: any(not t.got.fault and find_full_rows(t.got.value.board) for t in trials),
    causes={OTHERWISE: N_("Clear after `save_piece`, keep what `clear_rows` returns, and put it in the state.")},
)
AFTER_LANDING.slip(
    "over_on_old_board",
    N_("Over on old board"),
    N_(
        "You test for game over on an old board. Test last, on the board that you get after `save_piece` and "
        "`clear_rows`."
    ),
    _landing(lambda s: {"over": collides(s.old.board, s.new.piece)}),
    _landing(lambda s: {"over": collides(s.saved, s.new.piece)}),
)
AFTER_LANDING.slip(
    "over_with_old_piece",
    N_("Over with old piece"),
    N_(
        "You test for game over with the piece that has landed, which collides with the cells that it has filled. "
        "Use the new piece."
    ),
    _landing(lambda s: {"over": collides(s.new.board, s.old.piece)}),
)
AFTER_LANDING.slip(
    "over_wrong",
    N_("Over wrong"),
    N_("Only `over` is wrong. It is what `is_game_over` says about the new board and the new piece."),
    _landing(lambda s: {"over": False}),
    symptom=_only("over"),
)
AFTER_LANDING.slip(
    "lines_wrong",
    N_("Lines wrong"),
    N_("Only `lines` is wrong. It grows by the number of rows that this landing fills."),
    _landing(lambda s: {"lines": s.old.lines + 1}),
    symptom=_only("lines"),
)
AFTER_LANDING.slip(
    "score_wrong",
    N_("Score wrong"),
    N_("Only `score` is wrong. It grows by `score_for(...)` of the number of rows that this landing fills."),
    _landing(lambda s: {"score": s.old.score + s.count}),
    symptom=_only("score"),
)
AFTER_LANDING.slip(
    "queue_wrong",
    N_("Queue wrong"),
    N_(
        "The board is right, but the queue is not. `advance_queue(state.next_shape, new_shape)` gives both the new "
        "piece and the new `next_shape`. Put both in the state."
    ),
    _landing(lambda s: {"next_shape": s.old.next_shape}),
    _landing(lambda s: {"piece": s.old.piece}),
    symptom=_only("piece", "next_shape", "over"),
)


def _tick(falls: Callable[[State, int], object], lands: Callable[[State, int], object] = after_landing) -> Function:
    return lambda state, new_shape: (lands if has_landed(state.board, state.piece) else falls)(state, new_shape)


def _moved(state: State, new_shape: int, dx: int = 0, dy: int = 1) -> State:
    return state._replace(piece=move_piece(state.piece, dx, dy))


AFTER_TICK = Exercise(
    game.after_tick,
    lesson=7,
    cases=lambda rng: _states(rng, falling=True),
    valid=lambda state, new_shape: fits(state.board, state.piece),
    about=lambda state, new_shape: _below(state.board, state.piece),
    hints=Hints(
        recipe(
            N_("If the piece has landed, return the result of `after_landing`."),
            N_("If not, return a new state in which the piece is one row lower."),
        ),
        N_(
            "If the piece has not landed, the new state is the old one with a different piece: "
            "`state._replace(piece=...)`."
        ),
        N_(
            "`has_landed` needs a board and a piece, and both are fields of `state`. Both cases must return a whole "
            "`State`."
        ),
    ),
    plan={N_("Land the piece if it cannot fall"): 2, N_("Otherwise move it down"): 1},
    wrong_lines=["return move_piece(state.piece, 0, 1)"],
)
AFTER_TICK.slip(
    "never_lands",
    N_("Never lands"),
    N_("Your piece never lands. If `has_landed` says so, return what `after_landing` returns."),
    _tick(_moved, _moved),
    _tick(_moved, lambda state, new_shape: state),
)
AFTER_TICK.slip(
    "always_lands",
    N_("Always lands"),
    N_("Your piece lands while it can still fall. Call `has_landed`, and land the piece only if the answer is `True`."),
    _tick(after_landing),
    _tick(after_landing, _moved),
)
AFTER_TICK.slip(
    "never_falls",
    N_("Never falls"),
    N_(
        "Your piece does not fall. If it has not landed, the state that you return must hold a piece that is one row "
        "lower."
    ),
    _tick(lambda state, new_shape: state),
    lambda state, new_shape: state,
)
AFTER_TICK.slip(
    "piece_for_state",
    N_("Piece for state"),
    N_("That is only the piece. Return a whole `State`, with the moved piece in it."),
    _tick(lambda state, new_shape: move_piece(state.piece, 0, 1)),
)
AFTER_TICK.slip(
    "falls_and_lands",
    N_("Falls and lands"),
    N_("One tick does one thing. Test first: either the piece lands where it is, or it moves down one row."),
    _tick(lambda s, new: after_landing(low, new) if can_land(low := _moved(s, new), new) else low),
    _tick(_moved, lambda s, new: _moved(after_landing(s, new), new)),
    _tick(_moved, lambda s, new: after_landing(_moved(s, new), new)),
)
AFTER_TICK.slip(
    "preview_changes",
    N_("Preview changes"),
    N_("The preview changes only at a landing. While the piece falls, `new_shape` is not used."),
    _tick(lambda state, new_shape: _moved(state, new_shape)._replace(next_shape=new_shape)),
)
AFTER_TICK.slip(
    "new_shape_not_passed",
    N_("New shape not passed"),
    N_("Give `new_shape` to `after_landing`. If you do not, the same shape comes again and again."),
    _tick(_moved, lambda state, new_shape: after_landing(state, state.next_shape)),
)
AFTER_TICK.slip(
    "wrong_step",
    N_("Wrong step"),
    N_("A tick moves the piece one row down: `dx = 0` and `dy = 1`."),
    _tick(lambda state, new_shape: _moved(state, new_shape, 0, -1)),
    _tick(lambda state, new_shape: _moved(state, new_shape, 1, 0)),
    _tick(lambda state, new_shape: state._replace(piece=drop_piece(state.board, state.piece))),
)
AFTER_TICK.slip(
    "totals_lost",
    N_("Totals lost"),
    N_("The piece is right, but `lines` and `score` must stay as they are in the old state. `lines` comes first."),
    _tick(lambda state, new_shape: _moved(state, new_shape)._replace(lines=0, score=0)),
    symptom=_only("lines", "score"),
)
