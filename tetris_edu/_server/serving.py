"""Starts a class's two sides, or the teacher's alone, and says where they are."""

import argparse
import asyncio
import contextlib
import ipaddress
import logging
import os
import secrets
import socket
import threading
import webbrowser
from collections.abc import Iterator, Sequence
from pathlib import Path

import filelock
import psutil

from tetris_edu._backup.folder import Folder
from tetris_edu._grading.names import in_order
from tetris_edu._grading.roster import Roster
from tetris_edu._language import _, use
from tetris_edu._notebooks.additions import Addition, read_additions, warnings_on
from tetris_edu._notebooks.entries import CLASS, STUDENTS, is_clutter, on_disk
from tetris_edu._notebooks.files import Refused, Unreadable
from tetris_edu._server import students_side, teachers_side
from tetris_edu._server.handlers import listening, serve
from tetris_edu._server.live import Live, Seat
from tetris_edu._server.marks import GIVEN
from tetris_edu._server.school_class import SchoolClass
from tetris_edu._server.site import Site, kept_program
from tetris_edu._server.students_side import Room
from tetris_edu._server.teachers_side import Desk

_LOOPBACK = "127.0.0.1"
_OURS = {STUDENTS, GIVEN, "feedback", "removed", "points.json"}
_WORKPLACES = ("my-tetris", "tetris", "lessons")  # in one student's home
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "vmware", "virtualbox", "utun", "tun", "bridge")


def addresses(host: str, port: int) -> list[str]:
    """At which students may reach this computer now, the likeliest first."""
    hosts = [f"[{host}]" if ":" in host else host]
    if host in ("0.0.0.0", "::", ""):
        are_up = {name for name, facts in psutil.net_if_stats().items() if facts.isup}
        found = [
            (ipaddress.ip_address(each.address), name.lower().startswith(_VIRTUAL))
            for name, all_its in psutil.net_if_addrs().items()
            for each in all_its
            if each.family == socket.AF_INET and name in are_up
        ]
        found.sort(key=lambda each: (each[1], each[0].is_link_local, not each[0].is_private))
        hosts = [str(address) for address, _virtual in found if not address.is_loopback] or [_LOOPBACK]
    return [f"http://{each}:{port}/" for each in hosts]


@contextlib.contextmanager
def _only_server_of(root: Path) -> Iterator[None]:
    if root.exists() and not root.is_dir():
        raise Refused(f"{root} is a file. Give the name of a folder.")
    if not (root / CLASS).exists() and (
        theirs := sorted(name for name in _OURS - {STUDENTS} if (root / name).exists())
    ):
        raise Refused(f"{root} is not a class's folder, and holds {theirs[0]}. Give a new or empty folder.")
    root.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        with filelock.FileLock(root / ".tetris-edu-lock", timeout=0):
            yield
    except filelock.Timeout:
        raise Refused(f"the class in {root} is running already. Use its window, or stop it with Ctrl+C.") from None


def _take_options(school_class: SchoolClass, options: argparse.Namespace, lessons: list[int] | None) -> list[Addition]:
    """Everything is read before anything is kept."""
    given = Folder(school_class.root / GIVEN)
    kept = [given.root / name for name in school_class.facts.added]
    added = read_additions(kept if options.add is None else options.add)
    try:
        roster = options.roster and Roster(on_disk(options.roster))
    except Unreadable as error:
        raise Refused(error.about(f"the roster {options.roster}")) from None
    with school_class.changing() as facts:
        facts.lessons = lessons or facts.lessons
        facts.solutions = options.solutions or (facts.solutions and not options.no_solutions)
        facts.language = options.language or facts.language
        facts.added = [each.name for each in added]
        if roster:
            school_class.take_roster(roster)
            facts.is_open, facts.roster = facts.is_open and bool(facts.roster), f"roster/{options.roster.name}"
            given.write(facts.roster, options.roster.read_bytes())
        for path in options.add or ():
            given.write(path.name, path.read_bytes())
    for remark in roster.remarks if roster else ():
        print(remark)
    for warning in warnings_on(added, facts.solutions):
        print(warning)
    return added


async def serve_class(options: argparse.Namespace, lessons: list[int] | None) -> None:
    with contextlib.ExitStack() as stack:
        stack.enter_context(_only_server_of(options.folder))
        school_class = SchoolClass(options.folder.resolve())
        port = school_class.facts.port if options.port is None else options.port
        theirs = stack.enter_context(listening(options.host, port))
        try:  # the same as last time, so that a page that is open goes on
            ours = stack.enter_context(listening(_LOOPBACK, school_class.facts.teachers_port))
        except Refused:
            ours = stack.enter_context(listening(_LOOPBACK, 0))
        added = _take_options(school_class, options, lessons)
        with school_class.changing() as facts:
            facts.port, facts.teachers_port = (sockets[0].getsockname()[1] for sockets in (theirs, ours))
        use(facts.language)
        (school_class.root / STUDENTS).mkdir(exist_ok=True)
        site = Site(kept_program(), added)
        site.open(facts.lessons)
        room = Room(school_class, site, options.host)
        live = Live([name for each in added for name in each.exercises])
        desk = Desk(facts.key, school_class.root.name, live, lambda: teachers_side.seats_in(room), room)
        desk.addresses = lambda: addresses(options.host, facts.port)
        serve(students_side.routes(room), theirs, students_side.MOST_POSTED)
        opened, solutions = ", ".join(map(str, facts.lessons)), "on" if facts.solutions else "off"
        print(f"In the class: {len(facts.students)}. Lessons: {opened}. Solutions: {solutions}.")
        print(f"Students: {desk.addresses()[0]}")
        await _serve_teacher(desk, ours, options)


def seats_at(folders: Sequence[Path]) -> dict[str, Seat]:
    """One folder with no lesson of its own holds the students'. Each is named by the part of its path that differs."""
    folders = list(dict.fromkeys(folder.resolve() for folder in folders))
    [first, *others] = folders
    if not others and not any(first.glob("*.ipynb")) and not any((first / name).is_dir() for name in _WORKPLACES):
        first = first / STUDENTS if (first / CLASS).exists() else first
        folders = [path for path in first.glob("*") if path.is_dir() and not is_clutter(path.name)]
    top = len(os.path.commonprefix([folder.parent.parts for folder in folders]))
    paths = [folder.parts[top:] for folder in folders]
    while len(paths) > 1 and min(map(len, paths)) > 1 and len({path[-1] for path in paths}) == 1:
        paths = [path[:-1] for path in paths]
    seats = {(name := "/".join(path)): Seat(name, folder) for path, folder in zip(paths, folders, strict=True)}
    return dict(sorted(seats.items(), key=lambda each: in_order(each[0])))


async def serve_watching(options: argparse.Namespace) -> None:
    for folder in options.folders:
        if not folder.is_dir():
            raise Refused(f"there is no folder called {folder}.")
    for seat in seats_at(options.folders).values():
        if not os.access(seat.folder, os.R_OK | os.X_OK):
            print(f"You may not read {seat.folder}, so its row will be empty.")
    with listening(_LOOPBACK, options.port) as sockets:
        desk = Desk(secrets.token_urlsafe(24), _("Students' folders"), Live(), lambda: seats_at(options.folders))
        await _serve_teacher(desk, sockets, options)


async def _serve_teacher(desk: Desk, sockets: list[socket.socket], options: argparse.Namespace) -> None:
    logging.getLogger("tornado.general").setLevel(logging.ERROR)  # it would print each bad request
    serve(teachers_side.routes(desk), sockets, teachers_side.MOST_POSTED)
    address = f"http://{_LOOPBACK}:{sockets[0].getsockname()[1]}/?key={desk.key}"
    print(f"Teacher: {address}\nKeep this window open. Ctrl+C stops it.", flush=True)
    if not options.no_browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    await asyncio.Event().wait()
