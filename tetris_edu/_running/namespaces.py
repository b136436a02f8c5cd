"""The globals in which a student's code runs: making them, and telling them from the course's and a library's."""

import builtins
import functools
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NoReturn

from tetris_edu._course import MODULE_NAMES
from tetris_edu._language import _
from tetris_edu._running.source import remember

STUDENT_MARK = "__student__"  # a key in the globals that students_names has made


def is_courses(names: dict[str, Any]) -> bool:
    """One of the model answers."""
    return names.get("__name__") in MODULE_NAMES


def is_students(names: dict[str, Any]) -> bool:
    """A linked function, a notebook, or a module in the notebook's folder. Whatever else there is, is a library."""
    module = names.get("__name__")
    return STUDENT_MARK in names or module == "__main__" or _is_local(str(module), str(names.get("__file__")))


@functools.lru_cache(maxsize=1024)
def _is_local(module: str, file: str) -> bool:
    top = module.partition(".")[0]
    return top != "tetris_edu" and Path(file).with_suffix("").is_relative_to(Path.cwd() / top)


class InputError(Exception):
    """A function asked for input(), which would wait for ever in a game or a check."""


def _input(*_arguments: object) -> NoReturn:
    raise InputError(_("input() cannot be used here"))


def _exit(*_arguments: object) -> NoReturn:
    raise SystemExit(_("exit() cannot be used here"))


# In a notebook, exit() shuts the kernel down, and display() would go round the cap on printing.
STAND_INS: dict[str, object] = {"input": _input, "exit": _exit, "quit": _exit, "display": print}


def students_names(module: str = "__main__", given: Mapping[str, Any] = {}, **own_builtins: Any) -> dict[str, Any]:
    """New globals that start as the given ones, with any builtins that those have."""
    usual = given["__builtins__"] if isinstance(given.get("__builtins__"), dict) else vars(builtins)
    return {**given, "__name__": module, STUDENT_MARK: True, "__builtins__": usual | STAND_INS | own_builtins}


def run_text(text: str, file: str, names: dict[str, Any]) -> dict[str, Any]:
    """Run it in these names, under a made-up file name by which its source can be read."""
    remember(file, text)
    exec(compile(text, file, "exec", dont_inherit=True), names)
    return names
