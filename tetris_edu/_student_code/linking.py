"""Puts a student's functions in place of the course's, for one game or one check, without patching any module."""

import builtins
import contextlib
import functools
from collections.abc import Iterator, Mapping
from types import CellType, CodeType, FunctionType
from typing import Any, NoReturn

from tetris_edu._base.course import FUNCTIONS, Function, own_constants
from tetris_edu._student_code.values import fresh, vet_result

STUDENT_MARK = "__student__"  # a key in the globals of every rebuilt student function
_COURSE_GLOBALS = {id(function.__globals__) for function in FUNCTIONS.values()}


class InputError(Exception):
    """A function asked for input(), which would wait for ever in a game or a check."""


def _input(*_: object) -> NoReturn:
    raise InputError("input() cannot be used here")


def _exit(*_: object) -> NoReturn:
    raise SystemExit("exit() cannot be used here")


# In a notebook, exit() shuts the kernel down, and display() would go round the cap on printing.
STAND_INS: dict[str, object] = {"input": _input, "exit": _exit, "quit": _exit, "display": print}


class Program:
    """The course's functions with some of them replaced. program.collides is the linked function of that name."""

    def __init__(
        self, theirs: Mapping[str, Function], replaced: Mapping[str, Any] | None = None, *, vetted: bool = True
    ) -> None:
        """If vetted, their functions get copies of boards, and raise BadResult for a result that cannot be used."""
        self._replaced = replaced = dict(replaced or {})
        self._theirs, self._vetted = {name: theirs[name] for name in theirs.keys() - replaced}, vetted
        self._constants = own_constants() | {name: replaced[name] for name in replaced.keys() - FUNCTIONS}
        self._namespaces: dict[int, dict[str, Any]] = {}
        self._rebuilt: dict[FunctionType, FunctionType] = {}

    def __getattr__(self, name: str) -> Function:
        if name.startswith("_") or (name not in FUNCTIONS and name not in self._theirs):
            raise AttributeError(name)
        function: Function = self._rebuild(self._replaced.get(name) or self._theirs.get(name) or FUNCTIONS[name])
        if self._vetted and name in self._theirs:
            function = _vetted(function, FUNCTIONS[name])
        setattr(self, name, function)
        return function

    def _rebuild(self, function: Any) -> Any:
        if not isinstance(function, FunctionType):
            return function
        if function in self._rebuilt:
            return self._rebuilt[function]
        home = function.__globals__
        if id(home) not in self._namespaces:
            self._namespaces[id(home)] = self._namespace_like(home)
        namespace = self._namespaces[id(home)]

        def is_helper(value: object) -> bool:
            return isinstance(value, FunctionType) and id(value.__globals__) in {id(home), *_COURSE_GLOBALS}

        def linked(value: object) -> object:
            return self._rebuild(value) if is_helper(value) else value

        old_cells = function.__closure__ or ()
        cells = tuple(CellType() if is_helper(_contents(cell)) else cell for cell in old_cells)
        new = self._rebuilt[function] = FunctionType(function.__code__, namespace, function.__name__, None, cells)
        for cell, old in zip(cells, old_cells, strict=True):
            if cell is not old:
                cell.cell_contents = linked(old.cell_contents)
        new.__defaults__ = tuple(map(linked, function.__defaults__ or ()))
        new.__kwdefaults__ = {name: linked(value) for name, value in (function.__kwdefaults__ or {}).items()}
        new.__dict__.update(function.__dict__)
        for name in names_in(function.__code__):
            if name in FUNCTIONS or name in self._theirs:
                namespace[name] = getattr(self, name)
            elif name not in self._constants and is_helper(home.get(name)):
                namespace[name] = self._rebuild(home[name])
        return new

    def _namespace_like(self, home: dict[str, Any]) -> dict[str, Any]:
        namespace = home | self._constants
        if id(home) not in _COURSE_GLOBALS:
            namespace |= {STUDENT_MARK: True, "__builtins__": vars(builtins) | STAND_INS}
            for name in STAND_INS:
                if callable(home.get(name)) and getattr(home[name], "__globals__", None) is not home:
                    del namespace[name]
        return namespace


def _contents(cell: CellType) -> object:
    with contextlib.suppress(ValueError):  # a variable that has no value yet
        return cell.cell_contents
    return None


def names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from names_in(constant)


def _vetted(function: Function, model: Function) -> Function:
    @functools.wraps(model)
    def call(*arguments: object, **keywords: object) -> object:
        return vet_result(model, function(*map(fresh, arguments), **keywords))

    return call
