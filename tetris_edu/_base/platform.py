"""Where the course is running."""

import os
from typing import Any

import psutil


def on_binder() -> bool:
    """BinderHub sets these for every server that it launches."""
    return "BINDER_LAUNCH_HOST" in os.environ or "BINDER_REPO_URL" in os.environ


def memory_in_use() -> int:
    """Bytes, in this process."""
    return psutil.Process().memory_info().rss


def cell_request(shell: Any) -> dict[str, Any]:
    """What the front end said about the cell that IPython is running. The browser's shell has no parent_header."""
    try:
        return dict(shell.kernel.get_parent()["metadata"])
    except (AttributeError, KeyError, TypeError):  # a terminal has no kernel
        return {}
