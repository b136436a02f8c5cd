"""The browser's Python: Pyodide, the libraries and the course, with bytecode for whatever a lesson imports.

Compiling those modules would be most of a student's wait. Only the same version of Python can do it beforehand, so the
build runs Pyodide in Deno. That also shows that the course starts there.
"""

import re
from pathlib import Path

from tetris_edu._browser import deno
from tetris_edu._course import PROJECT
from tetris_edu._language import ENGLISH, languages, speaking
from tetris_edu._notebooks.copies import in_this_language, lesson_files
from tetris_edu._notebooks.handout import NO_SOLUTIONS, NO_SOLUTIONS_TEXT
from tetris_edu._pyodide.archives import (
    Files,
    bundle,
    read_folder,
    under,
    unzip,
    without,
)
from tetris_edu._pyodide.distribution import PACKAGES, installed, pyodide
from tetris_edu._pyodide.downloads import pins

HERE = Path(__file__).parent
_NOT_FOR_BROWSERS = (
    r"^(_lessons|_cli\.py|__main__\.py|_pyodide|_server|_browser/(?!__init__|kernel|cell_guard|marking/))"
    r"|^_take_home/(engine|inside|licences)|/(command|parts|for_nbgrader)\.py$"
)


def course() -> Files:
    package = without(_NOT_FOR_BROWSERS, read_folder(HERE.parent))
    for code in languages():
        with speaking(code):
            package |= under(in_this_language(Path("_lessons")).as_posix(), lesson_files())
    return under(f"{PACKAGES}/tetris_edu", package)


def runtime(solutions: bool) -> Files:
    """The files that web/python.js expects beside it."""
    engine, standard = pyodide()
    libraries = standard | installed(_wheels())
    package = without(rf"/_grading/|/marking/|/_lessons/(?!(\w+/)?{PROJECT})", course())  # the page brings the lessons
    spoken = {}  # only a page in that language fetches one
    for code in sorted(set(languages()) - {ENGLISH}):
        its_own = [path for path in package if re.search(rf"/(_language|_lessons)/{code}/(?!names\.json)", path)]
        spoken[f"language-{code}.bin"] = bundle({path: package.pop(path) for path in its_own})
    sources = {"sources.bin": bundle(libraries | package, level=0)}
    if compiled := deno.made_by(
        "compile.js", "Compiling Python's modules, so that lessons start sooner.", engine | sources
    ):
        for path, bytecode in unzip(compiled).items():
            (package if f"/{path}".startswith(f"{PACKAGES}/tetris_edu/") else libraries)[f"/{path}"] = bytecode
    if not solutions:
        package[f"{PACKAGES}/tetris_edu/{NO_SOLUTIONS}"] = NO_SOLUTIONS_TEXT
    print("Packing Python.", flush=True)
    return engine | spoken | {"libraries.bin": bundle(libraries), "course.bin": bundle(package)}


def _wheels() -> Files:
    [kernel] = pins("kernel")
    wheels = [pin.path.read_bytes() for pin in pins("library", "widget")]
    inner = unzip(kernel.path.read_bytes())
    wheels += [inner[path] for path in inner if Path(path).match("pypi/*kernel-*.whl")]
    return {path: data for wheel in wheels for path, data in unzip(wheel).items()}
