"""Detectors that look at an exception, or at a result of the wrong type."""

import ast
import re

from tetris_edu._checking.diagnoses.diagnosis import Diagnosis, Failure
from tetris_edu._checking.diagnoses.general import WORDS, general, usage
from tetris_edu._checking.diagnoses.proposals import (
    best_guess,
    field_for,
    helps_after_the_dot,
    helps_without_quotes,
    offer,
)
from tetris_edu._checking.diagnoses.reading import LOOPS, called
from tetris_edu._course import FUNCTIONS, nearest
from tetris_edu._language import _, listed, sentences
from tetris_edu._pictures.sketch import NoSuchSettingError, NotAColorError, NotANumberError
from tetris_edu._running.namespaces import InputError
from tetris_edu._running.values import Kind, kind_of
from tetris_edu._running.vetting import BadResult, vet
from tetris_edu._running.watchdog import TooDeep
from tetris_edu._text.markup import code
from tetris_edu.game import State
from tetris_edu.region import Board
from tetris_edu.shapes import Piece

_NUMBERS = {Kind.NUMBER, Kind.TRUTH}  # which can be equal
_LET_IT_RETURN = ("result_not_kept", "indented_too_far", "test_not_needed")  # edits that stand for a missing `return`
_BY_TYPE = {
    InputError: "used_input",
    SystemExit: "used_exit",
    TooDeep: "endless_recursion",
    RecursionError: "endless_recursion",
    NotAColorError: "not_a_color",
    NoSuchSettingError: "canvas_setting",
}
# Python and NumPy tell their errors apart only in words. These are patterns for "ExceptionName: text".
_NUMBER, _FUNCTION = r"'(int|numpy.int\d+)'", "'(function|method|builtin_function_or_method|type)'"
_BY_TEXT = {
    "array_truth": r"ValueError: The truth value of an array",
    "assigned_to_tuple": r"AttributeError: can't set attr|TypeError: '(Piece|State|tuple)' object does not support",
    "round_brackets": r"TypeError: '(numpy.ndarray|dict|list|tuple)' object is not callable",
    "called_a_value": rf"TypeError: ({_NUMBER}|'(str|bool)') object is not callable",
    "called_a_record": r"TypeError: '(Piece|State)' object is not callable",
    "square_brackets": rf"TypeError: {_FUNCTION} object (is not subscr|does not support item)",
    "function_not_called": r"TypeError: .*'(function|(builtin_function_or_)?method)'|AttributeError: 'function' object",
    "wrong_arguments": r"TypeError: (?P<called>[\w.]+)\(\) (missing \d|takes .*given|got (an unexp|mult))",
    "number_as_list": rf"TypeError: .*{_NUMBER} (has no len|object (is not [si]|does not s))|IndexError: .* to scalar",
    "piece_for_number": r"KeyError: Piece\(|TypeError: .*(operand|not supported between|concatenate).*['\"]Piece['\"]",
    "unpacking": r"ValueError: (too many|not enough) values to unpack|TypeError: cannot unpack non-iterable",
    "used_none": r"(TypeError|AttributeError): .*'NoneType'",
    "no_such_method": r"AttributeError: '(list|numpy.ndarray)' .* '(push|add|length|len|pop|insert|remove|append)'",
    "unknown_field": r"(Value|Type)Error: Got unexpected field names",
    "tuple_as_list": r"AttributeError: 'tuple' object has no attribute 'append'",
    "pair_as_number": r"TypeError: (can only concatenate tuple|.*(and|of) 'tuple'|.*'tuple' and)",
    "range_of_a_list": r"TypeError: '(list|tuple|numpy.ndarray)' object cannot be interpreted as an integer",
    "float_for_int": r"TypeError: .*('float' object cannot be interpreted|indices must be .*float)",
    "two_indexes": r"TypeError: (list|tuple) indices must be .* not tuple",
}
# These have many causes, which an exercise's own slips may know.
_BY_TEXT_AT_LAST = {
    "nothing_to_choose": r"ValueError: (max|min)\(\) .*empty|IndexError: pop from empty",
    "divided_by_zero": r"ZeroDivisionError",
    "index_out_of_range": r"IndexError: index ",
    "index_past_the_end": r"IndexError: .* out of range",
}
# With these the line that raised is at fault. With the others it may only use a value that another line made.
_ON_THAT_LINE = set(
    """raise_left_in used_input used_exit canvas_setting assigned_to_tuple round_brackets wrong_arguments no_such_method
    unknown_field field_without_owner misspelled_name name_not_defined function_as_method""".split()
)


def _found(failure: Failure, id: str, detail: str = "") -> Diagnosis:
    return general(id, detail, failure.last_line if id in _ON_THAT_LINE else None)


def raise_left_in(failure: Failure) -> Diagnosis | None:
    return _found(failure, "raise_left_in") if isinstance(failure.error, NotImplementedError) else None


def missing_return(failure: Failure) -> Diagnosis | None:
    if not failure.gave_none:
        return None
    if (last := failure.last_step) and isinstance(last.node, ast.Return):
        return general("returned_none", line=last.line if last.node.value is None else None)
    returns = [line for line in failure.source.statements if isinstance(line, ast.Return)]
    in_loop = [line for line in returns if isinstance(failure.source.parents[line], LOOPS)]
    if in_loop:
        detail = _("In this case the loop ends before it gets to your `return`.")
        return general("return_in_loop", detail, in_loop[-1].lineno)
    before = failure.run[-2] if last else None
    line = last.line if last else None
    if before and isinstance(before.node, ast.Expr):
        line = before.line
        if called(before.node.value) == "print" and not failure.exercise.prints:
            return general("print_for_return", line=line)
    in_the_answer = [line for line in returns if failure.source.functions[0] in failure.source.around(line)]
    if in_the_answer and (fix := failure.small_fix) and fix.slip not in _LET_IT_RETURN:
        return None  # no `return` is missing: another slip keeps it from running
    if in_the_answer or any(trial.got.value is not None for trial in failure.trials):
        return general("return_on_some_paths", line=line)
    is_printed = failure.shown.got.printed and not failure.exercise.prints
    return general("print_for_return" if is_printed else "no_return", line=line)


def bad_result(failure: Failure) -> Diagnosis | None:
    error = failure.error
    if not isinstance(error, BadResult) or error.problem not in WORDS or error.problem == "no_return":
        return None
    return _about_a_result(failure, error.problem, error.value)


def _about_a_result(failure: Failure, id: str, value: object, detail: str = "") -> Diagnosis:
    texts = [node for node in failure.source.nodes if isinstance(node, ast.Constant) and node.value is not None]
    texts = [text for text in texts if isinstance(value, str) and text.value == value]
    if id == "text_for_value" and helps_without_quotes(failure, texts):
        unquote = _("Quotes make text, so write {text} with no quotes.").format(text=code(str(value)))
        return general(id, sentences(detail, unquote))
    return general(id, detail)


def _result_is(yours: Kind, wanted: Kind) -> str:
    return _("Your result is {yours}, and it must be {wanted}.").format(yours=yours.words, wanted=wanted.words)


def wrong_kind(failure: Failure) -> Diagnosis | None:
    """Where no annotation says what a result must be, the model answer's results do."""
    expected, got = failure.shown.expected, failure.shown.got
    if got.fault or got.value is None or expected.value is None:
        return None
    yours, wanted = kind_of(got.value), kind_of(expected.value)
    kinds = {kind_of(trial.expected.value) for trial in failure.trials}
    if yours in kinds or (yours in _NUMBERS and kinds & _NUMBERS):
        return None
    detail = _result_is(yours, wanted)
    try:
        if wanted in (Kind.BOARD, Kind.PIECE, Kind.STATE, *_NUMBERS):
            vet(Board if wanted is Kind.BOARD else type(expected.value), got.value)
    except BadResult as bad:
        return _about_a_result(failure, bad.problem if bad.problem in WORDS else "wrong_kind", got.value, detail)
    return general("wrong_kind", detail)


def unknown_name(failure: Failure) -> Diagnosis | None:
    if not failure.fault or not isinstance(error := failure.error, NameError):
        return None
    if not (quoted := re.search(r"'(\w+)'", failure.fault.text)):
        return None
    name, variables = quoted[1], failure.variables
    if isinstance(error, UnboundLocalError):
        return _used_before_set(failure, name)
    unknown = _("Python does not know the name {name}.").format(name=code(name))
    if re.match(r"(return|not)[^\x00-\x7f]", name):  # Chinese is written with no spaces
        return general("missing_space", unknown, failure.last_line)
    if guess := best_guess(failure, name):
        return general(guess.id, sentences(unknown, guess.detail), failure.last_line)
    known = listed([code(variable) for variable in variables[:8]])
    has = _("Your function has {variables}.").format(variables=known) if known else ""
    return _found(failure, "name_not_defined", sentences(unknown, has))


def _used_before_set(failure: Failure, name: str) -> Diagnosis:
    source = failure.source
    stores = [
        node for node in source.nodes if isinstance(node, ast.Name) and (node.id, type(node.ctx)) == (name, ast.Store)
    ]
    if name in FUNCTIONS and name in map(called, source.nodes):
        detail = _("You use {name} as a variable.").format(name=code(name))
        return general("name_hides_function", detail, stores[0].lineno)
    if skipped := [node.lineno for node in stores if not failure.ran(node) and node.lineno < (failure.last_line or 0)]:
        text = _("In this case line {line} does not run, so {name} gets no value.")
        return general("set_on_some_paths", text.format(line=skipped[0], name=code(name)), skipped[0])
    too_early = _("{name} is used before it has a value.").format(name=code(name))
    return general("used_before_set", sentences(too_early, field_for(failure, name)))


def known_error(failure: Failure) -> Diagnosis | None:
    if not (fault := failure.fault):
        return None
    if isinstance(fault.error, NotANumberError) and isinstance(fault.error.value, tuple):
        return _found(failure, "pair_as_number")
    if type(fault.error) in _BY_TYPE:
        return _found(failure, _BY_TYPE[type(fault.error)])
    return _by_text(failure, _BY_TEXT)


def common_error(failure: Failure) -> Diagnosis | None:
    return _by_text(failure, _BY_TEXT_AT_LAST)


def _by_text(failure: Failure, patterns: dict[str, str]) -> Diagnosis | None:
    for id, pattern in patterns.items():
        if failure.fault and (match := re.match(pattern, f"{failure.fault.name}: {failure.fault.text}")):
            function = match.groupdict().get("called", "").removesuffix(".__new__")
            return _found(failure, id, usage(function.rpartition(".")[2]))
    return None


def unknown_field(failure: Failure) -> Diagnosis | None:
    if not failure.fault or not isinstance(error := failure.error, AttributeError) or not error.name:
        return None
    name, owner = error.name, error.obj
    if name in FUNCTIONS and failure.exercise.is_about_the_game:
        return _found(failure, "function_as_method", usage(name))
    if isinstance(owner, Piece | State):
        fields = listed([f"`{field}`" for field in owner._fields])
        text = _("A `{record}` has no {name}. Its fields are {fields}.")
        detail = text.format(record=type(owner).__name__, name=code(name), fields=fields)
        if nearest(name, ["_replace"]) and helps_after_the_dot(failure, name, "_replace"):
            detail = sentences(detail, offer("_replace"))
        return _found(failure, "unknown_field", detail)
    if name in Piece._fields + State._fields and failure.exercise.is_about_the_game:
        detail = _("The value before `.{name}` is {kind}.").format(name=name, kind=kind_of(owner).words)
        return _found(failure, "has_no_fields", detail)
    near = nearest(name, dir(type(owner)) + list(getattr(owner, "__all__", [])))
    if near and helps_after_the_dot(failure, name, near):
        unknown = _("There is no {name} after that dot.").format(name=code(name))
        return _found(failure, "misspelled_name", sentences(unknown, offer(near)))
    return None


def part_for_whole(failure: Failure) -> Diagnosis | None:
    error, right, last = failure.error, failure.shown.expected.value, failure.last_step
    if not isinstance(error, BadResult) or error.problem != "wrong_type" or not isinstance(right, tuple):
        return None
    if kind_of(error.value) not in map(kind_of, right) or failure.small_fix:
        return None
    detail = _result_is(kind_of(error.value), kind_of(right))
    return general("part_for_whole", detail, last.line if last else None)


def kind_of_trouble(failure: Failure) -> Diagnosis | None:
    """When its cause is not known."""
    error = failure.error
    if isinstance(error, BadResult) and (error.problem, error.fields[-1:]) == ("out_of_range", ["direction"]):
        is_below = isinstance(error.value, int) and error.value < 0
        return general("no_wrap_around", _("Before 0 comes 3.") if is_below else _("After 3 comes 0 again."))
    if isinstance(error, BadResult) and error.problem in ("wrong_type", "wrong_items", "wrong_field"):
        return general("wrong_kind", "" if error.fields else _wrong_item(error.value, failure.shown.expected.value))
    return None


def _wrong_item(got: object, right: object) -> str:
    if type(got) is type(right) is tuple and len(got) == len(right):
        for number, (yours, wanted) in enumerate(zip(map(kind_of, got), map(kind_of, right), strict=True), 1):
            if yours is not wanted:
                text = _("Part {number} of your tuple is {yours}, and it must be {wanted}.")
                return text.format(number=number, yours=yours.words, wanted=wanted.words)
    return ""
