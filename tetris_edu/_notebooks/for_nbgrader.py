"""The lessons as source notebooks for nbgrader, and their hidden test. Stored notebooks import this name."""

import ast
import json
from collections.abc import Iterator
from typing import Any

from tetris_edu._checking.exercise import Exercise
from tetris_edu._checking.judge import judge
from tetris_edu._course import Function
from tetris_edu._exercises import EXERCISES
from tetris_edu._language import _
from tetris_edu._notebooks.copies import blank_notebook, exercise_in
from tetris_edu._notebooks.files import Notebook, source_of, task_of
from tetris_edu._notebooks.handout import handed_out

# The visible line makes a student's Validate button tell the truth.
_TEST = """\
assert check({name}).passed, {not_right}  # {worth}
### BEGIN HIDDEN TESTS
from tetris_edu._notebooks.for_nbgrader import check_on_new_cases

check_on_new_cases("{name}", {name})
### END HIDDEN TESTS"""

Cell = dict[str, Any]


def check_on_new_cases(name: str, answer: Function) -> None:
    """The hidden test, which holds even if a student's notebook has a `check` of its own."""
    if not (result := judge(EXERCISES[name], answer)).passed:
        raise AssertionError(result.message)


def source_files() -> dict[str, bytes]:
    notebooks = {f"{name}.ipynb": _source_notebook(blank_notebook(name)) for name in handed_out()}
    return {name: (json.dumps(book, indent=1, ensure_ascii=False) + "\n").encode() for name, book in notebooks.items()}


def _source_notebook(lesson: Notebook) -> Notebook:
    return lesson if task_of(lesson) else lesson | {"cells": list(_cells(lesson["cells"]))}


def _cells(cells: list[Cell]) -> Iterator[Cell]:
    for cell in cells:
        source = source_of(cell) if cell["cell_type"] == "code" else ""
        if name := exercise_in(source):
            metadata = cell["metadata"] | _nbgrader(name, solution=True)
            yield cell | {"metadata": metadata, "source": _with_solution(source, EXERCISES[name])}
            yield _test_cell(EXERCISES[name])
        else:
            yield cell


def _nbgrader(id: str, *, solution: bool, **more: int) -> dict[str, Any]:
    kind = {"grade": not solution, "solution": solution, "locked": not solution}
    return {"nbgrader": {"schema_version": 3, "grade_id": id, **kind, **more}}


def _with_solution(blank: str, exercise: Exercise) -> str:
    """The blank cell with the model answer's steps, which nbgrader takes out again, in place of its `raise`."""
    [function] = ast.parse(exercise.solution).body
    assert isinstance(function, ast.FunctionDef)
    start = function.body[0].end_lineno if ast.get_docstring(function) else 1
    steps = ["    ### BEGIN SOLUTION", *exercise.solution.splitlines()[start:], "    ### END SOLUTION"]
    return "\n".join("\n".join(steps) if "raise NotImplementedError" in line else line for line in blank.splitlines())


def _test_cell(exercise: Exercise) -> Cell:
    name, worth = exercise.name, _("1 point") if exercise.core else _("extra: no points")
    not_right = _("{name} is not right yet").format(name=name)
    metadata = _nbgrader(f"{name}_test", solution=False, points=int(exercise.core))
    return {
        "cell_type": "code",
        "id": f"{name}-test",
        "metadata": metadata | {"tags": ["raises-exception"]},  # so that Run All goes on past an unwritten answer
        "execution_count": None,
        "outputs": [],
        "source": _TEST.format(name=name, worth=worth, not_right=json.dumps(not_right, ensure_ascii=False)),
    }
