"""Runs a notebook's boxes again from the top, and notes each moment at which an answer may have been checked.

    1  points = 10
    2  def score_for(lines): return points * lines
    3  check(score_for)
    4  my_game(score_for, lesson=5)
    5  points = "many"

Line 2 defines an answer, which reaches the name `points`. It is looked at again before each line that mentions either
name, and at the end. Before lines 3, 4 and 5 it reaches the same, so that is one moment, and the end is another.
Nothing is guessed of which lines matter: all of them run, one at a time, so that one that fails takes no other with it.
"""

import functools
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tetris_edu._course import CONSTANTS, FUNCTIONS, Function
from tetris_edu._notebooks.helpers import Helpers
from tetris_edu._notebooks.quietly import nothing, quietly
from tetris_edu._notebooks.statements import Statement
from tetris_edu._running.attempts import Attempt, Fault, attempt
from tetris_edu._running.reach import Reach, reach
from tetris_edu._running.watchdog import STEPS, Budget, many_calls

_ROUNDS = 4  # in which a line may wait for a name that is made further down
_STEPS_IN_ALL = 4 * STEPS
_STEPS_AFTER_THOSE = 2000  # enough for a `def` or a small table, so that endless boxes cost no answer
_MOST_MOMENTS = 30  # of one definition, checks and the end aside
_MOST_DEFINITIONS = 100  # that are watched at once

BETWEEN, AT_THE_END, CHECKED = range(3)

MayRun = Callable[[Statement], bool]  # asked before each line, so that the grader can leave out one that ends Python


class _Shell:
    """What IPython turns magics and `!` lines into calls of. Only `%run` does anything."""

    def __init__(self, run: "Run") -> None:
        self._run = run

    def __getattr__(self, name: str) -> Function:
        return nothing

    def run_line_magic(self, name: str, line: str) -> None:
        if name == "run":
            self._run.helpers.run_in(self._run.names, line.split()[-1].strip("'\"").removesuffix(".py"))


class Run:
    """Statements in a namespace of their own, which starts with all of the course."""

    def __init__(self, helpers: Helpers, may_run: MayRun = lambda statement: True, **tools: Function) -> None:
        self._may_run = may_run
        self.helpers = helpers.anew(**tools)
        own = self.helpers.names("__main__") | {"get_ipython": lambda: _Shell(self)}
        self.names: dict[str, Any] = own | CONSTANTS | FUNCTIONS | self.helpers.libraries.tools
        self.ran: list[Statement] = []
        self.faults: dict[Statement, Fault] = {}
        self.left_out: set[Statement] = set()
        self._budget = Budget(STEPS, _STEPS_IN_ALL)

    def run_all(self, statements: Iterable[Statement]) -> None:
        with self.helpers.in_their_folder(), quietly(), many_calls():
            for statement in statements:
                self._run(statement)
            self._at_the_end()
            for _ in range(_ROUNDS):
                for statement, fault in list(self.faults.items()):
                    if isinstance(fault.error, NameError) and fault.error.name in self.names:
                        self._run(statement)
            self._at_the_end()

    def _run(self, statement: Statement) -> Attempt:
        self.ran.append(statement)
        self.faults.pop(statement, None)
        if not self._may_run(statement):
            self.left_out.add(statement)
        if not statement.code or statement in self.left_out:
            return Attempt(None, None, "", 0)
        budget = Budget(_STEPS_AFTER_THOSE) if self._budget.spent else self._budget
        done = attempt(functools.partial(eval, statement.code, self.names), budget)
        if done.fault:
            self.faults[statement] = done.fault
        return done

    def _at_the_end(self) -> None:
        pass


class _Rebuild(Run):
    def __init__(self, helpers: Helpers, name: str, at: int) -> None:
        super().__init__(helpers)
        self._name, self._at, self.function = name, at, None

    def _run(self, statement: Statement) -> Attempt:
        done = super()._run(statement)
        is_it = len(self.ran) > self._at and statement is self.ran[self._at]  # now, or in a later round
        if is_it and self.function is None and statement.code and not done.fault:
            self.function = self.names.get(self._name)
        return done


def built(name: str, statements: Sequence[Statement], at: int, helpers: Helpers) -> Function | None:
    """The function that the statement at this place defines, once all of them have run."""
    (run := _Rebuild(helpers, name, at)).run_all(statements)
    return run.function if callable(run.function) else None


class Moment(NamedTuple):
    until: int  # how many statements had run
    reach: Reach
    kind: int  # BETWEEN, AT_THE_END or CHECKED. A higher one is more surely what the student meant.


@dataclass(eq=False)
class Definition:
    name: str
    at: int  # its statement's place among those that ran
    function: Function | None  # None if that statement failed
    moments: list[Moment] = field(default_factory=list)


class Replay(Run):
    def __init__(
        self,
        helpers: Helpers,
        supplied: Mapping[str, Set[str]],
        may_run: MayRun = lambda statement: True,
        **tools: Function,
    ) -> None:
        """`supplied` has the names to watch, each with the names that a check of it takes from the course."""
        super().__init__(helpers, may_run, check=self._check, **tools)
        self.supplied = supplied
        self.definitions: list[Definition] = []
        self.checked: set[str] = set()
        self.results: list[Attempt] = []  # of each statement that ran
        self._values = {name: self.names.get(name) for name in supplied}
        self._checks: list[object] = []

    def _check(self, function: object) -> None:
        self._checks.append(self.names.get(function) if isinstance(function, str) else function)

    def _run(self, statement: Statement) -> Attempt:
        mentioned = statement.sets | statement.reads
        for watched in self._watched:
            if len(watched.moments) < _MOST_MOMENTS:
                if watched.name in mentioned or not mentioned.isdisjoint(watched.moments[-1].reach.names):
                    self._look_at(watched, BETWEEN)
        self.results.append(done := super()._run(statement))
        self._note_definitions(statement, has_failed=bool(done.fault or not statement.code))
        for checked in self._checks:
            for watched in [each for each in self._watched if each.function is checked]:
                self.checked.add(watched.name)
                self._look_at(watched, CHECKED)
        self._checks.clear()
        return done

    def _at_the_end(self) -> None:
        for watched in self._watched:
            self._look_at(watched, AT_THE_END)

    @property
    def _watched(self) -> list[Definition]:
        return [each for each in self.definitions[-_MOST_DEFINITIONS:] if each.function]

    def _note_definitions(self, statement: Statement, has_failed: bool) -> None:
        for name, before in self._values.items():
            now = self._values[name] = self.names.get(name)
            is_new = now is not before and callable(now) and now is not FUNCTIONS.get(name)
            if (is_new or (has_failed and name in statement.functions)) and not statement.is_blank:
                self.definitions.append(new := Definition(name, len(self.ran) - 1, now if is_new else None))
                self._look_at(new, BETWEEN if is_new else AT_THE_END)

    def _look_at(self, watched: Definition, kind: int) -> None:
        moment = Moment(len(self.ran), self.reach_of(watched), kind)
        if watched.moments and watched.moments[-1].reach == moment.reach:
            moment = moment._replace(kind=max(watched.moments.pop().kind, kind))
        watched.moments.append(moment)

    def reach_of(self, watched: Definition) -> Reach:
        if watched.function:
            return reach(watched.function, self.supplied[watched.name])
        return Reach(self.ran[watched.at].source, frozenset())


@dataclass(frozen=True)
class FunctionAt:
    """One definition, at one moment of its notebook's run."""

    replay: Replay
    defined: Definition
    moment: Moment

    @property
    def definition(self) -> Statement:
        return self.replay.ran[self.defined.at]

    def _ran_before(self, place: int) -> list[Statement]:
        """Less those that were stopped, which would only be stopped again."""
        stopped = {each for each, fault in self.replay.faults.items() if fault.timed_out} - {self.definition}
        stopped |= self.replay.left_out
        return [each for each in self.replay.ran[:place] if each not in stopped]

    @property
    def statements(self) -> list[Statement]:
        return self._ran_before(self.moment.until)

    @property
    def function(self) -> Function | None:
        """If a later line or a check has changed what it reaches, the notebook is run again up to its moment."""
        if not self.defined.function or self.replay.reach_of(self.defined) == self.moment.reach:
            return self.defined.function
        return built(self.defined.name, self.statements, len(self._ran_before(self.defined.at)), self.replay.helpers)

    @functools.cached_property
    def needs(self) -> list[Statement]:
        """The definition, and the lines that plainly make what it uses. They are for showing, and decide nothing."""
        ran = list(dict.fromkeys(self.replay.ran[: self.moment.until]))
        names, found = self.moment.reach.names | self.definition.reads, {self.definition}
        others = [each for each in ran if self.defined.name not in each.sets]
        while more := [each for each in others if each not in found and names & (each.sets | each.changes)]:
            found.update(more)
            names = names.union(*(each.reads for each in more))
        return [each for each in ran if each in found]

    @property
    def source(self) -> str:
        return "\n\n".join(dict.fromkeys(statement.source for statement in self.needs))
