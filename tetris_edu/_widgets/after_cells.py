"""After each cell: a card if it has failed, a note of the functions that it left outdated, and our output in view."""

import inspect
from collections.abc import Callable, Iterable
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import HTML, display

from tetris_edu._checking.cell_errors import explained
from tetris_edu._checking.result import Result
from tetris_edu._exercises import EXERCISES, HUNTS
from tetris_edu._notebooks.statements import statements_in
from tetris_edu._platform import cell_request
from tetris_edu._running.namespaces import is_students
from tetris_edu._running.outdated import forget_replaced, mark_outdated, outdated, stand_in
from tetris_edu._widgets.sources import sources

# The browser's kernel sends Python's own message last, after the card.
_LAST = (
    "<style>.jp-OutputArea:has(.tetris-error) { display: flex; flex-direction: column }"
    ".jp-OutputArea-child:has(.tetris-error) { order: 1 }</style>"
)
_REVEAL = f"<script>{sources('reveal.js')}</script>"
_UNSEEN = '<style>.jp-OutputArea-child:has(.tetris-reveal) { display: none }</style><i class="tetris-reveal"></i>'
_functions: dict[str, object] = {}  # the notebook's, as the cell before this one left them
_cells: list[str] = []  # which have been run
followers: list[Callable[[Any], None]] = []  # called after each cell, while a widget that they make is still the cell's


def watch_cells() -> None:
    """From now on. IPython keeps one of each callback."""
    if shell := get_ipython():
        shell.events.register("post_run_cell", _after_cell)
        formatters: Any = shell.display_formatter
        formatters.formatters["text/html"].for_type(Result, lambda result: result._repr_html_() + _reveal())


def boxes_run(shell: Any) -> list[str]:
    """In order, with the one that is running. IPython's history lacks those that were run to catch up."""
    history = shell.history_manager.input_hist_raw
    return [*(cell for cell in history[:-1] if cell not in _cells), *_cells, *history[-1:]]


def boxes_that_set(names: Iterable[str], is_running: bool) -> set[str]:
    """For each name, the text of the last box that gave it a value. That may be the box that is running."""
    shell: Any = get_ipython()
    cells = [*_cells, *shell.history_manager.input_hist_raw[-1:] * is_running]

    def sets(cell: str, name: str) -> bool:
        statements = statements_in(cell) if name in cell else []
        return any(name in each.sets and (name in EXERCISES or not each.is_import) for each in statements)

    return {next((cell for cell in reversed(cells) if sets(cell, name)), "") for name in names} - {""}


def settle(cell: str, has_succeeded: bool) -> None:
    """Take note of a box that has been run."""
    shell: Any = get_ipython()
    before = _functions.copy()
    _cells.append(cell)
    _functions.clear()
    _functions.update({name: value for name, value in list(shell.user_ns.items()) if callable(value)})
    forget_replaced(_functions)
    if has_succeeded:
        return
    for name in {name for statement in statements_in(cell) for name in statement.functions}:
        function = _functions.get(name)
        if name in EXERCISES and name not in shell.user_ns:
            shell.user_ns[name] = _functions[name] = stand_in(name, cell)
        elif callable(function) and function is before.get(name):
            if outdated(function) or is_students(getattr(inspect.unwrap(function), "__globals__", {})):
                mark_outdated(name, function, cell)


def _after_cell(run: Any) -> None:
    settle(run.info.raw_cell, run.success)
    if not run.success:
        _explain(run)
    elif type(run.result).__module__.startswith("tetris_edu._") and not isinstance(run.result, Result):
        if script := _reveal():
            display(HTML(_UNSEEN + script))  # type: ignore[no-untyped-call]
    for follower in followers:
        follower(run)


def _explain(run: Any) -> None:
    if run.error_in_exec:
        card = explained(
            run.error_in_exec, {*EXERCISES, *HUNTS}, all(known.is_about_the_game for known in EXERCISES.values())
        )
    else:
        slip = next((statement.error for statement in statements_in(run.info.raw_cell) if statement.error), None)
        card = slip.card() if slip else None
    if card is not None:
        html = f'{_LAST}<div class="tetris-error">{card._repr_html_()}</div>{_reveal()}'
        display({"text/plain": repr(card), "text/html": html}, raw=True)  # type: ignore[no-untyped-call]


def _reveal() -> str:
    """HTML that brings the running cell's output into view. A card holds it, since each output is slow."""
    return _REVEAL if "cellId" in cell_request(get_ipython()) else ""  # only a notebook's page says which cell it is
