"""`tetris-edu class` and `watch` as real commands, on loopback, and a student's and a teacher's requests to them."""

import contextlib
import json
import re
import signal
import subprocess
import sys
from urllib.parse import quote

import requests
from keeping import typed

from tetris_edu._notebooks.boxes import as_file, digest_of, with_notes
from tetris_edu._notebooks.copies import lesson_files
from tetris_edu._notebooks.entries import CLASS
from tetris_edu._notebooks.files import parse

NAME = "04_collision.ipynb"
# The pages and the lessons, without JupyterLite and Python, which would have to be downloaded.
NO_PROGRAM = """from tetris_edu._server import serving, site
serving.kept_program = lambda: {"facts": b'["own", {}]'}
"""
MAIN = "import sys; from tetris_edu._cli import main; sys.exit(main(sys.argv[1:]))"


def command(*words, before=NO_PROGRAM):
    where = ["--host", "127.0.0.1"] if words[0] == "class" and "--host" not in words else []
    return [sys.executable, "-c", before + MAIN, *map(str, words), *where, "--no-browser"]


def session():
    made = requests.Session()
    made.trust_env = False  # no proxy
    return made


class Server:
    def __init__(self, *words, before=NO_PROGRAM):
        self.folder, self._before, self.http = words[1], before, session()
        self.start(*words, *(["--port", 0] if "--port" not in words else []))

    def start(self, *words):
        """With no words, as it was."""
        self.process = subprocess.Popen(
            command(*(words or ["class", self.folder]), before=self._before), stdout=subprocess.PIPE, text=True
        )
        self.printed = ""
        while "Ctrl+C" not in self.printed:
            self.printed += (line := self.process.stdout.readline())
            assert line, self.printed
        found = dict(re.findall(r"^(Teacher|Students): (\S+)$", self.printed, re.M))
        self.students, self.teacher = found.get("Students"), found["Teacher"]
        self.desk = self.teacher.replace("?key=", "") + "/"

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with contextlib.suppress(ValueError):
            self.process.send_signal(signal.SIGTERM)
            self.process.communicate()

    def do(self, action, **facts):
        return self.http.post(f"{self.desk}do/{action}", json=facts)

    def now(self):
        return self.http.get(f"{self.desk}now").json()

    def entry(self, name):
        """Their key and their code."""
        students = json.loads((self.folder / CLASS).read_bytes())["students"]
        return next((key, each["code"]) for key, each in students.items() if each["name"] == name)

    def sign_in(self, name):
        key, code = self.entry(name)
        return Student(self, self.http.post(f"{self.students}class/sign-in", json={"key": key, "code": code}).json())

    def join(self, name):
        assert self.do("add", name=name).ok
        return self.sign_in(name)


class Student:
    def __init__(self, server, reply):
        self.server, self.key, self.http, self.versions = server, reply["key"], session(), {}
        self.http.headers["Authorization"] = f"Bearer {reply['token']}"

    def ask(self, method, path, **options):
        return self.http.request(method, f"{self.server.students}class/{path}", **options)

    def me(self):
        return self.ask("GET", "me").json()

    def put(self, data, path=NAME):
        address = f"files/{quote(path, safe='')}"
        reply = self.ask("PUT", address, data=data, headers={"If-Match": self.versions.get(path, "")})
        if reply.ok:
            self.versions[path] = reply.json()["version"]
        return reply

    def get(self, path=NAME):
        return self.ask("GET", f"files/{quote(path)}")


def lesson_with(texts):
    return as_file(typed(parse(lesson_files()[NAME]), texts))


def checked(name, text, verdict="passed", **record):
    """A lesson as the page leaves it after a check of this answer."""
    book = typed(parse(lesson_files()[NAME]), {f"write-{name}": text})
    return as_file(with_notes(book, progress={name: {"verdict": verdict, "boxes": [digest_of(text)], **record}}))
