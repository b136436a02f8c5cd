"""Tells whether an answer is the model answer."""

import ast
import contextlib


def steps_of(definition: str) -> list[str]:
    """A function's statements, less its docstring, comments and layout."""
    with contextlib.suppress(SyntaxError, ValueError):
        [function] = ast.parse(definition).body
        if isinstance(function, ast.FunctionDef):
            return [ast.unparse(step) for step in function.body[ast.get_docstring(function) is not None :]]
    return []
