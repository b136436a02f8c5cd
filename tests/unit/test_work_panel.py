"""The work panel's Python side, with no page."""

import pytest
from hand_ins import RIGHT, WRONG, contents, lesson_5, write
from hand_ins import download as format_1
from keeping import NAME, OTHER, lesson_with, restore, type_in, work_in, work_of
from student import function

from tetris_edu import check, lesson
from tetris_edu._backup.folder import Folder
from tetris_edu._notebooks.boxes import as_file, digest_of, with_notes
from tetris_edu._notebooks.copies import lesson_files
from tetris_edu._notebooks.files import parse
from tetris_edu._widgets.my_work.panel import WorkPanel


@pytest.fixture
def folder(tmp_path):
    return write(tmp_path / "here", {NAME: lesson_files()[NAME]})


def ask(panel, do, unsaved=(), **facts):
    """The card, after a request such as the page makes."""
    return panel.answer({"do": do, "name": "Ana", "unsaved": list(unsaved)} | facts).get("card")


def choose(panel, data, do="restore", **facts):
    ask(panel, "take part", data=data, at=0)
    return ask(panel, do, size=len(data), **facts)


def test_the_panel_changes_nothing_that_is_unsaved(folder):
    panel, data, before = WorkPanel(Folder(folder)), format_1("Ana", {NAME: lesson_5()}), work_in(folder)
    assert "Some of your work is not in this zip" in ask(panel, "download", unsaved=[NAME])
    assert "larger than 100 MB" in ask(panel, "restore", size=2**30)
    assert f"could not be saved: {NAME}" in choose(panel, data, unsaved=[NAME]) and work_in(folder) == before


@pytest.mark.parametrize(("name", "words"), [("Ana", "But your name is"), ("", "But the work here is from")])
def test_a_zip_with_another_name_is_merged_only_when_she_says_so(folder, name, words):
    panel, theirs = WorkPanel(Folder(folder)), format_1("Ana Lee", {NAME: lesson_5()})
    assert "is restored" in choose(panel, format_1("Ana", {NAME: lesson_with({"idea": "1"})}), name=name)
    assert words in choose(panel, theirs, name=name) and work_of(folder / NAME) == {"idea": "1"}
    assert "is restored" in choose(panel, theirs, "restore anyway", name=name)
    assert "write-score_for" in work_of(folder / NAME)


def test_undo_keeps_what_she_has_typed_since(folder):
    restore(format_1("Bo", {NAME: lesson_with({"write-score_for": RIGHT})}), folder)
    before = work_in(type_in(folder, {"write-clear_rows": OTHER}))[NAME]
    panel = WorkPanel(Folder(folder))
    assert panel.can_undo and "is undone" in ask(panel, "undo") and not panel.can_undo
    assert work_of(folder / NAME) == {"write-clear_rows": OTHER} and before in contents(folder).values()


def test_progress_agrees_with_the_game_when_a_saved_answer_has_just_been_broken(folder, monkeypatch):
    record = {"score_for": {"verdict": "passed", "boxes": [digest_of(RIGHT)]}}
    book = with_notes(parse(lesson_with({"write-score_for": RIGHT})), progress=record)
    monkeypatch.chdir(write(folder, {NAME: as_file(book)}))
    assert "✓ score_for" in repr(lesson.progress(lesson=5))
    assert "✗ score_for" in repr(lesson.progress(function(WRONG), lesson=5))
    type_in(folder, {"write-score_for": WRONG})
    assert "✗ score_for" in repr(lesson.progress(lesson=5))


@pytest.mark.parametrize(
    ("body", "is_offered"),
    [("raise NotImplementedError", False), ("pass", False), ("return 0", False), ("return lines", True)],
)
def test_the_card_offers_the_solution_only_after_a_real_attempt(body, is_offered):
    card = repr(check(function(f"def score_for(lines):\n    {body}")))
    assert 'hint("score_for")' in card and ('solution("score_for")' in card) == is_offered
