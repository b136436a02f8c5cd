"""A teacher's own exercise. Its definition is tried at once, so that the teacher sees a mistake before a class does."""

import ast
import copy
import inspect
from collections.abc import Iterable, Mapping, Set
from dataclasses import replace
from itertools import islice
from types import FunctionType
from typing import Any

from tetris_edu._checking.diagnoses.reading import names, read_source, variables
from tetris_edu._checking.exercise import Case, Exercise, Outcome
from tetris_edu._checking.trials import Runner, expectations
from tetris_edu._course import CONSTANTS, FUNCTIONS, RISE, Function, course_tables
from tetris_edu._exercises import EXERCISES, HUNTS
from tetris_edu._running.attempts import MOST_PRINTED
from tetris_edu._running.source import read_again, statements_of, text_in
from tetris_edu._running.values import MOST_ITEMS, NotOrdinary, ordinary, source_of
from tetris_edu._running.vetting import BadResult
from tetris_edu._running.watchdog import DEEPEST, STEPS, Budget, TooDeep
from tetris_edu._text.markup import shorten

MOST_CASES = 500
_TOOLS = "check hint solution puzzle step_through start_again my_work exercise".split()  # which a notebook needs
_TAKEN = {*EXERCISES, *HUNTS, *FUNCTIONS, *CONSTANTS, RISE, *_TOOLS}
_ORDINARY = "Use numbers, strings, True, False, None, lists, tuples, dicts, sets, arrays of numbers, and pieces."
_MOST_REPEATS, _STEPS_TO_REPEAT, _A_CALL = 30, 30_000, 100  # in search of a model that is random


class BadExercise(ValueError):
    """What is wrong with a teacher's definition."""

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows. The course's own lines would push the message out of view."""
        return [f"This exercise cannot be made. {self}"]


def exercise(model: Function, cases: Iterable[Case] = (), hints: Iterable[str] = ()) -> None:
    """Make an exercise of your own. An answer is right if it does what `model` does on each tuple of arguments.

    From then on `check`, `hint`, `solution`, `step_through` and `puzzle` know the model's name.
    """
    definition = _definition_of(model)
    chosen = _cases_for(model, cases)
    made = Exercise(model, None, lambda _: chosen, _hints_for(model, hints), valid=lambda *_: False, is_typed=False)
    made = replace(made, prints=_try_model(made, chosen), needs=_needs(model, definition))
    _repeat_model(made, chosen)
    made.model_source  # noqa: B018  # read now, because the file may be edited later
    EXERCISES[made.name] = made


def _definition_of(model: Any) -> ast.FunctionDef:
    name = getattr(model, "__name__", "")
    if not callable(model):
        raise BadExercise(
            f"exercise needs the model answer first, and got a value of type {type(model).__name__}. Give the "
            "function's name, with no quotes and no brackets after it."
        )
    if name in _TAKEN:
        raise BadExercise(f"{name} is one of the course's own names. Give your function another name.")
    is_plain = type(model) is FunctionType and name == model.__code__.co_name and name.isidentifier()
    if not is_plain or hasattr(model, "__wrapped__") or inspect.iscoroutinefunction(model):
        raise BadExercise(
            f"{name or 'The model'} must be a plain function that you wrote with def. It cannot be a lambda, a "
            "builtin, a class or a method, and it cannot have a decorator."
        )
    if name.startswith("_"):
        raise BadExercise(f"The name of an exercise cannot start with _, and {name} does.")
    read_again(model.__code__.co_filename)
    if not (functions := read_source(model).functions):
        raise BadExercise(f"Python cannot read the lines of {name}. Write it in a .py file, with no decorator.")
    for parameter in inspect.signature(model).parameters.values():
        if parameter.default is not parameter.empty:
            _require_ordinary(parameter.default, f"The default for {parameter.name} in {name}")
    return functions[0]


def _require_ordinary(value: object, where: str) -> None:
    try:
        ordinary(value)
    except NotOrdinary as error:
        if error.kind:
            raise BadExercise(f"{where} has a value of type {error.kind}. {_ORDINARY}") from None
        raise BadExercise(f"{where} is too large. A value can have {MOST_ITEMS:,} items or letters.") from None


def _in_order(values: object) -> bool:
    return isinstance(values, Iterable) and not isinstance(values, str | bytes | Mapping | Set)


def _cases_for(model: Function, given: Any) -> list[Case]:
    name, signature = model.__name__, inspect.signature(model)
    advice = "Give cases=[...], with one tuple of arguments for each call, as in cases=[(1, 2), (3, 4)]."
    if not _in_order(given):
        raise BadExercise(f"The cases of {name} must be a list, and their type is {type(given).__name__}. {advice}")
    cases = list(islice(given, MOST_CASES + 1))
    if not cases:
        raise BadExercise(f"{name} has no cases. {advice}")
    if len(cases) > MOST_CASES:
        raise BadExercise(f"{name} has more than {MOST_CASES} cases.")
    for number, case in enumerate(cases, 1):
        where = f"Case {number} of {name}"
        _require_ordinary(case, where)
        text = shorten(source_of(ordinary(case)), 100)
        if type(case) is not tuple:
            raise BadExercise(f"{where} is {text}, not a tuple of arguments. For one argument, write ({text},).")
        try:
            signature.bind(*case)
        except TypeError as error:
            raise BadExercise(f"{where} is {text}, which does not fit {name}{signature}: {error}.") from None
    return copy.deepcopy(cases)


def _hints_for(model: Function, given: Any) -> list[str]:
    hints = list(islice(given, 100)) if _in_order(given) else [None]
    if not all(isinstance(hint, str) and hint.strip() for hint in hints):
        raise BadExercise(f'The hints of {model.__name__} must be a list of sentences, as in hints=["Use a loop."].')
    return [str(hint) for hint in hints]


def _call(made: Exercise, cases: list[Case], case: Case) -> str:
    number = next(number for number, other in enumerate(cases, 1) if other is case)
    return f"Case {number}, {made.name}({shorten(', '.join(map(source_of, ordinary(case))), 100)}),"


@course_tables()
def _try_model(made: Exercise, cases: list[Case]) -> bool:
    """Says whether it prints."""
    run, prints, does_more = Runner(made, None, Budget()), False, False
    for case in cases:
        outcome = run(case)
        if trouble := _trouble(outcome):
            raise BadExercise(f"{_call(made, cases, case)} {trouble}")
        prints |= bool(outcome.printed.strip())
        does_more |= outcome.value is not None or bool(outcome.changed)
    if not prints and not does_more:
        raise BadExercise(
            f"{made.name} returns None in every case, and prints and changes nothing. Is a return missing?"
        )
    return prints


def _trouble(outcome: Outcome) -> str:
    if not (fault := outcome.fault):
        return f"prints more than {MOST_PRINTED:,} characters." if len(outcome.printed) > MOST_PRINTED else ""
    if isinstance(fault.error, BadResult):
        return f"returns {fault.error.shown}. {fault.error.why} {_ORDINARY}".replace("`", "")
    if isinstance(fault.error, TooDeep):
        return f"has more than {DEEPEST} calls inside each other. Does the recursion end? If so, use a smaller case."
    line = f" on line {fault.lines[-1].number}" if fault.lines else ""
    if fault.timed_out:
        return (
            f"did not finish, and was stopped{line}. Is there a loop that never ends? A model may run {STEPS:,} lines "
            "for one case, and ten times as many for all, in 15 seconds and 64 MB."
        )
    return f"raises an error{line}: {fault.name}: {fault.text}".rstrip(": ")


@course_tables()
def _repeat_model(made: Exercise, cases: list[Case]) -> None:
    steps = sum(_A_CALL + expected.steps for _, expected in expectations(made))
    run = Runner(made, None, Budget())
    for _ in range(min(2 + _STEPS_TO_REPEAT // steps, _MOST_REPEATS)):
        run.budget = Budget()
        for trial in run.trials():
            if trial.failed:
                raise BadExercise(
                    f"{_call(made, cases, trial.case)} does not do the same each time. A model cannot use random "
                    "numbers or the clock, or keep anything between calls."
                )


def _needs(model: Function, definition: ast.FunctionDef) -> str:
    """The imports, constants and helpers in its file that it uses, which a solution must show too."""
    source = text_in(file := model.__code__.co_filename)
    waiting = [line for line in statements_of(file) if model.__name__ not in _made_by(line)]
    used, found = {name for line in definition.body for name in names(line, ast.Load)}, []
    used -= set(model.__code__.co_varnames)
    while new := [line for line in waiting if used & _made_by(line)]:
        found += new
        waiting = [line for line in waiting if line not in new]
        used |= {name for line in new for name in set(names(line, ast.Load)) - _local_to(line)}
    return "\n".join(ast.get_source_segment(source, line) or "" for line in sorted(found, key=lambda line: line.lineno))


def _local_to(line: ast.stmt) -> set[str]:
    return set(variables(line)) if isinstance(line, ast.FunctionDef) else set()


def _made_by(line: ast.stmt) -> set[str]:
    match line:
        case ast.FunctionDef(name) | ast.ClassDef(name):
            return {name}
        case ast.Import(aliases) | ast.ImportFrom(_, aliases):
            return {alias.asname or alias.name.partition(".")[0] for alias in aliases}
    made = set(names(line, ast.Store))
    for part in ast.walk(line):
        match part:
            case ast.Subscript(ast.Name(name), _, ast.Store()) | ast.Expr(ast.Call(ast.Attribute(ast.Name(name)))):
                made.add(name)  # it fills a table
            case ast.For(target) | ast.comprehension(target):
                made -= set(names(target))
    return made
