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
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tetris_edu._checking import syntax_words
from tetris_edu._checking.diagnoses.diagnosis import Diagnosis
from tetris_edu._checking.diagnoses.general import general
from tetris_edu._checking.listing import Listing
from tetris_edu._checking.result import Result
from tetris_edu._course import LESSON_OF
from tetris_edu._language import N_, _, pgettext, sentences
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
_CURLY_QUOTE = N_("It has the mark {mark} instead of a straight quote.")
_CLOSING = {"(": ")", "[": "]", "{": "}"}
_HEADS = ["def", "if", "elif", "else", "for", "while", "class", "try", "except", "finally", "with"]
_HEAD, _KEYWORD = rf"(?:{'|'.join(_HEADS)})\b", rf"(?:{'|'.join(set(keyword.kwlist) - {'True', 'False', 'None'})})\b"
_TWO_VALUES = (
    rf"""(?:\b(?!{_KEYWORD})\w+|["\])])(?P<at> +)(?!{_KEYWORD})(?=[\w"])|(?:\b\d+|[\])])(?P<or_at>)(?=[^\W\d_])"""
)
_NOT_ASCII = r"[^\x00-\x7f]"  # Chinese has no spaces between words, so `if分数` is an easy slip
_WORDS_AS_A_VALUE = (
    rf"(?:[=(,]|^return) *(?P<at>(?!{_KEYWORD})(?P<first>[^\W\d_]{{2,}})(?: +[^\W_]+)+[.!?]*)(?= *(?:[,):]|$))"
)


class Place(NamedTuple):
    id: str
    start: int  # in the cell
    end: int
    detail: str = ""  # not yet translated
    fields: Mapping[str, object] = {}  # of the detail


class Pattern(NamedTuple):
    id: str
    regex: str  # its group `at` is the place, if that is not all of it
    detail: str = ""
    repair: str | None = None  # for the place


def _habit(regex: str, detail: str, repair: str | None = None) -> Pattern:
    return Pattern("other_language", regex, detail, repair)


_PATTERNS = [
    Pattern("missing_space", rf"^(def|if|elif|for|while)(?P<at>)(?={_NOT_ASCII}.*:$)"),
    Pattern("missing_space", rf"^for (?!.*\bin\b).*?{_NOT_ASCII}(?P<at>)in"),
    Pattern("missing_space", rf"\b(and|or|in|if|else)(?P<at>)(?={_NOT_ASCII})", repair=" "),
    Pattern("missing_space", rf"(?<={_NOT_ASCII})(?P<at>){_KEYWORD}", repair=" "),
    _habit(r"^(else +if|elseif|elsif)\b", N_("Python's word for this is `elif`.")),
    _habit(r"&&", N_("Python's word for `&&` is `and`.")),
    _habit(r"\|\|", N_("Python's word for `||` is `or`.")),
    _habit(r"===", N_("Python's sign for this is `==`.")),
    _habit(r"!==|<>|=!|=/=|! =|~=|\bnot *==?", N_('Python\'s sign for "is not equal to" is `!=`.')),
    _habit(r"!(?!=)", N_("Python's word for `!` is `not`.")),
    _habit(r"=<|< =", N_("Python's sign for this is `<=`."), "<="),
    _habit(r"=>|> =", N_("Python's sign for this is `>=`."), ">="),
    _habit(r"^for *\(.*;.*;", N_("A loop that counts is written as `for x in range(10):`.")),
    _habit(r"\+\+(?= *;?$)", N_("To add 1, write it as `x = x + 1`.")),
    _habit(r"--(?= *;?$)", N_("To take 1 away, write it as `x = x - 1`.")),
    _habit(r"^(function|func|fn|void)(?= +\w+ *\()", N_("A function starts with `def`.")),
    _habit(r"^(var|let|const|int|float|double|bool|boolean) +(?=\w)", N_("Nothing goes before a variable's name.")),
    _habit(r"\bnew +(?=[A-Z]\w*\()", N_("Python has no `new`. Leave it out."), ""),
    _habit(r"\?(?=.*:.)", N_("Python chooses with `if` and `else`, not with `?`.")),
    _habit(rf"^{_HEAD}[^{{:]*?(?P<at>\{{)", N_("Python uses a colon and indented lines, not `{{` and `}}`.")),
    _habit(rf"^{_HEAD}.*\b(?P<at>then|do) *:?$", N_("Python ends this line with only a colon."), ""),
    _habit(r"\b(AND|OR|NOT|And|Or|Not)\b", N_("`and`, `or` and `not` have only small letters."), " + "),
    _habit(r"^print(?P<at> +)[\w\"]", N_('`print` needs round brackets, as in `print("hello")`.')),
    _habit(r"// *[^\W\d]+ +[^\W\d].*", N_("A note for people starts with `#`."), ""),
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
        N_("To store a value and return it, use two lines."),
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
    """It is kept in caches, so it is put into words only when it is shown."""

    place: Place
    listing: Listing
    error: str  # in Python's own words

    @property
    def slip(self) -> Diagnosis:
        place, line = self.place, self.listing.marked
        detail = sentences(
            _("Python cannot read line {line}.").format(line=line), _(place.detail).format_map(place.fields)
        )
        if place.id not in syntax_words.WORDS:
            return general(place.id, detail, line)
        title, advice = syntax_words.WORDS[place.id]
        return Diagnosis(place.id, _(title), _(advice), detail, line)

    def card(self) -> Result:
        """For the cell itself, which shows Python's words already."""
        title = pgettext("a slip's title, at the top of a card", "{title}.").format(title=self.slip.title)
        return Result("error", title, self.slip.message, self.slip, listing=self.listing)

    def verdict(self, name: str, lead: str = "") -> Result:
        """For an exercise that needs the cell."""
        pythons = _("Python's own message is {message}.").format(message=code(self.error))
        title, text = _("`{name}` cannot be run.").format(name=name), paragraphs(lead, self.slip.message, pythons)
        return Result("error", title, text, self.slip, listing=self.listing)


@functools.lru_cache(maxsize=64)
def unreadable(cell: str) -> SyntaxSlip | None:
    """Why Python cannot read the cell, with the place marked. None if it can."""
    cell = textwrap.dedent(re.sub(r"\r\n?", "\n", cell))
    python = re.sub(r"(?m)^( *)([%!][%a-z].*)", lambda magic: magic[1] + "0".ljust(len(magic[2])), cell)  # IPython's
    if not (error := _error_in(python)):
        return None
    lines = cell.split("\n")
    number = min(error.lineno or 1, len(cell.rstrip().split("\n")))
    at = sum(len(line) + 1 for line in lines[: number - 1]) + _column_of(error, lines[number - 1])
    places = _places(python, error, at) if len(cell) <= _LONGEST_CELL else iter(())
    place = next(places, Place("syntax_error", at, at))
    number = _line_at(cell, place.start)
    near = range(max(number - _ABOVE, 1), min(number + _BELOW, len(lines)) + 1)
    shown = {n: shorten(lines[n - 1], _WIDEST) for n in near if n == number or lines[n - 1].strip()}
    column = min(place.start - cell.rfind("\n", 0, place.start) - 1, _WIDEST)
    listing = Listing(shown, number, (column, column + place.end - place.start))
    return SyntaxSlip(place, listing, f"{type(error).__name__}: {error.msg}")


def _error_in(cell: str) -> SyntaxError | None:
    with warnings.catch_warnings(action="ignore"):
        try:
            compile(cell, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        except SyntaxError as error:
            return error
        except (ValueError, RecursionError, MemoryError) as error:  # a null byte, or a thousand brackets
            return SyntaxError(str(error))
    return None


def _column_of(error: SyntaxError, line: str) -> int:
    """The parser counts characters. The compiler, whose errors have no text, counts bytes."""
    offset = max((error.offset or 1) - 1, 0)
    if error.text is None:
        return len(line.encode(errors="replace")[:offset].decode(errors="ignore"))
    return min(offset, len(line))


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
    for found in re.finditer(r"[^\t\n\f -~]|[`$]", re.sub(r"\w+", _as_a_plain_name, outline)):
        char, (start, end) = found[0], found.span()
        plain = _LOOKS_LIKE.get(char) or unicodedata.normalize("NFKC", char)
        if char in _CURLY:
            yield Place("curly_quote", start, end, _CURLY_QUOTE, {"mark": char})
        elif char.isspace() or not char.isprintable():
            yield Place("hidden_character", start, end, N_("There is a special character here, which is not a space."))
        elif plain != char and plain.isascii():
            detail = N_("The mark `{mark}` is not the same as Python's `{plain}`.")
            yield Place("wide_mark", start, end, detail, {"mark": char, "plain": plain})
        elif not f"a{char}".isidentifier():
            yield Place("strange_character", start, end, N_("It has {mark}."), {"mark": code(char)})


def _as_a_plain_name(word: re.Match[str]) -> str:
    """Python reads a full-width letter or digit in a name as the usual one, but not in one of its own words."""
    is_name = word[0].isidentifier() and not keyword.iskeyword(unicodedata.normalize("NFKC", word[0]))
    return "_" * len(word[0]) if is_name else word[0]


def _odd_texts(cell: str) -> Iterator[Place]:
    for text in _TEXT.finditer(cell):
        kind = text.lastgroup or ""
        if kind == "foreign":
            start = text.end() - len(text[0].lstrip())
            yield Place("other_language", start, start + 2, N_("A note for people starts with `#`."))
        elif kind in ("open_quote", "open_docstring"):
            if curly := re.compile("[“”‘’＂＇]").search(cell, *text.span()):
                yield Place("curly_quote", *curly.span(), _CURLY_QUOTE, {"mark": curly[0]})
            yield Place(kind, *text.span(kind))


def _odd_brackets(outline: str) -> Iterator[Place]:
    opened: list[re.Match[str]] = []
    for bracket in re.finditer(r"[][(){}]", outline):
        if bracket[0] in _CLOSING:
            opened.append(bracket)
        elif not opened:
            yield Place(
                "extra_bracket", *bracket.span(), N_("This `{mark}` has no opening bracket."), {"mark": bracket[0]}
            )
        elif _CLOSING[(last := opened.pop())[0]] != bracket[0]:
            detail = N_("This `{closing}` comes while a `{opening}` is open.")
            yield Place("wrong_bracket", *bracket.span(), detail, {"closing": bracket[0], "opening": last[0]})
    for last in opened[-1:]:
        detail = N_("This `{opening}` has no `{closing}`.")
        yield Place("open_bracket", *last.span(), detail, {"opening": last[0], "closing": _CLOSING[last[0]]})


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
    counted = N_("Spaces at the start of this line: {here}. At the start of the line of code above: {above}.")
    counts = {"here": this.indent, "above": above.indent}
    levels = {s.indent for n, s in enumerate(earlier) if all(s.indent <= later.indent for later in earlier[n:])}
    if above.text.endswith(":") and this.indent <= above.indent:
        yield Place("needs_indent", this.start, this.start, counted, counts)
    elif this.indent in levels | {0} or above.text.endswith(":"):
        if this.text.endswith(":"):
            yield Place("empty_block", this.start + len(this.text) - 1, this.start + len(this.text))
    elif len(earlier) > 1 and this.indent == _indent_after(earlier[-2]):  # it would fit, but for the line above
        yield Place("uneven_indent", above.start - above.indent, above.start, N_("It does not fit the line under it."))
    else:
        yield Place("extra_indent" if this.indent > above.indent else "uneven_indent", *spaces, counted, counts)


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
            detail = N_("It starts with {word}. Did you mean `{meant}`?")
            yield Place("misspelled_keyword", start, end, detail, {"word": code(word), "meant": meant})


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
