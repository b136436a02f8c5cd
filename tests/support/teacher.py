"""A teacher's file of exercises, and answers to them."""

import re
import textwrap
from pathlib import Path

import pytest
from hand_ins import write
from nbformat.v4 import new_code_cell, new_notebook, new_output, writes

from tetris_edu._notebooks import exercise_file

DATA = Path(__file__).parents[1] / "data"
FILE = exercise_file.ExerciseFile.from_bytes("ours.py", (DATA / "own_exercises.py").read_bytes())
_TRIED = {"kernelspec": {"name": "teachers-own", "display_name": "Mine"}, "tetris_edu": {"passed": ["count_vowels"]}}
_PARTS = [part.partition("\n") for part in (DATA / "own_answers.txt").read_text(encoding="utf-8").split("### ")[1:]]
ANSWERS = [(*head.split(" | "), source) for head, _, source in _PARTS]  # its name, its slip or "right", its code
RIGHT = {name: source for name, slip, source in ANSWERS if slip == "right"}


@pytest.fixture(autouse=True, scope="module")
def forgotten_afterwards():
    yield
    exercise_file.use(None)


def from_the_guide(folder):
    """Write the two files of docs/own-exercises.md. Gives its commands, and a right answer."""
    guide = (DATA.parent.parent / "docs" / "own-exercises.md").read_text(encoding="utf-8")
    file, *cells, init, grade = (textwrap.dedent(code).strip() for code in re.findall(r"```\w*\n(.*?)```", guide, re.S))
    loops = new_notebook(cells=list(map(new_code_cell, cells)), metadata=_TRIED)
    loops.cells[-1].outputs.append(new_output("stream", text="The card of a trial"))
    write(folder, {"our_exercises.py": file.encode(), "loops.ipynb": writes(loops).encode()})
    return init.split()[1:], grade.split()[1:], RIGHT["count_vowels"]


def define(source):
    return exercise_file.use(("ours.py", f"from tetris_edu.lesson import exercise\n{source}"))
