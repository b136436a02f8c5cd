"""The scripts and styles of the widgets."""

import re
from pathlib import Path


def sources(*names: str) -> str:
    """These files as one. anywidget takes one script, which can import no file beside it."""
    texts = [(Path(__file__).parent / name).read_text(encoding="utf-8") for name in names]
    return re.sub(r'import .* from "\.[\w./]+\.js";', "", "".join(texts))
