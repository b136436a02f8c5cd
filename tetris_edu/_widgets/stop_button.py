"""A Stop button that a busy cell can hear.

No message reaches a kernel while a cell runs, and in the browser's Python no interrupt does either. But the page can
still save a file, and Python can still see it. So the button saves one beside the notebook, and the cell looks for it.
"""

import contextlib
import time
from pathlib import Path

from anywidget import AnyWidget
from traitlets import Unicode

from tetris_edu._widgets.sources import sources

_LOOK_EVERY = 0.25  # seconds; in the browser a look at the disk is slow


class StopButton(AnyWidget):
    _esm = sources("my_work/documents.js", "stop_button.js")
    file = Unicode().tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self.file = f"stop-{self.model_id}.tmp"
        self._path, self._looked = Path.cwd() / self.file, time.monotonic()

    def interrupt_if_pressed(self) -> None:
        """Call it often. It costs next to nothing."""
        if time.monotonic() - self._looked > _LOOK_EVERY:
            if self._path.exists():
                raise KeyboardInterrupt
            self._looked = time.monotonic()

    def put_away(self) -> None:
        self.close()
        self.layout.close()
        with contextlib.suppress(OSError):
            self._path.unlink()
