"""Answers in a .py file, in a text cell, or with a helper file count in the grader, the zip and a later game alike."""

import json
import re

import pytest
from hand_ins import BLANK, RIGHT, WRONG, grade, notebook, part, write
from keeping import download
from nbconvert import PythonExporter
from nbformat import reads

from tetris_edu._exercises import EXERCISES
from tetris_edu._notebooks.saved import SavedAnswers

NAME = "05_save_and_clear.ipynb"
TEN = b"def ten():\n    return 10\n\nif __name__ == '__main__':\n    input()\n"
USES_TEN = "def score_for(lines):\n    return ten() * lines"


def with_text_cell(kind, text, *code):
    book = json.loads(notebook(*code))
    book["cells"].insert(0, {"cell_type": kind, "metadata": {}, "source": text})
    return json.dumps(book).encode()


def exported(*cells):
    return PythonExporter().from_notebook_node(reads(notebook(*cells).decode(), 4))[0].encode()


WAYS = {  # the files, and what the note says, or None if there is no mark
    "export": ({"05.py": exported("%pwd", "def broken(:", RIGHT, "check(score_for)")}, "is not a notebook"),
    "script": ({"mine.py": f"def broken(:\n\n{RIGHT}\n".replace("\n", "\r\n").encode("utf-16")}, "is not a notebook"),
    "raw": ({NAME: with_text_cell("raw", RIGHT, WRONG)}, "is in a text box"),
    "markdown": ({NAME: with_text_cell("markdown", USES_TEN, "def ten(): return 10")}, "is in a text box"),
    "fenced": ({NAME: with_text_cell("markdown", f"Mine:\n\n```python\n{RIGHT}\n```\n")}, "is in a text box"),
    "prose": ({NAME: with_text_cell("markdown", "def score_for is the hard one", BLANK)}, None),
    "from": ({NAME: notebook("from helpers import ten", USES_TEN), "helpers.py": TEN}, "together with"),
    "star": ({NAME: notebook("from helpers import *", USES_TEN), "helpers.py": TEN}, "together with"),
    "inside": (
        {NAME: notebook("def score_for(n):\n    import helpers\n    return helpers.ten() * n"), "helpers.py": TEN},
        "together with",
    ),
    "package": (
        {
            NAME: notebook("from lib import points", "ten = points.ten", USES_TEN),
            "lib/points.py": b"from .base import ten",
            "lib/base.py": TEN,
        },
        "together with",
    ),
    "two helpers": (
        {f"week {n}/{NAME}": notebook("from helpers import ten", USES_TEN) for n in "12"}
        | {"week 1/helpers.py": TEN, "week 2/helpers.py": TEN.replace(b"10", b"9")},
        "week 1/helpers.py",
    ),
    "another name": (
        {
            NAME: notebook("from mine import points as score_for"),
            "mine.py": RIGHT.replace("score_for", "points").encode(),
        },
        "together with",
    ),
    "gbk": (
        {
            NAME: notebook("from helpers import 十 as ten", USES_TEN),
            "helpers.py": "# coding: gbk\ndef 十(): return 10".encode("gbk"),
        },
        "together with",
    ),
    "the course": ({"tetris_edu/save_and_clear.py": RIGHT.encode()}, None),
    "run": ({NAME: notebook("%run helpers.py", USES_TEN), "helpers.py": TEN}, ""),
    "json": (
        {NAME: notebook("import json\nten = lambda n=json.load(open('n.json')): n", USES_TEN), "n.json": b"10"},
        "",
    ),
    "read in the call": (
        {
            f"week 1/{NAME}": notebook("def ten(): return int(np.loadtxt('data/n.txt'))", USES_TEN),
            "week 1/data/n.txt": b"10",
        },
        "",
    ),
    "a log": ({NAME: notebook("def ten():\n    open('log.txt', 'a').write('.')\n    return 10", USES_TEN)}, ""),
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ways")
    zips = {
        f"{way}.zip": download(write(folder / way, {NAME: notebook(BLANK)} | files), way)
        for way, (files, _) in WAYS.items()
    }
    on_canvas = {f"lee_1_2_{NAME}": notebook("from helpers import ten", USES_TEN), "lee_1_3_helpers-1.py": TEN}
    on_canvas |= {
        f"ng_4_5_{NAME}": notebook("ten = lambda: int(open('n.txt').read())", USES_TEN),
        "ng_4_6_n-1.txt": b"10",
    }
    loose = {"Ann_05_save_and_clear.py": exported(RIGHT)}
    return folder, grade(write(folder / "in", zips | on_canvas | loose), folder / "out", "--lessons", "5")


@pytest.mark.parametrize("way", WAYS)
def test_the_grader_and_a_later_game_agree(graded, way):
    (folder, marks), note = graded, WAYS[way][1]
    assert marks[way]["score_for"] == ("" if note is None else "1")
    assert ("score_for" in SavedAnswers(folder / way, [EXERCISES["score_for"]]).passing) == (note is not None)
    notes = part((folder / "out/report.html").read_text(encoding="utf-8"), "in another place")
    theirs = re.search(rf">{way}</a>(.*?)</tr>", notes, re.DOTALL)
    assert note in theirs[1] if note else not theirs


def test_files_that_a_platform_or_a_student_has_renamed(graded):
    assert graded[1]["lee"]["score_for"] == graded[1]["ng"]["score_for"] == graded[1]["Ann"]["score_for"] == "1"
