"""A student's answers in the notebooks that are saved in their folder."""

from collections.abc import Hashable, Sequence
from pathlib import Path

from tetris_edu._checking.exercise import Exercise
from tetris_edu._course import LESSONS, Function
from tetris_edu._language import _, listed
from tetris_edu._notebooks.collection import Collection
from tetris_edu._notebooks.entries import on_disk
from tetris_edu._notebooks.program_file import is_program
from tetris_edu._notebooks.reader import Reader, Version
from tetris_edu._running.answers import named
from tetris_edu._text.markup import code

_RUNNING = "<running>"  # the path of the notebook that is running
_passed: set[Hashable] = set()  # in this kernel. A student makes their game again after each small change.


def _passes(version: Version) -> bool:
    if version.key not in _passed and version.passes():
        _passed.add(version.key)
    return version.key in _passed


def _saved_in(folder: Path) -> Collection:
    return Collection([on_disk(folder)], lambda entry: entry.is_folder or entry.name.endswith((".ipynb", ".py")))


def saved_statuses(folder: Path, exercises: Sequence[Exercise], before: int) -> tuple[dict[str, str], list[str]]:
    """Each exercise's status, and notes on what is missing. Only a lesson whose record lacks a tick is run."""
    work = _saved_in(folder)
    ticks = {e.name for e in exercises if any(record.verdict == "passed" for record in work.records_of(e.name))}
    unfinished = {each.lesson for each in exercises if each.name not in ticks}
    saved = SavedAnswers(folder, [each for each in exercises if each.lesson in unfinished], work)
    statuses = {each.name: "wrong" if each.name in saved.paths else "unattempted" for each in exercises}
    return statuses | dict.fromkeys([*ticks, *saved.passing], "passed"), saved.notes(before)


class SavedAnswers:
    def __init__(
        self, folder: Path, exercises: Sequence[Exercise], work: Collection | None = None, running: Sequence[str] = ()
    ) -> None:
        """`running` has the boxes that this kernel has run. They may not be saved yet, and they come first."""
        self.work = work = work or _saved_in(folder)
        unsaved = {_RUNNING: [[cell for cell in running if not is_program(cell)]]} if running else {}
        reader = Reader(exercises, work.code | unsaved, work.helpers, folder)
        self.versions: dict[str, Version] = {}  # those that pass
        self.helpers = work.helpers
        self.paths: dict[str, str] = {}  # for each written answer, the notebook with the version that counts
        self._folder, self._problems = folder, work.problems
        self._lessons: dict[int | None, list[Exercise]] = {}
        self._homes: dict[int | None, str] = {}  # for each lesson, a notebook that has its exercises
        for exercise in exercises:
            self._lessons.setdefault(exercise.lesson, []).append(exercise)
            paths = work.latest_first(exercise.lesson)
            if home := next((path for path in paths if exercise.name in work.with_code[path].names), None):
                self._homes.setdefault(exercise.lesson, home)
            for version in reader.versions(exercise, [*unsaved, *paths]):
                if _passes(version):
                    self.versions[exercise.name], self.paths[exercise.name] = version, version.path
                    break
                if version.is_answer:
                    self.paths.setdefault(exercise.name, version.path)
        functions = {name: version.function for name, version in self.versions.items()}  # as no check has left them
        self.passing: dict[str, Function] = {name: named(each, name) for name, each in functions.items() if each}

    def notes(self, before: int) -> list[str]:
        """Why answers from before this lesson are missing, as markup."""
        notes = [problem.told(code) for problem in self._problems if problem.path.endswith(".ipynb")]
        failing: dict[str, list[str]] = {}
        blank = []
        for lesson in (lesson for lesson in range(before) if lesson in self._lessons):
            file = f"{LESSONS[lesson]}.ipynb"
            written = [exercise.name for exercise in self._lessons[lesson] if exercise.name in self.paths]
            for name in written:
                if name not in self.passing and self.paths[name] != _RUNNING:
                    failing.setdefault(self.paths[name], []).append(f"`{name}`")
            if not written and lesson in self._homes:
                blank.append(code(self._homes[lesson]))
            elif not written and not (self._folder / file).exists():
                notes.append(_("`{file}` is not in this folder. If it is in your zip, restore that.").format(file=file))
        failed = _("As saved in {file}, {names} did not pass.")
        notes += [failed.format(file=code(path), names=listed(names)) for path, names in failing.items()]
        if blank:
            none = _("No answers are saved in {files}. If you wrote some, run their boxes.")
            notes.append(none.format(files=listed(blank)))
        return notes
