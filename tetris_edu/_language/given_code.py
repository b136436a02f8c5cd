"""The words in code that a student is given: its comments and its docstrings. Names stay English."""

import ast
import functools
import inspect
import io
import re
import tokenize
from collections.abc import Callable
from typing import NamedTuple

from tetris_edu._language import _

_FOR_TOOLS = re.compile(r"#\s*(noqa|type:|fmt:|NBVAL)")


class Words(NamedTuple):
    text: str  # the message
    start: int  # places in the source
    end: int
    indent: str
    is_comment: bool

    def written(self, text: str) -> str:
        """Another text, to stand in its place."""
        if self.is_comment:
            return f"\n{self.indent}".join(f"# {line}".rstrip() for line in text.split("\n"))
        first, *others = text.replace("\\", "\\\\").replace('"""', r"\"\"\"").split("\n")
        lines = [first, *(line and self.indent + line for line in others), *([self.indent] if others else [])]
        return '"""' + re.sub(r'(?<!\\)"\Z', r'\\"', "\n".join(lines)) + '"""'


@functools.lru_cache(maxsize=256)
def words_in(source: str) -> tuple[Words, ...]:
    """Comments on lines of their own, one under the other, are one message."""
    starts = [0, *(end.end() for end in re.finditer("\n", source))]
    tokens = list(tokenize.generate_tokens(io.StringIO(source).readline))
    found: list[Words] = []
    begins_a_body = True
    for token, after in zip(tokens, tokens[1:], strict=False):
        before = token.line[: token.start[1]]
        is_comment = token.type == tokenize.COMMENT and not _FOR_TOOLS.match(token.string)
        if is_comment or (token.type == tokenize.STRING and begins_a_body and after.type == tokenize.NEWLINE):
            start, end = (starts[row - 1] + column for row, column in (token.start, token.end))
            text = token.string[1:].strip() if is_comment else inspect.cleandoc(ast.literal_eval(token.string))
            last = found[-1] if found and is_comment and not before.strip() else None
            if last and last.is_comment and last.indent == before and source[last.end : start] == f"\n{before}":
                found[-1] = last._replace(text=f"{last.text}\n{text}", end=end)
            else:
                found.append(Words(text, start, end, " " * len(before), is_comment))
        if token.type not in (tokenize.COMMENT, tokenize.NL):
            begins_a_body = token.type == tokenize.INDENT
    return tuple(each for each in found if each.text)


def in_language(source: str, translate: Callable[[str], str] = _) -> str:
    """Only for the course's own code: a student's words are theirs."""
    for each in reversed(words_in(source)):
        if (text := translate(each.text)) != each.text:
            source = source[: each.start] + each.written(text) + source[each.end :]
    return source
