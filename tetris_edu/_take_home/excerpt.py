"""One function of a student's as plain text, with the lines that it needs and no other, to be run somewhere else.

A line is left out if all that the function can reach comes out the same without it, as with an older `TABLE = ...`, or
`print(my_name, TABLE)`.
"""

from collections.abc import Hashable, Iterable, Sequence, Set
from typing import NamedTuple

from tetris_edu._course import MODULE_NAMES, Function
from tetris_edu._notebooks.helpers import Helpers
from tetris_edu._notebooks.replay import FunctionAt, built
from tetris_edu._notebooks.statements import Statement, statements_in
from tetris_edu._running.reach import reach

NOTEBOOK = ""
_WORK_ANYWHERE = MODULE_NAMES | set(
    """abc array bisect cmath collections colorsys contextlib copy dataclasses datetime decimal enum fractions functools
    heapq itertools json math numbers numpy operator pprint random re statistics string sys tetris_edu.bot textwrap time
    types typing warnings __future__""".split()
)


class Excerpt(NamedTuple):
    name: str
    definition: str
    lines: Sequence[Sequence[str]]  # in order: a helper module's name or NOTEBOOK, and a statement in it

    def source_of(self, module: str) -> str:
        return "\n\n".join(source for place, source in self.lines if place == module)

    @property
    def modules(self) -> list[str]:
        return list(dict.fromkeys(place for place, _ in self.lines if place != NOTEBOOK))

    def function(self) -> Function | None:
        """A new one each time."""
        sources = {f"{name.replace('.', '/')}/__init__.py": self.source_of(name) for name in self.modules}
        parsed = {source: statements_in(source) for place, source in self.lines if place == NOTEBOOK}
        statements = [statement for place, source in self.lines if place == NOTEBOOK for statement in parsed[source]]
        if self.definition not in parsed:
            return None
        at = max(at for at, statement in enumerate(statements) if statement is parsed[self.definition][-1])
        return built(self.name, statements, at, Helpers(sources, ""))

    @property
    def outside_need(self) -> str:
        """A module or a function that it uses, and that another computer may not have."""
        own = _WORK_ANYWHERE | {module.partition(".")[0] for module in self.modules}
        for statement in (statement for _, source in self.lines for statement in statements_in(source)):
            needs = {module for module in statement.imports if not {module, module.partition(".")[0]} & own}
            if needs := needs | ((statement.reads | statement.reads_later) & {"open", "get_ipython"}):
                return min(needs)
        return ""


def excerpt(version: FunctionAt) -> Excerpt:
    """It starts from the lines that the function plainly needs, or from all if those are too few."""
    supplied = version.replay.supplied[version.defined.name]
    found, everything = (_with_helpers(version, statements) for statements in (version.needs, version.statements))
    whole = _outcome(everything, supplied)
    if _outcome(found, supplied) != whole and _outcome(everything, supplied) == whole:
        found = everything
    size = len(found.lines)
    while size > 1:  # many lines at a time, and at last each one alone
        size = (size + 1) // 2
        for at in reversed(range(0, len(found.lines), size)):
            shorter = found._replace(lines=[*found.lines[:at], *found.lines[at + size :]])
            if _outcome(shorter, supplied) == whole:
                found = shorter
    return found


def _with_helpers(version: FunctionAt, statements: Iterable[Statement]) -> Excerpt:
    lines, helpers = _lines(NOTEBOOK, statements), version.replay.helpers
    for module, path in helpers.modules_of(source for _, source in lines).items():
        lines += _lines(module, statements_in(helpers.sources[path]))
    return Excerpt(version.defined.name, version.definition.source, lines)


def _lines(place: str, statements: Iterable[Statement]) -> list[tuple[str, str]]:
    """The two statements of `a = 1; b = 2` have one source between them."""
    lines: list[tuple[str, str]] = []
    for line in ((place, statement.source) for statement in statements if statement.code):
        if [line] != lines[-1:] or len(statements_in(line[1])) == 1:
            lines.append(line)
    return lines


def _outcome(excerpt: Excerpt, supplied: Set[str]) -> Hashable:
    return reach(excerpt.function(), supplied).key
