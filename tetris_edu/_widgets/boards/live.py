"""What every board shares: a canvas, controls, the keyboard, and a safe way to run a student's functions."""

import functools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from IPython.core.getipython import get_ipython
from ipywidgets import HTML, Box, Button, Dropdown, Layout, VBox, Widget

from tetris_edu._base.course import Function, course_tables
from tetris_edu._base.markup import BAD, NEUTRAL, block, card, paragraphs, to_html
from tetris_edu._game.session import KEYBOARD
from tetris_edu._pictures.grid import ARTICLE, COLOR_BLIND, Palette
from tetris_edu._pictures.sketch import Sketch
from tetris_edu._student_code.answers import attempted
from tetris_edu._student_code.linking import Program
from tetris_edu._student_code.running import MOST_PRINTED, attempt, capped
from tetris_edu._student_code.watchdog import STEPS as USUAL_STEPS
from tetris_edu._student_code.watchdog import Budget
from tetris_edu._widgets.clock import Clock
from tetris_edu._widgets.screen import Screen

STEPS = {"left": (-1, 0), "right": (1, 0), "down": (0, 1)}
PLACEHOLDER = "<a live board: run this cell in JupyterLab to use it>"
_KEY_LABELS = {"rotate": "Turn", "rotate_back": "Turn back"}
_made_by_cell: dict[str, list["LiveBoard"]] = {}


class LiveBoard(VBox):  # type: ignore[misc]
    """A subclass draws itself in _frame, answers the events that it wants, and ends its __init__ with _build."""

    _size: tuple[int, int]
    _names: Sequence[str] = ()  # of the functions that it shows at work
    _has_colors = True  # of shapes, and so a menu of palettes
    _patience = 3 * USUAL_STEPS  # steps that the student's functions get for one event
    _palette: Palette = ARTICLE  # the last choice on any board, for the boards that are made after it

    def __init__(self, functions: Iterable[Function]) -> None:
        self._theirs = attempted(functions)
        super().__init__()
        self._palette = LiveBoard._palette
        self._program = Program(self._theirs)
        self._clock = Clock(lambda: self._act(self._on_tick), self._on_stopped)
        self._screen = Screen(*self._size, self._on_event)
        self._readout, self._whose, self._trouble, self._prints = (HTML() for _ in range(4))
        self._printed = self._fault = ""
        self._shown: tuple[Sketch, Sketch | None]
        if cell := _current_cell():
            _made_by_cell.setdefault(cell, []).append(self)

    def _frame(self) -> tuple[Sketch, Sketch | None]:
        """The backdrop and the front. While self._fault is set, this must call no student's function."""
        raise NotImplementedError

    def _on_key(self, key: str) -> None: ...

    def _on_click(self, x: float, y: float) -> None: ...

    def _on_tick(self) -> None: ...

    def _on_stopped(self) -> None:
        """Something else has stopped the clock."""
        self._redraw()

    def _on_point(self, x: float, y: float) -> None:
        """Unlike the others, this is not followed by a new frame."""

    def _on_keyboard(self, key: str) -> None:
        if key in KEYBOARD:
            self._act(lambda: self._on_key(KEYBOARD[key]))

    def _build(self, *controls: Widget, first: Callable[[], object] = lambda: None) -> None:
        palettes = {"The article's": ARTICLE, "Colour-blind safe": COLOR_BLIND}
        colors = [self._menu("Colours", palettes, self._choose_palette, self._palette)] if self._has_colors else []
        side = VBox([*controls, *colors, self._readout], layout=Layout(flex="1 1 290px", max_width="390px"))
        top = Box([self._screen.canvas, side], layout=Layout(flex_flow="row wrap", align_items="flex-start"))
        self._screen.canvas.layout.margin = "0 12px 6px 0"
        self.children = [top, self._trouble, self._prints, self._whose]
        self._whose.value = to_html(self._credits())
        self._act(first)

    def _credits(self) -> str:
        names = list(dict.fromkeys([*self._names, *self._theirs]))
        return whose(names, self._theirs)

    def _choose_palette(self, palette: Palette) -> None:
        LiveBoard._palette = self._palette = palette

    def _control(self, action: Callable[[], object]) -> None:
        """A focused button leaves the notebook's shortcuts live, so the keyboard goes back to the canvas."""
        self._screen.canvas.focus()
        self._act(action)

    def _button(self, text: str, action: Callable[[], object], width: int = 92) -> Button:
        button = Button(description=text, layout=Layout(width=f"{width}px", height="40px"))
        button.on_click(lambda _: self._clock.soon(lambda: self._control(action), may_go_stale=True))
        return button

    def _key_buttons(self, keys: Iterable[str], press: Callable[[str], object] | None = None) -> Box:
        act = press or self._on_key
        return row(*(self._button(_KEY_LABELS.get(key, key.title()), functools.partial(act, key)) for key in keys))

    def _menu(self, text: str, options: Mapping[str, Any], choose: Callable[[Any], object], value: Any) -> Dropdown:
        label = next(label for label, option in options.items() if option == value)
        menu = Dropdown(description=text, options=list(options), value=label, style={"description_width": "60px"})
        menu.layout.width = "284px"
        menu.observe(lambda new: self._clock.soon(lambda: self._control(lambda: choose(options[new.new]))), "value")
        return menu

    def _on_event(self, kind: str, *details: Any) -> None:
        self._clock.soon(lambda: self._handle(kind, *details), may_go_stale=kind != "ready")

    def _handle(self, kind: str, *details: Any) -> None:
        if self.comm is None:
            return
        match kind, details:
            case "ready", _:
                self._screen.forget()
                self._clock.stop()
                self._on_stopped()
            case "point", _:
                self._on_point(*details)
            case "click", _:
                self._act(lambda: self._on_click(*details))
            case "key", (key, shift, control):
                # The canvas swallows every key, so a second Ctrl+S or Shift+Enter is the one that works.
                if key in ("Escape", "Tab") or (key == "Enter" and (shift or control)) or (control and key == "s"):
                    self._screen.canvas.blur()
                    if self._clock.running:
                        Clock.stop_any()
                elif not control:
                    self._on_keyboard(key)

    def _redraw(self) -> None:
        self._act(lambda: None, keep_fault=True)

    @course_tables()
    def _act(self, action: Callable[[], object], *, keep_fault: bool = False) -> None:
        """Do something and show the new frame. If a student's function fails, stop the clock and say why."""
        self._fault = self._fault if keep_fault else ""

        def act_and_draw() -> None:
            action()
            self._shown = self._frame()

        if self._theirs:
            _, fault, printed, _ = attempt(act_and_draw, Budget(self._patience))
            if printed:
                self._printed = (self._printed + printed)[-MOST_PRINTED:]
                self._prints.value = card(
                    "Your code printed", to_html(block(capped(self._printed, keep_end=True))), NEUTRAL
                )
            if fault:
                culprit = next((line.function for line in fault.lines[::-1] if line.function in self._theirs), "")
                self._stop_for(fault.explain(), culprit)
                self._shown = self._frame()
        else:
            act_and_draw()
        self._trouble.value = self._fault and card("The board stopped.", to_html(self._fault), BAD)
        self._screen.show(*self._shown)

    def _stop_for(self, reason: str, culprit: str = "") -> None:
        self._clock.stop()
        advice = f"`check({culprit})`" if culprit else "The check of each of your functions"
        then = f"{advice} can say more. When you have changed your code, run its cell, and then this cell again."
        self._fault = paragraphs(reason, then)

    def _say(self, *parts: str) -> None:
        self._readout.value = to_html(paragraphs(*parts))

    def close(self) -> None:
        if self.comm is not None:
            self._clock.stop()
            for widget in [
                *_parts_of(self),
                *(part for top in self._screen.widgets for part in (*_parts_of(top), top)),
            ]:
                widget.close()
        super().close()

    def _still(self) -> Sketch:
        still = Sketch(*self._size)
        for sketch in filter(None, self._shown):
            still.paste(sketch, 0, 0)
        return still

    def _repr_mimebundle_(self, **keywords: Any) -> Any:
        """With a picture, for wherever the live widget cannot be shown."""
        bundle = super()._repr_mimebundle_(**keywords) | {"image/png": self._still().png()}
        return bundle, {"image/png": {"width": self._size[0]}}

    def __repr__(self) -> str:
        return PLACEHOLDER


def row(*widgets: Widget) -> Box:
    return Box(widgets, layout=Layout(flex_flow="row wrap", max_width="290px"))


def whose(names: Sequence[str], theirs: Mapping[str, Function], failing: Sequence[str] = ()) -> str:
    yours = [f"`{name}`" for name in names if name in theirs and name not in failing]
    not_yet = [f"`{name}`" for name in names if name in failing]
    ours = [f"`{name}`" for name in names if name not in theirs]
    if not yours and not not_yet:
        return "This board runs the course's functions, and none of yours yet."
    return paragraphs(
        f"Yours ({len(yours)} of {len(names)}): {', '.join(yours)}" if yours else "",
        f"Yours too, but not passing the check yet: {', '.join(not_yet)}" if not_yet else "",
        f"The course's: {', '.join(ours)}" if ours else "",
    )


def _parts_of(widget: Widget) -> Iterator[Widget]:
    parts = [*getattr(widget, "children", ()), getattr(widget, "layout", None), getattr(widget, "style", None)]
    for part in filter(None, parts):
        yield from _parts_of(part)
        yield part


def _current_cell() -> str | None:
    """The id of the cell that is running. The first call also asks IPython to tell us when any cell is about to run."""
    shell: Any = get_ipython()
    if not hasattr(shell, "kernel"):
        return None
    if _before_cell not in shell.events.callbacks["pre_run_cell"]:
        shell.events.register("pre_run_cell", _before_cell)
        shell.events.register("post_run_cell", Clock.after_cell)
    cell: str | None = shell.parent_header.get("metadata", {}).get("cellId")
    return cell


def _before_cell(info: Any) -> None:
    Clock.before_cell()
    for board in _made_by_cell.pop(getattr(info, "cell_id", ""), []):
        board.close()
