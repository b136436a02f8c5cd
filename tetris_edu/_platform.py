"""Where the course is running."""

import os
import sys
import time
from collections.abc import Callable
from typing import Any

IN_BROWSER = sys.platform == "emscripten"  # Pyodide, as on the site
# Seconds for each step that a check's backstop leaves out. On a cheap Chromebook, steps alone would use it up.
STEP_ALLOWANCE = 100e-6 if IN_BROWSER else 0.0


def on_binder() -> bool:
    """BinderHub sets these for every server that it launches."""
    return "BINDER_LAUNCH_HOST" in os.environ or "BINDER_REPO_URL" in os.environ


def heed_stop() -> None:
    """Call it often in long work. No interrupt reaches the browser's Python, so it asks whether Stop was pressed."""
    if IN_BROWSER and (page := sys.modules.get("tetris_page")) and page.wasStopped():
        raise KeyboardInterrupt


def in_live_notebook() -> bool:
    """Did a person run this cell? nbclient, nbval and nbgrader all say that nobody is there to answer `input()`."""
    shell = ipython.get_ipython() if (ipython := sys.modules.get("IPython")) else None
    request = shell.kernel.get_parent() if shell and hasattr(shell, "kernel") else None
    return bool(request and request.get("content", {}).get("allow_stdin"))


def memory_in_use() -> int:
    """Bytes, in this process."""
    if IN_BROWSER:
        return browser_memory()
    import psutil

    return psutil.Process().memory_info().rss


_LEAP = 4 * 2**20  # bytes


class _Heap:
    """The browser's Python never gives memory back, so its size says nothing of what is in use.

    malloc can tell, by walking the whole heap. So it is asked for at most a tenth of the time, unless the heap grows
    or its last answer was a leap. That one is soon out of date: a list is doubling, or is about to be freed.
    """

    _used, _size, _until = 0, 0, 0.0

    def in_use(self) -> int:
        wasm, began = sys.modules["pyodide_js"]._module, time.monotonic()
        if began > self._until or wasm.HEAPU32.length != self._size:
            answer = wasm._malloc(40)  # a struct mallinfo: ten numbers, of which the eighth is uordblks
            wasm._mallinfo(answer)
            before = self._used
            self._used, self._size = wasm.HEAPU32[answer % 2**32 // 4 + 7], wasm.HEAPU32.length
            wasm._free(answer)
            self._until = began + 10 * (time.monotonic() - began) if abs(self._used - before) < _LEAP else 0
        return self._used


browser_memory: Callable[[], int] = _Heap().in_use  # a Python that is cut off from JavaScript has another way


def cell_request(shell: Any) -> dict[str, Any]:
    """What the front end said about the cell that IPython is running. The browser's shell has no parent_header."""
    try:
        return dict(shell.kernel.get_parent()["metadata"])
    except (AttributeError, KeyError, TypeError):  # a terminal has no kernel
        return {}
