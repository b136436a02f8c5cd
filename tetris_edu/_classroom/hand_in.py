"""What one student handed in, as a job for the process that marks it."""

from collections.abc import Sequence

from tetris_edu._base.markup import shorten
from tetris_edu._checking.exercise import Exercise
from tetris_edu._classroom.records import Job
from tetris_edu._classroom.roster import Student, upload_number
from tetris_edu._exercises import EXERCISES
from tetris_edu._work.collection import Collection, Problem


class HandIn(Collection):
    def __init__(self, student: Student) -> None:
        super().__init__(student.entries, upload_number=upload_number)
        if not self.notebooks and not self.problems:
            others = f", only {shorten(', '.join(entry.name for entry in self.files), 120)}" if self.files else ""
            self.problems.append(Problem(student.entries[0].path, f"holds no notebook{others}"))
        elif not self.problems and not any(found.names & EXERCISES.keys() for found in self.notebooks.values()):
            self.problems += [Problem(path, "has none of the course's exercises") for path in self.notebooks]

    def job(self, exercises: Sequence[Exercise]) -> Job:
        candidates = {exercise.name: paths for exercise in exercises if (paths := list(self.with_answers_to(exercise)))}
        return Job(
            {path: self.notebooks[path].orders for paths in candidates.values() for path in paths}, candidates, {}
        )
