"""Sets the course up in .venv, on a machine that has only Python and pip.

python course.py start [FOLDER]    open the course in JupyterLab
python course.py class FOLDER      serve it to a class from this computer, and keep their work
python course.py site OUT          build it as a static site (--serve shows it)
python course.py test              run the tests, in .venv-test (further arguments go to pytest)
python course.py init|grade|watch  as tetris-edu
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
PYTHON = "Scripts/python.exe" if os.name == "nt" else "bin/python"
UNFINISHED = "unfinished"  # what a stamp says while its step is under way
# Python compiles a module when it is first imported, and most of those installed never are.
INSTALL = ("install", "--no-compile", "--disable-pip-version-check")


def run(*command: object) -> int:
    """Ctrl+C reaches the child too, and it decides what that means: JupyterLab asks before it stops."""
    child = subprocess.Popen([str(part) for part in command])
    while True:
        try:
            return child.wait()
        except KeyboardInterrupt:
            continue


def works(*command: object) -> bool:
    return subprocess.run([str(part) for part in command]).returncode == 0


def read(stamp: Path) -> str:
    return stamp.read_text(encoding="utf-8") if stamp.exists() else ""


def install(venv: Path, *arguments: object) -> None:
    if not works(venv / PYTHON, "-m", "pip", *INSTALL, *arguments):
        sys.exit("The install failed: see pip's message above. Is this machine online?")


def install_libraries(venv: Path, wanted: str, *arguments: object) -> None:
    """The step that needs the internet. It is done again only when `wanted` changes."""
    stamp, python = venv / "libraries.stamp", venv / PYTHON
    if python.exists() and read(stamp) == wanted:
        return
    print(f"Installing Jupyter into {venv.name}. This needs the internet, and is needed only once.", flush=True)
    # pip takes a library that it half unpacked for a whole one, so an unfinished environment is made again.
    if read(stamp) == UNFINISHED or not python.exists() or not works(python, "-c", ""):
        if not works(sys.executable, "-m", "venv", "--clear", "--without-pip", venv):
            sys.exit(f"Python could not make {venv.name}: see its message above.")
    stamp.write_text(UNFINISHED)
    # The newest pip is twice as fast as the one that comes with Python 3.11, and Debian's Python comes with none.
    if not works(sys.executable, "-m", "pip", "--python", python, *INSTALL, "--quiet", "pip"):
        print("Trying the pip that comes with Python instead.", flush=True)
        works(python, "-m", "ensurepip")
    install(venv, *arguments)
    stamp.write_text(wanted, encoding="utf-8")


def fingerprint() -> str:
    """Changes whenever a file that goes into the package does."""
    digest = hashlib.sha256()
    packed = (path for folder in ("tetris_edu", "lessons", "paper") for path in HERE.glob(f"{folder}/**/*"))
    for path in sorted([HERE / "pyproject.toml", *packed]):
        if path.is_file() and path.parent.name not in ("__pycache__", ".ipynb_checkpoints"):
            digest.update(os.fsencode(path.relative_to(HERE)) + path.read_bytes())
    return digest.hexdigest()


def install_course(venv: Path) -> None:
    """A plain install: under a Windows code page, Python 3.11 cannot read an editable one's path if it has é or 王."""
    import tomllib  # an older Python must get as far as being told that it is too old

    project = tomllib.loads(read(HERE / "pyproject.toml"))
    # With the build tool in the environment, a changed lesson is installed without the internet.
    libraries = project["build-system"]["requires"] + project["project"]["dependencies"]
    install_libraries(venv, "\n".join(libraries), *libraries)
    stamp, wanted = venv / "course.stamp", fingerprint()
    if read(stamp) != wanted:
        print(f"Copying the course into {venv.name}.", flush=True)
        over = ["--ignore-installed"] if read(stamp) == UNFINISHED else []  # pip cannot uninstall half a copy
        stamp.write_text(UNFINISHED)
        install(venv, "--quiet", "--no-deps", "--no-build-isolation", *over, HERE)
        stamp.write_text(wanted)


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"The course needs Python 3.11 or later. This is {sys.version.split()[0]}.")
    if not arguments or arguments[0] not in ("start", "class", "site", "test", "init", "grade", "watch", "--version"):
        sys.exit(__doc__)
    if arguments[0] != "test":
        install_course(HERE / ".venv")
        return run(HERE / ".venv" / PYTHON, "-P", "-m", "tetris_edu", *arguments)
    venv = HERE / ".venv-test"
    install_libraries(venv, f"{HERE.as_uri()}\n{read(HERE / 'pyproject.toml')}", "--editable", f"{HERE}[test]")
    os.chdir(HERE)
    # A notebook's cells stay together, and the slow browser tests, which come early by name, are not left till last.
    side_by_side = ("--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile", "--no-loadscope-reorder")
    return run(venv / PYTHON, "-m", "pytest", *side_by_side, *arguments[1:])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run the same command again to finish the install.")
    except OSError as error:
        sys.exit(f"The course could not be installed in its folder: {error}")
