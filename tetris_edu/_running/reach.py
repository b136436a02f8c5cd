"""All that a student's function can reach, in a form that can be compared.

Two functions with equal keys get one verdict, so the reader judges only one of them. With `table = [0, 10]` and
`def score_for(n): return table[n]`, the key changes when the code or the table does, and not when `board` does.
"""

import dis
import functools
from collections.abc import Hashable, Set
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple

import numpy as np

from tetris_edu._running.attempts import attempt
from tetris_edu._running.linking import names_in
from tetris_edu._running.namespaces import STUDENT_MARK, is_students
from tetris_edu._running.watchdog import Budget

_LONGEST_WALKED = 200  # items. A longer table is taken to hold no function.


class Reach(NamedTuple):
    key: Hashable
    names: frozenset[str]  # the global names that it may look up, whether or not they have a value


def reach(function: object, supplied: Set[str]) -> Reach:
    """The supplied names are left out, because a check gives them the course's values."""
    walk = _Walk(supplied)
    done = attempt(lambda: walk.key(function, frozenset()), Budget())
    return Reach(object() if done.fault else done.value, frozenset(walk.names))


@functools.lru_cache(maxsize=1024)
def _looked_up(code: CodeType) -> tuple[frozenset[str], frozenset[str]]:
    """Its global names, and the modules that it imports."""
    steps = list(dis.get_instructions(code))
    names = {step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "STORE_GLOBAL", "LOAD_NAME")}
    modules = {step.argval for step in steps if step.opname == "IMPORT_NAME"}
    inner = [_looked_up(constant) for constant in code.co_consts if isinstance(constant, CodeType)]
    return frozenset(names.union(*(n for n, _ in inner))), frozenset(modules.union(*(m for _, m in inner)))


class _Walk:
    def __init__(self, supplied: Set[str]) -> None:
        self.names: set[str] = set()
        self._supplied = supplied
        self._seen: dict[Hashable, object] = {}  # each value is kept, so that no other takes its id

    def key(self, value: Any, words: frozenset[str]) -> Hashable:
        """`words` are all the names in the function that reached the value. Of a helper module, only those count."""
        if value is None or isinstance(value, int | float | str):
            return repr(value)
        if (id(value), words) in self._seen:
            return None
        self._seen[id(value), words] = value
        parts: Any
        match value:
            case FunctionType() if is_students(value.__globals__):
                return value.__code__, self.key(self._used_by(value), frozenset(names_in(value.__code__)))
            case ModuleType() if STUDENT_MARK in vars(value):
                parts = [(name, vars(value).get(name)) for name in sorted(words)]
            case dict() | list() | tuple() if len(value) <= _LONGEST_WALKED:
                parts = value.items() if isinstance(value, dict) else value
            case np.ndarray():
                return value.dtype, value.shape, value.tobytes()
            case functools.partial():
                parts = [value.func, value.args, value.keywords]
            case MethodType():
                parts = [value.__func__, value.__self__]
            case staticmethod() | classmethod():
                parts = [value.__func__]
            case property():
                parts = [value.fget, value.fset]
            case _ if not isinstance(value, ModuleType) and hasattr(value, "__wrapped__"):
                parts = [value.__wrapped__]
            case _ if getattr(value, "__module__", "") == "__main__":  # their own class, or one of its objects
                parts = [dict(vars(value)), value.__bases__ if isinstance(value, type) else type(value)]
            case _:
                return repr(value)  # which may hold an address, and then no two keys are equal
        return type(value).__name__, tuple(self.key(part, words) for part in parts)

    def _used_by(self, function: FunctionType) -> list[object]:
        home, (names, modules) = function.__globals__, _looked_up(function.__code__)
        self.names |= names - self._supplied
        variables = {name: home[name] for name in sorted(names - self._supplied) if name in home}
        imported = [_imported(name, function) for name in sorted(modules)]
        cells = [cell.cell_contents for cell in function.__closure__ or ()]
        return [variables, imported, cells, function.__defaults__, function.__kwdefaults__, vars(function)]


def _imported(name: str, function: FunctionType) -> object:
    """A module that the function imports only when it is called."""
    try:
        return getattr(function, "__builtins__")["__import__"](name)  # noqa: B009 (mypy does not know it)
    except ImportError:
        return None
