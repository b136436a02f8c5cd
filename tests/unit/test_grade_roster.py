"""--roster: how it is read, who is matched, and what goes into gradebook.csv. No answer is run here."""

import io
import itertools

import openpyxl
import pytest
from hand_ins import (
    graded_in_memory,
    write,
    zipped,
)
from rosters import CANVAS, FIVE, NAME, matched, roster_of

from tetris_edu._grading.jobs import CannotGrade


def xlsx(*rows):
    book = openpyxl.Workbook()
    book.active.append(["Exported on Monday"])
    hidden = book.create_sheet()
    hidden.sheet_state = "hidden"
    for row in ["Name"], ["Last year's"]:
        hidden.append(row)
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    for cell in sheet["B"]:
        cell.number_format = "000"
    book.save(data := io.BytesIO())
    return data.getvalue()


def ods(*rows):
    empty = '<table:table-cell table:number-columns-repeated="16000"/>'
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    table = "".join(
        f'<table:table-row table:number-rows-repeated="{len(list(same))}">'
        f"{''.join(map(cell.format, row))}{empty}</table:table-row>"
        for row, same in itertools.groupby(rows)
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    content = f'<office:document-content {spaces}><office:body><office:spreadsheet><table:table table:name="7b">{table}'
    content += "</table:table></office:spreadsheet></office:body></office:document-content>"
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})


LIST = "Name,ID\nZoë Müller,007\nBo Ng,008\n"
SAVED = {
    "Excel's UTF-8": LIST.replace("\n", "\r\n").encode("utf-8-sig"),
    "Excel's Unicode text": LIST.replace(",", "\t").encode("utf-16"),
    "Excel in Germany": ("sep=;\n" + LIST.replace(",", ";")).encode("cp1252"),
    "an old Mac": LIST.replace("\n", "\r").encode("mac_roman"),
    "a title, gaps and a total": "Class 7b,,\n,,\n NAME , Id,\nZoe\u0308\xa0Müller, 007,\n\nBo Ng,008\nTotal,2,\n,,\n",
    "two columns for a name": "Last name,ID number,First name\nMüller,007,Zoë\nNg,008,Bo",
    "German titles": "Name;Vorname;Matrikelnummer\nMüller;Zoë;007\nNg;Bo;008",
    "traditional Chinese titles": "姓名,學號\nZoë Müller,007\nBo Ng,008",
    "a title for ids that we do not know": "Name;Nr.;Test 1, Teil 2\nZoë Müller;007;1,5\nBo Ng;008;2,5",
    "no titles": "007,Zoë Müller\n008,Bo Ng",
    "xlsx": xlsx(["Name", "ID"], ["Zoë Müller", 7], [], ["Bo Ng", "008"]),
    "ods": ods(["Name", "ID"], ["Zoë Müller", "007"], [], ["Bo Ng", "008"]),
}


@pytest.mark.parametrize("data", SAVED.values(), ids=SAVED)
def test_a_roster_is_read_however_it_was_saved(data):
    people = [(person.name, *person.ids) for person in roster_of(data).people if person.is_expected]
    assert people == [("Zoë Müller", "007"), ("Bo Ng", "008")]


def test_a_row_that_an_ods_file_repeats_is_there_each_time():
    assert [person.name for person in roster_of(ods(["Name"], ["Li Wei"], ["Li Wei"], ["Bo"])).people] == [
        "Li Wei"
    ] * 2 + ["Bo"]


@pytest.mark.parametrize("roster", ["Name,ID\nAnn,101\nSum,102", "Name\nSum\nAnn\nBo\nCy", "Name\nAnn\nSum"])
def test_a_student_may_be_called_sum(roster):
    assert matched({"Sum.ipynb": FIVE}, roster) == (["Sum"], {})


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("王小明", "gbk"), ("陳大文", "big5"), ("João Núñez", "cp1252"), ("Иван", "cp1251"), ("Jiří", "cp1250")],
)
def test_an_old_encoding(name, encoding):
    assert roster_of(f"Name\n{name}\n".encode(encoding)).people[0].name == name


@pytest.mark.parametrize(
    ("roster", "column", "words"),
    [
        (b"", None, "is empty"),
        (b"Name,ID\n", None, "has no students"),
        (b"a,b,c\nd,e,f\n", None, 'no column that is called "Name"'),
        (b'Name,ID\n"Ann,1\nBo,2\nCy,3\n', None, "quotation mark"),
        (b"Name,ID\nAnn,2.02401E+11\n", None, "has rounded"),
        (b"\xd0\xcf\x11\xe0", None, "has a password"),
        (xlsx(["Name"])[:99], None, "is damaged"),
        (
            "学号,姓名,学号,姓名\n1,张三,21,李四".encode(),
            None,
            'two columns, "姓名" \\(column 2\\) and "姓名" \\(column 4',
        ),
        (b"Name,Mark,Name 2,Mark 2\nAnn,,Bo,", None, "names in two columns"),
        (b"1,Ann,21,Bo\n2,Cy,22,Di", None, 'no column that is called "Name"'),
        (b"<html>", None, "is not a table"),
        (b"Name\n" + b"Ann\n" * 10_000, None, "more than 10,000 rows"),
        (b"Name,Hand-in\nAnn,Anne\n", None, 'the hand-in "Anne"'),
        (b"Identifier,Full name,Grade,Scale\nParticipant 1,Ann,,Good\n", None, "on a scale"),
        (CANVAS.encode(), "Esay", '"Essay \\(55\\)"'),
        (CANVAS.encode(), "ID", "cannot take marks"),
        (CANVAS.encode(), "Current Score", "cannot take marks"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_roster_is_refused_with_its_cause(tmp_path, roster, column, words):
    write(tmp_path, {"in/Ann.ipynb": FIVE, "list.csv": roster})
    with pytest.raises(CannotGrade, match=f"the roster list.csv .*{words}"):
        graded_in_memory(tmp_path / "in", tmp_path / "list.csv", column)


def test_moodles_anonymous_marking_and_a_teachers_name_above_the_titles():
    worksheet = "Identifier,Grade\nParticipant 11,\nParticipant 12,"
    files = {f"{name}_assignsubmission_file/{NAME}": FIVE for name in ("Participant_11", "Red_12")}
    assert matched(files, worksheet) == (["Participant 11"], {"Red": []})
    assert matched({"Bo Ng.ipynb": FIVE}, "Name:,Mr X\nNo,Name\n1,Bo Ng") == (["Bo Ng"], {})
