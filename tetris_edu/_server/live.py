"""Who has done what, and who is stuck: the record of progress in each student's notebooks, read again when they change.

All of it is what students' browsers say. Marks never rely on it.
"""

import asyncio
import contextlib
import re
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from tetris_edu._checking import syntax_words
from tetris_edu._checking.diagnoses import general
from tetris_edu._exercises import EXERCISES
from tetris_edu._language import N_, _
from tetris_edu._notebooks.boxes import boxes_in, digest_of, has_work, notes_of
from tetris_edu._notebooks.files import MOST_BYTES, Notebook, Unreadable, note_in, parse, source_of, task_of
from tetris_edu._notebooks.record import Record, progress_in
from tetris_edu._server.work import files_in, is_ordinary
from tetris_edu._text.markup import shorten

STUCK = 3  # failed checks in a row, as in record.js
LATELY = 45 * 60  # seconds. Whoever has saved nothing for longer is not in the room.
_FAILING = {"wrong": N_("A wrong result"), "error": N_("An error"), "timeout": N_("It does not finish")}
_STATES = ("blank", "written", "failed", "stuck", "passed")
_PAUSE = 0.002  # seconds after each notebook, in which the threads that save get their turn
_MOST_OWN, _MOST_SHARED = 40, 5


class Answer(NamedTuple):
    """One student's, to one exercise."""

    state: str
    record: Record
    path: str
    saved: float  # when its notebook last was
    checked: float  # when it was first saved with this check, by this computer's clock

    @property
    def is_failing_now(self) -> bool:
        return self.state in ("failed", "stuck") and time.time() - self.saved < LATELY

    @property
    def minutes(self) -> int:
        """Since the first of its failures. A student's clock may be wrong, and tells only how far apart they are."""
        apart = min(max(self.record.when - self.record.since, 0), 10**12) / 1000 if self.record.since else 0
        return int(apart + max(time.time() - self.checked, 0)) // 60


def _state_of(record: Record, is_written: bool) -> str:
    if record.verdict == "passed":
        return "passed"
    if record.streak >= STUCK:
        return "stuck"
    if record.verdict in _FAILING:
        return "failed"
    return "written" if is_written and record.verdict != "unattempted" else "blank"


def _slip_of(exercise: str, record: Record) -> tuple[str, str]:
    """The exercise that it belongs to, if it is not a general one, and its title. The id may be anything."""
    for slip in EXERCISES[exercise].slips if exercise in EXERCISES else ():
        if slip.id == record.slip:
            return exercise, slip.title
    words = general.WORDS.get(record.slip) or syntax_words.WORDS.get(record.slip)
    return "", _(words[0]) if words else ""


def _read(place: Path) -> Notebook | None:
    with contextlib.suppress(OSError, Unreadable):
        if is_ordinary(notebook := parse(place.read_bytes())) and not task_of(notebook):
            return notebook
    return None


class Watched:
    """One student's folder."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._files: dict[str, tuple[object, dict[str, Answer]]] = {}
        self.answers: dict[str, Answer] = {}

    async def look(self) -> None:
        files: dict[str, tuple[object, dict[str, Answer]]] = {}
        for path, facts in list(files_in(self.root)):
            stamp, (known, before) = (facts.st_mtime_ns, facts.st_size), self._files.get(path, (None, {}))
            if path.lower().endswith(".ipynb") and facts.st_size <= MOST_BYTES:
                files[path] = stamp, before
                if stamp != known and (notebook := _read(self.root / path)):  # or Jupyter is in the middle of a save
                    files[path] = stamp, self._answers_in(notebook, path, facts.st_mtime, before)
                    await asyncio.sleep(_PAUSE)
        if files != self._files:
            found = [each for _stamp, answers in files.values() for each in answers.items()]
            found.sort(key=lambda each: (each[1].state == "passed", each[1].state != "blank", each[1].saved))
            self._files, self.answers = files, dict(found)

    @staticmethod
    def _answers_in(notebook: Notebook, path: str, saved: float, before: dict[str, Answer]) -> dict[str, Answer]:
        records, listed = progress_in(notebook), notes_of(notebook).get("exercises")
        written = {name for cell in boxes_in(notebook) if (name := note_in(cell, "exercise")) and has_work(cell)}
        names = [*(listed if isinstance(listed, dict) else ()), *records][:200]
        answers = {}
        for name in filter(re.compile(r"\w{1,60}").fullmatch, names):
            record, old = records.get(name, Record()), before.get(name)
            checked = old.checked if old and old.record.when == record.when else saved
            answers[name] = Answer(_state_of(record, name in written), record, path, saved, checked)
        return answers

    def detail(self, exercise: str) -> dict[str, Any]:
        """The card is the student's own HTML, from which the page takes only words and pictures."""
        if not (answer := self.answers.get(exercise)) or not (notebook := _read(self.root / answer.path)):
            return {"state": "blank"}
        cells = [cell for cell in boxes_in(notebook) if cell.get("cell_type") == "code"]
        own = [cell for cell in cells if note_in(cell, "exercise") == exercise]
        own = own or [cell for cell in cells if f"\ndef {exercise}(" in f"\n{source_of(cell)}"][-1:]
        shown = [cell for cell in cells if cell in own or digest_of(source_of(cell)) in answer.record.boxes]
        checks = [cell for cell in cells if f"check({exercise})" in source_of(cell)]
        return {
            "state": answer.state,
            "slip": _slip_of(exercise, answer.record)[1],
            "failed": answer.record.failed,
            "help": answer.record.help,
            "is_changed": answer.record.verdict == "changed",
            "code": shorten("\n\n".join(map(source_of, shown)), 20_000),
            "card": next(filter(None, map(_card_in, own + checks)), ""),
        }


def _card_in(cell: dict[str, Any]) -> str:
    outputs = cell.get("outputs")
    for output in reversed(outputs) if isinstance(outputs, list) else ():
        data = output.get("data") if isinstance(output, dict) else None
        if isinstance(data, dict) and (html := source_of({"source": data.get("text/html")})):
            return shorten(html, 500_000)
    return ""


class Seat(NamedTuple):
    name: str
    folder: Path
    hand: Sequence[Any] = ()  # at which exercise, and since when


class Live:
    def __init__(self, own: Sequence[str] | None = None) -> None:
        """`own` names the teacher's exercises. With None, the notebooks do."""
        self._own = own
        self.watched: dict[str, Watched] = {}
        self._looking = asyncio.Lock()

    async def look(self, seats: Mapping[str, Seat]) -> dict[str, Any]:
        """All that the page shows. `seats` is by the students' keys, in their order."""
        async with self._looking:
            known = self.watched
            self.watched = {
                key: known[key] if key in known and known[key].root == seat.folder else Watched(seat.folder)
                for key, seat in seats.items()
            }
            for watched in self.watched.values():
                await watched.look()
                await asyncio.sleep(0)
            columns = self._columns()
            rows = [
                {"key": key, "name": seat.name, "hand": bool(seat.hand), "states": self._states(key, columns)}
                for key, seat in seats.items()
            ]
            failing = [
                (key, name, answer)
                for key, watched in self.watched.items()
                for name, answer in watched.answers.items()
                if answer.is_failing_now and name in columns
            ]
            told = [{"name": name, "lesson": lesson} for name, lesson in columns.items()]
            return {"columns": told, "rows": rows, "help": _help(seats, failing), "slips": _shared(failing)}

    def _columns(self) -> dict[str, int | None]:
        """Each lesson that somebody has opened."""
        seen = {name for watched in self.watched.values() for name in watched.answers}
        ours = {name: each.lesson for name, each in EXERCISES.items() if each.lesson is not None}
        lessons = {ours[name] for name in seen & ours.keys()}
        own = sorted(seen - ours.keys())[:_MOST_OWN] if self._own is None else self._own
        return {name: lesson for name, lesson in ours.items() if lesson in lessons} | dict.fromkeys(own)

    def _states(self, key: str, columns: Mapping[str, object]) -> str:
        """A digit for each."""
        answers = self.watched[key].answers
        return "".join(str(_STATES.index(answers[name].state) if name in answers else 0) for name in columns)


_Failing = list[tuple[str, str, Answer]]  # with the student's key and the exercise


def _help(seats: Mapping[str, Seat], failing: _Failing) -> list[dict[str, Any]]:
    """Raised hands, the earliest first, and then whoever has been stuck longest. A student is listed once."""
    failing = sorted(failing, key=lambda each: each[2].checked)
    latest = {key: (name, answer) for key, name, answer in failing}
    stuck = {key: (name, answer) for key, name, answer in failing if answer.state == "stuck"}
    lines = []
    for key, seat in seats.items():
        is_up = bool(seat.hand)
        if not is_up and key not in stuck:
            continue
        name, answer = stuck.get(key) or latest.get(key) or (seat.hand[0], None)
        line = {"key": key, "name": seat.name, "hand": is_up, "exercise": name, "slip": "", "tries": 0}
        if answer:
            slip = _slip_of(name, answer.record)[1] or _(_FAILING.get(answer.record.verdict, ""))
            line |= {"slip": slip, "tries": answer.record.streak, "minutes": answer.minutes}
        if is_up:
            line["minutes"] = int(time.time() - seat.hand[1]) // 60
        lines.append(((0, seat.hand[1]) if is_up else (1, -answer.minutes if answer else 0), line))
    return [line for _rank, line in sorted(lines, key=lambda each: each[0])]


def _shared(failing: _Failing) -> list[dict[str, Any]]:
    """The slips of two or more students, the commonest first. A forgotten `return` is one slip, wherever it is."""
    slips: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    titles = {}
    for key, name, answer in failing:
        exercise, title = _slip_of(name, answer.record)
        if answer.record.verdict in _FAILING and title:
            slips[slip := (exercise, answer.record.slip)].setdefault(key, name)
            titles[slip] = title
    shared = sorted((item for item in slips.items() if len(item[1]) > 1), key=lambda item: (-len(item[1]), item[0]))
    return [
        {"slip": titles[slip], "count": len(who), "exercises": sorted(set(who.values())), "example": min(who.items())}
        for slip, who in shared[:_MOST_SHARED]
    ]
