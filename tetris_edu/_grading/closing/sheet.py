"""One student's closing task as the pages show it: their boxes with what those gave, and the trials drawn."""

import hashlib
from typing import NamedTuple

from tetris_edu._base.course import LANDING
from tetris_edu._grading.closing import findings
from tetris_edu._grading.closing.notebook import MOST_BOXES, Task
from tetris_edu._grading.closing.trials import CASES, TRIALS, Case, Outcome
from tetris_edu._grading.records import Mark


class Result(NamedTuple):
    case: Case
    got: Outcome
    differences: list[str]  # markup


class Standing(NamedTuple):
    """What the class's table keeps of a sheet."""

    statuses: list[str]  # of the trials
    key: str  # under which a browser remembers the points. It changes when the work does.


class Sheet:
    def __init__(self, hand_in: str, task: Task, mark: Mark | None) -> None:
        self.task, self.boxes = task, task.boxes[:MOST_BOXES]
        self.ran = mark is not None and mark.status == "passed"
        self.ran_in_part = mark is not None and self.ran and bool(mark.mistake)
        self.outputs, self.tried = findings.read(mark.source if mark and self.ran else "")
        self.trials = {title: self._results(cases) for title, cases in TRIALS.items()}
        key = hashlib.sha256(ascii((hand_in, task.boxes)).encode()).hexdigest()[:20]
        self.standing = Standing(list(map(self._status, self.trials.values())), key)

    def _results(self, cases: list[Case]) -> list[Result]:
        """There are none if the function is not written."""
        name = cases[0].function
        outcomes = [self.tried[name].outcomes[CASES[name].index(case)] for case in cases if name in self.tried]
        return [Result(case, got, case.differences(got)) for case, got in zip(cases, outcomes, strict=False)]

    def _status(self, results: list[Result]) -> str:
        """As a Mark's."""
        if not results:
            return "unattempted" if self.ran else "error"
        if any(result.got.error for result in results):
            return "error"
        return "wrong" if any(result.differences for result in results) else "passed"

    @property
    def may_show_own_change(self) -> bool:
        """Could a difference be what the student meant? Only if a change of their own may be in what was tried."""
        if "wrong" not in self.standing.statuses:
            return False
        if not any(box.part for box in self.task.boxes):  # made by hand, so a change can be anywhere after the rule
            return LANDING in self.tried
        change = [box for box in self.task.boxes if box.part == "change"]
        is_only_described = bool(change) and all(box.cell is None for box in change)
        return is_only_described or any(tried.cell >= len(self.task.code[0]) for tried in self.tried.values())
