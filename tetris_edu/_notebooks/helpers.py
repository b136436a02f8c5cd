"""A student's own .py files, as modules that their answers can import. They come from memory, never from a disk."""

import contextlib
import posixpath
import re
import site
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

from tetris_edu._course import Function
from tetris_edu._notebooks import exercise_file, program_file
from tetris_edu._notebooks.quietly import Libraries
from tetris_edu._notebooks.statements import statements_in
from tetris_edu._running.namespaces import STUDENT_MARK

_LIBRARIES = {"numpy", "tetris_edu", *sys.stdlib_module_names}
_IMPORT = re.compile(r"^[ \t]*(?:from|import)[ \t]+([\w., ]+)", re.MULTILINE)


@dataclass
class Helpers:
    """The modules that one notebook sees. Each Helpers runs a module once, as each kernel does."""

    sources: Mapping[str, str]  # of all the student's .py files, by path
    notebook: str  # its path
    root: Path | None = None  # the folder that those paths start from
    libraries: Libraries = field(default_factory=Libraries)
    _modules: dict[str, ModuleType] = field(default_factory=dict, init=False)

    def anew(self, **tools: Function) -> "Helpers":
        return replace(self, libraries=Libraries(**tools))

    def names(self, module: str) -> dict[str, Any]:
        return self.libraries.names(module, self._import)

    def in_their_folder(self) -> contextlib.AbstractContextManager[object]:
        """Inside this, the notebook's code finds the files that lie beside it."""
        folder = self.root and self.root / posixpath.dirname(self.notebook)
        return contextlib.chdir(folder) if folder and folder.is_dir() else contextlib.nullcontext()

    def run_in(self, names: dict[str, Any], module: str) -> None:
        path = self.path_of(module)
        for statement in statements_in(self.sources.get(path, "")):
            exec(statement.code or compile(statement.source, path, "exec"), names)

    def imported_by(self, cells: Iterable[str]) -> list[str]:
        return list(dict.fromkeys(self.modules_of(cells).values()))

    def modules_of(self, cells: Iterable[str]) -> dict[str, str]:
        """The path of each file that these cells import, and that those do, by its module's name. This runs nothing."""
        found: dict[str, str] = {}
        waiting = list(cells) if self.sources else []
        while waiting:
            for words in (line.replace(",", " ").split() for line in _IMPORT.findall(waiting.pop())):
                if words and words[0].partition(".")[0] not in _LIBRARIES:
                    names = [*words, *(f"{words[0]}.{word}" for word in words[1:])]
                    new = {name: path for name in names if name not in found and (path := self.path_of(name))}
                    found |= new
                    waiting += [self.sources[path] for path in new.values()]
        return found

    def _place(self, name: str) -> str:
        return posixpath.join(posixpath.dirname(self.notebook), *name.split("."))

    def path_of(self, name: str) -> str:
        """Beside the notebook, or else as a platform renames it: ann_12_34_helpers-1.py, or helpers - Ann.py."""
        if name.partition(".")[0] in _LIBRARIES:
            return ""
        for path in (f"{self._place(name)}.py", f"{self._place(name)}/__init__.py"):
            if path in self.sources:
                return path
        renamed = re.compile(rf"(.*(/|_file_|\d_| - ))?{re.escape(name)}(-\d+| ?\(\d+\)| - [^/]+)?\.py")
        return max(filter(renamed.fullmatch, self.sources), default="")

    def _is_theirs(self, name: str) -> bool:
        folder = f"{self._place(name)}/"
        return bool(self.path_of(name)) or any(path.startswith(folder) for path in self.sources)

    def _import(self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
        if level and STUDENT_MARK in globals and globals.get("__package__"):
            name, level = ".".join(filter(None, [globals["__package__"].rsplit(".", level - 1)[0], name])), 0
        top, teachers = name.partition(".")[0], exercise_file.module_in_use()
        if teachers and name == teachers.__name__ and top not in _LIBRARIES:  # even if they did not hand it in
            return teachers
        if level or top in _LIBRARIES or not self._is_theirs(name):
            return self.libraries.import_(name, globals, locals, fromlist, level)
        module = self._module(name)
        for part in fromlist or ():
            if not hasattr(module, part) and self._is_theirs(f"{name}.{part}"):
                self._module(f"{name}.{part}")
        return module if fromlist else self._module(top)

    def _module(self, name: str) -> ModuleType:
        package, _, last = name.rpartition(".")
        parent = self._module(package) if package else None
        path = self.path_of(name)
        if name not in self._modules and exercise_file.is_teachers(path, source := self.sources.get(path, "")):
            their_copy = exercise_file.ExerciseFile(f"{name}.py", source)
            self._modules[name] = exercise_file.module_in_use() or exercise_file.run(their_copy)
        if name not in self._modules:
            module = self._modules[name] = ModuleType(name)
            module.__package__ = name if path.endswith("/__init__.py") else package
            vars(module).update(self.names(name))
            try:
                self.run_in(vars(module), name)
            except BaseException:
                del self._modules[name]
                raise
            if parent:
                setattr(parent, last, module)
        return self._modules[name]


def hides_a_library(path: str) -> bool:
    if path == program_file.NAME or not (module := re.fullmatch(r"(\w+)(\.py|/__init__\.py)", path)):
        return False
    name = module[1]
    return name in {"tetris_edu", *sys.stdlib_module_names} or bool(PathFinder.find_spec(name, site.getsitepackages()))
