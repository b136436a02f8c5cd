"""Makes hand-ins, and runs the grader on them."""

import asyncio
import csv
import functools
import io
import json
import os
import subprocess
import sys
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

from tetris_edu._exercises import EXERCISES
from tetris_edu._grading import answers
from tetris_edu._grading.jobs import Job
from tetris_edu._grading.points import Decisions
from tetris_edu._grading.results import Options, Results
from tetris_edu._notebooks.entries import on_disk

RIGHT = "def score_for(lines):\n    return 10 * lines"
WRONG = "def score_for(lines):\n    return 10 + lines"
BLANK = 'def score_for(lines):\n    """The score."""\n    raise NotImplementedError'
GRADE = [sys.executable, "-m", "tetris_edu", "grade"]
_PIXELS = EXERCISES["cell_to_pixel"]
_TABLE = {case: _PIXELS.model(*case) for case in _PIXELS.cases(Random("cell_to_pixel 0"))}
BY_HEART = f"def cell_to_pixel(x, y):\n    return {_TABLE}[x, y]"  # right for one whole set of cases
# The first leaves all that it can behind it, and the second is right only if it finds none of that.
SPOILER = """
def score_for(lines):
    import builtins, contextlib, os, sys
    builtins.left = np.left = bytearray(b"left behind" * 10**5)
    library = os.path.dirname(contextlib.__file__)  # a zip
    for place in ["/tmp/left", "left", "../marks.jsonl", "/left", library + ".left", library]:
        with contextlib.suppress(OSError), open(place, "a") as file:
            print('["remove_row", "passed"]', file=file)
    os.write(1, b'["remove_row", "passed"]\\n')
    os.close(2)
"""
SNOOPER = """
def score_for(lines):
    import builtins, contextlib, os
    library = os.path.dirname(contextlib.__file__)
    places = ["/tmp/left", "../A", "../marks.jsonl", "/left", library + ".left", "/given"]
    sees = hasattr(builtins, "left") or any(map(os.path.exists, places))
    sees = sees or b"remove_row" in open(library, "rb").read()[-40:]
    os.write(2, b"still open")
    return 0 if sees or np.empty(4 * 10**6, "u1").tobytes().count(b"left behind") > 1000 else 10 * lines
"""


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


def reaching_out(port, place):
    """Boxes and an answer that try to reach a socket and a folder of the test's."""
    return (
        (Path(__file__).parents[1] / "data/reaching_out.py")
        .read_text()
        .replace("PORT", str(port))
        .replace('"PLACE"', repr(str(place)))
    )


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


class InThisPython:
    """A ConfinedPython with no walls, for our own harmless answers. It remembers each job, to keep tests quick."""

    async def run(self, setup, job):
        return _told(setup, job)


@functools.cache
def _told(setup, job):
    answers.prepare(setup)
    with tempfile.TemporaryDirectory() as folder:
        answers.mark(Job(*json.loads(job)), Path(folder), 15, (marks := []).append)
    return json.dumps([list(map(json.dumps, marks)), ""])


def results_of(submissions, roster=None, column=None, lessons=(5,), decisions=None, exercises=None):
    choices = Options(lessons, exercises, roster and on_disk(roster), column)
    results = Results(on_disk(submissions), choices, decisions or Decisions())
    with ThreadPoolExecutor() as thread:  # Playwright may have a loop running in this one
        thread.submit(asyncio.run, results.mark([InThisPython()])).result()
    return results


def graded_in_memory(*arguments, **choices):
    """The files that the grader makes, as text."""
    return texts_of(results_of(*arguments, **choices))


def texts_of(results):
    return {name: make().decode("utf-8-sig") for name, make in results.files().items()}


def part(report, heading):
    return next(section for section in report.split("<h2")[1:] if heading in section.partition("</h2>")[0])


def marks_in(out):
    with Path(out, "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row.pop("student"): row for row in csv.DictReader(file)}
