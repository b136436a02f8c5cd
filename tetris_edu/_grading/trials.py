"""The closing task's five trials. What each expects is written out, because the package holds no answer to the task.

    1  def after_landing(...): lesson 7's, copied
    2  def raise_floor(...)
    3  def after_landing(...): with the rule
    4  def raise_floor(...): their own change, with two gaps

The reader gives each version of both functions, as for any exercise. The trials go best between lines 3 and 4, so that
is what the teacher sees, although line 4 has changed what both functions do by the end.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from tetris_edu._checking.evidence import evidence, told
from tetris_edu._checking.exercise import Case, Exercise, Outcome, Trial
from tetris_edu._checking.result import Result
from tetris_edu._checking.trials import Runner
from tetris_edu._course import FUNCTIONS, LANDING, RISE, TASKS_FOLLOW, Function, course_tables
from tetris_edu._exercises import EXERCISES
from tetris_edu._grading.jobs import CLOSING, STARTED, Job, Mark
from tetris_edu._language import N_, _
from tetris_edu._notebooks.reader import MOST_VERSIONS, Reader, Version, different, versions_in
from tetris_edu._notebooks.replay import MayRun, Replay
from tetris_edu._notebooks.statements import statements_in
from tetris_edu._pictures.scene import show
from tetris_edu._pictures.sketch import Sketch
from tetris_edu._running.attempts import Attempt, attempt, capped
from tetris_edu._running.values import plain
from tetris_edu._running.watchdog import Budget
from tetris_edu._text.boards import board_from, is_board
from tetris_edu._text.markup import block, paragraphs, shorten, to_html
from tetris_edu.game import State
from tetris_edu.region import Board
from tetris_edu.shapes import Piece

MOST_BOXES = 60  # that are shown of one notebook
_STEPS_FOR_A_CASE = 30_000
_O, _T = 6, 7


class Example(NamedTuple):
    title: str
    before: dict[int, str]
    given: int | Piece  # the gap, or the piece that lands
    after: dict[int, str]
    over: bool = False

    @property
    def function(self) -> str:
        return LANDING if isinstance(self.given, Piece) else RISE

    @property
    def case(self) -> Case:
        if isinstance(self.given, Piece):
            return State(board_from(self.before), self.given, _O, 0, 0, False), _T
        return board_from(self.before), self.given


_LANDS = Piece(_O, 0, 7, 18)
_RISEN = {17: ".......OO.", 18: ".......OO.", 19: "IIIIIII.II"}
TRIALS = {
    N_("Rows move up"): [
        Example(
            N_("Cells in rows 1 and 19; gap 3"),
            {1: "..T.......", 19: "......S..."},
            3,
            {0: "..T.......", 18: "......S...", 19: "III.IIIIII"},
        ),
    ],
    N_("The gap at each wall"): [
        Example(N_("Gap 0"), {19: "LL......JJ"}, 0, {18: "LL......JJ", 19: ".IIIIIIIII"}),
        Example(N_("Gap 9"), {19: "LL......JJ"}, 9, {18: "LL......JJ", 19: "IIIIIIIII."}),
    ],
    N_("When the floor rises"): [
        Example(N_("An O clears a row: no rise"), {19: "JJJLLLS..Z"}, _LANDS, {19: ".......OO."}),
        Example(N_("An O clears no row: a rise"), {}, _LANDS, _RISEN),
        Example(N_("A T lands: no rise"), {}, Piece(_T, 0, 2, 18), {18: "..TTT.....", 19: "...T......"}),
    ],
    N_("A cell is pushed out"): [
        Example(N_("A filled cell at (0, 0): game over"), {0: "Z........."}, _LANDS, _RISEN, over=True),
        Example(N_("A filled cell at (0, 1): it goes on"), {1: "Z........."}, _LANDS, {0: "Z........."} | _RISEN),
    ],
    N_("No room after the rise"): [
        Example(N_("(4, 2) is filled, an O is next: game over"), {2: "....Z....."}, _LANDS, _RISEN, over=True),
    ],
}
TRIAL_IDS = [f"{CLOSING}: trial {number + 1}" for number in range(len(TRIALS))]
_EXAMPLES = {name: [e for each in TRIALS.values() for e in each if e.function == name] for name in (RISE, LANDING)}


def raise_floor(board: Board, gap: int) -> Board:
    """Only for the boards of the trials, each of which has a gap of its own."""
    return next(board_from(example.after) for example in _EXAMPLES[RISE] if example.given == gap)


_EXERCISES = {
    RISE: Exercise(raise_floor, TASKS_FOLLOW, lambda rng: [example.case for example in _EXAMPLES[RISE]], hints=[]),
    LANDING: replace(EXERCISES[LANDING], about=None),
}


class _Tried(NamedTuple):
    version: Version
    failures: list[tuple[Example, Result]]

    def worth(self, own_change_from: int) -> tuple[int, ...]:
        """One that passes all. Or else one with the rule, sooner than lesson 7's or their own change."""
        is_a_plain_copy = self.version.exercise.name == LANDING and bool(self.failures) and self.version.passes()
        errors = sum(result.status != "wrong" for _example, result in self.failures)
        is_early = self.version.defined.at < own_change_from
        return not self.failures, not is_a_plain_copy, is_early, -len(self.failures), -errors


def _trial(example: Example, function: Function, seconds: float) -> Trial | None:
    """Nothing, if it is as expected. The score is not looked at, nor the board of a game that is over."""
    case, exercise = example.case, _EXERCISES[example.function]
    got = Runner(exercise, function, Budget(_STEPS_FOR_A_CASE, seconds=seconds))(case)
    if example.function == RISE:
        expected: Any = raise_floor(*case)
        is_right = not got.fault and np.array_equal(got.value, expected)
    else:
        like = FUNCTIONS[LANDING](*case) if got.fault else got.value
        expected = like._replace(board=like.board if example.over else board_from(example.after), over=example.over)
        is_right = not got.fault and like.over == example.over and np.array_equal(like.board, expected.board)
    return (
        None
        if is_right and not got.changed
        else Trial(case, Outcome(replace(got.key, result=expected, changed={}), expected), got)
    )


@course_tables()
def _failures(name: str, function: Function | None, seconds: float) -> list[tuple[Example, Result]]:
    failures, exercise = [], _EXERCISES[name]
    for example in _EXAMPLES[name]:
        if not function:
            text = _("The code box with `{name}` cannot be run.").format(name=name)
            failures.append((example, Result("error", _(example.title), text)))
        elif trial := _trial(example, function, seconds):
            text, shown = told(exercise, trial), evidence(exercise, trial)
            result = Result("error" if trial.got.fault else "wrong", _(example.title), text, None, shown)
            failures.append((example, result))
    return failures


def _trial_marks(replay: Replay, own_change_from: int, seconds: float) -> Iterator[Mark]:
    best = {}
    for name, exercise in _EXERCISES.items():
        versions = islice(different(versions_in(replay, exercise)), MOST_VERSIONS)
        with replay.helpers.in_their_folder():
            tried = [_Tried(version, _failures(name, version.function, seconds)) for version in versions]
        if tried:
            best[name] = max(reversed(tried), key=lambda each: each.worth(own_change_from))
    for id, examples in zip(TRIAL_IDS, TRIALS.values(), strict=True):
        if found := best.get(examples[0].function):
            mark = Mark(id, "passed", source=found.version.definition.source)
            failures = [result for example, result in found.failures if example in examples]
            yield mark.with_result(min(failures, key=lambda result: result.status)) if failures else mark


def _output(done: Attempt, is_last: bool) -> str:
    """As in a notebook, the value of a box's last line is shown."""
    value, text = done.value if is_last else None, capped(done.printed)
    if fault := done.fault:
        text = paragraphs(text, _("It was stopped, because it took too long.") if fault.timed_out else "")
        text = paragraphs(text, "" if fault.timed_out else f"{fault.name}: {fault.text}".rstrip(": "))
    if is_board(value) or isinstance(value, State):
        value = attempt(lambda: show(value), Budget()).value
    if value is not None and not isinstance(value, Sketch):
        text = paragraphs(text, attempt(lambda: shorten(repr(plain(value)), 400), Budget()).value or "")
    return to_html(block(text)) + (value.html() if isinstance(value, Sketch) else "")


def _output_marks(replay: Replay, cells: list[str]) -> Iterator[Mark]:
    results = iter(replay.results)
    for number, statements in enumerate(map(statements_in, cells)):
        shown = "".join(_output(next(results), statement is statements[-1]) for statement in statements)
        if replay.left_out.intersection(statements):
            shown += to_html(_("A line here stopped Python, or took too long, so it was left out."))
        if shown:
            yield Mark(f"{CLOSING}: {number}", "passed", feedback=shown)


def mark_task(job: Job, folder: Path, seconds: float, may_run: MayRun, tell: Callable[[Mark], None]) -> None:
    """Of several copies, the one that passes most trials counts, and of those the first."""
    reader, copies = Reader(_EXERCISES.values(), {}, job.helpers, folder, may_run), []
    for path in job.candidates[CLOSING]:
        first, own_change = ([each for cell in part for each in statements_in(cell)] for part in job.tasks[path])
        replay = reader.replay(path, first + own_change, show=show)
        tell(Mark(CLOSING, STARTED, path=path))
        outputs = list(islice(_output_marks(replay, sum(job.tasks[path], [])), 2 * MOST_BOXES))
        copies.append((path, list(_trial_marks(replay, len(first), seconds)), outputs))
    path, trials, outputs = max(copies, key=lambda copy: sum(mark.status == "passed" for mark in copy[1]))
    for mark in [*trials, *outputs, Mark(CLOSING, "passed", path=path)]:
        tell(mark)
