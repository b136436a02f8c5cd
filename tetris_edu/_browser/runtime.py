"""The browser's Python: Pyodide, the libraries and the course, with bytecode for whatever a lesson imports.

Compiling those modules would be most of a student's wait. Only the same version of Python can do it beforehand, so the
build runs Pyodide once, in Deno. That also shows that the course starts there.
"""

import hashlib
import json
import os
import platform
import subprocess
import sys
import tempfile
from pathlib import Path

from tetris_edu._base.handout import NO_SOLUTIONS, NO_SOLUTIONS_TEXT
from tetris_edu._browser.archives import Files, bundle, read_folder, under, unpack_npm, unzip, without, write_folder
from tetris_edu._browser.downloads import CannotBuild, Pin, cache, pins
from tetris_edu._work.copies import lesson_files
from tetris_edu._work.folder import Folder

HERE = Path(__file__).parent
_STANDARD = "/lib/python3.14"
_PACKAGES = f"{_STANDARD}/site-packages"
_UNUSED = (
    r"/tests?/|\.(pyi|pxd|a|c|h|f90)$|\.data/|/RECORD$|/(lab|nb)extension/|_tests\.cpython"
    r"|^numpy/(f2py|random/_examples)/|^pygments/lexers/(?!__init__|_mapping|python\.)"
)
_NOT_FOR_STUDENTS = r"^(_lessons|_grading|_notebooks|_cli\.py|__main__\.py|_browser/(?!__init__|kernel\.py))"
_EMPTY_ZIP = b"PK\5\6" + bytes(18)


def deno() -> list[Pin]:
    """Its wheel for this machine, if there is one."""
    system = {"linux": "manylinux", "darwin": "macosx", "win32": "win"}.get(sys.platform)
    arm = platform.machine().lower() in ("arm64", "aarch64") and system != "win"  # Windows on Arm runs x64 programs
    return [p for p in pins("deno") if f"-{system}_" in p.file and p.file.endswith(("arm64.whl", "aarch64.whl")) == arm]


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


def runtime(solutions: bool) -> Files:
    """The files that web/python.js expects beside it."""
    engine, standard = pyodide()
    libraries = standard | installed(_wheels())
    course = without(_NOT_FOR_STUDENTS, read_folder(HERE.parent)) | under("_lessons", lesson_files())
    course = under(f"{_PACKAGES}/tetris_edu", course)
    for path, code in _bytecode(engine, libraries | course).items():
        (course if path.startswith(f"{_PACKAGES}/tetris_edu/") else libraries)[path] = code
    if not solutions:
        course[f"{_PACKAGES}/tetris_edu/{NO_SOLUTIONS}"] = NO_SOLUTIONS_TEXT
    print("Packing Python.", flush=True)
    return engine | {"libraries.bin": bundle(libraries), "course.bin": bundle(course), "marking.bin": bundle(_grader())}


def _grader() -> Files:
    """What only the marking page fetches. MarkupSafe works without its compiled part, which is for another system."""
    wheels = {path: data for pin in pins("grader") for path, data in unzip(pin.path.read_bytes()).items()}
    own = under("_grading", read_folder(HERE.parent / "_grading"))
    own |= under("_browser/marking", read_folder(HERE / "marking"))
    return installed(without(r"\.so$", wheels) | under("tetris_edu", own))


def _wheels() -> Files:
    [kernel] = pins("kernel")
    wheels = [pin.path.read_bytes() for pin in pins("library", "widget")]
    inner = unzip(kernel.path.read_bytes())
    wheels += [inner[path] for path in inner if Path(path).match("pypi/*kernel-*.whl")]
    return {path: data for wheel in wheels for path, data in unzip(wheel).items()}


def _bytecode(engine: Files, sources: Files) -> Files:
    work = {name: (HERE / name).read_bytes() for name in ("web/python.js", "web/bundles.js", "compile.js")}
    work |= under("web", engine | {"sources.bin": bundle(sources, level=0)})
    kept = cache() / f"bytecode-{hashlib.sha256(b''.join(work.values())).hexdigest()[:16]}.zip"
    try:
        archive = kept.read_bytes()
    except FileNotFoundError:
        print("Compiling Python's modules, so that lessons start sooner.", flush=True)
        try:
            archive = _compile(work)
        except OSError as error:
            print(f"Deno does not run here ({error}). The site will work, and will start more slowly.", flush=True)
            return {}
        for old in cache().glob("bytecode-*.zip"):
            old.unlink(missing_ok=True)
        Folder(cache()).write(kept.name, archive)
    return {f"/{path}": code for path, code in unzip(archive).items()}


def _compile(work: Files) -> bytes:
    programs = [(path, data) for pin in deno() for path, data in unzip(pin.path.read_bytes()).items()]
    programs = [(path, data) for path, data in programs if Path(path).match("scripts/deno*")]
    if not programs:
        raise OSError("it has no build for this system")
    with tempfile.TemporaryDirectory(dir=cache(), ignore_cleanup_errors=True) as name:  # /tmp may forbid programs
        folder = Path(name).resolve()
        write_folder(folder, work | dict(programs))
        program = folder / programs[0][0]
        program.chmod(0o755)
        settings = {"DENO_DIR": name, "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
        command = [str(program), "run", "--no-config", "--allow-read=.", "--allow-write=.", "--allow-env", "compile.js"]
        if subprocess.run([program, "--version"], capture_output=True).returncode:
            raise OSError("this system is too old for it")
        run = subprocess.run(command, cwd=folder, env=os.environ | settings, capture_output=True)
        if run.returncode:
            raise CannotBuild(f"the course does not start in the browser's Python:\n{run.stderr.decode()[-3000:]}")
        return (folder / "bytecode.zip").read_bytes()
