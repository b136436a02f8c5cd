"""Calls that put code into their own cell: a blank exercise, and a copy of an answer to break."""

import re
from pathlib import Path
from types import FunctionType
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from tetris_edu._checking.judge import passes
from tetris_edu._course import IMPORT_OF, Function
from tetris_edu._exercises import EXERCISES, HUNTS
from tetris_edu._language import _
from tetris_edu._notebooks.copies import blank_cell
from tetris_edu._notebooks.handout import solutions_offered
from tetris_edu._notebooks.saved import SavedAnswers
from tetris_edu._notebooks.statements import statements_in
from tetris_edu._running.answers import COPY
from tetris_edu._running.source import definition_of, lines_of
from tetris_edu._text.markup import BAD, Note, block, paragraphs
from tetris_edu._widgets.checks import name_of, no_such


def start_again(function: Function | str) -> Note:
    """Give a blank copy of an exercise, in place of this call. Nothing else that you wrote is changed."""
    name = name_of(function)
    if name not in EXERCISES and name not in HUNTS:
        return Note(_("There is nothing to start again."), no_such(function, "start_again"), BAD)
    _write_over(rf"""start_again\(\s*(["']?){name}\1\s*\)""", source := blank_cell(name))
    advice = _(
        "A code box has this copy now. Write your new answer there, and run it. Keep the box with your earlier answer, "
        "because the boxes under it need it. The best answer counts for your mark."
    )
    return Note(_("`{name}`, as it was at the start").format(name=name), paragraphs(block(source), advice))


def copy_of(function: Function | str) -> Function:
    """Replace the line `broken_NAME = copy_of(NAME)` with your function, under that new name. The copy has no mark.

    The line `NAME = copy_of("NAME")` becomes your saved answer from another notebook.
    """
    name = name_of(function)
    if isinstance(function, str):
        return _saved_copy(name)
    definition = definition_of(function)
    if (refusal := _why_no_copy(function, name)) or not definition:
        why = _("Only a plain `def` can be copied, and `{name}` has none.").format(name=name)
        display(refusal or Note(_("There is no copy."), why, BAD))  # type: ignore[no-untyped-call]
        return function
    source = "\n".join(lines_of(function.__code__.co_filename, definition)).rstrip()
    source = re.sub(r"^def\s+\w+", f"def {COPY}{name}", source, count=1, flags=re.MULTILINE)
    _write_over(rf"{COPY}{name}\s*=\s*copy_of\(\s*{name}\s*\)", source)
    advice = _("It is in the box above. Change it there. Your real answer does not change.")
    display(Note(_("Your copy is `{name}`.").format(name=COPY + name), advice))  # type: ignore[no-untyped-call]
    # Not the answer itself, which an error in the copy's cell would mark as outdated.
    code, defaults, closure = function.__code__, function.__defaults__, function.__closure__
    return FunctionType(code, function.__globals__, COPY + name, defaults, closure)


def _saved_copy(name: str) -> Function:
    if name not in EXERCISES:
        raise ValueError(no_such(name, "copy_of").replace("`", ""))
    exercise, saved = EXERCISES[name], SavedAnswers(Path.cwd(), [EXERCISES[name]])
    if version := saved.versions.get(name):
        source = _with_all_it_needs(version.source)
        note = Note(
            _("Your `{name}` is in the box now.").format(name=name),
            _("Change it there. Your answer in the lesson stays as it is."),
        )
    elif solutions_offered():
        source = exercise.whole_solution
        note = Note(
            _("The course's `{name}` is in the box now.").format(name=name),
            _("No saved answer of yours passes its check."),
        )
    else:
        source = blank_cell(name)
        note = Note(
            _("No saved `{name}` of yours passes its check.").format(name=name),
            _("Finish it in its lesson, or write it here."),
        )
    _write_over(rf"""{name}\s*=\s*copy_of\(\s*(["']){name}\1\s*\)""", source)
    display(note)  # type: ignore[no-untyped-call]
    return saved.passing.get(name, exercise.model)


def _with_all_it_needs(source: str) -> str:
    """In its lesson, the course's names were there without a line of their own."""
    shell: Any = get_ipython()
    statements = statements_in(source)
    used = {name for each in statements for name in each.reads | each.reads_later}
    known = {name for each in statements for name in each.sets}.union(shell.user_ns if shell else ())
    imports = "\n".join(IMPORT_OF[name] for name in sorted(used & IMPORT_OF.keys() - known))
    return f"{imports}\n\n\n{source}".strip()


def _why_no_copy(function: Function, name: str) -> Note | None:
    if not callable(function) or name not in EXERCISES:
        return Note(_("There is nothing to copy."), no_such(function, "copy_of"), BAD)
    if not passes(EXERCISES[name], function):
        return Note(
            _("There is no copy yet."),
            _("First make the check of `{name}` pass. Then run this box again.").format(name=name),
        )
    return None


def _write_over(call: str, source: str) -> None:
    """Put the source where this cell has the call, or each Run All would add one more copy. Else in a new cell."""
    shell: Any = get_ipython()
    if not shell:
        return
    cell = shell.history_manager.input_hist_raw[-1]
    if found := re.search(rf"^{call}[ \t]*(?=#|$)", cell, flags=re.MULTILINE):
        parts = [cell[: found.start()].strip(), source, cell[found.end() :].strip()]
        source = "\n\n\n".join(filter(None, parts))
    shell.set_next_input(source, replace=bool(found))
