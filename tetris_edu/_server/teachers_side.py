"""The teacher's page. It has a port of its own, which only this computer can reach, and every address has the key."""

import asyncio
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tetris_edu._browser import deno
from tetris_edu._browser.pages import environment, lesson_titles
from tetris_edu._grading.names import in_order
from tetris_edu._language import _
from tetris_edu._notebooks.copies import paper_files
from tetris_edu._notebooks.files import Refused
from tetris_edu._notebooks.handout import chosen_lessons
from tetris_edu._pyodide.archives import Files, read_folder
from tetris_edu._server.handlers import Handler, Refusal, packed
from tetris_edu._server.live import Live, Seat
from tetris_edu._server.marks import Marks
from tetris_edu._server.students_side import Room
from tetris_edu._text.markup import shorten

MOST_POSTED = 10 * 2**20
_MOST_COMMENT = 2000  # characters
_HERE = Path(__file__).parent
_POLICY = (
    "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-src blob:; form-action 'none'"
)


@dataclass
class Desk:
    key: str
    title: str
    live: Live
    seats: Callable[[], Mapping[str, Seat]]
    room: Room | None = None  # with none, the page only watches
    addresses: Callable[[], list[str]] = list

    def __post_init__(self) -> None:
        self.templates = environment(_HERE / "templates")
        self.marks = self.room and Marks(self.room.school_class)
        page = self.templates.get_template("live.html").render(
            key=self.key, title=self.title, has_class=bool(self.room), lessons=lesson_titles()
        )
        files = deno.scripts() | read_folder(_HERE / "web") | paper_files(keys=True)
        self.files: Files = packed(files | {"index.html": page.encode(errors="replace")})


def seats_in(room: Room) -> dict[str, Seat]:
    students = sorted(room.school_class.facts.students.items(), key=lambda each: in_order(each[1].name))
    return {
        key: Seat(each.name, room.school_class.folder_of(key), each.hand if each.has_hand_up else ())
        for key, each in students
    }


class _Teacher(Handler):
    def initialize(self, desk: Desk) -> None:
        self.desk = desk

    def prepare(self) -> None:
        key = self.request.path.split("/")[1] or self.get_query_argument("key", "")
        if self.request.host_name not in ("127.0.0.1", "localhost") or self.origin != self.own_origin:
            raise Refusal(403, _("This page answers only on the teacher's own computer."))
        if not secrets.compare_digest(key.encode(), self.desk.key.encode()):
            raise Refusal(403, _("Open the whole address that the command has printed after Teacher."))
        self.set_header("Content-Security-Policy", _POLICY)

    @property
    def room(self) -> Room:
        if not self.desk.room:
            raise Refusal(403, _("This page only watches."))
        return self.desk.room

    @property
    def marks(self) -> Marks:
        assert self.room and self.desk.marks
        return self.desk.marks


class _Files(_Teacher):
    async def get(self, path: str) -> None:
        await self.send_packed(self.desk.files, path or "index.html")


class _Now(_Teacher):
    async def get(self) -> None:
        told = await self.desk.live.look(self.desk.seats())
        if self.desk.room:
            facts = self.room.school_class.facts
            told |= {"addresses": self.desk.addresses(), "lessons": facts.lessons, "solutions": facts.solutions}
            told |= {"is_open": facts.is_open, "codes": {key: each.code for key, each in facts.students.items()}}
            told |= {"marked": self.marks.progress, "is_released": self.marks.is_released}
        self.write(told)


class _Cell(_Teacher):
    def get(self) -> None:
        key, exercise = self.get_query_argument("student"), self.get_query_argument("exercise")
        if not (watched := self.desk.live.watched.get(key)):
            raise Refused(_("That student is not in the class."))
        comments = self.room.school_class.student(key).comments if self.desk.room else {}
        self.write(watched.detail(exercise) | {"comment": comments.get(exercise, "")})


class _Slips(_Teacher):
    def get(self) -> None:
        students, keys = self.room.school_class.facts.students, self.get_query_arguments("student")
        chosen = [students[key] for key in self.desk.seats() if key in keys or not keys]
        page = self.desk.templates.get_template("slips.html")
        self.write(page.render(students=chosen, address=self.desk.addresses()[0], title=self.desk.title))


class _Result(_Teacher):
    async def get(self) -> None:
        self.set_header("Content-Type", "application/octet-stream")
        self.write(await self.marks.file(self.get_query_argument("name")))


class _Do(_Teacher):
    async def post(self, action: str) -> None:
        self.write(await self._do(action) or {})

    async def _do(self, action: str) -> Any:
        school_class = self.room.school_class
        match action:
            case "add":
                with school_class.changing():
                    school_class.add(self.given("name"), by_teacher=True)
            case "rename":
                async with self.room.locks[key := self.given("student")]:
                    school_class.rename(key, self.given("name"))
            case "remove":
                async with self.room.locks[key := self.given("student")]:
                    school_class.remove(key)
            case "reset":
                school_class.reset_code(self.given("student"))
            case "lower":
                with school_class.changing(is_vital=False):
                    school_class.student(self.given("student")).hand = []
            case "comment":
                with school_class.changing():
                    comments = school_class.student(self.given("student")).comments
                    comments[self.given("exercise")] = shorten(self.given("text").strip(), _MOST_COMMENT)
            case "choose":
                await self._choose()
            case "mark":
                lessons = self._lessons() if self.given("lessons", list) else None
                return await self.marks.mark(lessons, self.given("column").strip())
            case "decide":
                return await self.marks.decide(self.given("decisions", dict))
            case "release":
                return {"count": await self.marks.release()}
            case "withdraw":
                self.marks.withdraw()
            case _:
                raise Refusal(404, _("There is no such page."))
        return None

    def _lessons(self) -> list[int]:
        try:
            return chosen_lessons(list(map(str, self.given("lessons", list))))
        except ValueError:
            raise Refused(_("At least one lesson must be open.")) from None

    async def _choose(self) -> None:
        async with self.room.locks["lessons"]:
            before = self.room.school_class.facts.lessons
            with self.room.school_class.changing() as facts:
                facts.lessons, facts.solutions = self._lessons(), self.given("solutions", bool)
                facts.is_open = self.given("is_open", bool)
            if facts.lessons != before:
                await asyncio.to_thread(self.room.site.open, facts.lessons)


def routes(desk: Desk) -> list[Any]:
    handlers = {
        "/[^/]+/now": _Now,
        "/[^/]+/cell": _Cell,
        "/[^/]+/slips": _Slips,
        "/[^/]+/result": _Result,
        r"/[^/]+/do/(\w+)": _Do,
        "/[^/]*/?(.*)": _Files,
    }
    return [(pattern, handler, {"desk": desk}) for pattern, handler in handlers.items()]
