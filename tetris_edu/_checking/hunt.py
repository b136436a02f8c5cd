"""A bug hunt: the student is given a faulty function, looks for arguments on which it goes wrong, and then fixes it."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from tetris_edu._checking.evidence import evidence, told
from tetris_edu._checking.exercise import Case, Exercise, Trial, renamed
from tetris_edu._checking.judge import budget_for, judge
from tetris_edu._checking.panels import Evidence
from tetris_edu._checking.result import Result
from tetris_edu._checking.trials import Runner, expectations, expected_on
from tetris_edu._course import Function, course_tables
from tetris_edu._language import _, pgettext
from tetris_edu._running.namespaces import run_text, students_names
from tetris_edu._running.vetting import BadResult, hints_of, vet
from tetris_edu._text.markup import paragraphs


@dataclass(frozen=True)
class Hunt:
    exercise: Exercise  # what the function is meant to do
    source: str  # the faulty function, as its lesson has it in every language
    hints: Sequence[str]
    solution: str  # a cell that finds the fault
    explanation: str  # marked N_
    fix: tuple[str, str]  # a piece of the source, and what to put there
    objection: Callable[..., str] = lambda *case: ""  # why the game would never make this call, if it would not

    @property
    def name(self) -> str:
        return self.source.removeprefix("def ").partition("(")[0]

    @property
    def fixed(self) -> str:
        return self.source.replace(*self.fix)

    @functools.cached_property
    def _original(self) -> Function:
        original: Function = run_text(self.source, f"<hunt {self.name}>", students_names())[self.name]
        return original

    @course_tables()
    def judge(self, theirs: Function, given: Case) -> Result:
        """The test is always tried on the function as it was handed out, so a fix does not undo a find."""
        case = self._case(given)
        if isinstance(case, Result):
            return case
        trial = Trial(case, expected_on(self.exercise, case), self._runner(self._original)(case))
        if trial.got.fault:
            why = trial.got.fault.explain(pgettext("a function that could not run", "It"))
            return Result("error", _("`{name}` could not run.").format(name=self.name), why)
        if not self._is_changed(theirs, case):
            return self._found(trial) if trial.failed else self._missed(trial)
        exercise, not_fixed = renamed(self.exercise, self.name), _("`{name}` is not fixed yet.").format(name=self.name)
        if not (result := judge(exercise, theirs)).passed:
            return replace(result, title=not_fixed)
        if (now := trial._replace(got=self._runner(theirs)(case))).failed:
            return Result("wrong", not_fixed, told(exercise, now), evidence=self._shown(now))
        if trial.failed:
            title = _("You fixed `{name}`.").format(name=self.name)
            return Result("passed", title, _("It passes your test now, and all the course's tests."))
        return Result(
            "wrong",
            _("You fixed `{name}`, but your test does not show its old bug.").format(name=self.name),
            _("The old function passes this test too. Change the test to one that the old function got wrong."),
        )

    def _case(self, given: Case) -> Case | Result:
        parameters = self.exercise.parameters[self.exercise.draws :]
        if len(given) != len(parameters):
            call = f"bug_hunt({', '.join([self.name, *parameters])})"
            return Result("error", _("The hunt cannot start."), _("Call it as `{call}`.").format(call=call))
        case: Case = ()
        for name, value in zip(parameters, given, strict=True):
            try:
                case += (vet(hints_of(self.exercise.model)[name], value),)
            except BadResult as bad:
                return Result("error", _("The hunt cannot use your `{name}`.").format(name=name), str(bad))
        if objection := self.objection(*case):
            return Result("wrong", _("That cannot happen in a game."), objection)
        return case

    def _runner(self, function: Function) -> Runner:
        return Runner(self.exercise, function, budget_for(self.exercise))

    def _is_changed(self, theirs: Function, case: Case) -> bool:
        """A comment or a `print` is no change."""
        old, new = self._runner(self._original), self._runner(theirs)
        cases = [case, *(each for each, _expected in expectations(self.exercise))]
        return any(old(each).key != new(each).key for each in cases)

    def _found(self, trial: Trial) -> Result:
        then = _("Now fix it. Change the function, run its code box, and run this box again.")
        title = _("You found the bug in `{name}`.").format(name=self.name)
        return Result("passed", title, paragraphs(_(self.explanation), then), evidence=self._shown(trial))

    def _missed(self, trial: Trial) -> Result:
        text = _("`{name}` gives the right result for this test. Change the test, and run the code box again.")
        shown = Evidence(self._shown(trial).panels[::2])
        return Result("wrong", _("This test does not show the bug."), text.format(name=self.name), evidence=shown)

    def _shown(self, trial: Trial) -> Evidence:
        panels, titles = evidence(self.exercise, trial).panels, [_("Your test"), _("The right result"), _("Its result")]
        return Evidence([panel._replace(title=title) for panel, title in zip(panels, titles, strict=True)])
