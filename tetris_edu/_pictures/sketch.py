"""A canvas that records what is drawn on it. It has ipycanvas's drawing calls, and needs no widget library.

One bad command (a NaN, a negative radius) stops ipycanvas in the browser for good. So everything is drawn on a
Sketch first, which refuses such a command at the student's own line.
"""

import base64
import html
import math
import re
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from tetris_edu._course import did_you_mean
from tetris_edu._language import _, pgettext, sentences
from tetris_edu._pictures.canvas_calls import CALLS, COLOR_SETTINGS, SETTINGS, Command
from tetris_edu._pictures.colors import is_color
from tetris_edu._pictures.marks import marks_of
from tetris_edu._pictures.svg import svg
from tetris_edu._pictures.words import of_canvas

UNPAINTED = "#e4e4e4"
_TAKE_TEXT = {"fillText", "strokeText", "fill"}
_TAKE_LISTS = re.compile(r".*(s|Polygon)")
_RADII = {"fillCircle": [2], "strokeCircle": [2], "fillArc": [2], "strokeArc": [2], "arc": [2], "arcTo": [4]}
_RADII["ellipse"] = [2, 3]
_MOST_COMMANDS = 20_000


class NotANumberError(TypeError):
    def __init__(self, value: object) -> None:
        super().__init__(_("the canvas needs a number here, not {value!r}").format(value=value))
        self.value = value


class NotAColorError(ValueError):
    pass


class NoSuchSettingError(AttributeError):
    pass


def _reference(widget: Any) -> str | None:
    """How the browser knows a widget that a student made, such as an Image or a Path2D."""
    return f"IPY_MODEL_{widget.model_id}" if hasattr(widget, "model_id") else None


def _number(value: Any) -> Any:
    value = value.item() if isinstance(value, np.generic) else value
    if isinstance(value, int | float) and math.isfinite(value):
        return value
    raise NotANumberError(value)


def _checked(command: str, argument: Any) -> Any:
    if isinstance(argument, str) and command in _TAKE_TEXT:
        return argument[:200].encode(errors="replace").decode()
    if isinstance(argument, list) and command == "setLineDash":
        return [_number(length) for length in argument]
    if isinstance(argument, list | np.ndarray) and _TAKE_LISTS.fullmatch(command):
        numbers = np.array(argument)
        if numbers.dtype.kind in "iuf" and np.isfinite(numbers).all():
            return numbers
    if command in ("drawImage", "fillPath", "strokePath") and (reference := _reference(argument)):
        return reference
    return _number(argument)


def _checked_setting(name: str, value: Any) -> Any:
    if name in COLOR_SETTINGS:
        if color := value if isinstance(value, str) and is_color(value) else _reference(value):
            return color
        raise NotAColorError(_("{name} must be a color, and {value!r} is not one").format(name=name, value=value))
    if not isinstance(SETTINGS[name], str):
        return _number(value)
    if not isinstance(value, str):
        raise TypeError(_("{name} must be text, and {value!r} is not").format(name=name, value=value))
    return value


class Sketch:
    """On the last line of a cell it shows as an image."""

    width: int
    height: int
    _commands: list[Command]
    _settings: dict[str, Any]
    _saves: int  # that have not been restored
    _sentences: list[str]

    def __init__(self, width: int, height: int) -> None:
        vars(self).update(width=width, height=height, _commands=[], _settings={}, _saves=0, _sentences=[])

    @property
    def commands(self) -> list[Command]:
        return self._commands

    def with_commands(self, commands: Iterable[Command]) -> "Sketch":
        """A copy, with these instead of its own. They must leave the same settings and saves."""
        changed = Sketch(self.width, self.height)
        changed._commands, changed._settings, changed._saves = list(commands), dict(self._settings), self._saves
        return changed

    def describe(self, *said: str) -> None:
        """Add to its text form. The sentences go with it when it is pasted."""
        self._sentences.extend(said)

    @property
    def sentences(self) -> list[str]:
        """Its text form. If nobody has described it, as on a student's canvas, this lists what is painted."""
        return self._sentences or of_canvas(marks_of(self._commands, UNPAINTED), self.width, self.height)

    def __getattr__(self, name: str) -> Any:
        if name not in SETTINGS:
            raise AttributeError(_("a canvas has no '{name}'").format(name=name), name=name, obj=self)
        return self._settings.get(name, SETTINGS[name])

    def __setattr__(self, name: str, value: Any) -> None:
        if name in SETTINGS:
            self._settings[name] = value = _checked_setting(name, value)
            self._add(Command("set", [name, value]))
        elif name.startswith("_") or name in ("width", "height", "layout", "sync_image_data"):
            super().__setattr__(name, value)
        else:
            guess = "" if hasattr(self, name) else did_you_mean(name, SETTINGS).replace("`", "'")
            raise NoSuchSettingError(sentences(_("a canvas has no setting called '{name}'.").format(name=name), guess))

    def _add(self, command: Command) -> None:
        if len(self._commands) >= _MOST_COMMANDS:
            raise ValueError(_("one picture cannot hold more than {most} drawing steps").format(most=_MOST_COMMANDS))
        self._commands.append(command)

    def _draw(self, command: str, arguments: list[Any]) -> None:
        if command in ("fillRect", "strokeRect") and {*map(type, arguments)} == {int}:  # most calls, in every frame
            return self._add(Command(command, arguments))
        while arguments and arguments[-1] is None:
            arguments.pop()
        if command in ("fillRect", "strokeRect", "clearRect") and len(arguments) < 4:
            raise NotANumberError(None)
        if command == "restore" and not self._saves:
            return
        if command in ("fill", "stroke") and arguments and _reference(arguments[0]):
            command += "Path"
        arguments = [value if type(value) is int else _checked(command, value) for value in arguments]
        if any(arguments[index] < 0 for index in _RADII.get(command, ())):
            raise ValueError(_("a radius cannot be negative"))
        self._add(Command(command, arguments))
        self._saves += (command == "save") - (command == "restore")

    def clear(self) -> None:
        self.clear_rect(0, 0, self.width, self.height)

    def create_linear_gradient(self, *arguments: Any, **keywords: Any) -> Any:
        """A gradient is a widget, and one for each cell of each frame would flood the page: use its middle color."""
        stops = keywords.get("color_stops") or arguments[-1]
        return stops[len(stops) // 2][1]

    create_radial_gradient = create_linear_gradient

    def flush(self, *arguments: object, **keywords: object) -> None:
        """A frame is sent whole and at once, so it has no pauses."""

    sleep = flush

    def paste(self, other: "Sketch", x: float, y: float, margin: int | None = 1) -> None:
        """Draw another sketch with its corner at (x, y), cut off at any margin round it. Its styles stay its own."""
        start = [Command("save", []), *(Command("set", [name, SETTINGS[name]]) for name in self._settings)]
        start.append(Command("translate", [x, y]))
        if margin is not None:
            box = [-margin, -margin, other.width + 2 * margin, other.height + 2 * margin]
            start += [Command("beginPath", []), Command("rect", box), Command("clip", []), Command("beginPath", [])]
        self._commands.extend([*start, *other.commands, *[Command("restore", [])] * (other._saves + 1)])
        self._sentences.extend(other._sentences)

    def html(self, title: str = "") -> str:
        """An <img>, which JupyterLab shows even in a notebook that is not trusted. Bare SVG it does not."""
        data = base64.b64encode(svg(self.commands, self.width, self.height, UNPAINTED).encode()).decode()
        if title and not title.endswith((".", "\N{IDEOGRAPHIC FULL STOP}")):
            title = pgettext("a title, as a sentence", "{title}.").format(title=title)
        description = sentences(title, *self.sentences)
        return f'<img src="data:image/svg+xml;base64,{data}" width="{self.width}" alt="{html.escape(description)}">'

    def _repr_html_(self) -> str:
        return self.html()

    def __repr__(self) -> str:
        return sentences(*self._sentences) or _("<a picture, {width} by {height} pixels>").format(
            width=self.width, height=self.height
        )


def _method(name: str) -> Callable[..., None]:
    command, arguments_of = re.sub(r"_(.)", lambda letter: letter[1].upper(), name), CALLS[name]
    arguments_of.__qualname__ = name  # which Python shows if the arguments do not fit

    def method(sketch: Sketch, *arguments: object, **keywords: object) -> None:
        sketch._draw(command, arguments_of(*arguments, **keywords))

    method.__name__ = method.__qualname__ = name
    return method


for _name in CALLS:
    setattr(Sketch, _name, _method(_name))
