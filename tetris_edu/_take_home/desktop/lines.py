"""The statements that one answer needs, from its notebook and its own modules, and the variables that they share."""

import ast
import importlib
import re
import sys
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass
from typing import NamedTuple

from tetris_edu._course import taught_by
from tetris_edu._notebooks.reader import Version
from tetris_edu._notebooks.statements import statements_in
from tetris_edu._take_home.desktop.uses import Use, bound_by, edited, replacing, uses_in
from tetris_edu._take_home.excerpt import NOTEBOOK, Excerpt

COURSE = "tetris_edu"
_LIBRARIES = {"numpy", *sys.stdlib_module_names}


class CannotTravel(Exception):
    """An answer needs this module or name, which the program cannot have."""


class Variable(NamedTuple):
    place: str  # NOTEBOOK, one of their modules, or COURSE for all that is not theirs
    name: str  # nothing, for the module itself


@dataclass(eq=False)
class Line:
    place: str
    source: str

    def __post_init__(self) -> None:
        self.tree = ast.parse(self.source)
        self.uses = list(uses_in(self.tree))
        self.is_import = all(isinstance(node, ast.Import | ast.ImportFrom) for node in self.tree.body)

    @property
    def stores(self) -> set[Variable]:
        return {Variable(self.place, use.name) for use in self.uses if use.is_store and not use.is_later}

    @property
    def only_stores(self) -> bool:
        """Otherwise it may change whatever it uses, as `TABLE.append(1)` or `fill_table()` does."""
        match self.tree.body:
            case [ast.FunctionDef() | ast.ClassDef() | ast.AnnAssign(ast.Name())]:
                return True
            case [ast.Assign(targets)]:
                return all(isinstance(target, ast.Name | ast.Tuple) for target in targets)
        return self.is_import


class Lines:
    """An import from the course or from their own module is no line here: it only joins two variables."""

    def __init__(self, version: Version, found: Excerpt, written: Set[str]) -> None:
        """`written` has the functions that the program holds already, which need no second copy."""
        self._modules, self._taught = found.modules, taught_by(version.exercise.lesson)
        self.words = set(re.findall(r"\w+", "\n".join(source for _, source in found.lines)))
        self._joined: dict[Variable, Variable] = {}
        self.all: list[Line] = []
        for place in [*reversed(found.modules), NOTEBOOK]:
            comments = _comments_in(version, place)
            for source in (source for where, source in found.lines if where == place):
                functions = statements_in(source)[0].functions
                if not (functions and functions <= written & self._taught):
                    self._add(Line(place, comments.get(source, source)))
        self._own = {Variable(line.place, use.name) for line in self.all for use in line.uses if use.is_store}
        self._imported = {variable for line in self.all if line.is_import for variable in line.stores}
        self.answer = self._followed(Variable(NOTEBOOK, found.name))
        self.makes = {line: self._made_by(line) for line in self.all}

    def _add(self, line: Line) -> None:
        imports = [node for node in ast.walk(line.tree) if isinstance(node, ast.Import | ast.ImportFrom)]
        if line.is_import:
            self.all += [Line(line.place, text) for node in imports for text in self._libraries_in(node, line.place)]
        else:
            kept = {node: "; ".join(self._libraries_in(node, line.place)) or "pass" for node in imports}
            edits = [replacing(line.source, node, text) for node, text in kept.items() if text != ast.unparse(node)]
            self.all.append(Line(line.place, edited(line.source, edits)))

    def _libraries_in(self, node: ast.Import | ast.ImportFrom, place: str) -> Iterator[str]:
        """One import for each name that comes from a library. The other names are joined to their variables."""
        for alias in node.names:
            module, name = (node.module or "", alias.name) if isinstance(node, ast.ImportFrom) else (alias.name, "")
            home = COURSE if module.partition(".")[0] == COURSE else module
            if home == COURSE or home in self._modules:
                if name != "*":
                    self._joined[Variable(place, bound_by(alias))] = Variable(home, name)
                elif home != COURSE:
                    theirs = {each.name for line in self.all if line.place == home for each in line.stores}
                    self._joined |= {Variable(place, each): Variable(home, each) for each in theirs}
            elif name == "*" and home.partition(".")[0] in _LIBRARIES:
                library = importlib.import_module(module)
                offered = self.words.intersection(getattr(library, "__all__", vars(library)))
                yield from (f"from {module} import {each}" for each in sorted(offered))
            elif module != "__future__":
                yield f"from {module} import {ast.unparse(alias)}" if name else f"import {ast.unparse(alias)}"

    def _followed(self, variable: Variable) -> Variable:
        for _ in self._joined:
            if variable not in self._own:
                variable = self._joined.get(variable, variable)
        return variable if variable in self._own or not variable.name else Variable(COURSE, variable.name)

    def is_dotted(self, line: Line, use: Use) -> bool:
        """Is it the `helpers` of `helpers.fits`?"""
        if not use.attribute:
            return False
        variable = self._followed(Variable(line.place, use.name))
        is_section = variable.place == COURSE and f"{COURSE}.{variable.name}" in sys.modules
        return not variable.name or (is_section and Variable(line.place, use.name) in self._joined)

    def variable_at(self, line: Line, use: Use) -> Variable:
        """In a function, a name that the course has taught is the program's, as it is in a check or a game."""
        if use.is_later and use.name in self._taught:
            return Variable(COURSE, use.name)
        variable = self._followed(Variable(line.place, use.name))
        if use.attribute and self.is_dotted(line, use):
            return self._followed(Variable(variable.place, use.attribute.attr))
        if not variable.name:
            raise CannotTravel(variable.place)
        return variable

    def variables_in(self, lines: Iterable[Line]) -> list[Variable]:
        return list(dict.fromkeys(self.variable_at(line, use) for line in lines for use in line.uses))

    def _made_by(self, line: Line) -> set[Variable]:
        if line.only_stores:
            return line.stores
        reached = [line]
        while more := [
            each for each in self.all if each not in reached and each.stores.intersection(self.variables_in(reached))
        ]:
            reached += more
        return self._own.intersection(self.variables_in(reached)) - self._imported

    def behind(self, variable: Variable) -> list[Line]:
        """All the lines that its value comes from, in their order."""
        found: list[Line] = []
        while True:
            wanted = {variable, *self.variables_in(found)}
            before, found = found, [line for line in self.all if self.makes[line] & wanted]
            if found == before:
                return found


def _comments_in(version: Version, place: str) -> dict[str, str]:
    """For the source of each statement there, the same with its comments."""
    statements = [*version.statements, version.definition]
    if place != NOTEBOOK:
        helpers = version.replay.helpers
        statements = statements_in(helpers.sources[helpers.path_of(place)])
    return {each.source: each.with_comments for each in statements if each.code}


def outside_library(line: Line) -> str:
    """A module that it imports, and that a computer with only Python and NumPy does not have."""
    modules = {module for statement in statements_in(line.source) for module in statement.imports}
    return min((module or "." for module in modules if module.partition(".")[0] not in _LIBRARIES), default="")
