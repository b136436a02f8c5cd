"""How saved boxes are run again, for the grader or a later lesson: they show nothing, wait for nothing, change no file.

This guards a student's own computer against their old experiments. It is no defence against code that means harm,
which is why the grader also confines the whole of Python.
"""

import builtins
import contextlib
import functools
import importlib
import io
import os
import random
import sys
from collections.abc import Iterator
from contextvars import ContextVar
from types import ModuleType
from typing import Any

from tetris_edu._course import MODULE_NAMES, Function, course_tables
from tetris_edu._language import _
from tetris_edu._pictures.painting import new_canvas
from tetris_edu._running.namespaces import students_names
from tetris_edu._text.boards import board_from

_is_quiet = ContextVar("is_quiet", default=False)
# Python's audit events that change something outside it. Those of `os` do, but for the ones that only look.
_CHANGING = ("os.", "shutil.", "subprocess.", "socket.", "sqlite3.", "webbrowser.", "_thread.", "builtins.breakpoint")
_LOOKING = {"os.listdir", "os.scandir", "os.walk", "os.putenv", "os.unsetenv", "os.add_dll_directory"}
_WINDOWS = {"tkinter", "turtle", "pygame"}  # whose loops would wait for a click
_SKIPPED = {
    "time": ["sleep"],
    "os": ["_exit", "abort"],
    "IPython.display": ["display", "clear_output"],
    "tetris_edu.bot": ["tune", "play_games"],
}
_LESSON = "tetris_edu.lesson"


@contextlib.contextmanager
def quietly() -> Iterator[None]:
    """Random numbers come out the same each time, and the course's modules are afterwards as they were."""
    _watch_events()
    modules = [(names, names.copy()) for names in (vars(sys.modules[name]) for name in MODULE_NAMES)]
    chance, before = random.getstate(), _is_quiet.set(True)
    random.seed(0)
    try:
        with course_tables():
            yield
    finally:
        _is_quiet.reset(before)
        random.setstate(chance)
        for names, kept in modules:
            names.update(kept)


def is_quiet() -> bool:
    return _is_quiet.get()


@functools.cache
def _watch_events() -> None:
    def refuse_changes(event: str, arguments: tuple[Any, ...]) -> None:
        if _is_quiet.get():
            writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
            if writes or (event.startswith(_CHANGING) and event not in _LOOKING):
                raise PermissionError(_("A saved code box cannot change files or start programs."))

    sys.addaudithook(refuse_changes)


def nothing(*arguments: object, **keywords: object) -> None:
    """It stands in for a tool that needs a screen."""


def _open(file: Any, mode: str = "r", *arguments: Any, **keywords: Any) -> Any:
    """What is written goes nowhere, and the lines after it still run."""
    if _is_quiet.get() and set(mode) & set("wax"):
        return io.BytesIO() if "b" in mode else io.StringIO()
    return open(file, mode, *arguments, **keywords)


def _skipped(function: Function) -> Function:
    return lambda *arguments, **keywords: None if _is_quiet.get() else function(*arguments, **keywords)


@functools.cache
def _with_skips(name: str) -> ModuleType:
    real, module = importlib.import_module(name), ModuleType(name)
    vars(module).update(vars(real), **{each: _skipped(getattr(real, each)) for each in _SKIPPED[name]})
    return module


class Libraries:
    """The libraries as saved code gets them: the course's come without widgets, and with these tools."""

    def __init__(self, **tools: Function) -> None:
        self.tools: dict[str, Any] = dict.fromkeys(["check", "hint", "solution", "play", "show", "exercise"], nothing)
        self.tools |= {"board_from": board_from, "new_canvas": new_canvas} | tools
        self._lesson, self._package = ModuleType(_LESSON), ModuleType("tetris_edu")
        vars(self._lesson).update(self.tools, __all__=list(self.tools), __getattr__=self._any_tool)
        vars(self._package).update(self.tools, __all__=[*self.tools, "Game"], lesson=self._lesson)
        vars(self._package)["__getattr__"] = functools.partial(getattr, sys.modules["tetris_edu"])

    @staticmethod
    def _any_tool(name: str) -> Function:
        if name.startswith("_"):
            raise AttributeError(name)
        return nothing

    def names(self, module: str, import_: Function | None = None) -> dict[str, Any]:
        """The globals of a new module or notebook."""
        return students_names(module, open=_open, __import__=import_ or self.import_)

    def import_(self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
        if name == _LESSON:
            return self._lesson if fromlist else self._package
        if name in _WINDOWS and _is_quiet.get():
            raise ImportError(_("A saved code box cannot open a window."))
        own = [each for each in fromlist or () if name != "tetris_edu" or each not in vars(self._package)]
        module = builtins.__import__(name, globals, locals, own, level)
        if module.__name__ in _SKIPPED:
            return _with_skips(module.__name__)
        return self._package if module.__name__ == "tetris_edu" else module
