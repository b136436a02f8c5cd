"""A real JupyterHub with two users, set up as docs/setup.md says: `watch` shows their work, and `grade` marks it."""

import contextlib
import os
import re
import subprocess
import sys
import time
from pathlib import Path

import pytest
import requests
from classroom import Server, session
from hand_ins import grade, solutions
from lab import LAPTOP, Notebook, free_port, stop
from work_panel import answer

ROOT = Path(__file__).parents[2]
# One system user plays both students, and everything listens on loopback.
FOR_THE_TEST = """
c.JupyterHub.authenticator_class, c.JupyterHub.spawner_class = "dummy", "simple"
c.Authenticator.allowed_users = {{"ann", "bo"}}
c.SimpleLocalProcessSpawner.home_dir_template = {homes!r} + "/{{username}}"
c.JupyterHub.bind_url, c.JupyterHub.hub_bind_url, c.ConfigurableHTTPProxy.api_url = {addresses!r}
c.Spawner.args = ["--allow-root", "--LabApp.expose_app_in_browser=True", "--LabApp.news_url="]
c.Spawner.args += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
c.Spawner.args += ["--LabApp.extension_manager=readonly", "--LanguageServerManager.autodetect=False"]
c.Spawner.http_timeout = 120
"""


@pytest.fixture
def hub(tmp_path):
    pytest.importorskip("jupyterhub", reason="JupyterHub is not installed: `.ci/run hub` tests it")
    [recipe] = re.findall(
        r"```python\n(# jupyterhub_config.py.*?)```", (ROOT / "docs/setup.md").read_text(encoding="utf-8"), re.S
    )
    addresses = [f"http://127.0.0.1:{free_port()}" for _ in range(3)]
    (tmp_path / "jupyterhub_config.py").write_text(
        recipe + FOR_THE_TEST.format(homes=str(tmp_path / "home"), addresses=addresses)
    )
    path = os.pathsep.join([str(Path(sys.executable).parent), str(ROOT / "node_modules/.bin"), os.environ["PATH"]])
    process = subprocess.Popen([sys.executable, "-m", "jupyterhub"], cwd=tmp_path, env=os.environ | {"PATH": path})
    try:
        while True:
            assert process.poll() is None
            with contextlib.suppress(requests.ConnectionError):
                if session().get(f"{addresses[0]}/hub/login").ok:
                    break
            time.sleep(0.3)
        yield addresses[0]
    finally:
        stop(process)


def test_two_users_do_an_exercise_and_the_teacher_watches_and_marks(hub, browser, tmp_path):
    for user, text in {"ann": solutions(0)["cells_in"], "bo": "def cells_in(rows):\n    return rows"}.items():
        page = browser.new_context(**LAPTOP).new_page()
        page.set_default_timeout(120_000)
        page.goto(hub)
        page.fill("[name=username]", user)
        page.fill("[name=password]", "any")
        page.keyboard.press("Enter")
        page.wait_for_url("**/00_play.ipynb")
        lesson = Notebook(page)
        lesson.wait_ready()
        lesson.run_cell(1)
        page.locator(".tetris-work").wait_for()
        answer(lesson, "cells_in", text)
    with Server("watch", tmp_path / "home") as server:
        teacher = browser.new_context(**LAPTOP).new_page()
        teacher.goto(server.teacher)
        teacher.get_by_label("ann · cells_in · right").wait_for()
        teacher.get_by_label("bo · cells_in · not right yet").click()
        teacher.locator("#source").get_by_text("return rows").wait_for()
        assert not teacher.get_by_label("Your comment").count()
    marks = grade(tmp_path / "home", tmp_path / "marks")
    assert {name: row["cells_in"] for name, row in marks.items()} == {"ann": "1", "bo": "0"}
