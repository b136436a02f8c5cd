"""Stops an endless loop in an ordinary cell, where Interrupt does nothing: in the browser's Python.

No verdict hangs on this, so it goes by the clock, and leaves a check to the Watchdog. It is told of each jump in a
student's code, which costs far less than tracing, and looks at the stack twenty times a second. In

    for seed in range(100):
        while not game.over:
            game.tick()

each `while` has ten seconds of its own, and the whole cell has two minutes.
"""

import inspect
import sys
import time
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any

from tetris_edu._language import _
from tetris_edu._platform import heed_stop, memory_in_use
from tetris_edu._running.namespaces import is_students
from tetris_edu._running.source import line_in, while_loops

WHILE_SECONDS, CELL_SECONDS = 10, 120
MOST_OUTPUT = 4000  # pieces of printed text; print(x) sends two
_PICTURE = 20  # anything displayed weighs as much as this many
_MOST_MEMORY = 256 * 2**20
_LOOK_EVERY = 0.05  # seconds
_LONGEST_ROUND = 0.5  # seconds that one round can count for, so that waiting for input() is no fault


class LoopStopped(BaseException):
    """It is no Exception, so that `except Exception` lets it through."""

    def _render_traceback_(self) -> list[str]:
        return [str(self), _("Your variables and functions are still here.")]


class CellGuard:
    def __init__(self, shell: Any) -> None:
        self._monitoring: Any = vars(sys)["monitoring"]  # from Python 3.12
        self._running, self._stopped = False, ""
        self._ages: dict[tuple[FrameType, int], float] = {}  # of each running `while`, by its frame and line
        self._age, self._looked, self._output, self._memory = 0.0, 0.0, 0, 0
        tool = next(tool for tool in range(3, 6) if not self._monitoring.get_tool(tool))
        self._monitoring.use_tool_id(tool, "tetris_edu")
        self._monitoring.register_callback(tool, self._monitoring.events.JUMP, self._on_jump)
        self._monitoring.set_events(tool, self._monitoring.events.JUMP)
        shell.events.register("pre_execute", self._begin)
        shell.events.register("post_execute", self._end)
        shell.display_pub.publish = self._counted(shell.display_pub.publish, _PICTURE)
        for stream in (sys.stdout, sys.stderr):
            stream.write = self._counted(stream.write, 1)  # type: ignore[method-assign]

    def _counted(self, send: Callable[..., Any], weight: int) -> Callable[..., Any]:
        def counting(*arguments: Any, **keywords: Any) -> Any:
            self._output += weight
            return send(*arguments, **keywords)

        return counting

    def _begin(self) -> None:
        self._running, self._age, self._looked, self._output, self._memory = True, 0.0, time.monotonic(), 0, 0

    def _end(self) -> None:
        self._running, self._stopped, self._ages = False, "", {}

    def _on_jump(self, code: CodeType, source: int, target: int) -> object:
        frame = sys._getframe(1)
        if target > source or not is_students(frame.f_globals):
            return self._monitoring.DISABLE  # for this jump, for good
        if self._running and not sys.gettrace():
            if self._stopped:  # a bare `except:` has swallowed it
                raise LoopStopped(self._stopped)
            if self._output > MOST_OUTPUT:
                text = _("This loop was stopped, because it printed too much for the page. Does it ever end?")
                self._stop(frame, frame.f_lineno, text)
            if time.monotonic() - self._looked > _LOOK_EVERY:
                self._look(frame)
        return None

    def _look(self, innermost: FrameType) -> None:
        try:
            heed_stop()
        except KeyboardInterrupt:
            self._stop(innermost, innermost.f_lineno, _("You pressed Stop."))
        seconds = min(time.monotonic() - self._looked, _LONGEST_ROUND)
        frames = [innermost]
        while frames[-1].f_back:
            frames.append(frames[-1].f_back)
        self._age += seconds
        self._ages = {
            (frame, lines.start): self._ages.get((frame, lines.start), 0) + seconds
            for frame in frames
            if is_students(frame.f_globals)
            for lines in while_loops(frame.f_code.co_filename)[::-1]
            if frame.f_lineno in lines
        }
        if self._ages and (oldest := max(self._ages.values())) > WHILE_SECONDS:
            frame, line = next(loop for loop, age in self._ages.items() if age > oldest / 2)  # the innermost old one
            text = _(
                "This `while` loop ran for {seconds} seconds, and was stopped. "
                "Does its test ever become False? Something in the loop must change what it tests."
            )
            self._stop(frame, line, text.format(seconds=WHILE_SECONDS))
        if self._age > CELL_SECONDS:
            text = _("This code box ran for two minutes, and was stopped in this loop. Try it with fewer rounds.")
            self._stop(innermost, innermost.f_lineno, text)
        self._memory = self._memory or memory_in_use()
        if memory_in_use() - self._memory > _MOST_MEMORY:
            text = _("This loop was stopped, because it was filling the computer's memory. Does a list grow for ever?")
            self._stop(innermost, innermost.f_lineno, text)
        self._looked = time.monotonic()

    def _stop(self, frame: FrameType, line: int, text: str) -> None:
        name, source = frame.f_code.co_name, line_in(frame.f_code.co_filename, line).strip()
        is_in_a_function = frame.f_code.co_flags & inspect.CO_NEWLOCALS
        place = _("Line {line}, in {name}:  {code}") if is_in_a_function else _("Line {line}:  {code}")
        self._stopped = place.format(line=line, name=name, code=source[:100]) + f"\n{text}"
        raise LoopStopped(self._stopped)
