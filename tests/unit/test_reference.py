"""The glossary and the syntax sheet: they agree with the lessons and the package, and they reach students."""

import ast
import contextlib
import inspect
import io
import re

import catalogues
import glossary_pictures
import pytest
import translated_pages
from hand_ins import contents

from tetris_edu._backup.folder import Folder
from tetris_edu._backup.zips import gather
from tetris_edu._browser.pages import pages
from tetris_edu._cli import main
from tetris_edu._course import CONSTANTS, FUNCTIONS, LESSON_OF, LESSONS
from tetris_edu._language import ENGLISH, languages, speaking, tag
from tetris_edu._notebooks.copies import PAGES, blank_lesson, lesson_files, reference_files
from tetris_edu._notebooks.files import source_of
from tetris_edu._pictures.sketch import Sketch
from tetris_edu.lesson import board_from


def files_in(code):
    with speaking(code):
        return reference_files()


FILES = {code: files_in(code) for code in languages()}
TRANSLATED = languages()[1:]
GLOSSARY, SYNTAX = (FILES[ENGLISH][name].decode() for name in PAGES)


def tables(page):
    """Each table, as a dictionary for each row."""
    for table in re.findall(r"(?:^\|.*\n)+", page, re.MULTILINE):
        titles, _, *rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines())
        yield [dict(zip(titles, row, strict=True)) for row in rows]


def code_in(cell):
    return cell.replace("<br>", "\n").replace("`", "")


ENTRIES = [row for table in tables(GLOSSARY) for row in table]
PYTHON, TAKEN, GAME, _ = tables(SYNTAX)


def examples(code):
    """The values that the examples use, an example and its result."""
    page = FILES[code]["syntax-sheet.md"].decode()
    values = re.search("```python(.*?)```", page, re.DOTALL)[1]
    python, _, game, *_ = ([list(row.values()) for row in table] for table in tables(page))
    for english, row in zip(PYTHON + GAME, python + game, strict=True):
        row = dict(zip(english, row, strict=True))
        name = english.get("To") or english["Function"]
        yield pytest.param(values, row["Example"], row["Result"], id=f"{code}-{name}")


def test_each_word_is_there_once_in_order_with_its_chinese_one_sentence_and_its_lesson():
    assert len({row["Word"] for row in ENTRIES}) == len(ENTRIES) > 50
    for table in tables(GLOSSARY):
        words = [row["Word"].strip("*").lower() for row in table]
        assert words == sorted(words)
    for row in ENTRIES:
        assert re.fullmatch(r'<span lang="zh-Hans">[一-鿿，（）]+</span>', row["Chinese"]), row
        assert row["Meaning"].endswith(".") and ". " not in row["Meaning"], row
        assert int(row["Lesson"]) in range(len(LESSONS))


@pytest.mark.parametrize("number", range(len(LESSONS)), ids=LESSONS)
def test_a_lesson_links_to_both_pages_and_its_new_words_are_in_the_glossary(number):
    text = "\n".join(source_of(cell) for cell in blank_lesson(number)["cells"] if cell["cell_type"] == "markdown")
    assert all(f"]({name})" in text for name in PAGES)
    words = [row["Word"].strip("*") for row in ENTRIES if row["Lesson"] == str(number)]
    new = set(re.findall(r"(?<![*\w])\*(\w[\w -]*)\*(?!\*)", text)) - {"like this"}  # how a new word looks
    assert new and new - {word + ending for word in words for ending in ("", "s", "ing")} == set()


def test_each_picture_is_used_and_says_what_it_shows():
    shown = re.findall(r'<img src="([^"]+)" width="240" alt="[^"]{30,}">', GLOSSARY + SYNTAX)
    assert len(shown) == (GLOSSARY + SYNTAX).count("<img")
    assert set(shown) == reference_files().keys() - set(PAGES)


@pytest.mark.parametrize(("values", "example", "result"), [each for code in FILES for each in examples(code)])
def test_an_example_gives_its_result(values, example, result):
    names = CONSTANTS | FUNCTIONS | {"board_from": board_from, "new_canvas": lambda: Sketch(200, 400)}
    exec(values, names)
    *lines, last = ast.parse(code_in(example)).body
    with contextlib.redirect_stdout(io.StringIO()) as shown:
        exec(ast.unparse(lines), names)
        if (value := (eval if isinstance(last, ast.Expr) else exec)(ast.unparse(last), names)) is not None:
            print(value)
    assert re.sub(r"\w+=", "", shown.getvalue().strip()) == code_in(result)  # a Piece, as students type one


def test_the_sheet_has_the_games_functions_and_explains_each_parameter():
    parameters = {
        name: list(inspect.signature(FUNCTIONS[name]).parameters) for name in FUNCTIONS if LESSON_OF[name] < 8
    }
    expected = [(str(LESSON_OF[name]), f"`{name}({', '.join(taken)})`") for name, taken in parameters.items()]
    assert sorted((row["Lesson"], row["Function"]) for row in GAME) == sorted(expected)
    assert all(row["Example"].startswith(row["Function"].partition("(")[0]) for row in GAME)
    explained = {name for row in TAKEN for name in code_in(row["It takes"]).split(", ")}
    assert explained == {name for taken in parameters.values() for name in taken}


@pytest.mark.parametrize("kind", [[], ["--solutions"], ["--nbgrader"], ["--no-solutions"]])
def test_they_are_handed_out_with_any_lessons(tmp_path, kind):
    main(["init", str(tmp_path), "--lessons", "2", *kind])
    assert contents(tmp_path).items() >= reference_files().items()


def test_they_stay_out_of_the_zip_unless_a_student_writes_in_one(tmp_path):
    main(["init", str(tmp_path)])
    work = gather(Folder(tmp_path), "Ann")
    assert (work.files.keys(), work.left_out) == (lesson_files().keys(), [])
    (tmp_path / "glossary.md").write_text(GLOSSARY + "anchor: ancla", encoding="utf-8")
    assert gather(Folder(tmp_path), "Ann").files.keys() - lesson_files().keys() == {"glossary.md"}


def test_the_site_has_them_as_pages_whose_links_and_pictures_are_there():
    files = pages([0], {}, "own")
    for name in ("glossary.html", "syntax-sheet.html"):
        page = files[name].decode()
        assert f'href="{name}"' in files["index.html"].decode() and "<table>" in page
        assert set(re.findall(r'<(?:a href|img src)="([^"]+)', page)) <= files.keys()


@pytest.mark.parametrize("code", TRANSLATED)
def test_the_translated_pages_are_complete_and_fresh(code):
    assert list(catalogues.faults(catalogues.read(code, "reference"), translated_pages.template())) == []
    for path, data in translated_pages.pages(code).items():
        assert path.read_bytes() == data, "run: python tools/translate.py"


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_translation_keeps_the_code_and_the_links(code):
    kept = re.compile(r"`[^`]+`|\]\([^)]+\)")
    for message in (each for each in catalogues.read(code, "reference") if each.id):
        assert set(kept.findall(message.id)) <= set(kept.findall(message.string)), message.id


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_translated_glossary_has_each_word_in_its_own_order_and_agrees_with_the_english_one(code):
    catalogue, words = catalogues.read(code, "reference"), {}
    for table in tables(FILES[code]["glossary.md"].decode()):
        own = {re.sub("<.*?>", "", english): word.strip("*") for word, english, *_ in map(dict.values, table)}
        order = [catalogue.get(english, "sorted as").string.casefold() for english in own]
        assert order == sorted(order)
        words |= own
    assert words.keys() == {row["Word"].strip("*") for row in ENTRIES}
    with speaking(code):
        beside = dict(re.findall(rf'\*\*(.+?)\*\* \| <span lang="{tag()}">(.+?)</span>', GLOSSARY))
    assert beside.items() <= words.items()


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_picture_differs_from_the_english_one_only_if_it_has_words(code):
    """Nothing is painted here, so no font is needed."""

    def drawn():
        return {name: repr(sketch.commands) for name, sketch in glossary_pictures.pictures().items()}

    english = drawn()
    with speaking(code):
        with_words = {f"glossary-pictures/{name}.png" for name, _commands in drawn().items() - english.items()}
    assert FILES[code].keys() == FILES[ENGLISH].keys()
    assert {name for name, data in FILES[code].items() if data != FILES[ENGLISH][name]} == with_words | {*PAGES}
    assert len(with_words) == 3


def test_a_row_that_lost_a_cell_in_translation_is_named(monkeypatch):
    catalogue = translated_pages.template()
    catalogue.get("wall | The left edge or the right edge of the region.", "a table's row").string = "pared"
    monkeypatch.setattr(translated_pages, "read", lambda language, name: catalogue)
    with pytest.raises(ValueError, match="must have 2 cells: wall"):
        translated_pages.pages("es")
