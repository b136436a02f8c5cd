"""Compiles a function again from its source, with probes that report what it does.

    if x < 0:         becomes    if P.test(0, True) if P.value(1, P.value(2, x) < 0) else P.test(0, False):
        x = 0                        x = 0
                                     P.line(3, None)

A probe takes the number of a node of the source and a value, and gives the value back. Every operation still happens
once, in the function's own frame and on its own line, so results and errors are the same as without probes.
"""

import __future__

import ast
import copy
import functools
import warnings
from collections.abc import Iterator
from types import CodeType
from typing import Any

from tetris_edu._running.source import last_line, statements_of

PROBES = ("start", "line", "test", "leave", "end", "value")
_LISTENER = "\0 the listener"  # a constant that holds its place, so that the function needs no new name
_WATCHED = (ast.Name, ast.Attribute, ast.Subscript, ast.Call, ast.BinOp, ast.UnaryOp, ast.Compare)


class _Prober(ast.NodeTransformer):
    def __init__(self, numbers: dict[ast.AST, int], values: bool) -> None:
        self._numbers, self._values, self._inside = numbers, values, False

    def _probe(self, probe: str, node: Any, value: ast.expr | None = None) -> ast.expr:
        """It stands at the node's first character, so that it adds no line for the watchdog to count."""
        method = ast.Attribute(ast.Constant(_LISTENER), probe, ast.Load())
        call = ast.Call(method, [ast.Constant(self._numbers[node]), value or ast.Constant(None)], [])
        call.lineno = call.end_lineno = node.lineno
        call.col_offset = call.end_col_offset = node.col_offset
        return call

    def _statement(self, probe: str, node: ast.AST, value: ast.expr | None = None) -> ast.stmt:
        call = self._probe(probe, node, value)
        return ast.copy_location(ast.Expr(call), call)

    def _watched(self, node: ast.expr) -> ast.expr:
        """The expression with a probe on it, whatever its kind."""
        visited: ast.expr = self.visit(node)
        return self._probe("value", node, node) if self._values and visited is node else visited

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.pattern) or (isinstance(node, ast.expr) and self._inside and not self._values):
            return node
        new = super().visit(node)
        if not self._inside:
            return new
        if isinstance(node, _WATCHED) and isinstance(getattr(node, "ctx", ast.Load()), ast.Load):
            return self._probe("value", node, node)
        if isinstance(node, ast.Break | ast.Continue):
            return [self._statement("line", node), node]
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):  # a docstring
            return node
        if isinstance(node, ast.stmt) and not hasattr(node, "body") and not isinstance(node, ast.Return | ast.Match):
            return [node, self._statement("line", node)]
        return new

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        at = 0 if ast.get_docstring(node) is None else 1
        outside, self._inside = self._inside, True
        body = self.generic_visit(ast.Module(node.body[at:], []))
        assert isinstance(body, ast.Module)
        node.body[at:] = [self._statement("start", node), *body.body, self._statement("end", node)]
        self._inside = outside
        return node

    def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
        """Inside a function, a lambda is a part of its line."""
        if self._inside:
            return self.generic_visit(node)
        self._inside = True
        result = self._probe("leave", node, self.visit(node.body))
        node.body = ast.BoolOp(ast.Or(), [self._probe("start", node), result])
        self._inside = False
        return node

    def visit_Return(self, node: ast.Return) -> ast.AST:
        node.value = self._probe("leave", node, node.value and self.visit(node.value))
        return node

    def visit_If(self, node: ast.If | ast.While) -> ast.AST:
        self.generic_visit(node)
        yes, no = (self._probe("test", node, ast.Constant(way)) for way in (True, False))
        node.test = ast.copy_location(ast.IfExp(node.test, yes, no), node.test)
        return node

    visit_While = visit_If

    def visit_For(self, node: ast.For) -> ast.AST:
        self.generic_visit(node)
        node.body.insert(0, self._statement("test", node, ast.Constant(True)))
        node.orelse.insert(0, self._statement("test", node, ast.Constant(False)))
        return node

    def visit_ExceptHandler(self, node: ast.ExceptHandler | ast.With) -> ast.AST:
        self.generic_visit(node)
        node.body.insert(0, self._statement("line", node))
        return node

    visit_With = visit_ExceptHandler

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        node.value, node.slice = self._watched(node.value), self._watched(node.slice)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        node.func = self.visit(node.func)
        node.args = [self.visit(part) if isinstance(part, ast.Starred) else self._watched(part) for part in node.args]
        for keyword in node.keywords:
            keyword.value = self._watched(keyword.value)
        return node


def _codes(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _codes(constant)


def _identity(code: CodeType) -> object:
    return code.co_name, code.co_firstlineno, sorted(code.co_varnames), code.co_freevars


@functools.lru_cache(maxsize=64)
def _compiled(code: CodeType, file: str, statement: ast.stmt, values: bool) -> tuple[CodeType, list[ast.AST]] | None:
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT | code.co_flags & __future__.annotations.compiler_flag
    try:
        with warnings.catch_warnings(action="ignore"):  # they were shown when the cell ran
            tree = ast.Module([statement], [])
            probed = copy.deepcopy(tree)
            _Prober({node: number for number, node in enumerate(ast.walk(probed))}, values).visit(probed)
            module = compile(ast.fix_missing_locations(probed), file, "exec", flags, dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError):
        return None
    found = [new for new in _codes(module) if _identity(new) == _identity(code)]
    return (found[0], list(ast.walk(tree))) if len(found) == 1 else None


def with_probes(code: CodeType, values: bool) -> tuple[CodeType, list[ast.AST]] | None:
    """The new code, and its source's nodes by number. None if its source cannot be found."""
    found = [each for each in statements_of(code.co_filename) if last_line(each) >= code.co_firstlineno]
    return _compiled(code, code.co_filename, found[0], values) if found else None


def reporting_to(listener: object, code: CodeType) -> CodeType:
    """Code with probes, ready to run: they call the listener's methods of their names."""
    constants = [reporting_to(listener, c) if isinstance(c, CodeType) else c for c in code.co_consts]
    return code.replace(co_consts=tuple(listener if type(c) is str and c == _LISTENER else c for c in constants))
