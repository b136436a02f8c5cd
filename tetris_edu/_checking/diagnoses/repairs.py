"""Finds the faulty line by changing it: if a small edit makes an answer pass, the slip is where that edit was.

Two slips hide each other, so that no one edit passes. Take this answer, on the cell (4, 7):

    def cell_below(cell):
        y, x = cell
        return (x, y - 1)       # gives (7, 3), where (4, 8) is right

Every edit is tried on that case, which is the one that the student sees. None passes, but swapping `y, x` gives (4, 6),
which is the nearest. That edit is kept while the others are tried again, and now `+` for `-` passes every case. The
student is told only about the swap. A repair's edit always changes what happens in the case that is shown.
"""

import ast
import functools
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import IntEnum
from statistics import fmean
from typing import NamedTuple

from tetris_edu._checking.diagnoses.bench import Bench
from tetris_edu._checking.diagnoses.distance import STOPPED, UNUSABLE, distance, wrong_fields
from tetris_edu._checking.diagnoses.edits import SIZES, Edit, small_edits
from tetris_edu._checking.diagnoses.line_edits import line_edits
from tetris_edu._checking.diagnoses.missing_steps import missing_steps
from tetris_edu._checking.diagnoses.model_edits import model_edits
from tetris_edu._checking.diagnoses.model_parts import Lender
from tetris_edu._checking.diagnoses.reading import Kinds, Source, names
from tetris_edu._checking.exercise import Exercise, Trial
from tetris_edu._running.linking import names_in
from tetris_edu._running.watchdog import many_calls

# The likeliest slips first. The last ones can often make up for a slip on another line.
_ORDER = """wrong_start compared_for_assigned result_not_kept return_for_break return_in_loop test_not_needed not_reset
    not_updated reset_each_round if_for_elif else_of_last_if elif_for_if if_for_while indented_too_far not_indented
    line_not_needed test_inverted true_for_false bound_off_by_one and_or wrong_operator wrong_sign swapped
    missing_brackets wrong_function tests_in_wrong_order break_for_skip loop_goes_on total_replaced position_for_item
    wrong_comparison part_not_needed wrong_order wrong_variable number_off_by_one fixed_number
    variable_for_fixed""".split()
# These tell where a slip is, but not what it is.
VAGUE = {"wrong_part", "wrong_test", "wrong_range"}
# These can switch a faulty line off, which makes an answer nearer without making it better.
_SWITCH_OFF = set(
    """test_not_needed line_not_needed not_indented indented_too_far wrong_order loop_goes_on break_for_skip
    part_not_needed test_missing""".split()
)
# These seldom end an error by luck.
_END_ERRORS = set("swapped bound_off_by_one tests_in_wrong_order calculation_unfinished whole_for_part".split())
_STEPS_FOR_ONE, _STEPS_TO_RANK, _STEPS_FOR_TWO = 300_000, 80_000, 400_000
_MOST_RANKED, _MOST_PAIRED, _LIKELIEST = 12, 8, 40  # edits
_ENOUGH_CASES = 5  # of fewer, half can come right by luck


class Proof(IntEnum):
    """What speaks for an edit."""

    NEARER = 1  # the results are nearer, which may be luck
    PART = 2  # too much comes right for luck, but not all
    PAIR = 3  # with a second edit, every case passes
    WHOLE = 4  # every case passes


class Repair(NamedTuple):
    edit: Edit
    proof: Proof

    @property
    def names_the_slip(self) -> bool:
        return self.proof >= Proof.PART and self.edit.slip not in VAGUE

    @property
    def may_only_hide(self) -> bool:
        """Without `total += 1`, a total that is too large comes nearer. That line is not the faulty one."""
        return self.proof is Proof.NEARER and self.edit.slip in _SWITCH_OFF


class _Tried(NamedTuple):
    edit: Edit
    shown: Trial  # with that edit


def _reads(source: Source) -> set[str]:
    """The variables that are set on one line and read on another."""
    assignments = [node for node in source.nodes if isinstance(node, ast.Assign | ast.AugAssign)]
    made = {name for assignment in assignments for name in names(assignment, ast.Store)}
    return made & {node.id for node in source.nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}


def _parts(source: Source) -> list[ast.AST]:
    statements = set(source.statements)
    parts = [node for node in source.nodes if isinstance(node, ast.expr | ast.AugAssign)]
    return [part for part in parts if source.statement_of(part) in statements]


def _likelihood(edit: Edit) -> tuple[int, bool]:
    """`for x, y in` is more often right than the `[x, y]` below it."""
    return _ORDER.index(edit.slip), isinstance(getattr(edit.part, "ctx", None), ast.Store)


def _with_twins(edits: list[Edit]) -> list[Edit]:
    """The likeliest first. A slip is often made twice, so edits with one slip and tag are also made together."""
    groups = defaultdict(list)
    for edit in edits:
        groups[edit.slip, edit.tag].append(edit)
    together = [
        group[0]._replace(writes=[write for edit in group for write in edit.writes])
        for (_, tag), group in groups.items()
        if tag and len({edit.part for edit in group}) == len(group) > 1
    ]
    return sorted(edits + together, key=_likelihood)


def _doubt(edit: Edit) -> float:
    """How much nearer it must come than another kind of edit, to be preferred."""
    return 0.3 if edit.slip in VAGUE else 0.2 if edit.slip in _SWITCH_OFF else 0


def _rewrite_one_test(first: Edit, second: Edit) -> bool:
    """A test that is turned round and gets another variable is a new test. The old one was not its opposite."""
    return first.line == second.line and {first.slip, second.slip} == {"test_inverted", "wrong_variable"}


def _effect(trial: Trial) -> object:
    """An error that comes on another line is another error."""
    fault = trial.got.fault
    return trial.got.key, fault and not fault.timed_out and [line.number for line in fault.lines]


class Search:
    """`lines` ran in the case that is shown. An exercise, if one is given, lends the parts of its model answer."""

    def __init__(self, bench: Bench, source: Source, lines: set[int] | None, kinds: Kinds, exercise: Exercise | None):
        self._bench, self._source, self._kinds, self._exercise = bench, source, kinds, exercise
        self._parts = _parts(source)
        self._idle = {part for part in self._parts if lines and source.statement_of(part).lineno not in lines}
        self._tried: list[_Tried] = []

    @functools.cached_property
    def small_edits(self) -> list[Edit]:
        parts = sorted(self._parts, key=lambda part: part in self._idle)
        return _with_twins([*line_edits(self._source), *self._edits_of(self._source, parts)])

    def _edits_of(self, source: Source, parts: list[ast.AST]) -> list[Edit]:
        """A size that the model answer has no use for can stand for a number only by luck."""
        needless = {*SIZES} - {*(names_in(self._exercise.model.__code__) if self._exercise else ())}
        edits = small_edits(source, parts, self._kinds.by_name)
        return [edit for edit in edits if edit.slip != "fixed_number" or needless.isdisjoint(edit.tag.split())]

    @functools.cached_property
    def _borrowed_edits(self) -> list[Edit]:
        if not self._exercise:
            return []
        lender = Lender(self._exercise, self._source, self._kinds)
        edits = [*model_edits(lender, self._parts), *missing_steps(lender)]
        return sorted(edits, key=lambda edit: edit.slip in VAGUE)

    @functools.cached_property
    def small_fix(self) -> Edit | None:
        """An edit that passes every case, and takes nothing from the model answer."""
        return self._first_that_passes(self.small_edits)

    @functools.cached_property
    def repair(self) -> Repair | None:
        whole = self.small_fix or self._first_that_passes(self._borrowed_edits)
        if whole and whole.slip not in VAGUE:
            return Repair(whole, Proof.WHOLE)
        with warnings.catch_warnings(action="ignore"), many_calls():
            if not whole:
                return self._of_several()
            # A part that was replaced as a whole may have two slips in it, each of which has a name.
            # Two borrowed parts would only build the model's line again.
            inside = [each for each in self._tried if each.edit.line == whole.line and each.edit.slip in _ORDER]
            first = self._of_a_pair([edit for edit, _ in self._changing(inside)], inside, _STEPS_FOR_TWO // 4)
        return Repair(first, Proof.PAIR) if first else Repair(whole, Proof.WHOLE)

    def shown_with(self, edit: Edit) -> Trial | None:
        """The case that is shown, after an edit that has been tried and did not pass."""
        return next((tried.shown for tried in self._tried if tried.edit is edit), None)

    def _of_several(self) -> Repair | None:
        changing = self._changing(self._tried)
        better = self._better_in_all(changing)
        firsts = [edit for edit, _ in better[:2]]
        firsts += [edit for edit, _ in changing if not any(edit is first for first in firsts)]
        if first := self._of_a_pair(firsts, self._tried, _STEPS_FOR_TWO):
            return Repair(first, Proof.PAIR)
        repairs = [Repair(edit, self._proof(edit, after)) for edit, after in better]
        return max(repairs, key=lambda repair: (repair.names_the_slip, repair.proof), default=None)

    def _changing(self, tried: list[_Tried]) -> list[_Tried]:
        """Those that change what happens in the case that is shown, the most promising first."""
        usual = _effect(self._bench.trials[0])
        return sorted((each for each in tried if _effect(each.shown) != usual), key=self._promise)

    def _first_that_passes(self, edits: Iterable[Edit]) -> Edit | None:
        bench = self._bench
        bench.allow(_STEPS_FOR_ONE)
        with warnings.catch_warnings(action="ignore"), many_calls():
            for edit in edits:
                if bench.spent:
                    break
                if edit.part in self._idle:
                    self._tried.append(_Tried(edit, bench.trials[0]))
                    continue
                with edit.made():
                    if not bench.load():
                        continue
                shown = bench.trial(0)
                if not shown.failed and bench.passes() and not self._goes_round(edit):
                    return edit
                self._tried.append(_Tried(edit, shown))
        return None

    def _goes_round(self, edit: Edit) -> bool:
        """Does it only leave some of the student's work unused? Then the slip may be in that work."""
        if edit.slip not in {*VAGUE, "wrong_variable", "fixed_number", "wrong_function", "variable_for_fixed"}:
            return False
        functions, cell = self._source.functions, self._source.cell
        before = _reads(Source(functions, cell))
        with edit.made():
            return bool(before - _reads(Source(functions, cell)))

    def _promise(self, tried: _Tried) -> tuple[float, int]:
        """The nearest first. Of two that stop with an error, the one that gets further."""
        far = distance(tried.shown)
        is_later = far == STOPPED and tried.shown.got.steps > self._bench.trials[0].got.steps
        return far + _doubt(tried.edit), -is_later

    def _better_in_all(self, changing: list[_Tried]) -> list[tuple[Edit, list[Trial]]]:
        """The edits that bring the shown case nearer and spoil no case that passed, with their trials. Best first."""
        bench = self._bench
        found: list[tuple[Edit, list[Trial]]] = []
        bench.allow(_STEPS_TO_RANK)
        for edit, shown in changing:
            if bench.spent or len(found) == _MOST_RANKED:
                break
            if distance(shown) < distance(bench.trials[0]) and not self._goes_round(edit):
                if after := self._unless_spoilt(edit):
                    found.append((edit, after))
        before = sum(map(distance, bench.trials))
        found = [(edit, after) for edit, after in found if sum(map(distance, after)) < before]
        return sorted(found, key=lambda pair: round(fmean(map(distance, pair[1])) + _doubt(pair[0]) / 2, 6))

    def _unless_spoilt(self, edit: Edit) -> list[Trial] | None:
        bench, after = self._bench, self._bench.trials.copy()
        with edit.made():
            bench.load()
        for at, trial in bench.each_trial():
            if bench.spent or (trial.failed and not bench.trials[at].failed):
                return None
            after[at] = trial
        return after

    def _of_a_pair(self, firsts: list[Edit], tried: list[_Tried], steps: int) -> Edit | None:
        """The first of two edits that pass together."""
        self._bench.allow(steps)
        for first, seconds, is_thorough in self._pairings(firsts, tried):
            if self._bench.spent:
                break
            if not self._goes_round(first):
                with first.made():
                    seconds = [second for second in seconds if not first.clashes_with(second)]
                    seconds = [second for second in seconds if not _rewrite_one_test(first, second)]
                    if self._any_passes([*self._made_possible_by(first), *seconds] if is_thorough else seconds):
                        return first
        return None

    def _pairings(self, firsts: list[Edit], tried: list[_Tried]) -> Iterator[tuple[Edit, list[Edit], bool]]:
        """The most promising go with each other, and then with all. A vague second can make up for a wrong first."""
        stopped = distance(self._bench.trials[0]) == STOPPED
        others = [edit for edit, shown in tried if stopped or distance(shown) < STOPPED]
        named = [edit for edit in others if edit.slip not in VAGUE]
        best = [edit for edit in firsts if not _doubt(edit)][:_MOST_PAIRED]
        yield from ((first, best[at + 1 :], False) for at, first in enumerate(best))
        yield from ((first, named[:_LIKELIEST], False) for first in firsts[: _MOST_PAIRED // 2])
        yield from ((first, named[_LIKELIEST:], True) for first in firsts[: _MOST_PAIRED // 2])
        yield from ((first, [edit for edit in others if edit.slip in VAGUE], False) for first in best[:2])
        yield from ((first, named, True) for first in firsts[_MOST_PAIRED // 2 :])

    def _made_possible_by(self, first: Edit) -> list[Edit]:
        """With the first edit made: the edits of what it has written, which could not be listed before."""
        edited = Source(self._source.functions, self._source.cell)
        if isinstance(first.part, ast.stmt):
            return [edit for edit in line_edits(edited) if first.clashes_with(edit)]
        statement = self._source.statement_of(first.part)
        parts = [part for part in _parts(edited) if edited.statement_of(part) is statement]
        return [edit for edit in self._edits_of(edited, parts) if not _rewrite_one_test(first, edit)]

    def _any_passes(self, edits: list[Edit]) -> bool:
        bench = self._bench
        for edit in edits:
            if bench.spent:
                break
            with edit.made():
                is_loaded = bench.load()
            if is_loaded and bench.passes() and not self._goes_round(edit):
                return True
        return False

    def _proof(self, edit: Edit, after: list[Trial]) -> Proof:
        """An edit is no luck if it fixes half of the cases, or one field in all, or every error."""
        before = self._bench.trials
        if edit.slip in _SWITCH_OFF or edit.slip == "test_inverted" and after[0].failed:
            return Proof.NEARER
        if edit.slip in _END_ERRORS and distance(before[0]) == STOPPED > max(map(distance, after)):
            return Proof.PART
        if not before[0].got.fault and wrong_fields(after) < wrong_fields(before):
            return Proof.PART
        failed_before, failed_after = (sum(trial.failed for trial in side) for side in (before, after))
        fixes_half = 2 * failed_after <= failed_before and len(before) >= _ENOUGH_CASES
        ends_errors = distance(before[0]) >= UNUSABLE > max(map(distance, after))
        return Proof.PART if not after[0].failed and (fixes_half or ends_errors) else Proof.NEARER
