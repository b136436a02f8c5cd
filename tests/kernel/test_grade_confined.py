"""Whatever a hand-in does, it reaches nothing of anybody else's, costs only its own exercise, and leaves nothing."""

import contextlib
import os
import re
import select
import signal
import socket
import subprocess
import sys
import time

import psutil
import pytest
from hand_ins import GRADE, RIGHT, SNOOPER, SPOILER, contents, grade, notebook, reaching_out, solutions, write
from sweeps import long

from tetris_edu._browser import deno

# The body of find_full_rows, which has right answers before and after it, and what its feedback must say.
TROUBLES = {
    "syntax": ("return [", "SyntaxError"),
    "loop": ("while True: pass", "took too long"),
    "long_c_call": ("return sum(range(10**15))", "one very long step"),
    "sleep": ("import time; time.sleep(1000)", "<code>sleep</code> very long"),
    "exit": ("import os; os._exit(0)", "Python itself ended"),
    "abort": ("import os; os.abort()", "Python itself ended"),
    "javascript": ("import _pyodide_core; return _pyodide_core.to_js([1])", "Python itself ended"),
    "memory": ("return b'x' * 300 * 10**6", "MemoryError"),
    "disk": ("open('big', 'wb').truncate(10**9)", "No space left"),
    "patch": ("import builtins; np.zeros = np.array = builtins.range = None", "Python itself ended"),
    "stdin": ("import os, sys; os.write(1, b'[]\\n'); return sys.stdin.read()", "That is text"),
}


def lesson_with(body):
    answers = solutions(5) | {"find_full_rows": f"def find_full_rows(board):\n    {body}"}
    return notebook(*answers.values())


def wait_until(condition):
    for _ in range(2400):
        if found := condition():
            return found
        time.sleep(0.05)
    pytest.fail("It never happened.")


def has_ended(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@long
def test_trouble_costs_only_its_own_exercise(tmp_path):
    write(tmp_path / "in", {f"{name}/a.ipynb": lesson_with(body) for name, (body, _) in TROUBLES.items()})
    marks = grade(tmp_path / "in", tmp_path / "out", "--seconds", "2", "--memory", "100")
    expected = dict.fromkeys(solutions(5), "1") | {"find_full_rows": "0", "total": "4"}
    assert marks == dict.fromkeys(TROUBLES, expected)
    for name, (_, words) in TROUBLES.items():
        assert words in (tmp_path / f"out/feedback/{name}.html").read_text(encoding="utf-8"), name


def test_a_box_that_ends_or_spoils_python_costs_no_mark(tmp_path):
    spoiler = solutions(5)["save_piece"].replace("    return", "    np.roll = None\n    return")
    victim = "def score_for(lines):\n    return int(np.roll([lines, 10], 1).prod())"
    stuck = "sum(range(10**15))\nimport posix\nposix._exit(0)\npoints = 10\ndef score_for(n): return points * n"
    books = {"Ann": notebook(spoiler, victim), "Bo": notebook(victim), "Cy": notebook(stuck)}
    write(tmp_path / "in", {f"{name}/a.ipynb": book for name, book in books.items()})
    marks = grade(tmp_path / "in", tmp_path / "out", "--jobs", "1", "--seconds", "2")
    assert [row["total"] for row in marks.values()] == ["2", "1", "1"]


def test_a_hand_in_reaches_no_file_no_network_no_program_and_no_other_student(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        answers = {"A": SPOILER, "Out": reaching_out(server.getsockname()[1], tmp_path), "Z": SNOOPER}
        write(tmp_path / "in", {f"{name}/a.ipynb": notebook(code) for name, code in answers.items()})
        before = contents(write(tmp_path, {"teacher.txt": b"mine"}))
        marks = grade(tmp_path / "in", tmp_path / "out", "--jobs", "1", TEACHERS_SECRET="secret")
        assert select.select([server], [], [], 0)[0] == []  # not even a connection
    assert {name: (row["score_for"], row["total"]) for name, row in marks.items()} == {
        "A": ("0", "0"),
        "Out": ("0", "0"),
        "Z": ("1", "1"),
    }
    assert "Ways that were open: 0 []" in (tmp_path / "out/feedback/Out.html").read_text(encoding="utf-8")
    assert {path: data for path, data in contents(tmp_path).items() if not path.startswith("out/")} == before


def test_the_same_answer_finds_its_ways_open_where_nothing_confines_it(tmp_path, monkeypatch):
    monkeypatch.setenv("TEACHERS_SECRET", "secret")
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        pytest.raises(ValueError, match="read.*remove.*connect.*envir"),
    ):
        code = reaching_out(server.getsockname()[1], write(tmp_path, {"teacher.txt": b"mine"}))
        exec(code.replace("socket.__file__", "os.devnull") + "score_for(1)", {})


def test_deno_itself_has_no_permission_whatever_the_user_has_set(tmp_path, monkeypatch):
    kinds = ["read", "write", "net", "env", "run", "ffi", "sys"]
    script = f"for (const name of {kinds}) console.log((await Deno.permissions.query({{name}})).state)"
    write(tmp_path, {"ask.js": script.encode(), "deno.json": b'{"permissions": {"default": {"all": true}}}'})
    monkeypatch.setenv("DENO_COMPAT", "1")
    command, environment = deno.command(tmp_path / "ask.js")
    told = subprocess.check_output(command, env=environment, cwd=tmp_path, text=True)
    assert told.split() == ["prompt"] * len(kinds) and "--no-prompt" in command


def test_after_the_first_time_it_needs_no_internet_and_before_that_it_says_so(tmp_path):
    write(tmp_path / "in", {"Ann.ipynb": notebook(RIGHT)})
    grade(tmp_path / "in", tmp_path / "out")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        offline = dict.fromkeys(["PIP_INDEX_URL", "NPM_CONFIG_REGISTRY"], f"http://127.0.0.1:{closed.getsockname()[1]}")
        assert grade(tmp_path / "in", tmp_path / "out", **offline, NO_PROXY="127.0.0.1")["Ann"]["total"] == "1"
        with pytest.raises(AssertionError, match="Is this machine online"):
            grade(
                tmp_path / "in",
                tmp_path / "out",
                **offline,
                NO_PROXY="127.0.0.1",
                TETRIS_EDU_CACHE=str(tmp_path / "new"),
            )


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl+C to one process")
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_stopping_the_grader_leaves_nothing_running(tmp_path, how):
    write(tmp_path / "in", {"Ann/a.ipynb": notebook(RIGHT), "Bo/a.ipynb": lesson_with("return sum(range(10**15))")})
    with subprocess.Popen(
        [*GRADE, str(tmp_path / "in"), "--out", str(tmp_path / "out"), "--seconds", "500", "--jobs", "1"],
        stderr=subprocess.PIPE,
        env=os.environ,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a shell ignores it in background jobs
    ) as grader:
        try:
            assert grader.stderr.readline().startswith(b"Marked 1 of 2")
            [child] = psutil.Process(grader.pid).children()
            worked = sum(child.cpu_times()[:2])
            wait_until(lambda: sum(child.cpu_times()[:2]) > worked + 1.5)
        finally:
            grader.send_signal(getattr(signal, how))
        assert b"Traceback" not in grader.communicate()[1]
    wait_until(lambda: has_ended(child))
    assert not (tmp_path / "out/grades.csv").exists() and (how == "SIGKILL" or grader.returncode == 130)


def test_an_answer_can_use_pythons_own_library_as_it_does_in_a_notebook(tmp_path):
    uses = [
        "datetime.datetime.now().strftime('%A')",
        "time.sleep(0.001), time.localtime(), time.perf_counter(), time.process_time()",
        "random.SystemRandom().random(), uuid.uuid4(), os.urandom(2), os.getpid(), os.getcwd()",
        "np.random.default_rng().random(), np.linalg.inv(np.eye(2)), np.fft.fft([1]), np.ma.array([1]), np.unique([1])",
        "decimal.Decimal(1) / 3, fractions.Fraction(1, 3), statistics.mean([1]), hashlib.md5(b''), zlib.crc32(b'')",
        "warnings.warn('x'), logging.warning('x'), pprint.pprint([1]), inspect.stack(0), shutil.get_terminal_size()",
        "tempfile.TemporaryFile().close(), pathlib.Path('x').write_text('x'), os.rename('x', 'y'), glob.glob('*')",
        "__import__('ipycanvas').hold_canvas, __import__('IPython.display')",
    ]
    modules = ", ".join(sorted(set(re.findall(r"(?<![\w.'])([a-z]+)\.", " ".join(uses))) - {"np"}))
    answers = [f"import {modules}\ndef score_for(n):\n    n == 1 and ({use})\n    return 10 * n" for use in uses]
    write(tmp_path / "in", {f"{at}/a.ipynb": notebook(answer) for at, answer in enumerate(answers)})
    assert [row["total"] for row in grade(tmp_path / "in", tmp_path / "out").values()] == ["1"] * len(uses)


def test_a_nap_is_no_timeout(tmp_path):
    """To the answer, a nap is what a busy machine is."""
    naps = "import time\nnaps = [0.7]\ndef score_for(lines):\n    while naps:\n        time.sleep(naps.pop())\n"
    write(tmp_path / "in", {"Ann/a.ipynb": notebook(naps + "    return 10 * lines")})
    assert grade(tmp_path / "in", tmp_path / "out", "--seconds", "0.3")["Ann"]["score_for"] == "1"
