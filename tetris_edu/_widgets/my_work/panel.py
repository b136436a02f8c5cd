"""The Python side of the work panel. The page saves and reloads notebooks; this reads and writes the files."""

import functools
from pathlib import Path

from traitlets import Bool, Dict, Int, List, Unicode

from tetris_edu._backup import restoring, zips
from tetris_edu._backup.folder import Folder
from tetris_edu._backup.history import History
from tetris_edu._backup.owners import Owners
from tetris_edu._backup.up_to_date import correct_all, hand_out_reference
from tetris_edu._exercises import EXERCISES, lesson_with_most, must_do
from tetris_edu._language import _, names, speaking
from tetris_edu._notebooks.copies import lesson_files
from tetris_edu._notebooks.entries import MOST_ZIP_BYTES
from tetris_edu._notebooks.files import Refused
from tetris_edu._notebooks.manifest import tidy_name
from tetris_edu._notebooks.statements import may_define
from tetris_edu._platform import on_binder
from tetris_edu._widgets.cells import CellWidget
from tetris_edu._widgets.channel import Connected, Message
from tetris_edu._widgets.my_work import cards, news
from tetris_edu._widgets.my_work.lesson_boxes import LESSON_BOXES
from tetris_edu._widgets.sources import Script, sources

_SCRIPTS = ("record", "documents", "boxes", "running", "bar", "page", "panel")


class WorkPanel(Connected):
    """In a request, `unsaved` is what the page failed to save, or None if it cannot."""

    _esm = Script("channel.js", "download.js", *(f"my_work/{name}.js" for name in _SCRIPTS))
    _css = sources("colors.css", "my_work/panel.css")
    name = Unicode().tag(sync=True)
    warning = Unicode().tag(sync=True)
    can_undo = Bool().tag(sync=True)
    most_bytes = Int(MOST_ZIP_BYTES).tag(sync=True)
    is_shown = Bool().tag(sync=True)  # a notebook that only calls `check` is saved, and has no panel
    news = List[Message]().tag(sync=True)  # numbered, and kept until the page has heard it
    languages = Dict({code: each.own for code, each in names().items()}).tag(sync=True)
    heard = Int().tag(sync=True)

    def __init__(self, folder: Folder) -> None:
        warning, can_undo = cards.on_binder() if on_binder() else "", bool(History(folder).restores)
        super().__init__(name=Owners(folder).last_name, warning=warning, can_undo=can_undo)
        self._folder, self._upload, self._told = folder, bytearray(), 0

    def tell(self, facts: Message) -> None:
        self._told += 1
        self.news = [*(each for each in self.news if each["number"] > self.heard), facts | {"number": self._told}]

    def answer(self, request: Message) -> Message:
        try:
            return self._answer(request) or {}
        except OSError as error:
            return {"card": cards.stopped(error)}
        except Exception as error:
            return {"card": cards.refused(error)}

    def _answer(self, request: Message) -> Message | None:
        match request:
            case {"do": "list exercises", "cells": cells}:
                return {"exercises": _exercises_in(cells)}
            case {"do": "catch up", "above": above}:
                LESSON_BOXES.catch_up(above)
            case {"do": "take part", "at": at, "data": data}:  # Jupyter drops a message of more than 10 MB
                self._upload[at:] = data
            case {"do": "download", "name": name, "unsaved": unsaved}:
                return self._download(tidy_name(name), unsaved)
            case {"unsaved": [_, *_] as unsaved}:
                raise Refused(cards.save_first(unsaved))
            case {"do": "restore" | "restore anyway" as action, "name": name, "size": size, "unsaved": unsaved}:
                return self._restore(tidy_name(name), size, action == "restore anyway", unsaved is not None)
            case {"do": "undo", "unsaved": unsaved}:
                done = restoring.undo(self._folder)
                return self._after(done, cards.undone(done, unsaved is not None))
            case {"do": "correct", "path": path}:
                return self._after(restoring.correct(self._folder, {path: self._uploaded()}), "")
            case {"do": "change language", "language": code}:
                with speaking(code):
                    done = correct_all(self._folder, lesson_files())
                    hand_out_reference(self._folder)
                return self._after(done, "") | {"locale": names()[code].locale}
        return None

    def _uploaded(self) -> bytes:
        data, self._upload = bytes(self._upload), bytearray()
        return data

    def _download(self, name: str, unsaved: list[str] | None) -> Message:
        if not name:
            return {"card": cards.no_name()}
        work, file_name = zips.gather(self._folder, name), zips.zip_name(name)
        return {"file": file_name, "data": zips.pack(work), "card": cards.downloaded(file_name, work, unsaved)}

    def _restore(self, name: str, size: int, is_sure: bool, can_reload: bool) -> Message:
        if size > self.most_bytes:
            raise Refused(
                _("This file is larger than {most} MB. A zip of your work is much smaller.").format(
                    most=self.most_bytes // 2**20
                )
            )
        work = zips.unpack(self._uploaded(), self._folder)
        if not is_sure and (known := restoring.somebody_else(work, self._folder, name)):
            return {"card": cards.is_it_yours(work.owner.name, known, is_typed=bool(name))}
        done = restoring.restore(work, self._folder, name)
        return self._after(done, cards.restored(work, done, can_reload))

    def _after(self, done: restoring.Done, card: str) -> Message:
        self.can_undo = bool(History(self._folder).restores)
        gone = [path for path, file in done.changes.items() if file is None]
        return {"card": card, "reload": {"changed": list(done.changes), "gone": gone, "step": done.step}}


def _exercises_in(cells: list[str]) -> dict[str, bool]:
    """For a notebook that does not list them. A teacher's file may serve several notebooks."""
    defined = {name for cell in cells for name in may_define(cell)}
    lesson = lesson_with_most(defined)
    return must_do([e for e in EXERCISES.values() if (e.name in defined if e.lesson is None else e.lesson == lesson)])


@functools.lru_cache(maxsize=1)
def _panel_for(folder: Path) -> WorkPanel:
    made = WorkPanel(Folder(folder))
    news.listeners[:] = [made.tell]
    return made


def panel() -> WorkPanel:
    """A notebook has one, however often it is asked for."""
    if _panel_for(Path.cwd()).comm is None:  # somebody has closed it
        _panel_for.cache_clear()
    return _panel_for(Path.cwd())


class MyWork(CellWidget):
    """Says that the panel is above the notebook. Where a page cannot put it there, it is here."""

    def __init__(self, lesson: int | None) -> None:
        LESSON_BOXES.begin(lesson)
        panel().is_shown = True
        super().__init__([panel()])

    def _stand_in(self) -> str:
        return cards.stand_in()

    def close(self) -> None:
        self.children = ()  # the panel itself stays open
        super().close()

    def __repr__(self) -> str:
        return _("<buttons to download and restore your work: run this code box in JupyterLab to use them>")
