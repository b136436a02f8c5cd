"""The options of `tetris-edu site`. Every command imports this file, so it loads the builder only when it runs."""

import argparse
import contextlib
import functools
import sys
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from tetris_edu._language import use


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("out", type=Path, metavar="OUT", help="a new folder, or a site to update")
    parser.epilog = "A site keeps its lessons, solutions, language and your files, until you give that option again."
    parser.add_argument("--serve", action="store_true", help="then show the site on this machine")
    parser.add_argument("--port", type=int, default=8000, help="for --serve (default: %(default)s)")


def run(options: argparse.Namespace, lessons: list[int] | None) -> None:
    from tetris_edu._browser.build import build, choices_in
    from tetris_edu._notebooks.additions import read_additions, warnings_on
    from tetris_edu._notebooks.files import Refused
    from tetris_edu._pyodide.downloads import CannotBuild

    try:
        kept = choices_in(options.out)
        use(options.language or kept.language)
        solutions = options.solutions or (kept.solutions and not options.no_solutions)
        added = read_additions(kept.added if options.add is None else options.add)
        lessons = lessons or kept.lessons
        print(f"Lessons: {', '.join(map(str, lessons))}. Solutions are {'on' if solutions else 'off'}.", flush=True)
        if added:
            print(f"Your files: {', '.join(each.name for each in added)}", *warnings_on(added, solutions), sep="\n")
        build(options.out, lessons, solutions, added)
    except (CannotBuild, Refused) as error:
        sys.exit(f"tetris-edu: {error}")
    except OSError as error:
        sys.exit(f"tetris-edu: cannot write {error.filename or options.out}: {error.strerror or error}.")
    except KeyboardInterrupt:
        sys.exit("\ntetris-edu: stopped. What was downloaded is kept for the next try.")
    print(f"The site is in {options.out}. Copy it to any web host, or look at it with --serve.", flush=True)
    if options.serve:
        _serve(options.out, options.port)


def _serve(folder: Path, port: int) -> None:
    try:
        running = server(folder, port)
    except (OSError, OverflowError) as error:  # another port is another site to a browser, with none of the saved work
        sys.exit(f"tetris-edu: cannot serve on port {port} ({error}). Choose another with --port.")
    print(f"Open http://localhost:{running.server_port}/ in a browser. Ctrl+C stops it.", flush=True)
    with running, contextlib.suppress(KeyboardInterrupt):
        running.serve_forever()


class _Files(SimpleHTTPRequestHandler):
    # Python asks Windows for a file's type, and gets wrong answers for these.
    extensions_map = {".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm"}

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # so that a new build shows at once
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        pass


class _Server(ThreadingHTTPServer):
    allow_reuse_address = sys.platform != "win32"  # there it would let two servers share a port
    request_queue_size = 64  # a page asks for a hundred files at once

    def handle_error(self, request: object, client_address: object) -> None:
        """A browser that leaves a page drops its downloads."""


def server(folder: Path, port: int) -> ThreadingHTTPServer:
    return _Server(("127.0.0.1", port), functools.partial(_Files, directory=str(folder.resolve())))
