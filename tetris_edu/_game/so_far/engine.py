"""A Game whose loop leaves out the steps that have not been built.

Only the loop leaves them out. A student's `try_move` that calls a `collides` which is still blank gets the course's.
"""

from collections.abc import Mapping
from typing import Literal

from tetris_edu._course import Function
from tetris_edu._game.engine import Game
from tetris_edu._game.rules import Rules
from tetris_edu._game.so_far.abilities import Built, has_begun, has_finished
from tetris_edu._text.boards import board_from
from tetris_edu.collision import collides
from tetris_edu.game import State
from tetris_edu.region import EMPTY, HEIGHT, WIDTH, Board
from tetris_edu.shapes import Piece, Shape, move_piece, piece_cells

Event = Literal["", "wrapped", "lost", "vanished", "landed"]  # what became of the piece in the last move

_L, _O, _T = 3, 6, 7
_STEPS = {"left": (-1, 0), "right": (1, 0), "down": (0, 1)}
_REST = 3  # ticks for which a piece that cannot be saved is seen to have stopped
# Something to paint in lesson 3 and to run into in lesson 4. In lesson 5, an O fills two rows of it.
_PILE = """
    J.......SS
    JJJT..ZSSL
    IIII..ZLLL"""


def _on_the_left(shape: Shape) -> Piece:
    return Piece(shape, 0, 2, 0)


def _never(board: Board, piece: Piece) -> bool:
    return False


class GameSoFar(Game):
    """After lesson 6 it moves as any Game does. It always starts alike, so that a saved picture of it never changes."""

    def __init__(self, built: Built, theirs: Mapping[str, Function], seed: int | None, rules: Rules) -> None:
        self.built = built
        self.event: Event = ""
        self.is_whole = has_finished(built, 6)
        self._rested = 0
        has_pile = "draw_board" in built and not has_finished(built, 7)
        self._first_shapes = [_O if has_pile and "save_piece" in built else _L, _T]
        stand_ins: dict[str, Function] = {"spawn": _on_the_left, "is_game_over": _never}
        self._begin(
            {name: each for name, each in stand_ins.items() if name not in built} | dict(theirs), seed, None, rules
        )
        if has_pile:
            self._state = self._state._replace(board=self._with_pile(self.board))

    def _with_pile(self, board: Board) -> Board:
        pile = board_from(_PILE)
        if has_begun(self.built, 5) and "save_piece" not in self.built:  # no piece can fill a row for the others
            pile[-2:, 4:6] = _O
        board = board.copy()
        board[pile != EMPTY] = pile[pile != EMPTY]
        return board

    def _draw_shape(self) -> Shape:
        return self._first_shapes.pop(0) if self._first_shapes else super()._draw_shape()

    def press(self, key: str) -> None:
        if self.is_whole:
            super().press(key)
        elif not self.over:
            self.event = ""
            self._put(self._after_key(key))
            if key == "drop" and "save_piece" in self.built:
                self._land()

    def tick(self) -> None:
        if self.is_whole:
            super().tick()
        elif not self.over:
            self.event, lower = "", self._after_key("down")
            if lower != self.piece or "try_move" not in self.built:
                self._put(lower)
                return
            self._rested += 1
            if "save_piece" in self.built or self._rested >= _REST:
                self._land()

    def _after_key(self, key: str) -> Piece:
        program, board, piece, built = self._program, self.board, self.piece, self.built
        if key in _STEPS and "try_move" in built:
            piece = program.try_move(board, piece, *_STEPS[key])
        elif key in _STEPS and "move_piece" in built:
            piece = program.move_piece(piece, *_STEPS[key])
        elif key == "rotate" and "try_rotate" in built:
            piece = program.try_rotate(board, piece)
        elif key == "rotate" and "rotate_piece" in built:
            piece = program.rotate_piece(piece)
        elif key == "drop" and "drop_piece" in built and not collides(board, piece):  # as its check promises
            piece = program.drop_piece(board, piece)
        return piece

    def _put(self, piece: Piece) -> None:
        """A piece that has gone right through a wall comes back through the other. Any other lost piece is replaced."""
        xs, ys = zip(*piece_cells(piece) if "piece_cells" in self.built else [(piece.x, piece.y)], strict=True)
        if min(ys) > HEIGHT or max(ys) < -1:
            self._next_piece(self._state, "lost")
            return
        if max(xs) < -1:
            piece, self.event = move_piece(piece, WIDTH - min(xs), 0), "wrapped"
        elif min(xs) > WIDTH:
            piece, self.event = move_piece(piece, -1 - max(xs), 0), "wrapped"
        if piece.y != self.piece.y:
            self._rested = 0
        self._state = self._state._replace(piece=piece)

    def _land(self) -> None:
        program, board, built = self._program, self.board, self.built
        if "save_piece" in built:
            board = program.save_piece(board, self.piece)
        rows = program.find_full_rows(board)
        if "clear_rows" in built:
            board = program.clear_rows(board)
        elif "remove_row" in built and rows:
            board, rows = program.remove_row(board, rows[-1]), rows[-1:]
        else:
            rows = []
        points = program.score_for(len(rows)) if "score_for" in built else 0
        state = self._state._replace(board=board, lines=self.lines + len(rows), score=self.score + points)
        self._next_piece(state, "landed" if "save_piece" in built else "vanished")

    def _next_piece(self, state: State, event: Event) -> None:
        piece, next_shape = self._program.advance_queue(state.next_shape, self._new_shape)
        over = self._program.is_game_over(state.board, piece)
        self._landed(state._replace(piece=piece, next_shape=next_shape, over=over))
        self.event, self._rested = event, 0
