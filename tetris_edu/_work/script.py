"""A notebook's statements in order, and which of them an answer needs. Nothing is run here.

    1  table = []
    2  def fill(rows): rows.extend(range(0, 300, 10))
    3  fill(table)
    4  open("scores.txt", "w").write(str(table))
    5  def score_for(lines): return table[lines]
    6  check(score_for)
    7  table = "used for something else"

Line 5 reads `table`, so it needs the lines that set it: 1 and 7. A list can be changed by any line that touches it, so
it also gets 3, and for that one 2. It does not get 4, which is not harmless. The student may have checked it at line 6
or at the end, so there are two versions: with line 7, and without.
"""

import functools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from itertools import product

from tetris_edu._work.statements import OUTSIDE, Statement, statements_in

# A line that calls one of these is never run, so that reading starts no board and reads no other notebook.
_NEVER_RUN = {"play", "my_game", "make_game", "progress", "my_work", "tune", "watch_tuning", "check"}
_HARMLESS_TOOLS = {"board_from"}


class Script:
    def __init__(self, cells: Iterable[str]) -> None:
        self._statements: list[Statement] = []
        self._cell_ends: list[int] = []
        for cell in map(statements_in, cells):
            self._statements += cell
            self._cell_ends += [len(self._statements)] * len(cell)
        self._never_run = _NEVER_RUN - {name for statement in self._statements for name in statement.functions}
        self._setters: dict[str, list[int]] = defaultdict(list)
        self._readers: dict[str, list[int]] = defaultdict(list)
        for at, statement in enumerate(self._statements):
            for name in statement.sets if not statement.reads & self._never_run else ():
                self._setters[name].append(at)
            for name in statement.reads | statement.reads_later:
                self._readers[name].append(at)
        self._data = {name for statement in self._statements for name in statement.data | statement.changes}
        self._harmful = self._reaching_outside()

    def versions(self, name: str, supplied: Set[str]) -> Iterator[tuple[Statement, list[Statement]]]:
        """Each statement that may define the function, with all that it needs besides the supplied names."""
        written = [at for at in self._setters[name] if name in self._statements[at].functions]
        assigned = [at for at in self._setters[name] if name in self._statements[at].data and at not in written]
        checks = [at for at in self._readers["check"] if self._statements[at].checks == name]
        end = len(self._statements)
        for at in [*reversed(written), *reversed(assigned)]:
            if not self._statements[at].is_blank:
                replaced = next((later for later in written if later > at), end)
                moments = [check for check in checks if at < check < replaced][-1:]
                moments += [end, self._cell_ends[at]] if replaced < end else [end]
                for moment in moments:
                    yield self._statements[at], [self._statements[n] for n in self._needed(at, moment, supplied)]

    def last_version(self, name: str) -> tuple[Statement, list[Statement]] | None:
        """The last statement that gives the name a value, with all that it needs by the end."""
        setters = [at for at in self._setters[name] or self._setters["*"] if self._statements[at].code]
        needed = self._needed(setters[-1], len(self._statements), set()) if setters else []
        return (self._statements[setters[-1]], [self._statements[n] for n in needed]) if setters else None

    def defines_before(self, function: str, statement: Statement) -> bool:
        earlier = self._statements[: self._statements.index(statement)]
        return any(function in each.functions for each in earlier)

    def _needed(self, at: int, moment: int, supplied: Set[str]) -> list[int]:
        found: set[int] = set()
        made: set[str] = set()
        watched = set(product(supplied, [False, True]))
        waiting = [at, *self._setters["*"]]
        while waiting:
            if (at := waiting.pop()) in found or at >= moment:
                continue
            found.add(at)
            statement = self._statements[at]
            names = statement.reads | (statement.reads_later - supplied)
            waiting += [setter for name in names - made for setter in self._setters[name]]
            made |= names
            waiting += self._touching((names | statement.data) & self._data, watched)
        return sorted(found)

    def _touching(self, names: Set[str], watched: set[tuple[str, bool]]) -> Iterator[int]:
        """The statements that use these names, or call a function that does: if they are harmless, or surely matter."""
        waiting = [(name, False) for name in names]
        while waiting:
            name, surely = waiting.pop()
            if (name, surely) not in watched:
                watched.add((name, surely))
                for at in self._readers[name]:
                    statement = self._statements[at]
                    matters = surely or name in statement.changes
                    if statement.only_defines:
                        waiting += [(function, matters) for function in statement.sets]
                    elif at not in self._harmful or (matters and not statement.reads & self._never_run):
                        yield at

    def _reaching_outside(self) -> set[int]:
        """The statements that may touch a file, a program or the page, by themselves or through what they use."""
        found: set[int] = set()
        waiting = [*OUTSIDE, *self._never_run]
        seen = {*waiting, *_HARMLESS_TOOLS}
        while waiting:
            for at in self._readers[waiting.pop()]:
                found.add(at)
                waiting += self._statements[at].sets - seen
                seen |= self._statements[at].sets
        return found


script_of = functools.lru_cache(maxsize=32)(Script)
