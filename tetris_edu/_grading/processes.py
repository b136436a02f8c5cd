"""Starting, limiting and ending processes: everything in the grader that differs from system to system."""

import contextlib
import ctypes
import os
import signal
import subprocess
import sys
import time
from typing import Any

import psutil

# Forking saves a second of imports for each process. Windows has no fork, and on macOS it is not safe.
FORKS = sys.platform == "linux" and not os.environ.get("TETRIS_EDU_NO_FORK")
_MOST_WRITTEN = 50 * 2**20  # bytes in one file
_PR_SET_CHILD_SUBREAPER = 36


def cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def start_module(module: str, *arguments: str, **streams: Any) -> "subprocess.Popen[bytes]":
    """Run a module beyond the reach of Ctrl+C, which only the grader itself should act on.

    -P keeps a student's numpy.py in the current folder from being imported. One thread for NumPy keeps a fork safe.
    """
    command = [sys.executable, "-P", "-m", module, *arguments]
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "MPLBACKEND": "Agg"}
    flags = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
    return subprocess.Popen(command, env=environment, start_new_session=True, creationflags=flags, **streams)


def adopt_orphans() -> None:
    """On Linux, keep whatever a student's code starts among this process's descendants, even if its parent dies."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def confine(megabytes: int) -> None:
    """Cut this process off from the grader's streams, and have the system limit it, where the system can."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    if sys.platform != "win32":
        import resource

        with contextlib.suppress(OSError):  # it leads a session already
            os.setsid()
        limits = {resource.RLIMIT_CORE: 0, resource.RLIMIT_FSIZE: _MOST_WRITTEN}
        if sys.platform == "linux":
            limits[resource.RLIMIT_AS] = psutil.Process().memory_info().vms + megabytes * 2**20
        for kind, most in limits.items():
            with contextlib.suppress(ValueError, OSError, OverflowError):  # a lower limit is in force
                resource.setrlimit(kind, (most, most))


def is_alive(process: psutil.Process) -> bool:
    with contextlib.suppress(psutil.Error):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def _living(parent: psutil.Process) -> list[psutil.Process]:
    with contextlib.suppress(psutil.Error):
        return list(filter(is_alive, parent.children(recursive=True)))
    return []


def used_by_descendants() -> tuple[float, int]:
    """Seconds of processor time, and bytes of memory."""
    seconds, memory = 0.0, 0
    for process in _living(psutil.Process()):
        with contextlib.suppress(psutil.Error):
            seconds += sum(process.cpu_times()[:2])
            memory += process.memory_info().rss
    return seconds, memory


def end_descendants(parent: psutil.Process) -> None:
    for _ in range(200):  # one of them may start another meanwhile
        if not (living := _living(parent)):
            return
        for process in living:
            with contextlib.suppress(psutil.Error):
                process.kill()
        time.sleep(0.005)


def clear_up_after(pid: int) -> None:
    """End a student's process, and all that it started."""
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            os.killpg(pid, signal.SIGKILL)
    end_descendants(psutil.Process())
    if sys.platform != "win32":
        with contextlib.suppress(ChildProcessError):
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass


def end_family(process: "subprocess.Popen[bytes]") -> None:
    if process.poll() is None:
        with contextlib.suppress(psutil.Error):
            (parent := psutil.Process(process.pid)).suspend()  # or it would replace the children that are ended
            end_descendants(parent)
        process.kill()
    process.wait()
