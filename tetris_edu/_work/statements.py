"""Splits a cell into top-level statements, and finds the names that each one makes and needs."""

import __future__

import ast
import dis
import linecache
import re
import warnings
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from types import CodeType

from tetris_edu._base.markup import block, paragraphs, shorten

_MUTATORS = {"append", "extend", "insert", "add", "update", "setdefault", "pop", "remove", "sort", "reverse", "fill"}
_BLOCKS = (ast.If, ast.For, ast.While, ast.Try, ast.With, ast.Match)
_NOT_PYTHON = (SyntaxError, ValueError, RecursionError, MemoryError)


@dataclass(eq=False)
class Statement:
    source: str
    code: CodeType | None = None
    error: str = ""  # why there is no code, as markup
    functions: set[str] = field(default_factory=set)  # which it defines
    sets: set[str] = field(default_factory=set)  # names whose earlier value no longer matters
    changes: set[str] = field(default_factory=set)  # names that it adds to, or may set
    reads: set[str] = field(default_factory=set)  # when it runs
    reads_later: set[str] = field(default_factory=set)  # when one of its functions is called
    changes_later: set[str] = field(default_factory=set)  # likewise
    calls: str = ""  # the function's name, if the statement is a bare call such as `fill_table()`


def may_define(cell: str) -> set[str]:
    """The functions that a cell seems to define, found without parsing it."""
    pattern = r"^[ \t\ufeff\xa0>.]*(?:[Dd]ef\w*[ \t\xa0]+(\w+)|(\w+)[ \t]*=[ \t(]*lambda\b)"
    return {by_def or by_lambda for by_def, by_lambda in re.findall(pattern, cell, re.MULTILINE)}


def statements_in(cell: str) -> list[Statement]:
    # These magics run the cell as it is. The line stays, empty, so that line numbers are those in Jupyter.
    cell = re.sub(r"\A(\s*)%%(time|capture|prun)\b.*", r"\1", cell.lstrip("\ufeff"))
    cell = re.sub(r"^%time +", "", cell, flags=re.MULTILINE)
    filename = f"<cell {zlib.crc32(cell.encode(errors='replace')):x}>"
    with warnings.catch_warnings(action="ignore"):
        try:
            cell, tree = _parsed(cell)
        except _NOT_PYTHON as error:
            return [_broken(cell, error)]
        lines = [line + "\n" for line in cell.split("\n")]
        linecache.cache[filename] = (len(cell), None, lines, filename)
        return [_statement(node, lines, filename) for node in tree.body]


def _parsed(cell: str) -> tuple[str, ast.Module]:
    try:
        return cell, ast.parse(cell)
    except SyntaxError:
        from IPython.core.inputtransformer2 import TransformerManager  # slow to import, and seldom needed

        blank_lines = len(cell) - len(cell.lstrip("\n"))
        cell = "\n" * blank_lines + TransformerManager().transform_cell(cell)  # type: ignore[no-untyped-call]
        return cell, ast.parse(cell)


def _broken(source: str, error: Exception) -> Statement:
    functions = may_define(source)
    names = set(re.findall(r"^(?:class\s+)?(\w+)\s*(?:=|:|\(.*\):)", source, re.MULTILINE))
    text = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
    if isinstance(error, SyntaxError) and error.lineno:
        text = f"line {error.lineno}:  {shorten((error.text or '').strip(), 160)}\n{text}"
    return Statement(
        source, None, paragraphs("Python cannot read the cell:", block(text)), functions, functions | names
    )


def _statement(node: ast.stmt, lines: list[str], filename: str) -> Statement:
    first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
    source = "".join(lines[first - 1 : node.end_lineno]).rstrip()
    try:
        code = compile(ast.Module([node], []), filename, "exec", __future__.annotations.compiler_flag)
    except _NOT_PYTHON as error:
        return _broken(source, error)
    stored = _names(code, "STORE_NAME", "STORE_GLOBAL")
    later = {name for inner in _nested(code) for name in _names(inner, "LOAD_GLOBAL", "LOAD_NAME")}
    statement = Statement(source, code, reads=_names(code, "LOAD_NAME", "LOAD_GLOBAL"), reads_later=later)
    if isinstance(node, ast.FunctionDef):
        statement.functions, statement.sets = {node.name}, stored
        declared = {name for inner in _nested(code) for name in _names(inner, "STORE_GLOBAL")}
        statement.changes_later = declared | (later & set(_changed(node)))
        return statement
    statement.reads |= later  # a comprehension or a class body runs at once
    statement.changes = set(_changed(node))
    if isinstance(node, _BLOCKS):
        statement.functions = {inner.name for inner in ast.walk(node) if isinstance(inner, ast.FunctionDef)} & stored
        statement.changes |= stored
    else:
        statement.sets = stored
    if isinstance(getattr(node, "value", None), ast.Lambda):
        statement.functions = stored
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call) and isinstance(node.value.func, ast.Name):
        statement.calls = node.value.func.id
    if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
        statement.changes = {"*"}
    return statement


def _names(code: CodeType, *operations: str) -> set[str]:
    return {step.argval for step in dis.get_instructions(code) if step.opname in operations}


def _nested(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _nested(constant)


def _changed(statement: ast.stmt) -> Iterator[str]:
    """The names in `table[key] = value` and `cells.append(cell)`."""
    for node in ast.walk(statement):
        if isinstance(node, ast.Subscript | ast.Attribute) and (
            isinstance(node.ctx, ast.Store) or getattr(node, "attr", "") in _MUTATORS
        ):
            while isinstance(node, ast.Subscript | ast.Attribute):
                node = node.value
            if isinstance(node, ast.Name):
                yield node.id
