"""Boards and checks in a real JupyterLab, each beside a baseline in the same run.

python benchmarks/browser.py
"""

import sys
import tempfile
from pathlib import Path
from statistics import median

sys.path.append(str(Path(__file__).parent.parent / "tests/support"))
from lab import PANEL, Lab, chromium
from stored import marked_answers

from tetris_edu._exercises import EXERCISES

ROUNDS, KEYS = 6, 18
BARE = """import itertools
from ipycanvas import Canvas
bare, presses = Canvas(width=400, height=400, layout={"width": "400px"}), itertools.count()
bare.fill_style = "white"
bare.fill_rect(0, 0, 400, 400)
bare.fill_style = "black"
bare.on_key_down(lambda *key: bare.fill_rect(next(presses), 0, 1, 100))
bare"""
GAME = """from tetris_edu import play
from tetris_edu.lesson import board_from
game = play({}seed=1, board=board_from("SZLJIOTSZ. " * 10))
game.live._session.speed = 1000  # no tick gets between a key and its frame
game"""
STEPPER = """from tetris_edu.lesson import board_from, step_through
step_through(draw_board, board_from("SZLJIOTSZ. " * 10))"""  # over 500 steps, each with a board and a drawing
IMPORTS = """from tetris_edu import check
from tetris_edu._course import CONSTANTS, FUNCTIONS
globals().update(CONSTANTS | FUNCTIONS)"""

# From a key's event until a row of the page's canvas has other pixels, and until the animation frame that shows them.
# `last` is the call that ends a frame: a bare canvas's view copies it, and a stage's canvas is drawn on directly.
KEY_TO_PIXEL = """async (canvas, [count, last]) => {
    const context = canvas.getContext('2d'), paint = context[last], times = [];
    const row = () => new Uint32Array(context.getImageData(0, 60, canvas.width, 1).data.buffer).join();
    for (let n = 0; n < count; n++) {
        const before = row(), start = performance.now();
        await new Promise(done => {
            context[last] = (...parts) => { paint.apply(context, parts); if (row() != before) done() };
            const key = n % 2 ? 'ArrowRight' : 'ArrowLeft';
            for (const type of ['keydown', 'keyup']) canvas.dispatchEvent(new KeyboardEvent(type, {key, code: key}));
        });
        const drawn = performance.now() - start;
        await new Promise(requestAnimationFrame);
        times.push([drawn, performance.now() - start]);
        await new Promise(done => setTimeout(done, 60 + n * 7 % 17));  // keys fall anywhere between two frames
    }
    context[last] = paint;
    return times }"""
# The same for a step, from the middle of the run: until the page has been laid out, and until the animation frame.
KEY_TO_STEP = """async (card, count) => {
    const slider = card.querySelector('input'), times = [];
    slider.value = slider.max - 2 * count;
    slider.dispatchEvent(new Event('input'));
    for (let n = 0; n < count; n++) {
        await new Promise(done => setTimeout(done, 60 + n * 7 % 17));
        const before = slider.valueAsNumber, start = performance.now();
        card.dispatchEvent(new KeyboardEvent('keydown', {key: 'ArrowRight'}));
        if (!card.offsetHeight || slider.valueAsNumber != before + 1) throw Error('no step');
        const drawn = performance.now() - start;
        await new Promise(requestAnimationFrame);
        times.push([drawn, performance.now() - start]);
    }
    return times }"""
RUN_CELL = f"""async index => {{
    {PANEL}.content.activeCellIndex = index;
    await new Promise(done => setTimeout(done, 150));
    const start = performance.now();
    await window.jupyterapp.commands.execute('notebook:run-cell-and-select-next');
    return performance.now() - start }}"""


def row(name, figure, baseline, target):
    print(f"{name:<44}{figure:7.1f} ms {figure / baseline:6.2f}x   {target}")


def boards(lab, aims=(1.25, 1.3)):
    core = {name: exercise.solution for name, exercise in EXERCISES.items() if exercise.core and exercise.lesson <= 7}
    cells = {
        "one rectangle on a bare canvas": BARE,
        "the game, half full": GAME.format(""),
        "the game, on a student's 26 functions": GAME.format("".join(f"{name}, " for name in core)),
    }
    # A page each: the browser's work depends on what else is in view.
    notebooks = {
        name: lab.new("\n".join([IMPORTS, *core.values()]), cell, "pass").run_all() for name, cell in cells.items()
    }
    for notebook in notebooks.values():
        # After a cell of a second or more, JupyterLab's own indicator lays out its toolbar again for every message.
        notebook.sleep(1)
        notebook.run_cell(2)
    times, messages = {name: [] for name in cells}, dict.fromkeys(cells, 0)
    stepper = lab.new("\n".join([IMPORTS, core["draw_board"]]), STEPPER).run_all().output(1).locator(".card")
    stepper.scroll_into_view_if_needed()
    steps = []
    for _ in range(ROUNDS):
        steps += stepper.evaluate(KEY_TO_STEP, KEYS)
        for name, notebook in notebooks.items():
            board = notebook.board(1)
            board.click()
            notebook.sleep(0.5)
            sent = notebook.frames_sent()
            times[name] += board.canvas.evaluate(
                KEY_TO_PIXEL, [KEYS, "drawImage" if cells[name] is BARE else "restore"]
            )
            messages[name] += notebook.frames_sent() - sent
    for column, until in enumerate(["drawn on the canvas", "shown in the next animation frame"]):
        print(f"From a key until it is {until}:")
        medians = [median(pair[column] for pair in measured) for measured in times.values()]
        for name, time, target in zip(cells, medians, ["", *(f"at most {aim}x" for aim in aims)], strict=True):
            row(name, time, medians[0], target)
        row("a step of step_through, against the game", median(p[column] for p in steps), medians[1], "at most 1x")
    print("messages a frame:", *(count / (ROUNDS * KEYS) for count in messages.values()))
    notebook.value("setattr(game.live._session, 'speed', 0.1)")
    notebook.sleep(0.5)
    notebook.press(*"p" * (3 if board.is_running() else 2))  # on the site, asking for a value pauses it
    notebook.sleep(0.5)
    sent = notebook.frames_sent()
    notebook.sleep(5)
    print("messages from a paused board in 5 s:", notebook.frames_sent() - sent)


def checks(lab):
    """Each check is timed on its first run, as a student meets it. The wrong answer is the first that is stored."""
    answers = "\n".join([IMPORTS, *(exercise.solution for exercise in EXERCISES.values())])
    first_wrong = {answer.name: answer.source for answer in reversed(marked_answers("marked_answers_practice.txt"))}
    slips = "\n".join([IMPORTS, *(first_wrong[name] for name in EXERCISES)])
    baseline, times = [], {}
    for kind, setup in [("right", answers), ("wrong", slips)]:
        notebook = lab.new(setup, "pass", *(f"check({name})" for name in EXERCISES), "pass")
        notebook.run_cell(0)
        for index, name in enumerate(EXERCISES, 2):
            baseline.append(notebook.page.evaluate(RUN_CELL, 1))
            times[kind, name] = notebook.page.evaluate(RUN_CELL, index)
            assert ("is right" in notebook.output(index).inner_text()) == (kind == "right")
        lab.close_notebooks()
    right, wrong = ({name: time for (k, name), time in times.items() if k == kind} for kind in ("right", "wrong"))
    row("Shift+Enter to finished: pass", median(baseline), median(baseline), "")
    row("median check, right and wrong", median(times.values()), median(baseline), "at most 1.25x")
    row("median check, wrong, with its picture", median(wrong.values()), median(baseline), "at most 1.5x")
    row(f"slowest right answer, {max(right, key=right.get)}", max(right.values()), median(baseline), "at most 10x")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chromium() as browser, Lab(browser, folder) as lab:
        boards(lab)
        lab.close_notebooks()
        checks(lab)
