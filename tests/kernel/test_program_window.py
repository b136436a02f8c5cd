"""tetris.py in a real window, on a virtual display, in a Python that cannot import the course."""

import inspect
import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import numpy as np
import pytest
from PIL import ImageGrab
from programs import in_style, save, save_answers, written

from tetris_edu._pictures.canvas_calls import CALLS
from tetris_edu._pictures.colors import rgba
from tetris_edu._pictures.raster import rasterize
from tetris_edu._pictures.sketch import Sketch
from tetris_edu._take_home.desktop.canvas import canvas_for
from tetris_edu.drawing import COLORS, REGION_COLOR

RUN = """
import random, runpy, sys
sys.modules["tetris_edu"] = None
random.randint = lambda low, high: next(shapes, 6)
shapes = iter([5])
runpy.run_path("tetris.py", run_name="__main__")
"""
MARGIN = 10  # pixels round the region
PAINTINGS = [
    "c.fill_style = 'rgb(200, 0, 0)'; c.fill_rect(0, 0, 30); c.fill_style = '#00f8'; c.fill_rect(5, 5, 20, 20)",
    "c.fill_style = 'hsl(120, 100%, 25%)'; c.global_alpha = 0.5; c.fill_circle(20, 20, 15)",
    "c.translate(20, 5); c.rotate(0.7); c.scale(2); c.fill_rect(0, 0, 10, 8)",
    "c.save(); c.translate(20, 20); c.fill_style = 'red'; c.restore(); c.fill_polygon([(0, 0), (30, 5), (9, 30)])",
    "c.begin_path(); c.move_to(20, 20); c.arc(20, 20, 18, 1, 5, True); c.close_path(); c.fill()",
    "c.line_width = 6; c.stroke_style = 'teal'; c.stroke_line(0, 9, 40, 9); c.stroke_circle(20, 25, 8)",
    "c.fill_styled_rects(np.array([0, 20]), 5, 15, 25, [[255, 0, 0], [0, 0, 255]], [1, 0.5])",
    "c.fill_polygons(np.array([(0, 0), (20, 0), (0, 20), (39, 39), (20, 39), (39, 20)]), [3, 3])",
]
SOME = {"points": [(1, 1), (9, 1), (5, 9)], "color": [[1, 2, 3]], "text": "Hi", "segments": [2, 2]}


def missing(reason):
    (pytest.fail if os.environ.get("CI") and shutil.which("apt-get") else pytest.skip)(reason)


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def python():
    for program in filter(None, [sys.executable, shutil.which("/usr/bin/python3")]):
        if subprocess.run([program, "-I", "-c", "import tkinter, numpy"], capture_output=True).returncode == 0:
            return program
    missing("no Python with tkinter and NumPy: install python3-tk and python3-numpy")


@pytest.fixture(scope="module")
def display():
    if not shutil.which("Xvfb") or not shutil.which("xdotool"):
        missing("no virtual display: install xvfb and xdotool")
    options = "-displayfd 1 -nolisten tcp -noreset -screen 0 640x480x24".split()
    with running("Xvfb", *options, stdout=subprocess.PIPE) as server:
        yield f":{int(server.stdout.readline())}"


def pixels_on(display):
    return np.array(ImageGrab.grab(xdisplay=display)).astype(int)


def cells_in(pixels, shape):
    """The cells (x, y) of the region that have this shape's color."""
    samples = pixels[MARGIN + 15 : MARGIN + 400 : 20, MARGIN + 15 : MARGIN + 200 : 20]
    return {(x, y) for y, x in np.argwhere((samples == rgba(COLORS[shape])[:3]).all(axis=2)).tolist()}


def test_a_game_is_played_with_real_keys_to_its_end(python, display, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_answers({name: source for name, source in in_style(0).items() if name.startswith(("draw", "after"))})
    save(0, "MY_TITLE = 'Blocks of Ann'")
    written()
    environment = os.environ | {"DISPLAY": display}

    def xdotool(*words):
        return subprocess.run(["xdotool", *words], env=environment, check=True, capture_output=True, timeout=30)

    def until(test):
        deadline = time.monotonic() + 30
        while not test(pixels := pixels_on(display)):
            assert game.poll() is None and time.monotonic() < deadline
            time.sleep(0.02)
        return pixels

    with running(python, "-I", "-c", RUN, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as game:
        start = until(lambda pixels: len(cells_in(pixels, 5)) == 4)
        assert xdotool("search", "--name", "Blocks of Ann").stdout
        preview, score, message = np.s_[:180, 220:], np.s_[180:245, 220:], np.s_[245:, 220:]
        assert tuple(start[300, 20]) == rgba(REGION_COLOR)[:3]
        until(lambda pixels: (pixels[preview] == rgba(COLORS[6])[:3]).all(axis=2).sum() > 800)
        start = until(lambda pixels: min((y for _, y in cells_in(pixels, 5)), default=0) > 0)  # by the clock alone
        xdotool("key", "Up", "Down", *["Left"] * 5, "space")
        until(lambda pixels: cells_in(pixels, 5) == {(x, 19) for x in range(4)})
        xdotool("key", "space", "Right", "Right", "space", *["Right"] * 5, "space")
        until(lambda pixels: not cells_in(pixels, 5) and {(x, 19) for x in range(4, 10)} <= cells_in(pixels, 6))
        until(lambda pixels: (pixels[score] != start[score]).any() and (pixels[message] == start[message]).all())
        xdotool("key", *["space"] * 10)
        until(lambda pixels: (4, 2) in cells_in(pixels, 6) and (pixels[message] != start[message]).any())
        xdotool("key", "Return")
        until(lambda pixels: len(cells_in(pixels, 6)) == 4 and (pixels[score] == start[score]).all())
        game.terminate()
        assert game.stderr.read() == ""


def any_call(name):
    parameters = inspect.signature(CALLS[name]).parameters.values()
    values = {each.name: SOME.get(each.name, 3) for each in parameters if each.default is each.empty}
    if name.endswith(("polygons", "segments")):
        values["points"] = [SOME["points"]]
    return f"c.{name}(**{values})"


def test_the_canvas_takes_every_command_and_paints_as_a_check_sees_it(python, display, tmp_path):
    lines = [
        "import tkinter as tk, numpy as np",
        f"WIDTH, HEIGHT, SQUARE_SIZE, REGION_COLOR = 10, 20, 20, {REGION_COLOR!r}",
        "window = tk.Tk()",
    ]
    for at, drawing in enumerate([*PAINTINGS, *map(any_call, CALLS), "getattr(c, 'fill_' + 'circle')(1, 1, 1)"]):
        canvas, imports = canvas_for(drawing)
        lines += [*imports, canvas, "c = Canvas(tk.Canvas(width=40, height=40, bg=REGION_COLOR, highlightthickness=0))"]
        lines += [drawing, "c.area.pack(side='left')" if at < len(PAINTINGS) else ""]
    lines.append(
        "window.wait_visibility(); window.update(); window.winfo_pointerx(); print('shown', flush=True); input()"
    )
    (script := tmp_path / "paint.py").write_text("\n".join(lines))
    pipes = dict.fromkeys(["stdin", "stdout"], subprocess.PIPE)
    with running(python, "-I", script, env=os.environ | {"DISPLAY": display}, **pipes) as program:
        assert program.stdout.readline() == "shown\n"
        pixels = pixels_on(display)
    for at, drawing in enumerate(PAINTINGS):
        exec(drawing, {"c": (sketch := Sketch(40, 40)), "np": np})
        differs = abs(pixels[:40, 40 * at : 40 * at + 40] - rasterize(sketch.commands, 40, 40, REGION_COLOR)) > 3
        assert differs.any(axis=2).mean() < 0.06, drawing


def test_plain_drawing_gets_a_short_canvas():
    canvas, imports = canvas_for("c.fill_style = COLORS[1]\nc.fill_rect(0, 0, 9, 9)\nc.stroke_rect(0, 0, 9, 9)")
    assert len(canvas.splitlines()) < 45 and not imports
