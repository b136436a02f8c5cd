"""One run of the grader on this computer: it reads from disk, marks in processes, and writes to disk."""

import contextlib
import errno
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from tetris_edu._checking.exercise import Exercise
from tetris_edu._grading import processes
from tetris_edu._grading.output import Output
from tetris_edu._grading.pool import Pool
from tetris_edu._grading.records import FEEDBACK, GRADEBOOK, GRADES, REPORT, CannotGrade, Limits
from tetris_edu._grading.results import Results, Waiting
from tetris_edu._work.entries import on_disk

_MOST_LISTED = 10
_OUT_IS_FULL = "Make room there, or choose another --out."
_SCRATCH_IS_FULL = "Make room there, or set TMPDIR to a folder on another disk."


def grade(
    submissions: Path,
    out: Path,
    exercises: Sequence[Exercise],
    limits: Limits,
    jobs: int | None,
    roster: Path | None = None,
    column: str | None = None,
) -> None:
    if not submissions.exists():
        raise CannotGrade(f"there is no folder or zip called {submissions}.")
    if roster and not roster.is_file():
        raise CannotGrade(f"there is no roster file called {roster}.")
    output = Output(out, submissions, [GRADES, REPORT, GRADEBOOK] if roster else [GRADES, REPORT])
    root = on_disk(submissions.resolve())
    results = Results(root, exercises, on_disk(roster) if roster else None, column, output.not_ours)
    total = len(results.students)
    with _on_disk_of(out, _OUT_IS_FULL), output.replacing(), _scratch() as scratch:
        with contextlib.closing(Pool[Waiting](jobs or processes.cores(), limits, scratch)) as pool:
            _show_progress(0, total)
            for done, (waiting, marks) in enumerate(pool.marks(results.jobs()), 1):
                page, section = results.add(waiting, marks)
                (scratch / f"{waiting.row.number}.html").write_bytes(section)
                with _on_disk_of(out, _OUT_IS_FULL):
                    output.write(waiting.row.page, [page])
                _show_progress(done, total)
        for name, parts in results.files((scratch / f"{number}.html").read_bytes() for number in range(total)).items():
            with _on_disk_of(out, _OUT_IS_FULL):
                output.write(name, parts)
    _show_outcome(results, out)


@contextlib.contextmanager
def _on_disk_of(folder: Path | str, advice: str) -> Iterator[None]:
    """An error in writing to an open file does not say which file it was."""
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        raise CannotGrade(f"the disk that holds {folder} is full, so no results were changed. {advice}") from None


@contextlib.contextmanager
def _scratch() -> Iterator[Path]:
    with _on_disk_of(tempfile.gettempdir(), _SCRATCH_IS_FULL):
        with tempfile.TemporaryDirectory(prefix="tetris-edu-", ignore_cleanup_errors=True) as name:
            yield Path(name)


def _show_progress(done: int, total: int) -> None:
    if sys.stderr.isatty():
        print(f"\rMarked {done} of {total}", end="\n" * (done == total), file=sys.stderr, flush=True)
    elif 10 * done // total != 10 * (done - 1) // total:  # a log gets a line for each tenth
        print(f"Marked {done} of {total}", file=sys.stderr, flush=True)


def _show_some(heading: str, lines: list[str]) -> None:
    for line in lines[:_MOST_LISTED]:
        print(f"{heading}: {line}")
    if len(lines) > _MOST_LISTED:
        print(f"{heading}: {len(lines) - _MOST_LISTED} more, which the report lists.")


def _show_outcome(results: Results, out: Path) -> None:
    summary, rows = results.summary, results.summary.rows
    problems = [*summary.strays, *(problem for row in rows for problem in row.problems)]
    _show_some("Not read", [f"{path} {reason}." for path, reason in problems])
    _show_some("Check", [*summary.doubts, *(f"{row.name}: {doubt}" for row in rows for doubt in row.student.doubts)])
    if results.matching:
        _show_some("Not matched", [f"{one.student.name}: {one.why}" for one in results.matching.unmatched])
        _show_some("Handed in nothing", [row.name for row in rows if row.state == "absent"])
    print(f"Report:   {out / REPORT}\nMarks:    {out / GRADES}\nFeedback: {out / FEEDBACK}")
    if results.matching:
        print(f"To import: {out / GRADEBOOK}", *results.of_gradebook, sep="\n  ")
    _show_some("Warning", results.warnings)
