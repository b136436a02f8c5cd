"""A class's server beside bare Tornado: 40 first visits at once, and 200 students who each save every 3 seconds.

python benchmarks/class_server.py
"""

import asyncio
import contextlib
import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles
from urllib.parse import urlsplit

import psutil

sys.path.append(str(Path(__file__).parent.parent / "tests/support"))
from classroom import NAME, Server
from hand_ins import solutions, write
from keeping import typed
from lab import chromium, free_port
from sites import Computer, Site

from tetris_edu._notebooks.boxes import digest_of, with_notes
from tetris_edu._notebooks.copies import lesson_files
from tetris_edu._notebooks.files import parse

VISITS, STUDENTS, EVERY, SECONDS, ROUNDS, PAGE_ASKS_EVERY = 40, 200, 3, 21, 2, 0.6
BARE = """
import asyncio, os, sys, tornado.web
class Upload(tornado.web.RequestHandler):
    def put(self, name):
        with open(os.path.join(sys.argv[1], name), "wb") as file:
            file.write(self.request.body); file.flush(); os.fsync(file.fileno())
        self.write({"version": ""})
async def main():
    routes = [("/upload/(.*)", Upload), ("/(.*)", tornado.web.StaticFileHandler, {"path": sys.argv[1]})]
    tornado.web.Application(routes).listen(int(sys.argv[2]), "127.0.0.1", backlog=1024)
    print(flush=True)
    await asyncio.Event().wait()
asyncio.run(main())
"""


@contextlib.asynccontextmanager
async def line_to(port):
    """One connection, with a client that costs as little as it can."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=2**20)

    async def ask(method, path, body=b"", headers=""):
        headers += f"Host: 127.0.0.1:{port}\r\nAccept-Encoding: gzip\r\nContent-Length: {len(body)}\r\n"
        writer.write(f"{method} {path} HTTP/1.1\r\n{headers}\r\n".encode() + body)
        head = await reader.readuntil(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 200"), (path, head)
        return await reader.readexactly(int(head.partition(b"Content-Length: ")[2].split()[0]))

    with contextlib.closing(writer):
        yield ask


def first_visit(server, folder):
    """The paths that a real browser asks for, until lesson 0 is ready."""
    site, paths = Site(folder, urlsplit(server.students).port), {}
    site.address = server.students
    with chromium() as browser, Computer(browser, site, folder / "profile") as computer:
        computer.context.on("response", lambda reply: reply.ok and paths.update({reply.url: None}))
        computer.front().get_by_label("Student 0", exact=True).click()
        computer.page.fill("[name=code]", server.entry("Student 0")[1])
        computer.page.keyboard.press("Enter")
        computer.page.click("#go")
        computer.lesson.wait_ready()
    paths = {urlsplit(address).path for address in paths if address.startswith(server.students)}
    return sorted(path for path in paths if "." in path and not path.startswith("/class/"))


async def visits(port, paths, times=VISITS):
    """Each browser has six connections."""
    files = {}

    async def fetch(left):
        async with line_to(port) as ask:
            for path in left:
                files[path] = await ask("GET", path)

    began = time.monotonic()
    await asyncio.gather(*(fetch(left) for left in map(iter, [paths] * times) for _ in range(6)))
    return time.monotonic() - began, files


def versions():
    """A finished lesson with all its outputs, in which one answer is right and wrong by turns."""
    book, found = parse(lesson_files(solved=True)[NAME]), []
    for verdict, text in (("wrong", "def collides(board, piece): pass"), ("passed", solutions(4)["collides"])):
        progress = {"collides": {"verdict": verdict, "boxes": [digest_of(text)]}}
        found.append(json.dumps(with_notes(typed(book, {"write-collides": text}), progress=progress)).encode())
    return found


async def saving(port, students, desk=None):
    """Seconds for each save, and from each until the grid shows it. With no desk, it is the bare upload."""
    saves, seen, waiting, books, rng = [], [], {}, versions(), random.Random(1)
    end = time.monotonic() + SECONDS

    async def work(student, due):
        token, path = f"Authorization: {student.http.headers['Authorization']}\r\n", f"/upload/{student.key}"
        async with line_to(port) as ask:
            while (due := due + EVERY) < end:
                await asyncio.sleep(due - time.monotonic())
                if desk:  # as the page does, before each save
                    base = json.loads(await ask("GET", "/class/me", headers=token))["files"].get(NAME, "")
                    student.count, path = getattr(student, "count", 0) + 1, f"/class/files/{NAME}"
                    student.last = books[student.count % 2] + b" " * student.count
                    waiting[student.key] = "24"[student.count % 2], time.monotonic()
                began = time.monotonic()
                await ask(
                    "PUT", path, student.last if desk else books[0], f"{token}If-Match: {base if desk else ''}\r\n"
                )
                saves.append(time.monotonic() - began)

    async def watch():
        async with line_to(desk.port) as ask:
            while time.monotonic() < end or waiting:
                now = json.loads(await ask("GET", f"{desk.path}now"))
                at = [column["name"] for column in now["columns"] + [{"name": "collides"}]].index("collides")
                for row in now["rows"]:
                    if row["key"] in waiting and row["states"][at : at + 1] == waiting[row["key"]][0]:
                        seen.append(time.monotonic() - waiting.pop(row["key"])[1])
                await asyncio.sleep(PAGE_ASKS_EVERY)

    starts = [time.monotonic() - rng.random() * EVERY + 1 for _ in students]
    await asyncio.gather(*map(work, students, starts), *([watch()] if desk else []))
    return saves, seen


def main(folder, server):
    port, bare_port = urlsplit(server.students).port, free_port()
    paths = first_visit(server, folder)
    _, files = asyncio.run(visits(port, paths, 1))
    write(folder / "bare", {path[1:]: data for path, data in files.items()})  # compressed alike, so the bytes are equal
    bare = subprocess.Popen([sys.executable, "-c", BARE, folder / "bare", str(bare_port)], stdout=subprocess.PIPE)
    try:
        bare.stdout.readline()
        rounds = [[asyncio.run(visits(each, paths))[0] for each in (bare_port, port)] for _ in range(3)]
        theirs, ours = map(median, zip(*rounds, strict=True))
        size = sum(map(len, files.values())) / 1e6
        print(
            f"{VISITS} visits of {len(paths)} files, {size:.1f} MB: "
            f"{ours:.2f} s, bare {theirs:.2f} s, rate {theirs / ours:.2f}x"
        )
        students, process = (
            [server.sign_in(f"Student {n}") for n in range(STUDENTS)],
            psutil.Process(server.process.pid),
        )
        for _ in range(ROUNDS):
            plain, _ = asyncio.run(saving(bare_port, students))
            saves, seen = asyncio.run(saving(port, students, urlsplit(server.desk)))
            theirs, ours = (1000 * quantiles(each, n=20)[-1] for each in (plain, saves))
            lost = sum(
                (server.folder / f"students/Student {n}" / NAME).read_bytes() != each.last
                for n, each in enumerate(students)
            )
            print(
                f"{len(saves)} saves of {len(students[0].last) // 1000} kB, lost: {lost}; "
                f"95th percentile {ours:.1f} ms, bare {theirs:.1f} ms, {ours / theirs:.2f}x"
            )
            print(
                f"  to the grid: median {median(seen):.2f} s, longest {max(seen):.2f} s; "
                f"memory {process.memory_info().rss / 1e6:.0f} MB"
            )
    finally:
        bare.kill()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        roster = "Name\n" + "".join(f"Student {number}\n" for number in range(STUDENTS))
        write(folder := Path(name), {"list.csv": roster.encode()})
        with Server("class", folder / "class", "--roster", folder / "list.csv", before="") as server:
            main(folder, server)
