"""A student's own title and colors: MY_TITLE and MY_COLORS, in the running notebook or else in a saved one."""

from collections.abc import Container, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from IPython.core.getipython import get_ipython

from tetris_edu._game.choices import USUAL_TITLE, BadChoice, by_shape, is_usual_title, need_to_show, title_from
from tetris_edu._language import _
from tetris_edu._notebooks.collection import Collection
from tetris_edu._notebooks.entries import on_disk
from tetris_edu._notebooks.helpers import Helpers
from tetris_edu._notebooks.replay import Run
from tetris_edu._notebooks.statements import Statement, statements_in
from tetris_edu._pictures.colors import NAMED, rgba
from tetris_edu._text.markup import paragraphs
from tetris_edu.drawing import REGION_COLOR

LESSON = 3  # in which they are chosen
_HANDED_OUT: dict[str, object] = {"MY_TITLE": USUAL_TITLE, "MY_COLORS": {}}


class Look(NamedTuple):
    title: str  # "" if they have not chosen one
    colors: dict[int, str]  # by shape: a name in lower case, or "#rrggbb"


def their_look(folder: Path) -> Look:
    """Only the values that can work."""
    return look_and_notes(folder)[0]


def look_and_notes(
    folder: Path, work: Collection | None = None, background: str = REGION_COLOR, replaced: Container[object] = ()
) -> tuple[Look, list[str]]:
    """The notes, in markup, say why a value was left out.

    Each color must show on this background. `replaced` has the shapes whose colors are not wanted.
    """
    shell: Any = get_ipython()
    values = {name: shell.user_ns[name] for name in _HANDED_OUT if shell and name in shell.user_ns}
    if len(values) < len(_HANDED_OUT):
        values = _saved_values(folder, work) | values
    values = _HANDED_OUT | values
    title, title_notes = _title(values["MY_TITLE"])
    colors, color_notes = _colors(values["MY_COLORS"], background, replaced)
    return Look(title, colors), title_notes + color_notes


def _title(given: object) -> tuple[str, list[str]]:
    try:
        title = title_from(given)
    except BadChoice as why:
        return "", [paragraphs(_("This game cannot use your `MY_TITLE` from lesson 3."), str(why))]
    return "" if is_usual_title(title) else title, []


def _colors(given: object, background: str, replaced: Container[object]) -> tuple[dict[int, str], list[str]]:
    """A bad color costs only itself, and only the first is explained."""
    parts = [given]
    if isinstance(given, Mapping):
        parts = [{shape: color} for shape, color in given.items() if shape not in replaced]
    colors, faults = {}, []
    for part in parts:
        try:
            for shape, color in by_shape("MY_COLORS", part, '{1: "pink"}').items():
                need_to_show(shape, color, background)
                colors[shape] = _plain(color)
        except BadChoice as why:
            faults.append(paragraphs(_("This game cannot use all of your `MY_COLORS` from lesson 3."), str(why)))
    return colors, faults[:1]


def _plain(color: str) -> str:
    name = color.strip().lower()
    return name if name in NAMED else "#" + bytes(rgba(color)[:3]).hex()


def _saved_values(folder: Path, work: Collection | None) -> dict[str, object]:
    """A copy of the lesson that is still as it was handed out does not hide the one that they changed."""
    work = work or Collection(
        [on_disk(folder)], lambda entry: entry.is_folder or entry.name.endswith((".ipynb", ".py"))
    )
    values: dict[str, object] = {}
    code = work.code
    for path in work.latest_first(LESSON):
        cells = code[path][0]
        if not any(name in cell for cell in cells for name in _HANDED_OUT):
            continue
        run = Run(Helpers(work.helpers, path, folder))
        run.run_all(_needed([statement for cell in cells for statement in statements_in(cell)]))
        for name, usual in _HANDED_OUT.items():
            value = run.names.get(name, usual)
            is_usual = is_usual_title(value) if name == "MY_TITLE" else type(value) is type(usual) and value == usual
            if not is_usual:
                values.setdefault(name, value)
    return values


def _needed(statements: Sequence[Statement]) -> list[Statement]:
    """Those that make the two values, and those that make what they use."""
    names, found = set(_HANDED_OUT), set[Statement]()
    while more := [each for each in statements if each not in found and names & (each.sets | each.changes)]:
        found.update(more)
        names = names.union(*(each.reads | each.reads_later for each in more))
    return [each for each in statements if each in found]
