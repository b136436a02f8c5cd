"""What course.py decides to install. pip is a stand-in here, and .ci/run uses the real one."""

import importlib.util
import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FIRST_START = ["venv", "pip", "libraries", "course"]


class Checkout:
    """A small copy of the project, whose course.py has its commands noted instead of run."""

    def __init__(self, folder):
        self.folder, self.failing, self.interrupted = folder, set(), set()
        for name in ["tetris_edu/region.py", "lessons/00_play.ipynb"]:
            self.write(name)
        for name in ["course.py", "pyproject.toml"]:
            shutil.copy(ROOT / name, folder)

    def write(self, name, text="text"):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")

    def edit_pyproject(self, old, new):
        self.write("pyproject.toml", (ROOT / "pyproject.toml").read_text(encoding="utf-8").replace(old, new))

    def run(self, *arguments):
        """The steps taken before the command itself, each with its command line."""
        spec = importlib.util.spec_from_file_location("course", self.folder / "course.py")
        spec.loader.exec_module(course := importlib.util.module_from_spec(spec))
        steps = {}

        def works(*command):
            words = [str(part) for part in command]
            signs = {"-c": "probe", "venv": "venv", "ensurepip": "ensurepip", "--python": "pip", "--no-deps": "course"}
            step = next((step for sign, step in signs.items() if sign in words), "libraries")
            if step != "probe":
                steps[step] = words
            if step in self.interrupted:
                raise KeyboardInterrupt
            if step == "venv" and step not in self.failing:
                shutil.rmtree(words[-1], ignore_errors=True)
                self.write(Path(words[-1], course.PYTHON))
            return step not in self.failing

        def run(*command):
            self.command = [str(part) for part in command]
            return 0

        course.works, course.run = works, run
        assert course.main(list(arguments)) == 0
        return steps


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # `test` changes the folder, and this changes it back
    return Checkout(tmp_path / "José 王")


@pytest.mark.parametrize("command", ["start", "init", "grade"])
def test_the_first_run_makes_a_plain_install_and_says_so_in_any_code_page(checkout, command, capsys):
    steps = checkout.run(command, "folder")
    assert list(steps) == FIRST_START
    assert not {"-e", "--editable"} & {word for words in steps.values() for word in words}
    assert checkout.command[-3:] == ["tetris_edu", command, "folder"]
    assert "Installing" in (said := capsys.readouterr().out) and said.isascii()


def test_a_later_start_installs_nothing(checkout):
    checkout.run("start")
    for name in ["tetris_edu/__pycache__/region.pyc", "lessons/.ipynb_checkpoints/a.ipynb", "my-tetris/a.ipynb"]:
        checkout.write(name)
    assert checkout.run("start") == {}


@pytest.mark.parametrize(
    "change",
    [
        lambda checkout: checkout.write("lessons/00_play.ipynb", "next"),
        lambda checkout: checkout.write("lessons/solutions/00_play.ipynb"),
        lambda checkout: checkout.write("tetris_edu/_grading/templates/style.css"),
        lambda checkout: (checkout.folder / "tetris_edu/region.py").unlink(),
        lambda checkout: (checkout.folder / "tetris_edu/region.py").rename(checkout.folder / "tetris_edu/shapes.py"),
        lambda checkout: checkout.edit_pyproject("description = ", "description =  "),
    ],
    ids=["edited", "solution", "added", "deleted", "renamed", "pyproject"],
)
def test_a_changed_course_is_copied_again_with_no_download(checkout, change):
    checkout.run("start")
    change(checkout)
    steps = checkout.run("start")
    assert list(steps) == ["course"] and "--no-build-isolation" in steps["course"]
    assert "--ignore-installed" not in steps["course"]  # or a deleted file would stay
    assert checkout.run("start") == {}


def test_a_new_library_is_installed_into_the_same_environment(checkout):
    checkout.run("start")
    checkout.edit_pyproject("dependencies = [", 'dependencies = ["six",')
    steps = checkout.run("start")
    assert list(steps) == FIRST_START[1:] and "six" in steps["libraries"]


def test_only_the_editable_install_is_made_again_when_the_folder_moves(checkout):
    checkout.run("start")
    checkout.run("test")
    os.chdir(checkout.folder.parent)  # Windows cannot move the current folder
    checkout.folder = checkout.folder.rename("moved").resolve()
    assert checkout.run("start") == {} and "libraries" in checkout.run("test")


def test_start_and_test_leave_each_other_alone(checkout):
    checkout.run("start")
    starts_with = checkout.command[0]
    assert "--editable" in checkout.run("test", "-x")["libraries"]
    assert checkout.command[0] != starts_with and (checkout.command[2], checkout.command[-1]) == ("pytest", "-x")
    assert checkout.run("start") == checkout.run("test") == {}


@pytest.mark.parametrize("step", FIRST_START[:3])
def test_an_interrupted_download_starts_again_from_nothing(checkout, step):
    checkout.interrupted = {step}
    with pytest.raises(KeyboardInterrupt):
        checkout.run("start")
    checkout.interrupted = set()
    assert list(checkout.run("start")) == FIRST_START


def test_an_interrupted_copy_is_written_over_even_if_the_change_is_undone(checkout):
    checkout.run("start")
    checkout.write("lessons/00_play.ipynb", "next")
    checkout.interrupted = {"course"}
    with pytest.raises(KeyboardInterrupt):
        checkout.run("start")
    checkout.write("lessons/00_play.ipynb")
    checkout.interrupted = set()
    steps = checkout.run("start")
    assert list(steps) == ["course"] and "--ignore-installed" in steps["course"]


@pytest.mark.parametrize("step", ["venv", "libraries", "course"])
def test_a_step_that_fails_stops_the_start_and_is_tried_again(checkout, step):
    checkout.failing = {step}
    with pytest.raises(SystemExit, match="message above"):
        checkout.run("start")
    checkout.failing = set()
    assert step in checkout.run("start")


def test_with_no_newer_pip_pythons_own_is_used(checkout):
    checkout.failing = {"pip"}
    assert list(checkout.run("start")) == ["venv", "pip", "ensurepip", "libraries", "course"]


@pytest.mark.parametrize(("failing", "steps"), [(set(), FIRST_START[1:]), ({"probe"}, FIRST_START)])
def test_an_environment_made_another_way_is_kept_if_its_python_runs(checkout, failing, steps):
    checkout.run("start")
    for stamp in checkout.folder.glob(".venv/*.stamp"):
        stamp.unlink()
    checkout.failing = failing
    assert list(checkout.run("start")) == steps
