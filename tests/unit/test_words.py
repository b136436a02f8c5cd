"""The wording of what a student reads: whole sentences, and one meaning a word."""

import ast
import re
from pathlib import Path

import tetris_edu
from tetris_edu._checking.diagnoses.general import WORDS
from tetris_edu._course import LESSON_OF
from tetris_edu._exercises import EXERCISES

PACKAGE = Path(tetris_edu.__file__).parent
INSTEAD = {
    r"\bsaved cells?\b|\bsave the piece\b": "filled cell; write the piece into the board",
    r"\brun (this|that|its|the|a) cell\b|\b(code|text|markdown|raw) cell\b": "code box, text box, answer box",
    r"\b(live|click the) board\b|\bthe board (stopped|has the keys)\b": "live picture; the game",
    r"\b(a|the|this|your) (fault|faulty|slip|block)\b": "bug; mistake; piece",
    r"\b(mend|afresh|in place of)\b": "fix; again; instead of",
    r"\bpress ctrl\+\w(?! \(on a mac)": "a menu, or the Mac's key too",
}


def texts_in(path):
    """The strings of a file, without its docstrings, its comments and its contexts for translators."""
    source = path.read_text(encoding="utf-8")
    if path.suffix == ".js":
        return [re.sub(r"/\*.*?\*/|// [^\n]*", "", source, flags=re.DOTALL)]
    nodes = list(ast.walk(ast.parse(source)))
    unseen = {node.value for node in nodes if isinstance(node, ast.Expr)}
    unseen |= {node.args[0] for node in nodes if isinstance(node, ast.Call) and ast.unparse(node.func) == "pgettext"}
    return [str(node.value) for node in nodes if isinstance(node, ast.Constant) and node not in unseen]


def test_what_a_student_reads_keeps_to_one_meaning_a_word():
    files = [path for path in PACKAGE.rglob("*") if path.suffix in (".py", ".js") and "_grading" not in path.parts]
    files = [path for path in files if not path.name.startswith("format_")]  # which quote what older lessons said
    texts = [(path.name, text) for path in files for text in texts_in(path)]
    texts += [(name, exercise.model.__doc__) for name, exercise in EXERCISES.items()]
    assert len(texts) > 2000
    assert not [
        f"{where}: {found[0]!r}. Say: {instead}"
        for where, text in texts
        for pattern, instead in INSTEAD.items()
        if (found := re.search(pattern, text, re.IGNORECASE))
    ]


def test_advice_is_in_whole_sentences_and_names_nothing_from_a_later_lesson():
    advice = [(exercise.lesson, slip.message) for exercise in EXERCISES.values() for slip in exercise.slips]
    for lesson, text in advice + [(3, text) for _, text in WORDS.values()]:
        assert not re.search(r"(^|[.?] )[a-z]", re.sub("`.*?`", "Code", text)) and text[-1] in ".?", text
        names = re.findall(r"\w+", " ".join(re.findall("`(.*?)`", text)))
        assert all(LESSON_OF.get(name, 0) <= lesson for name in names), text
