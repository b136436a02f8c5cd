"""JupyterLite's ready-made Notebook app, with the widgets' extensions and the lessons.

This is what `jupyter lite build` does, for the one pinned version, and with nothing to install.
"""

import functools
import hashlib
import json
import re
from typing import Any

from tetris_edu._language import ENGLISH, jupyters_settings, names
from tetris_edu._notebooks.boxes import edition_of
from tetris_edu._notebooks.files import parse
from tetris_edu._pyodide.archives import Files, under, unpack_npm, unzip, without
from tetris_edu._pyodide.downloads import pins

APPS = ("notebooks", "tree", "edit")  # a lesson, the list of files, and a helper file
_UNUSED = r"\.map$|^build/(lab|repl|consoles)/|/pypi/"
_DOMAINS = {"jupyterlab", "notebook", "jupyterlite", "jupyterlab_widgets"}  # of a language pack
_DISABLED = [
    "@jupyterlite/notebook-application-extension:logo",  # the way back to the lessons takes its place
    "@jupyterlite/application-extension:clear-browser-data",  # one careless click would delete a student's work
    "@jupyter-notebook/notebook-extension:checkpoints",  # "Last Checkpoint: last week" reads as "not saved"
    "@jupyter-notebook/notebook-extension:kernel-logo",
    "@jupyter-notebook/notebook-extension:scroll-output",  # it would put a board in a small scrolling box
    "@jupyter-notebook/notebook-extension:tab-icon",
    "@jupyter-notebook/notebook-extension:trusted",
    "@jupyter-notebook/console-extension",
    "@jupyterlab/cell-toolbar-extension",
    # No page shows these, and each would cost time at every start.
    "@jupyterlab/celltags-extension",
    "@jupyterlab/completer-extension:inline-completer",
    "@jupyterlab/completer-extension:inline-completer-factory",
    "@jupyterlab/completer-extension:inline-history",
    "@jupyterlab/console-extension",
    "@jupyterlab/fileeditor-extension:language-server",
    "@jupyterlab/logconsole-extension",
    "@jupyterlab/lsp-extension",
    "@jupyterlab/metadataform-extension",
    "@jupyterlab/notebook-extension:active-cell-tool",
    "@jupyterlab/notebook-extension:code-console",
    "@jupyterlab/notebook-extension:language-server",
    "@jupyterlab/notebook-extension:log-output",
    "@jupyterlab/notebook-extension:metadata-editor",
    "@jupyterlab/notebook-extension:toc",
    "@jupyterlab/notebook-extension:tools",
    "@jupyterlab/notebook-extension:update-raw-mimetype",
    "@jupyterlab/toc-extension",
    "@jupyterlab/tooltip-extension:consoles",
    "@jupyter-notebook/notebook-extension:edit-notebook-metadata",
    "@jupyter-notebook/notebook-extension:notebook-tools",
    "@jupyterlite/application-extension:lsp-connection-manager",
    "@jupyterlite/apputils-extension:kernel-status",
]


def lite() -> Files:
    """Its own files, which are the same whatever is handed out."""
    from jupyterlab_server.translation_utils import get_language_pack  # seconds, which `watch` need not wait

    files = {path: data for path, data in _app().items() if path.startswith("build/") or path == "service-worker.js"}
    files["build/schemas/all.json"] = json.dumps(_in_use(json.loads(files["build/schemas/all.json"]))).encode()
    files["build/schemas/all_federated.json"] = json.dumps(_schemas(_extensions())).encode()
    files["api/translations/all.json"] = json.dumps({"data": {"en": {"displayName": "English"}}}).encode()
    files["api/translations/en.json"] = json.dumps({"data": {}, "message": ""}).encode()
    for locale in (each.locale for code, each in names().items() if code != ENGLISH):
        pack = {domain: words for domain, words in get_language_pack(locale)[0].items() if domain in _DOMAINS}
        files[f"api/translations/{locale}.json"] = json.dumps(
            {"data": pack, "message": ""}, ensure_ascii=False
        ).encode()
    return without(_UNUSED, files | under("extensions", _extensions()))


def settings() -> dict[str, Any]:
    """web/app.js completes their addresses."""
    packages = [json.loads(data) for path, data in _extensions().items() if path.endswith("/package.json")]
    return dict(json.loads(_app()["jupyter-lite.json"])["jupyter-config-data"]) | {
        "federated_extensions": [{"name": each["name"], **each["jupyterlab"]["_build"]} for each in packages],
        "disabledExtensions": _DISABLED,
        "exposeAppInBrowser": True,
        "themesUrl": "./build/themes",
    }


def handing_out(lessons: Files, shared: dict[str, Any]) -> tuple[Files, dict[str, dict[str, Any]]]:
    """The files in which it finds these, and each app's configuration. `shared` is from `settings`."""
    # A new name for new lessons, or a browser may keep the old ones.
    folder = f"lessons-{hashlib.sha256(repr(sorted(lessons.items())).encode()).hexdigest()[:10]}"
    files = {f"{folder}/{name}.txt": data for name, data in lessons.items()} | under("files", lessons)
    files[f"api/contents/{folder}.json"] = json.dumps({"content": list(map(_listed, lessons.items()))}).encode()
    editions = {name: edition_of(parse(data)) if name.endswith(".ipynb") else "" for name, data in lessons.items()}
    ours = {"folder": folder, "editions": editions, "languages": {code: each.own for code, each in names().items()}}
    shared = shared | {"contentsAllJsonFile": f"{folder}.json", "tetris": ours}
    shared["settingsOverrides"] = jupyters_settings()
    return files, {app: shared | {"appUrl": f"/{app}", "notebookPage": app} for app in APPS}


@functools.cache
def _app() -> Files:
    [pin] = pins("app")
    [package] = [unpack_npm(data) for path, data in unzip(pin.path.read_bytes()).items() if path.endswith(".tgz")]
    return package


def workers() -> Files:
    """The scripts that web/kernels.js starts: our Python, and then one of JupyterLite's two kinds of kernel."""
    found = filter(None, (re.fullmatch(r".*/(\w+)\.worker\.\w+\.js", path) for path in _extensions()))
    return {f"{kind[1]}.js": f'import "./worker.js";\nimport "../extensions/{kind[0]}";\n'.encode() for kind in found}


@functools.cache
def _extensions() -> Files:
    wheels = [unzip(pin.path.read_bytes()) for pin in pins("kernel", "extension", "widget")]
    places = ((path.partition("/share/jupyter/labextensions/")[2], data) for w in wheels for path, data in w.items())
    return {path: data for path, data in places if path}


def _in_use(plugins: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """JupyterLite reads all their settings whenever it wants one. A lesson has its own bar, and so no toolbar."""
    for plugin in plugins:
        plugin["schema"].get("jupyter.lab.toolbars", {}).get("Notebook", []).clear()
    return [plugin for plugin in plugins if not {plugin["id"], plugin["id"].partition(":")[0]} & set(_DISABLED)]


def _schemas(extensions: Files) -> list[dict[str, Any]]:
    found = ((re.fullmatch(r".*/schemas/(.*)/(\w+)\.json", path), data) for path, data in extensions.items())
    blank = {"raw": "{}", "settings": {}, "version": ""}
    return [blank | {"id": f"{name[1]}:{name[2]}", "schema": json.loads(data)} for name, data in found if name]


def _listed(lesson: tuple[str, bytes]) -> dict[str, Any]:
    """With one date for ever, or a lesson that is open during an update would count as changed by a stranger."""
    name, data = lesson
    kind = {"type": "notebook", "format": None, "mimetype": None, "content": None, "writable": True}
    if name.endswith(".py"):
        kind |= {"type": "file", "format": "text", "mimetype": "text/x-python"}
    dates = dict.fromkeys(["created", "last_modified"], "2000-01-01T00:00:00Z")
    return {"name": name, "path": name, "size": len(data), **kind, **dates}
