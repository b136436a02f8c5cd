"""The browser's Python: Pyodide, the libraries and the course, with bytecode for whatever a lesson imports.

Compiling those modules would be most of a student's wait. Only the same version of Python can do it beforehand, so the
build runs Pyodide in Deno. That also shows that the course starts there. A second run gets a Python ready to mark.
"""

import contextlib
import hashlib
import json
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from tetris_edu._base.handout import NO_SOLUTIONS, NO_SOLUTIONS_TEXT
from tetris_edu._browser import deno
from tetris_edu._browser.archives import (
    Files,
    bundle,
    read_folder,
    under,
    unpack_npm,
    unzip,
    without,
    write_folder,
)
from tetris_edu._browser.downloads import CannotBuild, Pin, cache, fetch, pins
from tetris_edu._work.copies import lesson_files
from tetris_edu._work.folder import Folder

HERE = Path(__file__).parent
_STANDARD = "/lib/python3.14"
_PACKAGES = f"{_STANDARD}/site-packages"
_UNUSED = (
    r"/tests?/|\.(pyi|pxd|a|c|h|f90)$|\.data/|/RECORD$|/(lab|nb)extension/|_tests\.cpython"
    r"|^numpy/(f2py|random/_examples)/|^pygments/lexers/(?!__init__|_mapping|python\.)"
)
_NOT_FOR_BROWSERS = (
    r"^(_lessons|_notebooks|_cli\.py|__main__\.py|_browser/(?!__init__|kernel\.py|marking/))|/command\.py$"
)
_EMPTY_ZIP = b"PK\5\6" + bytes(18)


def pyodide() -> tuple[Files, Files]:
    """Its own files, and the standard library."""
    [pin] = pins("python")
    package = unpack_npm(pin.path.read_bytes())
    lock = json.loads(package["pyodide-lock.json"]) | {"packages": {}}  # or an import would ask another site for them
    engine = {
        "pyodide.js": package["pyodide.mjs"],  # some hosts do not know .mjs
        "pyodide.asm.js": package["pyodide.asm.mjs"],
        "pyodide.asm.wasm": package["pyodide.asm.wasm"],
        "pyodide-lock.json": json.dumps(lock).encode(),
        "python_stdlib.zip": _EMPTY_ZIP,
    }
    return engine, under(_STANDARD, unzip(package["python_stdlib.zip"]))


def installed(packages: Files) -> Files:
    return under(_PACKAGES, without(_UNUSED, packages))


def needed() -> list[Pin]:
    return pins("python", "kernel", "widget", "library", "grader")


def runtime(solutions: bool, level: int = 9) -> Files:
    """The files that web/python.js and the grader's workers expect beside them. `level` is gzip's."""
    engine, standard = pyodide()
    own = under("tetris_edu", without(_NOT_FOR_BROWSERS, read_folder(HERE.parent)) | under("_lessons", lesson_files()))
    # MarkupSafe works without its compiled part, which is for another system.
    graders = {path: data for pin in pins("grader") for path, data in unzip(pin.path.read_bytes()).items()}
    files = standard | installed(_wheels() | without(r"linux-gnu\.so$", graders)) | under(_PACKAGES, own)
    files |= _bytecode(engine, files)
    memory = _memory(engine, files)
    if not solutions:
        files[f"{_PACKAGES}/tetris_edu/{NO_SOLUTIONS}"] = NO_SOLUTIONS_TEXT
    print("Packing Python.", flush=True)
    for_teachers = ("tetris_edu/_grading/", "tetris_edu/_browser/marking/", *{f"{p.split('/')[0]}/" for p in graders})
    bundles: dict[str, Files] = {"libraries.bin": {}, "course.bin": {}, "marking.bin": {}}
    for path, data in files.items():
        inside = path.removeprefix(f"{_PACKAGES}/")
        part = (
            "marking"
            if inside.startswith(for_teachers)
            else "course"
            if inside.startswith("tetris_edu/")
            else "libraries"
        )
        bundles[f"{part}.bin"][path] = data
    made = engine | {name: bundle(part, level) for name, part in bundles.items()}
    return made | {"memory.bin": bundle(memory, min(level, 6))}


def for_marking() -> bytes:
    """The same for the command, with the scripts, as one bundle. It is made once, and after that needs no internet."""

    def make() -> bytes:
        fetch(needed())
        return bundle(runtime(solutions=True, level=1) | read_folder(HERE / "web"), level=0)

    return _kept("marking", without("^_lessons", read_folder(HERE.parent)) | lesson_files(), make)


def _kept(name: str, made_from: Files, make: Callable[[], bytes]) -> bytes:
    """From the cache, where it replaces any that was made from other files."""
    path = cache() / f"{name}-{hashlib.sha256(b''.join(made_from.values())).hexdigest()[:16]}.bin"
    with contextlib.suppress(FileNotFoundError):
        return path.read_bytes()
    data = make()
    with contextlib.suppress(OSError):  # it is only made again next time
        for old in cache().glob(f"{name}-*"):
            old.unlink(missing_ok=True)
        Folder(cache()).write(path.name, data)
    return data


def _wheels() -> Files:
    [kernel] = pins("kernel")
    wheels = [pin.path.read_bytes() for pin in pins("library", "widget")]
    inner = unzip(kernel.path.read_bytes())
    wheels += [inner[path] for path in inner if Path(path).match("pypi/*kernel-*.whl")]
    return {path: data for wheel in wheels for path, data in unzip(wheel).items()}


def _bytecode(engine: Files, sources: Files) -> Files:
    made = _in_deno("compile.js", "Compiling Python's modules.", engine | {"sources.bin": bundle(sources, level=0)})
    return {f"/{path}": code for path, code in unzip(made).items()} if made else {}


def _memory(engine: Files, files: Files) -> Files:
    """Of a Python that is ready for marking."""
    bundles = dict.fromkeys(["course.bin", "marking.bin", "memory.bin"], bundle({})) | {
        "libraries.bin": bundle(files, 0)
    }
    made = _in_deno("snapshot.js", "Getting Python ready for marking.", engine | bundles)
    return {"memory": made} if made else {}


def _in_deno(script: str, doing: str, given: Files) -> bytes:
    """What the script makes. It only saves time, so where Deno cannot run, the site does without."""
    work = under("web", read_folder(HERE / "web") | given) | {script: (HERE / script).read_bytes()}

    def make() -> bytes:
        command, environment = deno.command(Path(script), "--allow-read=.", "--allow-write=.", "--allow-env")
        print(doing, flush=True)
        with tempfile.TemporaryDirectory(dir=cache(), ignore_cleanup_errors=True) as name:
            write_folder(folder := Path(name).resolve(), work)
            if (run := subprocess.run(command, cwd=folder, env=environment, capture_output=True)).returncode:
                raise CannotBuild(f"the course does not start in the browser's Python:\n{run.stderr.decode()[-3000:]}")
            return (folder / "made").read_bytes()

    try:
        return _kept(script.removesuffix(".js"), work, make)
    except deno.DoesNotRun as error:
        print(f"{error} The site will work, and will start more slowly.", flush=True)
        return b""
