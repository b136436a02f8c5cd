"""One run of the grader in a browser: what `_grading/grading.py` and its supervisors do, with workers for processes.

This Python reads the hand-ins and makes the files. It runs none of the students' code.
"""

import asyncio
import io
import json
import zipfile
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple, Protocol

from tetris_edu._browser.kernel import do_without_libraries
from tetris_edu._exercises.own import BadExercise
from tetris_edu._grading.decisions import LOOK_EVERY, Look, Watch, after_look, counted, marks_in, remaining, settled
from tetris_edu._grading.records import CannotGrade, Job, Limits, Mark
from tetris_edu._grading.results import Results, exercises_to_mark
from tetris_edu._work.entries import on_disk
from tetris_edu._work.exercise_file import ExerciseFile

_ALL_FILES = "marks.zip"


class Worker(Protocol):
    """It serves one student, and runs `student.mark` in a fresh Python for each order."""

    is_ready: bool  # for another order
    lines: list[str]  # the marks that it has told for the last one
    messages: int  # how many it has sent, pulses included

    def run(self, order: str) -> None: ...
    async def stops_within(self, seconds: float) -> bool: ...
    def end(self) -> None: ...


class Page(Protocol):
    """What web/marking/worker.js does for this module."""

    def get_ready(self, exercises: str) -> None: ...
    async def start(self, megabytes: int) -> Worker: ...
    def progress(self, done: int, total: int) -> None: ...
    def keep(self, name: str, data: bytes, student: str = "") -> None: ...


class Choices(NamedTuple):
    """As the command's options. The first three are paths."""

    work: str
    roster: str
    exercises: str
    column: str
    lessons: list[int]
    seconds: float
    megabytes: int
    jobs: int


async def grade(choices: str, page: Page) -> str:
    """Gives JSON: why nothing could be marked, or else what the teacher should know of the marks."""
    try:
        return json.dumps(await _grade(Choices(**json.loads(choices)), page))
    except (CannotGrade, BadExercise) as error:
        return json.dumps({"refused": str(error)})


async def _grade(chosen: Choices, page: Page) -> dict[str, list[str]]:
    do_without_libraries()
    own = Path(chosen.exercises)
    file = ExerciseFile.from_bytes(own.name, own.read_bytes()) if chosen.exercises else None
    exercises, limits = exercises_to_mark(chosen.lessons, file), Limits(chosen.seconds, chosen.megabytes)
    page.get_ready(json.dumps([file, [exercise.name for exercise in exercises]]))
    roster = on_disk(Path(chosen.roster)) if chosen.roster else None
    results = Results(on_disk(Path(chosen.work)), exercises, roster, chosen.column or None)
    waiting_jobs, total = results.jobs(), len(results.students)
    sections: dict[int, bytes] = {}

    def write(name: str, parts: Iterable[bytes], student: str = "") -> None:
        archive.writestr(name, data := b"".join(parts))
        page.keep(name, data, student)

    async def mark_one_after_another() -> None:
        for waiting, job in waiting_jobs:
            feedback, sections[waiting.row.number] = results.add(waiting, await _marks(job, limits, page))
            write(waiting.row.page, [feedback], waiting.row.name)
            page.progress(len(sections), total)

    with zipfile.ZipFile(zipped := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        page.progress(0, total)
        await asyncio.gather(*(mark_one_after_another() for _ in range(chosen.jobs)))
        for name, parts in results.files(sections.pop(number) for number in range(total)).items():
            write(name, parts)
    page.keep(_ALL_FILES, zipped.getvalue())
    return {"notes": results.of_gradebook, "warnings": results.warnings}


async def _marks(job: Job, limits: Limits, page: Page) -> list[Mark]:
    marks: list[Mark] = []
    while (left := remaining(job, marks)).candidates:
        worker = await page.start(limits.megabytes)
        while left.candidates and worker.is_ready:
            worker.run(json.dumps([left, asdict(limits)]))
            ending = await _watch(worker, limits)
            marks += settled(left, marks_in(worker.lines), ending)
            left = remaining(job, marks)
        worker.end()
    return counted(marks)


async def _watch(worker: Worker, limits: Limits) -> str:
    """A browser tells no processor time, and may be very slow. So only the time since the last pulse counts.

    It is counted in looks, to which a laptop that is shut adds nothing.
    """
    watch, messages, silent = Watch(), 0, 0
    while not watch.ending:
        if await worker.stops_within(LOOK_EVERY):
            return "ended_python"
        messages, silent = worker.messages, silent + 1 if worker.messages == messages else 0
        watch = after_look(watch, Look(len(worker.lines), silent * LOOK_EVERY), limits)
    return watch.ending
