"""The Python side of the work panel. The page saves and reloads notebooks; this reads and writes the files."""

import functools
from pathlib import Path

from traitlets import Bool, Dict, Int, Unicode

from tetris_edu._backup import zips
from tetris_edu._backup.folder import Folder
from tetris_edu._backup.history import History
from tetris_edu._backup.owners import Owners
from tetris_edu._backup.restoring import Plan, Side, plan_restore, plan_undo
from tetris_edu._checking.result import Status
from tetris_edu._notebooks.entries import MOST_ZIP_BYTES
from tetris_edu._notebooks.files import Refused
from tetris_edu._notebooks.manifest import tidy_name
from tetris_edu._platform import IN_BROWSER, on_binder, sees_notebooks
from tetris_edu._widgets.cells import CellWidget
from tetris_edu._widgets.channel import Connected, Message
from tetris_edu._widgets.my_work import cards
from tetris_edu._widgets.my_work.marks import Marks
from tetris_edu._widgets.sources import sources


class WorkPanel(Connected):
    """In a request, `unsaved` is what the page failed to save, or None if it cannot."""

    _esm = sources("channel.js", "download.js", "my_work/documents.js", "my_work/panel.js")
    _css = sources("colors.css", "my_work/panel.css")
    name = Unicode().tag(sync=True)
    marks = Unicode().tag(sync=True)  # HTML
    card = Unicode().tag(sync=True)  # HTML
    checks = Int().tag(sync=True)  # the page saves the notebook after each
    passed = Dict(Bool()).tag(sync=True)  # by exercise, for those that were checked
    warning = Unicode().tag(sync=True)
    can_undo = Bool().tag(sync=True)
    most_bytes = Int(MOST_ZIP_BYTES).tag(sync=True)
    own_id = Unicode().tag(sync=True)  # with which the page shows the panel again in a reloaded notebook

    def __init__(self, folder: Folder) -> None:
        warning = cards.BINDER if on_binder() else cards.BROWSER if IN_BROWSER else ""
        super().__init__(name=Owners(folder).last_name, warning=warning)
        self.own_id, self.can_undo = self.model_id, bool(History(folder).restores)
        self._folder, self._marks = folder, Marks()
        self._upload = bytearray()
        self._plan: Plan | None = None

    def checked(self, name: str, status: Status) -> None:
        self._marks.checked(name, status)
        with self.hold_sync():
            self.passed = self.passed | {name: status == "passed"}
            self.marks, self.checks = self._marks.html(), self.checks + 1
            if not self._plan:
                self.card = ""  # it may speak of a zip that lacks this answer

    def answer(self, request: Message) -> Message:
        try:
            return self._answer(request) or {}
        except Exception as error:
            self.card = cards.refused(error)
            return {}

    def _answer(self, request: Message) -> Message | None:
        match request:
            case {"do": "read cells", "cells": cells, "reloaded": reloaded}:
                self._marks = Marks() if reloaded else self._marks
                self._marks.read(cells, bool(request.get("is_task")))
                self.marks = self._marks.html()
            case {"do": "download" | "preview"} if not sees_notebooks():
                raise Refused(cards.NO_DRIVE)
            case {"do": "download", "name": name, "unsaved": unsaved}:
                return self._download(tidy_name(name), unsaved)
            case {"do": "take part", "at": at, "data": data}:  # Jupyter drops a message of more than 10 MB
                self._upload[at:] = data
            case {"do": "preview", "name": name, "size": size, "unsaved": unsaved}:
                self._preview(tidy_name(name), size, unsaved)
            case {"do": "undo" | "preview undo" as action, "unsaved": unsaved}:
                self._plan = plan_undo(self._folder)
                if self._plan and (action == "preview undo" or any(row.is_edited for row in self._plan.rows)):
                    self.card = cards.undo_preview(self._plan, unsaved is not None)
                else:
                    return self._carry_out({}, unsaved)
            case {"do": "confirm", "choices": choices, "unsaved": unsaved}:
                return self._carry_out(choices, unsaved)
            case {"do": "cancel"}:
                self._plan, self.card = None, ""
        return None

    def _download(self, name: str, unsaved: list[str] | None) -> Message | None:
        if not name:
            self.card = cards.NO_NAME
            return None
        work, file_name = zips.gather(self._folder, name), zips.zip_name(name)
        data = zips.pack(work)
        self._plan, self.card = None, cards.downloaded(file_name, work, unsaved)
        return {"file": file_name, "data": data}

    def _preview(self, name: str, size: int, unsaved: list[str] | None) -> None:
        data, self._upload, self._plan = bytes(self._upload), bytearray(), None
        if size > self.most_bytes:
            raise Refused(
                f"This file is larger than {self.most_bytes // 2**20} MB. A zip of your work is much smaller."
            )
        me = Owners(self._folder).called(name)
        plan = plan_restore(zips.unpack(data, self._folder), self._folder, me)
        self._plan, self.card = plan, cards.preview(plan, me, unsaved is not None)

    def _carry_out(self, choices: dict[str, Side], unsaved: list[str] | None) -> Message | None:
        plan, self._plan = self._plan, None
        if unsaved:
            raise Refused(cards.save_first(unsaved))
        if not plan or plan.is_stale():
            raise Refused("Your files have changed since this list was made. Please start again.")
        changes, step = plan.changes(choices), plan.new_step()
        try:
            plan.carry_out(changes, step)
        except (Refused, OSError) as error:
            self.card = cards.stopped(error)
        else:
            self.card = cards.done(plan, changes, step, unsaved is not None)
        self.can_undo = bool(History(self._folder).restores)
        gone = [path for path in changes if not (self._folder.root / path).exists()]
        return {"reload": {"changed": list(changes), "gone": gone, "step": step}}


@functools.lru_cache(maxsize=1)
def _panel_for(folder: Path) -> WorkPanel:
    return WorkPanel(Folder(folder))


def panel() -> WorkPanel:
    """A notebook has one, however often it is shown. So all its copies agree."""
    if _panel_for(Path.cwd()).comm is None:  # somebody has closed it
        _panel_for.cache_clear()
    return _panel_for(Path.cwd())


class MyWork(CellWidget):
    """One cell's copy of the panel."""

    def __init__(self) -> None:
        super().__init__([panel()])

    def _stand_in(self) -> str:
        return cards.STAND_IN

    def close(self) -> None:
        self.children = ()  # the panel itself stays open, for checks and for the other cell
        super().close()

    def __repr__(self) -> str:
        return "<buttons to download and restore your work: run this code box in JupyterLab to use them>"
