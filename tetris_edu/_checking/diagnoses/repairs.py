"""Finds the faulty line by changing it: if one small edit makes an answer pass, the slip is where that edit was.

Each edit is tried first on the case that the student sees, so a repair is always about that case. An answer may have
two slips. An edit that makes a part of that case right, and nothing worse, is then kept while a second one is looked
for. The search has a budget in steps, so it ends at the same edit on every machine.
"""

import ast
import sys
import warnings
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from itertools import accumulate
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

import numpy as np

from tetris_edu._checking.diagnoses.edits import Edit, changed, small_edits
from tetris_edu._checking.diagnoses.line_edits import line_edits
from tetris_edu._checking.diagnoses.model_edits import model_edits
from tetris_edu._checking.diagnoses.reading import LOOPS, Source, names, read_source
from tetris_edu._checking.exercise import Exercise, Trial
from tetris_edu._checking.trials import Runner
from tetris_edu._course import taught_by
from tetris_edu._pictures.painting import Painting
from tetris_edu._running.linking import names_in
from tetris_edu._running.values import Kind, difference, frozen
from tetris_edu._running.watchdog import Budget, many_calls

# The likeliest slips first. The last ones can often make up for a slip on another line.
_ORDER = """compared_for_assigned result_not_kept return_in_loop test_not_needed not_reset not_updated reset_each_round
    if_for_elif else_of_last_if elif_for_if if_for_while indented_too_far not_indented line_not_needed test_inverted
    true_for_false bound_off_by_one and_or wrong_operator wrong_sign swapped missing_brackets wrong_function
    tests_in_wrong_order break_for_skip loop_goes_on total_replaced position_for_item wrong_comparison part_not_needed
    wrong_order wrong_variable number_off_by_one fixed_number""".split()
_STEPS, _STEPS_TO_CONFIRM = 150_000, 25_000
_A_NODE, _A_CALL, _A_PICTURE = 1, 50, 1000  # what compiling, calling and looking at a drawing cost, in steps
_ENOUGH_CASES = 5  # of fewer, half can come right by luck
_FIRST_EDITS = 2  # that are kept while a second is looked for
_SIZE_OF, _MOST_BYTES = "size of", 20_000  # a name that no student can have
_HARMLESS_MODULES = {"numpy", "math", "copy", "tetris_edu"}
_MOST_NODES = 1500

Misses = frozenset[Hashable]  # the parts of a result that are wrong
_ALL: Misses = frozenset(["all of it"])


class Repair(NamedTuple):
    edit: Edit
    is_whole: bool  # this edit alone makes every case right


def _differences(got: Any, right: Any) -> Iterable[Hashable]:
    if type(got) is type(right) is Painting:
        return _differences(got.found, right.found)
    if type(got) is type(right) is np.ndarray and got.shape == right.shape:
        return list(np.flatnonzero(got != right))
    if type(got) is type(right) is list:
        return {*map(frozen, got)} ^ {*map(frozen, right)}
    if isinstance(got, tuple) and isinstance(right, tuple) and len(got) == len(right):
        return [(at, part) for at, pair in enumerate(zip(got, right, strict=True)) for part in _differences(*pair)]
    return [] if frozen(got) == frozen(right) else ["the value"]


def _misses(trial: Trial) -> Misses:
    if not trial.failed:
        return frozenset()
    if trial.got.fault:
        return _ALL
    changed = ["the argument"] if difference(trial.got.changed, trial.expected.changed) else []
    return frozenset(["something", *changed, *_differences(trial.got.value, trial.expected.value)])


def _is_safe(answer: Any, source: Source, exercise: Exercise) -> bool:
    """An edited answer is code that nobody wrote. It must not reach a file, nor fill the memory in one step."""
    used = {name: answer.__globals__.get(name) for line in source.statements for name in names(line)}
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


def _reads(source: Source) -> set[str]:
    """The variables that are set on one line and read on another."""
    assignments = [node for node in source.nodes if isinstance(node, ast.Assign | ast.AugAssign)]
    made = {name for assignment in assignments for name in names(assignment, ast.Store)}
    return {
        node.id
        for node in source.nodes
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id in made
    }


class _Search:
    def __init__(self, exercise: Exercise, answer: FunctionType, source: Source, trials: list[Trial]) -> None:
        self._source, self._trials, self.budget = source, trials, Budget(in_all=_STEPS)
        more = ("WIDTH", "HEIGHT", "SQUARE_SIZE", *names_in(exercise.model.__code__))  # for the linker to supply
        code = answer.__code__.replace(co_names=answer.__code__.co_names + more)
        copy = FunctionType(code, answer.__globals__, answer.__name__, answer.__defaults__)
        self._run = Runner(exercise, copy, self.budget)
        self._order = list(range(len(trials)))

    def _load(self) -> bool:
        """Make the runner call the tree as it is now."""
        self.budget.left -= _A_NODE * len(self._source.nodes)
        try:
            tree = ast.Module(_guarded(self._source.functions), [])
            module = compile(tree, "<edited>", "exec", dont_inherit=True, optimize=0)
        except (SyntaxError, ValueError, TypeError):
            return False
        codes = [code for code in module.co_consts if isinstance(code, CodeType)]
        return self._run.use_code(codes, {_SIZE_OF: sys.getsizeof})

    @many_calls()
    def _outcome(self, before: list[Misses], first: int) -> list[Misses] | None:
        """What is still wrong in each case, if the first is better and none is worse."""
        after = before.copy()
        for at in dict.fromkeys([first, *self._order]):
            case, expected, old = self._trials[at]
            self.budget.steps = 200 + 3 * max(expected.steps, 0 if old.fault else old.steps)
            got = self._run(case)
            self.budget.left -= _A_PICTURE if isinstance(got.value, Painting) else _A_CALL
            after[at] = _misses(Trial(case, expected, got))
            is_worse = before[at] != _ALL and not after[at] <= before[at]
            if is_worse or self.budget.spent or (at == first and not _is_progress(before[at], after[at])):
                self._order.sort(key=lambda other: other != at)  # the case that refused one edit refuses many
                return None
        return after

    def improvements(self, edits: Iterable[Edit], before: list[Misses]) -> Iterator[tuple[Edit, list[Misses]]]:
        first = next(at for at, misses in enumerate(before) if misses)
        for edit in edits:
            if self.budget.spent:
                return
            with edit.made():
                after = self._outcome(before, first) if self._load() else None
            if after is not None:
                yield edit, after


def _is_progress(before: Misses, after: Misses) -> bool:
    """Almost any edit can turn an error into a wrong result."""
    return not after if before == _ALL else after < before


def _is_convincing(before: list[Misses], after: list[Misses]) -> bool:
    """Is an edit that leaves something wrong still no luck? It must fix half of the cases, or one field in all."""
    if _ALL in before:
        return False
    fields = [{part[0] for misses in side for part in misses if isinstance(part, tuple)} for side in (before, after)]
    return fields[1] < fields[0] or (
        not after[0] and 2 * sum(map(bool, after)) <= sum(map(bool, before)) and len(before) >= _ENOUGH_CASES
    )


def _likelihood(edit: Edit) -> tuple[int, bool]:
    """`for x, y in` is more often right than the `[x, y]` below it."""
    return _ORDER.index(edit.slip), isinstance(getattr(edit.part, "ctx", None), ast.Store)


def _edits(
    exercise: Exercise | None, source: Source, lines: set[int] | None, kinds: Mapping[str, Kind]
) -> Iterator[Edit]:
    """The likeliest first. A part of a line is changed only if the line ran. An exercise lends its model's parts."""
    parts = [node for node in source.nodes if isinstance(node, ast.expr | ast.AugAssign)]
    parts = [part for part in parts if source.statement_of(part) in source.statements]
    idle = {part for part in parts if lines is not None and source.statement_of(part).lineno not in lines}
    found = [*line_edits(source), *small_edits(source, parts, kinds)]
    edits = [edit for edit in found if edit.part not in idle]
    groups = defaultdict(list)
    for edit in sorted(found, key=lambda edit: edit.part in idle):
        groups[edit.slip, edit.tag].append(edit)
    for (_, tag), group in groups.items():
        if tag and group[0].part not in idle and len({edit.part for edit in group}) == len(group) > 1:
            edits.append(group[0]._replace(writes=[write for edit in group for write in edit.writes]))
    yield from sorted(edits, key=_likelihood)
    if exercise and _is_safe(exercise.model, read_source(exercise.model, taught_by(exercise.lesson)), exercise):
        yield from model_edits(exercise, source, [part for part in parts if part not in idle])


def _goes_round(edit: Edit, source: Source) -> bool:
    """Does it only leave some of the student's work unused? Then the slip may be in that work."""
    with edit.made():
        lost = _reads(source) - _reads(Source(source.functions, source.cell))
    return bool(lost) and edit.slip in ("wrong_part", "wrong_variable", "fixed_number")


def find_repair(
    exercise: Exercise,
    answer: Any,
    source: Source,
    trials: list[Trial],
    lines: set[int] | None,
    kinds: Mapping[str, Kind],
) -> Repair | None:
    """The first trial is the one that is shown. `lines` ran in it, and `kinds` is what the variables held."""
    if not 0 < len(source.nodes) <= _MOST_NODES or answer.__closure__ or not _is_safe(answer, source, exercise):
        return None
    if source.parameters and {*source.parameters}.isdisjoint(names(source.functions[0])) and not source.statements[1:]:
        return None  # one line that uses nothing is no near miss
    cost = _A_PICTURE if exercise.draws else _A_CALL
    rest = sorted(trials[1:], key=lambda trial: trial.expected.steps)
    costs = accumulate(trial.expected.steps + cost for trial in rest)
    trials = [trials[0], *(trial for trial, total in zip(rest, costs, strict=True) if total <= _STEPS_TO_CONFIRM)]
    search, before = _Search(exercise, answer, source, trials), list(map(_misses, trials))
    partial = []
    with warnings.catch_warnings(action="ignore"):
        for edit, after in search.improvements(_edits(exercise, source, lines, kinds), before):
            if not _goes_round(edit, source):
                if not any(after):
                    return Repair(edit, True)
                partial.append((edit, after))
        partial.sort(key=lambda pair: (sum(m == _ALL for m in pair[1]), sum(map(len, pair[1]))))
        for edit, between in partial[:_FIRST_EDITS]:
            with edit.made():
                edited = Source(source.functions, source.cell)
                for second, after in search.improvements(_edits(None, edited, None, kinds), between):
                    if not any(after) and not _goes_round(second, edited):
                        return Repair(edit, False)
    return next((Repair(edit, False) for edit, after in partial if _is_convincing(before, after)), None)
