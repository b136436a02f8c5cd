"""python tests/installed.py PYTHON: the course that is installed for that Python starts, plays and grades."""

import csv
import subprocess
import sys
import tempfile
from pathlib import Path

from lab import Lab, chromium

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
