"""Colors, the pixels that a check looks at, and stills."""

import base64
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import ImageColor

from tetris_edu._pictures.colors import is_color, rgba
from tetris_edu._pictures.raster import rasterize
from tetris_edu._pictures.sketch import Sketch
from tetris_edu._text.widths import as_a_column, width_of


def drawn(code):
    exec(code, {"c": (sketch := Sketch(7, 5))})
    return sketch


def test_every_named_color_is_as_pillow_has_it():
    assert all(rgba(name.upper()) == (*ImageColor.getrgb(name), 255) for name in list(ImageColor.colormap))


@pytest.mark.parametrize(
    ("color", "expected"),
    [
        ("#a1b", (170, 17, 187, 255)),
        ("#A5B4FF80", (165, 180, 255, 128)),
        ("transparent", (0, 0, 0, 0)),
        ("rgb(20.4, 300, -5)", (20, 255, 0, 255)),
        ("rgba(100%, 0%, 20%, .2)", (255, 0, 51, 51)),
        ("rgb(1 2 3 / 40%)", (1, 2, 3, 102)),
        ("hsl(480deg, 100%, 25%)", (0, 128, 0, 255)),
    ],
)
def test_a_color_is_read_as_css_says(color, expected):
    assert is_color(color) and rgba(color) == expected


@pytest.mark.parametrize("text", ["", "#12345", "rgb(1, 2)", "rgb(1, 2, 3) x", "rgb(1..2, 2, 3)", "REGION_COLOR"])
def test_what_is_no_color(text):
    assert not is_color(text)


@pytest.mark.parametrize(
    ("code", "picture"),
    [
        ("c.fill_rect(3, 3, -2, -2)", "....... .##.... .##.... ....... ......."),
        ("c.fill_rect(-9, -9, 10, 1e300); c.fill_rect(-5, 0, 2, 2)", "#...... #...... #...... #...... #......"),
        ("c.fill_circle(3.5, 2.5, 2.3)", "..###.. .#####. .#####. .#####. ..###.."),
        ("c.fill_circle(0, 0, 2); c.fill_circle(-50, 90, 2)", "##..... #...... ....... ....... ......."),
        ("c.fill_polygon([(0, 0), (4.2, 0), (0, 4.2)])", "####... ###.... ##..... #...... ......."),
        ("c.stroke_rect(1.5, -1.5, 3, 9)", ".#..#.. .#..#.. .#..#.. .#..#.. .#..#.."),
        ("c.line_width = 3; c.stroke_line(1, 2.5, 5, 2.5)", "....... .####.. .####.. .####.. ......."),
        ("c.rect(0, 0, 5, 5); c.rect(4, 1, -3, 3); c.fill()", "#####.. #...#.. #...#.. #...#.. #####.."),
        ("c.translate(7, 0); c.rotate(1.5708); c.fill_rect(0, 0, 3, 1)", "......# ......# ......# ....... ......."),
        ("c.fill_rect(0, 0, 7, 2); c.clear_rect(1, 1, 5, 5)", "####### #.....# ....... ....... ......."),
    ],
)
def test_a_pixel_is_painted_if_its_centre_is_inside(code, picture):
    pixels = rasterize(drawn(code).commands, 7, 5, "white")
    assert " ".join(map("".join, np.where(pixels[..., 0] == 0, "#", "."))) == picture


def test_a_see_through_color_is_mixed_with_what_is_under_it():
    sketch = drawn("c.fill_style = 'rgba(255, 0, 0, 0.8)'; c.global_alpha = 0.5; c.fill_circle(3, 3, 9)")
    assert rasterize(sketch.commands, 7, 5, "blue")[2, 2].tolist() == [102, 0, 153]


def test_a_still_is_well_formed_and_holds_any_text_as_text():
    sketch = drawn("""c.font = '"><script>'; c.fill_text('方块 </text>&\\0', 1, 2); c.stroke_circle(1, 1, 1)""")
    [data] = re.findall(r'<img src="data:image/svg\+xml;base64,([^"]*)" width="7" alt="&lt;[^"<]*">', sketch.html("<"))
    still = ElementTree.fromstring(base64.b64decode(data))
    assert [part.tag.split("}")[1] for part in still.iter()] == ["svg", "rect", "g", "text", "g", "path"]
    assert "".join(still.itertext()) == "方块 </text>& "


def test_a_chinese_character_is_as_wide_as_two_letters_and_a_column_of_them_lines_up():
    assert width_of("第 5 行。") == 9
    assert as_a_column(["holes", "wells!"], 7) == ["holes  ", "wells! "]
    assert as_a_column(["井", "行变换", "x"], 8) == ["井\u3000\u3000  ", "行变换  ", "x\u3000\u3000\u3000 "]
