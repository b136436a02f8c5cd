"""The Python that runs students' code. web/marking/confined.js cuts it off, and puts its memory back for each job.

It speaks through one device: what it writes there is a line for the grader, and what it reads is its memory's size.
"""

import gc
import importlib
import json
import os
import sys
import time
from pathlib import Path

from tetris_edu import _platform
from tetris_edu._browser.kernel import do_without_libraries
from tetris_edu._exercises.teachers import BadExercise
from tetris_edu._grading import answers, pages
from tetris_edu._grading.jobs import Job
from tetris_edu._language import _, languages, speaking
from tetris_edu._running.watchdog import Watchdog

_DEVICE, _ORDER = 3, Path("/tmp/order")
_PULSE_EVERY = 0.5  # seconds
_kept: list[object] = []  # modules, since letting go of one would call JavaScript


def _tell(line: str) -> None:
    os.write(_DEVICE, line.encode(errors="replace"))


def get_ready() -> None:
    """All that is the same for every class, in any language. The build does this once, and copies the memory."""
    do_without_libraries()
    # Once it is cut off, it can load no compiled module. The last two only save time.
    for name in ("numpy.random", "numpy.fft", "IPython.core.inputtransformer2", f"{__package__}.page"):
        importlib.import_module(name)
    pages.compile_templates()
    for code in languages():
        with speaking(code):
            _("Build your own Tetris")  # reads its catalogue, which each job would otherwise do again
    usual, _platform.browser_memory = _platform.browser_memory, lambda: 0  # a copy can hold nothing of JavaScript's
    answers.warm_up(Path("/tmp"))
    _platform.browser_memory = usual
    gc.collect()
    gc.freeze()


def cut_off() -> None:
    """From now on, asking for a JavaScript module would end this Python."""
    sys.meta_path[:] = [finder for finder in sys.meta_path if "pyodide" not in type(finder).__module__]
    for name in [name for name in sys.modules if name.partition(".")[0] in ("js", "pyodide_js")]:
        _kept.append(sys.modules.pop(name))
    sys.dont_write_bytecode = True
    _platform.browser_memory = lambda: int(os.read(_DEVICE, 20))
    due = 0.0

    def pulse() -> None:
        nonlocal due
        if time.monotonic() > due:
            due = time.monotonic() + _PULSE_EVERY
            _tell("\n")

    Watchdog.pulse = pulse


def _order() -> str:
    text = _ORDER.read_text(encoding="utf-8")
    _ORDER.unlink()
    return text


def prepare() -> None:
    """It tells nothing, unless the teacher's exercises cannot be used."""
    try:
        answers.prepare(_order())
    except BadExercise as error:
        _tell(str(error))
    gc.freeze()


def mark(seconds: float) -> None:
    answers.mark(Job(*json.loads(_order())), Path.cwd(), seconds, lambda mark: _tell(json.dumps(mark)))
