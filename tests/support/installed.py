"""python tests/support/installed.py PYTHON: the course that is installed for that Python starts, plays and grades."""

import csv
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from hand_ins import marks_in
from lab import Lab, chromium
from teacher import from_the_guide

python = sys.argv[1]
with tempfile.TemporaryDirectory() as folder, chromium() as browser:
    with Lab(browser, folder, ["-m", "tetris_edu", "start"], python=python) as lab:
        notebook = lab.open()
        notebook.run_cell(1)
        notebook.board(1).click()
        notebook.press(" ")
        notebook.until(lambda: notebook.value("bool(_.game.board.any())"))
        assert "site-packages" in notebook.value("__import__('tetris_edu').__file__")
    for arguments in ["init class/blank", "init class/solved --solutions", "grade class --out marks"]:
        subprocess.run([Path(python).with_name("tetris-edu"), *arguments.split()], cwd=folder, check=True)
    assert Path(folder, "class/solved/paper/keys.html").exists() and Path(folder, "class/blank/glossary.md").exists()
    with Path(folder, "marks", "grades.csv").open(encoding="utf-8-sig") as file:
        blank, solved = csv.DictReader(file)
    assert blank["total"] == "0" and solved["collides"] == solved["best_move"] == "1"

# docs/own-exercises.md, step by step.
with tempfile.TemporaryDirectory() as folder, chromium() as browser:
    init, grade, answer = from_the_guide(Path(folder))
    subprocess.run([Path(python).with_name("tetris-edu"), *init], cwd=folder, check=True)
    shutil.copytree(Path(folder, "handout"), Path(folder, "hand-ins", "Bo"))
    with Lab(browser, Path(folder, "handout"), python=python) as lab:
        notebook = lab.open("loops.ipynb")
        notebook.write(1, answer)
        notebook.run_all()
        notebook.until(lambda: "count_vowels is right" in notebook.cell(2).inner_text())
        notebook.until(lambda: b"is right" in Path(folder, "handout", "loops.ipynb").read_bytes())
    shutil.copytree(Path(folder, "handout"), Path(folder, "hand-ins", "Ann"))
    subprocess.run([Path(python).with_name("tetris-edu"), *grade], cwd=folder, check=True)
    assert {name: row["count_vowels"] for name, row in marks_in(Path(folder, "marks")).items()} == {
        "Ann": "1",
        "Bo": "",
    }
