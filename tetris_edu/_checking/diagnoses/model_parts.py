"""The parts of a model answer, and the student's own names for its variables.

Two variables are counterparts if they are used alike. In `for r in range(HEIGHT): ... board[r, c]`, the `r` is set by a
loop over HEIGHT and read as a first index, and so is the model's `y`.
"""

import ast
import functools
from collections.abc import Hashable, Iterator, Mapping
from itertools import islice, product
from typing import Any, NamedTuple

from tetris_edu._checking.diagnoses.edits import copied
from tetris_edu._checking.diagnoses.reading import Kinds, Source, called, kinds_in, names, read_source, variables
from tetris_edu._checking.exercise import Case, Exercise
from tetris_edu._checking.trials import expectations
from tetris_edu._pictures.painting import new_canvas
from tetris_edu._running.recording import Step, record
from tetris_edu._running.watchdog import StepsOnly

_CHOICES, _MOST_RENAMINGS = 2, 3  # counterparts for one variable, and ways to rename one part
_STEPS_RECORDED = 4000


class Part(NamedTuple):
    node: ast.expr
    role: str
    words: set[str]
    variables: list[str]


class Model(NamedTuple):
    source: Source
    kinds: Kinds
    parts: list[Part]  # a variable that is set once also comes written out


class _Filler(ast.NodeTransformer):
    def __init__(self, values: Mapping[str, ast.expr]) -> None:
        self._values = values

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return self._values.get(node.id, node) if isinstance(node.ctx, ast.Load) else node


def renamed(node: ast.AST, renaming: Mapping[str, str]) -> Any:
    """A copy."""
    new = copied(node)
    for part in ast.walk(new):
        if isinstance(part, ast.Name):
            part.id = renaming.get(part.id, part.id)
    return new


def is_value(node: ast.AST, source: Source) -> bool:
    is_read = isinstance(node, ast.expr) and isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
    parent = source.parents.get(node)
    return is_read and not isinstance(node, ast.Slice | ast.Starred) and getattr(parent, "func", None) is not node


def role_of(node: ast.AST, source: Source) -> str:
    parent = source.parents[node]
    if isinstance(parent, ast.BoolOp | ast.UnaryOp) and not isinstance(parent.op, ast.USub | ast.UAdd):
        return "test"
    return next((role for role in ("test", "iter") if getattr(parent, role, None) is node), "value")


def words_of(node: ast.AST) -> set[str]:
    parts = [part for part in ast.walk(node) if not isinstance(part, ast.expr_context)]
    return {
        repr(part.value)
        if isinstance(part, ast.Constant)
        else getattr(part, "id", getattr(part, "attr", type(part).__name__))
        for part in parts
    }


def model_run(exercise: Exercise, case: Case) -> list[Step]:
    """Its first steps on that case."""
    arguments = [new_canvas(), *case] if exercise.draws else case
    budget = StepsOnly(_STEPS_RECORDED)
    return record(exercise.model, arguments, name=exercise.name, lesson=exercise.lesson, budget=budget).steps


@functools.lru_cache(maxsize=16)
def model_of(exercise: Exercise) -> Model:
    source = Source(read_source(exercise.model).functions[:1], [])
    own = variables(source.functions[0])
    stores = [node.id for node in source.nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]
    values: dict[str, ast.expr] = {}
    found: dict[tuple[str, str], ast.expr] = {}
    for statement in source.statements:
        for node in source.nodes:
            if is_value(node, source) and source.statement_of(node) is statement:
                forms = [node, _Filler(values).visit(copied(node))]
                if role_of(node, source) == "test":
                    forms += [ast.UnaryOp(ast.Not(), form) for form in forms]
                found |= {(ast.unparse(form), role_of(node, source)): form for form in forms}
        match statement:
            case ast.Assign([ast.Name(name)], value) if stores.count(name) == 1 and name not in source.parameters:
                values[name] = _Filler(values).visit(copied(value))
    parts = [
        Part(part, role, words_of(part), [n for n in names(part) if n in own]) for (_, role), part in found.items()
    ]
    return Model(source, kinds_in(model_run(exercise, expectations(exercise)[0][0])), parts)


def _uses(source: Source) -> dict[str, set[object]]:
    """How each variable is set and read, in terms that do not depend on any variable's name."""
    uses: dict[str, set[object]] = {name: {name} for function in source.functions for name in variables(function)}
    for at, name in enumerate(source.parameters):
        uses[name] |= {("parameter", at, weight) for weight in range(9)}
    for node in source.nodes:
        if isinstance(node, ast.Name) and node.id in uses:
            parent, statement = source.parents[node], source.statement_of(node)
            place = (type(parent), called(parent), list(ast.iter_child_nodes(parent)).index(node))
            uses[node.id].add((type(node.ctx), place))
            if isinstance(node.ctx, ast.Store):
                given = getattr(statement, "iter", getattr(statement, "value", None)) or statement
                uses[node.id] |= {(word, isinstance(statement, ast.For)) for word in words_of(given) - uses.keys()}
                uses[node.id].add((source.depth_of(statement), isinstance(statement, ast.For)))
    return uses


class Lender:
    """Puts the model's parts into the names of one answer."""

    def __init__(self, exercise: Exercise, source: Source, kinds: Kinds) -> None:
        self.model, self.source, self.kinds = model_of(exercise), source, kinds
        self.parameters = dict(zip(exercise.parameters, source.parameters, strict=False))
        theirs = _uses(source)
        self._counterparts = {name: self._like(name, uses, theirs) for name, uses in _uses(self.model.source).items()}

    def _like(self, name: str, uses: set[Hashable], theirs: dict[str, set[object]]) -> list[str]:
        kind = self.model.kinds.by_name.get(name)
        alike = [other for other in theirs if kind is None or self.kinds.by_name.get(other, kind) is kind]
        return sorted(alike, key=lambda other: -len(uses & theirs[other]) / len(uses | theirs[other]))[:_CHOICES]

    def renamings(self, *nodes: ast.AST) -> Iterator[dict[str, str]]:
        """For the variables in these parts of the model, the likeliest first."""
        own = list(dict.fromkeys(name for node in nodes for name in names(node) if name in self._counterparts))
        choices = islice(product(*(enumerate(self._counterparts[name]) for name in own)), 256)
        ranked = sorted(choices, key=lambda choice: sum(rank for rank, _ in choice))
        renamings = ({old: new for old, (_, new) in zip(own, choice, strict=True)} for choice in ranked)
        return islice((each for each in renamings if len({*each.values()}) == len(own)), _MOST_RENAMINGS)
