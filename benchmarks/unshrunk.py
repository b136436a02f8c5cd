"""The baseline for static_site.py: the same course and versions, as `jupyter lite build` and whole wheels give them."""

import hashlib
import json
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

from tetris_edu._notebooks.copies import lesson_files
from tetris_edu._pyodide.archives import under, unpack_npm, write_folder
from tetris_edu._pyodide.downloads import pins

# What JupyterLite's kernel imports, and our site does without.
KERNEL_NEEDS = ["jedi", "matplotlib-inline", "micropip==0.11.1", "parso", "prompt_toolkit", "wcwidth"]


def run(*command, **options):
    subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL, **options)


def build_unshrunk(work, out):
    """The pinned files must be in the cache already."""
    venv.create(work / "venv")  # a clean one: every extension in it goes into the site
    python, wheels = work / "venv/bin/python", work / "wheels"
    pip = [sys.executable, "-m", "pip", "--python", python, "--quiet"]
    run(*pip, "install", "jupyterlab_server", *(pin.path for pin in pins("app", "kernel")))
    run(*pip, "install", "--no-deps", *(pin.path for pin in pins("extension", "widget")))
    run(*pip, "wheel", "--no-deps", "-w", wheels, Path(__file__).parent.parent)
    run(*pip, "download", "--no-deps", "--python-version=3.14", "-d", wheels, *KERNEL_NEEDS)
    with zipfile.ZipFile(wheels / "pillow-0-py3-none-any.whl", "w") as wheel:  # ipycanvas imports it
        wheel.writestr("PIL/Image.py", "")
        wheel.writestr("pillow-0.dist-info/METADATA", "Metadata-Version: 2.1\nName: pillow\nVersion: 0\n")
    kernels = [path for path in work.glob("venv/share/**/pypi/*.whl") if "widgets" not in path.name]
    files = {path.name: path.read_bytes() for path in [*wheels.iterdir(), *kernels]}
    files |= {pin.file: pin.path.read_bytes() for pin in pins("library", "widget")}
    packages = {}
    for file, data in files.items():
        name, version = file.split("-")[0].replace("_", "-"), file.split("-")[1]
        packages[name] = {"name": name, "version": version, "file_name": file, "imports": [], "depends": []}
        packages[name] |= {"install_dir": "site", "package_type": "package", "sha256": hashlib.sha256(data).hexdigest()}
    files |= unpack_npm(pins("python")[0].path.read_bytes())
    files["pyodide-lock.json"] = json.dumps(json.loads(files["pyodide-lock.json"]) | {"packages": packages}).encode()
    kernel = {"pyodideUrl": "./python/pyodide.mjs", "loadPyodideOptions": {"packages": list(packages)}}
    config = {
        "exposeAppInBrowser": True,
        "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel},
    }
    settings = json.dumps({"jupyter-lite-schema-version": 0, "jupyter-config-data": config}).encode()
    write_folder(work / "source", under("files", lesson_files()) | {"jupyter-lite.json": settings})
    run(python.with_name("jupyter-lite"), "build", "--output-dir", out, cwd=work / "source")
    write_folder(out / "python", files)
