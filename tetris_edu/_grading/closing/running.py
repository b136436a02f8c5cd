"""Runs a closing task from the top, in the student's process, and tries each version of its two functions.

    1  def after_landing(...): lesson 7's, copied
    2  def raise_floor(...)
    3  def after_landing(...): with the rule
    4  def raise_floor(...): their own change, with two gaps

The trials are run after each of these, with the names as they are at that moment. They go best after 3, so that is
what the teacher sees, although line 4 has changed what both functions do by the end.
"""

import contextlib
import functools
import json
import re
from collections.abc import Callable, Sequence
from typing import Any
from unittest.mock import Mock

import numpy as np

from tetris_edu._base.board_text import board_from, is_board
from tetris_edu._base.course import CONSTANTS, FUNCTIONS, LANDING, RISE, Function, course_tables
from tetris_edu._base.markup import shorten
from tetris_edu._game.engine import Game, given_board
from tetris_edu._grading.closing.findings import MOST_OUTPUTS, Findings, Output, Tried
from tetris_edu._grading.closing.trials import CASES, Case, Outcome, picture
from tetris_edu._grading.records import CLOSING, STARTED, Job, Limits, Mark
from tetris_edu._student_code.running import attempt, capped
from tetris_edu._student_code.values import BadResult, plain, vet
from tetris_edu._student_code.watchdog import Budget
from tetris_edu._work.helpers import Helpers
from tetris_edu._work.statements import Statement, statements_in
from tetris_edu.game import State
from tetris_edu.region import Board
from tetris_edu.shapes import Piece

_STEPS_FOR_A_LINE, _STEPS_IN_ALL = 200_000, 1_000_000
_STEPS_AFTER_THOSE = 2000  # enough for a `def` or a table, so that endless tests cost no trial
_STEPS_FOR_A_CASE = 30_000
_MOST_MOMENTS = 30  # after which only a `def` is reason enough for more trials
_WIDGETS = re.compile(r"from tetris_edu(\.lesson import| import [(\s]*((Game|play|check|hint|solution|\*)[,\s)]*)+$)")
_SHELL = Mock(**{f"{name}.return_value": None for name in ("run_line_magic", "run_cell_magic", "system")})
_TOOLS = ("play", "check", "hint", "solution", "my_game", "my_work", "predict", "step_through")


def mark_closing(job: Job, limits: Limits, tell: Callable[[Mark], None]) -> None:
    """If a line ends the process, a second process leaves out the tests. There is no third."""
    [path], ended = job.candidates[CLOSING], job.failed.get(CLOSING, 0)
    if ended > 1:
        tell(Mark(CLOSING))
        return
    tell(Mark(CLOSING, STARTED, path=path))
    first, own_change = job.cells[CLOSING]
    with course_tables():
        findings = _Run(Helpers(job.helpers, path), limits.seconds).of(first, own_change, tests=not ended)
    tell(Mark(CLOSING, "passed", mistake="ended" if ended else "", path=path, source=json.dumps(findings)))


def _nothing(*arguments: object, **keywords: object) -> None:
    """It stands in for a tool that needs a screen."""


def _only_prepares(statement: Statement, functions: set[str]) -> bool:
    """A `def`, an import, or a line such as `LAST_ROW = HEIGHT - 1`."""
    is_loop = statement.source.startswith(("for ", "while "))
    return bool(statement.sets) and not is_loop and not statement.reads & functions


class _Run:
    def __init__(self, helpers: Helpers, seconds: float) -> None:
        own = {"__name__": "__main__", "__builtins__": helpers.builtins, "get_ipython": lambda: _SHELL}
        tools = dict.fromkeys(_TOOLS, _nothing) | {"Game": Game, "board_from": board_from, "show": self._show}
        self._names: dict[str, Any] = own | CONSTANTS | FUNCTIONS | tools
        self._seconds, self._steps, self._cell = seconds, 0, 0
        self._outputs: list[Output] = []
        self._homes: dict[str, int] = {}  # the cell in which each of the two functions was last defined
        self._moments: dict[str, list[Tried]] = {name: [] for name in CASES}

    def of(self, first: Sequence[str], own_change: Sequence[str], tests: bool) -> Findings:
        used: set[str] = set()  # by their functions
        functions = {"Game"}
        for self._cell, statements in enumerate(map(statements_in, [*first, *own_change])):
            for statement in statements:
                if statement.is_blank or not (tests or _only_prepares(statement, functions)):
                    continue
                self._run(statement, is_last=statement is statements[-1])
                used |= statement.reads_later
                functions |= statement.functions
                if statement.sets & (used | CASES.keys()) or statement.changes & used:
                    self._try_after(statement)
        best = {name: _best(name, moments, len(first)) for name, moments in self._moments.items() if moments}
        return Findings(self._outputs[:MOST_OUTPUTS], best)

    def _run(self, statement: Statement, is_last: bool) -> None:
        if _WIDGETS.match(statement.source):
            self._names.update(dict.fromkeys(statement.sets - self._names.keys(), _nothing))
            return
        steps = _STEPS_FOR_A_LINE if self._steps < _STEPS_IN_ALL else _STEPS_AFTER_THOSE
        at = len(self._outputs)
        done = attempt(functools.partial(self._execute, statement, is_last), Budget(steps, seconds=self._seconds))
        self._steps += done.steps
        if printed := capped(done.printed):
            self._outputs.insert(at, Output(self._cell, text=printed))
        if fault := done.fault:
            text = "It was stopped, because it took too long." if fault.timed_out else f"{fault.name}: {fault.text}"
            self._outputs.append(Output(self._cell, text=text.rstrip(": ")))

    def _execute(self, statement: Statement, is_last: bool) -> None:
        """As in a notebook, the value of a cell's last line is shown."""
        code = statement.code or compile(statement.source, "this code box", "exec")
        with contextlib.suppress(SyntaxError):
            code = compile(statement.source, "this code box", "eval") if is_last else code
        value = eval(code, self._names)
        if is_board(value) or isinstance(value, State):
            self._show(value)
        elif value is not None:
            print(shorten(repr(plain(value)), 400))

    def _show(self, *things: Any) -> None:
        board, piece = None, None
        for thing in (part for whole in things for part in (whole[:2] if isinstance(whole, State) else [whole])):
            if isinstance(thing, Piece) and board is not None and piece is None:
                piece = vet(Piece, thing)
                self._outputs[-1] = Output(self._cell, picture(board, piece))
            elif not isinstance(thing, tuple) and len(self._outputs) < MOST_OUTPUTS:
                board, piece = given_board(thing), None
                self._outputs.append(Output(self._cell, picture(board)))

    def _try_after(self, statement: Statement) -> None:
        for name, moments in self._moments.items():
            function = self._names.get(name)
            is_theirs = callable(function) and function is not FUNCTIONS.get(name)
            if name in statement.sets and (is_theirs or statement.error):
                self._homes[name] = self._cell
            if name in statement.sets and statement.error:
                unreadable = Outcome(error=f"Python cannot read the code box with `{name}`.")
                moments.append(Tried(self._cell, [unreadable] * len(CASES[name])))
            elif is_theirs and name in self._homes and (statement.functions or len(moments) < _MOST_MOMENTS):
                moments.append(Tried(self._homes[name], [self._try(name, case) for case in CASES[name]]))

    def _try(self, name: str, case: Case) -> Outcome:
        """A trial leaves their counters and their outputs as they were."""
        names, outputs = self._names.copy(), self._outputs.copy()
        outcome = _outcome(self._names[name], case, self._seconds)
        self._names.update(names)
        self._outputs = outputs
        return outcome


def _outcome(function: Function, case: Case, seconds: float) -> Outcome:
    board = board_from(case.before)

    def call() -> Outcome:
        value = function(*case.arguments(board))
        try:
            got = vet(State if case.function == LANDING else Board, value)
        except BadResult as bad:
            bad.function = case.function
            raise
        changed = not np.array_equal(board, board_from(case.before))
        return (
            Outcome(picture(got), False, changed) if is_board(got) else Outcome(picture(got.board), got.over, changed)
        )

    done = attempt(call, Budget(_STEPS_FOR_A_CASE, seconds=seconds))
    return Outcome(error=done.fault.explain()) if done.fault else done.value


def _best(name: str, moments: list[Tried], own_change_from: int) -> Tried:
    """One that passes all. Or else, sooner than a plain copy of lesson 7's or their own change, one with the rule."""
    plain_copy = [_outcome(FUNCTIONS[name], case, Limits.seconds) for case in CASES[name]] if name != RISE else []

    def worth(tried: Tried) -> tuple[int, ...]:
        right = [not case.differences(got) for case, got in zip(CASES[name], tried.outcomes, strict=True)]
        errors = sum(bool(got.error) for got in tried.outcomes)
        return all(right), tried.outcomes != plain_copy, tried.cell < own_change_from, sum(right), -errors

    return max(moments, key=worth)
