"""A teacher's own exercises in the grader, and on their way to students."""

import csv
import json
import re

import pytest
from hand_ins import RIGHT as SCORE
from hand_ins import contents, download, grade, lesson_5, notebook, results_of, write
from keeping import restore
from teacher import ANSWERS, FILE, RIGHT, forgotten_afterwards, from_the_guide  # noqa: F401

from tetris_edu._browser.pages import pages
from tetris_edu._cli import main
from tetris_edu._notebooks.additions import read_additions
from tetris_edu._notebooks.copies import lesson_files

OURS = FILE.source.encode()
WRONG = {name: source for name, slip, source in reversed(ANSWERS) if slip != "right"}
USES_OURS = "def count_vowels(word):\n    return len([letter for letter in word.lower() if letter in vowels])"
BLANK = "def count_vowels(word):\n    raise NotImplementedError"
EDITED = OURS.replace(b'"aeiou"', b'"xyz"')


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    blank = notebook("from ours import *", BLANK, "check(count_vowels)")
    folder = write(
        tmp_path_factory.mktemp("own"),
        {
            "ours.py": OURS,
            "roster.csv": b"Name\nright\nwrong\nblank\n",
            "class/ours.py": OURS,
            "class/right.zip": download("right", {"a.ipynb": notebook(*RIGHT.values()), "05.ipynb": lesson_5()}),
            "class/wrong/loops.ipynb": notebook(*(WRONG[name] for name in ("count_vowels", "stairs", "tally"))),
            "class/blank.zip": download("blank", {"loops.ipynb": blank, "ours.py": OURS, "ours (1).py": OURS}),
            "class/old/loops.ipynb": blank,
            "class/old/last_year.py": OURS.partition(b"exercise(distance")[0].replace(b"exercise(count", b"# (count"),
            "class/old/broken.py": OURS + b"oops(",
            "class/borrows/loops.ipynb": notebook("import copy_1 as c", "def double(n):\n    return c.double(n)"),
            "class/borrows/copy_1.py": OURS,
            "class/edits/loops.ipynb": notebook("from ours import vowels", USES_OURS),
            "class/edits/ours.py": EDITED,
            "class/renames/loops.ipynb": notebook("from mine import vowels", USES_OURS),
            "class/renames/mine.py": EDITED,
            "class/forgets/loops.ipynb": notebook("from ours import vowels", USES_OURS),
            "class/example/00_play.ipynb": lesson_files()["00_play.ipynb"],
        },
    )
    options = ["--exercises", folder / "ours.py", "--lessons", "5", "--roster", folder / "roster.csv", "--jobs", "1"]
    return grade(folder / "class", folder / "out", *options), contents(folder / "out")


def written(row):
    return {name: mark for name, mark in row.items() if mark}


def test_they_are_marked_after_the_lessons_and_count_in_the_total(out):
    marks, files = out
    assert list(marks["right"])[4:8] == ["score_for", "let_cells_fall", "count_vowels", "distance"]
    assert set(marks["right"].values()) == {"1", "21"} and marks["right"]["total()"] == "1"
    assert written(marks["wrong"]) == {"count_vowels": "0", "tally": "0", "stairs": "0", "total": "0"}
    assert list(csv.reader(files["gradebook.csv"].decode("utf-8-sig").splitlines()))[:2] == [
        ["Name", "Tetris lesson 5 (out of 5)", "Tetris own exercises (out of 16)", "Tetris total (out of 21)"],
        ["right", "5", "16", "21"],
    ]
    for page in files["feedback/wrong.html"].decode(), files["report.html"].decode():
        assert "own exercises" in page and "inside the loop" in page and "esson 100" not in page


def test_the_teachers_file_earns_nothing_and_is_no_student(out):
    marks, files = out
    assert [written(marks[name]) for name in ("blank", "old", "example")] == [{"total": "0"}] * 3
    assert written(marks["borrows"]) == {"double": "0", "total": "0"}
    assert len(marks) == 9 and b"ours.py" not in files["feedback/edits.html"]


def test_an_answer_imports_the_teachers_own_copy(out):
    assert [out[0][name]["count_vowels"] for name in ("edits", "renames", "forgets")] == ["1"] * 3


def test_only_the_teachers_exercises(tmp_path):
    write(tmp_path, {"ours.py": OURS, "class/ann/a.ipynb": notebook(RIGHT["double"], SCORE)})
    [row] = grade(
        tmp_path / "class", tmp_path / "out", "--exercises", tmp_path / "ours.py", "--lessons", "none"
    ).values()
    assert len(row) == 17 and written(row) == {"double": "1", "total": "1"}


def test_without_the_option_a_lessons_answer_can_still_use_the_file(tmp_path):
    answer = notebook("from ours import *", "def score_for(lines):\n    return 2 * len(vowels) * lines")
    write(tmp_path, {"class/ann/a.ipynb": answer, "class/ann/ours.py": OURS})
    [row] = grade(tmp_path / "class", tmp_path / "out", "--lessons", "5").values()
    assert len(row) == 7 and written(row) == {"score_for": "1", "total": "1"}


@pytest.mark.parametrize(
    "names",
    [
        ["{}/loops.ipynb", "{}/strings.ipynb", "{}/ours.py"],
        ["{}_1{}_77_loops.ipynb", "{}_1{}_78_ours.py"],
        ["loops - {}.ipynb", "ours - {}.py"],
    ],
)
def test_the_teachers_files_make_no_students(tmp_path, names):
    paths = [name.format(student, at) for at, student in enumerate(["ann", "bo", "cy"]) for name in names]
    write(tmp_path, {path: OURS if path.endswith(".py") else notebook(RIGHT["double"]) for path in paths})
    rows = results_of(tmp_path, lessons=[], exercises=FILE).summary.rows
    assert [(row.name, row.total) for row in rows] == [(student, 1) for student in ["ann", "bo", "cy"]]


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("missing.py", None, "No such file"),
        ("loops.ipynb", notebook(), "loops.ipynb is not a .py file"),
        ("ours.py", b"import psutil\n" + OURS, "No module named 'psutil'"),
        ("ours.py", b"x = 1\n\n\xff", "Save it as UTF-8"),
        ("ours.py", OURS.replace(b"[(1,), (5,)]", b"[1, 5]"), "Case 1 of double is 1, not a tuple"),
    ],
    ids=["missing", "notebook", "package", "encoding", "case"],
)
def test_a_bad_file_stops_the_grader_before_it_writes(tmp_path, capsys, name, data, words):
    write(tmp_path, {"class/ann/a.ipynb": lesson_5()} | ({name: data} if data else {}))
    options = ["--out", str(tmp_path / "out"), "--exercises", str(tmp_path / name)]
    assert main(["grade", str(tmp_path / "class"), *options]) == 1
    assert words in capsys.readouterr().err and not (tmp_path / "out/grades.csv").exists()


def test_the_files_are_handed_out_with_a_word_on_what_stays_readable(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    init, *_ = from_the_guide(tmp_path)
    assert main([*init, "--no-solutions", "--lessons", "0"]) == 0
    assert "a student who opens our_exercises.py can read" in capsys.readouterr().out
    handed = contents(tmp_path / "handout")
    assert handed["our_exercises.py"] == (tmp_path / "our_exercises.py").read_bytes()
    loops, lesson = (json.loads(handed[name]) for name in ("loops.ipynb", "00_play.ipynb"))
    assert loops["metadata"].pop("tetris_edu")["exercises"] == {"count_vowels": True}
    assert loops["metadata"] == {key: value for key, value in lesson["metadata"].items() if key != "tetris_edu"}
    assert [cell["outputs"] for cell in loops["cells"]] == [[]] * 3


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"ours.py": OURS, "a.ipynb": notebook(RIGHT["tally"])}, "a.ipynb holds a right answer to tally"),
        ({"ours.py": OURS.replace(b"[(1,), (5,)]", b"[]")}, "double has no cases"),
        ({"ours.py": OURS, "more.py": OURS}, "takes one .py file"),
        ({"our-exercises.py": OURS}, "only English letters"),
        ({"random.py": OURS}, "Rename it"),
        ({"01_region.ipynb": notebook()}, "Rename it"),
        ({"a.ipynb": b"{"}, "a.ipynb is cut short"),
    ],
)
def test_what_cannot_be_handed_out_is_named_and_nothing_is_written(tmp_path, files, words):
    with pytest.raises(SystemExit, match=re.escape(words)):
        main(["init", str(tmp_path / "out"), "--add", *(str(write(tmp_path, files) / name) for name in files)])
    assert not (tmp_path / "out").exists()


def test_a_teachers_notebook_gets_a_card_on_the_site(tmp_path):
    loops = json.loads(notebook("# Loops & <b>lists</b>\n\nCount **things**.\n\nMore.", WRONG["tally"], BLANK))
    loops["cells"][0]["cell_type"] = "markdown"
    write(tmp_path, {"ours.py": OURS, "loops.ipynb": json.dumps(loops).encode(), "bare.ipynb": notebook()})
    page = pages([0], {}, "own", read_additions(sorted(tmp_path.iterdir())))["index.html"].decode()
    assert "Loops &amp; &lt;b&gt;lists" in page and "<p>Count things.</p>" in page and "path=bare.ipynb" in page
    assert 'data-exercises="count_vowels tally"' in page


def test_a_class_that_has_a_teachers_file_which_was_not_given_gets_a_warning(tmp_path):
    write(tmp_path, {"ann/a.ipynb": notebook(RIGHT["double"], SCORE), "ann/ours.py": OURS})
    assert ["ours.py were not marked" in warning for warning in results_of(tmp_path).warnings] == [True]


def test_a_restore_keeps_the_teachers_file_that_is_here(tmp_path):
    write(tmp_path, {"ours.py": OURS})
    old = download("Ann", {"ours.py": EDITED, "loops.ipynb": notebook(RIGHT["double"])}, "2090-01-01T00:00:00+00:00")
    assert list(restore(old, tmp_path, "Ann").changes) == ["loops.ipynb"]
    assert (tmp_path / "ours.py").read_bytes() == OURS
