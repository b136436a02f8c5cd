"""Splits a cell into top-level statements, and finds the names that each one makes and needs."""

import __future__

import ast
import dis
import functools
import re
import warnings
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from types import CodeType

from tetris_edu._checking.syntax import SyntaxSlip, unreadable
from tetris_edu._running.answers import is_blank_definition
from tetris_edu._running.source import first_line, last_line, remember

_MUTATORS = {"append", "extend", "insert", "add", "update", "setdefault", "pop", "remove", "sort", "reverse", "fill"}
_DEFINITION = re.compile(
    r"^[ \t\ufeff\xa0\u3000>.]*(?:(?:[Dd]ef\w*|function)[ \t\xa0\u3000]+(\w+)|(\w+)[ \t]*=[ \t(]*lambda\b)"
    r"|^(?!if |if\(|elif|while)(?:\w{2,3} )?(\w+)\([\w, ]*\):",  # with no `def`, or a misspelled one
    re.MULTILINE,
)
_ASSIGNMENT = re.compile(r"^[ \t]*(?:class\s+)?(\w+)\s*(?:=|:|\(.*\):)", re.MULTILINE)
_NOT_PYTHON = (SyntaxError, ValueError, RecursionError, MemoryError)


@dataclass(eq=False)
class Statement:
    source: str
    code: CodeType | None = None  # for eval, which gives an expression's value
    error: SyntaxSlip | None = None  # why there is no code
    functions: set[str] = field(default_factory=set)  # which it defines
    sets: set[str] = field(default_factory=set)  # all the names that it may give a value
    changes: set[str] = field(default_factory=set)  # plainly, as in `table[key] = value`, now or when it is called
    reads: set[str] = field(default_factory=set)  # when it runs
    imports: set[str] = field(default_factory=set)  # modules, now or when it is called
    reads_later: set[str] = field(default_factory=set)  # when one of its functions is called
    is_import: bool = False
    only_defines: bool = False  # it is an import, a `def` or a class
    is_blank: bool = False
    with_comments: str = ""  # the source, with the comments above and below it that belong to it


def may_define(cell: str) -> set[str]:
    """The functions that a cell seems to define, found without parsing it."""
    return {"".join(groups) for groups in _DEFINITION.findall(cell)}


def may_set(cell: str) -> set[str]:
    """Likewise, with its classes and variables."""
    return may_define(cell) | set(_ASSIGNMENT.findall(cell))


@functools.lru_cache(maxsize=1024)
def statements_in(cell: str) -> list[Statement]:
    # These magics run the cell as it is. The line stays, empty, so that line numbers are those in Jupyter.
    cell = re.sub(r"\A(\s*)%%(time|capture|prun)\b.*", r"\1", cell.lstrip("\ufeff"))
    cell = re.sub(r"^%time +", "", cell, flags=re.MULTILINE)
    filename = f"<cell {zlib.crc32(cell.encode(errors='replace')):x}>"
    with warnings.catch_warnings(action="ignore"):
        try:
            cell, tree = _parsed(cell)
        except _NOT_PYTHON:
            return [_broken(cell, cell)]
        lines = [line + "\n" for line in cell.split("\n")]
        remember(filename, cell)
        statements = [_statement(node, lines, filename) for node in tree.body]
    for statement, text in zip(statements, _with_comments(tree.body, lines), strict=True):
        statement.with_comments = text
    return statements


def _with_comments(nodes: list[ast.stmt], lines: list[str]) -> Iterator[str]:
    """A comment goes with the next statement, unless it is indented under this one, or no statement follows."""
    start = 0
    for at, node in enumerate(nodes):
        end = last_line(node) if at + 1 < len(nodes) else len(lines)
        while end < len(lines) and lines[end][0].isspace():
            end += 1
        yield "".join(lines[min(start, first_line(node) - 1) : end]).strip()
        start = end


def _parsed(cell: str) -> tuple[str, ast.Module]:
    try:
        return cell, ast.parse(cell)
    except SyntaxError:
        from IPython.core.inputtransformer2 import TransformerManager  # slow to import, and seldom needed

        blank_lines = len(cell) - len(cell.lstrip("\n"))
        cell = "\n" * blank_lines + TransformerManager().transform_cell(cell)  # type: ignore[no-untyped-call]
        return cell, ast.parse(cell)


def _broken(source: str, cell: str) -> Statement:
    return Statement(source, None, unreadable(cell), may_define(source), may_set(source))


def _statement(node: ast.stmt, lines: list[str], filename: str) -> Statement:
    source = "".join(lines[first_line(node) - 1 : node.end_lineno]).rstrip()
    try:
        if isinstance(node, ast.Expr):
            code = compile(ast.Expression(node.value), filename, "eval")
        else:
            code = compile(ast.Module([node], []), filename, "exec", __future__.annotations.compiler_flag)
    except _NOT_PYTHON:
        return _broken(source, "".join(lines))
    statement = Statement(source, code, is_blank=is_blank_definition(node))
    statement.sets = _names([code], "STORE_NAME", "STORE_GLOBAL", "DELETE_NAME")
    statement.reads = _names([code], "LOAD_NAME", "LOAD_GLOBAL")
    inner = list(_nested(code))
    statement.changes = _names(inner, "STORE_GLOBAL")
    statement.reads_later = statement.changes | _names(inner, "LOAD_NAME", "LOAD_GLOBAL")
    statement.is_import = isinstance(node, ast.Import | ast.ImportFrom)
    statement.only_defines = statement.is_import or isinstance(node, ast.FunctionDef | ast.ClassDef)
    if isinstance(getattr(node, "value", None), ast.Lambda):
        statement.functions = set(statement.sets)
    for part in ast.walk(node):
        match part:
            case ast.FunctionDef(name) if name in statement.sets:
                statement.functions.add(name)
            case ast.Attribute() | ast.Subscript() if isinstance(part.ctx, ast.Store) or _is_mutator(part):
                statement.changes |= _holder(part) & (statement.reads | statement.reads_later)
            case ast.alias("*"):
                statement.sets.add("*")
    statement.imports = _names([code, *inner], "IMPORT_NAME")
    return statement


def _holder(node: ast.expr) -> set[str]:
    """The variable that `table[key].rows` starts with."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return {node.id} if isinstance(node, ast.Name) else set()


def _is_mutator(node: ast.expr) -> bool:
    return isinstance(node, ast.Attribute) and node.attr in _MUTATORS


def _names(codes: list[CodeType], *operations: str) -> set[str]:
    return {step.argval for code in codes for step in _instructions(code) if step.opname in operations}


@functools.lru_cache(maxsize=16)
def _instructions(code: CodeType) -> list[dis.Instruction]:
    return list(dis.get_instructions(code))


def _nested(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _nested(constant)
