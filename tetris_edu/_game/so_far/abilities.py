"""What each exercise gives the game, and what the game lacks without it, in words."""

from collections.abc import Set
from typing import NamedTuple

from tetris_edu._course import LESSON_OF
from tetris_edu._language import N_, _

Built = Set[str]  # the exercises whose abilities a game has
LAST_LESSON = 7


class Ability(NamedTuple):
    gave: str
    lack: str


ABILITIES = {
    "empty_board": Ability(
        N_("Your `empty_board` gave the game a board of 200 empty cells."), N_("The game has no board yet.")
    ),
    "is_inside": Ability(N_("Your `is_inside` gave the region its walls."), N_("The region has no walls yet.")),
    "cell_to_pixel": Ability(
        N_("Your `cell_to_pixel` gave each cell a square on the screen."),
        N_("The cells have no squares on the screen yet."),
    ),
    "move_piece": Ability(
        N_("Your `move_piece` gave the game a piece that moves and falls."), N_("The piece cannot move yet.")
    ),
    "rotate_piece": Ability(
        N_("Your `rotate_piece` gave the game a key that turns the piece."), N_("The piece cannot turn yet.")
    ),
    "piece_cells": Ability(
        N_("Your `piece_cells` gave the piece its four cells."),
        N_("The piece has no cells yet, so you see only its anchor."),
    ),
    "draw_region": Ability(N_("Your `draw_region` gave the region its color."), N_("The region has no color yet.")),
    "draw_cell": Ability(N_("Your `draw_cell` gave a cell the color of its shape."), N_("A cell has no color yet.")),
    "draw_piece": Ability(
        N_("Your `draw_piece` gave paint to all four cells of the piece."),
        N_("The game cannot paint a whole piece yet."),
    ),
    "draw_board": Ability(
        N_("Your `draw_board` gave the game filled cells on the floor."), N_("The game cannot show filled cells yet.")
    ),
    "collides": Ability(
        N_("Your `collides` gave the game crosses on a piece that does not fit."),
        N_("The game cannot show yet that a piece does not fit."),
    ),
    "try_move": Ability(
        N_("Your `try_move` gave the game walls and a floor that stop a piece."),
        N_("The piece still moves through the walls and the floor."),
    ),
    "try_rotate": Ability(
        N_("Your `try_rotate` gave the game a piece that turns only if it fits."),
        N_("The piece can still turn into a wall."),
    ),
    "drop_piece": Ability(
        N_("Your `drop_piece` gave the game the Space key."), N_("The Space key cannot drop the piece yet.")
    ),
    "save_piece": Ability(
        N_("Your `save_piece` gave the game pieces that pile up."), N_("A piece that lands still disappears.")
    ),
    "find_full_rows": Ability(
        N_("Your `find_full_rows` gave full rows a frame and a count."),
        N_("The game cannot mark or count full rows yet."),
    ),
    "remove_row": Ability(
        N_("Your `remove_row` gave the game a way to remove one row."),
        N_("The game cannot remove one row with your code yet."),
    ),
    "clear_rows": Ability(
        N_("Your `clear_rows` gave the game a way to clear all full rows at once."),
        N_("The game cannot clear all full rows at once yet."),
    ),
    "score_for": Ability(N_("Your `score_for` gave the game a score."), N_("The game has no score yet.")),
    "spawn": Ability(
        N_("Your `spawn` gave each new piece its place in the middle."), N_("A new piece still starts on the left.")
    ),
    "advance_queue": Ability(
        N_("Your `advance_queue` gave the game a preview of the next shape."), N_("You cannot see the next shape yet.")
    ),
    "is_game_over": Ability(N_("Your `is_game_over` gave the game an end."), N_("The game cannot end yet.")),
    "after_key": Ability(
        N_("Your `after_key` gave the game your own rules for the keys."),
        N_("The course's code still handles the keys."),
    ),
    "has_landed": Ability(
        N_("Your `has_landed` gave the game your own test for a landing."),
        N_("The course's code still decides when a piece has landed."),
    ),
    "after_landing": Ability(
        N_("Your `after_landing` gave the game your own steps after a landing."),
        N_("The course's code still does the steps after a landing."),
    ),
    "after_tick": Ability(
        N_("Your `after_tick` gave the game your own rule for each tick."),
        N_("The course's code still handles each tick."),
    ),
}

_LACK_AFTER = [  # each whole lesson
    N_("There is nothing here yet: the game has no region and no piece."),
    N_("The game has no piece yet, so nothing can move."),
    N_("The game has no colors yet, and the piece goes through the walls and the floor."),
    N_("The piece cannot stop yet: it goes through the walls, the floor and the filled cells."),
    N_("Pieces cannot pile up yet: a piece that lands disappears, so no row is cleared and there is no score."),
    N_("The game cannot end yet, you cannot see the next shape, and each new piece starts on the left."),
    N_("The loop is not yours yet: the course's code still handles each key, each tick and each landing."),
]


def of_lesson(lesson: int) -> list[str]:
    return [name for name in ABILITIES if LESSON_OF[name] == lesson]


def up_to(lesson: int) -> list[str]:
    return [name for name in ABILITIES if LESSON_OF[name] <= lesson]


def has_begun(built: Built, lesson: int) -> bool:
    return not built.isdisjoint(of_lesson(lesson))


def has_finished(built: Built, lesson: int) -> bool:
    return all(name in built for name in up_to(lesson))


def lacks(built: Built) -> list[str]:
    """What the first lesson that is not finished would add."""
    for lesson in range(1, LAST_LESSON + 1):
        if not has_begun(built, lesson):
            return [_(_LACK_AFTER[lesson - 1])]
        if not has_finished(built, lesson):
            return [_(ABILITIES[name].lack) for name in of_lesson(lesson) if name not in built]
    return []
