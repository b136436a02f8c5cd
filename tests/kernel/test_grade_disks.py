"""A full disk or a locked file stops the run by name, and leaves the last results whole."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hand_ins import GRADE, RIGHT, WRONG, contents, grade, marks_in, notebook, write

from tetris_edu._cli import main
from tetris_edu._grading.output import Output


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    grade(write(folder / "in", {"Ann.ipynb": notebook(WRONG), "Bo.ipynb": notebook(WRONG)}), folder / "out")
    return contents(folder / "out")


def publish(folder):
    output = Output(folder / "out", folder / "in", ["grades.csv", "report.html"])
    with output.replacing():
        for name in ("feedback/Ann.html", "feedback/Cy.html", "grades.csv", "report.html"):
            output.write(name, b"new")


@pytest.mark.parametrize("method", ["open", "replace"])
def test_whichever_step_fails_the_results_are_all_old_or_all_new(tmp_path, monkeypatch, first_run, method):
    def results():
        return {name: data for name, data in contents(out).items() if name != ".tetris-edu-grades.json"}

    out, real = write(tmp_path / "out", first_run), getattr(Path, method)
    before = results()
    for failing in range(1, 100):
        calls = []

        def full(path, *arguments, calls=calls, failing=failing, **keywords):
            calls.append(path)
            if len(calls) == failing:
                raise OSError(errno.ENOSPC, "No space left on device")
            return real(path, *arguments, **keywords)

        with monkeypatch.context() as patch:
            patch.setattr(Path, method, full)
            try:
                publish(tmp_path)
                break
            except OSError:
                pass
        assert results() == before
    assert failing > 10 and list(results().values()) == [b"new"] * 4


def test_a_full_out_disk_is_named_and_the_next_run_works(tmp_path, monkeypatch, capsys, first_run):
    def write_until_full(output, name, data):
        raise OSError(errno.ENOSPC, "No space left on device")

    out = write(tmp_path / "out", first_run)
    command = ["grade", str(write(tmp_path / "in", {"Ann.ipynb": notebook(RIGHT)})), "--out", str(out)]
    with monkeypatch.context() as patch:
        patch.setattr(Output, "write", write_until_full)
        assert main(command) == 1
    assert f"the disk that holds {out} is full" in capsys.readouterr().err and contents(out) == first_run
    assert main(command) == 0 and marks_in(out)["Ann"]["total"] == "1"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot limit the size of a file")
def test_a_disk_with_little_room_stops_the_run_and_gives_no_zeros(tmp_path, first_run):
    def little_room():
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (12_000, 12_000))

    out = write(tmp_path / "out", first_run)
    command = [*GRADE, str(write(tmp_path / "in", {"Ann.ipynb": notebook(RIGHT)})), "--out", str(out)]
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    done = subprocess.run(command, capture_output=True, text=True, env=environment, preexec_fn=little_room)
    assert done.returncode == 1 and "so no results were changed" in done.stderr
    assert contents(out) == first_run
