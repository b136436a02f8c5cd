"""Answers are read from saved notebooks by function name, by running their boxes quietly."""

import cProfile
import json
import pstats
from pathlib import Path

import pytest
from hand_ins import BLANK, RIGHT, WRONG, contents, notebook
from student import best_result, function, versions_of

from tetris_edu import check
from tetris_edu._exercises import EXERCISES
from tetris_edu._notebooks.files import MOST_BYTES, Unreadable, code_cells, parse
from tetris_edu._running.answers import attempted

USES_HELPER = "def score_for(lines):\n    return ten() * lines"
USES_POINTS = "def score_for(lines):\n    return points * lines"
USES_TABLE = "def score_for(lines):\n    return table[lines]"


def versions_in(*cells, name="score_for"):
    return list(versions_of(name, [cells]))


def result_of(*cells, name="score_for"):
    return best_result(name, [cells])


PASSING = {
    "a wrong try above": [WRONG, RIGHT],
    "a wrong try below": [RIGHT, WRONG],
    "a blank below": [RIGHT, BLANK],
    "a broken try below": [RIGHT, "def score_for(lines)\n    return 10 * lines"],
    "an earlier try with its own helper": ["points = 10", USES_POINTS, f"points = 1\n{USES_POINTS} + 1"],
    "a name that is used again after the check": ["points = 10", USES_POINTS, "check(score_for)", "points = 'many'"],
    "a table filled as a parameter": [
        "table = []",
        "def fill(t): t += range(0, 300, 10)\nfill(table)",
        USES_TABLE,
    ],
    "a table filled under another name": ["table = []", "other = table", "other.extend(range(0, 300, 10))", USES_TABLE],
    "a table filled from above": ["table.extend(range(0, 300, 10))", USES_TABLE, "table = []"],
    "a table filled by a line that is not harmless": [
        "import time\ntable = []\ndef fill(n):\n    table.append(n * 10)\n    time.sleep(0)",
        "for n in range(30): fill(n)",
        USES_TABLE,
    ],
    "a runaway line that touches its data": ["points = 10", "s = 'x'\nwhile points: s += s", USES_POINTS],
    "a helper with the name of a board": ["def play(): return 10", "points = play()", USES_POINTS],
    "a function's attribute": ["def ten(): return ten.value", "ten.value = 10", USES_HELPER],
    "another name for a function": ["def mine(lines): return 10 * lines", "score_for = mine"],
    "a partial": ["import functools, operator", "score_for = functools.partial(operator.mul, 10)"],
    "the older version inside the newer": [WRONG, "old = score_for\ndef score_for(n): return (old(n) - 10) * 10"],
    "twice in one cell": [f"{WRONG}\n{RIGHT}"],
    "a helper above": ["def ten():\n    return 10", USES_HELPER],
    "a helper below": [USES_HELPER, "def ten():\n    return 10"],
    "the helper's last def": ["def ten():\n    return 9", USES_HELPER, "def ten():\n    return 10"],
    "helpers that call each other": [
        "def ten(n=1):\n    return on(n) if n else 10",
        "on = lambda n: ten(0)",
        USES_HELPER,
    ],
    "a chain of assignments": ["a = 4", "a += 1", "points = a * 2", "a = 0", USES_POINTS],
    "a table filled by a loop": ["table = []\nfor n in range(30):\n    table.append(n * 10)", USES_TABLE],
    "a table filled by a function": [
        "table = {}",
        "def fill():\n    for n in range(30):\n        table[n] = n * 10",
        "fill()",
        USES_TABLE,
    ],
    "a global set by a function": ["def set_up():\n    global points\n    points = 10\nset_up()", USES_POINTS],
    "a comprehension": ["step = 10", "table = [n * step for n in range(30)]", "step = 1", USES_TABLE],
    "a default": ["p = 10", "def score_for(lines, points=p):\n    return points * lines", "p = 0"],
    "a class": ["class Rules:\n    points = 10", "def score_for(lines):\n    return Rules.points * lines"],
    "an import": ["import math", "def score_for(lines):\n    return math.prod([10, lines])"],
    "a star import": ["from math import *", "def score_for(lines):\n    return prod([10, lines])"],
    "a failed import beside it": [f"import no_such_module\n{RIGHT}"],
    "a decorator": ["import functools", f"@functools.cache\n{RIGHT}"],
    "a lambda": [BLANK, "score_for = lambda lines: 10 * lines"],
    "annotations that name nothing": ["def score_for(lines: Count) -> Score:\n    return 10 * lines"],
    "magics": [f"%matplotlib inline\n!pip install nothing\n{RIGHT}\n%timeit score_for(1)\nscore_for?"],
    "a cell magic": [f"%%time\n{RIGHT}"],
    "a magic inside": ["def score_for(lines):\n    !echo hello\n    return 10 * lines"],
    "a timed assignment": ["%time points = 10", USES_POINTS],
    "a cell that is not Python": [RIGHT, f"%%writefile old.py\n{WRONG}"],
    "an indented cell": ["  def score_for(lines):\n      return 10 * lines"],
    "a pasted prompt": [">>> def score_for(lines):\n...     return 10 * lines"],
    "input beside it": [f"name = input('Name? ')\n{RIGHT}\nprint(score_for(int(input())))"],
    "a loop beside it": [f"{RIGHT}\nwhile True:\n    pass"],
    "await beside it": [f"{RIGHT}\nawait something()"],
    "a broken cell elsewhere": ["def other(:", RIGHT, "print('oops"],
    "a broken earlier try": ["def score_for(lines)\n    return", RIGHT],
    "a def in a string": [RIGHT, f'"""\n{WRONG}\n"""'],
    "a def in a comment": [RIGHT, "# def score_for(lines):"],
    "the name used again": [RIGHT, "score_for = score_for(2)"],
    "a changed course constant": ["WIDTH = 3", "def score_for(lines):\n    return WIDTH * lines"],
    "a builtin that was hidden and freed": [
        "sum = 0",
        "del sum",
        "def score_for(lines):\n    return sum([10] * lines)",
    ],
    "a builtin that is hidden further down": ["def score_for(lines):\n    return sum([10] * lines)", "sum = 0"],
    "a lambda after a semicolon": ["a = 1; score_for = lambda n: 10 * n"],
    "one of two names": ["score_for, other = (lambda n: 10 * n), 3"],
    "a def inside an if": ["if True:\n    def score_for(lines):\n        return 10 * lines"],
    "a def inside a try": [
        "try:\n    from nowhere import score_for\nexcept ImportError:\n    score_for = (10).__mul__"
    ],
    "a def through exec": [f"exec({RIGHT!r})", "check(score_for)"],
    "a name through globals": ["globals()['points'] = 10", USES_POINTS],
    "a function set by a function": ["def make():\n    global score_for\n    score_for = lambda n: 10 * n", "make()"],
    "a walrus": ["print(points := 10)", USES_POINTS],
    "an attribute through setattr": ["class R: pass", "setattr(R, 'n', 10)", "def score_for(n): return R.n * n"],
    "a table filled by a line that writes a file": [
        "table = []\ndef fill(t, file):\n    t += range(0, 300, 10)\n    print(t, file=file)",
        "with open('log.txt', 'w') as file: fill(table, file)",
        USES_TABLE,
    ],
    "an earlier check": ["points = 10", USES_POINTS, "check(score_for)", "points = 9", "check(score_for)"],
    "a check by name": ["points = 10", USES_POINTS, "check('score_for')", "points = 9"],
    "a table that is emptied after the check": [
        "table = [*range(0, 300, 10)]",
        USES_TABLE,
        "check(score_for)",
        "table.clear()",
    ],
    "a picture inside": [
        "from tetris_edu.lesson import *",
        "def score_for(n):\n    show(empty_board())\n    return 10 * n",
    ],
    "old experiments": [
        "import time, turtle\ntime.sleep(999)\nturtle.done()",
        "import os\nos._exit(0)",
        "from tetris_edu.bot import tune\nimport tetris_edu\ntune()\ntetris_edu.play()",
        "import tetris_edu.region\ntetris_edu.region.WIDTH = 3",
        "points = 10",
        "def score_for(lines):\n    return points * lines * is_inside(9, 0)",
    ],
    "many endless boxes": [*(f"while {n}: pass" for n in range(1, 9)), "points = 10", USES_POINTS],
    "a BOM": ["\ufeff" + RIGHT],
    "Chinese names": ["分数 = 10  # 每行", "def score_for(lines):\n    return 分数 * lines"],
}


@pytest.mark.parametrize("cells", PASSING.values(), ids=PASSING)
def test_a_right_answer_passes_among_whatever_else(cells):
    result = result_of(*cells)
    assert result.passed, result.message


@pytest.mark.parametrize(
    ("cells", "status", "words"),
    [
        ([], "unattempted", "not written"),
        ([BLANK], "unattempted", "not written"),
        (["from tetris_edu.save_and_clear import score_for"], "unattempted", "not written"),
        ([WRONG, BLANK], "wrong", "should return"),
        ([WRONG, "score_for = score_for(2)"], "wrong", "should return"),
        ([BLANK, "score_for = 20"], "unattempted", "not written"),
        (["points = 10", USES_POINTS, "points = 9", "check(score_for)"], "wrong", "should return"),
        (["table = [*range(0, 300, 10)]", "def spoil(t): t.reverse()\nspoil(table)", USES_TABLE], "wrong", "should"),
        ([WRONG, "def score_for(lines)\n    return 10 * lines"], "error", "SyntaxError"),
        (["def score_for(lines):\nreturn 10 * lines"], "error", "line 2"),
        ([BLANK, "deff score_for(lines):\n    return 10 * lines"], "error", "SyntaxError"),
        (["def ten(:\n    return 10", USES_HELPER], "error", "SyntaxError"),
        (["def score_for(lines):\n    return 1\0"], "error", "null bytes"),
        (["points = 1 / 0", USES_POINTS], "error", "ZeroDivisionError"),
        (["points = int(input())", USES_POINTS], "error", "input()"),
        (["points = play()", USES_POINTS], "error", "NoneType"),
        (["def score_for(lines):\n    exit()"], "error", "exit()"),
    ],
)
def test_an_answer_that_does_not_pass_says_why(cells, status, words):
    result = result_of(*cells)
    assert result.status == status
    assert words in result.message


def test_a_cell_that_python_cannot_read_is_a_named_slip():
    assert result_of("def score_for(lines)\n    return 10 * lines").mistake == "missing_colon"


def test_an_endless_line_that_the_answer_needs_is_stopped():
    assert result_of("points = 0\nwhile True:\n    points += 1", USES_POINTS).status == "timeout"


def test_a_saved_box_writes_no_file(tmp_path):
    touch = f"open({str(tmp_path / 'ran')!r}, 'w').close()"
    helper = f"def try_it():\n    {touch}\n    print(points)"
    assert result_of(f"points = 10\n{touch}\nunused = {touch}", helper, f"{USES_POINTS}\ntry_it()").passed
    assert not (tmp_path / "ran").exists()


def test_nor_does_one_that_touches_the_answers_table(tmp_path):
    place = repr(str(tmp_path / "ran"))
    outside = [f"open({place}, 'w').write(str(table))", f"import os\nos.mkdir({place} + str(len(table)))"]
    outside += [f"def keep(t):\n    from pathlib import Path\n    Path({place}).touch()\nsave = keep\nsave(table)"]
    assert result_of("table = []", "table.extend(range(0, 300, 10))", *outside, USES_TABLE).passed
    assert not list(tmp_path.iterdir())


def test_a_saved_box_removes_nothing_and_starts_nothing_but_the_student_still_can(tmp_path):
    (place := tmp_path / "notes.txt").write_text("mine")
    lines = ["os.remove(p)", "pathlib.Path(p).write_text('')", "shutil.move(p, p + '2')", "np.save(p, [1])"]
    lines += ["subprocess.run([sys.executable, '-c', f'open({p!r}, \"w\")'])", "os.chdir(os.path.dirname(p))"]
    here = Path.cwd()
    first = f"import os, pathlib, shutil, subprocess, sys\np, points = {str(place)!r}, 10"
    assert result_of(first, *lines, USES_POINTS).passed
    assert (contents(tmp_path), Path.cwd()) == ({"notes.txt": b"mine"}, here)
    place.unlink()


def test_no_box_is_run_for_an_answer_that_needs_only_definitions():
    version = next(versions_of("score_for", [["9**9**9", "import math", "def ten(): return 10", USES_HELPER]]))
    assert version.passes() and len(version.replay.ran) == 3


def test_the_work_of_reading_grows_in_line_with_the_notebook():
    def calls(lines):
        cells = ["table = {}", *(f"table[{n}] = {n} * 10  # of {lines}" for n in range(lines)), USES_TABLE]
        with cProfile.Profile() as profile:
            assert versions_in(*cells)[0].function(3) == 30
        return pstats.Stats(profile).total_calls

    assert calls(640) < 4.5 * calls(160)


HEADER = "def score_for(lines):\n    "
BLANKS = {
    BLANK: True,
    HEADER + "raise NotImplementedError": True,
    HEADER + "# YOUR CODE HERE\n    raise NotImplementedError()": True,
    HEADER + "pass\n    raise NotImplementedError('later')": True,
    "def score_for():\n    raise NotImplementedError": True,
    HEADER + "raise NotImplementedError\n    return 10 * lines": False,
    HEADER + "points = 10\n    raise NotImplementedError": False,
    HEADER + "pass": False,
}


@pytest.mark.parametrize(("source", "is_blank"), BLANKS.items())
def test_blank_means_the_same_to_a_check_a_game_and_the_reader(source, is_blank):
    assert (check(function(source)).status == "unattempted") is is_blank
    assert (attempted([function(source)]) == {}) is is_blank
    assert (versions_in(source) == []) is is_blank


def test_the_source_is_the_answer_after_what_it_needs():
    [version] = versions_in("import functools\nother = 1", "points = 10", f"@functools.cache\n{USES_POINTS}\nprint(1)")
    assert version.source == f"import functools\n\npoints = 10\n\n@functools.cache\n{USES_POINTS}"
    assert version.definition.source == f"@functools.cache\n{USES_POINTS}"


def test_a_wrong_answer_does_not_fail_the_one_that_calls_it():
    cells = ["def is_inside(x, y):\n    return False", "def collides(:", EXERCISES["try_move"].solution]
    assert result_of(*cells, name="try_move").passed


def test_an_error_names_the_line_as_jupyter_numbers_it():
    assert "line 5:  return lines / 0" in result_of("\n%pwd\n\ndef score_for(lines):\n    return lines / 0").message


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_a_notebook_reads_alike_in_any_encoding_and_with_crlf(encoding):
    text = json.dumps({"cells": [{"source": "# café\r\nx = 1"}]}, indent=1, ensure_ascii=False).replace("\n", "\r\n")
    assert code_cells(parse(text.encode(encoding))) == ["# café\nx = 1"]


def test_only_code_cells_are_read_and_odd_cells_are_passed_over():
    cells = [{"cell_type": "markdown", "source": "a"}, {"cell_type": "raw", "source": "b"}, None, {"source": ["c", 1]}]
    assert code_cells({"cells": [*cells, {"cell_type": "CODE", "source": "d"}]}) == ["c", "d"]


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        pytest.param(b" \n", "is empty", id="empty"),
        pytest.param(notebook(RIGHT)[:90], "is cut short", id="cut short"),
        pytest.param(b"<html>", "is not a notebook", id="html"),
        pytest.param(b"\xff\xfe\x00", "is not a notebook", id="binary"),
        pytest.param(b"[" * 100_000, "is not a notebook", id="deep"),
        pytest.param(b'{"cells": 3}', "no list of code boxes", id="other json"),
        pytest.param(b" " * (MOST_BYTES + 1), "is larger than", id="huge"),
    ],
)
def test_a_file_that_is_no_notebook_says_why(data, reason):
    with pytest.raises(Unreadable, match=reason):
        parse(data)
