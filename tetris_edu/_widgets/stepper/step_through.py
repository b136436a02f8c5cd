"""step_through: decides which run is meant, or says why there is none."""

import inspect
import sys
from collections.abc import Sequence
from typing import Any, get_args, get_origin

from tetris_edu._checking.cell_errors import failed_cell
from tetris_edu._checking.exercise import Exercise
from tetris_edu._checking.judge import judge, unattempted
from tetris_edu._checking.result import Result
from tetris_edu._course import Function
from tetris_edu._exercises import EXERCISES, HUNTS
from tetris_edu._language import _
from tetris_edu._pictures.sketch import Sketch
from tetris_edu._running.answers import has_a_new_rule, is_blank
from tetris_edu._running.outdated import outdated
from tetris_edu._running.values import NotOrdinary, describe, ordinary
from tetris_edu._running.vetting import BadResult, vet
from tetris_edu._text.markup import BAD, Note, code
from tetris_edu._widgets.checks import name_of
from tetris_edu._widgets.my_work.news import tell_of_help
from tetris_edu._widgets.stepper import runs
from tetris_edu._widgets.stepper.widget import Stepper


def step_through(function: Function | str, *arguments: object) -> Stepper | Note | Result:
    """Watch a function run, one line at a time. With no arguments, an exercise gets the case that its check shows."""
    name = name_of(function)
    found = sys._getframe(1).f_globals.get(name) if isinstance(function, str) else function
    if not callable(found):
        return _cannot(_why_no_function(function))
    if old := outdated(found):
        return failed_cell(name, old)
    tell_of_help(name, "steps")
    if name in EXERCISES and not arguments:
        return stepper_for(judge(EXERCISES[name], found))
    exercise = HUNTS[name].exercise if name in HUNTS else EXERCISES.get(name)
    if exercise and is_blank(found):
        return unattempted(exercise)
    if exercise and not has_a_new_rule(name, found):
        return _on_their_case(name, exercise, found, arguments)
    name = name if name.isidentifier() else "function"
    return _wrong_count(name, found, arguments) or _stepper(runs.of_example(name, found, arguments))


def stepper_for(result: Result) -> Stepper | Note | Result:
    """The stepper for a check's result. If the check ran nothing (result.tried is None), that result says why."""
    return _stepper(runs.of_check(result.tried)) if result.tried else result


def _stepper(run: runs.ShownRun) -> Stepper | Note:
    if run.recording.steps:
        return Stepper(run)
    why = _("Python cannot show the lines of {name}. Give a function that you wrote in a code box, with `def`.")
    return _cannot(why.format(name=code(run.name)))


def _cannot(why: str) -> Note:
    return Note(_("There is nothing to step through."), why, BAD)


def _why_no_function(given: object) -> str:
    if isinstance(given, str):
        return _("There is no function called {name}. Run the code box with its `def` first.").format(name=code(given))
    return _(
        "`step_through` needs a function first, and got {value}. Write the name of the function with no "
        "brackets after it, and then its arguments: `step_through(cells_in, 3)`."
    ).format(value=describe(given))


def _wrong_count(name: str, function: Function, arguments: Sequence[Any], skipped: int = 0) -> Note | None:
    try:
        inspect.signature(function).bind(*range(skipped), *arguments)
    except TypeError:
        call = code(f"step_through({', '.join([name, *list(inspect.signature(function).parameters)[skipped:]])})")
        text = _("Give one value for each parameter of {name}, in this order: {call}.")
        return _cannot(text.format(name=code(name), call=call))
    except ValueError:
        pass  # a callable with no signature to read
    return None


def _on_their_case(name: str, exercise: Exercise, answer: Function, given: Sequence[Any]) -> Stepper | Note:
    """A drawing is made on a new canvas, whether or not one is given."""
    case = list(given[1:] if exercise.draws and given and isinstance(given[0], Sketch) else given)
    if refusal := _wrong_count(name, exercise.model, case, exercise.draws):
        return refusal
    for at, parameter in enumerate(exercise.parameters[exercise.draws :]):
        kind: Any = exercise.types.get(parameter)
        try:
            if kind:
                case[at] = vet(list[get_args(kind)[0]] if get_origin(kind) is Sequence else kind, case[at])  # type: ignore[misc]
        except BadResult as bad:
            title = _("`{name}` cannot use your `{parameter}`.").format(name=name, parameter=parameter)
            return Note(title, str(bad), BAD)
    try:
        ordinary(case)
    except NotOrdinary:
        return _stepper(runs.of_example(name, answer, case))
    return _stepper(runs.of_case(name, exercise, answer, tuple(case)))
