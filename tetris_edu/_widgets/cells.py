"""Ties a widget to the notebook cell that made it."""

from collections.abc import Iterator
from html import escape
from typing import Any, Protocol

from IPython.core.getipython import get_ipython
from IPython.display import HTML, display
from ipywidgets import VBox, Widget

from tetris_edu._language import _
from tetris_edu._platform import cell_request
from tetris_edu._widgets.clock import Clock

# JupyterLab gives an output this class only when it holds "Error displaying widget: model not found".
_LOST = ".jp-OutputArea-child:has(> .jp-OutputArea-output.jupyter-widgets)"
_STAND_IN = (
    f"<style>{_LOST}:has(~ * .tetris-stand-in) {{ display: none }}"
    f"{_LOST} ~ * .tetris-stand-in {{ display: block !important }}</style>"
    '<div class="tetris-stand-in" style="display:none">'
)


class Closable(Protocol):
    def close(self) -> None: ...


_made_now: list[Closable] = []
_made_by_cell: dict[str, list[Closable]] = {}


def close_with_cell(thing: Closable) -> None:
    """Close it when the cell that is running now is run again, or deleted."""
    shell: Any = get_ipython()
    if shell:
        _made_now.append(thing)
        if _before_cell not in shell.events.callbacks["pre_run_cell"]:
            shell.events.register("pre_run_cell", _before_cell)
            shell.events.register("post_run_cell", _after_cell)


class CellWidget(VBox):  # type: ignore[misc]
    """A box that is closed, with every widget in it, when its cell is run again or deleted.

    If it is the cell's result, a notebook that is opened again on a new kernel shows _stand_in() in its place.
    """

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        close_with_cell(self)

    def _stand_in(self) -> str:
        """HTML."""
        text = escape(_("Run this code box to use it."))
        return f"<p><b>{text}</b></p>"

    def close(self) -> None:
        parts = list(_parts_of(self)) if self.comm else []
        super().close()
        for part in parts:
            part.close()


def _parts_of(widget: Widget) -> Iterator[Widget]:
    """The widgets that it holds, however deep. Another CellWidget may be from another cell, so it is left alone."""
    for value in (getattr(widget, name) for name in widget.keys):
        for part in value if isinstance(value, list | tuple) else [value]:
            if isinstance(part, Widget) and not isinstance(part, CellWidget):
                yield part
                yield from _parts_of(part)


def _before_cell(info: object) -> None:
    Clock.before_cell()
    _made_now.clear()


def _after_cell(result: Any) -> None:
    """Where cells have no id, a cell is known by its text."""
    Clock.after_cell()
    request = cell_request(get_ipython())
    cell = result.info.cell_id or request.get("cellId") or result.info.raw_cell
    for gone in [cell, *request.get("deletedCells", [])]:
        for widget in _made_by_cell.pop(gone, []):
            widget.close()
    if _made_now:
        _made_by_cell[cell] = _made_now.copy()
        _made_now.clear()
    if "cellId" in request and isinstance(result.result, CellWidget):  # only JupyterLab's pages need it
        display(HTML(f"{_STAND_IN}{result.result._stand_in()}</div>"))  # type: ignore[no-untyped-call]
