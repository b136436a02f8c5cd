"""Deno, which runs the browser's Python on this computer. It is fetched once, from its makers' wheel."""

import os
import platform
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from tetris_edu._backup.folder import Folder
from tetris_edu._pyodide.archives import Files, read_folder, under, unzip, write_folder
from tetris_edu._pyodide.downloads import CannotBuild, Pin, cache, fetch, kept, pins

_HERE = Path(__file__).parent
_OF_A_LESSON = re.compile(r"my_work/\w+\.(js|css)|channel\.js|download\.js|colors\.css")


class DoesNotRun(Exception):
    """Its text says why."""


def wheel() -> list[Pin]:
    """For this machine, if there is one."""
    system = {"linux": "manylinux", "darwin": "macosx", "win32": "win"}.get(sys.platform)
    arm = platform.machine().lower() in ("arm64", "aarch64") and system != "win"  # Windows on Arm runs x64 programs
    return [p for p in pins("deno") if f"-{system}_" in p.file and p.file.endswith(("arm64.whl", "aarch64.whl")) == arm]


def program() -> Path:
    """It lies in the cache, because a system may forbid programs in its temporary folder."""
    if not (found := wheel()):
        raise DoesNotRun("Deno has no build for this system.")
    path = cache() / found[0].file.removesuffix(".whl") / ("deno.exe" if sys.platform == "win32" else "deno")
    if not os.access(path, os.X_OK):
        fetch(found)
        [data] = [data for name, data in unzip(found[0].path.read_bytes()).items() if Path(name).match("scripts/deno*")]
        try:
            Folder(path.parent).write(path.name, data)
            path.chmod(0o755)
        except OSError as error:
            raise CannotBuild(f"cannot write to {cache()}: {error.strerror}.") from None
    try:
        subprocess.run([path, "--version"], capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        raise DoesNotRun("This system is too old for Deno, or does not allow it to run.") from None
    return path


def command(script: Path, *permissions: str) -> tuple[list[str], dict[str, str]]:
    """Its arguments and its environment. It has only these permissions, whatever the user has set for Deno."""
    own = {"DENO_DIR": str(cache() / "deno"), "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
    others = {name: value for name, value in os.environ.items() if not name.startswith(("DENO_", "NODE_"))}
    strict = ["--no-prompt", "--no-config", "--no-lock", "--no-remote", "--no-npm"]
    return [str(program()), "run", *strict, *permissions, str(script)], others | own | {"DENO_NO_PACKAGE_JSON": "1"}


def scripts() -> Files:
    """Those of the site's pages and of the confined Python."""
    widgets = read_folder(_HERE.parent / "_widgets")
    lesson = {path: data for path, data in widgets.items() if _OF_A_LESSON.fullmatch(path)}
    shared = ["_language/words.js", "_pyodide/bundles.js", "_grading/templates/report.js"]
    return read_folder(_HERE / "web") | lesson | {Path(p).name: (_HERE.parent / p).read_bytes() for p in shared}


def made_by(script: str, doing: str, given: Files) -> bytes:
    """What a script of the build makes of these files. It only saves time, so where Deno cannot run, there is none."""
    work = under("web", scripts() | given) | {script: (_HERE / script).read_bytes()}

    def make() -> bytes:
        arguments, environment = command(Path(script), "--allow-read=.", "--allow-write=.", "--allow-env")
        print(doing, flush=True)
        with tempfile.TemporaryDirectory(dir=cache(), ignore_cleanup_errors=True) as name:
            write_folder(folder := Path(name).resolve(), work)
            if (run := subprocess.run(arguments, cwd=folder, env=environment, capture_output=True)).returncode:
                raise CannotBuild(f"the course does not start in the browser's Python:\n{run.stderr.decode()[-3000:]}")
            return (folder / "made").read_bytes()

    try:
        return kept(script.removesuffix(".js"), work, make)
    except DoesNotRun as error:
        print(f"{error} The site will work, and will start more slowly.", flush=True)
        return b""
