"""A period in a class: real browsers on an insecure origin, a teacher's page, and a server that is killed."""

import contextlib
import os
from urllib.parse import urlsplit

import pytest
from axe import assert_accessible
from classroom import Server
from hand_ins import solutions, write
from keeping import download, lesson_with, work_of
from lab import LAPTOP, free_port
from sites import PLAIN_HOST, Computer, Site
from work_panel import Panel, answer, no_dialog, sources, type_over

FILE, RIGHT = "01_region.ipynb", solutions(1)
ANN, BO = "Ann Lee", "<img src=x onerror=alert(1)>王明"
NO_RETURN = "def is_inside(x, y):\n    0 <= x < WIDTH and 0 <= y < HEIGHT  # by {} <script>alert(1)</script>"


def picture(page, name):
    if folder := os.environ.get("TETRIS_EDU_PICTURES"):
        page.screenshot(path=f"{folder}/{name}.png")


@pytest.fixture
def server(downloads, tmp_path):
    write(tmp_path, {"list.csv": f"Name\n{ANN}\n{BO}\nCy Young\n".encode()})
    options = "--roster", tmp_path / "list.csv", "--lessons", "0-1"
    with Server("class", tmp_path / "7b", *options, before="") as server:
        yield server


@pytest.fixture
def computers(browser, server, tmp_path):
    site = Site(tmp_path, urlsplit(server.students).port)
    site.address = server.students.replace("127.0.0.1", PLAIN_HOST)
    with contextlib.ExitStack() as stack:
        yield [stack.enter_context(Computer(browser, site, tmp_path / name)) for name in "AB"]


def sign_in(computer, server, name):
    page = computer.page
    page.get_by_label(name, exact=True).click()
    page.get_by_label("Your code").fill(server.entry(name)[1].lower())
    page.keyboard.press("Enter")
    page.get_by_text(f"You are signed in as {name}.").wait_for()


def open_lesson(computer, title="Lesson 1 The region"):
    computer.page.get_by_role("link", name=title).click()
    computer.lesson.wait_ready()
    return computer.lesson


def test_a_period_with_the_server_killed_in_the_middle(browser, server, computers, tmp_path):
    one, two = computers
    teacher = browser.new_context(**LAPTOP).new_page()
    teacher.on("dialog", lambda dialog: pytest.fail(dialog.message))
    teacher.goto(server.teacher)
    one.page.goto(f"{one.site.address}notebooks/index.html?path={FILE}")
    one.page.get_by_label(ANN).click()
    one.page.keyboard.type("wrong\n", delay=30)
    one.page.get_by_text("That is not the code").wait_for()
    assert not one.page.evaluate("isSecureContext")
    assert_accessible(one.page)
    picture(one.page, "door")
    two.front()
    for computer, name in ((one, ANN), (two, BO)):
        sign_in(computer, server, name)
        picture(computer.page, "front")
        lesson = open_lesson(computer)
        answer(lesson, "empty_board", RIGHT["empty_board"])
        for _ in range(3):
            answer(lesson, "is_inside", NO_RETURN.format(name.split()[0][:3]))
    ann, bo, on_disk = one.lesson, two.lesson, server.folder / "students" / ANN / FILE
    Panel(bo).press("Ask for help")
    teacher.locator("#help li").first.get_by_text("Hand up").wait_for()
    assert [BO in line for line in teacher.locator("#help li").all_inner_texts()] == [True, False]
    assert teacher.locator("#grid .passed").count() == 2 and not teacher.locator("img").count()
    assert_accessible(teacher)
    picture(teacher, "now")

    teacher.get_by_label(f"{ANN} · is_inside · stuck").click()
    teacher.locator("#card").get_by_text("return").first.wait_for()
    assert "<script>" in teacher.inner_text("#source")
    teacher.get_by_label("Your comment").fill("<b>What</b> does it give back?")
    assert_accessible(teacher)
    picture(teacher, "cell")
    teacher.keyboard.press("Escape")
    one.page.get_by_role("button", name="Show it").click()
    one.page.get_by_text("Your teacher says: <b>What</b> does it give back?").wait_for()
    picture(one.page, "comment")
    teacher.get_by_role("button", name="Projector").click()
    teacher.get_by_text("Show an example").click()
    teacher.locator("#source").get_by_text("is_inside").wait_for()
    assert not any(name in teacher.content() for name in ("Ann", "王明", "Young"))
    picture(teacher, "example")
    teacher.keyboard.press("Escape")
    teacher.get_by_role("button", name="Projector").click()
    teacher.get_by_text("Helped").click()
    two.page.get_by_role("button", name="Ask for help").wait_for()

    server.kill()
    assert "is right" in answer(ann, "is_inside", RIGHT["is_inside"]).inner_text() and Panel(ann).shows("Not sent yet")
    one.page.get_by_role("link", name="All lessons").click()
    assert ann.says("No other page can open") and ann.says("Go on working")
    teacher.get_by_text("The class is not running").wait_for()
    picture(one.page, "away")
    server.start()
    assert Panel(ann).shows("✓ Saved") and work_of(on_disk)["write-is_inside"] == RIGHT["is_inside"]
    teacher.get_by_label(f"{ANN} · is_inside · right").wait_for()

    teacher.get_by_role("button", name="Lessons").click()
    teacher.get_by_label("2: Shapes").first.check()
    teacher.get_by_label("Students can see solutions").uncheck()
    picture(teacher, "lessons")
    bo.wait_for("'turned the solutions off' in repr(solution('lucky_cells_in'))")
    Panel(bo).press("Sign out")
    two.page.get_by_text("Pick your name").wait_for()
    kept = "async () => [...(await indexedDB.databases()).map(({name}) => name), ...Object.keys(localStorage)].join()"
    bo.until(lambda: server.entry(BO)[0] not in two.page.evaluate(kept))
    sign_in(two, server, ANN)
    two.page.get_by_text("2 of 3 right").wait_for()
    assert two.page.get_by_role("link", name="Lesson 2 Shapes").is_visible()

    elsewhere = open_lesson(two)  # she is at two computers now, and one of them loses the network
    assert RIGHT["is_inside"] in sources(elsewhere) and NO_RETURN.format("<im") not in sources(elsewhere)
    assert Panel(elsewhere).shows("✓ Saved") and Panel(ann).shows("✓ Saved")
    one.context.set_offline(True)
    type_over(ann, "def cell_to_pixel", RIGHT["cell_to_pixel"])
    type_over(elsewhere, "def is_teenager", "# typed elsewhere")
    elsewhere.until(lambda: "# typed elsewhere" in work_of(on_disk).values())
    one.context.set_offline(False)
    for lesson in (ann, elsewhere):
        lesson.until(lambda: {RIGHT["cell_to_pixel"], "# typed elsewhere"} <= set(sources(lesson)))  # noqa: B023
        assert no_dialog(lesson)
    assert "kept" not in work_of(on_disk)
    Panel(elsewhere).press("More")
    at_home = {"02_shapes.ipynb": lesson_with({"write-move_piece": solutions(2)["move_piece"]}, "02_shapes.ipynb")}
    Panel(elsewhere).restore(download(write(tmp_path / "home", at_home), ANN), ANN)
    elsewhere.until(on_disk.with_name("02_shapes.ipynb").exists)

    teacher.get_by_role("button", name="Students", exact=True).click()
    teacher.get_by_label("A late joiner's name").fill("Di")
    teacher.keyboard.press("Enter")
    teacher.get_by_label("New code: Di").wait_for()
    assert_accessible(teacher)
    picture(teacher, "people")
    teacher.get_by_role("button", name="Marks").click()
    teacher.get_by_role("button", name="Mark the class").click()
    report = teacher.frame_locator("#report")
    report.locator("textarea").nth(1).wait_for(state="attached", timeout=180_000)
    picture(teacher, "marks")
    report.get_by_role("link", name=ANN).first.click()
    report.locator(f"section:has(h2:has-text('{ANN}')) textarea").fill("Well done.")
    elsewhere.until(lambda: (points := server.folder / "points.json").exists() and "Well done." in points.read_text())
    teacher.get_by_role("button", name="Give students their feedback").click()
    two.page.get_by_role("link", name="All lessons").click()
    two.page.get_by_role("button", name="Read my feedback").click()
    two.page.frame_locator("#feedback iframe").get_by_text("Well done.").wait_for()
    assert "4 of 6" in two.page.frame_locator("#feedback iframe").locator("body").inner_text()

    server.kill()  # and it comes back at another address
    type_over(ann, "# typed elsewhere", "# typed while it moved")
    server.start("class", server.folder, "--port", port := free_port())
    one.page.remove_listener("dialog", ann.on_dialog)
    one.page.on("dialog", lambda dialog: dialog.accept(f"{PLAIN_HOST}:{port}"))
    one.page.get_by_role("button", name="The address has changed").click()
    assert Panel(ann).shows("✓ Saved") and "# typed while it moved" in work_of(on_disk).values()
    assert {urlsplit(address).netloc for address in one.outside} == {f"{PLAIN_HOST}:{port}"}
    one.outside.clear()


def test_a_student_joins_and_the_next_at_that_computer_sees_nothing_of_a_closed_tab(server, computers):
    computer = computers[0]
    server.do("choose", lessons=[1], solutions=True, is_open=True)
    computer.front().get_by_role("textbox", name="Your name").fill("Di")
    computer.page.keyboard.press("Enter")
    computer.page.locator("#code").get_by_text("code").wait_for()
    assert computer.page.inner_text("#code b") == server.entry("Di")[1]
    type_over(open_lesson(computer), "def is_inside", "# typed, and closed at once")
    old, computer.page = computer.page, computer.context.new_page()
    computer.lesson.page = computer.page
    old.close()
    computer.front()
    sign_in(computer, server, ANN)
    assert "closed at once" not in "".join(sources(open_lesson(computer)))
    Panel(computer.lesson).press("Sign out")
    sign_in(computer, server, "Di")
    lesson = open_lesson(computer)
    assert Panel(lesson).shows("✓ Saved")
    lesson.until(lambda: "# typed, and closed at once" in work_of(server.folder / "students/Di" / FILE).values())
