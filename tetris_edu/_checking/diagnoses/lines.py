"""Chooses the line to mark. No line is better than an innocent one."""

import ast
import re
from itertools import pairwise

from tetris_edu._checking.diagnoses.diagnosis import Diagnosis, Failure
from tetris_edu._checking.diagnoses.errors import wrong_kind
from tetris_edu._checking.diagnoses.general import general
from tetris_edu._checking.diagnoses.odd_lines import loose_structure, value_not_used
from tetris_edu._checking.diagnoses.reading import names, quoted
from tetris_edu._running.values import Kind, describe, frozen, kind_of
from tetris_edu._running.vetting import BadResult

_OF_LAYOUT = set(
    """not_reset not_updated reset_each_round if_for_elif else_of_last_if elif_for_if if_for_while indented_too_far
    not_indented tests_in_wrong_order""".split()
)
# These edits can switch a faulty line off. That tells where its slip is, but not what it is.
_SWITCH_OFF = set("test_inverted test_not_needed line_not_needed not_indented indented_too_far wrong_order".split())


def wrong_layout(failure: Failure) -> Diagnosis | None:
    """A move of one line or test, or another first word, makes it right. That is a cause, and no mere symptom."""
    repair = failure.repair
    return repaired(failure) if repair and repair.is_whole and repair.edit.slip in _OF_LAYOUT else None


def one_small_change(failure: Failure) -> Diagnosis | None:
    return repaired(failure) if failure.repair and failure.repair.edit.slip != "wrong_part" else None


def repaired(failure: Failure) -> Diagnosis | None:
    """The slip that the repair undoes. It quotes the student's code, and never the repair."""
    if not failure.repair:
        return None
    slip, line, part, *_ = failure.repair.edit
    if slip in _SWITCH_OFF and not failure.repair.is_whole:
        return None
    if not isinstance(part, ast.expr):
        return general(slip, line=line)
    had = [value for step in failure.run for node, value in step.values if _place(node) == _place(part)]
    if len(had) == 1 and names(part) and kind_of(had[0]) in (Kind.NUMBER, Kind.TRUTH):
        return general(slip, f"Look at {quoted(part)}, which is {describe(had[0])} in this case.", line)
    return general(slip, f"Look at {quoted(part)}.", line)


def _place(node: ast.expr) -> tuple[int | None, ...]:
    return node.lineno, node.col_offset, node.end_lineno, node.end_col_offset


def faulty_line(failure: Failure, diagnosis: Diagnosis | None) -> int | None:
    if diagnosis and diagnosis.line:
        return diagnosis.line
    statements = failure.source.statements
    if len(statements) == 1 and statements[0].lineno == statements[0].end_lineno:
        return statements[0].lineno
    if failure.repair:
        return failure.repair.edit.line
    if (loose := loose_structure(failure)) and loose.line:
        return loose.line
    if failure.raised:
        return failure.last_line
    if failure.fault and failure.fault.may_be_endless:
        loops = [node for node in statements if isinstance(node, ast.While)]
        return loops[0].lineno if len(loops) == 1 and not isinstance(loops[0].test, ast.Constant) else None
    if failure.shown.got.changed and not failure.shown.expected.changed:
        return _changed_on(failure)
    if failure.last_step and failure.last_step.kind == "return":
        if isinstance(failure.error, BadResult) or wrong_kind(failure):
            return _made_on(failure)
        if value_not_used(failure):
            return failure.last_step.line
    return None


def _changed_on(failure: Failure) -> int | None:
    """The first line that changes what a parameter holds, and does not only give that name to something else."""
    for before, step in pairwise(failure.run):
        for name in failure.source.parameters if step.kind == "line" and before.depth == step.depth == 0 else []:
            old, new = (frozen(moment.variables.get(name)) for moment in (before, step))
            if old != new and name not in names(step.node, ast.Store):
                return step.line
    return None


def _made_on(failure: Failure) -> int:
    """The `return` that fired, or the last line that changed the variable that it returns."""
    *earlier, last = failure.run
    match last.node:
        case ast.Return(ast.Name(name)):
            for step in reversed(earlier):
                is_changed = step.kind == "line" and re.match(rf"{name}\b", ast.unparse(step.node))
                if is_changed and step.depth == last.depth:
                    return step.line
    return last.line
