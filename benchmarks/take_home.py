"""A take-home file in Chromium, from file://: its size, and its start beside that of its own Pyodide alone.

python benchmarks/take_home.py
"""

import contextlib
import sys
import tempfile
from pathlib import Path
from statistics import median

import psutil

sys.path.append(str(Path(__file__).parent.parent / "tests/support"))
from lab import LAPTOP, chromium
from project import made, model_answers, press_the_button, save_answers

from tetris_edu._take_home.engine import engine

ROUNDS = 3
PAINT = "def paint(canvas, color, px, py):\n    canvas.fill_style = color\n    canvas.fill_circle(px + 10, py + 10, 9)"
AFTER_PYODIDE = "const board = new Board();"
TIMES = "[performance.getEntriesByName('first-contentful-paint')[0].startTime / 1000, performance.now() / 1000]"


def processor_seconds():
    return sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children(recursive=True))


def start(browser, file):
    """Seconds until something shows, until it is ready, and of processor time."""
    with browser.new_context(**LAPTOP) as context:
        page, before = context.new_page(), processor_seconds()
        page.goto(file.as_uri(), timeout=180_000)
        page.locator("#waiting").wait_for(state="detached", timeout=180_000)
        return [*page.evaluate(TIMES), processor_seconds() - before]


def main():
    with tempfile.TemporaryDirectory() as name, contextlib.chdir(name), chromium() as browser:
        save_answers(Path(name), *model_answers())
        text = press_the_button(made(PAINT, shapes={1: "XXXXX"}))["page"] + engine()
        assert AFTER_PYODIDE in text
        files = {"The game": text, "Pyodide alone": text.replace(AFTER_PYODIDE, "return part('waiting').remove();")}
        for title, content in files.items():
            Path(f"{title}.html").write_text(content, encoding="utf-8")
        rounds = [[start(browser, Path(name, f"{title}.html")) for title in files] for _ in range(ROUNDS)]
    print(f"{len(text.encode()) / 1e6:.1f} MB")
    for title, runs in zip(files, zip(*rounds, strict=True), strict=True):
        shown, ready, processor = map(median, zip(*runs, strict=True))
        print(f"{title}: shown in {shown:.2f} s, ready in {ready:.1f} s, {processor:.1f} processor seconds")


if __name__ == "__main__":
    main()
