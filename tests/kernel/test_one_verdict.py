"""A real kernel's `check`, the reader of saved notebooks and the grader give an answer the same verdict."""

import ast
import json
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

from hand_ins import grade, notebook, write
from jupyter_client.manager import run_kernel
from stored import RIGHT_ANSWERS, WRONG_ANSWERS
from student import best_result
from sweeps import exhaustive, quarter, swept

from tetris_edu._course import IMPORT_OF, LESSON_OF
from tetris_edu._exercises import EXERCISES
from tetris_edu._notebooks.copies import blank_cell, blank_lesson
from tetris_edu._notebooks.files import code_cells, orders_of, parse

IMPORTS = "".join(code_cells(blank_lesson(number))[0].rpartition("my_work(")[0] for number in (8, 9))
IMPORTS += "\n".join(line for name, line in IMPORT_OF.items() if LESSON_OF[name] < 8)
IMPORTS += "\nfrom tetris_edu.lesson import new_canvas"  # as the lessons that draw do
LATER_NAMES = [
    "can_enter",
    "features",
    "has_landed",
    "spawn",
    "level_for",
    "DIRECTIONS",
    "LINE_POINTS",
    "State",
    "mine",
]

# Ways to write score_for. A is a name of the student's own choice, and N the points for a line.
SCORES = [
    ["A = N", "def score_for(lines):\n    return A * lines"],
    ["def A(n):\n    return N * n", "def score_for(lines):\n    return A(lines)"],
    ["A = []", "def fill(t):\n    t.extend(N * n for n in range(30))", "fill(A)", "score_for = lambda n: A[n]"],
    ["A = {}", "def fill():\n    A.update({n: n * N for n in range(30)})", "fill()", "def score_for(n): return A[n]"],
    ["A = []", "t = A", "for n in range(30):\n    t.append(n * N)", "def score_for(lines):\n    return A[lines]"],
    ["A = [0] * 30", *(f"A[{n}] = {n} * N" for n in range(21)), "def score_for(lines):\n    return A[lines]"],
    ["A = 1", "def set_up():\n    global A\n    A = N", "set_up()", "def score_for(lines):\n    return A * lines"],
    ["A = [10 * n for n in range(30)]", "def scale(t):\n    t[2] = 2 * N\nscale(A)", "def score_for(n): return A[n]"],
    ["class A:\n    def of(self, n):\n        return n * WIDTH * N // 10", "WIDTH = 3", "score_for = A().of"],
    ["import functools", "A = N", "@functools.cache\ndef score_for(lines):\n    return A * lines"],
    ["def A(f):\n    return lambda n: f(n) * N", "@A\ndef score_for(lines):\n    return lines"],
]
# Ways to write try_rotate, beside a wrong `collides` that must not count. F is rotate_piece, or a wrong function.
BAD_COLLIDES = "def collides(board, piece):\n    return False"
TURN = "def try_rotate(board, piece):\n    return piece if {0}(board, {1}(piece)) else {1}(piece)"
TURNS = [
    [BAD_COLLIDES, "A = {'test': collides, 'turn': F}", TURN.format("A['test']", "A['turn']")],
    [BAD_COLLIDES, "A = [(collides, [F])]", TURN.format("A[0][0]", "A[0][1][0]")],
    [BAD_COLLIDES, "class A:\n    def hits(self, b, p): return collides(b, p)\nit = A()", TURN.format("it.hits", "F")],
    [BAD_COLLIDES, "class A: pass", "it = A()\nit.hits = collides", TURN.format("it.hits", "F")],
    [BAD_COLLIDES, "import functools", "A = functools.partial(collides)", TURN.format("A", "F")],
]
NOISE = ["print('hello')", "board = empty_board()", "for n in range(3):\n    print(n)", "oops(", "1 / 0", "%pwd"]


def generated(seed):
    """An exercise, and cells in the order in which they are run. Every fourth has two versions of its answer."""
    rng = Random(seed)
    name, ways = rng.choice([("score_for", SCORES), ("score_for", SCORES), ("try_rotate", TURNS)])
    cells = []
    for _ in range(1 + (seed % 4 == 0)):
        right = rng.random() < 0.6
        words = {"A": rng.choice(LATER_NAMES), "N": "10" if right else "7", "F": "rotate_piece" if right else "spawn"}
        for cell in rng.choice(ways):
            cells += [re.sub(r"\b[ANF]\b", lambda word, words=words: words[word[0]], cell)]
            cells += rng.sample(NOISE, rng.random() < 0.2)
        cells.append(f"check({name})")
    return name, cells + rng.choice([[], [blank_cell(name)], [f"{words['A']} = None"]])


def saved(cells, rng=None):
    """With a Random, the cells have been moved about since they were run."""
    book = json.loads(notebook(*cells))
    for count, cell in enumerate(book["cells"], 1):
        cell["execution_count"] = count
    if rng:
        book["cells"][1:] = rng.sample(book["cells"][1:], len(cells) - 1)
    return json.dumps(book).encode()


# Runs in the kernel: some cells through IPython, in a namespace of their own. It gives what each check cell showed.
IN_THE_KERNEL = """
def _checks(cells, _shell=get_ipython()):
    for name in [name for name in globals() if name[0] != "_" and name != "get_ipython"]:
        del globals()[name]
    shown = [_shell.run_cell(cell, store_history=True).result for cell in cells]
    return [(it.status, it.mistake) for it in shown if hasattr(it, "mistake")]
get_ipython().display_formatter.active_types = ["text/plain"]
get_ipython().showtraceback = lambda *arguments, **keywords: None  # both only to save time
"""


def in_a_kernel(runs):
    """For each list of cells, the status and the slip that each of its check cells gives."""
    with run_kernel() as client:
        asked = {"it": f"repr([_checks(cells) for cells in {runs!r}])"}
        reply = client.execute_interactive(IN_THE_KERNEL, user_expressions=asked, output_hook=lambda message: None)
    return ast.literal_eval(ast.literal_eval(reply["content"]["user_expressions"]["it"]["data"]["text/plain"]))


def compare(notebooks, folder):
    """Each is an exercise, its cells and a Random or None. Gives whether each passed."""
    files, runs, count = {}, [], Counter()
    for name, cells, rng in notebooks:
        count[name] += 1
        data = files[f"student {count[name]}/{name}.ipynb"] = saved([IMPORTS, *cells], rng)
        runs += [[IMPORTS, *cells], [*code_cells(parse(data)), f"check({name!r})"] if rng else []]  # and Run All
    with ThreadPoolExecutor() as threads:
        kernel, grader = (
            threads.submit(in_a_kernel, runs),
            threads.submit(grade, write(folder / "in", files), folder / "out"),
        )
        read = [best_result(Path(path).stem, orders_of(parse(data))) for path, data in files.items()]
    checks = iter(kernel.result())
    for (name, cells, rng), path, result in zip(notebooks, files, read, strict=True):
        seen = next(checks) + next(checks)
        best = next((check for check in seen if check[0] == "passed"), seen[-1])
        assert result.passed == (best[0] == "passed") == (grader.result()[Path(path).parent.name][name] == "1"), cells
        if not rng:  # moved cells may fail in another way
            assert (result.status, result.mistake) == best, cells
    return [result.passed for result in read]


@exhaustive
def test_stored_answers(tmp_path):
    """Naming a slip thrice takes long, so of the wrong ones a quarter. test_slips.py has them all."""
    right, wrong = RIGHT_ANSWERS, quarter(WRONG_ANSWERS, lambda answer: answer.name)
    notebooks = [(name, [source, f"check({name})"], None) for name, _, source in right + wrong]
    assert compare(notebooks, tmp_path) == [True] * len(right) + [False] * len(wrong)
    assert {name for name, *_ in notebooks} == set(EXERCISES)


def test_notebooks_with_helpers_tables_and_moved_cells(tmp_path):
    notebooks = [(*generated(seed), Random(seed) if seed % 2 else None) for seed in swept(range(100))]
    assert 0.4 < sum(compare(notebooks, tmp_path)) / len(notebooks) < 0.85
