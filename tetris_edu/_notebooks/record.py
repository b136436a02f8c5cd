"""The one record of a student's progress, in their notebook's metadata. _widgets/my_work/record.js writes it."""

from typing import Any, NamedTuple

from tetris_edu._notebooks.boxes import boxes_in, digest_of, notes_of
from tetris_edu._notebooks.files import Notebook, source_of

RUNGS = ("", "steps", "hint", "puzzle", "solution")  # each gives more help than the one before
CHANGED = "changed"


class Record(NamedTuple):
    """Of one exercise."""

    verdict: str = ""  # the status of its last check
    slip: str = ""
    boxes: tuple[str, ...] = ()  # the digests of those that were checked: the answer's, and its helpers'
    failed: int = 0  # checks
    streak: int = 0  # of those, since the last pass
    since: int = 0  # when the first of that streak was
    help: str = ""  # the highest rung that was used while it had no tick
    when: int = 0  # milliseconds, by the student's clock

    def holds_in(self, code: set[str]) -> bool:
        """Are its boxes still among those of these digests?"""
        return bool(self.boxes) and code.issuperset(self.boxes)


def _code_in(notebook: Notebook) -> set[str]:
    return {digest_of(source_of(cell)) for cell in boxes_in(notebook) if cell.get("cell_type") == "code"}


def _record(facts: dict[str, Any]) -> Record:
    """What is spoilt is left out."""
    boxes = facts.get("boxes")
    facts = facts | {"boxes": tuple(map(str, boxes)) if isinstance(boxes, list) else None}
    known = {key: facts[key] for key, usual in Record._field_defaults.items() if type(facts.get(key)) is type(usual)}
    record = Record(**known)
    return record if record.help in RUNGS else record._replace(help="")


def stored_in(notebook: Notebook) -> dict[str, Record]:
    stored = notes_of(notebook).get("progress")
    records = stored.items() if isinstance(stored, dict) else ()
    return {name: _record(facts) for name, facts in records if isinstance(facts, dict)}


def progress_in(notebook: Notebook) -> dict[str, Record]:
    """A verdict goes when its answer changes."""
    stored = stored_in(notebook)
    code = _code_in(notebook) if stored else set()
    return {
        name: record if not record.verdict or record.holds_in(code) else record._replace(verdict=CHANGED)
        for name, record in stored.items()
    }


def joined(result: Notebook, *sides: Notebook) -> dict[str, dict[str, Any]]:
    """The record of a merged notebook: the verdict on the answer that now stands, and the most tries and help."""
    stored, code = list(map(stored_in, sides)), _code_in(result)
    found = {}
    for name in sorted({name for side in stored for name in side}):
        records = [side[name] for side in stored if name in side]
        best = max(records, key=lambda record: (record.holds_in(code), record.verdict == "passed"))
        failed, rung = max(each.failed for each in records), max((each.help for each in records), key=RUNGS.index)
        found[name] = best._asdict() | {"boxes": list(best.boxes), "failed": failed, "help": rung}
    return found
