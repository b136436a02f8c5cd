"""What goes into a take-home file. test_site_take_home.py opens it in browsers."""

import ast
import json
import re
import socket
import subprocess
import sys

import pytest
from project import ROUND, code_page, made, model_answers, play, press_the_button, recipe_in, save_answers

from tetris_edu._backup.folder import Folder
from tetris_edu._backup.zips import gather
from tetris_edu._course import PROJECT
from tetris_edu._language import speaking
from tetris_edu._notebooks.copies import blank_notebook
from tetris_edu._notebooks.files import code_cells
from tetris_edu._pictures.canvas_calls import expanded
from tetris_edu._take_home.excerpt import NOTEBOOK, Excerpt
from tetris_edu._take_home.packing import is_as_given
from tetris_edu._take_home.page import STAGE_SCRIPTS
from tetris_edu._widgets.sources import sources
from tetris_edu._widgets.stage import Stage

MINE, UNUSED = "I wrote these, and this game runs them", "I wrote these too, but this game does not use them"
CHANGES, GIVEN = "My own changes to the game", "The course gave me these, and I did not change them"
INSIDE = """
import json, sys
sys.modules.update(dict.fromkeys(["anywidget", "ipycanvas", "ipywidgets", "IPython", "traitlets"]))
sys.modules.update(dict.fromkeys(["jinja2", "nbformat", "requests", "tetris_edu._backup", "tetris_edu._pyodide"]))
from tetris_edu._take_home.inside import start
recipe, events = json.load(sys.stdin)
to_python = start(recipe, "", print)
for event in events:
    to_python(json.dumps(event))
assert all(module.__file__ for name, module in sys.modules.items() if module and name.startswith("tetris_edu"))
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_the_files_python_plays_the_notebooks_game_with_no_widget_library(folder):
    save_answers(folder, *model_answers()[:8])
    game = made(ROUND, "def points(rows): return rows + 3", shapes={2: "XXX\nX.X"}, colors={2: "pink"}, seed=3)
    events = [["click", 0, 0], *[["key", "ArrowLeft"], ["key", "ArrowUp"], ["key", " "]] * 5]
    given = json.dumps([recipe_in(press_the_button(game)["page"]), events])
    sent = subprocess.run([sys.executable, "-c", INSIDE], input=given, text=True, stdout=subprocess.PIPE, check=True)
    last, board = json.loads(sent.stdout.splitlines()[-1]), play(game, "<^_" * 5)
    assert last["score"] == game.game.score == 15
    assert [last["backdrop"], last["front"]] == [
        list(map(list, expanded(sketch.commands))) for sketch in board.live._pictures
    ]
    assert "Yours (7 of 24)" in last["shown"]["footer"]


def test_a_student_who_changed_nothing_is_credited_with_nothing():
    cells = [cell.partition("make_game(")[0] for cell in code_cells(blank_notebook(PROJECT))[1:-1]]
    shown = code_page(press_the_button(made(*cells))["page"])
    assert list(shown) == ["", GIVEN, "The course wrote the rest"] and "I wrote 0 of" in shown[""]
    assert all(f"def {name}(" in shown[GIVEN] for name in ("paint", "points", "seconds"))


def test_the_code_page_says_whose_each_function_is(folder):
    right, wrong = (
        "def has_landed(board, piece): return try_move(board, piece, 0, 1) == piece",
        "def spawn(shape): pass",
    )
    save_answers(folder, right, wrong, "def score_for(lines): return 10 * lines")
    shown = code_page(press_the_button(made("def points(rows): return 7"))["page"])
    assert right in shown[MINE] and "def score_for" in shown[UNUSED] and "return 7" in shown[CHANGES]
    assert "spawn" in shown["The course wrote the rest"] and "has_landed" not in shown["The course wrote the rest"]
    assert wrong not in str(shown) and "I wrote 1 of" in shown[""]


def test_it_holds_their_helpers_and_tables_and_nothing_else(folder):
    (folder / "ann_12_34_tools.py").write_text("def ten():\n    return 10\n\n\nDIARY = 'secret 1'")
    save_answers(
        folder,
        "name = 'secret 2'\ntable = ['secret 3']",
        "table = []\ndef fill(rows): rows.extend(range(30))\nfill(table)",
        "print(name, table)\nfor row in table: print('secret 4')",
        "def score_for(lines):\n    import tools\n    return table[lines] * tools.ten()",
    )
    cells = ["BONUS = ['secret 5']", "def seconds(lines): return 'secret 6'", "BONUS = [0.25]; BONUS.append(0.5)"]
    page = press_the_button(made(*cells, "def seconds(lines): return sum(BONUS)", "print('secret 7', BONUS)"))["page"]
    assert [word for word in ("secret", "ann_", ".ipynb", folder.name) if word in page] == []
    recipe = json.loads(recipe_in(page))
    assert Excerpt(*recipe["answers"]["score_for"]).function()(3) == 30
    assert Excerpt(*recipe["functions"]["seconds"]).function()(0) == 0.75


@pytest.mark.parametrize(
    "source",
    [
        "import random\nT = [random.randrange(1) + 5]\ndef points(rows): return T[0]",
        "class Rule:\n    def __init__(self): self.each = 1\n    def of(self, rows): return self.each\n"
        "rule = Rule()\nrule.each = 5\ndef points(rows): return rule.of(rows)",
        "import functools\nN = 5\n@functools.cache\ndef points(rows): return N",
        "import numpy as np\nT = np.zeros(9, dtype=int)\nT[1] = 5\npoints = lambda rows: T[rows]",
        "def times(n): return lambda rows: n * rows\npoints = times(5)",
    ],
)
def test_a_function_of_any_kind_travels_alone(source):
    page = press_the_button(made("T = N = rule = 'secret'", source))["page"]
    assert "secret" not in page and Excerpt(*json.loads(recipe_in(page))["functions"]["points"]).function()(1) == 5


def test_what_another_computer_lacks_is_named(folder):
    save_answers(folder, "import psutil\ndef score_for(lines): return 10 * lines if psutil else 0")
    reply = press_the_button(made())
    assert "uses <code>psutil</code>" in reply["done"] and "I wrote 0 of" in reply["page"]
    (folder / "n.txt").write_text("5")
    reply = press_the_button(made("with open('n.txt') as file: N = int(file.read())\ndef points(rows): return N"))
    assert "uses <code>open</code>" in reply["html"] and "page" not in reply
    assert "was not found" in press_the_button(made(points=lambda rows: 1))["html"]


def test_their_words_stay_text():
    title = '</title></script><b>"王"/$id\\'
    reply = press_the_button(made("def points(rows): return len('</script><!--<b>')", title=title))
    assert "<b>" not in reply["page"] and "<!--" not in reply["page"] and reply["page"].count("</script>") == 4
    assert json.loads(recipe_in(reply["page"]))["data"]["title"] == title
    assert reply["file"] == "title script b 王 $id.html"


def test_offline_the_first_file_says_that_it_needs_the_internet(folder, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("NPM_CONFIG_REGISTRY", f"http://127.0.0.1:{closed.getsockname()[1]}")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setenv("TETRIS_EDU_CACHE", str(folder / "cache"))
        reply = made().children[0].answer({"do": "engine"})
    assert "Connect to the internet" in reply["html"] and "pyodide-" in reply["html"]


def test_the_file_stays_out_of_their_zip(folder):
    save_answers(folder, "def score_for(lines): return 10 * lines")
    reply = press_the_button(made())
    (folder / reply["file"]).write_text(reply["page"], encoding="utf-8")
    assert list(gather(Folder(folder), "Ann").files) == ["04_collision.ipynb"]


WITH_NO_LANGUAGES = """
import pathlib, sys
from tetris_edu import _language
_language.FOLDER = pathlib.Path.cwd()
_language.names.cache_clear()
assert _language.languages() == ["en"]
from tetris_edu._take_home.catalogue import speak_from
speak_from(sys.stdin.read())
print(ascii(_language._("My code")))
"""


def test_a_file_brings_the_language_in_which_it_was_made():
    assert not re.search("[一-鿿]", press_the_button(made())["page"])
    with speaking("zh"):
        page = press_the_button(made())["page"]
    assert '<html lang="zh' in page and "其余部分由课程提供" in code_page(page)
    words, catalogue = (re.search(f'id="{part}">(.*?)</script>', page)[1] for part in ("tetris-words", "catalogue"))
    assert json.loads(words)["messages"]["Best score: {score}"] == ["最高得分：{score}"]
    said = subprocess.check_output([sys.executable, "-c", WITH_NO_LANGUAGES], input=catalogue, text=True)
    assert said.strip() == ascii("我的代码")


def test_the_file_has_all_the_scripts_of_the_notebooks_stage():
    assert str(Stage._esm).endswith(f"speak(null);\n{sources(*STAGE_SCRIPTS)}")


def test_a_given_function_is_known_with_its_docstring_in_any_language():
    [given] = (cell for cell in code_cells(blank_notebook(PROJECT)) if "def points(" in cell)
    [points] = (node for node in ast.parse(given).body if getattr(node, "name", "") == "points")
    points.body[: bool(ast.get_docstring(points))] = ast.parse('"得分。"').body
    source = ast.unparse(points)
    assert is_as_given(Excerpt("points", source, [(NOTEBOOK, source)]))


def test_in_chinese_the_usual_title_is_chinese_and_gives_way_to_theirs(folder):
    with speaking("zh"):
        assert press_the_button(made())["file"] == "我的游戏.html"
        save_answers(folder, "MY_TITLE = '小明的方块'", lesson=3)
        assert press_the_button(made(title="我的游戏"))["file"] == "小明的方块.html"


def test_a_function_from_a_box_that_was_only_run_to_catch_up_goes_home():
    page = press_the_button(made(ROUND, "pass", caught_up=1))["page"]
    assert "fill_circle" in recipe_in(page)
