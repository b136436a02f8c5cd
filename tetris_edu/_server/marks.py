"""Marks a class's folder as the marking page would, keeps the teacher's points there, and gives out the feedback."""

import asyncio
import contextlib
import json
import os
from pathlib import Path
from typing import Any

from tetris_edu._backup.folder import Folder
from tetris_edu._browser.marking.command import runners
from tetris_edu._browser.marking.page import Form, Marking
from tetris_edu._browser.marking.parts import for_the_command
from tetris_edu._grading.command import MOST_JOBS
from tetris_edu._grading.jobs import CannotGrade, Limits
from tetris_edu._grading.output import POINTS
from tetris_edu._grading.points import Decisions
from tetris_edu._language import _, language
from tetris_edu._notebooks.entries import STUDENTS
from tetris_edu._notebooks.files import Refused, Unreadable
from tetris_edu._pyodide.downloads import CannotBuild
from tetris_edu._server.school_class import SchoolClass

GIVEN, _FEEDBACK = "given", "feedback"  # in the class's folder


def feedback_file(school_class: SchoolClass, key: str) -> Path:
    return school_class.root / _FEEDBACK / f"{key}.html"


class Marks:
    def __init__(self, school_class: SchoolClass) -> None:
        self._class, self._root = school_class, school_class.root
        self._marking: Marking | None = None
        self._busy = asyncio.Lock()
        self.progress = 0, 0

    @property
    def is_released(self) -> bool:
        return any((self._root / _FEEDBACK).glob("*.html"))

    def _decisions(self) -> Decisions:
        decisions = Decisions()
        try:
            with contextlib.suppress(FileNotFoundError):
                decisions.add((self._root / POINTS).read_bytes())
        except Unreadable as error:
            raise Refused(error.about(str(self._root / POINTS))) from None
        return decisions

    async def mark(self, lessons: list[int] | None, column: str) -> Any:
        if not any((self._root / STUDENTS).glob("*/*")):
            raise Refused(_("Nobody has saved any work yet."))
        facts, given = self._class.facts, self._root / GIVEN
        roster = str(given / facts.roster) if facts.roster else ""
        exercises = next((str(given / name) for name in facts.added if name.endswith(".py")), "")
        form = Form(str(self._root / STUDENTS), roster, exercises, "", column, lessons, language())
        async with self._busy:
            self.progress = 0, 0
            marking = Marking(json.dumps(form._asdict()), [], lambda *done: setattr(self, "progress", done))
            told = await self._told_by(marking, self._decisions())
            self._marking = marking
        return told

    async def decide(self, sent: dict[str, Any]) -> Any:
        """They are kept first, so that none is lost if the server has been started again since the marking."""
        async with self._busy:
            decisions = self._decisions()
            try:
                decisions.add(json.dumps(sent))
            except Unreadable:
                raise Refused(_("Those points are not complete. Reload the page.")) from None
            Folder(self._root).write(POINTS, json.dumps(decisions.facts()).encode())
            return await self._told_by(self._marked(), decisions)

    async def _told_by(self, marking: Marking, decisions: Decisions) -> Any:
        try:
            async with contextlib.AsyncExitStack() as stack:
                if not marking.results or marking.results.decisions.whose != decisions.whose:
                    await asyncio.to_thread(for_the_command)  # the first time, that is long
                    jobs = min(os.cpu_count() or 1, MOST_JOBS)
                    marking.runners = list(await stack.enter_async_context(runners(jobs, Limits())))
                told = json.loads(await marking.decide(json.dumps(decisions.facts())))
        except (CannotGrade, CannotBuild) as error:
            told = {"refused": str(error)}
        finally:
            marking.runners = []
        if "refused" in told:
            raise Refused(_("Nothing was marked: {why}").format(why=told["refused"]))
        return told

    def _marked(self) -> Marking:
        if not self._marking:
            raise Refused(_("Mark the class again first. Your points are kept."))
        return self._marking

    async def file(self, name: str) -> bytes:
        async with self._busy:
            try:
                return await asyncio.to_thread(self._marked().file, name)
            except KeyError:
                raise Refused(_("The results have no such file. Mark the class again.")) from None

    async def release(self) -> int:
        """Each student gets the page that is about their own folder. Gives how many did."""
        results, pages = self._marked().results, dict[str, bytes]()
        for row in results.summary.rows if results else ():
            keys = {each.number for each in row.student.hand_ins} & self._class.facts.students.keys()
            pages |= dict.fromkeys(keys, await self.file(row.page)) if row.page else {}
        for key in self._class.facts.students:
            Folder(self._root / _FEEDBACK).write(feedback_file(self._class, key).name, pages.get(key))
        return len(pages)

    def withdraw(self) -> None:
        for page in (self._root / _FEEDBACK).glob("*.html"):
            page.unlink()
