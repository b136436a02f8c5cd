"""What one student handed in: a job for the process that marks it, and what is unusual in it."""

import difflib
import functools
import re
from collections.abc import Iterable, Sequence
from itertools import chain

from tetris_edu._base.course import FUNCTIONS, LESSONS
from tetris_edu._base.markup import code, listed, shorten
from tetris_edu._checking.exercise import Exercise
from tetris_edu._exercises import EXERCISES, lesson_with_most
from tetris_edu._grading.closing.notebook import Task, find
from tetris_edu._grading.platforms import upload_number
from tetris_edu._grading.records import CLOSING, Job, Mark
from tetris_edu._grading.students import Student
from tetris_edu._work import exercise_file
from tetris_edu._work.collection import Collection, Problem
from tetris_edu._work.copies import blank_lesson
from tetris_edu._work.files import code_cells
from tetris_edu._work.helpers import Helpers
from tetris_edu._work.statements import may_define

_MOST_NAMES = 200  # of a student's own functions, that are compared with the exercises'


@functools.cache
def _given_in(lesson: int | None) -> set[str]:
    """The functions that a lesson is handed out with."""
    cells = [] if lesson is None else code_cells(blank_lesson(lesson))
    return {name for cell in cells for name in may_define(cell)}


class HandIn(Collection):
    def __init__(self, student: Student) -> None:
        super().__init__(student.entries, upload_number=upload_number)
        self._teachers = {path for path, text in self.helpers.items() if exercise_file.is_teachers(path, text)}
        self._with_code = self.notebooks | self.scripts
        if student.entries and not self._with_code and not self.problems:
            others = f", only {shorten(', '.join(entry.name for entry in self.files), 120)}" if self.files else ""
            self.problems.append(Problem(student.entries[0].path, f"holds no notebook{others}"))
        self.misnamed, self.closing = self._misnamed(), find(self)
        has_exercises = self.misnamed or any(found.names & EXERCISES.keys() for found in self._with_code.values())
        has_task = self.closing or any(found.task for found in self.notebooks.values())
        if not self.problems and not has_exercises and not has_task:
            self.problems += [Problem(path, "has none of the course's exercises") for path in self.notebooks]

    def job(self, exercises: Sequence[Exercise], closing: Task | None = None) -> Job:
        candidates = {exercise.name: paths for exercise in exercises if (paths := self._candidates(exercise))}
        cells = {path: self._with_code[path].orders for paths in candidates.values() for path in paths}
        imports = any(Helpers(self.helpers, path).imported_by(orders[-1]) for path, orders in cells.items())
        if closing:
            candidates, cells[CLOSING] = {CLOSING: [closing.path]} | candidates, closing.code
            imports |= bool(Helpers(self.helpers, closing.path).imported_by(chain(*closing.code)))
        return Job(cells, candidates, {}, self.helpers if imports else {}, exercise_file.in_use())

    def _candidates(self, exercise: Exercise) -> list[str]:
        """A teacher may choose a name that a lesson uses for an example or a variable. That is no answer."""
        found, name = self.with_answers_to(exercise), exercise.name
        if not exercise.is_own:
            return list(found)
        check = re.compile(rf"\bcheck\(\W*{name}\b")

        def is_meant(path: str) -> bool:
            is_example = name in _given_in(lesson_with_most(self._with_code[path].names))
            return any(check.search(cell) or (name in may_define(cell) and not is_example) for cell in found[path][-1])

        return list(filter(is_meant, found))

    def _misnamed(self) -> dict[str, str]:
        """For each exercise, a function of theirs that has nearly its name."""
        cells = [cell for found in self.notebooks.values() if not found.task for cell in found.orders[0]]
        cells += [text for path, text in self.helpers.items() if path not in self._teachers]
        given = {*FUNCTIONS, *EXERCISES}.union(*map(_given_in, range(len(LESSONS))))
        own = sorted({name for cell in cells for name in may_define(cell)} - given)[:_MOST_NAMES]
        near = {name: difflib.get_close_matches(name.lower(), EXERCISES, n=1, cutoff=0.85) for name in own}
        return {exercise: name for name, exercises in near.items() for exercise in exercises}

    def remarks(self) -> dict[tuple[str, str], str]:
        """What to say if an exercise's mark comes from a file, as markup. Both are the key, or "" for any exercise."""
        remarks = {("", path): f"{code(path)} is not a notebook. Its answers were marked too." for path in self.scripts}
        for path, found in self.notebooks.items():
            files = Helpers(self.helpers, path).imported_by(found.orders[-1])
            if imported := [file for file in files if file not in self._teachers]:
                remarks["", path] = f"{code(path)} was marked together with {listed(list(map(code, imported)))}."
            for name in {name for cell in found.orders[-1][len(found.orders[0]) :] for name in may_define(cell)}:
                remarks[name, path] = f"In {code(path)}, {code(name)} is in a text box. It was marked as code."
        return remarks


def remarks_on(marks: Iterable[Mark], remarks: dict[tuple[str, str], str]) -> list[str]:
    keys = [(name, mark.path) for mark in marks for name in ("", mark.exercise)]
    return [remarks[key] for key in dict.fromkeys(keys) if key in remarks]
