"""The one reader of saved answers. It runs an answer's last `def`, and only the top-level lines that it needs."""

import builtins
import functools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any
from unittest.mock import Mock

from tetris_edu._base.course import CONSTANTS, FUNCTIONS, Function, own_constants
from tetris_edu._base.markup import paragraphs
from tetris_edu._checking.exercise import Exercise
from tetris_edu._checking.judge import SECONDS, judge, unattempted
from tetris_edu._checking.result import Result
from tetris_edu._student_code.linking import STAND_INS
from tetris_edu._student_code.running import attempt
from tetris_edu._work.statements import Statement, statements_in

# A line that calls one of these is never run, so that reading starts no board and reads no other notebook.
_NEVER_RUN = {"play", "my_game", "progress", "my_work", "tune", "watch_tuning"}


@dataclass(frozen=True)
class Answer:
    source: str  # its definition, after the lines that it needs
    result: Result
    function: Function | None = None


class Answers:
    """The functions that some cells define. Making this runs none of their code."""

    def __init__(self, cells: Iterable[str]) -> None:
        self._statements = [statement for cell in cells for statement in statements_in(cell)]
        self._last = {name: at for at, statement in enumerate(self._statements) for name in statement.functions}
        for statement in self._statements:  # a helper that sets a table up is needed; a try at an exercise is not
            if statement.calls in self._last and statement.calls not in FUNCTIONS:
                statement.changes |= self._statements[self._last[statement.calls]].changes_later

    def __contains__(self, name: str) -> bool:
        return name in self._last

    def definition(self, name: str) -> str:
        return self._statements[self._last[name]].source

    def source(self, name: str) -> str:
        return "\n\n".join(statement.source for statement in self._needed(name))

    def check(self, exercise: Exercise, seed: int = 0, seconds: float = SECONDS) -> Answer:
        """Build the answer to an exercise in a namespace of its own, and judge it."""
        name = exercise.name
        if name not in self:
            return Answer("", unattempted(exercise))
        source, needed = self.source(name), self._needed(name)
        if error := next((statement.error for statement in needed if statement.error), ""):
            return Answer(source, Result("error", f"`{name}` cannot be run.", error, "syntax_error"))
        namespace = _new_namespace()
        function: Any = None
        trouble = ""
        for statement in needed:  # as in a notebook, a line that fails does not take the others with it
            assert statement.code
            fault = attempt(functools.partial(exec, statement.code, namespace), seconds=seconds).fault
            if fault:
                trouble = trouble or fault.explain("A line that it needs")
                if fault.timed_out:
                    return Answer(source, Result("timeout", f"`{name}` cannot be run.", trouble))
            elif statement is self._statements[self._last[name]]:
                function = namespace.get(name)
        if not callable(function):
            return Answer(source, Result("error", f"`{name}` cannot be run.", trouble))
        result = judge(exercise, function, seed, seconds)
        if trouble and result.status == "error":
            result = replace(result, text=paragraphs(result.text, trouble), footer="")
        return Answer(source, result, function)

    def _needed(self, name: str) -> list[Statement]:
        end = len(self._statements)
        stars = [at for at, statement in enumerate(self._statements) if "*" in statement.changes]
        waiting = [(at, end) for at in (self._last[name], *stars)]  # a statement, and when its functions are called
        seen = set(waiting)
        while waiting:
            at, when = waiting.pop()
            statement = self._statements[at]
            found = {(maker, at) for read in statement.reads for maker in self._makers(read, at)}
            found |= {(maker, when) for maker, _ in found}
            found |= {(maker, when) for read in statement.reads_later for maker in self._makers(read, when)}
            waiting += found - seen
            seen |= found
        return [self._statements[at] for at in sorted({at for at, _ in seen})]

    def _makers(self, name: str, when: int) -> Iterator[int]:
        """The statements that give a name the value that it has at some place. The course supplies its own names."""
        if name in FUNCTIONS or name in CONSTANTS:
            return
        for at in reversed(range(when)):
            statement = self._statements[at]
            if name in statement.sets or name in statement.changes:
                if not statement.reads & _NEVER_RUN:
                    yield at
                if name in statement.sets:
                    return


def _new_namespace() -> dict[str, Any]:
    own = {"__name__": "__main__", "__builtins__": vars(builtins) | STAND_INS, "get_ipython": Mock()}
    return own | own_constants() | FUNCTIONS
