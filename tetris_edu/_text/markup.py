"""Messages are plain text with two marks, `code` and indented blocks. This turns them into HTML."""

import html
import re
from dataclasses import dataclass

GOOD, BAD, NEUTRAL = "#2e9e4f", "#e0582f", "#6f7fd8"
_INDENT = "    "
_PRE = "margin:6px 0;padding:6px 10px;background-color:rgba(128,128,128,0.14);white-space:pre-wrap;line-height:1.35"


def shorten(text: str, most: int) -> str:
    """The text, cut to a length, without the lone surrogates that a notebook cannot be saved with."""
    text = text if len(text) <= most else text[: most - 3] + "..."
    return text.encode(errors="replace").decode()


def code(text: str) -> str:
    """Anybody's text as one short piece of inline code."""
    return "`" + shorten(" ".join(text[:400].replace("`", "'").split()), 160) + "`"


def block(text: str) -> str:
    """Anybody's text as a block, which is shown letter for letter."""
    return "\n".join(_INDENT + line for line in text.splitlines())


def paragraphs(*parts: str) -> str:
    return "\n\n".join(part for part in parts if part)


def inline_html(text: str) -> str:
    return re.sub(r"`([^`]*)`", r"<code>\1</code>", html.escape(text, quote=False))


def to_html(text: str) -> str:
    """Students' text belongs in code() or block(): Jupyter typesets $...$ everywhere but in those."""
    parts = []
    for part in filter(None, text.split("\n\n")):
        if part.startswith(_INDENT):
            lines = "\n".join(line.removeprefix(_INDENT) for line in part.split("\n"))
            parts.append(f'<pre translate="no" style="{_PRE}">{html.escape(lines, quote=False)}</pre>')
        else:
            parts.append(f'<p style="margin:6px 0;line-height:1.5">{inline_html(part)}</p>')
    return "".join(parts)


@dataclass(frozen=True, repr=False)
class Note:
    """The one card: a titled message in a notebook, in the theme's colors. A terminal shows it as text."""

    title: str
    text: str
    color: str = NEUTRAL
    folded: tuple[str, str] | None = None  # a summary, and the text that a click on it shows
    html: str = ""  # under the text
    footer: str = ""  # text, which a card's live buttons hide

    def __repr__(self) -> str:
        return paragraphs(self.title, self.text, self.footer)

    def _repr_html_(self) -> str:
        body = to_html(self.text) + self.html
        if self.folded:
            body += f"<details><summary>{inline_html(self.folded[0])}</summary>{to_html(self.folded[1])}</details>"
        if self.footer:
            body += f'<div class="tetris-calls">{to_html(self.footer)}</div>'
        style = f"border-left:5px solid {self.color};padding:4px 14px;margin:4px 0;max-width:780px;line-height:1.5"
        return f'<div style="{style}"><div class="tetris-title"><b>{inline_html(self.title)}</b></div>{body}</div>'
