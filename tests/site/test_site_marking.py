"""The teacher's page, in Chromium. It needs --site."""

import csv
import gzip
import io
import select
import socket
from urllib.parse import urlsplit

import openpyxl
import pytest
from axe import assert_accessible
from closing_tasks import MODEL, starter
from hand_ins import (
    RIGHT,
    SNOOPER,
    SPOILER,
    WRONG,
    contents,
    download,
    grade,
    lesson_5,
    notebook,
    reaching_out,
    write,
    zipped,
)
from playwright.sync_api import expect
from sites import PLAIN_HOST, Computer, Marking, serving
from sweeps import exhaustive

from tetris_edu._browser import command
from tetris_edu._notebooks.entries import RECORD

SECONDS = 4
TYPED = "<img src=x onerror=alert(1)>"
OWN = b"from tetris_edu.lesson import exercise\ndef double(n):\n    return 2 * n\nexercise(double, cases=[(2,), (3,)])"
ANSWERS = {
    "Right": "import numpy as np\nfrom tetris_edu.lesson import board_from\n%time 1\n"
    "def score_for(lines):\n    return board_from('..........').shape[1] * lines + np.random.randint(1)\n"
    "def double(n):\n    return n + n",
    "Wrong": f"{WRONG}  # {TYPED}\ndef double(n):\n    return n * n",
    "Endless": "def score_for(lines):\n    while True:\n        lines += 1",
    "Stuck": "def score_for(lines):\n    return sum(range(10**15))",
    "Greedy": "def score_for(lines):\n    return len(bytearray(10**9))",
    "Patching": "import numpy\ndef score_for(lines):\n    numpy.zeros = numpy.vstack = numpy.all = None\n"
    "def double(n):\n    return int(numpy.zeros(1)[0]) + 2 * n",
    "Leaving": "import os\ndef score_for(lines):\n    os._exit(0)",
}


@pytest.fixture(scope="module")
def computer(browser, site, tmp_path_factory):
    with Computer(browser, site, tmp_path_factory.mktemp("profile")) as computer:
        yield computer


def scores(files):
    return {row["student"]: row["score_for"] for row in csv.DictReader(io.StringIO(files["grades.csv"].decode()[1:]))}


def test_on_plain_http_a_mixed_class_gets_the_files_that_the_command_writes(computer, site, tmp_path):
    work = {name: download(name, {"05.ipynb": lesson_5(answer)}) for name, answer in ANSWERS.items()}
    work["Right"] = download("Right", {"05.ipynb": lesson_5(ANSWERS["Right"]), "rising_floor.ipynb": starter(MODEL)})
    work["王小明"] = work["Right"][:200]
    canvas = {f"{name.lower()}_{10 + n}_70_work.zip": data for n, (name, data) in enumerate(work.items())}
    book = openpyxl.Workbook()
    for row in [("Name", "ID", "Quiz"), *((name, 10 + n, 7) for n, name in enumerate([*work, TYPED]))]:
        book.active.append(row)
    book.save(roster := tmp_path / "list.xlsx")
    given = write(tmp_path, {"class.zip": zipped(canvas), "ours.py": OWN}) / "class.zip"
    options = ["--lessons", "5,7", "--seconds", str(SECONDS), "--roster", str(roster), "--column", "Quiz"]
    marks = grade(given, tmp_path / "out", *options, "--exercises", str(tmp_path / "ours.py"))
    assert [marks[name]["score_for"] for name in work] == ["1", "0", "0", "0", "0", "0", "0", ""]
    assert [marks[name]["double"] for name in ("Right", "Wrong", "Patching")] == ["1", "0", "1"]

    marking = Marking(computer.page, site.address.replace("127.0.0.1", PLAIN_HOST))
    marking.choose("work", given)
    marking.choose("roster", roster)
    marking.choose("exercises", tmp_path / "ours.py")
    files = marking.start([5, 7], seconds=SECONDS, column="Quiz").files()
    expected = {name: data.decode() for name, data in contents(tmp_path / "out").items() if name != RECORD}
    assert {name: data.decode() for name, data in files.items()} == expected
    assert marking.save("grades.csv") == files["grades.csv"]
    assert 'different ones: 7 in "Quiz"' in computer.page.inner_text("#warnings")

    report, page = (computer.page.frame_locator(name) for name in ("#report", "#feedback"))
    report.locator("table.grid").get_by_role("link", name="Wrong").click()
    report.locator(".student:target").get_by_role("link", name="their feedback page").click()
    page.get_by_role("heading", name="Tetris feedback: Wrong").wait_for()
    assert TYPED in page.locator("body").inner_text()
    computer.page.get_by_label("Show").select_option(label=TYPED)
    page.get_by_role("heading", name=f"Tetris feedback: {TYPED}").wait_for()

    computer.page.get_by_label("Show").select_option(label="The report")
    report.get_by_role("link", name="Mark the closing task").press("Enter")
    for box in report.locator("fieldset [value='2']").all():
        box.press("Space")
    rows = csv.DictReader(io.StringIO(marking.save("gradebook.csv").decode("utf-8-sig")))
    points = {row["Name"]: row["Tetris closing task (out of 15)"] for row in rows}
    assert points.pop("Right") == "10" and set(points.values()) == {""}

    for is_stale in (True, False):
        computer.page.locator("[name=lesson][value='4']").set_checked(is_stale)
        save = computer.page.get_by_role("button", name="Save gradebook.csv")
        assert [computer.page.is_visible("#stale"), save.is_disabled()] == [is_stale] * 2


def test_the_teacher_settles_gives_points_and_comments_and_finds_them_on_the_next_day(computer, site, tmp_path):
    work = {"05.ipynb": lesson_5(), "rising_floor.ipynb": starter(MODEL | {"rf-order": "Day 1"})}
    namesakes = {f"Li Wei{n}.zip": download("Li Wei", work, id=id * 6) for n, id in (("", "a"), (" (1)", "b"))}
    roster = "Identifier,Full name,Grade,Maximum grade\nParticipant 1,Li Wei,,20.00\nParticipant 2,Li Wei,,20.00\n"
    late = {"Bo.zip": download("Bo", {"05.ipynb": lesson_5(WRONG)})}
    write(tmp_path, {"class.zip": zipped(namesakes), "list.csv": f"{roster}Participant 3,Bo,,20.00".encode()} | late)
    page, report = computer.page, computer.page.frame_locator("#report")

    def mark(*names):
        marking = Marking(page, site.address)
        for name in names:
            marking.choose("work", tmp_path / name)
        marking.choose("roster", tmp_path / "list.csv")
        assert marking.start([]).outcome() == "The marking has finished."
        return marking

    def grades(marking):
        return [row["Grade"] for row in csv.DictReader(io.StringIO(marking.save("gradebook.csv").decode("utf-8-sig")))]

    marking = mark("class.zip")
    assert page.get_by_label("Show").locator("option").all_inner_texts() == ["The report", "All pages", "Bo"]
    for id, number in (("a", 2), ("b", 1)):
        report.get_by_label(f"Whose Li Wei ({id * 6}) is").select_option(label=f"Li Wei (Participant {number})")
        report.locator(".trials").get_by_role("link", name=f"Li Wei (Participant {number})").wait_for()
    assert grades(marking) == ["20", "20", ""]
    report.locator(".trials").get_by_role("link", name="Participant 2").click()
    for box in report.locator(".closing:target fieldset [value='2']").all():
        box.click()
    report.locator(".closing:target textarea").press_sequentially("Well tested.")
    page.get_by_text("Choose in the report where").wait_for()
    assert not page.get_by_role("button", name="Save gradebook.csv").is_visible()
    report.locator("#destination").select_option("added")
    assert grades(marking) == ["", "15", ""]

    marking = mark("class.zip", "Bo.zip")
    files = marking.files()
    assert grades(marking) == ["", "15", "4"] and files["gradebook.csv"] == marking.save("gradebook.csv")
    assert [name for name, data in files.items() if b"10 of 15" in data and b"Well tested." in data] == [
        "all-feedback.html",
        "feedback/Li Wei _Participant 2_.html",
    ]
    page.get_by_role("button", name="Print all pages").click()
    expect(page.frame_locator("#feedback").locator("article")).to_have_count(3)
    page.evaluate("localStorage.clear()")
    marking = Marking(page, site.address)
    marking.choose("work", tmp_path / "class.zip")
    marking.choose("roster", tmp_path / "list.csv")
    marking.choose("points", write(tmp_path, {"points.json": files["points.json"]}) / "points.json")
    marking.start([]).outcome()
    assert grades(marking) == ["", "15", ""]


def test_a_hand_in_reaches_no_server_and_no_other_student(computer, site, tmp_path, monkeypatch):
    asked = []  # of the site's own server, which the page's policy allows, and only the frame's forbids
    monkeypatch.setattr(command._Files, "log_request", lambda request, *_: asked.append(request.path))
    marking = Marking(page := computer.page, site.address)
    with socket.create_server(("127.0.0.1", 0)) as server:
        answers = {"A": SPOILER, "B": SPOILER, "Y": SNOOPER, "Z": SNOOPER}
        answers |= {"Out": reaching_out(server.getsockname()[1], "/given"), "Own": reaching_out(site.port, "/given")}
        marking.choose("work", write(tmp_path, {f"{name}/a.ipynb": notebook(code) for name, code in answers.items()}))
        files = marking.start([5], seconds=SECONDS).files()
        assert select.select([server], [], [], 0)[0] == []  # not even a connection
    assert asked and [path for path in asked if not path.startswith(urlsplit(site.address).path)] == []
    assert scores(files) == {"A": "0", "B": "0", "Out": "0", "Own": "0", "Y": "1", "Z": "1"}
    assert b"Ways that were open: 0" in files["feedback/Out.html"]
    assert b"remove_row</code> not written" in files["feedback/A.html"]
    # The outer wall, which no Python is left to try: the workers' frame has no origin, and can fetch nothing.
    [frame] = [each for each in page.frames if each.url == "about:srcdoc"]
    assert frame.evaluate(f"async () => [origin, await fetch('{site.address}').then(() => 'open', () => 'shut')]") == [
        "null",
        "shut",
    ]


@exhaustive
def test_a_browser_that_the_copy_of_pythons_memory_does_not_fit_gives_the_same_marks(browser, site, tmp_path):
    [memory] = site.folder.glob("course-*/memory.bin")
    other = gzip.compress(gzip.decompress(memory.read_bytes())[:-32] + b"1 1".ljust(32), 1)
    with browser.new_page() as page:
        page.route("**/memory.bin", lambda route: route.fulfill(body=other))
        marking = Marking(page, site.address)
        marking.choose("work", write(tmp_path, {"Ann.ipynb": lesson_5(WRONG)}) / "Ann.ipynb")
        assert marking.start([]).files()["grades.csv"].split()[1] == b"Ann,1,1,1,1,0,1,4"


def test_a_sites_own_exercises_are_marked_without_being_dropped(browser, downloads, tmp_path):
    write(tmp_path, {"ours.py": OWN, "Ann.ipynb": notebook("def double(n):\n    return n + n")})
    with serving(tmp_path / "host") as other:
        other.build("--lessons", "0", "--add", str(tmp_path / "ours.py"))
        with browser.new_page() as page:
            marking = Marking(page, other.address)
            marking.choose("work", tmp_path / "Ann.ipynb")
            assert marking.start([]).files()["grades.csv"].split() == [b"\xef\xbb\xbfstudent,double,total", b"Ann,1,1"]


def drop(page, place, *paths):
    box, browser = page.locator(f"#{place}").bounding_box(), page.context.new_cdp_session(page)
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        browser.send("Input.dispatchDragEvent", {"type": kind, "x": box["x"] + 30, "y": box["y"] + 30, "data": data})


def test_a_teacher_drops_files_is_told_what_is_wrong_and_can_stop(computer, site, tmp_path):
    write(tmp_path, {"Ann/deep/a.ipynb": notebook(RIGHT), "Bo.zip": zipped({"a.ipynb": notebook(WRONG)}), "a.csv": b""})
    computer.front().get_by_role("link", name="For teachers").click()
    marking = Marking(page := computer.page, page.url.removesuffix("marking.html"))
    assert page.locator("[name=lesson]:checked").count() == 0
    assert marking.start([5]).outcome() == "Choose the hand-ins first."
    page.locator("#work").scroll_into_view_if_needed()
    drop(page, "work", tmp_path / "Ann", tmp_path / "Bo.zip")
    page.get_by_text("Ann and 1 more").wait_for()
    drop(page, "roster", tmp_path / "a.csv")
    page.get_by_text("a.csv").wait_for()
    page.check("[name=only-own]")
    assert marking.start([]).outcome() == "Choose your file of exercises first."
    page.uncheck("[name=only-own]")
    assert marking.start([5]).outcome().startswith("Nothing was marked: the roster a.csv ")
    page.locator("#roster").get_by_role("button", name="Remove").click()
    marking.start([5])
    page.keyboard.press("Enter")  # the focus has gone to Stop
    assert marking.outcome() == "Stopped before the end." and page.locator("iframe[srcdoc]").count() == 0
    assert scores(marking.start([5]).files()) == {"Ann": "1", "Bo": "0"}
    assert not page.get_by_role("button", name="gradebook.csv").is_visible()
    assert_accessible(page, "header", "form", "#results > :not(iframe)")
    marking.choose("roster", write(tmp_path, {"b.csv": b"Name\nAnn\nBo\n"}) / "b.csv")
    page.wait_for_selector("#stale")
    assert marking.start([5]).files()["gradebook.csv"] == marking.save("gradebook.csv")
