"""What a student stored with a release opens, runs and grades in every later one. Never regenerate these files."""

import csv
import re
import shutil
import zipfile
from pathlib import Path

import nbformat
import pytest
from hand_ins import contents
from keeping import restore
from nbclient import NotebookClient

from tetris_edu._cli import main

ZIPS = sorted((Path(__file__).parents[1] / "data").glob("format-*.zip"))  # each holds lesson 4, with the model answers


@pytest.mark.parametrize("path", ZIPS, ids=lambda path: path.stem)
def test_a_stored_zip_restores_runs_and_grades(path, tmp_path):
    restore(path.read_bytes(), tmp_path)
    assert set(zipfile.ZipFile(path).namelist()) - {"tetris_edu.json"} <= contents(tmp_path).keys()
    notebook = NotebookClient(nbformat.read(tmp_path / "04_collision.ipynb", 4)).execute(cwd=str(tmp_path))
    shown = [
        output.data["text/plain"] for cell in notebook.cells for output in cell.get("outputs", []) if "data" in output
    ]
    assert sum(bool(re.search("is right|写对了", text.partition("\n")[0])) for text in shown) == 5
    (tmp_path / "class").mkdir()
    shutil.copy(path, tmp_path / "class")
    assert main(["grade", str(tmp_path / "class"), "--out", str(tmp_path / "marks")]) == 0
    with (tmp_path / "marks" / "grades.csv").open(encoding="utf-8-sig") as file:
        assert [row["total"] for row in csv.DictReader(file)] == ["4"]
