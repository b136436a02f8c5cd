"""The one reader of saved answers, for the grader and a later lesson's game: it finds every version of an answer.

Most answers need only the notebook's imports and `def`s, so those are tried first, and no old experiment is run for
them. Then all the boxes are run, in each order in which the student may have run them.
"""

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from tetris_edu._checking.exercise import Exercise
from tetris_edu._checking.judge import judge, passes, unattempted
from tetris_edu._checking.result import Result
from tetris_edu._course import LANDING, RISE, Function, taught_by
from tetris_edu._language import _
from tetris_edu._notebooks import exercise_file
from tetris_edu._notebooks.handout import task_named
from tetris_edu._notebooks.helpers import Helpers
from tetris_edu._notebooks.replay import BETWEEN, FunctionAt, MayRun, Replay
from tetris_edu._notebooks.statements import Statement, statements_in
from tetris_edu._running.answers import is_blank
from tetris_edu._running.namespaces import is_students
from tetris_edu._running.watchdog import SECONDS, STEPS
from tetris_edu._text.markup import paragraphs

MOST_VERSIONS = 100  # of one answer
_ANY_NAME = {"exec", "globals", "locals", "vars", "get_ipython"}  # with which a line can define any name

Orders = Sequence[Sequence[str]]  # a notebook's code cells, in each order in which they may have been run


@dataclass(frozen=True)
class Version(FunctionAt):
    exercise: Exercise

    @property
    def path(self) -> str:
        return self.replay.helpers.notebook

    @property
    def key(self) -> Hashable:
        """Two versions with the same have one verdict. The folder has the files that an answer may read."""
        return self.exercise.name, self.path.rpartition("/")[0], self.moment.reach.key

    @property
    def is_answer(self) -> bool:
        """If it fails, is it a wrong answer? Not if `from numpy import *` brought it, or if it was changed for a task.

        A task that was not begun in our notebook has no metadata, and may share a file with a lesson's answers.
        """
        name, function = self.exercise.name, self.defined.function
        is_written = name in self.definition.sets or is_students(getattr(function, "__globals__", {}))
        follows_the_rule = any(RISE in each.functions for each in self.replay.ran[: self.defined.at])
        rises = name == LANDING and (follows_the_rule or RISE in self.moment.reach.names)
        return is_written and not rises and not task_named(self.path) and not (function and is_blank(function))

    def passes(self, seconds: float = SECONDS, steps: int = STEPS) -> bool:
        function = self.function
        with self.replay.helpers.in_their_folder():
            return function is not None and passes(self.exercise, function, seconds, steps)

    def judge(self, seconds: float = SECONDS) -> Result:
        title, function = _("`{name}` cannot be run.").format(name=self.exercise.name), self.function
        if not self.is_answer and not self.passes(seconds):
            return unattempted(self.exercise)
        with self.replay.helpers.in_their_folder():
            result = judge(self.exercise, function, seconds) if function else Result("error", title, "")
        fault = next((self.replay.faults[each] for each in self.needs if each in self.replay.faults), None)
        trouble = fault.explain(_("A line that it needs")) if fault else ""
        broken = next((statement.error for statement in reversed(self.needs) if statement.error), None)
        if fault and fault.timed_out and not result.passed:
            return Result("timeout", title, trouble)
        if result.status == "error" and broken:
            return broken.verdict(self.exercise.name)
        return replace(result, text=paragraphs(result.text, trouble)) if result.status == "error" else result


class Reader:
    def __init__(
        self,
        exercises: Iterable[Exercise],
        notebooks: Mapping[str, Orders],
        helpers: Mapping[str, str] = {},
        folder: Path | None = None,
        may_run: MayRun = lambda statement: True,
    ) -> None:
        """The notebooks and the student's .py files are by their paths in the folder, which has their other files."""
        self._supplied = {exercise.name: taught_by(exercise.lesson) | {exercise.name} for exercise in exercises}
        self._notebooks, self._helpers, self._folder, self._may_run = notebooks, helpers, folder, may_run
        self._replays: dict[tuple[str, tuple[Statement, ...]], Replay] = {}

    def versions(self, exercise: Exercise, paths: Iterable[str] | None = None) -> Iterator[Version]:
        """Every different version that is not blank. The first that passes counts, or else the first is shown.

        The paths are the latest first. Within each notebook, the last version comes first.
        """
        found = (each for path in (self._notebooks if paths is None else paths) for each in self._in(path, exercise))
        return islice(different(found), MOST_VERSIONS)

    def replay(self, path: str, statements: Iterable[Statement], **tools: Function) -> Replay:
        """Each is run once, for all the exercises."""
        key = path, tuple(statements)
        if key not in self._replays:
            helpers = Helpers(self._helpers, path, self._folder)
            self._replays[key] = Replay(helpers, self._supplied, self._may_run, **tools)
            self._replays[key].run_all(key[1])
        return self._replays[key]

    def _in(self, path: str, exercise: Exercise) -> Iterator[Version]:
        orders = [[each for cell in cells for each in statements_in(cell)] for cells in self._notebooks[path]]
        if not _may_define(orders[-1], exercise.name):
            return
        plain, rest = ([each for each in orders[0] if each.only_defines is kind] for kind in (True, False))
        for last in islice(versions_in(self.replay(path, plain), exercise), 1):
            names = last.moment.reach.names | last.definition.reads | {exercise.name}
            if last.defined.function and not any(names & (each.sets | each.changes) for each in rest):
                yield last
        for statements in orders:
            yield from versions_in(self.replay(path, statements), exercise)


def _may_define(statements: list[Statement], name: str) -> bool:
    """A notebook is not run for an exercise that it only has blank, or imports from the course."""
    for each in statements:
        if not each.is_blank and not any(module.startswith("tetris_edu") for module in each.imports if each.is_import):
            if name in each.sets | each.changes or "*" in each.sets or each.reads & _ANY_NAME:
                return any(re.search(rf"\b{name}\b", other.source) for other in statements)
    return False


def versions_in(replay: Replay, exercise: Exercise) -> Iterator[Version]:
    """The last definition first. If the notebook checks it, it counts only as it is at a check, or at the end."""
    found = [each for each in replay.definitions if each.name == exercise.name]
    found = [each for each in found if not exercise_file.is_teachers_function(each.function)]
    for defined in reversed(found):
        is_checked = exercise.name in replay.checked and defined is found[-1]
        for moment in sorted(defined.moments, key=lambda moment: (moment.kind, moment.until), reverse=True):
            if moment.kind != BETWEEN or not is_checked:
                yield Version(replay, defined, moment, exercise)


def different(found: Iterable[Version]) -> Iterator[Version]:
    seen = set()
    for version in found:
        if version.key not in seen:
            seen.add(version.key)
            yield version
