"""What students' browsers reach: the site, signing in, and each one's own files."""

import asyncio
import ipaddress
import re
import secrets
import time
from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar
from urllib.parse import urlsplit

from tornado import web

from tetris_edu._grading.names import in_order
from tetris_edu._language import N_, _, use_in_this_task
from tetris_edu._notebooks.files import Refused
from tetris_edu._server.handlers import Handler, Refusal
from tetris_edu._server.marks import feedback_file
from tetris_edu._server.school_class import SchoolClass
from tetris_edu._server.site import Site
from tetris_edu._server.work import MOST_BYTES, TooMuch, Work, check_path

MOST_POSTED = 4096  # bytes, in anything but a file
_BYTES_A_REQUEST = 100_000  # a file counts as one more request for each of these
# Nobody outside can point such a name at this computer.
_LOCAL_NAME = re.compile(r"[^.]+|.+\.(local|localhost|lan|internal|home\.arpa|test)")
T = TypeVar("T")


class Allowance:
    """Each may use `burst` at once, and gets `rate` back each second."""

    def __init__(self, burst: float, rate: float, words: str) -> None:
        self._burst, self._rate, self._words = burst, rate, words
        self._full_at: dict[Hashable, float] = {}

    def use(self, who: Hashable, amount: float = 1) -> None:
        now = time.monotonic()
        full_at = max(self._full_at.get(who, now), now) + amount / self._rate
        if (full_at - now) * self._rate > self._burst + 1e-6:
            raise Refusal(429, _(self._words))
        if len(self._full_at) > 10_000:
            self._full_at = {other: then for other, then in self._full_at.items() if then > now}
        self._full_at[who] = full_at

    def forgive(self, who: Hashable) -> None:
        self._full_at.pop(who, None)


class Room:
    """A class, while it is served."""

    def __init__(self, school_class: SchoolClass, site: Site, host: str) -> None:
        self.school_class, self.site, self.host = school_class, site, host.lower()
        self.run = secrets.token_hex(8)
        self.guesses = Allowance(5, 1 / 12, N_("That was too many wrong codes. Wait a minute, or ask your teacher."))
        self.joins = Allowance(60, 1 / 10, N_("Too many students have joined from this computer. Ask your teacher."))
        self.requests = Allowance(600, 20, N_("You are saving too fast. Your work is sent in a moment."))
        self.notes = Allowance(20, 1 / 3, N_("That was too often. Wait a moment."))  # each writes the class's file
        self.locks: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._works: dict[str, Work] = {}

    def work_of(self, key: str) -> Work:
        """While their lock is held."""
        folder = self.school_class.folder_of(key)
        if key not in self._works or self._works[key].folder.root != folder:
            self._works[key] = Work(folder)
        return self._works[key]

    async def with_work(self, key: str, use: Callable[[Work], T]) -> T:
        async with self.locks[key]:
            return await asyncio.to_thread(use, self.work_of(key))

    def is_called(self, name: str) -> bool:
        try:
            return bool(ipaddress.ip_address(name.strip("[]")))
        except ValueError:
            return name == self.host or bool(_LOCAL_NAME.fullmatch(name))


class _Anybody(Handler):
    def initialize(self, room: Room) -> None:
        self.room, self.school_class = room, room.school_class

    def prepare(self) -> None:
        use_in_this_task(self.request.headers.get("Accept-Language", ""))  # our pages name theirs
        if not self.room.is_called(self.request.host_name):
            raise Refusal(403, _("This class has another address. Use the one on the whiteboard."))
        self.check_origin()

    def check_origin(self) -> None:
        if self.origin != self.own_origin:
            raise Refusal(403, _("Another site cannot ask this class for anything."))


class _Pages(_Anybody):
    async def get(self, path: str) -> None:
        await self.send_packed(self.room.site.files, f"{path}index.html" if path[-1:] in ("", "/") else path)


class _Door(_Anybody):
    def get(self, action: str) -> None:
        facts = self.school_class.facts
        names = sorted(([key, each.name] for key, each in facts.students.items()), key=lambda each: in_order(each[1]))
        self.write({"names": names, "is_open": facts.is_open})

    def post(self, action: str) -> None:
        key = self._join() if action == "join" else self._known()
        self.room.notes.use(key)
        student = self.school_class.student(key)
        token = self.school_class.sign_in(key, self.origin)
        self.write({"key": key, "name": student.name, "token": token, "code": student.code if action == "join" else ""})

    def _join(self) -> str:
        if not self.school_class.facts.is_open:
            raise Refusal(403, _("Ask your teacher to add you to the class."))
        self.room.joins.use(self.request.remote_ip)
        with self.school_class.changing():
            return self.school_class.add(self.given("name"), by_teacher=False)

    def _known(self) -> str:
        """Guesses count for one computer and one code, so that nobody can lock a classmate out."""
        key: str = self.given("key")
        student = self.school_class.student(key)
        self.room.guesses.use(who := (self.request.remote_ip, student.code))
        if not student.has_code(self.given("code")):
            raise Refusal(403, _("That is not the code for this name. Look at your paper again."))
        self.room.guesses.forgive(who)
        return key


class _SignedIn(_Anybody):
    """After the teacher's address has changed, a page that is still open asks from the old one."""

    def set_default_headers(self) -> None:
        super().set_default_headers()
        if origin := getattr(self, "allowed_origin", ""):
            self.set_header("Access-Control-Allow-Origin", origin)

    def check_origin(self) -> None:
        if self.origin != self.own_origin:
            if not re.fullmatch(r"http://[\w.-]+(:\d+)?", self.origin) or not self.room.is_called(
                urlsplit(self.origin).hostname or ""
            ):
                super().check_origin()
            self.allowed_origin = self.origin
            self.set_default_headers()
        if self.request.method == "OPTIONS":
            return
        self.token = self.request.headers.get("Authorization", "").removeprefix("Bearer ")
        self.key = self.school_class.signed_in(self.token, self.origin)
        if not self.key:
            raise Refusal(401, _("You are not signed in."))
        self.room.requests.use(self.key)

    def options(self, *_parts: str) -> None:
        self.set_header("Access-Control-Allow-Headers", "Authorization, If-Match")
        self.set_header("Access-Control-Allow-Methods", "GET, POST, PUT, DELETE")
        self.set_header("Access-Control-Max-Age", 600)


class _Me(_SignedIn):
    async def get(self) -> None:
        async with self.room.locks[self.key]:
            files = self.room.work_of(self.key).versions()
        student, room = self.school_class.student(self.key), self.room
        told = {"name": student.name, "run": room.run, "files": files, "most_bytes": MOST_BYTES}
        told |= {"handouts": room.site.handouts, "solutions": self.school_class.facts.solutions}
        told |= {"has_hand_up": student.has_hand_up, "comments": student.comments}
        self.write(told | {"has_feedback": feedback_file(self.school_class, self.key).exists()})


class _Hand(_SignedIn):
    def post(self) -> None:
        student, exercise = self.school_class.student(self.key), self.given("exercise")
        hand = [exercise if re.fullmatch(r"\w{1,60}", exercise) else "", time.time()]
        self.room.notes.use(self.key)
        with self.school_class.changing(is_vital=False):
            student.hand = (student.hand if student.has_hand_up else hand) if self.given("is_up", bool) else []
        self.write({})


class _SignOut(_SignedIn):
    def post(self) -> None:
        self.school_class.sign_out(self.token)
        self.write({})


class _Feedback(_SignedIn):
    def get(self) -> None:
        if not (file := feedback_file(self.school_class, self.key)).exists():
            raise Refusal(404, _("Your teacher has not given out any feedback."))
        self.set_header("Content-Type", "application/octet-stream")
        self.write(file.read_bytes())


@web.stream_request_body
class _File(_SignedIn):
    """A file is refused before its contents are read."""

    _is_let_in = False

    def prepare(self) -> None:
        self._pieces: list[bytes] = []
        super().prepare()
        self._check_file()
        self._is_let_in = True

    def write_error(self, status_code: int, **more: Any) -> None:
        if not self._is_let_in:  # Tornado hangs up on a request that it has not read, unannounced
            self.set_header("Connection", "close")
        super().write_error(status_code, **more)

    def _check_file(self) -> None:
        if self.request.method == "OPTIONS":
            return
        check_path(self.path_args[0])
        size = self.request.headers.get("Content-Length", "0")
        if not re.fullmatch(r"[0-9]{1,18}", size) or "Transfer-Encoding" in self.request.headers:
            raise Refused(_("That request does not say how large it is."))
        if int(size) > MOST_BYTES:
            raise TooMuch(_("A file can have at most {most} MB.").format(most=MOST_BYTES // 2**20))
        self.room.requests.use(self.key, int(size) / _BYTES_A_REQUEST)
        connection: Any = self.request.connection
        connection.set_max_body_size(MOST_BYTES)

    def data_received(self, chunk: bytes) -> None:
        self._pieces.append(chunk)

    async def get(self, path: str) -> None:
        file = await self.room.with_work(
            self.key, lambda work: work.folder.read(path) if path in work.versions() else None
        )
        if not file:
            raise Refusal(404, _("You have no such file."))
        self.room.requests.use(self.key, len(file.data) / _BYTES_A_REQUEST)
        self.set_header("Content-Type", "application/octet-stream")
        self.write(file.data)

    async def put(self, path: str) -> None:
        data, base = b"".join(self._pieces), self.request.headers.get("If-Match", "")
        self._pieces.clear()
        self.write({"version": await self.room.with_work(self.key, lambda work: work.save(path, data, base))})

    async def delete(self, path: str) -> None:
        await self.room.with_work(self.key, lambda work: work.delete(path, self.request.headers.get("If-Match", "")))
        self.write({})


def routes(room: Room) -> list[Any]:
    handlers = {
        "/class/(names|sign-in|join)": _Door,
        "/class/me": _Me,
        "/class/hand": _Hand,
        "/class/sign-out": _SignOut,
        "/class/feedback": _Feedback,
        "/class/files/(.+)": _File,
        "/(.*)": _Pages,
    }
    return [(pattern, handler, {"room": room}) for pattern, handler in handlers.items()]
