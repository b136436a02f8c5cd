"""Runs in the browser's Python, before the first cell."""

import gc
import importlib
import io
import pkgutil
import py_compile
import random
import sys
import zipfile
from contextlib import redirect_stdout
from types import ModuleType
from typing import Any

from tetris_edu._browser.cell_guard import CellGuard
from tetris_edu._language import _

_held: list[tuple[object, ...]] = []  # widgets' messages


async def _no_pip(arguments: list[str]) -> str:
    return "print({!r})".format(_("This site cannot install packages. It has NumPy, and all that the lessons need."))


def _stand_in(name: str, **contents: object) -> None:
    sys.modules[name] = module = ModuleType(name)
    vars(module).update(contents)
    parent, _dot, child = name.rpartition(".")
    if parent in sys.modules:
        setattr(sys.modules[parent], child, module)


def do_without_libraries() -> None:
    _stand_in("PIL")  # it has no wheel for the browser, and ipycanvas imports it for calls that no lesson makes
    _stand_in("PIL.Image")
    _stand_in("IPython.terminal.embed", embed=None)  # it would import all that IPython needs for a terminal


def start() -> None:
    """Import now what every lesson needs, while the student reads."""
    do_without_libraries()
    _stand_in("piplite")  # JupyterLite's installer
    _stand_in("piplite.piplite")
    _stand_in("piplite.cli", get_transformed_code=_no_pip)
    shell = importlib.import_module("pyodide_kernel").ipython_shell
    shell.Completer.use_jedi = False  # 5 MB, and Tab works without it
    # As ipykernel does. JupyterLite's shell keeps the text for a terminal, so `copy_of` could not write into its cell.
    shell.set_next_input = lambda text, replace=False: shell.payload_manager.write_payload(
        {"source": "set_next_input", "text": text, "replace": replace}
    )
    _hold_widget_messages(shell)
    importlib.import_module("tetris_edu.lesson")
    CellGuard(shell)


def _hold_widget_messages(shell: Any) -> None:
    """ipycanvas makes a widget when it is imported, and JupyterLite gives the shell its send_comm only later."""

    def send_held() -> None:
        while _held and shell.send_comm is not hold:
            shell.send_comm(*_held.pop(0))

    shell.send_comm = hold = lambda *message: _held.append(message)
    shell.events.register("pre_execute", send_held)


def before_copy() -> None:
    """After start(), in a Python whose memory others will start from."""
    sys.modules["__main__"] = ModuleType("__main__")  # or JupyterLite's own imports would land among a student's names
    sys.path.remove("")  # Pyodide adds it at each start
    gc.collect()


def after_copy() -> None:
    """In place of start(), in each of those others. No two may share their random numbers."""
    sys.modules["__main__"] = sys.modules["pyodide_kernel"].ipython_shell.user_module
    random.seed()
    if numpys := sys.modules.get("numpy.random"):
        numpys.seed()
    widgets = list(sys.modules["ipywidgets.widgets.widget"]._instances.values())  # each gets a new id
    for widget in widgets:
        widget.close()
    _held.clear()
    for widget in widgets:
        widget._model_id = None
        widget.open()


def bytecode() -> bytes:
    """For the build: a zip of the .pyc of each module that start(), an error, Tab and the course's own code import."""
    sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
    for module in pkgutil.walk_packages(sys.modules["tetris_edu"].__path__, "tetris_edu."):
        importlib.import_module(module.name)
    kernel = sys.modules["pyodide_kernel"].kernel_instance
    with redirect_stdout(io.StringIO()):
        kernel.interpreter.run_cell("import numpy as np\nnp.random.default_rng().random(), np.unique([1]), 1 / 0")
    kernel.complete("np.ze", 5)
    specs = [vars(module).get("__spec__") for module in sys.modules.values() if isinstance(module, ModuleType)]
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for source, compiled in sorted({(spec.origin, spec.cached) for spec in specs if spec and spec.cached}):
            py_compile.compile(source, doraise=True, invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH)
            archive.write(compiled)
    return data.getvalue()
