"""Slips that can be made in any exercise, recognised from an exception or from the type of a result."""

import builtins
import inspect
import re

from tetris_edu._base.course import CONSTANTS, FUNCTIONS, Function, did_you_mean
from tetris_edu._base.markup import code, listed
from tetris_edu._checking.diagnoses.results import Diagnosis
from tetris_edu._checking.exercise import Trial
from tetris_edu._student_code.running import Fault
from tetris_edu._student_code.values import BadResult
from tetris_edu.game import State
from tetris_edu.shapes import Piece

_BY_PROBLEM = {
    "board_of_lists": "A list of lists cannot be read as `board[y, x]`. Make the board with NumPy.",
    "board_of_floats": "NumPy makes arrays of floats, such as `0.0`, unless you give it `dtype=int`.",
    "board_not_integers": "The cells of a board are integers: `dtype=int`.",
    "shared_board": (
        "Two games would share one board. Make the array inside the function, so each call makes a new one."
    ),
    "changed_list": "Leave the list that you were given alone, and change a copy made with `.copy()`.",
    "board_shape": "Rows come first, and a board keeps all 20 of them.",
    "float_for_int": "A number with a decimal point is a float. `/` always makes one; `//` makes a whole number.",
    "plain_tuple": "Brackets alone make a plain tuple, which has no field names. Put `Piece` or `State` before them.",
    "text_for_value": "Quotes make text. Return the value itself, with no quotes round it.",
    "function_not_called": "A function's name alone does not run it. Put brackets after it, with its arguments inside.",
}

# An id, a pattern for "ExceptionName: text", and a message, in which {1} is what the pattern's first group found.
_BY_ERROR = [
    (
        "array_truth",
        r"ValueError: The truth value of an array",
        "A test on a whole row or board gives many answers, one for each cell, and `if`, `and`, `or` and `not` need "
        "one. Test a single cell, `board[y, x]`, or ask about a row with `in`, `.all()` or `.any()`.",
    ),
    (
        "assigned_to_tuple",
        r"AttributeError: can't set attribute|TypeError: '(Piece|State|tuple)' object does not support item assign",
        "A tuple cannot be changed, and a `Piece` and a `State` are tuples. Make a new one with the values you want.",
    ),
    ("used_input", r"InputError", "Nobody is there to type. The values come in through your function's parameters."),
    ("used_exit", r"SystemExit", "`exit()` ends all of Python. To leave a function, use `return`."),
    (
        "endless_recursion",
        r"RecursionError",
        "Your function calls itself, or calls a function that calls it back, and that never ends.",
    ),
    (
        "round_brackets",
        r"TypeError: '(numpy.ndarray|dict|list|tuple)' object is not callable",
        "Round brackets call a function. To look something up, use square brackets, as in `board[y, x]`.",
    ),
    (
        "called_a_value",
        r"TypeError: '(int|str|bool|Piece|numpy.int\d+)' object is not callable",
        "There are round brackets after something that is not a function. A field is read without them (`piece.x`), "
        'a setting is set with `=` (`canvas.fill_style = "red"`), and a new piece is made with `Piece`, with a '
        "capital.",
    ),
    (
        "square_brackets",
        r"TypeError: '(function|method|builtin_function_or_method|type)' object (is not subscr|does not support item)",
        "There are square brackets after a function. A function has to be called first, with round brackets.",
    ),
    (
        "function_not_called",
        r"TypeError: .*'(function|method|builtin_function_or_method)'|AttributeError: 'function' object",
        _BY_PROBLEM["function_not_called"],
    ),
    (
        "wrong_arguments",
        r"TypeError: (?:\S+\.)?(\w+)\(\) (missing \d+ required|takes .*given|got (an unexp|multiple))",
        "A call has the wrong number of things in its brackets.{usage}",
    ),
    (
        "loop_over_number",
        r"TypeError: '(int|numpy.int\d+)' object is not iterable",
        "One number was used where several are needed. To count in a `for` loop, use `range(...)`.",
    ),
    (
        "number_as_list",
        r"TypeError: (object of type '(int|numpy.int\d+)' has no len|'(int|numpy.int\d+)' object (is not "
        r"subs|does not s))"
        r"|IndexError: invalid index to scalar",
        "A value here is one number, and you treat it as a list. Look at what each parameter and variable holds.",
    ),
    (
        "piece_for_number",
        r"KeyError: Piece\(|TypeError: .*(operand|not supported between|concatenate).*['\"]Piece['\"]",
        "A whole piece was used where one of its numbers is needed, such as `piece.y` or `piece.shape`.",
    ),
    (
        "unpacking",
        r"ValueError: (too many|not enough) values to unpack|TypeError: cannot unpack non-iterable",
        "The number of names before `=` or `in` must match the number of values. A cell has two, and a piece four.",
    ),
    (
        "used_none",
        r"(TypeError|AttributeError): .*'NoneType'",
        "A value here is `None`. That is what you get from a function with no `return`, and from `.append(...)`, "
        "which changes its list and gives nothing back.",
    ),
    (
        "no_such_method",
        r"AttributeError: '(list|numpy.ndarray)' object has no attribute "
        r"'(push|add|length|len|pop|insert|remove|append)'",
        "A list grows with `.append(...)`, and `len(...)` gives its length. An array cannot grow or shrink: you copy "
        "its rows with `=`.",
    ),
    (
        "unknown_field",
        r"(Value|Type)Error: Got unexpected field names",
        "`_replace` knows only that tuple's own fields. To move a state's piece, replace `piece` with a moved one.",
    ),
    (
        "tuple_as_list",
        r"AttributeError: 'tuple' object has no attribute 'append'",
        "Round brackets make a tuple, which cannot grow. Start a list with square brackets: `[]`.",
    ),
    (
        "pair_as_number",
        r"NotANumberError|TypeError: (can only concatenate tuple|.*(and|of) "
        r"'tuple'|.*'tuple' and)",
        "A tuple was used where one number is needed. Take it apart first, as in `x, y = cell`.",
    ),
    (
        "not_a_color",
        r"NotAColorError",
        'A colour is text, such as `"red"` or `"#ff0000"`. `COLORS[shape]` looks one up, with no quotes round it.',
    ),
    ("canvas_setting", r"NoSuchSettingError", "Only a setting, such as `fill_style`, takes `=`."),
]


def from_fault(fault: Fault, answer: Function, trials: list[Trial]) -> Diagnosis | None:
    error = fault.error
    if isinstance(error, BadResult):
        if error.problem == "no_return":
            return _missing_return(trials)
        return Diagnosis(error.problem, _BY_PROBLEM[error.problem]) if error.problem in _BY_PROBLEM else None
    if isinstance(error, NameError):
        return _unknown_name(fault, answer)
    for id, pattern, message in _BY_ERROR:
        if match := re.match(pattern, f"{fault.name}: {fault.text}"):
            return Diagnosis(id, message.replace("{usage}", _usage(match[1]) if id == "wrong_arguments" else ""))
    if isinstance(error, AttributeError) and error.name:
        return _unknown_field(fault, error.name, error.obj)
    return None


def _usage(name: str) -> str:
    usage = {
        "__new__": "`Piece(shape, direction, x, y)` takes four, and `State(board, piece, next_shape, lines, score, "
        "over)` six",
        "append": "`append` takes one, so a pair needs brackets of its own: `cells.append((x, y))`",
        "fill_rect": "It is `canvas.fill_rect(left, top, width, height)`",
        "_replace": "`_replace` needs the field's name: `state._replace(score=10)`",
    }
    if name in FUNCTIONS:
        usage[name] = f"It is `{name}({', '.join(inspect.signature(FUNCTIONS[name]).parameters)})`"
    return f" {usage[name]}." if name in usage else ""


def _missing_return(trials: list[Trial]) -> Diagnosis:
    if not all(trial.got.fault for trial in trials):
        return Diagnosis(
            "return_on_some_paths",
            "In this case your function gets to its end without meeting a `return`, and Python then returns `None`. "
            "Every way through the function needs a `return`.",
        )
    if any(trial.got.printed for trial in trials):
        return Diagnosis(
            "print_for_return", "`print` shows a value to you, but the game never gets it. Hand it back with `return`."
        )
    return Diagnosis("no_return", "A function gives back `None` unless `return` hands back a value.")


def _unknown_name(fault: Fault, answer: Function) -> Diagnosis | None:
    if not (quoted := re.search(r"'(\w+)'", fault.text)):
        return None
    name = quoted[1]
    if isinstance(fault.error, UnboundLocalError):
        return Diagnosis(
            "used_before_set",
            f"{code(name)} is used before it has a value. Give it one earlier in the function, outside any `if`. "
            "Do not give a variable the name of a function that you call.",
        )
    variables = getattr(getattr(answer, "__code__", None), "co_varnames", ())
    for record in (Piece, State):
        if name in record._fields and (owner := record.__name__.lower()) in variables:
            return Diagnosis(
                "field_without_owner", f"There is no variable `{name}` here. Did you mean `{owner}.{name}`?"
            )
    known = [*variables, *FUNCTIONS, *CONSTANTS, *getattr(answer, "__globals__", ()), *dir(builtins)]
    if guess := "" if len(name) < 3 else did_you_mean(name, [name for name in known if not name.startswith("_")]):
        return Diagnosis("misspelled_name", f"Python does not know the name {code(name)}.{guess} Capitals count.")
    has = f" Your function has {listed([code(variable) for variable in variables[:8]])}." if variables else ""
    return Diagnosis(
        "name_not_defined",
        f"Python does not know the name {code(name)}.{has} If another cell makes it, run that cell first. "
        "If it is meant as text, put it in quotes.",
    )


def _unknown_field(fault: Fault, name: str, owner: object) -> Diagnosis | None:
    if name in Piece._fields and not isinstance(owner, Piece | State) and fault.inside:
        return Diagnosis(
            "not_a_piece", f"`{fault.inside}` needs a `Piece`, and got something else.{_usage(fault.inside)}"
        )
    if name in FUNCTIONS:
        return Diagnosis(
            "function_as_method", f"`{name}` is a function of its own, with no dot before it.{_usage(name)}"
        )
    if isinstance(owner, Piece | State):
        fields = listed([f"`{field}`" for field in owner._fields])
        return Diagnosis("unknown_field", f"A `{type(owner).__name__}` has no {code(name)}. Its fields are {fields}.")
    if guess := did_you_mean(name, dir(type(owner)) + list(getattr(owner, "__all__", []))):
        return Diagnosis("misspelled_name", f"There is no {code(name)} after that dot.{guess}")
    return None
