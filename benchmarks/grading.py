"""Times `tetris-edu grade` beside `nbgrader autograde` on the same notebooks, and on a class ten times as large.

python benchmarks/grading.py [--lessons 4 5] [--closing-task] [--no-nbgrader] [--keep FOLDER]

The class is made up: each answer is the model answer, a model-written slip or blank, drawn with a fixed seed.
"""

import argparse
import contextlib
import csv
import json
import os
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path
from random import Random
from typing import NamedTuple

import psutil

from tetris_edu._base.course import LESSONS
from tetris_edu._exercises import EXERCISES
from tetris_edu._notebooks.for_nbgrader import source_files
from tetris_edu._work.copies import with_answers, write_new
from tetris_edu._work.files import parse

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from closing_tasks import MODEL, starter

CLASS = 30
CELLS = "for x, y in piece_cells(piece):\n    "
SLIPS = {
    "empty_board": ["return np.zeros((WIDTH, HEIGHT), dtype=int)", "return np.zeros((HEIGHT, WIDTH))"],
    "is_inside": ["return 0 <= x <= WIDTH and 0 <= y <= HEIGHT"],
    "cell_to_pixel": ["print(x * SQUARE_SIZE, y * SQUARE_SIZE)"],
    "move_piece": ["piece.x += dx\npiece.y += dy\nreturn piece"],
    "rotate_piece": ["return Piece(piece.shape, piece.direction + 1, piece.x, piece.y)"],
    "piece_cells": ["return list(SHAPES[piece.shape][piece.direction])"],
    "draw_cell": ["canvas.fill_style = COLORS[shape]\ncanvas.fill_rect(x, y, SQUARE_SIZE, SQUARE_SIZE)"],
    "collides": [
        CELLS + "if x >= WIDTH or y < 0 or y >= HEIGHT or board[y, x] != EMPTY:\n        return True\nreturn False",
        CELLS + "if not is_inside(x, y) or board[y, x] != EMPTY:\n        return True\n    else:\n        return False",
    ],
    "try_move": ["if collides(board, piece):\n    return piece\nreturn move_piece(piece, dx, dy)"],
    "try_rotate": ["turned = rotate_piece(piece)\nif not collides(board, turned):\n    return turned"],
    "drop_piece": [
        "while not collides(board, piece):\n    piece = move_piece(piece, 0, 1)\nreturn piece",
        "while not collides(board, piece):\n    move_piece(piece, 0, 1)\nreturn piece",  # endless
    ],
    "save_piece": [CELLS + "board[y, x] = piece.shape\nreturn board"],
    "remove_row": ["new = board.copy()\nnew[1 : y + 1] = board[:y]\nreturn new"],
    "score_for": ["return 10"],
    "is_game_over": ["return bool(board[0].any())"],
    "has_landed": ["return collides(board, piece)"],
}


def answers_of(student: int) -> dict[str, str]:
    """Student 31 answers as student 1 does, so that a class of 300 is ten times the work of 30."""
    rng = Random(student % CLASS)
    answers = {}
    for name, exercise in EXERCISES.items():
        draw = rng.random()
        if draw < 0.2 and name in SLIPS:
            answers[name] = "\n    ".join([exercise.header, *rng.choice(SLIPS[name]).splitlines()])
        elif draw < (0.92 if exercise.core else 0.4):
            answers[name] = exercise.solution
    return answers


def hand_in(released: dict[str, bytes], folder: Path, students: int, closing_task: bool) -> Path:
    for student in range(students):
        answers = answers_of(student)
        files = {name: json.dumps(with_answers(parse(data), answers)).encode() for name, data in released.items()}
        files |= {"rising_floor.ipynb": starter(MODEL)} if closing_task else {}
        write_new(folder / f"student{student:03}" / "tetris", files)
    return folder


class Cost(NamedTuple):
    seconds: float  # from start to exit
    processor: float  # seconds, of all its processes
    megabytes: float  # the peak for all its processes together (PSS), sampled five times a second

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.processor:.1f} s of processor time, {self.megabytes:.0f} MB"


def measure(*arguments: str, folder: Path) -> Cost:
    start, used, peak = time.perf_counter(), sum(os.times()[2:4]), 0
    with (folder / "log.txt").open("w") as log:
        process = subprocess.Popen([sys.executable, "-m", *arguments], cwd=folder, stdout=log, stderr=log)
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                family = [top := psutil.Process(process.pid), *top.children(recursive=True)]
                memories = [member.memory_full_info() for member in family]
                peak = max(peak, sum(getattr(memory, "pss", memory.uss) for memory in memories))
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(0.2)
    if process.returncode:
        sys.exit((folder / "log.txt").read_text())
    return Cost(time.perf_counter() - start, sum(os.times()[2:4]) - used, peak / 2**20)


def column(path: Path, key: str, value: str) -> dict[str, float]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row[key]: float(row[value]) for row in csv.DictReader(file)}


def compare(folder: Path, lessons: list[int], with_nbgrader: bool, closing_task: bool) -> None:
    released = {name: data for name, data in source_files().items() if name[:-6] in [LESSONS[n] for n in lessons]}
    write_new(folder / "source" / "tetris", released)
    (folder / "nbgrader_config.py").write_text("c.CourseDirectory.course_id = 'tetris'\n")
    measure("nbgrader", "generate_assignment", "tetris", folder=folder)
    released = {name: (folder / "release" / "tetris" / name).read_bytes() for name in released}
    print(f"Lessons {lessons}; {os.cpu_count()} cores; Python {sys.version.split()[0]}; one run of each")

    def grade(name: str, students: int) -> Cost:
        hand_in(released, folder / name, students, closing_task)
        cost = measure("tetris_edu", "grade", name, "--out", f"marks{students}", folder=folder)
        print(f"tetris-edu grade, {students} students: {cost}", flush=True)
        return cost

    ours = grade("submitted", CLASS)
    if with_nbgrader:
        theirs = measure("nbgrader", "autograde", "tetris", folder=folder)
        measure("nbgrader", "export", folder=folder)
        totals = column(folder / f"marks{CLASS}" / "grades.csv", "student", "total")
        same = len(totals.items() & column(folder / "grades.csv", "student_id", "score").items())
        print(f"nbgrader autograde, {CLASS} students: {theirs}")
        print(f"  {theirs.seconds / ours.seconds:.1f} times as long; {same} of {CLASS} totals agree", flush=True)
    large = grade("large", 10 * CLASS)
    print(f"  {large.seconds / ours.seconds:.1f} times as long; {large.megabytes / ours.megabytes:.2f} of the memory")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--lessons", type=int, nargs="+", default=list(range(8)), help="default: 0 to 7")
    parser.add_argument("--closing-task", action="store_true", help="each student also hands in its model answer")
    parser.add_argument("--no-nbgrader", action="store_true", help="leave out nbgrader autograde, which takes minutes")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="a new folder, to keep the class and its report in")
    options = parser.parse_args()
    os.environ["PATH"] = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]  # nbgrader runs `alembic`
    with tempfile.TemporaryDirectory() as scratch:
        compare(options.keep or Path(scratch), options.lessons, not options.no_nbgrader, options.closing_task)


if __name__ == "__main__":
    main()
