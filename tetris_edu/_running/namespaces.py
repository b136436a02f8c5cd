"""Whose code is this? It is asked of a function's or a frame's globals."""

import functools
from pathlib import Path
from typing import Any

from tetris_edu._course import MODULE_NAMES

STUDENT_MARK = "__student__"  # a key in the globals of every linked function of a student's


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
