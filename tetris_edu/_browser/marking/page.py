"""The grader on the marking page. This Python reads the hand-ins and makes the files, and runs no student's code."""

import io
import json
import zipfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from tetris_edu._exercises.teachers import BadExercise
from tetris_edu._grading.jobs import CannotGrade, ConfinedPython
from tetris_edu._grading.output import POINTS
from tetris_edu._grading.points import Decisions
from tetris_edu._grading.results import Known, Options, Results
from tetris_edu._language import sentences, speaking
from tetris_edu._notebooks.entries import on_disk
from tetris_edu._notebooks.exercise_file import ExerciseFile
from tetris_edu._notebooks.files import Unreadable

_ALL_FILES = "marks.zip"


class Form(NamedTuple):
    """As the command's options. The first four are paths."""

    work: str
    roster: str
    exercises: str
    points: str
    column: str
    lessons: list[int] | None
    language: str
    title: str = ""  # where the work has no name of its own


class Marking:
    def __init__(self, form: str, runners: Sequence[ConfinedPython], progress: Callable[[int, int], None]) -> None:
        self._form, self.runners, self._progress = Form(**json.loads(form)), list(runners), progress
        self._known: Known = {}
        self.results: Results | None = None

    async def decide(self, kept: str) -> str:
        """Take the teacher's decisions, and mark what has no marks yet.

        Gives JSON: why nothing could be marked, or else the files that there are, and what the teacher should know.
        """
        with speaking(self._form.language):
            return await self._decide(kept)

    async def _decide(self, kept: str) -> str:
        try:
            decisions, before = self._decisions(kept), self.results
            if not (results := before) or before.decisions.whose != decisions.whose:
                results = Results(on_disk(Path(self._form.work)), self._choices(), decisions)
                results.title = self._form.title or results.title
                await results.mark(self.runners, self._progress, self._known)
        except (CannotGrade, BadExercise) as error:
            return json.dumps({"refused": str(error)})
        results.decide(decisions)
        self.results, self._files = results, results.files()
        pages = {row.page: row.name for row in results.summary.rows if row.page}
        told = {"notes": sentences(*results.notes), "warnings": results.warnings, "isNew": results is not before}
        return json.dumps(told | {"files": [*self._files, _ALL_FILES], "pages": pages})

    def _decisions(self, kept: str) -> Decisions:
        decisions, path = Decisions(), Path(self._form.points)
        try:
            for text in [path.read_bytes()] if self._form.points else []:
                decisions.add(text)
        except Unreadable as error:
            raise CannotGrade(error.about(path.name)) from None
        decisions.add(kept)
        return decisions

    def _choices(self) -> Options:
        form, path = self._form, Path(self._form.exercises)
        file = ExerciseFile.from_bytes(path.name, path.read_bytes()) if form.exercises else None
        return Options(form.lessons, file, on_disk(Path(form.roster)) if form.roster else None, form.column or None)

    def file(self, name: str) -> bytes:
        with speaking(self._form.language):
            return self._zip_of_all() if name == _ALL_FILES else self._files[name]()

    def _zip_of_all(self) -> bytes:
        assert self.results
        with zipfile.ZipFile(zipped := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for each, make in self._files.items():
                archive.writestr(each, make())
            if (decisions := self.results.own_decisions()) != Decisions():
                archive.writestr(POINTS, json.dumps(decisions.facts()))
        return zipped.getvalue()
