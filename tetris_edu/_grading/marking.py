"""The process that runs a student's code. It adds a line of JSON to a file as it starts and ends each answer."""

import gc
import json
import os
import sys
from pathlib import Path
from typing import NoReturn

import psutil

from tetris_edu._grading import processes
from tetris_edu._grading.answers import mark_all
from tetris_edu._grading.records import Job, Limits, Mark

JOB, MARKS, WORK = "job.json", "marks.jsonl", "work"


def main(folder: Path) -> NoReturn:
    gc.freeze()  # or the collector would make this process copy all the memory that it shares with its supervisor
    pid, leave = os.getpid(), os._exit

    def tell(mark: Mark) -> None:
        if os.getpid() != pid:  # the answer forked
            leave(0)
        with (folder / MARKS).open("a", encoding="ascii") as file:
            file.write(json.dumps(mark) + "\n")

    try:
        job, limits = json.loads((folder / JOB).read_bytes())
        os.chdir(folder / WORK)
        processes.confine(limits["megabytes"])
        mark_all(Job(*job), Limits(**limits), tell)
        if sys.platform != "linux":  # where nobody could tell afterwards whose they were
            processes.end_descendants(psutil.Process())
        leave(0)
    finally:
        leave(1)  # without waiting for the student's threads, or going back into a forked supervisor


if __name__ == "__main__":
    main(Path(sys.argv[1]))
