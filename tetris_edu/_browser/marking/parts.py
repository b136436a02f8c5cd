"""The files that the grader's Pythons start from, on the marking page and in the command alike.

Each Python holds its own copy, so they stay zipped where Python can import from a zip. They need no bytecode, because
what a marking uses has been imported already, in the memory that each Python starts from.
"""

import gzip

from tetris_edu._browser import deno
from tetris_edu._browser.runtime import HERE, course
from tetris_edu._pyodide.archives import Files, bundle, read_folder, under, unzip, without, zipped
from tetris_edu._pyodide.distribution import PACKAGES, UNUSED, pyodide
from tetris_edu._pyodide.downloads import Pin, fetch, kept, pins

_COMPILED = ("numpy/", "python_calamine/")  # a package with a compiled part cannot be in a zip
# MarkupSafe works without its compiled part, which is for another system.
_NOT_NEEDED = rf"{UNUSED}|\.dist-info/|linux-gnu\.so$"


def needed() -> list[Pin]:
    return pins("python", "widget", "library", "grader")


def parts(level: int = 6) -> Files:
    """Those that web/marking/parts.js names, less Pyodide's and the scripts. `level` is gzip's."""
    engine, standard = pyodide()
    wheels = {
        path: data for pin in needed() if pin.job != "python" for path, data in unzip(pin.path.read_bytes()).items()
    }
    libraries = without(_NOT_NEEDED, wheels)
    loose = {path: data for path, data in libraries.items() if path.startswith(_COMPILED)}
    extensions = {path: data for path, data in loose.items() if path.startswith("numpy/") and path.endswith(".so")}
    pure = {path: data for path, data in libraries.items() if path not in loose}
    pure |= {path.split("/", 3)[3]: data for path, data in standard.items()}
    files = under(PACKAGES, {path: loose[path] for path in loose.keys() - extensions.keys()}) | course()
    made = {
        "marking.bin": bundle(files | {"/lib/marking.zip": zipped(pure)}, level),
        "numpy.bin": bundle(under(PACKAGES, extensions), level),
        "memory.bin": gzip.compress(b"", mtime=0),
    }
    memory = deno.made_by("snapshot.js", "Getting Python ready for marking.", engine | made)
    return made | {"memory.bin": gzip.compress(memory, level, mtime=0)}


def for_the_command() -> bytes:
    """All of them, as one bundle. It is made once, and after that needs no internet."""

    def make() -> bytes:
        fetch(needed())
        return bundle(pyodide()[0] | parts(level=1) | deno.scripts(), level=0)

    return kept("marking", course() | read_folder(HERE) | read_folder(HERE.parent / "_pyodide"), make)
