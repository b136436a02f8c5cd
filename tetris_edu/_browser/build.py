"""Puts the site together, and writes it."""

import contextlib
import hashlib
import json
import shutil
import signal
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from tetris_edu._backup.folder import Folder
from tetris_edu._backup.up_to_date import language_in
from tetris_edu._browser import deno
from tetris_edu._browser.lite import handing_out, lite, settings, workers
from tetris_edu._browser.marking.parts import parts
from tetris_edu._browser.pages import pages
from tetris_edu._browser.runtime import runtime
from tetris_edu._course import LESSONS
from tetris_edu._language import ENGLISH, language, languages, speaking
from tetris_edu._notebooks.additions import Addition
from tetris_edu._notebooks.copies import lesson_files
from tetris_edu._notebooks.handout import chosen_lessons, handed_out
from tetris_edu._pyodide.archives import Files, under, write_folder
from tetris_edu._pyodide.downloads import CannotBuild, fetch, pins
from tetris_edu._take_home.engine import engine

_STAGING = ".building-"
_RECORD = "tetris-edu-site.json"  # what the last build wrote, and the next may replace


def build(out: Path, lessons: list[int], solutions: bool, added: Sequence[Addition]) -> None:
    old = _written_before(out)
    fetch_all()
    files, folder = program(runtime(solutions) | parts())
    files |= course_pages(lessons, added, folder, settings(), solutions)[0]
    print("Writing the site.", flush=True)
    _replace(out, old, files | {".nojekyll": b""})


def fetch_all() -> None:
    fetch([*pins("app", "python", "kernel", "extension", "widget", "library", "grader"), *deno.wheel()])


def program(pythons: Files) -> tuple[Files, str]:
    """All of a site but its pages and its lessons, and the folder that has the course's own part."""
    assets = deno.scripts() | pythons | workers() | {"take-home.txt": engine().encode()}
    # A new name for new contents, so that no browser mixes the files of two builds.
    folder = f"course-{hashlib.sha256(b''.join(assets.values())).hexdigest()[:10]}"
    return lite() | under(folder, assets), folder


def course_pages(
    lessons: list[int],
    added: Sequence[Addition],
    assets: str,
    shared: dict[str, Any],
    solutions: bool = True,
    in_class: bool = False,
) -> tuple[Files, str]:
    """The lessons and the pages in every language, with this one as the usual, and a name that changes with them."""
    usual, files, name = language(), Files(), ""
    for code in sorted(languages(), key=lambda code: code != usual):
        with speaking(code):
            handouts, configs = handing_out(_to_hand_out(lessons, added), shared)
            name = name or configs["notebooks"]["tetris"]["folder"]
            made = pages(lessons, configs, assets, added, solutions, name if in_class else "", code == usual)
        files = handouts | made | files  # so files/ is in the usual language
    return files, name


def _to_hand_out(lessons: list[int], added: Sequence[Addition]) -> Files:
    names = [f"{name}.ipynb" for name in handed_out(lessons)]
    notebooks = {name: data for name, data in lesson_files().items() if name in names}
    return notebooks | {each.name: each.data for each in added}


class SiteOptions(NamedTuple):
    """A teacher's, for a site."""

    lessons: list[int]
    solutions: bool
    added: list[Path]
    language: str


def choices_in(out: Path) -> SiteOptions:
    """Those that it was built with, or for a new site the defaults. Its files tell, whichever release made them."""
    if not _written_before(out):
        return SiteOptions(chosen_lessons(None), True, [], ENGLISH)
    files = sorted(path for path in (out / "files").glob("*") if path.suffix in (".ipynb", ".py"))
    ours = {f"{name}.ipynb" for name in handed_out()}
    lessons = [number for number, name in enumerate(LESSONS) if out / "files" / f"{name}.ipynb" in files]
    added = [path for path in files if path.name not in ours]
    return SiteOptions(
        lessons or chosen_lessons(None), (out / "paper/keys.html").exists(), added, language_in(Folder(out / "files"))
    )


def _written_before(out: Path) -> set[str]:
    """A folder must be new, or a site. Hidden files and a host's CNAME may be there too, and stay."""
    if out.exists() and not out.is_dir():
        raise CannotBuild(f"{out} is a file. Give the name of a folder.")
    there = {path.name for path in out.glob("*")}
    try:
        return there & set(json.loads((out / _RECORD).read_bytes())["written"])
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        if others := sorted(name for name in there if not name.startswith(".") and name != "CNAME"):
            raise CannotBuild(f"{out} is not a site, and holds {others[0]}. Give a new or empty folder.") from None
        return set()


def _replace(out: Path, old: set[str], files: Files) -> None:
    """Everything is written before anything is moved, so a full disk leaves the old site whole."""
    new = {path.partition("/")[0] for path in files}
    if in_the_way := sorted(name for name in new - old if name[0] != "." and (out / name).exists()):
        raise CannotBuild(f"the site needs the name {out / in_the_way[0]}, and did not make that. Move it.")
    out.mkdir(parents=True, exist_ok=True)
    for left_behind in out.glob(f"{_STAGING}*"):  # by a build that was killed
        shutil.rmtree(left_behind, ignore_errors=True)
    with contextlib.ExitStack() as at_last, tempfile.TemporaryDirectory(dir=out, prefix=_STAGING) as name:
        staged = Path(name)
        try:
            write_folder(staged / "new", files | {_RECORD: json.dumps({"written": sorted(new | old)}).encode()})
        finally:  # from here, Ctrl+C would leave half a site, or half of this folder
            at_last.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_IGN))
        (staged / "new" / _RECORD).replace(out / _RECORD)
        for gone in old:
            shutil.move(out / gone, staged)
        for made in new:
            (staged / "new" / made).replace(out / made)
