"""A process that marks one student after another. It runs none of their code: it starts processes, and watches them.

It reads a Job from each line of its input, and answers with a line of Marks, or with the number of the error that
its scratch folder gave.
"""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import asdict
from pathlib import Path

import psutil

from tetris_edu._exercises import EXERCISES
from tetris_edu._grading import marking, processes
from tetris_edu._grading.answers import prepare
from tetris_edu._grading.decisions import LOOK_EVERY, Look, Watch, after_look, counted, marks_in, remaining, settled
from tetris_edu._grading.records import CLOSING, Job, Limits, Mark
from tetris_edu._work import exercise_file


def _start(folder: Path) -> "psutil.Process | subprocess.Popen[bytes]":
    if sys.platform == "linux" and processes.FORKS:
        return psutil.Process(os.fork() or marking.main(folder))
    quiet = subprocess.DEVNULL
    return processes.start_module(marking.__name__, str(folder), stdin=quiet, stdout=quiet)


def _watch(
    child: "psutil.Process | subprocess.Popen[bytes]", marks: Path, limits: Limits, grader: psutil.Process
) -> str:
    """Wait for the process to end or pass a limit, and say which."""
    own_memory, watch = psutil.Process().memory_info().rss, Watch()
    while not watch.ending:
        if not processes.is_alive(grader):
            sys.exit()
        next_look = time.monotonic() + LOOK_EVERY
        while time.monotonic() < next_look:
            with contextlib.suppress(psutil.TimeoutExpired, subprocess.TimeoutExpired):
                child.wait(0.005)  # in short waits, because a long one looks less and less often
                return "ended_python"
        seconds, memory = processes.used_by_descendants()
        written = marks.stat().st_size if marks.exists() else 0
        watch = after_look(watch, Look(written, seconds, memory - own_memory), limits)
    return watch.ending


def _marks_in(file: Path) -> list[Mark]:
    with contextlib.suppress(OSError):
        return marks_in(file.read_bytes().splitlines())
    return []


def _run(job: Job, limits: Limits, scratch: str, grader: psutil.Process) -> list[Mark]:
    """A mark for the job's first version, and for as many more as one process gets through."""
    with tempfile.TemporaryDirectory(dir=scratch, ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / marking.WORK).mkdir()
        (folder / marking.JOB).write_text(json.dumps([job, asdict(limits)]), encoding="ascii")
        child = _start(folder)
        try:
            ending = _watch(child, folder / marking.MARKS, limits, grader)
        finally:
            processes.clear_up_after(child.pid)
        marks = settled(job, _marks_in(folder / marking.MARKS), ending)
        with tempfile.TemporaryFile(dir=scratch, buffering=0) as probe:  # a full disk must not pass for a crash
            for _ in range(2):  # the first write may be cut short without an error
                probe.write(bytes(2**15))
        return marks


def main(scratch: str, grader_pid: int, limits: Limits) -> None:
    grader = psutil.Process(grader_pid)
    processes.adopt_orphans()
    print("ready", flush=True)
    for line in sys.stdin.buffer:
        job = Job(*json.loads(line))
        if processes.FORKS:
            exercise_file.use(job.exercise_file)
            for name in job.candidates.keys() - {CLOSING}:
                prepare(EXERCISES[name])
        marks: list[Mark] = []
        try:
            while (left := remaining(job, marks)).candidates:
                marks += _run(left, limits, scratch, grader)
        except OSError as error:
            print(error.errno or 0, flush=True)
        else:
            print(json.dumps(counted(marks)), flush=True)


if __name__ == "__main__":
    try:
        main(sys.argv[1], int(sys.argv[2]), Limits(**json.loads(sys.argv[3])))
    except (BrokenPipeError, psutil.NoSuchProcess):  # the grader was killed
        os._exit(1)
