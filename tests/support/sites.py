"""Drives the built site in Chromium, under a sub-path, with every other address blocked."""

import ast
import contextlib
import shutil
import threading
from pathlib import Path
from urllib.parse import quote, urlsplit

from lab import LAPTOP, PANEL, Notebook

from tetris_edu._browser.command import server
from tetris_edu._cli import main
from tetris_edu._pyodide.archives import unzip

SUB_PATH = "my school/tetris"
PLAIN_HOST = "school.test"  # it leads to this machine, and Chromium takes it for any plain http site
FLAGS = [
    *("--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"),
    f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
READY = f"""() => window.jupyterapp && {PANEL}?.sessionContext?.session?.kernel?.status == 'idle'
    && !document.querySelector('#tetris-python')"""


class Site:
    def __init__(self, root, port):
        self.folder, self.port = root / SUB_PATH, port
        self.address = f"http://127.0.0.1:{port}/{quote(SUB_PATH)}/"

    def build(self, *options):
        assert main(["site", str(self.folder), *options]) == 0
        return self


@contextlib.contextmanager
def serving(root):
    with server(root, 0) as running:
        threading.Thread(target=running.serve_forever, daemon=True).start()
        try:
            yield Site(root, running.server_port)
        finally:
            running.shutdown()


class Computer:
    """A browser that keeps its data in `profile`, as a student's does."""

    def __init__(self, browser, site, profile, **options):
        self.site, self.outside = site, []
        self.context = browser.browser_type.launch_persistent_context(
            profile, executable_path=shutil.which("chromium"), args=FLAGS, **LAPTOP | options
        )
        self.context.on("request", self._on_request)
        self.context.set_default_timeout(60_000)
        self.page = self.context.pages[0]
        self.lesson = Lesson(self.page)

    def _on_request(self, request):
        address = urlsplit(request.url)
        if address.netloc and address.netloc not in (f"{host}:{self.site.port}" for host in ("127.0.0.1", PLAIN_HOST)):
            self.outside.append(request.url)

    def __enter__(self):
        return self

    def __exit__(self, error, *_):
        self.context.close()
        assert error or not (found := self.outside + self.lesson.browser_errors), found

    def front(self):
        self.page.goto(self.site.address)
        return self.page

    def new(self, *sources):
        """Lesson 0, with these cells above its own."""
        lesson = self.open("00_play.ipynb")
        cells = [{"cell_type": "code", "source": source, "metadata": {"trusted": True}} for source in sources]
        self.page.evaluate(f"cells => {{ {PANEL}.model.sharedModel.insertCells(0, cells) }}", cells)
        return lesson

    def open(self, file):
        self.page.goto(f"{self.site.address}notebooks/index.html?path={file}")
        self.lesson.wait_ready()
        return self.lesson


class Marking:
    """The teacher's page."""

    def __init__(self, page, address):
        self.page = page
        page.goto(f"{address}marking.html")
        page.wait_for_selector("#mark:enabled")
        page.press("#more summary", "Enter")

    def choose(self, place, *paths):
        button = "a folder" if paths[0].is_dir() else "Choose"
        with self.page.expect_file_chooser() as dialog:
            self.page.locator(f"#{place}").get_by_role("button", name=button).first.press("Enter")
        dialog.value.set_files(paths)

    def start(self, lessons, **more):
        for number, box in enumerate(self.page.locator("[name=lesson]").all()):
            box.set_checked(number in lessons)
        for name, value in more.items():
            self.page.fill(f"[name={name}]", str(value))
        self.page.press("#mark", "Enter")
        return self

    def outcome(self, minutes=10):
        self.page.wait_for_selector("#mark", timeout=minutes * 60_000)
        return self.page.inner_text("#status")

    def save(self, name):
        with self.page.expect_download() as download:
            self.page.press(f"[data-save='{name}']:visible", "Enter")
        assert download.value.suggested_filename == name
        return download.value.path().read_bytes()

    def files(self):
        assert (outcome := self.outcome()) == "The marking has finished.", outcome
        return unzip(self.save("marks.zip"))


class Lesson(Notebook):
    patience = 120

    def wait_ready(self):
        self.page.wait_for_function(READY, timeout=180_000)

    def run(self, source):
        """Run code in the kernel with no cell. Gives what it printed, and raises if it did."""
        reply = self.page.evaluate(
            f"""async code => {{ const job = {PANEL}.sessionContext.session.kernel.requestExecute({{code}});
                let text = '';
                job.onIOPub = ({{content}}) => {{ text += content.text ?? '' }};
                return {{...(await job.done).content, text}} }}""",
            source,
        )
        if reply["status"] != "ok":
            raise RuntimeError("\n".join(reply["traceback"]))
        return reply["text"]

    def value(self, expression):
        """JupyterLite's kernel has no user_expressions."""
        return ast.literal_eval(self.run(f"print(repr(({expression})))"))

    def verdicts(self, answers):
        """For each stored answer, whether it passes here, and the name of its slip."""
        self.run(f"{Path(__file__).with_name('student.py').read_text()}\nfrom tetris_edu._checking.judge import judge")
        verdicts = []
        for at in range(0, len(answers), 20):  # the site stops a cell after two minutes
            some = list(map(tuple, answers[at : at + 20]))
            results = f"(judge(EXERCISES[name], run(source)[name]) for name, _, source in {some!r})"
            verdicts += self.value(f"[(result.passed, str(result.mistake)) for result in {results}]")
        return verdicts

    def says(self, text):
        self.page.locator("#tetris-notices").get_by_text(text).wait_for()
        return True

    def passed(self):
        return set(self.page.locator(".tetris-marks .passed code").all_text_contents())

    def errors(self):
        outputs = [output for cell in self.cells() for output in cell.get("outputs", [])]
        return ["\n".join(output["traceback"]) for output in outputs if output["output_type"] == "error"]

    def notices(self):
        return self.page.locator("#tetris-notices").inner_text()
