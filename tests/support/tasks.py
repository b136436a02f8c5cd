"""Copies of a task, with answers to lesson 7 in them."""

import json

from hand_ins import notebook

from tetris_edu._exercises import EXERCISES
from tetris_edu._notebooks.copies import blank_notebook

FILE, LESSON = "rising_floor.ipynb", "07_whole_game.ipynb"
PLAIN = EXERCISES["after_landing"].solution
RISE = "def raise_floor(board, gap):\n    return np.roll(board, -1, 0)"
RISING = PLAIN.replace("    lines =", "    board = raise_floor(board, 0)\n    lines =")
WRONG = PLAIN.replace("state.lines + cleared", "cleared")


def task_with(*sources, task="rising_floor"):
    book = blank_notebook(task)
    return json.dumps(book | {"cells": book["cells"] + json.loads(notebook(*sources))["cells"]}).encode()
