"""Brings a student's folder up to date with what is handed out, in its language. All that they typed stays."""

from collections.abc import Mapping

from tetris_edu._backup.folder import Folder
from tetris_edu._backup.restoring import Done, correct
from tetris_edu._language import ENGLISH
from tetris_edu._notebooks.boxes import NotebookCell, boxes_in, edition_of, language_of
from tetris_edu._notebooks.copies import is_as_it_ships, reference_files, write_new
from tetris_edu._notebooks.files import Notebook, parse
from tetris_edu._notebooks.handout import handed_out


def _notebook(folder: Folder, name: str) -> Notebook | None:
    file = folder.read(name) if folder.can_hold(name) else None
    return file.notebook if file else None


def _is_nbgraders(cell: NotebookCell) -> bool:
    return isinstance(metadata := cell.get("metadata"), dict) and "nbgrader" in metadata


def language_in(folder: Folder) -> str:
    """That of its first lesson."""
    notebooks = (_notebook(folder, f"{name}.ipynb") for name in handed_out())
    return next(map(language_of, filter(None, notebooks)), ENGLISH)


def correct_all(folder: Folder, files: Mapping[str, bytes]) -> Done:
    """A notebook from before boxes were marked as given works as it is, and changes only for another language.

    One from nbgrader never changes, because its marks hang on metadata that a merge would drop.
    """

    def is_due(name: str) -> bool:
        theirs = _notebook(folder, name)
        if not theirs or any(map(_is_nbgraders, boxes_in(theirs))):
            return False
        return bool(edition_of(theirs)) or language_of(theirs) != language_of(parse(files[name]))

    return correct(folder, {name: files[name] for name in filter(is_due, files)})


def hand_out_reference(folder: Folder) -> None:
    """A page in which a student has written is left as it is."""
    files = reference_files()
    for name in filter(folder.can_hold, write_new(folder.root, files)[1]):
        if (file := folder.read(name)) and file.data != files[name] and is_as_it_ships(name, file.data):
            folder.write(name, files[name])
