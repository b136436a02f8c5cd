"""The palette, the letters and the turn-by-turn mode: that they last, whom they reach, and that every cell shows."""

import base64
import json
import re

import numpy as np
import pytest
from playing import use
from student import function

from tetris_edu import check, lesson, play
from tetris_edu._exercises import EXERCISES
from tetris_edu._game.engine import Game
from tetris_edu._game.picture import GRID, GamePicture
from tetris_edu._game.rules import Rules
from tetris_edu._pictures import preferences as module
from tetris_edu._pictures.colors import contrast
from tetris_edu._pictures.grid import ARTICLE, COLOR_BLIND, Grid, ink_on, palette_for
from tetris_edu._pictures.marks import Text, marks_of
from tetris_edu._pictures.preferences import FILE, Preferences, preferences
from tetris_edu._pictures.raster import rasterize
from tetris_edu._pictures.scene import Scene
from tetris_edu._text.boards import board_from
from tetris_edu._widgets.boards.live import LiveBoard

EVERY_SHAPE = board_from(".S.Z.L.J.. .......... .I.O.T....")
NO_OUTLINE = "def draw_cell(canvas, shape, x, y):\n    canvas.fill_style = COLORS[shape]\n    canvas.{}"
SQUARE, ROUND = "fill_rect(x * 20, y * 20, 20, 20)", "fill_circle(x * 20 + 10, y * 20 + 10, 9)"


@pytest.fixture
def live(tmp_path, monkeypatch):
    """A notebook that a person runs, and the file of its folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(LiveBoard, "_all", set())  # not those of other tests
    monkeypatch.setattr(module, "in_live_notebook", lambda: True)
    yield tmp_path / FILE
    preferences.__init__()


def test_a_choice_reaches_the_open_pictures_the_file_and_the_next_kernel(live):
    game, other = play(), lesson.collision_board()
    live.write_text('{"letters": true}')  # meanwhile, in another lesson
    use(game, "Colors", "Color-blind safe")
    use(game, "Turn by turn")
    letters = other.live.shown.controls[-1]
    assert other.live._palette.region == COLOR_BLIND.region and letters["options"][letters["value"]] == "On every shape"
    preferences.__init__()
    assert play().live._session.turn_by_turn and preferences.known == Preferences(True, True, True)
    assert not lesson.bot_board().live._session.turn_by_turn


@pytest.mark.parametrize("content", [b"", b"[1]", b'{"letters": "no"}', b"\xff", b"[" * 100_000], ids=len)
def test_a_damaged_file_gives_the_defaults_and_is_replaced(live, content):
    live.write_bytes(content)
    assert preferences.read() == Preferences()
    preferences.choose("letters", True)
    assert json.loads(live.read_text())["letters"] is True


def test_a_choice_that_cannot_be_written_lasts_as_long_as_the_kernel(live):
    live.mkdir()
    use(play(), "Letters", "On every shape")
    assert preferences.read().letters


def pictures_in(thing):
    return b"".join(map(base64.b64decode, re.findall('base64,([^"]*)', thing._repr_html_()))).decode()


def test_the_palette_reaches_show_the_checks_and_the_stepper_and_changes_no_verdict(live):
    sources = [EXERCISES["draw_cell"].solution, NO_OUTLINE.format("fill_rect(x * 20, y * 20, 9, 9)")]
    sources += [NO_OUTLINE.format(SQUARE).replace("COLORS", str(COLOR_BLIND.colors))]
    before = [check(function(source)) for source in sources]
    live.write_text('{"safe_colors": true}')
    after = [check(function(source)) for source in sources]
    assert [result.message for result in before] == [result.message for result in after]
    assert [result.passed for result in after] == [True, False, False]
    stepper = lesson.step_through(function(EXERCISES["draw_board"].solution), EVERY_SHAPE)
    for shown in [pictures_in(lesson.show(EVERY_SHAPE)), pictures_in(after[1]), str(stepper._story["gallery"])]:
        assert COLOR_BLIND.region in shown and not any(color in shown for color in ARTICLE.colors.values())


def test_a_notebook_that_no_person_runs_ignores_the_file(live, monkeypatch):
    live.write_text('{"safe_colors": true}')
    monkeypatch.setattr(module, "in_live_notebook", lambda: False)
    assert ARTICLE.region in pictures_in(lesson.show(EVERY_SHAPE))


@pytest.mark.parametrize("letters", [False, True])
def test_the_games_shapes_carry_their_letters_if_that_was_chosen(letters):
    game, picture = (
        Game(seed=1, board=EVERY_SHAPE),
        GamePicture({}, palette_for(Preferences(letters=letters)), Rules()),
    )
    marks = marks_of([*picture.backdrop(game).commands, *picture.front(game).commands], "white")
    found = "".join(mark.text for mark in marks if isinstance(mark, Text) and mark.text in [*"SZLJIOT"])
    assert found == ("SZLJIOT" + "IIII" + "ZZZZ" if letters else "")


def test_contrast_is_wcags():
    assert contrast("black", "white") == 21 and contrast("#767676", "white") == pytest.approx(4.54, abs=0.01)
    assert contrast(ARTICLE.colors[4], ARTICLE.region) == pytest.approx(1.16, abs=0.01)


@pytest.mark.parametrize("palette", [ARTICLE, COLOR_BLIND], ids=["article", "color-blind"])
@pytest.mark.parametrize("painter", ["diagram", "piece", "course", SQUARE, ROUND])
def test_every_cell_shows_against_the_region_on_each_of_its_sides_and_its_letter_against_it(palette, painter):
    cells, grid = [(x, y) for y, x in np.argwhere(EVERY_SHAPE).tolist()], Grid(palette=palette)
    if painter in ("diagram", "piece"):
        sketch = (Scene(EVERY_SHAPE) if painter == "diagram" else Scene(shape=4, cells=cells)).sketch(grid)
    else:
        theirs = {} if painter == "course" else {"draw_cell": function(NO_OUTLINE.format(painter))}
        sketch, grid = GamePicture(theirs, palette, Rules()).backdrop(Game(board=EVERY_SHAPE)), GRID
    pixels = rasterize(sketch.commands, sketch.width, sketch.height, "white")
    for x, y in cells:
        px, py = map(int, grid.centre(x, y))
        for dx, dy in [(1, 0), (-1, 0), (0, 1), (0, -1)]:
            outer = [pixels[py + dy * far, px + dx * far].tobytes().hex() for far in range(7, 12)]
            assert max(contrast(f"#{color}", palette.region) for color in outer) >= 3
    assert all(contrast(ink_on(color), color) >= 4.5 for color in palette.colors.values())
