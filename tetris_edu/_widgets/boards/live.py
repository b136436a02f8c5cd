"""What every board shares: a clock, its controls and texts, and a safe way to run a student's functions.

A board needs no widget library. It takes events and gives frames, to stage.py in a notebook or to a take-home file.
"""

import functools
import weakref
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tetris_edu._checking.judge import passes
from tetris_edu._course import Function, course_tables
from tetris_edu._exercises import EXERCISES
from tetris_edu._language import N_, _, listed, sentences, tag
from tetris_edu._pictures.grid import ACCENT, WELL, Palette, box, label, palette_for
from tetris_edu._pictures.preferences import Preferences, preferences
from tetris_edu._pictures.sketch import Sketch
from tetris_edu._running.answers import COPY, attempted, has_a_new_rule, is_copy
from tetris_edu._running.attempts import MOST_PRINTED, Fault, attempt, capped
from tetris_edu._running.linking import Program
from tetris_edu._running.watchdog import STEPS as USUAL_STEPS
from tetris_edu._running.watchdog import Budget
from tetris_edu._text.markup import block, paragraphs, to_html
from tetris_edu._widgets.clock import Clock
from tetris_edu._widgets.controls import Button, Control, Menu, Setup, Slider

STEPS = {"left": (-1, 0), "right": (1, 0), "down": (0, 1)}
Banner = tuple[str, str] | None
_CAPTION = 26  # pixels under a still picture


Area = tuple[float, float, float, float]  # left, top, width and height, in the picture's pixels


@dataclass
class Shown:
    """All of a board but its picture. The texts are HTML."""

    controls: list[dict[str, object]] = field(default_factory=list)
    banner: list[str] = field(default_factory=list)  # over the picture: a title and a line, as plain text, or nothing
    running: bool = False  # then a finger on the picture does not scroll the page
    readout: str = ""
    story: str = ""  # under the switch, if the stage has room for one
    trouble: str = ""  # while there is any, the stage shows as stopped
    prints: str = ""
    footer: str = ""
    words: str = ""  # the picture's text form
    news: tuple[int, str] = (0, "")  # for a screen reader, with a count, so that it can repeat


class Frame(NamedTuple):
    backdrop: Sketch | None  # None if the page has it already
    front: Sketch | None
    gone: list[Area]  # whatever was there has gone, which the page shows with a flash
    shown: Shown


class LiveBoard:
    """A subclass draws itself in _frame, answers the events that it wants, and ends its __init__ with _build.

    When a student's function fails, the board stops, and stays so until a control that restarts it is used.
    """

    setup: Setup
    _help: Sequence[str] = ()  # the messages that a screen reader says first, at the picture
    _names: Sequence[str] = ()  # of the functions that it shows at work
    _has_colors = True  # of shapes, and so a menu of palettes
    _usual_colors = N_("Usual")  # in that menu
    _has_other_code = False  # of the student's, beside their exercises
    _patience = 3 * USUAL_STEPS  # steps that the student's functions get for one event
    _all: "weakref.WeakSet[LiveBoard]" = weakref.WeakSet()  # a choice on one reaches the others

    def __init__(self, functions: Iterable[Function], passed: Collection[str] = ()) -> None:
        """`passed` names those of the functions that the caller has just seen pass."""
        self.setup = self.setup._replace(help=sentences(*map(_, self._help)), lang=tag())
        self._theirs = attempted(functions)
        to_check = [name for name in self._theirs if name in EXERCISES and name not in passed]
        to_check = [name for name in to_check if not has_a_new_rule(name, self._theirs[name])]
        self._failing = [name for name in to_check if not passes(EXERCISES[name], self._theirs[name])]
        self._preferences = preferences.read()
        self._menus: dict[str, Menu] = {}
        self._program = Program(self._theirs)
        self._clock = Clock(lambda: self._act(self._on_tick), self._on_stopped)
        self.shown = Shown()
        self.on_frame: Callable[[Frame], None] = lambda frame: None
        self._sent: Sketch | None = None  # the backdrop that the page has
        self._gone: list[Area] = []
        self._printed = self._fault = ""
        self._said: list[str] = []  # beside the picture
        self._words: list[str] = []  # the picture's text form
        self._pictures: tuple[Sketch, Sketch | None]

    @property
    def _palette(self) -> Palette:
        return palette_for(self._preferences)

    def _start(self) -> None:
        """Set the scene: at first, and to try again after a stop."""

    def _frame(self) -> tuple[Sketch, Sketch | None]:
        """The backdrop and any front. The last of them has the text form of both.

        While self._fault is set, this must call no student's function.
        """
        raise NotImplementedError

    def _news(self, changes: list[str]) -> list[str]:
        """What to announce, given the sentences beside the picture and in its text form that were not there before."""
        return [] if self._clock.running else changes

    def _banner(self) -> Banner:
        """For a board that has not stopped."""
        return None

    def _on_click(self, x: float, y: float) -> None: ...

    def _on_tick(self) -> None: ...

    def _on_stopped(self) -> None:
        """Something else has stopped the clock."""
        self._act()

    def _on_return(self) -> None:
        """A menu had stopped the clock, and has closed."""

    def _on_point(self, x: float, y: float) -> None:
        """Unlike the others, this is not followed by a new frame."""

    def _on_keyboard(self, typed: str) -> None:
        for control in self._controls:
            if isinstance(control, Button) and typed in control.keys:
                self._use(control, None)

    def _build(self, *controls: Control) -> None:
        self._controls = list(controls)
        if self._has_colors:
            for name, title, options in [  # by the preference that each one sets
                ("safe_colors", _("Colors"), {self._usual_colors: False, N_("Color-blind safe"): True}),
                ("letters", _("Letters"), {N_("Off"): False, N_("On every shape"): True}),
            ]:
                self._menus[name] = Menu(title, functools.partial(preferences.choose, name), options, False)
        self._controls += self._menus.values()
        self._follow(self._preferences)
        LiveBoard._all.add(self)
        self.shown.footer = self._credits()
        self._act(self._start)

    def _credits(self) -> str:
        return strip(list(dict.fromkeys([*self._names, *self._theirs])), self._theirs, self._failing)

    def _follow(self, chosen: Preferences) -> None:
        self._preferences = chosen
        for name, menu in self._menus.items():
            menu.value = getattr(chosen, name)
        self._show_controls()

    def _show_controls(self) -> None:
        self.shown.controls = [control.described() for control in self._controls]

    def on_event(self, kind: str, *details: Any) -> None:
        """One of these, on any thread:

        ("ready",)                  the page has a blank canvas
        ("click", x, y), ("point", x, y)
        ("key", typed)              one of a button's keys; it comes again and again while one with an axis is held
        ("control", index, value)
        ("leave",)                  nobody is at the picture: the keys have gone elsewhere, or it is out of sight
        ("return",)                 a menu that interrupted a running board has closed
        ("retry",)                  the button on a stopped board
        """
        sets_value = kind == "control" and details[1] is not None  # the page shows that value already
        may_go_stale = not sets_value and kind not in ("ready", "leave")
        self._clock.soon(lambda: self._handle(kind, *details), may_go_stale=may_go_stale)

    def _handle(self, kind: str, *details: Any) -> None:
        if self not in LiveBoard._all:  # it has been closed
            return
        match kind:
            case "ready":
                self._sent = None
                self._clock.stop()
                self._on_stopped()
            case "leave" if self._clock.running:
                Clock.stop_any()
            case "retry":
                self._fault = ""
                self._act(self._start)
            case "key":
                self._on_keyboard(*details)
            case "control":
                self._use(self._controls[details[0]], details[1])
            case "return" if not self._fault:
                self._act(self._on_return)
            case "point" if not self._fault:
                self._on_point(*details)
            case "click" if not self._fault:
                self._act(lambda: self._on_click(*details))

    def _use(self, control: Control, value: Any) -> None:
        if control.restarts:
            self._fault = ""
        if isinstance(control, Menu | Slider):
            self._act(lambda: self._set(control, value))
        elif not self._fault:
            self._act(control.act)
        for board in [board for board in LiveBoard._all if board._preferences != preferences.known]:
            board._act(functools.partial(board._follow, preferences.known))

    def _set(self, control: Menu | Slider, value: Any) -> None:
        try:
            control.use(value)
        finally:
            self._show_controls()

    @course_tables()
    def _act(self, action: Callable[[], object] = lambda: None) -> None:
        """Do something and show the new frame. If a student's function fails, stop the clock and say why."""

        def act_and_draw() -> None:
            action()
            self._pictures = self._frame()

        told = {*self._said, *self._words}
        if self._theirs or self._has_other_code:
            _value, fault, printed, _steps = attempt(act_and_draw, Budget(self._patience))
            self._printed = (self._printed + printed)[-MOST_PRINTED:]
            if fault:
                self._stop_for(*self._explain(fault))
                self._pictures = self._frame()
        else:
            act_and_draw()
        self._tell(told)
        backdrop, front = self._pictures
        frame = Frame(None if backdrop is self._sent else backdrop, front, self._gone, self.shown)
        self._sent, self._gone = backdrop, []
        self.on_frame(frame)

    def _tell(self, told: Collection[str]) -> None:
        """All that is text. `told` is the sentences that were there before."""
        (backdrop, front), shown = self._pictures, self.shown
        self._words = (front or backdrop).sentences
        banner = list((_("Stopped"), _("A function went wrong.")) if self._fault else self._banner() or ())
        news = self._news([sentence for sentence in [*self._said, *self._words] if sentence not in told])
        if banner != shown.banner:
            news = [*news, *banner]
        if any(news) and not self._fault:  # trouble is an alert
            shown.news = (shown.news[0] + 1, to_html(paragraphs(*news)))
        prints = self._printed and paragraphs(_("Your code printed:"), block(capped(self._printed, keep_end=True)))
        shown.banner, shown.running, shown.prints = banner, self._clock.running, to_html(prints)
        shown.readout, shown.words = to_html(paragraphs(*self._said)), to_html(paragraphs(*self._words))
        stopped = _("It has stopped.")
        shown.trouble = self._fault and f"<p><b>{stopped}</b></p>{to_html(self._fault)}"

    def _explain(self, fault: Fault) -> tuple[str, str]:
        """Why it stopped, and the student's function in which it did, if any."""
        culprit = next((line.function for line in fault.lines[::-1] if line.function in self._theirs), "")
        is_right = culprit not in self._failing
        if fault.timed_out and (culprit or fault.inside) == "drop_piece" and is_right and self._failing:
            return (
                _(
                    "The drop was stopped because it took too long (`TimeoutError`). A drop ends when `collides` "
                    "returns `True`, and that never happened."
                )
            ), ""
        return fault.explain(), culprit

    def _stop_for(self, reason: str, culprit: str = "") -> None:
        """A function that passes its check has most likely been misled by one that does not."""
        self._clock.stop()
        suspects = [culprit] if culprit in self._failing else self._failing or list(filter(None, [culprit]))
        advice = _("The check of each of your functions can say more.")
        if len(suspects) == 1:
            [name] = suspects
            advice = _("`check({name})` can say more.").format(
                name=COPY + name if is_copy(self._theirs[name], name) else name
            )
        again = _("When you have changed your code, run its code box, and then this box again.")
        self._fault = paragraphs(reason, sentences(advice, again))

    def _say(self, *parts: str) -> None:
        self._said = list(parts)

    def close(self) -> None:
        self._clock.stop()
        LiveBoard._all.discard(self)

    def still(self) -> Sketch:
        width, height = self.setup.size
        still = Sketch(width, height + _CAPTION)
        for sketch in filter(None, self._pictures):
            still.paste(sketch, 0, 0)
        box(still, WELL, 0, height, width, _CAPTION)
        label(still, _("A picture. Run this code box to use it."), width / 2, height + _CAPTION / 2, 13, ACCENT)
        return still


def returned(name: str, value: object, is_right: bool) -> str:
    text = _("`{name}` returned `{value}`.") if is_right else _("`{name}` returned `{value}`, which is wrong.")
    return text.format(name=name, value=value)


def strip(
    names: Sequence[str], theirs: Mapping[str, Function], failing: Collection[str], notes: Sequence[str] = ()
) -> str:
    """HTML: a mark for each function, tall, half or flat. A click shows the names. What is amiss shows without one."""
    if copies := [f"`{COPY}{name}`" for name, function in theirs.items() if is_copy(function, name)]:
        return to_html(
            _("This runs your copy, {names}. Your real answers and their marks do not change.").format(
                names=listed(copies)
            )
        )
    kinds = {name: "failing" if name in failing else "yours" if name in theirs else "course" for name in names}
    yours, not_yet, ours = (
        [f"`{name}`" for name in names if kinds[name] == kind] for kind in ("yours", "failing", "course")
    )
    marks = "".join(f'<i class="{kind}" title="{name}"></i>' for name, kind in kinds.items())
    summary = _("Yours ({count} of {total})").format(count=len(yours), total=len(names))
    if not yours and not not_yet:
        summary = _("This runs only the course's functions.")
    lists = paragraphs(_line(_("Yours: {names}"), yours), _line(_("The course's: {names}"), ours))
    amiss = paragraphs(_line(_("Yours too, but not passing the check yet: {names}"), not_yet), *notes)
    return f"<details><summary>{marks}{summary}</summary>{to_html(lists)}</details>{to_html(amiss)}"


def _line(text: str, names: list[str]) -> str:
    return text.format(names=", ".join(names)) if names else ""
