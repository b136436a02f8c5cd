"""Times the site's marking page in Chromium beside `tetris-edu grade`, on grading.py's class, and compares the files.

python benchmarks/marking.py [--students 30 300] [--lessons 4 5]
"""

import argparse
import contextlib
import os
import sys
import tempfile
import time
from pathlib import Path

import psutil

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from grading import CLASS, Cost, hand_in, measure
from hand_ins import contents, zipped
from lab import chromium
from sites import Marking, serving

from tetris_edu._base.course import LESSONS
from tetris_edu._work.copies import lesson_files


def in_browser(address: str, download: Path, lessons: list[int]) -> tuple[Cost, dict[str, bytes]]:
    """From the press of the button to the report. The browser's processes are looked at once a second."""
    with chromium() as browser:
        marking = Marking(browser.new_page(), address)
        marking.choose("work", download)
        marking.start(lessons)
        began, peak, first, last = time.perf_counter(), 0, {}, {}
        while not marking.page.is_visible("#mark"):
            with contextlib.suppress(psutil.Error):
                family = [each for each in psutil.Process().children(recursive=True) if "chrom" in each.name()]
                last |= {each: sum(each.cpu_times()[:2]) for each in family}
                first = first or dict(last)
                memories = [each.memory_full_info() for each in family]
                peak = max(peak, sum(getattr(memory, "pss", memory.uss) for memory in memories))
            time.sleep(1)
        return Cost(
            time.perf_counter() - began, sum(last.values()) - sum(first.values()), peak / 2**20
        ), marking.files()


def compare(address: str, folder: Path, students: int, lessons: list[int]) -> None:
    blank = {name: data for name, data in lesson_files().items() if name[:-6] in [LESSONS[n] for n in lessons]}
    work = hand_in(blank, folder / "class", students, closing_task=False)
    (download := folder / "class.zip").write_bytes(zipped(contents(work)))
    command = measure(
        "tetris_edu", "grade", "class.zip", "--out", "out", "--lessons", *map(str, lessons), folder=folder
    )
    print(f"{students} students. The command: {command}", flush=True)
    page, files = in_browser(address, download, lessons)
    written = contents(folder / "out")
    print(f"{students} students. The page: {page}")
    print(f"  {page.seconds / command.seconds:.1f} times as long; {page.processor / command.processor:.1f} of the work")
    print(f"  Of {len(files)} files, these differ: {[name for name in files if files[name] != written.get(name)]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--students", type=int, nargs="+", default=[CLASS], help="the size of each class")
    parser.add_argument("--lessons", type=int, nargs="+", default=list(range(8)), help="default: 0 to 7")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, serving(Path(scratch)) as site:
        site.build()
        print(f"Lessons {options.lessons}; {os.cpu_count()} cores; one run of each")
        for students in options.students:
            (folder := Path(scratch, str(students))).mkdir()
            compare(site.address, folder, students, options.lessons)


if __name__ == "__main__":
    main()
