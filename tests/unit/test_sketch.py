"""A Sketch takes every drawing call that ipycanvas has, and records what ipycanvas would send."""

import inspect

import numpy as np
import pytest
from ipycanvas import Canvas, Path2D
from ipycanvas.canvas import COMMANDS, _CanvasManager
from ipycanvas.utils import populate_args

from tetris_edu._pictures.canvas_calls import CALLS, SETTINGS
from tetris_edu._pictures.marks import marks_of
from tetris_edu._pictures.sketch import NoSuchSettingError, NotAColorError, NotANumberError, Sketch
from tetris_edu._widgets.screen import _encoded

TRIANGLE = [(0, 0), (5, 0), (0, 5)]


def example(call, parameter, number):
    if parameter == "points":
        return [TRIANGLE, TRIANGLE] if call.endswith(("polygons", "segments")) else TRIANGLE
    special = {"color": [[1, 2, 3], [4, 5, 6]], "text": "S", "segments": [2, 3], "image": Canvas()}
    return special.get(parameter, [number, 9] if call.endswith("s") else number)


def sent_by_ipycanvas(draw):
    sent, manager = [], _CanvasManager()
    manager.send_command = lambda canvas, command, buffers=(): sent.append((command, buffers))
    draw(Canvas(_canvas_manager=manager))
    return sent[-1]


@pytest.mark.parametrize("name", CALLS)
def test_a_call_has_ipycanvass_parameters_and_sends_its_command(name):
    _, *parameters = inspect.signature(getattr(Canvas, name)).parameters.values()
    ours = inspect.signature(CALLS[name]).parameters.values()
    assert [(p.name, p.default) for p in ours] == [(p.name, p.default) for p in parameters]
    given = [p.name for p in parameters if p.default is p.empty or p.name in ("width", "height")]
    arguments = {parameter: example(name, parameter, number) for number, parameter in enumerate(given, 1)}

    def draw(canvas):
        canvas.save()
        getattr(canvas, name)(**arguments)

    draw(sketch := Sketch(10, 10))
    (called, values), sent, buffers = sketch.commands[-1], [], []
    for value in values:
        if isinstance(value, np.ndarray):
            populate_args(value, sent, buffers)
        else:
            sent.append(value)
    command = [COMMANDS[called], sent, len(buffers)]
    expected, expected_buffers = sent_by_ipycanvas(draw)
    assert (command, list(map(bytes, buffers))) == (expected, list(map(bytes, expected_buffers)))


def test_many_shapes_in_one_call_are_those_shapes_one_by_one():
    many, single = Sketch(40, 40), Sketch(40, 40)
    many.fill_styled_arcs([5, 20], 9, 4, 0, 2, [[255, 0, 0], [0, 0, 255]], anticlockwise=True)
    many.stroke_line_segments([TRIANGLE])
    for x, single.fill_style in [(5, "red"), (20, "blue")]:
        single.fill_arc(x, 9, 4, 0, 2, True)
    single.stroke_lines(TRIANGLE)
    marks = marks_of(many.commands, "white")
    assert marks == marks_of(single.commands, "white") and len(marks) == 3


def test_no_call_or_setting_is_missing():
    calls = {name for name, value in vars(Canvas).items() if inspect.isfunction(value) and name[0] != "_"}
    missing = {name for name in calls if not hasattr(Sketch, name) and not name.startswith("on_")}
    assert missing == {"create_image_data", "put_image_data", "create_pattern", "get_line_dash"}  # as docs/api.md says
    assert SETTINGS == {name: getattr(Canvas, name).default() for name in Canvas.ATTRS}


def test_a_path_is_sent_as_its_widget():
    path, sketch = Path2D("M 0 0 h 5 v 5 Z"), Sketch(10, 10)
    sketch.fill(path)
    assert _encoded(sketch.commands) == [sent_by_ipycanvas(lambda canvas: canvas.fill(path))[0]]


@pytest.mark.parametrize("color", ["red", "Indigo", "#abc", "#A5B4FF80", "rgba(1, 2, 3, 0.5)", "hsl(10, 50%, 50%)"])
def test_a_color_in_any_form(color):
    sketch = Sketch(10, 10)
    sketch.fill_style = color
    assert sketch.fill_style == color


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("canvas.fill_style = 'REGION_COLOR'", NotAColorError),
        ("canvas.fill_style = 3", NotAColorError),
        ("canvas.fill_color = 'red'", NoSuchSettingError),
        ("canvas.line_width = np.nan", NotANumberError),
        ("canvas.fill_rect((1, 2), 3, 4)", NotANumberError),
        ("canvas.fill_rect([1, 2], 3, 4)", NotANumberError),
        ("canvas.fill_rects([1, np.inf], 3, 4)", NotANumberError),
        ("canvas.fill_circle(1, 2, -3)", ValueError),
    ],
)
def test_what_would_break_the_browsers_canvas_is_refused(line, error):
    with pytest.raises(error):
        exec(line, {"canvas": (sketch := Sketch(10, 10)), "np": np})
    assert sketch.commands == []
