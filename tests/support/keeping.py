"""Downloads and restores as the work panel makes them, without a page, and a look at what they leave."""

import io
import os
import zipfile

from hand_ins import contents, write

from tetris_edu._backup import zips
from tetris_edu._backup.folder import Folder
from tetris_edu._backup.owners import Owners
from tetris_edu._backup.restoring import plan_restore, plan_undo
from tetris_edu._notebooks.entries import HISTORY

NAME = "05_save_and_clear.ipynb"
OTHER = "def clear_rows(board):\n    return board"


def save(folder, data, day=100):
    os.utime(write(folder, {NAME: data}) / NAME, (1.7e9 + day * 86400,) * 2)
    return folder


def names_in(data):
    return set(zipfile.ZipFile(io.BytesIO(data)).namelist()) - {"tetris_edu.json"}


def work_in(folder):
    return {path: data for path, data in contents(folder).items() if not path.startswith((".", HISTORY))}


def download(folder, student="Ana"):
    return zips.pack(zips.gather(Folder(folder), student))


def preview(data, folder, student=""):
    folder = Folder(folder)
    return plan_restore(zips.unpack(data, folder), folder, Owners(folder).called(student))


def carry_out(plan, choices=None):
    plan.carry_out(plan.changes(choices or {}), plan.new_step())
    return plan


def restore(data, folder, student="", choices=None):
    return carry_out(preview(data, folder, student), choices)


def undo(folder):
    return carry_out(plan_undo(Folder(folder)))
