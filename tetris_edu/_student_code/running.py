"""Calls code that may be a student's, and reports what happened in place of raising."""

import contextlib
import inspect
import io
import linecache
import math
import traceback
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from types import CodeType, FrameType
from typing import Any, NamedTuple

from tetris_edu._base.course import FUNCTIONS, Function, did_you_mean
from tetris_edu._base.markup import block, paragraphs, shorten
from tetris_edu._student_code.linking import Program
from tetris_edu._student_code.values import BadResult
from tetris_edu._student_code.watchdog import Borrowed, TimeUp, TooDeep, Watchdog, is_students

MOST_PRINTED = 1500  # characters
_MOST_PRINTED_LINES = 12
_COURSE_CODE = {function.__code__: name for name, function in FUNCTIONS.items()}
_STOP_NAMES = {TimeUp: "TimeoutError", TooDeep: "RecursionError", Borrowed: "Borrowed"}


class Line(NamedTuple):
    function: str
    number: int
    source: str


@dataclass(frozen=True)
class Fault:
    """Why a call gave no result. It holds only the student's lines, never the course's."""

    name: str  # the exception's
    text: str
    error: BaseException
    lines: tuple[Line, ...] = ()  # outermost first
    inside: str = ""  # the course function that failed, if it was not the student's own line
    caller: str = ""  # the course function that kept calling theirs until the time was up

    @property
    def timed_out(self) -> bool:
        return isinstance(self.error, TimeUp)

    def where(self) -> str:
        shown = dict.fromkeys(self.lines[-2:])
        return block("\n".join(f"in {name}, line {number}:  {source}".rstrip(": ") for name, number, source in shown))

    def explain(self, subject: str = "") -> str:
        """What went wrong, as markup."""
        subject = subject or (f"Your `{self.lines[-1].function}`" if self.lines else "Your code")
        if isinstance(self.error, BadResult):
            return self.text
        if self.caller:
            return (
                f"{subject} was stopped because it took too long (`TimeoutError`). The course's `{self.caller}` "
                "kept calling it, and never got the answer that ends its loop."
            )
        if self.timed_out:
            stopped = f"{subject} was stopped because it took too long (`TimeoutError`). It was here:"
            return paragraphs(stopped, self.where(), "Is there a loop that never ends?")
        error = block(f"{self.name}: {self.text}".rstrip(": "))
        if self.inside and not self.lines:
            return paragraphs(f"The course's `{self.inside}` could not use what your functions gave it:", error)
        inside = f" It passed something to `{self.inside}` that could not be used." if self.inside else ""
        return paragraphs(f"{subject} stopped with an error.{inside}", "\n".join(filter(None, [self.where(), error])))


class Attempt(NamedTuple):
    value: Any
    fault: Fault | None
    printed: str


class _Printed(io.TextIOBase):
    """Keeps the start of what is written, and a little more, to show that there was more."""

    def __init__(self) -> None:
        self.text = ""

    def write(self, text: str) -> int:
        if len(self.text) <= MOST_PRINTED:
            self.text += text[: MOST_PRINTED + 1]
        return len(text)


def capped(printed: str, *, keep_end: bool = False) -> str:
    """A few short lines of what was printed."""
    lines = [shorten(line, 120) for line in printed.splitlines()]
    if len(lines) > _MOST_PRINTED_LINES:
        lines = ["...", *lines[-_MOST_PRINTED_LINES:]] if keep_end else [*lines[:_MOST_PRINTED_LINES], "..."]
    return "\n".join(lines)


def attempt(
    call: Callable[[], Any], *, seconds: float = 1.0, steps: float = math.inf, forbidden: CodeType | None = None
) -> Attempt:
    printed, value, fault = _Printed(), None, None
    watchdog = Watchdog(seconds, steps, forbidden)
    stream: Any = printed
    with contextlib.redirect_stdout(stream), contextlib.redirect_stderr(stream):
        try:
            with watchdog:
                value = call()
        except BaseException as error:
            if not watchdog.stop:
                stack = traceback.walk_tb(error.__traceback__)
                fault = _fault(type(error).__name__, _text_of(error), error, list(stack)[1:])
        if watchdog.stop:
            text = "a function kept calling itself" if watchdog.stop is TooDeep else ""
            repeated = watchdog.stop is TimeUp and watchdog.calls > 2000
            value, fault = None, _fault(_STOP_NAMES[watchdog.stop], text, watchdog.stop(), watchdog.stack, repeated)
    return Attempt(value, fault, printed.text)


def _text_of(error: BaseException) -> str:
    """An exception's text, which is itself the student's code if they wrote its class."""
    try:
        with Watchdog(0.1):
            return shorten(str(error), 400)
    except BaseException:
        return ""


def _fault(
    name: str, text: str, error: BaseException, stack: list[tuple[FrameType, int]], repeated: bool = False
) -> Fault:
    lines: list[Line] = []
    inside = caller = ""
    for frame, number in stack:
        where, number = frame.f_code, number or frame.f_code.co_firstlineno
        if is_students(frame):
            function = lines[-1].function if lines and where.co_name.startswith("<") else where.co_name
            source = linecache.getline(where.co_filename, number).strip()
            lines.append(Line(shorten(function, 60), number, shorten(source, 160)))
            inside = ""
        elif where in _COURSE_CODE:
            inside = inside if lines and inside else _COURSE_CODE[where]
            if repeated and not lines and inside == "drop_piece":  # the course's only `while` loop
                caller = inside
    return Fault(shorten(name, 60), text, error.with_traceback(None), tuple(lines), inside, caller)


def is_blank(function: Function) -> bool:
    """Is this an exercise as it was handed out? Then it raises NotImplementedError, whatever it is given."""
    if not inspect.isfunction(function) or "NotImplementedError" not in function.__code__.co_names:
        return False
    linked = getattr(Program({function.__name__: function}, vetted=False), function.__name__, function)
    fault = attempt(lambda: linked(*[None] * function.__code__.co_argcount), steps=20).fault
    return fault is not None and isinstance(fault.error, NotImplementedError)


def attempted(functions: Iterable[Function]) -> dict[str, Function]:
    """The student's functions by name, less the blank ones and the course's own."""
    found = {}
    for function in functions:
        name = getattr(function, "__name__", None)
        if not callable(function) or not isinstance(name, str):
            raise TypeError(
                f"Expected a function, and got a value of type {type(function).__name__}. "
                "Give its name alone, with no quotes and no brackets after it, as in play(collides)."
            )
        if name not in FUNCTIONS:
            raise ValueError(f"The game has no function called `{name}`.{did_you_mean(name, FUNCTIONS)}")
        if function is not FUNCTIONS[name] and not is_blank(function):
            found[name] = function
    return found
