"""The catalogues, how messages are written, and a folder that changes its language."""

import ast
import gettext
import io
import json

import catalogues
import pytest
from babel.messages.catalog import Catalog
from keeping import lesson_with

from tetris_edu._backup.folder import Folder
from tetris_edu._backup.zips import gather
from tetris_edu._cli import main
from tetris_edu._language import ENGLISH, FOLDER, _, languages, listed, sentences, speaking, use
from tetris_edu._language.given_code import in_language
from tetris_edu._notebooks.boxes import has_work, language_of
from tetris_edu._notebooks.copies import lesson_files, reference_files
from tetris_edu._notebooks.files import answer_in, parse, source_of
from tetris_edu._widgets.my_work.panel import WorkPanel

FILE = "04_collision.ipynb"
MINE = "def collides(board, piece):\n    格子 = piece_cells(piece)  # mine\n    return False"
TRANSLATING = {"_", "ngettext", "pgettext", "sentences", "listed"}


@pytest.fixture(scope="module")
def template():
    return catalogues.messages()


@pytest.mark.parametrize("language", catalogues.translated_languages())
def test_a_catalogue_is_whole_and_is_what_the_package_holds(language, template):
    catalogue = catalogues.read(language, "messages")
    assert list(catalogues.faults(catalogue, template)) == []
    catalogue.update(template, no_fuzzy_matching=True)  # a message may have moved to another script
    assert catalogues.compiled(catalogue) == {path.name: path.read_bytes() for path in (FOLDER / language).iterdir()}


def test_each_language_of_the_package_has_its_po_files():
    assert languages() == [ENGLISH, *catalogues.translated_languages()] and "zh" in languages()


@pytest.mark.parametrize(
    ("entries", "flags", "fault"),
    [
        ({}, [], "Missing"),
        ({"Row {y}": ""}, [], "Missing"),
        ({"Row {y}": "第 {y} 行", "Old": "旧"}, [], "Stale"),
        ({"Row {y}": "第 {y} 行"}, ["fuzzy"], "Fuzzy"),
        ({"Row {y}": "第 {x} 行"}, [], "Its fields differ"),
        ({"Row {y}": "某一行"}, [], "Its fields differ"),
    ],
)
def test_each_kind_of_fault_in_a_catalogue_is_found(entries, flags, fault):
    template, catalogue = Catalog(), Catalog(locale="zh")
    template.add("Row {y}")
    for english, text in entries.items():
        catalogue.add(english, text, flags=flags)
    assert [each.partition(":")[0] for each in catalogues.faults(catalogue, template)] == [fault]


def test_a_language_with_three_plurals_needs_no_code():
    catalogue = Catalog(locale="pl", fuzzy=False)
    catalogue.add(("{count} row", "{count} rows"), ("wiersz", "wiersze", "wierszy"), [("tetris_edu/a.js", 0)])
    files = catalogues.compiled(catalogue)
    in_python, scripts = gettext.GNUTranslations(io.BytesIO(files["messages.mo"])), json.loads(files["scripts.json"])
    for count, word in {1: "wiersz", 3: "wiersze", 12: "wierszy", 101: "wierszy", 122: "wiersze"}.items():
        assert in_python.ngettext("{count} row", "{count} rows", count) == word
        assert scripts["files"]["a.js"]["{count} row"][int(scripts["forms"][count])] == word


def misplaced(node, is_at_import=True, is_in_f_string=False):
    """The lines of calls that run before the language is known, or that Babel cannot see."""
    if isinstance(node, ast.Call) and (name := getattr(node.func, "id", "")) in TRANSLATING:
        if is_at_import or (is_in_f_string and any(isinstance(each, ast.Constant) for each in node.args)):
            yield f"{name}, line {node.lineno}"
    for child in ast.iter_child_nodes(node):
        waits = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda) and child is not node.args
        yield from misplaced(child, is_at_import and not waits, is_in_f_string or isinstance(node, ast.JoinedStr))


def test_no_message_is_translated_at_import_or_inside_an_f_string():
    assert len(list(misplaced(ast.parse('A = _("a")\ndef f(b=_("b")):\n    return _("c"), f"{_(\'d\')}"')))) == 3
    found = {path.name: list(misplaced(ast.parse(path.read_bytes()))) for path in FOLDER.parent.rglob("*.py")}
    assert {name: calls for name, calls in found.items() if calls} == {}


def test_sentences_and_lists_are_joined_as_the_language_joins_them():
    assert (sentences("A.", "", "B."), listed(["a", "b", "c"]), _("")) == ("A. B.", "a, b and c", "")
    with speaking("zh"):
        assert (sentences("甲。", "", "乙。"), listed(["a", "b", "c"]), _("")) == ("甲。乙。", "a、b 和 c", "")


def test_an_unknown_language_is_named_with_those_that_there_are():
    with pytest.raises(ValueError, match="no language 'xx'. It has these: en, .*zh"):
        use("xx")


def test_only_the_words_of_given_code_change():
    source = 'def f():\n    """One "word"."""\n    # Two\n    # lines\n    return "# text"  # noqa: B018\n'
    said = in_language(source, lambda text: f'{text.upper()}"')
    assert said == 'def f():\n    """ONE "WORD".\\""""\n    # TWO\n    # LINES"\n    return "# text"  # noqa: B018\n'


def test_a_prompt_of_any_language_is_no_answer():
    assert answer_in("我的测试：\n正确的结果：", []) == answer_in("My test:\nMy fix:", []) == ""
    assert answer_in("我的回答：会撞墙", []) == "会撞墙"


def texts(data):
    return {cell["id"]: source_of(cell) for cell in parse(data)["cells"]}


def test_a_folder_changes_language_and_back_with_all_that_was_typed(tmp_path):
    main(["init", str(tmp_path)])
    typed = {"write-collides": MINE, "report-leaky_collides": "My test: at the wall"}
    (tmp_path / FILE).write_bytes(lesson_with(typed, FILE))
    (tmp_path / "syntax-sheet.md").write_text("My notes")
    for options, language in [(["--language", "zh"], "zh"), ([], "zh"), (["--language", "en"], "en")]:
        main(["init", str(tmp_path), *options])
        with speaking(language):
            given, reference = lesson_files(), reference_files()
        now = (tmp_path / FILE).read_bytes()
        assert texts(now) == texts(given[FILE]) | typed and language_of(parse(now)) == language
        assert {cell["id"] for cell in parse(now)["cells"] if has_work(cell)} == set(typed)
        assert texts((tmp_path / "00_play.ipynb").read_bytes()) == texts(given["00_play.ipynb"])
        assert (tmp_path / "glossary.md").read_bytes() == reference["glossary.md"]
        assert [path for path in gather(Folder(tmp_path), "Ann").files if path.endswith(".md")] == ["syntax-sheet.md"]


def test_a_widgets_script_holds_only_its_own_messages_and_english_holds_none():
    assert "下载我的作业" not in str(WorkPanel._esm)
    with speaking("zh"):
        assert "下载我的作业" in str(WorkPanel._esm) and "举手求助" not in str(WorkPanel._esm)


def test_on_binder_a_zip_holds_the_other_languages_lessons_only_if_they_were_worked_in(tmp_path):
    main(["init", str(tmp_path)])
    main(["init", str(tmp_path / "zh"), "--language", "zh"])
    (tmp_path / "zh" / FILE).write_bytes(lesson_with({"write-collides": MINE}, FILE))
    assert set(gather(Folder(tmp_path), "Ann").files) == {*lesson_files(), f"zh/{FILE}"}


def test_a_lesson_from_nbgrader_keeps_its_language_and_so_its_marks(tmp_path):
    main(["init", str(tmp_path), "--nbgrader", "--lessons", "4", "--language", "zh"])
    before = (tmp_path / FILE).read_bytes()
    main(["init", str(tmp_path), "--language", "en"])
    assert (tmp_path / FILE).read_bytes() == before and "还不对".encode() in before and b'"grade_id"' in before
