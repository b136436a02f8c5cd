"""Brings a card or a board into view when its cell has been run."""

from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import HTML, display

from tetris_edu._platform import cell_request

_HTML = (
    "<style>.jp-OutputArea-child:has(.tetris-reveal) { display: none }</style>"
    f'<script class="tetris-reveal">{Path(__file__).with_suffix(".js").read_text(encoding="utf-8")}</script>'
)


def reveal_results() -> None:
    """From now on, for any cell whose result is the course's."""
    if shell := get_ipython():
        shell.events.register("post_run_cell", _after_cell)


def reveal() -> None:
    """The output of the cell that is running."""
    if "cellId" in cell_request(get_ipython()):  # only a notebook's page says which cell it is
        display(HTML(_HTML))  # type: ignore[no-untyped-call]


def _after_cell(result: Any) -> None:
    if type(result.result).__module__.startswith("tetris_edu._"):
        reveal()
