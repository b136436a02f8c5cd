"""The one reader of saved answers: it finds every version of an answer, and says which one counts."""

import functools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any
from unittest.mock import Mock

from tetris_edu._base.course import (
    CONSTANTS,
    FUNCTIONS,
    LANDING,
    RISE,
    Function,
    course_tables,
    taught_by,
)
from tetris_edu._base.handout import task_named
from tetris_edu._base.markup import paragraphs
from tetris_edu._checking.exercise import Exercise
from tetris_edu._checking.judge import judge, unattempted
from tetris_edu._checking.result import Result
from tetris_edu._student_code.running import Fault, attempt
from tetris_edu._student_code.watchdog import SECONDS, Budget
from tetris_edu._work.helpers import Helpers
from tetris_edu._work.script import Script, script_of
from tetris_edu._work.statements import Statement

MOST_VERSIONS = 100  # of one answer
_ROUNDS = 5  # in which a line may wait for a name that is made further down

Orders = Sequence[Sequence[str]]  # a notebook's code cells, in each order in which they may have been run


@dataclass(frozen=True)
class Version:
    """One written version of an answer, with the lines that it needs."""

    exercise: Exercise
    path: str
    definition: Statement
    statements: Sequence[Statement]
    helpers: Helpers
    is_for_a_task: bool = False
    _troubles: dict[Statement, Fault] = field(default_factory=dict)

    @property
    def source(self) -> str:
        return "\n\n".join(statement.source for statement in self.statements)

    @property
    def all_code(self) -> tuple[str, ...]:
        """Two versions with the same have one verdict."""
        imported = (self.helpers.sources[path] for path in self.helpers.imported_by([self.source]))
        return (self.definition.source, self.source, *imported)

    @functools.cached_property
    def function(self) -> Function | None:
        return built(self.exercise.name, self.definition, self.statements, self.helpers, self._troubles)

    @property
    def is_answer(self) -> bool:
        """If it fails, is it a wrong answer? `spawn = Piece(1, 0, 4, 0)` only uses the name, which shows when run."""
        is_function = self.exercise.name in self.definition.functions or self.function is not None
        return is_function and not self.is_for_a_task

    def judge(self, seconds: float = SECONDS) -> Result:
        title = f"`{self.exercise.name}` cannot be run."
        if not self.is_answer and not self.is_for_a_task:
            return unattempted(self.exercise)
        result = judge(self.exercise, self.function, seconds) if self.function else Result("error", title, "")
        fault = next(iter(self._troubles.values()), None)
        trouble = fault.explain("A line that it needs") if fault else ""
        broken = next((statement.error for statement in reversed(self.statements) if statement.error), None)
        if fault and fault.timed_out and not result.passed:
            return Result("timeout", title, trouble)
        if result.status == "error" and broken:
            return broken.verdict(self.exercise.name)
        return replace(result, text=paragraphs(result.text, trouble)) if result.status == "error" else result


@course_tables()
def built(
    name: str,
    definition: Statement,
    statements: Sequence[Statement],
    helpers: Helpers,
    troubles: dict[Statement, Fault],
) -> Function | None:
    """The function, in a namespace of its own. As in a notebook, a line that fails does not take others with it."""
    own = {"__name__": "__main__", "__builtins__": helpers.builtins, "get_ipython": Mock()}
    namespace: dict[str, Any] = own | CONSTANTS | FUNCTIONS
    function, waiting = None, statements
    for _ in range(_ROUNDS):
        for statement in waiting:
            troubles.pop(statement, None)
            if fault := attempt(functools.partial(exec, statement.code or "", namespace), Budget()).fault:
                troubles[statement] = fault
            elif statement is definition and statement.code:
                function = namespace.get(name)
        waiting = [statement for statement, fault in troubles.items() if isinstance(fault.error, NameError)]
    return function if callable(function) else None


def versions(exercise: Exercise, notebooks: Mapping[str, Orders], helpers: Mapping[str, str] = {}) -> Iterator[Version]:
    """Every different version that is not blank. The first that passes counts, and if none does, the first is shown.

    The notebooks are by path, the latest first. Within each, the last version comes first. The helpers are the
    student's .py files, by path. This runs no code.
    """
    return islice(_different(_all_versions(exercise, notebooks, helpers)), MOST_VERSIONS)


def _all_versions(exercise: Exercise, notebooks: Mapping[str, Orders], helpers: Mapping[str, str]) -> Iterator[Version]:
    supplied = taught_by(exercise.lesson) | {exercise.name}
    for path, orders in notebooks.items():
        for cells in orders:
            script = script_of(tuple(cells))
            for definition, statements in script.versions(exercise.name, supplied):
                is_for_a_task = _is_for_a_task(path, script, definition, statements)
                yield Version(exercise, path, definition, statements, Helpers(helpers, path), is_for_a_task)


def _is_for_a_task(path: str, script: Script, definition: Statement, statements: Sequence[Statement]) -> bool:
    """A task that was not begun in our notebook has no metadata, and may share a file with a lesson's answers.

    What passes in it earns the lesson's mark. What fails was changed on purpose, and is no wrong answer.
    """
    if task_named(path):
        return True
    rises = any(RISE in statement.functions | statement.reads_later for statement in statements)
    return LANDING in definition.functions and (rises or script.defines_before(RISE, definition))


def _different(found: Iterable[Version]) -> Iterator[Version]:
    seen = set()
    for version in found:
        if (key := version.all_code) not in seen:
            seen.add(key)
            yield version
