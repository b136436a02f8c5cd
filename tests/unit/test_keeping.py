"""A student's zip: what goes into it, and what a restore makes of it."""

import contextlib
import io
import json
import zipfile
import zlib

import pytest
from hand_ins import RIGHT, WRONG, contents, lesson_5, notebook, write, zipped
from hand_ins import download as format_1
from jupyter_server.services.contents.fileio import atomic_writing
from keeping import NAME, OTHER, download, lesson_with, names_in, restore, save, type_in, undo, work_in, work_of

from tetris_edu._backup import zips
from tetris_edu._backup.folder import Folder
from tetris_edu._backup.restoring import somebody_else
from tetris_edu._backup.work_file import WorkFile
from tetris_edu._grading.students import Students
from tetris_edu._grading.work import HandedIn
from tetris_edu._notebooks.copies import blank_lesson, lesson_files, with_answers
from tetris_edu._notebooks.entries import HISTORY, on_disk
from tetris_edu._notebooks.files import Refused
from tetris_edu._widgets.my_work import cards


@pytest.fixture
def folder(tmp_path):
    return write(tmp_path / "here", {NAME: lesson_files()[NAME]})


BOX = "write-score_for"


def test_helper_files_and_subfolders_travel_and_the_grader_finds_no_fault_in_them(folder, tmp_path):
    work = {
        NAME: lesson_5(),
        "helpers.py": b"N = 1",
        "更多/b.ipynb": notebook(RIGHT),
        "更多/lib/c.py": b"",
        "a.png": b"P",
    }
    private = [".env", ".git/config.txt", "env/pyvenv.cfg", "env/bin/x.py", "conda/conda-meta/x.json", "conda/y.py"]
    others = ["old.zip", "film.mp4", "api_key.txt", "__pycache__/x.py", f"{HISTORY}/001/{NAME}", f"solutions/{NAME}"]
    write(folder, work | dict.fromkeys(private + others, lesson_5()) | {"huge.csv": bytes(31 * 2**20)})
    (folder / "link.py").symlink_to(write(tmp_path, {"outside.py": b"not hers"}) / "outside.py")
    told = {path for path, _ in zips.gather(Folder(folder), "Ana").left_out}
    assert told == {"film.mp4", "api_key.txt", "solutions", "huge.csv", "link.py"}
    restore(data := download(folder), new := tmp_path / "new")
    assert work_in(new) == work
    found = Students(on_disk(write(tmp_path / "class", {"Ana.zip": data})))
    [student], strays = found.students, found.strays
    assert (len(HandedIn(student).notebooks), HandedIn(student).problems, strays) == (2, [], [])


def test_a_notebook_that_jupyter_is_writing_is_read_when_it_is_whole(folder, monkeypatch):
    with contextlib.ExitStack() as saving:
        saving.enter_context(atomic_writing(str(folder / NAME), text=False)).write(notebook(RIGHT))
        monkeypatch.setattr("tetris_edu._notebooks.entries.sleep", lambda seconds: saving.close())
        assert zipfile.ZipFile(io.BytesIO(download(folder))).read(NAME) == notebook(RIGHT)


def test_a_folder_that_is_collected_whole_is_not_marked_by_its_history(folder, tmp_path):
    restore(format_1("Bo", {NAME: lesson_5()}), folder)
    undo(folder)
    [student] = Students(on_disk(folder)).students
    assert list(HandedIn(student).notebooks) == [NAME]


@pytest.mark.parametrize(("today", "then"), [(9, 1), (1, 3000)])
def test_school_and_home_become_one_lesson_whatever_the_clocks_say(folder, tmp_path, today, then):
    school, home = {BOX: RIGHT, "exit-answer": "My answer: words"}, {"write-clear_rows": OTHER, "idea": "# my notes"}
    data = download(save(tmp_path / "home", lesson_with(home), then))
    before = work_in(save(folder, lesson_with(school), today))
    assert list(restore(data, folder).changes) == [NAME] and work_of(folder / NAME) == school | home
    assert not restore(data, folder).changes
    undo(folder)
    assert work_in(folder) == before


def test_a_damaged_notebook_gives_way_and_is_in_the_history(folder, tmp_path):
    restore(download(save(tmp_path / "there", lesson_with({BOX: RIGHT}))), save(folder, b'{"cells": ['))
    assert work_of(folder / NAME) == {BOX: RIGHT} and b'{"cells": [' in contents(folder / HISTORY).values()


def test_an_old_zip_does_not_beat_a_newer_one_and_adds_no_copy(folder, tmp_path):
    old = download(there := save(tmp_path / "there", lesson_with({BOX: WRONG})))
    new = download(type_in(there, {BOX: WRONG + " + 1"}))
    for data in (old, new, old):
        restore(data, folder)
    assert work_of(folder / NAME) == {BOX: WRONG + " + 1"}


def test_a_helper_file_follows_its_student_and_two_that_differ_both_stay(folder, tmp_path):
    restore(first := download(write(folder, {"mine.py": b"1"})), home := tmp_path / "home")
    restore(download(write(home, {"mine.py": b"2"})), folder)
    restore(first, folder)
    assert (folder / "mine.py").read_bytes() == b"2" and len(work_in(folder)) == 2
    data = download(write(home, {"mine.py": b"3"}))
    for _ in range(2):
        restore(data, write(folder, {"mine.py": b"4"}))
    assert [data for path, data in sorted(work_in(folder).items()) if "mine" in path] == [b"3", b"4"]


@pytest.mark.parametrize("typed_name", ["", "Ana"])
@pytest.mark.parametrize("strangers", [["Bo"], ["Bo", "Cy"], ["Ana Lee"]])
@pytest.mark.parametrize("since_her_zip", [{}, {"write-clear_rows": OTHER}], ids=["nothing", "more"])
def test_her_own_work_comes_back_after_a_classmates(folder, since_her_zip, strangers, typed_name):
    own = download(type_in(folder, {BOX: WRONG}))
    before = work_in(type_in(folder, since_her_zip))
    for name in strangers:
        theirs = format_1(name, {NAME: lesson_5(f"{RIGHT}  # {name}"), f"{name}.ipynb": lesson_5()})
        assert somebody_else(zips.unpack(theirs, Folder(folder)), Folder(folder), typed_name) == "Ana"
        restore(theirs, folder, typed_name)
    restore(own, folder, typed_name)
    assert work_in(folder) == before


def test_a_classmates_answers_do_not_become_hers_when_she_types_beside_them(folder):
    own = download(type_in(folder, {BOX: WRONG}))
    restore(format_1("Bo", {NAME: notebook(RIGHT, OTHER, "# Bo's")}), folder)
    assert work_of(folder / NAME)[BOX] == RIGHT
    restore(own, type_in(folder, {"idea": "print(1)"}))
    assert work_of(folder / NAME) == {BOX: WRONG, "idea": "print(1)"}


def test_restores_back_and_forth_add_nothing_to_the_zip_and_each_can_be_undone(folder):
    before = work_in(folder)
    for data in [format_1("Ana", {NAME: notebook(text)}) for text in (WRONG, RIGHT)] * 12:
        restore(data, folder)
    assert names_in(download(folder)) == {NAME} and work_of(folder / NAME) == {BOX: RIGHT, "kept": [WRONG]}
    assert [bool(undo(folder).changes) for _ in range(3)] == [True, True, False] and work_in(folder) == before


@pytest.mark.parametrize("kind", ["markdown", "raw"])
def test_an_answer_in_a_text_cell_is_kept_and_the_student_is_told(folder, tmp_path, kind):
    book = with_answers(blank_lesson(5), {"score_for": RIGHT})
    data = download(save(tmp_path / "there", json.dumps(book).encode()))
    next(cell for cell in book["cells"] if cell["source"] == RIGHT)["cell_type"] = kind
    work = zips.gather(Folder(save(folder, json.dumps(book).encode())), "Ana")
    assert "<code>score_for</code> has become a text box" in cards.downloaded("Ana.zip", work, [])
    assert not work.files[NAME].is_untouched
    restore(data, folder)
    assert work_of(folder / NAME) == {BOX: RIGHT}


def test_no_lessons_own_prose_is_taken_for_an_answer():
    assert all(WorkFile(name, data, 0).is_untouched for name, data in lesson_files().items())


def test_a_zip_is_read_as_the_grader_reads_it(folder):
    files = {NAME: notebook(WRONG), f"solutions/{NAME}": lesson_5(), "cut.ipynb": b'{"cells": [', "AAAAAA.py": b"1"}
    files |= {"wide.ipynb.txt": notebook(RIGHT).decode().encode("utf-16"), "film.mp4": b"", "crc.ipynb": notebook("1")}
    data = zipped({f"Ana/my-tetris/{path}": content for path, content in files.items()})
    checksum = zlib.crc32(files["crc.ipynb"]).to_bytes(4, "little")
    restore(data := data.replace(checksum, bytes(4)).replace(b"AAAAAA", "李雷".encode()), folder)
    assert work_of(folder / NAME) == {BOX: WRONG}
    assert work_in(folder) | {NAME: b""} == {NAME: b"", "李雷.py": b"1", "wide.ipynb": notebook(RIGHT)}
    assert {path.rpartition("/")[2] for path, _ in zips.unpack(data, Folder(folder)).left_out} == {
        "solutions",
        "cut.ipynb",
        "crc.ipynb",
        "film.mp4",
    }


def test_a_restore_runs_nothing_and_writes_only_inside_the_folder(folder, tmp_path):
    (outside := tmp_path / "outside").mkdir()
    (folder / "link").symlink_to(outside)
    code = f"open({str(outside / 'ran')!r}, 'w')\n"
    paths = [
        "../up.ipynb",
        "link/x.ipynb",
        f"{NAME}/x.ipynb",
        f"{HISTORY}/x.ipynb",
        ".git/x.ipynb",
        "x" * 300 + ".ipynb",
    ]
    paths += ["C:\\win.ipynb", "/root.ipynb", "nul.ipynb", f"{HISTORY}./x.ipynb"]
    files = dict.fromkeys(paths, notebook(code + RIGHT)) | dict.fromkeys(
        ["numpy.py", "pathlib.py", "tetris_edu/__init__.py"], code
    )
    restore(zipped(files), folder)
    assert set(work_in(folder)) == {NAME, "C_/win.ipynb", "root.ipynb", "nul_.ipynb"}
    assert not list((folder / HISTORY).rglob("x.ipynb"))
    assert sorted(tmp_path.iterdir()) == [folder, outside] and not list(outside.iterdir())


REFUSED = {
    "not a zip": b"not a zip",
    "no notebook": zipped({"notes.txt": "hello"}),
    "more than 200": zipped({f"{n}.ipynb": '{"cells": []}' for n in range(201)}),
    "more than one student": zipped({f"{name}.zip": format_1(name, {NAME: lesson_5()}) for name in ("Ana", "Bo")}),
}


@pytest.mark.parametrize("words", REFUSED)
def test_a_bad_zip_is_refused(folder, words):
    with pytest.raises(Refused, match=words):
        restore(REFUSED[words], folder)


@pytest.mark.parametrize(("name", "file"), [("李雷", "李雷.zip"), ("../a/b:", "a b.zip"), ("...", "student.zip")])
def test_the_zip_has_their_name(name, file):
    assert zips.zip_name(name) == file


def test_names_in_a_zip_stay_text(folder):
    data = format_1("`<img src=x>", {"`&lt;b '.ipynb": notebook(RIGHT), "<img>.ipynb": b""})
    work = zips.unpack(data, Folder(folder))
    for page in (cards.is_it_yours(work.owner.name, "<img>", True), cards.restored(work, restore(data, folder), True)):
        assert "<img" not in page and "&lt;img src=x&gt;" in page


def test_the_id_joins_one_students_zips_and_parts_two_students(folder, tmp_path):
    monday = download(save(folder, notebook(RIGHT)), "Li Wei")
    namesake = download(save(tmp_path / "other", notebook(WRONG)), "Li Wei")
    for data in (namesake, monday):
        restore(data, tmp_path / "tuesday")
    restore(monday, tmp_path / "copier")
    zips = {
        "Li Wei.zip": monday,
        "Li Wei (1).zip": namesake,
        "li wei.zip": download(tmp_path / "tuesday", "li wei"),
        "Bo.zip": download(tmp_path / "copier", "Bo"),
        "Bo (1).zip": format_1("Bo", {NAME: lesson_5()}),
        "Cy.zip": download(folder, "Cy"),  # the next students at the same computer
        "Li Li.zip": download(folder, "Li Li"),
    }
    students = Students(on_disk(write(tmp_path / "class", zips))).students
    rows = sorted(sorted(entry.name for entry in student.entries) for student in students)
    assert rows == [
        ["Bo (1).zip", "Bo.zip"],
        ["Cy.zip"],
        ["Li Li.zip"],
        ["Li Wei (1).zip"],
        ["Li Wei.zip", "li wei.zip"],
    ]
    assert len({student.name for student in students}) == 5
    assert len({student.hand_ins[0].signer.id for student in students} - {""}) >= 4
