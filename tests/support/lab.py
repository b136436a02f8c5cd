"""Drives a real JupyterLab, on loopback, as a student does: a small window, default settings, real keys and clicks."""

import ast
import base64
import io
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import nbformat
import numpy as np
from PIL import Image
from playwright.sync_api import Error, sync_playwright

PANEL = "window.jupyterapp.shell.currentWidget"
READY = """() => { const kernel = window.jupyterapp?.shell?.currentWidget?.sessionContext?.session?.kernel;
    return kernel?.connectionStatus == 'connected' && ['idle', 'busy'].includes(kernel.status)
        && !document.querySelector('#jupyterlab-splash') }"""
TABS = "[...window.jupyterapp?.shell.widgets('main') ?? []]"
SHUT_DOWN = f"() => Promise.all({TABS}.map(tab => tab.sessionContext?.shutdown()))"
# JupyterLab shows a dialog if a tab goes in the middle of a save. A lesson's saves queue, so this one is the last.
CLOSE_TABS = f"""async () => {{
    for (const tab of {TABS}.filter(tab => tab.context)) {{
        if (tab.context.model.dirty && Object.hasOwn(tab.context, 'save'))
            await Promise.race([tab.context.save().catch(() => 0), new Promise(done => setTimeout(done, 10000))]);
        tab.dispose();
    }}
    delete window.frames_sent }}"""
FOLDERS = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR", "JUPYTERLAB_WORKSPACES_DIR"]
SETTINGS = {"@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False}}
LAPTOP = {"viewport": {"width": 1366, "height": 657}}  # what a browser leaves of a school laptop's screen
TABLET = {"viewport": {"width": 1024, "height": 690}, "has_touch": True}


class NoBrowser(Exception):
    pass


@contextmanager
def chromium():
    """The Chromium on PATH, or else the one that `playwright install chromium` fetches."""
    with sync_playwright() as playwright:
        try:
            flags = [
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--disable-quic",
            ]
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        except Error as error:
            reason = str(error).splitlines()[0]
            raise NoBrowser(f"no Chromium: install it, or run `playwright install chromium` ({reason})") from None
        yield browser
        browser.close()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def stop(server):
    server.terminate()
    try:
        server.wait(10)
    except subprocess.TimeoutExpired:  # Jupyter Server sometimes waits for ever for one of its own idle threads
        server.kill()
        server.wait()


class Lab:
    def __init__(
        self, browser, root, command=("-m", "jupyterlab", "--allow-root"), settings=None, python=sys.executable
    ):
        self.browser, self.root, self._command = browser, Path(root), [python, *command]
        self._settings = SETTINGS | (settings or {})
        self.notebooks, self._spare = [], None

    def __enter__(self):
        with ExitStack() as stack:
            home = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
            for name, values in self._settings.items():
                path = home / "settings" / f"{name}.jupyterlab-settings"
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(json.dumps(values))
            self.port = free_port()
            self.token, log = secrets.token_hex(16), home / "server.log"
            options = [
                *("--no-browser", "--ip=127.0.0.1", f"--port={self.port}", "--ServerApp.port_retries=0"),
                *(f"--IdentityProvider.token={self.token}", "--expose-app-in-browser"),
                "--LanguageServerManager.autodetect=False",  # it starts npm, to look for what no test uses
                *(
                    "--LabApp.extension_manager=readonly",
                    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
                ),
            ]
            folders = {name: str(home / name) for name in FOLDERS} | {"JUPYTERLAB_SETTINGS_DIR": str(home / "settings")}
            server = subprocess.Popen(
                [*self._command, *options],
                cwd=self.root,
                env=os.environ | folders,
                stdout=stack.enter_context(log.open("w")),
                stderr=subprocess.STDOUT,
            )
            stack.callback(stop, server)
            stack.callback(self._close_spare)
            stack.callback(self.close_notebooks)
            while server.poll() is None and not self._listens():
                time.sleep(0.2)
            if server.poll() is not None:
                raise RuntimeError(log.read_text())
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *error):
        self._stack.close()

    def _listens(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def new(self, *sources, **options):
        name = f"test-{secrets.token_hex(4)}.ipynb"
        metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        cells = [nbformat.v4.new_code_cell(source) for source in sources]
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), self.root / name)
        return self.open(name, **options)

    def address(self, name=None):
        """With no name, whatever the server's own address leads to."""
        path = f"lab/workspaces/w{secrets.token_hex(4)}/tree/{name}" if name else ""
        return f"http://127.0.0.1:{self.port}/{path}?token={self.token}"

    def open(self, name=None, fresh=False, **options):
        """In the last test's page, emptied, since loading JupyterLab takes longer than most tests. The kernel is new.

        With options for the browser, or `fresh`, the page is new and is not used again: say so if you change it.
        """
        is_plain = bool(name) and not fresh and not options
        if is_plain and self._spare:
            notebook, self._spare = self._spare, None
            self.notebooks.append(notebook)
            notebook.open_tab(name)
            return notebook
        page = self.browser.new_context(**LAPTOP | options).new_page()
        page.set_default_timeout(90_000)  # for a busy machine
        self.notebooks.append(notebook := Notebook(page, is_plain))
        page.goto(self.address(name))
        notebook.wait_ready()
        return notebook

    def close_notebooks(self, keep_a_page=False):
        while self.notebooks:
            notebook = self.notebooks.pop()
            notebook.page.evaluate(SHUT_DOWN)
            if is_wanted := keep_a_page and not self._spare and notebook.can_be_used_again():
                notebook.close_tabs()
            if is_wanted and notebook.can_be_used_again():
                self._spare = notebook
            else:
                notebook.page.context.close()

    def _close_spare(self):
        if self._spare:
            self._spare.page.context.close()


class Notebook:
    patience = 20  # seconds

    def __init__(self, page, is_plain=False):
        self.page, self.browser_errors, self._is_plain = page, [], is_plain
        self.harmless = ["[anywidget] Failed to initialize model"]  # it says so on a busy machine, and then goes on
        page.on("pageerror", self._on_error)
        self.on_dialog = lambda dialog: dialog.accept()
        page.on("dialog", self.on_dialog)

    def can_be_used_again(self):
        page = self.page
        is_as_it_began = page.viewport_size == LAPTOP["viewport"] and page.context.pages == [page]
        return self._is_plain and is_as_it_began and not self.browser_errors and not page.locator(".jp-Dialog").count()

    def close_tabs(self):
        self.harmless.append("null (reading 'promise')")  # JupyterLab may still call a closed tab's debouncer
        self.page.evaluate(CLOSE_TABS)

    def open_tab(self, path):
        """When its last tab closes, JupyterLab opens a Launcher, which may come after this and take the front."""
        tab = self.page.evaluate(
            "path => jupyterapp.commands.execute('docmanager:open', {path}).then(it => it.id)", path
        )
        self.page.wait_for_function(
            f"id => {PANEL}?.id == id ? {PANEL}.context.isReady : void jupyterapp.shell.activateById(id)",
            arg=tab,
            polling=50,
        )
        self.wait_ready()

    def _on_error(self, error):
        if not any(words in str(error) for words in self.harmless):
            self.browser_errors.append(str(error))

    def wait_ready(self):
        self.page.wait_for_function(READY, timeout=120_000)

    def command(self, name):
        """Run a JupyterLab command to its end. The status light is no guide: it flickers with widget messages."""
        self.page.evaluate(
            """name => Promise.race([window.jupyterapp.commands.execute(name).then(() => 0),
                new Promise((_, fail) => setTimeout(() => fail(Error('no end to ' + name)), 180000))])""",
            name,
        )

    def run_all(self):
        self.command("notebook:run-all-cells")
        return self

    def cell(self, index):
        """The cell, scrolled to if none of it is in view: JupyterLab lays out only the cells near the window."""
        self.page.evaluate(
            f"""async i => {{ const notebook = {PANEL}.content, view = notebook.outerNode.getBoundingClientRect();
                const box = notebook.widgets[i].node.getBoundingClientRect();
                if (box.bottom <= view.top || box.top >= view.bottom) await notebook.scrollToItem(i, 'start') }}""",
            index,
        )
        tab = self.page.evaluate(f"{PANEL}.id")  # the tabs behind it count as visible too
        return self.page.locator(f"[id='{tab}'] .jp-Cell[data-windowed-list-index='{index}']")

    def select(self, index):
        self.cell(index).locator(".jp-InputArea").click(position={"x": 120, "y": 10})
        self.page.wait_for_function(f"i => {PANEL}.content.activeCellIndex == i", arg=index)

    def start_cell(self, index):
        """Click in the cell and press Shift+Enter."""
        self.select(index)
        self.page.keyboard.press("Shift+Enter")

    def run_cell(self, index, start=None):
        """Start a code cell, with Shift+Enter unless another way is given, and wait for its end."""
        model = self.page.evaluate_handle(
            f"""i => {{ const cell = {PANEL}.content.model.cells.get(i);
                cell.executionCount = null; return cell }}""",
            index,
        )
        start() if start else self.start_cell(index)
        self.page.wait_for_function("cell => cell.executionCount !== null", arg=model, timeout=180_000)

    def active(self):
        """The id of the box that has the keys."""
        return self.page.evaluate(f"{PANEL}.content.activeCell.model.id")

    def cells(self):
        return self.page.evaluate(f"() => {PANEL}.content.model.toJSON().cells")

    def index_of(self, text):
        """The last code cell that starts with this text. One that runs a broken copy does not count."""
        code = {n: cell["source"] for n, cell in enumerate(self.cells()) if cell["cell_type"] == "code"}
        return max(n for n, source in code.items() if source.startswith(text) and "(broken_" not in source)

    def write(self, index, source):
        self.page.evaluate(f"([i, s]) => {PANEL}.content.model.cells.get(i).sharedModel.setSource(s)", [index, source])

    def output(self, cell):
        index = self.index_of(cell) if isinstance(cell, str) else cell
        return self.cell(index).locator(".jp-OutputArea")

    def board(self, cell):
        return LiveBoard(self, self.output(cell))

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.sleep(0.05)

    def sleep(self, seconds):
        self.page.wait_for_timeout(seconds * 1000)

    def until(self, test, seconds=None):
        deadline = time.monotonic() + (seconds or self.patience)
        while not test():
            assert time.monotonic() < deadline, "it never happened"
            self.sleep(0.05)

    def wait_for(self, expression):
        self.until(lambda: self.value(f"bool({expression})"))

    def scroll(self, pixels):
        self.page.mouse.move(700, 300)
        self.page.mouse.wheel(0, pixels)
        self.sleep(0.5)

    def in_view(self, locator):
        """Is all of it inside the notebook's part of the window?"""
        box, view = locator.bounding_box(), self.page.locator(".jp-Notebook:visible").bounding_box()
        return view["y"] - 1 <= box["y"] and box["y"] + box["height"] <= view["y"] + view["height"] + 1

    def value(self, expression):
        """A literal, evaluated silently in the notebook's kernel."""
        reply = self.page.evaluate(
            f"""e => Promise.race([new Promise(done => setTimeout(() => done(null), 20000)),
                {PANEL}.sessionContext.session.kernel
                    .requestExecute({{code: '', silent: true, user_expressions: {{e}}}})
                    .done.then(reply => reply.content.user_expressions.e)])""",
            f"repr(({expression}))",
        )
        if reply is None or reply["status"] != "ok":
            raise RuntimeError(f"{expression}: {reply['evalue'] if reply else 'the kernel does not answer'}")
        return ast.literal_eval(ast.literal_eval(reply["data"]["text/plain"]))

    def frames_sent(self):
        """How many drawing messages have reached this page since the first call."""
        return self.page.evaluate(
            f"""() => {{ if (window.frames_sent === undefined) {{ window.frames_sent = 0;
                {PANEL}.sessionContext.session.kernel.iopubMessage.connect((_, message) => {{
                    if (message.header.msg_type == 'comm_msg') window.frames_sent++ }}) }}
                return window.frames_sent }}"""
        )


class LiveBoard:
    def __init__(self, notebook, area):
        self.notebook, self.area, self.canvas = notebook, area, area.locator("canvas").first
        notebook.until(lambda: self.pixels()[..., 3].all())

    def pixels(self):
        """The canvas's own pixels, as rows of RGBA."""
        data = self.canvas.evaluate("canvas => canvas.toDataURL()").partition(",")[2]
        return np.array(Image.open(io.BytesIO(base64.b64decode(data))))

    def color_at(self, x, y):
        return "#{:02x}{:02x}{:02x}".format(*self.pixels()[2 * y, 2 * x])

    def click(self, x=100, y=100):
        self.canvas.click(position={"x": x, "y": y})

    def button(self, text):
        self.area.get_by_role("button", name=text, exact=True).first.click()

    def choose(self, menu, option):
        self.area.get_by_label(menu).first.select_option(label=option)

    def shows(self, text):
        self.notebook.until(lambda: text in self.area.inner_text())
        return True

    def has_keyboard(self):
        return self.canvas.evaluate("canvas => canvas.closest('.tetris-stage').contains(document.activeElement)")

    def is_running(self):
        return self.area.locator(".running").count() > 0
