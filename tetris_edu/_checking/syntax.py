"""Names the slip in a cell that Python cannot read.

Python's wording changes with each version, so only the line and the class of its error are used. The rest is read
from the cell's outline, in which comments are blank and strings are filled in, and every character keeps its place:

    if key = "a(":  # left          if key = "__":

Odd characters, quotes and brackets are wrong wherever they are. The patterns are tried only on the statement that
Python names, and one that may be innocent counts only if its repair lets Python read past that statement.
"""

import ast
import difflib
import functools
import keyword
import re
import textwrap
import unicodedata
import warnings
from collections.abc import Iterator
from typing import NamedTuple

from tetris_edu._checking import syntax_words
from tetris_edu._checking.diagnoses.diagnosis import Diagnosis
from tetris_edu._checking.diagnoses.general import WORDS
from tetris_edu._checking.listing import Listing
from tetris_edu._checking.result import Result
from tetris_edu._course import LESSON_OF
from tetris_edu._text.markup import code, paragraphs, shorten

_LONGEST_CELL, _LONGEST_STATEMENT = 20_000, 1000  # characters: in more, only Python's own place is marked
_ABOVE, _BELOW = 3, 1  # lines shown round the marked one
_WIDEST = 160  # characters of each
_TEXT = re.compile(
    r"""(?P<comment>\#.*)|(?P<foreign>^[ \t]*(?://|/\*).*)"""
    r"""|(?P<long>"{3}|'{3})(?:\\[\s\S]|[^\\])*?(?P=long)|(?P<open_docstring>"{3}|'{3})[\s\S]*"""
    r"""|(?P<short>["'])(?:\\[\s\S]|[^\\\n])*?(?P=short)|(?P<open_quote>["']).*""",
    re.MULTILINE,
)
_CURLY = "“”‘’„‚«»「」『』´`"
_LOOKS_LIKE = dict(zip("。、【】《》–—−×÷·", ".,[]<>---*/.", strict=True)) | {"≤": "<=", "≥": ">=", "≠": "!="}
_CLOSING = {"(": ")", "[": "]", "{": "}"}
_HEADS = ["def", "if", "elif", "else", "for", "while", "class", "try", "except", "finally", "with"]
_HEAD, _KEYWORD = rf"(?:{'|'.join(_HEADS)})\b", rf"(?:{'|'.join(set(keyword.kwlist) - {'True', 'False', 'None'})})\b"
_TWO_VALUES = (
    rf"""(?:\b(?!{_KEYWORD})\w+|["\])])(?P<at> +)(?!{_KEYWORD})(?=[\w"])|(?:\b\d+|[\])])(?P<or_at>)(?=[a-zA-Z])"""
)
_WORDS_AS_A_VALUE = (
    rf"(?:[=(,]|^return) *(?P<at>(?!{_KEYWORD})(?P<first>[^\W\d_]{{2,}})(?: +[^\W_]+)+[.!?]*)(?= *(?:[,):]|$))"
)


class Place(NamedTuple):
    id: str
    start: int  # in the cell
    end: int
    detail: str = ""


class Pattern(NamedTuple):
    id: str
    regex: str  # its group `at` is the place, if that is not all of it
    detail: str = ""
    repair: str | None = None  # for the place


def _habit(regex: str, detail: str, repair: str | None = None) -> Pattern:
    return Pattern("other_language", regex, detail, repair)


_PATTERNS = [
    _habit(r"^(else +if|elseif|elsif)\b", "Python's word for this is `elif`."),
    _habit(r"&&", "Python's word for `&&` is `and`."),
    _habit(r"\|\|", "Python's word for `||` is `or`."),
    _habit(r"===", "Python's sign for this is `==`."),
    _habit(r"!==|<>|=!|=/=|! =|~=|\bnot *==?", 'Python\'s sign for "is not equal to" is `!=`.'),
    _habit(r"!(?!=)", "Python's word for `!` is `not`."),
    _habit(r"=<|< =", "Python's sign for this is `<=`.", "<="),
    _habit(r"=>|> =", "Python's sign for this is `>=`.", ">="),
    _habit(r"^for *\(.*;.*;", "A loop that counts is written as `for x in range(10):`."),
    _habit(r"\+\+(?= *;?$)", "To add 1, write it as `x = x + 1`."),
    _habit(r"--(?= *;?$)", "To take 1 away, write it as `x = x - 1`."),
    _habit(r"^(function|func|fn|void)(?= +\w+ *\()", "A function starts with `def`."),
    _habit(r"^(var|let|const|int|float|double|bool|boolean) +(?=\w)", "Nothing goes before a variable's name."),
    _habit(r"\bnew +(?=[A-Z]\w*\()", "Python has no `new`. Leave it out.", ""),
    _habit(r"\?(?=.*:.)", "Python chooses with `if` and `else`, not with `?`."),
    _habit(rf"^{_HEAD}[^{{:]*?(?P<at>\{{)", "Python uses a colon and indented lines, not `{` and `}`."),
    _habit(rf"^{_HEAD}.*\b(?P<at>then|do) *:?$", "Python ends this line with only a colon.", ""),
    _habit(r"\b(AND|OR|NOT|And|Or|Not)\b", "`and`, `or` and `not` have only small letters.", " + "),
    _habit(r"^print(?P<at> +)[\w\"]", '`print` needs round brackets, as in `print("hello")`.'),
    _habit(r"// *[^\W\d]+ +[^\W\d].*", "A note for people starts with `#`.", ""),
    Pattern("keyword_as_name", rf"^(?!return|else)(?P<at>{_KEYWORD}) *=(?!=)"),
    Pattern("else_with_test", r"^else\b *(?P<at>[^: ][^:]*):$"),
    Pattern("missing_test", r"^(if|elif|while) *:"),
    Pattern("missing_def", rf"^(?!{_KEYWORD})(?P<at>)\w+\([\w, ]*\) *:$", repair="def "),
    Pattern("missing_colon", rf"^{_HEAD}(?:[^:\[]|\[[^\]]*\])*?(?P<at>;?)$"),
    Pattern("assigned_for_compared", r"^(if|elif|while)\b.*?(?<![=!<>])(?P<at>=)(?!=)", repair="=="),
    Pattern("assigned_for_compared", r"^(if|elif|while|return)\b.*?\b(and|or)\b[^=]*(?<![!<>])(?P<at>=)(?!=)[^(]*$"),
    Pattern("return_with_equals", r"^return *(?P<at>=)"),
    Pattern(
        "assigned_for_compared",
        r"^return\b.*?(?<![=!<>])(?P<at>=)(?!=)",
        "To store a value and return it, use two lines.",
        "==",
    ),
    Pattern("half_comparison", r"\b(and|or) +(?P<at>[<>]=?|[=!]=)"),
    Pattern("for_line", r"^(?P<at>for\b(?!.*\bin\b)[^:]*)"),
    Pattern("value_after_keyword", r"[(,] *\w+ *=(?!=) *(?P<at>[^=()]*,[^=()]*?)(?=\)|, *\w+ *=)", repair="0"),
    Pattern("missing_comma", rf"[(\[].*?(?:{_TWO_VALUES})(?=.*[)\]])", repair=", "),
    Pattern("def_line", r"^def\b(?P<at>[^:]*)", repair=" f()"),
    Pattern("extra_colon", rf"^(?!{_HEAD}).*(?P<at>:)$|^return *(?P<or_at>:)", repair=""),
    Pattern("unfinished_line", r"(?P<at>[-+*/%<>=.]+|\b(and|or|not|in)) *:?$"),
    Pattern("leading_zero", r"(?<![\w.])0+(?=[1-9])", repair=""),
    Pattern("missing_sign", r"^\w+(?P<at> +)\w+ *=(?!=)", repair="_"),
    Pattern("cannot_assign", rf"^(?!{_KEYWORD})(?P<at>[^=]*[^-+*/=!<> ]) *[-+*/]?=(?!=)", repair="x"),
    Pattern("missing_sign", _TWO_VALUES),
    Pattern("else_alone", r"^else(?= *:$)"),
    Pattern("else_alone", r"^elif\b", repair="if"),
    Pattern("return_outside", r"^(?P<at>return)\b", repair="_ = 0,"),
    Pattern("break_outside", r"^(break|continue)$"),
]


class SyntaxSlip(NamedTuple):
    slip: Diagnosis
    listing: Listing
    error: str  # in Python's own words

    def card(self) -> Result:
        """For the cell itself, which shows Python's words already."""
        return Result("error", f"{self.slip.title}.", self.slip.message, self.slip, listing=self.listing)

    def verdict(self, name: str, lead: str = "") -> Result:
        """For an exercise that needs the cell."""
        text = paragraphs(lead, self.slip.message, f"Python's own message is {code(self.error)}.")
        return Result("error", f"`{name}` cannot be run.", text, self.slip, listing=self.listing)


@functools.lru_cache(maxsize=64)
def unreadable(cell: str) -> SyntaxSlip | None:
    """Why Python cannot read the cell, with the place marked. None if it can."""
    cell = textwrap.dedent(re.sub(r"\r\n?", "\n", cell))
    python = re.sub(r"(?m)^( *)([%!][%a-z].*)", lambda magic: magic[1] + "0".ljust(len(magic[2])), cell)  # IPython's
    if not (error := _error_in(python)):
        return None
    lines = cell.split("\n")
    number = min(error.lineno or 1, len(cell.rstrip().split("\n")))
    column = min(max((error.offset or 1) - 1, 0), len(lines[number - 1]))
    at = sum(len(line) + 1 for line in lines[: number - 1]) + column
    places = _places(python, error, at) if len(cell) <= _LONGEST_CELL else iter(())
    place = next(places, Place("syntax_error", at, at))
    title, advice = syntax_words.WORDS.get(place.id) or WORDS[place.id]
    number = _line_at(cell, place.start)
    detail = f"Python cannot read line {number}. {place.detail}".strip()
    near = range(max(number - _ABOVE, 1), min(number + _BELOW, len(lines)) + 1)
    shown = {n: shorten(lines[n - 1], _WIDEST) for n in near if n == number or lines[n - 1].strip()}
    column = min(place.start - cell.rfind("\n", 0, place.start) - 1, _WIDEST)
    listing = Listing(shown, number, (column, column + place.end - place.start))
    said = f"{type(error).__name__}: {error.msg}"
    return SyntaxSlip(Diagnosis(place.id, title, advice, detail, number), listing, said)


def _error_in(cell: str) -> SyntaxError | None:
    with warnings.catch_warnings(action="ignore"):
        try:
            compile(cell, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        except SyntaxError as error:
            return error
        except (ValueError, RecursionError, MemoryError) as error:  # a null byte, or a thousand brackets
            return SyntaxError(str(error))
    return None


def _line_at(cell: str, at: int) -> int:
    return cell.count("\n", 0, at) + 1


def _places(cell: str, error: SyntaxError, at: int) -> Iterator[Place]:
    """The surest first. Each step counts on those before it having found nothing."""
    outline = _TEXT.sub(_filled_in, cell)
    yield from _odd_characters(outline)
    yield from _odd_texts(cell)
    yield from _odd_brackets(outline)
    statements = list(_statements(outline))
    upto = [statement for statement in statements if statement.start - statement.indent <= at] or statements[:1]
    if isinstance(error, TabError):
        yield Place("tabs_and_spaces", upto[-1].start - upto[-1].indent, upto[-1].start)
    elif isinstance(error, IndentationError):
        yield from _odd_indentation(upto)
    elif upto and len(upto[-1].text) <= _LONGEST_STATEMENT:
        yield from _misspelled_keyword(cell, upto[-1])
        yield from _bare_words(cell, outline, upto[-1])
        yield from _matches(cell, upto[-1])


def _filled_in(text: re.Match[str]) -> str:
    if text["comment"] or text["foreign"]:
        return " " * len(text[0])
    return '"'.ljust(len(text[0]) - 1, "_") + '"' if len(text[0]) > 1 else '"'


def _odd_characters(outline: str) -> Iterator[Place]:
    for found in re.finditer(r"[^\t\n\f -~]|[`$]", outline):
        char, (start, end) = found[0], found.span()
        plain = _LOOKS_LIKE.get(char) or unicodedata.normalize("NFKC", char)
        if char in _CURLY:
            yield Place("curly_quote", start, end, f"It has the mark {char} instead of a straight quote.")
        elif char.isspace() or not char.isprintable():
            yield Place("hidden_character", start, end, "There is a special character here, which is not a space.")
        elif plain != char and plain.isascii():
            yield Place("wide_mark", start, end, f"The mark `{char}` is not the same as Python's `{plain}`.")
        elif not f"a{char}".isidentifier():
            yield Place("strange_character", start, end, f"It has {code(char)}.")


def _odd_texts(cell: str) -> Iterator[Place]:
    for text in _TEXT.finditer(cell):
        kind = text.lastgroup or ""
        if kind == "foreign":
            start = text.end() - len(text[0].lstrip())
            yield Place("other_language", start, start + 2, "A note for people starts with `#`.")
        elif kind in ("open_quote", "open_docstring"):
            if curly := re.compile("[“”‘’＂＇]").search(cell, *text.span()):
                yield Place("curly_quote", *curly.span(), f"It has the mark {curly[0]} instead of a straight quote.")
            yield Place(kind, *text.span(kind))


def _odd_brackets(outline: str) -> Iterator[Place]:
    opened: list[re.Match[str]] = []
    for bracket in re.finditer(r"[][(){}]", outline):
        if bracket[0] in _CLOSING:
            opened.append(bracket)
        elif not opened:
            yield Place("extra_bracket", *bracket.span(), f"This `{bracket[0]}` has no opening bracket.")
        elif _CLOSING[(last := opened.pop())[0]] != bracket[0]:
            yield Place("wrong_bracket", *bracket.span(), f"This `{bracket[0]}` comes while a `{last[0]}` is open.")
    for last in opened[-1:]:
        yield Place("open_bracket", *last.span(), f"This `{last[0]}` has no `{_CLOSING[last[0]]}`.")


class LogicalLine(NamedTuple):
    start: int  # in the cell, after its indentation
    indent: int
    text: str  # its outline, as one line


def _statements(outline: str) -> Iterator[LogicalLine]:
    joined, depth = [], 0
    for char in outline.replace("\\\n", "  "):
        depth += (char in "([{") - (char in ")]}")
        joined.append(" " if char == "\n" and depth else char)
    for line in re.finditer(r"(?m)^([ \t]*)(\S.*)", "".join(joined)):
        yield LogicalLine(line.start(2), len(line[1]), line[2].rstrip())


def _odd_indentation(statements: list[LogicalLine]) -> Iterator[Place]:
    """The last statement is the one that Python names."""
    *earlier, this = statements
    above = earlier[-1] if earlier else LogicalLine(0, 0, "")
    spaces = (this.start - this.indent, this.start)
    counts = f"Spaces at the start of this line: {this.indent}. At the start of the line of code above: {above.indent}."
    levels = {s.indent for n, s in enumerate(earlier) if all(s.indent <= later.indent for later in earlier[n:])}
    if above.text.endswith(":") and this.indent <= above.indent:
        yield Place("needs_indent", this.start, this.start, counts)
    elif this.indent in levels | {0} or above.text.endswith(":"):
        if this.text.endswith(":"):
            yield Place("empty_block", this.start + len(this.text) - 1, this.start + len(this.text))
    elif len(earlier) > 1 and this.indent == _indent_after(earlier[-2]):  # it would fit, but for the line above
        yield Place("uneven_indent", above.start - above.indent, above.start, "It does not fit the line under it.")
    else:
        yield Place("extra_indent" if this.indent > above.indent else "uneven_indent", *spaces, counts)


def _indent_after(statement: LogicalLine) -> int:
    return statement.indent + 4 if statement.text.endswith(":") else statement.indent


def _is_repair(cell: str, statement: LogicalLine, start: int, end: int, repair: str) -> bool:
    error = _error_in(cell[:start] + repair + cell[end:])
    last_line = _line_at(cell, statement.start + len(statement.text))
    return error is None or ((error.lineno or 0) > last_line and not isinstance(error, IndentationError))


def _misspelled_keyword(cell: str, statement: LogicalLine) -> Iterator[Place]:
    word = re.split(r"\W", statement.text)[0]
    start, end = statement.start, statement.start + len(word)
    words = [*_HEADS, "return", "import", "from"]
    shuffled = [meant for meant in words if sorted(meant) == sorted(word.lower())]
    for meant in shuffled + difflib.get_close_matches(word.lower(), words, cutoff=0.75):
        if not keyword.iskeyword(word) and _is_repair(cell, statement, start, end, meant):
            yield Place("misspelled_keyword", start, end, f"It starts with {code(word)}. Did you mean `{meant}`?")


def _bare_words(cell: str, outline: str, statement: LogicalLine) -> Iterator[Place]:
    """Words in the place of one value. If the first is a name that is used elsewhere, a sign may be missing instead."""
    for words in re.finditer(_WORDS_AS_A_VALUE, statement.text) if not statement.text.startswith("def ") else ():
        start, end = (statement.start + at for at in words.span("at"))
        is_name = words["first"] in [*LESSON_OF, *re.findall(r"\w+", outline[:start] + " " + outline[end:])]
        if not is_name and _is_repair(cell, statement, start, end, '""'):
            yield Place("words_without_quotes", start, end)


def _matches(cell: str, statement: LogicalLine) -> Iterator[Place]:
    for id, regex, detail, repair in _PATTERNS:
        for match in re.finditer(regex, statement.text):
            group = next((name for name, part in match.groupdict().items() if part is not None), 0)
            start, end = (statement.start + at for at in match.span(group))
            if repair is None or _is_repair(cell, statement, start, end, repair):
                yield Place(id, start, end, detail)
