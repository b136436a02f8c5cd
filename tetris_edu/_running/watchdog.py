"""Stops a student's endless loop or recursion, with sys.settrace: no thread, signal or process is needed.

A step is one line of the student's code or of a model answer. Steps decide, so that a verdict is the same on any
machine. `while not collides(board, piece): pass` takes some 30 steps a round, and is stopped after the same round
everywhere. The clock is only for code that takes few steps and much time, such as `while True: time.sleep(1)`. One
long call into C finishes before the watchdog can act.
"""

import contextlib
import dis
import functools
import sys
import time
import weakref
from collections.abc import Callable, Iterator
from types import CodeType, FrameType
from typing import Any, ClassVar

from tetris_edu._course import MODULE_NAMES, Function
from tetris_edu._platform import IN_BROWSER, STEP_ALLOWANCE, memory_in_use
from tetris_edu._running.namespaces import STUDENT_MARK, is_students

STEPS = 500_000  # a few tenths of a second on a laptop
SECONDS = 15.0  # of processor time
UNCOUNTED = "__uncounted__"  # a key in the globals of a module whose functions take no steps
_LIBRARY_CALL = 10  # steps, whatever the library's own lines are in this version
_PATIENCE, _BUSIEST = 3.0, 20  # on the clock: this many seconds, and 20 more for each second of processor time
_MOST_MEMORY = 64 * 2**20
_LOOK_EVERY = 0.005  # seconds
_BEFORE_3_12 = sys.version_info < (3, 12)
DEEPEST = 240  # more than one call for each cell of a board, and well short of Python's own limit


class Stop(BaseException):
    """Raised in the student's code. It is no Exception, so that `except Exception` lets it through."""


class Unfinished(Stop):
    pass


class OutOfSteps(Unfinished):
    pass


class OutOfTime(Unfinished):
    pass


class OutOfMemory(Unfinished):
    pass


class TooDeep(Stop):
    pass


class Borrowed(Stop):
    """The code called the one function that it may not."""


class Budget:
    """What some calls may take: `steps` for each, and so many for all of them together."""

    def __init__(self, steps: int = STEPS, in_all: float | None = None, seconds: float = SECONDS) -> None:
        self.steps, self.left, self._seconds = steps, 10 * steps if in_all is None else in_all, seconds
        self._in_all, self._began, self._worked = self.left, time.monotonic(), time.process_time()
        self._looked, self._longest_wait = self._began, 0.0

    @property
    def spent(self) -> bool:
        return self.left <= 0

    def overdue(self, steps: int) -> bool:
        """`steps` are those of the call that is running.

        The longest wait between two looks is forgiven, because a machine can stall. Code that sleeps does so again.
        """
        now, worked = time.monotonic(), time.process_time() - self._worked
        self._looked, self._longest_wait = now, max(self._longest_wait, now - self._looked)
        seconds = self._seconds + STEP_ALLOWANCE * (self._in_all - self.left + steps)
        if IN_BROWSER:  # whose processor time is the clock's
            worked -= self._longest_wait
        allowed = _PATIENCE + self._longest_wait + min(_BUSIEST * worked, 4 * seconds)
        return worked > seconds or now - self._began > allowed


class StepsOnly(Budget):
    """For a model answer, whose outcomes are kept. No state of the machine can change its steps."""

    def overdue(self, steps: int) -> bool:
        return False


@functools.lru_cache(maxsize=256)
def _jumps_on_the_spot(code: CodeType) -> bool:
    """`while True: pass` is one instruction that jumps to itself, for which Python 3.11 reports no line."""
    return (dis.opmap["JUMP_BACKWARD"], 1) in zip(code.co_code[::2], code.co_code[1::2], strict=True)


@contextlib.contextmanager
def many_calls() -> Iterator[None]:
    """Keeps tracing on between watchdogs. From Python 3.12, each switch rewrites every function on the stack."""
    previous = sys.gettrace()
    sys.settrace(previous if previous or _BEFORE_3_12 else lambda frame, event, argument: None)
    try:
        yield
    finally:
        sys.settrace(previous)


class Watchdog:
    """Inside `with Watchdog(...)`, students' code that goes past a limit gets a Stop that it cannot swallow."""

    pulse: ClassVar[Callable[[], None]] = lambda: None  # called often, unless the code is stuck in one call into C

    def __init__(self, budget: Budget, forbidden: Function | None = None) -> None:
        self._budget = budget
        self._forbidden = forbidden.__code__ if forbidden else None
        self._its_module = forbidden.__module__ if forbidden else ""
        self._allowed = 0 if budget.spent else budget.steps
        self._next_look = time.monotonic() + _LOOK_EVERY
        self._memory, self._modules = 0, 0
        self._watching = False
        self._running: list[tuple[FrameType, int]] = []  # each with the step at which it began
        self._wired: set[FrameType] = set()
        self.steps = 0
        self.stop: type[Stop] | None = None
        self.stack: list[tuple[FrameType, int]] = []  # where it was stopped: each frame and its line, outermost first

    def __enter__(self) -> "Watchdog":
        Watchdog.pulse()
        self._previous = sys.gettrace()
        self._watching = True
        sys.settrace(self._on_call)
        return self

    def __exit__(self, *_: object) -> None:
        self._watching = False
        sys.settrace(self._previous)
        for frame in self._wired:
            frame.f_trace = None  # or its finalizer would keep the frame for good
        self._wired.clear()
        self._running.clear()
        self._budget.left = 0 if self.stop in (OutOfTime, OutOfMemory) else self._budget.left - self.steps

    def _on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        names = frame.f_globals
        module = names.get("__name__")
        if module == self._its_module and frame.f_code is self._forbidden:
            self._decide(Borrowed)
        if module in MODULE_NAMES:  # is_courses, without the cost of a call
            on_step = self._on_courses_step
        elif STUDENT_MARK in names or (not str(module).startswith("tetris_edu.") and is_students(names)):
            on_step = self._on_students_step
            if _BEFORE_3_12:
                frame.f_trace_opcodes = _jumps_on_the_spot(frame.f_code)
        else:
            if self._running and frame.f_back is self._running[-1][0] and UNCOUNTED not in names:
                self.steps += _LIBRARY_CALL
            return None
        if len(self._running) >= DEEPEST:
            self._decide(TooDeep)
        if self.stop:
            return self._tripwire(frame)
        self._running.append((frame, self.steps))
        return on_step

    def _on_courses_step(self, frame: FrameType, event: str, argument: object) -> None:
        """Its lines take little time or memory, so they are only counted. None leaves frame.f_trace as it is."""
        if event == "line":
            self.steps += 1
            if self.steps > self._allowed:
                self._decide(OutOfSteps)
        elif event == "return":
            self._running.pop()

    def _on_students_step(self, frame: FrameType, event: str, argument: object) -> None:
        if event == "return":
            self._running.pop()
        elif event != "exception":
            self.steps += 1
            if self.steps > self._allowed:
                self._decide(OutOfSteps)
            elif time.monotonic() > self._next_look:
                self._look()

    def _look(self) -> None:
        Watchdog.pulse()
        used = memory_in_use()
        # The first look, an import, or older garbage that has been freed: none of that memory is the answer's.
        if self._modules != len(sys.modules) or used < self._memory:
            self._memory, self._modules = used, len(sys.modules)
        elif used - self._memory > _MOST_MEMORY:
            self._decide(OutOfMemory)
        if self._budget.overdue(self.steps):
            self._decide(OutOfTime)
        self._next_look = time.monotonic() + _LOOK_EVERY

    def _decide(self, stop: type[Stop]) -> None:
        if self.stop:
            return
        self.stop = stop
        for frame, began in self._running:
            frame.f_trace = self._tripwire(frame)
            if not (
                issubclass(stop, Unfinished) and self.stack and began > self.steps / 2
            ):  # or the loop only calls it
                self.stack.append((frame, frame.f_lineno))

    def _tripwire(self, frame: FrameType) -> Any:
        """A trace function that raises at the frame's next line, and at every line after that.

        When a trace function raises, Python turns tracing off and drops it, so a bare `except:` would run free.
        Its finalizer runs at that moment, before any handler, and turns tracing on again.
        """
        self._wired.add(frame)
        tripwire = functools.partial(self._raise)
        weakref.finalize(tripwire, self._rearm, frame).atexit = False
        return tripwire

    def _raise(self, frame: FrameType, event: str, argument: object) -> None:
        if self.stop and event in ("line", "opcode"):
            raise self.stop

    def _rearm(self, frame: FrameType) -> None:
        if self._watching and frame.f_trace is None:  # a generator that resumes swaps one tripwire for another
            sys.settrace(self._on_call)
            frame.f_trace = self._tripwire(frame)
