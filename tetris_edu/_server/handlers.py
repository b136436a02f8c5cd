"""What the students' side and the teacher's share: refusals as JSON, files from memory, and listening."""

import errno
import gzip
import json
import re
import socket
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import responses
from pathlib import PurePosixPath
from typing import Any

from tornado import httpserver, iostream, netutil, web

from tetris_edu._language import _
from tetris_edu._notebooks.files import Refused
from tetris_edu._pyodide.archives import Files
from tetris_edu._server.work import TooMuch

# Python asks Windows for a file's type, and gets wrong answers.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".wasm": "application/wasm",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}
_HAS_A_HASH = re.compile(r"[-.][0-9a-f]{7,}\b")
_PIECE = 2**20


class Refusal(web.HTTPError):
    def __init__(self, status: int, words: str) -> None:
        super().__init__(status)
        self.words = words


def packed(files: Files) -> Files:
    """Each as it is sent. Gzip's own files are sent as they are."""
    return {path: data if path.endswith(".bin") else gzip.compress(data, 9, mtime=0) for path, data in files.items()}


class Handler(web.RequestHandler):
    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("X-Frame-Options", "DENY")
        self.set_header("Referrer-Policy", "same-origin")
        self.clear_header("Server")

    def compute_etag(self) -> None:
        """Tornado would hash each answer."""

    @property
    def own_origin(self) -> str:
        return f"http://{self.request.host}"

    @property
    def origin(self) -> str:
        """Of the page that asks. A browser names it, unless the page only reads from its own."""
        return self.request.headers.get("Origin", self.own_origin)

    def given(self, name: str, kind: type = str) -> Any:
        """From the JSON that was posted."""
        try:
            value = json.loads(self.request.body)[name]
        except (ValueError, LookupError, TypeError, RecursionError):
            value = None
        if not isinstance(value, kind):
            raise Refusal(400, _("That request is not complete. Reload the page."))
        return value

    def log_exception(self, kind: Any, error: BaseException | None, traceback: Any) -> None:
        if isinstance(error, OSError):
            print(f"tetris-edu: cannot use {error.filename or 'the disk'}: {error.strerror}.", flush=True)
        elif not isinstance(error, web.HTTPError | Refused):
            super().log_exception(kind, error, traceback)

    def write_error(self, status_code: int, **more: Any) -> None:
        error, words = more.get("exc_info", (None, None))[1], responses[status_code]
        if isinstance(error, Refusal):
            words = error.words
        elif isinstance(error, Refused):
            status_code, words = 413 if isinstance(error, TooMuch) else 400, str(error)
        elif isinstance(error, OSError):
            status_code, words = 507, _("The teacher's computer cannot save now. Its disk may be full.")
        self.set_status(status_code)
        self.finish({"error": words})

    async def send_packed(self, files: Files, path: str) -> None:
        if (data := files.get(path)) is None:
            raise Refusal(404, _("There is no such page."))
        self.set_header("Content-Type", _TYPES.get(PurePosixPath(path).suffix, "application/octet-stream"))
        self.set_header("Vary", "Accept-Encoding")
        self.set_header("Cache-Control", "max-age=31536000, immutable" if _HAS_A_HASH.search(path) else "no-cache")
        self.set_header("Etag", f'W/"{zlib.crc32(data[-8:])}"')  # gzip ends with the checksum of its contents
        if self.check_etag_header():
            return self.set_status(304)
        if not path.endswith(".bin"):
            if "gzip" in self.request.headers.get("Accept-Encoding", ""):
                self.set_header("Content-Encoding", "gzip")
            else:
                data = gzip.decompress(data)
        self.set_header("Content-Length", len(data))
        try:
            for at in range(0, len(data), _PIECE):
                self.write(data[at : at + _PIECE])
                await self.flush()
        except iostream.StreamClosedError:
            pass  # a browser that leaves a page drops its downloads


@contextmanager
def listening(host: str, port: int) -> Iterator[list[socket.socket]]:
    try:
        sockets = netutil.bind_sockets(port, host, backlog=1024)
    except (OSError, OverflowError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise Refused(f"port {port} is taken. Is a class running already? Stop it, or use --port.") from None
        raise Refused(f"cannot listen at {host}, port {port}: {error}.") from None
    try:
        yield sockets
    finally:
        for each in sockets:
            each.close()


def serve(routes: list[Any], sockets: list[socket.socket], most_bytes: int) -> httpserver.HTTPServer:
    application = web.Application(routes, log_function=lambda handler: None)
    server = httpserver.HTTPServer(application, max_body_size=most_bytes, idle_connection_timeout=60, body_timeout=300)
    server.add_sockets(sockets)
    return server
