"""What one student handed in: a job for the confined Python, and what is unusual in it."""

import base64
import contextlib
import difflib
import functools
import posixpath
import re
from collections.abc import Iterable, Sequence

from tetris_edu._checking.exercise import Exercise
from tetris_edu._course import FUNCTIONS, LESSONS
from tetris_edu._exercises import EXERCISES, lesson_with_most
from tetris_edu._grading.closing import copies_in
from tetris_edu._grading.jobs import CLOSING, Job, Mark
from tetris_edu._grading.platforms import upload_number
from tetris_edu._grading.students import Student
from tetris_edu._language import N_, _, listed
from tetris_edu._notebooks import exercise_file
from tetris_edu._notebooks.collection import Collection, Problem
from tetris_edu._notebooks.copies import blank_lesson
from tetris_edu._notebooks.files import Unreadable, code_cells
from tetris_edu._notebooks.handout import task_named
from tetris_edu._notebooks.helpers import Helpers
from tetris_edu._notebooks.statements import may_define
from tetris_edu._text.markup import code, shorten

_MOST_NAMES = 200  # of a student's own functions, that are compared with the exercises'
_MOST_DATA = 10 * 2**20  # bytes of their other files, which an answer may read


@functools.cache
def _given_in(lesson: int | None) -> set[str]:
    """The functions that a lesson is handed out with."""
    cells = [] if lesson is None else code_cells(blank_lesson(lesson))
    return {name for cell in cells for name in may_define(cell)}


def lesson_named(path: str) -> int | None:
    """The lesson that a file is named after. A task is no lesson, and gives -1."""
    name = path.rpartition("/")[2].lower()
    numbers = [number for number, lesson in enumerate(LESSONS) if lesson in name]
    return -1 if task_named(name) else next(iter(numbers), None)


class HandedIn(Collection):
    def __init__(self, student: Student, with_closing: bool = True) -> None:
        super().__init__(student.entries, upload_number=upload_number)
        self._student = student
        self.teachers = {path for path, text in self.helpers.items() if exercise_file.is_teachers(path, text)}
        self._words = {path: set(re.findall(r"\w+", "\n".join(orders[-1]))) for path, orders in self.code.items()}
        if student.entries and not self.with_code and not self.problems:
            why = N_("{file} holds no notebook, only {others}.") if self.files else N_("{file} holds no notebook.")
            others = shorten(", ".join(entry.name for entry in self.files), 120)
            self.problems.append(Problem(student.entries[0].path, Unreadable(why, others=others)))
        self.misnamed, tasks = self._misnamed(), copies_in(self)
        self.tasks = tasks if with_closing else []
        has_exercises = self.misnamed or any(words & EXERCISES.keys() for words in self._words.values())
        if not self.problems and not has_exercises and not tasks and self.code.keys() == self.with_code.keys():
            why = N_("{file} has none of the course's exercises.")
            self.problems += [Problem(path, Unreadable(why)) for path in self.notebooks]

    def job(self, exercises: Sequence[Exercise]) -> Job:
        latest_first = {lesson: self.latest_first(lesson) for lesson in {exercise.lesson for exercise in exercises}}
        candidates = {CLOSING: [task.path for task in self.tasks]} | {
            exercise.name: [path for path in latest_first[exercise.lesson] if self._may_answer(path, exercise)]
            for exercise in exercises
        }
        used = {path for paths in candidates.values() for path in paths}
        return Job(
            {path: orders for path, orders in self.code.items() if path in used},
            {name: paths for name, paths in candidates.items() if paths},
            self.helpers,
            self._data() if used else {},
            {task.path: task.code for task in self.tasks},
        )

    def _may_answer(self, path: str, exercise: Exercise) -> bool:
        """A teacher may choose a name that a lesson uses for an example or a variable. That is no answer."""
        name, found = exercise.name, self.with_code[path]
        if name not in self._words[path] or exercise.lesson is not None:
            return name in self._words[path]
        is_example = name in _given_in(lesson_with_most(found.names))
        check = re.compile(rf"\bcheck\(\W*{name}\b")
        return any(check.search(cell) or (name in may_define(cell) and not is_example) for cell in found.orders[-1])

    def _data(self) -> dict[str, str]:
        """A platform puts its own marks on a file's name, and the notebook knows the name that the student gave."""
        given = {each.item.entry.path: each.item.stamp.file for each in self._student.hand_ins if each.item.stamp}
        found, left = dict[str, str](), _MOST_DATA
        for entry in sorted(self.files, key=lambda entry: entry.size):
            if entry.path not in self.notebooks and (left := left - entry.size) >= 0:
                name = re.sub(r"-\d+(?=\.\w+$)", "", given.get(entry.path, ""))
                with contextlib.suppress(Unreadable):
                    data = base64.b64encode(entry.read()).decode()
                    found |= {entry.path: data, posixpath.join(posixpath.dirname(entry.path), name or entry.name): data}
        return found

    def _misnamed(self) -> dict[str, str]:
        """For each exercise, a function of theirs that has nearly its name."""
        cells = [cell for found in self.notebooks.values() if not found.task for cell in found.orders[0]]
        cells += [text for path, text in self.helpers.items() if path not in self.teachers]
        given = {*FUNCTIONS, *EXERCISES}.union(*map(_given_in, range(len(LESSONS))))
        own = sorted({name for cell in cells for name in may_define(cell)} - given)[:_MOST_NAMES]
        near = {name: difflib.get_close_matches(name.lower(), EXERCISES, n=1, cutoff=0.85) for name in own}
        return {exercise: name for name, exercises in near.items() for exercise in exercises}

    def remarks_on(self, marks: Iterable[Mark]) -> list[str]:
        """On where the answers that counted were, as markup."""
        remarks = []
        for mark in (mark for mark in marks if mark.path in self.code):
            path, orders = mark.path, self.with_code[mark.path].orders
            if path in self.scripts:
                remarks.append(_("{file} is not a notebook. Its answers were marked too.").format(file=code(path)))
            elif files := [f for f in Helpers(self.helpers, path).imported_by(orders[-1]) if f not in self.teachers]:
                text = _("{file} was marked together with {others}.")
                remarks.append(text.format(file=code(path), others=listed(list(map(code, files)))))
            if any(mark.exercise in may_define(cell) for cell in orders[-1][len(orders[0]) :]):
                text = _("In {file}, {name} is in a text box. It was marked as code.")
                remarks.append(text.format(file=code(path), name=code(mark.exercise)))
        return list(dict.fromkeys(remarks))

    def attempts_at(self, exercise: Exercise) -> list[str]:
        return [path for path in self.latest_first(exercise.lesson) if exercise.name in self.with_code[path].names]

    def unknown_lessons(self, marks: Iterable[Mark], exercises: Sequence[Exercise]) -> set[int | None]:
        """Those whose mark a file that could not be read may change.

        A damaged copy of a lesson, or a zip, may hold a better answer than any that was read. Another file, such as an
        empty Untitled.ipynb or a PDF, can only stand for a lesson that has no answer.
        """
        statuses = {mark.exercise: mark.status for mark in marks}
        not_full = {each.lesson for each in exercises if each.core and statuses.get(each.name) != "passed"}
        not_begun = not_full - {each.lesson for each in exercises if each.name in statuses}
        unknown: set[int | None] = set()
        for entry in self.unread:
            lesson = lesson_named(entry.path)
            is_a_copy = entry.opens or entry.name.lower().endswith((".rar", ".7z", ".gz", ".tar", ".tgz"))
            may_be = not_full if is_a_copy or (lesson is not None and entry.name.endswith(".ipynb")) else not_begun
            unknown |= may_be if lesson is None else may_be & {lesson}
        return unknown
