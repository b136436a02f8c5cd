"""One run of a student's function, recorded step by step as plain data.

    recording = record(collides, (board, piece), name="collides", lesson=4)
    [(step.line, step.kind, step.result) for step in recording.steps]
    [(1, "start", None), (2, "call", [(4, 0), ...]), (2, "test", True), (3, "test", True), (4, "return", True)]

A step is noted when its line has finished, so its variables are those after the line, and a helper's steps come before
that of the line that called it. The function is linked and limited as in a check. After MOST_STEPS it runs on to its
end, unrecorded. A function whose source cannot be found runs, and leaves no steps.
"""

import ast
import inspect
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from types import CodeType, FrameType, FunctionType
from typing import Any, Literal

import numpy as np

from tetris_edu._course import FUNCTIONS, LESSONS, Function, course_tables, taught_by
from tetris_edu._running.attempts import Fault, attempt
from tetris_edu._running.linking import Program
from tetris_edu._running.namespaces import is_courses
from tetris_edu._running.probes import PROBES, reporting_to, with_probes
from tetris_edu._running.snapshots import MOST_COPIED, Camera, Copiers
from tetris_edu._running.touches import Touch, is_whole_number, touch, whole_of
from tetris_edu._running.values import fresh
from tetris_edu._running.watchdog import Budget

__uncounted__ = True  # the watchdog's UNCOUNTED: with probes, a function takes the steps that it takes without them
MOST_STEPS = 3000
_MOST_VALUES = 40_000

Kind = Literal[
    "start",  # a function begins; the node is its `def`, and a helper's result is the line that called it
    "line",  # a statement has run
    "test",  # the result says which way an `if` or a `while` went, or whether a `for` had another item
    "call",  # of one of the course's functions, which is not stepped into; the node is the call
    "return",
    "end",  # the function ran past its last line; the node is its `def`
    "fault",  # the recording's fault happened here; the node is the `def`
]


@dataclass(frozen=True)
class Step:
    """Every value in it is a snapshot. Without `detail`, the last three fields are empty."""

    kind: Kind
    line: int  # in its cell
    file: str
    function: str
    depth: int  # 0 in the recorded function, 1 in a helper that it calls, and so on
    node: ast.AST
    result: Any  # of a test, a call or a return
    printed: str  # by this step
    variables: dict[str, Any]
    values: list[tuple[ast.expr, Any]]  # of the line's parts, in the order in which Python worked them out
    touches: list[Touch]


@dataclass(frozen=True)
class Recording:
    steps: list[Step]
    complete: bool  # or the run went on after the last step
    value: Any
    fault: Fault | None
    printed: str


def record(
    function: Function,
    arguments: Sequence[Any],
    *,
    name: str = "function",
    lesson: int | None = 0,
    budget: Budget | None = None,
    detail: bool = True,
    copiers: Copiers | None = None,
) -> Recording:
    """Call it on copies of the arguments, as the answer to the exercise of that name and lesson.

    `copiers` take the snapshots of further types.
    """
    recorder = Recorder(function, lesson, detail, copiers)
    with course_tables():
        linked = Program({name: function}, taught=taught_by(lesson), code_of=recorder.code_of)[name]
        given = [fresh(argument) for argument in arguments]
        value, fault, printed, _ = attempt(lambda: linked(*given), budget or Budget())
    return recorder.close(value, fault, printed)


@dataclass
class _Call:
    """One call of a function with probes, and what its present line has done so far."""

    frame: FrameType
    definition: ast.AST
    depth: int
    shared: list[str]  # its `global` names
    latest: dict[ast.AST, Any] = field(default_factory=dict)  # each expression's last value: itself, no snapshot
    rounds: dict[ast.AST, int] = field(default_factory=dict)  # of each `for`
    values: list[tuple[ast.expr, Any]] = field(default_factory=list)
    touches: list[Touch] = field(default_factory=list)
    is_over: bool = False


class Recorder:
    """For a caller that makes the call itself: give `code_of` to its Program, and the call's outcome to `close`."""

    def __init__(
        self, function: Function, lesson: int | None, detail: bool = True, copiers: Copiers | None = None
    ) -> None:
        self._first = inspect.unwrap(function)
        self._exercises = taught_by(len(LESSONS) if lesson == 0 else lesson)  # an example may call any of them
        self._detail, self._camera = detail, Camera(copiers or {})
        self._listeners: list[_Listener] = []
        self._calls: dict[FrameType, _Call] = {}
        self._stream: object = None
        self._printed, self._values, self._full = 0, 0, False
        self._steps: list[Step] = []

    def code_of(self, function: FunctionType) -> CodeType:
        is_other = is_courses(function.__globals__) or function.__name__ in self._exercises
        is_first = function.__code__ is getattr(self._first, "__code__", None)
        if (is_other and not is_first) or not (found := with_probes(function.__code__, self._detail)):
            return function.__code__
        self._listeners.append(_Listener(self, found[1]))
        return reporting_to(self._listeners[-1], found[0])

    def call_at(self, frame: FrameType | None) -> _Call | None:
        """A comprehension or a lambda may have a frame of its own, inside that of its function."""
        while frame and frame not in self._calls:
            frame = frame.f_back
        return self._calls[frame] if frame else None

    def begin(self, frame: FrameType, definition: ast.AST) -> None:
        caller = self.call_at(frame)
        names = [name for node in ast.iter_child_nodes(definition) if type(node) is ast.Global for name in node.names]
        self._stream = self._stream or sys.stdout
        self._calls[frame] = _Call(frame, definition, caller.depth + 1 if caller else 0, names)
        self.add(self._calls[frame], "start", definition, caller and caller.frame.f_lineno)

    def add(self, call: _Call, kind: Kind, node: Any, result: object = None, line: int = 0) -> None:
        copy, frame = self._camera.copy, call.frame
        variables = {}
        if self._detail:
            shared = {name: frame.f_globals[name] for name in call.shared if name in frame.f_globals}
            variables = {name: copy(value) for name, value in (dict(frame.f_locals) | shared).items()}
        touches = [touched._replace(array=copy(touched.array)) for touched in call.touches]
        text = getattr(self._stream, "text", "")
        printed, self._printed = text[self._printed :], len(text)
        where = (line or node.lineno, frame.f_code.co_filename, frame.f_code.co_name, call.depth)
        self._steps.append(Step(kind, *where, node, copy(result), printed, variables, call.values, touches))
        if kind == "call":  # its line goes on
            call.values, call.touches = call.values[-50:], []
        else:
            call.values, call.touches, call.is_over = [], [], kind in ("return", "end")
        if len(self._steps) >= MOST_STEPS or self._camera.items > MOST_COPIED:
            self._stop()

    def note(self, call: _Call, node: ast.expr, value: object) -> None:
        call.latest[node] = value
        call.values.append((node, self._camera.copy(value)))
        self._values += 1
        if self._values > _MOST_VALUES:
            self._stop()

    def _stop(self) -> None:
        """From now on a probe only gives its value back, at the speed of C."""
        self._full = True
        for listener in self._listeners:
            vars(listener).update(dict.fromkeys(PROBES, {}.get))

    def close(self, value: object, fault: Fault | None, printed: str) -> Recording:
        complete = not self._full
        places = [(line.file, line.number) for line in fault.lines] if fault and complete else []
        for call in reversed(self._calls.values()):
            code, last = call.frame.f_code, getattr(call.definition, "end_lineno", 0)
            lines = [line for file, line in places if file == code.co_filename and code.co_firstlineno <= line <= last]
            if lines and not call.is_over:
                self.add(call, "fault", call.definition, line=lines[-1])
                break
        self._stop()
        self._calls.clear()
        return Recording(self._steps, complete, value, fault, printed)


class _Listener:
    """What the probes of one function call."""

    def __init__(self, recorder: Recorder, nodes: list[Any]) -> None:
        self._recorder, self._nodes = recorder, nodes
        subscripts = [node for node in nodes if type(node) is ast.Subscript]
        self._index_of = {node.slice: node for node in subscripts}
        self._indexed = {node.value for node in subscripts}

    def _add(self, kind: Kind, number: int, result: Any, line: int = 0) -> Any:
        if call := self._recorder.call_at(sys._getframe(2)):
            self._recorder.add(call, kind, self._nodes[number], result, line)
        return result

    def start(self, number: int, _: None) -> None:
        self._recorder.begin(sys._getframe(1), self._nodes[number])

    def line(self, number: int, _: None) -> None:
        self._add("line", number, None)

    def leave(self, number: int, result: object) -> Any:
        return self._add("return", number, result)

    def end(self, number: int, _: None) -> None:
        self._add("end", number, None, self._nodes[number].end_lineno)

    def test(self, number: int, way: bool) -> Any:
        node, call = self._nodes[number], self._recorder.call_at(sys._getframe(1))
        if call and type(node) is ast.For and call.latest:
            self._take_item(call, node, way)
        return self._add("test", number, way)

    def _take_item(self, call: _Call, loop: ast.For, found: bool) -> None:
        """A round of `for cell in row`, or of `for x, cell in enumerate(row)`, reads one item."""
        match source := loop.iter:
            case ast.Call(ast.Name("enumerate"), [inner, *_]):
                source = inner
        is_first = any(node is loop.iter for node, _ in call.values[-1:])
        call.rounds[loop] = at = 0 if is_first else call.rounds.get(loop, 0) + 1
        if found and (touched := touch(call.latest.get(source), at)):
            call.touches = [touched]

    def value(self, number: int, value: Any) -> Any:
        node, call = self._nodes[number], self._recorder.call_at(sys._getframe(1))
        if call is None:
            return value
        self._recorder.note(call, node, value)
        if node in self._index_of:
            self._index(call, self._index_of[node], value)
        elif type(node) is ast.Name and type(value) is np.ndarray and node not in self._indexed:
            if whole_of(value) is not value and (touched := touch(value, ...)):  # a row, used as a whole
                call.touches.append(touched)
        if type(node) is ast.Call and type(called := call.latest.get(node.func)) is FunctionType:
            has_probes = any(type(constant) is _Listener for constant in called.__code__.co_consts)
            if called.__name__ in FUNCTIONS and not has_probes:
                self._recorder.add(call, "call", node, value)
        return value

    def _index(self, call: _Call, node: ast.Subscript, index: Any) -> None:
        """This comes just before the array is read or written, so it also sees an index that will fail."""
        array, inner = call.latest.get(node.value), node.value
        if type(array) is not np.ndarray:
            return
        if type(inner) is ast.Subscript and whole_of(array) is not None and call.touches:
            call.touches.pop()  # board[y][x] touches one cell, and not first its whole row
            if is_whole_number(row := call.latest[inner.slice]) and type(index) is not tuple:
                if type(call.latest[inner.value]) is np.ndarray:
                    array, index = call.latest[inner.value], (row, index)
        if touched := touch(array, index, written=type(node.ctx) is ast.Store):
            call.touches.append(touched)
