"""One function of a student's as plain text, with the lines that it needs and no other, to be run somewhere else.

The reader takes every line that may matter, such as an older `TABLE = ...`, or `print(my_name, TABLE)`. Here a line
is left out if the function, and all that it can reach, come out the same without it.
"""

import functools
import random
from collections.abc import Iterable, Sequence
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

import numpy as np

from tetris_edu._base.course import Function
from tetris_edu._student_code.linking import names_in
from tetris_edu._student_code.running import attempt
from tetris_edu._student_code.watchdog import Budget
from tetris_edu._student_code.whose import STUDENT_MARK, is_students
from tetris_edu._work.helpers import Helpers
from tetris_edu._work.reader import built
from tetris_edu._work.statements import HARMLESS_MODULES, Statement, statements_in

NOTEBOOK = ""
_WORK_ANYWHERE = HARMLESS_MODULES | {"cmath", "colorsys", "contextlib", "datetime", "textwrap", "time", "warnings"}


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
        return built(self.name, parsed[self.definition][-1], statements, Helpers(sources, ""), {})

    @property
    def outside_need(self) -> str:
        """A module or a function that it uses, and that another computer may not have."""
        own = _WORK_ANYWHERE | {module.partition(".")[0] for module in self.modules}
        for statement in (statement for _, source in self.lines for statement in statements_in(source)):
            needs = {module for module in statement.imports if not {module, module.partition(".")[0]} & own}
            if needs := needs | ((statement.reads | statement.reads_later) & {"open", "get_ipython"}):
                return min(needs)
        return ""


def excerpt(name: str, definition: Statement, statements: Iterable[Statement], helpers: Helpers) -> Excerpt:
    lines = _lines(NOTEBOOK, statements)
    for module, path in helpers.modules_of(source for _, source in lines).items():
        lines += _lines(module, statements_in(helpers.sources[path]))
    found = Excerpt(name, definition.source, lines)
    whole, size = _outcome(found), len(lines)
    while size > 1:  # many lines at a time, and at last each one alone
        size = (size + 1) // 2
        for at in reversed(range(0, len(found.lines), size)):
            shorter = found._replace(lines=[*found.lines[:at], *found.lines[at + size :]])
            if _outcome(shorter) == whole:
                found = shorter
    return found


def _lines(place: str, statements: Iterable[Statement]) -> list[tuple[str, str]]:
    """The two statements of `a = 1; b = 2` have one source between them."""
    lines: list[tuple[str, str]] = []
    for line in ((place, statement.source) for statement in statements if statement.code):
        if [line] != lines[-1:] or len(statements_in(line[1])) == 1:
            lines.append(line)
    return lines


def _outcome(excerpt: Excerpt) -> object:
    """A table of random numbers comes out the same each time."""
    before = random.getstate()
    random.seed(0)
    function = excerpt.function()
    outcome = attempt(lambda: _reached(function, frozenset(), {}), Budget())
    random.setstate(before)
    return object() if outcome.fault else outcome.value


def _reached(value: Any, names: frozenset[str], seen: dict[Any, Any]) -> object:
    """All that a value holds, in a form that can be compared. Of a helper module, only these names count."""
    if value is None or isinstance(value, int | float | str):
        return repr(value)
    if (key := (id(value), names)) in seen:
        return None
    seen[key] = value
    parts: Any
    match value:
        case FunctionType() if is_students(home := value.__globals__):
            names = frozenset(names_in(value.__code__))
            used = {name: home[name] if name in home else _helper(name, home) for name in sorted(names)}
            cells = [cell.cell_contents for cell in value.__closure__ or ()]
            parts = [used, cells, value.__defaults__, value.__kwdefaults__, vars(value)]
            return value.__code__, _reached(parts, names, seen)
        case ModuleType() if STUDENT_MARK in vars(value):
            parts = [(name, vars(value).get(name)) for name in sorted(names)]
        case dict():
            parts = value.items()
        case list() | tuple():
            parts = value
        case np.ndarray():
            return value.dtype, value.shape, value.tobytes()
        case functools.partial():
            parts = [value.func, value.args, value.keywords]
        case staticmethod() | classmethod():
            parts = [value.__func__]
        case property():
            parts = [value.fget, value.fset]
        case _ if hasattr(value, "__wrapped__"):
            parts = [value.__wrapped__]
        case _ if getattr(value, "__module__", "") == "__main__":  # their own class, or one of its objects
            parts = [dict(vars(value)), value.__bases__ if isinstance(value, type) else type(value)]
        case _:
            return repr(value)  # if this differs each time, no line is left out
    return type(value).__name__, [_reached(part, names, seen) for part in parts]


def _helper(name: str, home: dict[str, Any]) -> object:
    """The student's own module of this name, which a function may import only when it is called."""
    helpers = getattr(home["__builtins__"]["__import__"], "__self__", None)
    is_theirs = isinstance(helpers, Helpers) and any(path.startswith(f"{name}/") for path in helpers.sources)
    return home["__builtins__"]["__import__"](name) if is_theirs else None
