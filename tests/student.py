"""A student's cells, without Jupyter."""

import itertools
import linecache

from tetris_edu._base.course import CONSTANTS, FUNCTIONS
from tetris_edu._pictures.painting import new_canvas

_cell_numbers = itertools.count()


def run(*cells):
    """The variables after the cells have run, below a first cell that imports all of the course."""
    names = {"__name__": "__main__"} | CONSTANTS | FUNCTIONS | {"new_canvas": new_canvas}
    for source in cells:
        filename = f"<cell {next(_cell_numbers)}>"
        linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
        exec(compile(source, filename, "exec"), names)
    return names


def function(source, *other_cells):
    """The function that the source defines last."""
    name = source.rpartition("\ndef ")[2].removeprefix("def ").partition("(")[0]
    return run(source, *other_cells)[name]
