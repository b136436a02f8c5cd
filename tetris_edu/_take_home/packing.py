"""What of a student's goes into their file: their choices, and the code that the game runs."""

import ast
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from tetris_edu._checking.judge import passes
from tetris_edu._course import FUNCTIONS, PROJECT
from tetris_edu._game.choices import BadChoice, Choices
from tetris_edu._language import _
from tetris_edu._notebooks.copies import blank_notebook
from tetris_edu._notebooks.files import Refused, code_cells
from tetris_edu._notebooks.helpers import Helpers
from tetris_edu._notebooks.replay import FunctionAt, Replay
from tetris_edu._notebooks.saved import SavedAnswers
from tetris_edu._notebooks.statements import statements_in
from tetris_edu._take_home.excerpt import NOTEBOOK, Excerpt, excerpt
from tetris_edu._text.markup import code, paragraphs


class Packed(NamedTuple):
    choices: Choices
    seed: int | None
    answers: dict[str, Excerpt]  # that the game runs
    unused: dict[str, Excerpt]  # that pass, but are not in this game
    functions: dict[str, Excerpt]  # by the choice that each is
    notes: list[str]

    @property
    def recipe(self) -> dict[str, Any]:
        """From which the file's Python makes the game again."""
        return {"data": self.choices.data, "seed": self.seed, "answers": self.answers, "functions": self.functions}


def pack(
    choices: Choices,
    seed: int | None,
    saved: SavedAnswers,
    left_out: Collection[str],
    cells: Sequence[str],
    names: Mapping[str, str],
) -> Packed:
    """`cells` are all that the notebook has run, and `names` what it calls each chosen function. Raises Refused."""
    replay = Replay(Helpers(saved.helpers, ""), dict.fromkeys(names.values(), frozenset()))
    replay.run_all(statement for cell in cells for statement in statements_in(cell))
    functions = {choice: _chosen(choice, name, replay) for choice, name in names.items()}
    try:
        Choices(**choices.data, **{choice: found.function() or "" for choice, found in functions.items()})
    except BadChoice as why:
        advice = _("Restart Python, and run this notebook again from the top.")
        raise Refused(paragraphs(_("Your code works here, but not alone in a file."), str(why), advice)) from None
    packed = Packed(choices, seed, {}, {}, functions, [])
    for name, version in saved.versions.items():
        found = excerpt(version)
        is_whole = found.source_of(NOTEBOOK) == version.source and not found.modules  # and so it has passed already
        if need := found.outside_need:
            note = _("Your `{name}` uses {need}, so the file has the course's `{name}` instead.")
            packed.notes.append(note.format(name=name, need=code(need)))
        elif not (function := found.function()) or not (is_whole or passes(version.exercise, function)):
            note = _("Your `{name}` does not work alone, so the file has the course's `{name}` instead.")
            packed.notes.append(note.format(name=name))
        elif name in left_out or name in choices.rules.unused:
            packed.unused[name] = found
        else:
            packed.answers[name] = found
    return packed


def _chosen(choice: str, name: str, replay: Replay) -> Excerpt:
    if not (defined := [each for each in replay.definitions if each.name == name and each.function]):
        why = _("The code of your `{name}` was not found. Write it with `def`, in this notebook.")
        raise Refused(why.format(name=choice))
    found = excerpt(FunctionAt(replay, defined[-1], defined[-1].moments[-1]))
    if need := found.outside_need:
        why = _("Your {name} uses {need}, which the file cannot have. Change it, and try again.")
        raise Refused(why.format(name=code(name), need=code(need)))
    return found


def is_as_given(found: Excerpt) -> bool:
    """Is it the course's, or all in the handed-out project, whatever its comments, docstrings and spaces?"""
    statements = (statement for cell in code_cells(blank_notebook(PROJECT)) for statement in statements_in(cell))
    given = {_without_words(statement.source) for statement in statements if statement.code}
    is_in_the_project = all(_without_words(source) in given for _place, source in found.lines)
    return is_in_the_project or found.function() in FUNCTIONS.values()


def _without_words(source: str) -> str:
    """The same for a function that was handed out in any language."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and ast.get_docstring(node) is not None:
            del node.body[0]
    return ast.dump(tree)
