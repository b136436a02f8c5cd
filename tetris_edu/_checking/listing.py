"""Shows a student's function with one line marked."""

import ast
import html
from dataclasses import dataclass

from tetris_edu._language import _
from tetris_edu._running.source import docstring_lines, last_line, line_in, statements_of
from tetris_edu._text.markup import BAD, block, paragraphs, shorten, to_html
from tetris_edu._text.widths import blank_as, width_of

_AROUND = 6  # lines shown above the marked one, and below it
_PRE = "margin:6px 0;padding:6px 0;background-color:rgba(128,128,128,0.14);white-space:pre-wrap;line-height:1.35"
_ROW = "display:block;padding:0 10px 0 6px;border-left:4px solid "
_MARKED = f"{_ROW}{BAD};background-color:rgba(224,88,47,0.22);font-weight:bold"
_PLACE = f"background-color:#ffd54a;color:black;border-bottom:3px solid {BAD}"


@dataclass(frozen=True)
class Listing:
    lines: dict[int, str]  # by their numbers in the cell
    marked: int
    place: tuple[int, int] | None = None  # the columns of a part of that line

    def _rows(self) -> dict[int, str]:
        width = len(str(max(self.lines)))
        return {n: f"{'→' if n == self.marked else ' '} {n:>{width}}  {line}" for n, line in self.lines.items()}

    def _heading(self) -> str:
        return _("Look at line {line}:").format(line=self.marked)

    def text(self) -> str:
        rows = self._rows()
        if self.place:
            before, part, _after = self._cut()
            rows[self.marked] += "\n" + blank_as(before.expandtabs()) + "^" * max(width_of(part), 1)
        return paragraphs(self._heading(), block("\n".join(rows.values())))

    def _cut(self) -> tuple[str, str, str]:
        """The marked row: before the place, the place, and after it. A place is at least one character wide."""
        row = self._rows()[self.marked]
        start, end = (len(row) - len(self.lines[self.marked]) + column for column in self.place or (0, 0))
        end = max(end, start + 1)
        return row[:start], row[start:end] or " ", row[end:]

    def html(self) -> str:
        texts = {n: html.escape(row, False) for n, row in self._rows().items()}
        if self.place:
            before, part, after = (html.escape(text, False) for text in self._cut())
            texts[self.marked] = f'{before}<span style="{_PLACE}">{part}</span>{after}'
        rows = "".join(
            f'<span style="{_MARKED if n == self.marked else _ROW + "transparent"}">{text}\n</span>'
            for n, text in texts.items()
        )
        return f'{to_html(self._heading())}<pre translate="no" style="{_PRE}">{rows}</pre>'


def listing(file: str, marked: int) -> Listing | None:
    """The function round that line of a cell, less its docstring and empty lines. None if it cannot be read."""
    begun = [statement for statement in statements_of(file) if statement.lineno <= marked]
    if not begun:
        return None
    function = next((statement for statement in reversed(begun) if isinstance(statement, ast.FunctionDef)), begun[-1])
    numbers, skipped = range(function.lineno, last_line(begun[-1]) + 1), docstring_lines(function)
    shown = sorted({marked, *(n for n in numbers if n not in skipped and line_in(file, n))})
    at = shown.index(marked)
    near = shown[max(at - _AROUND, 0) : at + _AROUND + 1]
    return Listing({n: shorten(line_in(file, n), 160) for n in near}, marked)
