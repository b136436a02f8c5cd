"""Downloads and restores as the work panel makes them, without a page."""

from tetris_edu._work import backup
from tetris_edu._work.folder import Folder
from tetris_edu._work.owners import Owners
from tetris_edu._work.restoring import plan_restore, plan_undo


def download(folder, student="Ana"):
    return backup.pack(backup.gather(Folder(folder), student))


def preview(data, folder, student=""):
    folder = Folder(folder)
    return plan_restore(backup.unpack(data, folder), folder, Owners(folder).called(student))


def carry_out(plan, choices=None):
    plan.carry_out(plan.changes(choices or {}), plan.new_step())
    return plan


def restore(data, folder, student="", choices=None):
    return carry_out(preview(data, folder, student), choices)


def undo(folder):
    return carry_out(plan_undo(Folder(folder)))
