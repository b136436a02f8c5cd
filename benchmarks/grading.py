"""Times `tetris-edu grade` and the marking page beside `nbgrader autograde`, and on a class ten times as large.

python benchmarks/grading.py [--lessons 4 5] [--closing-task] [--no-nbgrader] [--students 30 300] [--keep FOLDER]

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
from playwright.sync_api import TimeoutError as PlaywrightTimeout

from tetris_edu._browser.marking.parts import for_the_command
from tetris_edu._course import LESSONS
from tetris_edu._exercises import EXERCISES
from tetris_edu._notebooks.copies import with_answers, write_new
from tetris_edu._notebooks.files import parse
from tetris_edu._notebooks.for_nbgrader import source_files

sys.path.append(str(Path(__file__).parent.parent / "tests/support"))
from closing_tasks import MODEL, starter
from hand_ins import contents, zipped
from lab import chromium
from sites import Marking, serving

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
    megabytes: float  # the peak for all its processes together (PSS), sampled once a second

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.processor:.1f} s of processor time, {self.megabytes:.0f} MB"


def megabytes_of(family: list[psutil.Process]) -> float:
    memories = [member.memory_full_info() for member in family]
    return sum(getattr(memory, "pss", memory.uss) for memory in memories) / 2**20


def measure(*arguments: str, folder: Path) -> Cost:
    start, used, peak = time.perf_counter(), sum(os.times()[2:4]), 0
    with (folder / "log.txt").open("w") as log:
        process = subprocess.Popen([sys.executable, "-m", *arguments], cwd=folder, stdout=log, stderr=log)
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                family = [top := psutil.Process(process.pid), *top.children(recursive=True)]
                peak = max(peak, megabytes_of(family))
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(1)
    if process.returncode:
        sys.exit((folder / "log.txt").read_text())
    return Cost(time.perf_counter() - start, sum(os.times()[2:4]) - used, peak)


def column(path: Path, key: str, value: str) -> dict[str, float]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row[key]: float(row[value]) for row in csv.DictReader(file)}


def in_browser(address: str, download: Path) -> tuple[Cost, dict[str, bytes]]:
    """From the press of the button to the report. The browser's processes are looked at once a second."""
    with chromium() as browser:
        marking = Marking(browser.new_page(), address)
        marking.choose("work", download)
        marking.start([])
        began, peak, first, last = time.perf_counter(), 0, {}, {}
        while not marking.page.is_visible("#mark"):
            with contextlib.suppress(psutil.Error):
                family = [each for each in psutil.Process().children(recursive=True) if "chrom" in each.name()]
                last |= {each: sum(each.cpu_times()[:2]) for each in family}
                first = first or dict(last)
                peak = max(peak, megabytes_of(family))
            with contextlib.suppress(PlaywrightTimeout):
                marking.page.wait_for_selector("#mark", timeout=1000)
        return Cost(time.perf_counter() - began, sum(last.values()) - sum(first.values()), peak), marking.files()


def compare(folder: Path, address: str, options: argparse.Namespace) -> None:
    wanted = [f"{LESSONS[number]}.ipynb" for number in options.lessons]
    write_new(folder / "source" / "tetris", {name: data for name, data in source_files().items() if name in wanted})
    (folder / "nbgrader_config.py").write_text("c.CourseDirectory.course_id = 'tetris'\n")
    measure("nbgrader", "generate_assignment", "tetris", folder=folder)
    released = {name: (folder / "release" / "tetris" / name).read_bytes() for name in wanted}
    for_the_command()  # which a first `grade` downloads and makes, once
    print(f"Lessons {options.lessons}; {os.cpu_count()} cores; Python {sys.version.split()[0]}; one run of each")
    costs = []
    for students in options.students:
        work = hand_in(released, folder / str(students) / "submitted", students, options.closing_task)
        (download := work.with_name("class.zip")).write_bytes(zipped(contents(work)))
        command = measure("tetris_edu", "grade", "class.zip", "--out", "marks", folder=work.parent)
        page, files = in_browser(address, download)
        costs.append({"tetris-edu grade": command, "The page": page})
        for name, cost in costs[-1].items():
            first = costs[0][name]
            ratios = (
                f"{cost.seconds / first.seconds:.1f} of the time, {cost.megabytes / first.megabytes:.2f} of the memory"
            )
            print(f"{name}, {students} students: {cost}{'' if cost is first else f'; {ratios}'}", flush=True)
        written = contents(work.with_name("marks"))
        print(f"  Of {len(files)} files, these differ: {[name for name in files if files[name] != written.get(name)]}")
    if not options.no_nbgrader:
        ours = folder / str(options.students[0])
        (ours / "submitted").rename(folder / "submitted")
        theirs = measure("nbgrader", "autograde", "tetris", folder=folder)
        measure("nbgrader", "export", folder=folder)
        totals = column(ours / "marks" / "grades.csv", "student", "total")
        same = len(totals.items() & column(folder / "grades.csv", "student_id", "score").items())
        print(f"nbgrader autograde: {theirs}; {same} of {len(totals)} totals agree")
        for name, cost in costs[0].items():
            print(f"  {name} is {theirs.seconds / cost.seconds:.0f} times as fast")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--lessons", type=int, nargs="+", default=list(range(8)), help="default: 0 to 7")
    parser.add_argument("--closing-task", action="store_true", help="each student also hands in its model answer")
    parser.add_argument("--no-nbgrader", action="store_true", help="leave out nbgrader autograde, which takes minutes")
    parser.add_argument("--students", type=int, nargs="+", default=[CLASS, 10 * CLASS], help="the size of each class")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="a new folder, to keep the class and its report in")
    options = parser.parse_args()
    os.environ["PATH"] = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]  # nbgrader runs `alembic`
    with tempfile.TemporaryDirectory() as scratch, serving(Path(scratch)) as site:
        compare(options.keep or Path(scratch), site.build().address, options)


if __name__ == "__main__":
    main()
