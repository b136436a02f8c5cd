"""Changes that put a part of the model answer, in the student's own names, in place of a part that is like it.

With `while not collides(board, p):` in the answer, and `collides(board, move_piece(piece, 0, 1))` in the model, one
edit gives `while not collides(board, move_piece(p, 0, 1)):`. If that passes, the fault is on that line. The student is
told the line, and never the edit.
"""

import ast
import copy
import functools
from collections.abc import Iterator, Mapping
from itertools import permutations
from typing import Any

from tetris_edu._checking.diagnoses.edits import Edit, replacing
from tetris_edu._checking.diagnoses.reading import Source, names, read_source, variables
from tetris_edu._checking.exercise import Exercise

_MOST_RENAMED = 3  # variables in one part
_MOST_EDITS = 80


class _Filler(ast.NodeTransformer):
    def __init__(self, values: Mapping[str, ast.expr]) -> None:
        self._values = values

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return self._values.get(node.id, node) if isinstance(node.ctx, ast.Load) else node


def _filled(node: ast.expr, values: Mapping[str, ast.expr]) -> Any:
    return _Filler(values).visit(copy.deepcopy(node))


def _is_value(node: ast.AST, source: Source) -> bool:
    is_read = isinstance(node, ast.expr) and isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
    parent = source.parents.get(node)
    return is_read and not isinstance(node, ast.Slice | ast.Starred) and getattr(parent, "func", None) is not node


def _role(node: ast.AST, source: Source) -> str:
    parent = source.parents[node]
    if isinstance(parent, ast.BoolOp | ast.UnaryOp) and not isinstance(parent.op, ast.USub):
        return "test"
    return next((role for role in ("test", "iter") if getattr(parent, role, None) is node), "value")


def _words(node: ast.AST) -> set[str]:
    parts = [part for part in ast.walk(node) if not isinstance(part, ast.expr_context)]
    return {
        repr(part.value)
        if isinstance(part, ast.Constant)
        else getattr(part, "id", getattr(part, "attr", type(part).__name__))
        for part in parts
    }


@functools.lru_cache(maxsize=16)
def _model_parts(exercise: Exercise) -> list[tuple[ast.expr, str, set[str], list[str]]]:
    """Each with its role, its words and its variables. A variable that is set once also comes written out."""
    model = Source(read_source(exercise.model).functions[:1], [])
    if not model.functions:
        return []
    own = variables(model.functions[0])
    stores = [node.id for node in model.nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]
    values: dict[str, ast.expr] = {}
    found: dict[tuple[str, str], ast.expr] = {}
    for statement in model.statements:
        for node in model.nodes:
            if _is_value(node, model) and model.statement_of(node) is statement:
                forms = [node, _filled(node, values)]
                if _role(node, model) == "test":
                    forms += [ast.UnaryOp(ast.Not(), form) for form in forms]
                found |= {(ast.unparse(form), _role(node, model)): form for form in forms}
        match statement:
            case ast.Assign([ast.Name(name)], value) if stores.count(name) == 1 and name not in model.parameters:
                values[name] = _filled(value, values)
    return [(part, role, _words(part), [n for n in names(part) if n in own]) for (_, role), part in found.items()]


def model_edits(exercise: Exercise, source: Source, parts: list[ast.AST]) -> Iterator[Edit]:
    """Edits of these parts, the smallest changes first."""
    theirs = dict(zip(exercise.parameters, source.parameters, strict=False))
    own = {name for function in source.functions for name in variables(function)}
    ranked = []
    for node in parts:
        if not _is_value(node, source) or isinstance(source.parents[node], ast.Attribute):
            continue
        words, role, near = _words(node), _role(node, source), _names_near(node, source, own)
        for part, model_role, model_words, model_names in _model_parts(exercise):
            if role != model_role and not (role == "test" and isinstance(part, ast.Call | ast.Compare)):
                continue
            for renaming in _renamings(model_names, theirs, near):
                new_words = {renaming.get(word, word) for word in model_words}
                if (
                    len(words & new_words) > 1
                    or (words & new_words and len(new_words - words) < 6)
                    or len(new_words) < 3
                ):
                    distance = len(words ^ new_words) - len(words & new_words) / 2
                    ranked.append((distance, node, part, renaming))
    ranked.sort(key=lambda entry: entry[0])
    for _, node, part, renaming in ranked[:_MOST_EDITS]:
        new = _filled(part, {old: ast.Name(name, ast.Load()) for old, name in renaming.items()})
        if ast.dump(new) != ast.dump(node):
            yield replacing(source, node, new, "wrong_part")


def _names_near(node: ast.AST, source: Source, own: set[str]) -> list[str]:
    """The variables of its line, and of the loops that it is in."""
    statement = source.statement_of(node)
    near = names(getattr(statement, "test", None) or getattr(statement, "iter", statement))
    near += [name for outer in source.around(statement) if isinstance(outer, ast.For) for name in names(outer.target)]
    return [name for name in dict.fromkeys(near) if name in own][:5]


def _renamings(model_names: list[str], parameters: Mapping[str, str], near: list[str]) -> Iterator[dict[str, str]]:
    """A parameter is the student's parameter, or one of them is a variable that stands for it."""
    free = [name for name in model_names if name not in parameters]
    others = [name for name in near if name not in parameters.values()]
    for also in [[], *([name] for name in model_names if name in parameters)]:
        if len(free + also) <= _MOST_RENAMED:
            for chosen in permutations(others if also else near, len(free + also)):
                yield {**parameters, **dict(zip(free + also, chosen, strict=True))}
