"""Where the course is running."""

import os
import sys
from typing import Any

import psutil


def on_binder() -> bool:
    """BinderHub sets these for every server that it launches."""
    return "BINDER_LAUNCH_HOST" in os.environ or "BINDER_REPO_URL" in os.environ


def in_live_notebook() -> bool:
    """Did a person run this cell? nbclient, nbval and nbgrader all say that nobody is there to answer `input()`."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    request = shell.kernel.get_parent() if shell and hasattr(shell, "kernel") else None
    return bool(request and request.get("content", {}).get("allow_stdin"))


def memory_in_use() -> int:
    """Bytes, in this process."""
    return psutil.Process().memory_info().rss


def cell_request(shell: Any) -> dict[str, Any]:
    """What the front end said about the cell that IPython is running. The browser's shell has no parent_header."""
    try:
        return dict(shell.kernel.get_parent()["metadata"])
    except (AttributeError, KeyError, TypeError):  # a terminal has no kernel
        return {}
