"""A bug hunt: the student is given a faulty function, and looks for arguments on which it goes wrong."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from tetris_edu._base.course import Function, course_tables
from tetris_edu._checking.evidence import Evidence, evidence
from tetris_edu._checking.exercise import Case, Exercise, Trial
from tetris_edu._checking.result import Result
from tetris_edu._checking.trials import Runner, expected_on
from tetris_edu._student_code.values import BadResult, hints_of, vet
from tetris_edu._student_code.watchdog import Budget


@dataclass(frozen=True)
class Hunt:
    name: str  # of the faulty function, which is defined in the lesson
    exercise: Exercise  # what it is meant to do
    hints: Sequence[str]
    solution: str  # a cell that finds the fault
    explanation: str
    objection: Callable[..., str] = lambda *case: ""  # why the game would never make this call, if it would not

    @course_tables()
    def judge(self, faulty: Function, given: Case) -> Result:
        exercise = self.exercise
        if len(given) != len(exercise.parameters):
            call = f"bug_hunt({', '.join([self.name, *exercise.parameters])})"
            return Result("error", "The hunt cannot start.", f"Call it as `{call}`.")
        case: Case = ()
        for name, value in zip(exercise.parameters, given, strict=True):
            try:
                case += (vet(hints_of(exercise.model)[name], value),)
            except BadResult as bad:
                return Result("error", f"The hunt cannot use your `{name}`.", str(bad))
        if objection := self.objection(*case):
            return Result("wrong", "That cannot happen in a game.", objection)
        trial = Trial(case, expected_on(exercise, case), Runner(exercise, faulty, Budget())(case))
        if trial.got.fault:
            return Result("error", f"`{self.name}` could not run.", trial.got.fault.explain("It"))
        panels = evidence(exercise, trial).panels
        titles = ["Your test", "The right result", "Its result"]
        shown = Evidence([panel._replace(title=title) for panel, title in zip(panels, titles, strict=True)])
        if trial.failed:
            return Result("passed", f"You found the bug in `{self.name}`.", self.explanation, evidence=shown)
        return Result(
            "wrong",
            "This test does not show the bug.",
            f"`{self.name}` gives the right result for this test. Change the test, and run the code box again.",
            evidence=replace(shown, panels=shown.panels[::2]),
        )
