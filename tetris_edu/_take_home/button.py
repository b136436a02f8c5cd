"""Puts a student's own game together, under its title and its button."""

import functools
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython
from traitlets import Bool, Unicode

from tetris_edu._backup.zips import file_name
from tetris_edu._checking.exercise import Exercise
from tetris_edu._course import LESSONS
from tetris_edu._game.choices import USUAL_TITLE, BadChoice, Choices, is_usual_title
from tetris_edu._game.engine import given_seed
from tetris_edu._game.poster import poster_html
from tetris_edu._language import _
from tetris_edu._notebooks.files import Refused
from tetris_edu._notebooks.looks import look_and_notes
from tetris_edu._notebooks.saved import SavedAnswers
from tetris_edu._platform import IN_BROWSER
from tetris_edu._take_home.packing import Packed, pack
from tetris_edu._take_home.page import page
from tetris_edu._text.markup import BAD, GOOD, Note, block, code, paragraphs
from tetris_edu._widgets.after_cells import boxes_run
from tetris_edu._widgets.boards.custom import CustomBoard
from tetris_edu._widgets.channel import Connected, Message
from tetris_edu._widgets.sources import Script, sources
from tetris_edu._widgets.stage import BoardWidget
from tetris_edu.drawing import REGION_COLOR


class Bar(Connected):
    """The file is the page, which Python writes, and then the engine, which is the same for every student."""

    _esm = Script("channel.js", "download.js", "../_take_home/bar.js")
    _css = sources("colors.css", "../_take_home/bar.css")
    title = Unicode().tag(sync=True)
    poster = Unicode().tag(sync=True)  # HTML
    on_the_site = Bool(IN_BROWSER).tag(sync=True)

    def __init__(self, title: str, poster: str, packed: Callable[[], Packed]) -> None:
        super().__init__(title=title, poster=poster)
        self._packed = packed

    def answer(self, request: Message) -> Message:
        try:
            return self._page() if request["do"] == "page" else self._engine()
        except Refused as why:
            details = (_("For your teacher"), block(str(why.__cause__))) if why.__cause__ else None
            return {"html": Note(_("The file was not made."), str(why), BAD, details)._repr_html_()}

    def _page(self) -> Message:
        packed, name = self._packed(), file_name(self.title, _(USUAL_TITLE)) + ".html"
        how = _("Look for it in your downloads, and open it with a web browser. It needs no internet.")
        done = Note(_("Your game is in {file}.").format(file=code(name)), paragraphs(how, *packed.notes), GOOD)
        return {"file": name, "page": page(packed, self.poster), "done": done._repr_html_()}

    def _engine(self) -> Message:
        from tetris_edu._take_home.engine import engine  # the site has it ready, and does not have this module

        return {"engine": engine(lambda count: self.line.send({"downloaded": count}))}


def _with_their_look(chosen: Mapping[str, Any]) -> tuple[dict[str, Any], list[str]]:
    """Their title and colors from lesson 3 fill in what was not chosen. The notes say why any of those cannot."""
    title, background = chosen["title"], chosen["background"]
    colors = {} if chosen["colors"] is None else chosen["colors"]
    if not isinstance(colors, Mapping) or not isinstance(background, str | None):
        return dict(chosen), []  # Choices explains these
    look, notes = look_and_notes(Path.cwd(), background=background or REGION_COLOR, replaced=colors)
    if is_usual_title(title):
        title = look.title or _(USUAL_TITLE)
    return {**chosen, "title": title, "colors": {**look.colors, **colors}}, notes


def custom_game(chosen: Mapping[str, Any], seed: object, exercises: Sequence[Exercise]) -> BoardWidget | Note:
    chosen, notes = _with_their_look(chosen)
    try:
        choices = Choices(**chosen)
        poster = poster_html(choices)
    except BadChoice as why:
        return Note(_("This choice cannot work yet."), str(why), BAD)
    saved, seed = SavedAnswers(Path.cwd(), exercises), given_seed(seed)
    board = CustomBoard(saved.passing, choices, seed, [*notes, *saved.notes(len(LESSONS))])
    shell: Any = get_ipython()
    # As they are now, so that the file holds this game, whatever is run before the button is pressed.
    cells, variables = (boxes_run(shell), dict(shell.user_ns)) if shell else ([], {})
    names = {
        choice: next((name for name, value in variables.items() if value is function and name[0] != "_"), "")
        for choice, function in choices.functions.items()
    }
    packed = functools.partial(pack, choices, seed, saved, board.left_out.keys(), cells, names)
    return BoardWidget(board, above=[Bar(choices.title, poster, packed)])
