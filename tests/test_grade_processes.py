"""Whatever one answer does, it costs only that exercise, and leaves nothing running."""

import contextlib
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest
from hand_ins import GRADE, RIGHT, contents, grade, notebook, solutions, write

from tetris_edu._grading import supervisor
from tetris_edu._grading.records import Mark

# The body of find_full_rows, which has right answers before and after it, and what its feedback must say.
TROUBLES = {
    "syntax": ("return [", "SyntaxError"),
    "loop": ("while True: pass", "took too long"),
    "long_c_call": ("return sum(range(10**15))", "one very long step"),
    "sleep": ("import time; time.sleep(1000)", "kept waiting"),
    "exit": ("import os; os._exit(0)", "Python itself ended"),
    "abort": ("import os; os.abort()", "Python itself ended"),
    "memory": ("import time; rows = b'x' * 300 * 10**6; time.sleep(1000)", "emory"),
    "patch": ("import builtins; np.zeros = np.array = builtins.range = None", "Python itself ended"),
    "stdin": ("import os, sys; os.write(1, b'[]\\n'); return sys.stdin.read()", "That is text"),
}


def lesson_with(body):
    answers = solutions(5) | {"find_full_rows": f"def find_full_rows(board):\n    {body}"}
    return notebook(*answers.values())


def wait_until(condition):
    for _ in range(1200):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("It never happened.")


def has_ended(pid):
    with contextlib.suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    return True


@pytest.mark.parametrize(
    ("no_fork", "names"),
    [("", list(TROUBLES)), ("1", ["exit", "patch"])],
    ids=["this system's way", "the way of Windows and macOS"],
)
def test_trouble_costs_only_its_own_exercise(tmp_path, no_fork, names):
    write(tmp_path / "in", {f"{name}/a.ipynb": lesson_with(TROUBLES[name][0]) for name in names})
    options = ["--lessons", "5", "--seconds", "2", "--memory", "100", "--jobs", "4"]
    marks = grade(tmp_path / "in", tmp_path / "out", *options, TETRIS_EDU_NO_FORK=no_fork)
    expected = dict.fromkeys(solutions(5), "1") | {"find_full_rows": "0", "total": "4"}
    assert marks == dict.fromkeys(names, expected)
    for name in names:
        assert TROUBLES[name][1] in (tmp_path / f"out/feedback/{name}.html").read_text(encoding="utf-8")


def test_a_right_answer_that_spoils_its_process_costs_nothing(tmp_path):
    spoiler = solutions(5)["save_piece"].replace("    return", "    np.roll = None\n    return")
    victim = "def score_for(lines):\n    return int(np.roll([lines, 10], 1).prod())"
    write(tmp_path / "in", {"Ann/a.ipynb": notebook(spoiler, victim), "Bo/a.ipynb": notebook(victim)})
    marks = grade(tmp_path / "in", tmp_path / "out", "--jobs", "1")
    assert (marks["Ann"]["total"], marks["Bo"]["total"]) == ("2", "1")


def test_code_runs_in_a_scratch_folder_and_what_it_starts_is_ended(tmp_path):
    own_session = sys.platform == "linux"  # elsewhere a process can get away like that
    starter = f"""
import os, subprocess, sys
def started():
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(99)"], start_new_session={own_session})
    open("a.ipynb", "w").close()
    with open({str(tmp_path / "log")!r}, "a") as log:
        print(child.pid, os.getcwd(), file=log)
    return 10
points = started()
def score_for(lines):
    return points * lines"""
    before = contents(write(tmp_path / "in", {"Ann/a.ipynb": notebook(starter)}))
    assert grade(tmp_path / "in", tmp_path / "out")["Ann"]["score_for"] == "1"
    assert contents(tmp_path / "in") == before
    for pid, folder in (line.split(" ", 1) for line in (tmp_path / "log").read_text().splitlines()):
        assert has_ended(int(pid)) and not os.path.exists(folder)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl+C to one process")
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_stopping_the_grader_leaves_nothing_running(tmp_path, how):
    body = f"import time; open({str(tmp_path / 'asleep')!r}, 'w').close(); time.sleep(1000)"
    write(tmp_path / "in", {"Ann/a.ipynb": lesson_with(body), "Bo/a.ipynb": notebook(RIGHT)})
    command = [*GRADE, str(tmp_path / "in"), "--out", str(tmp_path / "out"), "--seconds", "500"]
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        env=os.environ | {"TMPDIR": str(tmp_path)},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a shell ignores it in background jobs
    ) as grader:
        try:
            wait_until((tmp_path / "asleep").exists)
            family = psutil.Process(grader.pid).children(recursive=True)
        finally:
            grader.send_signal(getattr(signal, how))
        assert b"Traceback" not in grader.communicate()[1]
    assert len(family) >= 2
    wait_until(lambda: all(has_ended(process.pid) for process in family))
    assert not (tmp_path / "out/grades.csv").exists()
    if how == "SIGINT":
        assert grader.returncode == 130 and not list(tmp_path.glob("tetris-edu-*"))


def test_time_without_the_processor_is_no_timeout(tmp_path):
    """To the process, a nap is what a busy machine is."""
    naps = "import time\nnaps = [0.7]\ndef score_for(lines):\n    while naps:\n        time.sleep(naps.pop())\n"
    write(tmp_path / "in", {"Ann/a.ipynb": notebook(naps + "    return 10 * lines")})
    assert grade(tmp_path / "in", tmp_path / "out", "--seconds", "0.3")["Ann"]["score_for"] == "1"


def test_only_well_formed_marks_are_taken_from_a_students_process(tmp_path):
    lines = b'\x80\x04K\x01.\n3\n["a", "great"]\n["a", "passed", []]\n["a", "wrong"]\n["b", "pas'
    assert supervisor._marks_in(write(tmp_path, {"marks": lines}) / "marks") == [Mark("a", "wrong")]
