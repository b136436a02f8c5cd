"""A shared server: 30 kernels that each run a game, beside 30 idle ones. No browser is attached.

python benchmarks/kernels.py
"""

import time
from contextlib import ExitStack
from queue import Empty
from statistics import median
from subprocess import DEVNULL

import psutil
from jupyter_client.manager import start_new_kernel

from tetris_edu._notebooks.copies import LESSON_FOLDER

STUDENTS, SECONDS = 30, 30
GAME = """from tetris_edu.lesson import my_game
from IPython.display import display
display(board := my_game(lesson=8))  # on all 26 answers in the solved lessons
"""


def frames_from(client):
    count = 0
    try:
        while True:
            message = client.get_iopub_msg(timeout=0)
            count += message["msg_type"] == "comm_msg" and bool(message["buffers"])
    except Empty:
        return count


def measure(name, *cells):
    with ExitStack() as stack:
        clients, processes = [], []
        for _ in range(STUDENTS):
            manager, client = start_new_kernel(cwd=str(LESSON_FOLDER / "solutions"), stderr=DEVNULL)
            stack.callback(manager.shutdown_kernel, now=True)
            stack.callback(client.stop_channels)
            clients.append(client)
            processes.append(psutil.Process(manager.provisioner.pid))
        for cell in cells:
            for client in clients:
                assert client.execute(cell, reply=True, timeout=120)["content"]["status"] == "ok"
        for client, process in zip(clients, processes, strict=True):
            frames_from(client)
            process.cpu_percent()
        time.sleep(SECONDS)
        ticks = [frames_from(client) / SECONDS for client in clients]
        cpu = sum(process.cpu_percent() for process in processes)
        memory = [process.memory_info().rss / 1e6 for process in processes]
    print(
        f"{name:<8} resident memory: median {median(memory):.0f} MB, most {max(memory):.0f} MB;  "
        f"ticks a second: median {median(ticks):.2f}, least {min(ticks):.2f};  all together {cpu:.0f}% of one core"
    )
    return median(memory)


if __name__ == "__main__":
    idle = measure("idle", "pass")
    playing = measure("playing", GAME, "board.live._act(board.live._session.resume)")
    print(
        f"A student who plays needs {playing / idle:.2f} times the memory of an idle kernel. "
        f"A game ticks 2 times a second."
    )
