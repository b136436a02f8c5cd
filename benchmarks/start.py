"""The first `python course.py start`, beside a plain venv, `pip install .` and `tetris-edu start`. Not for Windows.

Each is timed from a fresh copy of the project, with no pip cache, until JupyterLab answers and has run lesson 0's
first cell. No browser is attached.

python benchmarks/start.py
"""

import json
import os
import resource
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

import requests
import websocket
from jupyter_client.session import Session

ROOT, ROUNDS = Path(__file__).parent.parent, 3
WAYS = {
    "venv and pip": [
        [sys.executable, "-m", "venv", ".venv"],
        [".venv/bin/pip", "install", "."],
        [".venv/bin/tetris-edu", "start"],
    ],
    "course.py": [[sys.executable, "course.py", "start"]],
}


def run_first_cell(port, token):
    api, login = f"127.0.0.1:{port}/api", {"Authorization": f"token {token}"}
    requests.get(f"http://127.0.0.1:{port}/lab", headers=login).raise_for_status()
    cells = requests.get(f"http://{api}/contents/00_play.ipynb", headers=login).json()["content"]["cells"]
    code = next(cell["source"] for cell in cells if cell["cell_type"] == "code")
    kernel = requests.post(f"http://{api}/kernels", headers=login).json()["id"]
    with closing(websocket.create_connection(f"ws://{api}/kernels/{kernel}/channels", header=login)) as channels:
        request = Session().msg("execute_request", {"code": code, "silent": False})
        channels.send(json.dumps(request | {"channel": "shell"}, default=str))
        while isinstance(reply := channels.recv(), bytes) or json.loads(reply)["msg_type"] != "execute_reply":
            pass
    assert json.loads(reply)["content"]["status"] == "ok", reply


def first_start(commands, folder):
    """Seconds by the clock, and seconds of processor time."""
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".*", "__pycache__", "my-tetris"))
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port, token = probe.getsockname()[1], secrets.token_hex(16)
    options = ["--no-browser", "--ip=127.0.0.1", f"--port={port}", f"--IdentityProvider.token={token}"]
    where = {"cwd": folder, "env": os.environ | {"PIP_NO_CACHE_DIR": "1"}}
    where |= {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "start_new_session": True}
    began, used = time.monotonic(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    for command in commands[:-1]:
        subprocess.run(command, check=True, **where)
    with subprocess.Popen(commands[-1] + options, **where) as server:
        try:
            while server.poll() is None and not listens(port):
                time.sleep(0.1)
            run_first_cell(port, token)
            seconds = time.monotonic() - began
            requests.post(f"http://127.0.0.1:{port}/api/shutdown", params={"token": token})
            server.wait(60)  # a process's time is counted only once its parent has waited for it
        finally:
            if server.poll() is None:
                os.killpg(server.pid, signal.SIGTERM)
    return seconds, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


if __name__ == "__main__":
    ratios = []
    for _ in range(ROUNDS):
        times = []
        for name, commands in WAYS.items():
            with tempfile.TemporaryDirectory() as folder:
                times.append(first_start(commands, Path(folder, "course")))
            print(f"{name:<13} {times[-1][0]:5.1f} s by the clock, {times[-1][1]:5.1f} s of processor", flush=True)
        ratios.append([ours / plain for plain, ours in zip(*times, strict=True)])
    clock, processor = map(median, zip(*ratios, strict=True))
    print(f"course.py takes {clock:.2f} of the time by the clock, and {processor:.2f} of the processor time (medians).")
