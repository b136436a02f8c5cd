"""The work panel's Python side, with no page."""

import pytest
from hand_ins import RIGHT, WRONG, contents, lesson_5, notebook, write
from hand_ins import download as format_1
from keeping import NAME, OTHER, restore, save, work_in

from tetris_edu._backup.folder import Folder
from tetris_edu._notebooks.copies import blank_lesson, lesson_files, with_answers
from tetris_edu._notebooks.files import code_cells
from tetris_edu._widgets.my_work.marks import Marks
from tetris_edu._widgets.my_work.panel import WorkPanel


@pytest.fixture
def folder(tmp_path):
    return write(tmp_path / "here", {NAME: lesson_files()[NAME]})


def ask(panel, do, unsaved=(), **facts):
    """The card, after a request such as the page makes."""
    panel.answer({"do": do, "name": "Ana", "unsaved": list(unsaved)} | facts)
    return panel.card


def choose(panel, data):
    ask(panel, "take part", data=data, at=0)
    return ask(panel, "preview", size=len(data))


def test_the_panel_changes_nothing_that_is_unsaved_or_edited_since_its_preview(folder):
    panel, data = WorkPanel(Folder(folder)), format_1("Ana", {NAME: lesson_5()})
    assert "Some of your work is not in this zip" in ask(panel, "download", unsaved=[NAME])
    assert "larger than 100 MB" in ask(panel, "preview", size=2**30)
    choose(panel, data)
    assert f"could not be saved: {NAME}" in ask(panel, "confirm", choices={}, unsaved=[NAME])
    choose(panel, data)
    save(folder, notebook(WRONG))
    assert "have changed" in ask(panel, "confirm", choices={}) and work_in(folder) == {NAME: notebook(WRONG)}


def test_undo_asks_first_if_she_has_typed_since(folder):
    restore(format_1("Bo", {NAME: notebook(RIGHT)}), folder)
    panel = WorkPanel(Folder(save(folder, notebook(RIGHT, OTHER))))
    assert panel.can_undo and "Undo the restore of the zip of" in ask(panel, "undo")
    assert "is undone" in ask(panel, "confirm", choices={NAME: "before"}) and not panel.can_undo
    assert work_in(folder) == {NAME: lesson_files()[NAME]} and notebook(RIGHT, OTHER) in contents(folder).values()


def test_each_state_of_a_mark_has_its_own_sign_and_words():
    marks = Marks()
    marks.read(code_cells(with_answers(blank_lesson(5), {"score_for": RIGHT})))
    for name, status in [("save_piece", "passed"), ("remove_row", "error"), *[("clear_rows", "wrong")] * 3]:
        marks.checked(name, status)
    looks = [("✓", "save_piece", "Right"), ("✗", "remove_row", "Not right yet"), ("!", "clear_rows", "3 tries so far")]
    for sign, name, words in [*looks, ("?", "score_for", "Run its check"), ("", "find_full_rows", "To do")]:
        assert f">{sign}</i><code>{name}</code><span>{words}<" in marks.html()
