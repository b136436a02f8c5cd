"""my_program(): what goes into tetris.py, what becomes of the file, and that it is never an answer."""

import base64
import re
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from hand_ins import download, notebook, results_of, texts_of, write
from programs import EXERCISES, in_style, save, save_answers, started, written

from tetris_edu._backup.folder import Folder
from tetris_edu._backup.zips import gather, pack, unpack
from tetris_edu._language import speaking
from tetris_edu._notebooks.handout import NO_SOLUTIONS
from tetris_edu._notebooks.saved import SavedAnswers
from tetris_edu._take_home import program
from tetris_edu._take_home.program import my_program
from tetris_edu._widgets import after_cells
from tetris_edu.game import after_key, after_landing, after_tick
from tetris_edu.shapes import Piece

SCORE = "def score_for(lines):\n    return 10 * lines"
KEYS = {"Left": "left", "Right": "right", "Down": "down", "Up": "rotate", "space": "drop"}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def has_run(monkeypatch, *cells):
    monkeypatch.setattr(after_cells, "_cells", [])
    shell = SimpleNamespace(history_manager=SimpleNamespace(input_hist_raw=["", *cells]))
    monkeypatch.setattr(program, "get_ipython", lambda: shell)


def courses_in(text):
    return set(re.findall(r"^# This is the course's (\w+),", text, re.MULTILINE))


def is_theirs(text, *names):
    return courses_in(text) == {each.name for each in EXERCISES} - set(names)


@pytest.mark.parametrize("style", range(3))
def test_every_stored_right_answer_is_there_as_written_and_plays_as_the_course_does(style):
    save_answers(answers := in_style(style))
    text = written()
    assert len(answers) == 26 and not courses_in(text) and "tetris_edu" not in text
    assert [line for source in answers.values() for line in source.splitlines() if line not in text] == []
    assert [name for name in re.findall(r"^def (\w+)", text, re.MULTILINE) if name in answers] == list(answers)
    game = started(text)
    game["random_shape"] = lambda: 6
    state = game["state"] = game["new_game"]()
    moves = [["Left"] * 5, ["Left"] * 2, ["Up", "Down"], ["Right"] * 2, ["Right"] * 5, ["tick"] * 20, *[[]] * 10]
    for key in (key for keys in moves for key in [*keys, "space"]):
        game["on_tick"]() if key == "tick" else game["on_key"](SimpleNamespace(keysym=key))
        if not state.over:
            if key == "tick":
                state = after_tick(state, 6)
            else:
                state = state._replace(piece=after_key(state.board, state.piece, KEYS[key]))
            state = after_landing(state, 6) if key == "space" else state
        assert (game["state"].board == state.board).all() and game["state"][1:] == state[1:]
    assert state.over and state.score == 20


def test_an_answer_keeps_its_comments_and_takes_only_what_it_needs():
    answer = "# My idea\ndef score_for(lines):  # easy\n    # ten\n    return floor(PAY * lines)\n    # the end"
    save(5, "import os, math\nfrom math import *", "secret = 'Ann'\n\n# for a row\nPAY = 10\nprint(secret)", answer)
    text = written()
    assert f"# for a row\nPAY = 10\n\n\n{answer}\n" in text and "from math import floor\n" in text
    assert "Ann" not in text and "import os" not in text and started(text)["score_for"](3) == 30


def test_names_from_different_notebooks_do_not_clash_with_each_other_or_with_the_program():
    same = "def same(value):\n    return value"
    save(1, same, "N = 20\nlen = 1\ndef cell_to_pixel(x, y):\n    return same((x * N * len, y * N))")
    save(2, "def spawn(d):\n    return (d + 1) % 4\ndef rotate_piece(p):\n    return p._replace(direction=spawn(p[1]))")
    score = "def score_for(lines):\n    return same(sum(N for N in [N] * lines)) * state * int(f'{random}')  # é, N"
    save(5, same, "N = 10\nstate = 1\nrandom = 1", score)
    text = written()
    assert is_theirs(text, "cell_to_pixel", "rotate_piece", "score_for") and text.count("def same") == 1
    assert "sum(N for N in [N_2] * lines)) * state_2 * int(f'{random_2}')  # é, N" in text
    game = started(text)
    assert game["cell_to_pixel"](1, 2) == (20, 40) and game["score_for"](2) == 20 and "len" not in game
    assert game["rotate_piece"](game["spawn"](1)) == (1, 1, 4, 0)


def test_their_modules_and_other_ways_to_import_the_course_come_into_the_one_file():
    Path("mine.py").write_text("TEN = 10\ndef pay(n):\n    return TEN * n  # mine\ndef unused():\n    pass\n")
    Path("more.py").write_text("def spawn(shape):\n    return Piece(shape, 0, 4, 0)\nfrom tetris_edu.shapes import *")
    inside = "def is_inside(x: Column, y) -> bool:\n    from tetris_edu.region import HEIGHT as H\n"
    save(1, "from tetris_edu import region", inside + "    return 0 <= x < region.WIDTH and 0 <= y < H")
    save(5, "import mine", "def score_for(lines):\n    pay = mine.pay(lines)\n    display(pay)\n    return pay")
    save(6, "from more import spawn")
    text = written()
    assert is_theirs(text, "is_inside", "score_for", "spawn") and "# mine" in text and "unused" not in text
    game = started(text)
    assert game["score_for"](2) == 20 and game["is_inside"](9, 19) and not game["is_inside"](9, 20)


def test_tables_that_are_filled_step_by_step_or_hold_other_answers_work():
    save(5, "PAY = []\ndef fill():\n    PAY.extend(range(0, 999, 10))\nfill()", "score_for = lambda n: PAY[n]")
    turn = "def rotate_piece(p):\n    return p._replace(direction=(p.direction + 1) % 4)"
    save(4, turn, "PAY = [rotate_piece]\ndef try_rotate(b, p):\n    return p if collides(b, PAY[0](p)) else PAY[0](p)")
    text = written()
    assert is_theirs(text, "score_for", "rotate_piece", "try_rotate") and text.count("def rotate_piece") == 1
    game = started(text)
    assert game["score_for"](4) == 40 and game["try_rotate"](game["empty_board"](), Piece(7, 0, 4, 4)).direction == 1


def test_a_result_of_another_type_is_converted_for_the_answers_that_use_it():
    save(2, "def piece_cells(p):\n    return {(p.x + a, p.y + b) for a, b in SHAPES[p.shape][p.direction]}")
    rows = "def find_full_rows(board):\n    return np.where(board.all(axis=1))[0]"
    clear = "def clear_rows(b):\n    r = find_full_rows(b)\n    return clear_rows(remove_row(b, r[0])) if r else b"
    save(5, rows, clear, SCORE)
    game = started(text := written())
    assert re.findall(r"= converted\((\w+)", text) == ["piece_cells", "find_full_rows"]
    assert not game["clear_rows"](game["empty_board"]() + 1).any()


def test_an_answer_that_is_not_in_the_program_is_the_courses_and_both_say_why():
    save(1, "import webcolors\ndef is_inside(x, y):\n    return bool(webcolors) and 0 <= x < 10 and 0 <= y < 20")
    save(2, "N = 4\ndef rotate_piece(p):\n    return p._replace(direction=(p[1] + 1) % N * eval('N') // 4)")
    save(5, "def score_for(lines):\n    return 11")
    save(6, "N = 4.0\ndef spawn(shape):\n    return Piece(shape, 0, int(N + (type(eval('N')) is int)), 0)")
    card, text = my_program(), Path("tetris.py").read_text()
    assert is_theirs(text, "rotate_piece") and "1 of its 26" in card.title
    assert "course's score_for, because yours does not pass" in text and "return 11" not in text
    assert "do not pass yet, so the program has the course's: `score_for`." in card.text
    assert "only in their notebooks, so the program has the course's: `is_inside` and `spawn`." in card.text
    assert "Your `is_inside` uses `webcolors`" in card.text and started(text)["score_for"](1) == 10


def test_an_unsaved_answer_counts_and_a_wrong_one_does_not_hide_a_saved_one(monkeypatch):
    save(5, SCORE + "  # saved")
    has_run(monkeypatch, "def score_for(lines):\n    return 0", "spawn = lambda s: Piece(s, 0, 4, 0)")
    assert is_theirs(text := written(), "score_for", "spawn") and "# saved" in text
    has_run(monkeypatch, SCORE + "  # new", "from tetris_edu._take_home.program import my_program\nmy_program()", "%ls")
    assert "# new" in written()


def test_with_no_solutions_a_missing_answer_is_blank_and_the_program_names_it():
    Path(NO_SOLUTIONS).touch()
    save(5, SCORE)
    card = my_program()
    assert not [each.name for each in EXERCISES if each.solution in card.program] and "are blank" in card.text
    with pytest.raises(SystemExit, match="write these functions: empty_board, .*clear_rows, spawn, .*after_tick.$"):
        started(text := Path("tetris.py").read_text())
    filled = text.replace("# ===== The canvas", "\n".join(each.solution for each in EXERCISES) + "\n#")
    assert not started(filled)["state"].over


def test_their_title_stays_text_and_their_colors_are_used():
    title = 'Ann\'s """ </pre> {x} \\ 王'
    save(3, f"MY_TITLE = {title!r}\nMY_COLORS = {{1: 'crimson'}}")
    card = my_program()
    game = started(card.program)
    game["window"].title.assert_called_once_with(title)
    assert game["COLORS"][1] == "#dc143c" and game["COLORS"][2] == "#f06405" and "</pre> {x}" not in card.html
    assert base64.b64decode(re.search('base64,(.*?)"', card.html)[1]) == Path("tetris.py").read_bytes()


def test_a_file_is_replaced_only_if_it_is_as_it_was_written(folder):
    file, second = folder / "tetris.py", folder / "tetris_2.py"
    file.write_bytes(written().replace("\n", "\r\n").encode())
    save(5, SCORE)
    assert SCORE in (text := written()) and not second.exists()
    for mine, words in [(text.replace("500", "100"), "You have changed"), (text + "#", "changed"), ("", "another")]:
        file.write_text(mine)
        card = my_program()
        assert file.read_text() == mine and second.read_text() == text
        assert words in card.text and "`tetris_2.py`" in card.text and 'download="tetris_2.py"' in card.html
    second.unlink()
    second.mkdir()
    assert "`tetris_3.py`" in my_program().text


def test_a_folder_that_cannot_be_written_leaves_the_download(monkeypatch):
    def refuse(*arguments):
        raise PermissionError

    monkeypatch.setattr(Folder, "write", refuse)
    card = my_program()
    assert "could not be written" in card.text and 'download="tetris.py"' in card.html


@pytest.mark.parametrize("place", ["lessons", "lessons/solutions"])
def test_a_test_run_of_the_lessons_leaves_no_file(folder, monkeypatch, place):
    write(folder, {"course.py": b"", f"{place}/a.ipynb": notebook()})
    monkeypatch.chdir(folder / place)
    assert "No file was written" in my_program().text and not list(folder.rglob("tetris*.py"))


def test_the_program_travels_in_a_zip_and_comes_back(folder):
    save(5, SCORE)
    text = written()
    assert unpack(pack(gather(Folder(folder), "Ann")), Folder(folder)).files["tetris.py"].data.decode() == text


def test_the_program_is_never_an_answer(folder, monkeypatch):
    text = written()
    data, edited = text.encode(), text.partition("\n")[2].replace("__name__ !=", "0 and").encode()
    cases = {
        "Beside": {"tetris.py": data},
        "Renamed": {"05_save_and_clear.py": data, "cut.py": text.rstrip().rpartition("\n")[0].encode()},
        "Imported": {"tetris.py": data, "a.ipynb": notebook("from tetris import score_for")},
        "Edited": {"mine.py": edited, "a.ipynb": notebook("from mine import *\nscore_for(1)", "%run mine.py")},
        "Wrapped": {"mine.py": edited, "a.ipynb": notebook("import mine\nscore_for = lambda n: mine.score_for(n)")},
        "Read": {"mine.py": data, "a.ipynb": notebook("exec(open('mine.py').read())\nscore_for(1)")},
        "Loaded": {"a.ipynb": notebook(text)},
        "Own": {"tetris.py": SCORE.encode()},
    }
    for name, files in cases.items():
        monkeypatch.syspath_prepend(write(folder / name, files))
        assert list(SavedAnswers(folder / name, EXERCISES).passing) == (["score_for"] if name == "Own" else [])
    assert "mine" not in sys.modules
    zips = {f"{name}.zip": download(name, {"b.ipynb": notebook()} | files) for name, files in cases.items()}
    rows = texts_of(results_of(write(folder / "in", zips)))["grades.csv"].splitlines()[1:]
    assert len(rows) == len(cases) and [row.partition(",")[0] for row in rows if ",1" in row] == ["Own"]
    with pytest.raises(ImportError, match="whole program"):
        exec(text, {"__name__": "tetris"})


def test_in_chinese_it_has_its_words_written_in_and_keeps_their_names_apart():
    helper = "def 每行():  # 我的注释\n    return {}\n\n\n"
    save(1, helper.format(10) + "def is_inside(列, 行):\n    return 0 <= 列 < 每行() and 0 <= 行 < HEIGHT")
    save(5, helper.format(5) + 'def score_for(行数):\n    return len("两倍") * 行数 * 每行()')
    with speaking("zh"):
        text = written()
    assert "# ===== 主循环 =====" in text and "def 每行_2():  # 我的注释" in text
    game = started(text)
    assert game["is_inside"](9, 0) and game["score_for"](2) == 20
    assert game["new_game"].__doc__ == "一局游戏开始时的状态。" and "画布" in game["Canvas"].__doc__
    game["score_label"].__setitem__.assert_any_call("text", "得分：0\n消去的行数：0")
