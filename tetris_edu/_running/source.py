"""The one reader of a function's source. A cell is a file here, and its line numbers are those that Jupyter shows."""

import ast
import functools
import linecache
import warnings
from types import FunctionType


def remember(file: str, text: str) -> None:
    """For code that was compiled from text, under this made-up name."""
    linecache.cache[file] = (len(text), None, [f"{line}\n" for line in text.split("\n")], file)


def read_again(file: str) -> None:
    """It may have been edited, and imported again."""
    linecache.checkcache(file)


def line_in(file: str, number: int) -> str:
    return linecache.getline(file, number).rstrip()


def text_in(file: str) -> str:
    return "".join(linecache.getlines(file))


def statements_of(file: str) -> list[ast.stmt]:
    """None if it cannot be read. All callers get the same nodes, so one that changes them must change them back."""
    return _parsed(text_in(file))


@functools.lru_cache(maxsize=64)
def _parsed(text: str) -> list[ast.stmt]:
    try:
        with warnings.catch_warnings(action="ignore"):  # they were shown when the cell ran
            return ast.parse(text).body
    except (SyntaxError, ValueError, RecursionError):
        return []


def definition_of(function: object) -> ast.FunctionDef | None:
    """Its `def`, if it has one that can be found."""
    if not isinstance(function, FunctionType):
        return None
    code = function.__code__
    for statement in statements_of(code.co_filename):
        if first_line(statement) <= code.co_firstlineno <= last_line(statement):
            for node in ast.walk(statement):
                if isinstance(node, ast.FunctionDef) and (node.name, first_line(node)) == (
                    code.co_name,
                    code.co_firstlineno,
                ):
                    return node
    return None


def first_line(statement: ast.stmt) -> int:
    return min(part.lineno for part in [statement, *getattr(statement, "decorator_list", [])])


def last_line(statement: ast.stmt) -> int:
    return statement.end_lineno or statement.lineno


def lines_of(file: str, statement: ast.stmt) -> list[str]:
    """As they were written, less the statement's own indentation."""
    lines = text_in(file).split("\n")[first_line(statement) - 1 : last_line(statement)]
    return [line.removeprefix(lines[0][: -len(lines[0].lstrip())]) for line in lines]


def docstring_lines(statement: ast.AST) -> range:
    """Those that hold nothing else."""
    if not isinstance(statement, ast.FunctionDef) or not ast.get_docstring(statement):
        return range(0)
    return range(max(statement.body[0].lineno, statement.lineno + 1), last_line(statement.body[0]) + 1)


def while_loops(file: str) -> list[range]:
    """The lines of each, the outer ones first."""
    nodes = (node for statement in statements_of(file) for node in ast.walk(statement))
    return [range(node.lineno, last_line(node) + 1) for node in nodes if isinstance(node, ast.While)]
