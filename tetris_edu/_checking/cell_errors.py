"""Plain words for a cell that has failed: under the cell itself, and in the check of a function that is in it."""

import ast
import sys
import traceback
from types import FunctionType

from tetris_edu._checking.diagnoses import errors
from tetris_edu._checking.diagnoses.diagnosis import Diagnosis, Failure
from tetris_edu._checking.diagnoses.general import without_the_game
from tetris_edu._checking.diagnoses.reading import names, variables
from tetris_edu._checking.exercise import Effects, Exercise, Outcome, Trial
from tetris_edu._checking.listing import listing
from tetris_edu._checking.result import Result
from tetris_edu._checking.syntax import SyntaxSlip, unreadable
from tetris_edu._course import IMPORT_OF, Function
from tetris_edu._language import N_, _, sentences
from tetris_edu._running.attempts import Fault, Line, fault_of
from tetris_edu._running.namespaces import is_students
from tetris_edu._running.outdated import Outdated
from tetris_edu._running.source import statements_of, text_in
from tetris_edu._running.values import plain
from tetris_edu._text.markup import block, code, paragraphs

_DETECTORS = [errors.unknown_name, errors.known_error, errors.unknown_field, errors.common_error]
# For an error whose cause no detector knows.
_BY_CLASS = {
    IndexError: N_("An index is too large or too small. A list of 4 things has the indexes 0 to 3."),
    KeyError: N_("The dictionary does not have the key that is in the square brackets."),
    ZeroDivisionError: N_("The number after `/`, `//` or `%` is 0, and nothing can be divided by 0."),
    ImportError: N_("Python cannot find what this line imports. Check each letter of its name."),
    AttributeError: N_("The value before the dot does not have the name that is after the dot."),
    TypeError: N_(
        'A value is of the wrong kind for what this line does. For example, `"3"` is text and `3` is a number.'
    ),
    NotImplementedError: N_("This function is not written yet. Write your code instead of this line, and run its box."),
}


def failed_cell(name: str, failed: Outdated) -> Result:
    """The check of an exercise, when its cell or its helper's has failed."""
    if slip := unreadable(failed.cell):
        return slip.verdict(name, failed.why)
    return Result("error", _("`{name}` cannot be run.").format(name=name), failed.why)


def unreadable_cell_of(answer: Function) -> SyntaxSlip | None:
    """Python runs a `def` before it notices a `return` at the margin under it."""
    if isinstance(answer, FunctionType) and is_students(answer.__globals__):
        return unreadable(text_in(answer.__code__.co_filename))
    return None


def explained(error: BaseException, unwritten: set[str], is_about_the_game: bool = True) -> Result | None:
    """An error that a cell raised as it ran, if there is more to say than Python does.

    `unwritten` holds the names that only a `def` of the student's should make.
    """
    stack = list(traceback.walk_tb(error.__traceback__))
    theirs = [frame for frame, _line in stack if is_students(frame.f_globals)]
    if not theirs:
        return None
    trace, fault = error.__traceback__, fault_of(error)
    error.__traceback__ = trace  # a fault lets go of it, and %debug needs it
    text = ""
    if isinstance(error, NameError) and error.name:
        text = _at_the_margin(error.name, fault.lines[-1]) or _missing(error.name, unwritten)
    elif isinstance(error, ZeroDivisionError) and stack[-1][0] is theirs[-1]:
        text = _zero_divisor(fault.lines[-1], theirs[-1].f_globals | dict(theirs[-1].f_locals))
    if not text and (slip := _diagnosis(fault, theirs[-1].f_globals | dict(theirs[-1].f_locals))):
        text = (slip if is_about_the_game else without_the_game(slip)).message
    if stack[-1][0] is theirs[-1] and (not text or isinstance(error, NotImplementedError)):
        text = next((_(words) for kind, words in _BY_CLASS.items() if isinstance(error, kind)), "")
    if not text:
        return None
    where = listing(fault.lines[-1].file, fault.lines[-1].number)
    return Result("error", _("What this {error} means").format(error=code(fault.name)), text, listing=where)


def _at_the_margin(name: str, line: Line) -> str:
    """For a line under a function, which uses one of its variables as if it were inside."""
    begun = [statement for statement in statements_of(line.file) if statement.lineno <= line.number]
    function = next((statement for statement in reversed(begun) if isinstance(statement, ast.FunctionDef)), None)
    if not function or function is begun[-1] or name not in variables(function):
        return ""
    said = _("{name} exists only inside {function}, and this line is outside that function.")
    advice = _("If the line belongs to the function, indent it: put four spaces before it.")
    if function.name in names(begun[-1]):
        advice = _("To call the function, give it a real value.")
    return sentences(said.format(name=code(name), function=code(function.name)), advice)


def _zero_divisor(line: Line, values: dict[str, object]) -> str:
    for node in (node for statement in statements_of(line.file) for node in ast.walk(statement)):
        match node:
            case ast.BinOp(_, ast.Div() | ast.FloorDiv() | ast.Mod(), ast.Name(name)) if node.lineno == line.number:
                if type(value := plain(values.get(name))) in (int, float) and value == 0:
                    return _("{name} was 0 here, and nothing can be divided by 0.").format(name=code(name))
    return ""


def _missing(name: str, unwritten: set[str]) -> str:
    """For a name that is spelled right."""
    line = IMPORT_OF.get(name, "")
    for module in ("tetris_edu.lesson", "tetris_edu"):
        if name in getattr(sys.modules.get(module), "__all__", ()):
            line = f"from {module} import {name}"
    unknown = _("Python does not know `{name}` yet.").format(name=name)
    if name in unwritten:
        return paragraphs(
            sentences(unknown, _("Run the code box with its `def`. If that box gives an error, fix it.")),
            line and _("If it is from an earlier lesson, run:"),
            block(line),
        )
    if line:
        return paragraphs(sentences(unknown, _("Run the lesson's first box, or run:")), block(line))
    return ""


def _diagnosis(fault: Fault, values: dict[str, object]) -> Diagnosis | None:
    """The detectors see the cell as an answer that does nothing, so none of them can run the cell again."""
    answer = FunctionType((lambda: None).__code__, values)
    trial = Trial((), Outcome(Effects()), Outcome(Effects(fault=fault.name), fault=fault))
    failure = Failure(Exercise(answer, 0, lambda _random: [()], ()), answer, [trial], trial, steps=100)
    return next(filter(None, (detect(failure) for detect in _DETECTORS)), None)
