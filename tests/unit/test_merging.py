"""The one merge of two sides of a notebook, and a teacher's corrections."""

import json
import zipfile
from pathlib import Path

import nbformat
import pytest
from hand_ins import RIGHT, WRONG, contents, write
from hypothesis import given, settings
from hypothesis import strategies as st
from keeping import NAME, lesson_with, typed, work_of

from tetris_edu._backup.merging import merged
from tetris_edu._cli import main
from tetris_edu._notebooks.boxes import as_file, digest_of, has_work, marked_as_given, notes_of, with_notes
from tetris_edu._notebooks.copies import lesson_files
from tetris_edu._notebooks.files import parse, source_of
from tetris_edu._notebooks.record import progress_in

DATA = Path(__file__).parents[1] / "data"
BOX = "write-score_for"
LESSON = parse(lesson_files()[NAME])


def small(*cells):
    boxes = [nbformat.v4.new_markdown_cell(text, id=id) for id, text in cells[:1]]
    boxes += [nbformat.v4.new_code_cell(text, id=id) for id, text in cells[1:]]
    return marked_as_given(json.loads(json.dumps(nbformat.v4.new_notebook(cells=boxes))), {})


def texts_in(book):
    return {source_of(cell) for cell in book["cells"] if has_work(cell)}


@pytest.mark.parametrize(("here", "other"), [(RIGHT, WRONG), (WRONG, RIGHT), (WRONG, WRONG + " + 1")])
def test_where_both_changed_a_box_the_passing_answer_stands_and_the_other_is_under_it(here, other):
    book = merged(typed(LESSON, {BOX: here}), typed(LESSON, {BOX: other}))
    standing, kept = (other, here) if other == RIGHT else (here, other)
    assert work_of(book) == {BOX: standing, "kept": [kept]}
    under = book["cells"][[cell["id"] for cell in book["cells"]].index(BOX) + 1]
    assert (under["cell_type"], under["source"]) == ("raw", kept)
    nbformat.validate(book)


def test_a_box_that_was_wiped_or_deleted_gets_its_answer_back():
    answered = typed(LESSON, {BOX: RIGHT})
    deleted = answered | {"cells": [cell for cell in answered["cells"] if cell["id"] != BOX]}
    for here in (typed(answered, {BOX: ""}), deleted):
        book = merged(here, answered)
        assert work_of(book) == {BOX: RIGHT} and [c["id"] for c in book["cells"]] == [c["id"] for c in LESSON["cells"]]


def test_the_tick_goes_with_the_answer_that_stands_and_tries_and_help_are_kept():
    def checked(text, **record):
        return with_notes(typed(LESSON, {BOX: text}), progress={"score_for": {"boxes": [digest_of(text)], **record}})

    book = merged(
        checked(WRONG, verdict="wrong", failed=4, help="solution"), checked(RIGHT, verdict="passed", failed=1)
    )
    record = progress_in(book)["score_for"]
    assert (record.verdict, record.failed, record.help) == ("passed", 4, "solution")
    assert progress_in(typed(book, {BOX: RIGHT + " + 1"}))["score_for"].verdict == "changed"


SIDES, IDS = st.integers(0, 2), st.sampled_from(["a", "b", "own", "more"])
STEPS = st.lists(
    st.tuples(st.just("type"), SIDES, IDS, st.sampled_from(["", "a = 0", *(f"x = {n}" for n in range(6))]))
    | st.tuples(st.just("merge"), SIDES, SIDES)
    | st.tuples(st.just("correct"), SIDES),
    max_size=25,
)


@settings(max_examples=300)
@given(STEPS)
def test_no_typed_text_is_lost_and_merging_twice_changes_nothing(steps):
    """A text may go only if a student has typed over it, on one of three computers."""
    books, typed_over = [small(("top", "# Top"), ("a", "a = 0"), ("b", "b = 0"))] * 3, set()
    corrected = small(("top", "# Better"), ("a", "a = 1"), ("c", "c = 0"))
    for kind, side, *rest in steps:
        if kind == "type":
            typed_over |= {source_of(cell) for cell in books[side]["cells"] if cell["id"] == rest[0]}
            books[side] = typed(books[side], dict([rest]))
            continue
        here, other = (books[side], books[rest[0]]) if kind == "merge" else (corrected, books[side])
        books[side] = book = merged(here, other)
        nbformat.validate(book)
        assert (texts_in(here) | texts_in(other)) - typed_over <= set(map(source_of, book["cells"]))
        assert merged(book, other)["cells"] == book["cells"] == merged(book, book)["cells"]


def test_a_correction_reaches_each_box_that_was_not_touched(tmp_path):
    def hand_out(*cells):
        write(tmp_path, {"extra.ipynb": as_file(small(*cells))})
        main(["init", str(tmp_path / "Ana"), "--lessons", "5", "--add", str(tmp_path / "extra.ipynb")])

    hand_out(("top", "# Tpo"), ("a", "a = 0"), ("b", "b = 0"), ("c", "c = 0"), ("d", "d = 0"))
    hers = as_file(typed(parse((tmp_path / "Ana/extra.ipynb").read_bytes()), {"b": "b = 5", "d": "d = 5", "own": "7"}))
    write(tmp_path / "Ana", {"extra.ipynb": hers, NAME: lesson_with({BOX: RIGHT})})
    hand_out(("top", "# Top"), ("a", "a = 1"), ("new", "n = 1"), ("b", "b = 1"))
    files = contents(tmp_path / "Ana")
    cells = parse(files["extra.ipynb"])["cells"]
    assert list(map(source_of, cells)) == ["# Top", "a = 1", "n = 1", "b = 5", "d = 5", "7"]
    assert notes_of(cells[3])["given"]["text"] == "b = 1" and cells[4]["metadata"].get("deletable", True)
    assert hers in files.values() and files[NAME] == lesson_with({BOX: RIGHT})


@pytest.mark.parametrize("format", [1, 2, 4])
def test_a_stored_notebook_becomes_todays_lesson_with_all_that_was_typed(format):
    with zipfile.ZipFile(DATA / f"format-{format}.zip") as archive:
        stored = {name: parse(archive.read(name)) for name in archive.namelist() if name in lesson_files()}
    assert any(map(texts_in, stored.values()))
    for name, old in stored.items():
        book = merged(today := parse(lesson_files()[name]), old)
        nbformat.validate(book)
        assert texts_in(old) <= set(map(source_of, book["cells"]))
        assert [cell for cell in book["cells"] if not has_work(cell) and not notes_of(cell).get("given")] == []
        assert {cell["id"] for cell in book["cells"]} >= {cell["id"] for cell in today["cells"]}
        answers = {id: text for id, text in work_of(old).items() if id.startswith("write-")}
        assert answers.items() <= work_of(book).items()
