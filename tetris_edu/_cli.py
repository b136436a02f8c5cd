"""The tetris-edu command."""

import argparse
import json
import os
import re
import sys
import tempfile
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tetris_edu._browser import command as site_command
from tetris_edu._grading import command as grade_command
from tetris_edu._language import ENGLISH, VARIABLE, jupyters_settings, language, languages, use
from tetris_edu._notebooks.handout import NO_SOLUTIONS, NO_SOLUTIONS_TEXT, chosen_lessons, handed_out
from tetris_edu._server import command as class_command

if TYPE_CHECKING:
    from tetris_edu._notebooks.additions import Addition


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="tetris-edu", description="A Jupyter course in which beginners build Tetris.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('tetris-edu')}")
    commands = parser.add_subparsers(dest="command", required=True)
    start = commands.add_parser(
        "start",
        help="copy the lessons into a folder, and open the first in JupyterLab",
        epilog="Any other option, such as --no-browser or --port 8890, goes to JupyterLab.",
        allow_abbrev=False,
    )
    start.add_argument("folder", nargs="?", type=Path, default=Path("my-tetris"), help="default: my-tetris")
    start.set_defaults(solutions=False, nbgrader=False)
    init = commands.add_parser("init", help="copy the lessons into a folder; work that is there is kept")
    init.add_argument("folder", type=Path)
    kind = init.add_mutually_exclusive_group()
    kind.add_argument("--solutions", action="store_true", help="the solved lessons and paper sheets, for a teacher")
    kind.add_argument("--nbgrader", action="store_true", help="source notebooks for nbgrader")
    site = commands.add_parser("site", help="build the course as a static site, which runs in students' browsers")
    site_command.add_arguments(site)
    for_a_class = commands.add_parser(
        "class", help="serve the course to a class from this computer, and keep their work"
    )
    class_command.add_arguments(
        for_a_class, commands.add_parser("watch", help="see who is stuck, in students' folders")
    )
    groups = {start: start, init: kind} | {each: each.add_mutually_exclusive_group() for each in (site, for_a_class)}
    for command, group in groups.items():
        if command in (site, for_a_class):
            group.add_argument("--solutions", action="store_true", help="give students the model answers again")
        command.add_argument("--lessons", metavar="N", help="such as 0-4, or 1-3,5 (default: all)")
        command.add_argument(
            "--add", nargs="*", action="extend", type=Path, metavar="FILE", help="your notebooks and exercises"
        )
        group.add_argument("--no-solutions", action="store_true", help="students get hints, and no model answers")
    grade_command.add_arguments(commands.add_parser("grade", help="mark a class's hand-ins"))
    for command in commands.choices.values():
        kept = ", or what the folder has" if command in groups else ""
        command.add_argument("--language", choices=languages(), help=f"of lessons and pages (default: en{kept})")
    return parser


def _init(options: argparse.Namespace, lessons: list[str], added: "Sequence[Addition]") -> None:
    from tetris_edu._backup.folder import Folder
    from tetris_edu._backup.up_to_date import correct_all, hand_out_reference, language_in
    from tetris_edu._notebooks.copies import lesson_files, paper_files, write_new
    from tetris_edu._notebooks.for_nbgrader import source_files

    folder = options.folder
    if folder.exists() and not folder.is_dir():
        sys.exit(f"tetris-edu: {folder} is a file. Give the name of a folder.")
    use(options.language or language_in(Folder(folder)))
    files = source_files() if options.nbgrader else lesson_files(solved=options.solutions)
    files = {path: data for path, data in files.items() if Path(path).stem in lessons}
    files |= {each.name: each.data for each in added}
    written, kept = write_new(folder, files)
    to_correct = [] if options.solutions or options.nbgrader else kept
    corrected = correct_all(Folder(folder), {name: files[name] for name in to_correct}).changes
    kept = [name for name in kept if name not in corrected]
    hand_out_reference(Folder(folder))
    print(f"Notebooks written to {folder}: {sum(name.endswith('.ipynb') for name in written)}.", flush=True)
    if kept:
        print(f"Already there, and kept as they are: {', '.join(kept)}", flush=True)
    if corrected:
        print(f"Brought up to date, with all that was typed in them: {', '.join(corrected)}", flush=True)
    if options.solutions:
        write_new(folder, paper_files(keys=True))
        print(f"Sheets to print, and their keys, are in {folder / 'paper'}.", flush=True)
    if options.no_solutions:
        write_new(folder, {NO_SOLUTIONS: NO_SOLUTIONS_TEXT})
        print(f"Solutions are off in this folder, for as long as it has the file {NO_SOLUTIONS}.", flush=True)


def _additions(options: argparse.Namespace) -> "list[Addition]":
    from tetris_edu._notebooks.additions import read_additions, warnings_on
    from tetris_edu._notebooks.files import Refused

    try:
        added = read_additions(options.add)
    except Refused as error:
        sys.exit(f"tetris-edu: {error}")
    for warning in warnings_on(added, not options.no_solutions):
        print(warning, flush=True)
    return added


def _jupyterlab() -> Any:
    """Even as it is imported, it runs any Node.js that it finds, to learn how to build itself. We never build it."""
    from jupyterlab import commands

    commands._yarn_config = lambda logger: {"yarn config": {}, "npm config": {}}
    from jupyterlab.labapp import LabApp

    return LabApp


def _with_values_joined(words: Sequence[str]) -> list[str]:
    """JupyterLab's `--port 8890` as `--port=8890`, so that the value is not taken for the folder."""
    app, joined = _jupyterlab(), list[str]()
    known = {*app.aliases, *app.serverapp_class().aliases}
    for word in words:
        option = re.fullmatch(r"--([\w.-]+)", joined[-1]) if joined and not word.startswith("-") else None
        if option and (option[1] in known or "." in option[1]):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def _open_lab(folder: Path, lesson: str, options: list[str]) -> None:
    os.chdir(folder)
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # as in a container; JupyterLab would refuse to start
        options = ["--allow-root", *options]
    # Without this, a "python3" kernel that the user once installed would win over the one that has the course.
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    no_build = {"page_config_data": {"buildCheck": False, "buildAvailable": False}}
    ours = [f"--LabApp.default_url=/lab/tree/{lesson}.ipynb", f"--ServerApp.tornado_settings={no_build!r}"]
    os.environ[VARIABLE] = language()
    with tempfile.TemporaryDirectory() as config:
        if language() != ENGLISH:
            _set_menus(Path(config))
        _jupyterlab().launch_instance([*ours, *options])


def _set_menus(config: Path) -> None:
    """For this run alone. A language that the user has chosen in JupyterLab still wins."""
    (config / "labconfig").mkdir()
    (config / "labconfig/default_setting_overrides.json").write_text(json.dumps(jupyters_settings()))
    others = filter(None, [os.environ.get("JUPYTER_CONFIG_PATH")])
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join([str(config), *others])


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):  # a Windows console may have no letter for a student's name
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")
    parser = _parser()
    words = sys.argv[1:] if arguments is None else list(arguments)
    options, others = parser.parse_known_args(_with_values_joined(words) if words[:1] == ["start"] else words)
    if others and options.command != "start":
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    use(options.language or ENGLISH)
    if options.command == "grade":
        from tetris_edu._browser.marking.command import runners

        return grade_command.run(options, runners)
    if options.command == "watch":
        return class_command.watch(options)
    try:
        numbers = chosen_lessons(None if options.lessons is None else [options.lessons])
    except ValueError as error:
        sys.exit(f"tetris-edu: {error}")
    if options.command in ("site", "class"):
        command = site_command if options.command == "site" else class_command
        command.run(options, None if options.lessons is None else numbers)
        return 0
    added = _additions(options) if options.add else []
    lessons = handed_out(numbers)
    try:
        _init(options, lessons, added)
    except OSError as error:
        sys.exit(f"tetris-edu: cannot write the lessons to {options.folder}: {error.strerror} ({error.filename})")
    if options.command == "start":
        _open_lab(options.folder, lessons[0], others)
    return 0
