"""One student's closing task as the pages show it: their boxes with what those gave, and the trials drawn."""

import hashlib
from typing import NamedTuple

from tetris_edu._classroom.closing import findings
from tetris_edu._classroom.closing.notebook import MOST_BOXES, Task
from tetris_edu._classroom.closing.trials import CASES, TRIALS, Case, Outcome
from tetris_edu._classroom.records import Mark


class Result(NamedTuple):
    case: Case
    got: Outcome
    differences: list[str]  # markup


class Standing(NamedTuple):
    """What the class's table keeps of a sheet."""

    statuses: list[str]  # of the trials
    key: str  # under which a browser remembers the points. It changes when the work does.


class Sheet:
    def __init__(self, student: str, task: Task, mark: Mark | None) -> None:
        self.task, self.boxes = task, task.boxes[:MOST_BOXES]
        self.ran = mark is not None and mark.status == "passed"
        self.ran_in_part = mark is not None and self.ran and bool(mark.mistake)
        self.outputs, self.tried = findings.read(mark.source if mark and self.ran else "")
        self.trials = {title: self._results(cases) for title, cases in TRIALS.items()}
        key = hashlib.sha256(ascii((student, task.boxes)).encode()).hexdigest()[:20]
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
        """Could a difference be what the student meant? Not if their change is in its own place, and was not tried."""
        first = len(self.task.code[0])
        is_apart = any(box.part == "change" and box.cell is not None for box in self.boxes)
        return "wrong" in self.standing.statuses and not (is_apart and all(t.cell < first for t in self.tried.values()))
