"""Keeps a supervisor busy on every core."""

import contextlib
import json
import os
import queue
import subprocess
import threading
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Generic, TypeVar

from tetris_edu._grading import processes
from tetris_edu._grading.records import CannotGrade, Job, Limits, Mark

Tag = TypeVar("Tag")
_Process = subprocess.Popen[bytes]


class Pool(Generic[Tag]):
    """Closing it ends every process that it started, however the run ended."""

    def __init__(self, size: int, limits: Limits, scratch: Path) -> None:
        self._size = size
        self._arguments = (str(scratch), str(os.getpid()), json.dumps(asdict(limits)))
        self._started: list[_Process] = []
        self._finished: queue.SimpleQueue[tuple[Tag, _Process, bytes | None]] = queue.SimpleQueue()

    def close(self) -> None:
        for process in self._started:
            processes.end_family(process)
            for stream in filter(None, (process.stdin, process.stdout)):
                with contextlib.suppress(OSError):
                    stream.close()

    def marks(self, jobs: Iterable[tuple[Tag, Job]]) -> Iterator[tuple[Tag, list[Mark] | None]]:
        """Each job's marks as they come, or None if its supervisor died. Only the jobs in hand are in memory."""
        idle: list[_Process] = []
        busy = 0
        for tag, job in jobs:
            done = [self._next(idle)] if busy == self._size else []
            busy += 1 - len(done)
            process, is_new = (idle.pop(), False) if idle else (self._start(), True)
            threading.Thread(target=self._ask, args=(process, is_new, tag, job), daemon=True).start()
            yield from done
        for _ in range(busy):
            yield self._next(idle)

    def _start(self) -> _Process:
        module, pipe = f"{__package__}.supervisor", subprocess.PIPE
        self._started.append(processes.start_module(module, *self._arguments, stdin=pipe, stdout=pipe))
        return self._started[-1]

    def _ask(self, process: _Process, is_new: bool, tag: Tag, job: Job) -> None:
        assert process.stdin and process.stdout
        reply = None
        with contextlib.suppress(OSError, ValueError):
            if not is_new or b"ready" in map(bytes.strip, process.stdout):
                reply = b""
                process.stdin.write(json.dumps(job).encode() + b"\n")
                process.stdin.flush()
                reply = process.stdout.readline()
        self._finished.put((tag, process, reply))

    def _next(self, idle: list[_Process]) -> tuple[Tag, list[Mark] | None]:
        while True:
            with contextlib.suppress(queue.Empty):
                tag, process, reply = self._finished.get(timeout=0.2)  # Windows acts on Ctrl+C only between waits
                break
        if reply is None:
            raise CannotGrade("a second Python, to run the answers in, did not start.")
        if not reply.endswith(b"\n"):
            return tag, None
        if reply.strip().isdigit():
            raise OSError(int(reply), os.strerror(int(reply)), self._arguments[0])
        idle.append(process)
        return tag, [Mark(*fields) for fields in json.loads(reply)]
