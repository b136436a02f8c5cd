"""A student at "Make it yours", without Jupyter."""

import html
import json
import re
from types import SimpleNamespace
from unittest.mock import patch

from student import run

from tetris_edu._course import LESSONS
from tetris_edu._exercises import EXERCISES
from tetris_edu._take_home import button
from tetris_edu._widgets import after_cells
from tetris_edu.lesson import make_game


def save_answers(folder, *cells, lesson=4):
    cells = [{"cell_type": "code", "source": source} for source in cells]
    (folder / f"{LESSONS[lesson]}.ipynb").write_text(json.dumps({"cells": cells}))


def model_answers():
    return [each.solution for each in EXERCISES.values() if each.core and 1 <= each.lesson <= 7]


def made(*cells, caught_up=0, **choices):
    """What make_game gives after these cells. It gets each of paint, points and seconds that they define."""
    names = run(*cells)
    shell = SimpleNamespace(user_ns=names, history_manager=SimpleNamespace(input_hist_raw=list(cells[caught_up:])))
    with patch.object(button, "get_ipython", lambda: shell), patch.object(after_cells, "_cells", cells[:caught_up]):
        return make_game(**{name: names[name] for name in ("paint", "points", "seconds") if name in names} | choices)


def press_the_button(game):
    """The reply that the page gets, with the start of the file."""
    return game.children[0].answer({"do": "page"})


def recipe_in(page):
    return re.search(r'id="recipe".*?>(.*?)</script>', page)[1]


def code_page(page):
    """The text under each heading."""
    section = re.search(r'<section id="code".*?>(.*?)</section>', page, re.DOTALL)[1]
    parts = (part.partition("</h2>") for part in f"<h2></h2>{section}".split("<h2>")[1:])
    return {heading: html.unescape(re.sub("<.*?>", "", text)) for heading, _, text in parts}


ROUND = "def paint(canvas, color, px, py):\n    canvas.fill_style = color\n    canvas.fill_circle(px + 10, py + 10, 9)"


def play(game, keys):
    game.live._handle("click", 0, 0)
    for key in keys:
        game.live._handle("key", {"<": "ArrowLeft", ">": "ArrowRight", "^": "ArrowUp", "_": " "}[key])
    return game
