"""A teacher's file of exercises: running it from its text, and telling a copy of it from a student's own work."""

import re
from collections.abc import Sequence
from importlib.util import decode_source
from types import ModuleType
from typing import Any, NamedTuple

from tetris_edu._checking.exercise import Exercise
from tetris_edu._course import Function
from tetris_edu._exercises import EXERCISES
from tetris_edu._exercises.teachers import BadExercise, exercise
from tetris_edu._language import _, sentences
from tetris_edu._notebooks.files import MOST_CODE
from tetris_edu._notebooks.quietly import Libraries, nothing
from tetris_edu._running.attempts import Fault, attempt
from tetris_edu._running.namespaces import run_text
from tetris_edu._running.watchdog import STEPS, Budget

_TEACHERS = "__teachers__"  # a key in the globals of the file
_SECONDS = 60
# Patterns, so that a copy which a student has broken is known too.
_IMPORTS_IT = re.compile(
    r"^[ \t]*from[ \t]+tetris_edu\.lesson[ \t]+import(?:[ \t]*\([^)]{0,2000}|[^#\n]*)\bexercise\b", re.M
)
_CALLS_IT = re.compile(r"^[ \t]*(?:[\w.]*\.)?exercise[ \t]*\(", re.M)


class ExerciseFile(NamedTuple):
    """Plain data, which can travel to whatever process or worker runs the answers."""

    name: str  # such as "our_exercises.py"
    source: str

    @classmethod
    def from_bytes(cls, name: str, data: bytes) -> "ExerciseFile":
        if not name.endswith(".py"):
            raise BadExercise(_("{file} is not a .py file. Give the file that calls exercise(...).").format(file=name))
        if len(data) > MOST_CODE:
            raise BadExercise(_("{file} has more than {most:,} characters.").format(file=name, most=MOST_CODE))
        try:
            return cls(name, decode_source(data))
        except (SyntaxError, UnicodeError):
            raise BadExercise(
                _("{file} is not text that Python can read. Save it as UTF-8.").format(file=name)
            ) from None


_in_use: dict[ExerciseFile, ModuleType] = {}  # one at most


def use(given: Sequence[str] | None) -> list[Exercise]:
    """From now on, the only exercises besides the course's are those of this ExerciseFile. Raises BadExercise."""
    file = ExerciseFile(*given) if given else None
    if file not in _in_use:
        _in_use.clear()
        for name in [name for name, known in EXERCISES.items() if known.lesson is None]:
            del EXERCISES[name]
        try:
            _in_use.update({file: _defining(file)} if file else {})
        except BadExercise:
            use(None)
            raise
    return [known for known in EXERCISES.values() if known.lesson is None]


def in_use() -> ExerciseFile | None:
    return next(iter(_in_use), None)


def module_in_use() -> ModuleType | None:
    return next(iter(_in_use.values()), None)


def is_teachers(path: str, source: str) -> bool:
    """Is this .py file a copy of a teacher's, of whatever age and under whatever name?"""
    if any(file.name == path.rpartition("/")[2] for file in _in_use):
        return True
    return "tetris_edu" in source and bool(_IMPORTS_IT.search(source) or _CALLS_IT.search(source))


def is_teachers_function(function: object) -> bool:
    return _TEACHERS in getattr(function, "__globals__", {})


def _defining(file: ExerciseFile) -> ModuleType:
    made: list[str] = []

    def define(model: Function, *arguments: Any, **keywords: Any) -> None:
        exercise(model, *arguments, **keywords)
        if model.__name__ in made:
            raise BadExercise(_("There are two exercises called {name}.").format(name=model.__name__))
        if model.__code__.co_filename != _shown_as(file):
            raise BadExercise(
                _("{name} comes from another file. Write each model in this one.").format(name=model.__name__)
            )
        made.append(model.__name__)

    tried = attempt(lambda: run(file, define), Budget(10 * STEPS, seconds=_SECONDS))
    if tried.fault:
        raise BadExercise(_told(file, tried.fault))
    if not made:
        text = _("{file} makes no exercise. It must call exercise(model, cases=[...]) when it is imported.")
        raise BadExercise(text.format(file=file.name))
    module = tried.value
    assert isinstance(module, ModuleType)
    return module


def _told(file: ExerciseFile, fault: Fault) -> str:
    lines: list[int | None] = [line.number for line in fault.lines if line.file == _shown_as(file)]
    if isinstance(fault.error, SyntaxError) and fault.error.filename == _shown_as(file):
        lines, cause = [fault.error.lineno], f"SyntaxError: {fault.error.msg}"
    elif fault.timed_out:
        cause = _("It did not finish. Is there a loop that never ends?")
    elif isinstance(fault.error, ModuleNotFoundError):
        advice = _(
            "Keep all that the exercises need in this one file. They can import NumPy and Python's own modules. "
            "For another package, mark with nbgrader."
        )
        cause = sentences(f"{fault.text}.", advice)
    else:
        cause = str(fault.error) if type(fault.error) is BadExercise else f"{fault.name}: {fault.text}"
    if not lines:
        return f"{file.name}: {cause}"
    return _("{file}, line {line}: {cause}").format(file=file.name, line=lines[-1], cause=cause)


def _shown_as(file: ExerciseFile) -> str:
    return f"<{file.name} {hash(file.source):x}>"


def run(file: ExerciseFile, define: Function = nothing) -> ModuleType:
    """The file as a module. Its `exercise` is `define`, and it gets that without loading the lessons' widgets."""
    module = ModuleType(file.name.removesuffix(".py"))
    vars(module).update(Libraries(exercise=define).names(module.__name__) | {_TEACHERS: True})
    run_text(file.source, _shown_as(file), vars(module))
    return module
