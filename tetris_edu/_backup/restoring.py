"""Brings a zip or a teacher's correction into a student's folder, and takes a zip out again.

Ana restores Bo's zip by mistake, and then her own. What his brought is taken out first, so her marks are hers.
"""

import time
from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import NamedTuple

from tetris_edu._backup.folder import Folder
from tetris_edu._backup.history import Changes, History, Restore
from tetris_edu._backup.merging import merged, without
from tetris_edu._backup.owners import Owner, Owners
from tetris_edu._backup.work_file import WorkFile
from tetris_edu._backup.zips import Work
from tetris_edu._notebooks.boxes import as_file, edition_of
from tetris_edu._notebooks.exercise_file import is_teachers
from tetris_edu._notebooks.files import Notebook, parse
from tetris_edu._notebooks.record import stored_in


class Done(NamedTuple):
    changes: Changes
    step: str  # the history's folder for what was replaced
    taken_out: list[Owner] = []  # whose zips


def somebody_else(work: Work, folder: Folder, name: str) -> str:
    """The name that this folder is known by, if the zip has another. Such a zip is never merged unasked."""
    restored = [restore.owner.name for restore in History(folder).restores if restore.owner.name]
    known = name or Owners(folder).last_name or next(reversed(restored), "")
    return "" if work.owner.may_be(Owner(known)) else known


def restore(work: Work, folder: Folder, name: str) -> Done:
    """`name` is the one that the student has typed, if any."""
    history = History(folder)
    strangers = _strangers_since(history, work.owner) if work.owner.may_be(Owner(name)) else []
    files: dict[str, WorkFile | None] = {}
    for stranger in strangers:
        for path in stranger.files:
            files[path] = _taken_out(history, stranger, path, files[path] if path in files else history.now(path))
    for path, theirs in work.files.items():
        files |= met(history, files[path] if path in files else history.now(path), theirs)
    done = Done(that_differ(history, files), history.new_step("restore"), [each.owner for each in strangers])
    if done.changes:
        history.restore(done.step, done.changes, work.owner)
    history.share(work.files.values())
    Owners(folder).learn(work.owner)
    return done


def undo(folder: Folder) -> Done:
    """What was typed after the last restore stays."""
    history = History(folder)
    if not history.restores:
        return Done({}, "")
    last = history.restores[-1]
    files = {path: _taken_out(history, last, path, history.now(path)) for path in last.files}
    done = Done(that_differ(history, files), history.new_step("undo"), [last.owner])
    history.undo(done.step, done.changes, last)
    return done


def correct(folder: Folder, handed_out: Mapping[str, bytes]) -> Done:
    """Each box that the student has not touched becomes as it is handed out now, which may be in another language."""
    history, changes = History(folder), {}
    for path, data in handed_out.items():
        mine, new = folder.read(path), parse(data)
        if mine and mine.notebook and edition_of(mine.notebook) != edition_of(new):
            changes[path] = _file(path, merged(new, mine.notebook))
    done = Done(changes, history.new_step("correction") if changes else "")
    history.replace(done.step, done.changes)
    return done


def _file(path: str, notebook: Notebook) -> WorkFile:
    return WorkFile(path, as_file(notebook), time.time())


def that_differ(history: History, files: Changes) -> Changes:
    def contents(file: WorkFile | None) -> object:
        return file and (file.fingerprint, file.notebook and stored_in(file.notebook))

    return {path: file for path, file in sorted(files.items()) if contents(file) != contents(history.now(path))}


def _strangers_since(history: History, me: Owner) -> list[Restore]:
    """The restores of other people's zips since the last that was surely the student's own, the latest first."""
    found = []
    for each in reversed(history.restores):
        if not each.owner.may_be(me):
            found.append(each)
        elif each.owner.name:
            break
    return found


def _taken_out(history: History, restore: Restore, path: str, now: WorkFile | None) -> WorkFile | None:
    before, brought = history.before(restore, path), restore.files[path]
    if now is None or now.fingerprint == brought.fingerprint:
        return before
    if not now.notebook:
        return now
    rest = without(now.notebook, set(brought.boxes))
    return _file(path, merged(before.notebook, rest) if before and before.notebook else rest)


def met(history: History, here: WorkFile | None, theirs: WorkFile, may_run: bool = True) -> Changes:
    """The files that two versions of one become."""
    path = theirs.path
    if here is None or here.is_damaged:
        return {path: theirs}
    if here.notebook and theirs.notebook:
        return {path: _file(path, merged(here.notebook, theirs.notebook, may_run))}
    # A helper file has no boxes. The teacher's in a zip was handed out earlier, whenever it was saved.
    is_earlier = theirs.fingerprint in {here.fingerprint, *history.shared}
    if is_earlier or theirs.is_damaged or is_teachers(path, here.data.decode(errors="replace")):
        return {path: here}
    if here.fingerprint in history.shared:
        return {path: theirs}
    place = PurePosixPath(path)
    beside = str(place.with_stem(f"{place.stem} (other version {theirs.fingerprint[:4]})"))
    return {path: here, beside: WorkFile(beside, theirs.data, theirs.saved)}
