"""Plans a restore or an Undo: for each file, the versions to choose from, and which of them has more done.

Ana restores Bo's zip by mistake, and then her own. Bo's lesson 4 has five answers and her zip's has two, but his are
not hers, so they count for nothing. What she had before his zip is offered as well: it may be newer than her zip.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from tetris_edu._backup.folder import Folder
from tetris_edu._backup.history import Changes, History, Restore
from tetris_edu._backup.owners import Owner, Owners
from tetris_edu._backup.work_file import WorkFile, digest
from tetris_edu._backup.zips import Work
from tetris_edu._notebooks.exercise_file import is_teachers

Side = Literal["here", "zip", "before"]


def _fingerprint(file: WorkFile | None) -> str:
    return file.fingerprint if file else ""


@dataclass
class FileSides:
    path: str
    versions: dict[Side, WorkFile | None]  # None is no file
    unwanted: list[Restore]  # which have changed this file
    proposed: Side = "here"

    @property
    def is_edited(self) -> bool:
        """Has anything been typed in it since the unwanted restores?"""
        here = _fingerprint(self.versions["here"])
        return all(restore.files[self.path].fingerprint != here for restore in self.unwanted)

    def done(self, side: Side, untouched: bool) -> tuple[float, ...]:
        """A key that is larger for the version with more done. The time only parts two that are equal in all else."""
        file = self.versions[side]
        if side == "here" and not self.is_edited:
            return (-3,)
        if file is None or file.is_damaged:
            return (-1,) if file is None and side == "before" else (-2,)
        if side == "here" and not file.is_notebook and is_teachers(file.path, file.data.decode(errors="replace")):
            return (1,)  # the one in a zip was handed out earlier, whenever it was saved
        if untouched or file.is_untouched:
            return (0, True)
        unwanted = {answer for restore in self.unwanted for answer in restore.files[self.path].answers}
        own = [source for source in file.answers.values() if side != "here" or digest(source) not in unwanted]
        return len(own), len(own) == len(file.answers), file.ticks, file.writings, file.saved


@dataclass
class Plan:
    history: History
    work: Work | None = None  # the zip, or None for an Undo
    rows: list[FileSides] = field(default_factory=list)

    def add(self, path: str, unwanted: list[Restore]) -> None:
        """Add a row for this file, if there is anything to choose."""
        versions: dict[Side, WorkFile | None] = {"here": self.history.now(path)}
        if self.work and path in self.work.files:
            versions["zip"] = self.work.files[path]
        if unwanted:
            versions["before"] = self.history.before(unwanted[0], path)
        row = FileSides(path, versions, unwanted)
        blank_in_zip = self.work is not None and path in self.work.untouched
        best = max(versions, key=lambda side: row.done(side, side == "zip" and blank_in_zip))
        different: dict[str, Side] = {}
        for side, file in versions.items():
            different.setdefault(_fingerprint(file), side)
        row.proposed = different[_fingerprint(versions[best])]
        row.versions = {side: versions[side] for side in different.values()}
        both_blank = blank_in_zip and not unwanted and (here := versions["here"]) and here.is_untouched
        if len(row.versions) > 1 and not both_blank:
            self.rows.append(row)

    def is_stale(self) -> bool:
        """Has a file been edited since the plan was made?"""
        return any(_fingerprint(self.history.now(row.path)) != _fingerprint(row.versions["here"]) for row in self.rows)

    def changes(self, choices: Mapping[str, Side]) -> Changes:
        """A file with no choice gets the proposed version."""
        chosen = [(row, choices.get(row.path, row.proposed)) for row in self.rows]
        return {row.path: row.versions[side] for row, side in chosen if side != "here"}

    def new_step(self) -> str:
        return self.history.new_step("restore" if self.work else "undo")

    def carry_out(self, changes: Changes, step: str) -> None:
        if not self.work:
            self.history.undo(step, changes, self.history.restores[-1])
        elif changes:
            self.history.restore(step, changes, self.work.owner)
            Owners(self.history.folder).learn(self.work.owner)


def plan_restore(work: Work, folder: Folder, me: Owner) -> Plan:
    """`me` has no name if the student has not typed one yet."""
    plan = Plan(History(folder), work)
    unwanted = _from_strangers(plan.history.restores, [work.owner, me] if me.name else [work.owner])
    for path in sorted(work.files.keys() | unwanted.keys()):
        plan.add(path, unwanted.get(path, []))
    return plan


def _from_strangers(restores: Iterable[Restore], owners: list[Owner]) -> dict[str, list[Restore]]:
    """For each file, the restores of other people's zips since the last restore of the student's own."""
    found: dict[str, list[Restore]] = {}
    for restore in restores:
        for path in restore.files:
            if any(restore.owner.may_be(owner) for owner in owners):
                found.pop(path, None)
            else:
                found.setdefault(path, []).append(restore)
    return found


def plan_undo(folder: Folder) -> Plan | None:
    """None, if there is no restore to undo."""
    plan = Plan(History(folder))
    if not plan.history.restores:
        return None
    last = plan.history.restores[-1]
    for path in sorted(last.files):
        plan.add(path, [last])
    return plan
