"""Shows a built site on this machine."""

import functools
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


class _Files(SimpleHTTPRequestHandler):
    # Python asks Windows for a file's type, and gets wrong answers for these.
    extensions_map = {".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm"}

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # so that a new build shows at once
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64  # a page asks for a hundred files at once

    def handle_error(self, request: object, client_address: object) -> None:
        """A browser that leaves a page drops its downloads."""


def server(folder: Path, port: int) -> ThreadingHTTPServer:
    return _Server(("127.0.0.1", port), functools.partial(_Files, directory=str(folder.resolve())))
