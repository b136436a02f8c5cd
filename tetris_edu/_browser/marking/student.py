"""The Python that runs a student's code. It is made ready once, and a copy of its memory starts each fresh one."""

import gc
import importlib
import json
import time
from collections.abc import Callable

from tetris_edu._browser.kernel import do_without_libraries
from tetris_edu._exercises import EXERCISES
from tetris_edu._grading.answers import mark_all, prepare
from tetris_edu._grading.records import Job, Limits
from tetris_edu._student_code.watchdog import Watchdog
from tetris_edu._work import exercise_file

_PULSE_EVERY = 0.5  # seconds


def get_ready(exercises: str) -> None:
    file, names = json.loads(exercises)
    do_without_libraries()
    importlib.import_module("tetris_edu.lesson")  # slow, with its IPython, and an answer may need either
    exercise_file.use(file)
    for name in names:
        prepare(EXERCISES[name])
    gc.freeze()


def mark(order: str, tell: Callable[[str], None]) -> None:
    """Tell a line of JSON for each Mark, and an empty line now and then while the checker is in control."""
    job, limits = json.loads(order)
    due = 0.0

    def pulse() -> None:
        nonlocal due
        if time.monotonic() > due:
            due = time.monotonic() + _PULSE_EVERY
            tell("")

    Watchdog.pulse = pulse
    mark_all(Job(*job), Limits(**limits), lambda mark: tell(json.dumps(mark)))
