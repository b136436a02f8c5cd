"""The one clock. It serves one board at a time, on the kernel's own event loop."""

import asyncio
import math
import threading
import time
from collections.abc import Callable

_STALE, _BACKLOG, _FRAME = 1.0, 0.2, 0.05  # seconds


class Clock:
    """Without an event loop, as in a plain script, events are handled at once and the clock never ticks."""

    _running: "Clock | None" = None
    _cell_began = math.inf
    _long_cell = (0.0, 0.0)  # when the last one began and ended

    def __init__(
        self, on_tick: Callable[[], None] = lambda: None, on_stopped: Callable[[], None] = lambda: None
    ) -> None:
        self._on_tick, self._on_stopped = on_tick, on_stopped
        self._timer: asyncio.TimerHandle | None = None
        self._due = 0.0  # kept here, because a timer in the browser's Python cannot tell
        self.seconds, self._made, self._thread = 0.5, time.monotonic(), threading.get_ident()
        try:
            self._loop: asyncio.AbstractEventLoop | None = asyncio.get_running_loop()
        except RuntimeError:
            self._loop = None

    @property
    def running(self) -> bool:
        return Clock._running is self

    def soon(self, handle: Callable[[], None], *, may_go_stale: bool = False) -> None:
        """Run a widget's callback on the loop: ipykernel 7 delivers it on another thread, which would race the timer.

        A key or a click that had to wait behind a busy cell is dropped. It waited either here, or in the kernel's
        queue, which empties just after the cell.
        """
        came = time.monotonic()

        def run() -> None:
            began, ended = Clock._long_cell
            waited = time.monotonic() - came > _STALE or (self._made < began and came < ended + _BACKLOG)
            if not (may_go_stale and waited):
                handle()

        if not self._loop or self._loop.is_closed() or threading.get_ident() == self._thread:
            run()
            return
        done = threading.Event()
        self._loop.call_soon_threadsafe(run)
        self._loop.call_soon_threadsafe(done.set)
        done.wait(_FRAME)  # or "idle" is sent first, and the page deals with that before the frame

    def start(self) -> None:
        """Tick from now on. If the clock is running, the wait for the next tick starts afresh."""
        if not self.running:
            Clock.stop_any()
        self.stop()
        Clock._running = self
        if self._loop:
            self._due = self._loop.time() + self.seconds
            self._timer = self._loop.call_at(self._due, self._tick)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None
        if self.running:
            Clock._running = None

    @staticmethod
    def stop_any() -> None:
        """Stop whichever clock is running, and tell its board."""
        if clock := Clock._running:
            clock.stop()
            clock._on_stopped()

    @staticmethod
    def before_cell() -> None:
        Clock.stop_any()
        Clock._cell_began = time.monotonic()

    @staticmethod
    def after_cell() -> None:
        if time.monotonic() - Clock._cell_began > _STALE:
            Clock._long_cell = (Clock._cell_began, time.monotonic())

    def _tick(self) -> None:
        assert self._loop and self._timer
        timer = self._timer
        self._on_tick()
        if self._timer is timer:  # from when it was due, so that it does not drift, but never in a burst
            self._due = max(self._due + self.seconds, self._loop.time() + self.seconds / 4)
            self._timer = self._loop.call_at(self._due, self._tick)
