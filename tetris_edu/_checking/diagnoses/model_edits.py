"""Changes that put a part of the model answer, in the student's own names, into one of their lines.

With `while not collides(board, p):` in the answer, and `collides(board, move_piece(piece, 0, 1))` in the model, one
edit gives `while not collides(board, move_piece(p, 0, 1)):`. If that passes, the student is told that `p` must go
through a function first, and never which one.
"""

import ast
from collections.abc import Iterator, Mapping
from itertools import islice, permutations
from typing import Any

from tetris_edu._checking.diagnoses.edits import Edit, copied, replacing
from tetris_edu._checking.diagnoses.model_parts import Lender, is_value, renamed, role_of, words_of
from tetris_edu._checking.diagnoses.reading import Source, called, names, place_of, variables

_MOST_RENAMED = 3  # variables in one part
_MOST_WRAPPED, _MOST_REPLACED = 80, 80
_AROUND: dict[type, str] = {  # the slip, by what the edit puts round the student's part
    ast.Call: "call_missing",
    ast.BinOp: "calculation_unfinished",
    ast.BoolOp: "test_unfinished",
    ast.Attribute: "whole_for_part",
    ast.Subscript: "whole_for_part",
}

Change = tuple[Any, Any]  # a part of the answer, and what to write instead


def model_edits(lender: Lender, parts: list[ast.AST]) -> list[Edit]:
    """Edits of these parts, the likeliest first."""
    source = lender.source
    values = [part for part in reversed(parts) if is_value(part, source)]
    values = [value for value in values if not isinstance(source.parents[value], ast.Attribute | ast.Expr)]
    changes = [_narrowed(*change) for change in _replaced(lender, values[::-1])]
    changes += islice(_wrapped(lender, values), _MOST_WRAPPED)
    edits = {}
    for old, new in changes:
        if (text := ast.unparse(new)) != ast.unparse(old):
            edits[old, text] = replacing(source, old, new, _slip(old, new, source))
    return sorted(edits.values(), key=lambda edit: _likelihood(edit, source))


def _likelihood(edit: Edit, source: Source) -> tuple[int, int]:
    """A call is more often missing where a value is used, unless a line only copies it. A sum is where it is made."""
    if edit.slip not in _AROUND.values():
        return 1, 0
    only_copies = isinstance(edit.part, ast.Name) and isinstance(source.parents[edit.part], ast.Assign)
    if only_copies or edit.slip == "calculation_unfinished":
        return -1, edit.line
    return 0, -edit.line


def _narrowed(old: Any, new: Any) -> Change:
    """The smallest parts that differ: for `f(a, b)` and `f(a, g(b))`, they are `b` and `g(b)`."""
    olds, news = list(ast.iter_child_nodes(old)), list(ast.iter_child_nodes(new))
    if type(old) is type(new) and len(olds) == len(news) and getattr(old, "attr", "") == getattr(new, "attr", ""):
        differing = [(a, b) for a, b in zip(olds, news, strict=True) if ast.dump(a) != ast.dump(b)]
        match differing:
            case [(ast.expr() as a, ast.expr() as b)] if a is not getattr(old, "func", None):
                return _narrowed(a, b)
    return old, new


def _operands(node: ast.AST) -> list[Any]:
    match node:
        case ast.Call(function, arguments, keywords):
            owner = [function.value] if isinstance(function, ast.Attribute) else []
            return [*owner, *arguments, *(keyword.value for keyword in keywords)]
        case ast.Subscript(whole) | ast.Attribute(whole):
            return [whole]
    return [child for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr)]


def _slip(old: ast.expr, new: ast.expr, source: Source) -> str:
    if type(new) in _AROUND and not isinstance(old, ast.Constant) and ast.dump(old) in map(ast.dump, _operands(new)):
        return _AROUND[type(new)]
    match old, new:
        case ast.Constant(str()), ast.Constant(str()):
            return "wrong_text"
        case ast.Constant(first), ast.Constant(second) if type(first) is type(second) is int:
            return "wrong_number"
        case ast.Constant(int(number)), ast.Name() | ast.Attribute() if not isinstance(number, bool):
            return "fixed_number"
        case ast.Name() | ast.Attribute(), ast.Name() | ast.Attribute():
            return "wrong_variable"
        case ast.Call(), ast.Call() if called(old) != called(new) and role_of(old, source) == "value":
            if {*map(ast.dump, _operands(old))} & {*map(ast.dump, _operands(new))}:
                return "wrong_function"
    return {"test": "wrong_test", "iter": "wrong_range"}.get(role_of(old, source), "wrong_part")


def _wrapped(lender: Lender, values: list[ast.AST]) -> Iterator[Change]:
    """From the model's `len(rows)` comes `len(...)` round each list of the student's."""
    model, source = lender.model, lender.source
    outers = [node for node in model.source.nodes if type(node) in _AROUND and is_value(node, model.source)]
    theirs = [_outline(node) for node in source.nodes]
    outlines = [_outline(outer) for outer in outers]
    for outer in (outer for outer in outers if theirs.count(_outline(outer)) < outlines.count(_outline(outer))):
        for at, inner in enumerate(operands := _operands(outer)):
            kind = model.kinds.by_place.get(place_of(inner))
            for renaming in list(lender.renamings(*operands[:at], *operands[at + 1 :]))[:1]:
                around = renamed(outer, renaming)
                for value in values if not isinstance(inner, ast.Constant) else ():
                    if kind in (None, lender.kinds.by_place.get(place_of(value), kind)) and names(value):
                        yield value, copied(around, {id(_operands(around)[at]): value})


def _outline(node: ast.AST) -> object:
    return type(node), called(node), getattr(node, "attr", ""), type(getattr(node, "op", None))


def _replaced(lender: Lender, values: list[ast.AST]) -> Iterator[Change]:
    """A part of the model for one that is like it, the smallest changes first."""
    source = lender.source
    own = {name for function in source.functions for name in variables(function)}
    likeliest = [list(lender.renamings(part.node)) for part in lender.model.parts]
    ranked = []
    for node in values:
        words, role, near = words_of(node), role_of(node, source), _names_near(node, source, own)
        for part, renamings in zip(lender.model.parts, likeliest, strict=True):
            if role != part.role and not (role == "test" and isinstance(part.node, ast.Call | ast.Compare)):
                continue
            nearby = _renamings(part.variables, lender.parameters, near)
            for renaming in [*renamings, *(each for each in nearby if each not in renamings)]:
                new_words = {renaming.get(word, word) for word in part.words}
                shared = len(words & new_words)
                if shared > 1 or (shared and len(new_words - words) < 6) or len(new_words) < 3:
                    ranked.append((len(words ^ new_words) - shared / 2, node, part.node, renaming))
                if role == part.role != "value" and renaming in renamings[:1]:
                    ranked.append((3, node, part.node, renaming))
    ranked.sort(key=lambda entry: entry[0])
    return ((node, renamed(new, renaming)) for _, node, new, renaming in ranked[:_MOST_REPLACED])


def _names_near(node: ast.AST, source: Source, own: set[str]) -> list[str]:
    """The variables of its line, and of the loops that it is in."""
    statement = source.statement_of(node)
    near = names(getattr(statement, "test", None) or getattr(statement, "iter", statement))
    near += [name for outer in source.around(statement) if isinstance(outer, ast.For) for name in names(outer.target)]
    return [name for name in dict.fromkeys(near) if name in own][:5]


def _renamings(model_names: list[str], parameters: Mapping[str, str], near: list[str]) -> Iterator[dict[str, str]]:
    """A parameter is the student's parameter, or one of them is a variable that stands for it."""
    free = [name for name in model_names if name not in parameters]
    given = {name: parameters[name] for name in model_names if name in parameters}
    others = [name for name in near if name not in parameters.values()]
    for also in [[], *([name] for name in given)]:
        if len(free + also) <= _MOST_RENAMED:
            for chosen in permutations(others if also else near, len(free + also)):
                yield given | dict(zip(free + also, chosen, strict=True))
