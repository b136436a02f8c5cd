"""Puts a repair into words, and chooses the line to mark, on the best evidence that there is."""

import ast
import re
from itertools import pairwise

from tetris_edu._checking.diagnoses.diagnosis import Diagnosis, Failure
from tetris_edu._checking.diagnoses.errors import wrong_kind
from tetris_edu._checking.diagnoses.general import general
from tetris_edu._checking.diagnoses.next_action import first_strange_value, least_like_the_model
from tetris_edu._checking.diagnoses.odd_lines import loose_structure, value_not_used
from tetris_edu._checking.diagnoses.reading import names, place_of, quoted
from tetris_edu._checking.diagnoses.repairs import Proof, Repair
from tetris_edu._language import _
from tetris_edu._running.values import Kind, describe, frozen, kind_of
from tetris_edu._running.vetting import BadResult

_OF_LAYOUT = set(
    """not_reset not_updated reset_each_round if_for_elif else_of_last_if elif_for_if if_for_while indented_too_far
    not_indented tests_in_wrong_order return_for_break""".split()
)


def wrong_layout(failure: Failure) -> Diagnosis | None:
    """A move of one line or test, or another first word, repairs it. That is a cause, and no mere symptom."""
    repair = failure.repair
    return repaired(failure) if repair and repair.proof >= Proof.PAIR and repair.edit.slip in _OF_LAYOUT else None


def one_small_change(failure: Failure) -> Diagnosis | None:
    return repaired(failure) if failure.repair and failure.repair.names_the_slip else None


def repaired(failure: Failure) -> Diagnosis | None:
    """The slip that the repair undoes. It quotes the student's code, and never the repair."""
    if not failure.repair or failure.repair.proof is Proof.NEARER:
        return None
    edit = failure.repair.edit
    slip, line, part = edit.slip, edit.line, edit.part
    if not isinstance(part, ast.expr):
        return general(slip, edit.detail, line)
    had = [value for step in failure.run for node, value in step.values if place_of(node) == place_of(part)]
    if len(had) == 1 and names(part) and kind_of(had[0]) in (Kind.NUMBER, Kind.TRUTH):
        text = _("Look at {part}, which is {value} in this case.")
        return general(slip, text.format(part=quoted(part), value=describe(had[0])), line)
    return general(slip, _("Look at {part}.").format(part=quoted(part)), line)


def where_a_step_is_missing(failure: Failure) -> str:
    """The marked line is then not wrong in itself, so the card must say why it is marked."""
    if not failure.source.statements[1:] or not failure.repair or failure.repair.proof is Proof.NEARER:
        return ""
    edit = failure.repair.edit
    if edit.slip == "step_missing_before":
        return _("A step is missing before line {line}.").format(line=edit.line)
    if edit.slip == "step_missing_after":
        return _("A step is missing after line {line}.").format(line=edit.line)
    return ""


def faulty_line(failure: Failure, diagnosis: Diagnosis | None) -> int | None:
    if diagnosis and diagnosis.line:
        return diagnosis.line
    statements = failure.source.statements
    if len(statements) == 1 and statements[0].lineno == statements[0].end_lineno:
        return statements[0].lineno
    repair = failure.repair
    if repair and (repair.names_the_slip or repair.proof is Proof.WHOLE or _makes_the_result_usable(failure, repair)):
        return repair.edit.line
    if line := _by_what_happened(failure):
        return line
    if repair and (diagnosis or not repair.may_only_hide):
        return repair.edit.line
    if not diagnosis and (strange := first_strange_value(failure)):
        return strange[0].line
    return least_like_the_model(failure)


def _makes_the_result_usable(failure: Failure, repair: Repair) -> bool:
    """Then it is about the fault that the card tells of."""
    after = failure.search.shown_with(repair.edit) if failure.search else None
    is_one_field = isinstance(failure.error, BadResult) and bool(failure.error.fields)
    return is_one_field and after is not None and not after.got.fault


def _by_what_happened(failure: Failure) -> int | None:
    statements = failure.source.statements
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
    """The `return` that fired, or the line that calculated what is in the variable that it returns."""
    *earlier, last = failure.run
    match last.node:
        case ast.Return(ast.Name(name)):
            for step in reversed(earlier):
                is_changed = step.kind == "line" and re.match(rf"{name}\b", ast.unparse(step.node))
                if is_changed and step.depth == last.depth:
                    return last.line if isinstance(getattr(step.node, "value", None), ast.Name) else step.line
    return last.line
