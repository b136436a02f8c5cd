"""Reads a table however a spreadsheet saved it, and writes one that is safe to open in a spreadsheet."""

import csv
import io
import json
import re
import unicodedata
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple
from xml.etree import ElementTree

from tetris_edu._grading import names
from tetris_edu._work.entries import Entry, are_chinese
from tetris_edu._work.files import Unreadable

MOST_BYTES, MOST_UNPACKED, MOST_ROWS, MOST_COLUMNS = 10 * 2**20, 50 * 2**20, 10_000, 1000
_MOST_SHEETS = 10
_OLD_ENCODINGS = ["cp1252", "cp1250", "cp1251", "gb18030", "cp932", "cp949", "cp950", "cp1254", "mac_roman", "cp850"]
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_HARMLESS = re.compile(r"-|[+-]?[\d.,]+ ?%?")  # Moodle writes "-" for no mark
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_SAVE_AS = "Save it as CSV UTF-8"


Rows = list[list[str]]


class Workbook(NamedTuple):
    sheets: list[Rows]  # no row is empty, and the rows of a sheet have one length
    remarks: list[str]  # each follows the file's name


def read_workbook(file: Entry, known: Iterable[str] = ()) -> Workbook:
    """CSV, .xlsx or .ods. The known names help to tell an old encoding."""
    data = file.read(MOST_BYTES)
    remarks: list[str] = []
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unreadable(f"is an old Excel file, or has a password. {_SAVE_AS}")
    sheets = _zipped(data) if data.startswith(b"PK\3\4") else [_delimited(_text(data, known, remarks))]
    return Workbook(list(filter(None, map(_tidy, sheets))), remarks)


def _tidy(cells: Rows) -> Rows:
    if len(cells) > MOST_ROWS:
        raise Unreadable(f"has more than {MOST_ROWS:,} rows")
    rows = [[unicodedata.normalize("NFC", cell) for cell in row] for row in cells if "".join(row).strip()]
    width = max((at + 1 for row in rows for at, cell in enumerate(row) if cell.strip()), default=0)
    if width > MOST_COLUMNS:
        raise Unreadable(f"has more than {MOST_COLUMNS:,} columns")
    return [(row + [""] * width)[:width] for row in rows]


def _text(data: bytes, known: Iterable[str], remarks: list[str]) -> str:
    """A list of names is too short for its bytes to show their encoding, so the one that gives known names wins."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        wanted = {word for name in known for word in names.words(name) if not word.isascii()}
    sample = data[:50_000]
    likeliest = ["gb18030"] if are_chinese(sample.splitlines()) else []
    texts = {encoding: sample.decode(encoding, "replace") for encoding in likeliest + _OLD_ENCODINGS}
    encoding = max(texts, key=lambda encoding: len(wanted.intersection(names.words(texts[encoding]))))
    remarks.append(f"is not in UTF-8, and was read as {encoding}. If a name looks wrong, save it as CSV UTF-8")
    return data.decode(encoding, "replace")


def _delimited(text: str) -> Rows:
    """The separator is the one that gives most rows the same number of cells."""
    text = re.sub(r"\A(?:sep=.|```\w*)\r?\n|\n```\s*\Z", "", text)
    if text.lstrip().startswith(("<", "{", "%PDF")):
        raise Unreadable(f"is not a table. {_SAVE_AS}")

    def rows(separator: str, most: int, strict: bool = False) -> Rows:
        lines = io.StringIO(re.sub(r'(?<=[,;]) (?=")', "", text), newline="")
        return list(islice(csv.reader(lines, delimiter=separator, strict=strict), most))

    def evenness(separator: str) -> tuple[int, int]:
        widths = Counter(len(row) for row in rows(separator, 30) if len(row) > 1)
        return max(((count, width) for width, count in widths.items()), default=(0, 0))

    try:
        table = rows(separator := max("\t;,", key=evenness), MOST_ROWS + 1)
        if any(cell.count("\n") > 1 and separator in cell for row in table[-1:] for cell in row):
            rows(separator, MOST_ROWS + 1, strict=True)  # a quote that is never closed would swallow the rest
    except csv.Error as error:
        raise Unreadable(f"cannot be read as CSV ({error}). Is a quotation mark not closed?") from None
    return table


def _zipped(data: bytes) -> list[Rows]:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED:
            raise Unreadable(f"is larger than {MOST_UNPACKED // 2**20} MB when it is unpacked")
        sheets = _ods(archive.read("content.xml")) if "content.xml" in archive.namelist() else _xlsx(data)
        return list(islice(sheets, _MOST_SHEETS))
    except (Unreadable, ImportError):
        raise
    except Exception:  # a damaged workbook raises errors of every kind
        raise Unreadable(f"is damaged, or is not a spreadsheet. {_SAVE_AS}") from None


def _xlsx(data: bytes) -> Iterator[Rows]:
    import openpyxl  # slow to import, and seldom needed

    def shown(value: object, format: str | None) -> str:
        if isinstance(value, int) and format and set(format) == {"0"}:  # as 007
            return str(value).zfill(len(format))
        return "" if value is None else str(value)

    with warnings.catch_warnings(action="ignore"):
        for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()  # which some programs state wrongly
            rows = (row for row in sheet.iter_rows() if any(cell.value is not None for cell in row))
            yield [[shown(cell.value, cell.number_format) for cell in row] for row in islice(rows, MOST_ROWS + 1)]


def _ods(content: bytes) -> Iterator[Rows]:
    for table in ElementTree.fromstring(content).iter(f"{_ODS}table"):
        rows = []
        for row in islice(table.iter(f"{_ODS}table-row"), MOST_ROWS + 1):
            cells: list[str] = []
            for cell in row:
                text = "\n".join("".join(part.itertext()) for part in cell if part.tag.endswith("}p"))
                cells += [text] * min(int(cell.get(f"{_ODS}number-columns-repeated", 1)), MOST_COLUMNS - len(cells))
            rows.append(cells)
        yield rows


def as_text(cell: object) -> object:
    """Excel takes a cell that starts with some signs for a formula."""
    is_formula = isinstance(cell, str) and _FORMULA.match(cell) and not _HARMLESS.fullmatch(cell.strip())
    return f"'{cell}" if is_formula else cell


def csv_bytes(rows: Iterable[Sequence[object]]) -> bytes:
    """Excel reads UTF-8 only after a BOM."""
    csv.writer(file := io.StringIO(newline="")).writerows(map(as_text, row) for row in rows)
    return file.getvalue().encode("utf-8-sig", "replace")
