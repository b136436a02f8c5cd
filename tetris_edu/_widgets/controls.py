"""A stage's size, buttons, menus and sliders. The page builds each from its description, and sends back a value."""

import functools
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tetris_edu._game.session import KEYBOARD, REPEATING
from tetris_edu._language import _, pgettext


class Setup(NamedTuple):
    """What is fixed about a stage, in the picture's pixels."""

    width: int
    height: int
    side: int = 230  # the least room beside the picture
    banner_x: float | None = None  # the banner's middle, if not the picture's
    pointer: tuple[float, float, int] | None = None  # where the keyboard's pointer starts, and its step
    follows_pointer: bool = False  # whether Python wants to know where the mouse is between clicks
    help: str = ""  # what a screen reader says first, at the picture
    story: int = 0  # the room for a third column, with a switch and its text
    lang: str = ""  # of its texts, as HTML names it

    @property
    def size(self) -> tuple[int, int]:
        return (self.width, self.height)


@dataclass
class Control:
    label: str
    act: Callable[..., object]
    restarts: bool = field(default=False, kw_only=True)  # so it also works on a board that has stopped
    hidden: bool = field(default=False, kw_only=True)

    def described(self) -> dict[str, object]:
        """As stage.js's type Control."""
        shown = {name: value for name, value in vars(self).items() if name != "act"}
        return shown | {"kind": type(self).__name__.lower()}


@dataclass
class Button(Control):
    keys: tuple[str, ...] = ()  # of the keyboard, as a browser names them; the first is shown on the button
    place: str = ""  # on the pad, if it is there
    axis: str = ""  # if it has one, it repeats while it is held, until another button of that axis is pressed
    pressed: bool | None = None  # if it is a switch
    in_story: bool = False  # then it is one position of the switch in the third column
    is_letter: bool = False  # then its label is its key, which is not shown twice


@dataclass
class Menu(Control):
    options: Mapping[str, Any]  # by their labels, which are translated here. The page knows an option by its index.
    value: Any

    def use(self, index: int) -> None:
        self.value = list(self.options.values())[index]
        self.act(self.value)

    def described(self) -> dict[str, object]:
        chosen = list(self.options.values()).index(self.value)
        return super().described() | {"options": [_(label) for label in self.options], "value": chosen}


@dataclass
class Slider(Control):
    value: float
    least: float
    most: float
    step: float

    def use(self, value: float) -> None:
        self.value = value
        self.act(value)


def pad(keys: Iterable[str], press: Callable[[str], object]) -> list[Control]:
    """A button for each of these keys of the game."""
    labels = {
        "left": pgettext("a move", "Left"),
        "right": pgettext("a move", "Right"),
        "down": pgettext("a move", "Down"),
        "rotate": pgettext("a move", "Turn"),
        "rotate_back": pgettext("a move", "Turn back"),
        "drop": pgettext("a move", "Drop"),
        "hold": pgettext("a move", "Hold"),
    }
    return [
        Button(
            labels[key],
            functools.partial(press, key),
            tuple(typed for typed, meant in KEYBOARD.items() if meant == key),
            key,
            REPEATING.get(key, ""),
        )
        for key in keys
    ]


def steps(go: Callable[[int], object]) -> list[Control]:
    return [
        Button(_("Back"), lambda: go(-1), ("ArrowLeft", "ArrowUp")),
        Button(_("Next step"), lambda: go(1), ("ArrowRight", "ArrowDown", " ")),
    ]
