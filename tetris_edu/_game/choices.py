"""What a student has chosen for their game. Every choice is tried at once, and one that cannot work is explained."""

import functools
import inspect
import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from tetris_edu._course import Function, did_you_mean, own_constants
from tetris_edu._game.rules import NORMAL_SPEED, Probe, Rule, Rules
from tetris_edu._game.session import FASTEST
from tetris_edu._language import N_, _, in_every_language, sentences
from tetris_edu._pictures.colors import NAMED, rgba
from tetris_edu._pictures.grid import ARTICLE, Palette, palette_for
from tetris_edu._pictures.painting import new_canvas
from tetris_edu._pictures.preferences import Preferences
from tetris_edu._pictures.raster import rasterize
from tetris_edu._pictures.sketch import Sketch
from tetris_edu._running.attempts import attempt
from tetris_edu._running.linking import Program
from tetris_edu._running.values import describe, plain
from tetris_edu._running.vetting import BadResult
from tetris_edu._running.watchdog import Budget
from tetris_edu._text.markup import code, paragraphs, shorten
from tetris_edu.drawing import COLORS
from tetris_edu.region import HEIGHT, SQUARE_SIZE, WIDTH, Cell, cell_to_pixel

Directions = tuple[tuple[Cell, ...], ...]
USUAL_TITLE = N_("My game")
_FILLED, _EMPTY = "Xx#", ". \t"


class BadChoice(ValueError):
    """Its text is markup, and tells the student why the choice cannot work."""


def directions_of(number: int, drawing: object) -> Directions:
    """As in the article, each direction is a turn anticlockwise, and has its top in the anchor's row."""
    if not isinstance(drawing, str):
        raise BadChoice(_('Shape {number} must be a drawing in quotes, such as `"XXXXX"`.').format(number=number))
    if strange := set(drawing) - set(f"{_FILLED}{_EMPTY}\r\n"):
        raise BadChoice(
            _("Shape {number} has {sign} in it. Use `X` for a cell of the shape, and `.` for a gap.").format(
                number=number, sign=code(repr(min(strange)))
            )
        )
    cells = [(x, y) for y, row in enumerate(drawing.splitlines()) for x, sign in enumerate(row) if sign in _FILLED]
    if not cells:
        raise BadChoice(_("Shape {number} has no cells. Put at least one `X` in its drawing.").format(number=number))
    width, height = np.ptp(cells, axis=0) + 1
    if width > WIDTH:
        raise BadChoice(
            _("Shape {number} is {width} cells wide, and the region is only {most} cells wide.").format(
                number=number, width=width, most=WIDTH
            )
        )
    if height > WIDTH:
        raise BadChoice(
            _("Shape {number} is {height} cells tall. When it turns, it is too wide for the region.").format(
                number=number, height=height
            )
        )
    directions = []
    for _turn in range(4):
        directions.append(_under_the_anchor(cells))
        cells = [(y, -x) for x, y in cells]
    return tuple(directions)


def _under_the_anchor(cells: list[Cell]) -> tuple[Cell, ...]:
    xs, ys = zip(*cells, strict=True)
    return tuple(sorted((x - (min(xs) + max(xs)) // 2, y - min(ys)) for x, y in cells))


# The choices that are functions, each with what it is given.
_PARAMETERS = {"paint": ("canvas", "color", "px", "py"), "points": ("rows",), "seconds": ("lines",)}
_LONGEST_TITLE = 40
_SLOWEST = 10  # seconds a row
_MOST_POINTS = 100_000  # for one landing, so that a long game's score stays a number that the game takes
_LINES_TRIED = 200
_MOST_STEPS_A_CELL = 80  # so that a full board fits in one picture
_LEAST_DIFFERENCE = 24  # in red, green or blue, for one color to be seen on another
_OTHER_COLORS = {shape: ARTICLE.colors[shape % 7 + 1] for shape in ARTICLE.colors}
_NOT_RASTERIZED = {"ellipse", "drawImage", "fillPath", "strokePath"}


class Choices:
    """Raises BadChoice. Whatever is None stays as the lessons made it."""

    def __init__(
        self,
        title: object = USUAL_TITLE,
        colors: object = None,
        background: object = None,
        shapes: object = None,
        **functions: object,
    ) -> None:
        self.title = title_from(title)
        palette = _palette(by_shape("colors", colors, '{1: "pink"}'), background)
        drawings = by_shape("shapes", shapes, '{1: "XXXXX"}')
        self.shapes = {number: directions_of(number, drawing) for number, drawing in drawings.items()}
        self.palette = replace(palette, numbered=frozenset(self.shapes))
        self.table = own_constants()["SHAPES"] | self.shapes
        self.data: dict[str, Any] = {
            "title": self.title,
            "colors": dict(self.palette.colors),
            "background": self.palette.region,
        }
        self.data["shapes"] = drawings
        self.functions = {name: _function(name, given) for name, given in functions.items() if given is not None}
        as_they_are = Program(self.functions, taught=frozenset())  # so every name that they define is theirs
        self._unused = {name: getattr(as_they_are, name) for name in self.functions}
        self.start_again()
        self.most_rows = max(dy for directions in self.table.values() for cells in directions for _, dy in cells) + 1
        self.some_points: list[int] = []  # for 0 to most_rows rows
        self.some_seconds: list[float] = []  # after 0 to _LINES_TRIED cleared rows
        if "paint" in self.functions:
            self.tried("paint", self._try_painting)
        if "points" in self.functions:
            self.some_points = self._tried_up_to("points", self.points, self.most_rows)
        if "seconds" in self.functions:
            self.some_seconds = self._tried_up_to("seconds", self.seconds, _LINES_TRIED)

    def start_again(self) -> None:
        """Each game gets their global variables, such as a count of landings, as they were before any call."""
        self._program = Program(self._unused, taught=frozenset())

    def palette_with(self, preferences: Preferences) -> Palette:
        """A player's need for safe colors comes before the maker's choice."""
        usual = palette_for(preferences)
        palette = usual if preferences.safe_colors else self.palette
        return replace(palette, letters=usual.letters, numbered=self.palette.numbered)

    @functools.cached_property
    def rules(self) -> Rules:
        """The colors are in the palette. Painting is probed in stand-in colors, so theirs may even be random."""

        def draw_cell(canvas: Sketch, shape: int, x: int, y: int) -> None:
            self.paint(canvas, COLORS[shape], x, y)

        def score_for(lines: int) -> int:
            return self.points(lines)

        def pace(lines: int, level: int) -> float:
            """Their time is for the normal speed, and a player can still choose a slower or a faster one."""
            return self.seconds(lines) / NORMAL_SPEED

        rules, again = [], self.start_again
        if self.palette.colors != ARTICLE.colors:
            why = N_("Your `{name}` is right, but it does not take its colors from `COLORS`, which this game changes.")
            rules.append(Rule("colors", probe=Probe({"COLORS": _OTHER_COLORS}, "painting", why)))
        if self.palette.region != ARTICLE.region:
            why = N_(
                "Your `{name}` is right, but it does not take its color from `REGION_COLOR`, which this game changes."
            )
            rules.append(Rule("background", probe=Probe({"REGION_COLOR": ARTICLE.colors[1]}, "painting", why)))
        if "paint" in self.functions:
            why = N_("Your `{name}` is right, but it does not call `draw_cell`, which your new painting replaces.")
            probe = Probe({"draw_cell": _in_another_color}, "painting", why)
            rules.append(Rule("paint", lambda level: {"draw_cell": draw_cell}, probe=probe, start_again=again))
        if self.shapes:
            why = N_("Your `{name}` is right for the seven shapes of the lessons, but not for your new shapes.")
            rules.append(
                Rule("shapes", lambda level: {"SHAPES": self.table}, probe=Probe({"SHAPES": self.table}, "moves", why))
            )
        if "points" in self.functions:
            why = N_(
                "Your `{name}` is right, but it does not get all its points from `score_for`, which this game changes."
            )
            probe = Probe({"SHAPES": self.table, "score_for": self.some_points.__getitem__}, "landings", why)
            rules.append(Rule("points", lambda level: {"score_for": score_for}, probe=probe, start_again=again))
        if "seconds" in self.functions:
            rules.append(Rule("seconds", pace=pace, start_again=again))
        return Rules(rules)

    def paint(self, canvas: Sketch, color: str, x: int, y: int) -> None:
        """Each cell starts with a fresh canvas's settings."""
        cell = new_canvas()
        self._program.paint(cell, color, *cell_to_pixel(int(x), int(y)))
        canvas.paste(cell, 0, 0, None)

    def points(self, rows: int) -> int:
        value = plain(self._program.points(rows))
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if type(value) is not int:
            raise self._bad("points", rows, value, _("Points must be a whole number, such as `100`."))
        if abs(value) > _MOST_POINTS:
            raise self._bad(
                "points",
                rows,
                value,
                _("One landing can change the score by {most} at most.").format(most=_MOST_POINTS),
            )
        return value

    def seconds(self, lines: int) -> float:
        value = plain(self._program.seconds(lines))
        if type(value) not in (int, float) or value != value:
            raise self._bad("seconds", lines, value, _("The time must be a number, such as `0.5`."))
        if value <= 0:
            why = _("A piece needs some time to fall one row, so the number must be more than 0.")
            raise self._bad("seconds", lines, value, why)
        if value > _SLOWEST:
            raise self._bad(
                "seconds",
                lines,
                value,
                _("That is too slow to play. The most is {most} seconds.").format(most=_SLOWEST),
            )
        return max(float(value), FASTEST)

    def _bad(self, choice: str, given: int, value: object, why: str) -> BadResult:
        match value:
            case None:
                why = _("Every way through the function must end with `return` and a number.")
            case str():
                why = sentences(why, _("Write it with no quotes."))
            case tuple((int(), int())):
                why = sentences(why, _("A comma makes two numbers. Python writes a decimal number with a point."))
        return BadResult("choice", value, why, f"{_name_of(self.functions[choice], choice)}({given})")

    def tried(self, choice: str, call: Callable[[], Any]) -> Any:
        """The result of a call that runs this choice. Raises BadChoice."""
        value, fault, _printed, _steps = attempt(call, Budget())
        if fault and isinstance(fault.error, BadChoice):
            raise fault.error
        if fault:
            raise BadChoice(fault.explain("" if fault.lines else _("Your `{name}`").format(name=choice)))
        return value

    def _tried_up_to(self, choice: str, function: Callable[[int], Any], most: int) -> list[Any]:
        """Its results for 0 to `most`. An error says which number it came with."""
        results: list[Any] = []
        if fault := attempt(lambda: results.extend(map(function, range(most + 1))), Budget()).fault:
            [parameter] = _PARAMETERS[choice]
            said = fault.explain("" if fault.lines else _("Your `{name}`").format(name=choice))
            if not isinstance(fault.error, BadResult):  # which shows the call itself
                said = paragraphs(
                    said,
                    _("This happened when `{parameter}` was {value}.").format(parameter=parameter, value=len(results)),
                )
            raise BadChoice(said)
        return results

    def _try_painting(self) -> None:
        name, background = code(_name_of(self.functions["paint"], "paint")), self.palette.region
        for color in self.palette.colors.values():
            self.paint(canvas := new_canvas(), color, 1, 2)
            pixels = rasterize(canvas.commands, 2 * SQUARE_SIZE, 3 * SQUARE_SIZE, background)
            difference = abs(pixels[-SQUARE_SIZE:, -SQUARE_SIZE:].astype(int) - rgba(background)[:3]).max()
            if difference < _LEAST_DIFFERENCE and not any(step.name in _NOT_RASTERIZED for step in canvas.commands):
                raise BadChoice(
                    _(
                        "Your {name} paints nothing that can be seen in its cell. The cell starts at `px` and `py`, "
                        "and it is {size} pixels wide and tall. Paint there, in a color that is not the background."
                    ).format(name=name, size=SQUARE_SIZE)
                )
        for x, y in product(range(WIDTH), range(HEIGHT)):
            self.paint(canvas := new_canvas(), self.palette.colors[(x + y) % 7 + 1], x, y)
            if len(canvas.commands) > _MOST_STEPS_A_CELL:
                raise BadChoice(
                    _("Your {name} draws too many things in one cell. The game would be too slow to play.").format(
                        name=name
                    )
                )


def _in_another_color(canvas: Sketch, shape: int, x: int, y: int) -> None:
    canvas.fill_style = _OTHER_COLORS[shape]
    canvas.fill_rect(*cell_to_pixel(x, y), SQUARE_SIZE)


def _name_of(function: Function, choice: str) -> str:
    name = str(getattr(function, "__name__", ""))
    return name if name.isidentifier() else choice


def is_usual_title(title: object) -> bool:
    """As the lessons are handed out."""
    return isinstance(title, str) and title in in_every_language(USUAL_TITLE)


def title_from(title: object) -> str:
    if not isinstance(title, str):
        raise BadChoice(
            _('The title must be text in quotes, such as `"Pink Storm"`. It is {value}.').format(value=describe(title))
        )
    words = " ".join("".join(sign if sign >= " " else " " for sign in title).split())
    if not words:
        raise BadChoice(_("The title is empty. Write a name for your game between the quotes."))
    if len(words) > _LONGEST_TITLE:
        raise BadChoice(
            _("The title has {count} letters. There is room for {most}.").format(count=len(words), most=_LONGEST_TITLE)
        )
    return shorten(words, _LONGEST_TITLE)


def by_shape(choice: str, given: object, example: str) -> dict[int, Any]:
    if given is None:
        return {}
    if not isinstance(given, Mapping):
        raise BadChoice(
            _("`{choice}` must be a dictionary, such as `{example}`. It is {value}.").format(
                choice=choice, example=example, value=describe(given)
            )
        )
    for number in given:
        if not isinstance(number, int | np.integer) or number not in ARTICLE.colors:
            raise BadChoice(
                _(
                    "`{choice}` has the key {key}. A game has seven shapes, so each key must be a number from 1 to 7, "
                    "with no quotes."
                ).format(choice=choice, key=describe(number))
            )
    return {int(number): value for number, value in given.items()}


def _palette(colors: dict[int, Any], background: Any) -> Palette:
    background = ARTICLE.region if background is None else background
    colors = dict(ARTICLE.colors) | colors
    _need_color(background, _("The background is {value}.").format(value=describe(background)))
    if rgba(background)[3] < 255:
        raise BadChoice(
            _("You can see through the background {value}. Choose a solid color.").format(value=describe(background))
        )
    for number, color in colors.items():
        need_to_show(number, color, background)
    return Palette(colors, background)


def need_to_show(number: int, color: Any, background: str) -> None:
    _need_color(color, _("The color of shape {number} is {value}.").format(number=number, value=describe(color)))
    *parts, opacity = rgba(color)
    if math.dist(parts, rgba(background)[:3]) * opacity / 255 < _LEAST_DIFFERENCE * math.sqrt(3):
        raise BadChoice(
            _(
                "Shape {number} is {color}, and the background is {background}. They look almost the same, so nobody "
                "can see that shape. Make one of them darker or lighter."
            ).format(number=number, color=describe(color), background=describe(background))
        )


def _need_color(color: object, what: str) -> None:
    if isinstance(color, str) and (rgba(color)[3] or color == "transparent"):
        return
    guess = did_you_mean(color[:40], NAMED) if isinstance(color, str) else ""
    how = _('Use a name in quotes, such as `"pink"`, or a code, such as `"#ff69b4"`.')
    raise BadChoice(paragraphs(sentences(what, _("The game does not know that color."), guess), how))


def _function(choice: str, given: Any) -> Function:
    header = f"def {choice}({', '.join(_PARAMETERS[choice])}):"
    if not callable(given):
        raise BadChoice(
            _(
                "`{choice}` must be a function, and it is {value}. Write one that starts with `{header}`. Then give "
                "its name with no brackets after it: `{choice}={choice}`."
            ).format(choice=choice, value=describe(given), header=header)
        )
    try:
        inspect.signature(given).bind(*_PARAMETERS[choice])
    except TypeError:
        raise BadChoice(
            _("The game cannot call your function. Its first line must look like this: `{header}`").format(
                header=header
            )
        ) from None
    except ValueError:
        pass  # a callable with no signature to read
    function: Function = given
    return function
