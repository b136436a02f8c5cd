"""Every picture says what it shows."""

import html
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from student import function

from tetris_edu import check, lesson, play
from tetris_edu._pictures import words
from tetris_edu._pictures.chart import Chart
from tetris_edu._text.boards import LETTERS
from tetris_edu.drawing import draw_board, draw_region
from tetris_edu.lesson import board_from, new_canvas, show
from tetris_edu.region import empty_board
from tetris_edu.shapes import Piece


def alts(thing):
    return [html.unescape(alt) for alt in re.findall(r'alt="([^"]*)"', thing._repr_html_())]


def test_show_tells_of_the_piece_and_of_each_row():
    picture = show(board_from("T......... T......... JJJ..ZZLLL"), Piece(7, 0, -1, 17))
    assert alts(picture) == [repr(picture)]
    assert picture.sentences == [
        "The T piece covers (-1, 17), (0, 17), (1, 17) and (0, 18).",
        "It is outside the region at (-1, 17).",
        "It is on a filled cell at (0, 17) and (0, 18).",
        "Its anchor is (-1, 17).",
        "Rows 17 and 18 each have T at x = 0.",
        "Row 19 has J at x = 0 to 2; Z at x = 5 and 6; L at x = 7 to 9. Only x = 3 and 4 are empty.",
        "The rest is empty.",
    ]
    assert "picture 2 of 2. All the rows are empty." in repr(show(board_from("T........."), empty_board()))


def numbers_in(text):
    runs = re.findall(r"(\d+)(?: to (\d+))?", text)
    return [number for first, last in runs for number in range(int(first), int(last or first) + 1)]


@given(st.lists(st.sampled_from(["." * 10, "I" * 10]) | st.text("..ST", min_size=10, max_size=10), max_size=20))
def test_a_listener_can_write_the_board_down(rows):
    board, heard = board_from(" ".join(rows)), empty_board()
    for sentence in words.of_array(board)[: -1 if not board.all() else None]:
        ys, contents = re.match(r"Rows? (.*?) (?:has|each have) (.*?)\.", sentence).groups()
        for letter, xs in re.findall(r"(\w) at x = ([^;]*)", contents):
            heard[np.ix_(numbers_in(ys), numbers_in(xs))] = LETTERS.index(letter)
    assert (heard == board).all()


@pytest.mark.parametrize(
    ("source", "expected", "yours"),
    [
        ("def save_piece(board, piece): return board", r"Rows? \d", r"Rings mark what is missing, at \(\d, \d+\), "),
        (
            "def move_piece(piece, dx, dy): return piece",
            r"The \w piece covers \(",
            r"Crosses mark what is wrong, at \(",
        ),
        (
            "def cell_below(cell): return cell",
            r"The cell \(\d, \d+\) is marked\.$",
            r"Crosses .* Rings .* The cell \(\d, \d+\) is marked\.$",
        ),
        (
            "def draw_region(canvas):\n    canvas.fill_rect(0, 0, 200, 200)",
            r"Rows 0 to 19 each have the color of the region at x = 0 to 9\.$",
            r"Crosses .* at x = 0 to 9 in rows 0 to 9\. Rings .* rows 10 to 19\. Rows 0 to 9 each have black at",
        ),
    ],
)
def test_a_check_says_what_each_picture_holds_and_where_they_differ(source, expected, yours):
    *_, right, theirs = alts(check(function(source)))
    assert re.match(rf"Expected\. {expected}", right) and re.match(rf"Yours\. {yours}", theirs)


def test_a_canvas_lists_what_was_painted():
    canvas = new_canvas(height=160)
    assert alts(canvas) == ["The canvas is 200 pixels wide and 160 high. Nothing is painted on it."]
    canvas.fill_style = "navy"
    canvas.fill_rect(40, 20, 100, 60)
    canvas.fill_style = "#ffd701"
    canvas.fill_circle(30, 50, 8)
    canvas.stroke_line(0, 0, 5, 9)
    canvas.stroke_polygon([(0, 0), (10, 0), (0, 30)])
    canvas.fill_text("<hi>", 1, 2)
    assert canvas.sentences[2:] == [
        "A rectangle with its top-left corner at the pixel (40, 20) is filled with navy. It is 100 wide and 60 high.",
        "A circle with its centre at the pixel (30, 50) is filled with a color like gold. Its radius is 8.",
        "A line in black goes from the pixel (0, 0) to (5, 9).",
        "A figure with its middle at the pixel (5, 15) is outlined in black. It is 10 wide and 30 high.",
        'The text "<hi>" is written in a color like gold at the pixel (1, 2).',
    ]


def test_a_canvas_of_many_cells_is_told_by_its_cells():
    draw_region(canvas := new_canvas())
    draw_board(canvas, board_from("T......... " + "IIIIIIIII. " * 2))
    assert "the color of the region" in canvas.sentences[2] and canvas.sentences[3:] == [
        "Cells are painted in the color of T at (0, 17).",
        "Cells are painted in the color of I at x = 0 to 8 in rows 18 and 19.",
    ]


def text(markup):
    return html.unescape(re.sub("<.*?>", "", markup.replace("</p>", " "))).strip()


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("region_board", "corner is at the pixel (300, 50). All the rows are empty."),
        ("shapes_board", "The L piece covers (4, 2), (4, 3), (4, 4) and (5, 4). Its anchor is (4, 2)."),
        ("drawing_board", "the same cells as the target. This is the target. Rows 0 to 3 each have the color of the"),
        ("flicker_board", "only finished frames"),
        ("collision_board", "Rows 9 and 10 each have O at x = 7 and 8."),
        ("landing_board", "The I piece covers (8, 16), (8, 17), (8, 18) and (8, 19)."),
        ("spawn_board", "The preview shows T."),
        ("drought_board", 'A chart has the title "A bag: number of games"'),
        ("kick_board", "The T piece covers (0, 15), (0, 16), (1, 16) and (0, 17)."),
        ("bot_board", "The outline covers ("),
    ],
)
def test_a_live_picture_and_its_still_say_what_they_show(name, said):
    board = getattr(lesson, name)()
    assert said in text(board.live.shown.words) and said in html.unescape(board._stand_in())


def news_after(board, *event):
    """What was announced, or None."""
    before = board.live.shown.news
    board.live._handle(*event)
    return None if board.live.shown.news == before else text(board.live.shown.news[1])


def test_a_live_picture_announces_only_what_has_changed():
    board = lesson.collision_board()
    assert news_after(board, "point", 76, 252) == "The pointer is at (0, 10), which is empty."
    assert "Row 10 has Z at x = 0;" in news_after(board, "click", 76, 252)
    assert news_after(board, "click", 76, 252).endswith("The pointer is at (0, 10), which is empty.")
    moved = news_after(board, "key", "ArrowLeft")
    assert "The T piece covers (3, 2), (4, 2), (5, 2) and (4, 3)." in moved and "Row" not in moved
    assert news_after(board, "ready") is None


def test_a_running_game_or_bot_is_quiet_and_a_paused_game_can_be_read():
    for board in [lesson.bot_board(), play(seed=1)]:
        assert news_after(board, "click", 0, 0) is None
        before = board.live.shown.news
        board.live._act(board.live._on_tick)
        assert board.live.shown.news == before
    assert news_after(board, "leave").startswith("Paused")
    assert text(board.live.shown.words).startswith("The Z piece covers (4, 1), (5, 1), (5, 2) and (6, 2). All the")


def test_the_drawing_picture_says_where_a_painting_differs():
    board = lesson.drawing_board(function("def draw_piece(canvas, piece): return"))
    assert text(board.live.shown.words).startswith(
        "Your painting differs from the target at (3, 4), (4, 4), (5, 4) and (4, 5)."
    )


def steps_in_words(*arguments):
    story = lesson.step_through(*arguments)._story
    pictures = [picture for step in story["steps"] for picture in step["pictures"]]
    return [" ".join(story["gallery"]["sentences"][at] for at in picture["words"]) for picture in pictures]


def test_the_steppers_figure_says_what_each_line_read_and_painted():
    reads = function("def peek(board, piece):\n    return board[-1, piece.x]")
    assert steps_in_words(reads, board_from("..T......."), Piece(6, 0, 2, 5))[-1] == (
        "This is board. The line asked for (2, -1), which is outside. The line read (2, 19). "
        "piece covers (2, 5), (3, 5), (2, 6) and (3, 6). Row 19 has 7 at x = 2. The rest is empty."
    )
    paints = function("def bar(canvas):\n    canvas.fill_rect(0, 0, 5, 9)\n    canvas.fill_style = 'red'")
    said = steps_in_words(paints, new_canvas())
    assert ["It is 5 wide and 9 high." in step for step in said[:3]] == [False, True, False]


def test_a_chart_gives_its_numbers():
    chart = Chart(sketch := new_canvas(), 0, 0, 100, 100, 9, 9)
    chart.bars({7: 2, 3: 5}, "red")
    chart.curve([1.04, 2.5], "red", "best")
    assert repr(sketch) == (
        'The bars are 5 high at 3 and 2 high at 7. From left to right, the curve "best" is at 1 and 2.5.'
    )
