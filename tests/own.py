"""A teacher's file of exercises, and answers to them."""

from pathlib import Path

import pytest

from tetris_edu._work import exercise_file

DATA = Path(__file__).parent / "data"
FILE = exercise_file.ExerciseFile.from_bytes("ours.py", (DATA / "own_exercises.py").read_bytes())
_PARTS = [part.partition("\n") for part in (DATA / "own_answers.txt").read_text(encoding="utf-8").split("### ")[1:]]
ANSWERS = [(*head.split(" | "), source) for head, _, source in _PARTS]  # its name, its slip or "right", its code
RIGHT = {name: source for name, slip, source in ANSWERS if slip == "right"}


@pytest.fixture(autouse=True, scope="module")
def forgotten_afterwards():
    yield
    exercise_file.use(None)


def define(source):
    return exercise_file.use(("ours.py", f"from tetris_edu.lesson import exercise\n{source}"))
