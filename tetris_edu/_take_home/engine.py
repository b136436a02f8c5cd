"""Packs Pyodide, NumPy and the course as the text that ends a take-home file. It needs no other program."""

import base64
from collections.abc import Callable
from html import escape
from pathlib import Path

from tetris_edu._notebooks.files import Refused
from tetris_edu._pyodide.archives import Files, bundle, read_folder, under, unzip, without
from tetris_edu._pyodide.distribution import installed, pyodide
from tetris_edu._pyodide.downloads import CannotBuild, fetch, pins
from tetris_edu._widgets.sources import sources
from tetris_edu._widgets.stage import Stage

HERE = Path(__file__).parent
_NOT_IN_A_GAME = r"^(_lessons|_backup|_grading|_browser|_pyodide)/|(?<!\.py)$"
_OFFLINE = (
    "The first time, this computer must download Python for the file, and that did not work. "
    "Connect to the internet, and press the button again."
)


def engine(on_bytes: Callable[[int], None] = lambda count: None) -> str:
    """Raises Refused."""
    [numpy] = [pin for pin in pins("library") if pin.file.startswith("numpy-")]
    try:
        fetch([*pins("python"), numpy], on_bytes)
    except (CannotBuild, OSError) as error:
        raise Refused(_OFFLINE) from error
    wheel, (program, standard) = unzip(numpy.path.read_bytes()), pyodide()
    course = under("tetris_edu", without(_NOT_IN_A_GAME, read_folder(HERE.parent)))
    files = program | standard | installed(without(r"\.dist-info/", wheel) | course)
    data = base64.b64encode(bundle(files | {"stage.js": Stage._esm.encode()}, level=6)).decode()
    player = sources("../_pyodide/bundles.js", "../_take_home/player.js")
    return (
        f'<section id="licences" aria-label="Licences">{_licences(wheel)}</section></main>\n'
        f"<style>{Stage._css}</style>\n"
        f'<script type="text/plain" id="parts">{data}</script>\n'
        f'<script type="module" id="end">{player}</script>\n'
        "</body></html>\n"
    )


def _licences(numpy: Files) -> str:
    texts = {name.removesuffix(".txt"): data for name, data in read_folder(HERE / "licences").items()}
    texts["NumPy"] = b"\n\n".join(data for path, data in numpy.items() if ".dist-info/licenses/" in path)
    return "<p>This file holds these free programs, so that the game runs without the internet.</p>" + "".join(
        f"<details><summary>{name}</summary><pre>{escape(data.decode())}</pre></details>"
        for name, data in texts.items()
    )
