"""A made-up language, which is English with a ° after each word. So a word with no ° has escaped translation.

Pillow's own font has that sign, and no letter with an accent.
"""

import os
import re
import shutil
import subprocess
import sys

import catalogues
import translate
from babel.messages.catalog import Catalog

CODE = "pl"  # any with three plural forms
_WORD = r"[A-Za-z]+"
_NOT_WORDS = [
    r"```.*?```|`[^`]*`|<code>.*?</code>",
    r"\{\w+(?:![rs])?(?::[^{}]*)?\}|%\(\w+\)\w",  # fields
    r"</?(?:a|b|i|br|em|kbd|span|details|summary)\b[^<>]*>|&\w+;",
    r"\]\([^)]*\)",  # where a link leads
]
_PARTS = re.compile("|".join([*_NOT_WORDS, f"({_WORD})"]), re.DOTALL)
_NAMES = {"JupyterLab's code for this language": "en", "HTML's tag for this language": CODE}


def pseudo(text):
    return _PARTS.sub(lambda part: part[0] + "°" if part[1] else part[0], text)


def copy_that_speaks_it(folder, planted):
    """The checkout, in English and this language. `planted` gives a bare word to add to each of some messages."""
    others = shutil.ignore_patterns("solutions", *(path.name for path in catalogues.TRANSLATIONS.iterdir()))
    for name in ("tetris_edu", "lessons", "paper", "docs", "tools"):
        shutil.copytree(catalogues.ROOT / name, folder / name, ignore=others)
    (translations := folder / "translations" / CODE).mkdir(parents=True)
    for name, template in translate.templates().items():
        (translations / f"{name}.po").write_bytes(catalogues.as_po(_translated(template, planted)))
    run_in(folder, "tools/translate.py", CODE)


def _translated(template, planted):
    catalogue = Catalog(locale=CODE, fuzzy=False)
    for message in filter(lambda message: message.id, template):
        forms = [
            pseudo(text) + (f" {planted[text]}" if text in planted else "") for text in catalogues.forms_of(message.id)
        ]
        text = (*forms, forms[-1]) if message.pluralizable else _NAMES.get(message.context, forms[0])
        catalogue.add(message.id, text, context=message.context)
    return catalogue


def run_in(folder, *words):
    """Python, with that copy's package and these helpers."""
    path = os.pathsep.join([str(folder), os.path.dirname(__file__)])
    command, environment = [sys.executable, *map(str, words)], os.environ | {"PYTHONPATH": path}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stderr[-3000:]


# Tells `heard` each text that a page ever holds or draws, hidden or not. Of code, it tells comments and docstrings.
_LISTENER = r"""(ours => {
    const NAMED = ['aria-label', 'aria-description', 'aria-roledescription', 'aria-valuetext', 'title', 'placeholder',
        'alt', 'label', 'data-goal', 'data-key', 'data-title', 'data-tetris-label'];  // CSS shows those of data
    const known = new Set();
    let news = null;
    function tell(text, where) {
        if (!/[A-Za-z]/.test(text) || known.has(text)) return;
        if (!news) {
            news = {};
            queueMicrotask(() => { window.heard(news); news = null });
        }
        known.add(text);
        news[text] = where;
    }
    const nameOf = it => [it?.localName, ...it?.classList ?? []].join('.');
    const placeOf = it => `${nameOf(it.parentElement)} > ${nameOf(it)}`;
    function readSvg(address) {
        const bytes = Uint8Array.from(atob(address.split(',')[1]), letter => letter.charCodeAt(0));
        const picture = new DOMParser().parseFromString(new TextDecoder().decode(bytes), 'image/svg+xml');
        for (const text of picture.querySelectorAll('text')) tell(text.textContent, 'a picture');
    }
    function readOne(node) {
        const it = node.nodeType == Node.TEXT_NODE ? node.parentElement : node;
        if (!it?.closest?.(ours) || it.closest('script, style, noscript, .cm-line, .jp-InternalAnchorLink')) return;
        if (node == it) {
            for (const {name, value} of it.attributes)
                if (NAMED.includes(name)) tell(value, `${name} of ${placeOf(it)}`);
            if (it.src?.startsWith?.('data:image/svg+xml;base64,')) readSvg(it.src);
        } else if (it.closest('pre')) {
            const code = /#|"/.test(node.data) ? it.closest('pre').textContent : '';
            for (const [words] of code.matchAll(/"{3}[^]*?"{3}|# .*/g)) tell(words, 'code');
        } else if (!it.closest('code, [translate=no], span[lang=en]')) tell(node.data, placeOf(it));
    }
    function read(root) {
        for (let node = root, all = document.createTreeWalker(root); node; node = all.nextNode()) readOne(node);
    }
    new MutationObserver(changes => changes.forEach(({type, target, addedNodes}) =>
        type == 'childList' ? addedNodes.forEach(read) : readOne(target))
    ).observe(document, {subtree: true, childList: true, characterData: true, attributeFilter: [...NAMED, 'src']});
    for (const {prototype} of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D])
        for (const name of ['fillText', 'strokeText']) {
            const draw = prototype[name];
            prototype[name] = function (text, ...rest) {
                tell(String(text), 'a canvas');
                draw.call(this, text, ...rest);
            };
        }
})"""
_AS_CODE = r"`[^`]*`|\w*_\w+|\w*\.\w[\w.]*|\w+(?=[(\[=])"  # or as a file's name
_BARE = re.compile(rf"{_AS_CODE}|{_WORD}(?:°|\.\.\.|…)|(?<![\w°])[A-Za-z]\b|({_WORD})", re.ASCII)


def bare_words(text):
    """Those with no °. A letter alone is a shape, a key or an axis, and a word that is cut short has lost its °."""
    return {word for word in _BARE.findall(text) if word}


class Reader:
    """Reads all that is in the parts `ours` of each page that is opened from now on."""

    def __init__(self, context, ours="html"):
        self.texts = {}
        context.expose_function("heard", lambda news: self.texts.update(news))
        context.add_init_script(f"{_LISTENER}({ours!r})")

    def has_read(self, english):
        return any(pseudo(english) in text for text in list(self.texts))

    def escapes(self, allowed):
        """For each English word, a text that has it and its place. `allowed` is a pattern for what stays English."""
        return {
            word: f"{text.strip()[:200]!r} in {where}"
            for text, where in self.texts.items()
            for word in bare_words(re.sub(allowed, " ", text))
        }
