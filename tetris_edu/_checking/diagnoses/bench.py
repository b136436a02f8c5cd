"""Runs an answer with edits made to it. Everything is paid for in steps, so it ends alike on every machine."""

import ast
import sys
import warnings
from collections.abc import Iterator
from itertools import accumulate
from types import CodeType, FunctionType, ModuleType
from typing import Any

from tetris_edu._checking.diagnoses.edits import SIZES, changed
from tetris_edu._checking.diagnoses.reading import LOOPS, Source, called, names
from tetris_edu._checking.exercise import Exercise, Trial
from tetris_edu._checking.trials import Runner
from tetris_edu._pictures.painting import Painting
from tetris_edu._running.linking import names_in
from tetris_edu._running.watchdog import Budget

_A_NODE, _A_CALL, _A_PICTURE = 2, 100, 1500  # what compiling, calling and looking at a drawing cost, in steps
_STEPS_TO_CONFIRM = 40_000
_SIZE_OF, _MOST_BYTES = "size of", 20_000  # a name that no student can have
_HARMLESS_MODULES = {"numpy", "math", "copy", "tetris_edu"}
_MOST_NODES = 1500
_MAKE_ARRAYS = {"zeros", "ones", "full", "empty"}


def is_safe(answer: Any, source: Source, exercise: Exercise) -> bool:
    """An edited answer is code that nobody wrote. It must not reach a file, nor fill the memory in one step."""
    if not 0 < len(source.nodes) <= _MOST_NODES or answer.__closure__:
        return False
    lines = [line for function in source.functions for line in function.body]
    used = {name: answer.__globals__.get(name) for line in lines for name in names(line)}
    modules = {value.__name__ for value in used.values() if isinstance(value, ModuleType)}
    modules |= {str(getattr(value, "__module__", "")).partition(".")[0] for value in used.values() if callable(value)}
    modules |= {node.name for node in source.nodes if isinstance(node, ast.alias)}
    modules -= {answer.__module__, exercise.model.__module__}
    if modules - _HARMLESS_MODULES or used.keys() & {"open", "exec", "eval", "__import__", "pow"}:
        return False
    return not any(isinstance(node, ast.Pow | ast.LShift | ast.Global) for node in source.nodes)


def _guarded(block: list[Any], in_loop: bool = False) -> list[ast.stmt]:
    """These lines, with a stop for any value that grows in a loop. `n = n * n` soon takes minutes for one step."""
    lines = []
    for line in block:
        inside = in_loop or isinstance(line, LOOPS)
        blocks = {name: _guarded(inner, inside) for name in ("body", "orelse") if (inner := getattr(line, name, None))}
        lines.append(changed(line, **blocks) if blocks else line)
        if in_loop and isinstance(line, ast.Assign | ast.AugAssign):
            target = line.targets[0] if isinstance(line, ast.Assign) else line.target
            for stored in getattr(target, "elts", [target]):
                size = ast.Call(ast.Name(_SIZE_OF, ast.Load()), [changed(stored, ctx=ast.Load())], [])
                guard = ast.Assert(ast.Compare(size, [ast.Lt()], [ast.Constant(_MOST_BYTES)]))
                lines.append(ast.fix_missing_locations(ast.copy_location(guard, line)))
    return lines


def _sizes(functions: list[ast.FunctionDef]) -> set[str]:
    """The variables that say how large a new array is. With another one, `np.ones(rows)` may ask for 80 GB."""
    calls = [node for function in functions for node in ast.walk(function) if isinstance(node, ast.Call)]
    shapes = [call.args[0] for call in calls if call.args and called(call) in _MAKE_ARRAYS]
    return {name for shape in shapes for name in names(shape) if not name.isupper()}


class Bench:
    """`trials` are those of the answer as it was written: the one that is shown, and as many more as are cheap."""

    def __init__(self, exercise: Exercise, answer: Any, source: Source, shown: Trial, others: list[Trial]) -> None:
        others = sorted(others, key=lambda trial: trial.expected.steps)
        costs = accumulate(trial.expected.steps + (_A_PICTURE if exercise.draws else _A_CALL) for trial in others)
        self.trials = [shown, *(trial for trial, cost in zip(others, costs, strict=True) if cost <= _STEPS_TO_CONFIRM)]
        self._source, self._budget = source, Budget()
        more = (*SIZES, *names_in(exercise.model.__code__))  # for the linker to supply
        code = answer.__code__.replace(co_names=answer.__code__.co_names + more)
        copy = FunctionType(code, answer.__globals__, answer.__name__, answer.__defaults__)
        self._run = Runner(exercise, copy, self._budget)
        self._order = list(range(len(self.trials)))
        self._sizes = _sizes(source.functions) if _MAKE_ARRAYS & {*code.co_names} else None

    def allow(self, steps: int) -> None:
        self._budget = self._run.budget = Budget(in_all=steps)

    @property
    def spent(self) -> bool:
        return self._budget.spent

    def load(self) -> bool:
        """From now on it runs the tree as it is at this moment, if that is Python."""
        self._budget.left -= _A_NODE * len(self._source.nodes)
        if self._sizes is not None and not _sizes(self._source.functions) <= self._sizes:
            return False
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.Module(_guarded(self._source.functions), [])
                module = compile(tree, "<edited>", "exec", dont_inherit=True, optimize=0)
        except (SyntaxError, ValueError, TypeError):
            return False
        codes = [code for code in module.co_consts if isinstance(code, CodeType)]
        return self._run.use_code(codes, {_SIZE_OF: sys.getsizeof})

    def trial(self, at: int) -> Trial:
        case, expected, old = self.trials[at]
        self._budget.steps = 200 + 3 * max(expected.steps, 0 if old.fault else old.steps)
        got = self._run(case)
        self._budget.left -= _A_PICTURE if isinstance(got.value, Painting) else _A_CALL
        return Trial(case, expected, got)

    def each_trial(self) -> Iterator[tuple[int, Trial]]:
        """It begins with the one at which the last caller stopped: the case that refused one edit refuses many."""
        for at in self._order.copy():
            self._order.remove(at)
            self._order.insert(0, at)
            yield at, self.trial(at)

    def passes(self) -> bool:
        return not any(trial.failed for _, trial in self.each_trial())
