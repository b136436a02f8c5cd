"""The lessons in other languages are made from the English ones, and differ from them only in their words."""

import ast
import functools
import re

import catalogues
import nbformat
import pytest
import translated_lessons
from babel.messages.catalog import Catalog
from diagrams import without_widths

from tetris_edu._exercises import EXERCISES, HUNTS
from tetris_edu._language import speaking
from tetris_edu._notebooks.boxes import edition_of, notes_of, with_notes
from tetris_edu._notebooks.copies import LESSON_FOLDER, blank_cell, blank_notebook, lesson_files
from tetris_edu._notebooks.files import answer_in, code_cells, note_in, source_of
from tetris_edu._notebooks.handout import handed_out

each_language = pytest.mark.parametrize(
    "language", [p.parent.name for p in catalogues.TRANSLATIONS.glob("*/lessons.po")]
)
AGAIN = "run: python tools/translate.py"


@functools.cache
def shipped(language):
    with speaking(language):
        return {f"{name}.ipynb": blank_notebook(name) for name in handed_out()}


def cells(language, kind=None):
    every = [cell for notebook in shipped(language).values() for cell in notebook["cells"]]
    return [cell for cell in every if kind in (None, cell["cell_type"])]


def beside_english(language, kind):
    return zip(map(source_of, cells("en", kind)), map(source_of, cells(language, kind)), strict=True)


@each_language
def test_the_catalogue_has_no_faults(language):
    assert list(catalogues.faults(catalogues.read(language, "lessons"), translated_lessons.template())) == []


@each_language
def test_the_notebooks_are_fresh_and_marked_as_given(language):
    for name, notebook in translated_lessons.in_words(language).items():
        committed = [without_widths(source_of(cell)) for cell in shipped(language)[name]["cells"]]
        assert committed == list(map(source_of, notebook["cells"])), AGAIN
    with speaking(language):
        assert [n for n, data in lesson_files().items() if (LESSON_FOLDER / language / n).read_bytes() != data] == []


@each_language
def test_boxes_have_the_english_ids_metadata_and_diagrams(language):
    def frame(cell):
        return with_notes(cell, given=None) | {"source": "", "attachments": set(cell.get("attachments", ()))}

    assert list(map(frame, cells(language))) == list(map(frame, cells("en"))), AGAIN


@each_language
def test_a_notebook_names_its_language_and_has_its_own_edition(language):
    for name, notebook in shipped(language).items():
        english = shipped("en")[name]
        nbformat.validate(notebook)
        assert (note_in(english, "language"), note_in(notebook, "language")) == ("", language)
        assert edition_of(notebook) != edition_of(english)
        assert notes_of(with_notes(notebook, language=None, edition=edition_of(english))) == notes_of(english)
        for code, each in [("en", english), (language, notebook)]:
            calls = re.findall(r"(?m)^my_work\(.*", "\n".join(code_cells(each)))
            assert calls and all(call.endswith(f'language="{code}")') for call in calls)


def without_words(source):
    """Comments are not in the tree. Any other string that differs would change what the code does."""
    tree = ast.parse(re.sub(r'(language=|^title = |^MY_TITLE = )".*"', r"\1...", source, flags=re.MULTILINE))
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and ast.get_docstring(node):
            node.body[0] = ast.Pass()
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "print":
            node.args = [ast.Constant("") if isinstance(each, ast.Constant) else each for each in node.args]
    return ast.dump(tree)


@each_language
def test_the_code_is_the_english_code_apart_from_its_words(language):
    for english, translated in beside_english(language, "code"):
        assert without_words(translated) == without_words(english), translated


@each_language
def test_a_blank_box_is_what_start_again_gives_back(language):
    sources = list(map(source_of, cells(language, "code")))
    with speaking(language):
        names = [*(name for name, each in EXERCISES.items() if each.lesson is not None), *HUNTS]
        assert [name for name in names if blank_cell(name) not in sources] == []


@each_language
def test_an_answer_box_is_translated_and_holds_no_answer_yet(language):
    for english, translated in beside_english(language, "raw"):
        assert not set(english.split("\n")) & set(translated.split("\n")) - {""}
        assert answer_in(translated, []) == ""


@each_language
def test_a_text_keeps_its_code_links_pictures_and_structure(language):
    def parts(text):
        marks = re.findall(r"(?m)^#+ |^\d\. |</?details>|</?summary>", text)
        return sorted(marks), re.findall(r"\]\((.*?)\)", text)

    for english, translated in beside_english(language, "markdown"):
        assert parts(translated) == parts(english), translated
        assert [code for code in re.findall(r"`[^`\n]+`", english) if code not in translated] == []


@each_language
def test_a_link_within_a_lesson_has_its_target(language):
    """JupyterLab finds no target whose name is not ASCII, so a translated heading keeps the English one in a <span>."""
    for notebook in shipped(language).values():
        text = "\n".join(map(source_of, notebook["cells"]))
        assert set(re.findall(r"\]\(#(.*?)\)", text)) == set(re.findall(r'<span id="(.*?)">', text))


@pytest.fixture
def with_entries(monkeypatch):
    """Lesson 0's boxes by id, from a catalogue of only these entries."""

    def made(*entries):
        catalogue = Catalog()
        for entry in entries:
            catalogue.add(**entry)
        monkeypatch.setattr(catalogues, "read", lambda language, name: catalogue)
        return {cell["id"]: source_of(cell) for cell in translated_lessons.in_words("en")["00_play.ipynb"]["cells"]}

    return made


def test_printed_words_may_hold_any_character_and_a_fuzzy_entry_stays_english(with_entries):
    statement = "print('column', x, 'and row', y)"
    boxes = with_entries(
        {"id": "column", "string": 'é "a" \\', "context": statement},
        {"id": "and row", "string": "ü", "context": statement},
        {"id": "change this", "string": "an old translation", "flags": ["fuzzy"]},
    )
    assert boxes["l0-35"].endswith(r'print("é \"a\" \\", x, "ü", y)')
    assert "# change this" in boxes["hunt-lucky_cells_in"]


def test_the_template_has_words_with_their_places_and_leaves_out_data_and_what_the_package_says():
    places = {message.id: message.locations for message in translated_lessons.template() if message.id}
    assert places["you win"] == [("00_play.ipynb#l0-58", 0)]
    assert not places.keys() & {"plum", "left", "My answer:", EXERCISES["cells_in"].model.__doc__}
