"""Calls code that may be a student's, and reports what happened in place of raising."""

import contextlib
import dis
import io
import traceback
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from types import FrameType
from typing import Any, NamedTuple

from tetris_edu._course import FUNCTIONS, Function
from tetris_edu._language import _, sentences
from tetris_edu._running.namespaces import is_courses, is_students
from tetris_edu._running.outdated import CellFailed
from tetris_edu._running.source import line_in, while_loops
from tetris_edu._running.vetting import BadResult
from tetris_edu._running.watchdog import Budget, OutOfMemory, TooDeep, Unfinished, Watchdog
from tetris_edu._text.markup import block, paragraphs, shorten

MOST_PRINTED = 1500  # characters
_MOST_PRINTED_LINES = 12


class Line(NamedTuple):
    function: str
    number: int
    file: str

    def __str__(self) -> str:
        source = shorten(line_in(self.file, self.number).strip(), 160)
        text = _("in {function}, line {number}:  {source}") if source else _("in {function}, line {number}")
        return text.format(function=self.function, number=self.number, source=source)

    @property
    def in_while(self) -> bool:
        return any(self.number in lines for lines in while_loops(self.file))


@dataclass(frozen=True)
class Fault:
    """Why a call gave no result. It holds only the student's lines, never the course's."""

    name: str  # the exception's
    text: str
    error: BaseException
    lines: tuple[Line, ...] = ()  # outermost first
    inside: str = ""  # the course function that failed or never ended, if it was not the student's own line

    @property
    def timed_out(self) -> bool:
        return isinstance(self.error, Unfinished)

    @property
    def may_be_endless(self) -> bool:
        """A `for` loop that is stopped is only too long."""
        return self.timed_out and any(line.in_while for line in self.lines[-2:])

    def where(self) -> str:
        return block("\n".join(map(str, dict.fromkeys(self.lines[-2:]))))

    def explain(self, subject: str = "") -> str:
        """What went wrong, as markup. `subject` is a translated noun phrase for the code that ran."""
        if isinstance(self.error, BadResult | CellFailed):
            return self.text
        if self.inside and not self.lines:
            return self._in_the_course()
        if not subject:
            subject = _("Your `{name}`").format(name=self.lines[-1].function) if self.lines else _("Your code")
        if self.timed_out:
            stopped = _("{subject} was stopped because it took too long (`TimeoutError`). It was here:")
            if isinstance(self.error, OutOfMemory):
                stopped = _("{subject} was stopped because it took too much memory. It was here:")
            question = _("Is there a loop that never ends?") if self.may_be_endless else ""
            return paragraphs(stopped.format(subject=subject), self.where(), question)
        stopped = sentences(
            _("{subject} stopped with an error.").format(subject=subject),
            self.inside and _("It passed something to `{name}` that could not be used.").format(name=self.inside),
        )
        return paragraphs(stopped, "\n".join(filter(None, [self.where(), self._as_python_says()])))

    def _in_the_course(self) -> str:
        if self.timed_out:
            return _(
                "The course's `{name}` was stopped because it took too long (`TimeoutError`). It kept calling "
                "your functions, and never got the answer that ends its loop."
            ).format(name=self.inside)
        text = _("The course's `{name}` could not use what your functions gave it:").format(name=self.inside)
        return paragraphs(text, self._as_python_says())

    def _as_python_says(self) -> str:
        return block(f"{self.name}: {self.text}".rstrip(": "))


class Attempt(NamedTuple):
    value: Any
    fault: Fault | None
    printed: str
    steps: int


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


def attempt(call: Callable[[], Any], budget: Budget, forbidden: Function | None = None) -> Attempt:
    """It raises only for an interrupt, so that nothing is concluded, or kept, from a run that was cut short."""
    printed, value, fault = _Printed(), None, None
    watchdog = Watchdog(budget, forbidden)
    stream: Any = printed
    with contextlib.redirect_stdout(stream), contextlib.redirect_stderr(stream):
        try:
            with watchdog:
                value = call()
        except BaseException as error:
            if _is_interrupt(error):
                raise
            if not watchdog.stop:
                fault = fault_of(error)
    if stop := watchdog.stop:
        name, text = "TimeoutError", ""
        if stop is TooDeep:
            name, text = "RecursionError", _("a function kept calling itself")
        value, fault = None, _fault(name, text, stop(), watchdog.stack)
        watchdog.stack.clear()  # and with it all that a runaway loop has piled up
    return Attempt(value, fault, printed.text, watchdog.steps)


def _is_interrupt(error: BaseException) -> bool:
    """Did a person press Interrupt? That says nothing of the code, unlike its own `raise KeyboardInterrupt`."""
    last = error.__traceback__
    if not isinstance(error, KeyboardInterrupt) or last is None:
        return False
    while last.tb_next:
        last = last.tb_next
    operation = dis.opname[last.tb_frame.f_code.co_code[last.tb_lasti]]
    return not (operation == "RAISE_VARARGS" and is_students(last.tb_frame.f_globals))


def fault_of(error: BaseException) -> Fault:
    return _fault(type(error).__name__, _text_of(error), error, traceback.walk_tb(error.__traceback__))


def _text_of(error: BaseException) -> str:
    """An exception's text, which is itself the student's code if they wrote its class."""
    try:
        with Watchdog(Budget(1000)):
            return shorten(str(error), 400)
    except BaseException:
        return ""


def _fault(name: str, text: str, error: BaseException, stack: Iterable[tuple[FrameType, int]]) -> Fault:
    lines: list[Line] = []
    inside = ""
    for frame, number in stack:
        where, number = frame.f_code, number or frame.f_code.co_firstlineno
        if is_students(frame.f_globals):
            function = lines[-1].function if lines and where.co_name.startswith("<") else where.co_name
            lines.append(Line(shorten(function, 60), number, where.co_filename))
            inside = ""
        elif is_courses(frame.f_globals) and where.co_name in FUNCTIONS and not (lines and inside):
            inside = where.co_name
    return Fault(shorten(name, 60), text, error.with_traceback(None), tuple(lines), inside)
