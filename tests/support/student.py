"""A student's cells, without Jupyter."""

import itertools
import linecache

from tetris_edu._checking.judge import unattempted
from tetris_edu._course import CONSTANTS, FUNCTIONS
from tetris_edu._exercises import EXERCISES
from tetris_edu._notebooks.reader import Reader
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


def versions_of(name, orders):
    return Reader([EXERCISES[name]], {"a.ipynb": orders}).versions(EXERCISES[name])


def best_result(name, orders):
    """The result that counts, for one saved notebook."""
    results = [version.judge() for version in versions_of(name, orders) if version.is_answer]
    return next(filter(None, results), results[0] if results else unattempted(EXERCISES[name]))
