"""The five trials. What each expects is written out, because no model answer is here to compute it."""

from typing import NamedTuple

from tetris_edu._base.board_text import LETTERS, board_from
from tetris_edu._base.course import LANDING, RISE
from tetris_edu.game import State
from tetris_edu.region import WIDTH, Board, is_inside
from tetris_edu.shapes import Piece, piece_cells

Picture = str  # a letter or a dot for each cell, row by row. A piece that has not landed is in small letters.
_O, _T = 6, 7


def picture(board: Board, piece: Piece | None = None) -> Picture:
    letters = [LETTERS[cell] for cell in board.ravel().tolist()]
    for x, y in piece_cells(piece) if piece else ():
        if piece and is_inside(x, y):
            letters[y * WIDTH + x] = LETTERS[piece.shape].lower()
    return "".join(letters)


class Outcome(NamedTuple):
    """What a student's function did in one case."""

    board: Picture = ""
    over: bool = False
    changed_its_board: bool = False
    error: str = ""  # markup


class Case(NamedTuple):
    title: str
    before: dict[int, str]
    given: int | Piece  # the gap, or the piece that lands
    after: dict[int, str]
    over: bool = False

    @property
    def function(self) -> str:
        return LANDING if isinstance(self.given, Piece) else RISE

    def arguments(self, board: Board) -> tuple[object, ...]:
        if isinstance(self.given, Piece):
            return State(board, self.given, _O, 0, 0, False), _T
        return board, self.given

    @property
    def start(self) -> Picture:
        return picture(board_from(self.before), self.given if isinstance(self.given, Piece) else None)

    @property
    def expected(self) -> Picture:
        return picture(board_from(self.after))

    def differences(self, got: Outcome) -> list[str]:
        """As markup. The rule does not say what the board holds once the game is over."""
        if got.error:
            return [got.error]
        found = {
            "The board differs.": got.board != self.expected and not self.over,
            "The game is over.": got.over and not self.over,
            "The game is not over.": self.over and not got.over,
            "The given board was changed.": got.changed_its_board,
        }
        return [sentence for sentence, is_true in found.items() if is_true]


_LANDS = Piece(_O, 0, 7, 18)
_RISEN = {17: ".......OO.", 18: ".......OO.", 19: "IIIIIII.II"}

TRIALS = {
    "Rows move up": [
        Case(
            "Cells in rows 1 and 19; gap 3",
            {1: "..T.......", 19: "......S..."},
            3,
            {0: "..T.......", 18: "......S...", 19: "III.IIIIII"},
        ),
    ],
    "The gap at each wall": [
        Case("Gap 0", {19: "LL......JJ"}, 0, {18: "LL......JJ", 19: ".IIIIIIIII"}),
        Case("Gap 9", {19: "LL......JJ"}, 9, {18: "LL......JJ", 19: "IIIIIIIII."}),
    ],
    "When the floor rises": [
        Case("An O clears a row: no rise", {19: "JJJLLLS..Z"}, _LANDS, {19: ".......OO."}),
        Case("An O clears no row: a rise", {}, _LANDS, _RISEN),
        Case("A T lands: no rise", {}, Piece(_T, 0, 2, 18), {18: "..TTT.....", 19: "...T......"}),
    ],
    "A cell is pushed out": [
        Case("A filled cell at (0, 0): game over", {0: "Z........."}, _LANDS, _RISEN, over=True),
        Case("A filled cell at (0, 1): it goes on", {1: "Z........."}, _LANDS, {0: "Z........."} | _RISEN),
    ],
    "No room after the rise": [
        Case("(4, 2) is filled, an O is next: game over", {2: "....Z....."}, _LANDS, {1: "....Z....."} | _RISEN, True),
    ],
}
CASES = {
    name: [case for cases in TRIALS.values() for case in cases if case.function == name] for name in (RISE, LANDING)
}
