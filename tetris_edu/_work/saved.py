"""A student's answers in the notebooks that are saved in their folder."""

from collections.abc import Iterable
from pathlib import Path

from tetris_edu._base.course import LESSONS, Function
from tetris_edu._base.markup import code, listed
from tetris_edu._checking.exercise import Exercise
from tetris_edu._checking.judge import passes
from tetris_edu._student_code.answers import named
from tetris_edu._work.collection import Collection
from tetris_edu._work.entries import on_disk
from tetris_edu._work.reader import Version, versions

_passed: set[tuple[str, ...]] = set()  # in this kernel. A student makes their game again after each small change.


def _passes(version: Version, function: Function) -> bool:
    key = (version.exercise.name, *version.all_code)
    if key not in _passed and passes(version.exercise, function):
        _passed.add(key)
    return key in _passed


class SavedAnswers:
    def __init__(self, folder: Path, exercises: Iterable[Exercise]) -> None:
        work = Collection([on_disk(folder)], lambda entry: entry.is_folder or entry.name.endswith((".ipynb", ".py")))
        self.passing: dict[str, Function] = {}
        self.versions: dict[str, Version] = {}  # those that pass
        self.helpers = work.helpers
        self.paths: dict[str, str] = {}  # for each written answer, the notebook with the version that counts
        self._folder, self._problems = folder, work.problems
        self._lessons: dict[int, list[Exercise]] = {}
        self._homes: dict[int, str] = {}  # for each lesson, a notebook that has its exercises
        for exercise in exercises:
            self._lessons.setdefault(exercise.lesson, []).append(exercise)
            if notebooks := work.with_answers_to(exercise):
                self._homes.setdefault(exercise.lesson, next(iter(notebooks)))
            for version in versions(exercise, notebooks, work.helpers):
                if version.function and _passes(version, version.function):
                    self.passing[exercise.name] = named(version.function, exercise.name)
                    self.versions[exercise.name], self.paths[exercise.name] = version, version.path
                    break
                if version.is_answer:
                    self.paths.setdefault(exercise.name, version.path)

    def notes(self, before: int) -> list[str]:
        """Why answers from before this lesson are missing, as markup."""
        notes = [f"{code(path)} {reason}." for path, reason in self._problems if path.endswith(".ipynb")]
        failing: dict[str, list[str]] = {}
        blank = []
        for lesson in (lesson for lesson in self._lessons if lesson < before):
            file = f"{LESSONS[lesson]}.ipynb"
            written = [exercise.name for exercise in self._lessons[lesson] if exercise.name in self.paths]
            for name in written:
                if name not in self.passing:
                    failing.setdefault(self.paths[name], []).append(f"`{name}`")
            if not written and lesson in self._homes:
                blank.append(code(self._homes[lesson]))
            elif not written and not (self._folder / file).exists():
                notes.append(f"`{file}` is not in this folder. If it is in your zip, restore that.")
        notes += [f"As saved in {code(path)}, {listed(names)} did not pass." for path, names in failing.items()]
        if blank:
            notes.append(f"No answers are saved in {listed(blank)}. If you wrote some, run their checks.")
        return notes
