"""Changes that add a step of the model answer, in the student's own names, to an answer that has no step like it.

A `remove_row` that never empties the top row has no line like the model's `new_board[0] = EMPTY`. That line is tried
at each place outside the loops, nearest first to where the model has it. The place at which it passes gets the mark.
"""

import ast
from collections import Counter
from collections.abc import Iterator
from typing import Any

from tetris_edu._checking.diagnoses.edits import Edit, changed
from tetris_edu._checking.diagnoses.model_parts import Lender, renamed
from tetris_edu._checking.diagnoses.reading import Source, called, is_words
from tetris_edu._language import _
from tetris_edu._text.markup import code

_MOST_EDITS = 80


def _outline(statement: Any, source: Source) -> object:
    """Two steps with one outline do the same job, though one of them may do it wrongly."""
    depth = source.depth_of(statement)
    match statement:
        case ast.AugAssign(target):
            return depth, type(target), ast.BinOp, ""
        case ast.Assign([ast.Name()], value):
            return depth, ast.Name, type(value), called(value)
        case ast.Assign([target], value):
            is_fixed = isinstance(value, ast.Constant) or getattr(value, "id", "").isupper()
            return depth, type(target), getattr(target, "attr", is_fixed)
        case ast.Expr(value):
            return depth, called(value)
    return depth, type(statement)


def _how_far_down(statement: ast.stmt, source: Source) -> float:
    return source.statements.index(statement) / len(source.statements)


def _what_it_does(step: ast.AST) -> str:
    match step:
        case ast.Assign([ast.Name(name)], ast.Constant()):
            return _("{name} keeps its old value where it must start again.").format(name=code(name))
        case ast.Assign([ast.Name(name)]) | ast.AugAssign(ast.Name(name)):
            return _("{name} keeps its old value where it needs a new one.").format(name=code(name))
        case ast.Assign([ast.Subscript(ast.Name(name)) | ast.Attribute(ast.Name(name))]):
            return _("One change to {name} is never made.").format(name=code(name))
        case ast.If():
            return _("Your code has no test for a case like this one.")
    return ""


def missing_steps(lender: Lender) -> list[Edit]:
    model, source = lender.model.source, lender.source
    lacking = Counter(_outline(step, model) for step in model.statements)
    lacking -= Counter(_outline(step, source) for step in source.statements)
    ranked = []
    for step in model.statements:
        if _outline(step, model) in lacking and isinstance(step, ast.Assign | ast.AugAssign | ast.Expr | ast.If):
            alone = changed(step, orelse=[]) if isinstance(step, ast.If) else step
            found = [(rank, renamed(alone, each)) for rank, each in enumerate(lender.renamings(alone))]
            if isinstance(step, ast.If):
                found += [(rank, renamed(step.test, each)) for rank, each in enumerate(lender.renamings(step.test))]
            for rank, new in found:
                for edit, beside in _added(new, model.depth_of(step), source):
                    away = abs(_how_far_down(beside, source) - _how_far_down(step, model))
                    ranked.append((rank, away, edit._replace(detail=_what_it_does(new))))
    ranked.sort(key=lambda entry: entry[:2])
    return [edit for _rank, _away, edit in ranked[:_MOST_EDITS]]


def _added(new: ast.stmt | ast.expr, depth: int, source: Source) -> Iterator[tuple[Edit, ast.stmt]]:
    """Each way to add a step, or a test round a line, inside so many loops. With it comes the line beside it."""
    for block in source.blocks():
        for at, line in enumerate(block):
            if is_words(line) or isinstance(line, ast.FunctionDef) or source.depth_of(line) != depth:
                continue
            if isinstance(new, ast.expr):
                for test in (new, ast.UnaryOp(ast.Not(), new)) if isinstance(line, ast.Expr | ast.Assign) else ():
                    yield Edit("test_missing", line.lineno, line, [(block, at, ast.If(test, [line], []))]), line
                continue
            before = [(block, slice(None), [*block[:at], new, *block[at:]])]
            yield Edit("step_missing_before", line.lineno, line, before), line
            last = next(step for step in reversed(source.statements) if line in source.around(step))
            if line is block[-1] and not isinstance(line, ast.Return):
                yield Edit("step_missing_after", last.lineno, line, [(block, slice(None), [*block, new])]), last
            if isinstance(line, ast.If) and not line.orelse and not isinstance(new, ast.If):
                yield Edit("step_missing_after", last.lineno, line, [(line.orelse, slice(None), [new])]), last
