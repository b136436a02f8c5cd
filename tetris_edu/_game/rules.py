"""Which modern rules a game has, and how wall kicks change its functions."""

from collections.abc import Iterable, Mapping

from tetris_edu._base.course import Function, did_you_mean
from tetris_edu._student_code.linking import Program
from tetris_edu.modern import srs_cells
from tetris_edu.shapes import SHAPES, Piece

# Each rule, with the student's functions that it calls.
RULES = {
    "bag": ["take_from_bag"],
    "ghost": ["ghost_cells"],
    "kicks": ["srs_rotate"],
    "hold": ["swap_hold"],
    "levels": ["level_for", "modern_score"],
}
REPLACED_BY = {"kicks": ["piece_cells", "spawn", "rotate_piece", "try_rotate"], "levels": ["score_for"]}
SRS_SHAPES = {shape: tuple(tuple(srs_cells(Piece(shape, turn, 0, 0))) for turn in range(4)) for shape in SHAPES}


def chosen_rules(rules: str | Iterable[str]) -> frozenset[str]:
    if not isinstance(rules, Iterable):
        raise TypeError(f'rules is "modern", or a list of some of {list(RULES)}. It is {rules!r}.')
    names = [rules] if isinstance(rules, str) else list(rules)
    for name in names:
        if name not in [*RULES, "modern"]:
            guess = did_you_mean(str(name), RULES)
            raise ValueError(f'There is no rule {name!r}.{guess} The rules are {list(RULES)}; "modern" is all five.')
    return frozenset(RULES if "modern" in names else names)


def program_for(
    theirs: Mapping[str, Function], rules: frozenset[str], constants: Mapping[str, object] | None = None
) -> Program:
    if "kicks" not in rules:
        return Program(theirs, constants=constants)
    program = Program(theirs, constants={**(constants or {}), "SHAPES": SRS_SHAPES})
    vars(program).update(
        piece_cells=srs_cells,
        spawn=lambda shape: Piece(shape, 0, 3, 0),
        try_rotate=lambda board, piece: program.srs_rotate(board, piece, 1),
    )
    return program
