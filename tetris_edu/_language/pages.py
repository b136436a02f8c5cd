"""The one catalogue, for templates and for scripts."""

import functools
import json
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from tetris_edu._language import ENGLISH, FOLDER, _, language, ngettext, pgettext, tag

if TYPE_CHECKING:
    import jinja2


def templates(loader: "jinja2.BaseLoader", **options: Any) -> "jinja2.Environment":
    """A template is rendered in the language of the moment, with `lang()` for <html> and `words()` for words.js."""
    import jinja2
    from markupsafe import Markup

    found: Any = jinja2.Environment(
        loader=loader, autoescape=True, undefined=jinja2.StrictUndefined, extensions=["jinja2.ext.i18n"], **options
    )
    found.policies["ext.i18n.trimmed"] = True
    found.install_gettext_callables(_, ngettext, newstyle=True, pgettext=pgettext)
    found.globals |= {"lang": tag, "words": lambda *places: Markup(for_scripts(places or ("",)))}
    environment: jinja2.Environment = found
    return environment


@functools.cache
def _of_scripts(code: str) -> dict[str, Any]:
    return dict(json.loads((FOLDER / code / "scripts.json").read_bytes()))


def for_scripts(places: Iterable[str] = ("",)) -> str:
    """As JSON, what words.js needs for the scripts whose paths in the package begin so. It may stand in a <script>."""
    if language() == ENGLISH:
        return "null"
    whole, starts = _of_scripts(language()), tuple(places)
    parts = (messages for path, messages in whole["files"].items() if path.startswith(starts))
    needed = {"forms": whole["forms"], "messages": {key: text for part in parts for key, text in part.items()}}
    return json.dumps(needed, ensure_ascii=False).replace("<", "\\u003c")
