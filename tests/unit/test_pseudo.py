"""The made-up language of tests/browser/test_browser_pseudo.py, and messages in scripts that Babel could miss."""

import json
import re

import catalogues
from pseudo import bare_words, pseudo

STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
CALL = re.compile(rf"(?<![\w.])(?:_\(|ngettext\(|pgettext\(\s*(?:{STRING}),)\s*((?:(?:{STRING})\s*\+?\s*)*)")


def test_only_words_are_marked_and_only_unmarked_words_are_found():
    said = pseudo('See <a href="%(keys)s">row {y:2}</a> of `my board`, in [the list](glossary.md).')
    assert said == 'See° <a href="%(keys)s">row° {y:2}</a> of° `my board`, in° [the° list°](glossary.md).'
    assert bare_words("The° T in° try_move(b), of° Bo.zip, is° at° x = 3 and° at° board[y]. Wa...") == set()
    assert bare_words("Your° piece is 2 row°s up.") == {"piece", "is", "s", "up"}


def messages_in(script):
    """A call whose message is no literal gives an empty one."""
    for literals in CALL.findall(script):
        parts = (
            re.sub(r"""(?<!\\)\"""", r"\"", part[1:-1]).replace(r"\'", "'") for part in re.findall(STRING, literals)
        )
        yield "".join(json.loads(f'"{part}"') for part in parts)


def test_each_message_of_a_script_is_in_the_catalogue_with_that_script():
    sample = """`<b>${_("A " +\n 'b "c"')}</b>`; ngettext("d", "e", n); pgettext("f", "g"); _(h)"""
    assert list(messages_in(sample)) == ['A b "c"', "d", "g", ""]
    known = {
        (path, catalogues.forms_of(each.id)[0]) for each in catalogues.messages() for path, _line in each.locations
    }
    used = {
        (path.relative_to(catalogues.ROOT).as_posix(), message)
        for path in catalogues.ROOT.glob("tetris_edu/**/*.js")
        if path.name != "words.js"
        for message in messages_in(path.read_text(encoding="utf-8"))
    }
    assert len(used) > 200 and used - known == set()
