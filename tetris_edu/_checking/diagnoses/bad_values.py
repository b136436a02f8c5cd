"""Detectors that look at the values which an answer had when it raised."""

import ast
import reprlib
from collections.abc import Iterator
from typing import Annotated, Any, get_origin

import numpy as np

from tetris_edu._checking.diagnoses.diagnosis import Diagnosis, Failure
from tetris_edu._checking.diagnoses.general import general, usage
from tetris_edu._checking.diagnoses.reading import called, names, quoted
from tetris_edu._course import FUNCTIONS
from tetris_edu._language import _
from tetris_edu._running.recording import Step
from tetris_edu._running.values import Kind, describe, kind_of, plain
from tetris_edu._running.vetting import hints_of
from tetris_edu._text.markup import code
from tetris_edu.game import State
from tetris_edu.region import Board
from tetris_edu.shapes import Piece

_DISPLAYS = (ast.List, ast.Tuple)  # a recording does not hold their values, but their kind is plain


def _values(step: Step) -> dict[Any, Any]:
    """The values of the line's parts. In a comprehension a part has had many: only that of this round counts."""
    parents = {child: node for node in ast.walk(step.node) for child in ast.iter_child_nodes(node)}
    values: dict[Any, Any] = {node: node.value for node in parents if isinstance(node, ast.Constant)}
    values |= {node: [] if isinstance(node, ast.List) else () for node in parents if isinstance(node, _DISPLAYS)}
    for node, value in step.values:
        values[node] = value
        if not isinstance(parents.get(node), _DISPLAYS):
            values.pop(parents.get(node), None)
    return values


def _unfinished(failure: Failure) -> Iterator[tuple[Any, dict[Any, Any]]]:
    """Each part of the line that raised which never got a value, the innermost first, with the values of the rest."""
    if failure.raised and (step := failure.last_step) and step.kind == "fault":
        values = _values(step)
        for node in reversed(list(ast.walk(step.node))):
            if getattr(node, "lineno", 0) == step.line and node not in values:
                yield node, values


def _bad_argument(call: ast.AST, values: dict[Any, Any], made: list[str]) -> Diagnosis | None:
    """If the argument is one of the variables that the answer has made, the fault may be where it was made."""
    if not isinstance(call, ast.Call) or not isinstance(call.func, ast.Name) or called(call) not in FUNCTIONS:
        return None
    name = called(call)
    hints = {parameter: hint for parameter, hint in hints_of(FUNCTIONS[name]).items() if parameter != "return"}
    if len(call.args) != len(hints) or not all(argument in values for argument in call.args):
        return None
    wrong = [
        (parameter, argument, wanted, kind_of(values[argument]))
        for (parameter, hint), argument in zip(hints.items(), call.args, strict=True)
        if (wanted := kind_wanted(hint)) and kind_of(values[argument]) is not wanted
    ]
    if not wrong:
        return None
    if {wanted for *_where, wanted, _given in wrong} == {given for *_rest, given in wrong}:
        return general("arguments_swapped", usage(name), call.lineno)
    parameter, argument, wanted, given = wrong[0]
    detail = _("`{name}` needs {wanted} as its `{parameter}`, and {argument} is {given}.").format(
        name=name, wanted=wanted.words, parameter=parameter, argument=quoted(argument), given=given.words
    )
    return general("wrong_argument", detail, None if ast.unparse(argument) in made else call.lineno)


def bad_argument(failure: Failure) -> Diagnosis | None:
    """One of the course's functions got the wrong kind of value, and raised, or passed it on."""
    if not failure.raised or not failure.fault or not failure.fault.inside:
        return None
    calls = [(step.node, dict(step.values)) for step in failure.run if step.kind == "call"]
    made = [name for function in failure.source.functions for name in names(function, ast.Store)]
    return next(filter(None, (_bad_argument(*call, made) for call in [*calls, *_unfinished(failure)])), None)


def one_for_several(failure: Failure) -> Diagnosis | None:
    if not isinstance(failure.error, TypeError):
        return None
    for node, values in _unfinished(failure):
        match node:
            case ast.Compare(_, [ast.In() | ast.NotIn()], [many]) if kind_of(values.get(many)) is Kind.NUMBER:
                return general("loop_over_number", _("{part} is one number.").format(part=quoted(many)), node.lineno)
            case ast.For(iter=many) if kind_of(values.get(many)) is Kind.NUMBER:
                return general("loop_over_number", _("{part} is one number.").format(part=quoted(many)))
            case ast.AugAssign(ast.Name(name), ast.Add(), one) | ast.Call(
                ast.Attribute(ast.Name(name), "extend"), [one]
            ):
                holds = failure.run[-1].variables.get(name)
                if kind_of(holds) is Kind.LIST and (one in values or isinstance(one, ast.Constant)):
                    return general("extend_for_append", line=node.lineno)
    return None


def mixed_kinds(failure: Failure) -> Diagnosis | None:
    for node, values in _unfinished(failure) if isinstance(failure.error, TypeError) else ():
        match node:
            case ast.BinOp(left, _, right) | ast.Compare(left, _, [right]) if left in values and right in values:
                first, second = kind_of(values[left]), kind_of(values[right])
                if Kind.OTHER not in (first, second):
                    detail = _("Here {left} is {left_kind}, and {right} is {right_kind}.").format(
                        left=quoted(left), left_kind=first.words, right=quoted(right), right_kind=second.words
                    )
                    return general("mixed_kinds", detail)
    return None


def bad_index(failure: Failure) -> Diagnosis | None:
    if not isinstance(failure.error, LookupError):
        return None
    for node, values in _unfinished(failure):
        if isinstance(node, ast.Subscript) and node.value in values and node.slice in values:
            whole, index = values[node.value], values[node.slice]
            part, name = quoted(node), quoted(node.value)
            if isinstance(whole, dict):
                text = _("In {part}, the key is {key}, and {name} does not have it.")
                return general("no_such_key", text.format(part=part, key=describe(index), name=name))
            if (
                kind_of(index) is Kind.NUMBER
                and isinstance(whole, list | tuple | str)
                and not isinstance(node.value, _DISPLAYS)
            ):
                text = _("In {part}, the index is {index}, and the length of {name} is {length}.")
                detail = text.format(part=part, index=describe(index), name=name, length=len(whole))
                return general("index_past_the_end", detail)
            if isinstance(whole, np.ndarray) and failure.fault and failure.fault.text.startswith("index "):
                place = code(f"{ast.unparse(node.value)}[{_as_written(index)}]")
                detail = _("Here {part} means {place}, which does not exist.").format(part=part, place=place)
                return general("index_out_of_range", detail)
    return None


def _as_written(index: object) -> str:
    """Between square brackets a tuple has no round ones."""
    return ", ".join(reprlib.repr(plain(each)) for each in (index if isinstance(index, tuple) else [index]))


def kind_wanted(annotation: Any) -> Kind | None:
    """What a parameter of one of the course's functions takes, unless it takes several kinds."""
    if annotation is int or get_origin(annotation) is Annotated:
        return Kind.NUMBER
    return Kind.BOARD if annotation == Board else {Piece: Kind.PIECE, State: Kind.STATE}.get(annotation)
