"""The options of `tetris-edu class` and `watch`. Every command imports this file, which loads the server late."""

import argparse
import sys
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Any


def add_arguments(for_a_class: argparse.ArgumentParser, to_watch: argparse.ArgumentParser) -> None:
    for_a_class.epilog = "A class keeps its students, port, lessons, solutions, language and your files."
    add = for_a_class.add_argument
    add("folder", type=Path, metavar="FOLDER", help="where the class's work is kept")
    add("--roster", type=Path, metavar="FILE", help="a class list; with none, students type their names")
    add("--host", default="0.0.0.0", metavar="ADDRESS", help="to listen at (default: all of this computer's)")
    add("--port", type=int, help="in the students' address (default: 8000)")
    add = to_watch.add_argument
    add("folders", type=Path, nargs="+", metavar="FOLDER", help="each student's, or one that holds them all")
    add("--port", type=int, default=0, help="for the page (default: any that is free)")
    for parser in (for_a_class, to_watch):
        parser.add_argument("--no-browser", action="store_true", help="do not open the teacher's page")


def _until_stopped(serve: Callable[[], Coroutine[Any, Any, None]]) -> int:
    import asyncio

    from tetris_edu._notebooks.files import Refused
    from tetris_edu._pyodide.downloads import CannotBuild

    try:
        asyncio.run(serve())
    except (CannotBuild, Refused) as error:
        sys.exit(f"tetris-edu: {error}")
    except OSError as error:
        sys.exit(f"tetris-edu: cannot use {error.filename or 'the disk'}: {error.strerror or error}.")
    except KeyboardInterrupt:
        print("\nStopped.", flush=True)
    return 0


def run(options: argparse.Namespace, lessons: list[int] | None) -> None:
    from tetris_edu._server.serving import serve_class

    _until_stopped(lambda: serve_class(options, lessons))


def watch(options: argparse.Namespace) -> int:
    from tetris_edu._server.serving import serve_watching

    return _until_stopped(lambda: serve_watching(options))
