"""The browser's Python: Pyodide, the libraries and the course, with bytecode for whatever a lesson imports.

Compiling those modules would be most of a student's wait. Only the same version of Python can do it beforehand, so the
build runs Pyodide in Deno. That also shows that the course starts there.
"""

import json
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
)
from tetris_edu._browser.downloads import pins
from tetris_edu._work.copies import lesson_files

HERE = Path(__file__).parent
_STANDARD = "/lib/python3.14"
PACKAGES = f"{_STANDARD}/site-packages"
UNUSED = (
    r"/tests?/|\.(pyi|pxd|a|c|h|f90)$|\.data/|/RECORD$|/(lab|nb)extension/|_tests\.cpython"
    r"|^numpy/(f2py|random/_examples)/|^pygments/lexers/(?!__init__|_mapping|python\.)"
)
_NOT_FOR_BROWSERS = (
    r"^(_lessons|_notebooks|_cli\.py|__main__\.py|_browser/(?!__init__|kernel\.py|marking/))|/(command|parts)\.py$"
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
    return under(PACKAGES, without(UNUSED, packages))


def course() -> Files:
    own = without(_NOT_FOR_BROWSERS, read_folder(HERE.parent)) | under("_lessons", lesson_files())
    return under(f"{PACKAGES}/tetris_edu", own)


def runtime(solutions: bool) -> Files:
    """The files that web/python.js expects beside it."""
    engine, standard = pyodide()
    libraries, own = standard | installed(_wheels()), without("/_grading/|/marking/", course())
    sources = {"sources.bin": bundle(libraries | own, level=0)}
    if compiled := deno.made_by(
        "compile.js", "Compiling Python's modules, so that lessons start sooner.", engine | sources
    ):
        for path, code in unzip(compiled).items():
            (own if f"/{path}".startswith(f"{PACKAGES}/tetris_edu/") else libraries)[f"/{path}"] = code
    if not solutions:
        own[f"{PACKAGES}/tetris_edu/{NO_SOLUTIONS}"] = NO_SOLUTIONS_TEXT
    print("Packing Python.", flush=True)
    return engine | {"libraries.bin": bundle(libraries), "course.bin": bundle(own)}


def _wheels() -> Files:
    [kernel] = pins("kernel")
    wheels = [pin.path.read_bytes() for pin in pins("library", "widget")]
    inner = unzip(kernel.path.read_bytes())
    wheels += [inner[path] for path in inner if Path(path).match("pypi/*kernel-*.whl")]
    return {path: data for wheel in wheels for path, data in unzip(wheel).items()}
