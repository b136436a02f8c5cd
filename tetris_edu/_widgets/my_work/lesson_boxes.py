"""How a lesson's boxes run: an exercise's box checks itself, and no box lacks what those above it define.

With each box that is run, the page sends the boxes above. Those that this Python has never run are run first, a
statement at a time and within a budget, so that a broken or endless one costs only itself. They show and start nothing.
"""

import contextlib
import functools
import io
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from tetris_edu._checking.judge import judge
from tetris_edu._checking.result import Result
from tetris_edu._exercises import EXERCISES
from tetris_edu._language import _, use
from tetris_edu._notebooks.quietly import quietly
from tetris_edu._notebooks.statements import Statement, statements_in
from tetris_edu._platform import cell_request
from tetris_edu._running.attempts import attempt
from tetris_edu._running.outdated import outdated
from tetris_edu._running.watchdog import STEPS, Budget
from tetris_edu._widgets import after_cells
from tetris_edu._widgets.checks import checked, tell_verdict
from tetris_edu._widgets.my_work.news import tell

# A statement that uses one of these only shows something, or waits.
_NOT_AGAIN = set(
    """bug_hunt check copy_of display hint input make_game my_game play play_games predict progress puzzle side_by_side
    sleep solution start_again step_through tune watch_tuning bot_board collision_board drawing_board drought_board
    flicker_board kick_board landing_board region_board shapes_board spawn_board get_ipython game_so_far
    my_program""".split()
)
_STEPS_AFTER_A_LOOP = STEPS // 20  # so that several endless boxes take little longer than one


class LessonBoxes:
    def __init__(self) -> None:
        self.lesson: int | None = None  # whose exercises check themselves
        self._ran: set[str] = set()  # ids
        self._reloads = 0  # after each, the boxes may hold other text
        self._steps = STEPS
        if shell := get_ipython():
            shell.events.register("pre_run_cell", self._before)
            after_cells.followers.append(self._after)

    def catch_up(self, above: dict[str, Any]) -> None:
        """`above` is as running.js makes it."""
        if above["reloads"] != self._reloads:
            self._ran, self._reloads = set(), above["reloads"]
        self._steps = STEPS
        stand_ins: dict[str, object] = {"my_work": self.begin}
        if above["tuned"]:
            stand_ins["watch_tuning"] = lambda **options: tuple(above["tuned"])
        for id, source in above["boxes"]:
            if id not in self._ran:
                self._ran.add(id)
                results = [self._run_quietly(statement, stand_ins) for statement in statements_in(source)]
                after_cells.settle(source, all(results))
            for name in self._answers_in(source, above["unchecked"]):
                above["unchecked"].remove(name)
                tell_verdict(name, judge(EXERCISES[name], _names()[name]), counts=False)

    def begin(self, lesson: int | None = None, language: str | None = None) -> None:
        if language is not None:
            use(language)
        self.lesson = self.lesson if lesson is None else lesson

    def _run_quietly(self, statement: Statement, stand_ins: dict[str, object]) -> bool:
        names = _names()
        if not statement.code:
            return False
        run = functools.partial(eval, statement.code, names)
        if statement.is_import:  # a library's first import takes any number of steps
            with contextlib.suppress(Exception), contextlib.redirect_stdout(io.StringIO()):
                return run() is None
            return False
        if not statement.only_defines and set(statement.code.co_names) & _NOT_AGAIN - stand_ins.keys():
            return True
        real = {name: names[name] for name in stand_ins.keys() & statement.reads & names.keys()}
        names.update({name: stand_ins[name] for name in real})
        try:
            with quietly():
                fault = attempt(run, Budget(self._steps)).fault
        finally:
            names.update(real)
        if fault and fault.timed_out:
            self._steps = _STEPS_AFTER_A_LOOP
        return not fault

    @staticmethod
    def _answers_in(source: str, exercises: list[str]) -> list[str]:
        wanted = [name for name in exercises if name in source and name in EXERCISES and callable(_names().get(name))]
        return [
            name for name in wanted if any(name in each.sets for each in statements_in(source) if not each.is_import)
        ]

    def _before(self, info: object) -> None:
        if above := cell_request(get_ipython()).get("tetris_above"):
            self.catch_up(dict(above) | {"unchecked": list(above["unchecked"])})

    def _after(self, run: Any) -> None:
        request, source = cell_request(get_ipython()), run.info.raw_cell
        self._ran.add(request.get("cellId", ""))
        if self.lesson is None:
            return
        names = self._answers_in(source, [name for name, each in EXERCISES.items() if each.lesson == self.lesson])
        for name in names:
            if any("check" in each.reads and name in each.source for each in statements_in(source)):
                continue
            if outdated(answer := _names()[name]):  # the error has its own card
                tell_verdict(name, judge(EXERCISES[name], answer))
            else:
                display(checked(name, answer))  # type: ignore[no-untyped-call]
        name = request.get("tetris_edu", {}).get("exercise")
        if run.success and name in EXERCISES and not names and "check" not in source:
            text = _("Its first line must be `{line}`. Check each letter.").format(line=EXERCISES[name].header)
            title = _("This box does not define `{name}`.").format(name=name)
            display(Result("error", title, text))  # type: ignore[no-untyped-call]
            tell(exercise=name, verdict="unattempted", slip="", boxes=[], counts=False)


def _names() -> dict[str, Any]:
    shell: Any = get_ipython()
    names: dict[str, Any] = shell.user_ns
    return names


LESSON_BOXES = LessonBoxes()
