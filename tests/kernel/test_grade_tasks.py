"""The two tasks, through the real grader."""

from closing_tasks import FILE, MODEL, PLAIN, starter
from hand_ins import download, grade, notebook, write
from tasks import LESSON, RISE, RISING, WRONG, task_with

from tetris_edu._notebooks.copies import lesson_files


def test_a_task_that_ends_python_costs_no_mark_and_as_few_trials_as_it_can(tmp_path):
    tasks = {
        "Bo": MODEL | {"rf-test-1": "import posix\nposix._exit(0)"},
        "Cy": MODEL | {"rf-raise_floor": "import os\ndef raise_floor(board, gap):\n    os._exit(0)"},
    }
    write(tmp_path, {f"in/{name}/{FILE}": starter(typed) for name, typed in tasks.items()})
    write(tmp_path, {f"in/{name}/07_whole_game.ipynb": notebook(PLAIN) for name in tasks})
    assert [row["total"] for row in grade(tmp_path / "in", tmp_path / "out").values()] == ["1"] * 2
    bo, cy = ((tmp_path / f"out/feedback/{name}.html").read_text(encoding="utf-8") for name in tasks)
    assert bo.count(">as expected<") == 5 and "so it was left out" in bo
    assert "could not be run" in cy and "os._exit(0)" in cy and "<input" not in cy


def test_a_task_gives_no_mark_and_costs_none_and_a_homemade_one_keeps_what_it_earned(tmp_path):
    blank = {LESSON: lesson_files()[LESSON]}
    cases = {
        "renamed": (blank | {"mine.ipynb": task_with(PLAIN)}, ""),
        "named as the lesson": ({LESSON: task_with(WRONG)}, ""),
        "beside the lesson": ({LESSON: notebook(PLAIN), FILE: task_with(RISE, RISING)}, "1"),
        "homemade": (blank | {"Untitled.ipynb": notebook(RISING, RISE)}, ""),
        "homemade with a rule of its own": (blank | {"Untitled.ipynb": notebook(RISE, WRONG)}, ""),
        "homemade with other names": (blank | {FILE: notebook(WRONG)}, ""),
        "homemade and right": (blank | {FILE: notebook(RISE, PLAIN, RISING)}, "1"),
        "under a wrong answer": ({LESSON: notebook(WRONG, RISE, RISING)}, "0"),
        "under a title": ({f"rising_floor {LESSON}": notebook(WRONG)}, "0"),
    }
    zips = {f"{name}.zip": download(name, files) for name, (files, _) in cases.items()}
    marks = grade(write(tmp_path / "in", zips), tmp_path / "out", "--lessons", "7")
    assert {name: row["after_landing"] for name, row in marks.items()} == {
        name: case[1] for name, case in cases.items()
    }
