"""Pyodide's own files, and where packages go in it."""

import json

from tetris_edu._pyodide.archives import (
    Files,
    under,
    unpack_npm,
    unzip,
    without,
)
from tetris_edu._pyodide.downloads import pins

_STANDARD = "/lib/python3.14"


PACKAGES = f"{_STANDARD}/site-packages"


UNUSED = (
    r"/tests?/|\.(pyi|pxd|a|c|h|f90)$|\.data/|/RECORD$|/(lab|nb)extension/|_tests\.cpython"
    r"|^numpy/(f2py|random/_examples)/|^pygments/lexers/(?!__init__|_mapping|python\.)"
)


_EMPTY_ZIP = b"PK\5\6" + bytes(18)


def pyodide() -> tuple[Files, Files]:
    """Its own files, and the standard library."""
    [pin] = pins("python")
    package = unpack_npm(pin.path.read_bytes())
    lock = json.loads(package["pyodide-lock.json"]) | {"packages": {}}  # or an import would ask another site for them
    engine = {
        "pyodide.js": package["pyodide.mjs"],  # some hosts do not know .mjs
        "pyodide.asm.js": package["pyodide.asm.mjs"],
        "pyodide.asm.wasm": package["pyodide.asm.wasm"],
        "pyodide-lock.json": json.dumps(lock).encode(),
        "python_stdlib.zip": _EMPTY_ZIP,
    }
    return engine, under(_STANDARD, unzip(package["python_stdlib.zip"]))


def installed(packages: Files) -> Files:
    return under(PACKAGES, without(UNUSED, packages))
