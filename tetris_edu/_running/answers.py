"""Which exercise a function answers, and whether it is still blank."""

import ast
import functools
import inspect
import sys
import traceback
from collections.abc import Collection, Iterable

from tetris_edu._course import FUNCTIONS, LANDING, RISE, Function, did_you_mean
from tetris_edu._language import _, sentences
from tetris_edu._running.outdated import outdated
from tetris_edu._running.source import definition_of

COPY = "broken_"  # `broken_collides` stands for `collides` in a game or a check, and is no answer to it


def name_of(function: object, known: Collection[str]) -> str:
    """Its own name, or the known name that a caller has given it: `score_for = lambda lines: 10 * lines`."""
    own = function if isinstance(function, str) else getattr(function, "__name__", "")
    own = own if isinstance(own, str) else ""
    if callable(function) and own not in known and own.removeprefix(COPY) in known:
        return own.removeprefix(COPY)
    if callable(function) and (own not in known or id(function) == id(FUNCTIONS.get(own))):
        callers = [frame for frame, _line in traceback.walk_stack(sys._getframe(1))]
        for names in [getattr(function, "__globals__", {}), *(n for f in callers for n in (f.f_locals, f.f_globals))]:
            if given := next((name for name in known if name != own and names.get(name) is function), ""):
                return given
    return own


def is_copy(function: Function, name: str) -> bool:
    return getattr(inspect.unwrap(function), "__name__", "") == COPY + name


def named(function: Function, name: str) -> Function:
    """The function, or one that calls it and has this name."""
    if getattr(function, "__name__", "") != name:
        function = functools.update_wrapper(functools.partial(function), function, updated=())
        function.__name__ = name
    return function


def is_blank_definition(definition: ast.stmt) -> bool:
    """Blank means a `def` with `raise NotImplementedError` in it, and besides that only words and `pass`."""
    steps = [
        step
        for step in (definition.body if isinstance(definition, ast.FunctionDef) else [])
        if not isinstance(step, ast.Pass) and not (isinstance(step, ast.Expr) and isinstance(step.value, ast.Constant))
    ]
    return bool(steps) and all(ast.unparse(step).partition("(")[0] == "raise NotImplementedError" for step in steps)


def is_blank(function: Function) -> bool:
    code = getattr(inspect.unwrap(function), "__code__", None)
    if code is None or "NotImplementedError" not in code.co_names or outdated(function):
        return False
    if definition := definition_of(inspect.unwrap(function)):
        return is_blank_definition(definition)
    return len(code.co_names) == 1 and code.co_name.isidentifier()  # with no source to read, as at Python's own prompt


def is_an_attempt(function: Function) -> bool:
    """Not if it is blank, or has only words, `pass` and a `return` of nothing or of one plain value."""
    definition = definition_of(inspect.unwrap(function))
    if not isinstance(definition, ast.FunctionDef) or outdated(function):
        return not is_blank(function)
    values = [step.value if isinstance(step, ast.Expr | ast.Return) else step for step in definition.body]
    return not is_blank(function) and not all(isinstance(value, ast.Constant | ast.Pass | None) for value in values)


def has_a_new_rule(name: str, function: Function) -> bool:
    """Is it the closing task's `after_landing`? That must differ from lesson 7's, so nothing compares the two."""
    return name == LANDING and RISE in getattr(function, "__globals__", {})


def attempted(functions: Iterable[Function]) -> dict[str, Function]:
    """The student's functions by name, less the blank ones and the course's own."""
    found = {}
    for function in functions:
        if not callable(function) or not (name := name_of(function, FUNCTIONS)):
            text = _(
                "Expected a function, and got a value of type {type}. Give its name alone, with no quotes and no "
                "brackets after it, as in play(collides)."
            )
            raise TypeError(text.format(type=type(function).__name__))
        if name not in FUNCTIONS:
            text = _("The game has no function called `{name}`.").format(name=name)
            raise ValueError(sentences(text, did_you_mean(name, FUNCTIONS)))
        if function is not FUNCTIONS[name] and not is_blank(function):
            found[name] = named(function, name)
    return found
