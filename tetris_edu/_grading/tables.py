"""Reads a table however a spreadsheet saved it, and writes one that is safe to open in a spreadsheet."""

import contextlib
import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from tetris_edu._language import N_
from tetris_edu._notebooks.entries import Entry
from tetris_edu._notebooks.files import Unreadable, text_of

MOST_BYTES, MOST_UNPACKED, MOST_ROWS, MOST_COLUMNS = 10 * 2**20, 50 * 2**20, 10_000, 1000
_MOST_SHEETS = 10
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_HARMLESS = re.compile(r"-|[+-]?[\d.,]+ ?%?")  # Moodle writes "-" for no mark

Rows = list[list[str]]


def read_sheets(file: Entry, titles_in: Callable[[Rows], int]) -> list[Rows]:
    """Of a CSV file, or those of a workbook that are not hidden. No row is empty, and all in a sheet have one length.

    `titles_in` counts the known titles in some rows.
    """
    data = file.read(MOST_BYTES)
    is_workbook = data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0"))
    return list(filter(None, map(_tidy, _workbook(data) if is_workbook else [_delimited(text_of(data), titles_in)])))


def _tidy(cells: Rows) -> Rows:
    rows = [[unicodedata.normalize("NFC", cell) for cell in row] for row in cells if "".join(row).strip()]
    if len(rows) > MOST_ROWS:
        raise Unreadable(N_("{file} has more than {most:,} rows."), most=MOST_ROWS)
    width = max((at + 1 for row in rows for at, cell in enumerate(row) if cell.strip()), default=0)
    if width > MOST_COLUMNS:
        raise Unreadable(N_("{file} has more than {most:,} columns."), most=MOST_COLUMNS)
    return [(row + [""] * width)[:width] for row in rows]


def _delimited(text: str, titles_in: Callable[[Rows], int]) -> Rows:
    """The separator is the one that parts the titles. In a list that has none, it is sniffed."""
    text = re.sub(r"\A(?:sep=.|```\w*)\n|\n```\s*\Z|(?<=[,;]) (?=\")", "", text)
    if text.lstrip().startswith(("<", "{", "%PDF")):
        raise Unreadable(N_("{file} is not a table. Save it as CSV UTF-8."))

    def rows(separator: str, most: int, strict: bool = False) -> Rows:
        return list(islice(filter(any, csv.reader(io.StringIO(text), delimiter=separator, strict=strict)), most))

    separators = ",;\t"
    with contextlib.suppress(csv.Error):
        separators = (
            csv.Sniffer().sniff(text[:2000].rpartition("\n")[0] or text[:2000], separators).delimiter + separators
        )
    try:
        table = rows(separator := max(separators, key=lambda each: titles_in(rows(each, 20))), MOST_ROWS + 1)
        if any(cell.count("\n") > 1 and separator in cell for row in table[-1:] for cell in row):
            rows(separator, MOST_ROWS + 1, strict=True)  # a quote that is never closed would swallow the rest
    except csv.Error as error:
        why = N_("{file} cannot be read as CSV ({cause}). Is a quotation mark not closed?")
        raise Unreadable(why, cause=error) from None
    return table


def _workbook(data: bytes) -> list[Rows]:
    try:
        members = zipfile.ZipFile(io.BytesIO(data)).infolist() if data.startswith(b"PK") else []
        if sum(member.file_size for member in members) > MOST_UNPACKED:
            raise Unreadable(N_("{file} is larger than {most} MB when it is unpacked."), most=MOST_UNPACKED // 2**20)
        is_xlsx = any(member.filename == "xl/workbook.xml" for member in members)
        return list(islice((_xlsx if is_xlsx else _other_workbook)(io.BytesIO(data)), _MOST_SHEETS))
    except (Unreadable, ImportError):
        raise
    except Exception:  # a damaged workbook raises errors of every kind
        why = N_("{file} is damaged, has a password, or is not a spreadsheet. Save it as CSV UTF-8.")
        raise Unreadable(why) from None


def _xlsx(file: io.BytesIO) -> Iterator[Rows]:
    """Unlike calamine, openpyxl tells that the id 7 is shown as 007."""
    import openpyxl  # slow to import, and seldom needed

    with warnings.catch_warnings(action="ignore"):
        for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # which some programs state wrongly
                rows = islice(
                    (row for row in sheet.iter_rows() if any(c.value is not None for c in row)), MOST_ROWS + 1
                )
                yield [[_shown(cell.value, cell.number_format or "") for cell in row] for row in rows]


def _other_workbook(file: io.BytesIO) -> Iterator[Rows]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    for sheet in (book := CalamineWorkbook.from_filelike(file)).sheets_metadata:
        if sheet.visible == SheetVisibleEnum.Visible:
            rows = book.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(nrows=2 * MOST_ROWS)
            yield [list(map(_shown, row)) for row in rows]


def _shown(value: object, format: str = "") -> str:
    if isinstance(value, int | float) and not isinstance(value, bool) and value == int(value):
        return str(int(value)).zfill(len(format) if set(format) == {"0"} else 0)
    return "" if value is None else str(value)


def as_text(cell: object) -> object:
    """Excel takes a cell that starts with some signs for a formula."""
    is_formula = isinstance(cell, str) and _FORMULA.match(cell) and not _HARMLESS.fullmatch(cell.strip())
    return f"'{cell}" if is_formula else cell


def csv_bytes(rows: Iterable[Sequence[object]]) -> bytes:
    """Excel reads UTF-8 only after a BOM."""
    csv.writer(file := io.StringIO(newline="")).writerows(map(as_text, row) for row in rows)
    return file.getvalue().encode("utf-8-sig", "replace")
