"""Where the course is running."""

import os

import psutil


def on_binder() -> bool:
    """BinderHub sets these for every server that it launches."""
    return "BINDER_LAUNCH_HOST" in os.environ or "BINDER_REPO_URL" in os.environ


def memory_in_use() -> int:
    """Bytes, in this process."""
    return psutil.Process().memory_info().rss
