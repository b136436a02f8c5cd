"""Makes hand-ins, and runs the grader on them."""

import csv
import io
import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path
from random import Random

from tetris_edu._exercises import EXERCISES
from tetris_edu._grading.records import CLOSING, Mark
from tetris_edu._grading.results import Results
from tetris_edu._work.entries import on_disk
from tetris_edu._work.reader import versions

RIGHT = "def score_for(lines):\n    return 10 * lines"
WRONG = "def score_for(lines):\n    return 10 + lines"
BLANK = 'def score_for(lines):\n    """The score."""\n    raise NotImplementedError'
GRADE = [sys.executable, "-m", "tetris_edu", "grade"]
_PIXELS = EXERCISES["cell_to_pixel"]
_TABLE = {case: _PIXELS.model(*case) for case in _PIXELS.cases(Random("cell_to_pixel 0"))}
BY_HEART = f"def cell_to_pixel(x, y):\n    return {_TABLE}[x, y]"  # right for one whole set of cases


def solutions(lesson):
    return {name: exercise.solution for name, exercise in EXERCISES.items() if exercise.lesson == lesson}


def notebook(*sources):
    cells = [
        {"cell_type": "code", "metadata": {}, "execution_count": None, "outputs": [], "source": source.splitlines(True)}
        for source in sources
    ]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}, indent=1).encode()


def lesson_5(score_for=RIGHT):
    return notebook(*(solutions(5) | {"score_for": score_for}).values())


def reaching_out(port):
    """An answer for the site's marking page, that tries to reach a socket of the test's."""
    return (Path(__file__).parent / "data/reaching_out.py").read_text().replace("PORT", str(port))


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def download(student, files, saved="2025-03-01T10:00:00+00:00", id=None):
    """What a lesson's "Download my work" gives."""
    facts = {"format": 1, "student": student, "made": saved, "saved": dict.fromkeys(files, saved)}
    facts |= {"format": 2, "id": id} if id else {}
    return zipped(files | {"tetris_edu.json": json.dumps(facts)})


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def grade(submissions, out, *options, **environment):
    command = [*GRADE, str(submissions), "--out", str(out), *options]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", env=os.environ | environment)
    assert done.returncode == 0, done.stderr
    return marks_in(out)


def graded_in_memory(submissions, roster=None, column=None, lessons=(5,)):
    """The files that the grader's core makes with no process, if every answer that is not WRONG passes."""
    exercises = [exercise for exercise in EXERCISES.values() if exercise.lesson in lessons]
    results = Results(on_disk(submissions), exercises, roster and on_disk(roster), column)
    files, sections = {}, []
    for waiting, job in results.jobs():
        found = [
            Mark(name, "wrong" if WRONG in version.source else "passed", path=version.path)
            for name, paths in job.candidates.items()
            if name != CLOSING
            for version in list(versions(EXERCISES[name], {path: job.cells[path] for path in paths}))[:1]
        ]
        files[waiting.row.page], section = results.add(waiting, found)
        sections.append(section)
    files |= {name: b"".join(parts) for name, parts in results.files(sections).items()}
    return {name: data.decode("utf-8-sig") for name, data in files.items()}


def part(report, heading):
    return next(section for section in report.split("<h2")[1:] if heading in section.partition("</h2>")[0])


def marks_in(out):
    with Path(out, "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row.pop("student"): row for row in csv.DictReader(file)}
