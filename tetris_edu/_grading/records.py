"""What the grader's parts hand to each other. Between processes it travels as JSON, never as a pickle."""

from dataclasses import dataclass
from typing import NamedTuple

GRADES, GRADEBOOK, REPORT, FEEDBACK = "grades.csv", "gradebook.csv", "report.html", "feedback"

# Two more statuses of a Mark, which stay between a student's process and its supervisor.
STARTED = "started"
NO_ANSWER = "no answer"  # what looked like a version is only a variable of that name


# The closing task travels as one more exercise of a Job, the first. Its `cells` are under this name too, and the
# `source` of its Mark is closing/findings.py's JSON.
CLOSING = "closing task"


class CannotGrade(Exception):
    """Why the whole run stops, in one line for the teacher."""


@dataclass(frozen=True)
class Limits:
    seconds: float = 15.0  # of processor time for one answer, as in a notebook. Its steps run out long before.
    megabytes: int = 500


class Job(NamedTuple):
    """One student's work, as the process that runs it needs it."""

    cells: dict[str, list[list[str]]]  # the code of each notebook, by its path
    candidates: dict[str, list[str]]  # for each exercise, the notebooks that may answer it, latest first
    failed: dict[str, int]  # how many of an exercise's versions are known to fail
    helpers: dict[str, str] = {}  # their .py files by path, if a notebook imports one
    exercise_file: tuple[str, str] | None = None  # the teacher's own: its name and its text


class Mark(NamedTuple):
    exercise: str
    status: str = "unattempted"  # as a Result's
    mistake: str = ""
    title: str = ""  # of that mistake
    advice: str = ""  # for anybody who makes it, as markup
    path: str = ""  # of the notebook that counted
    source: str = ""
    feedback: str = ""  # HTML
    is_model: bool = False

    @property
    def points(self) -> int | None:
        return None if self.status == "unattempted" else int(self.status == "passed")
