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
from tetris_edu._language import N_, _, sentences
from tetris_edu._running.attempts import MOST_PRINTED
from tetris_edu._running.source import read_again, statements_of, text_in
from tetris_edu._running.values import MOST_ITEMS, NotOrdinary, ordinary, source_of
from tetris_edu._running.vetting import BadResult
from tetris_edu._running.watchdog import DEEPEST, STEPS, Budget, TooDeep
from tetris_edu._text.markup import shorten

MOST_CASES = 500
_TOOLS = "check hint solution puzzle step_through start_again my_work exercise".split()  # which a notebook needs
_TAKEN = {*EXERCISES, *HUNTS, *FUNCTIONS, *CONSTANTS, RISE, *_TOOLS}
_ORDINARY = N_("Use numbers, strings, True, False, None, lists, tuples, dicts, sets, arrays of numbers, and pieces.")
_MOST_REPEATS, _STEPS_TO_REPEAT, _A_CALL = 30, 30_000, 100  # in search of a model that is random


class BadExercise(ValueError):
    """What is wrong with a teacher's definition."""

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows. The course's own lines would push the message out of view."""
        return [sentences(_("This exercise cannot be made."), str(self))]


def exercise(model: Function, cases: Iterable[Case] = (), hints: Iterable[str] = ()) -> None:
    """Make an exercise of your own. An answer is right if it does what `model` does on each tuple of arguments.

    From then on `check`, `hint`, `solution`, `step_through` and `puzzle` know the model's name.
    """
    definition = _definition_of(model)
    chosen = _cases_for(model, cases)
    hints = _hints_for(model, hints)
    made = Exercise(model, None, lambda rng: chosen, hints, valid=lambda *case: False, is_typed=False)
    made = replace(made, prints=_try_model(made, chosen), needs=_needs(model, definition))
    _repeat_model(made, chosen)
    made.model_source  # noqa: B018  # read now, because the file may be edited later
    EXERCISES[made.name] = made


def _definition_of(model: Any) -> ast.FunctionDef:
    name = getattr(model, "__name__", "")
    if not callable(model):
        raise BadExercise(
            _(
                "exercise needs the model answer first, and got a value of type {kind}. "
                "Give the function's name, with no quotes and no brackets after it."
            ).format(kind=type(model).__name__)
        )
    if name in _TAKEN:
        raise BadExercise(
            _("{name} is one of the course's own names. Give your function another name.").format(name=name)
        )
    is_plain = type(model) is FunctionType and name == model.__code__.co_name and name.isidentifier()
    if not is_plain or hasattr(model, "__wrapped__") or inspect.iscoroutinefunction(model):
        text = _(
            "{name} must be a plain function that you wrote with def. It cannot be a lambda, a builtin, a class or a "
            "method, and it cannot have a decorator."
        )
        raise BadExercise(text.format(name=name or _("The model")))
    if name.startswith("_"):
        raise BadExercise(_("The name of an exercise cannot start with _, and {name} does.").format(name=name))
    read_again(model.__code__.co_filename)
    if not (functions := read_source(model).functions):
        raise BadExercise(
            _("Python cannot read the lines of {name}. Write it in a .py file, with no decorator.").format(name=name)
        )
    for parameter in inspect.signature(model).parameters.values():
        if parameter.default is not parameter.empty:
            _require_ordinary(
                parameter.default,
                _("The default for {parameter} in {name}").format(parameter=parameter.name, name=name),
            )
    return functions[0]


def _require_ordinary(value: object, where: str) -> None:
    try:
        ordinary(value)
    except NotOrdinary as error:
        if error.kind:
            text = _("{where} has a value of type {kind}.").format(where=where, kind=error.kind)
            raise BadExercise(sentences(text, _(_ORDINARY))) from None
        raise BadExercise(
            _("{where} is too large. A value can have {most:,} items or letters.").format(where=where, most=MOST_ITEMS)
        ) from None


def _in_order(values: object) -> bool:
    return isinstance(values, Iterable) and not isinstance(values, str | bytes | Mapping | Set)


def _cases_for(model: Function, given: Any) -> list[Case]:
    name, signature = model.__name__, inspect.signature(model)
    advice = _("Give cases=[...], with one tuple of arguments for each call, as in cases=[(1, 2), (3, 4)].")
    if not _in_order(given):
        text = _("The cases of {name} must be a list, and their type is {kind}.")
        raise BadExercise(sentences(text.format(name=name, kind=type(given).__name__), advice))
    cases = list(islice(given, MOST_CASES + 1))
    if not cases:
        raise BadExercise(sentences(_("{name} has no cases.").format(name=name), advice))
    if len(cases) > MOST_CASES:
        raise BadExercise(_("{name} has more than {most} cases.").format(name=name, most=MOST_CASES))
    for number, case in enumerate(cases, 1):
        where = _("Case {number} of {name}").format(number=number, name=name)
        _require_ordinary(case, where)
        value = shorten(source_of(ordinary(case)), 100)
        if type(case) is not tuple:
            text = _("{where} is {value}, not a tuple of arguments. For one argument, write ({value},).")
            raise BadExercise(text.format(where=where, value=value))
        try:
            signature.bind(*case)
        except TypeError as error:
            text = _("{where} is {value}, which does not fit {header}: {error}.")
            raise BadExercise(text.format(where=where, value=value, header=f"{name}{signature}", error=error)) from None
    return copy.deepcopy(cases)


def _hints_for(model: Function, given: Any) -> list[str]:
    hints = list(islice(given, 100)) if _in_order(given) else [None]
    if not all(isinstance(hint, str) and hint.strip() for hint in hints):
        text = _('The hints of {name} must be a list of sentences, as in hints=["Use a loop."].')
        raise BadExercise(text.format(name=model.__name__))
    return [str(hint) for hint in hints]


def _call(made: Exercise, cases: list[Case], case: Case) -> str:
    number = next(number for number, other in enumerate(cases, 1) if other is case)
    call = f"{made.name}({shorten(', '.join(map(source_of, ordinary(case))), 100)})"
    # Translators: this is the subject {case} of other messages.
    return _("Case {number}, {call},").format(number=number, call=call)


@course_tables()
def _try_model(made: Exercise, cases: list[Case]) -> bool:
    """Says whether it prints."""
    run, prints, does_more = Runner(made, None, Budget()), False, False
    for case in cases:
        outcome = run(case)
        if outcome.fault or len(outcome.printed) > MOST_PRINTED:
            raise BadExercise(_trouble(outcome, _call(made, cases, case)))
        prints |= bool(outcome.printed.strip())
        does_more |= outcome.value is not None or bool(outcome.changed)
    if not prints and not does_more:
        raise BadExercise(
            _("{name} returns None in every case, and prints and changes nothing. Is a return missing?").format(
                name=made.name
            )
        )
    return prints


def _trouble(outcome: Outcome, case: str) -> str:
    if not (fault := outcome.fault):
        return _("{case} prints more than {most:,} characters.").format(case=case, most=MOST_PRINTED)
    if isinstance(fault.error, BadResult):
        returns = _("{case} returns {value}.").format(case=case, value=fault.error.shown.replace("`", ""))
        return sentences(returns, fault.error.why.replace("`", ""), _(_ORDINARY))
    if isinstance(fault.error, TooDeep):
        text = _(
            "{case} has more than {most} calls inside each other. Does the recursion end? If so, use a smaller case."
        )
        return text.format(case=case, most=DEEPEST)
    line = fault.lines[-1].number if fault.lines else None
    if fault.timed_out:
        text = (
            _("{case} did not finish, and was stopped on line {line}.")
            if line
            else _("{case} did not finish, and was stopped.")
        )
        limits = _(
            "Is there a loop that never ends? A model may run {steps:,} lines for one case, and ten times as many for "
            "all, in 15 seconds and 64 MB."
        )
        return sentences(text.format(case=case, line=line), limits.format(steps=STEPS))
    text = _("{case} raises an error on line {line}: {error}") if line else _("{case} raises an error: {error}")
    return text.format(case=case, line=line, error=f"{fault.name}: {fault.text}".rstrip(": "))


@course_tables()
def _repeat_model(made: Exercise, cases: list[Case]) -> None:
    steps = sum(_A_CALL + expected.steps for _case, expected in expectations(made))
    run = Runner(made, None, Budget())
    for _round in range(min(2 + _STEPS_TO_REPEAT // steps, _MOST_REPEATS)):
        run.budget = Budget()
        for trial in run.trials():
            if trial.failed:
                raise BadExercise(
                    _(
                        "{case} does not do the same each time. A model cannot use random numbers or the clock, or keep"
                        " anything between calls."
                    ).format(case=_call(made, cases, trial.case))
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
        case ast.Import(aliases) | ast.ImportFrom(names=aliases):
            return {alias.asname or alias.name.partition(".")[0] for alias in aliases}
    made = set(names(line, ast.Store))
    for part in ast.walk(line):
        match part:
            case ast.Subscript(ast.Name(name), ctx=ast.Store()) | ast.Expr(ast.Call(ast.Attribute(ast.Name(name)))):
                made.add(name)  # it fills a table
            case ast.For(target) | ast.comprehension(target):
                made -= set(names(target))
    return made
