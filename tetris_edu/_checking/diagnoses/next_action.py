"""Where to look when no slip has a name: at the first value that the model answer never has in the same case.

For the cell (4, 7) the model's `cell_below` has 4, 7, 8 and (4, 8). An answer with `row = row * 2` makes 14, so that
line is where its values leave the model's. It may only be another way to the result, so this is never called a slip.
"""

import ast
from itertools import pairwise

from tetris_edu._checking.diagnoses.diagnosis import Failure
from tetris_edu._checking.diagnoses.model_parts import model_of, model_run, words_of
from tetris_edu._checking.diagnoses.reading import Source, names, variables
from tetris_edu._language import _
from tetris_edu._running.recording import Step
from tetris_edu._running.values import Kind, describe, frozen, kind_of
from tetris_edu._text.markup import code

_CALCULATED = (Kind.NUMBER, Kind.TUPLE, Kind.PIECE)  # a board or a list that is half made can look any way


def first_strange_value(failure: Failure) -> tuple[Step, str] | None:
    """The step, and the variable to which it gives that value."""
    if not failure.run or not failure.can_borrow:
        return None
    steps = model_run(failure.exercise, failure.shown.case)
    if not steps or steps[-1].kind not in ("return", "end"):
        return None
    usual = {frozen(value) for step in steps for value in step.variables.values()}
    usual |= {frozen(value) for step in steps for _part, value in step.values}
    for before, step in pairwise(failure.run):
        is_change = step.kind == "line" and not isinstance(getattr(step.node, "value", None), ast.Constant | ast.List)
        for name in names(step.node) if is_change else ():
            value = step.variables.get(name)
            if kind_of(value) in _CALCULATED and frozen(value) not in usual:
                if frozen(value) != frozen(before.variables.get(name)):
                    return step, name
    return None


def least_like_the_model(failure: Failure) -> int | None:
    """The line with the most words that its nearest line in the model answer does not have."""
    if not failure.search or not failure.can_borrow:
        return None
    model, source = model_of(failure.exercise).source, failure.source
    usual = [_own_words(line, model) for line in model.statements]
    strangeness = {
        line.lineno: min(len(_own_words(line, source) - words) for words in usual)
        for line in source.statements
        if "print" not in _own_words(line, source)
    }
    return max(strangeness, key=strangeness.__getitem__) if any(strangeness.values()) else None


def _own_words(line: ast.stmt, source: Source) -> set[str]:
    """Without those of the lines inside it, and without its variables, whose names are anybody's choice."""
    parts = [part for part in ast.iter_child_nodes(line) if not isinstance(part, ast.stmt)]
    own = {name for function in source.functions for name in variables(function)}
    return {word for part in parts for word in words_of(part)} - own


def next_action(failure: Failure, line: int | None) -> str:
    """`line` is the one that the card marks."""
    if failure.repair and failure.repair.edit.line == line and not failure.repair.may_only_hide:
        text = _("A change at line {line} brings your result nearer to the right one. Check each part of that line.")
        return text.format(line=line)
    if (strange := first_strange_value(failure)) and strange[0].line == line:
        step, name = strange
        return _(
            "After line {line}, {name} is {value}. This is your first value that a right answer does not need in this "
            "case. Calculate on paper what it should be."
        ).format(line=line, name=code(name), value=describe(step.variables[name]))
    if line:
        text = _("Write down the value of each name in line {line}, for this case. Which one is not what you expect?")
        return text.format(line=line)
    return _("Do this case on paper, one line at a time. Then find the first line where your code does something else.")
