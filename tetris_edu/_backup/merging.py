"""The one merge of two sides of a notebook, box by box. No typed text is lost, and no clock decides.

A box that only one side has changed takes that change, and so does one whose other side is an earlier version of it.
Otherwise both stay: a passing answer in the box, and the other under it, as text that does not run.
"""

from collections.abc import Callable, Set

from tetris_edu._exercises import EXERCISES
from tetris_edu._notebooks import format_1, record
from tetris_edu._notebooks.boxes import (
    NotebookCell,
    boxes_in,
    digest_of,
    edition_of,
    given_in,
    has_work,
    notes_of,
    with_notes,
)
from tetris_edu._notebooks.files import Notebook, note_in, source_of
from tetris_edu._notebooks.reader import Reader
from tetris_edu._notebooks.statements import may_define

_Test = Callable[[list[NotebookCell]], bool]  # of the last of these boxes


def merged(here: Notebook, other: Notebook, may_run: bool = True) -> Notebook:
    """The lesson's own text is that of `here`, unless only the other marks what it was given.

    Where a student's code may not run, their record says which answer passes.
    """
    passes = _passes if may_run else _has_a_tick(here, other)
    first, second = (other, here) if edition_of(other) and not edition_of(here) else (here, other)
    cells, theirs = _with_ids(first), _matched(second, first)
    places = {cell["id"]: at for at, cell in enumerate(cells)}
    is_one_edition = bool(edition_of(first)) and edition_of(first) == edition_of(second)
    place, added = len(cells) - 1, list[tuple[int, NotebookCell]]()
    for number, cell in enumerate(theirs):
        place = places.get(cell["id"], place)
        if cell["id"] in places and not _is_locked(cells[place]):
            cells[place], loser = _joined(cells[: place + 1], theirs[: number + 1], passes)
            added += [(place, _kept(loser))] if loser else []
        elif cell["id"] not in places and given_in(cell) and is_one_edition:
            added.append((place, cell))  # it was deleted here
        elif has_work(cell):
            added.append((place, _as_their_own(cell, is_taken=cell["id"] in places)))
    result = first | {"cells": _with_added(cells, added), "nbformat": 4, "nbformat_minor": 5}
    notes = {key: notes_of(first).get(key, notes_of(second).get(key)) for key in ("tuned", "passed")}
    return with_notes(result, progress=record.joined(result, first, second) or None, **notes)


def without(notebook: Notebook, digests: Set[str]) -> Notebook:
    """With the boxes that hold these texts as they were handed out, or gone if they were not."""
    cells = []
    for cell in boxes_in(notebook):
        if not has_work(cell) or digest_of(source_of(cell)) not in digests:
            cells.append(cell)
        elif "text" in given_in(cell):
            cells.append(with_notes(_holding(cell, {"source": given_in(cell)["text"]}), was=None))
    stored = record.stored_in(notebook)
    progress = {name: notes_of(notebook)["progress"][name] for name in stored if digests.isdisjoint(stored[name].boxes)}
    return with_notes(notebook | {"cells": cells}, progress=progress or None)


def _is_locked(cell: NotebookCell) -> bool:
    return bool(given_in(cell)) and "text" not in given_in(cell)


def _with_ids(notebook: Notebook) -> list[NotebookCell]:
    """Jupyter once wrote none, and an editor may copy one."""
    cells: dict[str, NotebookCell] = {}
    for cell in boxes_in(notebook):
        id = cell.get("id")
        if not isinstance(id, str) or not id or id in cells:
            id = digest_of(source_of(cell))
        while id in cells:
            id = digest_of(id)
        cells[id] = cell | {"id": id}
    return list(cells.values())


def _matched(notebook: Notebook, to: Notebook) -> list[NotebookCell]:
    """Its boxes, each with the id of the same box in the other notebook."""
    cells = _with_ids(notebook)
    if _is_format_1(notebook) != _is_format_1(to):
        cells = [_as_their_own(c, True) if has_work(c) and format_1.CELL_ID.fullmatch(c["id"]) else c for c in cells]
    ids, known = {cell["id"] for cell in cells}, {cell.get("id") for cell in boxes_in(to)}
    for box in boxes_in(to):
        if (name := note_in(box, "exercise")) and box.get("id") not in ids:
            for cell in reversed(cells):
                if cell["id"] not in known and cell.get("cell_type") == "code" and name in may_define(source_of(cell)):
                    cell["id"] = box.get("id")
                    break
    return cells


def _is_format_1(notebook: Notebook) -> bool:
    ids = (str(cell.get("id")) for cell in boxes_in(notebook))
    return not edition_of(notebook) and any(id.startswith(format_1.HINT_ID) for id in ids)


def _earlier(cell: NotebookCell) -> set[str]:
    was = notes_of(cell).get("was")
    return set(map(str, was)) if isinstance(was, list) else set()


def _joined(
    mine: list[NotebookCell], theirs: list[NotebookCell], passes: _Test
) -> tuple[NotebookCell, NotebookCell | None]:
    """The last box of each side as one, and the version that must be kept under it."""
    sides = ours, other = mine[-1], theirs[-1]
    our_text, other_text = (digest_of(source_of(side)) for side in sides)
    is_later, is_earlier = our_text in _earlier(other), other_text in _earlier(ours)
    loser = None
    if our_text == other_text:
        takes_theirs = not ours.get("execution_count") and bool(other.get("execution_count"))
    elif not has_work(ours) or not has_work(other):
        takes_theirs = has_work(other)
    elif is_later != is_earlier:
        takes_theirs = is_later
    else:
        takes_theirs = passes(theirs) and not passes(mine)
        loser = ours if takes_theirs else other
    was = _earlier(ours) | _earlier(other)
    was |= {digest_of(source_of(side)) for side in sides if has_work(side) and our_text != other_text}
    box = _holding(ours, other) if takes_theirs else ours
    return with_notes(box, was=sorted(was)) if was != _earlier(ours) else box, loser


def _passes(cells: list[NotebookCell]) -> bool:
    """Does the last box hold a right answer?"""
    code = [source_of(cell) for cell in cells if cell.get("cell_type") == "code"]
    exercises = [EXERCISES[name] for name in sorted(may_define(source_of(cells[-1])) & EXERCISES.keys())]
    reader = Reader(exercises, {"box.ipynb": [code]})
    versions = (version for exercise in exercises for version in reader.versions(exercise))
    return any(version.definition.source in source_of(cells[-1]) and version.passes() for version in versions)


def _has_a_tick(*sides: Notebook) -> _Test:
    records = [each for side in sides for each in record.progress_in(side).values()]
    ticked = {digest for each in records if each.verdict == "passed" for digest in each.boxes}
    return lambda cells: digest_of(source_of(cells[-1])) in ticked


def _holding(box: NotebookCell, other: NotebookCell) -> NotebookCell:
    """The box with the other's text and output, which no page may trust."""
    metadata = box["metadata"] if isinstance(box.get("metadata"), dict) else {}
    box = box | {"source": source_of(other), "metadata": {key: metadata[key] for key in metadata.keys() - {"trusted"}}}
    if box.get("cell_type") == "code":
        box |= {"outputs": other.get("outputs", []), "execution_count": other.get("execution_count")}
    return box


def _kept(cell: NotebookCell) -> NotebookCell:
    notes = {"kept": True} | ({"writing": kind} if (kind := note_in(cell, "writing")) else {})
    id = f"kept-{digest_of(source_of(cell))}"
    return {"cell_type": "raw", "id": id, "metadata": {"tetris_edu": notes}, "source": source_of(cell)}


def _as_their_own(cell: NotebookCell, is_taken: bool) -> NotebookCell:
    """For a box that the lesson no longer has, or in which nobody was meant to type."""
    notes = {key: value for key, value in notes_of(cell).items() if key not in ("given", "exercise")}
    id = f"{cell['id'][:40]}-{digest_of(source_of(cell))}" if is_taken else cell["id"]
    return cell | {"id": id, "metadata": {"tetris_edu": notes}}


def _with_added(cells: list[NotebookCell], added: list[tuple[int, NotebookCell]]) -> list[NotebookCell]:
    """Each under the box at its place, unless its text is there already."""
    texts, ids = {digest_of(source_of(cell)) for cell in cells}, {cell["id"] for cell in cells}
    under: dict[int, list[NotebookCell]] = {}
    for place, cell in added:
        if (text := digest_of(source_of(cell))) not in texts or given_in(cell):
            while cell["id"] in ids:
                cell = cell | {"id": digest_of(cell["id"])}
            texts.add(text)
            ids.add(cell["id"])
            under.setdefault(place, []).append(cell)
    return under.get(-1, []) + [each for at, cell in enumerate(cells) for each in (cell, *under.get(at, []))]
