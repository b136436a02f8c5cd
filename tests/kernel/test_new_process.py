"""What must hold in a new Python: what it loads, and what a fresh IPython does."""

import subprocess
import sys

import nbformat
from hand_ins import RIGHT
from nbclient import NotebookClient


def test_the_rules_load_no_widget_library():
    code = "import sys, tetris_edu.drawing, tetris_edu.bot; from tetris_edu import Game; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "tetris_edu.game" in loaded and not {"ipywidgets", "ipycanvas", "IPython"} & set(loaded)


def test_a_session_and_its_picture_load_no_widget_library():
    code = "import sys, tetris_edu._game.session, tetris_edu._game.picture; sys.exit('traitlets' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_check_that_no_person_runs_loads_no_widget():
    code = f"import sys\nfrom tetris_edu import check\n{RIGHT}\nassert check(score_for)\n"
    code += "assert not {'anywidget', 'ipywidgets', 'tetris_edu._backup'} & sys.modules.keys()"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
    NotebookClient(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])).execute()


def in_a_shell(script):
    """IPython's shell is one for a whole process."""
    start = "from IPython import InteractiveShell\nshell = InteractiveShell.instance()\n"
    start += "shell.run_cell('from tetris_edu import play; from tetris_edu.lesson import *')\n"
    done = subprocess.run([sys.executable, "-c", start + script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_running_a_cell_again_closes_its_old_widgets_and_no_others_even_with_no_id():
    in_a_shell("""
from ipywidgets.widgets.widget import _instances
shell.run_cell("kept = play()")
for source, cell_id in [("x = play()", None), ("x = side_by_side(kept, bot_board())", "an id")]:
    counts = [shell.run_cell(source, cell_id=cell_id).success and len(_instances) for _ in range(3)]
    assert counts[0] == counts[2] > 0, counts
assert shell.user_ns["kept"].children[0].comm and shell.user_ns["x"].comm""")


def test_start_again_takes_the_place_of_its_own_call_and_of_nothing_else():
    in_a_shell("""
given = []
shell.set_next_input = lambda text, replace: given.append((text.partition("(lines")[0], replace))
for source in ["start_again('score_for')", "x = 1\\nstart_again('score_for')", "n = 'score_for'; start_again(n)"]:
    shell.run_cell(source, store_history=True)
assert given == [("def score_for", True), ("x = 1\\n\\n\\ndef score_for", True), ("def score_for", False)], given""")


def test_the_courses_own_tables_are_used_whatever_a_notebook_does_to_them():
    script = """
from tetris_edu.shapes import SHAPES
from tetris_edu.drawing import COLORS
from tetris_edu.bot import DIRECTIONS
del SHAPES[1], SHAPES[7], DIRECTIONS[6]
SHAPES[2], COLORS[7] = SHAPES[3], "pink"
from tetris_edu import check, lesson, play
from tetris_edu._course import CONSTANTS, FUNCTIONS
from tetris_edu._exercises import EXERCISES
for name, exercise in EXERCISES.items():
    exec(exercise.solution, names := CONSTANTS | FUNCTIONS)
    assert check(names[name]).passed, name
    exec(exercise.header + " return None", names)
    assert check(names[name])._repr_html_()
for board in [play, *(getattr(lesson, name) for name in lesson.__all__ if name.endswith("_board"))]:
    board()
lesson.show(names["Piece"](7, 0, 4, 4))
assert 1 not in SHAPES and COLORS[7] == "pink"
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
