"""Confined Pythons for `tetris-edu grade`: the marking page's worker, in a Deno that has no permissions at all."""

import asyncio
import contextlib
import json
from collections.abc import AsyncIterator
from dataclasses import asdict

from tetris_edu._browser import deno
from tetris_edu._browser.marking.parts import for_the_command
from tetris_edu._browser.runtime import HERE
from tetris_edu._grading.jobs import CannotGrade, ConfinedPython, Limits
from tetris_edu._language import _, sentences
from tetris_edu._pyodide.downloads import CannotBuild

_LONGEST_LINE = 2**28


class _Deno:
    """It starts with its first job. It is sent all that it needs, because it can read no file."""

    def __init__(self, limits: Limits, parts: bytes) -> None:
        self._arguments, self._first = [json.dumps(asdict(limits)), str(len(parts))], parts
        self._process: asyncio.subprocess.Process | None = None

    async def run(self, setup: str, job: str) -> str:
        pipe = asyncio.subprocess.PIPE
        if not self._process:
            command, environment = deno.command(HERE / "web/marking/deno.js")
            self._process = await asyncio.create_subprocess_exec(
                *command, *self._arguments, stdin=pipe, stdout=pipe, stderr=pipe, env=environment, limit=_LONGEST_LINE
            )
        given, told, complaints = self._process.stdin, self._process.stdout, self._process.stderr
        assert given and told and complaints
        with contextlib.suppress(ConnectionError):  # it has ended, and says why below
            given.write(self._first + json.dumps([setup, job]).encode() + b"\n")
            self._first = b""
            await given.drain()
        if line := await told.readline():
            return line.decode()
        why = (await complaints.read()).decode(errors="replace").strip().splitlines()
        text = _("the Python that marks has stopped, so no results were changed: {cause}")
        raise CannotGrade(text.format(cause=why[0][:300] if why else _("it was ended")))

    async def end(self) -> None:
        if self._process:
            with contextlib.suppress(ProcessLookupError):
                self._process.kill()
            await self._process.communicate()


@contextlib.asynccontextmanager
async def runners(count: int, limits: Limits) -> AsyncIterator[list[ConfinedPython]]:
    try:
        deno.program()
        parts = for_the_command()
    except (CannotBuild, deno.DoesNotRun) as error:
        advice = _("The site's marking page needs no download: see docs/grading.md.")
        raise CannotGrade(sentences(str(error), advice)) from None
    started = [_Deno(limits, parts) for _runner in range(count)]
    try:
        yield list(started)
    finally:
        for each in started:
            await each.end()
