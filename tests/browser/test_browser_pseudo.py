"""No text escapes translation: the course in a made-up third language, as a student and a teacher meet it."""

import json

import pytest
from classroom import Server, checked
from closing_tasks import MODEL, RAISE_FLOOR, starter
from hand_ins import WRONG, download, notebook, solutions, write
from lab import PANEL, Lab, Notebook
from nbformat.v4 import new_code_cell
from pseudo import CODE, Reader, copy_that_speaks_it, pseudo, run_in
from sites import serving
from sweeps import long
from work_panel import Panel, zip_of

from tetris_edu._exercises import EXERCISES
from tetris_edu._language.given_code import in_language

pytestmark = long

# Each of these messages gets a word with no °. A walk must find those on its way, and no other.
PLANTED = {
    "NEXT": "drawn",
    "Your name": "placeholder",
    "The code": "label",
    "Stuck?": "card",
    "Make your guess.": "note",
    "Projector: hide names": "button",
    "Not read: %(why)s": "reported",
}
STAYS_ENGLISH = "|".join(
    [
        r"\b(Ann|Bo|Cy|Di)\b|http://\S+",
        rf"\b({'|'.join(EXERCISES)}|True|False|None|raise NotImplementedError)\b",
        r"^.*(?=, indented°)|(?<=box° that° starts° with°).*",  # a line of code, in a label
        r'^"(up|left)"$|# tetris-edu: my_program',  # data
        r"Tetris (total|lesson \d)( \(out of \d+\))?",  # a gradebook's columns, which a platform reads
        r"^Loading widget",  # Jupyter's
    ]
)


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    """Every Python that a test starts has this copy's package."""
    copy_that_speaks_it(folder := tmp_path_factory.mktemp("checkout"), PLANTED)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(folder))
        patch.chdir(folder)
        yield folder


@pytest.fixture
def context(browser):
    with browser.new_context(viewport={"width": 1366, "height": 657}) as made:
        made.set_default_timeout(60_000)
        yield made


def assert_only_these_escape(reader, *planted):
    found = reader.escapes(STAYS_ENGLISH)
    assert not (escapes := [f"{word}: {found[word]}" for word in found if word not in planted]), "\n".join(escapes)
    assert set(found) == set(planted)


def wait_until_read(page, reader, *messages):
    for message in messages:
        for _try in range(1200):
            if reader.has_read(message):
                break
            page.wait_for_timeout(50)
        else:
            pytest.fail(f"The page never said: {message}")


LESSON = "06_game_over.ipynb"
OURS_IN_JUPYTERLAB = (
    ".jp-OutputArea-output, .jp-RenderedMarkdown, .cm-content, .tetris-work, .tetris-run, .tetris-side, [id^=tetris-]"
)
CARDS = """
from tetris_edu import play
from tetris_edu.lesson import *

def save_piece(my_board, my_piece):
    for x, y in piece_cells(my_piece):
        my_board[y - 1, x] = my_piece.shape
    return my_board

def score_for(n):
    print(n)
    return 1 / 0

def is_inside(x, y):
    while True:
        pass

def draw_cell(canvas, x, y, color):
    canvas.fill_rect(x, y, 20, 20)

def article_queue(next_shape, new_shape):
    return (spawn(new_shape), new_shape)

display(check(save_piece), check(score_for), check(is_inside), check(draw_cell), check("collides"), check(3))
display(hint("collides"), solution("collides"), step_through(save_piece), step_through(score_for))
display(predict(1), predict(1, my_guess=1), predict(1, my_guess=2, picture=show(Piece(1, 0, 3, 3))))
display(bug_hunt(article_queue, 7, 7), bug_hunt(article_queue, 1, 7), bug_hunt(article_queue))
display(progress(save_piece, score_for, lesson=6), my_program(), new_canvas(20))
"""
BOARDS = [
    *(f"{name}_board()" for name in "region shapes flicker collision landing spawn drought kick bot".split()),
    *(f"game_so_far(lesson={lesson}, seed=1)" for lesson in (1, 3, 5, 7)),  # each also has the lesson before
    "drawing_board(draw_cell)",
    "landing_board(score_for)",
    "my_game(save_piece, lesson=6, seed=1)",
    'play(rules="modern", seed=1)',
    "make_game(seed=1)",
]
# Plays a little on each board, and uses each control. It does not scroll: painting would take most of the time.
PLAY = """stages => stages.forEach(stage => {
    const canvas = stage.querySelector('canvas');
    stage.querySelector('.in-words').open = true;
    canvas.focus({preventScroll: true});
    for (const key of ['Enter', 'ArrowUp', ' '])
        for (const type of ['keydown', 'keyup']) canvas.dispatchEvent(new KeyboardEvent(type, {key, bubbles: true}));
    for (const button of stage.querySelectorAll(':not(.pad) > button:not(.retry, .letter)')) button.click();
    for (const menu of stage.querySelectorAll('select')) {
        menu.selectedIndex = menu.length - 1;
        menu.dispatchEvent(new Event('change'));
    }
    document.activeElement.blur();
})"""


class Student:
    def __init__(self, context, address):
        self.reader, self.page = Reader(context, OURS_IN_JUPYTERLAB), context.new_page()
        self.notebook = Notebook(self.page)
        self.page.goto(address)
        self.notebook.wait_ready()

    def sees(self, *messages):
        wait_until_read(self.page, self.reader, *messages)

    def run(self, box, source=None):
        """Gives its output."""
        index = self.page.evaluate(f"id => {PANEL}.content.widgets.findIndex(it => it.model.id == id)", box)
        if source:
            self.notebook.write(index, source)
        self.page.evaluate(f"index => {{ {PANEL}.content.activeCellIndex = index }}", index)
        self.notebook.command("notebook:run-cell")
        return self.notebook.output(index)

    def press(self, area, label):
        area.locator(f'button:text-is("{pseudo(label)}")').first.dispatch_event("click")


def climb_the_ladder(student):
    card = student.run("write-is_game_over", "def is_game_over(b, p):\n    return not collides(b, p)")
    student.press(card, "Step through my code")
    for label in ("Next", "Last"):
        student.press(card, label)
    student.sees("The end:")
    student.press(card, "Hint")
    student.sees("Hint 1 of")
    for label in ("Solution", "Show me the answer"):
        student.press(card, label)
    student.sees("One answer for")
    card = student.run("write-safe_shapes", "def safe_shapes(board, piece):\n    return []")
    student.press(card, "Puzzle")
    card.locator(".pool .line").first.click()
    student.press(card, "Test it")
    student.notebook.value("1")


def keep_the_work(student, folder):
    panel = Panel(student.notebook)
    student.press(panel.area, "More")
    student.press(panel.area, "Download my work")
    panel.area.locator(".card > *").first.wait_for()
    panel.area.locator("[type=text]").fill("Ann")
    with student.page.expect_download():
        student.press(panel.area, "Download my work")
    for data, says in [(b"PK", "zip"), (zip_of("Bo", folder, 5), "This zip belongs to")]:
        assert panel.shows("")
        panel.area.locator("[type=file]").set_input_files(
            {"name": "Bo.zip", "mimeType": "application/zip", "buffer": data}
        )
        assert panel.shows(pseudo(says))
    student.press(panel.area, "It is mine: restore it")
    assert panel.shows(pseudo("is restored."))


def test_a_lesson_with_every_card_and_every_board(copy, browser, context, tmp_path):
    run_in(copy, "-m", "tetris_edu", "init", folder := tmp_path / "work", "--language", CODE)
    lesson = json.loads((folder / LESSON).read_bytes())
    lesson["cells"].append(new_code_cell(id="mine"))
    (folder / LESSON).write_text(json.dumps(lesson))
    with Lab(browser, folder) as lab:
        student = Student(context, lab.address(LESSON))
        student.run("setup")
        student.sees("Python is ready")
        student.run("write-spawn")
        for source in [
            "def spawn(s):\n    return (",
            "def spawn(s):\n    return a_b",
            "def spawn(s):\n    return Piece(s, 0, 4, 0)",
        ]:
            student.run("write-spawn", source)
        student.sees("is right")
        climb_the_ladder(student)
        student.run("mine", CARDS)
        student.sees("You predicted it.", "Where are my other answers?")
        area = student.run("mine", f"display({', '.join(BOARDS)})")
        student.notebook.until(lambda: area.locator(".tetris-stage canvas").count() == len(BOARDS), 60)
        area.locator(".tetris-stage:has(canvas)").evaluate_all(PLAY)
        student.page.evaluate(f"{PANEL}.sessionContext.session.kernel.requestKernelInfo()")  # it answers in order
        student.notebook.sleep(0.3)  # a screen reader is told only when it is quiet
        student.sees("The piece landed on", "Pieces dropped:", "Take it home")
        student.run("mine", "0")  # a small notebook is quick to save
        keep_the_work(student, tmp_path / "other")
        context.close()
    assert_only_these_escape(student.reader, "drawn", "placeholder", "label", "card", "note")


GRADE = f"""import sys, pathlib, hand_ins, tetris_edu._language as language
language.use("{CODE}")
folder = pathlib.Path(sys.argv[1])
files = hand_ins.results_of(folder / "hand_ins", folder / "roster.csv", lessons=(4, 5, 7)).files()
hand_ins.write(folder / "out", {{name: make() for name, make in files.items()}})
"""


def test_the_report_and_the_feedback(copy, context, tmp_path):
    lesson = json.loads((copy / "lessons" / CODE / "04_collision.ipynb").read_bytes())
    for cell in lesson["cells"]:
        if cell["cell_type"] == "raw":
            cell["source"] = "".join(cell["source"]) + " 1234"
    task = MODEL | {"rf-raise_floor": RAISE_FLOOR.replace("gap]", "0]")}
    task = {box: in_language(text, pseudo) if "def " in text else "1234" for box, text in task.items()}
    right = [in_language(source, pseudo) for source in solutions(5).values()]
    ann = {
        "04_collision.ipynb": json.dumps(lesson).encode(),
        "05_save_and_clear.ipynb": notebook(
            WRONG, "def save_piece(board, piece):\n    return board", "def clear_row(b): 1"
        ),
        "rising_floor.ipynb": starter(task),
    }
    files = {"Ann.zip": download("Ann", ann), "Bo.zip": download("Bo", {"05.ipynb": notebook(*right)}), "Cy.zip": b"PK"}
    write(tmp_path / "hand_ins", files)
    (tmp_path / "roster.csv").write_text("Name\nAnn\nCy\nDi\n")
    run_in(copy, "-c", GRADE, tmp_path)
    reader, page = Reader(context), context.new_page()
    for path in (tmp_path / "out").rglob("*.html"):
        page.goto(path.as_uri())
    wait_until_read(page, reader, "Tetris marks:", "Tetris feedback:", "Rings mark what is missing")
    assert_only_these_escape(reader, "reported")


def test_the_live_page(copy, context, tmp_path):
    wrong = "def collides(board, piece):\n    return False"
    stuck = checked("collides", wrong, "wrong", slip="constant", failed=4, streak=4, help="hint")
    write(tmp_path / "9_b", {"Ann/04_collision.ipynb": stuck, "Bo/04_collision.ipynb": stuck})
    reader, page = Reader(context), context.new_page()
    with Server("watch", tmp_path / "9_b", "--language", CODE) as server:
        page.goto(server.teacher)
        page.locator("#help .line").first.click()
        wait_until_read(page, reader, "They have seen a hint.", "Show an example")
    page.locator("#trouble:not(:empty)").wait_for(state="attached")
    assert_only_these_escape(reader, "button")


SITE = f"""import sys, pathlib, tetris_edu._language as language
from tetris_edu._browser import build, deno
from tetris_edu._pyodide.archives import under, write_folder
language.use("{CODE}")
pages, _name = build.course_pages([*range(10)], [], "own", {{}})
write_folder(pathlib.Path(sys.argv[1]), pages | under("own", deno.scripts()))
"""
ONLY_SCRIPTS = """from tetris_edu._browser import deno
from tetris_edu._pyodide.archives import under
from tetris_edu._server import handlers, serving
serving.kept_program = lambda: handlers.packed(under("own", deno.scripts())) | {"facts": b'["own", {}]'}
"""


def test_the_sites_own_pages(copy, context, tmp_path):
    run_in(copy, "-c", SITE, tmp_path)
    reader, page = Reader(context), context.new_page()
    with serving(tmp_path) as site:
        address = f"http://127.0.0.1:{site.port}"
        page.goto(f"{address}/index.html#missing")
        wait_until_read(page, reader, "That lesson is not on this site.")
        for name in ("Ann", "Bo"):
            page.locator("#students input").fill(name)
            page.keyboard.press("Enter")
        wait_until_read(page, reader, "That is me")
        page.goto(f"{address}/marking.html")
        page.locator("#mark").click()
        wait_until_read(page, reader, "Choose the hand-ins first.")
        page.locator("#work input").first.set_input_files(
            {"name": "Bo.zip", "mimeType": "application/zip", "buffer": b"PK"}
        )
        for name in ("glossary", "syntax-sheet", "paper/keys"):
            page.goto(f"{address}/{name}.html")
        wait_until_read(page, reader, "All lessons", "Key to lesson")
    assert_only_these_escape(reader, "placeholder")


def test_the_pages_of_a_class(copy, context, tmp_path):
    reader, page = Reader(context), context.new_page()
    with Server("class", tmp_path / "9_b", "--language", CODE, before=ONLY_SCRIPTS) as server:
        server.join("Ann")
        page.goto(server.students)
        page.locator("#names input").check()
        page.locator("[name=code]").fill("0000")
        page.keyboard.press("Enter")
        page.locator("#door [role=alert]:not(:empty)").wait_for()
        page.locator("#join input").fill("Bo")
        page.keyboard.press("Enter")
        wait_until_read(page, reader, "You are signed in as")
        page.goto(server.teacher)
        wait_until_read(page, reader, "New code")
        page.goto(f"{server.desk}slips")
        wait_until_read(page, reader, "Show your code to nobody.")
    assert_only_these_escape(reader, "button", "placeholder")
