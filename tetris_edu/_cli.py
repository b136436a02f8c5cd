"""The tetris-edu command."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from tetris_edu._classroom import command as grade_command


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="tetris-edu", description="A Jupyter course in which beginners build Tetris.")
    commands = parser.add_subparsers(dest="command", required=True)
    start = commands.add_parser(
        "start",
        help="copy the lessons into a folder, and open lesson 0 in JupyterLab",
        epilog="Any other option, such as --no-browser or --port=8890, goes to JupyterLab.",
        allow_abbrev=False,
    )
    start.add_argument("folder", nargs="?", type=Path, default=Path("my-tetris"), help="default: my-tetris")
    init = commands.add_parser("init", help="copy the lessons into a folder; a notebook that is there is kept")
    init.add_argument("folder", type=Path)
    kind = init.add_mutually_exclusive_group()
    kind.add_argument("--solutions", action="store_true", help="the solved lessons, for a teacher")
    kind.add_argument("--nbgrader", action="store_true", help="source notebooks for nbgrader")
    grade_command.add_arguments(commands.add_parser("grade", help="mark a class's hand-ins"))
    return parser


def _init(folder: Path, solutions: bool = False, nbgrader: bool = False) -> None:
    from tetris_edu._classroom.nbgrader import source_files
    from tetris_edu._work.copies import lesson_files, write_new

    if folder.exists() and not folder.is_dir():
        sys.exit(f"tetris-edu: {folder} is a file. Give the name of a folder.")
    written, kept = write_new(folder, source_files() if nbgrader else lesson_files(solved=solutions))
    print(f"Notebooks written to {folder}: {len(written)}.", flush=True)
    if kept:
        print(f"Already there, and kept as they are: {', '.join(kept)}", flush=True)


def _open_lab(folder: Path, options: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    from tetris_edu._base.course import LESSONS

    os.chdir(folder)
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # as in a container; JupyterLab would refuse to start
        options = ["--allow-root", *options]
    # Without this, a "python3" kernel that the user once installed would win over the one that has the course.
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    options = [f"--LabApp.default_url=/lab/tree/{LESSONS[0]}.ipynb", *options]
    LabApp.launch_instance(options)  # type: ignore[no-untyped-call]


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):  # a Windows console may have no letter for a student's name
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")
    parser = _parser()
    options, others = parser.parse_known_args(arguments)
    if others and options.command != "start":
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    if options.command == "grade":
        return grade_command.run(options)
    try:
        _init(options.folder, getattr(options, "solutions", False), getattr(options, "nbgrader", False))
    except OSError as error:
        sys.exit(f"tetris-edu: cannot write the lessons to {options.folder}: {error.strerror} ({error.filename})")
    if options.command == "start":
        _open_lab(options.folder, others)
    return 0
