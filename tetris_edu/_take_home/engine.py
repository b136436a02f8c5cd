"""Packs Pyodide, NumPy and the course as the text that ends a take-home file. It needs no other program.

The text is the same in every language: page.py writes all the words.
"""

import base64
from collections.abc import Callable
from html import escape
from pathlib import Path

from tetris_edu._language import N_, _
from tetris_edu._notebooks.files import Refused
from tetris_edu._pyodide.archives import Files, bundle, read_folder, under, unzip, without
from tetris_edu._pyodide.distribution import installed, pyodide
from tetris_edu._pyodide.downloads import CannotBuild, fetch, pins
from tetris_edu._take_home.page import STAGE_SCRIPTS
from tetris_edu._widgets.sources import sources
from tetris_edu._widgets.stage import Stage

HERE = Path(__file__).parent
_NOT_IN_A_GAME = r"^(_lessons|_backup|_grading|_browser|_pyodide)/|(?<!\.py)$"
_LIBRARIES = {"numpy": "NumPy", "webcolors": "webcolors"}
_OFFLINE = N_(
    "The first time, this computer must download Python for the file, and that did not work. "
    "Connect to the internet, and press the button again."
)


def engine(on_bytes: Callable[[int], None] = lambda count: None) -> str:
    """Raises Refused."""
    libraries = [pin for pin in pins("library") if pin.project in _LIBRARIES]
    try:
        fetch([*pins("python"), *libraries], on_bytes)
    except (CannotBuild, OSError) as error:
        raise Refused(_(_OFFLINE)) from error
    wheels = {path: data for pin in libraries for path, data in unzip(pin.path.read_bytes()).items()}
    program, standard = pyodide()
    course = under("tetris_edu", without(_NOT_IN_A_GAME, read_folder(HERE.parent)))
    files = program | standard | installed(without(r"\.dist-info/", wheels) | course)
    stage = sources("../_language/words.js", *STAGE_SCRIPTS)
    data = base64.b64encode(bundle(files | {"stage.js": stage.encode()}, level=6)).decode()
    player = sources("../_language/words.js", "../_pyodide/bundles.js", "../_take_home/player.js")
    return (
        f"{_licences(wheels)}</section></main>\n"
        f"<style>{Stage._css}</style>\n"
        f'<script type="text/plain" id="parts">{data}</script>\n'
        f'<script type="module" id="end">{player}</script>\n'
        "</body></html>\n"
    )


def _licences(wheels: Files) -> str:
    texts = {name.removesuffix(".txt"): data for name, data in read_folder(HERE / "licences").items()}
    for project, name in _LIBRARIES.items():
        paths = [path for path in wheels if path.startswith(f"{project}-") and ".dist-info/licenses/" in path]
        texts[name] = b"\n\n".join(wheels[path] for path in paths)
    return "".join(
        f'<details lang="en"><summary>{name}</summary><pre>{escape(data.decode())}</pre></details>'
        for name, data in texts.items()
    )
