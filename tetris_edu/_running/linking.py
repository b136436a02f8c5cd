"""Puts a student's functions in place of the course's, for one game or one check, without patching any module.

A function looks its names up in its globals, so it is linked by making a copy that has other globals. Take a notebook
with a wrong `is_inside`, and this answer to lesson 4:

    def can_enter(board, x, y): return is_inside(x, y) and board[y, x] == EMPTY
    TESTS = [can_enter]
    def collides(board, piece): return not all(TESTS[0](board, x, y) for x, y in piece_cells(piece))

In Program({"collides": collides}), `try_move` is a copy of the course's, and calls a copy of this `collides`. That
finds a copy of TESTS, which holds a copy of their `can_enter`: the course has one too, but not by lesson 4. And that
one calls the course's `is_inside`, because lesson 1 taught the name and this program was not given theirs.
"""

import builtins
import contextlib
import copy
import functools
import inspect
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from types import CellType, CodeType, FunctionType, MethodType, NoneType, SimpleNamespace
from typing import Any, get_origin

from tetris_edu._course import CONSTANTS, FUNCTIONS, LESSON_OF, Function, own_constants, taught_by
from tetris_edu._running.namespaces import STAND_INS, is_courses, is_students, students_names
from tetris_edu._running.outdated import outdated
from tetris_edu._running.values import fresh
from tetris_edu._running.vetting import hints_of, vet_result
from tetris_edu.game import State
from tetris_edu.region import Board

_CACHED = type(functools.cache(len))
_DEEPEST = 8  # lists inside lists, in which functions are looked for


class Program:
    """The course's functions with some of them replaced. program.collides is the linked function of that name."""

    def __init__(
        self,
        theirs: Mapping[str, Function],
        replaced: Mapping[str, Any] | None = None,
        *,
        taught: frozenset[str] | None = None,
        code_of: Callable[[FunctionType], CodeType] = lambda function: function.__code__,
    ) -> None:
        """`replaced` holds constants and functions that a palette or a rule imposes, even on the student's.

        Their functions get copies of boards, and raise BadResult for a result that cannot be used. A check sees to
        that itself, and gives the names that its lesson has taught. A recording gives each copy's code.
        """
        self.code_of = code_of
        self.replaced = dict(replaced or {})
        self.theirs = {name: function for name, function in theirs.items() if name not in self.replaced}
        self.constants = {name: self.replaced.get(name, value) for name, value in own_constants().items()}
        self.homes = {id(_home_of(function)) for function in self.theirs.values()}
        self.linking: list[str] = []  # the names that are being linked at this moment
        self._taught = taught
        self._functions: dict[str, Function] = {}
        self._linkers: dict[frozenset[str], _Linker] = {}

    def __getattr__(self, name: str) -> Function:
        if name.startswith("_") or (name not in FUNCTIONS and name not in self.theirs):
            raise AttributeError(name)
        setattr(self, name, linked := self[name])
        return linked

    def __getitem__(self, name: str) -> Function:
        """The same, and for a teacher's function too, whose name may be that of one of our attributes."""
        if name in self._functions:
            return self._functions[name]
        function = self.replaced.get(name) or self.theirs.get(name) or FUNCTIONS[name]
        self.linking.append(name)
        linked: Function = self._linker_for(name, _home_of(function)).copy_of(function)
        self.linking.pop()
        if name in self.theirs and self._taught is None:
            linked = _vetted(linked, FUNCTIONS[name])
        self._functions[name] = linked
        return linked

    @property
    def linked(self) -> set[str]:
        """The functions that have been asked for, and all that those can call."""
        return self._functions.keys() & FUNCTIONS

    def _linker_for(self, name: str, home: dict[str, Any]) -> "_Linker":
        """Functions share one, and so their global variables, unless some name is the student's for only one."""
        taught = (taught_by(LESSON_OF[name]) if self._taught is None else self._taught) | {name}
        own = frozenset(
            later
            for later in LESSON_OF.keys() & home.keys() - taught
            if all(home[later] is not names.get(later) for names in (FUNCTIONS, CONSTANTS, self.theirs))
        )
        return self._linkers.setdefault(own, _Linker(self, (LESSON_OF.keys() | self.theirs.keys()) - own))


class _Linker:
    def __init__(self, program: Program, course_names: set[str]) -> None:
        self._program, self._course_names = program, course_names
        self._namespaces: dict[int, dict[str, Any]] = {}
        # By id: a value, which is kept so that no other takes its id, and what stands for it.
        self._copies = {id(value): (value, program.constants[name]) for name, value in CONSTANTS.items()}

    def copy_of(self, value: Any, depth: int = 0) -> Any:
        """The value with every function in it linked. If it holds no function, it is the very same value."""
        if type(value) in (int, str, float) or depth > _DEEPEST:
            return value
        if id(value) not in self._copies:
            self._copies[id(value)] = (value, value)  # for a list that holds itself
            self._copies[id(value)] = (value, self._new_copy(value, lambda part: self._linked(part, depth + 1)))
        return self._copies[id(value)][1]

    def _linked(self, value: Any, depth: int = 0) -> Any:
        """As copy_of, but a function that was put into a variable or a table still stands for its name.

        The exception is a new `collides` that keeps the old one under another name, in order to call it.
        """
        name = value.__qualname__ if type(value) is FunctionType else ""
        if name in FUNCTIONS and name not in self._program.linking:
            if value is FUNCTIONS[name] or (name in self._course_names and self._is_students(value.__globals__)):
                return self._program[name]
        return self.copy_of(value, depth)

    def _is_students(self, home: dict[str, Any]) -> bool:
        return is_students(home) or (id(home) in self._program.homes and not is_courses(home))

    def _new_copy(self, value: Any, link: Function) -> Any:
        if old := outdated(value):
            return old.refuse
        match value:
            case FunctionType(__globals__=home):
                is_ours = is_courses(home) or value in self._program.replaced.values()
                return self._function(value) if is_ours or self._is_students(home) else value
            case functools.partial():
                return functools.partial(link(value.func), *link(value.args), **link(value.keywords))
            case MethodType():
                return MethodType(link(value.__func__), link(value.__self__))
            case staticmethod() | classmethod():
                return type(value)(link(value.__func__))
            case property():
                return property(link(value.fget), link(value.fset), link(value.fdel))
            case dict() if changed := _changes(value, link):
                new = copy.copy(value)
                new.update(changed)
                return new
            case list() | tuple() | set() if changed := _changes(dict(enumerate(value)), link):
                items = [changed.get(at, item) for at, item in enumerate(value)]
                return getattr(value, "_make", type(value))(items)
            case type() if self._is_students_class(value):
                return self._subclass(value, link)
        if isinstance(value, _CACHED):
            return functools.lru_cache(**value.cache_parameters())(link(value.__wrapped__))
        if type(value) is SimpleNamespace or (type(value).__dictoffset__ and self._is_students_class(type(value))):
            return _instance(value, link)
        return value

    def _function(self, function: FunctionType) -> FunctionType:
        home = function.__globals__
        if id(home) not in self._namespaces:
            self._namespaces[id(home)] = self._namespace_like(home)
        namespace, old_cells = self._namespaces[id(home)], function.__closure__ or ()
        cells = tuple(CellType() if self._holds_code(cell) else cell for cell in old_cells)
        new = FunctionType(self._program.code_of(function), namespace, function.__name__, None, cells)
        self._copies[id(function)] = (function, new)  # now, because what it uses may use it
        for cell, old in zip(cells, old_cells, strict=True):
            if cell is not old:
                cell.cell_contents = self._linked(old.cell_contents)
        new.__defaults__, new.__kwdefaults__ = map(self._linked, (function.__defaults__, function.__kwdefaults__))
        new.__dict__.update(self._linked(function.__dict__))
        for name in names_in(function.__code__):
            if name in self._course_names:
                namespace[name] = self._program.constants[name] if name in CONSTANTS else self._program[name]
            elif name in home and namespace.get(name) is home[name]:
                namespace[name] = self._linked(home[name])
        return new

    def _holds_code(self, cell: CellType) -> bool:
        """Any other variable stays shared with the function that made it."""
        with contextlib.suppress(ValueError):  # it has no value yet
            return callable(cell.cell_contents) or self._linked(cell.cell_contents) is not cell.cell_contents
        return False

    def _namespace_like(self, home: dict[str, Any]) -> dict[str, Any]:
        if not self._is_students(home):
            return home.copy()
        namespace = students_names(home.get("__name__", "__main__"), home)
        for name in STAND_INS:
            if callable(home.get(name)) and getattr(home[name], "__globals__", None) is not home:
                del namespace[name]
        return namespace

    def _is_students_class(self, kind: type) -> bool:
        home = vars(sys.modules.get(kind.__module__, builtins))
        return type(kind) is type and self._is_students(home) and not kind.__module__.startswith("tetris_edu")

    def _subclass(self, kind: type, link: Function) -> type:
        bases = _changes(dict(enumerate(kind.__bases__)), link).values()
        new = type(kind.__name__, (kind, *bases), {"__slots__": (), "__module__": kind.__module__})
        self._copies[id(kind)] = (kind, new)  # now, because its methods may use it
        members = _changes(vars(kind), link)
        for name, member in members.items():
            setattr(new, name, member)
        return new if members or bases else kind


def _changes(parts: Mapping[Any, Any], link: Function) -> dict[Any, Any]:
    return {key: new for key, part in list(parts.items()) if (new := link(part)) is not part}


def _instance(value: Any, link: Function) -> Any:
    """It shares the old object's attributes, unless one of them holds a function."""
    kind, attributes = link(type(value)), link(vars(value))
    if kind is type(value) and attributes is vars(value):
        return value
    if kind is SimpleNamespace:
        return SimpleNamespace(**attributes)
    new = object.__new__(kind)
    object.__setattr__(new, "__dict__", attributes)
    return new


def _home_of(function: Any) -> dict[str, Any]:
    return getattr(inspect.unwrap(function), "__globals__", {})


def names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from names_in(constant)


def _vetted(function: Function, model: Function) -> Function:
    """A game makes some twenty such calls for one key, so most of them must take no further call."""
    hints = hints_of(model)
    *taken, wanted = hints.values()
    can_change = any(hint in (Board, State) or get_origin(hint) in (list, Sequence) for hint in taken)

    @functools.wraps(model)
    def call(*arguments: object, **keywords: object) -> object:
        value = function(*map(fresh, arguments) if can_change else arguments, **keywords)
        return value if type(value) is wanted and wanted in (bool, NoneType) else vet_result(model, value)

    return call
