"""A student's zip: what goes into it, and what a restore proposes."""

import contextlib
import io
import json
import zipfile
import zlib

import pytest
from hand_ins import BLANK, RIGHT, WRONG, contents, lesson_5, notebook, write, zipped
from hand_ins import download as format_1
from jupyter_server.services.contents.fileio import atomic_writing
from keeping import NAME, OTHER, download, names_in, preview, restore, save, undo, work_in

from tetris_edu._backup import zips
from tetris_edu._backup.folder import Folder
from tetris_edu._backup.owners import Owner
from tetris_edu._backup.restoring import plan_undo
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


def checked(source, sign):
    book = json.loads(notebook(source, "check(score_for)"))
    book["cells"][1]["outputs"] = [{"output_type": "execute_result", "data": {"text/html": f"<b>{sign} ...</b>"}}]
    return json.dumps(book).encode()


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


PROPOSALS = {  # what is here and its day, what is in the zip and its day, and the better side
    "a fresh lesson, however new": (lesson_files()[NAME], 9, notebook(WRONG), 1, "zip"),
    "one exercise tried today": (notebook(RIGHT), 9, lesson_5(), 1, "zip"),
    "a zip from a clock that is years ahead": (lesson_5(), 1, notebook(RIGHT), 3000, "here"),
    "a blank lesson in the zip": (notebook(WRONG), 1, lesson_files()[NAME], 9, "here"),
    "more checks passed here": (checked(RIGHT, "✓"), 1, checked(WRONG, "✗"), 9, "here"),
    "more checks passed in the zip": (checked(WRONG, "✗"), 9, checked(RIGHT, "✓"), 1, "zip"),
    "as much done, and later here": (notebook(RIGHT), 2, notebook(WRONG), 1, "here"),
    "as much done, and later in the zip": (notebook(WRONG), 1, notebook(RIGHT), 2, "zip"),
    "only notes in the zip": (lesson_files()[NAME], 9, notebook(BLANK, "# my notes"), 1, "zip"),
    "damaged here": (b'{"cells": [', 9, lesson_files()[NAME], 1, "zip"),
}


@pytest.mark.parametrize(("here", "today", "theirs", "then", "better"), PROPOSALS.values(), ids=PROPOSALS)
def test_the_side_with_more_done_is_proposed(folder, tmp_path, here, today, theirs, then, better):
    data = download(save(tmp_path / "there", theirs, then))
    before = contents(save(folder, here, today))
    [row] = preview(data, folder).rows
    assert row.proposed == better and contents(folder) == before
    restore(data, folder, choices={NAME: "here" if better == "zip" else "zip"})
    assert work_in(folder) == {NAME: here if better == "zip" else theirs}


def test_an_old_zip_that_is_restored_and_saved_does_not_beat_a_newer_one(folder, tmp_path):
    old, new = (download(save(tmp_path / "there", notebook(text), day)) for day, text in enumerate([WRONG, RIGHT]))
    restore(old, folder)
    save(folder, json.dumps(json.loads(notebook(WRONG))).encode(), day=9)
    restore(new, folder)
    restore(old, folder)
    assert work_in(folder) == {NAME: notebook(RIGHT)}


def test_an_older_releases_blank_lesson_does_not_replace_ours(folder):
    assert preview(format_1("Ana", {NAME: notebook(BLANK, "# older words")}), folder).rows == []


@pytest.mark.parametrize("typed_name", ["", "Ana"])
@pytest.mark.parametrize("strangers", [["Bo"], ["Bo", "Cy"]])
@pytest.mark.parametrize("since_her_zip", [notebook(WRONG), notebook(RIGHT, OTHER)], ids=["nothing", "more"])
def test_her_own_work_comes_back_after_a_classmates(folder, since_her_zip, strangers, typed_name):
    own = download(save(folder, notebook(WRONG), day=1))
    save(folder, since_her_zip, day=2)
    for name in strangers:
        theirs = format_1(name, {NAME: lesson_5(f"{RIGHT}  # {name}"), f"{name}.ipynb": lesson_5()})
        restore(theirs, folder, typed_name, {NAME: "zip"})
    restore(own, folder, typed_name)
    assert work_in(folder) == {NAME: since_her_zip}


def test_a_classmates_answers_do_not_become_hers_when_she_types_beside_them(folder):
    own = download(save(folder, notebook(WRONG), day=1))
    restore(format_1("Bo", {NAME: notebook(RIGHT, OTHER)}), folder)
    save(folder, notebook(RIGHT, OTHER, "print(1)"), day=9)
    restore(own, folder)
    assert work_in(folder) == {NAME: notebook(WRONG)}


def test_restores_back_and_forth_add_nothing_to_the_zip_and_each_can_be_undone(folder):
    before = work_in(folder)
    zips = [format_1("Ana", {NAME: notebook(text)}) for text in (RIGHT, WRONG)]
    for data in zips * 12:
        restore(data, folder, choices={NAME: "zip"})
    assert names_in(download(folder)) == {NAME}
    for _ in range(24):
        undo(folder)
    assert work_in(folder) == before and plan_undo(Folder(folder)) is None


@pytest.mark.parametrize("kind", ["markdown", "raw"])
def test_an_answer_in_a_text_cell_is_kept_and_the_student_is_told(folder, tmp_path, kind):
    book = with_answers(blank_lesson(5), {"score_for": RIGHT})
    data = download(save(tmp_path / "there", json.dumps(book).encode()))
    next(cell for cell in book["cells"] if cell["source"] == RIGHT)["cell_type"] = kind
    work = zips.gather(Folder(save(folder, json.dumps(book).encode())), "Ana")
    assert "<code>score_for</code> has become a text box" in cards.downloaded("Ana.zip", work, [])
    assert not work.untouched and len(preview(data, folder).rows) == 1


def test_no_lessons_own_prose_is_taken_for_an_answer():
    assert all(WorkFile(name, data, 0).is_untouched for name, data in lesson_files().items())


def test_a_zip_is_read_as_the_grader_reads_it(folder):
    files = {NAME: notebook(WRONG), f"solutions/{NAME}": lesson_5(), "cut.ipynb": b'{"cells": [', "AAAAAA.py": b"1"}
    files |= {"wide.ipynb.txt": notebook(RIGHT).decode().encode("utf-16"), "film.mp4": b"", "crc.ipynb": notebook("1")}
    data = zipped({f"Ana/my-tetris/{path}": content for path, content in files.items()})
    checksum = zlib.crc32(files["crc.ipynb"]).to_bytes(4, "little")
    plan = restore(data.replace(checksum, bytes(4)).replace(b"AAAAAA", "李雷".encode()), folder)
    assert work_in(folder) == {NAME: notebook(WRONG), "李雷.py": b"1", "wide.ipynb": notebook(RIGHT)}
    assert {path.rpartition("/")[2] for path, _ in plan.work.left_out} == {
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
        preview(REFUSED[words], folder)


@pytest.mark.parametrize(("name", "file"), [("李雷", "李雷.zip"), ("../a/b:", "a b.zip"), ("...", "student.zip")])
def test_the_zip_has_their_name(name, file):
    assert zips.zip_name(name) == file


def test_names_in_a_zip_stay_text(folder):
    plan = preview(format_1("`<img src=x>", {"`&lt;b '.ipynb": notebook(RIGHT), "<img>.ipynb": b""}), folder)
    page = cards.preview(plan, Owner("<img>"), True)
    assert "<img" not in page and "&lt;img src=x&gt;" in page and "Is this the right zip?" in page


def test_the_id_joins_one_students_zips_and_parts_two_students(folder, tmp_path):
    monday = download(save(folder, notebook(RIGHT)), "Li Wei")
    namesake = download(save(tmp_path / "other", notebook(WRONG)), "Li Wei")
    for data in (namesake, monday):
        restore(data, tmp_path / "tuesday", choices={NAME: "zip"})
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


def test_ana_is_warned_of_ana_lees_zip_and_gets_her_own_work_back(folder, tmp_path):
    own = download(save(folder, notebook(WRONG), day=1))
    plan = restore(download(save(tmp_path / "there", lesson_5()), "Ana Lee"), folder, "Ana")
    assert "Is this the right zip?" in cards.preview(plan, Owner("Ana"), True)
    restore(own, folder, "Ana")
    assert work_in(folder) == {NAME: notebook(WRONG)}
