"""Decides whether an answer passes. Nothing else does, so it has one verdict in a notebook, a game and the grader."""

import inspect
from itertools import islice

from tetris_edu._checking.cell_errors import failed_cell, unreadable_cell_of
from tetris_edu._checking.diagnoses import diagnose, line_to_mark, what_to_do
from tetris_edu._checking.diagnoses.diagnosis import Failure
from tetris_edu._checking.diagnoses.general import general
from tetris_edu._checking.evidence import evidence, told
from tetris_edu._checking.exercise import Exercise, Trial
from tetris_edu._checking.listing import listing
from tetris_edu._checking.result import Result, Status, Tried
from tetris_edu._checking.trials import Runner, expectations, model_steps, shrunk
from tetris_edu._course import Function, course_tables
from tetris_edu._language import N_, _, ngettext
from tetris_edu._running.answers import is_blank
from tetris_edu._running.attempts import capped
from tetris_edu._running.outdated import CellFailed, outdated
from tetris_edu._running.vetting import BadResult
from tetris_edu._running.watchdog import SECONDS, STEPS, Borrowed, Budget, OutOfTime, Unfinished, many_calls
from tetris_edu._text.markup import block, code, paragraphs

_TIMES_THE_MODEL = 20  # an answer gets this many times the model answer's steps for each case, and STEPS more
_CASES_AFTER_A_LOOP = 16
_TITLES: dict[Status, str] = {
    "wrong": N_("`{name}` is not right yet."),
    "error": N_("`{name}` stopped with an error."),
    "timeout": N_("`{name}` did not finish."),
}


def budget_for(exercise: Exercise, seconds: float = SECONDS, steps: int = STEPS) -> Budget:
    return Budget(steps + _TIMES_THE_MODEL * model_steps(exercise), seconds=seconds)


def _runner(exercise: Exercise, answer: Function, seconds: float, steps: int = STEPS) -> Runner:
    return Runner(exercise, answer, budget_for(exercise, seconds, steps))


@course_tables()
@many_calls()
def passes(exercise: Exercise, answer: Function, seconds: float = SECONDS, steps: int = STEPS) -> bool:
    """judge(...).passed, without the work of saying why not. With fewer steps, only a yes is certain."""
    return not any(trial.failed for trial in _runner(exercise, answer, seconds, steps).trials())


@course_tables()
def judge(exercise: Exercise, answer: Function, seconds: float = SECONDS) -> Result:
    name = exercise.name
    if old := outdated(answer):
        return failed_cell(name, old)
    if (unread := unreadable_cell_of(answer)) and not passes(exercise, answer, seconds):
        return unread.verdict(name)
    if is_blank(answer):
        return unattempted(exercise)
    if not _takes_the_arguments(exercise, answer):
        call = f"{name}({', '.join(exercise.parameters)})"
        detail = _("The game calls this function as `{call}`.").format(call=call)
        if exercise.lesson is None:
            detail = _("The exercise starts with {header}.").format(header=code(exercise.header))
        slip = general("wrong_parameters", detail)
        return Result("error", _("`{name}` cannot be called yet.").format(name=name), slip.message, slip)
    trials = _until_stopped(_runner(exercise, answer, seconds))
    error = trials[-1].got.fault.error if trials[-1].got.fault else None
    if isinstance(error, CellFailed):
        return failed_cell(name, error.old)
    if isinstance(error, Borrowed):
        detail = _("This is the course's own `{name}`, or it calls that one.")
        if exercise.lesson is None:
            detail = _("This is your teacher's `{name}`, or it calls that one.")
        slip = general("borrowed", detail.format(name=name))
        return Result("wrong", _("`{name}` is not yours yet.").format(name=name), slip.message, slip)
    if any(trial.failed for trial in trials):
        return _failed(_failure(exercise, answer, trials))
    all_cases = ngettext("It passed {count} case.", "It passed all {count} cases.", len(trials))
    return Result(
        "passed",
        _("`{name}` is right.").format(name=name),
        all_cases.format(count=len(trials)) if len(trials) > 2 else _("It gives the right result."),
        tried=Tried(exercise, answer),
    )


@many_calls()
def _until_stopped(runner: Runner) -> list[Trial]:
    """All of its trials, or up to one after which the others would say nothing more."""
    trials = []
    for trial in runner.trials():
        trials.append(trial)
        if trial.got.fault and isinstance(trial.got.fault.error, CellFailed | Borrowed | Unfinished):
            break
    return trials


def unattempted(exercise: Exercise) -> Result:
    return Result(
        "unattempted",
        _("`{name}` is not written yet.").format(name=exercise.name),
        _("Write your code instead of `raise NotImplementedError`. Then run that code box, and this one again."),
    )


def _takes_the_arguments(exercise: Exercise, answer: Function) -> bool:
    try:
        signature = inspect.signature(answer, follow_wrapped=False)
        for count in {exercise.draws + len(case) for case, _expected in expectations(exercise)}:
            signature.bind(*range(count))
    except TypeError:
        return False
    except ValueError:
        pass  # a callable with no signature to read
    return True


def _failure(exercise: Exercise, answer: Function, trials: list[Trial]) -> Failure:
    """Looking for the slip takes many more calls, so from here on a loop counts as endless much sooner."""
    shown, last = next(trial for trial in trials if trial.failed), trials[-1].got.fault
    finished = [trial.got.steps for trial in trials if not (trial.got.fault and trial.got.fault.timed_out)]
    steps = 1000 + 3 * max([model_steps(exercise), *finished])
    if last and isinstance(last.error, OutOfTime):
        return Failure(exercise, answer, trials, shown, steps)
    if last and last.timed_out:
        trials = list(islice(Runner(exercise, answer, Budget(steps, STEPS)).trials(), _CASES_AFTER_A_LOOP))
    shown = shrunk(exercise, Runner(exercise, answer, Budget(steps, STEPS)), shown)
    return Failure(exercise, answer, trials, shown, steps)


def _failed(failure: Failure) -> Result:
    exercise, shown, slip = failure.exercise, failure.shown, diagnose(failure)
    status: Status = "wrong"
    if failure.fault and not isinstance(failure.fault.error, BadResult):
        status = "timeout" if failure.fault.timed_out else "error"
    printed = shown.got.printed and paragraphs(_("In this case it printed:"), block(capped(shown.got.printed)))
    line = line_to_mark(failure, slip)
    return Result(
        status,
        _(_TITLES[status]).format(name=exercise.name),
        paragraphs(told(exercise, shown), slip.message if slip else what_to_do(failure, line), printed),
        slip,
        tried=Tried(exercise, failure.answer, shown),
        evidence=evidence(exercise, shown),
        listing=listing(failure.file, line) if line else None,
    )
