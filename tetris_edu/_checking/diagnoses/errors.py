"""Detectors that look at an exception, or at a result of the wrong type."""

import builtins
import inspect
import re

from tetris_edu._base.course import CONSTANTS, FUNCTIONS, did_you_mean
from tetris_edu._base.markup import code, listed
from tetris_edu._checking.diagnoses.diagnosis import Diagnosis, Failure
from tetris_edu._checking.diagnoses.general import WORDS, general
from tetris_edu._pictures.sketch import NoSuchSettingError, NotAColorError, NotANumberError
from tetris_edu._student_code.linking import InputError
from tetris_edu._student_code.values import BadResult
from tetris_edu._student_code.watchdog import TooDeep
from tetris_edu.game import State
from tetris_edu.shapes import Piece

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
    "called_a_value": rf"TypeError: ({_NUMBER}|'(str|bool|Piece)') object is not callable",
    "square_brackets": rf"TypeError: {_FUNCTION} object (is not subscr|does not support item)",
    "function_not_called": r"TypeError: .*'(function|(builtin_function_or_)?method)'|AttributeError: 'function' object",
    "wrong_arguments": r"TypeError: (\S+\.)?(?P<called>\w+)\(\) (missing \d|takes .*given|got (an unexp|mult))",
    "loop_over_number": rf"TypeError: {_NUMBER} object is not iterable",
    "number_as_list": rf"TypeError: .*{_NUMBER} (has no len|object (is not subs|does not s))|IndexError: .* to scalar",
    "piece_for_number": r"KeyError: Piece\(|TypeError: .*(operand|not supported between|concatenate).*['\"]Piece['\"]",
    "unpacking": r"ValueError: (too many|not enough) values to unpack|TypeError: cannot unpack non-iterable",
    "used_none": r"(TypeError|AttributeError): .*'NoneType'",
    "no_such_method": r"AttributeError: '(list|numpy.ndarray)' .* '(push|add|length|len|pop|insert|remove|append)'",
    "unknown_field": r"(Value|Type)Error: Got unexpected field names",
    "tuple_as_list": r"AttributeError: 'tuple' object has no attribute 'append'",
    "pair_as_number": r"TypeError: (can only concatenate tuple|.*(and|of) 'tuple'|.*'tuple' and)",
}
_USAGES = {name: f"It is `{name}({', '.join(inspect.signature(f).parameters)})`." for name, f in FUNCTIONS.items()} | {
    "__new__": "They are `Piece(shape, direction, x, y)` and `State(board, piece, next_shape, lines, score, over)`.",
    "append": "`append` takes one thing, so a pair needs brackets of its own: `cells.append((x, y))`.",
    "fill_rect": "It is `canvas.fill_rect(left, top, width, height)`.",
    "_replace": "`_replace` needs the field's name: `state._replace(score=10)`.",
}


def _error(failure: Failure) -> BaseException | None:
    return failure.fault.error if failure.fault else None


def _found(failure: Failure, id: str, detail: str = "") -> Diagnosis:
    return general(id, detail, failure.fault.lines[-1].number if failure.fault and failure.fault.lines else None)


def raise_left_in(failure: Failure) -> Diagnosis | None:
    return _found(failure, "raise_left_in") if isinstance(_error(failure), NotImplementedError) else None


def missing_return(failure: Failure) -> Diagnosis | None:
    if not isinstance(error := _error(failure), BadResult) or error.problem != "no_return":
        return None
    if not all(trial.got.fault for trial in failure.trials):
        return general("return_on_some_paths")
    return general("print_for_return" if any(trial.got.printed for trial in failure.trials) else "no_return")


def bad_result(failure: Failure) -> Diagnosis | None:
    error = _error(failure)
    return general(error.problem) if isinstance(error, BadResult) and error.problem in WORDS else None


def unknown_name(failure: Failure) -> Diagnosis | None:
    if not failure.fault or not isinstance(error := failure.fault.error, NameError):
        return None
    if not (quoted := re.search(r"'(\w+)'", failure.fault.text)):
        return None
    name, variables = quoted[1], failure.variables
    if isinstance(error, UnboundLocalError):
        return _found(failure, "used_before_set", f"{code(name)} is used before it has a value.")
    for record in (Piece, State):
        if name in record._fields and (owner := record.__name__.lower()) in variables:
            detail = f"There is no variable `{name}` here. Did you mean `{owner}.{name}`?"
            return _found(failure, "field_without_owner", detail)
    unknown = f"Python does not know the name {code(name)}."
    known = [*variables, *FUNCTIONS, *CONSTANTS, *getattr(failure.answer, "__globals__", ()), *dir(builtins)]
    if len(name) > 2 and (guess := did_you_mean(name, [name for name in known if not name.startswith("_")])):
        return _found(failure, "misspelled_name", unknown + guess)
    has = f" Your function has {listed([code(variable) for variable in variables[:8]])}." if variables else ""
    return _found(failure, "name_not_defined", unknown + has)


def known_error(failure: Failure) -> Diagnosis | None:
    if not (fault := failure.fault):
        return None
    if isinstance(fault.error, NotANumberError) and isinstance(fault.error.value, tuple):
        return _found(failure, "pair_as_number")
    if type(fault.error) in _BY_TYPE:
        return _found(failure, _BY_TYPE[type(fault.error)])
    for id, pattern in _BY_TEXT.items():
        if match := re.match(pattern, f"{fault.name}: {fault.text}"):
            return _found(failure, id, _USAGES.get(match.groupdict().get("called", ""), ""))
    return None


def unknown_field(failure: Failure) -> Diagnosis | None:
    if not failure.fault or not isinstance(error := failure.fault.error, AttributeError) or not error.name:
        return None
    name, owner, inside = error.name, error.obj, failure.fault.inside
    if name in Piece._fields and not isinstance(owner, Piece | State) and inside:
        return _found(failure, "not_a_piece", f"`{inside}` needs a `Piece`, and got something else. {_USAGES[inside]}")
    if name in FUNCTIONS:
        return _found(failure, "function_as_method", f"`{name}` is a function of its own. {_USAGES[name]}")
    if isinstance(owner, Piece | State):
        fields = listed([f"`{field}`" for field in owner._fields])
        detail = f"A `{type(owner).__name__}` has no {code(name)}. Its fields are {fields}."
        return _found(failure, "unknown_field", detail)
    if guess := did_you_mean(name, dir(type(owner)) + list(getattr(owner, "__all__", []))):
        return _found(failure, "misspelled_name", f"There is no {code(name)} after that dot.{guess}")
    return None


def kind_of_trouble(failure: Failure) -> Diagnosis | None:
    """When its cause is not known."""
    error = _error(failure)
    if isinstance(error, BadResult) and (error.problem, error.fields[-1:]) == ("out_of_range", ["direction"]):
        return general("no_wrap_around")
    if isinstance(error, BadResult) and error.problem in ("wrong_type", "wrong_items", "wrong_field"):
        return general("wrong_kind")
    if failure.fault and isinstance(error, IndexError) and failure.fault.text.startswith("index "):
        return _found(failure, "index_out_of_range")
    return None
