"""This lesson's exercises as a row of large marks. They follow the checks, and run no code themselves."""

from collections import Counter

from tetris_edu._backup.work_file import answers_in
from tetris_edu._checking.result import Status
from tetris_edu._exercises import EXERCISES, lesson_with_most
from tetris_edu._notebooks.statements import may_define

_STUCK = 3  # failed checks in a row


class Marks:
    def __init__(self) -> None:
        self._lesson: int | None = None
        self._is_task = False
        self._defined: set[str] = set()
        self._written: set[str] = set()
        self._statuses: dict[str, Status] = {}
        self._failures: Counter[str] = Counter()

    def read(self, cells: list[str], is_task: bool = False) -> None:
        """A task has no marks."""
        self._is_task = is_task
        self._defined = {name for cell in cells for name in may_define(cell)}
        if (lesson := lesson_with_most(self._defined)) is not None:
            self._lesson = lesson
        self._written = set(answers_in(cells))

    def checked(self, name: str, status: Status) -> None:
        self._statuses[name] = status
        self._failures[name] = 0 if status in ("passed", "unattempted") else self._failures[name] + 1
        if self._lesson is None:
            self._lesson = EXERCISES[name].lesson

    def _look(self, name: str) -> tuple[str, str, str]:
        """Its style, its sign and its words."""
        if self._statuses.get(name) == "passed":
            return "passed", "✓", "Right"
        if (failures := self._failures[name]) >= _STUCK:
            return "stuck", "!", f"{failures} tries so far"
        if failures:
            return "failed", "✗", "Not right yet"
        return ("written", "?", "Run its check") if name in self._written else ("blank", "", "To do")

    def html(self) -> str:
        """A teacher's file may serve several notebooks, so only its exercises that are in this one are shown."""
        if self._is_task:
            return ""
        here = self._defined | self._statuses.keys()
        names = [
            name
            for name, each in EXERCISES.items()
            if (name in here if each.lesson is None else each.lesson == self._lesson)
        ]
        return "".join(map(self._mark, names))

    def _mark(self, name: str) -> str:
        style, sign, words = self._look(name)
        has_core = any(exercise.core for exercise in EXERCISES.values() if exercise.lesson == self._lesson)
        could = "<small>Could do</small>" if has_core and not EXERCISES[name].core else ""
        return (
            f'<li class="{style}"><i aria-hidden="true">{sign}</i><code>{name}</code><span>{words}</span>{could}</li>'
        )
