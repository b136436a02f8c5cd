"""Finds where a piece of code uses a global name, and changes those places without touching the rest of its text."""

import ast
import re
from collections.abc import Iterable, Iterator, Set
from typing import NamedTuple

Placed = ast.stmt | ast.expr | ast.alias
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_SCOPES = (ast.FunctionDef, ast.Lambda, ast.ClassDef, *_COMPREHENSIONS)


class Use(NamedTuple):
    name: str
    node: Placed
    is_later: bool  # it is in a function, so it is looked up when that is called
    attribute: ast.Attribute | None = None  # the whole of `name.attribute`

    @property
    def is_store(self) -> bool:
        return not isinstance(self.node, ast.Name) or not isinstance(self.node.ctx, ast.Load)


class Edit(NamedTuple):
    start: int  # in bytes, as Python counts columns
    end: int
    text: str


def bound_by(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def uses_in(node: ast.AST, local: Set[str] = frozenset(), is_later: bool = False) -> Iterator[Use]:
    """Annotations are left out, because the program never runs them."""
    match node:
        case ast.Name(name) if name not in local:
            yield Use(name, node, is_later)
        case ast.Attribute(ast.Name(name) as holder) if name not in local:
            yield Use(name, holder, is_later, node)
        case ast.alias() if not is_later:
            yield Use(bound_by(node), node, is_later)
        case ast.Global(names):
            yield from (Use(name, node, is_later) for name in names)
        case ast.AnnAssign(target, _, value):
            yield from _uses_in_all([target, value], local, is_later)
        case ast.FunctionDef(name) | ast.ClassDef(name):
            if name not in local:
                yield Use(name, node, is_later)
            yield from _uses_in_scope(node, local, is_later)
        case ast.Lambda():
            yield from _uses_in_scope(node, local, is_later)
        case _ if isinstance(node, _COMPREHENSIONS):
            first, *others = node.generators
            results = [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
            inner = {*local, *_stored([loop.target for loop in node.generators])}
            yield from uses_in(first.iter, local, is_later)
            yield from _uses_in_all([*first.ifs, *others, *results], inner, is_later)
        case _:
            yield from _uses_in_all(ast.iter_child_nodes(node), local, is_later)


def _uses_in_all(nodes: Iterable[ast.AST | None], local: Set[str], is_later: bool) -> Iterator[Use]:
    return (use for node in nodes if node for use in uses_in(node, local, is_later))


def _uses_in_scope(node: ast.FunctionDef | ast.Lambda | ast.ClassDef, local: Set[str], is_later: bool) -> Iterator[Use]:
    if not isinstance(node, ast.Lambda):
        yield from _uses_in_all(node.decorator_list, local, is_later)
    if isinstance(node, ast.ClassDef):
        yield from _uses_in_all(node.bases, local, is_later)
        for member in node.body:
            if isinstance(member, ast.FunctionDef):
                yield from _uses_in_scope(member, local, is_later)
            else:
                yield from uses_in(member, {*local, *_stored(node.body)}, is_later)
        return
    body = [node.body] if isinstance(node, ast.Lambda) else node.body
    parameters = [part.arg for part in ast.iter_child_nodes(node.args) if isinstance(part, ast.arg)]
    declared = {name for part in _in_scope(body) if isinstance(part, ast.Global) for name in part.names}
    yield from _uses_in_all([*node.args.defaults, *node.args.kw_defaults], local, is_later)
    yield from _uses_in_all(body, {*local, *parameters, *_stored(body)} - declared, True)


def _in_scope(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    for node in nodes:
        yield node
        if not isinstance(node, _SCOPES):
            yield from _in_scope(ast.iter_child_nodes(node))


def _stored(nodes: Iterable[ast.AST]) -> Iterator[str]:
    for node in _in_scope(nodes):
        match node:
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name) | ast.ClassDef(name):
                yield name
            case ast.ExceptHandler(name=str(name)) | ast.MatchAs(name=str(name)) | ast.MatchStar(str(name)):
                yield name
            case ast.alias():
                yield bound_by(node)


def replacing(source: str, node: Placed, text: str) -> Edit:
    starts = [0, *(found.end() for found in re.finditer(b"\n", source.encode()))]
    end = starts[(node.end_lineno or node.lineno) - 1] + (node.end_col_offset or 0)
    return Edit(starts[node.lineno - 1] + node.col_offset, end, text)


def renaming(source: str, use: Use, name: str) -> Edit:
    if isinstance(use.node, ast.alias):
        return replacing(source, use.node, f"{use.node.name} as {name}")
    whole = replacing(source, use.node, name)
    text = source.encode()[whole.start : whole.end].decode()  # in bytes, \b knows only English letters
    if not (found := re.search(rf"\b{use.name}\b", text)):
        return whole
    start, end = (whole.start + len(text[:at].encode()) for at in found.span())
    return Edit(start, end, name)


def edited(source: str, edits: Iterable[Edit]) -> str:
    data = source.encode()
    for start, end, text in sorted(set(edits), reverse=True):
        data = data[:start] + text.encode() + data[end:]
    return data.decode()
