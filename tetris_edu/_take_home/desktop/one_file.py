"""Puts answers from many notebooks into one file, in which each name has one meaning.

    lesson 4:  STEP = 1       def fits(...): ...      def try_move(...): ... STEP ... fits ...
    lesson 7:  STEP = (0, 1)  def fits(...): ...      def after_key(...): ... STEP ... fits ...

The two `fits` come from the same lines, so the file has one. The two `STEP` do not, so the second becomes `STEP_2`.
"""

import builtins
from collections.abc import Hashable, Iterable, Set
from itertools import count

from tetris_edu._notebooks.reader import Version
from tetris_edu._take_home.desktop.given import given
from tetris_edu._take_home.desktop.lines import COURSE, CannotTravel, Line, Lines, Variable, outside_library
from tetris_edu._take_home.desktop.uses import edited, renaming, replacing
from tetris_edu._take_home.excerpt import NOTEBOOK, Excerpt

_BUILTINS = set(vars(builtins)) - {"open", "display", "get_ipython"}
# What a notebook has for looking at a value. An answer may still call one.
_STAND_INS = {"display", "show"}


class OneFile:
    def __init__(self, offered: Set[str], reserved: Set[str], imports: Iterable[str]) -> None:
        """Any answer may use the offered names. The reserved ones and the imports are the rest of the program's."""
        self.imports = list(imports)
        self.written: set[str] = set()  # the exercises that it holds so far
        self._offered = {*offered, *_BUILTINS}
        self._names: dict[Hashable, str] = {}  # by a variable's own name and the lines behind it
        for line in (Line(NOTEBOOK, source) for source in self.imports):
            self._names |= {(variable.name, line.source): variable.name for variable in line.stores}
        self._taken = {*self._offered, *reserved, *self._names.values(), *_STAND_INS, "open"}

    def add(self, version: Version, found: Excerpt) -> list[str]:
        """The answer, and those of its statements that the file does not have yet. Raises CannotTravel."""
        lines = Lines(version, found, self.written)
        needed = lines.behind(lines.answer)
        variables = lines.variables_in(needed)
        outside = {variable.name for variable in variables if variable.place == COURSE} - self._offered
        if needs := {*filter(None, map(outside_library, needed)), *(outside - _STAND_INS)}:
            raise CannotTravel(min(needs))
        texts = [given(name) for name in sorted(outside)]
        self._offered |= outside
        names, new = {lines.answer: found.name}, {lines.answer}
        for variable in variables:
            if variable.place != COURSE and variable != lines.answer:
                key = (variable.name, *(line.source for line in lines.behind(variable)))
                if key not in self._names:
                    self._names[key] = self._free_name(variable, lines)
                    new.add(variable)
                names[variable] = self._names[key]
        for line in needed:
            if lines.makes[line] & new:
                (self.imports if line.is_import else texts).append(_renamed(line, lines, names))
        return texts

    def _free_name(self, variable: Variable, lines: Lines) -> str:
        """Its own if that is free. `helpers.fits` becomes `helpers_fits`."""
        name, uses = variable.name, [(line, use) for line in lines.all for use in line.uses]
        if any(lines.is_dotted(line, use) and lines.variable_at(line, use) == variable for line, use in uses):
            name = f"{variable.place.replace('.', '_')}_{name}"
        if name in self._taken:
            numbered = (f"{name}_{number}" for number in count(2))
            name = next(each for each in numbered if each not in self._taken and each not in lines.words)
        self._taken.add(name)
        return name


def _renamed(line: Line, lines: Lines, names: dict[Variable, str]) -> str:
    edits = []
    for use in line.uses:
        variable = lines.variable_at(line, use)
        name = names.get(variable, variable.name)
        if use.attribute and lines.is_dotted(line, use):
            edits.append(replacing(line.source, use.attribute, name))
        elif name != use.name:
            edits.append(renaming(line.source, use, name))
    return edited(line.source, edits)
