"""The site in Chromium: its start beside an unshrunk build, its keys, and a processor four times slower. Linux only.

python benchmarks/static_site.py [start] [keys] [slow]
"""

import contextlib
import functools
import gzip
import itertools
import mimetypes
import sys
import tempfile
import threading
import time
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median

import psutil

sys.path.append(str(Path(__file__).parent.parent / "tests/support"))
from browser import GAME, IMPORTS, boards
from lab import PANEL, chromium
from sites import READY, Computer, Site
from stored import RIGHT_ANSWERS, WRONG_ANSWERS
from unshrunk import build_unshrunk

from tetris_edu._exercises import EXERCISES

ROUNDS = 3
SECOND = "a second lesson is ready"
READING_SECONDS = 20  # in lesson 0, before a student goes on
PAINTED = """() => { const canvas = document.querySelector('.tetris-stage canvas');
    return canvas?.width && canvas.getContext('2d').getImageData(100, 100, 1, 1).data[3] }"""
packed = functools.cache(lambda path: gzip.compress(path.read_bytes(), 6))


class Host(SimpleHTTPRequestHandler):
    """As GitHub Pages serves files: gzipped, and cached for ten minutes."""

    protocol_version, sent = "HTTP/1.1", 0

    def do_GET(self):
        path = Path(self.translate_path(self.path))
        path = path / "index.html" if path.is_dir() else path
        if not path.is_file():
            return self.send_error(404)
        Host.sent += len(data := packed(path))
        self.send_response(200)
        kind = mimetypes.guess_type(path)[0] or "application/octet-stream"
        headers = {"Type": kind, "Encoding": "gzip", "Length": len(data)}
        for name, value in headers.items():
            self.send_header(f"Content-{name}", value)
        self.send_header("Cache-Control", "max-age=600")
        self.end_headers()
        self.wfile.write(data)

    def handle(self):
        with contextlib.suppress(ConnectionError):  # a browser that closes drops its connections
            super().handle()

    def log_message(self, *_):
        pass


def first_frame(computer, link):
    """Seconds and megabytes, for a student who clicks whatever is next as soon as it shows."""
    page, began, Host.sent = computer.page, time.monotonic(), 0
    page.goto(link)
    if "path=" not in link:
        page.locator("#go").click()
    page.get_by_text("from tetris_edu import play").click()
    page.wait_for_function("jupyterapp.shell.currentWidget.sessionContext.session?.kernel")
    page.keyboard.press("Shift+Enter")
    page.wait_for_function(PAINTED, polling=50, timeout=120_000)
    return time.monotonic() - began, Host.sent / 1e6


def second_lesson(computer, link):
    """Seconds and megabytes until lesson 1 is ready. Ours runs its first code box by itself."""
    page = computer.page
    computer.lesson.sleep(READING_SECONDS)
    began, Host.sent = time.monotonic(), 0
    page.goto(f"{link.partition('notebooks/')[0]}notebooks/index.html?path=01_region.ipynb")
    if "unshrunk" in link:
        page.wait_for_function(f"window.jupyterapp && {PANEL}?.sessionContext?.session?.kernel", polling=50)
        box = f"{PANEL}.model.toJSON().cells.find(cell => cell.cell_type == 'code').source"
        computer.lesson.run(page.evaluate(box))
    else:
        page.wait_for_function(f"() => document.querySelector('#tetris-back') && ({READY})()", polling=50)
    return time.monotonic() - began, Host.sent / 1e6


def start(browser, site, folder):
    build_unshrunk(folder / "work", folder / "host/unshrunk")
    links = {
        "unshrunk, from a lesson's link": f"http://127.0.0.1:{site.port}/unshrunk/notebooks/index.html?path=00_play.ipynb",
        "our site, from its front page": site.address,
    }
    runs = {(name, visit): [] for visit in ("first", "warm", SECOND) for name in links}
    for path in folder.glob("host/**/*.*"):
        if path.is_file():
            packed(path)
    for number in range(ROUNDS):
        for name, visit in itertools.product(sorted(links), ("first", "warm")):
            with Computer(browser, site, folder / f"{name} {number}") as computer:
                runs[name, visit].append(first_frame(computer, links[name]))
                if visit == "warm":
                    runs[name, SECOND].append(second_lesson(computer, links[name]))
                computer.lesson.browser_errors.clear()  # the tests look at those
                print(f"{name}: {runs[name, visit][-1][0]:.1f} s", file=sys.stderr)
    for (name, visit), found in runs.items():
        seconds, megabytes = map(median, zip(*found, strict=True))
        baseline = median(each for each, _ in runs[next(iter(links)), visit])
        print(f"{visit:<26}{name:<32}{seconds:6.1f} s {seconds / baseline:5.2f}x {megabytes:6.1f} MB", flush=True)
    print("aim for our first visit: at most 0.55x and 20 MB")


def keys(browser, site, folder):
    with contextlib.ExitStack() as stack:

        class Computers:
            def new(self, *sources):
                return stack.enter_context(Computer(browser, site, tempfile.mkdtemp(dir=folder))).new(*sources)

        boards(Computers(), aims=[1.5, 1.5])


@contextlib.contextmanager
def slowed():
    """The browser's pages stand still for three quarters of every 12 ms. Chromium's own throttle leaves workers out."""
    pages = [child for child in psutil.Process().children(recursive=True) if "--type=renderer" in str(child.cmdline())]
    finished = threading.Event()

    def pulse():
        while not finished.is_set():
            for act, seconds in ((psutil.Process.suspend, 0.009), (psutil.Process.resume, 0.0028)):
                for page in pages:
                    with contextlib.suppress(psutil.NoSuchProcess):
                        act(page)
                time.sleep(seconds)

    (thread := threading.Thread(target=pulse)).start()
    try:
        yield
    finally:
        finished.set()
        thread.join()


def slow(browser, site, folder):
    core = {name: exercise.solution for name, exercise in EXERCISES.items() if exercise.core and exercise.lesson <= 7}
    game = GAME.format("".join(f"{name}, " for name in core)).replace("1000", "0.5").replace("* 10", "* 2")
    sums = "__import__('timeit').timeit('sum(n * n for n in range(1000))', number=5000)"
    with Computer(browser, site, folder / "slow") as computer:
        lesson = computer.new("\n".join([IMPORTS, *core.values()]), game).run_all()
        seconds = lesson.value(sums)
        with slowed():
            print(f"Python is {lesson.value(sums) / seconds:.1f} times slower.")
            lesson.board(1).click()
            lesson.sleep(1)
            before, began = lesson.frames_sent(), time.monotonic()
            lesson.sleep(30)
            print(
                f"ticks a second: {(lesson.frames_sent() - before) / (time.monotonic() - began):.2f}, of 2", flush=True
            )
            expected = [(True, "None")] * len(RIGHT_ANSWERS) + [(False, answer.note) for answer in WRONG_ANSWERS]
            answers = RIGHT_ANSWERS + WRONG_ANSWERS
            verdicts = zip(answers, lesson.verdicts(answers), expected, strict=True)
            changed = [f"{answer}: {got}" for answer, got, label in verdicts if got != label]
            print(f"verdicts or slips changed: {len(changed)} of {len(answers)}", *changed, sep="\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name, chromium() as browser:
        folder = Path(name)
        host = ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Host, directory=folder / "host"))
        threading.Thread(target=host.serve_forever, daemon=True).start()
        site = Site(folder / "host", host.server_port).build()
        for part in (start, keys, slow):
            if part.__name__ in sys.argv or len(sys.argv) == 1:
                part(browser, site, folder)
