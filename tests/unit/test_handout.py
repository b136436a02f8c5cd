"""--lessons and --no-solutions, for init and start."""

import io
from pathlib import Path

import pytest

from tetris_edu import _cli
from tetris_edu._cli import main
from tetris_edu._notebooks.copies import write_new
from tetris_edu._notebooks.handout import solutions_offered


def notebooks(folder):
    return sorted(path.name[:2] for path in folder.rglob("*.ipynb"))


@pytest.mark.parametrize("kind", [[], ["--solutions"], ["--nbgrader"]])
def test_only_the_chosen_lessons_are_written(tmp_path, kind):
    main(["init", str(tmp_path), "--lessons", "1-2,5", *kind])
    assert notebooks(tmp_path) == ["01", "02", "05"]


def test_an_interrupt_leaves_no_empty_lesson(tmp_path, monkeypatch):
    class Interrupted(io.FileIO):
        def write(self, data):
            raise KeyboardInterrupt

    monkeypatch.setattr(Path, "open", lambda path, mode: Interrupted(path, mode))
    with pytest.raises(KeyboardInterrupt):
        write_new(tmp_path, {"00_play.ipynb": b"{}"})
    assert notebooks(tmp_path) == []


def test_more_lessons_are_added_later_and_work_is_kept(tmp_path):
    main(["init", "--lessons", "0", str(tmp_path)])
    (tmp_path / "00_play.ipynb").write_text("mine")
    main(["init", str(tmp_path), "--lessons", "0-1"])
    assert notebooks(tmp_path) == ["00", "01"]
    assert (tmp_path / "00_play.ipynb").read_text() == "mine"


@pytest.mark.parametrize("lessons", ["", "4-2", "10", "four"])
def test_a_bad_choice_is_named_and_nothing_is_written(tmp_path, lessons):
    with pytest.raises(SystemExit, match="--lessons takes numbers from 0 to 9"):
        main(["init", str(tmp_path / "class"), "--lessons", lessons])
    assert not (tmp_path / "class").exists()


def test_start_opens_the_first_chosen_lesson(tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(_cli, "_open_lab", lambda *arguments: opened.append(arguments))
    main(["start", str(tmp_path), "--lessons", "3-4", "--no-browser"])
    assert opened == [(tmp_path, "03_drawing", ["--no-browser"])]


def test_solutions_stay_off_in_that_folder_and_under_it(tmp_path, monkeypatch):
    main(["init", str(tmp_path / "class"), "--no-solutions"])
    main(["init", str(tmp_path / "class")])  # as a student's daily `start` does
    (tmp_path / "class/old").mkdir()
    for folder, offered in (("class", False), ("class/old", False), (".", True)):
        monkeypatch.chdir(tmp_path / folder)
        assert solutions_offered() is offered


@pytest.mark.parametrize(
    ("words", "folder", "options"),
    [
        ("--port 8890", "my-tetris", ["--port=8890"]),
        ("--no-browser mine --ServerApp.port_retries 0", "mine", ["--no-browser", "--ServerApp.port_retries=0"]),
        ("--browser firefox --lessons 0 mine", "mine", ["--browser=firefox"]),
    ],
)
def test_the_value_of_one_of_jupyterlabs_options_is_not_the_folder(tmp_path, monkeypatch, words, folder, options):
    opened = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(_cli, "_open_lab", lambda *arguments: opened.append(arguments))
    main(["start", *words.split()])
    assert opened == [(Path(folder), "00_play", options)]
