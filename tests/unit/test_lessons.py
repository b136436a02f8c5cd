"""The notebooks as files. nbval runs them; these tests see that they agree with the package."""

import ast
import importlib
import re
from pathlib import Path

import nbformat
import pytest
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from tetris_edu import lesson
from tetris_edu._checking.evidence import evidence
from tetris_edu._checking.exercise import Trial
from tetris_edu._checking.trials import expectations
from tetris_edu._course import IMPORT_OF, LESSONS
from tetris_edu._exercises import EXERCISES, HUNTS
from tetris_edu._notebooks.copies import LESSON_FOLDER, blank_cell, blank_lesson, exercise_in, lesson_files, solved
from tetris_edu._notebooks.files import code_cells, parse, source_of

API = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")
each_lesson = pytest.mark.parametrize("number", range(len(LESSONS)), ids=LESSONS)


def solution_of(number):
    return parse((LESSON_FOLDER / "solutions" / f"{LESSONS[number]}.ipynb").read_bytes())


@each_lesson
def test_a_lesson_is_valid_has_no_outputs_and_has_its_pictures(number):
    nbformat.validate(notebook := blank_lesson(number))
    for cell in notebook["cells"]:
        assert not cell.get("outputs") and not cell.get("execution_count")
        assert set(re.findall(r"attachment:([\w.]+)", source_of(cell))) == set(cell.get("attachments", ()))


@each_lesson
def test_nbconvert_shows_every_diagram(number):
    for cell in (cell for cell in blank_lesson(number)["cells"] if "attachments" in cell):
        html = MarkdownWithMath(IPythonRenderer(escape=False, attachments=cell["attachments"])).render(source_of(cell))
        assert html.count('<img src="data:image/png;base64,') == len(cell["attachments"])


@each_lesson
def test_each_exercise_has_one_blank_cell_which_checks_itself(number):
    cells = code_cells(blank_lesson(number))
    names = [name for name, exercise in EXERCISES.items() if exercise.lesson == number]
    assert sorted(filter(None, map(exercise_in, cells))) == sorted(names)
    for name in names:
        [at] = [at for at, source in enumerate(cells) if f"def {name}(" in source]
        assert cells[at] == blank_cell(name) and f"check({name})" not in cells


@each_lesson
def test_code_fits_a_laptop_screen(number):
    assert [line for cell in code_cells(solution_of(number)) for line in cell.splitlines() if len(line) > 105] == []


@each_lesson
def test_the_first_box_brings_the_work_panel_and_no_box_does_only_that(number):
    cells = code_cells(blank_lesson(number))
    assert f'my_work(lesson={number}, language="en")' in cells[0]
    assert not any(cell.startswith("my_work") for cell in cells)
    assert "Run All" not in "".join(map(source_of, blank_lesson(number)["cells"]))


@pytest.mark.parametrize("name", lesson_files())
def test_every_box_is_marked_as_given_and_text_is_locked(name):
    assert (LESSON_FOLDER / name).read_bytes() == lesson_files()[name], "run: python tools/solutions.py"
    for cell in parse(lesson_files()[name])["cells"]:
        assert cell["metadata"]["deletable"] is False
        assert cell["metadata"]["editable"] == (cell["cell_type"] != "markdown" and "my_work" not in source_of(cell))


@each_lesson
def test_a_lesson_imports_only_public_names(number):
    for node in ast.walk(ast.parse("\n".join(code_cells(blank_lesson(number))))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("tetris_edu"):
            for alias in node.names:
                assert "._" not in node.module and re.search(rf"`{alias.name}\b", API), alias.name
                assert hasattr(importlib.import_module(node.module), alias.name)


@each_lesson
def test_the_solution_is_fresh(number):
    def texts(notebook):
        return [(cell["id"], source_of(cell), cell.get("attachments")) for cell in notebook["cells"]]

    assert texts(solution_of(number)) == texts(solved(blank_lesson(number))), "run: python tools/solutions.py"


@each_lesson
def test_the_solution_passes_every_check_prediction_and_hunt(number):
    """nbval proves that these saved outputs are what the cells give today."""
    answers = "|".join(rf"^def {name}\(" for name in EXERCISES)
    verdicts = {
        rf"^check\(|{answers}": "is right",
        r"^predict\(": "You predicted it",
        r"^bug_hunt\(": "You found the bug",
    }
    seen = 0
    for cell in solution_of(number)["cells"]:
        for pattern, verdict in verdicts.items():
            if cell["cell_type"] == "code" and re.search(pattern, source_of(cell), re.MULTILINE):
                assert verdict in "".join(cell["outputs"][-1]["data"]["text/plain"]), source_of(cell)
                seen += 1
    assert seen >= 5


@pytest.mark.parametrize("name", HUNTS)
def test_a_bug_hunt_starts_unsolved(name):
    cells = code_cells(blank_lesson(HUNTS[name].exercise.lesson))
    hunt = cells[cells.index(blank_cell(name)) + 1]
    setup = next(cell for cell in cells if cell.startswith("# Run this box first"))
    exec(setup.rpartition("my_work(")[0] + blank_cell(name), names := {"__name__": "__main__"})
    exec(hunt.replace("bug_hunt(", "result = bug_hunt("), names)
    assert names["result"].title == "This test does not show the bug."


@pytest.mark.parametrize("number", range(4, len(LESSONS)))
def test_from_lesson_4_on_no_exercise_is_a_recipe(number):
    for text in map(source_of, blank_lesson(number)["cells"]):
        assert not re.search(r"(?m)^(\d\.|\| \d) ", text.partition("### Exercise")[2])


def nodes_in(*sources):
    return [node for source in sources for node in ast.walk(ast.parse(source))]


@each_lesson
def test_a_lesson_imports_what_it_uses_and_nothing_else(number):
    """It uses the names in its solved boxes and its text, and those that a card tells a student to run."""
    notebook, exercises = solved(blank_lesson(number)), [e for e in EXERCISES.values() if e.lesson == number]
    retries = [
        evidence(exercise, Trial(case, expected, expected)).line
        for exercise in exercises
        for case, expected in expectations(exercise)
    ]
    nodes = nodes_in(*code_cells(notebook), *retries)
    used = {node.id for node in nodes if isinstance(node, ast.Name)}
    used |= {"check", "hint", "solution", "puzzle", "start_again", "step_through"}
    imported = {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
    defined = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    in_text = set(re.findall(r"`(\w+)", " ".join(map(source_of, notebook["cells"]))))
    assert imported - used - in_text == set()
    assert used & {*IMPORT_OF, *lesson.__all__} - imported - defined == set()


@each_lesson
def test_no_python_comes_before_the_lesson_that_teaches_it(number):
    taught_in = {ast.Dict: 3, ast.While: 4, ast.Not: 4, ast.In: 5, ast.NotIn: 5, ast.Break: 9, ast.Is: 9}
    taught_in |= dict.fromkeys([ast.Slice, ast.Starred, ast.JoinedStr, ast.ListComp, ast.Lambda, ast.AugAssign], 10)
    nodes = nodes_in(*code_cells(blank_lesson(number)))
    assert {type(node) for node in nodes if taught_in.get(type(node), 0) > number} == set()


@each_lesson
def test_a_lesson_has_each_part_and_says_who_does_it(number):
    cells = blank_lesson(number)["cells"]
    text, code = "\n".join(map(source_of, cells)), "\n".join(code_cells(blank_lesson(number)))
    assert "bug_hunt(" in code and re.search(r"^broken_(\w+) = copy_of\(\1\)$", code, re.MULTILINE)
    assert [cell["metadata"].get("tetris_edu", {}).get("writing") for cell in cells].count("exit") == 1
    assert ("## Do you remember?" in text) == (number > 0)
    assert "article" not in source_of(cells[0]) and "Compare your answer" not in text
    if 1 <= number <= 7:
        assert f"game_so_far(lesson={number - 1})" in code and re.search(rf"game_so_far\(\w.*lesson={number}", code)
        assert "## Challenge (could)" in text
    assert ("## End of part 1" in text) == (number != 6)
    headings = re.findall(r"^## (?:\d|Break|Bug).*", text, re.MULTILINE)
    assert len(headings) > 5 and all(heading.endswith(("(must)", "(should)", "(could)")) for heading in headings)
